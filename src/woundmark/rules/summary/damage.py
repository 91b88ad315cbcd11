"""Damage as plain values: the engine's terms, written down and read back."""

import re

from msgspec.structs import replace

from woundmark.dice import Dice, parse, parse_damage
from woundmark.errors import BadInput
from woundmark.rules.engine import (
    DamageTerms,
    DiceChanges,
    Fighter,
    Impact,
    Scaling,
    Totals,
    hit_of,
    main_dice,
    mixed,
    scaling_of,
)
from woundmark.rules.model import modifiers
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import SEVERITIES, Modify
from woundmark.rules.model.values import Severity
from woundmark.rules.summary.roll import twists_of
from woundmark.rules.table import read_damage

_IN_THE_DICE = (
    modifiers.PROFICIENCY,
    modifiers.DAMAGE_DIE,
    modifiers.EXTRA_DIE,
    modifiers.AS_A_GROUP,
    modifiers.ROLLS_ON,
)
_IN_THE_HIT = (modifiers.DIRECT, modifiers.DESTROYS_SLOT, modifiers.CANNOT_BE_EVADED, modifiers.LEAST_SEVERITY)
_SEVERAL_TYPES = re.compile(r"[^\W\d]{3} *\+")  # a type, and then more
_LANDS = Dice((), 1)  # the amount of a hit whose severity is fixed


def written_damage(terms: DamageTerms, impact: Impact, target: Fighter | None) -> tuple[str, tuple[Modify, ...]]:
    """Its dice and type, and the twists that change its amount."""
    damage_type = terms.hit.type or ""
    if terms.hit.severity is not None:
        return f"{terms.hit.severity} {damage_type}".strip(), ()
    dice, twists = main_dice(terms, impact, target), twists_of(terms.totals, _IN_THE_DICE + _IN_THE_HIT)
    for bonus in terms.bonuses:
        extra = bonus.dice(target, impact)
        is_another_type = not impact.use.fight.rules.mixed_types and bonus.words not in ((), (damage_type,))
        if is_another_type:
            twists += (Modify(modifiers.DAMAGE_BONUS.name, str(extra), bonus.words),)
        elif extra.pools:  # rerolls and advantage change only the main dice
            twists += (Modify(modifiers.DAMAGE_BONUS.name, str(extra)),)
        else:
            dice = Dice(dice.pools, dice.bonus + extra.bonus)
    return f"{dice} {damage_type}".strip(), twists


def twists_of_hit(hit: Hit) -> tuple[Modify, ...]:
    """What an `Attack` has no field for."""
    twists = []
    if hit.no_evasion:
        twists.append(Modify(modifiers.CANNOT_BE_EVADED.name))
    if hit.least:
        twists.append(Modify(modifiers.LEAST_SEVERITY.name, words=(str(hit.least),)))
    return tuple(twists)


class DamageSummary:
    """An attack's written damage. `dice` has an entry for each type that meets a defense of its own.

    The main dice come first. `changes` and `scaling` are None where they would do nothing.
    """

    changes: DiceChanges | None = None
    scaling: Scaling | None = None
    _severity: Severity | None = None
    _totals: Totals | None = None  # of its twists, if it has any

    def __init__(self, rules: Rules, text: str, twists: tuple[Modify, ...], advantage: int) -> None:
        self._rules = rules
        (main, main_type), *others = self._read(text)
        if self._severity is None:
            main = rules.mechanics.damage_dice(main, advantage)
        self.dice, self._types = [main], [main_type]
        for dice, damage_type in others:
            self._add_dice(dice, damage_type)
        if twists:
            self._add_twists(twists, bool(main.pools))
        if len(self.dice) > 1 and not all(self._types):
            raise BadInput('Give each amount its type, as in "8 phy + 4 mag".')

    def hit(self, direct: bool, lose_slot: bool) -> Hit:
        """The kind of hit that it is."""
        if self._totals is None:
            hit = Hit(0, self._types[0] or None, severity=self._severity)
        else:
            hit = hit_of(self._rules, self._totals, self._types[0], self._severity)
        if direct or lose_slot or self._direct:
            hit = replace(hit, direct=direct or self._direct, lose_slot=lose_slot)
        if len(self._types) > 1:
            hit = replace(hit, type=None, shares=tuple([(0, damage_type) for damage_type in self._types]))
        return hit

    def _read(self, text: str) -> list[tuple[Dice, str]]:
        if text[:1].isalpha() and (word := text.split()[0].casefold()) in SEVERITIES:
            self._severity = Severity[word.upper()]
            text = f"{_LANDS}{text[len(word) :]}"
        if " " in text and _SEVERAL_TYPES.search(text):
            typed, self._direct = read_damage(self._rules, text)
            return typed
        damage = parse_damage(text)
        self._direct = damage.direct
        return [(damage.dice, damage.type or "")]

    def _add_twists(self, twists: tuple[Modify, ...], has_dice: bool) -> None:
        is_rolled = self._severity is None
        self._totals = Totals()
        for twist in twists:
            if twist.kind is modifiers.LEAST_SEVERITY:
                self._totals.add(twist.kind, Severity[twist.words[0].upper()].value)
            elif twist.kind is not modifiers.DAMAGE_BONUS:
                self._totals.add(twist.kind, int(twist.amount))
            elif is_rolled:
                self._add_dice(parse(twist.amount), "".join(twist.words))
        changes, scaling = DiceChanges(self._totals), scaling_of(self._totals)
        if is_rolled and (scaling.changes_damage or not scaling.times):
            self.scaling = scaling
        if has_dice and changes.any and scaling.times:
            self.changes = changes

    def _add_dice(self, dice: Dice, damage_type: str) -> None:
        """With no type they are of the main one. Where types mix, all are one share that has every type."""
        *held, new = ["/".join(self._rules.spelled(each)) if each else "" for each in (*self._types, damage_type)]
        place = 0
        if new and self._rules.mixed_types:
            self._types[0] = mixed([*held, new])
        elif new and new in held:
            place = held.index(new)
        elif new:
            place = len(held)
            self._types.append(damage_type)
            self.dice.append(Dice())
        self.dice[place] = Dice(self.dice[place].pools + dice.pools, self.dice[place].bonus + dice.bonus)
