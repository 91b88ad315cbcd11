"""Printed features as a creature's abilities."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import WoundmarkError
from woundmark.rules import Ability, Creature, Ruleset, Sheet
from woundmark.rules.notation import read_ability
from woundmark.statblocks.checked import checked_reading
from woundmark.statblocks.features import CONFIRMED, REWORDED, PrintedFeature
from woundmark.statblocks.prose import called, read_feature
from woundmark.text import clean, fold


def read_abilities(
    rules: Ruleset,
    owner: str,
    features: list[PrintedFeature],
    notices: list[str],
    *,
    adversary: bool = True,
    beside: Iterable[str] = (),
) -> list[Ability]:
    """`beside` are the texts of its other features, which help to tell what they call it."""
    names = called(owner, [*beside, *(feature.text for feature in features)])
    abilities = []
    for feature in features:
        ability = _ability(rules, owner, names, feature, notices)
        if not (adversary or feature.line):
            ability = _of_a_character(ability)
        confirmed, reworded = CONFIRMED in feature.status, REWORDED in feature.status
        corrected = ability.corrected and not confirmed  # a confirmed reading is exported as a line too
        abilities.append(replace(ability, confirmed=confirmed, reworded=reworded, corrected=corrected))
    return abilities


def _ability(rules: Ruleset, owner: str, names: str, feature: PrintedFeature, notices: list[str]) -> Ability:
    name = clean(feature.name, "A feature's name", limits.LINE)
    text = clean(feature.text, "A feature's text", limits.PROSE) if feature.text else ""
    label = clean(feature.label, "A feature's kind", limits.LINE) if feature.label else ""
    if feature.line:
        return replace(read_ability(rules, f"It: {feature.line}"), name=name, text=text, label=label, corrected=True)
    cost, uses = str(feature.cost or ""), str(feature.uses or "")
    if checked := checked_reading(rules, owner, name, label, text, cost=cost, uses=uses):
        return checked
    ability, said = read_feature(rules, names, name, label, text, cost=cost, uses=uses)
    ability = replace(ability, name=name)
    notices += (f"{owner}, {name}: {notice}." for notice in said)
    if (cost or uses) and ability.parts != read_feature(rules, names, name, label, text)[0].parts:
        # The label keeps what only the data said, for whenever the text is read again.
        stated = ", ".join(filter(None, [cost, uses]))
        return replace(ability, label=f"{label}{', ' if ':' in label else ': '}{stated}".removeprefix(": "))
    return ability


def _of_a_character(ability: Ability) -> Ability:
    """The reader speaks the GM's language, where "you" pay in Fear. Only what always holds is the same for both."""
    return ability if all(part.kind == "passive" for part in ability.parts) else _as_text(ability)


def _as_text(ability: Ability) -> Ability:
    return replace(ability, parts=(), left=(ability.text or ability.name,), published=False, on=True)


def with_printed(rules: Ruleset, creature: Creature, abilities: list[Ability], notices: list[str]) -> Creature:
    """A typed line of the same name corrects a feature. Anything else of the same name gets a number."""
    typed = {fold(each.name): each for each in creature.abilities if each.origin != "standard"}
    taken = {name for name, each in typed.items() if each.origin == "attack"}
    named = []
    for ability in abilities:
        names = (f"{ability.name[: limits.NAME]} {number}" if number > 1 else ability.name for number in count(1))
        name = next(name for name in names if fold(name) not in taken)
        taken.add(fold(name))
        old = typed.get(fold(name))
        if old and not ability.is_the_gms and old.parts != ability.parts:
            ability = replace(old, text=ability.text, label=ability.label)
        named.append(replace(ability, name=name, origin=old.origin if old else ""))
    return keeping_its_numbers(rules, creature, named, notices)


def keeping_its_numbers(rules: Ruleset, creature: Creature, abilities: list[Ability], notices: list[str]) -> Creature:
    """A stat block's numbers already hold the bonuses that always apply."""
    if not abilities:
        return creature
    try:
        after = rules.with_abilities(creature, abilities)
    except WoundmarkError:
        after = creature
        for ability in abilities:
            try:
                after = rules.with_abilities(after, [ability])
            except WoundmarkError as error:
                if ability.corrected:
                    raise
                after = rules.with_abilities(after, [_as_text(ability)])
                notices.append(f"{creature.name}, {ability.name}: it is left to the GM. {error}")
    final = Sheet(
        evasion=creature.evasion if after.evasion != creature.evasion else None,
        thresholds=str(creature.thresholds) if after.thresholds != creature.thresholds else None,
    )
    return after if final == Sheet() else rules.edit(after, final)
