import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import Server, launch

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# Every test runs without these, which iOS 15 lacks.
AS_IOS_15 = """
delete AbortSignal.timeout; delete AbortSignal.any; delete HTMLFormElement.prototype.requestSubmit;
delete Array.prototype.toSorted; delete Array.prototype.toReversed; delete Object.groupBy;
delete Promise.withResolvers; delete Element.prototype.checkVisibility; delete HTMLElement.prototype.showPopover;
"""


@pytest.fixture
def serve():
    servers = []

    def start(*options, **more):
        servers.append(Server(*options, **more))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            assert "Traceback" not in server.stop()


@pytest.fixture
def table(serve):
    server = serve()
    server.do("add", sheet={"name": "Brak", "class": "guardian", "armor": "chainmail", "attack": "d8 phy"})
    server.do("add", sheet={"name": "Mira", "class": "wizard", "attack": "d6 mag"})
    ogre = {"name": "Ogre", "adversary": True, "hp": 73, "thresholds": "811/977", "evasion": 613}
    server.do("add", sheet=ogre | {"attack": "Club: 1d10+2 phy", "to_hit": 431})
    return server


@pytest.fixture
def demo(serve):
    """Five characters and six kinds of foe, with a hit waiting on Sela."""
    return serve("--demo")


@pytest.fixture(scope="module")
def chromium():
    """A missing browser is a failure, never a skip. scripts/test installs one."""
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(chromium):
    """Open a link in a browser of its own. Any script error or breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(url, phone=False, **more):
        contexts.append(chromium.new_context(**(PHONE if phone else LAPTOP) | more))
        contexts[-1].add_init_script(AS_IOS_15)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
