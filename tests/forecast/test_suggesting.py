"""Suggested encounters, from small invented libraries."""

import pytest

from woundmark import ASPECT, DAGGERHEART, NotAllowed, NotFound, Scene, odds
from woundmark.odds.prepare.suggesting.casts import Caster
from woundmark.odds.prepare.suggesting.fitting import Cast, _Sizes
from woundmark.odds.prepare.suggesting.kinship import theme_of

ANN = {"hp": 6, "evasion": 10, "thresholds": "7/14", "attack": "1d8+2 phy", "to_hit": 2}
TYPED_ANN = 'add Ann --hp 6 --evasion 10 --thresholds 7/14 --attack "1d8+2 phy" --to-hit 2'
RAT = 'add Rat --library --adversary --hp 1 --difficulty 9 --attack "1d4 phy" --to-hit 0'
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


def casts(theme="", library=LIBRARY, points=12):
    every = []
    for seed in range(10):
        caster = Caster(library, [], theme_of(theme), 1, 4, seed)
        every += [[kind.name for kind in caster.cast(points)] for _ in range(2)]
    return every


def test_a_cast_is_of_kin_of_the_partys_tier_and_the_next_is_unlike_it():
    undead, beasts = {"Bone Warden", "Bone Piper", "Bone King"}, {"Fen Wolf", "Fen Boar", "Moss Hawk"}
    every = casts()
    for first, second in zip(every[::2], every[1::2], strict=True):
        assert {frozenset(first), frozenset(second)} == {frozenset(undead), frozenset(beasts)}


@pytest.mark.parametrize(("theme", "lead"), [("undead", "Bone"), ("wolves", "Fen Wolf"), ("venom", "Moss Hawk")])
def test_a_theme_picks_the_lead(theme, lead):
    assert all(cast[0].startswith(lead) for cast in casts(theme)[::2])


def test_two_forms_of_one_creature_never_meet():
    library = [foe("Wyrm: Asleep", "solo"), foe("Wyrm: Woken", "solo"), foe("Wyrm Keeper", "standard")]
    assert not any({"Wyrm: Asleep", "Wyrm: Woken"} <= set(cast) for cast in casts(library=library, points=30))


def test_a_line_up_has_one_of_whoever_has_a_title_and_no_more_foes_than_a_table_can_run():
    cast = Cast(Scene.of(*PAIR), DAGGERHEART, 1, LIBRARY[:5], (), {}, "hopeless", 0, 1)
    counts = _Sizes(cast).near(1_000)
    assert max(counts[0], counts[2]) == 1
    assert sum(counts) == 2 * len(PAIR)


def test_a_fresh_forecast_gives_the_grade_and_a_seed_the_same_answer():
    found = odds.suggest("hard", PAIR, LIBRARY, DAGGERHEART, fixed=[(LIBRARY[3], 1)], count=1, seed=1)
    [first] = found.suggestions
    assert (first.grade, first.counts["Fen Wolf"], found.notes) == ("hard", 1, [])
    foes = [kind for kind in LIBRARY for _ in range(first.counts.get(kind.name, 0))]
    assert odds.forecast([*PAIR, *foes], DAGGERHEART, fights=400, seed=2).grade == "hard"
    assert found == odds.suggest("hard", PAIR, LIBRARY, DAGGERHEART, fixed=[(LIBRARY[3], 1)], count=1, seed=1)


def test_weak_foes_come_in_a_throng_if_nothing_else_will_do_and_it_can_be_saved(cli):
    cli(TYPED_ANN, RAT)
    [first] = cli.json("suggest deadly --count 1 --seed 1")["suggestions"]
    assert first["grade"] == "deadly"
    assert first["counts"]["Rat"] > 2
    cli(f'encounter save Nest --against "{first["foes"]}"')
    assert cli.json("budget --against Nest")["spent"] == first["spent"]


def test_a_grade_that_cannot_be_made_gives_the_nearest_with_full_figures():
    titan = DAGGERHEART.adversary("Titan", hp=40, difficulty=18, attack="30 phy", to_hit=9)
    found = odds.suggest("easy", PAIR, [titan], DAGGERHEART, seed=1)
    assert found.notes[0].startswith("No easy fight was found from this library, so here is the nearest.")
    assert [(each.foes, each.grade, each.fights) for each in found.suggestions] == [("Titan", "hopeless", 250)]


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
