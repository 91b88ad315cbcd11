"""The GM's screen: what is in view, and how many taps a move takes."""

from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, fill, has, opened, panel, press, submit

PLACES = "cards => cards.map((card) => JSON.stringify(card.getBoundingClientRect()))"
SMALL = """(controls, least) => controls.map((each) => [each.textContent, each.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < least - 0.1).map(([text]) => text)"""


def tap(page, *controls):
    """Returns how many taps that was."""
    for control in controls:
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        control.click()
    expect(page.locator("#panel")).to_be_hidden()
    return len(controls)


def test_the_whole_fight_is_on_one_screen_with_boxes_big_enough(demo, visit):
    gm = visit(demo.gm_url)
    assert (gm.locator("#party article").count(), gm.locator("#foes article").count()) == (6, 6)
    for each in [
        *gm.locator("article").all(),
        gm.locator("#fear"),
        *gm.locator(".countdown").all(),
        gm.locator("#log li").first,
    ]:
        expect(each).to_be_in_viewport(ratio=0.99)
    expect(card(gm, "Candle Imp")).to_contain_text("4 of 5")
    expect(card(gm, "Bell Troll").get_by_role("button", name="Death Knell")).to_contain_text("1 Fear")
    assert gm.locator("button, .boxes i").evaluate_all(SMALL, 24) == []


def test_five_veterans_fit_on_one_screen_too(table, visit, cli):
    cli(*(f"remove {each['name']}" for each in cli.json("status")["creatures"]))
    cli(*(f"add Hero{n} --class guardian --level 6 --hp 10 --stress 8 --weapon mace" for n in range(5)))
    expect(card(visit(table.gm_url), "Hero4")).to_be_in_viewport(ratio=0.99)


def test_an_area_attack_on_three_takes_five_taps_and_an_attack_three(demo, visit):
    gm = visit(demo.gm_url)
    fear, places = demo.bot.get("/api/state").json()["fear"], gm.locator("article").evaluate_all(PLACES)
    targets, confirm = [card(gm, name) for name in ("Brak", "Oda", "Wren")], gm.locator("#panel .confirm")
    assert tap(gm, gm.get_by_role("button", name="Death Knell"), *targets, confirm) == 5
    expect(gm.locator("#log li").first).to_contain_text("uses Death Knell on Brak, Oda")
    assert demo.bot.get("/api/state").json()["fear"] == fear - 1
    assert tap(gm, gm.get_by_role("button", name="Stone Jaws"), card(gm, "Mira"), confirm) == 3
    expect(gm.locator("#log li").first).to_contain_text("Gutter Hound 1 attacks with Stone Jaws")
    assert gm.locator("article").evaluate_all(PLACES) == places


def test_the_gm_says_who_passed_and_takes_an_offer_with_one_tap(demo, visit):
    gm = visit(demo.gm_url)
    knell = panel(gm, "Death Knell", "Death Knell")
    aim(gm, "Oda", "Wren")
    knell.get_by_role("radiogroup", name="Oda").get_by_label("passed").check()
    knell.get_by_role("radiogroup", name="Wren").get_by_label("failed").check()
    submit(knell, "Use Death Knell", Damage_total=10)
    expect(asked(gm, "Oda")).to_contain_text("down to 5")
    expect(asked(gm, "Wren")).to_contain_text("Major")
    demo.do("attack", attacker="Brak", target="Bell Troll", rolled="18 hope", damage=12)
    stress = demo.creature("Brak")["stress"]["left"]
    gm.get_by_role("group", name="Offered to Bell Troll").get_by_role("button").first.click()
    has(gm, "Brak", "Stress", f"{stress - 1} of 6")


