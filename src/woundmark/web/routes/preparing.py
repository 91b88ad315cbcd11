"""The screen for preparing: the plan, its forecast, and suggestions for it."""

from collections.abc import AsyncGenerator
from typing import Any

import msgspec
from starlette.responses import HTMLResponse, Response

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.campaign.library import encounters, lineups
from woundmark.campaign.state import State
from woundmark.errors import WoundmarkError
from woundmark.odds.forecasting.run import Progress
from woundmark.queries import forecast, forecast_text, suggesting
from woundmark.web import blocks, forecaster, long_work, plans
from woundmark.web.guards import GM, Visit, route
from woundmark.web.plans import Plan, PlannedFoes
from woundmark.web.refusals import plain
from woundmark.web.rendering import render
from woundmark.web.routes.forecasts import options
from woundmark.web.routes.pages import SCRIPTS
from woundmark.words.verdicts import can_be_graded, share


@route("GET", "/prepare", GM)
async def prepare(visit: Visit) -> Response:
    now = await visit.table.look()
    page = {"view": visit.view(now), "rules": now.rules, "scripts": SCRIPTS, "campaign": visit.table.keys.name}
    return HTMLResponse(render("prepare.html", **page))


@route("GET", "/plan", GM)
async def plan_shown(visit: Visit) -> Response:
    """The parts of the screen that follow the plan and the table."""
    plan = Plan.read(visit.query_params.get("plan"))

    def work(campaign: Campaign) -> str:
        with campaign.reading() as state:
            return render("prepare/plan.html", plan=plan, **_about(state, plan), **_points(state, plan))

    return HTMLResponse(await visit.table.campaign.run_apart(work))


@route("GET", "/forecast", GM)
async def watch(visit: Visit) -> Response:
    return long_work.streamed(lambda: _forecast(visit))


@route("GET", "/suggestions", GM)
async def suggestions(visit: Visit) -> Response:
    return long_work.streamed(lambda: _suggestions(visit))


async def _suggestions(visit: Visit) -> AsyncGenerator[long_work.Message]:
    query = visit.query_params
    plan, grade, theme = Plan.read(query.get("plan")), query.get("grade", ""), query.get("theme", "")
    fight = plan.fights[plan.at]

    def question(campaign: Campaign) -> suggesting.Request:
        with campaign.reading() as state:
            kept = fight.lineup(state) if fight.foes and visit.flag("around") else None
            return suggesting.question(campaign, grade, with_foes=kept, theme=theme, stock=plan.stock_party(state))

    request = await visit.table.campaign.run_apart(question)
    figures = forecaster.figures(request, suggesting.suggest, **visit.numbers("seed", "seconds"))
    return long_work.watched(
        figures, suggesting.Suggestions, lambda found: long_work.found("prepare/suggestions.html", found=found)
    )


async def _forecast(visit: Visit) -> AsyncGenerator[long_work.Message]:
    plan, fear = Plan.read(visit.query_params.get("plan")), visit.number("fear")
    battle, refusals = await visit.table.campaign.run_apart(lambda campaign: plans.question(campaign, plan, fear))

    def shown(findings: forecast.Findings) -> long_work.Message:
        values = {"found": findings.forecast, "rules": findings.rules, "text": forecast_text}
        values["is_graded"] = can_be_graded(findings.forecast.margin)
        message = long_work.found("odds/forecast.html", **values, refusals=map(plain, refusals))
        return message | {"grades": _grades(plan, findings)}

    figures = forecaster.figures(battle, forecast.forecast, **options(visit))
    return long_work.watched(figures, forecast.Findings, shown, _so_far)


def _so_far(progress: Progress) -> str:
    return f"So far the party wins {share(progress.win)}, and someone drops in {share(progress.any_drop)}."


def _grades(plan: Plan, findings: forecast.Findings) -> list[str]:
    """One for each of the plan's fights. It is empty for one with no foes, or that the party never reaches."""
    if not can_be_graded(findings.forecast.margin):
        return [""] * len(plan.fights)
    day = findings.forecast.day
    grades = iter([fight.grade if fight.reached else "" for fight in day] or [findings.forecast.grade])
    return [next(grades) if fight.foes else "" for fight in plan.fights]


def _about(state: State, plan: Plan) -> dict[str, Any]:
    here, party = encounters.already_here(state), plan.party(state)
    first_foes = next((dict(fight.foes) for fight in plan.fights if fight.foes), lineups.counts_of(here))
    saved = [(each, msgspec.json.encode(PlannedFoes.of(each)).decode()) for each in state.encounters()]
    return {
        "rules": state.rules,
        "limits": limits,
        "most_fights": plans.MOST_FIGHTS,
        "has_party": bool(state.peek().party),
        "party": party,
        "basis": long_work.basis(party, state.rules),
        "kinds": plan.fights[plan.at].kinds(state),
        "first_foes": list(first_foes),
        "saved": [(each.name, encounters.described(each), fight) for each, fight in saved],
        "sources": blocks.sources(state.library()),
        "in_scene": any(creature.adversary for creature in state.creatures()),
        "already_here": lineups.written(here),
    }


def _points(state: State, plan: Plan) -> dict[str, Any]:
    """The fight's Battle Points, alone and together with the foes who are in the scene already."""
    found: dict[str, Any] = {"budget": None, "together": None, "problem": ""}
    fight = plan.fights[plan.at]
    try:
        lineup = fight.lineup(state) if fight.foes else None
        if lineup and state.rules.most_fear:
            found["budget"] = plan.budget(state, lineup, [])
            found["together"] = plan.budget(state, lineup, encounters.already_here(state))
    except WoundmarkError as error:
        found["problem"] = plain(str(error))
    return found
