from playwright.sync_api import expect

from tests.web.pages import card, fill, has, hit, opened, press, sit


def test_typing_focus_switches_and_dialogs_survive_an_update(table, visit, cli):
    cli("feature Brak add get-back-up", "hit Brak 17 phy")
    gm, phone = visit(table.gm_url), sit(visit, table, "Brak")
    switch, typing = phone.get_by_role("switch", name="get-back-up"), card(gm, "Brak").get_by_label("Damage")
    switch.tap()
    typing.fill("1")
    cli("mark Brak 1 armor", "add Oda --class rogue")
    has(gm, "Oda", "HP", "6 of 6")
    has(phone, "Brak", "Armor", "3 of 4")
    gm.keyboard.type("2")
    expect(typing).to_have_value("12")
    expect(switch).to_be_checked()
    dialog = opened(gm, "Add", "Add")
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


def test_a_double_tap_and_a_lost_reply_apply_once(table, visit):
    phone = sit(visit, table, "Mira")
    phone.get_by_role("button", name="Mark 1 HP").dblclick(delay=60)
    has(phone, "Mira", "HP", "4 of 5")
    phone.route("**/do*", lambda route: (lose(route), route.abort()), times=1)

    def lose(route):
        request = route.request
        headers = request.all_headers() | {"host": request.url.split("/")[2]}
        assert table.client().post("/do", content=request.post_data, headers=headers).status_code == 200

    hit(phone, "Mira", 1)
    assert [entry["entry"] for entry in table.bot.get("/api/log").json()["entries"]] == [1, 2, 3, 4, 5]
    has(phone, "Mira", "HP", "2 of 5")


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


def test_an_undo_that_is_in_the_way_offers_to_take_both(table, visit, cli):
    cli("hit Brak 9", "choose Brak --slots 1")
    gm = visit(table.gm_url)
    press(gm, "Undo entry 4")
    expect(gm.get_by_role("status").filter(has_text="Entry 5 stands in the way")).to_be_visible()
    press(gm, "Take back both")
    has(gm, "Brak", "Armor", "4 of 4")


def test_a_ward_is_rolled_before_the_slot_is_offered(table, visit, cli):
    cli("edit Mira --armor leather --feature rune-ward", "hit Mira 14 mag")
    phone = sit(visit, table, "Mira")
    phone.get_by_role("switch", name="rune-ward").tap()
    fill(phone, Your_die=8)
    press(phone, "Take the hit")
    expect(card(phone, "Mira")).to_contain_text("Minor, 1 HP. Mark an Armor Slot to take 0?")
    press(phone, "Mark a slot")
    has(phone, "Mira", "Armor", "2 of 3")


def test_minions_can_fall_after_the_hit(table, visit, cli):
    cli("add Tick --library --minion 3", "spawn tick -n 4")
    gm = visit(table.gm_url)
    hit(gm, "Tick 1", 6)
    press(gm, "Tick 2 falls too")
    press(gm, "Tick 4 falls too")
    expect(gm.get_by_role("button", name="falls too")).to_have_count(0)
    assert [table.creature(f"Tick {n}")["hp"]["left"] for n in (1, 2, 3, 4)] == [0, 0, 1, 0]


def test_a_second_enter_after_an_answer_changes_nothing(table, visit, cli):
    cli("hit Brak 9")
    gm = visit(table.gm_url)
    expect(gm.get_by_role("link", name="Brak must choose")).to_be_visible()
    press(card(gm, "Brak"), "Mark a slot")
    expect(card(gm, "Brak")).to_be_focused()
    gm.keyboard.press("/")
    gm.keyboard.press("ArrowDown")
    expect(card(gm, "Mira").get_by_label("Damage")).to_be_focused()


def test_a_library_creature_can_be_edited_and_removed(table, visit, cli):
    cli("add Tick --library --minion 3")
    gm = visit(table.gm_url)
    editing = opened(opened(opened(gm, "Library", "Library"), "Tick", "Tick"), "Edit the sheet", "Edit Tick")
    fill(editing, Difficulty=12)
    library = opened(editing, "Save", "Library")
    expect(library.locator("#found")).to_contain_text("Difficulty 12")
    opened(opened(library, "Tick", "Tick"), "Remove from the library", "Library")
    assert cli.json("library")["creatures"] == []
