"""The cheapest order for a hit's steps down, from Armor Slots and features."""

from msgspec import Struct

from woundmark.rules.combat.protection import Protection
from woundmark.rules.model.steps import Step, step
from woundmark.rules.model.values import Severity

SEVERITIES = tuple(Severity)


class Order(Struct, frozen=True, order=True, gc=False):
    """One way through the steps down. The best sorts first."""

    hp: int
    idle_count: int
    idle: int
    severity: Severity
    taken: tuple[tuple[int, Severity], ...]  # a feature's bit, or 0 for a slot, and the severity after it


class Ladder:
    """`protections` go by their bits, and those in `automatic` cannot be passed over."""

    def __init__(self, protections: list[tuple[int, Protection]], automatic: int) -> None:
        self.protections, self.automatic = protections, automatic
        self._orders: dict[tuple[Severity, int, int, int, int], Order] = {}

    def cheapest(self, severity: Severity, slots: int, worth: int, pending: int, chosen: int) -> Order:
        """The cheapest order for up to `slots` slots and the `pending` features."""
        key = (severity, slots, worth, pending, idle := chosen & pending)
        if best := self._orders.get(key):
            return best
        moves, may_stop = [(0, worth)] if slots and severity else [], True
        for bit, feature in self.protections if severity else ():
            if bit & pending and feature.accepts(severity):
                moves.append((bit, feature.step_down))
                may_stop = may_stop and not bit & self.automatic
        if may_stop:
            extra = sum([feature.extra_hp for feature in self._extras(severity)]) if self.protections else 0
            best = Order(severity + extra, idle.bit_count(), idle, severity, ())
        for bit, down in moves:
            lower = SEVERITIES[max(0, severity - down)]
            rest = self.cheapest(lower, slots - (not bit), worth, pending & ~bit, chosen)
            order = Order(rest.hp, rest.idle_count, rest.idle, rest.severity, ((bit, lower), *rest.taken))
            if best is None or order < best:
                best = order
        assert best
        self._orders[key] = best
        return best

    def _extras(self, severity: Severity) -> list[Protection]:
        return [f for _, f in self.protections if f.extra_hp and severity and f.accepts(severity)]

    def explain(self, order: Order, unarmored: bool, lost: int) -> list[Step]:
        names = {bit: feature.name for bit, feature in self.protections}
        steps = [
            step("stepped_down", feature=names[bit], severity=str(to)) if bit else step("slot", severity=str(to))
            for bit, to in order.taken
        ]
        steps += [step("extra_hp", feature=f.name, hp=f.extra_hp) for f in self._extras(order.severity)]
        if unarmored:
            steps.append(step("no_slot_to_lose"))
        if lost < order.hp + unarmored:
            steps.append(step("capped", hp=order.hp + unarmored))
        return steps
