"""Abilities, rolls, Fear, conditions and countdowns, as they are typed."""

import pytest

SPRAY = "Spray: costs 1 fear, all in close, agility reaction 12, 1d6+8 mag, half on a success"
LASH = "Lash Out: when it takes damage, costs 1 stress, target marks 1 stress"
KNIT = "Knit: self, either (clears 1 hp) or (clears 1 stress)"
DARTS = "Darts: costs any hope, 4 per spent mag"
HEAVE = "Heave: costs 1 stress, damage +8"


def give(cli, name, *lines):
    cli(*(f'feature {name} add "{line}"' for line in lines))


def marked(cli, name, track="hp"):
    return cli.json(f"show {name}")[track]["marked"]


def suggestions(text):
    return [line.partition("woundmark ")[2] for line in text.splitlines() if "woundmark " in line]


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("attack brak ogre --dice 7,4,5", 2),
        ("attack brak ogre --bonus -2 --dice 7,4,5", 0),
        ("attack brak ogre --bonus=-2 --experience 2 --dice 7,4,5", 2),
        ("attack brak ogre --helped-by zoe --dice 2,3,6,1", 1),
        ("attack brak ogre --add 2d6 --dice 7,4,5,4,3", 3),
        ("attack brak ogre --boost heave --dice 7,4,5", 3),
        ('attack brak ogre --rolled "13 fear" --damage 15', 3),
        ("hit ogre 1d6+1 --critical --dice 1", 2),
        ("hit ogre 5 phy + 4 mag", 2),
        ('hit ogre "5 phy + 4 mag" --by brak', 2),
        ("hit ogre 16 mag --reaction agility:12 --passed ogre", 2),
        ("hit ogre 16 mag --reaction 12 --dice 3", 3),
        ("use brak darts ogre --spend 2", 2),
        ("mark foes 1d4 --dice 3", 3),
        ("mark ogre brak 2", 2),
    ],
)
def test_what_the_ogre_loses(scene, line, hp):
    give(scene, "brak", HEAVE, DARTS)
    scene(line)
    assert marked(scene, "ogre") == hp


def test_an_area_takes_the_tables_word_on_who_passed(scene):
    give(scene, "ogre", SPRAY)
    scene("edit brak --auto", "use ogre spray party --passed brak --failed zoe --dice 4")
    assert "Zoë takes 12 magic" in scene("log")
    assert (marked(scene, "brak", "armor") + marked(scene, "brak"), scene.json("fear")["fear"]) == (1, 1)


def test_a_boost_after_the_roll_and_its_undo(scene):
    give(scene, "brak", HEAVE)
    scene("attack brak ogre --dice 7,4,5", "use brak heave")
    assert marked(scene, "ogre") == 3
    scene("undo")
    assert (marked(scene, "ogre"), marked(scene, "brak", "stress")) == (2, 0)


def test_each_offer_is_printed_with_a_command_that_takes_it(scene):
    give(scene, "brak", LASH.replace("Lash Out", "Lash $(Out)"))
    [line] = suggestions(scene("bench zoe", "attack ogre brak --dice 15,1 --direct"))
    assert (line, suggestions(scene("status"))) == ("use Brak 'Lash $(Out)'", [line])
    scene(line)
    assert not suggestions(scene("status"))


@pytest.mark.parametrize(("reach", "blank"), [("all in close", " TARGET..."), ("all in far", ""), ("melee", " TARGET")])
def test_an_offer_leaves_the_targets_that_it_cannot_know_to_fill_in(scene, reach, blank):
    give(scene, "ogre", f"Burst: when it takes damage, may, {reach}, 3 mag")
    assert suggestions(scene("hit ogre 3")) == [f"use Ogre Burst{blank}"]
    assert not suggestions(scene("dismiss ogre", "status"))


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("use brak darts --spend 1", "target"),
        ("use brak", "Darts or Knit"),
        ("mark ogre 2 1", "ogre 2"),
        ("use brak darts ogre", "--spend"),
        ("use brak knit", "--option"),
        ("use brak drats", '"Darts"'),
        ("attack brak ogre --rolled 13", "Hope"),
        ("hit ogre 5 --reaction agility", "agility:13"),
        ("check brak --difficulty 0", "Difficulty"),
        ("fear spend 3", "only 2"),
        ("fear set", "how much"),
        ("countdown add Flood", "starts from"),
        ("countdown tick Flood", "no countdown"),
        ("condition brak remove hidden", "no condition"),
        ("condition brak add hidden --until rset", "rest"),
        ("rest more --move brak:hp", "rest"),
        ("dismiss brak", "Nothing is offered"),
        ("rules unwaverng", "Unwavering"),
    ],
)
def test_refusals(scene, line, hint):
    give(scene, "brak", DARTS, KNIT)
    scene("mark brak 1", "mark brak 1 stress")
    assert hint in scene.refused(line)


def test_anyway_overrules_a_limit(scene):
    give(scene, "ogre", "Roar: once per scene, gain 1 fear")
    scene("use ogre roar")
    assert "--anyway" in scene.refused("use ogre roar")
    assert scene.json("use ogre roar --anyway") and scene.json("fear")["fear"] == 4


def test_a_check_gives_each_result(scene):
    results = scene.json("check party --difficulty 10 --reaction --dice 7,5,2,1")["results"]
    assert [(each["name"], each["total"], each["success"]) for each in results] == [
        ("Brak", 12, True),
        ("Zoë", 3, False),
    ]


