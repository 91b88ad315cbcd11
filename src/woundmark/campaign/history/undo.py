"""Taking an entry back, and putting it back.

An undo rewrites the entries that then go differently, and stores their old versions for redo.
"""

import zlib
from functools import partial

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.commands import Redo, Undo
from woundmark.campaign.drafts import CachedRecords, Changes, Draft
from woundmark.campaign.entries import Entry, EntryEffect, EntryVersion, Event, StoredEntry, packed
from woundmark.campaign.history.amending import amend
from woundmark.campaign.history.replay import Replay
from woundmark.campaign.history.running import as_stored
from woundmark.campaign.records import FEAR, SCENE
from woundmark.campaign.redaction import public_events
from woundmark.campaign.state import State
from woundmark.campaign.storage.database import DAMAGED
from woundmark.campaign.storage.store import Store
from woundmark.errors import NotAllowed, NotFound, StorageError, WoundmarkError
from woundmark.rules import Creature, Step
from woundmark.rules.engine import TRACKS
from woundmark.rules.model.steps import StepKind, step

_MOST_RETOLD = 20  # the entries whose new figures an undo spells out


class UndoPlan:
    """Rewind to before an entry, then go forward without it. Nothing is stored until `carry_out`."""

    def __init__(self, store: Store, command: Undo, *, player: int | None = None) -> None:
        """For the `player` of that character it is their latest by default, and their answers to its hit go with it."""
        self.store = store
        self.command = command
        self.target = entry_to_undo(store, command.entry, player)
        self.taken_back: dict[int, StoredEntry] = {}
        self.reaches_others = False  # it changes what later entries did
        self._rewritten: list[StoredEntry] = []
        self._old_versions: list[EntryVersion] = []
        self._events: list[Event] = []
        self._retold = 0
        self._obstacle = ""  # why the first entry that could not happen has to be taken back too

        entries = store.live_changes(self.target.id, limits.INTEGER)
        self._replay = Replay(store, CachedRecords(store), entries, partial(amend, self._entries_since))
        for stored in entries:
            if self._goes_with_target(stored, player):
                self._take_back(stored)
            else:
                self._follow(stored)
        self.changes = self._replay.now.changes()

    def carry_out(self, entry: Entry) -> StoredEntry:
        """Revise the log, and return `entry` filled as the undo."""
        if self._obstacle and not self.command.cascade:
            listing = "".join(f"\n  {id}: {_first_line(stored.entry)}" for id, stored in self.taken_back.items())
            raise NotAllowed(
                f"{self._obstacle}\nUndo that first, or take back all {len(self.taken_back)} of these:{listing}",
                needs="cascade",
            )
        for id in self.taken_back:
            self.store.set_live(id, False)
        for stored in self._rewritten:
            self.store.revise(stored)
        events = list(self._events)
        if self._retold > _MOST_RETOLD:
            events.append(Event((step("more_replayed", changes=self._retold - _MOST_RETOLD),)))
        events += _new_figures(self.store, self.changes)
        effect = EntryEffect(as_stored(self.command), self.changes, revised=packed(self._old_versions))
        return StoredEntry(replace(entry, kind="undo", events=tuple(events)), effect)

    def _goes_with_target(self, stored: StoredEntry, answers_by: int | None) -> bool:
        entry = stored.entry
        if entry.id == self.target.id or entry.part_of in self.taken_back:
            return True
        return answers_by is not None and entry.actor == answers_by and stored.effect.answers == self.target.id

    def _entries_since(self, id: int) -> list[StoredEntry]:
        """As they go without the target, up to the one that is being followed."""
        before_target = self.store.live_changes(id, self.target.id)
        return before_target + [stored for stored in self._replay.followed if stored.entry.id >= id]

    def _take_back(self, stored: StoredEntry) -> None:
        self._replay.skip(stored)
        self.taken_back[stored.entry.id] = stored
        self._old_versions.append(EntryVersion(stored.entry.id))
        self._events.append(_event_about(self.store, "undone", stored.entry))

    def _follow(self, stored: StoredEntry) -> None:
        try:
            again, was_run = self._replay.follow(stored)
        except StorageError:
            raise
        except WoundmarkError as error:
            if not self._obstacle:
                cause = self._cause(stored.effect, error)
                self._obstacle = f"Entry {stored.entry.id} stands in the way: {_first_line(stored.entry)}\n{cause}"
            self.reaches_others = True
            self._take_back(stored)
            return
        if again != stored:
            self._rewritten.append(again)
            self._old_versions.append(EntryVersion(stored.entry.id, stored))
        if was_run and again.entry.events != stored.entry.events:
            self.reaches_others = True
            self._retell(stored.entry, again.entry)

    def _retell(self, old: Entry, new: Entry) -> None:
        self._retold += 1
        if self._retold > _MOST_RETOLD:
            return
        heading = step("replayed", entry=old.id)
        for event in new.events:
            if event not in old.events:
                self._events.append(replace(event, steps=(heading, *event.steps)))

    def _cause(self, effect: EntryEffect, error: WoundmarkError) -> str:
        if effect.answers == self.target.id:
            return "It is the answer to that hit."
        if effect.amends == self.target.id:
            return "It amends that action."
        if effect.format_1:
            return f"It depends on entry {self.target.id}. {error}"
        return f"Without entry {self.target.id} it could not happen. {error}"


