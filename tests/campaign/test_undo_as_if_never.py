"""After an undo, the campaign is what its other entries give without that one. Or else the undo is refused."""

from random import Random

import pytest

from woundmark import DAGGERHEART, NotAllowed, Sheet, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c

FOE = {"adversary": True, "hp": 7, "stress": 4, "evasion": 9, "thresholds": "6/12", "attack": "1d8 phy", "to_hit": 6}
HERO = {"armor": "leather", "attack": "1d8 phy", "to_hit": 3, "hope": 6}
CAST = [
    Sheet("Mira", "wizard", features=["Cheer: allies clear 1 stress"], **HERO),
    Sheet("Vera", "guardian", subclass="vengeance", features=["I Am Your Shield"], **HERO),
    Sheet("Oda", "rogue", features=["Grieve: when an ally marks hp, twice per scene, marks 1 stress"], **HERO),
    Sheet("Drake", features=["Breath: when it acts, once per scene, starts loop 1d4 | when it ends its countdown, "
                             "all in close, 1d8 mag"], **FOE),
    Sheet("Rat", features=["Squeak: gain 1 fear", "Spite: when it marks hp, costs 1 stress, target marks 1 stress",
                           "Gloat: when an enemy marks hp, may, gain 1 fear"], **FOE),
]  # fmt: skip
NOTHING = c.Hope("Idler", "gain", 1)  # takes an entry's place, so that the later ones keep their numbers
START = [c.Add(Sheet("Idler", "rogue")), c.Bench("Idler"), *map(c.Add, CAST)]


def any_command(campaign, random):
    pick, dice = random.choice, {"seed": random.randrange(999)}
    hero, foe, anyone = pick(["Mira", "Vera", "Oda"]), pick(["Drake", "Rat"]), pick(CAST).name
    scene = campaign.scene()
    offers = [(each.name, offer.name) for each in scene for offer in each.offers]
    commands = [
        *[c.Attack(foe, hero, **dice), c.Attack(hero, foe, **dice)] * 3,
        *[c.Check((hero,), 10, **dice), c.Use("Mira", "Not This Time", (hero,), **dice)] * 2,
        c.Use("Rat", "Squeak"), c.Use("Mira", "Cheer"), c.Use("Drake", "Breath", (hero,), **dice),
        c.Hope("Mira", "gain", 3), c.Mark(anyone, 1), c.Heal(anyone, 3), c.Countdown("tick", "Breath", 1, **dice),
        pick([c.Feature("Oda", pick(["on", "off"]), "Grieve"), c.Bench(anyone, pick([True, False, True])),
              c.Dismiss(anyone)]),
        *[c.Choose(each.name, pick([0, 1]), **dice) for each in scene if each.waiting] * 2,
        *[c.Use(name, ability, **dice) for name, ability in offers[:3]],
    ]  # fmt: skip
    return pick(commands)


def standing(campaign):
    with campaign.reading() as state:
        scene = state.scene()
        return scene.creatures[1:], state.rules.fear(scene), scene.countdowns


def given_by(commands):
    with Campaign.create(None, DAGGERHEART) as campaign:
        for command in commands:
            try:
                campaign.execute(command)
            except WoundmarkError:
                assert isinstance(command, c.Countdown)  # a tick of what is gone, or at 0, moves nothing
                campaign.execute(NOTHING)
        return standing(campaign)


@pytest.mark.parametrize("seed", range(8))
def test_an_undo_gives_what_the_other_entries_give(seed):
    random, commands, undone = Random(seed), list(START), 0
    with Campaign.create(None, DAGGERHEART) as campaign:
        for command in START:
            campaign.execute(command)
        while len(commands) < len(START) + 16:
            try:
                campaign.execute(command := any_command(campaign, random))
            except WoundmarkError:
                continue
            commands.append(command)
        for place in range(len(START), len(commands)):
            try:
                campaign.execute(c.Undo(place + 1))
            except NotAllowed:
                continue
            assert standing(campaign) == given_by([*commands[:place], NOTHING, *commands[place + 1 :]]), place + 1
            campaign.execute(c.Redo())
            undone += 1
    assert undone > 3