def test_status_shows_fear_countdowns_and_conditions(scene):
    assert scene.json("fear gain 3")["fear"] == 5
    text = scene("countdown add Flood 4 --loop", "countdown tick flood", "condition party add soaked", "status")
    assert text.startswith("Fear ■■■■■□□□□□□□ 5\nCountdown Flood: 3 · loops from 4\nBrak [Soaked]")
    assert "hidden" in scene("countdown hide flood", "status")
    assert "hidden" not in scene("countdown reveal flood", "status")
    assert "Flood" not in scene("countdown remove flood", "status")


def test_show_gives_the_line_and_its_state(scene):
    give(scene, "ogre", "Roar: twice per scene, gain 1 fear")
    text = scene("use ogre roar", 'edit ogre --note "Reek: Foes take 1d4 damage at dawn."', "show ogre --notation")
    assert "Roar (action, 1 of 2 left): gain 1 fear, twice per scene" in text
    assert "Reek (not played)\n    Foes take 1d4 damage at dawn." in text


def test_an_environment_acts_and_has_no_tracks(scene):
    scene('add Bog --environment --difficulty 11 --feature "Suck Down: target marks 1 stress"', "use bog suck brak")
    assert marked(scene, "brak", "stress") == 1
    assert scene("status").splitlines()[-1] == "Bog · environment · Difficulty 11"


def test_several_levels_with_new_cards_and_gear(scene):
    scene(
        'level-up brak --levels 3 --traits "strength +3" --weapon mace --armor "improved chainmail" --feature onslaught'
    )
    brak = scene.json("show brak")
    assert (brak["level"], brak["thresholds"]["major"]) == (4, 15)
    assert {"Mace", "Onslaught"} <= {ability["name"] for ability in brak["abilities"]}


@pytest.mark.parametrize("move", ["kara:hp,hp,stress", '"kara:hp x2, stress"', "kara:hp:2 --move kara:stress"])
def test_several_picks_in_one_move(cli, move):
    cli("new --rules aspect", "add Kara", "mark kara 3", "mark kara 2 stress", f"rest quick --move {move}")
    assert (marked(cli, "kara"), marked(cli, "kara", "stress")) == (1, 1)


def test_damage_of_several_types(cli):
    line = "damage 11 slashing + 4 fire --rules aspect --evasion 9 --thresholds 5/9 --vulnerable-to fire"
    assert cli.json(line)["hp_lost"] == 3


@pytest.mark.parametrize(
    ("search", "there", "absent"),
    [
        ("sneak", "Sneak Attack (rogue class): ", "Dagger"),
        ("--class rogue", "Sneak Attack", "Unstoppable"),
        ("--domain blade --level 1", "Whirlwind (blade card level 1)", "Reckless"),
        ("dagger", "Dagger (tier 1 weapon): ", "Sneak"),
        ("armor --tier 2", "improved chainmail (tier 2 armor): thresholds 11/24, 5 slots, evasion -1", "weapon"),
    ],
)
def test_finding_presets_and_gear(cli, search, there, absent):
    text = cli(f"rules {search}")
    assert there in text and absent not in text


def test_an_encounter_is_kept_and_cleared(scene):
    scene("add Mite --library --minion 3 --difficulty 9 --role minion", "add Boar --library --hp 4 --difficulty 9")
    scene("remove foes", 'spawn "Boar, Mite x2"', "encounter save Sty", "remove boar mite1 mite2")
    assert "Sty" in scene("encounter list")
    scene("encounter load sty")
    assert [each["name"] for each in scene.json("status")["creatures"][2:]] == ["Boar", "Mite 1", "Mite 2"]
    assert scene.json("encounter remove sty") and scene.json("encounter list")["encounters"] == []


def test_a_storys_commands_are_never_wrapped_and_play_to_its_end(scene, monkeypatch):
    give(scene, "ogre", SPRAY)
    scene("remove rat2 rat21", "edit zoe --weapon wand")
    story = scene.json(line := "forecast --fights 5 --seed 2 --story")["story"]
    monkeypatch.setenv("COLUMNS", "30")
    assert "\n".join(f"  {command}" for command in story["script"]) in scene(line)
    scene("play", input="\n".join(story["script"]))
    assert [each["hp"] for each in scene.json("status")["creatures"]] == [each["hp"] for each in story["creatures"]]


def test_an_import_sums_up_and_gives_details_on_request(cli):
    feature = "Hex - Action: Swap the HP of two targets, by the tide."
    pasted = "Name,HP,Difficulty,Features\n" + "".join(f'Newt {n},3,10,"{feature}"\n' for n in "ABCDEFG")
    short = cli("import -", input=pasted)
    assert "Of 7 features, 7 are left to the table." in short and "Newt E: Hex; and 2 more." in short
    assert "by the tide" not in short
    assert cli("import - --details", input=pasted).count("by the tide") == 7
    assert cli("library newt g --details").count("by the tide") == 1
    assert "0 changed" in cli("library --reread")


def test_a_forecast_has_battle_points_beside_it(scene):
    scene("remove rat2 rat21", "edit zoe --weapon wand", "edit ogre --role bruiser")
    assert [scene.json("budget")[key] for key in ("budget", "spent")] == [8, 4]
    assert scene.json("budget --harder")["budget"] == 10
    assert "Battle Points" in scene("forecast --fights 20 --seed 1")
