"""What is seen before a tap, and what is left to tap after it."""

from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, fill, has, panel, press, sit, submit


def test_a_ranger_commands_a_companion_and_leads_a_tag_team_with_a_spell(demo, visit):
    phone = sit(visit, demo, "Wren")
    bite = panel(card(phone, "Burr"), "Bite", "Bite")
    bite.get_by_label("Sexton").tap()
    bite.get_by_label("with Hope").tap()
    submit(bite, "Attack", Roll_total=15, Damage_total=8)
    assert demo.creature("Sexton")["hp"]["marked"] == 2

    team = panel(phone, "Shortbow", "Shortbow")
    team.get_by_label("Bell Troll").tap()
    team.get_by_text("Experience, Help, Tag Team").tap()
    fill(team, Experience_1=2, Experience_2=2, Tag_Team_with="Mira, using Bolt Beacon")
    expect(team.locator(".bill")).to_contain_text("3 Hope for Tag Team. Wren has 2, which is 1 short.")
    expect(team).to_contain_text("Mira's extra damage from Face Your Fear 1d10")
    fill(team, Experience_2="")
    team.get_by_label("with Fear").tap()
    submit(team, "Attack", Roll_total=19, Damage_total=20)
    has(phone, "Wren", "Hope", "0 of 6")
    assert demo.creature("Bell Troll")["hp"]["marked"] == 5


def test_a_potion_is_given_to_an_ally(demo, visit):
    potion = panel(sit(visit, demo, "Oda"), "Minor Health Potion")
    potion.get_by_label("Mira").tap()
    submit(potion, "Use Minor Health Potion", d4=3)
    assert demo.creature("Mira")["hp"]["marked"] == 0


def test_a_demanded_spotlight_is_chosen_and_what_is_left_can_be_tapped(demo, visit):
    demo.do("feature", name="Bell Troll", action="add", feature="Sluggish: needs 1 fear to act")
    gm, fear = visit(demo.gm_url), demo.bot.get("/api/state").json()["fear"]
    stomp = panel(gm, "Stomp", "Stomp")
    expect(stomp.get_by_label("Spend Fear for the spotlight")).to_be_checked()
    aim(gm, "Mira")
    expect(stomp).to_contain_text("11 or more hits Mira. Advantage: Mira is Vulnerable.")
    submit(stomp, "Use Stomp", Roll_total=3)
    assert demo.bot.get("/api/state").json()["fear"] == fear - 1

    fall = panel(panel(gm, "Stomp", "Stomp"), "2d6 physical damage", "Damage")
    aim(gm, "Oda")
    submit(fall, "Deal the damage", Damage=7)
    expect(asked(gm, "Oda")).to_contain_text("Oda takes 7 physical damage")


def test_a_hits_question_shows_each_price(demo, visit):
    demo.do("hit", name="Brak", amount=12, type="phy")
    question = asked(sit(visit, demo, "Brak"), "Brak")
    expect(question).to_contain_text("Thick Skin 2 Stress")
    expect(question).to_contain_text("Increased Fortitude 3 Hope")


def test_the_log_strikes_out_a_hit_that_was_undone_by_a_reroll_and_flags_a_loop(table, visit, cli):
    cli("hope Mira gain 1", "countdown add Tide 1 --loop")
    table.do("edit", name="Ogre", sheet={"to_hit": 0})
    hit = table.do("attack", attacker="Ogre", target="Brak", rolled=19, damage=9)["entry"]
    gm = visit(table.gm_url)
    submit(panel(gm.locator("#offers"), "Not This Time", "Not This Time"), "Use Not This Time", d20=1)
    expect(gm.locator("#log li").first).to_contain_text("With Not This Time: Brak is missed.")
    expect(gm.locator(f"#e{hit}")).to_have_class("undone")
    press(gm, "Tick Tide 1 loops")
    expect(gm.locator("#log .alarm")).to_have_text("Tide triggers!")


def test_the_gm_runs_a_move_on_a_phone(demo, visit):
    gm = visit(demo.gm_url, phone=True)
    expect(gm.get_by_role("button", name="Spend 1 Fear")).to_be_in_viewport(ratio=0.99)
    knell = panel(gm, "Death Knell", "Death Knell")
    assert gm.evaluate("document.documentElement.scrollWidth") <= 360
    knell.get_by_role("checkbox", name="Oda", exact=True).tap()
    knell.get_by_label("Oda's roll total").fill("4")
    submit(knell, "Use Death Knell", Damage_total=9)
    expect(asked(gm, "Oda")).to_contain_text("Oda takes 9 magic damage")
