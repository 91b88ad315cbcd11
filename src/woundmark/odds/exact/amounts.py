"""The damage that one blow deals before its target has any say, as exact distributions."""

import re
from fractions import Fraction

from woundmark import limits
from woundmark.dice import Dice, parse, parse_damage
from woundmark.dice.exact import Distribution, distribution
from woundmark.errors import BadInput, OverLimit
from woundmark.odds.exact.changed import Changed
from woundmark.rules import Ruleset, Severity
from woundmark.rules.combat.damage import read_damage
from woundmark.rules.combat.damage_dice import critical_bonus
from woundmark.rules.model.parts import SEVERITIES, Modify

_SEVERAL = re.compile(r"[^\W\d]{3} *\+")  # a type, and then more
_LANDS = Dice((), 1)  # the amount of a hit whose severity is fixed


def check_size(dice: list[Dice]) -> None:
    count = faces = 0
    for each in dice:
        for pool in each.pools:
            count += pool.count
            faces += pool.count * pool.sides
    if count > limits.ODDS_DICE or faces > limits.ODDS_FACES:
        raise OverLimit(
            f"Odds take up to {limits.ODDS_DICE} dice, with count × sides at most {limits.ODDS_FACES:,} in all. "
            f"These are {count:,} dice and {faces:,}."
        )


class Amounts:
    """`dice` has an entry for each type that meets a defense of its own, and the main dice come first."""

    severity: Severity | None = None
    changed: Changed | None = None  # takes the place of the first pool
    times, halved, explodes = 1, False, False

    def __init__(self, rules: Ruleset, text: str, twists: tuple[Modify, ...], advantage: int) -> None:
        self.rules = rules
        self._rolled: list[Distribution] = []
        if text[:1].isalpha() and (word := text.split()[0].casefold()) in SEVERITIES:
            self.severity, text = Severity[word.upper()], f"{_LANDS}{text[len(word) :]}"
        if " " in text and _SEVERAL.search(text):
            typed, self.direct = read_damage(rules, text)
        else:
            damage = parse_damage(text)
            typed, self.direct = [(damage.dice, damage.type or "")], damage.direct
        main = _LANDS if self.severity else rules.mechanics.damage_dice(typed[0][0], advantage)
        self.dice, self.types = [main], [typed[0][1]]
        for dice, other in typed[1:]:
            self._add(dice, other)
        if twists and not self.severity:
            self._twist(twists, bool(main.pools))
        if self.dice[1:] and not all(self.types):
            raise BadInput('Give each amount its type, as in "8 phy + 4 mag".')

    def shares(self, enough: int, critical: bool = False) -> list[Distribution]:
        """One for each type. Exploding dice stop once the main one is `enough`."""
        if self.changed:
            main = self._changed(self.changed, enough, critical)
            found = [main, *map(distribution, self.dice[1:])]
        else:
            found = self._rolled = self._rolled or list(map(distribution, self.dice))
        if critical:  # only a game with a roll to hit has criticals, and there all the dice are one share
            found = [found[0].shifted(critical_bonus(self.dice[0]))]
        return [each.mapped(self._scaled) for each in found] if self.times != 1 or self.halved else found

    def summary(self) -> tuple[int, Fraction, int | None]:
        """The least, the mean and the most, with no critical."""
        shares = self.shares(self.dice[0].max)
        least, mean = sum(each.min for each in shares), sum((each.mean for each in shares), Fraction())
        if not (self.changed and self.explodes):
            return least, mean, sum(each.max for each in shares)
        main = (self.changed.mean + distribution(self._rest).mean) * self.times
        if self.halved:  # an odd total gains or loses a half
            main = main / 2 + self._odd(self.changed) * (self.rules.halve(1) - Fraction(1, 2))
        return least, mean - shares[0].mean + main, None

    @property
    def _rest(self) -> Dice:
        return Dice(self.dice[0].pools[1:], self.dice[0].bonus)

    def _changed(self, changed: Changed, enough: int, critical: bool) -> Distribution:
        rest = distribution(self._rest)
        return changed.distribution(enough * (1 + self.halved) - rest.min, critical=critical).plus(rest)

    def _odd(self, changed: Changed) -> Fraction:
        """The chance of an odd total before it is halved."""
        totals = changed.parities().plus(distribution(self._rest))
        return Fraction(sum(weight for total, weight in totals.items() if total * self.times % 2), totals.total)

    def _scaled(self, amount: int) -> int:
        return self.rules.halve(amount * self.times) if self.halved else amount * self.times

    def _add(self, dice: Dice, type: str) -> None:
        spelled = ["/".join(self.rules.spelled(each)) if each else "" for each in (*self.types, type)]
        if type and self.rules.mixed_types:
            self.types[0] = "/".join(dict.fromkeys("/".join(filter(None, spelled)).split("/")))
        place = spelled.index(spelled[-1]) if type and not self.rules.mixed_types else 0
        if place == len(self.types):
            self.types.append(type)
            self.dice.append(Dice())
        self.dice[place] = Dice(self.dice[place].pools + dice.pools, self.dice[place].bonus + dice.bonus)

    def _twist(self, twists: tuple[Modify, ...], rolls: bool) -> None:
        numbers = {twist.stat: int(twist.amount) for twist in twists if twist.amount.isdigit()}
        self.times, self.halved = numbers.get("times", 1), "half damage" in numbers
        if rolls and not numbers.keys().isdisjoint(("reroll low", "reroll damage", "ones count", "explode")):
            pool = self.dice[0].pools[0]
            rerolls = filter(None, (numbers.get("reroll low"), pool.sides // 2 * ("reroll damage" in numbers)))
            self.explodes = explodes = "explode" in numbers and pool.sides > 1 and self.times > 0
            if explodes and pool.sign < 0:
                raise BadInput("Odds cannot follow exploding dice that are subtracted.")
            self.changed = Changed(pool, tuple(rerolls), numbers.get("ones count", 1), explodes)
        for twist in twists:
            if twist.stat == "damage":
                self._add(parse(twist.amount), "".join(twist.words))
