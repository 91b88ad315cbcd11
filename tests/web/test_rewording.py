"""Rewording and confirming a feature, from the page and over HTTP."""

SPIT = "Make an attack against a target within Close range. On a success, deal 1d6 magic damage."
ODD = "Targets who mark HP from this attack howl at the **moon**."


def spit(table):
    return next(each for each in table.creature("Ogre")["abilities"] if each["name"] == "Spit")


def test_a_feature_is_reworded_and_confirmed_in_its_stat_block(table, visit):
    table.do("feature", name="Ogre", action="reword", feature=f"Spit: {SPIT}")
    page = visit(table.gm_url)
    page.get_by_role("button", name="Ogre").first.click()
    page.get_by_role("button", name="Stat block").click()
    section = page.get_by_role("region", name="Spit")
    section.locator("summary").click()
    section.get_by_label("What Spit says").fill(f"{SPIT} {ODD}")
    section.get_by_role("button", name="Reword").click()
    assert "howl at the moon" in section.locator("mark").inner_text()
    assert (spit(table)["plays"], spit(table)["checked"]) == ("part", False)

    section.get_by_role("button", name="Confirm").click()
    section.get_by_text("unchecked").wait_for(state="detached")
    assert spit(table)["checked"]
