"""A whole evening in each game, from an empty campaign, with a GM and two phones."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.pages import card, fill, has, hit, opened, press, sit, submit

FOES = """Name,Tier,Type,Difficulty,Thresholds,HP,Stress,ATK,Damage,Feat 1 Name,Feat 1 Text
Bog Ox,1,Bruiser,12,8/15,8,2,+1,1d10+2 phy,,
Tick,1,Minion,9,None,1,1,0,2 phy,Minion (3) - Passive,One swat does it.
"""


def test_a_daggerheart_evening(serve, visit):
    server = serve()
    gm = visit(server.gm_url)
    submit(
        opened(gm, "Add", "Add"), "Add to the scene", Name="Brak", Class="guardian", Armor="chainmail", Attack="d8 phy"
    )
    submit(opened(gm, "Add", "Add"), "Add to the scene", Name="Mira", Class="wizard", Armor="leather", Attack="d6 mag")
    features = opened(card(gm, "Brak"), "Features", "Brak")
    fill(features, A_preset="get-back-up")
    press(features, "Add the feature")
    expect(features.get_by_role("button", name="Remove get-back-up")).to_be_visible()
    gm.keyboard.press("Escape")

    Path("foes.csv").write_text(FOES)
    importing = opened(opened(gm, "Library", "Library"), "Import stat blocks", "Import")
    importing.get_by_label("Files").set_input_files("foes.csv")
    press(importing, "Import")
    expect(importing).to_contain_text("Imported 2 creatures")
    library = opened(importing, "Open the library", "Library")
    press(library, "Spawn hidden: Bog Ox")
    fill(library, How_many_of_Tick=3)
    press(library, "Spawn Tick")
    expect(library).to_contain_text("Tick 3 joins")
    gm.keyboard.press("Escape")

    brak, mira = sit(visit, server, "Brak"), sit(visit, server, "Mira")
    assert not brak.evaluate("isSecureContext")
    expect(brak.locator("#foes")).to_contain_text("Tick 1")
    assert "Bog Ox" not in brak.content()
    submit(opened(card(gm, "Bog Ox"), "More", "Bog Ox"), "Reveal")
    expect(brak.locator("#foes")).to_contain_text("Bog Ox")

    odds = opened(gm, "Odds", "Odds")
    expect(odds.get_by_role("img", name="How the fight ends")).to_be_visible()
    for tab, shown in [("One attack", "chance of being down"), ("Armor", "full plate"), ("Tune", "as it is")]:
        press(odds, tab)
        expect(odds).to_contain_text(shown)
    gm.keyboard.press("Escape")

    # The band lights up before Enter, and the hit then waits on the player's phone.
    fill(card(gm, "Brak"), Damage=16)
    expect(card(gm, "Brak")).to_have_attribute("data-lit", "severe")
    expect(card(gm, "Brak")).to_contain_text("Severe: 3 HP, before the choice")
    hit(gm, "Brak", 16)
    brak.get_by_role("switch", name="get-back-up").tap()
    brak.get_by_role("switch", name="Armor Slot").tap()
    expect(card(brak, "Brak")).to_contain_text("Severe → minor: 1 HP")
    brak.get_by_role("button", name="Take the hit").tap()
    has(gm, "Brak", "HP", "6 of 7")
    has(gm, "Brak", "Stress", "5 of 6")

    # The GM can answer too.
    submit(opened(card(gm, "Bog Ox"), "Attack", "Bog Ox attacks"), "Roll the attack", Target="Mira", Real_dice="15, 6")
    expect(card(mira, "Mira")).to_contain_text("Major, 2 HP. Mark an Armor Slot to take 1?")
    press(card(gm, "Mira"), "Mark a slot")
    has(mira, "Mira", "Armor", "2 of 3")

    submit(opened(card(gm, "Tick 1"), "Hit…", "Hit Tick 1"), "Apply the hit", Damage=4, Tick_2="falls too")
    hit(gm, "Bog Ox", 15)
    wrong = server.bot.get("/api/state").json()["seen"]
    hit(gm, "Bog Ox", 8)
    expect(mira.locator("#foes")).to_contain_text("bloodied")
    expect(gm.locator("#log li").first).to_contain_text("3 of 8 HP left")
    press(gm, f"Undo entry {wrong}")
    has(gm, "Bog Ox", "HP", "6 of 8")

    mira.locator("[data-track=hp] .full").first.tap()
    risk = card(mira, "Mira").locator("details", has_text="Risk It All")
    expect(risk).to_contain_text("45.8% dead")
    risk.locator("summary").tap()
    fill(risk, Your_dice="3, 1")
    press(risk, "Choose Risk It All")
    has(gm, "Mira", "HP", "3 of 5")

    press(gm, "End scene")
    expect(card(gm, "Tick 2")).to_have_count(0)
    moves = {"Brak's move 1": "Clear Armor Slots", "Brak's move 2": "Clear HP for Mira"}
    moves |= {"Mira's move 1": "Prepare", "Mira's move 2": "no move"}
    submit(opened(gm, "Rest", "Rest"), "Take the short rest", **moves, Real_dice="1 1")
    has(mira, "Mira", "HP", "5 of 5")
    submit(opened(card(gm, "Brak"), "More", "Brak"), "Level up", More_HP=1)
    has(brak, "Brak", "HP", "7 of 8")
    editing = opened(opened(card(gm, "Brak"), "More", "Brak"), "Edit the sheet", "Edit Brak")
    submit(editing, "Save", Armor="improved chainmail")
    expect(card(brak, "Brak").locator(".bands b")).to_have_text(["13", "26"])

    with gm.expect_download() as download:
        opened(gm, "Campaign", "Campaign").get_by_role("link", name="Download a backup").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    assert brak.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_aspect_evening(serve, visit):
    server = serve()
    gm = visit(server.gm_url)
    with gm.expect_navigation():
        press(gm, "aspect")
    submit(opened(gm, "Add", "Add"), "Add to the scene", Name="Kara", Armor="medium", Attack="3d4+1d8 slashing")
    submit(opened(gm, "Add", "Add"), "Add to the scene", Name="Tobin")
    adding = opened(opened(gm, "Add", "Add"), "An adversary", "Add")
    expect(adding.get_by_label("Hidden")).to_be_visible()
    submit(adding, "Add to the scene", Name="Troll", Evasion=9, Thresholds="5/9")
    kara, tobin = sit(visit, server, "Kara"), sit(visit, server, "Tobin")

    submit(opened(card(gm, "Kara"), "Attack", "Kara attacks"), "Roll the attack", Real_dice="2,3,3,5")
    expect(gm.locator("#log")).to_contain_text("13 slashing − Evasion 9 = 4 → below Major 5 → minor → 1 HP")
    expect(kara.locator("#log")).to_contain_text("Troll is hurt")
    for name in ("Kara", "Tobin"):
        hit(gm, name, 30, "fire")
        hit(gm, name, 30, "fire")

    risk = card(kara, "Kara").locator("details", has_text="Risk It")
    expect(risk).to_contain_text("25.0% dead")
    risk.locator("summary").tap()
    fill(risk, Your_dice=2)
    press(risk, "Choose Risk It")
    expect(card(gm, "Kara")).to_contain_text("2 rounds left")
    press(gm, "End round")
    expect(card(kara, "Kara")).to_contain_text("1 round left")
    press(card(gm, "Kara"), "Stabilize")
    expect(card(kara, "Kara")).to_contain_text("stable")

    survive = card(tobin, "Tobin").locator("details", has_text="Survive")
    survive.locator("summary").tap()
    fill(survive, lasting_penalty="lost an ear")
    press(survive, "Choose Survive")
    expect(card(gm, "Tobin")).to_contain_text("lost an ear")

    submit(opened(card(gm, "Troll"), "More", "Troll"), "Bench")
    expect(kara.locator("#foes li")).to_have_count(0)
    resting = opened(opened(gm, "Rest", "Rest"), "Milestone", "Rest")
    submit(resting, "Take the milestone rest")
    has(kara, "Kara", "HP", "5 of 5")
    has(tobin, "Tobin", "HP", "5 of 5")
