"""Reading a creature's features again: as they stand, or in the GM's own words."""

from functools import partial

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.model.parts import Stat
from woundmark.statblocks import values
from woundmark.statblocks.abilities import keeping_its_numbers, read_abilities
from woundmark.statblocks.features import PrintedFeature, from_line
from woundmark.statblocks.prose import stopped_at
from woundmark.text import fold, quoted


def reread(rules: Ruleset, creature: Creature) -> Creature:
    """Read the text of each ability again, unless its line was typed or confirmed. What has been used stays used."""
    fresh = []
    for old in creature.abilities:
        if _was_read(rules, creature, old):
            new = _read(rules, creature, old, [])
            fresh.append(replace(old, corrected=True) if _was_edited(old, new) else new)
    return _with_readings(rules, creature, fresh, [])


def reword(rules: Ruleset, creature: Creature, line: str, notices: list[str]) -> tuple[Creature, Ability]:
    """Give a feature the words in `Name: its text`, and read them. With a new name, it is a new feature."""
    line = values.prose(line)  # it may be pasted with its markup
    typed = from_line(line, "")
    if not typed.text or typed.text == line:
        raise BadInput(f'Write "Name: its text", such as "Hide: It has resistance to magic.", not {quoted(line)}.')
    old = _namesake(creature, typed.name)
    label = typed.label or _label_for(old, typed.text)
    worded = replace(old, text=typed.text, label=label, origin="", card="", reworded=True)
    new = _read(rules, creature, worded, notices)
    if not (new.parts or new.published) and (words := stopped_at(rules, creature.name_in_text, label, new.text)):
        notices.append(f'Reading stopped at "{words}". Try other words there.')
    after = _with_readings(rules, creature, [new], notices)
    return after, next(each for each in reversed(after.abilities) if each.name == old.name)


def _namesake(creature: Creature, name: str) -> Ability:
    """Only the whole name counts, since part of one may be meant as a new feature's."""
    named = [ability for ability in creature.abilities if fold(ability.name) == fold(name)]
    if not named:
        return Ability(name)
    if named[-1].origin == "standard":
        raise NotAllowed(f"{named[-1].name} is {creature.name}'s standard attack. Edit the sheet to change it.")
    return named[-1]


def _label_for(old: Ability, text: str) -> str:
    """A countdown that was printed beside the kind stays, unless the new words open with their own."""
    opening = text.partition("(")[0].strip().casefold()
    return old.label.partition(":")[0] if opening.endswith("countdown") else old.label


def _read(rules: Ruleset, creature: Creature, old: Ability, notices: list[str]) -> Ability:
    """`old` as its text now reads, with what play has done to it."""
    feature = PrintedFeature(old.name, text=old.text, limit=old.label)
    beside = [each.text for each in creature.abilities if each.name != old.name]
    read = partial(read_abilities, rules, adversary=creature.adversary, beside=beside)
    [new] = read(creature.name_in_text, [feature], notices)
    if old.reworded and not new.published and creature.kind_name != creature.name_in_text:
        # The GM may have called it by its present name.
        [other] = read(creature.kind_name, [feature], [])
        new = min(new, other, key=lambda each: (not each.published, sum(map(len, each.left))))
    return replace(
        old,
        parts=new.parts,
        text=new.text,
        left=new.left,
        published=new.published,
        corrected=False,
        confirmed=False,
        on=old.on if old.is_stance == new.is_stance else new.on,
        used=min(old.used, new.limit[0]),
    )


def _with_readings(rules: Ruleset, creature: Creature, fresh: list[Ability], notices: list[str]) -> Creature:
    """Each takes the place of its namesake. An offer of a part that has changed is withdrawn."""
    new = {ability.name: ability for ability in fresh}
    abilities, changed = [], set()
    for old in creature.abilities:
        if old.name in new and old.origin != "standard":
            abilities.append(replace(new[old.name], parts=()))  # its parts are then checked, as any new ones are
            if old.parts != new[old.name].parts:
                changed.add(old.name)
        else:
            abilities.append(old)
    offers = tuple(offer for offer in creature.offers if offer.name not in changed)
    return keeping_its_numbers(rules, replace(creature, abilities=tuple(abilities), offers=offers), fresh, notices)


def _was_read(rules: Ruleset, creature: Creature, ability: Ability) -> bool:
    """Whether it came from a stat block's text, and not from a typed line, a sheet or the book's presets."""
    if ability.corrected or ability.confirmed or ability.origin or ability.card:
        return False
    if ability.reworded:
        return True
    if fold(ability.name) in rules.book.presets and not (creature.adversary and (ability.text or ability.label)):
        return False
    return bool(ability.text) or not ability.parts


def _was_edited(old: Ability, new: Ability) -> bool:
    """Format 1 did not say which lines were typed. One was, if it protects otherwise than its text does."""
    before, after = _protection(old), _protection(new)
    return old.kind in ("passive", "defense") and bool(after) and bool(before - after)


def _protection(ability: Ability) -> set[tuple[Stat, str]]:
    modifiers = [modifier for part in ability.parts for modifier in part.modifiers]
    return {(modifier.stat, modifier.amount) for modifier in modifiers if modifier.kind.protects}
