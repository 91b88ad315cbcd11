"""A player's whole turn, from the phone."""

from playwright.sync_api import expect

from tests.web.pages import asked, has, opened, panel, press, sit, submit
from tests.web.test_fight import SMALL


def test_an_attack_with_real_dice_and_a_boost_after_the_roll(demo, visit):
    phone = sit(visit, demo, "Oda")
    attack = panel(phone, "Dagger", "Dagger")
    assert phone.locator("button, .boxes i, .check, .segments label").evaluate_all(SMALL, 44) == []
    expect(attack).not_to_contain_text("Rope Wight")
    attack.get_by_label("Sexton").tap()
    attack.get_by_label("with Hope").tap()
    submit(attack, "Attack", Roll_total=15, Damage_total=6)
    assert demo.creature("Sexton")["hp"]["marked"] == 1
    late = panel(phone, "Sneak Attack", "Sneak Attack")
    submit(late, "Use Sneak Attack", **{"Sneak Attack: d6, die 1": 6, "Sneak Attack: d6, die 2": 6})
    expect(phone.locator("#log li").first).to_contain_text("Sneak Attack")
    assert demo.creature("Sexton")["hp"]["marked"] >= 2


def test_a_spell_with_our_dice_until_the_gm_switches_attacks_off(demo, visit):
    phone, gm = sit(visit, demo, "Mira"), visit(demo.gm_url)
    spell = panel(phone, "Bolt Beacon", "Bolt Beacon")
    spell.get_by_label("Moth Choir").tap()
    submit(spell, "Use Bolt Beacon")
    expect(gm.locator("#log li").first).to_contain_text("Mira uses Bolt Beacon on Moth Choir")
    expect(phone.locator("#log li").first.get_by_role("button")).to_have_count(0)  # a roll is the GM's to take back
    press(opened(gm, "Players", "Players"), "Switch players' attacks off")
    expect(phone.get_by_text("The GM enters attacks")).to_be_visible()
    expect(phone.get_by_role("button", name="Bolt Beacon")).to_have_count(0)


def test_an_ally_takes_the_hit(demo, visit):
    phone = sit(visit, demo, "Brak")
    offer = phone.get_by_role("region", name="Offers").get_by_role("button", name="I Am Your Shield").first
    expect(offer).to_be_in_viewport()
    offer.press("Enter")
    expect(asked(phone, "Brak")).to_be_visible()
    assert (demo.creature("Sela")["waiting"], demo.creature("Sela")["hp"]["marked"]) == (0, 0)


def test_a_player_takes_back_their_own_answered_hit(table, visit):
    phone = sit(visit, table, "Brak")
    submit(panel(phone, "Damage…", "Brak"), "Hit", Damage=9)
    press(phone, "Mark a slot")
    has(phone, "Brak", "HP", "6 of 7")
    phone.get_by_role("button", name="Undo: Brak faces 9 damage").press("Enter")
    has(phone, "Brak", "HP", "7 of 7")
    has(phone, "Brak", "Armor", "4 of 4")


def test_the_players_log_is_filtered_before_it_is_paged(table):
    table.do("add", sheet={"name": "Lurker", "adversary": True, "hp": 99}, hidden=True)
    for _ in range(35):
        table.do("mark", name="Lurker", boxes=1)
    assert "Brak joins" in table.browser("player", "Brak").get("/").text


def test_undo_stays_on_offer_while_others_play(table, visit):
    phone = sit(visit, table, "Brak")
    press(phone, "Mark 1 Armor")
    has(phone, "Brak", "Armor", "3 of 4")
    for _ in range(5):
        table.do("mark", name="Mira", track="stress", boxes=1)
    expect(phone.locator("#log li")).to_have_count(9)
    undo = phone.get_by_role("button", name="Undo")
    expect(undo).to_be_visible()
    table.do("heal", name="Brak", track="armor", boxes=1)  # which would then have had nothing to clear
    expect(undo).to_have_count(0)
    table.do("undo")
    undo.press("Enter")
    has(phone, "Brak", "Armor", "4 of 4")


def test_an_environment_is_not_among_the_players_foes(table, visit):
    table.do("add", sheet={"name": "Mire", "environment": True, "evasion": 10})
    expect(sit(visit, table, "Brak").locator("#foes li b")).to_have_text(["Ogre"])


def test_being_spared_says_that_it_takes_a_card(table, visit, cli):
    cli("mark Mira 5")
    spared = asked(sit(visit, table, "Mira"), "Mira").locator("summary", has_text="a card or an item")
    expect(spared).to_contain_text("replaces the death move")
