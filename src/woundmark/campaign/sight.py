"""What players see of the log now, which depends on who is in their sight."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from woundmark.campaign.entries import Entry, Event
from woundmark.campaign.secrets import public_events
from woundmark.campaign.state import State
from woundmark.campaign.tallies import without_fear
from woundmark.rules import Step


def for_players(entries: Iterable[Entry], state: State, later: Iterable[Entry] = ()) -> list[Entry]:
    """The entries, telling only of those who are in sight or left in sight, and with none of a foe's numbers.

    `later` has the removals since, if `entries` are not the latest.
    """
    entries, fear_hidden = list(entries), state.settings.fear_hidden
    last_seen = {
        event.id: event
        for entry in (*entries, *later)
        if entry.live and entry.kind == "change"
        for event in entry.events
        if any(told.kind == "removed" for told in event.steps)
    } | {creature.id: Event.about(creature) for creature in state.creatures()}
    in_sight = sorted((last.name for last in last_seen.values() if not last.secret), key=len, reverse=True)
    name = f"(?:{'|'.join(map(re.escape, in_sight))})"
    only_known = re.compile(f"{name}(?:(?:, | and ){name})*")

    def known(entry: Entry) -> Iterator[Event]:
        for event in without_fear(list(entry.events)) if fear_hidden else entry.events:
            if not event.id:
                yield event
            elif (last := last_seen.get(event.id)) and not last.secret:
                if not (event.adversary or last.adversary):
                    yield replace(event, steps=tuple(_aimed_in_sight(told, only_known) for told in event.steps))
                elif entry.live:  # an earlier name may be the very secret
                    yield replace(event, name=last.name, adversary=True)

    def public(entry: Entry) -> Entry:
        events = public_events(known(entry))
        characters = {event.name for event in events if not event.adversary}
        return replace(entry, events=events, results=tuple(roll for roll in entry.results if roll.name in characters))

    return [public(entry) for entry in entries]


def _aimed_in_sight(told: Step, only_known: re.Pattern[str]) -> Step:
    unseen = {"targets": "", "target": "a foe"}
    named = [fact for fact in unseen if told.facts.get(fact) and not only_known.fullmatch(str(told.facts[fact]))]
    return Step(told.kind, told.facts | {fact: unseen[fact] for fact in named}) if named else told
