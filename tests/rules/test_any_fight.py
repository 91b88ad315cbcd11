"""Whatever abilities meet in a scene, and whatever the table says, the rules play it or refuse it."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.rules.lines import readable
from tests.rules.table import Table
from woundmark import WoundmarkError, ruleset
from woundmark.rules import Scene, Sheet

NAMES = ["Ann", "Bo", "Ogre", "Rat"]


def seat(rules, random, name):
    sheet = {"hp": 9, "stress": 4, "evasion": 9, "thresholds": "5/10", "attack": f"2d4+6 {random.choice(rules.types)}"}
    if rules.rolls_to_hit and name in NAMES[:2]:
        sheet |= {"armor_slots": random.choice([0, 2]), "spellcast": "agility"}
    creature = (rules.character if name in NAMES[:2] else rules.adversary)(name, **sheet)
    for line in random.sample(readable(rules.game, 600), 7):
        with suppress(WoundmarkError):
            creature = rules.edit(creature, Sheet(features=[line]))
    return creature


def move(table, random):
    pick = random.choice
    who, targets = pick(table.scene.creatures), random.sample(NAMES, pick([1, 1, 2]))
    ability = pick([each.name for each in (*who.abilities, *who.conditions, *who.offers, *who.offers)])
    extras = pick([{}, {}, {"spend": 2}, {"option": "1"}, {"anyway": True}, {"slots": 1}, {"failed": tuple(targets)}])
    extras |= pick([{}, {}, {}, {"boosts": (ability,)}, {"tag_team": "Bo"}, {"rolled": "14 fear"}, {"damage": "7"}])
    pick(
        [
            lambda: table.attack(who.name, *targets, **extras),
            lambda: table.attack(who.name, *targets),
            lambda: table.use(who.name, ability, *targets, **extras),
            lambda: table.use(who.name, ability, targets[0]),
            lambda: table.use(who.name, ability, **extras),
            lambda: table.hit(targets[0], f"9 {table.rules.types[0]}", by=pick([None, who.name])),
            lambda: table.check(who.name, reaction=pick([False, True])),
            lambda: table.choose(who.name, pick([0, 1]), *pick([(), (ability,)])),
            lambda: table.do("question", who.name),
            lambda: table.do("switch", who.name, ability, pick([False, True])),
            lambda: table.do(pick(["mark", "heal"]), targets, 2, pick(["hp", "stress"])),
            lambda: table.do(*pick([("end_scene",), ("new_session",), ("rest", pick(list(table.rules.rests)))])),
        ]
    )()


def fight(game, seed):
    rules, random = ruleset(game), Random(seed)
    table = Table(
        *(seat(rules, random, name) for name in NAMES), rules=rules, library=[seat(rules, random, "Imp")], seed=seed
    )
    played = 0
    for _ in range(40):
        with suppress(WoundmarkError):
            move(table, random)
            played += 1
            assert "{" not in table.text
            assert msgspec.json.decode(msgspec.json.encode(table.scene), type=Scene) == table.scene
    return played


@pytest.mark.parametrize("game", ["daggerheart", "aspect"])
def test_random_abilities_in_random_scenes(game):
    assert sum(fight(game, seed) for seed in range(30)) > 200
