import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from woundmark import ASPECT, DAGGERHEART, BadInput, NotAllowed, odds
from woundmark.dice import parse
from woundmark.odds.prepare.rating.unusual import unusual
from woundmark.odds.prepare.rating.worth import level_to_rate_at
from woundmark.odds.prepare.scaling.numbers import TierChange
from woundmark.odds.prepare.scaling.summons import summoned_in
from woundmark.rules.model.benchmarks import average
from woundmark.rules.notation import print_parts
from woundmark.rules.sheets.readings import proficiency
from woundmark.statblocks import Reading, reread, to_csv, to_json

BELCH = (
    "Spend a Fear. All PCs within Close range must succeed on a Strength Reaction Roll (13) or take 2d6 magic damage."
)
TOAD = {"name": "Kiln Toad", "tier": 1, "role": "Bruiser", "hp": 7, "stress": 2, "difficulty": 14, "thresholds": "9/17"}
TOAD |= {"damage": "1d8+3 phy", "atk": "+1", "weapon": "Tongue"}


def read(text, name="foes.json"):
    reading = Reading(DAGGERHEART)
    reading.add(text.encode(), name)
    reading.check()
    return reading.creatures[0]


def toad(*features, **fields):
    return read(json.dumps(TOAD | {"features": list(features)} | fields))


def test_its_numbers_keep_their_place_beside_the_benchmarks():
    scaled = odds.scale(toad(difficulty=13), 3, DAGGERHEART)
    new = scaled.creature
    assert (new.name, new.tier, new.evasion, str(new.thresholds)) == ("Kiln Toad (Tier 3)", 3, 19, "26/45")
    assert (new.hp.max, new.stress.max) == (8, 3)
    assert ("Attack", "Tongue: 1d8+3 physical, +1 to hit", "Tongue: 3d8+6 physical, +3 to hit") in scaled.changes
    back = odds.scale(new, 1, DAGGERHEART).creature
    assert replace(back, name="Kiln Toad") == replace(toad(difficulty=13), sources=())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BELCH, BELCH.replace("13", "16").replace("2d6", "3d6+2")),
        ("Mark a Stress to add a d6 to the damage roll.", "Mark a Stress to add 1d6+3 to the damage roll."),
        ("Whenever it takes magic damage, reduce it by 3.", "Whenever it takes magic damage, reduce it by 5."),
        ("The hum ends once it takes 6 damage (DC 12).", "The hum ends once it takes 11 damage (DC 15)."),
        ("Deal 1d4 magic damage and they mark 1d4 Stress.", "Deal 2d4 magic damage and they mark 1d4 Stress."),
        ("Countdown (12). Roll a d6. Spotlight 2d4 allies.", "Countdown (12). Roll a d6. Spotlight 2d4 allies."),
        ("Allies gain a +2 bonus to their damage thresholds.", "Allies gain a +2 bonus to their damage thresholds."),
    ],
)  # fmt: skip
def test_a_features_text_is_rewritten_and_reads_as_it_plays(before, after):
    scaled = odds.scale(toad(f"Trick: {before}"), 2, DAGGERHEART)
    assert (scaled.creature.abilities[1].text, scaled.not_scaled) == (after, [])
    assert reread(DAGGERHEART, scaled.creature) == scaled.creature
    assert not scaled.creature.abilities[1].checked


def test_a_frail_foe_stays_as_frail_beside_its_role():
    frail = DAGGERHEART.adversary("Wisp", role="skulk", tier=1, hp=2)
    assert odds.scale(frail, 3, DAGGERHEART).creature.hp.max == 3  # a Skulk's usual 3 HP become 5


def test_hp_grow_evenly_though_the_published_ones_jump():
    archer = DAGGERHEART.adversary("Archer", role="ranged", tier=1, hp=3)  # published ones have 3, and then 5
    assert [odds.scale(archer, tier, DAGGERHEART).creature.hp.max for tier in (2, 3, 4)] == [4, 4, 5]


@settings(max_examples=40)
@given(st.sampled_from(sorted(DAGGERHEART.benchmarks.roles)), st.permutations([1, 2, 3, 4]), st.data())
def test_a_number_that_was_not_unusual_is_not_in_the_copy(role, tiers, data):
    (old, new), benchmarks = tiers[:2], DAGGERHEART.benchmarks

    def near(number):
        spread = benchmarks.of_role("standard" if number == "major" else role, old)[number]
        return data.draw(st.integers(int(spread.lowest) - 4, int(spread.highest) + 6))

    major = max(1, near("major"))
    sheet = {"hp": max(1, near("hp")), "stress": max(1, near("stress")), "difficulty": near("difficulty")}
    sheet |= {"thresholds": f"{major}/{2 * major}", "to_hit": near("to_hit")}
    foe = DAGGERHEART.adversary("It", role=role, tier=old, attack=f"1d4+{max(0, near('damage'))} phy", **sheet)
    copy = odds.scale(foe, new, DAGGERHEART).creature
    before, after = (unusual(each, each.tier, benchmarks) for each in (foe, copy))
    assert {each.name for each in after} <= {each.name for each in before}


