"""Fear and countdowns run through the whole log, so they are added up again, and seldom bar an undo."""

from msgspec.structs import replace

from woundmark.campaign.entries import Entry, Event, Logged
from woundmark.campaign.records import FEAR, FearHeld
from woundmark.campaign.state import State
from woundmark.rules import Step

FEAR_STEPS = ("fear", "fear_set")


def tells_of_fear(logged: Logged) -> bool:
    steps = (told for event in logged.entry.events for told in event.steps)
    return FEAR in logged.effect.changes or any(told.kind in FEAR_STEPS for told in steps)


def with_fear_added_up(logged: Logged, now: State) -> Logged:
    """The entry, with its gains and prices starting from the Fear that there `now` is."""
    rules, held = now.rules, now.read(FEAR, FearHeld).fear
    fear = (rules.fear(now.peek()) or 0) if held is None else held

    def again(told: Step) -> Step:
        nonlocal fear
        if told.kind not in FEAR_STEPS:
            return told
        asked = int(told.facts["fear"]) if told.kind == "fear_set" else fear + int(told.facts["change"])
        was = {"was": fear} if "was" in told.facts else {}
        now.write(FEAR, FearHeld(fear := max(0, min(rules.most_fear, asked))))
        return Step(told.kind, told.facts | was | {"fear": fear})

    events = tuple(replace(event, steps=tuple(map(again, event.steps))) for event in logged.entry.events)
    return _with(Logged(replace(logged.entry, events=events), logged.effect), FEAR, now)


def lacks_only_restarts(new: Entry, old: Entry) -> bool:
    """Whether an entry that was run again made the same rolls, but for the last ones that started a loop again."""
    kept, rolls = _rolls(new), _rolls(old)
    countdowns = {told.facts["countdown"] for event in old.events for told in event.steps if told.kind == "countdown"}
    lacking = rolls[len(kept) :]
    are_restarts = all(told.kind == "rolled" and told.facts["feature"] in countdowns for told in lacking)
    return bool(lacking) and are_restarts and rolls[: len(kept)] == kept


def _rolls(entry: Entry) -> list[Step]:
    steps = [told for event in entry.events for told in event.steps]
    return [told for told in steps if not told.facts.keys().isdisjoint(("roll", "faces", "face", "dice"))]


def without_fear(events: list[Event]) -> list[Event]:
    told = (replace(event, steps=tuple(s for s in event.steps if s.kind not in FEAR_STEPS)) for event in events)
    return [event for event in told if event.steps]


def _with(logged: Logged, key: str, state: State) -> Logged:
    others = {each: patch for each, patch in logged.effect.changes.items() if each != key}
    return Logged(logged.entry, replace(logged.effect, changes=others | state.draft.changes()))
