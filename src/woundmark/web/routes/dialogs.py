"""Dialogs, fetched when they are opened. They lie outside what a stream swaps, so an update never disturbs one."""

from functools import partial
from typing import Any

import segno
from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark.campaign import Campaign, commands
from woundmark.campaign.library.lookup import library_creature
from woundmark.campaign.library.search import found_in
from woundmark.campaign.players.permissions import ONLY_THE_GM
from woundmark.errors import Forbidden
from woundmark.queries.scene import entry_json
from woundmark.rules import Creature, games
from woundmark.rules.games.house import with_rule
from woundmark.web import numbers
from woundmark.web.forms import command_of
from woundmark.web.guards import GM, TABLE, Visit, route
from woundmark.web.rendering import render
from woundmark.web.routes.pages import execute
from woundmark.web.routes.panels import about

_OF_A_CREATURE = ("block", "sheet", "level", "by-hand")
_OF_THE_TABLE = ("add", "library", "import", "rest", "odds", "rules")
_SHOWN = 60


@route("GET", "/dialog/{name}", TABLE)
async def dialog(visit: Visit) -> Response:
    name, snapshot, query = visit.path_params["name"], await visit.table.look(), visit.query_params
    if name not in _OF_A_CREATURE + _OF_THE_TABLE:
        raise HTTPException(404)
    if visit.player:
        if name != "block":
            raise Forbidden(ONLY_THE_GM)
        return HTMLResponse(render("dialogs/block.html", c=about(visit, snapshot), rules=snapshot.rules, gm=False))
    values: dict[str, Any] = {"rules": snapshot.rules, "scene": snapshot.creatures, "query": query, "c": None}
    values |= {
        "table": snapshot.scene,
        "seats": set(visit.table.keys.seats.values()),
        "games": games.names(),
        "gm": True,
    }
    if name in ("library", "odds"):
        values["library"] = await visit.table.campaign.run_apart(Campaign.library)
    if name in _OF_A_CREATURE:
        who = query.get("name", "")
        values["c"] = await visit.table.campaign.run(lambda campaign: _creature(campaign, who, visit.flag("library")))
    return HTMLResponse(render(f"dialogs/{name}.html", **values))


@route("GET", "/library", GM)
async def search(visit: Visit) -> Response:
    words, filters = library_query(visit)
    found, rules = await visit.table.campaign.run_apart(
        lambda campaign: (campaign.library(words, **filters), campaign.rules)
    )
    picking = visit.flag("picking")
    if picking:
        found = sorted((each for each in found if each.adversary), key=lambda each: each.environment)
    asked = {"is_filtered": any([words, *filters.values()]), "found_in": partial(found_in, words=words)}
    return HTMLResponse(render("dialogs/found.html", found=found, shown=_SHOWN, rules=rules, picking=picking, **asked))


def library_query(visit: Visit) -> tuple[str, dict[str, Any]]:
    """The words to look for, and the filters."""
    query = visit.query_params
    filters = {"tier": visit.number("tier"), "role": query.get("role"), "source": query.get("source")}
    return query.get("name", ""), filters


@route("POST", "/house-rule", GM)
async def switch_house_rule(visit: Visit) -> dict[str, Any]:
    form = await visit.fields()
    rule, value = str(form.get("rule")), str(form.get("value"))
    if rule == "massive":
        command = command_of(FormData(command="set-rules", massive=value))
    else:
        rules = (await visit.table.snapshot()).rules
        command = commands.SetRules(toml=with_rule(rules.house, rule, value), massive=rules.massive)
    return entry_json(await execute(visit, command))


@route("GET", "/earlier", TABLE)
async def earlier(visit: Visit) -> Response:
    before, player = visit.number("before"), visit.player
    entries, replaced = await visit.table.campaign.run(lambda campaign: numbers.log(campaign, _SHOWN, before, player))
    return HTMLResponse(render("dialogs/earlier.html", entries=entries[::-1], gm=player is None, replaced=replaced))


@route("GET", "/players", GM)
async def players(visit: Visit) -> Response:
    table, now = visit.table, await visit.table.snapshot()
    characters = [each for each in now.party if each.is_character]
    code = Markup(segno.make(table.link("player")).svg_inline(omitsize=True, light="#fff", title="The players' link"))
    return HTMLResponse(render("dialogs/players.html", table=table, party=characters, code=code, now=now))


def _creature(campaign: Campaign, name: str, library: bool) -> Creature:
    with campaign.reading() as state:
        return library_creature(state, name) if library else state.creature(name)
