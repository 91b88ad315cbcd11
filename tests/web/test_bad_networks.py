"""Every tap counts once, whatever becomes of its request or its reply."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.pages import card, has, opened, panel, press, sit
from woundmark import limits

# The second tap lands on whatever is there by then, and carries its own time, so a busy machine changes nothing.
TAP_TWICE = """async ([clientX, clientY, gap]) => {
    const start = performance.now();
    for (const delay of [0, gap]) {
        await new Promise((go) => setTimeout(go, delay));
        const tap = new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, clientX, clientY});
        Object.defineProperty(tap, "timeStamp", {value: start + delay});
        document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
    }
}"""


class Network:
    """Until it is mended, a page's changes reach the server and their replies are lost."""

    def __init__(self, page, server):
        self.page, self.server, self.lost, self.mended = page, server, 0, False
        page.route("**/do*", self.carry)

    def carry(self, route):
        if self.mended:
            return route.continue_()
        request = route.request
        headers = request.all_headers() | {"host": request.url.split("/")[2]}
        self.server.client().post("/do", content=request.post_data, headers=headers).raise_for_status()
        self.lost += 1
        return route.abort()

    def lose(self, replies):
        while self.lost < replies:
            self.page.wait_for_event("requestfailed")
        self.mended = True


@pytest.mark.parametrize("gap", [60, 600])
def test_a_double_tap_counts_once(table, visit, gap):
    phone = sit(visit, table, "Mira")
    box = phone.get_by_role("button", name="Mark 1 HP").bounding_box()
    phone.evaluate(TAP_TWICE, [box["x"] + 20, box["y"] + 20, gap])
    has(phone, "Mira", "HP", "4 of 5")
    press(phone, "Mark 1 Stress")
    has(phone, "Mira", "Stress", "5 of 6")
    has(phone, "Mira", "HP", "4 of 5")


def test_the_tap_after_a_lost_reply_counts(table, visit):
    phone = sit(visit, table, "Mira")
    network = Network(phone, table)
    press(phone, "Mark 1 HP")
    network.lose(3)
    has(phone, "Mira", "HP", "4 of 5")
    press(phone, "Mark 1 HP")
    has(phone, "Mira", "HP", "3 of 5")


def test_a_hit_whose_reply_is_lost_lands_once(table, visit):
    phone = sit(visit, table, "Mira")
    network, damage = Network(phone, table), panel(phone, "Damage…", "Mira").get_by_label("Damage")
    damage.fill("1")
    damage.press("Enter")
    network.lose(3)
    press(phone, "Mark 1 Stress")
    has(phone, "Mira", "Stress", "5 of 6")
    expect(damage).to_have_count(0)  # left there, it would invite a second Enter
    assert table.bot.get("/api/state").json()["seen"] == 5


def test_a_hung_request_shows_and_is_tried_again(table, visit):
    gm, hung = visit(table.gm_url), []
    gm.route("**/do*", lambda route: route.continue_() if hung else hung.append(route))
    press(card(gm, "Mira"), "Mark 1 HP")
    expect(card(gm, "Mira").locator("[aria-busy=true]")).to_have_count(1)
    expect(gm.get_by_text("Still sending")).to_be_visible()
    press(card(gm, "Mira"), "Mark 1 HP")
    expect(gm.get_by_text("already on its way")).to_be_visible()
    has(gm, "Mira", "HP", "4 of 5")
    expect(gm.get_by_text("Still sending")).to_be_hidden()


def test_an_upload_past_the_limit_is_refused_and_not_tried_for_ever(table, visit):
    Path("huge.csv").write_bytes(b"x" * (limits.IMPORT_BYTES + 2_000_000))
    importing = opened(opened(visit(table.gm_url), "Library", "Library"), "Import stat blocks", "Import")
    importing.get_by_label("Files").set_input_files("huge.csv")
    press(importing, "Import")
    expect(importing).to_contain_text("larger than the limit")
