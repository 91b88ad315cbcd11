"""Clauses that start a countdown, or tick it."""

from woundmark.rules.model.parts import Change, CountdownKind, Start
from woundmark.statblocks.prose.clause import Clause, happen
from woundmark.statblocks.prose.resolving import amount, require
from woundmark.statblocks.prose.tree import Phrase


def countdown(phrase: Phrase) -> Start:
    kind: CountdownKind = "standard"
    if phrase.has("progress", "consequence", "manual"):
        kind = "progress" if phrase.has("progress") else "consequence" if phrase.has("consequence") else "manual"
    change = phrase.has("increasing") - phrase.has("decreasing")
    return Start(amount(phrase.phrases[0]), phrase.has("loop") or bool(change), kind, change)


def start(clause: Clause) -> None:
    size = clause.phrase.first("Countdown")
    effect = countdown(size) if size else clause.draft.countdown
    require(effect and clause.subject.side == "self" and not clause.draft.condition)
    assert effect
    happen(clause, effect)


def tick(clause: Clause) -> None:
    require(clause.draft.is_triggered and not clause.draft.condition)
    happen(clause, Change("self", "countdown", amount(clause.phrase)))
