"""The cheapest order for a hit's steps down, from Armor Slots and protections."""

from typing import Final

from woundmark.rules.engine.defense.profile import Order, Protection
from woundmark.rules.model.steps import Step, step
from woundmark.rules.model.values import Severity

SEVERITIES: Final = tuple(Severity)
_SLOT: Final = 0  # in place of a protection's bit


class StepsDown:
    """`protections` go by their bits, and those in `automatic` cannot be passed over."""

    def __init__(self, protections: list[tuple[int, Protection]], automatic: int) -> None:
        self._protections = protections
        self._automatic = automatic
        self._known: dict[tuple[Severity, int, int, int, int], Order] = {}

    def cheapest(self, severity: Severity, slots: int, slot_worth: int, pending: int, chosen: int) -> Order:
        """The cheapest order for up to `slots` slots and the `pending` protections."""
        idle = chosen & pending
        key = (severity, slots, slot_worth, pending, idle)
        if key in self._known:
            return self._known[key]
        possible = self._possible_steps(severity, slots, slot_worth, pending)
        orders = []
        if not any(bit & self._automatic for bit, _ in possible):
            extra_hp = sum([protection.extra_hp for protection in self._extras(severity)])
            orders.append(Order(severity + extra_hp, idle.bit_count(), idle, severity, ()))
        for bit, down in possible:
            lower = SEVERITIES[max(0, severity - down)]
            rest = self.cheapest(lower, slots - 1 if bit == _SLOT else slots, slot_worth, pending & ~bit, chosen)
            orders.append(Order(rest.hp, rest.idle_count, rest.idle, rest.severity, ((bit, lower), *rest.taken)))
        self._known[key] = min(orders)
        return self._known[key]

    def explain(self, order: Order, no_slot_to_lose: bool, lost: int) -> list[Step]:
        names = {bit: protection.name for bit, protection in self._protections}
        steps = []
        for bit, severity in order.taken:
            if bit == _SLOT:
                steps.append(step("slot", severity=str(severity)))
            else:
                steps.append(step("stepped_down", feature=names[bit], severity=str(severity)))
        for protection in self._extras(order.severity):
            steps.append(step("extra_hp", feature=protection.name, hp=protection.extra_hp))
        hp = order.hp
        if no_slot_to_lose:
            steps.append(step("no_slot_to_lose"))
            hp += 1
        if lost < hp:
            steps.append(step("capped", hp=hp))
        return steps

    def _possible_steps(self, severity: Severity, slots: int, slot_worth: int, pending: int) -> list[tuple[int, int]]:
        """Each by its bit, with how far down it goes."""
        if not severity:
            return []
        possible = [(_SLOT, slot_worth)] if slots else []
        for bit, protection in self._protections:
            if bit & pending and protection.accepts(severity):
                possible.append((bit, protection.step_down))
        return possible

    def _extras(self, severity: Severity) -> list[Protection]:
        if not severity:
            return []
        return [each for _, each in self._protections if each.extra_hp and each.accepts(severity)]
