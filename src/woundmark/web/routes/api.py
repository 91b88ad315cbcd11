"""Commands and state as JSON, for bots."""

from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from woundmark import limits
from woundmark.campaign import Campaign, commands
from woundmark.campaign.campaign import PAGE
from woundmark.campaign.commands import ANY_COMMAND
from woundmark.campaign.needs import AnyMove
from woundmark.campaign.players.numbers import PlayersNumbers
from woundmark.errors import BadInput, Forbidden
from woundmark.queries import needs
from woundmark.queries.foes import as_imported, import_json, library_json
from woundmark.queries.scene import death_moves_json, entry_json, status
from woundmark.web import numbers
from woundmark.web.guards import GM, READ_ONLY_TOKEN, TABLE, Visit, route
from woundmark.web.routes import pages
from woundmark.web.routes.dialogs import library_query
from woundmark.words import imports


@route("POST", "/api/commands", TABLE, takes=("player", "seen"))
async def command(visit: Visit) -> dict[str, Any]:
    _check_can_play(visit)
    return entry_json(await pages.execute(visit, await _command_sent(visit)))


@route("POST", "/api/needs", TABLE, takes=("player",))
async def needs_of_a_move(visit: Visit) -> dict[str, Any]:
    _check_can_play(visit)
    move, player = await _command_sent(visit), visit.player
    if not isinstance(move, AnyMove):
        raise BadInput("Ask about an attack, a use, a check, a choose or a death.")
    return await visit.table.campaign.run(lambda campaign: needs.needs(campaign, move, player))


@route("GET", "/api/moves", TABLE, takes=("player", "name", "barred"))
async def moves(visit: Visit) -> dict[str, Any]:
    _check_can_play(visit)
    name, player = visit.query_params.get("name", ""), visit.player
    barred = visit.flag("barred")
    return await visit.table.campaign.run(lambda campaign: needs.moves(campaign, name, player, barred=barred))


def _check_can_play(visit: Visit) -> None:
    if visit.role != "gm" and visit.bearer is not None:
        raise Forbidden(READ_ONLY_TOKEN)


async def _command_sent(visit: Visit) -> commands.Command:
    try:
        sent: commands.Command = msgspec.json.decode(await visit.body(), type=ANY_COMMAND)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"Cannot read the command: {error}. /api/schema describes them all.") from None
    return sent


@route("GET", "/api/schema", TABLE, takes=())
async def schema(visit: Visit) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(ANY_COMMAND)


@route("GET", "/api/state", TABLE, takes=("player",))
async def state(visit: Visit) -> dict[str, Any]:
    player = visit.player

    def work(campaign: Campaign) -> dict[str, Any]:
        with campaign.reading() as now:
            found, seen = status(now, for_player=player is not None), campaign.latest
            if player:
                theirs = PlayersNumbers(now.store)
                seen = theirs.of(seen)
                for question in filter(None, (each.get("question") for each in found["creatures"])):
                    question["hit"] = theirs.of(question["hit"])
            return found | {"seen": seen, "death_moves": death_moves_json(now.rules)}

    return await visit.table.campaign.run(work)


@route("GET", "/api/log", TABLE, takes=("player", "count", "before"))
async def log(visit: Visit) -> dict[str, Any]:
    count, before, player = visit.number("count") or PAGE, visit.number("before"), visit.player
    entries, _ = await visit.table.campaign.run(lambda campaign: numbers.log(campaign, count, before, player))
    return {"entries": [entry_json(entry) for entry in entries]}


@route("GET", "/api/library", GM, takes=("name", "tier", "role", "source"))
async def library(visit: Visit) -> dict[str, Any]:
    words, filters = library_query(visit)
    found, rules = await visit.table.campaign.run(lambda campaign: (campaign.library(words, **filters), campaign.rules))
    return library_json(found, rules, words)


@route("POST", "/api/import", GM, body=limits.IMPORT_BYTES + 1_000_000, takes=("seen",))
async def import_files(visit: Visit) -> dict[str, Any]:
    """A form with any number of `files`, or pasted `text`."""
    from woundmark.statblocks import Reading, Summary

    async with visit.form(max_files=limits.IMPORT_FILES, max_part_size=limits.FILE_BYTES) as form:
        files = [file for file in form.getlist("files") if isinstance(file, UploadFile) and file.filename]
        text = str(form.get("text", "")).strip()
        if not (files or text):
            raise BadInput("Choose a file, or paste some text.")
        reading = Reading((await visit.table.snapshot()).rules, party=visit.flag("party", form))
        for file in files:
            await run_in_threadpool(reading.add, await file.read(), str(file.filename))
        if text:
            await run_in_threadpool(reading.add, text.encode(), "the pasted text")
        await run_in_threadpool(reading.check, skip_bad=visit.flag("skip_bad", form))
    creatures = await run_in_threadpool(lambda: reading.creatures)
    entry = await pages.execute(visit, commands.Import(tuple(creatures)))
    summary = await visit.table.campaign.run(lambda campaign: Summary.of(as_imported(campaign, creatures)))
    report = [
        *entry.lines,
        *imports.report(creatures, reading.problems, reading.notices, 0),
        *imports.how_far(summary.counts),
        *imports.who_read(summary.checked, len(summary.unchecked), summary.with_words_left),
        *imports.to_look_over(summary.unchecked, in_full=True),
        *imports.left_in_full(summary.left),
    ]
    return entry_json(entry) | import_json(reading, summary) | {"report": "\n".join(report)}
