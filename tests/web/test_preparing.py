"""Building an encounter, and watching its forecast."""

import json

from playwright.sync_api import expect

from tests.web.pages import card, fill, press


def test_an_encounter_is_built_saved_and_brought_to_the_table(demo, visit):
    demo.do("remove", name="foes")
    gm = visit(demo.gm_url)
    gm.get_by_role("link", name="Prepare").click()
    encounter, forecast = gm.get_by_role("region", name="Encounter"), gm.get_by_role("region", name="Forecast")
    expect(gm.get_by_role("row", name="Sexton").get_by_role("cell")).to_have_text(["1", "Leader", "6", "Add"])
    press(gm, "Add Gutter Hound")
    press(encounter, "One more Gutter Hound")
    expect(encounter).to_contain_text("4 of 19 Battle Points")
    fill(forecast, Tell_the_story="one fight")
    expect(forecast).to_contain_text("Gutter Hound 2", timeout=60_000)
    expect(forecast).to_contain_text("Lower is safer")
    fill(encounter, Its_name="Kennel")
    press(encounter, "Save")
    demo.do("bench", name="Wren")
    expect(encounter).to_contain_text("4 of 16 Battle Points")
    expect(forecast.get_by_role("row", name="Wren")).to_have_count(0)
    press(encounter, "Start again")
    press(encounter, "Load Kennel")
    expect(card(gm, "Gutter Hound").get_by_role("button", name="Mark 1 HP")).to_have_count(2)


def test_a_forecast_firms_up_lets_taps_through_and_stops_with_its_page(demo):
    for _ in range(3):  # only two run at once, so the third would wait behind any that had not stopped
        with demo.bot.stream("GET", "/forecast?fights=100000000", timeout=20) as stream:
            told = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
            first, second = next(told), next(told)
            assert "So far" in first["html"] and first != second and not second["done"]
            demo.do("fear", action="gain")


def test_a_bot_gets_battle_points_and_saved_encounters(demo):
    assert demo.bot.get("/api/budget", params={"against": "Sexton, Candle Imp x6"}).json()["spent"] == 5
    assert [each["name"] for each in demo.bot.get("/api/encounters").json()["encounters"]] == ["The Belfry"]


def test_a_saved_encounter_is_edited_after_a_rename_and_keeps_its_own_foes(demo, visit):
    demo.do("remove", name="foes")
    demo.do("spawn", name="Gutter Hound")
    demo.do("add", sheet={"name": "Stray", "adversary": True, "hp": 3})
    demo.do("encounter", action="save", name="Kennel", harder=True)
    demo.do("edit", name="Gutter Hound", library=True, sheet={"name": "Mastiff"})
    gm = visit(demo.gm_url)
    gm.get_by_role("link", name="Prepare").click()
    encounter = gm.get_by_role("region", name="Encounter")
    press(encounter, "Kennel")
    expect(encounter.get_by_label("Harder")).to_be_checked()
    press(encounter, "One more Mastiff")
    expect(encounter).to_contain_text("6 of 21 Battle Points")
    encounter.get_by_label("Easier").check()
    expect(encounter.get_by_label("Harder")).not_to_be_checked()
    encounter.get_by_label("1d4 more").check()
    expect(encounter).to_contain_text("6 of 16 Battle Points")
    expect(encounter).to_contain_text("Still in the scene: Gutter Hound, Stray.")
    expect(encounter).to_contain_text("makes this one 10 of 16")
    press(encounter, "Save")
    expect(encounter).to_contain_text("Mastiff x2, Stray (easier, every foe deals 1d4 more)")
    encounter.get_by_label("Take them out").check()
    expect(encounter).to_contain_text("They leave")
    press(encounter, "Bring it to the table")
    expect(card(gm, "Mastiff")).to_be_visible()
    foes = [each for each in demo.bot.get("/api/state").json()["creatures"] if each["adversary"]]
    assert [each["name"] for each in foes] == ["Mastiff", "Mastiff 2", "Stray"]
    assert all(each["abilities"][-1]["line"].endswith("damage +1d4") for each in foes)


def test_a_line_up_does_not_go_on_with_another_foe_when_its_own_has_gone(demo):
    page = demo.bot.get("/encounter", params={"foe.Gutter": 2}).text
    assert "not in the library" in page
    assert "Battle Points" not in page
