"""Running a change, taking one back, and putting it back.

Live entries always chain: each one's `before` is the `after` of the last that touched the same record. An undo
keeps that true by rewriting the entries that it runs again, and stores their old versions for redo.
"""

from collections import Counter
from typing import cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from woundmark.campaign import meanings, minions
from woundmark.campaign.access import public_events
from woundmark.campaign.commands import AnyChange, Change, Mark, Redo, Undo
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
    replay = _Replay(store, draft, target)
    for entry, effect in later:
        replay.pass_over(entry, effect)
    if replay.obstacle and not command.cascade:
        listing = "".join(f"\n  {entry.id}: {_first_line(entry)}" for entry in replay.taken.values())
        raise NotAllowed(
            f"{replay.obstacle}\nUndo that first, or take back all {len(replay.taken)} of these:{listing}",
            needs="cascade",
        )
    for entry in replay.taken.values():
        store.revise(entry.id, False, entry.events)
    for id, again in replay.rewritten.items():
        store.revise(id, True, again.events, again.effect)
    changes = draft.changes()
    effect = Effect(_raw(command), changes, revised=tuple(replay.revised))
    return Done((*replay.events, *_standing(store, changes)), effect, replay.reaches_others)


class _Replay:
    """The way forward from before `target`, without it and without whatever then could not happen."""

    def __init__(self, store: Store, draft: Draft, target: Entry) -> None:
        self.store, self.draft, self.target = store, draft, target
        self.taken: dict[int, Entry] = {}
        self.rewritten: dict[int, Done] = {}
        self.revised: list[Version] = []
        self.events: list[Event] = []
        self.obstacle = ""  # why the first entry that could not happen is taken
        self.reaches_others = False
        self._then = Draft(store)  # the records as each entry found them
        self._then.values |= draft.values
        self._dirty: set[str] = set()
        self._fallen = Counter[int]()  # the Minions that each blow has carried on to since

    def pass_over(self, entry: Entry, effect: Effect) -> None:
        if entry.id == self.target.id or entry.part_of in self.taken:
            self._take(entry, effect)
        elif self._dirty.isdisjoint(effect.reads) and entry.part_of not in self.rewritten:
            self.draft.values |= _side(effect, 1)
        elif again := self._run_again(entry, effect):
            self._keep(entry, effect, again)
        else:
            self._take(entry, effect)
            self.reaches_others = True
        self._then.values |= _side(effect, 1)

    def _take(self, entry: Entry, effect: Effect) -> None:
        self._touch(effect)
        self.taken[entry.id] = entry
        self.revised.append(Version(entry.id, entry.events))
        self.events.append(_about("undone", entry))

    def _keep(self, entry: Entry, effect: Effect, again: Done) -> None:
        self._touch(effect)
        self._touch(again.effect)
        self.draft.values |= _side(again.effect, 1)
        if again != Done(entry.events, effect):
            self.rewritten[entry.id] = again
            self.revised.append(Version(entry.id, entry.events, effect))
        marker = step("replayed", entry=entry.id)
        self.events += [replace(new, steps=(marker, *new.steps)) for new in again.events if new not in entry.events]
        self.reaches_others |= again.events != entry.events

    def _touch(self, effect: Effect) -> None:
        self._dirty |= effect.changes.keys() | {key[: key.find("/") + 1] for key in effect.changes}

    def _run_again(self, entry: Entry, effect: Effect) -> Done | None:
        """None if it could not happen."""

        def over(draft: Draft) -> State:
            state = State(self.store, draft, entry=entry.id, dice=SameDice(effect))
            state.ids, state.answers = dict(effect.ids), effect.answers
            return state

        command = self.store.decode(bytes(effect.command), cast(type[Change], AnyChange))
        try:
            again = run(command, over(self.draft))
            meanings.check_same(command, over(self._then), over(self.draft))
            if isinstance(command, Mark) and (blow := entry.part_of) in self.rewritten:
                minions.check_falls(over(self.draft), command.name, self.rewritten[blow].events, self._fallen[blow])
                self._fallen[blow] += 1
        except StorageError:
            raise
        except WoundmarkError as error:
            cause = (
                "It is the answer to that hit."
                if effect.answers == self.target.id
                else f"Without entry {self.target.id} it could not happen. {error}"
            )
            self.obstacle = self.obstacle or f"Entry {entry.id} stands in the way: {_first_line(entry)}\n{cause}"
            return None
        return again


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
        while entry.part_of and (whole := store.entry(entry.part_of)):
            entry = whole
        return entry
    if not 0 < id <= store.latest() or (entry := store.entry(id)) is None:
        raise NotFound(f"There is no entry {id}. The log ends at {store.latest()}.")
    if entry.kind == "undo":
        raise NotAllowed(f"Entry {id} is an undo. Redo reverses the latest one.")
    if entry.kind == "redo":
        raise NotAllowed(f"Entry {id} is a redo. Undo the entry that it put back.")
    if not entry.live:
        raise NotAllowed(f"Entry {id} has already been taken back.")
    return entry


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
