"""The panel of every preset and checked reading, read and filled in as a browser would, with no server."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

from starlette.datastructures import FormData, QueryParams

from tests.everything import tables
from woundmark.campaign import Player
from woundmark.campaign import commands as c
from woundmark.campaign.dice import EntryDice
from woundmark.campaign.execution import Execution
from woundmark.web import log, moves
from woundmark.web.forms import command_of
from woundmark.web.move_panel import move_panel
from woundmark.web.refusals import plain
from woundmark.web.snapshots import Snapshot
from woundmark.words import needs

NOTATION = r"\dk[hl]\d|#\d|--\w|[<>=|{}]|\bNone\b|\bif place\b|\b[Ee]ntry \d"


class Panel(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.fields, self.text, self.confirm, self._select = [], "", None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "input" and "name" in found:
            self.fields.append(found)
        elif tag == "select":
            self._select = found["name"]
        elif tag == "option" and self._select:
            self.fields.append({"name": self._select, "value": found.get("value", "")})
            self._select = None
        elif "confirm" in found.get("class", ""):
            self.confirm = found

    def handle_data(self, text):
        self.text += text

    def said(self):
        chosen = [each for each in self.fields if "checked" in each or each.get("type") not in ("checkbox", "radio")]
        return [(each["name"], each["value"]) for each in chosen if each.get("value")]

    def faces(self, rolls):
        """The highest but one, which neither explodes nor is a critical, but for Hope."""
        sides = {f"roll.{roll.key}": roll.sides for roll in rolls}
        names = dict.fromkeys(each["name"] for each in self.fields if each["name"].startswith("roll."))
        return [(name, str(max(1, die - 1 - (place == 1)))) for name in names for place, die in enumerate(sides[name])]

    def totals(self):
        found = [(each["name"], "19") for each in self.fields if re.match(r"total|damage$", each["name"])]
        return found + [(each["name"], "hope") for each in self.fields if each.get("value") == "hope"]


class Watched(EntryDice):
    """Notes each roll that woundmark has to make by itself."""

    def __init__(self, faces):
        super().__init__(faces, seed=1)
        self.made = set()

    def faces_for(self, roll, count, sides):
        given = super().faces_for(roll, count, sides)
        if len(given) < count and not roll.varies:
            self.made.add(roll.key)
        return given


def faults(campaign, now, address, player):
    panel = Panel(move_panel(campaign, now, QueryParams(urlsplit(address).query), player))
    said = panel.said()
    first = next((each["value"] for each in panel.fields if each["name"] == "target"), None)
    if first and "target" not in dict(said):
        said.append(("target", first))
        panel = Panel(move_panel(campaign, now, QueryParams([*said, ("again", "1")]), player))
    found = campaign.needs(command_of(FormData(said)), player=player)

    yield from re.findall(f".{{0,30}}(?:{NOTATION}).{{0,30}}", panel.text)
    shown = [plain(found.why_not), *(needs.amount(each) for each in found.price)]
    yield from (f"leaves out {each}" for each in shown if each.lower() not in panel.text.lower())
    if found.is_legal == ("disabled" in panel.confirm or "name" in panel.confirm):
        yield "its button disagrees"
    if not found.is_legal:
        return
    yield from (f"has no field for {field}" for field in found.missing if not (found.summons and field == "option"))
    if found.missing or player or not found.rolls:
        return
    named, faces = {roll.key for roll in found.rolls}, panel.faces(found.rolls)
    beside_totals = [(name, face) for name, face in faces if not _is_in_a_total(panel, name)]
    for dice in (faces, panel.totals() + beside_totals):
        command = command_of(FormData(said + dice))
        with campaign.reading() as state:
            entry = Execution(state.store, None).try_out(command, watched := Watched(command.dice))
        yield from (f"rolls {key} by itself" for key in watched.made & named)
        yield from re.findall(f".{{0,30}}(?:{NOTATION}).{{0,30}}", log.shown(entry).line)


def _is_in_a_total(panel, name):
    return any(each["name"] == name and "data-in-total" in each for each in panel.fields)


def test_every_panel_shows_its_price_and_its_refusal_and_takes_every_die():
    wrong, opened = [], 0
    for campaign in tables():
        for opening in (None, c.Attack("ace", "foe", seed=2, bonus=10, anyway=True), c.Attack("foe", "pal", seed=2)):
            if opening:
                campaign.execute(opening)
            now = Snapshot(campaign, None)
            ace = now.creatures[0]
            buttons = (
                moves.late(ace, now.rules, now.amenders.get(ace.id, [])) if opening else moves.on_turn(ace, now.rules)
            )
            buttons += [offer for _, offer in moves.offered(ace, {each.id: each for each in now.creatures})]
            for button in buttons:
                if button.address.startswith("/panel/move"):
                    opened += 1
                    for player in (None, Player(ace.id)) if ace.is_character and not opening else (None,):
                        wrong += [(button.name, fault) for fault in faults(campaign, now, button.address, player)]
    assert wrong == [], "\n".join(map(str, wrong))
    assert opened > 600
