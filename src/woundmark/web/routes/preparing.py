"""Building an encounter, and its forecast."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any
from urllib.parse import urlencode

import msgspec
from msgspec.structs import asdict, replace
from sse_starlette import EventSourceResponse
from starlette.responses import HTMLResponse, Response

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.campaign.commands import AnyCommand
from woundmark.campaign.library import encounters, lineups
from woundmark.campaign.records import Adjustments, Lineup
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotFound, WoundmarkError
from woundmark.queries import forecast
from woundmark.queries.foes import encounter_json
from woundmark.rules import Creature
from woundmark.text import whole
from woundmark.web import forecaster
from woundmark.web.guards import GM, Visit, route
from woundmark.web.rendering import render
from woundmark.web.routes.odds import asked_stock
from woundmark.web.routes.pages import SCRIPTS
from woundmark.words.labels import plain

_FOE = "foe."  # and its name in the library, with how many as the value
_YES = ("true", "1", "yes", "on")


class _WhatIf(msgspec.Struct, forbid_unknown_fields=True):
    commands: list[AnyCommand]
    name: str = ""


@route("GET", "/prepare", GM)
async def prepare(visit: Visit) -> Response:
    now = await visit.table.look()
    return HTMLResponse(render("prepare.html", view=visit.view(now), rules=now.rules, scripts=SCRIPTS))


@route("GET", "/encounter", GM)
async def encounter(visit: Visit) -> Response:
    def work(campaign: Campaign) -> dict[str, Any]:
        with campaign.reading() as state:
            return {
                "rows": _rows(state, visit),
                "saved": [_saved(each) for each in state.encounters()],
                "in_scene": any(creature.adversary for creature in state.creatures()),
                "already_here": lineups.written(encounters.already_here(state)),
                "has_points": bool(state.rules.most_fear),
                **_points(campaign, state, visit),
            }

    query, adjustments = visit.query_params, _adjustments(visit)
    asked = {"name": query.get("name", ""), "adjustments": adjustments, "replacing": "replace" in query}
    sent = {"foes": lineups.exactly(_counts(visit)), "based_on": query.get("based_on", ""), **asdict(adjustments)}
    return HTMLResponse(render("prepare/encounter.html", **asked, sent=sent, **await visit.table.desk(work)))


@route("GET", "/forecast", GM)
async def watch(visit: Visit) -> Response:
    """Server-sent events. The work stops when the page stops listening."""
    return EventSourceResponse(_messages(visit), send_timeout=30)


@route("GET", "/api/odds/forecast", GM)
async def figures(visit: Visit) -> Response | dict[str, Any]:
    async with aclosing(forecaster.figures(await _battle(visit), **_options(visit))) as told:
        async for found in told:
            if isinstance(found, forecast.Findings):
                return found.to_json()
            if await visit.is_disconnected():
                break
    return Response(status_code=400)


@route("GET", "/api/budget", GM)
async def budget(visit: Visit) -> dict[str, Any]:
    return forecast.budget(await _battle(visit), visit.number("adjust", 20, least=-20) or 0).to_json()


@route("GET", "/api/encounters", GM)
async def saved_encounters(visit: Visit) -> dict[str, Any]:
    saved = await visit.table.desk(Campaign.encounters)
    return {"encounters": [encounter_json(each) for each in saved]}


async def _messages(visit: Visit) -> AsyncIterator[str]:
    try:
        async with aclosing(forecaster.figures(await _battle(visit), **_options(visit))) as told:
            async for found in told:
                if isinstance(found, forecast.Findings):
                    html = render("odds/forecast.html", found=found.forecast, rules=found.rules)
                else:
                    html = render("odds/so-far.html", found=found)
                yield json.dumps({"html": html, "done": isinstance(found, forecast.Findings)})
    except WoundmarkError as error:
        yield json.dumps({"html": render("odds/refused.html", message=plain(str(error))), "done": True})


async def _battle(visit: Visit) -> forecast.Battle:
    return await visit.table.desk.aside(lambda campaign: _question(campaign, visit))


def _question(campaign: Campaign, visit: Visit) -> forecast.Battle:
    with campaign.reading() as state:
        against = visit.query_params.get("against") or _lineup(state, visit)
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


def _points(campaign: Campaign, state: State, visit: Visit) -> dict[str, Any]:
    """The encounter's Battle Points, alone and together with the foes who are in the scene already."""
    found: dict[str, Any] = {"budget": None, "together": None, "problem": ""}
    try:
        battle = _question(campaign, visit)
        if state.rules.most_fear:
            found["budget"] = forecast.budget(battle)
            joined = replace(battle.scene, creatures=(*battle.scene.creatures, *encounters.already_here(state)))
            found["together"] = forecast.budget(replace(battle, scene=joined))
    except WoundmarkError as error:
        found["problem"] = plain(str(error))
    return found


def _options(visit: Visit) -> dict[str, Any]:
    query = visit.query_params
    given = {name: query.get(name) or None for name in ("turns", "targeting", "gm")}
    options = given | {name: visit.number(name) for name in ("fights", "seed", "seconds")}
    story = "loss" if query.get("story") == "loss" else bool(query.get("story"))
    return {name: value for name, value in options.items() if value is not None} | {"story": story}


def _counts(visit: Visit) -> dict[str, int]:
    typed = {key.removeprefix(_FOE): text for key, text in visit.query_params.items() if key.startswith(_FOE)}
    return {name: whole(text, f"The number of {name}", 1, limits.SCENE) for name, text in typed.items()}


def _adjustments(visit: Visit) -> Adjustments:
    return Adjustments(**{name: visit.query_params.get(name) in _YES for name in Adjustments.__struct_fields__})


def _lineup(state: State, visit: Visit) -> Lineup | None:
    """The foes that are being put together. With none, the figures are for the scene."""
    if not (counts := _counts(visit)):
        return None
    return encounters.from_line(state, lineups.exactly(counts), visit.query_params.get("based_on"))


def _rows(state: State, visit: Visit) -> list[tuple[str, int, Creature | None]]:
    """Each kind of foe, how many, and one of them unless there is no such creature any more."""
    rows, based_on = [], visit.query_params.get("based_on")
    for name, count in _counts(visit).items():
        foe = None
        with suppress(NotFound):
            [foe] = encounters.from_line(state, lineups.exactly({name: 1}), based_on).creatures
        rows.append((name, count, foe))
    return rows


def _saved(saved: Lineup) -> dict[str, str]:
    counts = {_FOE + kind: count for kind, count in lineups.counts_of(saved.creatures).items()}
    chosen = {name: "true" for name, on in asdict(saved.adjustments).items() if on}
    query = urlencode({"name": saved.name, "based_on": saved.name, **counts, **chosen})
    return {"name": saved.name, "foes": encounters.described(saved), "query": query}
