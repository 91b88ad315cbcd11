"""Giving a creature abilities, and taking them away."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import NotAllowed
from woundmark.rules.model.ability import Ability, Origin
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.steps import step
from woundmark.rules.model.values import Track
from woundmark.rules.sheets.checking import check_abilities
from woundmark.rules.sheets.derived import refit
from woundmark.rules.sheets.presets import abilities_of
from woundmark.rules.sheets.readings import total_of
from woundmark.text import fold, in_range, same_words

_REDUCTION = "Reduction"


def with_abilities(rules: Rules, creature: Creature, abilities: Iterable[Ability]) -> Creature:
    """Each replaces one of the same name, but the same ability again keeps its state."""
    return settled(rules, creature, merged(creature, abilities))


def add_feature(rules: Rules, creature: Creature, feature: str) -> Outcome:
    """Give a preset, or a line. A line corrects an ability of the same name, and a consumable again is one more."""
    from woundmark.rules.notation import print_parts

    new = abilities_of(rules, feature)
    after = with_abilities(rules, creature, [_one_more(creature, ability) for ability in new])
    told = [step("feature_added", feature=ability.name, effect=print_parts(ability.parts)) for ability in new]
    return Outcome(after, tuple(told))


def remove_feature(rules: Rules, creature: Creature, name: str) -> Outcome:
    gone = [creature.abilities[place] for place in places_of(creature, name)]
    if creature.standard in gone:
        raise NotAllowed(f"{gone[0].name} is {creature.name}'s standard attack. Edit the sheet to change it.")
    after = settled(rules, creature, without(creature, gone))
    return Outcome(after, tuple(step("feature_removed", feature=ability.name) for ability in gone))


def places_of(creature: Creature, name: str) -> list[int]:
    """The ability of that name, or all the spells of that card."""
    card = [
        place for place, ability in enumerate(creature.abilities) if ability.card and same_words(ability.card, name)
    ]
    return card or [creature.find_ability(name)]


def with_features(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    """Add the sheet's features. Its resistances, its reduction and an adversary's traits are abilities too."""
    from woundmark.rules.notation import read_ability, read_parts

    in_range(len(sheet.features) + len(sheet.notes), "The number of abilities", 0, limits.ABILITIES)
    creature = merged(creature, [note.ability() for note in sheet.notes])
    for line in sheet.features:
        creature = merged(creature, [_one_more(creature, ability) for ability in abilities_of(rules, line)])
    defenses = {"Resists": sheet.resist, "Immune to": sheet.immune, "Vulnerable to": sheet.vulnerable_to}
    for words, texts in defenses.items():
        kinds = [kind for text in texts for kind in read_parts(rules, f"resist {text}")[0].modifiers[0].words]
        creature = merged(creature, [read_ability(rules, f"{words} {kind}: {words} {kind}") for kind in kinds])
    if sheet.reduce is not None:
        amount = str(parse(str(sheet.reduce)))
        creature = _trait(rules, creature, _REDUCTION, amount != "0" and f"{_REDUCTION}: reduce {amount}")
    if (minion := sheet.minion) is not None:
        line = f"Minion ({minion}): minion {minion}" if in_range(minion, "Minion") else ""
        creature = _trait(rules, creature, "Minion (", line)
    if (actions := sheet.relentless) is not None:
        line = f"Relentless ({actions}): relentless {actions}" if in_range(actions, "Relentless", 1, 20) > 1 else ""
        creature = _trait(rules, creature, "Relentless (", line)
    if sheet.horde is not None:
        weaker = fold(sheet.horde) not in ("", "none") and f"{sheet.horde} instead, only standard, if bloodied"
        dice = weaker and read_parts(rules, weaker)[0].modifiers[0].amount
        creature = _trait(rules, creature, "Horde (", weaker and f"Horde ({dice}): {weaker}")
    return creature


def swapped(rules: Rules, creature: Creature, origin: Origin, features: Iterable[str]) -> Creature:
    """With these in place of what its class, or its armor, gave it before. What stays keeps its state."""
    new = [ability for feature in features for ability in abilities_of(rules, feature, origin)]
    names = {ability.name for ability in new}
    return merged(without(creature, [a for a in creature.abilities if a.origin == origin and a.name not in names]), new)


def merged(creature: Creature, new: Iterable[Ability]) -> Creature:
    standard = [creature.standard] if creature.standard else []
    abilities = {fold(ability.name): ability for ability in creature.abilities[len(standard) :]}
    for ability in new:
        old = abilities.get(fold(ability.name))
        if old and old.origin != ability.origin and {old.origin, ability.origin} <= {"weapon", "secondary", "armor"}:
            ability = replace(ability, name=f"{ability.name} ({ability.origin})")
        elif old and ability.parts and old.parts == ability.parts and not (ability.text or old.left != ability.left):
            continue
        elif old and not ability.text:  # a correction keeps the text that it corrects
            ability = replace(ability, name=old.name, text=old.text, label=old.label, card=ability.card or old.card)
            ability = replace(ability, corrected=ability.corrected or bool(old.text))
        elif old and old.corrected and not ability.parts:
            ability = replace(old, text=ability.text, label=ability.label)
        abilities[fold(ability.name)] = ability
    return replace(creature, abilities=(*standard, *abilities.values()))


def without(creature: Creature, gone: list[Ability]) -> Creature:
    names = {ability.name for ability in gone}
    return replace(
        creature,
        abilities=tuple(ability for ability in creature.abilities if ability not in gone),
        offers=tuple(offer for offer in creature.offers if offer.name not in names),
    )


def settled(rules: Rules, before: Creature, after: Creature) -> Creature:
    """`after`, checked, with the slots that its abilities now add, and its numbers in step."""
    check_abilities(rules, after)
    most = rules.kind(after).most or limits.NUMBER
    hp, stress = (total_of(rules, after, s) - total_of(rules, before, s) for s in ("hp slots", "stress slots"))
    if hp and after.has_hp:
        after = with_hp_max(after, max(1, min(most, after.hp.max + hp)))
    if stress:
        after = replace(after, stress=after.stress.resized(max(0, min(most, after.stress.max + stress))))
    return refit(rules, after)


def with_hp_max(creature: Creature, boxes: int) -> Creature:
    """A longer track keeps its wounds, and is no way around a death move."""
    if creature.status not in ("standing", "defeated"):
        return replace(creature, hp=Track(boxes, boxes))
    hp = creature.hp.resized(boxes)
    down = "death-move" if creature.death_moves and creature.status == "standing" else "defeated"
    return replace(creature, hp=hp, status="standing" if hp.left else down)


def _one_more(creature: Creature, new: Ability) -> Ability:
    old = next((ability for ability in creature.abilities if ability.name == new.name), None)
    if old is None or not (old.limit[1] == new.limit[1] == "consumable"):
        return new
    count = in_range(old.limit[0] - old.used + new.limit[0], "The count", 1, 99)
    return replace(new, parts=tuple(replace(part, uses=count) if part.uses else part for part in new.parts))


def _trait(rules: Rules, creature: Creature, prefix: str, line: str | bool) -> Creature:
    from woundmark.rules.notation import read_ability

    new = [replace(read_ability(rules, line), corrected=True)] if isinstance(line, str) else []
    old = [a for a in creature.abilities if a.name == prefix or (prefix.endswith("(") and a.name.startswith(prefix))]
    return merged(without(creature, [a for a in old if not new or a.name != new[0].name]), new)
