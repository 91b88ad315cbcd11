"""Forecasts, Battle Points and saved encounters, as JSON for bots."""

from typing import Any

import msgspec
from starlette.responses import Response

from woundmark.campaign import Campaign
from woundmark.campaign.commands import AnyCommand
from woundmark.campaign.records import Adjustments
from woundmark.errors import BadInput
from woundmark.queries import forecast
from woundmark.queries.foes import encounter_json
from woundmark.text import quoted
from woundmark.web import forecaster
from woundmark.web.guards import GM, Visit, route
from woundmark.web.routes.odds import STOCK, asked_stock

_FOES = ("against", *Adjustments.__struct_fields__, *STOCK)
_HOW = ("turns", "targeting", "gm", "fear", "fights", "seed", "seconds", "story")


class _WhatIf(msgspec.Struct, forbid_unknown_fields=True):
    commands: list[AnyCommand]
    name: str = ""


@route("GET", "/api/odds/forecast", GM, takes=(*_FOES, "then", "what_if", *_HOW))
async def figures(visit: Visit) -> Response | dict[str, Any]:
    return await forecaster.answer(visit, await _battle(visit), forecast.forecast, **options(visit))


@route("GET", "/api/budget", GM, takes=(*_FOES, "adjust"))
async def budget(visit: Visit) -> dict[str, Any]:
    return forecast.budget(await _battle(visit), visit.number("adjust", 20, least=-20) or 0).to_json()


@route("GET", "/api/encounters", GM, takes=())
async def saved_encounters(visit: Visit) -> dict[str, Any]:
    saved = await visit.table.campaign.run(Campaign.encounters)
    return {"encounters": [encounter_json(each) for each in saved]}


async def _battle(visit: Visit) -> forecast.Battle:
    return await visit.table.campaign.run_apart(lambda campaign: _question(campaign, visit))


def _question(campaign: Campaign, visit: Visit) -> forecast.Battle:
    against = visit.query_params.get("against") or None
    then, what_if = visit.query_params.getlist("then"), visit.query_params.getlist("what_if")
    changes = [_what_if(number, text) for number, text in enumerate(what_if, 1)]
    stock, fear = asked_stock(visit), visit.number("fear")
    return forecast.question(campaign, against, _adjustments(visit), stock, then=then, what_if=changes, fear=fear)


def _what_if(number: int, text: str) -> forecast.WhatIf:
    try:
        sent = msgspec.json.decode(text, type=_WhatIf)
    except (msgspec.DecodeError, RecursionError) as error:
        shape = '{"name": "One more rat", "commands": [...]}, with commands as /api/schema describes them'
        raise BadInput(f"Cannot read a what-if: {error}. Send {shape}.") from None
    return forecast.WhatIf.of(sent.name or f"What-if {number}", *sent.commands)


def options(visit: Visit) -> dict[str, Any]:
    query = visit.query_params
    words = {name: query[name] for name in ("turns", "targeting", "gm") if query.get(name)}
    return words | visit.numbers("fights", "seed", "seconds") | {"story": _story(visit)}


def _story(visit: Visit) -> bool | str:
    """Of any fight, of a loss, or of none."""
    word = visit.query_params.get("story", "").strip().lower()
    if word in ("any", "loss"):
        return "loss" if word == "loss" else True
    try:
        return visit.flag("story")
    except BadInput:
        raise BadInput(f"Story must be any or loss, not {quoted(word)}.") from None


def _adjustments(visit: Visit) -> Adjustments:
    return Adjustments(**{name: visit.flag(name) for name in Adjustments.__struct_fields__})
