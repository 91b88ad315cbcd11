"""A whole evening in each game, from an empty campaign, with a GM and two phones."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.pages import aim, asked, card, fill, has, hit, opened, panel, press, sit, submit, undo

FOES = """Name,Tier,Type,Difficulty,Thresholds,HP,Stress,ATK,Damage,Feat 1 Name,Feat 1 Text
Bog Ox,1,Bruiser,12,8/15,8,2,+1,1d10+2 phy,,
Tick,1,Minion,9,None,1,1,0,2 phy,Minion (3) - Passive,One swat does it.
"""


def tools(gm, name):
    return panel(gm.locator("main"), name)


def test_a_daggerheart_evening(serve, visit):
    server = serve()
    gm = visit(server.gm_url)
    adding = opened(gm, "Add character", "Add")
    adding.get_by_label("Cards and features").fill("Get Back Up")
    adding.get_by_label("Cards and features").last.fill("Whirlwind")
    submit(adding, "Add to the scene", Name="Brak", Class="guardian", Armor="chainmail", Weapon="Mace", Strength="+2")
    assert {"Get Back Up", "Whirlwind"} < {each["name"] for each in server.creature("Brak")["abilities"]}
    expect(card(gm, "Brak").get_by_role("button", name="Mace")).to_contain_text("+2")
    adding = opened(gm, "Add character", "Add")
    submit(adding, "Add to the scene", Name="Mira", Class="wizard", Armor="leather", Weapon="Wand")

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
    submit(tools(gm, "Bog Ox"), "Reveal")
    expect(brak.locator("#foes")).to_contain_text("Bog Ox")

    odds = opened(gm, "Odds", "Odds")
    for tab, shown in [("One attack", "chance of being down"), ("Armor", "full plate"), ("Tune", "as it is")]:
        press(odds, tab)
        expect(odds).to_contain_text(shown)
    gm.keyboard.press("Escape")

    # The band lights up before Enter, and the hit then waits on the player's phone.
    fill(typing := tools(gm, "Brak"), Damage=16)
    expect(typing.locator(".hit")).to_have_attribute("data-lit", "severe")
    expect(typing).to_contain_text("Severe: 3 HP, before the choice")
    submit(typing, "Hit")
    brak.get_by_role("switch", name="Get Back Up").tap()
    brak.get_by_role("switch", name="Armor Slot").tap()
    expect(asked(brak, "Brak")).to_contain_text("Severe → minor: 1 HP")
    brak.get_by_role("button", name="Take the hit").tap()
    has(gm, "Brak", "HP", "6 of 7")
    has(gm, "Brak", "Stress", "5 of 6")

    # The GM can answer too.
    attack = panel(card(gm, "Bog Ox"), "Attack", "Attack")
    aim(gm, "Mira")
    submit(attack, "Attack", Roll_total=16, Damage_total=8)
    expect(asked(mira, "Mira")).to_contain_text("Major, 2 HP. Mark an Armor Slot to take 1 HP?")
    press(asked(gm, "Mira"), "Mark a slot")
    has(mira, "Mira", "Armor", "2 of 3")

    submit(tools(gm, "Tick 2"), "Defeat")
    hit(gm, "Bog Ox", 15)
    wrong = server.bot.get("/api/state").json()["seen"]
    hit(gm, "Bog Ox", 8)
    expect(mira.locator("#foes")).to_contain_text("bloodied")
    expect(gm.locator("#log li").first).to_contain_text("3 of 8 HP left")
    undo(gm, wrong)
    has(gm, "Bog Ox", "HP", "6 of 8")

    mira.locator("[data-track=hp] .full").first.tap()
    risk = asked(mira, "Mira").locator("details", has_text="Risk It All")
    expect(risk).to_contain_text("45.8% dead")
    risk.locator("summary").tap()
    fill(risk, Hope_d12=3, Fear_d12=1)
    press(risk, "Choose Risk It All")
    has(gm, "Mira", "HP", "3 of 5")

    press(gm, "End scene")
    expect(card(gm, "Tick")).to_contain_text("2 of 2")
    moves = {"Brak's move 1": "Clear Armor Slots", "The die for Brak's move 1": 1}
    submit(opened(gm, "Rest", "Rest"), "Take the short rest", **moves)
    has(brak, "Brak", "Armor", "4 of 4")
    fill(resting := mira.get_by_role("region", name="Your rest"), Your_move="Clear HP", The_die=1)
    press(resting, "Make the move")
    has(gm, "Mira", "HP", "5 of 5")
    expect(resting).to_contain_text("1 move left")

    levels = opened(tools(gm, "Brak"), "Level up", "Level up Brak")
    submit(levels, "Level up", New_level="3", More_HP=1, Agility="+1", Armor="improved chainmail")
    has(brak, "Brak", "HP", "7 of 8")
    expect(card(brak, "Brak")).to_contain_text("14/27")
    expect(opened(brak, "Sheet", "Brak")).to_contain_text("Agility +1, Strength +2")

    with gm.expect_download() as download:
        opened(gm, "Campaign", "Campaign").get_by_role("link", name="Download a backup").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    assert brak.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_aspect_evening(serve, visit):
    server = serve()
    gm = visit(server.gm_url)
    with gm.expect_event("load"):
        press(gm, "Aspect")
    adding = opened(gm, "Add character", "Add")
    submit(adding, "Add to the scene", Name="Kara", Armor="medium", Attack="3d4+1d8 slashing")
    submit(opened(gm, "Add character", "Add"), "Add to the scene", Name="Tobin")
    adding = opened(gm, "Add adversary", "Add")
    expect(adding.get_by_label("Hidden")).to_be_visible()
    submit(adding, "Add to the scene", Name="Troll", Evasion=9, Thresholds="5/9")
    kara, tobin = sit(visit, server, "Kara"), sit(visit, server, "Tobin")

    submit(panel(kara, "Attack", "Attack"), "Attack", Damage_total=13)
    expect(gm.locator("#log")).to_contain_text("13 slashing − Evasion 9 = 4 → below Major 5 → minor → 1 HP")
    expect(kara.locator("#log")).to_contain_text("Troll is hurt")
    for name in ("Kara", "Tobin"):
        hit(gm, name, 30, "fire")
        hit(gm, name, 30, "fire")

    risk = asked(kara, "Kara").locator("details", has_text="Risk It")
    expect(risk).to_contain_text("25.0% dead")
    risk.locator("summary").tap()
    fill(risk, Your_dice=2)
    press(risk, "Choose Risk It")
    expect(card(gm, "Kara")).to_contain_text("2 rounds left")
    press(gm, "End round")
    expect(kara.locator("#own")).to_contain_text("1 round left")
    press(asked(gm, "Kara"), "Stabilize")
    expect(kara.locator("#own")).to_contain_text("stable")

    survive = asked(tobin, "Tobin").locator("details", has_text="Survive")
    survive.locator("summary").tap()
    fill(survive, lasting_penalty="lost an ear")
    press(survive, "Choose Survive")
    expect(card(gm, "Tobin")).to_contain_text("lost an ear")

    submit(tools(gm, "Troll"), "Bench")
    expect(kara.locator("#foes li")).to_have_count(0)
    resting = opened(opened(gm, "Rest", "Rest"), "Milestone", "Rest")
    submit(resting, "Take the milestone rest")
    has(kara, "Kara", "HP", "5 of 5")
    has(tobin, "Tobin", "HP", "5 of 5")
