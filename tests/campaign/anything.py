"""Seeded evenings of every command, with old undos and redos, that check the campaign after each."""

from collections import Counter
from random import Random

from woundmark import Overrule, Pick, Sheet, WoundmarkError, statblocks
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c
from woundmark.errors import StorageError
from woundmark.queries.scene import amenders, entry_json, status


def any_sheet(rules, random, name):
    """Of the game's own classes, gear and presets."""
    pick, book = random.choice, rules.book
    presets = random.sample(sorted(book.presets), min(4, len(book.presets)))
    if not rules.rolls_to_hit:
        return Sheet(name, attack="3d4+1d8 fire", features=[*presets[:2], "Bark: reduce 1d4, costs 1 stress"])
    subclass = pick(sorted(book.subclasses))
    gear = {"armor": pick(sorted(book.armor)), "weapon": pick(sorted(book.weapons)), "traits": "agility +2"}
    return Sheet(name, book.subclasses[subclass].of, random.randint(1, 10), subclass=subclass, features=presets, **gear)


def any_command(campaign, random, foes):
    pick, rules, scene = random.choice, campaign.rules, campaign.scene()
    dice, few, track = {"seed": random.randrange(999)}, random.randint(1, 4), pick(["hp", "stress", "armor"])
    joining = [c.Add(any_sheet(rules, random, f"Hero {few}")), c.Spawn(pick(foes).name, pick([1, 1, 3]))]
    if len(scene) < 4:
        return pick(joining)
    who = pick([each for each in scene if each.waiting or each.offers or each.status == "death-move"] * 2 + scene)
    name, other = who.name, pick([each for each in scene if each.adversary != who.adversary] * 3 + scene).name
    ability = pick([each.name for each in (*who.abilities, *who.conditions, *who.offers * 4)] or ["Nothing"])
    with campaign.reading() as state:
        late = pick(amenders(state, who) or [ability])
    if who.status == "death-move" and few > 1:
        return c.Death(name, pick(["avoid", "risk", "blaze"]), **dice)
    more = dice | pick([{}, {}, {}, {"spend": few}, {"option": "1"}, {"anyway": True}, {"slots": 1}, {"group": 2}])
    more |= pick([{}, {}, {}, {"boosts": (ability,)}, {"tag_team": pick(scene).name}, {"also": (pick(scene).name,)}])
    more |= pick([{}, {}, {}, {"rolled": "14 fear"}, {"damage": 7}, {"helpers": (pick(scene).name,)}])
    more |= pick([{}] * 5 + [{"seed": None, "dice": tuple(random.choices(range(1, 7), k=few + 1))}])
    fighting = [
        c.Attack(name, other, **dice),
        c.Attack(name, other, **more),
        c.Use(name, ability, pick([(), (other,)]), **more),
        c.Use(name, ability, pick([(), (other,)]), **dice),
        c.Use(name, late, **dice),
        c.Hit(name, pick([few * 5, "2d8"]), pick(rules.types), pick([None, other]), **dice),
        c.Choose(name, pick([None, 0, 1]), pick([(), (), (ability,)]), **dice),
        c.Undo(random.randint(max(1, campaign.latest - 25), campaign.latest), cascade=pick([False, True])),
    ]
    upkeep = [
        *joining, c.Undo(), c.Redo(), c.Redo(), c.Round(), c.EndScene(), c.NewSession(**dice), c.Stabilize(name),
        c.Check((name,), 12, reaction=few > 2, **dice), c.Dismiss(name), c.Remove(name), c.Reread(name),
        c.Mark(name, 9), c.Players(few > 2), c.Import((pick(foes),)),
        c.Mark(name, few, track, **dice), c.Heal(pick([name, "party"]), "1d4", track, **dice),
        c.Hope(name, pick(["gain", "spend"]), few), c.Fear(pick(["gain", "spend", "set", "hide", "reveal"]), few),
        c.Condition(name, pick(["add", "remove"]), pick(["vulnerable", "hidden", "restrained"])),
        c.Countdown(pick(["add", "add", "tick", "remove", "hide"]), "Doom", few, loop=few > 2, **dice),
        c.Feature(name, pick(["on", "on", "off", "remove"]), ability, **dice), c.LevelUp(name, hp=1),
        c.Edit(name, pick([Sheet(hp=few), Sheet(auto=True), Sheet(f"Twin {few}"), Sheet(resist=[rules.types[0]])])),
        c.Set(name, Overrule(hp_left=few - 1)), c.SetRules(massive=pick(["off", "all"])),
        c.Bench(name, who.benched), c.Hide(name, who.hidden), c.Encounter(pick(["save", "load", "remove"]), "Den"),
        c.Rest(pick([*rules.rests, "more"]), (Pick(name, pick(["hp", "stress"])),), **dice),
    ]  # fmt: skip
    return pick(fighting if random.random() < 0.65 else upkeep)


def records(campaign):
    with campaign.reading() as state:
        return state.store.scan("")


def check(campaign):
    with campaign.reading() as state:
        assert 0 <= (status(state)["fear"] or 0) <= 12
        seen = {each["name"] for each in status(state, for_player=True)["creatures"]}
        for each in state.creatures():
            assert all(0 <= track.left <= track.max for track in (each.hp, each.stress, each.armor, each.hope))
            assert each.environment or (each.status == "standing") == (each.hp.left > 0)
            assert len({condition.name for condition in each.conditions}) == len(each.conditions)
            assert len(set(each.offers)) == len(each.offers)
            assert (each.name in seen) != each.is_secret


def check_export(campaign):
    rules, scene = campaign.rules, campaign.scene()
    reading = statblocks.Reading(rules)
    reading.add((written := statblocks.to_json(scene, rules)).encode(), "scene.json")
    assert not scene or (reading.problems, statblocks.to_json(reading.creatures, rules)) == ([], written)


def evening(rules, foes, seed, length):
    """Returns how many commands of each kind went through."""
    random, played = Random(seed), Counter()
    with Campaign.create(None, rules) as campaign:
        start = records(campaign)
        campaign.execute(c.Import(tuple(foes)))
        for _ in range(length):
            before, command = records(campaign), any_command(campaign, random, foes)
            try:
                entry = campaign.execute(command)
            except WoundmarkError as error:
                assert not isinstance(error, StorageError)
                assert records(campaign) == before
                continue
            played[type(command).__name__] += 1
            assert "{" not in entry_json(entry)["text"]
            check(campaign)
            if entry.kind != "redo" and random.random() < 0.2:
                after = records(campaign)
                campaign.execute(c.Undo() if entry.kind == "change" else c.Redo())
                assert records(campaign) == before
                campaign.execute(c.Redo() if entry.kind == "change" else command)
                assert records(campaign) == after
        check_export(campaign)
        for _ in range(sum(entry.live and entry.kind == "change" for entry in campaign.log(9999))):
            campaign.execute(c.Undo())
        assert records(campaign) == start
    return played
