"""The three stages of a hit: `reduce`, `severity` and `settle`. The table, the forecast and exact odds all call these.

A set of protections is a bit mask over the profile's own, so that it is cheap to compare and to hash.
Each stage adds what it did to `steps`, if it is given a list.
"""

from enum import Enum
from typing import Final

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.engine.defense.profile import DODGED, Order, Profile, Protection, Reserves
from woundmark.rules.engine.defense.steps_down import SEVERITIES, StepsDown
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import EVERY_TYPE
from woundmark.rules.model.steps import Step, step
from woundmark.rules.model.values import Severity
from woundmark.text import listed

Steps = list[Step] | None
NONE: Final = Severity.NONE
MINOR: Final = Severity.MINOR
MAJOR: Final = Severity.MAJOR
SEVERE: Final = Severity.SEVERE
MASSIVE: Final = Severity.MASSIVE


class TypeEffect(Enum):
    IMMUNE = "immune"
    RESISTANT = "resistant"
    VULNERABLE = "vulnerable"
    CANCELLED = "cancelled"  # resistant and vulnerable together


class Settled:
    def __init__(self, hp: int, slots: int, idle: int, severity: Severity) -> None:
        self.hp = hp
        self.slots = slots  # marked by choice; a destroyed one is not among them
        self.idle = idle  # chosen protections whose severity never came
        self.severity = severity


