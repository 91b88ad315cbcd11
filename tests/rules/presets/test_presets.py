"""Every line of the book reads, prints and plays. The cases come from the data, so a new preset is tested at once."""

import pytest
from msgspec.structs import replace

from tests.rules.presets.situations import FOE, NEEDS, SITUATIONS, hero, hollow, outcome
from tests.rules.presets.stage import RULES, Loaded, Stage
from woundmark.dice import RandomDice
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import CARDS
from woundmark.rules.model.parts import Give
from woundmark.rules.notation import print_ability, read_ability
from woundmark.rules.sheets.presets import abilities_of

BOOK = RULES.book
GEAR = [*BOOK.weapons.values(), *BOOK.armor.values()]
WHOLE_LINES = sorted({feature for gear in GEAR for feature in gear.features if ":" in feature})
ABILITIES = [
    *(read_ability(RULES, f"{preset.name}: {preset.line}") for preset in BOOK.presets.values() if preset.line),
    *(read_ability(RULES, line) for line in WHOLE_LINES),
]
# These need more around them than a short scene gives. Each has a known answer of its own.
TESTED_APART = {
    "Ambush", "Backstab", "Scorpion's Poise", "I Am the Weapon", "Bare Hands", "Howling Rampage", "Resurrection",
    "Hopekeeper Locket", "Loyal Friend", "Ice Spike", "Teleport", "Efficient", "Nimble Fingers", "Internal Compass",
    "Feline Instincts", "Endless Charisma", "Stealth Expertise", "Support Tank", "Fortune-Favored", "Twin Fang",
    "Enchanted Aid", "Martial Preparation", "Defensive Stance", "Change Shape",
}  # fmt: skip
WEAPON_FEATURES = {feature.partition(":")[0] for weapon in BOOK.weapons.values() for feature in weapon.features}


def changes_a_number(ability, plain):
    """Against the same ability with no effects, so that paying for it is not enough, unless that is all it does."""
    ability = replace(ability, origin="weapon" if ability.name in WEAPON_FEATURES else "")
    for amount in CARDS:
        if amount in print_ability(ability):
            loadout = [Ability(f"Card {number}", domain=amount.removesuffix(" cards")) for number in range(4)]
            plain = RULES.with_abilities(plain, loadout)
    able = RULES.with_abilities(plain, [ability])
    if any(part.effects for part in ability.parts):
        plain = replace(plain, abilities=(*plain.abilities, hollow(ability)))
    option = "1" if "either" in print_ability(ability) else None
    return any(
        outcome(able, ability.name, situation, option).numbers()
        != outcome(plain, ability.name, situation, option).numbers()
        for situation in SITUATIONS
    )


def test_every_line_prints_and_reads_back():
    weapons = [read_ability(RULES, f"{weapon.name}: {weapon.line}") for weapon in BOOK.weapons.values()]
    played = [ability for ability in ABILITIES + weapons if ability.parts]
    assert [a.name for a in played if read_ability(RULES, print_ability(a)).parts != a.parts] == []


def test_every_name_that_the_book_gives_is_a_preset():
    rows = [*BOOK.classes.values(), *BOOK.subclasses.values(), *GEAR]
    lists = [*(row.features for row in rows), *BOOK.ancestries.values(), *(p.spells for p in BOOK.presets.values())]
    names = {name for features in lists for name in features if ":" not in name}
    assert names - {preset.name for preset in BOOK.presets.values()} == set()


def test_no_condition_has_the_name_of_a_preset_that_gives_it():
    """`ends` and tokens go by name, and would reach the wrong one. An assassin's mark is only ever on a foe."""
    effects = [(a.name, effect) for a in ABILITIES for p in a.parts for effect in p.every_effect()]
    given = [(name, e.name) for name, e in effects if isinstance(e, Give) and e.name != "Marked for Death"]
    assert given and [name for name, condition in given if name == condition] == []


@pytest.mark.parametrize(
    "ability",
    [ability for ability in ABILITIES if ability.plays in ("whole", "part") and ability.name not in TESTED_APART],
    ids=lambda a: a.name,
)
def test_a_preset_changes_a_number(ability):
    sheets = [{}, {"weapon": "Hand Runes"}, {"armor": "none"}]
    assert any(changes_a_number(ability, hero(needs=NEEDS.get(ability.name), **sheet)) for sheet in sheets)


def test_every_weapon_wounds_and_every_armor_is_worn():
    for weapon in BOOK.weapons.values():
        stage = Stage(RULES.character("Hero", hp=6, spellcast="instinct", weapon=weapon.name), FOE)
        stage.play("attack", "Hero", "Foe")
        assert stage["Foe"].hp.marked or stage["Foe"].stress.marked, weapon.name
    for name, armor in BOOK.armor.items():
        wearer = RULES.character("Hero", hp=6, evasion=10, armor=name, traits="strength +1")
        major = armor.thresholds[0].major + 1 + ("Attuned" in armor.features)
        assert (wearer.thresholds.major, wearer.armor.max) == (major, armor.slots or 4), name


@pytest.mark.parametrize("level", [1, 5, 10])
@pytest.mark.parametrize("character_class", BOOK.classes)
def test_a_round_with_each_class(character_class, level):
    subclass = next((name for name, each in BOOK.subclasses.items() if each.of == character_class), None)
    place = list(BOOK.classes).index(character_class)
    cards = [p.name for p in BOOK.presets.values() if p.group == "card" and p.level <= level][place::13][-5:]
    later = [p.name for p in BOOK.presets.values() if p.of == subclass and level == 10]
    sheet = {"subclass": subclass} if subclass else {}
    character = RULES.character(
        "Hero",
        character_class,
        level=level,
        ancestry=list(BOOK.ancestries)[place],
        traits="agility +2, strength +2, finesse +1, instinct +1, presence +1",
        weapon={1: "Broadsword", 5: "Advanced Greatsword", 10: "Legendary Rapier"}[level],
        armor={1: "leather", 5: "spiked plate", 10: "full fortified"}[level],
        features=[*cards, *later, "Health Potion"],
        auto=True,
        **sheet,
    )
    assert {a.name for card in cards for a in abilities_of(RULES, card)} <= {a.name for a in character.abilities}
    stage = Stage(character, FOE)
    stage.do("new_session", dice=RandomDice(level))
    stage.play("attack", "Hero", "Foe")
    assert stage["Foe"].hp.marked > 0
    told = len(stage.steps)
    stage.play("attack", "Foe", "Hero", dice=Loaded(d20=20))
    assert not stage["Hero"].waiting and any(step.kind == "lost" for step in stage.steps[told:])
    stage.use("Hero", "Health Potion")
    assert stage["Hero"].hp.marked == 0
