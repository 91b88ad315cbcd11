"""Fear and countdowns run through the whole log, so an entry's changes to them are added up again and bar no undo."""

from msgspec.structs import replace

from woundmark.campaign.entries import Event, Logged
from woundmark.campaign.records import COUNTDOWNS, FEAR, Countdowns, FearHeld
from woundmark.campaign.state import State
from woundmark.rules import Countdown, Step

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


def with_countdowns_shifted(logged: Logged, then: State, now: State) -> Logged:
    """The entry, moving the countdowns that there `now` are as far as it moved those that it found `then`."""

    def listed(state: State) -> dict[tuple[str, int], Countdown]:
        return {(each.name, each.owner): each for each in state.read(COUNTDOWNS, Countdowns).countdowns}

    before, shifted = listed(then), listed(now)
    then.draft.apply({COUNTDOWNS: logged.effect.changes.get(COUNTDOWNS, {})})
    after = listed(then)
    for key in before.keys() - after.keys():
        shifted.pop(key, None)
    for key, countdown in after.items():
        if key not in before:
            shifted[key] = countdown
        elif key in shifted and countdown != before[key]:
            shifted[key] = replace(countdown, left=max(0, shifted[key].left + countdown.left - before[key].left))
    now.write(COUNTDOWNS, Countdowns(tuple(shifted.values())))
    return _with(logged, COUNTDOWNS, now)


def without_fear(events: list[Event]) -> list[Event]:
    told = (replace(event, steps=tuple(s for s in event.steps if s.kind not in FEAR_STEPS)) for event in events)
    return [event for event in told if event.steps]


def _with(logged: Logged, key: str, state: State) -> Logged:
    others = {each: patch for each, patch in logged.effect.changes.items() if each != key}
    return Logged(logged.entry, replace(logged.effect, changes=others | state.draft.changes()))
