"""The campaign at one entry, and the markup made from it."""

from collections import Counter
from functools import cached_property

from woundmark.campaign import Campaign, Entry, Player
from woundmark.campaign.companions import companion_of
from woundmark.campaign.players.numbers import PlayersNumbers
from woundmark.queries.scene import amenders, foe_in_sight
from woundmark.rules import Countdown, Creature
from woundmark.web import log, numbers
from woundmark.web.rendering import piece

LOG = 30
_UNDOABLE = 4  # of each player's own latest entries, those offered for Undo, since each has to be tried
_FALLING = 10  # for how many entries a blow can still be carried on to more Minions
_Renderings = list[tuple[object, str]]


class Snapshot:
    """An item that has not changed since the last snapshot is not rendered again."""

    def __init__(self, campaign: Campaign, last: "Snapshot | None") -> None:
        with campaign.reading() as state:
            self.seen, self.rules, self.scene = campaign.latest, state.rules, state.rules.shown(state.scene())
            self.id, self.stamp = campaign.id, campaign.stamp
            self.settings = state.settings
            self.amenders = {c.id: amenders(state, c) for c in self.scene.creatures if c.is_fighting}
            self.log = campaign.log(LOG)
            # These have the players' numbers for entries.
            theirs = PlayersNumbers(state.store)
            self.public_log, self.publicly_replaced = numbers.log(campaign, LOG, None, Player())
            self.publicly_seen: int = theirs.of(self.seen)
            self.public_hits = {c.id: theirs.of(c.waiting[0].id) for c in self.scene.creatures if c.waiting}
            # Counts the times that the log was replaced, by a restore or a copied file, and not just added to.
            self.generation: int = last.generation if last else 0
            if last and not last.leads_to(campaign):
                self.generation += 1
            self._undoable: dict[int, bool] = self._try_undoing(campaign, theirs, last)
            self.blow = next((e.id for e in reversed(self.log[-_FALLING:]) if e.live and e.spare_minions > 0), 0)
            self.may_fall = frozenset(c.id for c in campaign.may_fall(self.blow)) if self.blow else frozenset()
        self.creatures, self.fear = list(self.scene.creatures), self.rules.fear(self.scene)
        self.party = [creature for creature in self.creatures if not creature.adversary]
        self.foes = [creature for creature in self.creatures if creature.adversary]
        self.in_sight = [foe for foe in self.foes if not foe.is_secret]
        self.just_triggered, self.publicly_triggered = log.just_triggered(self.log), log.just_triggered(self.public_log)
        self._places: dict[int, int] = _places(
            self.foes, last._places if last and last.generation == self.generation else {}
        )
        self._items: dict[tuple[str, str], _Renderings] = {}
        self._last = last._items if last and last.rules == self.rules else {}

    @cached_property
    def kinds(self) -> list[list[Creature]]:
        """The foes, with those together who have the same name and stat block."""
        found: dict[object, list[Creature]] = {}
        for c in self.foes:
            block = (c.kind_name, c.thresholds, c.evasion, c.role, c.tier, *((a.name, a.parts) for a in c.abilities))
            found.setdefault(block, []).append(c)
        return sorted(found.values(), key=lambda copies: min(self._places[c.id] for c in copies))

    @cached_property
    def foes_in_sight(self) -> dict[str, str]:
        """As every player's page lists them."""
        seen = (self.item("lists.foe", f"f{c.id}", foe_in_sight(c)) for c in self.in_sight if not c.environment)
        return {id: html for item in seen for id, html in item.items()}

    @property
    def countdowns(self) -> list[tuple[str, Countdown]]:
        """Each with a name that tells it from the others."""
        names, every = Counter(each.name for each in self.scene.countdowns), self.scene.countdowns
        owners = {creature.id: f"{creature.name} " for creature in self.creatures}
        found = []
        for each in every:
            owner = owners.get(each.owner, "") if names[each.name] > 1 else ""
            found.append((owner + each.name, each))
        return found

    def character(self, id: int | None) -> Creature | None:
        return next((creature for creature in self.party if creature.id == id and creature.is_character), None)

    def companion(self, ranger: Creature) -> Creature | None:
        return companion_of(ranger, self.party)

    def may_undo(self, entry: Entry, own: Creature) -> bool:
        return entry.actor == own.id and self._undoable.get(entry.id, False)

    def knows(self, character: Creature) -> bool:
        return any((c.id, c.name) == (character.id, character.name) for c in self.party)

    def leads_to(self, campaign: Campaign) -> bool:
        """Whether the campaign's log still has this one's last entry."""
        then, now = self.log[-1:], campaign.log(1, before=self.seen + 1)
        return self.id == campaign.id and [(e.id, e.time) for e in then] == [(e.id, e.time) for e in now]

    def item(self, macro: str, id: str, *values: object) -> dict[str, str]:
        """One id can have several renderings, for different visitors."""
        renderings = self._items.setdefault((macro, id), [])
        if not (html := _among(renderings, values)):
            html = _among(self._last.get((macro, id), []), values) or piece(macro, id, *values)
            renderings.append((values, html))
        return {id: html}

    def _try_undoing(self, campaign: Campaign, theirs: PlayersNumbers, last: "Snapshot | None") -> dict[int, bool]:
        """Short of an undo, a no stays a no. When its character is in the news, only a recent yes is tried again."""
        news = [entry for entry in self.public_log if not last or entry.id > last.publicly_seen]
        touched = {event.id for entry in news for event in entry.events}
        follows = (
            last and last.generation == self.generation and len(news) < LOG and all(e.kind == "change" for e in news)
        )
        known = last._undoable if last and follows else {}
        found, tried = {}, Counter[int]()
        for entry in reversed(self.public_log):
            if entry.actor and entry.live and entry.kind == "change" and tried[entry.actor] < _UNDOABLE:
                tried[entry.actor] += 1
                answer = known.get(entry.id)
                if answer and entry.actor in touched:
                    # A try runs all that came since.
                    answer = None if self.publicly_seen - entry.id < _UNDOABLE else False
                if answer is None:
                    answer = campaign.may_undo(theirs.id_of(entry.id), Player(entry.actor))
                found[entry.id] = answer
        return found


def _places(foes: list[Creature], before: dict[int, int]) -> dict[int, int]:
    """One that comes as another goes, such as a boss's next phase, takes its place, so that no other card moves."""
    own = {foe.id: foe.place or foe.id for foe in foes}
    freed = iter(sorted(place for id, place in before.items() if id not in own))
    return {id: before[id] if id in before else next(freed, place) for id, place in own.items()}


def _among(renderings: _Renderings, values: object) -> str | None:
    return next((html for known, html in renderings if known == values), None)