@pytest.mark.parametrize("tier", [1, 2, 3, 4])
def test_the_party_damage_of_the_benchmarks_is_the_stock_partys(tier):
    level = level_to_rate_at(DAGGERHEART.adversary("It", role="standard", tier=tier), DAGGERHEART, None)
    dealt = [
        average(f"{proficiency(DAGGERHEART, each)}{each.standard.main.damage.amount}")
        for each in odds.stock_party(DAGGERHEART, 4, level)
    ]
    assert sum(dealt) / len(dealt) == DAGGERHEART.benchmarks.party_damage[tier]


def test_what_it_summons_moves_by_as_many_tiers():
    queen = toad("Brood: The Toad calls. Spend a Fear to summon 1d4 Kiln Tadpoles.", tier=2)
    tadpole = toad("Grow: Spend a Fear to summon a Kiln Toad.", name="Kiln Tadpole")
    scaled = odds.scale(queen, 4, DAGGERHEART, library=[queen, tadpole])
    [young] = [each.creature for each in scaled.summoned]
    assert (young.name, young.evasion, scaled.not_scaled) == ("Kiln Tadpole (Tier 3)", 19, [])
    assert scaled.creature.abilities[1].text.endswith('summon 1d4 "Kiln Tadpole (Tier 3)".')
    assert summoned_in(scaled.creature.abilities[1]) == [young.name]
    assert summoned_in(young.abilities[1]) == ["Kiln Toad (Tier 4)"]
    assert all(reread(DAGGERHEART, each) == each for each in (scaled.creature, young))

    assert odds.scale(queen, 4, DAGGERHEART, library=[queen, tadpole, young]).summoned == []
    again = odds.scale(scaled.creature, 3, DAGGERHEART, library=[scaled.creature, young])
    assert again.creature.abilities[1].text.endswith('summon 1d4 "Kiln Tadpole (Tier 2)".')
    lowest = odds.scale(queen, 1, DAGGERHEART, library=[tadpole])
    assert lowest.not_scaled == [("Brood", "the Kiln Tadpole that it summons")]


def test_minions_and_hordes():
    mite = toad("Minion (3): Every 3 damage fells another.", role="Minion", hp=1, thresholds=None, damage="2 phy")
    mite = odds.scale(mite, 4, DAGGERHEART).creature
    assert (mite.minion, mite.hp.max, mite.standard.main.damage.amount, mite.thresholds.major) == (19, 1, "10", None)
    assert (mite.abilities[1].name, mite.abilities[1].text) == ("Minion (19)", "Every 19 damage fells another.")
    swarm = DAGGERHEART.adversary("Swarm", tier=1, role="Horde", hp=5, attack="1d8+2 phy", horde="1d4+1")
    swarm = odds.scale(swarm, 2, DAGGERHEART).creature
    assert (swarm.horde, swarm.abilities[1].name) == ("2d4+1", "Horde (2d4+1)")


def test_typed_lines_are_scaled_inside_their_conditions():
    line = 'Sting: agility reaction 12, makes "Stung" (when it acts, 1d4 phy) until "6 damage to the barb"'
    foe = DAGGERHEART.adversary("Wasp", tier=1, hp=3, features=[line])
    printed = print_parts(odds.scale(foe, 3, DAGGERHEART).creature.abilities[0].parts)
    assert all(part in printed for part in ("reaction 18", "3d4", "17 damage"))


def test_what_stays_is_named():
    foe = toad("Brood: Spend a Fear to summon 1d4 Kiln Tadpoles.", "Gaze: Whoever fails by 10 or more is stone.")
    assert odds.scale(foe, 2, DAGGERHEART).not_scaled == [
        ("Brood", "the Kiln Tadpole that it summons"),
        ("Gaze", "the 10 in its text"),
    ]


