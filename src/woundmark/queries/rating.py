"""What one of a campaign's adversaries is worth, for the command and the page alike."""

from functools import partial
from typing import Any

from msgspec import Struct

from woundmark.campaign import Campaign
from woundmark.campaign.library.lookup import any_creature
from woundmark.campaign.library.summons import named_by_ability
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.odds.prepare import rating
from woundmark.odds.prepare.rating import Rating
from woundmark.odds.prepare.rating.worth import level_to_rate_at
from woundmark.odds.prepare.stock import USUAL_SIZE
from woundmark.queries.forecast_text import left_out
from woundmark.queries.party import Stock
from woundmark.rules import Creature, Ruleset
from woundmark.text import listed

__all__ = ["Rating", "Request", "question", "rate", "sections"]


class Request(Struct, frozen=True):
    """What is asked, with the campaign as it was, so that it can be worked on elsewhere."""

    foe: Creature
    rules: Ruleset
    summons: dict[str, Creature]
    party_size: int
    party_level: int


def question(campaign: Campaign, name: str, stock: Stock | None = None) -> Request:
    """The library's creature of that name, or else the scene's."""
    stock = stock or Stock()
    with campaign.reading() as state:
        foe = any_creature(state, name, library_first=True)
        level = level_to_rate_at(foe, state.rules, stock.level)
        summons = summoned_by([foe], partial(named_by_ability, state))
        return Request(foe, state.rules, summons, USUAL_SIZE if stock.size is None else stock.size, level)


def rate(request: Request, **options: Any) -> Rating:
    """`options` are the `fights`, `seed`, `seconds` and `progress` of `odds.rate`."""
    size, level = request.party_size, request.party_level
    return rating.rate(
        request.foe, request.rules, library=request.summons, party_size=size, party_level=level, **options
    )


def sections(found: Rating) -> list[tuple[str, list[str]]]:
    """Each title with its lines, as plain text."""
    numbers = [each.text for each in found.unusual] or [f"None is unusual for its role at tier {found.tier}."]
    model = (
        f"It took the place of ordinary foes against a stock party of {found.party_size} at level {found.party_level}, "
        f"in {found.fights:,} fights, with seed {found.seed}. Margins are the sample's, at 95%."
    )
    every = [
        (found.verdict, found.notes),
        ("Its numbers", numbers),
        ("What carries its worth", _features(found)),
        ("Left out", left_out(found)),
        ("The model", [model]),
    ]
    return [(title, lines) for title, lines in every if lines or title == found.verdict]


def _features(found: Rating) -> list[str]:
    clear = [each for each in found.features if abs(each.worth) > each.margin]
    lines = [f"{each.name}: {each.worth:+.1f} (±{each.margin:.1f})" for each in clear]
    if unclear := [each.name for each in found.features if each not in clear]:
        lines.append(f"No clear difference without {listed(unclear, 'or')}.")
    if found.harm:
        lines.append(f"Its harm is from {listed(f'{name} ({share:.0%})' for name, share in found.harm.items())}.")
    return lines
