"""Fear runs through the whole log, so its gains and prices are added up again, and bar no undo."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.campaign.entries import Event, StoredEntry, steps_of
from woundmark.campaign.records import FEAR, FearHeld
from woundmark.campaign.state import State
from woundmark.rules import Step

_FEAR_STEPS = ("fear", "fear_set")


def is_changed_by(stored: StoredEntry) -> bool:
    return FEAR in stored.effect.changes or any(told.kind in _FEAR_STEPS for told in steps_of(stored.entry.events))


def added_up_again(stored: StoredEntry, now: State) -> StoredEntry:
    """The entry, with its gains and prices starting from the Fear that there `now` is."""
    events = []
    for event in stored.entry.events:
        steps = [_play_again(told, now) if told.kind in _FEAR_STEPS else told for told in event.steps]
        events.append(replace(event, steps=tuple(steps)))
    other_changes = {key: patch for key, patch in stored.effect.changes.items() if key != FEAR}
    effect = replace(stored.effect, changes=other_changes | now.draft.changes())
    return StoredEntry(replace(stored.entry, events=tuple(events)), effect)


def without_fear(events: Iterable[Event]) -> list[Event]:
    kept = []
    for event in events:
        steps = tuple(told for told in event.steps if told.kind not in _FEAR_STEPS)
        if steps:
            kept.append(replace(event, steps=steps))
    return kept


def _play_again(told: Step, state: State) -> Step:
    before = state.read(FEAR, FearHeld).fear
    if before is None:
        before = state.rules.fear(state.peek()) or 0
    asked = int(told.facts["fear"]) if told.kind == "fear_set" else before + int(told.facts["change"])
    after = max(0, min(state.rules.most_fear, asked))
    state.write(FEAR, FearHeld(after))
    facts = told.facts | {"fear": after}
    if "was" in facts:
        facts["was"] = before
    return Step(told.kind, facts)
