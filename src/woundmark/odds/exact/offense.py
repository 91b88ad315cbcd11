"""The attacker's half of a question: how often each amount of damage is dealt."""

from math import lcm
from typing import get_args

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice.exact import Distribution
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.exact.amounts import Amounts, check_size
from woundmark.odds.exact.bearing import Bearing, Footing
from woundmark.odds.exact.checks import Checks, Roll
from woundmark.rules import Attack, Hit, Ruleset, Severity
from woundmark.rules.combat.fight import ESCAPED, FAILED, PASSED
from woundmark.rules.model.attack import AGAINST_ROLL, Landing
from woundmark.text import in_range, whole

# One way that damage is dealt: its amounts, whether it is a critical, and whether a reaction roll halves it.
Lane = tuple[Amounts, bool, bool]
Outcome = tuple[Landing, int]  # how the roll to hit went, and the reaction roll
_SURE = -limits.INTEGER  # what a roll that never misses needs


class Offense:
    """`lanes` are the ways that it deals damage, and `hit` is the kind of hit that they all are."""

    def __init__(self, rules: Ruleset, attack: Attack) -> None:
        self.rules, self.attack = rules, attack
        self._numbers = {twist.stat: twist for twist in attack.twists} if attack.twists else {}
        self.roll = self._roll()
        self.amounts = amounts = Amounts(rules, attack.damage, attack.twists, attack.advantage)
        check_size([self.roll.modifier, *amounts.dice] if self.roll else amounts.dice)
        least, several = self._numbers.get("least"), len(amounts.types) > 1
        self.hit = Hit(
            0,
            None if several else amounts.types[0] or None,
            attack.direct or amounts.direct,
            False,
            "no evasion" in self._numbers,
            attack.lose_slot,
            amounts.severity,
            Severity[least.words[0].upper()] if least else None,
            tuple([(0, type) for type in amounts.types]) if several else (),
        )
        self.lanes: list[Lane] = [(amounts, False, False)]
        self.explodes = amounts.explodes
        self._lane_of: dict[Outcome, int] | None = None
        if attack.save or attack.cases:
            self._lane_of = self._laid_out()
            self.explodes = any(amounts.explodes for amounts, _, _ in self.lanes)
        elif self.roll:
            self.lanes.append((amounts, attack.is_attack and not amounts.severity, False))

    def meeting(self, bearing: Bearing) -> "Offense":
        """With what the defender does to the attack's own dice."""
        attack, edge = self.attack, 0 if self.rules.rolls_to_hit else bearing.footings[0].edge
        if not (edge or bearing.bonuses):
            return self
        cases = tuple(replace(case, twists=case.twists + bearing.bonuses) for case in attack.cases)
        twists = attack.twists + bearing.bonuses
        return Offense(self.rules, replace(attack, advantage=attack.advantage + edge, twists=twists, cases=cases))

    def dealt(self, enough: int) -> list[list[Distribution]]:
        """For each lane, the damage of each type. Exploding dice stop once they come to `enough`."""
        found = []
        for amounts, critical, halved in self.lanes:
            shares = amounts.shares(enough * (1 + halved), critical)
            found.append([share.mapped(self.rules.halve) for share in shares] if halved else shares)
        return found

    def chances(self, footing: Footing, save: Roll | None) -> tuple[list[int], int]:
        """The weight of each lane, and what they are out of. That is the same on any footing."""
        if self._lane_of is None:
            if self.roll is None:
                return [1], 1
            checks = self._checks(self.roll, footing)
            plain, fear, critical = checks.against(self._need(footing))
            return [plain + fear, critical], checks.total
        weights = [0] * len(self.lanes)
        outcomes = self._outcomes(footing, save)
        for outcome, weight in outcomes:
            if outcome in self._lane_of:
                weights[self._lane_of[outcome]] += weight
        return weights, sum([weight for _, weight in outcomes])

    @property
    def aim(self) -> object:
        """Attacks with equal aims have the same `chances`."""
        attack = self.attack
        lanes = self._lane_of and tuple(self._lane_of.items())
        return self.roll, attack.difficulty, attack.save, lanes, attack.is_attack, attack.twists

    def _outcomes(self, footing: Footing, save: Roll | None) -> list[tuple[Outcome, int]]:
        successes: list[tuple[Landing, int, int]] = [("hit", 0, ways := 1)]
        if self.roll:
            checks = self._checks(self.roll, footing)
            successes, ways = list(checks.successes(self._need(footing))), checks.total
        missed = ways - sum([weight for _, _, weight in successes])
        if not (save and self.attack.save):
            return [(("miss", FAILED), missed), *(((landing, FAILED), weight) for landing, _, weight in successes)]
        saves, difficulty = Checks(self.rules.mechanics, save), self.attack.save.difficulty
        fixed = None if difficulty == AGAINST_ROLL else whole(difficulty, "A reaction roll's Difficulty")
        found: list[tuple[Outcome, int]] = [(("miss", FAILED), missed * saves.total)]
        for landing, total, weight in successes:
            plain, fear, critical = saves.against(total if fixed is None else fixed)
            found.append(((landing, FAILED), weight * (saves.total - plain - fear - critical)))
            found.append(((landing, PASSED), weight * (plain + fear)))
            found.append(((landing, ESCAPED if save.duality else PASSED), weight * critical))
        return found

    def _checks(self, roll: Roll, footing: Footing) -> Checks:
        return Checks(self.rules.mechanics, replace(roll, edge=roll.edge + footing.edge) if footing.edge else roll)

    def _need(self, footing: Footing) -> int:
        if "never misses" in self._numbers:
            return _SURE
        if self.attack.difficulty:
            return self.attack.difficulty
        if (evasion := footing.evasion) is None:
            raise NotAllowed(f"{footing.wall.name} has no Evasion or Difficulty to roll against.", needs="evasion")
        return (evasion + 1) // 2 if footing.halved or "halve evasion" in self._numbers else evasion

    def _roll(self) -> Roll | None:
        attack, rules = self.attack, self.rules
        if attack.advantage:
            in_range(abs(attack.advantage), "Advantage or disadvantage", 0, limits.ADVANTAGE)
        if not rules.rolls_to_hit and (attack.to_hit is not None or attack.duality or attack.save):
            raise BadInput(f"The {rules.game} game has no separate roll to hit, and no reaction rolls.")
        if attack.to_hit is None:
            return None
        if not self._numbers:
            return Roll(attack.duality, attack.modifier, attack.advantage)
        hope, fear = (self._numbers.get(stat) for stat in ("hope die", "fear die"))
        sides = [in_range(int(die.amount), "A die's sides", 1, limits.ODDS_DICE) if die else 0 for die in (hope, fear)]
        return Roll(attack.duality, attack.modifier, attack.advantage, *sides)

    def _laid_out(self) -> dict[Outcome, int]:
        """Add a lane for each way that the rolls can go and damage still be dealt."""
        attack = self.attack
        special = {(case.landing, case.saved): case for case in attack.cases}
        known = {(attack.damage, attack.twists): self.amounts}
        lane_of = {}
        landings: tuple[Landing, ...] = get_args(Landing) if self.roll else ("hit",)
        for landing in landings:
            for saved in (FAILED, PASSED, ESCAPED):
                case = special.get((landing, saved))
                if not (case.damage if case else attack.lands_on(landing, saved)):
                    continue
                if (key := (case.damage, case.twists) if case else (attack.damage, attack.twists)) not in known:
                    known[key] = Amounts(self.rules, *key, attack.advantage)
                    check_size(known[key].dice)
                rolled = self.hit.severity is None
                critical, halved = landing == "critical" and attack.is_attack, attack.halves_for(saved)
                if (lane := (known[key], critical and rolled, halved and rolled)) not in self.lanes:
                    self.lanes.append(lane)
                lane_of[landing, saved] = self.lanes.index(lane)
        return lane_of


def common_total(dealt: list[list[Distribution]]) -> int:
    """What the weights of every lane can be put out of."""
    total = 1
    for shares in dealt:
        ways = 1
        for share in shares:
            ways *= share.total
        total = total if ways == total else lcm(total, ways)
    return total
