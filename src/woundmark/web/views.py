"""What each visitor's page holds, as lists of items that can be swapped one at a time."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from woundmark.campaign import Entry
from woundmark.rules import Creature, games
from woundmark.web import log, moves
from woundmark.web.labels import owes
from woundmark.web.snapshots import Snapshot

Items = dict[str, str]  # each element's markup, by its id


class View(NamedTuple):
    seen: int
    page: str  # when this changes, swapping items is not enough and the page reloads
    lists: dict[str, Items]
    unlisted: object = ()  # whatever else an open dialog or panel follows

    @property
    def digest(self) -> str:
        """Stands for the content, which the latest entry's number does not: seats change, and so can the file."""
        content = (html for items in self.lists.values() for html in items.values())
        return f"{hash((self.unlisted, *content)):x}"

    def html(self, name: str) -> Markup:
        return Markup("".join(self.lists[name].values()))

    def since(self, old: "View | None") -> dict[str, Any]:
        """The message that turns a page showing `old`, or anything at all, into this."""
        lists, changed = {}, Items()
        for name, items in self.lists.items():
            before = old.lists.get(name, {}) if old else {}
            if old is None or list(items) != list(before):
                lists[name] = list(items)
            changed |= {id: html for id, html in items.items() if before.get(id) != html}
        return {"seen": self.seen, "view": self.digest, "page": self.page, "lists": lists, "items": changed}


def for_gm(now: Snapshot, taken: Iterable[int]) -> View:
    rules, item = now.rules, now.item
    status = item("lists.fear", "fear", now.fear, rules.most_fear) if rules.most_fear else {}
    for place, (name, each) in enumerate(now.countdowns):
        status |= item("lists.countdown", f"t{place}", name, each, each.name in now.just_triggered)
    owing = [c for c in now.creatures if owes(c) or c.status == "dying"]
    replaced, reminders = log.played_again(now.log), log.reminders(now.log, now.foes)
    lists = {
        "status": status | item("lists.countdowns", "countdowns"),
        "start-list": {} if now.creatures else item("cards.start", "start", rules, games.names()),
        "party": _joined(item("cards.hero", f"c{c.id}", c, rules) for c in now.party),
        "foes": _joined(_foe(now, copies) for copies in now.kinds),
        "asks": _joined(_ask(now, c, now.foes + now.party) for c in owing),
        "offers": _offers(now, now.creatures, now.creatures),
        "log": _joined(
            item("lists.entry", f"e{e.id}", e, True, True, e.id in replaced, reminders.get(e.id, ()))
            for e in reversed(now.log)
        ),
    }
    return _view(now, "gm", lists, (frozenset(taken), now.stamp))


def for_preparing(now: Snapshot) -> View:
    return _view(now, "prepare", {}, now.stamp)


def for_player(now: Snapshot, id: int | None, taken: Iterable[int]) -> View:
    """Of a foe, only what is public goes to a template, so that nothing else can slip into one."""
    rules, item = now.rules, now.item
    if (own := now.character(id)) is None:
        seats = _joined(item("lists.seat", f"s{c.id}", c, c.id in taken) for c in now.party if c.is_character)
        return _view(now, "guest", {"seats": seats})
    status = {} if now.fear is None or now.settings.fear_hidden else item("lists.fear_seen", "fear", now.fear)
    for place, each in enumerate(each for each in now.scene.countdowns if not each.hidden):
        status |= item("lists.countdown_seen", f"t{place}", each, each.name in now.publicly_triggered)
    asks = _ask(now, own, now.in_sight, now.public_hits.get(own.id)) if owes(own) else {}
    rest = now.scene.downtime
    left = moves.rest_moves(own, rules, rules.rests[rest.kind], rest) if rest else 0
    if rest and left and not own.is_gone:
        allies = [(c.id, c.name) for c in now.party if c.is_character and not c.is_gone]
        asks |= item("own.rest", "rest", own, rules, rest.kind, left, allies)
    companion = now.companion(own)
    if companion and owes(companion):
        asks |= _ask(now, companion, now.in_sight, now.public_hits.get(companion.id))
    lists = {
        "status": status,
        "own": item("own.sheet", "sheet", own, rules)
        | item("own.turn", "turn", own, rules, now.settings.players_attack)
        | item("own.now", "now", own, rules, now.amenders.get(own.id, []))
        | (item("own.companion", "companion", companion, rules, now.settings.players_attack) if companion else {}),
        "asks": asks,
        "offers": _offers(now, [own, companion] if companion else [own], now.party + now.in_sight),
        "party": _joined(item("lists.ally", f"a{c.id}", c, rules) for c in now.party if c not in (own, companion)),
        "foes": now.foes_in_sight,
        "log": _joined(_public_entry(now, entry, own) for entry in reversed(now.public_log)),
    }
    return _view(now, str(own.id), lists)


def _view(now: Snapshot, who: str, lists: dict[str, Items], unlisted: object = ()) -> View:
    seen = now.seen if who in ("gm", "prepare") else now.publicly_seen
    return View(seen, f"{who} {now.generation} {now.rules.game}", lists, unlisted)


def _public_entry(now: Snapshot, entry: Entry, own: Creature) -> Items:
    may_undo, is_replaced = now.may_undo(entry, own), entry.id in now.publicly_replaced
    is_news = log.costs_a_bystander(entry, own.id)
    return now.item("lists.entry", f"e{entry.id}", entry, may_undo, False, is_replaced, (), is_news)


def _foe(now: Snapshot, copies: list[Creature]) -> Items:
    falling = [c.id for c in copies if c.id in now.may_fall]
    return now.item("cards.foe", f"c{copies[0].id}", copies, now.rules, now.blow if falling else 0, falling)


def _offers(now: Snapshot, owners: list[Creature], in_sight: list[Creature]) -> Items:
    by_id = {each.id: each for each in in_sight}
    offered = [each for owner in owners for each in moves.offered(owner, by_id)]
    return _joined(now.item("asks.offer", id, offer, len(owners) > 1) for id, offer in offered)


def _ask(now: Snapshot, creature: Creature, others: list[Creature], number: int | None = None) -> Items:
    """`number` is the waiting hit's, for a player."""
    last_blow = creature.status == "death-move" and now.rules.has_attack(creature)
    aims = [(c.ref, c.name) for c in others if c.is_fighting] if last_blow else []
    dealer = next((c.name for c in others for hit in creature.waiting[:1] if c.id == hit.cause.actor), "")
    return now.item("asks.owed", f"q{creature.id}", creature, now.rules, aims, dealer, number)


def _joined(each: Iterable[Items]) -> Items:
    return {id: html for items in each for id, html in items.items()}
