"""Suggested encounters, from small invented libraries."""

from itertools import combinations, islice

import pytest

from woundmark import ASPECT, DAGGERHEART, NotAllowed, NotFound, odds
from woundmark.odds.budget import budget
from woundmark.odds.prepare.suggesting.lineups import bodies, lineups
from woundmark.odds.prepare.suggesting.notes import on_the_theme
from woundmark.odds.prepare.suggesting.picking import Picker
from woundmark.odds.prepare.trials import copies

ANN = {"hp": 6, "evasion": 10, "thresholds": "7/14", "attack": "1d8+2 phy", "to_hit": 2}
PAIR = [DAGGERHEART.character(name, **ANN) for name in ("Ann", "Bo")]


def foe(name, role, tier=1, **more):
    return DAGGERHEART.adversary(name, role=role, tier=tier, **more)


LIBRARY = [
    foe("Bone Warden", "leader"),
    foe("Bone Piper", "ranged"),
    foe("Bone King", "support"),
    foe("Fen Wolf", "skulk"),
    foe("Fen Boar", "bruiser"),
    foe("Moss Hawk", "standard", description="A bird that spits venom."),
    foe("Ash Wolf", "skulk", tier=4),
    foe("Toll Clerk", "social"),
]


def groups(theme="", library=LIBRARY, *, tier=1, fixed=(), first=2, misses=0):
    """The names in the first groups, with each of ten seeds."""
    every = []
    for seed in range(10):
        picker = Picker(library, fixed, theme, tier, 15, seed)
        for _ in range(misses):
            picker.missed(was_too_easy=True)
        every += [[kind.name for kind in group] for group in islice(picker.groups(), first)]
    return every


def test_a_group_is_of_kin_of_the_partys_tier_and_the_next_is_unlike_it():
    undead, beasts = {"Bone Warden", "Bone Piper", "Bone King"}, {"Fen Wolf", "Fen Boar", "Moss Hawk"}
    every = groups()
    for first, second in zip(every[::2], every[1::2], strict=True):
        assert {frozenset(first), frozenset(second)} == {frozenset(undead), frozenset(beasts)}


@pytest.mark.parametrize(
    ("theme", "start"), [("undead", "Bone"), ("wolves", "Fen Wolf"), ("venom", "Moss Hawk"), ("fairies", "Mud Pixie")]
)
def test_every_kind_fits_the_theme(theme, start):
    library = [*LIBRARY, foe("Mud Pixie", "ranged"), foe("Bone Crone", "solo", description="A fey that died.")]
    names = {name for group in groups(theme, library, first=20) for name in group}
    assert names and all(name.startswith(start) for name in names)


GANG = [foe(f"Bone {role.title()}", role) for role in ("leader", "bruiser", "ranged", "skulk", "standard", "horde")]


def test_no_group_is_mostly_the_kinds_of_one_that_was_found():
    for seed in range(10):
        picker = Picker(GANG, [], "", 1, 15, seed)
        every = [{kind.name for kind in group} for group in picker.groups()]
        assert len(every) > 1
        assert all(2 * len(one & other) < min(len(one), len(other)) for one, other in combinations(every, 2))


def test_fights_are_alike_only_if_the_library_has_no_others_and_a_note_says_so():
    found = odds.suggest("fair", PAIR, LIBRARY, DAGGERHEART, count=2, seed=1)
    first, second = found.suggestions
    assert not first.counts.keys() & second.counts.keys()
    assert found.notes == []
    found = odds.suggest("fair", PAIR, GANG[2:4], DAGGERHEART, count=3, seed=1)
    assert len(found.suggestions) == 3
    assert "has much the same foes as one before it" in found.notes[-1]


def test_a_mere_mention_of_the_theme_is_said_to_be_one():
    toad = foe("Toad", "bruiser", description="A toad. It hates wolves.")
    assert on_the_theme([LIBRARY[3], toad], "wolf") == ['"wolf" is only mentioned in the text of Toad.']


def test_the_library_finds_what_a_theme_would(cli):
    cli("add Lich --library --role solo --tier 1", "add Wolf --library --role skulk --tier 1")
    found = [cli.json(f"library {word}")["creatures"] for word in ("undead", "wolves")]
    assert [[each["name"] for each in creatures] for creatures in found] == [["Lich"], ["Wolf"]]


def test_a_chief_comes_from_the_tier_above_only_when_all_else_is_too_weak():
    library = [*LIBRARY, foe("Bone Tyrant", "solo", tier=2), foe("Bone Lancer", "standard", tier=2)]
    assert not {"Bone Tyrant", "Bone Lancer"} & {name for group in groups("", library, first=50) for name in group}
    last = groups("", library, first=3, misses=20)[2::3]
    assert all(group[0] == "Bone Tyrant" and "Bone Lancer" not in group for group in last)


def test_a_boss_is_of_no_lower_tier_than_the_crew():
    library = [foe("Bone Warden", "leader"), foe("Bone Piper", "ranged", tier=2)]
    assert all(len(group) == 1 for group in groups("", library, tier=2, first=20))


