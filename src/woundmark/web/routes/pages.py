"""The page itself, and what its forms send."""

from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark.campaign import Campaign, Entry, commands
from woundmark.campaign.views import entry_json
from woundmark.rules import Step
from woundmark.web.forms import command_of
from woundmark.web.guards import ANYONE, GM, TABLE, Visit, route
from woundmark.web.rendering import render
from woundmark.words.labels import preview

_OFFERS = 12
_STATIC = {"table.css": "text/css", "table.js": "text/javascript", "icon.svg": "image/svg+xml"}


@route("GET", "/", TABLE)
async def page(visit: Visit) -> Response:
    snapshot = await visit.table.snapshot()
    view = visit.view(snapshot)
    template = "gm.html" if visit.role == "gm" else "player.html" if "own" in view.lists else "seats.html"
    return HTMLResponse(render(template, view=view, rules=snapshot.rules))


@route("GET", "/static/{name}", ANYONE)
async def static(visit: Visit) -> Response:
    if (name := visit.path_params["name"]) not in _STATIC:
        raise HTTPException(404)
    return Response(files("woundmark.web").joinpath("static", name).read_bytes(), media_type=_STATIC[name])


@route("POST", "/do", TABLE)
async def do(visit: Visit) -> dict[str, Any]:
    entry = await execute(visit, command_of(await visit.fields()))
    if entry.spare_minions <= 0:
        return entry_json(entry)
    minions = [c for c in (await visit.table.snapshot()).foes if c.minion and c.is_fighting][:_OFFERS]
    offers = [
        (f"{c.name} falls too", urlencode({"command": "mark", "name": f"#{c.id}", "boxes": c.hp.left})) for c in minions
    ]
    return entry_json(entry) | {"offers": offers, "spare": entry.spare_minions}


@route("POST", "/preview", TABLE)
async def preview_form(visit: Visit) -> dict[str, Any]:
    command, player = command_of(await visit.fields()), visit.player

    def work(campaign: Campaign) -> dict[str, Any]:
        entry = campaign.preview(command, player=player)
        waits = any(step.kind == "waits" for step in _first_steps(entry))
        if waits and isinstance(command, commands.Hit):  # then show what it costs if nothing is spent
            entry = campaign.preview(replace(command, slots=0), player=player)
        steps = _first_steps(entry)
        band = next((step.facts["severity"] for step in steps if step.kind == "severity"), None)
        return {"band": band, "cost": preview(steps if entry else None, waits), "text": str(entry or "")}

    return await visit.table.desk(work)


@route("GET", "/backup", GM)
async def backup(visit: Visit) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="backup.woundmark"'}
    return Response(await visit.table.desk(Campaign.backup), headers=headers, media_type="application/vnd.sqlite3")


@route("GET", "/export/{form}", GM)
async def export(visit: Visit) -> Response:
    from woundmark.statblocks import to_csv, to_json

    form = "csv" if visit.path_params["form"] == "csv" else "json"
    whole_scene = "scene" in visit.query_params
    creatures, rules = await visit.table.desk(lambda c: (c.scene() if whole_scene else c.library(), c.rules))
    data = to_csv(creatures, rules).encode("utf-8-sig") if form == "csv" else to_json(creatures, rules).encode()
    headers = {"Content-Disposition": f'attachment; filename="creatures.{form}"'}
    return Response(data, headers=headers, media_type="text/csv" if form == "csv" else "application/json")


async def execute(visit: Visit, command: commands.Command) -> Entry:
    """Store the command, and only then tell the open pages."""
    player, request, seen = visit.player, visit.headers.get("idempotency-key"), visit.number("seen")
    entry = await visit.table.desk(
        lambda campaign: campaign.execute(command, player=player, request=request, seen=seen)
    )
    if visit.table.streams.total():
        await visit.table.snapshot()
    return entry


def _first_steps(entry: Entry | None) -> tuple[Step, ...]:
    return next((event.steps for event in entry.events if event.id), ()) if entry else ()
