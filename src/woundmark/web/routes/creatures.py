"""An adversary's own page: its stat block, and what can be made of it."""

from collections.abc import AsyncGenerator
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from woundmark.campaign import commands
from woundmark.errors import BadInput, NotFound
from woundmark.queries import rating
from woundmark.rules import Creature
from woundmark.web import forecaster, long_work
from woundmark.web.forms import command_of
from woundmark.web.guards import GM, Visit, route
from woundmark.web.rendering import render
from woundmark.web.routes import advice
from woundmark.web.routes.pages import SCRIPTS


@route("GET", "/creature", GM)
async def creature_page(visit: Visit) -> Response:
    """One that has gone still gets a page, whose Undo can bring it back."""
    now = await visit.table.look()
    page: dict[str, Any] = {"view": visit.view(now), "rules": now.rules, "scripts": SCRIPTS}
    page |= {"campaign": visit.table.keys.name, "has_party": bool(now.scene.party)}
    try:
        creature = await _named(visit, visit.query_params.get("name", ""))
    except NotFound as error:
        return HTMLResponse(render("creature.html", c=None, gone=str(error), **page), 404)
    if not creature.adversary:
        raise BadInput(f"{creature.name} is a character, and has a sheet on the table's page.")
    basis = long_work.basis(creature, now.rules)
    return HTMLResponse(render("creature.html", c=creature, basis=basis, **page))


@route("POST", "/reading", GM)
async def reading(visit: Visit) -> Response:
    """How a feature would read with the words that are being typed. Nothing is stored."""
    command = command_of(await visit.fields())
    if not isinstance(command, commands.Feature):
        raise BadInput("Give a feature's name and its text.")
    creature, rules = await _named(visit, command.name), visit.table.last_snapshot.rules

    def work() -> str:
        from woundmark.statblocks import reword

        notices: list[str] = []
        after, ability = reword(rules, creature, command.feature, notices)
        return render("creature/reading.html", c=after, a=ability, notices=notices)

    return HTMLResponse(await run_in_threadpool(work))


@route("GET", "/rating", GM)
async def watch_rating(visit: Visit) -> Response:
    return long_work.streamed(lambda: _rating(visit))


async def _rating(visit: Visit) -> AsyncGenerator[long_work.Message]:
    request = await advice.rating_request(visit)
    figures = forecaster.figures(request, rating.rate, **visit.numbers("seed", "seconds", "fights"))

    def shown(found: rating.Rating) -> long_work.Message:
        return long_work.found("creature/rating.html", found=found, sections=rating.sections(found))

    return long_work.watched(figures, rating.Rating, shown)


async def _named(visit: Visit, name: str) -> Creature:
    return await visit.table.campaign.run(lambda campaign: campaign.creature(name))