def redo(store: Store, command: Redo, entry: Entry) -> StoredEntry:
    """Reverse the latest undo, and return `entry` filled as the redo."""
    undo = store.entry(store.latest("undo"))
    if undo is None:
        raise NotAllowed("There is no undo to reverse.")
    last_change = max(store.latest("change"), store.latest("change", live=False))
    if last_change > undo.id:
        raise NotAllowed(f"There is nothing to redo: entry {last_change} has changed the campaign since the last undo.")
    effect = store.effect(undo.id)
    try:
        versions = store.decode(zlib.decompress(effect.revised), list[EntryVersion])
    except zlib.error:
        raise store.error(DAMAGED) from None
    store.set_live(undo.id, False)
    events = []
    for version in versions:
        if version.was:
            store.revise(version.was)
        elif taken_back := store.entry(version.id):
            store.set_live(taken_back.id, True)
            events.append(_event_about(store, "redone", taken_back))
    draft = Draft(store)
    draft.revert(effect.changes)
    changes = draft.changes()
    events += _new_figures(store, changes)
    return StoredEntry(replace(entry, kind="redo", events=tuple(events)), EntryEffect(as_stored(command), changes))


def entry_to_undo(store: Store, id: int | None, player: int | None = None) -> Entry:
    if id is None:
        return _latest_change(store, player)
    entry = store.entry(id)
    if entry is None:
        raise NotFound(f"There is no entry {id}. The log ends at {store.latest()}.")
    if entry.kind == "undo":
        raise NotAllowed(f"Entry {id} is an undo. Redo reverses the latest one.")
    if entry.kind == "redo":
        raise NotAllowed(f"Entry {id} is a redo. Undo the entry that it put back.")
    if not entry.live:
        raise NotAllowed(f"Entry {id} has already been taken back.")
    return entry


def _latest_change(store: Store, player: int | None) -> Entry:
    """If it is part of another entry, that other."""
    entry = store.entry(store.latest_change_by(player) if player else store.latest("change"))
    if entry is None:
        raise NotAllowed("There is nothing to undo.")
    while entry.part_of and (whole := store.entry(entry.part_of)):
        entry = whole
    return entry


def _new_figures(store: Store, changes: Changes) -> list[Event]:
    """Where each changed creature now stands, and Fear."""
    before = {creature.id: creature for creature in State(store).creatures()}
    after = State(store)
    after.draft.apply({key: patch for key, patch in changes.items() if key.startswith(SCENE) or key == FEAR})
    scene = after.scene()
    for creature in scene.creatures:
        if creature.id in before:
            after.say(*_differences(before[creature.id], creature), about=creature)
    fear = after.rules.fear(scene)
    if FEAR in changes and fear is not None:
        after.say(step("fear_set", fear=fear))
    return after.events


def _differences(old: Creature, new: Creature) -> list[Step]:
    steps = []
    for name, boxes in TRACKS.items():
        track = new.track(name)
        if track != old.track(name):
            steps.append(step("left", left=track.left, max=track.max, track=boxes.label))
    if new.hope != old.hope:
        steps.append(step("hope", left=new.hope.left, max=new.hope.max))
    if new.status != old.status:
        steps.append(step("status", status=new.status))
    return steps


def _event_about(store: Store, kind: StepKind, entry: Entry) -> Event:
    is_told = store.is_public(entry.id) and public_events(entry.events)
    return Event((step(kind, entry=entry.id, line=_first_line(entry)),), secret=not is_told)


def _first_line(entry: Entry) -> str:
    """The first event names an entry, unless it is only the GM's dice before a creature's."""
    if not entry.events:
        return ""
    first = entry.events[0]
    if first.steps[0].kind == "amended":
        return f"An amendment of entry {first.steps[0].facts['entry']}."
    if first.secret or first.steps[0].kind == "rolled":
        first = next((event for event in entry.events if event.id), first)
    return str(first).splitlines()[0]
