"""A character's options, from the page."""

from tests.web.pages import card, has, hit, opened, panel, press, sit, submit


def test_a_community_and_a_transformation_can_be_given(table, visit):
    dialog = opened(visit(table.gm_url), "Add character", "Add")
    submit(dialog, "Add to the scene", Name="Ash", Class="warlock", Community="seaborne", Transformation="ghost")
    ash = table.creature("Ash")
    assert (ash["community"], ash["transformation"]) == ("seaborne", "ghost")


def test_a_companion_is_added_and_levelled_and_is_on_its_rangers_phone(table, visit):
    table.do("add", sheet={"name": "Wren", "class": "ranger", "subclass": "beastbound"})
    gm = visit(table.gm_url)
    dialog = opened(gm, "Add character", "Add")
    press(dialog, "A companion")
    dialog.get_by_label("Ranger").wait_for()
    submit(dialog, "Add to the scene", Name="Nip")
    dialog = opened(panel(gm.locator("main"), "Nip"), "Level up", "Level up Nip")
    dialog.get_by_role("combobox", name="Companion's options").first.fill("Resilient")
    submit(dialog, "Level up")
    hit(gm, "Nip", 30)
    has(gm, "Nip", "Stress", "3 of 4")
    phone = sit(visit, table, "Wren")
    has(phone, "Nip", "Stress", "3 of 4")
    press(card(phone, "Nip"), "Mark 1 Stress")
    has(gm, "Nip", "Stress", "2 of 4")
