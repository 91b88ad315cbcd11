"""Odds, as pictures for the page and as JSON for bots. They are the GM's, since they give adversaries' numbers away."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from woundmark import limits, odds
from woundmark.campaign import Campaign
from woundmark.errors import OverLimit
from woundmark.odds.report import report
from woundmark.rules import Creature, Ruleset
from woundmark.text import whole
from woundmark.web import charts
from woundmark.web.guards import GM, Visit, route
from woundmark.web.rendering import render

_FORECAST_SECONDS = 30
_calculator = ThreadPoolExecutor(1, "odds")  # apart from the campaign's thread, so that the table never waits for it


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


class _Question:
    """The creatures that a question is about, read at one moment."""

    def __init__(self, campaign: Campaign, query: QueryParams) -> None:
        self.query = query
        with campaign.reading() as state:
            self.rules: Ruleset = state.rules
            self.scene = [creature for creature in state.scene() if not creature.benched]
            self.named = {key: state.anywhere(query[key]) for key in ("attacker", "target", "name") if query.get(key)}

    def creature(self, key: str) -> Creature:
        if key not in self.named:
            raise HTTPException(
                400, f"There is nobody to ask about: no {key} is given. Add a character and an adversary first."
            )
        return self.named[key]

    def number(self, key: str, least: int = 0, most: int = limits.NUMBER) -> int | None:
        return whole(self.query[key], key.capitalize(), least, most) if self.query.get(key) else None

    @property
    def party(self) -> list[Creature]:
        return [creature for creature in self.scene if not (creature.adversary or creature.is_gone)]

    @property
    def foes(self) -> list[Creature]:
        """Copies that attack alike stand once."""
        armed = [c for c in self.scene if c.adversary and c.attacks and c.is_fighting]
        kinds: dict[object, Creature] = {}
        for foe in armed:
            kinds.setdefault((foe.name.rstrip("0123456789 "), self.rules.attack_of(foe)), foe)
        return list(kinds.values())


def _forecast(q: _Question) -> Answer:
    deadline = time.monotonic() + _FORECAST_SECONDS

    def progress(done: int) -> None:
        if time.monotonic() > deadline:
            raise OverLimit(f"Only {done:,} fights were done in {_FORECAST_SECONDS} seconds. Ask for fewer.")

    turns, targeting, fights = (
        q.query.get("turns"),
        q.query.get("targeting") or "spread",
        q.number("fights", 1, limits.FIGHTS) or 100_000,
    )
    more = {"fear": q.number("fear"), "seed": q.number("seed", 0, limits.INTEGER)}
    return odds.forecast(q.scene, q.rules, turns=turns, targeting=targeting, fights=fights, progress=progress, **more)


def _attack(q: _Question) -> Answer:
    attacker = q.creature("attacker")
    attack = q.rules.attack_of(attacker, q.query.get("using") or None, advantage=q.number("advantage", -20) or 0)
    return report(attack, q.creature("target"), q.rules, attacker.name)


_QUESTIONS: dict[str, Callable[[_Question], Answer]] = {
    "forecast": _forecast,
    "attack": _attack,
    "matchups": lambda q: odds.matchups(q.foes, [c for c in q.party if c.status == "standing"], q.rules),
    "armor": lambda q: odds.rank_armor(q.creature("name"), q.foes, q.rules),
    "tune": lambda q: odds.tune(q.creature("name"), q.party, q.rules, lasts=q.number("lasts")),
}


@route("GET", "/odds/{question}", GM)
async def picture(visit: Visit) -> Response:
    answer = await _ask(visit)
    return HTMLResponse(render(f"odds/{visit.path_params['question']}.html", found=answer, charts=charts))


@route("GET", "/api/odds/{question}", GM)
async def figures(visit: Visit) -> dict[str, Any]:
    return (await _ask(visit)).to_json()


async def _ask(visit: Visit) -> Answer:
    if (ask := _QUESTIONS.get(visit.path_params["question"])) is None:
        raise HTTPException(404, f"The questions are {', '.join(_QUESTIONS)}.")
    question = await visit.table.desk(lambda campaign: _Question(campaign, visit.query_params))
    return await asyncio.wrap_future(_calculator.submit(ask, question))
