import random
from typing import get_args

import pytest

from woundmark import DAGGERHEART, Overrule, Pick, Sheet, WoundmarkError
from woundmark.campaign import Campaign, Player
from woundmark.campaign import commands as c
from woundmark.errors import Forbidden
from woundmark.queries.foes import encounter_of
from woundmark.queries.scene import amenders, entry_json, status

PUSH, COVER = "Push: costs 1 stress, boost, damage +40", "Cover: defense, costs 1 stress, reduce 9"
ANN = Sheet("Ann", "guardian", armor="chainmail", attack="d8+3 phy", to_hit=2, features=[PUSH, COVER])
SLAM = "Slam: costs 1 fear, all in far, agility reaction, 1d10+3 phy, half on a success"
RAT = Sheet("Rat", adversary=True, hp=9, evasion=11, thresholds="7/14", attack="2d8 phy", to_hit=3, features=[SLAM])


def run(table, *commands, **how):
    return [table.execute(command, **how) for command in commands][-1]


def now(table):
    with table.reading() as state:
        return state.scene()


def test_an_amendment_is_an_entry_of_its_own_and_survives_an_older_undo(table):
    run(table, c.Feature("brak", "add", PUSH), c.Mark("ogre", 7), c.Attack("brak", "ogre", dice="3,9,2"))
    before = now(table)
    with table.reading() as state:
        assert amenders(state, state.creature("brak")) == ["Push"]
    run(table, c.Use("brak", "push"))
    assert (now(table)["ogre"].hp.left, now(table)["brak"].stress.left, now(table).fear) == (88, 5, 3)
    run(table, c.Undo())
    assert now(table) == before
    run(table, c.Redo(), c.Undo(5))
    assert (now(table)["ogre"].hp.left, now(table)["brak"].stress.left, now(table).fear) == (95, 5, 3)


def test_an_answer_to_a_hit_that_no_longer_waits_is_dropped(table):
    run(table, c.Feature("brak", "add", COVER), c.Hit("brak", 9, "phy"), c.Choose("brak", 1), c.Use("brak", "cover"))
    brak = table.creature("brak")
    assert (brak.hp.marked, brak.armor.marked, brak.stress.marked) == (0, 0, 1)


def test_fear_and_countdowns_are_added_up_again(table):
    miss = c.Attack("brak", "ogre", dice="1,2")
    run(table, c.Countdown("add", "Doom", 2), miss, c.Fear("spend", 3), c.Countdown("tick", "doom"), miss, c.Undo(5))
    assert (now(table).fear, now(table).countdowns[0].left) == (1, 0)
    run(table, c.Undo(4))
    assert (now(table).fear, now(table).countdowns) == (1, ())


def test_an_old_undo_stores_only_what_changed():
    with Campaign.create(None, DAGGERHEART) as table:
        run(table, c.Add(RAT), c.Mark("rat", 1), *[c.Mark("rat", 1), c.Heal("rat", 1)] * 200)
        before = len(table.backup())
        run(table, c.Undo(2))
        assert table.creature("rat").hp.marked == 0
        assert len(table.backup()) - before < 30_000


def test_encounters_are_kept_unhurt(table):
    run(table, c.Add(RAT, library=True), c.Spawn("Rat x2, rat"), c.Mark("foes", 2), c.Encounter("save", "Cellar"))
    run(table, c.Remove("ogre", also=("rat 3",)), c.Encounter("load", "cell"))
    assert [(x.name, x.hp.marked) for x in table.scene()[3:]] == [
        ("Rat 2", 2), ("Ogre", 0), ("Rat 4", 0), ("Rat 5", 0), ("Rat 3", 0),
    ]  # fmt: skip
    with table.reading() as state:
        assert [len(encounter_of(state, text).creatures) for text in ("cellar", "Ogre, Rat ×4")] == [4, 5]


