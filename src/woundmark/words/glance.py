"""What happened, in one short line."""

import re
from collections.abc import Sequence

from woundmark.rules import Step
from woundmark.text import listed
from woundmark.words.steps import STATUSES, tell

Told = Sequence[tuple[str, Sequence[Step]]]  # steps, by the name of whom they are about

_MOST_NAMED = 3
_SHORT = 60  # letters
_ROLLED_WITH = {"with_hope": " with Hope", "with_fear": " with Fear", "critical": " with a critical"}
_OF_A_HIT = ("damage", "lost", "waits", "queued", "check", "hurt")


def line(told: Told, *, is_a_change: bool = True) -> str:
    """Such as `Oda attacks with Fear. Gutter Hound marks 2 HP.`"""
    steps = [(name, step) for name, each in told for step in each]
    if not steps:
        return "Nothing changes."
    kinds = {step.kind for _, step in steps}
    if not is_a_change:
        return _first_sentence(steps)
    if move := _move(steps):
        return " ".join([move, *_outcomes(steps)])
    if "death_move" in kinds:
        return " ".join([_first_sentence(steps), *_outcomes(steps)])
    if not kinds.isdisjoint((*_OF_A_HIT, "status")) and "rest" not in kinds:
        return " ".join(_outcomes(steps)) or _first_sentence(steps)
    return _first_sentence(steps)


def _move(steps: list[tuple[str, Step]]) -> str:
    if steps[0][1].kind == "amended":
        late = [str(step.facts["feature"]) for _, step in steps if step.kind in ("boosted", "paid", "dodged")]
        return f"With {listed(dict.fromkeys(late))}:" if late else "Played again:"
    text = next(filter(None, (_opening(name, step) for name, step in steps)), "")
    if not text:
        return ""
    rolled = [_ROLLED_WITH[step.kind] for name, step in steps if step.kind in _ROLLED_WITH and text.startswith(name)]
    return f"{text}{rolled[0] if rolled else ''}."


def _opening(name: str, step: Step) -> str:
    match step.kind:
        case "attacks":
            return f"{name} attacks"
        case "uses":
            return f"{name} uses {step.facts['feature']}"
        case "takes_effect":
            return f"{name}'s {step.facts['feature']} takes effect"
        case "commands":
            return f"{name} commands {step.facts['companion']}"
        case "hurt" if step.facts["how"] == "acts":
            return f"{name} acts"
    return ""


def _outcomes(steps: list[tuple[str, Step]]) -> list[str]:
    """A sentence for each creature that something came of."""
    found: dict[str, list[str]] = {}
    damage, rolled_with = "", ""
    for name, step in steps:
        damage = str(step.facts.get("damage", damage))
        rolled_with = "" if step.kind == "check" else _ROLLED_WITH.get(step.kind, rolled_with)
        outcome = _outcome(step, damage)
        if step.kind in ("succeeds", "fails") and any(each.kind == "check" for _, each in steps):
            outcome += rolled_with
        if name and outcome and outcome not in found.setdefault(name, []):
            found[name].append(outcome)
    for outcomes in found.values():
        if "is hurt" in outcomes and STATUSES["defeated"] in outcomes:
            outcomes.remove("is hurt")
    sentences = [f"{name} {listed(outcomes)}." for name, outcomes in found.items()]
    if len(sentences) > _MOST_NAMED + 1:
        return [*sentences[:_MOST_NAMED], f"And {len(sentences) - _MOST_NAMED} more."]
    return sentences


def _outcome(step: Step, damage: str) -> str:
    facts = step.facts
    match step.kind:
        case "lost":
            return f"marks {facts['hp']} HP" if facts["hp"] else "marks no HP"
        case "waits" | "queued":
            return f"faces {damage} damage"
        case "misses" | "dodged":
            return "is missed"
        case "as_stress":
            return f"marks {facts['boxes']} Stress"
        case "marked" | "cleared":
            return tell("", [step]).strip(" .")
        case "condition":
            return f"is {facts['condition']}"
        case "status":
            return STATUSES[str(facts["status"])]
        case "drops_out":
            return "drops out"
        case "joined":
            return "joins"
        case "succeeds" | "fails":
            return step.kind
        case "saved" | "escaped":
            return "passes"
        case "hurt" if facts["how"] != "acts":
            return str(facts["how"])
    return ""


def _first_sentence(steps: list[tuple[str, Step]]) -> str:
    """Without the dice that led to it, or the details after a colon."""
    name, step = next(((name, step) for name, step in steps if step.kind != "rolled"), steps[0])
    if step.kind == "edited":
        return f"{name}'s sheet is changed."
    text = tell(name, [step]).splitlines()[0]
    if step.kind in ("undone", "redone"):
        text = re.split(r"(?<=\.) | →", text.replace(" an earlier entry:", ":"))[0]
    elif len(text) > _SHORT:
        text = text.partition(": ")[0]
    return text.rstrip(".:") + "."
