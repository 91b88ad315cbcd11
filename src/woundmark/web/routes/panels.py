"""Panels: a move to aim and confirm, or one creature's tools. A player gets only their own."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark.campaign.players.permissions import ONLY_THE_GM
from woundmark.errors import Forbidden, NotFound
from woundmark.rules import Creature
from woundmark.web import moves
from woundmark.web.guards import TABLE, Visit, route
from woundmark.web.move_panel import check_panel, move_panel, targets
from woundmark.web.rendering import render
from woundmark.web.snapshots import Snapshot

_FROM_NEEDS = {"move": move_panel, "check": check_panel}


@route("GET", "/panel/{name}", TABLE)
async def panel(visit: Visit) -> Response:
    name, now, query, player = visit.path_params["name"], await visit.table.look(), visit.query_params, visit.player
    if player and now.character(player.character) is None:
        raise Forbidden("Pick your character first.")
    if draw := _FROM_NEEDS.get(name):
        return HTMLResponse(await visit.table.campaign.run(lambda campaign: draw(campaign, now, query, player)))
    gm = player is None
    values: dict[str, Any] = {"rules": now.rules, "gm": gm, "picked": (), "query": query}
    if name in ("creature", "forms", "feature"):
        creature = about(visit, now)
        values |= {"c": creature, "late": moves.late(creature, now.rules, now.amenders.get(creature.id, []))}
    elif name == "change":
        candidates = targets(now.creatures if gm else [about(visit, now)])
        values |= {"candidates": candidates, "picked": () if gm else [each.ref for each in candidates]}
    elif not gm:
        raise Forbidden(ONLY_THE_GM)
    elif name == "hit":
        dealers = [(f"#{c.id}", c.name) for c in now.creatures if c.is_fighting]
        values |= {"candidates": targets(now.creatures), "dealers": dealers}
    elif name == "countdowns":
        values["countdowns"] = now.countdowns
    else:
        raise HTTPException(404)
    return HTMLResponse(render(f"panels/{name}.html", **values))


def about(visit: Visit, now: Snapshot) -> Creature:
    """The creature that the query names by its id. For a player it is their own, unless it names their companion."""
    if player := visit.player:
        if own := now.character(player.character):
            companion = now.companion(own)
            return companion if companion and visit.query_params.get("name") == f"#{companion.id}" else own
        raise Forbidden("Pick your character first.")
    if found := next((c for c in now.creatures if f"#{c.id}" == visit.query_params.get("name")), None):
        return found
    raise NotFound("They have left the scene.")
