"""The proof that a forecast plays the table's rules: its story, typed in, ends where it said."""

from random import Random

import pytest

from tests.forecast.bestiary import FOES, LIBRARY, foes, party
from woundmark import ASPECT, DAGGERHEART, OverLimit, limits, odds
from woundmark.campaign import Campaign, commands


def scene_for(seed):
    random = Random(seed)
    if seed % 6 == 5:
        moves = [
            "Lunge: costs 1 stress, attack, 4d4+1d8 piercing + 1d4 fire, makes vulnerable until acts",
            "Guard: reduce 1d4, costs 1 stress",
        ]
        sheet = {"attack": "3d4+1d8 slashing", "features": moves}
        return ASPECT, [ASPECT.character("Kara", **sheet), ASPECT.adversary("Troll", vulnerable_to=["fire"], **sheet)]
    heroes = random.sample(party(), random.randint(2, 4))
    return DAGGERHEART, [*heroes, *foes(*random.choices(list(FOES), k=random.randint(2, 5)))]


@pytest.mark.parametrize("seed", range(18))
def test_a_story_replays_to_the_same_end(cli, seed):
    rules, creatures = scene_for(seed)
    with Campaign.create("campaign.woundmark", rules) as campaign:
        campaign.execute(commands.Import((*creatures, *(LIBRARY if rules is DAGGERHEART else ()))))
        for creature in creatures:
            campaign.execute(commands.Spawn(creature.name))
    gm, turns = ("standard", "ruthless")[seed % 2], rules.turns[seed % 3 == 0 and rules is DAGGERHEART]
    fear = "--fear 9" * (seed % 6 == 1)
    found = cli.json(f"forecast --story --fights 1 --seed {seed} --gm {gm} --turns {turns} {fear}")
    story = found["story"]
    assert {line.split()[0] for line in story["script"]} <= {"attack", "use", "choose", "feature", "condition", "fear"}
    cli(*story["script"])
    ended = cli.json("status")["creatures"]
    assert [each | {"id": 0} for each in ended] == [
        each | {"id": 0} for each in story["creatures"]
    ]  # a newcomer's differs
    assert found["win"] == all(each["status"] != "standing" for each in ended if each["adversary"])


def test_a_story_that_outlasts_its_time_is_refused(monkeypatch):
    rules, creatures = scene_for(0)
    assert odds.forecast(creatures, rules, story=True, seconds=0, seed=1).story
    monkeypatch.setattr(limits, "STORY_SECONDS", -1)
    with pytest.raises(OverLimit, match="too long to tell"):
        odds.forecast(creatures, rules, story=True, seconds=0, seed=1)
