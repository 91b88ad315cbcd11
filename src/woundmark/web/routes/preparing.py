"""Building an encounter, and its forecast."""

import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any
from urllib.parse import urlencode

from sse_starlette import EventSourceResponse
from starlette.responses import HTMLResponse, Response

from woundmark import limits
from woundmark.campaign import Campaign, lineups
from woundmark.campaign.records import Lineup
from woundmark.errors import WoundmarkError
from woundmark.queries import forecast
from woundmark.web import forecaster
from woundmark.web.guards import GM, Visit, route
from woundmark.web.rendering import render
from woundmark.web.routes.pages import SCRIPTS
from woundmark.words.labels import plain

_FOE = "foe."  # and its name in the library, with how many as the value


@route("GET", "/prepare", GM)
async def prepare(visit: Visit) -> Response:
    now = await visit.table.look()
    return HTMLResponse(render("prepare.html", view=visit.view(now), rules=now.rules, scripts=SCRIPTS))


@route("GET", "/encounter", GM)
async def encounter(visit: Visit) -> Response:
    counts, adjust = _counts(visit), visit.number("adjust", 20, least=-20) or 0

    def work(campaign: Campaign) -> dict[str, Any]:
        with campaign.reading() as state:
            rows = [(name, n, state.shelved(name) if state.is_shelved(name) else None) for name, n in counts.items()]
            found = {"rows": rows, "saved": list(map(_saved, state.encounters())), "budget": None, "problem": ""}
            found["in_scene"] = any(creature.adversary for creature in state.creatures())
            try:
                battle = forecast.question(campaign, _foes(visit))
                found["budget"] = forecast.budget(battle, adjust) if state.rules.most_fear else None
            except WoundmarkError as error:
                found["problem"] = plain(str(error))
            return found

    found, name = await visit.table.desk(work), visit.query_params.get("name", "")
    asked = {"foes": _foes(visit), "name": name, "adjust": adjust, "as_saved": "against" in visit.query_params}
    return HTMLResponse(render("prepare/encounter.html", **asked, **found))


@route("GET", "/forecast", GM)
async def watch(visit: Visit) -> Response:
    """Server-sent events. The work stops when the page stops listening."""
    return EventSourceResponse(_messages(visit), send_timeout=30)


@route("GET", "/api/odds/forecast", GM)
async def figures(visit: Visit) -> Response | dict[str, Any]:
    async with aclosing(forecaster.figures(await _battle(visit), **_options(visit))) as told:
        async for found in told:
            if isinstance(found, forecast.Report):
                return found.to_json()
            if await visit.is_disconnected():
                break
    return Response(status_code=400)


@route("GET", "/api/budget", GM)
async def budget(visit: Visit) -> dict[str, Any]:
    return forecast.budget(await _battle(visit), visit.number("adjust", 20, least=-20) or 0).to_json()


@route("GET", "/api/encounters", GM)
async def encounters(visit: Visit) -> dict[str, Any]:
    saved = await visit.table.desk(Campaign.encounters)
    return {"encounters": [{"name": each.name, "foes": lineups.written(each.creatures)} for each in saved]}


async def _messages(visit: Visit) -> AsyncIterator[str]:
    try:
        async with aclosing(forecaster.figures(await _battle(visit), **_options(visit))) as told:
            async for found in told:
                if isinstance(found, forecast.Report):
                    html = render("odds/forecast.html", found=found.forecast, rules=found.rules)
                else:
                    html = render("odds/so-far.html", found=found)
                yield json.dumps({"html": html, "done": isinstance(found, forecast.Report)})
    except WoundmarkError as error:
        yield json.dumps({"html": render("odds/refused.html", message=plain(str(error))), "done": True})


async def _battle(visit: Visit) -> forecast.Battle:
    against = _foes(visit)
    return await visit.table.desk(lambda campaign: forecast.question(campaign, against))


def _options(visit: Visit) -> dict[str, Any]:
    query = visit.query_params
    given = {name: query.get(name) or None for name in ("turns", "targeting", "gm")}
    numbers = {"fights": limits.FIGHTS, "fear": limits.NUMBER, "seed": limits.INTEGER}
    options = given | {name: visit.number(name, most) for name, most in numbers.items()}
    story = "loss" if query.get("story") == "loss" else bool(query.get("story"))
    return {name: value for name, value in options.items() if value is not None} | {"story": story}


def _counts(visit: Visit) -> dict[str, int]:
    keys = [key for key in visit.query_params if key.startswith(_FOE)]
    return {key.removeprefix(_FOE): int(visit.number(key, limits.NUMBER, least=1) or 1) for key in keys}


def _foes(visit: Visit) -> str | None:
    """As commands name them. A saved encounter that is opened and left as it is goes by its name."""
    lineup = ", ".join(f"{name} x{count}" for name, count in _counts(visit).items())
    return visit.query_params.get("against") or lineup or None


def _saved(saved: Lineup) -> dict[str, str]:
    counts = {_FOE + kind: count for kind, count in Counter(c.kind_name for c in saved.creatures).items()}
    query = urlencode({"name": saved.name, "against": saved.name, **counts})
    return {"name": saved.name, "foes": lineups.written(saved.creatures), "query": query}
