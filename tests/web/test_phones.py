"""A player's page, beyond attacks and hits."""

from playwright.sync_api import expect

from tests.web.pages import press


def seated(visit, table, name, phone=True):
    page = visit(table.player_url, phone=phone)
    page.get_by_role("button", name=name).click()
    return page


def test_a_check_needs_no_difficulty_and_names_the_experiences(table, visit):
    table.do("edit", name="Brak", sheet={"description": "A smith. Experience: Forge Hand +2, St. Ives Guard +3."})
    page = seated(visit, table, "Brak")
    press(page, "Check")
    page.get_by_text("Experience, Help").click()
    expect(page.get_by_text("Forge Hand +2, St. Ives Guard +3", exact=True)).to_be_visible()
    press(page, "Roll the check")
    expect(page.locator("#log li").first).to_contain_text("Brak rolls")


def test_on_a_laptop_each_track_has_a_row_and_a_companion_is_listed_by_its_stress(demo, visit):
    page = seated(visit, demo, "Sela", phone=False)
    expect(page.locator("#party li", has_text="Burr")).to_contain_text("Stress 3 of 3 left")
    expect(page.locator("#log")).to_contain_text("Gutter Hound 1 and Gutter Hound 2 appear.")
    tops = page.locator("#sheet [data-track=hp] .boxes > *").evaluate_all("boxes => boxes.map(box => box.offsetTop)")
    assert (len(tops), len(set(tops))) == (7, 1)
