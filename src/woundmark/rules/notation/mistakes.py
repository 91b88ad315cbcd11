"""Pointing at the word of a line that cannot be read, and finding the nearest one that can."""

import re
from typing import get_args

from woundmark.errors import BadDice, BadInput, NotFound
from woundmark.rules.model.amounts import STATS
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import RANGES, SEVERITIES, Happening, PartKind, Period, Subject
from woundmark.rules.notation import effects
from woundmark.rules.notation.modifiers import modifier_examples
from woundmark.rules.notation.phrases import CONDITIONS, RESULTS, WHICH
from woundmark.text import nearest, quoted

EXAMPLES = [
    *get_args(PartKind), "when it hits", "may", "costs 1 stress", "costs 1 hope", "costs 1 fear", "once per rest",
    "spent on 8", "consumable", "only physical", "if target is vulnerable", "within melee", "attack", "standard attack",
    "spell", "+3 to hit", "aspect NAME", "2 targets", "all in close", "an ally", "agility reaction 14",
    "half on a success", *effects.EXAMPLES, *modifier_examples(),
]  # fmt: skip
_JOINTS = (
    "against always and any bursts clear each for front gains highest kept left line lose mark miss my near path plus "
    "randomly told twice unless using with worse"
)
_MARGIN = 40  # letters of the line that are shown on each side of the word


def pointed(rules: Rules, error: BadInput, clause: str, line: str, start: int) -> BadInput:
    """The refusal of a clause, with a mark under its first unknown word. The clauses begin at `start`."""
    known = _vocabulary(rules)
    strange = [word for word in _words(re.sub(r"'[^']*'", "", clause)) if word not in known]
    near = {word: found for word in strange if (found := nearest(word, known, 0.7))}
    if isinstance(error, BadDice) and not near:
        return error  # it has a mark of its own
    word, message = next(iter(near or strange), clause), str(error)
    if near and isinstance(error, NotFound | BadDice) and not (f'"{word}"' in message and "Did you mean" in message):
        message = f"Cannot read {quoted(word)}. Did you mean {quoted(clause.replace(word, near[word]))}?"
    whereabouts = re.compile(re.escape(clause), re.IGNORECASE).search(line, start)
    exact = re.compile(rf"(?<![^\W\d]){re.escape(word)}(?![^\W\d])", re.IGNORECASE)
    if found_at := exact.search(line, whereabouts.start() if whereabouts else start):
        first = max(0, found_at.start() - _MARGIN)
        mark = " " * (found_at.start() - first) + "^" * len(found_at[0])
        message += f"\n  {line[first : found_at.end() + _MARGIN]}\n  {mark}"
    return (BadInput if isinstance(error, BadDice) else type(error))(message)


def _vocabulary(rules: Rules) -> list[str]:
    phrases = [*EXAMPLES, *STATS, *ENDS, *RANGES, *SEVERITIES, *RESULTS, *WHICH, *rules.types, *rules.abbreviations]
    phrases += [*get_args(Happening), *get_args(Period), *get_args(Subject), _JOINTS, *CONDITIONS]
    return sorted(set(_words(" ".join(phrases).casefold())))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]{3,}", text)
