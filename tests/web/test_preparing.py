"""Building an encounter, and watching its forecast."""

import json
import re

from playwright.sync_api import expect

from tests.web.pages import card, fill, press


def preparing(server, visit):
    gm = visit(server.gm_url)
    gm.route(re.compile(r"/forecast\?"), lambda route: route.continue_(url=f"{route.request.url}&fights=100"))
    gm.get_by_role("link", name="Prepare").click()
    return gm, gm.get_by_role("region", name="Encounter"), gm.get_by_role("region", name="Forecast")


def last_message(server, path, plan, **query):
    with server.bot.stream("GET", path, params={"plan": json.dumps(plan), **query}) as stream:
        return [json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:")][-1]


def test_an_encounter_is_built_saved_and_sent_to_the_table(demo, visit):
    demo.do("remove", name="foes")
    gm, encounter, forecast = preparing(demo, visit)
    fill(gm, Search="pounce")
    expect(gm.locator("#shelf tr")).to_have_text([re.compile("Gutter Hound.*found in Pounce", re.S)])
    press(gm, "Add Gutter Hound")
    press(encounter, "One more Gutter Hound")
    expect(encounter).to_contain_text("4 of 19 Battle Points")
    expect(encounter.locator(".grade:not(.stale)")).to_have_text("easy", timeout=60_000)
    forecast.get_by_text("How it is played").click()
    fill(forecast, Tell_the_story="one fight")
    expect(forecast).to_contain_text("Gutter Hound 2", timeout=60_000)
    fill(encounter, Its_name="Kennel")
    press(encounter, "Save")
    expect(encounter).to_contain_text("The fight: Kennel")
    demo.do("bench", name="Wren")
    expect(encounter).to_contain_text("4 of 16 Battle Points")
    press(encounter, "Start again")
    expect(encounter).not_to_contain_text("Battle Points")
    press(encounter, "Open Kennel")
    press(encounter, "Send to the table")
    expect(card(gm, "Gutter Hound").get_by_role("button", name="Mark 1 HP")).to_have_count(2)


def test_a_plan_outlasts_the_page_and_undo_leaves_the_table_alone(demo, visit):
    gm, encounter, _ = preparing(demo, visit)
    press(gm, "Add Sexton")
    press(encounter, "Add a later fight, to plan a day")
    press(gm, "Add Rope Wight")
    press(encounter, "Remove The Belfry")
    expect(encounter).not_to_contain_text("The Belfry")
    demo.do("mark", name="Brak", boxes=1)
    wounds = demo.creature("Brak")["hp"]
    gm.get_by_role("link", name="The fight").click()
    gm.get_by_role("link", name="Prepare").click()
    expect(encounter.get_by_role("group", name="Fight 2")).to_contain_text("Rope Wight")
    press(gm, "Undo")
    expect(encounter).to_contain_text("The Belfry")
    press(gm, "Undo")
    expect(encounter.get_by_role("group", name="Fight 2")).not_to_contain_text("Rope Wight")
    assert demo.creature("Brak")["hp"] == wounds


def test_a_suggestion_is_used_and_goes_out_of_date_with_the_party(demo, visit):
    gm, encounter, _ = preparing(demo, visit)
    gm.route(re.compile("/suggestions"), lambda route: route.continue_(url=f"{route.request.url}&seconds=1"))
    fill(gm, The_party="a stock party")
    fill(gm, Players="2")
    expect(gm.locator("#party .hint")).to_have_text("Defender, Striker")
    gm.get_by_label("Easy", exact=True).check()
    press(gm, "Suggest three fights")
    first = gm.locator(".suggested li").first
    first.get_by_role("button").press("Enter", timeout=60_000)
    expect(encounter).to_contain_text(re.split(" ×|,", first.get_by_role("heading").inner_text())[0])
    expect(gm.get_by_text("Ask again")).to_be_hidden()
    fill(gm, Players="3")
    expect(gm.get_by_text("Ask again")).to_be_visible()


def test_a_day_has_a_chart_and_each_kind_of_what_if_is_tried(demo):
    fights = [{"foes": [["Gutter Hound", 2]]}, {}, {"foes": [["Sexton", 1]], "rest": "long"}]
    ideas = {
        "One more Gutter Hound": {"kind": "more", "who": "Gutter Hound"},
        "One fewer Gutter Hound": {"kind": "fewer", "who": "Gutter Hound"},
        "Oda is away": {"kind": "away", "who": "Oda"},
        "Another player joins": {"kind": "joins"},
        "Mira wears chainmail": {"kind": "armor", "who": "Mira", "what": "chainmail"},
        "Mira has Rune Ward": {"kind": "card", "who": "Mira", "what": "Rune Ward"},
        "Massive damage is on": {"kind": "massive", "what": "on"},
    }
    plan = {"fights": fights, "what_if": [*ideas.values(), {"kind": "more", "who": "Sexton"}]}
    found = last_message(demo, "/forecast", plan, fights=20)
    assert not any(found["grades"]) and 'class="grade"' not in found["html"]  # they are too few for a verdict
    graded = last_message(demo, "/forecast", {"fights": fights}, fights=100)
    assert [bool(grade) for grade in graded["grades"]] == [True, False, True]
    assert "HP before each fight" in found["html"]
    assert re.findall(r'<th scope="row">([^<\d]+) </th>', found["html"]) == list(ideas)
    assert "The first fight has no Sexton." in found["html"]


def test_a_plan_that_cannot_be_read_is_refused_in_words(demo):
    for plan in ({"fights": []}, {"fights": [{"foes": [["Sexton", "many"]]}]}, {"what_if": [{"kind": "rain"}]}, []):
        assert "cannot be read" in last_message(demo, "/forecast", plan)["html"]
    for fight in ({"foes": [["Sexton", -1]]}, {"foes": [["Sexton", 1]], "easier": True, "harder": True}):
        assert 'class="error"' in demo.bot.get("/plan", params={"plan": json.dumps({"fights": [fight]})}).text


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
    gm, encounter, _ = preparing(demo, visit)
    press(encounter, "Open Kennel")
    encounter.get_by_text("Adjust the Battle Points").click()
    expect(encounter.get_by_label("Harder")).to_be_checked()
    press(encounter, "One more Mastiff")
    expect(encounter).to_contain_text("6 of 21 Battle Points")
    encounter.get_by_label("Easier").check()
    expect(encounter.get_by_label("Harder")).not_to_be_checked()
    encounter.get_by_label("1d4 more").check()
    expect(encounter).to_contain_text("6 of 16 Battle Points")
    expect(encounter).to_contain_text("Still in the scene: Gutter Hound, Stray.")
    expect(encounter).to_contain_text("makes it 10 of 16")
    press(encounter, "Save")
    expect(encounter).to_contain_text("Mastiff x2, Stray (easier, every foe deals 1d4 more)")
    encounter.get_by_label("Take them out").check()
    expect(encounter).to_contain_text("They leave")
    press(encounter, "Send to the table")
    expect(card(gm, "Mastiff")).to_be_visible()
    foes = [each for each in demo.bot.get("/api/state").json()["creatures"] if each["adversary"]]
    assert [each["name"] for each in foes] == ["Mastiff", "Mastiff 2", "Stray"]
    assert all(each["abilities"][-1]["line"].endswith("damage +1d4") for each in foes)


def test_a_line_up_does_not_go_on_with_another_foe_when_its_own_has_gone(demo):
    page = demo.bot.get("/plan", params={"plan": json.dumps({"fights": [{"foes": [["Gutter", 2]]}]})}).text
    assert "not in the library" in page
    assert "Battle Points spent" not in page
