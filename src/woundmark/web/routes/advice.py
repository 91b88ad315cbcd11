"""Suggested encounters and an adversary's worth, as JSON for bots."""

from typing import Any

from starlette.responses import Response

from woundmark.errors import BadInput
from woundmark.queries import rating, suggesting
from woundmark.web import forecaster
from woundmark.web.guards import GM, Visit, route
from woundmark.web.routes.odds import STOCK, asked_stock


@route("GET", "/api/suggest", GM, takes=("grade", "with", "theme", "count", "seed", "seconds", *STOCK))
async def suggest(visit: Visit) -> Response | dict[str, Any]:
    return await forecaster.answer(
        visit, await suggestion_request(visit), suggesting.suggest, **visit.numbers("seed", "seconds")
    )


@route("GET", "/api/rate", GM, takes=("name", "fights", "seed", "seconds", *STOCK))
async def rate(visit: Visit) -> Response | dict[str, Any]:
    return await forecaster.answer(
        visit, await rating_request(visit), rating.rate, **visit.numbers("seed", "seconds", "fights")
    )


async def suggestion_request(visit: Visit) -> suggesting.Request:
    query = visit.query_params
    asked = visit.numbers("count")
    asked |= {"with_foes": query.get("with") or None, "theme": query.get("theme", ""), "stock": asked_stock(visit)}
    grade = _needed(visit, "grade")
    return await visit.table.campaign.run_apart(lambda campaign: suggesting.question(campaign, grade, **asked))


async def rating_request(visit: Visit) -> rating.Request:
    name, stock = _needed(visit, "name"), asked_stock(visit)
    return await visit.table.campaign.run_apart(lambda campaign: rating.question(campaign, name, stock))


def _needed(visit: Visit, key: str) -> str:
    if not (text := visit.query_params.get(key, "").strip()):
        raise BadInput(f"Give a {key}.", needs=key)
    return text
