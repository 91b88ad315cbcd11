"""The three stages of a hit: `reduce`, `severity` and `settle`. The table and the odds both call these.

A set of protections is a bit mask over the wall's own, so that it is cheap to compare and to hash.
"""

from msgspec import Struct

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.combat.ladder import Ladder, Order
from woundmark.rules.combat.protection import DODGED, Protection, Reserves, Wall
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import EVERY_TYPE
from woundmark.rules.model.steps import Step, step
from woundmark.rules.model.values import Severity
from woundmark.text import listed

Steps = list[Step] | None
NONE, MINOR, MAJOR, SEVERE, MASSIVE = SEVERITIES = tuple(Severity)


class Settled(Struct, frozen=True, gc=False):
    hp: int
    slots: int  # marked by choice; a destroyed one is not among them
    idle: int  # chosen features whose severity never came
    severity: Severity


class Defense:
    """How one creature meets one kind of hit, whatever its amount."""

    def __init__(self, rules: Rules, wall: Wall, hit: Hit, reserves: Reserves) -> None:
        """`reserves` tell only whether a missing type could matter."""
        self.rules, self.wall, self.hit = rules, wall, hit
        self.types = rules.check_hit(hit)
        self.evasion = 0 if rules.rolls_to_hit or hit.no_evasion else wall.evasion
        self.major, self.severe, self.massive = wall.major, wall.severe, wall.massive
        self.type_effect = ""
        self.protections: list[tuple[int, Protection]] = []
        self.reductions: list[tuple[int, Protection, int]] = []
        self.automatic = self.early = self.late = self._stepping = 0
        self._ladders: dict[tuple[Severity, int, int], list[Order]] = {}
        if wall.protections:
            self._gather(self.types or self._any_type(reserves))
        self._steps_down = Ladder(self.protections, self.automatic)
        self.horizon = self._horizon()

    def reduce(self, damage: int, chosen: int = 0, rolled: int = 0, steps: Steps = None) -> int:
        """Evasion, a save for half, the type, and reductions. `rolled` is the total of all reduction dice."""
        if self.hit.severity is not None:
            return self._unrolled(chosen, rolled)
        if self.evasion:
            damage = max(0, damage - self.evasion)
            if steps is not None:
                steps.append(step("evasion", evasion=self.evasion, damage=damage))
        if self.hit.half:
            damage = self.rules.halve(damage)
            if steps is not None:
                steps.append(step("half", damage=damage))
        if self.hit.shares:
            damage = self._by_shares(steps)
        elif self.type_effect:
            damage = self._by_type(self.type_effect, damage, steps)
        for bit, feature, flat in self.reductions:
            if bit & (chosen | self.automatic):
                damage = max(0, damage - flat) if flat else self.rules.halve(damage)
                if steps is not None and feature.margin is None:
                    by = "all" if flat == limits.NUMBER else flat
                    steps.append(step("reduced" if flat else "halved", feature=feature.name, by=by, damage=damage))
        return damage - rolled if damage > rolled else 0

    def severity(self, damage: int, steps: Steps = None) -> Severity:
        if self.hit.severity is not None:
            return self._fixed(damage and self.hit.severity, steps)
        if damage <= 0:
            severity, threshold = NONE, None
        elif self.massive and damage >= self.massive:
            severity, threshold = MASSIVE, self.massive
        elif self.severe and damage >= self.severe:
            severity, threshold = SEVERE, self.severe
        elif self.major and damage >= self.major:
            severity, threshold = MAJOR, self.major
        else:
            severity, threshold = MINOR, None
        if steps is not None:
            if threshold:
                steps.append(step("reached", threshold=severity.name.title(), at=threshold))
            elif severity and (above := self.major or self.severe):
                steps.append(step("below", threshold="Major" if self.major else "Severe", at=above))
            steps.append(step("severity", severity=str(severity)))
        if self.hit.least and NONE < severity < self.hit.least:
            severity = self.hit.least
            if steps is not None:
                steps.append(step("at_least", severity=str(severity)))
        return severity

    def settle(
        self, severity: Severity, reserves: Reserves, slots: int = 0, chosen: int = 0, steps: Steps = None
    ) -> Settled:
        """Steps down, extra HP and the cap. Of the `slots` offered, only those that save HP are marked."""
        if self.wall.minion and severity:
            if steps is not None:
                steps.append(step("minion"))
            return Settled(reserves.hp, 0, chosen & self._stepping, severity)
        orders = self._ladders.get((severity, slots, chosen)) or self._ladder(severity, slots, chosen)
        unarmored = self.hit.lose_slot and not reserves.slots
        best, lost, marked = orders[0], reserves.hp + 1, 0
        for offered, order in enumerate(orders):
            hp = order.hp + unarmored if order.hp < reserves.hp else reserves.hp
            if hp < lost or (hp == lost and order.idle_count < best.idle_count):
                best, lost, marked = order, hp, offered
        if steps is not None:
            steps += self._steps_down.explain(best, unarmored, lost)
        return Settled(lost, marked, best.idle, best.severity)

    def most_slots(self, reserves: Reserves, chosen: int = 0) -> int:
        """How many Armor Slots may be marked on this hit."""
        if self.hit.direct:
            return 0
        allowed = 1
        for bit, feature in self.protections:
            if bit & (chosen | self.automatic):
                if feature.no_slots:
                    return 0
                allowed += feature.extra_slots
        return min(allowed, reserves.slots - self.destroyed(reserves))

    def destroyed(self, reserves: Reserves) -> int:
        """The slots lost for no benefit, before the player chooses."""
        return 1 if self.hit.lose_slot and reserves.slots else 0

    def extra_minions(self, damage: int) -> int:
        return damage // self.wall.minion if self.wall.minion else 0

    def rolls(self, chosen: int) -> list[tuple[int, Protection]]:
        """The rolled reductions that apply, in the order that they are rolled."""
        return [(bit, f) for bit, f in self.protections if bit & (chosen | self.automatic) and f.is_rolled]

    def _horizon(self) -> Reserves:
        """The most of each reserve that one hit can tell apart. With more than this, it goes the same way."""
        hp = (MASSIVE if self.massive else SEVERE) + self.hit.lose_slot
        slots, stress, hope = 1 + self.hit.lose_slot, 0, 0
        for _, feature in self.protections:
            hp += feature.extra_hp
            slots += feature.extra_slots
            if feature.is_choice:
                stress += feature.stress
                hope += feature.hope
        return Reserves(self.wall.hp if self.wall.minion else hp, slots, stress, hope)

    def _gather(self, types: tuple[str, ...]) -> None:
        self.type_effect = self._type_effect(types)
        self.protections = [(1 << i, f) for i, f in enumerate(self.wall.protections) if f.covers(types)]
        for bit, feature in self.protections:
            if not feature.is_choice:
                self.automatic |= bit
            elif feature.reduces:
                self.early |= bit
            else:
                self.late |= bit
            if feature.step_down:
                self._stepping |= bit
        flat = [(bit, f, f.worth(f.reduction.bonus)) for bit, f in self.protections if not f.is_rolled]
        self.reductions = [(bit, f, 0) for bit, f in self.protections if f.halve] + [each for each in flat if each[2]]

    def _any_type(self, reserves: Reserves) -> tuple[str, ...]:
        """A type to stand in for a missing one, if it cannot matter which."""
        can_mark = not self.hit.direct and reserves.slots > self.destroyed(reserves)
        live = [
            f
            for place, f in enumerate(self.wall.protections)
            if not (f.is_choice and ((f.limited and not reserves.uses >> place & 1) or f.stress > reserves.stress))
            and (can_mark or f.reduces or f.step_down or f.extra_hp)
        ]
        ways = {(self._type_effect((kind,)), *[f.covers((kind,)) for f in live]) for kind in self.rules.types}
        if len(ways) > 1:
            raise type_needed(self.rules, self.wall.name)
        return self.rules.types[:1]

    def _type_effect(self, types: tuple[str, ...]) -> str:
        """Immunity and resistance must cover every type of the hit. Ruling: between them, they halve."""
        on = self.wall.protections
        immune = {kind for feature in on for kind in feature.immune}
        shielded = immune.union(*[feature.resist for feature in on])
        if EVERY_TYPE in immune or immune.issuperset(types):
            return "immune"
        resists = EVERY_TYPE in shielded or shielded.issuperset(types)
        if any(kind == EVERY_TYPE or kind in types for feature in on for kind in feature.vulnerable):
            return "cancelled" if resists else "vulnerable"
        return "resistant" if resists else ""

    def _unrolled(self, chosen: int, rolled: int) -> int:
        """A fixed severity has no damage to reduce: 1 if it lands, or 0 if it is dodged or the target is immune."""
        taken = rolled + sum([flat for bit, _, flat in self.reductions if bit & (chosen | self.automatic)])
        return int(self.type_effect != "immune" and taken < DODGED)

    def _fixed(self, severity: int, steps: Steps) -> Severity:
        if steps is not None:
            steps.append(step("severity", severity=str(SEVERITIES[severity])))
        return SEVERITIES[severity]

    def _by_shares(self, steps: Steps) -> int:
        """Evasion comes off the largest share first, and each then meets its own resistance or vulnerability."""
        evasion, running, total, told = self.evasion, 0, 0, []
        for amount, type in sorted(self.hit.shares, key=lambda share: -share[0]):
            amount, evasion = max(0, amount - evasion), max(0, evasion - amount)
            if self.hit.half:  # by the running sum, so that the halves add up to half of the whole
                amount, running = self.rules.halve(running + amount) - self.rules.halve(running), running + amount
            effect = self._type_effect(self.rules.seen_types(type))
            met = self._by_type(effect, amount, None) if effect else amount
            total += met
            told.append(f"{amount} {type}" + (f" ({effect}: {met})" if met != amount else ""))
        if steps is not None:
            steps.append(step("shares", shares=" + ".join(told), damage=total))
        return total

    def _by_type(self, effect: str, damage: int, steps: Steps) -> int:
        match effect:
            case "immune":
                told = step("immune", damage=(damage := 0))
            case "resistant":
                told = step("resistant", damage=(damage := self.rules.halve(damage)))
            case "vulnerable":
                told = step("vulnerable", damage=(damage := self.rules.amplify(damage)))
            case _:
                told = step("cancelled")
        if steps is not None:
            steps.append(told)
        return damage

    def _ladder(self, severity: Severity, slots: int, chosen: int) -> list[Order]:
        """The cheapest order with no slot, with one, and so on. None of it depends on what is left."""
        active = chosen | self.automatic
        worth = 2 if self.protections and any(f.double_slots for bit, f in self.protections if bit & active) else 1
        orders = [
            self._steps_down.cheapest(severity, n, worth, active & self._stepping, chosen) for n in range(slots + 1)
        ]
        self._ladders[severity, slots, chosen] = orders
        return orders


def type_needed(rules: Rules, name: str) -> BadInput:
    return BadInput(f"The damage type matters to {name}. Say which it is: {listed(rules.types, 'or')}.")
