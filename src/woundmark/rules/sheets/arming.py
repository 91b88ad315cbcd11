"""The attacks on a creature's sheet: typed ones, and named weapons."""

from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability, Origin
from woundmark.rules.model.amounts import has_dice, is_steady
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Roll
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import any_given
from woundmark.rules.sheets.learning import merged, swapped, without
from woundmark.rules.sheets.presets import look_up
from woundmark.rules.sheets.readings import in_force
from woundmark.text import clean, find, fold


def with_weapons(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    if sheet.weapon is not None and sheet.attack is not None:
        raise BadInput("Give a weapon by its name or type the attack, not both.")
    if sheet.weapon is not None or (sheet.attack is not None and creature.build.weapon):
        name, attack, features = _weapon(rules, sheet.weapon or "none", "standard")
        creature = swapped(rules, _with_standard(creature, attack), "weapon", features)
        creature = replace(creature, build=replace(creature.build, weapon=name))
    if sheet.secondary is not None:
        name, attack, features = _weapon(rules, sheet.secondary, "secondary")
        creature = merged(swapped(rules, creature, "secondary", features), [attack] if attack else [])
        creature = replace(creature, build=replace(creature.build, secondary=name))
    return creature


def with_attacks(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    from woundmark.rules.notation import split_name

    for name in sheet.remove_attacks:
        creature = _disarmed(creature, name)
    if sheet.attack is not None:
        new, old = read_attack(rules, sheet.attack), creature.standard
        if old:
            kept = {field: getattr(_roll(new), field) or getattr(_roll(old), field) for field in ("to_hit", "aspect")}
            new = _rolling(replace(new, name=old.name) if new.name == UNNAMED_ATTACK else new, **kept)
        creature = _with_standard(creature, replace(new, origin="standard", holds=_held(creature, new)))
    for line in sheet.extra_attacks:
        if not split_name(line)[0]:
            raise BadInput(f'A further attack needs a name, as in "Bite: {line}".')
        new = read_attack(rules, line)
        new = replace(new, origin="attack", holds=_held(creature, new), corrected=True)
        replaces_standard = creature.standard is None or fold(creature.standard.name) == fold(new.name)
        creature = _with_standard(creature, new) if replaces_standard else merged(creature, [new])
    if any_given(sheet.to_hit, sheet.aspect, sheet.horde) and creature.standard is None:
        raise BadInput(f"{creature.name} has no attack for that to belong to.", needs="attack")
    if (standard := creature.standard) and sheet.to_hit is not None:
        standard = _rolling(standard, to_hit=str(parse(str(sheet.to_hit))), trait="")
        holds = {*standard.holds, *(held for held in _held(creature, standard) if held.startswith("rolls"))}
        creature = _with_standard(creature, replace(standard, holds=tuple(sorted(holds))))
    if (standard := creature.standard) and sheet.aspect is not None:
        aspect = sheet.aspect and fold(clean(sheet.aspect, "An Aspect"))
        creature = _with_standard(creature, _rolling(standard, aspect=aspect))
    return creature


def read_attack(rules: Rules, line: str) -> Ability:
    """Read `Bite: 2d6+1 phy, +3 to hit, 2 targets, direct`. Only the dice are needed."""
    from woundmark.rules.notation import read_ability, split_name

    name, clauses = split_name(clean(line, "An attack", limits.ABILITY_LINE))
    if not clauses.partition(",")[0].strip():
        raise BadInput('An attack starts with its damage, as in "Bite: 2d6+1".')
    attack = read_ability(rules, f"{name or UNNAMED_ATTACK}: {clauses}", attack=True)
    if attack.parts[0].kind != "action" or not attack.parts[0].damage:
        raise BadInput('An attack is an action that deals damage, as in "Bite: 2d6+1".')
    return attack


def _weapon(rules: Rules, typed: str, origin: Origin) -> tuple[str, Ability | None, tuple[str, ...]]:
    if fold(typed) == "none":
        return "", None, ()
    weapon = look_up(rules.book.weapons, typed, "weapon")[1]
    return weapon.name, replace(read_attack(rules, f"{weapon.name}: {weapon.line}"), origin=origin), weapon.features


def _with_standard(creature: Creature, attack: Ability | None) -> Creature:
    others = creature.abilities[creature.standard is not None :]
    return replace(creature, abilities=(replace(attack, origin="standard"), *others) if attack else others)


def _disarmed(creature: Creature, name: str) -> Creature:
    """If the standard attack goes, the first further one takes its place."""
    attacks = creature.attacks
    names = ["standard" if attack.name == UNNAMED_ATTACK else attack.name for attack in attacks]
    gone = attacks[find(name, names, f"attack of {creature.name} called")]
    heir = next((attack for attack in attacks if attack.origin == "attack"), None)
    if gone.origin != "standard" or heir is None:
        return without(creature, [gone])
    inherited = _rolling(heir, to_hit=_roll(heir).to_hit or _roll(gone).to_hit)
    return _with_standard(without(creature, [heir]), inherited)


def _held(creature: Creature, attack: Ability) -> tuple[str, ...]:
    """The standing bonuses that a typed attack's numbers already hold."""
    stats = ("damage", "rolls") if _roll(attack).to_hit else ("damage",)
    return tuple(
        f"{modifier.stat} {holder.name}"
        for holder, modifier, tests in in_force(creature)
        if modifier.stat in stats
        and isinstance(holder, Ability)
        and not holder.is_stance
        and is_steady(modifier.amount)
        and not has_dice(modifier.amount)
        and all(test.kind in ("type", "which") for test in tests)
    )


def _roll(attack: Ability) -> Roll:
    return attack.parts[0].roll or Roll()


def _rolling(attack: Ability, **changes: Any) -> Ability:
    return replace(attack, parts=(replace(attack.parts[0], roll=replace(_roll(attack), **changes)), *attack.parts[1:]))
