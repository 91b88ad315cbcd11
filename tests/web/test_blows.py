"""A blow from the page lands on those that it was meant for."""

from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, fill, hit, panel, press, sit, submit, undo


def test_half_is_each_targets_own(table, visit, cli):
    cli(*(f"add {name} --adversary --hp 9 --thresholds 6/11 --difficulty 5" for name in ("Ash", "Elm", "Oak")))
    damage = panel(gm := visit(table.gm_url), "Damage")
    aim(gm, "Ash", "Elm", "Oak")
    for name in ("Ash", "Oak"):
        damage.get_by_role("radiogroup", name=name).get_by_label("half").check()
    submit(damage, "Deal the damage", Damage=12)
    assert [table.creature(name)["hp"]["marked"] for name in ("Ash", "Elm", "Oak")] == [2, 3, 2]


def test_minions_fall_after_the_hit_and_rise_with_its_undo(table, visit, cli):
    def standing():
        return [table.creature(f"Tick {n}")["hp"]["left"] for n in (1, 2, 3, 14)]

    cli("add Tick --library --minion 3", "spawn tick -n 14")
    gm = visit(table.gm_url)
    hit(gm, "Tick 1", 6)
    press(gm, "Tick 2 falls too")
    expect(gm.get_by_role("button", name="falls too")).to_have_count(12)
    press(gm, "Tick 14 falls too")
    expect(gm.get_by_role("button", name="falls too")).to_have_count(0)
    assert standing() == [0, 0, 1, 0]
    undo(gm, 6)
    expect(card(gm, "Tick")).to_contain_text("14 of 14")
    assert standing() == [1, 1, 1, 1]


def test_a_minion_that_the_roll_missed_is_not_offered(table, visit, cli):
    cli(*(f"add {name} --minion 3 --difficulty {n}" for name, n in [("Tick", 5), ("Flea", 5), ("Wisp", 25)]))
    gm = visit(table.gm_url)
    attack = panel(card(gm, "Brak"), "Attack", "Attack")
    aim(gm, "Tick")
    attack.get_by_label("with Hope").check()
    submit(attack, "Attack", Roll_total=11, Damage_total=8)
    expect(gm.get_by_role("button", name="falls too")).to_have_accessible_name("Flea falls too")


def test_a_players_blow_offers_the_gm_more_minions(table, visit, cli):
    cli("add Tick --library --minion 3 --difficulty 5", "spawn tick -n 4")
    gm, phone = visit(table.gm_url), sit(visit, table, "Brak")
    attack = panel(phone, "Attack", "Attack")
    attack.get_by_label("Tick 1").tap()
    attack.get_by_label("with Hope").tap()
    submit(attack, "Attack", Roll_total=11, Damage_total=6)
    last = gm.get_by_role("button", name="Tick 4 falls too")
    place = last.bounding_box()
    press(gm, "Tick 2 falls too")
    expect(card(gm, "Tick")).to_contain_text("2 of 4")
    assert last.bounding_box() == place
    last.press("Enter")
    expect(card(gm, "Tick")).to_contain_text("1 of 4")
    expect(card(gm, "Tick")).not_to_contain_text("Falls too")


def test_a_players_blaze_of_glory_strikes_a_foe_in_sight(table, visit, cli):
    cli("add Lurker --adversary --hp 4 --hidden", "mark Mira 5")
    phone = sit(visit, table, "Mira")
    blaze = asked(phone, "Mira").locator("details", has_text="Blaze of Glory")
    blaze.locator("summary").tap()
    expect(blaze.get_by_role("option")).to_have_text(["choose…", "Ogre", "nobody"])
    press(blaze, "Choose Blaze of Glory")  # with no choice made, this sends nothing
    fill(blaze, last_blow="Ogre")
    press(blaze, "Choose Blaze of Glory")
    expect(phone.locator("#log")).to_contain_text("Ogre is hurt")
    assert (table.creature("Mira")["status"], table.creature("Ogre")["hp"]["marked"]) == ("dead", 1)


def test_a_blaze_of_glory_may_strike_nobody(table, visit, cli):
    cli("mark Mira 5")
    blaze = asked(gm := visit(table.gm_url), "Mira").locator("details", has_text="Blaze of Glory")
    blaze.locator("summary").click()
    fill(blaze, last_blow="nobody")
    press(blaze, "Choose Blaze of Glory")
    expect(card(gm, "Mira")).to_contain_text("dead")
    assert table.creature("Ogre")["hp"]["marked"] == 0
