"""Every dialog works as it opens, and a refusal names the field and its true range."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.pages import fill, opened, panel, press, submit
from woundmark import web

DIALOGS = Path(web.__file__).with_name("templates") / "dialogs"
# For each dialog: how to reach it, its button, and what comes of pressing that with nothing typed.
WITH_DEFAULTS = {
    "level": (["Brak", "Level up"], "Level up", "Brak reaches level 2"),
    "sheet": (["Brak", "Edit"], "Save", "Say what to change"),
    "by-hand": (["Brak", "Set by hand"], "Set", "Say what to set"),
    "block": (["Ogre", "Stat block", "Reword, switch off or remove", "shorthand"], "Correct", "Ogre gains Dread Gaze"),
    "rest": (["Rest"], "Take the short rest", "takes a short rest"),
    "rules": (["Campaign", "Your own classes"], "Change the rules", "The rules are now Daggerheart"),
    "found": (["Library"], "Spawn Bog Ox", "Bog Ox joins"),
    "import": (["Library", "Import stat blocks"], "Import", "Choose a file"),
    "players": (["Players"], "Hide Fear", "Fear is hidden"),
}
GAZE = "Dread Gaze: costs 1 fear, presence reaction, target marks 1 stress"


@pytest.fixture
def table(table):
    table.do("feature", name="Ogre", action="add", feature=GAZE)
    table.do("add", library=True, sheet={"name": "Bog Ox", "adversary": True, "hp": 4})
    return table


def reach(gm, steps):
    for step in steps:
        if step in ("Brak", "Ogre"):
            panel(gm.locator("main"), step)
        else:
            named = gm.get_by_role("button", name=step, exact=True).or_(gm.locator("dialog summary", has_text=step))
            named.last.press("Enter")
    expect(gm.get_by_role("dialog")).to_be_visible()
    return gm.get_by_role("dialog")


def test_no_dialog_is_left_untried():
    tried_below, with_nothing_to_send = {"add", "odds"}, {"form", "library", "earlier"}
    assert {path.stem for path in DIALOGS.iterdir()} == {*WITH_DEFAULTS, *tried_below, *with_nothing_to_send}


def test_every_dialog_can_be_sent_with_its_defaults(table, visit):
    gm = visit(table.gm_url)
    for name, (steps, button, outcome) in WITH_DEFAULTS.items():
        dialog = reach(gm, steps)
        with gm.expect_response(lambda got: got.request.method == "POST" and "/reading" not in got.url) as sent:
            press(dialog, button)
        assert outcome in sent.value.text(), name
        gm.reload()


def test_a_name_is_all_that_a_new_creature_must_be_given(table, visit):
    gm = visit(table.gm_url)
    submit(opened(gm, "Add character", "Add"), "Add to the scene", Name="Oda", Class="rogue")
    submit(opened(gm, "Add adversary", "Add"), "Add to the scene", Name="Rat", HP=2, Difficulty=11)
    assert (table.creature("Oda")["hp"]["max"], table.creature("Rat")["evasion"]) == (6, 11)


def test_every_tab_of_the_odds_answers_with_its_defaults(serve, visit):
    table = serve()
    table.do("add", sheet={"name": "Brak", "class": "guardian", "armor": "chainmail", "attack": "d8 phy"})
    rat = {"name": "Rat", "adversary": True, "hp": 2, "evasion": 10, "attack": "3 phy", "to_hit": 0}
    table.do("add", sheet=rat)
    dialog = opened(visit(table.gm_url), "Odds", "Odds")
    for tab in ("Forecast", "One attack", "Matchups", "Armor", "Tune"):
        press(dialog, tab)
        expect(dialog.get_by_role("button", name=tab, exact=True)).to_have_attribute("aria-pressed", "true")
        expect(dialog.locator("#answer")).not_to_be_empty()
        expect(dialog.locator("#answer .error")).to_have_count(0)
    fill(dialog, Attacks_to_last="-1")
    expect(dialog.locator("#answer")).to_have_text("Attacks to last must be from 1 to 9,999, not -1.")


def test_several_levels_at_once(table, visit):
    submit(reach(visit(table.gm_url), ["Brak", "Level up"]), "Level up", New_level="4", More_HP=1)
    brak = table.creature("Brak")
    assert (brak["level"], brak["hp"]["max"]) == (4, 8)


def test_a_correction_may_start_with_the_features_own_name(table):
    gm, form = table.browser("gm"), {"command": "feature", "name": "Ogre", "action": "add", "feature": "Dread Gaze"}
    for fear, start in enumerate(["Dread Gaze: ", "dread gaze:", ""], 2):
        gm.post("/do", data=form | {"plays": f"{start}costs {fear} fear, 1d6 mag"}).raise_for_status()
        _, gaze = table.creature("Ogre")["abilities"]
        assert (gaze["name"], gaze["cost"]["fear"]) == ("Dread Gaze", fear)
    refusal = gm.post("/do", data=form | {"plays": "Hamstring: 1d6 mag"}).json()["error"]
    assert refusal.startswith('This corrects "Dread Gaze", not "Hamstring".')


def test_a_refusal_names_the_field_and_its_true_range(table):
    gm = table.browser("gm")
    for form, refusal in [
        ({"command": "set", "values.hp_left": "-1"}, "The HP left must be from 0 to 7, not -1."),
        ({"command": "set", "values.hp_left": "99999"}, "The HP left must be from 0 to 7, not 99,999."),
        ({"command": "edit", "sheet.hp": "99999"}, "HP must be from 1 to 12, not 99,999."),
        ({"command": "edit", "sheet.difficulty": "-1"}, "Difficulty must be from 0 to 9,999, not -1."),
        ({"command": "level-up", "hp": "-1"}, "An increase must be from 0 to 12, not -1."),
        ({"command": "level-up", "levels": "-1"}, "The number of levels must be from 1 to 9, not -1."),
        ({"command": "hit", "amount": "9", "slots": "-1"}, "The Armor Slots must be from 0 to 1, not -1."),
        ({"command": "edit", "name": "Ogre", "sheet.evasion": "-1"}, "Difficulty must be from 0 to 9,999, not -1."),
        ({"command": "rest", "fear_die": "x"}, 'The d4 for Fear must be a whole number, not "x".'),
    ]:
        assert gm.post("/do", data={"name": "Brak"} | form).json()["error"] == refusal
    assert gm.get("/api/odds/forecast?fear=-1").json()["error"] == "Fear must be from 0 to 12, not -1."


def test_the_offer_of_an_ended_countdown_plays_that_part(table, visit):
    doom = "Doom: when it takes damage, may, starts countdown 1 | when it ends its countdown, far, 2 mag, may"
    table.do("feature", name="Ogre", action="add", feature=doom)
    table.do("hit", name="Ogre", amount="1")
    table.do("use", name="Ogre", ability="Doom")
    table.do("countdown", action="tick", name="Doom")
    query = {"command": "use", "actor": f"#{table.creature('Ogre')['id']}", "ability": "Doom"}
    shown = table.browser("gm").get("/panel/move", params=query).text
    assert ('name="option"' in shown, "2 magic</span>" in shown) == (False, True)
