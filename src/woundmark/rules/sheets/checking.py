"""Refusing abilities that a creature could never use, and more than a hit can weigh at once."""

from collections.abc import Iterable, Iterator

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import terms
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import EVERY_TYPE, SEVERITIES, Change, Damage, Give, Modify, Part
from woundmark.rules.model.validation import problem_of
from woundmark.rules.sheets.lacking import what_it_lacks
from woundmark.rules.sheets.readings import Holder
from woundmark.text import in_range, quoted

_ABOUT_SLOTS = ("slots", "extra slots", "double slots", "no slots")


def check_abilities(rules: Rules, creature: Creature) -> None:
    holders: list[Holder] = [*creature.abilities, *creature.conditions]
    _check_limits(rules, creature, [part for holder in holders for part in holder.parts])
    for ability in creature.abilities:
        for part in ability.parts:
            _check_owner(rules, creature, ability, part)
    for holder in holders:
        for part in _every_part(holder.parts):
            _check_rolls(rules, holder, part)
            _check_effects(rules, holder, part)
        if lacked := next(what_it_lacks(rules, holder, list(_every_part(holder.parts))), None):
            raise BadInput(f"The {rules.game} game has no {lacked}, so {quoted(holder.name)} cannot be played in it.")


def check_sense(creature: Creature) -> None:
    """For abilities that came as data, and not through the notation."""
    for ability in creature.abilities:
        in_range(ability.used, "The uses spent", 0, 99)
        for part in _every_part(ability.parts):
            if problem := problem_of(part):
                raise BadInput(f"{quoted(ability.name)} {problem}.")
            for effect in part.every_effect():
                amount = getattr(effect, "amount", None)
                if amount is not None and amount not in SEVERITIES:
                    terms(amount)  # which refuses one that cannot be read


def _check_limits(rules: Rules, creature: Creature, parts: list[Part]) -> None:
    modifiers = [modifier for part in parts for modifier in part.modifiers]
    reducing = ("reduce",) if rules.rolls_to_hit else ("reduce", "evasion")
    reductions = [term for modifier in modifiers if modifier.stat in reducing for term in terms(modifier.amount)]
    for count, most, what in (
        (len(creature.abilities), limits.ABILITIES, "abilities"),
        (len(creature.conditions), limits.CONDITIONS, "conditions"),
        (sum(part.is_an_answer for part in parts), limits.CHOICES, "features that are a choice"),
        (sum(modifier.stat == "step down" for modifier in modifiers), limits.STEP_DOWNS, "features that step down"),
        (sum(term.dice.faces for term in reductions), limits.REDUCTION_FACES, "faces on its reduction dice"),
    ):
        if count > most:
            raise OverLimit(f"A creature can have at most {most} {what}.")


def _every_part(parts: Iterable[Part]) -> Iterator[Part]:
    """With those of the conditions that they give."""
    for part in parts:
        yield part
        for effect in part.every_effect():
            if isinstance(effect, Give):
                yield from _every_part(effect.parts)


def _check_owner(rules: Rules, creature: Creature, ability: Ability, part: Part) -> None:
    lacks = rules.kind(creature).lacks
    if part.price.hope and "hope" in lacks:
        raise BadInput(f"{ability.name} costs Hope, which {creature.name} cannot have.")
    if part.price.fear and not (creature.adversary and rules.most_fear):
        raise BadInput(f"{ability.name} costs Fear, which {creature.name} cannot spend.")
    if "armor_slots" in lacks and (part.price.armor or any(m.stat in _ABOUT_SLOTS for m in part.modifiers)):
        raise BadInput(f"{ability.name} is about Armor Slots, which {creature.name} cannot have.")


def _check_rolls(rules: Rules, ability: Holder, part: Part) -> None:
    roll = part.roll
    if part.save and not rules.rolls_to_hit:
        raise BadInput(
            f"The {rules.game} game has no reaction rolls, so leave that out of {quoted(ability.name)}. "
            "When it is used, name those who saved for half (--also-half)."
        )
    if roll and roll.aspect and "aspect" in rules.characters.lacks:
        raise BadInput(f"The {rules.game} game has no aspect.")


def _check_effects(rules: Rules, ability: Holder, part: Part) -> None:
    """Each must be of a sort that the game has."""
    tests = [*part.tests, *(test for effect in part.every_effect() for test in effect.tests)]
    kinds = {word for test in tests if test.kind == "type" for word in test.words}
    for effect in part.every_effect():
        if isinstance(effect, Damage):
            rules.check_hit(Hit(0, effect.type or None))
            if effect.amount not in SEVERITIES and all(t.dice.max < 0 for t in terms(effect.amount)):
                raise BadInput(f"Damage cannot be below 0, as {effect.amount} is.")
        elif isinstance(effect, Modify) and effect.stat in ("resist", "immune", "vulnerable"):
            kinds.update(effect.words)
        elif isinstance(effect, Modify) and effect.stat in ("direct", "destroys a slot"):
            rules.check_hit(Hit(0, direct=effect.stat == "direct", lose_slot=effect.stat != "direct"))
        elif isinstance(effect, Change) and effect.reserve in ("fear", "hope") and not rules.most_fear:
            raise BadInput(f"The {rules.game} game has no {effect.reserve.title()}, as {quoted(ability.name)} needs.")
    for kind in kinds - {EVERY_TYPE}:
        rules.defense_type(kind)
