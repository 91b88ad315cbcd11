"""A bot that knows no rule plays whole fights, from nothing but the JSON of `moves` and `needs`."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest

from tests.campaign.anything import any_sheet
from tests.campaign.test_anything import FOES
from woundmark import ASPECT, DAGGERHEART
from woundmark.campaign import Campaign, Player
from woundmark.campaign import commands as c
from woundmark.queries import needs

SAID = {"hp": 1, "penalty": "a limp"}


class Bot:
    def __init__(self, campaign, seed):
        self.campaign, self.random, self.played = campaign, Random(seed), Counter()

    def turn(self, name, player):
        moves = json.loads(json.dumps(needs.moves(self.campaign, name, player)))["moves"]
        owed = [each for each in moves if each["kind"] in ("answer", "death move")]
        if not moves:
            return
        found = self.random.choice(owed or moves)
        command = self.begun(name, found)
        while found["missing"]:
            command |= self.supplied(found["missing"][0], found)
            found = self.ask(command, player)
            assert not found["why_not"], command
        for more in self.choices(found):
            chosen = self.ask(command | more, player)
            if not (chosen["why_not"] or chosen["missing"]):
                command, found = command | more, chosen
        rolls = [roll for roll in found["rolls"] if roll["sides"]]
        dice = {roll["key"]: [self.random.randint(1, sides) for sides in roll["sides"]] for roll in rolls}
        self.campaign.execute(self.read(command | {"dice": dice}), player=player)
        self.played[found["kind"]] += 1

    def begun(self, name, found):
        if found["kind"] == "answer":
            answer = found["answer"]
            slots = None if answer["rolls"] else answer["slots"]
            return {"command": "choose", "name": name, "slots": slots, "use": answer["use"]}
        if found["kind"] == "death move":
            return {"command": "death", "name": name, "move": found["ability"]}
        if found["kind"] == "attack":
            return {"command": "attack", "attacker": name, "target": ""}
        return {"command": "use", "name": name, "ability": found["ability"]}

    def supplied(self, field, found):
        pick = self.random.choice
        if field == "targets":
            allowed = [each for each in found["targets"]["candidates"] if not each["why_not"]]
            target = f"#{pick(allowed)['id']}"
            return {"target": target} if found["kind"] == "attack" else {"targets": [target]}
        if field == "spend":
            spend = found["spend"]
            return {"spend": pick(spend["faces"] or range(spend["least"], (spend["most"] or 3) + 1))}
        return {"option": pick(found["options"])["option"]} if field == "option" else {field: SAID[field]}

    def choices(self, found):
        """Some of what it may add."""
        choices = [{"boosts": [each["ability"]]} for each in found["boosts"] if not each["why_not"]]
        choices += [{"option": each["option"]} for each in found["options"]]
        choices += [{"helpers": [f"#{each['who']}"]} for each in found["extras"] if each["kind"] == "help"]
        choices += [{"tag_team": f"#{each['who']}"} for each in found["extras"] if each["kind"] == "tag team"]
        if "target" in found["takes"] and found["targets"]:
            choices += [{"target": f"#{each['id']}"} for each in found["targets"]["candidates"]]
        return self.random.sample(choices, min(2, len(choices)))

    def ask(self, command, player):
        return json.loads(json.dumps(needs.needs(self.campaign, self.read(command), player)))

    def read(self, command):
        return msgspec.json.decode(json.dumps(command), type=c.ANY_COMMAND)


def fight(rules, seed, turns):
    with Campaign.create(None, rules) as campaign:
        campaign._has_fixed_dice = True  # for the rolls that needs does not list
        bot = Bot(campaign, seed)
        for name in ("Ann", "Bo"):
            campaign.execute(c.Add(any_sheet(rules, bot.random, name)))
            campaign.execute(c.Mark(name, campaign.creature(name).hp.max - 3))
        campaign.execute(c.Import(tuple(FOES[rules.game])))
        campaign.execute(c.Spawn("Brute x3"))
        for _ in range(turns):
            scene = campaign.scene()
            owing = [each for each in scene if each.waiting or each.status == "death-move"]
            who = bot.random.choice(owing or scene)
            bot.turn(who.ref, Player(who.id) if who.is_character else None)
        return bot.played


@pytest.mark.parametrize("rules", [DAGGERHEART, ASPECT], ids=FOES)
def test_whatever_needs_allows_goes_through_with_the_dice_that_it_names(rules):
    played = sum((fight(rules, seed, 25) for seed in range(4)), Counter())
    assert played.keys() >= {"attack", "answer", "death move"}
