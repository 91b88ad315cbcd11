"""The table page, in real Chromium on this machine."""

import json
import random
import shutil
import statistics
import subprocess

from playwright.sync_api import sync_playwright

from bench.inputs import long_campaign, scene, stat_blocks
from bench.timing import Row, medians, shown
from tests.web.serving import Server, launch

# Notes when each entry has been put on the page, by the clock that all the pages share.
WATCH = """() => {
    window.shownAt = {};
    new MutationObserver(() => { shownAt[document.body.dataset.seen] ??= Date.now(); })
        .observe(document.body, {attributeFilter: ["data-seen"]});
}"""
TAP = "box => { const at = Date.now(); box.click(); return at; }"
# From the tap to the frame after the panel is put on the page.
OPEN = """button => new Promise((done) => {
    const at = performance.now();
    const drawn = () => requestAnimationFrame(() => done(performance.now() - at));
    document.querySelector("#panel").addEventListener("opened", drawn, {once: true});
    button.click();
})"""
SUGGEST = """async () => {
    window.suggesting = true;
    for (let seed = 1; suggesting; seed++) {
        const answer = await fetch(`/api/suggest?grade=hard&party_size=4&party_level=3&seed=${seed}`);
        if (!answer.ok) throw new Error(await answer.text());
    }
}"""


def taps(server, browser):
    pages = []
    for number in range(12):
        phone = {"viewport": {"width": 360, "height": 740}} if number > 1 else {}
        pages.append(page := browser.new_context(**phone).new_page())
        page.goto(server.player_url if phone else server.gm_url)
        if phone:
            page.get_by_role("button", name=f"Hero {number - 1} level").click()
            page.wait_for_selector("#own")
        page.evaluate(WATCH)
    sizes = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    weight = pages[0].evaluate(f"{sizes}.reduce((sum, each) => sum + each.transferSize, 0)")
    yield Row("page-weight", "the GM's page, 30 creatures", weight / 1e3, "kB", 200, "uncompressed")

    yield panels(pages[0])

    def delays(count):
        tapped = []
        players = server.client(Authorization=f"Bearer {server.tokens['player']}")
        gms_last, players_last = (client.get("/api/state").json()["seen"] for client in (server.bot, players))
        for number in range(count):
            page, verb = pages[2 + number // 2 % 10], "Clear" if number % 2 else "Mark"
            box = page.get_by_role("button", name=f"{verb} 1 HP").element_handle()
            page.wait_for_timeout(150)  # finding the box by its role keeps the browser busy
            tapped.append(box.evaluate(TAP))
            page.wait_for_timeout(250)
        # Players have their own numbers for entries.
        times = [(page.evaluate("shownAt"), gms_last if page in pages[:2] else players_last) for page in pages]
        found = [max(each[str(last + nth)] for each, last in times) - at for nth, at in enumerate(tapped, 1)]
        return statistics.quantiles(found, n=20)[-1], f"median {statistics.median(found):.0f} ms"

    slowest, detail = delays(100)
    yield Row("tap", "on all 12 pages, 95th percentile", slowest, "ms", 60, detail)

    library = json.dumps(stat_blocks(60, random.Random(1)))
    server.bot.post("/api/import", data={"text": library}).raise_for_status()
    pages[0].evaluate(f"void (window.suggested = ({SUGGEST})())")
    slowest, detail = delays(40)
    pages[0].evaluate("(window.suggesting = false, suggested)")
    yield Row("tap-suggesting", "the same, during suggestions", slowest, "ms", 100, detail)

    pages[0].evaluate("void new EventSource('/forecast?fights=100000000')")
    slowest, detail = delays(40)
    yield Row("tap-busy", "the same, during a long forecast", slowest, "ms", 100, detail)


def panels(gm):
    found = []
    for button in gm.locator("main .move:not(.text)").element_handles():
        found.append(button.evaluate(OPEN))
        gm.keyboard.press("Escape")
    slowest, detail = statistics.quantiles(found, n=20)[-1], f"median {statistics.median(found):.0f} ms"
    return Row("panel", "a move's opens, 95th percentile", slowest, "ms", 100, detail)


def memory(server):
    gm = server.browser("gm")
    for path in ("/", "/api/odds/forecast", "/odds/tune?name=foe+1"):
        gm.get(path).raise_for_status()
    with server.browser("gm").stream("GET", "/stream") as stream:
        messages, peak = stream.iter_lines(), 0
        for number in range(10_000):
            server.do("heal" if number % 2 else "mark", name=f"Foe {1 + number // 2 % 20}", boxes=1)
            while f'"seen": {number + 31},' not in next(messages):
                pass
            if number % 500 == 499:
                peak = max(peak, int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])))
    yield Row("server-memory", "through 10,000 commands", peak / 1e3, "MB", 150, "with NumPy loaded")


def history():
    sizes = (("new.woundmark", 40), ("old.woundmark", 20_000))
    servers = [Server("-c", long_campaign(name, entries)) for name, entries in sizes]
    try:
        clients = [server.browser("gm") for server in servers]

        def load(server, client):
            server.do("mark", name="Foe 1", boxes=1)  # so that the page is not the last one again
            client.get("/").raise_for_status()

        new, old = medians(*[lambda pair=pair: load(*pair) for pair in zip(servers, clients, strict=True)], rounds=101)
        yield Row("long-history", "a change and a page load, 20,000", old / new, "x as long", 1.2, shown(old))
    finally:
        for server in servers:
            server.stop()


def rows():
    shutil.copy(long_campaign("taps.woundmark", 0, scene(10, 20)), "memory.woundmark")
    server = Server("-c", "taps.woundmark")
    try:
        with sync_playwright() as playwright:
            yield from taps(server, launch(playwright))
    finally:
        server.stop(kill=True)
    server = Server("-c", "memory.woundmark")
    try:
        yield from memory(server)
    finally:
        server.stop()
    yield from history()
