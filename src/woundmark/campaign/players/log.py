"""What players see of the log now, which depends on who is in their sight."""

import re

from msgspec.structs import replace

from woundmark.campaign.entries import Entry, Event
from woundmark.campaign.history.fear import without_fear
from woundmark.campaign.redaction import public_events
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.rules import Step

_IN_PLACE_OF_UNSEEN = {"targets": "", "target": "a foe"}  # by the fact that names them


def latest_for_players(store: Store, before: int, count: int) -> list[Entry]:
    """The latest entries that tell players anything, oldest first."""
    found: list[Entry] = []
    size = count
    while len(found) < count and (page := store.page(before, size, public=True)):
        found = [entry for entry in for_players(store, page) if entry.events] + found
        before, size = page[0].id, 2 * size
    return found[-count:]


def for_players(store: Store, entries: list[Entry]) -> list[Entry]:
    """The entries, telling only of those who are in sight or left in sight, and with none of a foe's numbers."""
    view = _PlayersView(State(store), [*entries, *store.removals(entries[-1].id)])
    return [view.of(entry) for entry in entries]


class _PlayersView:
    def __init__(self, state: State, entries: list[Entry]) -> None:
        """Those who have left the scene are known from the `entries` that removed them."""
        self.fear_hidden = state.settings.fear_hidden
        last_seen = {event.id: event for event in _removals(entries)}
        last_seen |= {creature.id: Event.about(creature) for creature in state.creatures()}
        self.in_sight = {id: event for id, event in last_seen.items() if not event.secret}
        names = sorted((event.name for event in self.in_sight.values()), key=len, reverse=True)
        any_name = f"(?:{'|'.join(map(re.escape, names))})"
        self.list_of_seen = re.compile(f"{any_name}(?:(?:, | and ){any_name})*")

    def of(self, entry: Entry) -> Entry:
        events = without_fear(entry.events) if self.fear_hidden else entry.events
        seen = (self._as_seen(event, entry.live) for event in events)
        public = public_events(event for event in seen if event)
        characters = {event.name for event in public if not event.adversary}
        return replace(entry, events=public, results=tuple(roll for roll in entry.results if roll.name in characters))

    def _as_seen(self, event: Event, live: bool) -> Event | None:
        if not event.id:
            return event
        last_seen = self.in_sight.get(event.id)
        if last_seen is None:
            return None
        if event.adversary or last_seen.adversary:
            # An earlier name may be the very secret.
            return replace(event, name=last_seen.name, adversary=True) if live else None
        return replace(event, steps=tuple(self._without_unseen_targets(told) for told in event.steps))

    def _without_unseen_targets(self, told: Step) -> Step:
        facts = dict(told.facts)
        for fact, instead in _IN_PLACE_OF_UNSEEN.items():
            if facts.get(fact) and not self.list_of_seen.fullmatch(str(facts[fact])):
                facts[fact] = instead
        return Step(told.kind, facts)


def _removals(entries: list[Entry]) -> list[Event]:
    events = [event for entry in entries if entry.is_live_change for event in entry.events]
    return [event for event in events if any(told.kind == "removed" for told in event.steps)]
