"""Exact odds, as pictures for the page and as JSON for bots. They are the GM's, since they give foes' numbers away."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.queries import odds
from woundmark.queries.party import Stock
from woundmark.web import charts
from woundmark.web.guards import GM, Visit, route
from woundmark.web.rendering import render

STOCK = ("party_size", "party_level")
_calculator = ThreadPoolExecutor(1, "odds")  # apart from the campaign's thread, so that the table never waits for it


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


def asked_stock(visit: Visit) -> Stock:
    return Stock(visit.number("party_size"), visit.number("party_level"))


def _named(visit: Visit, key: str) -> str:
    if not (name := visit.query_params.get(key)):
        raise HTTPException(400, f"There is nobody to ask about: no {key} is given. Name one, or add one to the scene.")
    return name


def _attack(campaign: Campaign, visit: Visit) -> Callable[[], Answer]:
    using, advantage = visit.query_params.get("using") or None, visit.number("advantage") or 0
    attacker, target = _named(visit, "attacker"), _named(visit, "target")
    boosts, spend = visit.query_params.getlist("boost"), visit.number("spend")
    return odds.attack(campaign, attacker, target, using=using, advantage=advantage, boosts=boosts, spend=spend)


def _weapons(campaign: Campaign, visit: Visit) -> Callable[[], Answer]:
    defenders = visit.query_params.getlist("defender")
    return odds.weapons(campaign, _named(visit, "name"), defenders, tier=visit.number("tier"))


def _tune(campaign: Campaign, visit: Visit) -> Callable[[], Answer]:
    return odds.tune(campaign, _named(visit, "name"), visit.number("lasts", limits.NUMBER, least=1), asked_stock(visit))


_QUESTIONS: dict[str, Callable[[Campaign, Visit], Callable[[], Answer]]] = {
    "attack": _attack,
    "matchups": lambda campaign, visit: odds.matchups(
        campaign, reverse=visit.flag("reverse"), stock=asked_stock(visit)
    ),
    "armor": lambda campaign, visit: odds.armor(campaign, _named(visit, "name")),
    "weapons": _weapons,
    "tune": _tune,
}
_TAKES = {
    "attack": ("attacker", "target", "using", "advantage", "boost", "spend"),
    "matchups": ("reverse", *STOCK),
    "armor": ("name",),
    "weapons": ("name", "defender", "tier"),
    "tune": ("name", "lasts", *STOCK),
}


@route("GET", "/odds/{question}", GM)
async def picture(visit: Visit) -> Response:
    answer = await _ask(visit)
    return HTMLResponse(render(f"odds/{visit.path_params['question']}.html", found=answer, charts=charts))


@route("GET", "/api/odds/{question}", GM)
async def figures(visit: Visit) -> dict[str, Any]:
    if takes := _TAKES.get(visit.path_params["question"]):
        visit.allow_only(*takes)
    return (await _ask(visit)).to_json()


async def _ask(visit: Visit) -> Answer:
    if (ask := _QUESTIONS.get(visit.path_params["question"])) is None:
        raise HTTPException(404, f"The questions are forecast, {', '.join(_QUESTIONS)}.")

    def read(campaign: Campaign) -> Callable[[], Answer]:
        with campaign.reading():
            return ask(campaign, visit)

    return await asyncio.wrap_future(_calculator.submit(await visit.table.campaign.run(read)))
