"""Giving a creature abilities, and taking them away."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.ability import Ability, Origin
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.values import Status, Track
from woundmark.rules.sheets.checking import check_abilities
from woundmark.rules.sheets.derived import refit
from woundmark.rules.sheets.presets import abilities_of
from woundmark.rules.sheets.readings import barred, hope_slots, total_of
from woundmark.text import fold, same_words

_GEAR = ("weapon", "secondary", "armor")


def with_abilities(rules: Rules, creature: Creature, abilities: Iterable[Ability]) -> Creature:
    """Each replaces one of the same name, but the same ability again keeps its state."""
    return recalculate(rules, creature, merge(creature, abilities))


def places_of(creature: Creature, name: str) -> list[int]:
    """The ability of that name, or all the spells of that card."""
    spells = [place for place, ability in enumerate(creature.abilities) if same_words(ability.card, name)]
    if spells:
        return spells
    return [creature.find_ability(name)]


def with_features_from(rules: Rules, creature: Creature, origin: Origin, features: Iterable[str]) -> Creature:
    """With these in place of what its class, or its armor, gave it before. What stays keeps its state."""
    new = [ability for feature in features for ability in abilities_of(rules, feature, origin)]
    names = {ability.name for ability in new}
    gone = [ability for ability in creature.abilities if ability.origin == origin and ability.name not in names]
    return merge(without(creature, gone), new)


def merge(creature: Creature, new: Iterable[Ability]) -> Creature:
    """Add abilities by name. The standard attack is apart, and may share its name with one."""
    standard = [creature.standard] if creature.standard else []
    abilities = {fold(ability.name): ability for ability in creature.abilities[len(standard) :]}
    for ability in new:
        old = abilities.get(fold(ability.name))
        kept = ability if old is None else _of_one_name(old, ability)
        abilities[fold(kept.name)] = kept
    return replace(creature, abilities=(*standard, *abilities.values()))


def without(creature: Creature, gone: list[Ability]) -> Creature:
    names = {ability.name for ability in gone}
    return replace(
        creature,
        abilities=tuple(ability for ability in creature.abilities if ability not in gone),
        offers=tuple(offer for offer in creature.offers if offer.name not in names),
    )


def recalculate(rules: Rules, before: Creature, after: Creature) -> Creature:
    """`after`, checked, with the slots that its abilities add, no condition that they bar, and its numbers in step."""
    check_abilities(rules, after)
    most = rules.kind(after).most or limits.NUMBER
    more_hp = total_of(rules, after, "hp slots") - total_of(rules, before, "hp slots")
    more_stress = total_of(rules, after, "stress slots") - total_of(rules, before, "stress slots")
    if after.hope.max and hope_slots(rules, after) != hope_slots(rules, before):
        slots = max(0, hope_slots(rules, after) - after.scars)
        after = replace(after, hope=Track(slots, max(0, slots - after.hope.left)))
    if more_hp and after.has_hp and not after.is_companion:
        after = with_hp_max(after, max(1, min(most, after.hp.max + more_hp)))
    if more_stress:
        boxes = max(0, min(most, after.stress.max + more_stress))
        after = replace(after, stress=after.stress.resized(boxes))
    if after.conditions and (bars := barred(after)):
        after = replace(after, conditions=tuple(each for each in after.conditions if fold(each.name) not in bars))
    return refit(rules, after)


def with_hp_max(creature: Creature, boxes: int) -> Creature:
    """A longer track keeps its wounds, and is no way around a death move."""
    if creature.status not in ("standing", "defeated"):
        return replace(creature, hp=Track(boxes, boxes))
    hp = creature.hp.resized(boxes)
    status: Status = "defeated"
    if hp.left:
        status = "standing"
    elif creature.death_moves and creature.status == "standing":
        status = "death-move"
    return replace(creature, hp=hp, status=status)


def _of_one_name(old: Ability, new: Ability) -> Ability:
    """What goes on the sheet when an ability comes with the name of one that is there."""
    if old.origin != new.origin and old.origin in _GEAR and new.origin in _GEAR:
        return replace(new, name=f"{new.name} ({new.origin})")
    if new.text:
        if old.corrected and not new.parts:
            return replace(old, text=new.text, label=new.label)
        return new
    if new.parts and (new.parts, new.left) == (old.parts, old.left):
        return replace(old, domain=new.domain, is_spell=new.is_spell) if new.domain else old
    # A correction keeps the text and the card that it corrects.
    if not new.domain:
        new = replace(new, domain=old.domain, is_spell=old.is_spell)
    return replace(
        new,
        name=old.name,
        text=old.text,
        label=old.label,
        card=new.card or old.card,
        corrected=new.corrected or bool(old.text),
    )
