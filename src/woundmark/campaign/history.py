"""Running a change, taking one back, and putting it back.

Live entries always chain: each one's `before` is the `after` of the last that touched the same record. An undo
keeps that true by rewriting the entries that it runs again, and stores their old versions for redo.
"""

from typing import cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from woundmark.campaign.access import public_events
from woundmark.campaign.commands import AnyChange, Change, Redo, Undo
from woundmark.campaign.entries import ABSENT, Effect, Entry, Event, Version
from woundmark.campaign.state import SCENE, Draft, State
from woundmark.campaign.store import Store
from woundmark.campaign.tray import SameDice
from woundmark.errors import NotAllowed, NotFound, StorageError, WoundmarkError
from woundmark.rules import Creature
from woundmark.rules.steps import StepKind, step
from woundmark.rules.tracks import left


class Done(Struct, frozen=True):
    """What a command did, ready to be logged."""

    events: tuple[Event, ...]
    effect: Effect
    reaches_others: bool = False  # an undo that changed what later entries did


def run(command: Change, state: State) -> Done:
    command.apply(state)
    state.dice.finish()
    dice, reads = state.dice, tuple(sorted(state.reads))
    effect = Effect(
        _raw(command), state.draft.changes(), reads, state.ids, tuple(dice.rolled), dice.typed, state.answers
    )
    return Done(tuple(state.events), effect)


def undo(store: Store, command: Undo) -> Done:
    """Rewind to before the entry, then go forward without it, running again whatever read what it changed."""
    target = _undoable(store, command.entry)
    later = [(entry, store.effect(entry.id)) for entry in store.live_changes(target.id)]
    draft = Draft(store)
    for _, effect in reversed(later):
        draft.values |= _side(effect, 0)
    dirty: set[str] = set()
    revised: list[Version] = []
    events: list[Event] = []
    reaches_others = False
    for entry, effect in later:
        own = target.id in (entry.id, entry.part_of)
        if not own and dirty.isdisjoint(effect.reads):
            draft.values |= _side(effect, 1)
            continue
        again = None if own else _run_again(store, draft, entry, effect, target, command.cascade)
        touched = effect.changes.keys() | (again.effect.changes if again else ())
        dirty |= touched | {key[: key.find("/") + 1] for key in touched}
        if again is None:
            store.revise(entry.id, False, entry.events)
            revised.append(Version(entry.id, entry.events))
            events.append(_about("undone", entry))
        else:
            draft.values |= _side(again.effect, 1)
            if again != Done(entry.events, effect):
                store.revise(entry.id, True, again.events, again.effect)
                revised.append(Version(entry.id, entry.events, effect))
            marker = step("replayed", entry=entry.id)
            events += [replace(new, steps=(marker, *new.steps)) for new in again.events if new not in entry.events]
        reaches_others |= not own and (again is None or again.events != entry.events)
    changes = draft.changes()
    return Done(
        (*events, *_standing(store, changes)), Effect(_raw(command), changes, revised=tuple(revised)), reaches_others
    )


def redo(store: Store, command: Redo) -> Done:
    latest = store.entry(store.latest("undo"))
    if latest is None:
        raise NotAllowed("There is no undo to reverse.")
    if (change := max(store.latest("change"), store.latest("change", live=False))) > latest.id:
        raise NotAllowed(f"There is nothing to redo: entry {change} has changed the campaign since the last undo.")
    effect, events = store.effect(latest.id), []
    store.revise(latest.id, False, latest.events)
    for version in effect.revised:
        store.revise(version.id, True, version.events, version.effect)
        if version.effect is None:
            events.append(_about("redone", version))
    changes = {key: (after, before) for key, (before, after) in effect.changes.items()}
    return Done((*events, *_standing(store, changes)), Effect(_raw(command), changes))


def _undoable(store: Store, id: int | None) -> Entry:
    if id is None:
        if (entry := store.entry(store.latest("change"))) is None:
            raise NotAllowed("There is nothing to undo.")
        return (entry.part_of and store.entry(entry.part_of)) or entry
    if not 0 < id <= store.latest() or (entry := store.entry(id)) is None:
        raise NotFound(f"There is no entry {id}. The log ends at {store.latest()}.")
    if entry.kind == "undo":
        raise NotAllowed(f"Entry {id} is an undo. Redo reverses the latest one.")
    if entry.kind == "redo":
        raise NotAllowed(f"Entry {id} is a redo. Undo the entry that it put back.")
    if not entry.live:
        raise NotAllowed(f"Entry {id} has already been taken back.")
    return entry


def _run_again(store: Store, draft: Draft, entry: Entry, effect: Effect, target: Entry, cascade: bool) -> Done | None:
    """None if the entry is taken back as well."""
    state = State(store, draft, entry=entry.id, dice=SameDice(effect))
    state.ids, state.answers = dict(effect.ids), effect.answers
    command = store.decode(bytes(effect.command), cast(type[Change], AnyChange))
    try:
        return run(command, state)
    except StorageError:
        raise
    except WoundmarkError as error:
        if cascade:
            return None
        cause = (
            "It is the answer to that hit."
            if effect.answers == target.id
            else f"Without entry {target.id} it could not happen. {error}"
        )
        raise NotAllowed(
            f"Entry {entry.id} stands in the way: {_first_line(entry)}\n{cause}\n"
            f"Undo entry {entry.id} first, or take back both.",
            needs="cascade",
        ) from None


def _standing(store: Store, changes: dict[str, tuple[Raw, Raw]]) -> list[Event]:
    """Where each changed creature now stands."""
    events = []
    for key, pair in changes.items():
        if key.startswith(SCENE) and ABSENT not in map(bytes, pair):
            old, new = (store.decode(bytes(value), Creature) for value in pair)
            steps = [
                left(name, new.track(name)) for name in ("hp", "stress", "armor") if new.track(name) != old.track(name)
            ]
            if new.hope != old.hope:
                steps.append(step("hope", left=new.hope.left, max=new.hope.max))
            if new.status != old.status:
                steps.append(step("status", status=new.status))
            if steps:
                events.append(Event.about(new, *steps))
    return events


def _side(effect: Effect, side: int) -> dict[str, bytes]:
    return {key: bytes(pair[side]) for key, pair in effect.changes.items()}


def _about(kind: StepKind, entry: Entry | Version) -> Event:
    return Event((step(kind, entry=entry.id, line=_first_line(entry)),), secret=not public_events(entry.events))


def _first_line(entry: Entry | Version) -> str:
    """The first event names an entry, unless it is only the GM's dice before a creature's."""
    if not entry.events:
        return ""
    first = entry.events[0]
    if first.secret:
        first = next((event for event in entry.events if event.id), first)
    return str(first).splitlines()[0]


def _raw(command: object) -> Raw:
    return Raw(msgspec.json.encode(command))
