"""Printed features as a creature's abilities, and an account of how much of them plays."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import WoundmarkError
from woundmark.rules import Ability, Creature, Ruleset, Sheet
from woundmark.rules.model.ability import Plays
from woundmark.rules.model.parts import PROTECTING
from woundmark.rules.notation import read_ability
from woundmark.statblocks.checked import checked_reading
from woundmark.statblocks.features import PrintedFeature
from woundmark.statblocks.prose import read_feature
from woundmark.text import clean, fold


class Summary(Struct, frozen=True):
    """Of the features that have a text: how many play how far, and by creature and feature the sentences left."""

    counts: dict[Plays, int]
    left: dict[str, dict[str, tuple[str, ...]]]

    @classmethod
    def of(cls, creatures: Iterable[Creature]) -> "Summary":
        printed = [(creature.name, ability) for creature in creatures for ability in creature.abilities if ability.text]
        counts, left = Counter(ability.plays for _, ability in printed), dict[str, dict[str, tuple[str, ...]]]()
        for name, ability in printed:
            if ability.left:
                left.setdefault(name, {})[ability.name] = ability.left
        return cls({plays: counts[plays] for plays in get_args(Plays)}, left)


def read_abilities(
    rules: Ruleset, owner: str, features: list[PrintedFeature], notices: list[str], *, adversary: bool = True
) -> list[Ability]:
    abilities = [_ability(rules, owner, feature, notices) for feature in features]
    return abilities if adversary else [each if each.corrected else _of_a_character(each) for each in abilities]


def _ability(rules: Ruleset, owner: str, feature: PrintedFeature, notices: list[str]) -> Ability:
    name, label = clean(feature.name, "A feature's name", limits.LINE), feature.label
    text = feature.text and clean(feature.text, "A feature's text", limits.PROSE)
    label = label and clean(label, "A feature's kind", limits.LINE)
    if feature.line:
        return replace(read_ability(rules, f"It: {feature.line}"), name=name, text=text, label=label, corrected=True)
    cost, uses = str(feature.cost or ""), str(feature.uses or "")
    if checked := checked_reading(rules, owner, name, label, text, cost=cost, uses=uses):
        return checked
    ability, said = read_feature(rules, owner, name, label, text, cost=cost, uses=uses)
    ability = replace(ability, name=name)
    notices += (f"{owner}, {name}: {notice}." for notice in said)
    if (cost or uses) and ability.parts != read_feature(rules, owner, name, label, text)[0].parts:
        # The label keeps what only the data said, for whenever the text is read again.
        stated = ", ".join(filter(None, [cost, uses]))
        return replace(ability, label=f"{label}{', ' if ':' in label else ': '}{stated}".removeprefix(": "))
    return ability


def _of_a_character(ability: Ability) -> Ability:
    """The reader speaks the GM's language, where "you" pay in Fear. Only what always holds is the same for both."""
    return ability if all(part.kind == "passive" for part in ability.parts) else _as_text(ability)


def _as_text(ability: Ability) -> Ability:
    return replace(ability, parts=(), left=(ability.text or ability.name,), on=True)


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
        if old and not ability.corrected and old.parts != ability.parts:
            ability = replace(old, text=ability.text, label=ability.label)
        named.append(replace(ability, name=name, origin=old.origin if old else ""))
    return _keeping_its_numbers(rules, creature, named, notices)


def reread(rules: Ruleset, creature: Creature) -> Creature:
    """Read the text of each ability again, unless its line was typed. What has been used stays used."""
    fresh = []
    for old in creature.abilities:
        if _was_read(rules, creature, old):
            printed = (creature.name_in_text, old.name, old.label, old.text)
            new = checked_reading(rules, *printed) or read_feature(rules, *printed)[0]
            new = new if creature.adversary else _of_a_character(new)
            if _was_edited(old, new):
                fresh.append(replace(old, corrected=True))
                continue
            on = old.on if old.is_stance == new.is_stance else new.on
            fresh.append(replace(old, parts=new.parts, left=new.left, on=on, used=min(old.used, new.limit[0])))
    bare = {ability.name for ability in fresh}
    emptied = tuple(replace(a, parts=()) if a.name in bare and not a.origin else a for a in creature.abilities)
    return _keeping_its_numbers(rules, replace(creature, abilities=emptied), fresh, [])


def _was_read(rules: Ruleset, creature: Creature, ability: Ability) -> bool:
    """Whether it came from a stat block's text, and not from a typed line, a sheet or the book's presets."""
    if ability.corrected or ability.origin or ability.card:
        return False
    if fold(ability.name) in rules.book.presets and not (creature.adversary and (ability.text or ability.label)):
        return False
    return bool(ability.text) or not ability.parts


def _was_edited(old: Ability, new: Ability) -> bool:
    """Format 1 did not say which lines were typed. One is, if it protects in a way that its text does not."""
    before, after = ({(m.stat, m.amount) for part in each.parts for m in part.modifiers} for each in (old, new))
    return old.kind in ("passive", "defense") and any(stat in PROTECTING for stat, _ in before - after)


def _keeping_its_numbers(rules: Ruleset, creature: Creature, abilities: list[Ability], notices: list[str]) -> Creature:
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
