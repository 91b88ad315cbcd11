"""The page itself, and what its forms send."""

from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from msgspec.structs import replace
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark import limits
from woundmark.campaign import Campaign, Entry, commands
from woundmark.dice import RandomDice, parse, roll
from woundmark.queries.scene import entry_json
from woundmark.rules import Creature, Step
from woundmark.text import listed, whole
from woundmark.web import log, numbers
from woundmark.web.forms import command_of
from woundmark.web.guards import ANYONE, GM, TABLE, Visit, route
from woundmark.web.labels import preview
from woundmark.web.rendering import render
from woundmark.web.snapshots import Snapshot
from woundmark.web.typed_features import with_english_read

_STATIC = {file.name: file for file in files("woundmark.web").joinpath("static").iterdir()}
SCRIPTS = sorted(name for name in _STATIC if name.endswith(".js") and not name.startswith("prepare-"))
_MEDIA = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}  # Windows' registry can have others


@route("GET", "/", TABLE)
async def page(visit: Visit) -> Response:
    snapshot = await visit.table.look()
    view = visit.view(snapshot)
    for_a_player = "player.html" if "own" in view.lists else "seats.html"
    template = "gm.html" if visit.role == "gm" else for_a_player
    return HTMLResponse(render(template, view=view, rules=snapshot.rules, scripts=SCRIPTS))


@route("GET", "/static/{name}", ANYONE)
async def static(visit: Visit) -> Response:
    name = visit.path_params["name"]
    if name not in _STATIC or not (media := _MEDIA.get(name.rpartition(".")[2])):
        raise HTTPException(404)
    return Response(_STATIC[name].read_bytes(), media_type=media)


@route("POST", "/do", TABLE)
async def do(visit: Visit) -> dict[str, Any]:
    form = await visit.fields()
    command = command_of(FormData([(name, value) for name, value in form.multi_items() if name != "tidying"]))
    if visit.role == "gm" and isinstance(command, commands.Add | commands.Feature) and "plays" not in form:
        command = with_english_read(command, (await visit.table.snapshot()).rules)
    entry = await execute(visit, command)
    told = log.shown(entry)
    answer = entry_json(entry) | {"text": "\n".join(told.working), "line": told.in_short}
    is_tidying = visit.role == "gm" and (isinstance(command, commands.EndScene) or "tidying" in form)
    answer["offers"] = _tidying(await visit.table.look()) if is_tidying else []
    if isinstance(command, commands.Add) and command.worded:  # show how they were read
        added = next(event for event in entry.events if event.name)
        query = {"name": f"#{added.name}", "library": "true"} if command.library else {"name": f"#{added.id}"}
        answer["then"] = f"/dialog/block?{urlencode(query)}"
    if told.alarms:
        answer["lasting"] = True
    return answer


@route("POST", "/roll", TABLE)
async def roll_dice(visit: Visit) -> dict[str, Any]:
    """Dice that were tapped in a feature's text. They change nothing, and are not logged."""
    rolled = roll(parse(str((await visit.fields()).get("dice", ""))), RandomDice())
    return {"text": f"Rolled {rolled}.", "lasting": True}


@route("POST", "/fall", GM)
async def fall(visit: Visit) -> dict[str, Any]:
    """A Minion falls to an earlier blow. It is part of that entry, so one undo takes back both."""
    form = await visit.fields()
    blow, id, boxes = (whole(str(form.get(key, "")), key, 0, limits.INTEGER) for key in ("blow", "id", "boxes"))
    return entry_json(await execute(visit, commands.Mark(f"#{id}", boxes), part_of=blow))


@route("POST", "/preview", TABLE)
async def preview_form(visit: Visit) -> dict[str, Any]:
    command, player = command_of(await visit.fields()), visit.player

    def work(campaign: Campaign) -> dict[str, Any]:
        entry = numbers.preview(campaign, command, player)
        waits = any(step.kind == "waits" for step in _first_steps(entry))
        if waits and isinstance(command, commands.Hit):  # then show what it costs if nothing is spent
            entry = campaign.preview(replace(command, slots=0), player=player)
        steps = _first_steps(entry)
        band = next((step.facts["severity"] for step in steps if step.kind == "severity"), None)
        return {"band": band, "cost": preview(steps if entry else None, waits)}

    return await visit.table.campaign.run(work)


@route("GET", "/export/{form}", GM)
async def export(visit: Visit) -> Response:
    from woundmark.statblocks import to_csv, to_json

    form = "csv" if visit.path_params["form"] == "csv" else "json"
    whole_scene = visit.flag("scene")
    creatures, rules = await visit.table.campaign.run(lambda c: (c.scene() if whole_scene else c.library(), c.rules))
    data = to_csv(creatures, rules).encode("utf-8-sig") if form == "csv" else to_json(creatures, rules).encode()
    headers = {"Content-Disposition": f'attachment; filename="creatures.{form}"'}
    return Response(data, headers=headers, media_type="text/csv" if form == "csv" else "application/json")


async def execute(visit: Visit, command: commands.Command, part_of: int | None = None) -> Entry:
    """Store the command, and only then tell the open pages."""
    player, request, seen = visit.player, visit.headers.get("idempotency-key"), visit.number("seen")

    def work(campaign: Campaign) -> Entry:
        if player:
            return numbers.execute(campaign, command, player, request, seen)
        return campaign.execute(command, request=request, seen=seen, part_of=part_of)

    entry = await visit.table.campaign.run(work)
    if visit.table.streams.total():
        await visit.table.look()
    return entry


def _tidying(now: Snapshot) -> list[tuple[str, str]]:
    """Buttons' labels and fields, to clear what outlasts a scene. Unseen foes may be for the next."""
    buttons = []
    if foes := now.in_sight:
        label = f"Remove the {len(foes)} still here" if foes[1:] else f"Remove {foes[0].name}"
        buttons.append((label, _for_each(foes, command="remove")))
    endless = [(each.name, c) for c in now.party for each in c.conditions if not each.until]
    for name in dict(endless):
        bearers = [c for condition, c in endless if condition == name]
        label = f"End {name} on {listed([c.name for c in bearers])}"
        buttons.append((label, _for_each(bearers, command="condition", action="remove", condition=name)))
    return buttons


def _for_each(creatures: list[Creature], **fields: str) -> str:
    first, *rest = (c.ref for c in creatures)
    return urlencode({**fields, "name": first, "also": rest, "tidying": "true"}, doseq=True)


def _first_steps(entry: Entry | None) -> tuple[Step, ...]:
    return next((event.steps for event in entry.events if event.id), ()) if entry else ()