class Stages:
    """How one profile meets one kind of hit, whatever its amount."""

    def __init__(self, rules: Rules, profile: Profile, hit: Hit, reserves: Reserves) -> None:
        """`reserves` tell only whether a missing type could matter."""
        self.rules = rules
        self.profile = profile
        self.hit = hit
        self.evasion = 0 if rules.rolls_to_hit or hit.no_evasion else profile.evasion
        self._major = profile.major or 0
        self._severe = profile.severe or 0
        self._massive = profile.massive or 0

        self.protections: list[tuple[int, Protection]] = []  # those that cover this hit, by their bits
        self.automatic = 0
        self.early = 0  # choices that halve or reduce, and are made before any reduction is rolled
        self.late = 0  # choices that are made with the severity known
        self._stepping = 0
        self._reductions: list[tuple[int, Protection, int]] = []  # with what each takes off, or 0 if it halves
        self._dodges: list[tuple[int, Protection]] = []  # those that add to an Evasion that comes off the damage
        self._type_effect: TypeEffect | None = None
        types = rules.check_hit(hit)
        if profile.protections:
            self._sort_protections(types or self._any_type(reserves))
        self._steps_down = StepsDown(self.protections, self.automatic)
        self._orders: dict[tuple[Severity, int, int], list[Order]] = {}
        self.horizon = self._horizon()

    def reduce(self, damage: int, chosen: int = 0, rolled: int = 0, steps: Steps = None, evaded: int = 0) -> int:
        """Evasion, a save for half, the type, and reductions.

        `rolled` is the total of all reduction dice, and `evaded` of all dice that add to Evasion.
        """
        if self.hit.severity is not None:
            return 1 if self._fixed_severity_lands(chosen, rolled) else 0
        if self.evasion:
            damage = max(0, damage - self.evasion)
            if steps is not None:
                steps.append(step("evasion", evasion=self.evasion, damage=damage))
        dodged = self._dodged(damage, chosen, evaded, steps) if self._dodges else 0
        if dodged:
            damage = max(0, damage - dodged)
        if self.hit.half:
            damage = self.rules.halve(damage)
            if steps is not None:
                steps.append(step("half", damage=damage))
        if self.hit.shares:
            damage = self._by_shares(self.evasion + dodged, steps)
        elif self._type_effect is not None:
            damage = self._by_type(self._type_effect, damage, steps)
        for bit, protection, flat in self._reductions:
            if bit & (chosen | self.automatic):
                damage = max(0, damage - flat) if flat else self.rules.halve(damage)
                if steps is not None and protection.margin is None:
                    by: int | str = "all" if flat == limits.NUMBER else flat
                    steps.append(step("reduced" if flat else "halved", feature=protection.name, by=by, damage=damage))
        return max(0, damage - rolled)

    def severity(self, damage: int, steps: Steps = None) -> Severity:
        fixed = self.hit.severity
        if fixed is not None:
            severity = fixed if damage else NONE
            if steps is not None:
                steps.append(step("severity", severity=str(severity)))
            return severity
        severity = self._by_thresholds(damage)
        if steps is not None:
            steps.extend(self._explain_severity(severity))
        least = self.hit.least
        if least is not None and NONE < severity < least:
            severity = least
            if steps is not None:
                steps.append(step("at_least", severity=str(severity)))
        return severity

    def settle(
        self, severity: Severity, reserves: Reserves, slots: int = 0, chosen: int = 0, steps: Steps = None
    ) -> Settled:
        """Steps down, extra HP and the cap. Of the `slots` offered, only those that save HP are marked."""
        if self.profile.minion and severity:
            if steps is not None:
                steps.append(step("minion"))
            return Settled(reserves.hp, 0, chosen & self._stepping, severity)
        orders = self._cheapest_orders(severity, slots, chosen)
        no_slot_to_lose = self.hit.lose_slot and not reserves.slots
        penalty = 1 if no_slot_to_lose else 0
        best, lost, marked = orders[0], reserves.hp + 1, 0
        for offered, order in enumerate(orders):
            hp = min(order.hp + penalty, reserves.hp)
            if hp < lost or (hp == lost and order.idle_count < best.idle_count):
                best, lost, marked = order, hp, offered
        if steps is not None:
            steps.extend(self._steps_down.explain(best, no_slot_to_lose, lost))
        return Settled(lost, marked, best.idle, best.severity)

    def minds_the_shares(self) -> bool:
        """Whether any of the hit's several types meets a resistance, an immunity or a vulnerability."""
        effects = [self._effect_of(self.rules.seen_types(damage_type)) for _, damage_type in self.hit.shares]
        return any(effect is not None and effect is not TypeEffect.CANCELLED for effect in effects)

    def most_slots(self, reserves: Reserves, chosen: int = 0) -> int:
        """How many Armor Slots may be marked on this hit."""
        if self.hit.direct:
            return 0
        allowed = 1
        for _, protection in self.active(chosen):
            if protection.no_slots:
                return 0
            allowed += protection.extra_slots
        return min(allowed, reserves.slots - self.destroyed(reserves))

    def destroyed(self, reserves: Reserves) -> int:
        """The slots lost for no benefit, before the player chooses."""
        return 1 if self.hit.lose_slot and reserves.slots else 0

    def extra_minions(self, damage: int) -> int:
        return damage // self.profile.minion if self.profile.minion else 0

    def active(self, chosen: int) -> list[tuple[int, Protection]]:
        """Those that are `chosen`, and those that apply by themselves."""
        return [(bit, protection) for bit, protection in self.protections if bit & (chosen | self.automatic)]

    def rolls(self, chosen: int) -> list[tuple[int, Protection]]:
        """The rolled reductions that apply, in the order that they are rolled."""
        return [(bit, protection) for bit, protection in self.active(chosen) if protection.is_rolled]

    def names(self, mask: int) -> tuple[str, ...]:
        return tuple([protection.name for bit, protection in self.protections if bit & mask])

    def _sort_protections(self, types: tuple[str, ...]) -> None:
        self._type_effect = self._effect_of(types)
        for place, protection in enumerate(self.profile.protections):
            if not protection.covers(types):
                continue
            bit = 1 << place
            self.protections.append((bit, protection))
            if not protection.is_choice:
                self.automatic |= bit
            elif protection.reduces:
                self.early |= bit
            else:
                self.late |= bit
            if protection.step_down:
                self._stepping |= bit
            if protection.evasion.max > 0 and self.hit.can_be_evaded:
                self._dodges.append((bit, protection))
        # Halving comes before flat amounts.
        self._reductions = [(bit, protection, 0) for bit, protection in self.protections if protection.halve]
        for bit, protection in self.protections:
            flat = 0 if protection.reduction.pools else protection.worth(protection.reduction.bonus)
            if flat:
                self._reductions.append((bit, protection, flat))

    def _horizon(self) -> Reserves:
        """The most of each reserve that one hit can tell apart. With more than this, it goes the same way."""
        destroyed = 1 if self.hit.lose_slot else 0
        hp, slots, stress, hope = (MASSIVE if self._massive else SEVERE) + destroyed, 1 + destroyed, 0, 0
        for _, protection in self.protections:
            hp += protection.extra_hp
            slots += protection.extra_slots
            stress += protection.stress
            hope += protection.hope
        return Reserves(self.profile.hp if self.profile.minion else hp, slots, stress, hope)

    def _any_type(self, reserves: Reserves) -> tuple[str, ...]:
        """A type to stand in for a missing one, if it cannot matter which."""
        can_mark = not self.hit.direct and reserves.slots > self.destroyed(reserves)
        usable = []
        for place, protection in enumerate(self.profile.protections):
            is_spent = protection.limited and not reserves.uses & (1 << place)
            needs_no_slot = protection.reduces or protection.step_down > 0 or protection.extra_hp > 0
            if not is_spent and protection.stress <= reserves.stress and (can_mark or needs_no_slot):
                usable.append(protection)
        ways = set()
        for kind in self.rules.types:
            ways.add((self._effect_of((kind,)), tuple([protection.covers((kind,)) for protection in usable])))
        if len(ways) > 1:
            raise type_needed(self.rules, self.profile.name)
        return self.rules.types[:1]

    def _effect_of(self, types: tuple[str, ...]) -> TypeEffect | None:
        """Immunity and resistance must cover every type of the hit. Ruling: between them, they halve."""
        protections = self.profile.protections
        immune = {kind for protection in protections for kind in protection.immune}
        if EVERY_TYPE in immune or immune.issuperset(types):
            return TypeEffect.IMMUNE
        shielded = immune | {kind for protection in protections for kind in protection.resist}
        resists = EVERY_TYPE in shielded or shielded.issuperset(types)
        vulnerable = {kind for protection in protections for kind in protection.vulnerable}
        if EVERY_TYPE in vulnerable or not vulnerable.isdisjoint(types):
            return TypeEffect.CANCELLED if resists else TypeEffect.VULNERABLE
        return TypeEffect.RESISTANT if resists else None

    def _fixed_severity_lands(self, chosen: int, rolled: int) -> bool:
        """It has no damage to reduce, so only a dodge or an immunity stops it."""
        taken = rolled + sum([flat for bit, _, flat in self._reductions if bit & (chosen | self.automatic)])
        return self._type_effect is not TypeEffect.IMMUNE and taken < DODGED

    def _dodged(self, damage: int, chosen: int, evaded: int, steps: Steps) -> int:
        """What defenses add to Evasion."""
        dodges = [protection for bit, protection in self._dodges if bit & (chosen | self.automatic)]
        dodged = evaded + sum([each.evasion.bonus for each in dodges if not each.evasion.pools])
        if steps is not None and dodges:
            names, left = listed([each.name for each in dodges]), max(0, damage - dodged)
            if any(each.evasion.pools for each in dodges):
                dice = " + ".join([str(each.evasion) for each in dodges])
                steps.append(step("rolled_reduction", feature=names, dice=dice, by=dodged, damage=left))
            else:
                steps.append(step("reduced", feature=names, by=dodged, damage=left))
        return dodged

    def _by_shares(self, evasion: int, steps: Steps) -> int:
        """Evasion comes off the largest share first, and each then meets its own resistance or vulnerability."""
        unhalved, total = 0, 0
        told = []
        for share, damage_type in sorted(self.hit.shares, key=lambda share: -share[0]):
            amount = max(0, share - evasion)
            evasion = max(0, evasion - share)
            if self.hit.half:  # by the running sum, so that the halves add up to half of the whole
                unhalved += amount
                amount = self.rules.halve(unhalved) - self.rules.halve(unhalved - amount)
            effect = self._effect_of(self.rules.seen_types(damage_type))
            met = amount if effect is None else self._by_type(effect, amount, None)
            total += met
            told.append(f"{amount} {damage_type}")
            if effect is not None and met != amount:
                told[-1] += f" ({effect.value}: {met})"
        if steps is not None and self.minds_the_shares():
            steps.append(step("shares", shares=" + ".join(told), damage=total))
        return total

    def _by_type(self, effect: TypeEffect, damage: int, steps: Steps) -> int:
        if effect is TypeEffect.IMMUNE:
            damage = 0
        elif effect is TypeEffect.RESISTANT:
            damage = self.rules.halve(damage)
        elif effect is TypeEffect.VULNERABLE:
            damage = self.rules.amplify(damage)
        if steps is not None:
            steps.append(step("cancelled") if effect is TypeEffect.CANCELLED else step(effect.value, damage=damage))
        return damage

    def _by_thresholds(self, damage: int) -> Severity:
        """A threshold of 0 is missing, and is never reached."""
        if damage <= 0:
            return NONE
        if 0 < self._massive <= damage:
            return MASSIVE
        if 0 < self._severe <= damage:
            return SEVERE
        if 0 < self._major <= damage:
            return MAJOR
        return MINOR

    def _explain_severity(self, severity: Severity) -> list[Step]:
        thresholds = {MAJOR: self._major, SEVERE: self._severe, MASSIVE: self._massive}
        steps = []
        if severity in thresholds:
            steps.append(step("reached", threshold=SEVERITIES[severity].name.title(), at=thresholds[severity]))
        elif severity and self._major:
            steps.append(step("below", threshold="Major", at=self._major))
        elif severity and self._severe:
            steps.append(step("below", threshold="Severe", at=self._severe))
        return [*steps, step("severity", severity=str(severity))]

    def _cheapest_orders(self, severity: Severity, slots: int, chosen: int) -> list[Order]:
        """With no slot, with one, and so on. None of it depends on what is left."""
        key = (severity, slots, chosen)
        if key not in self._orders:
            slot_worth = 2 if any(protection.double_slots for _, protection in self.active(chosen)) else 1
            pending = (chosen | self.automatic) & self._stepping
            self._orders[key] = [
                self._steps_down.cheapest(severity, marked, slot_worth, pending, chosen) for marked in range(slots + 1)
            ]
        return self._orders[key]


def type_needed(rules: Rules, name: str) -> BadInput:
    return BadInput(f"The damage type matters to {name}. Say which it is: {listed(rules.types, 'or')}.")
