"""What happened, in one short line."""

import re
from collections.abc import Sequence

from woundmark.rules import Step
from woundmark.text import counted, listed
from woundmark.words.steps import STATUSES, tell

Told = Sequence[tuple[str, Sequence[Step]]]  # steps, by the name of whom they are about

_MOST_NAMED = 3
_SHORT = 60  # letters
_ROLLED_WITH = {"with_hope": " with Hope", "with_fear": " with Fear", "critical": " with a critical"}
_ROLLS = ("to_hit", "called", "check")
_DAMAGE_TERMS = ("damage_roll", "damage_bonus", "critical_bonus")
_OF_A_HIT = ("damage", "lost", "waits", "queued", "check", "hurt")


def line(told: Told, *, is_a_change: bool = True) -> str:
    """Such as `Oda attacks with Fear. Gutter Hound marks 2 HP.`"""
    steps = [(name, step) for name, each in told for step in each]
    if not steps:
        return "Nothing changes."
    kinds = {step.kind for _, step in steps}
    if not is_a_change:
        return _first_sentence(steps)
    if steps[0][1].kind == "damage":  # a hit settles, and what it triggers comes after
        return " ".join(filter(None, [*_outcomes(steps), _move(steps)])) or _first_sentence(steps)
    if move := _move(steps):
        return " ".join([move, *_outcomes(steps)])
    if "rest_move" in kinds and "rest" not in kinds:
        return " ".join(_outcomes(steps)) or f"{steps[0][0]} makes a rest move."
    arrivals = [name for name, step in steps if step.kind == "joined" or step.facts.get("how") == "appears"]
    if arrivals[1:]:
        more = [f"{len(arrivals) - _MOST_NAMED} more"] if arrivals[_MOST_NAMED:] else []
        return f"{listed(arrivals[:_MOST_NAMED] + more)} {'join' if 'joined' in kinds else 'appear'}."
    if "death_move" in kinds:
        return " ".join([_first_sentence(steps), *_outcomes(steps)])
    if not kinds.isdisjoint((*_OF_A_HIT, "status")) and "rest" not in kinds:
        return " ".join(_outcomes(steps)) or _first_sentence(steps)
    return _first_sentence(steps)


def figures(told: Told) -> list[str]:
    """What the line leaves out and the table should see, such as `Rolled 17`, `12 damage` and `Brak pays 1 Hope`."""
    steps = [(name, step) for name, each in told for step in each]
    totals = [str(step.facts["total"]) for _, step in steps if step.kind in _ROLLS and step.facts.get("total")]
    found = [f"Rolled {listed(totals)}"] if totals else []
    if damage := _damage([step for _, step in steps]):
        found.append(f"{damage} damage")
    for name, each in told:
        if slots := sum(step.kind == "slot" for step in each):
            found.append(f"{name} marks {counted(slots, 'Armor Slot')}")
    return found + [text for name, step in steps if (text := _price_or_gain(name, step))]


def _damage(steps: list[Step]) -> str:
    """Players are not told what a foe takes, so theirs is what they rolled, where that is a plain sum."""
    kinds = [step.kind for step in steps]
    if "damage" in kinds:
        is_in_the_line = "lost" not in kinds
        amounts = [str(step.facts["damage"]) for step in steps if step.kind == "damage"]
        return "" if is_in_the_line else listed(dict.fromkeys(amounts))
    if kinds.count("damage_roll") != 1 or not set(kinds).isdisjoint(("dice_changed", "instead", "multiplied")):
        return ""
    terms = [str(step.facts.get("roll", step.facts.get("bonus"))) for step in steps if step.kind in _DAMAGE_TERMS]
    return " + ".join(term.rpartition(" = ")[2] for term in terms)


def _price_or_gain(name: str, step: Step) -> str:
    facts = step.facts
    match step.kind:
        case "helps":
            return f"{name} helps {facts['whom']}"
        case "paid":
            return f"{name} pays {facts['price']} {facts['what']}"
        case "fear" if change := int(facts["fear"]) - int(facts.get("was", facts["fear"])):
            return f"Fear {change:+}"
        case "countdown" if not facts.get("ticks"):
            return _countdown(step)
        case "not_ticked":
            return f"Countdown “{facts['countdown']}” is left to the GM"
    return ""


def _countdown(step: Step) -> str:
    return f"Countdown “{step.facts['countdown']}” is at {step.facts['left']}"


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
        if step.kind in ("succeeds", "fails", "unjudged") and any(each.kind == "check" for _, each in steps):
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
        case "rest_move" if facts["move"] == "prepare":
            return "prepares"
        case "drops_out":
            return "drops out"
        case "joined":
            return "joins"
        case "succeeds" | "fails":
            return step.kind
        case "unjudged":
            return "rolls"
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
    if step.kind == "countdown":
        return f"{_countdown(step)}."
    text = tell(name, [step]).splitlines()[0]
    if step.kind in ("undone", "redone"):
        text = re.split(r"(?<=\.) | →", text.replace(" an earlier entry:", ":"))[0]
        text = ": ".join(text.split(": ")[:2])
    elif len(text) > _SHORT:
        text = text.partition(": ")[0]
    return text.rstrip(".:") + "."
