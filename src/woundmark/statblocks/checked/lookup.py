"""Finding a feature among the checked readings."""

import re
from functools import cache
from pathlib import Path

from woundmark.errors import WoundmarkError
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.game import Rules
from woundmark.rules.notation import read_parts
from woundmark.statblocks.checked.wording import Word, fingerprint, without_name, words_of

NO_PARTS = "-"
_GAME = "daggerheart"
_CLOSING = re.compile(r"[.!?)\"”]*")


def checked_reading(
    rules: Rules, creature: str, name: str, label: str, text: str, *, cost: str = "", uses: str = ""
) -> Ability | None:
    """None unless this is a published feature. `cost` and `uses` are as a file states them apart from the text."""
    if rules.game != _GAME:
        return None
    said = whole_text(name, label, text)
    printed = words_of(said)
    words = without_name(printed, creature)
    found = readings().get(fingerprint(words))
    if found is None:  # a creature that was renamed may still go by its old name in its features
        words = printed
        found = readings().get(fingerprint(words))
    if found is None:
        return None

    line, spans = found
    try:
        parts = () if line == NO_PARTS else read_parts(rules, line)
    except WoundmarkError:  # house rules took away something that the line needs, such as its type of damage
        return None
    text_start = len(said) - len(text)
    left = tuple(piece for span in spans.split(",") if span for piece in _quoted(said, text_start, words, span))
    ability = Ability(name, parts, text, label, left, published=True).as_new()
    return None if _file_adds_to(ability, cost, uses) else ability


def whole_text(name: str, label: str, text: str) -> str:
    """With what a heading can add to the rules, as "Relentless (2)" and "Reaction: Countdown (6)" do."""
    _, bracket, in_name = name.partition("(")
    _, _, in_label = label.partition(":")
    return " ".join(filter(None, [bracket + in_name, in_label.strip(), text]))


@cache
def readings() -> dict[str, tuple[str, str]]:
    """By fingerprint: the line, and the numbers of the words that are left."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for row in path.read_text(encoding="utf-8").splitlines():
            if row and not row.startswith("#"):
                _, line, wordings = row.split("\t")
                for wording in wordings.split():
                    key, _, spans = wording.partition(":")
                    found[key] = (line, spans)
    return found


def _file_adds_to(ability: Ability, cost: str, uses: str) -> bool:
    """Whether its file gives it a price or a limit that the published words know nothing of."""
    text = ability.text.casefold()
    priced = [resource for resource in ("fear", "stress", "hope") if resource in cost.casefold()]
    if any(resource not in text for resource in priced):
        return True
    return bool(uses) and not any(part.uses for part in ability.parts)


def _quoted(said: str, text_start: int, words: list[Word], span: str) -> list[str]:
    """The words that a span such as `12-20` counts, from 1. Any in the heading are apart from those in the text."""
    first, last = map(int, span.split("-"))
    closing = _CLOSING.match(said, words[last - 1].end)
    assert closing
    start, end = words[first - 1].start, closing.end()
    if start < text_start < end:
        return [said[start:text_start].strip(), said[text_start:end]]
    return [said[start:end]]
