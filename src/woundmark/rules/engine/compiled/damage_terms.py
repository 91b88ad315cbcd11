"""All that goes into a move's damage. The engine rolls these, and exact odds take their distribution."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.rules.engine.compiled.amounts import Amount, with_proficiency
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.totals import Totals
from woundmark.rules.model import modifiers
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.modifiers import Modifier
from woundmark.rules.model.values import Severity


class DiceChanges:
    """What happens to the first pool of damage dice once it is rolled, in this order: rerolls, explosions, ones."""

    def __init__(self, totals: Totals) -> None:
        self._reroll_up_to = totals.get(modifiers.REROLL_LOW)
        self._damage_rerolls = totals.get(modifiers.REROLL_DAMAGE)
        self._explodes = totals.has(modifiers.DICE_EXPLODE)
        self.ones_count = totals.get(modifiers.ONES_COUNT, 1)
        self.any = self._reroll_up_to > 0 or self._damage_rerolls > 0 or self._explodes or self.ones_count != 1

    def rerolls(self, sides: int, forced: bool = False) -> tuple[int, ...]:
        """For each reroll, the highest face that is rolled again. One that an enemy `forced` takes every die."""
        highest = [self._reroll_up_to]
        for _ in range(self._damage_rerolls):
            highest.append(sides if forced else sides // 2)
        return tuple([face for face in highest if face])

    def explodes(self, sides: int) -> bool:
        return self._explodes and sides > 1


class Scaling:
    """Doubling and halving by the attacker, which come before the target's steps."""

    def __init__(self, times: int, halved: bool) -> None:
        self.times = times
        self.halved = halved
        self.changes_damage = times > 1 or halved

    def applied(self, rules: Rules, damage: int) -> int:
        damage *= self.times
        return rules.halve(damage) if self.halved else damage


class DamageTerms:
    """One of a move's damages, with the modifiers that count."""

    def __init__(self, move: Move, amount: Amount, damage_type: str, counted: Iterable[OwnedModifier]) -> None:
        self.move = move
        self.amount = amount
        self.type = damage_type
        self.source = move  # whose amount it is
        self.totals = Totals()
        self.bonuses: list[OwnedModifier] = []
        self.shared: OwnedModifier | None = None  # what says that its targets share it
        self.changing_proficiency: list[OwnedModifier] = []
        self.behind: dict[Modifier, str] = {}  # the name of the ability behind each modifier
        for modifier in counted:
            self._add(modifier)

        rules = move.moveset.rules
        self.changes = DiceChanges(self.totals)
        self.scaling = scaling_of(self.totals)
        types = [self.type]
        if rules.mixed_types:
            types += [word for bonus in self.bonuses for word in bonus.words]
        self.hit = hit_of(rules, self.totals, mixed(types), self.amount.severity)
        self.is_rolled = self.amount.severity is None
        self.steady_dice: Dice | None = None  # the main dice, if they are the same every time
        if self.is_rolled and self.amount.is_steady and not self.changing_proficiency:
            self.steady_dice = self.shaped(self.amount.steady_dice(self.source))

    def shaped(self, dice: Dice, more_proficiency: int = 0) -> Dice:
        """The main dice with Proficiency, another size of die, and dice to discard."""
        if not dice.pools:
            return dice
        follows_proficiency = (
            not dice.pools[0].counted
            or "weapons" in self.move.tags
            or not self.amount.stats.isdisjoint(("weapon", "proficiency"))
        )
        more = self.totals.get(modifiers.PROFICIENCY) + more_proficiency if follows_proficiency else 0
        dice = with_proficiency(dice, self.move.owner, more)
        pool = dice.pools[0]
        count = pool.count + self.totals.get(modifiers.EXTRA_DIE)
        sides = self.totals.get(modifiers.DAMAGE_DIE, pool.sides)
        pool = replace(pool, count=count, sides=sides, counted=pool.counted or count > 1)
        return Dice((pool, *dice.pools[1:]), dice.bonus)

    def _add(self, modifier: OwnedModifier) -> None:
        kind = modifier.kind
        self.behind[kind] = modifier.move.name
        if kind is modifiers.DAMAGE_INSTEAD:
            self.amount, self.source = modifier.amount, modifier.move
            self.type = modifier.words[0] if modifier.words else self.type
        elif kind is modifiers.DAMAGE_TYPE:
            self.type = modifier.words[0]
        elif kind is modifiers.SHARED_DAMAGE:
            self.shared = modifier
        elif kind is modifiers.LEAST_SEVERITY:
            self.totals.add(kind, Severity[modifier.words[0].upper()].value)
        elif kind.what is modifiers.DAMAGE_BONUS:
            self.bonuses.append(modifier)
        elif modifier.amount.is_steady:
            self.totals.add(kind, modifier.steady_dice().bonus)
        else:
            self.changing_proficiency.append(modifier)


def scaling_of(totals: Totals) -> Scaling:
    return Scaling(totals.get(modifiers.DAMAGE_TIMES, 1), totals.has(modifiers.HALF_DAMAGE))


def hit_of(rules: Rules, totals: Totals, damage_type: str, severity: Severity | None) -> Hit:
    """The kind of hit that it is, with an amount of 0."""
    least = totals.get(modifiers.LEAST_SEVERITY)
    return Hit(
        0,
        damage_type or None,
        direct=totals.has(modifiers.DIRECT),
        no_evasion=totals.has(modifiers.CANNOT_BE_EVADED) and not rules.rolls_to_hit,
        lose_slot=totals.has(modifiers.DESTROYS_SLOT),
        severity=severity,
        least=Severity(least) if least else None,
    )


def critical_bonus(damage: Dice) -> int:
    """The dice's maximum. Flat damage gains nothing."""
    return max(0, damage.max - damage.bonus)


def mixed(types: Iterable[str]) -> str:
    """One type that is all of these, such as `physical/magic`."""
    kinds = [kind for damage_type in types if damage_type for kind in damage_type.split("/")]
    return "/".join(dict.fromkeys(kinds))
