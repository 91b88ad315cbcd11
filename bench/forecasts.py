"""Forecasts through the command, in multiples of a `hit`."""

import json

from bench.inputs import long_campaign
from bench.timing import Row, command, medians, peak_megabytes, shown
from tests.forecast.bestiary import foes, party
from woundmark import DAGGERHEART, Sheet, odds
from woundmark.campaign import Campaign, commands

RICH = ("Kiln Toad", "Slag Ox", "Reed Hound", "Reed Hound")


def typed_fight():
    """Four against four, each with an attack and an ability or two as lines."""
    moves = ["Lunge: damage +1d6, costs 1 hope", "Brace: step down, only severe, costs 1 stress"]
    sheet = {"hp": 6, "evasion": 10, "thresholds": "7/14", "armor_slots": 3, "attack": "1d8+3 phy", "to_hit": 2}
    heroes = [Sheet(f"Hero {n}", features=moves, **sheet) for n in range(4)]
    moves = [
        "Maul: costs 1 stress, attack, 3d4+4 phy, makes vulnerable until healed",
        "Gloat: when it hits, gain 1 fear",
    ]
    sheet = {"hp": 5, "stress": 2, "evasion": 12, "thresholds": "6/12", "attack": "1d8+2 phy", "to_hit": 1}
    return heroes + [Sheet(f"Foe {n}", adversary=True, features=moves, **sheet) for n in range(4)]


def rich_campaign(path):
    with Campaign.create(path, DAGGERHEART) as campaign:
        creatures = [*party(), *foes(*RICH)]
        campaign.execute(commands.Import((*creatures, *foes("Mite"))))
        for creature in creatures:
            campaign.execute(commands.Spawn(creature.name))
    return path


def rows():
    command("add", "Wall", "--adversary", "--hp", 9999, "--thresholds", "8/16")
    typed, rich = long_campaign("typed.woundmark", 0, typed_fight()), rich_campaign("rich.woundmark")
    for key, workload, words, target in (
        ("typed", "20,000 fights, typed abilities", (typed, "--fights", 20_000), 60),
        ("default", "the default, full sheets", (rich,), 15),
        ("fights", "20,000 fights, full sheets", (rich, "--fights", 20_000), 60),
    ):
        answers = []

        def forecast(words=words, answers=answers):
            answers.append(json.loads(command("forecast", "--json", "--seed", 1, "-c", *words)))

        ours, hit = medians(forecast, lambda: command("hit", "wall", 1), rounds=1 if key == "fights" else 3)
        played = sum(style["fights"] for style in answers[0].get("styles", {}).values()) or answers[0]["fights"]
        yield Row(
            f"forecast-{key}", workload, ours / hit, "x a hit", target, f"{shown(ours)}; {played / ours:,.0f} a second"
        )
    yield Row("forecast-memory", "the default, its largest process", peak_megabytes("forecast", "-c", rich), "MB", 200)

    def each_fight(size, fights):
        heroes = [DAGGERHEART.edit(hero, Sheet(f"{hero.name} {n}")) for n in range(size) for hero in party()]
        creatures = [*heroes, *foes(*RICH * size)]
        [taken] = medians(lambda: odds.forecast(creatures, DAGGERHEART, fights=fights, seed=1), rounds=1)
        return taken / fights

    usual, large = each_fight(1, 5_000), each_fight(10, 500)
    yield Row("forecast-size", "a fight of ten times the creatures", large / usual, "x as long", 30, shown(large))
