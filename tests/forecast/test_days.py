"""Days and what-ifs, on fights small enough to work out by hand."""

import pytest

from woundmark import ASPECT, DAGGERHEART, NotAllowed, Scene, odds
from woundmark.odds import Encounter, Variant
from woundmark.odds.forecasting.grades import grade_of

ANN = 'add Ann --hp 5 --evasion 0 --thresholds 8/16 --attack "1 phy" --to-hit +30'
POST = 'add Post --library --adversary --hp 4 --difficulty 1 --attack "1 phy" --to-hit +30'
ASK = "forecast --turns rounds --fights 40 --seed 1 --against Post"


@pytest.fixture
def duel(cli):
    """Ann drops a Post in four rounds, and loses 3 HP to it."""
    cli(ANN, POST)
    return cli


def ann(name="Ann", **more):
    return DAGGERHEART.character(
        name, **{"hp": 5, "evasion": 0, "thresholds": "8/16", "attack": "1 phy", "to_hit": 30} | more
    )


def post(**more):
    return DAGGERHEART.adversary("Post", **{"hp": 4, "difficulty": 1, "attack": "1 phy", "to_hit": 30} | more)


def day(creatures, *then, **options):
    return odds.forecast(creatures, DAGGERHEART, then=then, **{"turns": "rounds", "fights": 40, "seed": 1} | options)


@pytest.mark.parametrize(
    ("figures", "grade"),
    [
        ((0.97, 0.05, 0.2), "easy"),
        ((1, 0, 0.21), "fair"),
        ((0.9, 0.25, 2), "fair"),
        ((1, 0.26, 0), "hard"),
        ((1, 0.61, 0), "deadly"),
        ((0.79, 0, 0), "deadly"),
        ((0.1, 1, 1), "very deadly"),
        ((0.09, 1, 1), "hopeless"),
    ],
)
def test_the_grade_is_the_first_that_holds(figures, grade):
    assert grade_of(*figures) == grade


def test_cost_is_a_share_of_the_full_tracks(duel):
    duel("mark Ann 1")
    found = duel.json(ASK)
    assert (found["cost"], found["grade"]) == (pytest.approx(3 / 5), "fair")
    assert "day" not in found and "what_if" not in found


def test_wounds_carry_over_and_the_report_says_which_fight_breaks_them(duel):
    found = duel.json(f"{ASK} --then Post --then Post")
    assert [fight["win"] for fight in found["day"]] == [1, 0, 0]
    assert [fight["before"]["hp"] for fight in found["day"]] == [5, 2, 0]
    assert (found["win"], found["cost"], found["breaks_at"]) == (0, 1, 1)
    told = duel(f"{ASK} --then Post --then Post")
    assert "What breaks them is fight 2" in told and "never get this far" in told


def test_too_few_fights_grade_no_part_of_a_day(duel):
    text = duel('forecast --turns rounds --fights 2 --against Post --then Post --what-if "edit Ann --hp 9"')
    assert "1. Post: no verdict;" in text
    assert "--hp 9: no verdict" in text


def test_a_rest_mends_and_gives_the_gm_fear(duel):
    first, second = duel.json(f'{ASK} --then "long rest" --then Post')["day"]
    assert (second["win"], second["rests"], second["before"]["hp"]) == (1, ["long"], 5)
    assert second["before"]["fear"] >= first["before"]["fear"] + 2


def test_a_day_may_start_with_a_rest(duel):
    duel("mark Ann 4")
    assert duel.json('forecast --turns rounds --fights 20 --then "short rest" --then Post')["win"] == 1


def test_a_use_comes_back_only_with_its_rest():
    hero = ann(hp=12, features=["Blast: once per long rest, standard attack, target marks 4 hp"])
    later = Encounter("Later", [post()])
    found = day([hero, post()], "short", later, "long", later)
    assert [fight.cost for fight in found.day] in ([0, 0.25, 0], [0.25, 0, 0])


