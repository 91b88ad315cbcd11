"""A creature's abilities as buttons. Whether one can be played is for the rules to say, when it is sent."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from woundmark.errors import WoundmarkError
from woundmark.rules import Ability, Condition, Creature, Ruleset
from woundmark.rules.engine import Fighter, is_spent, plan_of
from woundmark.rules.engine import Move as Power
from woundmark.rules.model.parts import Choice, Part, Summon
from woundmark.rules.sheets.presets import abilities_of, granted
from woundmark.rules.table import moves_of, needs_an_amount
from woundmark.rules.table import rest_moves as rest_moves
from woundmark.words import creatures, labels

_LATE = ("defense", "boost")


class Move:
    """One part of an ability or a condition, as its button and its panel show it."""

    def __init__(self, creature: Creature, rules: Ruleset, power: Power) -> None:
        self._creature, self._rules, self.power = creature, rules, power
        self.name, self.part, self.kind = power.name, power.part, _kind(power)
        self.ability = power.holder if isinstance(power.holder, Ability) else Ability(power.name)
        self.price, self.spent = creatures.price(self.part.price), is_spent(power)

    @cached_property
    def detail(self) -> str:
        """What to roll with real dice, and its state. A foe's other moves have the dice in their text."""
        state = creatures.ability_state(self.ability).removeprefix("off").removeprefix(", ")
        if self.kind == "standard":
            return self._numbers(None)
        rolled = self.kind == "action" and self.deals_damage and not self._creature.adversary
        return " · ".join(filter(None, [self._numbers(self.name) if rolled else "", state]))

    @property
    def line(self) -> str:
        return self._does(self.part)

    def _does(self, part: Part, priced: bool = False) -> str:
        return labels.does(part, priced, self.name, adversary=self._creature.adversary)

    @property
    def deals_damage(self) -> bool:
        return self.part.damage is not None

    @property
    def aims(self) -> bool:
        """Whether any of its uses takes a target."""
        return self.for_ally or (self.kind != "stance" and any(power.compiled.aims for power in self._uses.values()))

    @property
    def harms(self) -> bool:
        return any(power.compiled.harms for power in self._uses.values())

    @property
    def for_ally(self) -> bool:
        """Whether it can change an ally's roll or hit, and so may need to be told whose."""
        reaches = [power.part.reach for power in self._uses.values()] if self.kind in _LATE else []
        return any((reach.side, reach.most) == ("allies", 1) for reach in reaches)

    @property
    def as_group(self) -> bool:
        return plan_of(self.power).as_group

    @property
    def spends(self) -> bool:
        return any(map(needs_an_amount, self._uses.values()))

    @property
    def summons(self) -> bool:
        """Whether it needs the name of a creature in the library."""
        return any(isinstance(effect, Summon) and not effect.name for effect in self.part.effects)

    @property
    def options(self) -> list[tuple[str, str]]:
        """Its effects to choose from, or else its several uses, by number."""
        if choice := next((e for e in self.part.effects if isinstance(e, Choice) and not e.by_die), None):
            return [(str(n), self._does(Part("action", effects))) for n, effects in enumerate(choice.options, 1)]
        if _is_offered(self.power) and len(self._uses) == 1:
            return []
        if sum(power.part.kind == self.part.kind for power in self._parts) < 2 or self.kind == "standard":
            return []
        priced = len({power.part.price for power in self._uses.values()}) > 1
        return [(str(number), self._does(power.part, priced)) for number, power in self._uses.items()]

    @property
    def asks(self) -> bool:
        """Whether it cannot be sent with one tap."""
        return bool(self.spends or self.summons or self.options)

    @cached_property
    def _parts(self) -> list[Power]:
        """As the rules number them."""
        return [power for power in moves_of(self.power.owner, self.power.holder) if power.part.kind != "passive"]

    @cached_property
    def _uses(self) -> dict[int, Power]:
        """The parts that its panel can play."""

        def fits(other: Power) -> bool:
            if _is_offered(self.power) and self.part.kind == "reaction":  # its other reactions have other causes
                return _is_offered(other)
            if _is_offered(self.power):
                return (other.part.kind, other.part.reach.side) == (self.part.kind, self.part.reach.side)
            return _kind(other) in (_LATE if self.kind in _LATE else (self.kind,))

        return {number: power for number, power in enumerate(self._parts, 1) if fits(power)}

    def _numbers(self, ability: str | None) -> str:
        with suppress(WoundmarkError):
            return labels.attack_numbers(self._rules.attack_of(self._creature, ability), self._rules)
        return ""


