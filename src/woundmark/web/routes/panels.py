"""Panels: a move to aim and confirm, or one creature's tools. A player gets only their own."""

from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark.errors import Forbidden, NotFound
from woundmark.rules import Creature
from woundmark.web import moves
from woundmark.web.guards import TABLE, Visit, route
from woundmark.web.rendering import render
from woundmark.web.snapshots import Snapshot
from woundmark.words.countdowns import countdown_facts


class Target(NamedTuple):
    """All that a template learns of whom a move can be aimed at."""

    ref: str
    name: str
    side: str


@route("GET", "/panel/{name}", TABLE)
async def panel(visit: Visit) -> Response:
    name, now, gm = visit.path_params["name"], await visit.table.look(), visit.player is None
    values: dict[str, Any] = {"rules": now.rules, "gm": gm, "picked": (), "query": visit.query_params}
    if name == "move":
        values |= _move(visit, now, about(visit, now))
        name = "forms" if values["m"].kind == "grants" else name
    elif name == "creature":
        creature = about(visit, now)
        values |= {"c": creature, "late": moves.late(creature, now.rules, now.amenders.get(creature.id, []))}
    elif name == "check" and not gm:
        values["c"] = about(visit, now)
    elif name == "change":
        candidates = _targets(now.creatures if gm else [about(visit, now)])
        values |= {"candidates": candidates, "picked": () if gm else [each.ref for each in candidates]}
    elif not gm:
        raise Forbidden("Only the GM can do that.")
    elif name in ("hit", "check"):
        dealers = _refs([c for c in now.creatures if c.is_fighting])
        values |= {"candidates": _targets(now.creatures), "dealers": dealers}
    elif name == "countdowns":
        values |= {"countdowns": now.countdowns, "facts": countdown_facts}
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


def _move(visit: Visit, now: Snapshot, actor: Creature) -> dict[str, Any]:
    query, gm = visit.query_params, visit.player is None
    found = moves.moves(actor, now.rules, query.get("kind", ""))
    if (move := next((each for each in found if each.name == query.get("ability")), None)) is None:
        raise NotFound(f"{actor.name} no longer has that move.")
    own_side = now.foes if actor.adversary else now.party
    other_side = now.party if actor.adversary else now.foes if gm else now.in_sight
    likely = [c for c in (other_side if move.harms else own_side) if c.is_fighting or not move.harms]
    unlikely = [c for c in (own_side if move.harms else other_side) if gm and not (move.harms and c is actor)]
    known = [f"#{offer.target}" for offer in actor.offers if offer.name == move.name and offer.target]
    if move.for_ally:
        allies = _targets([c for c in own_side if c is not actor])
        candidates = [each for each in allies if each.ref in known] or allies
        picked = [candidates[0].ref] if len(candidates) == 1 and move.part.reach.side == "allies" else []
    else:
        candidates = _targets(likely + unlikely)
        picked = known[-1:] or ([candidates[0].ref] if len(candidates) == 1 else [])
    copies = next((kind for kind in now.kinds if actor in kind), [])
    return {
        "c": actor,
        "m": move,
        "candidates": candidates,
        "picked": picked,
        "copies": _refs([c for c in copies if c.is_fighting]),
        "allies": _refs([c for c in now.party if c.is_fighting and c is not actor and not actor.adversary]),
        "boosts": moves.boosts(actor, now.rules, move),
    }


def _targets(creatures: list[Creature]) -> list[Target]:
    here = [c for c in creatures if not (c.benched or c.environment or c.is_gone or c.status == "defeated")]
    return [Target(f"#{c.id}", c.name, "foes" if c.adversary else "party") for c in here]


def _refs(creatures: list[Creature]) -> list[tuple[str, str]]:
    return [(f"#{c.id}", c.name) for c in creatures]
