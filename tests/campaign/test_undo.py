from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from woundmark import ASPECT, DAGGERHEART, NotAllowed, Overrule, Pick, Sheet, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c

NAME, SEED, FEW = st.sampled_from(["Ann", "Bo", "Foe"]), st.integers(0, 99), st.integers(1, 6)
TRACK = st.sampled_from(["hp", "stress", "armor"])


def one(*values):
    return st.sampled_from(values)


def histories(rules, sheets, kind, features, moves, rests):
    command = st.one_of(
        st.builds(c.Hit, NAME, st.integers(0, 35), st.just(kind), seed=SEED),
        st.builds(c.Hit, NAME, one("2d8+6", "3d10"), st.just(kind), slots=one(None, 0, 1), seed=SEED),
        st.builds(c.Attack, NAME, NAME, seed=SEED),
        st.builds(c.Choose, NAME, one(None, 0, 1), one((), (), ("rune-ward",)), seed=SEED),
        st.builds(c.Mark, NAME, FEW, TRACK),
        st.builds(c.Heal, NAME, FEW, TRACK),
        st.builds(c.Hope, NAME, one("gain", "spend"), FEW),
        st.builds(c.Death, NAME, one(*moves), seed=SEED),
        st.builds(c.Feature, NAME, one("add", "off"), one(*features)),
        st.builds(c.Edit, NAME, st.builds(Sheet, hp=FEW)),
        st.builds(c.Set, NAME, st.builds(Overrule, hp_left=st.integers(0, 3))),
        st.builds(c.Rest, one(*rests), st.tuples(st.builds(Pick, NAME, one("hp", "stress"))), seed=SEED),
        one(c.Round(), c.EndScene(), c.LevelUp("Ann", hp=1), c.Remove("Bo"), c.SetRules(massive="all")),
        one(c.Add(sheets[1]), c.Bench("Bo"), c.Bench("Bo", back=True), c.Stabilize("Ann")),
    )
    return st.tuples(st.just(rules), st.just([c.Add(s) for s in sheets]), st.lists(command, min_size=8, max_size=25))


HISTORIES = histories(
    DAGGERHEART,
    [
        Sheet("Ann", "guardian", armor="chainmail", features=["rune-ward"], attack="d8+3 phy", to_hit=2),
        Sheet("Bo", "wizard", armor="leather", features=["scales"], auto=True),
        Sheet("Foe", adversary=True, hp=6, stress=2, thresholds="7/14", evasion=11, attack="2d8 phy", to_hit=3),
    ],
    "phy",
    ["unwavering", "thick-skin", "fortified"],
    ["avoid", "risk"],
    ["short", "long"],
) | histories(
    ASPECT,
    [Sheet("Ann", attack="3d4+1d8 fire"), Sheet("Bo", armor="heavy"), Sheet("Foe", adversary=True, attack="4d4+6")],
    "fire",
    ["Hide: resist fire", "Bark: reduce 1d4"],
    ["blaze", "risk"],
    ["quick", "full"],
)


def state(campaign):
    """All but the ids, which come from entry numbers."""
    with campaign.reading() as records:
        now = records.scene()
        scene = [replace(x, id=0, waiting=tuple(w.hit for w in x.waiting), offers=len(x.offers)) for x in now.creatures]
        return scene, now.fear, now.countdowns, records.rules, records.rests


def play(campaign, commands):
    """Each command that was accepted, with the state before it."""
    done = []
    for command in commands:
        before = state(campaign)
        try:
            campaign.execute(command)
            done.append((command, before))
        except WoundmarkError:
            assert state(campaign) == before
        for x in campaign.scene():
            assert all(0 <= track.left <= track.max for track in (x.hp, x.stress, x.armor, x.hope))
            assert (x.status == "standing") == (x.hp.left > 0)
    return done


@settings(max_examples=50)
@given(HISTORIES)
def test_as_many_undos_restore_the_state_and_redos_bring_it_back(history):
    rules, cast, commands = history
    with Campaign.create(None, rules) as campaign:
        done = play(campaign, cast + commands)
        end = state(campaign)
        for _, before in reversed(done):
            campaign.execute(c.Undo())
            assert state(campaign) == before
        for _ in done:
            campaign.execute(c.Redo())
        assert state(campaign) == end


@settings(max_examples=60)
@given(HISTORIES, st.integers(0, 30))
def test_undoing_an_entry_equals_the_history_without_it(history, pick):
    rules, cast, commands = history
    with Campaign.create(None, rules) as campaign, Campaign.create(None, rules) as fresh:
        done = [command for command, _ in play(campaign, cast + commands)]
        end, place = state(campaign), (len(cast) + pick) % len(done)
        with suppress(NotAllowed):
            campaign.execute(c.Undo(place + 1))
        if campaign.latest > len(done):
            for command in done[:place] + done[place + 1 :]:
                fresh.execute(command)
            assert state(campaign) == state(fresh)
            campaign.execute(c.Redo())
        assert state(campaign) == end


def test_an_older_undo_says_what_else_changed_and_keeps_the_dice(table):
    for command in (c.Edit("mira", Sheet(immune=["phy"])), c.Hit("mira", "2d6 phy", dice="3,4"), c.Mark("brak", 1)):
        table.execute(command)
    text = str(table.execute(c.Undo(4)))
    assert "Entry 5 now reads: Mira takes 7" in text
    assert "Entry 6" not in text
    assert [x.hp.left for x in table.scene()] == [6, 3, 97]


@pytest.mark.parametrize(
    "commands",
    [
        [c.Mark("mira", 5), c.Death("mira", "avoid", dice="9")],
        [c.Edit("mira", Sheet(evasion=30)), c.Attack("ogre", "mira", dice="15")],
        [c.Hit("brak", 8), c.Choose("brak", 1)],
    ],
    ids=["illegal", "dice no longer fit", "its answer"],
)
def test_a_later_entry_can_stand_in_the_way(table, commands):
    before = table.scene()
    for command in commands:
        table.execute(command)
    with pytest.raises(NotAllowed, match="Entry 5 stands in the way"):
        table.execute(c.Undo(4))
    table.execute(c.Undo(4, cascade=True))
    assert table.scene() == before


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        (c.Undo(4), "already"),
        (c.Undo(5), "is an undo"),
        (c.Undo(0), "no entry"),
        (c.Undo(2**70), "no entry"),
        (c.Redo(), "entry 6"),
    ],
)
def test_what_cannot_be_reversed(table, command, hint):
    for earlier in (c.Mark("brak", 1), c.Undo(), c.Mark("mira", 1)):
        table.execute(earlier)
    with pytest.raises(WoundmarkError, match=hint):
        table.execute(command)