def moves(creature: Creature, rules: Ruleset, *kinds: str) -> list[Move]:
    """One for each ability or condition that has a part of these kinds. An earlier kind is preferred."""
    fighter, found = Fighter(rules, creature), dict[tuple[str, bool], Power]()
    if "standard" in kinds and (standard := fighter.moveset.standard):
        found[standard.name, True] = standard
    for powers in _usable(fighter):
        if power := next((power for kind in kinds for power in powers if _kind(power) == kind), None):
            found.setdefault((power.name, power.origin == "standard"), power)
    return [Move(creature, rules, power) for power in found.values()]


def on_turn(creature: Creature, rules: Ruleset) -> list[Move]:
    """What it can start. A condition's reaction, or one that is free and aims at nobody, comes by itself."""
    found = moves(creature, rules, "standard", "grants", "stance", "action", "reaction")
    return [m for m in found if m.kind != "reaction" or (not m.power.is_of_a_condition and (m.part.price or m.aims))]


def boosts(creature: Creature, rules: Ruleset, move: Move) -> list[Move]:
    """Those that it can name with this move, less any that count unasked."""
    tags, unasked = move.power.tags, [(power.name, power.place) for power in plan_of(move.power).automatic_boosts]
    found: dict[str, Move] = {}
    for power in (power for powers in _usable(Fighter(rules, creature)) for power in powers):
        part = power.part
        if part.kind != "boost" or part.reach.side == "allies" or is_spent(power):
            continue
        fits = power.is_for(tags) and (power.name, power.place) not in unasked
        if fits and (power.name != move.name or move.kind == "standard"):
            found.setdefault(power.name, Move(creature, rules, power))
    return list(found.values())


def offered(creature: Creature, rules: Ruleset) -> list[Move]:
    usable = _usable(Fighter(rules, creature)) if creature.offers else ()
    found = {powers[0].name: powers[0] for powers in usable if powers and _is_offered(powers[0])}
    return [Move(creature, rules, power) for power in found.values()]


def late(creature: Creature, rules: Ruleset, amenders: list[str]) -> list[Move]:
    """Those that could amend the latest action, and are not already offered."""
    names = set(amenders) - {offer.name for offer in creature.offers}
    return [move for move in moves(creature, rules, *_LATE) if move.name in names] if names else []


def forms(creature: Creature, rules: Ruleset) -> list[Ability]:
    """What it may take up at will and has not switched on, with the highest tier first."""
    presets = sorted(granted(rules, creature), key=lambda preset: -(preset.level or 0))
    on = {ability.name for ability in creature.abilities if ability.on}
    brought = [each for preset in presets if preset.name not in on for each in abilities_of(rules, preset.name)]
    return [form for form in brought if form.is_stance]


def _usable(fighter: Fighter) -> Iterator[list[Power]]:
    """The parts of each ability and condition, with any on offer first. A form's attack puts the weapon's away."""
    creature = fighter.creature
    holders: list[Ability | Condition] = [a for a in creature.abilities if a.on or a.is_stance]
    for holder in [*holders, *creature.conditions]:
        powers = [power for power in moves_of(fighter, holder) if _kind(power) not in ("passive", "standard")]
        if isinstance(holder, Ability) and holder.is_stance:
            powers = [power for power in powers if (power.part.kind == "stance") != holder.on]
        yield sorted(powers, key=lambda power: not _is_offered(power))


def _is_offered(power: Power) -> bool:
    return any((offer.name, offer.part) == (power.name, power.place) for offer in power.moveset.creature.offers)


def _kind(power: Power) -> str:
    if power is power.moveset.standard or (power.origin, power.part.kind) == ("standard", "action"):
        return "standard"
    return "grants" if any(each.stat == "grants" for each in power.part.modifiers) else power.part.kind
