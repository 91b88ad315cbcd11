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


def hit(page, name, damage, kind=None):
    if kind:
        card(page, name).get_by_label("Type").select_option(kind)
    field = card(page, name).get_by_label("Damage")
    field.fill(str(damage))
    field.press("Enter")
    expect(field).to_have_value("")


def has(page, name, track, left):
    expect(card(page, name).get_by_role("group", name=track)).to_contain_text(f"{left} left")


def sit(visit, server, name):
    phone = visit(server.player_url, phone=True)
    phone.get_by_role("button", name=name).tap()
    expect(card(phone, name)).to_be_visible()
    phone.wait_for_load_state()
    return phone
