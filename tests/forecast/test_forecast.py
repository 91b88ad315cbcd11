"""What a forecast promises."""

import subprocess
from functools import cache

import pytest

from tests.forecast.bestiary import FOES, LIBRARY, foes, party
from woundmark import DAGGERHEART as D
from woundmark import Hit, NotAllowed, Sheet, odds
from woundmark.odds.budget import budget
from woundmark.odds.forecasting import value
from woundmark.odds.forecasting.sampling import Sampler

SLACK = 0.04
HARD = ("Kiln Toad", "Reed Hound", "Reed Hound", "Slag Ox")


def run(creatures, **options):
    return odds.forecast(creatures, D, **{"fights": 400, "seed": 1, "library": LIBRARY} | options)


@cache
def against(kinds, gm="standard"):
    return run([*party(3), *foes(*kinds)], gm=gm)


@pytest.mark.parametrize("more", ["Mite", "Gnats", "Bog Witch"])
def test_more_foes_never_make_a_fight_safer(more):
    few = against(HARD[:3])
    many = run([*party(3), *foes(*HARD[:3], *[more] * (4 if more == "Mite" else 1))])
    assert many.win <= few.win + SLACK
    assert many.any_drop >= few.any_drop - SLACK


@pytest.mark.parametrize("better", [{"hp": 10}, {"armor_slots": 8}])
def test_more_hp_or_armor_never_makes_it_deadlier(better):
    plain, tough = against(HARD, "standard"), run([*party(3, **better), *foes(*HARD)])
    assert tough.win >= plain.win - SLACK
    assert tough.any_drop <= plain.any_drop + SLACK


@pytest.mark.parametrize("kinds", [HARD, ("Bog Witch", "Slag Ox", "Gnats", "Mite", "Mite", "Mite")])
def test_a_harsher_style_is_never_safer(kinds):
    gentle, standard, ruthless = (against(kinds, gm) for gm in ("gentle", "standard", "ruthless"))
    assert ruthless.win - SLACK <= standard.win <= gentle.win + SLACK
    assert 0 < gentle.fear_spent < standard.fear_spent  # even a gentle GM pays for the Ox to act


def test_the_default_plays_every_style_to_its_margin():
    found = odds.forecast([*party(1), *foes("Gnats")], D, seed=1)
    assert found.margin <= 0.021
    assert [style.margin <= 0.042 for style in found.styles.values()] == [True] * 3
    assert "styles" not in run([*party(1), *foes("Gnats")]).to_json()


def test_a_seed_gives_one_answer_on_any_number_of_cores(monkeypatch):
    creatures = [*party(2), *foes("Bog Witch", "Slag Ox")]
    monkeypatch.setattr("woundmark.odds.forecasting.run._WORTH_A_PROCESS", 10**9)
    alone = run(creatures, fights=800)
    monkeypatch.setattr("woundmark.odds.forecasting.run._WORTH_A_PROCESS", 0)
    assert run(creatures, fights=800) == alone
    assert run(creatures, fights=20).characters != run(creatures, fights=20, seed=2).characters


def test_it_names_what_it_does_not_play():
    [witch] = foes("Bog Witch")
    lines = ['Hex: left "the target forgets a spell"', 'Jab: 1 phy, left "and is pushed"']
    found = run([*party(1), D.edit(witch, Sheet(features=lines))], library=[])
    assert {"Bog Witch: Hex", "Bog Witch: Call"} <= set(found.left_out.not_played)
    assert "Bog Witch: Jab" in found.left_out.in_part
    assert "Bog Witch: Brand" not in found.left_out.not_played
    assert found.harm[0].hp > 0


def test_it_names_nothing_that_cannot_join_the_fight():
    left_out = run([*party(1), *foes("Gnats")], library=foes(*FOES), fights=5).left_out
    assert {name.split(":")[0] for name in left_out.never_chosen} <= {"Brak", "Gnats"}


def test_it_starts_from_how_things_stand():
    brak, oda = party(2)
    waiting, down = D.deliver(Hit(16, "physical"), brak).target, D.mark(oda, 12).target
    found = run([waiting, down, *foes("Mite")])
    assert [each.name for each in found.characters] == ["Brak", "Oda"][:1]
    assert any("Oda starts at 0 HP" in line for line in found.assumptions)
    assert any("wait on Brak are settled first" in line for line in found.assumptions)


