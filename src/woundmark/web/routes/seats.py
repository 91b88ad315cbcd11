"""Links and seats."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from woundmark import limits
from woundmark.errors import Forbidden, NotFound
from woundmark.text import exactly, whole
from woundmark.web.guards import ANYONE, GM, PLAYER, READ_ONLY_TOKEN, TABLE, Visit, route
from woundmark.web.keys import Role, new_secret


@route("GET", "/join", ANYONE)
async def join(visit: Visit) -> Response:
    """Exchange a link's token for a cookie. The players' link only adds to one, so a GM stays the GM."""
    keys = visit.table.keys
    if (role := keys.role_of(visit.query_params.get("token", ""))) is None:
        raise HTTPException(401, "This link no longer works. Ask the GM for the new one.")
    visit.session[role] = keys.stamp(role)
    visit.session["browser"] = visit.session.get("browser") or new_secret()
    return RedirectResponse("/", 303)


@route("GET", "/alive", TABLE)
async def alive(visit: Visit) -> dict[str, Any]:
    """A broken stream does not say why. This tells a page whether it has been shut out."""
    return {}


@route("POST", "/seat", PLAYER)
async def sit(visit: Visit) -> dict[str, Any]:
    id, snapshot, keys = await _character(visit), await visit.table.snapshot(), visit.table.keys
    if not visit.browser:
        raise Forbidden(READ_ONLY_TOKEN)
    if (own := snapshot.character(keys.seats.get(visit.browser))) and own.id != id:
        raise Forbidden(f"You already play {own.name}. Only the GM can free a seat.")
    if (picked := snapshot.character(id)) is None:
        raise NotFound("There is no such character.")
    keys.sit(visit.browser, id)
    visit.table.wake()
    return {"text": f"You play {picked.name}."}


@route("POST", "/seat/free", GM)
async def free(visit: Visit) -> dict[str, Any]:
    visit.table.keys.free([await _character(visit)])
    visit.table.wake()
    return {"text": "The seat is free."}


@route("POST", "/links", GM)
async def rotate(visit: Visit) -> dict[str, Any]:
    typed = exactly(str((await visit.fields()).get("role", "")), ("gm", "player"), "role")
    role: Role = "gm" if typed == "gm" else "player"
    visit.table.keys.rotate(role)
    if visit.bearer is None:
        visit.session["gm"] = visit.table.keys.stamp("gm")
    visit.table.wake()
    return {"text": "The old link no longer works.", "link": visit.table.link(role)}


async def _character(visit: Visit) -> int:
    return whole(str((await visit.fields()).get("id", "")), "The character's id", 0, limits.INTEGER)
