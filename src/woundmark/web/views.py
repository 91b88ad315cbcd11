"""What each visitor's page holds, as lists of items whose parts can be swapped one at a time."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from woundmark.campaign import Campaign, Entry
from woundmark.campaign.access import for_players
from woundmark.campaign.entries import is_secret
from woundmark.rules import Creature, games
from woundmark.web.rendering import piece
from woundmark.words.creatures import condition

LOG = 30


class Item(NamedTuple):
    whole: str  # sent when a page lacks the item
    parts: dict[str, str]  # by element id; what lies between them, such as an input, is never touched


class View(NamedTuple):
    seen: int
    page: str  # when this changes, swapping parts is not enough and the page reloads
    lists: dict[str, dict[str, Item]]

    def html(self, name: str) -> Markup:
        return Markup("".join(item.whole for item in self.lists[name].values()))

    def since(self, old: "View | None") -> dict[str, Any]:
        """The message that turns a page showing `old`, or anything at all, into this."""
        message: dict[str, Any] = {"seen": self.seen, "page": self.page, "lists": {}, "items": {}, "parts": {}}
        for name, items in self.lists.items():
            before = old.lists.get(name, {}) if old else {}
            if old is None or list(items) != list(before):
                message["lists"][name] = list(items)
            for id, item in items.items():
                if id not in before:
                    message["items"][id] = item.whole
                if old is None or id in before:
                    known = before[id].parts if id in before else {}
                    message["parts"] |= {part: html for part, html in item.parts.items() if known.get(part) != html}
        return message


class Snapshot:
    """The campaign at one entry. An item that has not changed since the last snapshot is not rendered again."""

    def __init__(self, campaign: Campaign, last: "Snapshot | None") -> None:
        with campaign.reading() as state:
            self.seen, self.rules, self.scene = campaign.latest, state.rules, state.scene()
            self.log = campaign.log(LOG)
        self.public_log = [entry for entry in for_players(self.log, self.scene) if entry.events]
        self.party = [creature for creature in self.scene if not creature.adversary]
        self.foes = [creature for creature in self.scene if creature.adversary]
        self._items: dict[str, list[tuple[object, Item]]] = {}
        self._last = last._items if last and last.rules == self.rules else {}

    def character(self, id: int | None) -> Creature | None:
        return next((creature for creature in self.party if creature.id == id), None)

    def for_gm(self) -> View:
        start = {"start": self._item("start", "start", self.rules, games.names())} if not self.scene else {}
        lists = {"start-list": start, "party": self._cards(self.party, True), "foes": self._cards(self.foes, True)}
        owing = [c for c in self.scene if c.waiting or c.status == "death-move"]
        lists["waiting"] = {f"w{c.id}": self._item("waiting", f"w{c.id}", c.id, c.name) for c in owing}
        lists["names"] = {f"o{c.id}": self._item("suggestion", f"o{c.id}", c.id, c.name) for c in self.foes}
        return self._view("gm", lists | {"log": self._entries(self.log, None, gm=True)})

    def for_player(self, id: int | None, taken: Iterable[int]) -> View:
        if (own := self.character(id)) is None:
            seats = {f"s{c.id}": self._item("seat", f"s{c.id}", c, c.id in taken) for c in self.party}
            return self._view("guest", {"seats": seats})
        allies = {f"a{c.id}": self._item("ally", f"a{c.id}", c, self.rules) for c in self.party if c is not own}
        # Only a name and a word go to the template, so that no number can slip into it.
        visible = [foe for foe in self.foes if not is_secret(foe)]
        foes = {f"f{c.id}": self._item("foe", f"f{c.id}", c.id, c.name, condition(c)) for c in visible}
        log = self._entries(self.public_log, own.id, gm=False)
        return self._view(str(own.id), {"own": self._cards([own], False), "party": allies, "foes": foes, "log": log})

    def _view(self, who: str, lists: dict[str, dict[str, Item]]) -> View:
        return View(self.seen, f"{who} {self.rules.game} {len(self.rules.types)}", lists)

    def _cards(self, creatures: list[Creature], gm: bool) -> dict[str, Item]:
        return {f"c{c.id}": self._item("card", f"c{c.id}", c, self.rules, gm) for c in creatures}

    def _entries(self, entries: list[Entry], actor: int | None, *, gm: bool) -> dict[str, Item]:
        return {f"e{e.id}": self._item("entry", f"e{e.id}", e, gm or e.actor == actor) for e in reversed(entries)}

    def _item(self, macro: str, id: str, *values: object) -> Item:
        """One id can have several renderings, for different visitors."""
        renderings = self._items.setdefault(id, [])
        if item := _among(renderings, values):
            return item
        item = _among(self._last.get(id, []), values) or _render(macro, id, values)
        renderings.append((values, item))
        return item


def _among(renderings: list[tuple[object, Item]], values: object) -> Item | None:
    return next((item for known, item in renderings if known == values), None)


def _render(macro: str, id: str, values: tuple[object, ...]) -> Item:
    if macro != "card":
        return Item(html := piece(macro, *values), {id: html})
    parts = {f"{id}-{part}": piece(part, *values) for part in ("sheet", "owed")}
    return Item(piece("card", *values, *map(Markup, parts.values())), parts)
