"""A character built from its choices, as if each had been typed in turn."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import WoundmarkError
from woundmark.rules import Creature, Ruleset, Sheet
from woundmark.rules.model.values import Track
from woundmark.statblocks import attacks, values
from woundmark.statblocks.characters.choices import ChosenOptions
from woundmark.statblocks.characters.references import Reference
from woundmark.statblocks.records import Texts
from woundmark.text import fold, listed, quoted

# For each number that a level-up can raise: the field that gives the rise, and what histories call it.
_ADVANCEMENTS = {
    "hp": ("hp_bonus", ("hitpoint", "hitpoints", "hp")),
    "stress": ("stress_bonus", ("stress",)),
    "evasion": ("evasion_bonus", ("evasion",)),
    "proficiency": ("proficiency_bonus", ("proficiency",)),
}
_MOST_COPIES = 99


def build(rules: Ruleset, choices: ChosenOptions, sheet: Sheet, texts: Texts, notices: list[str]) -> Creature:
    """The `sheet` comes last, since the numbers that a file states already hold every bonus."""
    builder = _Builder(rules, _with_class(rules, choices, texts), notices)
    for field, name in choices.options.items():
        if name:
            builder.edit(name, Sheet.read({field: name}))
    for hand, gear in sorted(choices.gear.items(), key=lambda pair: pair[0] == "secondary"):
        builder.equip(hand, gear, sheet)
    for name, count in choices.presets.items():
        is_consumable = "consumable" in rules.book.presets[name].line
        builder.edit(name, Sheet(features=[name] * (min(count, _MOST_COPIES) if is_consumable else 1)))
    for feature in choices.own_features.values():
        builder.add_line(feature)
    if "spellcast" in texts:
        builder.edit(texts["spellcast"], Sheet(spellcast=texts["spellcast"]))
    builder.advance(choices, texts)
    builder.creature = with_vault(rules, builder.creature, choices.vault)
    creature = rules.edit(builder.creature, replace(sheet, traits=texts.get("traits")))
    creature = _scarred(creature, int(texts.get("scars", 0)))
    notices += (f"{creature.name} {notice}" for notice in _notices(choices, sheet, texts))
    return creature


def with_vault(rules: Ruleset, creature: Creature, cards: list[str]) -> Creature:
    for card in cards:
        if any(ability.on and fold(ability.card or ability.name) == fold(card) for ability in creature.abilities):
            creature = rules.switch_feature(creature, card, on=False).target
    return creature


def _with_class(rules: Ruleset, choices: ChosenOptions, texts: Texts) -> Creature:
    """With its traits as they are before any gear changes them."""
    chosen = choices.character_class
    fields = {"name": texts.get("name", ""), "level": texts.get("level", "")}
    fields["traits"] = texts.get("base_traits", texts.get("traits", ""))
    if isinstance(chosen, Reference):
        fields["hp"] = chosen.detail("hp", "hitpoints", "startinghitpoints") or texts.get("hp", "")
        fields["evasion"] = chosen.detail("evasion", "startingevasion")
    elif chosen:
        fields["class"] = chosen
    else:
        fields["hp"] = texts.get("hp", "")
    return rules.creature(Sheet.read(fields))


class _Builder:
    def __init__(self, rules: Ruleset, creature: Creature, notices: list[str]) -> None:
        self._rules, self.creature, self._notices = rules, creature, notices

    def edit(self, what: str, sheet: Sheet) -> None:
        """One choice that the rules refuse is named, and stops none of the others."""
        try:
            self.creature = self._rules.edit(self.creature, sheet)
        except WoundmarkError as error:
            self._notices.append(f"{self.creature.name} comes in without {quoted(what)}. {error}")

    def equip(self, hand: str, gear: str | Reference, stated: Sheet) -> None:
        if isinstance(gear, Reference):
            self._equip_own(hand, gear)
            self.add_line(gear)
        elif hand != "armor":
            self.edit(gear, Sheet.read({hand: gear}))
        elif gear in self._rules.book.armor and self._rules.book.armor[gear].slots is None:
            self.edit(gear, Sheet(armor=gear, armor_slots=stated.armor_slots))
        else:
            self.edit(gear, Sheet(armor=gear))

    def add_line(self, option: Reference) -> None:
        """What the file says that an option of its own adds to the sheet."""
        if line := option.detail("line"):
            is_weapon = any(fold(ability.name) == fold(option.title) for ability in self.creature.attacks)
            name = f"{option.title} (feature)" if is_weapon else option.title
            self.edit(option.name, Sheet(features=[f"{name}: {line}"]))

    def advance(self, choices: ChosenOptions, texts: Texts) -> None:
        creature, most = self.creature, self._rules.characters.most or limits.NUMBER
        now = {"hp": creature.hp.max, "stress": creature.stress.max, "evasion": creature.evasion}
        now["proficiency"] = self._rules.proficiency(creature)
        for field, (bonus_field, kinds) in _ADVANCEMENTS.items():
            bonus = int(texts.get(bonus_field, sum(choices.advancements.get(kind, 0) for kind in kinds)))
            if bonus and (base := now[field]) is not None:
                raised = base + bonus if field == "evasion" else min(most, base + bonus)
                self.edit(f"{field} {bonus:+}", Sheet.read({field: str(raised)}))

    def _equip_own(self, hand: str, gear: Reference) -> None:
        if hand == "armor":
            if thresholds := _base_thresholds(gear):
                self.edit(gear.name, Sheet(armor=thresholds))
                score = gear.detail("basescore", "score", "armorscore", "slots")
                slots = self.creature.armor.max + int(score) if score.isdecimal() else None
                self.edit(gear.name, Sheet(armor_slots=slots))
        elif line := _attack_line(gear):
            self.edit(gear.name, Sheet(attack=line) if hand == "weapon" else Sheet(extra_attacks=[line]))
            # A typed attack is taken to hold its owner's bonuses, and a weapon's dice do not.
            abilities = tuple(replace(ability, holds=()) for ability in self.creature.abilities)
            self.creature = replace(self.creature, abilities=abilities)


def _base_thresholds(armor: Reference) -> str:
    given = armor.details.get("basethresholds", armor.details.get("thresholds"))
    if isinstance(given, dict):
        given = [given.get("major"), given.get("severe")]
    return values.thresholds(given) if given else ""


def _attack_line(weapon: Reference) -> str:
    damage, trait = weapon.detail("damage"), weapon.detail("trait").casefold()
    if not damage:
        return ""
    parts = {"damage": damage, "damage_type": weapon.detail("damagetype"), "range": weapon.detail("range")}
    line = attacks.line_of({"weapon": weapon.title, **parts})
    return f"{line}, attack with {trait}" if trait else line


def _scarred(creature: Creature, scars: int) -> Creature:
    """Each takes a Hope slot for good."""
    slots = max(0, creature.hope.max - scars)
    return replace(creature, scars=scars, hope=Track(slots, slots - min(slots, creature.hope.left)))


def _notices(choices: ChosenOptions, sheet: Sheet, texts: Texts) -> list[str]:
    notices = list(choices.notices)
    if choices.unknown:
        lacking = "; ".join(f"{what} {', '.join(dict.fromkeys(names))}" for what, names in choices.unknown.items())
        notices.append(
            f"has options that the book lacks: {lacking}. Only the numbers that the file gives for them count."
        )
    armor = choices.gear.get("armor")
    if isinstance(armor, Reference) and not (_base_thresholds(armor) or sheet.thresholds):
        notices.append("comes in with the thresholds of no armor. Give its armor's before it is hit.")
    if choices.left_out:
        notices.append(f"carries what its sheet does not keep: {listed(dict.fromkeys(choices.left_out))}.")
    return notices
