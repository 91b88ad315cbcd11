"""An adversary's own page, and the dialogs for house rules and imports."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import fill, opened, press
from woundmark.rules.games.house import read_house, with_rule
from woundmark.web import blocks

SPIT = "Make an attack against a target within Close range. On a success, deal 1d6 magic damage."
ODD = "Targets who mark HP from this attack howl at the **moon**."


def stored(table, name):
    return next(each for each in table.bot.get("/api/library").json()["creatures"] if each["name"] == name)


def test_a_foe_is_made_written_confirmed_scaled_and_copied(table, visit):
    gm = visit(table.gm_url)
    gm.get_by_role("link", name="Prepare").click()
    gm.get_by_text("Make a new foe").click()
    fill(gm, The_new_foe="Kiln Toad", Its_role="Bruiser")
    press(gm, "Make it")
    block = gm.get_by_role("article", name="Kiln Toad")
    expect(block).to_contain_text("Tier 1 Bruiser")
    expect(block).to_contain_text("Difficulty: 11")

    block.get_by_text("Add a feature").click()
    fill(block, The_feature="Spit", What_it_says=SPIT)
    expect(block.locator(".reading .played")).to_have_text(SPIT)
    press(block, "Add the feature")
    spit = block.get_by_role("region", name="Spit")
    spit.get_by_text("Reword, switch").click()
    fill(spit, What_Spit_says=f"{SPIT} {ODD}")
    expect(spit.locator(".reading .yours")).to_contain_text("howl at the moon")
    assert stored(table, "Kiln Toad")["abilities"][-1]["plays"] == "whole"
    press(spit, "Keep these words")
    expect(spit.locator(".named")).to_contain_text("played in part")
    press(spit, "Confirm that Spit reads right")
    expect(spit).not_to_contain_text("unchecked")
    kept = stored(table, "Kiln Toad")["abilities"][-1]
    assert (kept["plays"], kept["checked"]) == ("part", True)

    fill(gm, Scale_to="tier 3")
    press(gm, "Scale")
    expect(gm.get_by_role("article", name="Kiln Toad (Tier 3)")).to_contain_text("Difficulty: 17")
    expect(gm.locator("#said")).to_contain_text("11")
    fill(gm, The_copy="Kiln Toad")
    press(gm, "Copy")
    expect(gm.locator("form", has_text="Copy").get_by_role("alert")).to_contain_text("already in the library")
    fill(gm, The_copy="Ash Toad")
    press(gm, "Copy")
    expect(gm.get_by_role("article", name="Ash Toad")).to_contain_text("Tier 3 Bruiser")
    press(gm, "Remove Ash Toad")
    expect(gm.get_by_text("Undo brings it back")).to_be_visible()
    gm.wait_for_load_state()
    press(gm, "Undo")
    expect(gm.get_by_role("article", name="Ash Toad")).to_be_visible()
    gm.emulate_media(media="print")
    expect(gm.get_by_role("button")).to_have_count(0)


def test_a_library_foe_has_odds_and_a_rating_that_goes_out_of_date(demo, visit):
    gm = visit(demo.gm_url)
    gm.goto(f"{demo.origin}/creature?name=%23Rope+Wight")
    gm.route("**/rating?*", lambda route: route.continue_(url=f"{route.request.url}&fights=30"))
    gm.get_by_text("Its odds against your party").click()
    expect(gm.get_by_role("columnheader", name="Brak").first).to_be_visible()
    press(gm, "Rate it")
    expect(gm.locator("#rating")).to_contain_text("Rope Wight is worth", timeout=60_000)
    expect(gm.get_by_text("Rate it again")).to_be_hidden()
    demo.do("edit", name="Rope Wight", library=True, sheet={"hp": 9})
    expect(gm.get_by_text("Rate it again")).to_be_visible()
    expect(gm.get_by_role("article")).to_contain_text("HP: 9")


def test_a_refusal_is_under_its_field_and_marks_the_word(table, visit):
    dialog = opened(visit(table.gm_url), "Add adversary", "Add")
    dialog.locator("[name='sheet.attack']").fill("Bite: 1d6 phy, dirct")
    fill(dialog, Name="Rat", HP=2)
    press(dialog, "Add to the scene")
    expect(dialog.locator("label:has([name='sheet.attack']) + .error mark")).to_have_text("dirct")
    dialog.locator("[name='sheet.attack']").fill("Bite: 1d6 phy")
    fill(dialog, HP=0)
    press(dialog, "Add to the scene")
    expect(dialog.locator("label:has([name='sheet.hp']) + .error")).to_contain_text("HP must be")
    expect(dialog.locator("[aria-invalid]")).to_have_count(1)


def test_a_switch_changes_one_house_rule_and_keeps_the_rest(table, visit):
    table.do("set-rules", toml='[presets]\nbark = "reduce 2"')
    dialog = opened(visit(table.gm_url), "Campaign", "Campaign")
    for name in ("Massive damage", "Halves round down"):
        switch = dialog.get_by_role("switch", name=name).first
        switch.press("Enter")
        expect(switch).to_be_checked()
    expect(dialog.get_by_label("House rules, as text")).to_have_value('halves = "down"\n[presets]\nbark = "reduce 2"')
    assert "Massive on, halves round down" in table.bot.get("/api/log").json()["entries"][-1]["text"]


@pytest.mark.parametrize("text", ["", 'Halves = "down" # ours', "[presets]\nhalves = 'down'", "vulnerability = 3"])
@pytest.mark.parametrize("halves", ["up", "down"])
def test_a_switch_takes_the_place_of_the_rule_wherever_it_stands(text, halves):
    house = read_house(with_rule(text, "halves", halves))
    assert (house.halves, house.vulnerability) == (halves, read_house(text).vulnerability)


def test_a_description_is_set_out_under_its_headings():
    from woundmark import DAGGERHEART

    toad = DAGGERHEART.adversary("Toad", hp=2, description="Fired clay. Motives: Bask. Experience: Kilns +2.")
    assert blocks.description(toad) == ("Fired clay.", [("Motives", "Bask."), ("Experience", "Kilns +2.")])
