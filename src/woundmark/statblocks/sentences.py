"""What one sentence of a feature means, if it is wholly about the creature itself and has no condition."""

import re
from typing import Literal, NamedTuple

_WHO = r"(?P<who>[\w'’:, -]+?)"
_WHEN_HURT = rf"when(?:ever)? {_WHO} (?:takes?|marks? hp from|would take) (?:(?P<kind>\w+(?: or \w+)?) )?damage,"
_MORE_HP = r"(?:they|it) (?:must )?marks? (?P<hp>an|one|\d) (?:additional|extra) (?:hp|hit points?)"
_DICE = r"(?P<dice>\d*d\d+(?: ?\+ ?\d+)?|\d+)"
_AND = r", and |, | and | or |/"

_DEFENSE = re.compile(
    rf"(?:{_WHO} (?:is|are|has|have) )?(?P<defense>resist|immun|vulnerab)\w+ to (?P<types>\w+(?:(?:{_AND})\w+)*) damage"
)
_REDUCE = re.compile(rf"{_WHEN_HURT} reduce (?:it|the damage|that damage) by {_DICE}")
_EXTRA_HP = re.compile(rf"{_WHEN_HURT} {_MORE_HP}")
_DIRECT = re.compile(rf"{_WHO} (?:standard )?attacks? deals? direct damage")
_DESTROYS_SLOT = re.compile(
    rf"when {_WHO} makes? a successful attack, the target must mark an armor slot "
    r"(?:without receiving|and gains? none of) its benefits?(?: \([^()]*\))?"
)
_TO_HIT = re.compile(rf"when {_WHO} attacks?, roll {_DICE} and use the result as (?:their|its) attack modifier")
# The rules do this for every attack that destroys a slot.
NO_SLOT_LEFT = re.compile(rf"if they can['’]?(?:no)?t mark an armor slot, {_MORE_HP}")
# Every sentence above holds one of these, so most features need no closer look.
HINTS = ("resist", "immun", "vulnerab", "reduce", "additional h", "extra h", "direct damage", "its benefit", "modifier")

_DEFENSES = {"resist": "resist", "immun": "immune", "vulnerab": "vulnerable"}
_SEVERITIES = frozenset(("minor", "major", "severe"))
_LONGEST = 300


class Meaning(NamedTuple):
    of: Literal["feature", "attack"]
    clauses: str  # as a feature's line or an attack's has them


def meaning(sentence: str, creature: str, types: frozenset[str], *, first: bool) -> Meaning | None:
    """`sentence` is in lower case, with no full stop. `first` says that it opens its feature."""

    def says(pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.fullmatch(sentence)
        return found if found and _is_itself(found["who"], creature, first) else None

    if len(sentence) > _LONGEST:
        return None
    if found := says(_DEFENSE):
        listed = re.split(_AND, found["types"])
        if listed == ["all"] or types.issuperset(listed):
            return Meaning("feature", f"{_DEFENSES[found['defense']]} {'/'.join(listed)}")
    if found := says(_REDUCE):
        return _limited(f"reduce {found['dice']}", found["kind"], types)
    if found := says(_EXTRA_HP):
        hp = found["hp"] if found["hp"].isdigit() else 1
        return _limited(f"extra hp {hp}", found["kind"], types | _SEVERITIES)
    if says(_DIRECT):
        return Meaning("attack", "direct")
    if says(_DESTROYS_SLOT):
        return Meaning("attack", "destroys a slot")
    if found := says(_TO_HIT):
        return Meaning("attack", f"{found['dice']} to hit")
    return None


def _limited(effect: str, kind: str | None, known: frozenset[str]) -> Meaning | None:
    """The effect against this kind of damage, if the rules can tell that kind."""
    if kind is None or kind == "any":
        return Meaning("feature", effect)
    least = kind.removesuffix(" or greater")
    words = [least] if least in _SEVERITIES else kind.split(" or ")
    return Meaning("feature", f"{effect}, only {kind}") if known.issuperset(words) else None


def _is_itself(who: str | None, creature: str, first: bool) -> bool:
    if who is None or who in ("they", "it", "its", "their"):
        return first  # later on, a pronoun may mean someone else
    words = re.findall(r"\w+", re.sub(r"['’]s?$", "", who))
    if words in (["this", "adversary"], ["this", "creature"]):
        return True
    own = set(re.findall(r"\w+", creature.casefold()))
    # "The Wasp" is the Paper Wasps, but to a Wasp Queen "Wasps" are her allies.
    own |= {word.removesuffix("s") for word in own}
    named = set(words) - {"the", "this"}
    return bool(named) and named <= own
