"""The grades as one scale, on which a search can tell how far off a fight is. Easy is from 0 to 1, fair from 1 to 2."""

from itertools import pairwise

from woundmark.odds.forecasting.grades import GRADES
from woundmark.odds.forecasting.tally import Tally, Z

# Each figure's values, with where they put a fight. A cost alone makes no fight hard, and a drop none very deadly.
_BY_LOSS = [(0.0, 0.0), *((1 - grade.least_win, float(place)) for place, grade in enumerate(GRADES, 1))]
_DROPS = [(grade.most_drop, float(place)) for place, grade in enumerate(GRADES, 1) if grade.most_drop < 1]
_BY_DROP = [(0.0, 0.0), *_DROPS, (1.0, len(_DROPS) + 0.7)]
_BY_COST = [(0.0, 0.0), (GRADES[0].most_cost, 1.0), (2 * GRADES[0].most_cost, 1.6), (1.0, 1.9)]


def danger(tally: Tally, full: int, errors: float = 0.0) -> float:
    """With each figure so many standard errors worse, or below 0 better."""
    shift = errors / Z
    loss = 1 - tally.win + shift * tally.chance_margin(tally.wins)
    drop = tally.any_drop + shift * tally.chance_margin(tally.drops)
    cost = tally.cost(full) + shift * tally.cost_margin(full)
    return max(_along(_BY_LOSS, loss), _along(_BY_DROP, drop), _along(_BY_COST, cost))


def _along(points: list[tuple[float, float]], value: float) -> float:
    value = max(0.0, value)
    for (left, low), (right, high) in pairwise(points):
        if value <= right:
            return low + (high - low) * (value - left) / (right - left)
    return points[-1][1]
