"""Abilities in plain English. That the grammar reads it back is tested with the grammar."""

import re

import pytest

from woundmark import DAGGERHEART
from woundmark.rules.model.modifiers import MODIFIERS
from woundmark.rules.model.parts import Modify, Part
from woundmark.rules.notation import read_parts
from woundmark.words.english import says

# Each is a line, then its English.
PAIRS = """
costs 1 stress, attack, in melee, 3d4+10 direct phy, makes vulnerable until healed
Mark a Stress to attack a target within Melee range. On a hit, you deal 3d4+10 direct physical damage, and the target becomes Vulnerable until they clear an HP.

costs 2 fear, all in far, agility reaction 14, 2d8 mag, half on a success
Spend 2 Fear to force each target within Far range to make an Agility Reaction Roll (14). On a failure, each target takes 2d8 magic damage. On a success, each target takes half damage.

when it hits, gain 1 fear
When you hit, the GM gains a Fear.

reduce 1d4, only physical, costs 1 stress
When you take physical damage, you can mark a Stress to reduce the damage by 1d4.

when it is hit, within melee, target marks 1 stress, target loses 1 hope, once per scene
Once per scene, when you are hit within Melee range, the attacker marks a Stress and loses a Hope.

makes "Branded" (when it rolls, self, 1d4 mag) until rest
A target becomes Branded until a rest. While Branded, when they roll, they take 1d4 magic damage.

stance, evasion -1 | when it takes damage, only severe, ends
While this is on, you gain a -1 penalty to your Evasion. When you take Severe damage, this ends.

damage +1d6 per tier, if "from above"
Only “from above”, you can deal extra damage equal to 1d6 for each of your tiers.

makes "Cursed" (evasion -1 per tokens, damage -2) with 2 tokens
A target becomes Cursed with 2 tokens. While Cursed, they gain a penalty to their Evasion equal to its tokens and deal 2 less damage.

ends "Hot", ends "Cold", either (becomes "Hot") or (becomes "Cold")
Choose one: (1) you become Hot; (2) you become Cold. Either way, this takes the place of its last use.

stance, step down, only physical, once per rest
Once per rest, switch this on. While this is on, when you take physical damage, you reduce the severity by 1 threshold.

only an ally is near, damage +1d6 unless it is hidden | if it is hidden, damage +1d6
If you are Hidden, you deal an extra 1d6 damage. Otherwise, if an ally is near the target, you can deal an extra 1d6 damage.
"""  # noqa: E501


@pytest.mark.parametrize("pair", PAIRS.strip().split("\n\n"))
def test_an_ability_in_english(pair):
    line, english = pair.split("\n")
    assert says(read_parts(DAGGERHEART, line)) == english


def test_an_adversary_has_a_difficulty():
    assert says(read_parts(DAGGERHEART, "evasion +2"), adversary=True) == "You gain a +2 bonus to your Difficulty."


@pytest.mark.parametrize("stat", MODIFIERS)
def test_every_modifier_has_english(stat):
    assert re.fullmatch(r"[A-Z][^{}]+\.", says([Part(effects=(Modify(stat, "2", ("major",)),))]))


def test_every_preset_is_said_in_sentences():
    for preset in DAGGERHEART.book.presets.values():
        if preset.line and (parts := read_parts(DAGGERHEART, preset.line)):
            english = says(parts, preset.name)
            assert re.fullmatch(r"[A-Z\d][^{}|]+\.", english) and "  " not in english and ", ." not in english