def test_players_fight_without_learning_secrets(table):
    brak = Player(table.creature("brak").id)
    run(table, c.Add(RAT), c.Fear("hide"), c.Countdown("add", "Doom", 5, hidden=True))
    run(table, c.Use("rat", "slam", ("mira",), dice="1,2,3"), *[c.Add(Sheet(n, minion=3), library=True) for n in "XYZ"])
    assert "Mira takes 6" in str(*table.log(1, player=brak))
    run(table, c.Attack("brak", "ogre", rolled="5 fear"), player=brak)
    with table.reading() as state:
        view = status(state, for_player=True)
    shown = str([entry_json(entry)["events"] for entry in table.log(player=brak)])
    assert [word for word in ("Slam", "Doom", "ifficulty", "'step': 'fear'") if word in shown] == []
    assert (view["fear"], view["countdowns"]) == (None, [])
    assert not table.may_undo(table.latest, brak)
    run(table, c.Players(attack=False))
    with pytest.raises(Forbidden):
        run(table, c.Attack("brak", "ogre"), player=brak)


def test_a_player_undoes_their_own_answered_hit(table):
    brak, before = Player(table.creature("brak").id), now(table)
    run(table, c.Hit("brak", 9), c.Choose("brak", 1), player=brak)
    assert table.may_undo(4, brak)
    run(table, c.Undo(4), player=brak)
    assert now(table) == before


def every_command(rat, seed):
    return [
        c.Add(Sheet("Bo", "wizard", armor="leather")), c.Spawn("Rat x2"), c.Attack("ann", rat, seed=seed),
        c.Use("ann", "push"), c.Attack(rat, "ann", seed=seed), c.Choose("ann", 1), c.Use("ann", "cover"),
        c.Use(rat, "slam", ("party",), seed=seed), c.Choose("ann"), c.Choose("bo"), c.Hit("ann", 9, "phy", by=rat),
        c.Choose("ann"), c.Check(("party",), 12, seed=seed), c.Dismiss("ann"), c.Fear("gain", 2), c.Fear("spend", 1),
        c.Countdown("add", "Doom", 3, loop=True), c.Countdown("tick", "doom"), c.Countdown("remove", "doom"),
        c.Condition(rat, "add", "vulnerable"), c.Condition(rat, "remove", "vul"), c.Mark("bo", 5), c.Stabilize("bo"),
        c.Death("bo", "avoid", seed=seed), c.Heal("party", "1d4", seed=seed), c.Hope("ann", "gain", 1), c.Round(),
        c.Rest("long", (Pick("ann", "stress"),), seed=seed), c.Rest("more", (Pick("ann", "hp"),)), c.NewSession(),
        c.EndScene(), c.LevelUp("ann"), c.Edit("ann", Sheet(hp=9)), c.Set("ann", Overrule(hp_left=7, stress_left=6)),
        c.Feature("ann", "add", "scales"), c.Bench("bo"), c.Bench("bo", back=True), c.Hide(rat), c.Players(False),
        c.Encounter("save", "Den"), c.Encounter("load", "den"), c.Remove(rat), c.Reread(), c.SetRules(massive="all"),
        c.Import((DAGGERHEART.creature(RAT),)), c.Edit("rat", Sheet(tier=1), library=True), c.Scale("rat", 2),
    ]  # fmt: skip


def records(table):
    with table.reading() as state:
        return state.draft.scan("")


@pytest.mark.parametrize("seed", range(6))
def test_any_history_with_old_undos_and_redos_undoes_to_its_start(seed):
    assert {type(command) for command in every_command("", 0)} == set(get_args(c.AnyChange))
    dice = random.Random(seed)
    with Campaign.create(None, DAGGERHEART) as table:
        start = records(table)
        run(table, c.Add(ANN), c.Add(RAT, library=True), c.Spawn("Rat x3"))
        for _ in range(60):
            commands = every_command(f"rat {dice.randint(1, 3)}", dice.randrange(99))
            place = dice.choice([2, 4, dice.randrange(len(commands))])
            for command in commands[place : place + 3]:
                before = records(table)
                try:
                    table.execute(command)
                except WoundmarkError:
                    assert records(table) == before
            live, before = [e.id for e in table.log(999) if e.live and e.kind == "change"], records(table)
            if live[3:] and dice.random() < 0.4:
                run(table, c.Undo(dice.choice(live[3:]), cascade=True))
                if dice.random() < 0.5:
                    run(table, c.Redo())
                    assert records(table) == before
        while any(entry.live and entry.kind == "change" for entry in table.log(999)):
            run(table, c.Undo())
        assert records(table) == start
