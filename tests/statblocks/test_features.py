import json

import pytest

from tests.statblocks.shapes import FLAT, effects, one, read
from woundmark import ASPECT
from woundmark.rules import Note, Severity


def toad_with(*features):
    return json.dumps(FLAT | {"feats": list(features)})


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("The Toad is immune to physical and magic damage.", "immune physical/magic"),
        ("Vulnerable to magic damage. Mark a Stress to hop.", "vulnerable magic"),
        ("Whenever the Toad would take physical damage, reduce that damage by 2.", "reduce 2, only physical"),
        ("When this adversary takes damage, reduce it by 1d6. If it marks no HP, you gain a Fear.", "reduce 1d6"),
        ("Whenever it takes Major or greater damage, it marks one extra HP.", "extra hp, only major/severe"),
    ],
)
def test_what_is_unconditional_and_its_own_is_applied(text, effect):
    toad = one(toad_with(f"Glaze: {text}"))
    assert effects(toad) == [effect]
    assert toad.notes[0] == Note("Glaze", text, applied=True)


@pytest.mark.parametrize(
    "feature",
    [
        "Glaze: While hot, the Toad is immune to magic damage.",
        "Glaze: Spend a Fear to harden. The Toad is immune to magic damage.",
        "Glaze: The Toad is immune to magic damage. Cold water ends this.",
        "Glaze: The Toad is immune to magic damage from wands.",
        "Glaze: The Toad licks an ally. They are immune to magic damage.",
        "Glaze: Toads are immune to magic damage.",
        "Glaze: When an ally takes damage, reduce it by 2.",
        "Glaze: The Toad is immune to fire damage.",
        "Glaze - Action: The Toad is immune to magic damage.",
        "Glaze (1/scene): When the Toad takes damage, reduce it by 2.",
        "While Hot: The Toad is immune to magic damage.",
        {"name": "Glaze", "uses": 2, "desc": "When the Toad takes damage, reduce it by 2."},
        "Glaze: Gains +2 Difficulty in a kiln.",
        "Glaze: Attacks on a glazed target have advantage.",
        "Belch: Everyone nearby takes 2d4 phy.",
        "Relentless (X): It can be spotlighted X times, once for each fly eaten.",
    ],
)
def test_anything_else_is_kept_and_reported(feature):
    reading = read(toad_with(feature))
    assert (effects(reading.creatures[0]), list(reading.unapplied)) == ([], ["Kiln Toad"])


def test_traits_and_changes_to_the_attack():
    toad = one(
        toad_with(
            "Horde (1d4+2) - Passive: Fewer toads bite less.",
            "Relentless (2): It hops twice.",
            "Hot: The Toad’s attack deals direct damage.",
            "Slag: When the Toad makes a successful attack, the target must mark an Armor Slot and gains none of its "
            "benefit. If they cannot mark an Armor Slot, they mark one extra HP.",
            "Wild: When it attacks, roll 1d6 and use the result as its attack modifier.",
        )
    )
    assert (toad.horde, toad.relentless) == ("1d4+2", 2)
    assert str(toad.attacks[0]) == "Tongue: 2d6+3 physical, +1d6 to hit, direct, destroys a slot"
    assert all(note.applied for note in toad.notes)


def test_two_like_reductions_both_count():
    text = "When the Toad takes damage, reduce it by 2."
    assert effects(one(toad_with(f"Glaze: {text}", f"Warts: {text}"))) == ["reduce 2", "reduce 2"]


def test_a_feature_applied_in_part_says_so():
    reading = read(toad_with("Glaze: The Toad is immune to magic damage. It clears an HP in a fire."))
    assert effects(reading.creatures[0]) == ["immune magic"]
    assert reading.unapplied
    assert "Glaze applied only in part" in reading.notices[0]


def test_what_has_nothing_to_apply_to_is_not_called_applied():
    assert read("Name,HP,Features\nImp,2,Hot: The Imp's attacks deal direct damage.").unapplied
    assert read("Name,HP,Features\nImp,2,Relentless (2): It is spotlighted two times.", rules=ASPECT).unapplied


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("It cracks once the Toad takes Severe damage.", "severe massive"),
        ("Free a victim by dealing Major or greater damage.", "major severe massive"),
        ("It croaks if the Toad marks 2 or fewer HP.", "minor major"),
        ("It laughs when a PC takes Severe damage.", ""),
    ],
)
def test_which_hits_a_note_speaks_of(text, severities):
    assert [str(s) for s in Severity if Note("Glaze", text).speaks_of(s)] == severities.split()