def test_a_checked_reading_stays_checked_when_it_is_read_again_or_exported():
    foe = toad("Belch: It belches, oddly, for 2d6 magic damage.")
    checked = DAGGERHEART.adversary("It", hp=1, features=["Belch: all in close, 2d6 mag"]).abilities[0]
    foe = replace(
        foe, abilities=(foe.standard, replace(foe.abilities[1], parts=checked.parts, left=(), published=True))
    )
    new = odds.scale(foe, 2, DAGGERHEART).creature
    exports = [read(to_json([new], DAGGERHEART)), read(to_csv([new], DAGGERHEART), "foes.csv")]
    for each in (new, *exports):
        belch = reread(DAGGERHEART, each).abilities[1]
        assert (belch.checked, belch.plays, belch.main.damage.amount) == (True, "whole", "3d6+2")


@given(st.integers(1, 12), st.sampled_from([4, 6, 8, 10, 12, 20]), st.integers(0, 30), st.permutations([1, 2, 3, 4]))
def test_dice_keep_their_place_beside_the_benchmark(count, sides, bonus, tiers):
    (old_low, old_high), (low, high) = (DAGGERHEART.benchmarks.of_tier(tier).damage_range for tier in tiers[:2])
    dice = f"{count}d{sides}+{bonus}"
    scaled = average(str(TierChange(DAGGERHEART.benchmarks, "", *tiers[:2]).damage(parse(dice))))
    if average(dice) >= old_low:
        assert scaled >= low - 0.5
    if average(dice) <= old_high:
        assert scaled <= high + 0.5
    if average(dice) > old_high:
        assert abs(scaled - average(dice) * high / old_high) <= 0.5


def test_what_cannot_be_scaled_is_refused():
    for foe, tier, words in [
        (toad(), 1, "already"),
        (toad(), 5, "tiers 1 to 4"),
        (replace(toad(), tier=None), 2, "no tier"),
        (DAGGERHEART.character("Ann", "rogue"), 2, "character"),
    ]:
        with pytest.raises((BadInput, NotAllowed), match=words):
            odds.scale(foe, tier, DAGGERHEART)
    with pytest.raises(NotAllowed, match="no benchmarks"):
        odds.scale(ASPECT.adversary("Troll", hp=5, tier=1), 2, ASPECT)


def test_the_command_shows_before_and_after_and_leaves_the_first_alone(cli):
    Path("foes.json").write_text(json.dumps(TOAD | {"features": [f"Belch: {BELCH}"]}))
    said = cli("import foes.json", 'scale toad --tier 3 --as "Forge Toad"')
    assert "Difficulty: 14 → 19." in said  # 20 would be unusual for a Bruiser
    assert "Roll (19)" in said
    assert [cli.json(f'show "{name} Toad"')["tier"] for name in ("Kiln", "Forge")] == [1, 3]
    assert "already in the library" in cli.refused('scale kiln --tier 2 --as "Forge Toad"')
    cli("undo")
    assert len(cli.json("library")["creatures"]) == 1


@pytest.mark.parametrize(
    ("text", "renamed"),
    [
        ("The Toad joins a Kiln Toad and all Kiln Toads.", "The Ash Fly joins an Ash Fly and all Ash Flies."),
        ("Spend a Fear to summon two Kiln Toads.", "Spend a Fear to summon two Kiln Toads."),
        ("The Toad bows to the Toad King.", None),
    ],
)
def test_a_new_name_goes_into_the_text_or_the_old_one_is_named(text, renamed):
    old = toad({"name": "Call", "type": "Action", "text": text}, experience="Patience +2")
    scaled = odds.scale(old, 2, DAGGERHEART, "Ash Fly")
    assert scaled.creature.abilities[-1].text == (renamed or text)
    assert ("its text" in dict(scaled.not_scaled)) == (renamed is None)
    assert ("its Experience", "Patience +2") in scaled.not_scaled
    assert reread(DAGGERHEART, scaled.creature) == scaled.creature


def test_the_command_stores_what_it_turns_into_and_the_first_still_finds_its_own(cli):
    wake = "Wake: When the Toad marks their last HP, replace them with the Woken Maw."
    Path("foes.json").write_text(json.dumps([TOAD | {"features": [wake]}, TOAD | {"name": "Old One: Woken Maw"}]))
    said = cli("import foes.json", "scale toad --tier 2")
    assert "Old One: Woken Maw (Tier 2) is in the library" in said
    for name in ("Kiln Toad", "Kiln Toad (Tier 2)"):
        found = cli.json(f'forecast --against "{name}" --party-size 4 --fights 5 --seed 1')
        assert not any("Wake" in each for each in found["left_out"]["not_played"])
    cli("undo")
    assert len(cli.json("library")["creatures"]) == 2