def test_an_original_gives_way_to_its_scaled_copy():
    wolf = foe("Fen Wolf", "skulk", description="A wet wolf.")
    library = [wolf, odds.scale(wolf, 2, DAGGERHEART, "Bog Hound").creature]
    assert groups("", library, tier=2, first=20) == [["Bog Hound"]] * 10
    assert groups("", library, tier=2, fixed=[wolf]) == []


def test_two_forms_of_one_creature_never_meet():
    library = [foe("Wyrm: Asleep", "solo"), foe("Wyrm: Woken", "solo"), foe("Wyrm Keeper", "standard")]
    assert not any({"Wyrm: Asleep", "Wyrm: Woken"} <= set(group) for group in groups("", library, first=20))


@pytest.mark.parametrize("size", [1, 4, 8])
def test_no_line_up_is_more_than_a_table_can_run(size):
    party = odds.stock_party(DAGGERHEART, size, 1)
    for lineup in lineups([], [*LIBRARY[:5], foe("Mite", "minion")], size):
        assert bodies(lineup) <= 2 * size + 4
        assert budget([*party, *copies(lineup)], DAGGERHEART).spent <= 2 * (3 * size + 2)
        assert all(count == 1 for kind, count in lineup if kind.name in ("Bone Warden", "Bone King"))


def test_a_fresh_forecast_gives_the_grade_and_a_seed_the_same_answer():
    found = odds.suggest("hard", PAIR, LIBRARY, DAGGERHEART, fixed=[(LIBRARY[3], 1)], count=1, seed=1)
    [first] = found.suggestions
    assert (first.grade, first.counts["Fen Wolf"], found.notes) == ("hard", 1, [])
    foes = [kind for kind in LIBRARY for _ in range(first.counts.get(kind.name, 0))]
    assert odds.forecast([*PAIR, *foes], DAGGERHEART, fights=400, seed=2).grade == "hard"
    assert found == odds.suggest("hard", PAIR, LIBRARY, DAGGERHEART, fixed=[(LIBRARY[3], 1)], count=1, seed=1)


def test_foes_that_are_too_weak_give_the_nearest_and_the_command_that_would_help(cli):
    cli("add Pup --library --role standard --tier 1")
    party = "--party-size 2 --party-level 8"
    found = cli.json(f"suggest deadly {party} --seed 1")
    [first] = found["suggestions"]
    assert first["counts"]["Pup"] <= 6
    assert found["notes"][0].startswith("No deadly fight that a table could run was found")
    assert "`scale Pup --tier 4`" in found["notes"][1]
    cli(f'encounter save Nest --against "{first["foes"]}"')
    assert cli.json(f"budget --against Nest {party}")["spent"] == first["spent"]


def test_a_grade_that_cannot_be_made_gives_the_nearest_with_full_figures():
    titan = DAGGERHEART.adversary("Titan", hp=40, difficulty=18, attack="30 phy", to_hit=9)
    found = odds.suggest("easy", PAIR, [titan], DAGGERHEART, seed=1)
    assert found.notes[0].endswith("from this library, so here is the nearest. Add weaker foes to the library.")
    assert [(each.foes, each.grade, each.fights) for each in found.suggestions] == [("Titan", "hopeless", 250)]


def test_nothing_is_added_to_fixed_foes_that_are_already_too_much():
    found = odds.suggest("easy", PAIR, LIBRARY, DAGGERHEART, fixed=[(LIBRARY[6], 3)], seed=1)
    assert [each.foes for each in found.suggestions] == ["Ash Wolf x3"]


def test_the_other_game_has_suggestions_and_no_points():
    rat = ASPECT.adversary("Rat", hp=1, attack="1d4 slashing")
    [first] = odds.suggest("easy", odds.stock_party(ASPECT, 2), [rat], ASPECT, count=1, seed=1).suggestions
    assert (first.grade, first.budget) == ("easy", None)


def test_progress_can_stop_it():
    def stop(step):
        raise KeyboardInterrupt(step.text)

    with pytest.raises(KeyboardInterrupt, match="0 of 1 encounter found"):
        odds.suggest("fair", PAIR, LIBRARY, DAGGERHEART, count=1, progress=stop)


def test_what_is_missing_is_said():
    with pytest.raises(NotAllowed, match="Import stat blocks first"):
        odds.suggest("fair", PAIR, [], DAGGERHEART)
    with pytest.raises(NotAllowed, match="ask for a stock party"):
        odds.suggest("fair", [], LIBRARY, DAGGERHEART)
    with pytest.raises(NotFound, match="Try other words"):
        odds.suggest("fair", PAIR, LIBRARY, DAGGERHEART, theme="marzipan")


def test_a_suggestion_from_too_few_fights_has_no_grade_and_blames_no_library():
    found = odds.suggest("fair", PAIR, LIBRARY, DAGGERHEART, count=1, seed=1, seconds=0)
    [only] = found.suggestions
    assert (only.grade, only.fights, only.chances) == (None, 1, "Too few fights were played to tell: only 1.")
    assert [note.partition(",")[0] for note in found.notes] == ["Time ran out"]
