"""axe-core finds nothing on any page, panel or dialog, in light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.pages import aim, opened, panel, sit


@pytest.fixture
def faults():
    found, axe = [], Axe()

    def check(page, within=None):
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            only = (
                {"runOnly": ["color-contrast"]} if scheme == "dark" else {"rules": {"target-size": {"enabled": True}}}
            )
            for rule in axe.run(page, within, {"resultTypes": ["violations"], **only}).response["violations"]:
                found.extend((scheme, rule["id"], node["html"][:150]) for node in rule["nodes"][:3])

    yield check
    assert found == []


def test_the_gms_pages(demo, visit, faults):
    faults(gm := visit(demo.gm_url))
    panel(gm, "Death Knell", "Death Knell")
    aim(gm, "Oda")
    faults(gm, "#panel")
    gm.keyboard.press("Escape")
    tools = panel(gm.locator("main"), "Brak")
    faults(gm, "#panel")
    for within, button, title in [
        (tools, "Sheet", "Brak"),
        (gm, "Add character", "Add"),
        (gm, "Rest", "Rest"),
        (gm, "Players", "Players"),
        (gm, "Campaign", "Campaign"),
    ]:
        opened(within, button, title)
        faults(gm, "dialog")
        gm.keyboard.press("Escape")
    gm.goto(f"{demo.origin}/prepare?foe.Sexton=1")
    expect(gm.get_by_text("Lower is safer")).to_be_visible(timeout=60_000)
    faults(gm)


def test_a_phone(demo, visit, faults):
    faults(visit(demo.player_url, phone=True))
    faults(phone := sit(visit, demo, "Sela"))
    panel(phone, "Mace", "Mace")
    faults(phone, "#panel")
