"""Using the page as a person does: by its labels."""

from playwright.sync_api import expect


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def press(within, name):
    """By the keyboard, which the guard against double taps does not slow."""
    within.get_by_role("button", name=name, exact=True).press("Enter")


def fill(within, **fields):
    for label, value in fields.items():
        field = within.get_by_label(label.replace("_", " ")).filter(visible=True).first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def opened(within, button, title):
    press(within, button)
    dialog = getattr(within, "page", within).get_by_role("dialog", name=title)
    expect(dialog).to_be_visible()
    return dialog


def submit(dialog, button, **fields):
    fill(dialog, **fields)
    press(dialog, button)
    expect(dialog).to_be_hidden()


def asked(page, name):
    return page.get_by_role("region", name=f"{name} must choose")


def panel(within, button, title=None):
    """Open a move's panel, or a creature's."""
    within.get_by_role("button", name=button, exact=title is None).first.press("Enter")
    page = getattr(within, "page", within)
    found = page.locator("#panel")
    expect(found.get_by_role("heading", level=2)).to_have_text(title or button)
    return found


def aim(page, *names):
    for name in names:
        press(page.locator("main"), name)


def hit(page, name, damage, kind=None):
    """From the GM's page, or from that character's phone."""
    tools = panel(page, "Damage…", name) if page.locator("#own").count() else panel(page.locator("main"), name)
    if kind:
        tools.get_by_label("Type").select_option(kind)
    tools.get_by_label("Damage").fill(str(damage))
    tools.get_by_label("Damage").press("Enter")
    expect(tools).to_be_hidden()


def undo(page, entry):
    page.locator(f"#e{entry}").get_by_role("button", name="Undo").press("Enter")


def has(page, name, track, left):
    owner = card(page, name).or_(page.get_by_role("group", name=name, exact=True))
    expect(owner.get_by_role("group", name=f"{track}: {left}", exact=True)).to_be_visible()


def sit(visit, server, name):
    phone = visit(server.player_url, phone=True)
    phone.get_by_role("button", name=name).tap()
    expect(card(phone, name)).to_be_visible()
    phone.wait_for_load_state()
    return phone