def test_whoever_dropped_is_back_once_healed():
    later = Encounter("Later", [post(hp=1)])
    found = day([ann(hp=1), ann("Bo", hp=12), post()], later, "short", later, targeting="focus")
    assert [fight.before.standing for fight in found.day] == [2, 1, 2]
    assert [fight.any_drop for fight in found.day] == [1, 0, 0]
    assert found.any_drop == found.characters[0].drop == 1


def test_a_fourth_short_rest_is_refused_as_at_the_table():
    with pytest.raises(NotAllowed, match="must be long"):
        day([ann(), post()], "short", "short", Encounter("Later", [post()]), short_rests=2)


def test_the_other_game_has_days_and_what_ifs():
    kara, troll = (
        make(name, attack="3d4+1d8 slashing")
        for make, name in ((ASPECT.character, "Kara"), (ASPECT.adversary, "Troll"))
    )
    party = [kara, ASPECT.character("Ulf", attack="3d4+1d8 slashing")]
    later = Encounter("Later", [troll])
    rested = Variant("rested", Scene.of(*party, troll), ASPECT, ["full", later])
    found = odds.forecast([*party, troll], ASPECT, then=[later], what_if=[rested], fights=200, seed=1)
    assert -found.what_if[0].drop_change > found.what_if[0].drop_margin > 0


def test_a_what_if_is_tried_on_a_copy(duel, tmp_path):
    before = (tmp_path / "campaign.woundmark").read_bytes()
    tries = ["edit Ann --hp 3", "spawn Post", "edit Post --library --hp 2", "mark Post 1; hope Ann gain 1"]
    found = duel.json(ASK + "".join(f' --what-if "{each}"' for each in tries))
    assert [each["name"] for each in found["what_if"]] == tries
    assert [each["win"] for each in found["what_if"]] == [0, 0, 1, 1]
    assert [each["change"] for each in found["what_if"]] == pytest.approx([0.4, 0.4, -0.4, -0.2])
    assert [path.name for path in tmp_path.glob("*.woundmark*")] == ["campaign.woundmark"]
    assert (tmp_path / "campaign.woundmark").read_bytes() == before


def test_variants_face_the_same_dice(cli):
    cli('add Ogre --library --adversary --hp 8 --difficulty 12 --thresholds 7/14 --attack "2d8 phy"')
    asked = "forecast --against Ogre --party-size 2 --fights 30 --seed 3"
    [same] = cli.json(f'{asked} --what-if "edit Striker --name Renamed"')["what_if"]
    assert (same["change"], same["margin"], same["drop_margin"]) == (0, 0, 0)
    assert same["cost"] == cli.json(asked)["cost"] > 0


@pytest.mark.parametrize(
    "text",
    ["backup copy.woundmark", "status", "fear", "encounter list", "export Post -o x.json", "forecast", "", " ; ",
     "mark Nobody 1", "mark Ann 1 -c other.woundmark", "mark Ann 1; new", "edit --help", "remove Post"],
)  # fmt: skip
def test_anything_but_a_change_is_refused(duel, tmp_path, text):
    files = sorted(tmp_path.iterdir())
    assert duel.refused(f'{ASK} --what-if "{text}"')
    assert sorted(tmp_path.iterdir()) == files


@pytest.mark.parametrize("more", [" --then Post" * 21, ' --what-if "mark Ann 1"' * 11, " --seconds -1"])
def test_limits(duel, more):
    assert duel.refused(ASK + more)


def test_a_story_with_extra_damage_replays(cli):
    cli(ANN, 'add Ogre --adversary --hp 4 --difficulty 1 --attack "1d6+3 phy" --to-hit +30')
    story = cli.json("forecast --story --fights 1 --seed 1 --turns rounds --extra-damage")["story"]
    cli(*story["script"])
    assert cli.json("status")["creatures"] == story["creatures"]