def test_past_its_time_it_answers_with_what_it_has():
    found = run([*party(), *foes(*HARD)], fights=1_000_000, seconds=0)
    assert 0 < found.fights < 1_000
    assert "all that there was time for" in found.assumptions[0]


def test_a_fight_that_cannot_end_says_so():
    sheet = {"hp": 3, "evasion": 10, "attack": "1 phy", "immune": ["physical"]}
    with pytest.raises(NotAllowed, match="does not end"):
        run([D.character("Ann", **sheet), D.adversary("Ghost", **sheet)])


def test_a_callback_sees_the_figures_and_can_stop_it(monkeypatch):
    seen, workers, start = [], [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **kw: workers.append(start(*args, **kw)) or workers[-1])

    def watch(so_far):
        seen.append(so_far)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run([*party(), *foes(*HARD)], fights=100_000, watch=watch)
    assert 0 < seen[0].done < seen[0].total == 100_000
    assert None not in [worker.returncode for worker in workers]


def test_it_finds_a_fight_that_they_lose():
    assert not run([*party(2), *foes(*HARD[:2])], story="loss").story.won
    assert "no story" in run([*party(), *foes("Mite")], story="loss", fights=5).assumptions[-1]


@pytest.mark.parametrize(
    ("kinds", "points", "spent"),
    [(["Kiln Toad"] * 2, 12, 10), (["Mite"] * 5 + ["Reed Hound"], 15, 4), (["Bog Witch", "Slag Ox", "Gnats"], 14, 9)],
)
def test_battle_points(kinds, points, spent):
    found = budget([*party(), *foes(*kinds)], D)
    assert (found.budget, found.spent) == (points, spent)


def test_foes_whose_names_differ_only_by_a_number_each_cost_their_own_role():
    units = [D.adversary("Unit 8", role="Solo", hp=8), D.adversary("Unit 9", role="Standard", hp=4)]
    assert budget([*party(), *units], D).spent == 7


def test_a_foe_below_the_partys_tier_adds_a_point():
    assert budget([*party(1, level=2), D.adversary("Ox", tier=1, **FOES["Slag Ox"])], D, adjust=-1).budget == 5


def test_weighing_a_crowd_of_different_foes_takes_few_trials(monkeypatch):
    samplers = []
    monkeypatch.setattr(
        "woundmark.odds.forecasting.run.Sampler", lambda *given: samplers.append(Sampler(*given)) or samplers[-1]
    )
    heroes = [D.character(f"Hero {n}", hp=6, evasion=10, thresholds="7/14", attack="1d8+3 phy") for n in range(20)]
    crowd = [D.adversary(f"Foe{n}x", hp=2 + n, difficulty=11, attack="1d6 phy") for n in range(30)]
    odds.forecast([*heroes, *crowd], D, fights=2, seed=1)
    assert 0 < samplers[0].appraisers[0][0].trials <= 2 * (len(heroes) + len(crowd)) * value.TRIALS


def test_a_gift_for_talk_is_no_help_in_an_attack():
    talker = D.character("Ann", "rogue", armor="leather", weapon="dagger", features=["Deft Deceiver", "Pick and Pull"])
    found = odds.forecast([talker, *foes("Reed Hound")], D, fights=50, seed=1)
    assert {"Ann: Deft Deceiver", "Ann: Pick and Pull"} <= set(found.left_out.never_chosen)


def test_a_few_fights_give_no_verdict():
    creatures = [*party(), *foes("Reed Hound")]
    assert odds.forecast(creatures, D, fights=3, seed=1).verdict.startswith("No verdict")
    assert odds.forecast(creatures, D, fights=100, seed=1).verdict.startswith("Easy")


def test_a_bonus_that_applies_by_itself_is_not_called_never_chosen():
    oda = D.character("Oda", "rogue", armor="leather", weapon="dagger", secondary="small dagger")
    found = odds.forecast([oda, *foes("Reed Hound")], D, fights=20, seed=1, story=True)
    assert "Paired" in " ".join(found.story.lines)
    assert "Oda: Paired" not in found.left_out.never_chosen


def test_a_story_tells_each_hit_once():
    told = " ".join(odds.forecast([*party(), *foes("Slag Ox")], D, fights=1, seed=1, story=True).story.lines)
    assert "Armor Slot →" in told
    assert "waits" not in told