def test_fear_countdowns_and_conditions_are_a_tap_away(demo, visit):
    gm, before = visit(demo.gm_url), demo.bot.get("/api/state").json()
    for name in ("Spend 1 Fear", "Tick Midnight", "End Vulnerable on Mira"):
        gm.get_by_role("button", name=name).click()
    submit(panel(gm.locator("main"), "Gutter Hound 2"), "Make Gutter Hound 2 Restrained")
    submit(panel(gm, "Countdowns…", "Countdowns"), "Start the countdown", Name="Flood", Starts_at=3)
    after, (midnight, bell) = demo.bot.get("/api/state").json(), before["countdowns"]
    assert after["fear"] == before["fear"] - 1
    assert [each["left"] for each in after["countdowns"]] == [midnight["left"] - 1, bell["left"], 3]
    assert demo.creature("Mira")["conditions"] == []
    expect(card(gm, "Gutter Hound")).to_contain_text("Restrained")


def test_a_refusal_comes_before_the_tap_and_the_gm_can_overrule_it(demo, visit):
    demo.do("mark", name="Bell Troll", boxes=3, track="stress")
    stomp = panel(gm := visit(demo.gm_url), "Stomp", "Stomp")
    expect(stomp.locator(".bill")).to_contain_text("1 Stress for Stomp. Bell Troll has 0, which is 1 short.")
    aim(gm, "Oda", "Wren")  # the second takes the place of the first
    expect(stomp).to_contain_text("hits Wren")
    submit(stomp, "Do it anyway")
    expect(gm.locator("#log li").first).to_contain_text("uses Stomp on Wren.")


def test_a_stat_block_shows_what_is_left_and_takes_a_correction(table, visit):
    text = "Mark a Stress to swap the weapons of two targets, who each lose their next rest move."
    sheet = f'Name,Difficulty,Thresholds,HP,Stress,Feat 1 Name,Feat 1 Text\nImp,9,4/8,3,3,Swap - Action,"{text}"'
    table.bot.post("/api/import", data={"text": sheet}).raise_for_status()
    table.do("spawn", name="Imp")
    table.do("feature", name="Imp", action="add", feature='Swap: costs 1 stress, left "they swap weapons"')
    gm = visit(table.gm_url)
    swap = opened(panel(gm.locator("main"), "Imp"), "Stat block", "Imp").get_by_role("region", name="Swap")
    expect(swap).to_contain_text(text)
    expect(swap).to_contain_text("The rest is yours to play")
    swap.get_by_text("Reword, switch").click()
    swap.get_by_text("shorthand").click()
    fill(swap, How_Swap_plays="costs 1 stress, 2 targets, target marks 1 stress")
    press(swap, "Correct")
    expect(swap).to_contain_text("played in full")
    expect(card(gm, "Imp").get_by_role("button", name="Swap", include_hidden=True)).to_contain_text("1 Stress")


def test_an_attack_by_keyboard_alone(table, visit):
    table.do("edit", name="Ogre", sheet={"evasion": 13})
    gm = visit(table.gm_url)
    gm.keyboard.press("/")
    while gm.evaluate("!document.activeElement.matches('.move')"):
        gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Roll total")).to_be_focused()
    gm.keyboard.type("17")
    for key in ("Tab", "Space", "Tab", "1", "Tab", "/", "ArrowUp", "Enter", ".", "Enter"):
        gm.keyboard.press(key)
    has(gm, "Ogre", "HP", "72 of 73")
    expect(card(gm, "Brak").get_by_role("button", name="Attack")).to_be_focused()


def test_a_tap_reveals_a_foe_and_the_scenes_end_offers_to_clear_the_table(table, visit, cli):
    cli(*(f"add {name} --adversary --hp 4 --hidden" for name in ("Lurker", "Sleeper")))
    gm = visit(table.gm_url)
    press(gm, "Reveal Lurker")
    expect(card(gm, "Lurker")).not_to_contain_text("hidden")
    press(gm, "End scene")
    press(gm, "Remove the 2 still here")
    expect(gm.locator("#foes h3")).to_have_text(["Sleeper"])


def test_a_next_phase_takes_the_place_of_the_last(table, visit, cli):
    cli("add Wraith --library --adversary --hp 4", "add Imp --adversary --hp 4")
    table.do("feature", name="Ogre", action="add", feature='Rise: when it falls, turns into 1 "Wraith"')
    gm = visit(table.gm_url)
    table.do("mark", name="Ogre", boxes=73)
    expect(gm.locator("#foes h3")).to_have_text(["Wraith", "Imp"])
