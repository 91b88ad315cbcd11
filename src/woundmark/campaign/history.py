"""Taking an entry back, and putting it back.

An undo rewrites the entries that then go differently, and stores their old versions for redo.
"""

import zlib

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.commands import Redo, Undo
from woundmark.campaign.database import DAMAGED
from woundmark.campaign.entries import Effect, Entry, Event, Logged, Version, packed
from woundmark.campaign.records import FEAR, SCENE, Changes, Draft, Remembered
from woundmark.campaign.replay import Replay, raw
from woundmark.campaign.secrets import public_events
from woundmark.campaign.state import State
from woundmark.campaign.store import Store
from woundmark.errors import NotAllowed, NotFound, StorageError, WoundmarkError
from woundmark.rules import Creature, Step
from woundmark.rules.combat.tracks import LABELS
from woundmark.rules.model.steps import StepKind, step

_RETOLD = 20  # the entries whose new figures an undo spells out


class Undoing:
    """Rewind to before an entry, then go forward without it. Nothing is stored until `done`."""

    def __init__(self, store: Store, command: Undo, *, answers_by: int | None = None) -> None:
        """The answers that the player of `answers_by` gave to its hit go with it."""
        self.store, self.command, self.target = store, command, _undoable(store, command.entry)
        self.taken: dict[int, Logged] = {}
        self.reaches_others = False  # it changes what later entries did
        self._rewritten: list[Logged] = []
        self._versions: list[Version] = []
        self._events: list[Event] = []
        self._retold = 0
        self._obstacle = ""  # why the first entry that could not happen is taken
        id = self.target.id
        later = store.live_changes(id, limits.INTEGER)
        self._replay = Replay(store, Remembered(store), later, lambda since: store.live_changes(since, id))
        for logged in later:
            entry = logged.entry
            own_answer = answers_by is not None and (entry.actor, logged.effect.answers) == (answers_by, id)
            if entry.id == id or entry.part_of in self.taken or own_answer:
                self._take(logged)
            else:
                self._follow(logged)
        self.changes = self._replay.now.changes()

    def done(self, entry: Entry) -> Logged:
        if self._obstacle and not self.command.cascade:
            listing = "".join(f"\n  {id}: {_first_line(logged.entry)}" for id, logged in self.taken.items())
            raise NotAllowed(
                f"{self._obstacle}\nUndo that first, or take back all {len(self.taken)} of these:{listing}",
                needs="cascade",
            )
        for id in self.taken:
            self.store.set_live(id, False)
        for logged in self._rewritten:
            self.store.revise(logged)
        more = [Event((step("more_replayed", changes=self._retold - _RETOLD),))] * (self._retold > _RETOLD)
        events = (*self._events, *more, *_standing(self.store, self.changes))
        effect = Effect(raw(self.command), self.changes, revised=packed(self._versions))
        return Logged(replace(entry, kind="undo", events=events), effect)

    def _take(self, logged: Logged) -> None:
        self._replay.skip(logged)
        self.taken[logged.entry.id] = logged
        self._versions.append(Version(logged.entry.id))
        self._events.append(_about("undone", logged.entry))

    def _follow(self, logged: Logged) -> None:
        entry = logged.entry
        try:
            again, ran = self._replay.follow(logged)
        except StorageError:
            raise
        except WoundmarkError as error:
            why = f"Entry {entry.id} stands in the way: {_first_line(entry)}\n{self._cause(logged.effect, error)}"
            self._obstacle, self.reaches_others = self._obstacle or why, True
            return self._take(logged)
        if again != logged:
            self._rewritten.append(again)
            self._versions.append(Version(entry.id, logged))
        if ran and again.entry.events != entry.events:
            self.reaches_others, self._retold = True, self._retold + 1
            marker = step("replayed", entry=entry.id)
            new = [event for event in again.entry.events if event not in entry.events and self._retold <= _RETOLD]
            self._events += [replace(event, steps=(marker, *event.steps)) for event in new]
        return None

    def _cause(self, effect: Effect, error: WoundmarkError) -> str:
        if effect.answers == self.target.id:
            return "It is the answer to that hit."
        if effect.amends == self.target.id:
            return "It amends that action."
        if effect.format_1:
            return f"It depends on entry {self.target.id}. {error}"
        return f"Without entry {self.target.id} it could not happen. {error}"


def redo(store: Store, command: Redo, entry: Entry) -> Logged:
    latest = store.entry(store.latest("undo"))
    if latest is None:
        raise NotAllowed("There is no undo to reverse.")
    if (change := max(store.latest("change"), store.latest("change", live=False))) > latest.id:
        raise NotAllowed(f"There is nothing to redo: entry {change} has changed the campaign since the last undo.")
    effect, events = store.effect(latest.id), []
    try:
        versions = store.decode(zlib.decompress(effect.revised), list[Version])
    except zlib.error:
        raise store.trouble(DAMAGED) from None
    store.set_live(latest.id, False)
    for version in versions:
        if version.was:
            store.revise(version.was)
        elif taken := store.entry(version.id):
            store.set_live(taken.id, True)
            events.append(_about("redone", taken))
    draft = Draft(store)
    draft.apply(effect.changes, back=True)
    events += _standing(store, changes := draft.changes())
    return Logged(replace(entry, kind="redo", events=tuple(events)), Effect(raw(command), changes))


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


def _standing(store: Store, changes: Changes) -> list[Event]:
    """Where each changed creature now stands, and Fear."""
    before, after = State(store), State(store)
    after.draft.apply({key: patch for key, patch in changes.items() if key.startswith(SCENE) or key == FEAR})
    old, scene = {creature.id: creature for creature in before.creatures()}, after.scene()
    told = [(new, _differences(old[new.id], new)) for new in scene.creatures if new.id in old]
    events = [Event.about(creature, *steps) for creature, steps in told if steps]
    if FEAR in changes and (fear := after.rules.fear(scene)) is not None:
        events.append(Event((step("fear_set", fear=fear),)))
    return events


def _differences(old: Creature, new: Creature) -> list[Step]:
    tracks = [(name, new.track(name)) for name in LABELS if new.track(name) != old.track(name)]
    steps = [step("left", left=track.left, max=track.max, track=LABELS[name]) for name, track in tracks]
    if new.hope != old.hope:
        steps.append(step("hope", left=new.hope.left, max=new.hope.max))
    if new.status != old.status:
        steps.append(step("status", status=new.status))
    return steps


def _about(kind: StepKind, entry: Entry) -> Event:
    return Event((step(kind, entry=entry.id, line=_first_line(entry)),), secret=not public_events(entry.events))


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
