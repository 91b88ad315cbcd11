import msgspec
import pytest

from tests.rules.cast import brak, kara, ogre
from woundmark import ASPECT, DAGGERHEART, BadInput, Hit, Ruleset, house_rules


def test_no_changes_is_the_game_itself():
    assert (house_rules(""), house_rules('game = "aspect"')) == (DAGGERHEART, ASPECT)


@pytest.mark.parametrize(("value", "costs"), [("false", [3, 3]), ("true", [4, 4]), ('"characters"', [4, 3])])
def test_massive(value, costs):
    rules = house_rules(f"massive = {value}")
    assert [rules.resolve(Hit(32), target).hp_lost for target in (brak(), ogre())] == costs


@pytest.mark.parametrize(
    ("toml", "hit", "sheet", "damage"),
    [
        ('halves = "down"', Hit(17, half=True), {}, 3),
        ('halves = "down"', Hit(11, "fire"), {"resist": ["fire"]}, 0),
        ("vulnerability = 1.5", Hit(15, "fire"), {"vulnerable_to": ["fire"]}, 8),
        ("vulnerability = 1.1", Hit(60, "fire"), {"vulnerable_to": ["fire"]}, 55),
        ('types = ["Void"]', Hit(18, "void"), {"resist": ["void"]}, 4),
        ('types = ["force"]', Hit(18, "force"), {"resist": ["bludgeoning"]}, 8),
    ],
)
def test_arithmetic_and_types(toml, hit, sheet, damage):
    rules = house_rules(f'game = "aspect"\n{toml}')
    assert rules.resolve(hit, kara(rules, **sheet)).damage == damage


def test_classes_and_armor():
    rules = house_rules(
        "classes = { monk = { hp = 8, evasion = 13 }, guardian = { hp = 9 } }\n"
        'armor = { bark = { thresholds = "4/9", slots = 2, evasion = 1 }, chainmail = { slots = 6 } }'
    )
    made = [rules.character("Pell", "monk", armor="bark"), brak(rules=rules), brak()]
    numbers = [(c.hp.max, c.evasion, str(c.thresholds), c.armor.max) for c in made]
    assert numbers == [(8, 14, "5/10", 2), (9, 8, "8/16", 6), (7, 8, "8/16", 4)]
    assert msgspec.json.decode(msgspec.json.encode(rules), type=Ruleset) == rules


@pytest.mark.parametrize(
    ("toml", "hint"),
    [
        ("masive = true", "massive"),
        ("massive = ", "Cannot read"),
        ('game = "aspekt"', "aspect"),
        ('halves = "sideways"', "halves"),
        ("vulnerability = nan", "1 to 10"),
        ('types = ["direct"]', "damage type"),
        ("classes.monk.hp = 6", "evasion"),
        ("classes.bard.hp = 13", "1 to 12"),
        ('armor.bark.thresholds = "9/4"', "above Severe"),
        ('presets.bark = "redcue 2"', "reduce"),
        ('game = "aspect"\narmor.light.slots = 2', "slots"),
    ],
)
def test_bad_house_rules(toml, hint):
    with pytest.raises(BadInput, match=hint):
        house_rules(toml)


def test_a_type_that_is_also_an_amount_is_refused_unless_a_campaign_already_has_it():
    with pytest.raises(BadInput, match="fear"):
        house_rules('types = ["fear"]')
    rules = house_rules('types = ["fear"]', check=False)
    assert rules.resolve(Hit(8, "fear"), rules.adversary("Imp", hp=3, resist=["fear"])).damage == 4
