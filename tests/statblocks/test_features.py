"""What an import does with the features that it reads. The reader itself is tested under prose/."""

import json

from msgspec.structs import replace

from tests.statblocks.shapes import FLAT, effects, one, read
from woundmark import ASPECT, DAGGERHEART
from woundmark.rules import Note, Sheet
from woundmark.rules.notation import print_ability
from woundmark.statblocks import reread

HIDE = "When the Toad takes damage, reduce it by 2."
BELCH = "Spend a Fear to belch. All targets within Close range take 2d4 magic damage."


def toad_with(*features, **fields):
    return json.dumps(FLAT | fields | {"feats": list(features)})


def test_the_summary_counts_what_plays_and_names_what_is_left():
    odd = "It swaps its HP with a friend's."
    reading = read(toad_with(f"Hide: {HIDE}", f"Belch: {BELCH} {odd}", f"Swap: {odd}", "Warty: It is ugly."))
    assert reading.summary.counts == {"whole": 1, "part": 1, "text": 2, "story": 0}
    assert reading.summary.left == {"Kiln Toad": {"Belch": (odd,), "Swap": (odd,), "Warty": ("It is ugly.",)}}


def test_traits_in_names():
    toad = one(toad_with("Horde (1d4+2) - Passive: Fewer toads bite less.", "Relentless (2): It hops twice."))
    assert (toad.horde, toad.relentless) == ("1d4+2", 2)


def test_the_range_is_in_the_attack():
    assert "in very close" in print_ability(one("Name,HP,Damage,Range\nImp,2,1d8 phy,veryClose").standard)
    assert "Earshot" in one("Name,HP,Damage,Range\nImp,2,1d8 phy,Earshot").description


def test_two_features_of_one_name_both_count():
    assert effects(one(toad_with(f"Glaze: {HIDE}", f"Glaze: {HIDE}"))) == ["reduce 2", "reduce 2"]


def test_a_printed_difficulty_is_final():
    assert one(toad_with("Slick: The Toad has a +2 bonus to its Difficulty.")).evasion == one(toad_with()).evasion


def test_a_price_given_as_data_outlasts_reading_again():
    toad = one(toad_with({"name": "Hide", "text": HIDE, "cost": {"stress": 1}, "uses": 2}))
    assert effects(toad) == ["reduce 2, costs 1 stress, twice per scene"]
    assert reread(DAGGERHEART, toad) == toad


def test_the_text_wins_over_the_data():
    reading = read(toad_with({"name": "Belch", "text": BELCH, "cost": "2 Fear"}))
    assert effects(reading.creatures[0]) == ["costs 1 fear, all in close, 2d4 magic"]
    assert 'Belch: its text disagrees with "cost 2 Fear"' in reading.notices[0]


def test_what_a_creature_cannot_hold_is_left_by_name():
    reading = read(toad_with("Fog: When the Toad takes damage, reduce it by 9d20.", f"Hide: {HIDE}"))
    assert (effects(reading.creatures[0]), reading.unapplied) == (["reduce 2"], {"Kiln Toad": ["Fog"]})
    assert "Fog: it is left to the GM" in reading.notices[0]


def test_a_character_gets_only_what_always_holds():
    rows = 'Name,Class,Features\nAnn,bard,"Hide: You resist magic damage.\nJab: Deal 1d4 damage."'
    assert [(a.name, a.plays) for a in one(rows).abilities if a.text] == [("Hide", "whole"), ("Jab", "text")]


def test_a_trait_that_the_game_lacks_is_left():
    assert read(
        "Name,HP,Features\nImp,2,Relentless (2): It can be spotlighted two times per turn.", rules=ASPECT
    ).unapplied


def test_reading_again_keeps_corrections_and_uses():
    notes = [Note("Hide", HIDE), Note("Belch - Action", f"Once per scene, {BELCH.lower()}")]
    toad = DAGGERHEART.creature(Sheet("Kiln Toad", hp=4, adversary=True, notes=notes, features=["Hide: reduce 5"]))
    toad = reread(DAGGERHEART, toad)
    assert effects(toad) == ["reduce 5", "costs 1 fear, all in close, 2d4 magic, once per scene"]
    spent = replace(toad, abilities=(toad.abilities[0], replace(toad.abilities[1], used=1)))
    assert reread(DAGGERHEART, spent) == spent


def test_a_first_format_export_imports_and_its_edits_are_kept():
    notes = [{"name": "Hide - Passive", "text": HIDE, "applied": True}, {"name": "Belch - Action", "text": BELCH}]
    old = {"name": "Kiln Toad", "hp": {"max": 4}, "adversary": True, "notes": notes}
    old["features"] = [{"name": "Hide", "reduce": "5"}]
    toad = reread(DAGGERHEART, one(json.dumps({"woundmark": 1, "game": "daggerheart", "creatures": [old]})))
    assert effects(toad) == ["reduce 5", "costs 1 fear, all in close, 2d4 magic"]
