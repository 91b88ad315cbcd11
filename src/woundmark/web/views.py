"""What each visitor's page holds, as lists of items whose parts can be swapped one at a time."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from woundmark.campaign import Campaign, Entry, Player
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
    seats: frozenset[int] = frozenset()  # those that are taken, which the GM sees in a dialog

    @property
    def digest(self) -> str:
        """Stands for the content, which the latest entry's number does not: seats change, and so can the file."""
        content = (item.whole for items in self.lists.values() for item in items.values())
        return f"{hash((self.seats, *content)):x}"

    def html(self, name: str) -> Markup:
        return Markup("".join(item.whole for item in self.lists[name].values()))

    def since(self, old: "View | None") -> dict[str, Any]:
        """The message that turns a page showing `old`, or anything at all, into this."""
        message: dict[str, Any] = {"seen": self.seen, "view": self.digest, "page": self.page}
        message |= {"lists": {}, "items": {}, "parts": {}}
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
            self.id, self.stamp, self.house_rules = campaign.id, campaign.stamp, campaign.house_rules
            self.log, self.public_log = campaign.log(LOG), campaign.log(LOG, player=Player())
            # Counts the times that the log was replaced, by a restore or a copied file, and not just added to.
            self.era: int = last.era + (not last.leads_to(campaign)) if last else 0
        self.party = [creature for creature in self.scene if not creature.adversary]
        self.foes = [creature for creature in self.scene if creature.adversary]
        self._items: dict[str, list[tuple[object, Item]]] = {}
        self._last = last._items if last and last.rules == self.rules else {}

    def character(self, id: int | None) -> Creature | None:
        return next((creature for creature in self.party if creature.id == id), None)

    def knows(self, character: Creature) -> bool:
        return any((c.id, c.name) == (character.id, character.name) for c in self.party)

    def leads_to(self, campaign: Campaign) -> bool:
        """Whether the campaign's log still has this one's last entry."""
        then, now = self.log[-1:], campaign.log(1, before=self.seen + 1)
        return self.id == campaign.id and [(e.id, e.time) for e in then] == [(e.id, e.time) for e in now]

    def for_gm(self, taken: Iterable[int]) -> View:
        start = {"start": self._item("start", "start", self.rules, games.names())} if not self.scene else {}
        lists = {"start-list": start, "party": self._cards(self.party, True), "foes": self._cards(self.foes, True)}
        owing = [c for c in self.scene if c.waiting or c.status == "death-move"]
        lists["waiting"] = {f"w{c.id}": self._item("waiting", f"w{c.id}", c.id, c.name) for c in owing}
        return self._view("gm", lists | {"log": self._entries(self.log, None, gm=True)})._replace(
            seats=frozenset(taken)
        )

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
        return View(self.seen, f"{who} {self.era} {self.rules.game} {' '.join(self.rules.types)}", lists)

    def _cards(self, creatures: list[Creature], gm: bool) -> dict[str, Item]:
        return {f"c{c.id}": self._item("card", f"c{c.id}", c, self.rules, gm, self._aims(c, gm)) for c in creatures}

    def _aims(self, creature: Creature, gm: bool) -> list[tuple[str, str]]:
        """Whom a last blow could strike. Only an id and a name go to the template."""
        if creature.status != "death-move" or not creature.attacks:
            return []
        others = self.foes + self.party if gm else [foe for foe in self.foes if not is_secret(foe)]
        return [(f"#{c.id}", c.name) for c in others if c.status == "standing" and not c.benched]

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
    *card, aims = values
    parts = {f"{id}-sheet": piece("sheet", *card), f"{id}-owed": piece("owed", *card, aims)}
    return Item(piece("card", *card, *map(Markup, parts.values())), parts)
