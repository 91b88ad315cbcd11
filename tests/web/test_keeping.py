"""The page loses nothing: to an undo, to new house rules, to a restore, or to a file that is moved."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.pages import card, fill, has, opened, panel, press, sit, undo
from woundmark.campaign import Campaign

CAMPAIGN = Path("campaign.woundmark")


def test_an_undo_lists_all_that_would_go_and_takes_no_more(table, visit, cli):
    cli("add Oda --class rogue", "mark Oda 1", "mark Brak 1", "mark Oda 2 stress")
    gm = visit(table.gm_url)
    undo(gm, 4)
    expect(gm.locator("#toast")).to_contain_text("• Oda marks 1 HP")
    expect(gm.locator("#toast")).to_contain_text("• Oda marks 2 Stress")
    cli("mark Oda 1")
    has(gm, "Oda", "HP", "4 of 6")
    press(gm, "Take back all of these")
    expect(gm.locator("#toast")).to_contain_text("The log has moved on")
    undo(gm, 4)
    press(gm, "Take back all of these")
    expect(card(gm, "Oda")).to_have_count(0)
    has(gm, "Brak", "HP", "6 of 7")


def test_house_rules_are_shown_to_be_added_to_or_emptied(serve, visit):
    gm, first = visit(serve("--rules", "aspect").gm_url), '# <ours> & "theirs"\nhalves = "down"'
    for before, after in [("", first), (first, both := first + "\nvulnerability = 1.5"), (both, ""), ("", "")]:
        dialog = opened(gm, "Campaign", "Campaign")
        expect(dialog).to_contain_text("You are playing Aspect")
        dialog.get_by_text("Your own classes").click()
        expect(dialog.get_by_label("House rules")).to_have_value(before)
        fill(dialog, House_rules=after)
        with gm.expect_response("**/dialog/rules*"):
            press(dialog, "Change the rules")
        expect(gm.locator("[aria-busy=true]")).to_have_count(0)
        gm.reload()


def test_type_menus_follow_the_house_rules(table, visit):
    table.do("set-rules", toml='types = ["frost"]')
    tools = panel(visit(table.gm_url), "Brak")
    table.do("set-rules", toml='types = ["ember"]')
    expect(tools.get_by_label("Type")).to_contain_text("ember")


def restore(gm, path):
    dialog = opened(gm, "Campaign", "Campaign")
    dialog.get_by_label("A backup to restore").set_input_files(path)
    press(dialog, "Restore the backup")
    return dialog


def test_a_restore_reaches_every_page_and_keeps_what_it_replaces(table, visit, cli):
    gm, mira = visit(table.gm_url), sit(visit, table, "Mira")
    with gm.expect_download() as download:
        opened(gm, "Campaign", "Campaign").get_by_role("link", name="Download a backup").click()
    download.value.save_as("friday.woundmark")
    gm.keyboard.press("Escape")
    cli("mark Mira 2", "add Oda --class rogue")
    oda = sit(visit, table, "Oda")
    with gm.expect_event("load"):
        restore(gm, "friday.woundmark")
    has(mira, "Mira", "HP", "5 of 5")
    [kept] = {*Path().glob("*.woundmark")} - {CAMPAIGN, Path("friday.woundmark")}
    expect(gm.locator("#toast")).to_contain_text(kept.name)
    with Campaign.open(kept) as replaced:
        assert replaced.creature("Mira").hp.marked == 2
    cli("add Pell --class bard")  # with the id that Oda had
    expect(oda.get_by_role("button", name="Pell")).to_be_enabled()


def test_a_file_that_is_no_backup_is_refused_by_its_own_name(table, visit):
    Path("notes.txt").write_text("Not a campaign.")
    expect(restore(visit(table.gm_url), "notes.txt").locator("form .error")).to_contain_text("notes.txt is not a")
    assert table.bot.get("/api/state").json()["seen"] == 3


def test_a_retried_restore_takes_back_nothing_since(table):
    sent = {"files": {"backup": ("b", table.bot.get("/backup").content)}, "headers": {"Idempotency-Key": "one"}}
    first = table.bot.post("/restore", **sent).json()
    table.do("mark", name="Mira", boxes=1)
    assert table.bot.post("/restore", **sent).json() == first
    assert table.creature("Mira")["hp"]["marked"] == 1


def test_a_file_copied_over_the_campaign_shows_and_loses_nothing(table, visit, cli):
    shutil.copy(CAMPAIGN, "old")
    table.do("mark", name="Mira", boxes=1)
    table.bot.get("/").raise_for_status()
    shutil.copy("old", CAMPAIGN)
    cli("add Oda --class rogue")  # the log is as long as the server last saw it
    gm = visit(table.gm_url)
    has(gm, "Mira", "HP", "5 of 5")
    press(card(gm, "Oda"), "Mark 1 HP")
    has(gm, "Oda", "HP", "5 of 6")
    assert cli.json("show Oda")["hp"]["marked"] == 1


@pytest.mark.parametrize("cure", ["put back", "restored"])
def test_a_campaign_that_has_gone_is_said_to_have_until_it_is_back(table, visit, cure):
    gm, phone = visit(table.gm_url), sit(visit, table, "Mira")
    CAMPAIGN.rename("moved")
    expect(gm.locator("#trouble")).to_contain_text(CAMPAIGN.name)
    expect(phone.locator("#trouble")).to_contain_text("cannot be read")
    press(phone, "Mark 1 HP")
    expect(phone.locator("#toast")).to_contain_text("Nothing was changed")
    Path("moved").rename(CAMPAIGN) if cure == "put back" else restore(gm, "moved")
    expect(phone.locator("#trouble")).to_be_empty()
    press(phone, "Mark 1 HP")
    has(gm, "Mira", "HP", "4 of 5")


def test_a_file_that_changed_after_it_was_chosen_is_asked_for_again(table, visit):
    importing = opened(opened(visit(table.gm_url), "Library", "Library"), "Import stat blocks", "Import")
    for hp, said in [("many", "must be a whole number"), (None, "Choose it again"), (4, "Imported 1 creature")]:
        Path("foes.csv").write_text(f"Name,HP,Difficulty,Thresholds\nBog Ox,{hp or 4},12,8/15\n")
        os.utime("foes.csv", (saved := 1_000 if hp == "many" else 2_000, saved))  # a browser goes by whole seconds
        if hp:
            importing.get_by_label("Files").set_input_files("foes.csv")
        press(importing, "Import")
        expect(importing).to_contain_text(said)
