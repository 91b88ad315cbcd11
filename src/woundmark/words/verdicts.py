"""A forecast's findings in a sentence each."""

A_DAY = (
    "A day: everything carries over, and a fight that is not won ends it. Whoever drops makes the death move that "
    "cannot kill. In a rest each takes the moves that help most."
)
WHAT_IFS = "Each what-if is tried on a copy, and faces the same dice. Each ± is the margin of the difference."
_WIDEST_MARGIN = 0.1  # for a verdict
_SURE_WIN = 0.9
_VERDICTS = {
    "easy": "Easy: the party should win with nobody down, and at little cost.",
    "fair": "Fair: the party should win, and will feel it.",
    "hard": "Hard: the party should win, but be ready for a death move.",
    "deadly": "Deadly: expect a death move, or worse.",
    "very deadly": "Very deadly: the party will probably lose.",
    "hopeless": "Hopeless: the party will lose if it stands and fights.",
}


def share(chance: float) -> str:
    """To the nearest point, since the model supports no more. A sample cannot show that something is certain."""
    if chance < 0.005:
        return "<1%"
    if chance > 0.995:
        return ">99%"
    return f"{chance:.0%}"


def can_be_graded(margin: float) -> bool:
    return margin <= _WIDEST_MARGIN


def verdict(grade: str, margin: float, win: float) -> str:
    if not can_be_graded(margin):
        return "No verdict: too few fights were played."
    if grade == "deadly" and win >= _SURE_WIN:
        return "Deadly: the party should win, but expect a death move."
    return _VERDICTS[grade]


def headline(win: float, any_drop: float, unfinished: float, margin: float, *, is_a_day: bool) -> str:
    points = max(margin * 100, 0.5)
    wins = f"wins every fight on {share(win)} of days" if is_a_day else f"wins {share(win)} of fights"
    text = f"The party {wins}, and someone drops in {share(any_drop)} (±{points:.1f} points)."
    if unfinished:
        text += f" {share(unfinished)} did not end."
    return text
