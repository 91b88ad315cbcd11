"""What a table that has read no manual runs into."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, fill, hit, opened, panel, press, sit, submit
from woundmark import DAGGERHEART
from woundmark.rules import Ability
from woundmark.statblocks import reword
from woundmark.web import blocks

FEATURES = """Mud Spray - Action: Spend a Fear to make an attack against a target within Close range. On a success,
deal 2d6+2 physical damage.
Clammy - Passive: The Toad is resistant to magic damage.
Warts: reduce 2
Sulky - Passive: Anyone who insults it owes it a song."""


def test_a_foes_features_are_read_as_english_and_an_unplayed_one_is_recalled(table, visit):
    gm = visit(table.gm_url)
    form = opened(gm, "Add adversary", "Add")
    fill(form, Name="Toad", HP=5, Thresholds="8/15", Difficulty=12, Features=FEATURES)
    press(form, "Add to the scene")
    block = gm.get_by_role("dialog", name="Toad")
    for name in ("Mud Spray", "Clammy", "Warts"):
        expect(block.get_by_role("region", name=name)).to_contain_text("played in full")
    expect(block.get_by_role("region", name="Sulky")).to_contain_text("reword it as the book would")
    gm.keyboard.press("Escape")
    expect(card(gm, "Toad").locator(".unplayed")).to_have_text("Sulky")
    hit(gm, "Toad", 16, "magic")
    expect(gm.locator("#log li").first).to_contain_text("Toad marks 1 HP.")
    expect(gm.locator("#log li").first).to_contain_text("Sulky was not applied")


@pytest.mark.parametrize("kind", ["Action", "Passive", "Reaction"])
def test_the_wording_that_is_held_up_as_an_example_plays(kind):
    toad = DAGGERHEART.adversary("Toad", hp=5, thresholds="8/15", evasion=12)
    _, ability = reword(DAGGERHEART, toad, f"Trick - {kind}: {blocks.wording_like(Ability('Trick', label=kind))}", [])
    assert ability.plays == "whole"


def test_enter_in_a_search_takes_the_match_and_sends_nothing(table, visit):
    form = opened(visit(table.gm_url), "Add character", "Add")
    fill(form, Name="Ash", Subclass="Stal")
    form.get_by_label("Subclass").first.press("Enter")
    expect(form.get_by_label("Subclass").first).to_have_value("stalwart")
    expect(form.get_by_label("Ancestry")).to_be_focused()


def test_a_total_that_the_dice_do_not_explain_is_asked_about(demo, visit):
    gm = visit(demo.gm_url)
    spade = panel(card(gm, "Sexton"), "Spade", "Spade")
    aim(gm, "Oda")
    expect(spade).to_contain_text("hits Oda")
    fill(spade, Roll_total=170, Damage_total=12)
    press(spade, "Attack")
    expect(spade).to_contain_text("170 is more than these dice can make.")
    fill(spade, Roll_total=22)
    press(spade, "Attack")
    submit(spade, "It is a critical")
    expect(gm.locator("#log li").first).to_contain_text("Sexton attacks with a critical.")
    expect(gm.locator("#log .in-figures").first).to_have_text("Rolled 22")
    expect(asked(gm, "Oda")).to_contain_text("from Sexton")


def test_a_player_is_told_of_their_help_a_shortfall_and_their_last_hp(demo, visit):
    phone = sit(visit, demo, "Brak")
    demo.do("attack", attacker="Wren", target="Sexton", helpers=["Brak"], rolled="5 hope")
    expect(phone.locator("#toast")).to_contain_text("Brak helps Wren · Brak pays 1 Hope")
    demo.do("set", name="Brak", values={"hp_left": 2})
    demo.do("hit", name="Brak", amount=12, type="phy")
    for words in ("Increased Fortitude 3 Hope 1 short", "By Iron Will", "That is the last HP."):
        expect(asked(phone, "Brak")).to_contain_text(words)


def test_ending_a_scene_offers_to_end_what_has_no_end(table, visit):
    table.do("condition", name="Brak", also=["Mira"], action="add", condition="Restrained")
    gm = visit(table.gm_url)
    press(gm, "End scene")
    press(gm, "Remove Ogre")
    expect(gm.get_by_role("button", name="Remove Ogre")).to_have_count(0)  # its answer replaces the other button too
    press(gm, "End Restrained on Brak and Mira")
    expect(card(gm, "Mira")).not_to_contain_text("Restrained")
