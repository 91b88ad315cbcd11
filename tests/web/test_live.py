from playwright.sync_api import expect

from tests.web.pages import asked, card, fill, has, opened, panel, press, sit


def test_typing_focus_switches_and_dialogs_survive_an_update(table, visit, cli):
    cli("feature Brak add get-back-up", "hit Brak 17 phy")
    gm, phone = visit(table.gm_url), sit(visit, table, "Brak")
    switch, typing = (
        phone.get_by_role("switch", name="Get Back Up"),
        panel(gm.locator("main"), "Brak").get_by_label("Damage"),
    )
    switch.tap()
    typing.fill("1")
    cli("mark Brak 1 armor", "add Oda --class rogue")
    has(gm, "Oda", "HP", "6 of 6")
    has(phone, "Brak", "Armor", "3 of 4")
    gm.keyboard.type("2")
    expect(typing).to_have_value("12")
    expect(switch).to_be_checked()
    dialog = opened(gm, "Add character", "Add")
    fill(dialog, Name="Half a na")
    cli("remove Oda")
    expect(gm.locator("#party article")).to_have_count(2)
    expect(dialog.get_by_label("Name")).to_have_value("Half a na")
    expect(dialog.get_by_label("Name")).to_be_focused()


def test_boxes_work_by_keyboard_and_keep_the_focus(table, visit):
    gm = visit(table.gm_url)
    press(card(gm, "Mira"), "Mark 1 Stress")
    has(gm, "Mira", "Stress", "5 of 6")
    expect(card(gm, "Mira").get_by_role("button", name="Mark 1 Stress")).to_be_focused()


def test_a_page_says_that_it_is_offline_and_comes_back_by_itself(table, serve, visit, cli):
    phone = sit(visit, table, "Mira")
    table.stop(kill=True)
    expect(phone.get_by_text("Offline")).to_be_visible()
    cli("mark Mira 2")
    assert serve(port=table.port).player_url == table.player_url
    has(phone, "Mira", "HP", "3 of 5")
    expect(phone.get_by_text("Offline")).to_be_hidden()


def test_a_hidden_page_lets_its_stream_go_and_catches_up(table, visit):
    phone, watcher = sit(visit, table, "Mira"), visit(table.gm_url)
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    table.do("mark", name="Mira", boxes=1)
    has(watcher, "Mira", "HP", "4 of 5")
    has(phone, "Mira", "HP", "5 of 5")
    phone.evaluate(sleep, False)
    has(phone, "Mira", "HP", "4 of 5")


def test_a_freed_seat_and_a_new_link_reach_the_phone(table, visit):
    gm, phone = visit(table.gm_url), sit(visit, table, "Mira")
    players = opened(gm, "Players", "Players")
    press(players, "Free the seat of Mira")
    expect(phone.get_by_text("Who do you play?")).to_be_visible()
    expect(players.get_by_role("button", name="Free the seat")).to_have_count(0)
    players.locator("summary").click()
    press(players, "New players' link")
    expect(phone.get_by_text("Open the table's link")).to_be_visible()


def test_a_ward_is_rolled_before_the_slot_is_offered(table, visit, cli):
    cli("edit Mira --armor leather --feature rune-ward", "hit Mira 14 mag")
    phone = sit(visit, table, "Mira")
    phone.get_by_role("switch", name="Rune Ward").tap()
    fill(phone, Your_dice=8)
    press(phone, "Take the hit")
    expect(asked(phone, "Mira")).to_contain_text("Minor, 1 HP. Mark an Armor Slot to take 0 HP?")
    press(phone, "Mark a slot")
    has(phone, "Mira", "Armor", "2 of 3")


def test_a_second_enter_after_an_answer_changes_nothing(table, visit, cli):
    cli("hit Brak 9")
    gm = visit(table.gm_url)
    press(asked(gm, "Brak"), "Mark a slot")
    expect(gm.locator("main")).to_be_focused()
    gm.keyboard.press("/")
    gm.keyboard.press("ArrowDown")
    expect(gm.get_by_role("button", name="Mira", exact=True)).to_be_focused()


def test_a_library_creature_can_be_edited_and_removed(table, visit, cli):
    cli("add Tick --library --minion 3")
    gm = visit(table.gm_url)
    editing = opened(opened(opened(gm, "Library", "Library"), "Tick", "Tick"), "Edit the sheet", "Edit Tick")
    fill(editing, Difficulty=12)
    library = opened(editing, "Save", "Library")
    expect(block := opened(library, "Tick", "Tick")).to_contain_text("Difficulty 12")
    opened(block, "Remove from the library", "Library")
    assert cli.json("library")["creatures"] == []


def test_a_tap_on_an_armor_box_answers_the_hit_that_asks(table, visit, cli):
    cli("hit Brak 9")
    phone = sit(visit, table, "Brak")
    phone.get_by_role("button", name="Mark 1 Armor").tap()
    has(phone, "Brak", "HP", "6 of 7")
    has(phone, "Brak", "Armor", "3 of 4")


def test_a_question_comes_into_view_on_a_phone(table, visit):
    phone = sit(visit, table, "Brak")
    phone.set_viewport_size({"width": 360, "height": 300})
    phone.mouse.wheel(0, 600)
    table.do("hit", name="Brak", amount=9)
    expect(phone.get_by_role("button", name="Mark a slot")).to_be_in_viewport()


def test_stress_can_be_marked_on_a_full_track(table, visit, cli):
    cli("mark Mira 6 stress")
    press(phone := sit(visit, table, "Mira"), "Mark Stress on a full track")
    has(phone, "Mira", "HP", "4 of 5")


def test_an_aspect_player_can_take_a_hit_that_cannot_be_evaded(serve, visit, cli):
    server = serve("--rules", "aspect")
    cli("add Kara --evasion 9")
    phone = sit(visit, server, "Kara")
    fill(tools := panel(phone, "Damage…", "Kara"), Damage=2, Type="fire")
    tools.get_by_label("Cannot be evaded").check()
    press(tools, "Hit")
    has(phone, "Kara", "HP", "4 of 5")


def test_open_dialogs_follow_the_table(table, visit, cli):
    gm = visit(table.gm_url)
    players = opened(gm, "Players", "Players")
    table.browser("player", "Mira")
    expect(players.get_by_role("button", name="Free the seat of Mira")).to_be_visible()
    cli("mark Mira 5", "death Mira blaze")
    expect(players).to_contain_text("Mira (dead)")
    gm.keyboard.press("Escape")
    press(odds := opened(gm, "Odds", "Odds"), "Matchups")
    expect(odds.get_by_role("table")).to_contain_text("Brak")
    cli("add Oda --class rogue")
    expect(odds.get_by_role("table")).to_contain_text("Oda")


def test_what_is_typed_survives_a_change_of_tab(table, visit):
    fill(adding := opened(visit(table.gm_url), "Add character", "Add"), Name="Bog Ox")
    press(adding, "An adversary")
    expect(adding.get_by_label("Hidden")).to_be_visible()
    expect(adding.get_by_label("Name")).to_have_value("Bog Ox")
