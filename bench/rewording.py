"""Rewording a feature on its stat block's page, in real Chromium on this machine."""

import statistics

from playwright.sync_api import sync_playwright

from bench.timing import Row
from tests.web.serving import Server, launch

START = "Spend a Fear to ring the bell. All targets within Close range must make an Instinct Reaction Roll. "
TYPED = "Targets who fail take 2d6+2 magic damage and are Vulnerable until they act. Those who pass take half damage."
# Notes how long each key takes to reach the marked text, and the frame that shows it.
WATCH = """form => {
    window.delays = [];
    let typedAt;
    form.addEventListener("input", (event) => (typedAt = event.timeStamp));
    new MutationObserver(() => requestAnimationFrame(() => delays.push(performance.now() - typedAt)))
        .observe(form.querySelector(".reading"), {childList: true});
}"""


def delays(page):
    page.get_by_text("Reword, switch off").first.click()
    form = page.locator("details[open] > [data-reads]")
    form.get_by_role("textbox").fill(START)
    form.locator(".reading", has_text="ring the bell").wait_for()
    form.evaluate(WATCH)
    for count, key in enumerate(TYPED, 1):
        page.keyboard.type(key)
        page.evaluate(
            "async count => { while (delays.length < count) await new Promise(requestAnimationFrame); }", count
        )
    return page.evaluate("delays")


def rows():
    server = Server("--demo")
    try:
        with sync_playwright() as playwright:
            page = launch(playwright).new_page()
            page.goto(server.gm_url)
            page.goto(f"{server.origin}/creature?name=%23Bell+Troll")
            found = delays(page)
    finally:
        server.stop()
    slowest, median = statistics.quantiles(found, n=20)[-1], statistics.median(found)
    yield Row("marks", "follow a key, 95th percentile", slowest, "ms", 150, f"median {median:.0f} ms")
