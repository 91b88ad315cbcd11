"""The attacks that are typed on a sheet."""

from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability
from woundmark.rules.model.amounts import has_dice, is_steady
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Change, Part, Roll
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import any_given
from woundmark.rules.sheets.abilities import merge, without
from woundmark.rules.sheets.readings import in_force
from woundmark.text import clean, find, fold


def with_attacks(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    for name in sheet.remove_attacks:
        creature = _without_attack(creature, name)
    if sheet.attack is not None:
        creature = _with_typed_standard(creature, read_attack(rules, sheet.attack))
    for line in sheet.extra_attacks:
        creature = _with_further_attack(rules, creature, line)
    standard = creature.standard
    if standard is None:
        if any_given(sheet.to_hit, sheet.aspect, sheet.horde):
            raise BadInput(f"{creature.name} has no attack for that to belong to.", needs="attack")
        return creature
    if sheet.to_hit is not None:
        standard = _with_to_hit(creature, standard, str(sheet.to_hit))
    if sheet.aspect is not None:
        aspect = fold(clean(sheet.aspect, "An Aspect")) if sheet.aspect else ""
        standard = _with_roll(standard, aspect=aspect)
    return with_standard(creature, standard)


def read_attack(rules: Rules, line: str) -> Ability:
    """Read `Bite: 2d6+1 phy, +3 to hit, 2 targets, direct`. Only the dice are needed."""
    from woundmark.rules.notation import read_ability, split_name

    name, clauses = split_name(clean(line, "An attack", limits.ABILITY_LINE))
    first_clause, _, _ = clauses.partition(",")
    if not first_clause.strip():
        raise BadInput('An attack starts with its damage, as in "Bite: 2d6+1".')
    attack = read_ability(rules, f"{name or UNNAMED_ATTACK}: {clauses}", attack=True)
    if attack.parts[0].kind != "action" or not _costs_its_target(attack.parts[0]):
        raise BadInput('An attack is an action that deals damage, as in "Bite: 2d6+1", or "target marks 1 stress".')
    return attack


def with_standard(creature: Creature, attack: Ability | None) -> Creature:
    others = creature.abilities[1:] if creature.standard else creature.abilities
    if attack is None:
        return replace(creature, abilities=others)
    return replace(creature, abilities=(replace(attack, origin="standard"), *others))


def _costs_its_target(part: Part) -> bool:
    losses = [effect for effect in part.effects if isinstance(effect, Change) and not effect.gain]
    return part.damage is not None or any(loss.who == "target" for loss in losses)


def _with_typed_standard(creature: Creature, new: Ability) -> Creature:
    new = _in_place_of(creature.standard, new)
    return with_standard(creature, replace(new, holds=_bonuses_held(creature, new)))


def _in_place_of(old: Ability | None, new: Ability) -> Ability:
    """It keeps the old attack's name, modifier, range and Aspect, unless it gives its own."""
    if old is None:
        return new
    if new.name == UNNAMED_ATTACK:
        new = replace(new, name=old.name)
    roll = _roll(new)
    if not roll.to_hit:
        new = _with_roll(new, to_hit=_roll(old).to_hit)
    if not roll.aspect:
        new = _with_roll(new, aspect=_roll(old).aspect)
    first, *others = new.parts
    reach = replace(first.reach, range=first.reach.range or old.parts[0].reach.range)
    return replace(new, parts=(replace(first, reach=reach), *others))


def _with_further_attack(rules: Rules, creature: Creature, line: str) -> Creature:
    from woundmark.rules.notation import split_name

    name, _ = split_name(line)
    if not name:
        raise BadInput(f'A further attack needs a name, as in "Bite: {line}".')
    namesake = next((each for each in creature.attacks if each.origin and fold(each.name) == fold(name)), None)
    attack = _in_place_of(namesake, read_attack(rules, line))
    attack = replace(attack, origin="attack", holds=_bonuses_held(creature, attack), corrected=True)
    if creature.standard is None or fold(creature.standard.name) == fold(attack.name):
        return with_standard(creature, attack)
    return merge(creature, [attack])


def _with_to_hit(creature: Creature, attack: Ability, to_hit: str) -> Ability:
    attack = _with_roll(attack, to_hit=str(parse(to_hit)), trait="")
    to_the_roll = [held for held in _bonuses_held(creature, attack) if held.startswith("rolls")]
    return replace(attack, holds=tuple(sorted({*attack.holds, *to_the_roll})))


def _without_attack(creature: Creature, name: str) -> Creature:
    """If the standard attack goes, the first further one takes its place."""
    attacks = creature.attacks
    names = ["standard" if attack.name == UNNAMED_ATTACK else attack.name for attack in attacks]
    gone = attacks[find(name, names, f"attack of {creature.name} called")]
    further = [attack for attack in attacks if attack.origin == "attack"]
    if gone.origin != "standard" or not further:
        return without(creature, [gone])
    standard = further[0]
    if not _roll(standard).to_hit:
        standard = _with_roll(standard, to_hit=_roll(gone).to_hit)
    return with_standard(without(creature, [further[0]]), standard)


def _bonuses_held(creature: Creature, attack: Ability) -> tuple[str, ...]:
    """The standing bonuses that a typed attack's numbers already hold."""
    typed_stats = ("damage", "rolls") if _roll(attack).to_hit else ("damage",)
    held = []
    for holder, modifier, tests in in_force(creature):
        if modifier.stat not in typed_stats or not isinstance(holder, Ability) or holder.is_stance:
            continue
        is_a_number = is_steady(modifier.amount) and not has_dice(modifier.amount)
        always_counts = all(test.kind in ("type", "which") for test in tests)
        if is_a_number and always_counts:
            held.append(f"{modifier.stat} {holder.name}")
    return tuple(held)


def _roll(attack: Ability) -> Roll:
    return attack.parts[0].roll or Roll()


def _with_roll(attack: Ability, **changes: Any) -> Ability:
    first, *others = attack.parts
    return replace(attack, parts=(replace(first, roll=replace(_roll(attack), **changes)), *others))
