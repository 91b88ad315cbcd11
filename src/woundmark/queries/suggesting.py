"""Encounters from a campaign's library, for the command and the page alike."""

from functools import partial
from typing import Any

from msgspec import Struct

from woundmark.campaign import Campaign
from woundmark.campaign.library import encounters, lineups
from woundmark.campaign.library.lookup import library_creature
from woundmark.campaign.library.summons import named_among
from woundmark.campaign.records import EXACT, Lineup
from woundmark.errors import BadInput
from woundmark.odds.prepare import suggesting
from woundmark.odds.prepare.suggesting import USUAL_COUNT, Suggestion, Suggestions
from woundmark.odds.prepare.suggesting.choosing import check_request
from woundmark.queries.forecast import with_foes as against
from woundmark.queries.party import Stock, with_party
from woundmark.rules import Creature, Ruleset, Scene

__all__ = ["Request", "Suggestion", "Suggestions", "question", "sections", "suggest"]


class Request(Struct, frozen=True):
    """What is asked, with the campaign as it was, so that it can be worked on elsewhere."""

    grade: str
    scene: Scene
    library: list[Creature]
    rules: Ruleset
    fixed: list[tuple[Creature, int]]
    theme: str
    count: int


def question(
    campaign: Campaign,
    grade: str,
    *,
    with_foes: str | Lineup | None = None,
    theme: str = "",
    count: int = USUAL_COUNT,
    stock: Stock | None = None,
) -> Request:
    """`with_foes` are from the library, and every suggestion has them."""
    with campaign.reading() as state:
        rules, library = state.rules, state.library()
        scene = against(with_party(rules, state.peek(), stock), ())
        grade = check_request(grade, scene, library, theme, count)
        foes = encounters.from_library(state, with_foes) if isinstance(with_foes, str) else []
        counts = lineups.counts_of(with_foes.creatures if isinstance(with_foes, Lineup) else foes)
        fixed = [(library_creature(state, EXACT + name), number) for name, number in counts.items()]
    for kind, _ in fixed:
        if not kind.adversary:
            raise BadInput(f"{kind.name} is a character, not a foe.")
    return Request(grade, scene, library, rules, fixed, theme, count)


def suggest(request: Request, **options: Any) -> Suggestions:
    """`options` are the `seed`, `seconds` and `progress` of `odds.suggest`."""
    return suggesting.suggest(
        request.grade,
        request.scene,
        request.library,
        request.rules,
        fixed=request.fixed,
        theme=request.theme,
        count=request.count,
        summons=partial(named_among, request.library),
        **options,
    )


def sections(found: Suggestions) -> list[tuple[str, list[str]]]:
    """Each title with its lines, as plain text."""
    every = []
    for number, each in enumerate(found.suggestions, 1):
        figures = f"{(each.grade or 'no verdict').capitalize()}. {each.chances}"
        if each.budget is not None:
            figures += f" Battle Points: {each.spent} of {each.budget}."
        left_out = [f"Not played whole: {'; '.join(each.left_out)}."] if each.left_out else []
        every.append((f"{number}. {each.foes}", [line for line in (figures, each.danger, *left_out) if line]))
    return every
