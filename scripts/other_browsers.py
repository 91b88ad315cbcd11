"""Play the page's main path in Firefox and in WebKit, and keep a picture of each screen.

    apt-get install firefox-esr webkit2gtk-driver xvfb xauth
    .venv/bin/pip install marionette-driver selenium
    xvfb-run .venv/bin/python -m scripts.other_browsers FOLDER [firefox | webkit]

The tests use Chromium. Playwright cannot drive Debian's builds of these two, so each has its makers' own driver.
"""

import os
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.web.serving import Server

LAPTOP, PHONE = (1366, 860), (360, 860)  # each browser widens a window that is narrower than its toolbar
PATIENCE = 90  # seconds
NOTE_ERRORS = """document.body.dataset.errors = "";
    const note = (event) => (document.body.dataset.errors += event.message ?? event.reason ?? event.violatedDirective);
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        window.addEventListener(kind, note);
    }"""
FIND = """const [selector, words] = arguments;
    return [...document.querySelectorAll(selector)].find((each) =>
        each.getClientRects().length && (each.textContent + each.getAttribute("aria-label")).includes(words));"""


class Browser:
    """The two drivers differ in how they run a script, open an address and take a picture."""

    def __init__(self, driver, navigate, picture, prefix):
        self.driver, self.navigate, self.picture, self.prefix = driver, navigate, picture, prefix

    def run(self, script, *arguments):
        if isinstance(self.driver, Marionette):
            return self.driver.execute_script(script, arguments, sandbox=None)
        return self.driver.execute_script(script, *arguments)

    def open(self, address, size):
        self.driver.set_window_rect(width=size[0], height=size[1])
        self.navigate(address)
        self.run(NOTE_ERRORS)

    def find(self, selector, words=""):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(FIND, selector, words)):
            if time.monotonic() > deadline:
                self.look("failed")
                raise SystemExit(f'No {selector} says "{words}". See {self.prefix}-failed.png')
            time.sleep(0.2)
        return found

    def tap(self, selector, words=""):
        time.sleep(0.8)  # or it may count as a double tap
        found = self.find(selector, words)
        self.run("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()

    def look(self, name):
        time.sleep(0.5)  # WebKit pictures the last frame that it drew
        Path(f"{self.prefix}-{name}.png").write_bytes(self.picture())
        assert not self.run("return document.body.dataset.errors"), self.run("return document.body.dataset.errors")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
        print(f"{self.prefix}-{name}.png, {self.run('return innerWidth')} px wide", flush=True)


@contextmanager
def firefox(prefix):
    driver = Marionette(bin=shutil.which("firefox-esr"), port=0, gecko_log=os.devnull)
    try:
        driver.start_session()
        yield Browser(driver, driver.navigate, lambda: driver.screenshot(format="binary", full=False), prefix)
    finally:
        driver.instance.close(clean=True)


@contextmanager
def webkit(prefix):
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(service=service) as driver:
        yield Browser(driver, driver.get, driver.get_screenshot_as_png, prefix)


def fight(browser, server):
    browser.open(server.gm_url, LAPTOP)
    browser.tap("main button", "Stone Jaws")
    browser.tap("main .name", "Mira")
    browser.look("gm")
    browser.tap("#panel .confirm")
    browser.find("#log li", "Stone Jaws")


def prepare(browser, server):
    browser.open(f"{server.origin}/prepare", LAPTOP)
    browser.tap("#asking button", "Suggest")
    browser.tap(".suggested button")
    browser.tap("button", "Add a later fight")
    browser.find("[role=search] [name=name]").send_keys("pounce")
    browser.find("#shelf", "found in Pounce")
    browser.tap("#shelf button", "Add Gutter Hound")
    browser.find("#forecast:not(.working) .day-chart")
    browser.look("prepare")
    browser.open(f"{server.origin}/prepare", PHONE)
    browser.tap("#encounter button", "One more Gutter Hound")
    browser.find("#encounter .stepper b", "2")
    browser.look("prepare-phone")
    browser.tap("nav button", "Campaign")
    browser.tap("[role=switch]", "Halves")
    browser.find("[role=switch][aria-checked=true]", "Halves")
    browser.look("house-rules")


def reword(browser, server):
    browser.open(f"{server.origin}/creature?name=%23Bell+Troll", LAPTOP)
    browser.tap("summary", "Reword")
    browser.find("details[open] > [data-reads] textarea").send_keys(" Then it hums a hymn backward.")
    browser.find(".reading .yours", "hymn backward")
    browser.look("stat-block")
    browser.tap("details[open] button", "Keep these words")
    browser.find(".named", "played in part")


def play(browser, server):
    browser.driver.delete_all_cookies()  # the GM keeps their role on a players' link
    browser.open(f"{server.origin}/join?token={server.tokens['player']}", PHONE)
    browser.tap("#seats button", "Brak")
    browser.find("#own")
    browser.open(server.origin, PHONE)
    marked = server.creature("Brak")["hp"]["marked"]
    browser.tap("#own .boxes > *", "Mark 1 HP")
    browser.tap("#own button", "Damage")
    browser.find("#panel h2", "Brak")
    assert server.creature("Brak")["hp"]["marked"] == marked + 1
    browser.look("player")


def main(folder, *names):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for start in (firefox, webkit):
        if names and start.__name__ not in names:
            continue
        server = Server("--demo")
        try:
            with start(Path(folder, start.__name__)) as browser:
                for step in (fight, prepare, reword, play):
                    step(browser, server)
        finally:
            server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
