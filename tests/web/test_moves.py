"""Every move can be finished from its panel, which says what it does."""

from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, has, panel, press, sit, submit

SWEEP = "Sweep: 3 targets, attack, 1d8 phy"


def sweep(table, *targets):
    table.do("feature", name="Ogre", action="add", feature=SWEEP)
    table.do("use", name="Ogre", ability="Sweep", targets=targets, rolled=19, damage=9)


def test_a_defender_picks_among_the_allies_who_were_hit(table, visit, cli):
    cli(*(f"add {name} --class rogue --armor leather" for name in ("Oda", "Wren", "Sela")))
    cli('feature Brak add "I Am Your Shield"')
    sweep(table, "Oda", "Wren")
    phone = sit(visit, table, "Brak")
    offers = phone.locator(".offer .take")
    expect(offers).to_contain_text(["1 Stress Take Oda's 9 damage, if within Very", "Take Wren's 9 damage"])
    offers.last.tap()
    expect(asked(phone, "Brak")).to_be_visible()
    assert [table.creature(name)["waiting"] for name in ("Brak", "Oda", "Wren")] == [1, 1, 0]


def test_an_offer_lists_only_the_uses_that_fit_it(table, visit, cli):
    cli("hope Mira gain 1")
    table.do("attack", attacker="Ogre", target="Brak", rolled=19, dice="10")
    reroll = panel(visit(table.gm_url).locator("#offers"), "Not This Time", "Not This Time")
    expect(reroll.locator(".choices label")).to_contain_text(["reroll the roll", "reroll the damage dice"])
    reroll.get_by_label("reroll the damage").check()
    submit(reroll, "Use Not This Time")
    assert table.creature("Mira")["hope"]["left"] == 0


def test_a_druid_takes_a_form_that_is_not_on_the_sheet(table, visit, cli):
    cli('add Fen --class druid --weapon shortstaff --traits "finesse +1, instinct +2"')
    phone = sit(visit, table, "Fen")
    forms = panel(phone, "Beastform")
    expect(forms).not_to_contain_text("Pouncing Predator")  # of tier 2
    submit(panel(forms, "Stalking Arachnid", "Stalking Arachnid"), "Use Stalking Arachnid")
    has(phone, "Fen", "Stress", "5 of 6")
    expect(card(phone, "Fen")).to_contain_text("Stalking Arachnid")
    expect(phone.locator(".move.standard")).to_have_text("Stalking Arachnid +2 · 1d6+1 phy")
    web = panel(phone, "Webslinger", "Webslinger")
    expect(web).to_contain_text("the target becomes Restrained")
    web.get_by_label("critical").tap()
    submit(web, "Use Webslinger")
    assert [each["name"] for each in table.creature("Ogre")["conditions"]] == ["Restrained"]


def test_a_spell_shows_its_dice_and_only_the_boosts_that_fit(table, visit, cli):
    cli('add Oda --class rogue --subclass nightwalker --weapon dagger --secondary "small dagger" --traits "finesse +2"')
    cli('feature Oda add "Rain of Blades"', 'feature Oda add "Pick and Pull"')
    phone = sit(visit, table, "Oda")
    expect(phone.get_by_role("button", name="Rain of Blades")).to_contain_text("+2 · 1d8+2 mag")
    attack = panel(phone, "Dagger", "Dagger")
    [boost] = attack.locator(".choices label").all_inner_texts()  # Paired counts unasked, and locks are no attack
    assert boost.startswith("Sneak Attack\n") and "an extra 1d6 damage" in boost and "unless" not in boost
    attack.get_by_label("Roll total").fill("16")
    press(attack, "Attack")
    expect(attack.get_by_role("alert")).to_have_text("Say whether the roll was with Hope or with Fear.")
    attack.get_by_label("with Hope").tap()
    submit(attack, "Attack")
    late = phone.get_by_role("region", name="Right now")
    expect(late).to_contain_text("Sneak Attack")
    expect(late).not_to_contain_text("Paired")


def test_options_are_in_words_and_dice_say_where_they_come_from(table, visit, cli):
    cli("add Fen --class druid", 'add Sol --class seraph --subclass "winged sentinel"')
    evolution = panel(sit(visit, table, "Fen"), "Evolution", "Evolution")
    expect(evolution.locator(".choices label").first).to_contain_text("a +1 bonus to your Agility")
    expect(evolution).not_to_contain_text("either")
    expect(panel(sit(visit, table, "Sol"), "Prayer Dice", "Prayer Dice")).to_contain_text("starts a new session")


def test_a_move_has_the_fields_that_any_of_its_uses_needs(table, visit):
    line = "Siphon: gains 1 hope | target marks spent stress"
    table.do("feature", name="Mira", action="add", feature=line)
    table.do("edit", name="Ogre", sheet={"stress": 5})
    siphon = panel(sit(visit, table, "Mira"), "Siphon")
    siphon.get_by_label("Target marks").tap()
    siphon.get_by_label("Ogre").tap()
    submit(siphon, "Use Siphon", How_many=3)
    assert table.creature("Ogre")["stress"]["marked"] == 3


def test_a_group_attack_takes_the_number_in_range(table, visit, cli):
    cli('add Tick --library --minion 3 --attack "2 phy" --feature "Group Attack: standard attack, as a group"')
    cli("spawn tick -n 5")
    group = panel(gm := visit(table.gm_url), "Group Attack", "Group Attack")
    aim(gm, "Brak")
    submit(group, "Use Group Attack", How_many_strike=3, Roll_total=19)
    expect(asked(gm, "Brak")).to_contain_text("takes 6 physical")


def test_a_tap_on_the_only_target_leaves_it_picked(serve, visit, cli):
    gm = visit(serve().gm_url)
    cli("add Brak --class guardian", 'add Ogre --adversary --hp 9 --difficulty 9 --attack "1 phy" --to-hit 1')
    attack = panel(card(gm, "Ogre"), "Attack", "Attack")
    aim(gm, "Brak")
    submit(attack, "Attack", Roll_total=19)
    has(gm, "Brak", "HP", "5 of 7")


def test_a_feature_without_a_move_opens_its_text(table, visit, cli):
    cli('feature Ogre add "Hide: reduce 1"', 'feature Ogre add "Wards: resist magic"')
    expect(panel(card(visit(table.gm_url), "Ogre"), "Wards")).to_contain_text("magic damage")


def test_a_question_shows_above_an_open_move(table, visit):
    phone = sit(visit, table, "Brak")
    attack = panel(phone, "Attack", "Attack")
    table.do("hit", name="Brak", amount=9)
    phone.get_by_role("button", name="Mark a slot").tap()
    has(phone, "Brak", "Armor", "3 of 4")
    expect(attack).to_be_visible()


def test_a_question_that_slides_under_a_finger_takes_no_tap(table, visit, cli):
    cli("add Oda --class rogue --armor leather")
    table.do("hit", name="Brak", also=["Oda"], amount=9)
    gm = visit(table.gm_url)
    gm.evaluate("Promise.all(document.getAnimations().map((each) => each.finished)).then(() => true)")
    place = asked(gm, "Brak").get_by_role("button", name="Mark a slot").bounding_box()
    gm.context.new_cdp_session(gm).send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.do("choose", name="Brak", slots=0)
    expect(asked(gm, "Brak")).to_have_count(0)
    assert asked(gm, "Oda").get_by_role("button", name="Mark a slot").bounding_box() == place
    assert gm.evaluate("({ x, y }) => document.elementFromPoint(x + 9, y + 9).tagName", place) == "SECTION"
