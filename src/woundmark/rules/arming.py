"""The attacks on a creature's sheet."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Damage, parse_damage
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.attack import Attack
from woundmark.rules.creature import Creature, Hit
from woundmark.rules.sheet import Sheet
from woundmark.rules.values import any_given, first
from woundmark.text import clean, fold, in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


def with_attacks(rules: "Ruleset", creature: Creature, sheet: Sheet) -> Creature:
    changes_standard = any_given(sheet.attack, sheet.to_hit, sheet.aspect, sheet.horde)
    if not (changes_standard or sheet.extra_attacks or sheet.remove_attacks):
        return creature
    removed = {creature.find_attack(name) for name in sheet.remove_attacks}
    attacks = [attack for place, attack in enumerate(creature.attacks) if place not in removed]
    if 0 in removed and attacks and attacks[0].to_hit is None:
        attacks[0] = replace(attacks[0], to_hit=creature.attacks[0].to_hit)
    if sheet.attack is not None:
        new = Attack.parse(sheet.attack)
        old = attacks[0] if attacks else new
        kept = replace(new, name=new.name or old.name, aspect=new.aspect or old.aspect)
        attacks[:1] = [replace(kept, to_hit=first(new.to_hit, old.to_hit))]
    for line in sheet.extra_attacks:
        new = Attack.parse(line)
        if not new.name:
            raise BadInput(f'A further attack needs a name, as in "Bite: {new}".')
        place = next((i for i, old in enumerate(attacks) if fold(old.name) == fold(new.name)), len(attacks))
        attacks[place : place + 1] = [new]
    if changes_standard:
        if not attacks:
            raise BadInput(f"{creature.name} has no attack for that to belong to.", needs="attack")
        to_hit, aspect = first(sheet.to_hit, attacks[0].to_hit), first(sheet.aspect, attacks[0].aspect)
        attacks[0] = replace(attacks[0], to_hit=to_hit, aspect=aspect)
    if len(attacks) > limits.ATTACKS:
        raise OverLimit(f"A creature can have at most {limits.ATTACKS} attacks.")
    horde = first(sheet.horde, creature.horde)
    return replace(
        creature,
        attacks=tuple(tidied(rules, attack) for attack in attacks),
        horde="" if fold(horde) in ("", "none") else str(_damage(rules, horde)),
    )


def tidied(rules: "Ruleset", attack: Attack) -> Attack:
    """The attack as it is stored, or a refusal of what this game cannot roll."""
    damage = _damage(rules, attack.damage)
    rules.check_hit(Hit(0, damage.type, attack.direct or damage.direct, lose_slot=attack.lose_slot))
    check_roll(rules, attack)
    modifier = attack.modifier
    return replace(
        attack,
        damage=str(replace(damage, direct=False)),
        direct=attack.direct or damage.direct,
        to_hit=None if attack.to_hit is None else str(modifier) if modifier.pools else modifier.bonus,
        name=attack.name and clean(attack.name, "An attack's name"),
        aspect=attack.aspect and fold(clean(attack.aspect, "An Aspect")),
        targets=in_range(attack.targets, "The targets", 1, limits.SCENE),
    )


def check_roll(rules: "Ruleset", attack: Attack) -> None:
    if (attack.to_hit is not None or attack.duality) and not rules.rolls_to_hit:
        raise BadInput(f"The {rules.game} game has no separate roll to hit.")
    if attack.aspect and "aspect" in rules.characters.lacks:
        raise BadInput(f"The {rules.game} game has no aspect.")
    if attack.advantage:
        in_range(abs(attack.advantage), "Advantage or disadvantage", 0, limits.ADVANTAGE)
    if isinstance(attack.to_hit, int):
        in_range(attack.to_hit, "The modifier to hit", -limits.NUMBER)


def _damage(rules: "Ruleset", text: str) -> Damage:
    damage = parse_damage(text)
    if damage.dice.max < 0:
        raise BadInput(f"Damage cannot be below 0, as {damage.dice} is.")
    return replace(damage, type=damage.type and "/".join(rules.spelled(damage.type)))
