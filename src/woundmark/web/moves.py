"""A creature's abilities as buttons. Whether one can be played is for the rules to say, when it is sent."""

from contextlib import suppress
from typing import NamedTuple

from woundmark.errors import WoundmarkError
from woundmark.rules import Ability, Condition, Creature, Ruleset
from woundmark.rules.combat.cast import powers_of
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.prices import is_spent
from woundmark.rules.model.parts import Choice, Part, Summon
from woundmark.rules.notation.printing import print_effect, print_parts
from woundmark.rules.upkeep.downtime import rest_moves as rest_moves
from woundmark.words import creatures


class Move(NamedTuple):
    name: str
    kind: str  # "standard", or that of its part
    part: Part
    detail: str
    spent: bool
    aims: bool
    harms: bool
    text: str
    left: tuple[str, ...]
    kept: tuple[int, ...]
    uses: tuple[Part, ...]  # every part of the ability that can be used

    @property
    def price(self) -> str:
        return creatures.price(self.part.price)

    @property
    def line(self) -> str:
        return print_parts((self.part,))

    @property
    def deals_damage(self) -> bool:
        return self.part.damage is not None

    @property
    def summons(self) -> bool:
        """Whether it needs the name of a creature in the library."""
        return any(isinstance(effect, Summon) and not effect.name for effect in self.part.effects)

    @property
    def options(self) -> list[tuple[str, str]]:
        """Its effects to choose from, or else its several uses, by number."""
        choice = next((e for e in self.part.effects if isinstance(e, Choice) and not e.by_die), None)
        if choice:
            found = [", ".join(map(print_effect, option)) for option in choice.options]
        else:
            several = sum(part.kind == self.part.kind for part in self.uses) > 1
            found = [print_parts((part,)) for part in self.uses] if several else []
        return [(str(number), words) for number, words in enumerate(found, 1)]

    @property
    def asks(self) -> bool:
        """Whether it cannot be sent with one tap."""
        return bool(self.part.price.variable or self.part.price.die or self.summons or self.options)


def moves(creature: Creature, rules: Ruleset, *kinds: str) -> list[Move]:
    """One for each ability or condition that has a part of these kinds. An earlier kind is preferred."""
    fighter, found = Fighter(rules, creature), dict[tuple[str, bool], Move]()
    holders: list[Ability | Condition] = [a for a in creature.abilities if a.on or a.is_stance]
    for holder in [*holders, *creature.conditions]:
        powers = [power for power in powers_of(fighter, holder) if power.part.kind != "passive"]
        if isinstance(holder, Ability) and holder.is_stance:
            powers = [power for power in powers if (power.part.kind == "stance") != holder.on]
        if power := next((power for kind in kinds for power in powers if _kind(power) == kind), None):
            found.setdefault((power.name, _kind(power) == "standard"), _move(creature, rules, power, powers))
    return list(found.values())


def on_turn(creature: Creature, rules: Ruleset) -> list[Move]:
    """What it can start. A reaction that is free and aims at nobody plays by itself."""
    found = moves(creature, rules, "standard", "stance", "action", "reaction")
    return [move for move in found if move.kind != "reaction" or move.part.price or move.aims]


def boosts(creature: Creature, rules: Ruleset) -> list[Move]:
    """Those that it can name with a roll of its own."""
    return [move for move in moves(creature, rules, "boost") if not (move.spent or move.part.reach.side == "allies")]


def offered(creature: Creature, rules: Ruleset) -> list[Move]:
    names = {offer.name for offer in creature.offers}
    found = moves(creature, rules, "reaction", "defense", "boost", "action") if names else []
    return [move for move in found if move.name in names]


def late(creature: Creature, rules: Ruleset, amenders: list[str]) -> list[Move]:
    """Those that could amend the latest action, and are not already offered."""
    names = set(amenders) - {offer.name for offer in creature.offers}
    return [move for move in moves(creature, rules, "defense", "boost") if move.name in names] if names else []


def _kind(power: Power) -> str:
    return "standard" if power.origin == "standard" and power.part.kind == "action" else power.part.kind


def _move(creature: Creature, rules: Ruleset, power: Power, powers: list[Power]) -> Move:
    ability = power.holder if isinstance(power.holder, Ability) else Ability(power.name)
    kind, detail = _kind(power), creatures.ability_state(ability).removeprefix("off").removeprefix(", ")
    if kind == "standard":
        with suppress(WoundmarkError):
            attack = rules.attack_of(creature)
            sign = "" if str(attack.modifier)[0] == "-" else "+"
            detail = " · ".join([f"{sign}{attack.modifier}"] * (attack.to_hit is not None) + [attack.damage])
            for short, whole in reversed(rules.abbreviations.items()):
                detail = detail.replace(whole, short) if len(short) == 3 else detail
    return Move(
        power.name, kind, power.part, detail, is_spent(power), power.aims and kind != "stance", power.harms,
        ability.text, ability.left, ability.kept, tuple(each.part for each in powers),
    )  # fmt: skip
