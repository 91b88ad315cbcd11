"""axe-core finds nothing on any page, panel or dialog, in light or dark."""

import json
from urllib.parse import urlencode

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


def test_the_pages_for_preparing(demo, visit, faults):
    gm = visit(demo.gm_url, phone=True)
    fights = [{"foes": [["Sexton", 1]]}, {"foes": [["Gutter Hound", 1]], "rest": "short"}]
    plan = {"fights": fights, "what_if": [{"kind": "away", "who": "Oda"}]}
    gm.goto(f"{demo.origin}/prepare?{urlencode({'plan': json.dumps(plan)})}")
    gm.get_by_text("Look closer").click(timeout=60_000)
    faults(gm)
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    opened(gm, "Import stat blocks", "Import")
    faults(gm, "dialog")
    gm.goto(f"{demo.origin}/creature?name=%23Sexton")
    gm.get_by_text("Reword, switch").first.click()
    expect(gm.locator(".reading").first).not_to_be_empty()
    faults(gm)
    assert gm.evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone(demo, visit, faults):
    faults(visit(demo.player_url, phone=True))
    faults(phone := sit(visit, demo, "Sela"))
    panel(phone, "Mace", "Mace")
    faults(phone, "#panel")
