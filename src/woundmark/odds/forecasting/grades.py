"""How hard a fight is, in a word."""

from typing import NamedTuple


class Grade(NamedTuple):
    name: str
    least_win: float
    most_drop: float = 1.0
    most_cost: float = float("inf")


GRADES = (
    Grade("easy", 0.97, 0.05, 0.2),
    Grade("fair", 0.9, 0.25),
    Grade("hard", 0.8, 0.6),
    Grade("deadly", 0.4),
    Grade("very deadly", 0.1),
    Grade("hopeless", 0.0),
)
NAMES = tuple(grade.name for grade in GRADES)


def grade_of(win: float, any_drop: float, cost: float) -> str:
    """The first that holds."""
    for grade in GRADES:
        if win >= grade.least_win and any_drop <= grade.most_drop and cost <= grade.most_cost:
            return grade.name
    return NAMES[-1]
