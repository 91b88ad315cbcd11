"""A campaign: open it, send it commands, and read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Self, cast

from woundmark.campaign import access, backups, history, minions, replay
from woundmark.campaign.access import Player
from woundmark.campaign.commands import (
    Attack,
    Change,
    Choose,
    Command,
    Death,
    Dismiss,
    Import,
    Mark,
    Redo,
    Rolling,
    Undo,
    Use,
)
from woundmark.campaign.database import exists
from woundmark.campaign.entries import Entry, Logged
from woundmark.campaign.records import Lineup, scene_key
from woundmark.campaign.sight import for_players
from woundmark.campaign.state import State
from woundmark.campaign.store import Store, now
from woundmark.campaign.tray import NoDice, Tray
from woundmark.campaign.usable import Usable, usable
from woundmark.errors import BadInput, Forbidden, NotAllowed, NotFound, Stale
from woundmark.rules import Creature, Ruleset
from woundmark.rules.model.values import typed
from woundmark.text import clean, fold, in_range, matches

PAGE = 20


class Campaign:
    """One SQLite file, which any number of processes may share. Use each `Campaign` from one thread."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def create(cls, path: str | os.PathLike[str] | None, rules: Ruleset, *, exist_ok: bool = False) -> Self:
        """Start a campaign, in memory if there is no path. With `exist_ok`, one that is there is opened instead."""
        if not isinstance(rules, Ruleset):
            raise BadInput("Give the rules as a Ruleset, such as woundmark.DAGGERHEART.")
        store = Store(None if path is None else Path(path))
        with store.transaction(write=True, create=True):
            if exist_ok and not store.is_blank():
                store.check_format()
            else:
                store.lay_out()
                state = State(store)
                state.rules = rules
                store.put(state.draft.values | {"id": f'"{os.urandom(16).hex()}"'.encode()}, 0)
        return cls(store)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        if not exists(Path(path)):
            raise NotFound(f"There is no campaign at {path}. Start one with new or add.")
        store = Store(Path(path))
        with store.transaction():
            return cls(store)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def execute(
        self,
        command: Command,
        *,
        player: Player | None = None,
        request: str | None = None,
        seen: int | None = None,
        part_of: int | None = None,
    ) -> Entry:
        """Check, apply and log a command, all or nothing. It is on the disk when this returns.

        `request` is any unique text: sending it again returns the first entry and changes nothing. `seen` is the
        latest entry that the sender knew of: an undo or an answer that later entries have overtaken is refused.
        `part_of` ties an answer to the hit that asked for it, or a `Mark` to the blow whose Minion `may_fall`, so
        that one undo takes back both.
        """
        command = _checked(command)
        store, actor = self._store, player.character if player else None
        request = None if request is None else f"{actor or 'gm'}/{clean(request, 'A request id', 200)}"
        with store.transaction(write=True):
            if request is not None and (entry := store.requested(request)):
                self._check_repeat(command, entry, player)
            else:
                command = self._permitted(command, player)
                if seen is not None:
                    self._check_fresh(command, seen, player)
                if part_of is not None:
                    self._check_part(command, part_of, player)
                done = self._run(command, Entry(store.latest() + 1, now(), "change", True, part_of, actor, ()), player)
                store.append(entry := done.entry, done.effect, request)
            return self._for_players([entry])[0] if player else entry

    def preview(self, command: Command, *, player: Player | None = None) -> Entry | None:
        """The entry that a change would make, with nothing stored. None if dice would decide it."""
        with self._store.transaction():
            change = self._permitted(_checked(command), player)
            if not isinstance(change, Change):
                raise NotAllowed("An undo has no preview.")
            if player and isinstance(change, Attack | Use):
                return None  # trying totals would find a Difficulty
            dice = NoDice(change.dice or None) if isinstance(change, Rolling) else NoDice()
            try:
                entry = self._tried(change, dice, player)
            except NoDice.Needed:
                return None
            return self._for_players([entry])[0] if player else entry

    @contextmanager
    def reading(self) -> Iterator[State]:
        """Hold the campaign still, so that several reads agree with each other."""
        with self._store.transaction():
            yield State(self._store)

    @property
    def rules(self) -> Ruleset:
        with self.reading() as state:
            return state.rules

    @property
    def house_rules(self) -> str:
        """The TOML text of the house rules in force, or nothing."""
        with self.reading() as state:
            return state.house_rules

    @property
    def stamp(self) -> str:
        """Cheap to ask for, and different whenever the content is, even after a restore or a swapped file."""
        with self.reading():
            return self._store.stamp()

    @property
    def latest(self) -> int:
        """The newest entry's number, or 0."""
        with self.reading():
            return self._store.latest()

    @property
    def id(self) -> str:
        """Random, and the same in every copy of the file."""
        with self.reading():
            return self._store.decode(self._store.get("id"), str)

    def scene(self) -> list[Creature]:
        with self.reading() as state:
            return list(state.rules.shown(state.scene()).creatures)

    def encounters(self) -> list[Lineup]:
        with self.reading() as state:
            return state.encounters()

    def creature(self, name: str) -> Creature:
        """From the scene, or else the library."""
        with self.reading() as state:
            return state.anywhere(name)

    def library(self, name: str = "", *, tier: int | None = None, role: str | None = None) -> list[Creature]:
        with self.reading() as state:
            found, rules = state.library(), state.rules
        if name.strip():
            by_words = set(matches(name, [creature.name for creature in found]))
            found = [c for place, c in enumerate(found) if place in by_words or fold(name) in fold(c.name)]
        return [c for c in found if tier in (None, rules.tier(c)) and fold(c.role).startswith(fold(role or ""))]

    def log(self, count: int = PAGE, *, before: int | None = None, player: Player | None = None) -> list[Entry]:
        """The latest entries, oldest first. For a player, the latest that tell them anything."""
        in_range(count, "The count", 1)
        with self.reading():
            end = self._store.latest() + 1
            end = end if before is None else max(0, min(before, end))
            if player is None:
                return self._store.page(end, count)
            found: list[Entry] = []
            size = count
            while len(found) < count and (page := self._store.page(end, size, public=True)):
                found[:0] = [entry for entry in self._for_players(page) if entry.events]
                end, size = page[0].id, 2 * size
            return found[-count:]

    def may_use(self, name: str, *, player: Player | None = None) -> list[Usable]:
        """The attacks, abilities, offers and amendments for which a `Use` would go through now."""
        with self.reading() as state:
            if player:
                self._permitted(Dismiss(name), player)  # refuses any creature but their own
            others = [each for each in state.creatures() if not (player and each.is_secret)]

            def play(use: Use) -> None:
                self._tried(cast(Use, self._permitted(use, player)), Tray(seed=0), player)

            return usable(state, state.creature(name), others, play)

    def may_undo(self, entry: Entry | int, player: Player | None = None) -> bool:
        """Whether a player's undo of it would go through. The GM can undo any change that stands."""
        id = entry if isinstance(entry, int) else entry.id
        with self.reading():
            if player is None:
                return self._standing(id) is not None
            try:
                access.own_undo(self._store, Undo(id), player)
            except Forbidden:
                return False
            return True

    def may_fall(self, entry: Entry | int) -> list[Creature]:
        """The Minions that an entry's blow can still carry on to. Fell one with a `Mark` that is `part_of` it."""
        with self.reading() as state:
            blow = self._standing(entry if isinstance(entry, int) else entry.id)
            return minions.may_fall(state, blow, self._fallen(blow)) if blow else []

    def backup(self) -> bytes:
        """The bytes of a whole campaign file."""
        return backups.as_bytes(self._store)

    def backup_to(self, path: str | os.PathLike[str]) -> None:
        """Write a whole copy to a new file."""
        backups.back_up(self._store, Path(path))

    def restore(self, path: str | os.PathLike[str]) -> Path | None:
        """Become the backup at `path`. Returns the file that keeps what was replaced, or None if that had gone."""
        if self._store.path is None:
            raise NotAllowed("A campaign in memory cannot be restored. Open the backup instead.")
        return backups.restore(path, self._store.path)

    def _run(self, command: Command, entry: Entry, player: Player | None) -> Logged:
        store = self._store
        if isinstance(command, Undo):
            return (access.own_undo(store, command, player) if player else history.Undoing(store, command)).done(entry)
        if isinstance(command, Redo):
            return history.redo(store, command, entry)
        assert isinstance(command, Change)
        dice = Tray(command.dice, command.seed) if isinstance(command, Rolling) else Tray()
        return self._play(command, entry, dice, player)

    def _tried(self, command: Change, dice: Tray, player: Player | None) -> Entry:
        entry = Entry(self._store.latest() + 1, now(), "change", True, None, None, ())
        return self._play(command, entry, dice, player).entry

    def _play(self, command: Change, entry: Entry, dice: Tray, player: Player | None) -> Logged:
        store = self._store
        with access.discreetly(State(store)) if player else nullcontext():
            state = State(store, entry=entry.id, dice=dice)
            return replay.run(command, state, entry, lambda since: store.live_changes(since, entry.id))

    def _check_repeat(self, command: Command, entry: Entry, player: Player | None) -> None:
        stored = self._store.effect(entry.id).command
        with suppress(BadInput, Forbidden):  # the first may have taken its target out of sight
            if stored != replay.raw(self._permitted(command, player)):
                raise NotAllowed(f"That request id made entry {entry.id}, with another command. Use a new one.")

    def _standing(self, id: int) -> Entry | None:
        """The change with that number, unless it was taken back."""
        entry = self._store.entry(id) if 0 < id <= self._store.latest() else None
        return entry if entry and entry.live and entry.kind == "change" else None

    def _fallen(self, blow: Entry) -> int:
        return sum(part.events[0].steps[0].kind == "marked" for part in self._store.parts(blow.id))

    def _check_part(self, command: Command, id: int, player: Player | None) -> None:
        whole = self._standing(id)
        if player and not (whole and whole.actor == player.character and isinstance(command, Choose)):
            raise Forbidden("Only the GM can do that.")
        if not (whole and isinstance(command, Choose | Mark)):
            raise NotAllowed(f"That cannot be part of entry {id}. Look at the log again.")
        if isinstance(command, Mark):
            minions.check_falls(State(self._store), command.name, whole, self._fallen(whole))

    def _permitted(self, command: Command, player: Player | None) -> Command:
        return command if player is None else access.own_command(command, player, State(self._store))

    def _check_fresh(self, command: Command, seen: int, player: Player | None) -> None:
        if isinstance(command, Choose | Death) or (player and isinstance(command, Undo)):
            name = command.name if isinstance(command, Choose | Death) else f"#{player and player.character}"
            creature = State(self._store).creature(name)
            if (changed := self._store.changed_at(scene_key(creature.id))) > seen:
                when = "" if player else f" in entry {changed},"
                raise Stale(f"{creature.name} changed{when} after you last looked. Look again first.")
        elif isinstance(command, Undo | Redo) and (latest := self._store.latest()) != seen:
            raise Stale(f"The log has moved on to entry {latest} since you last looked. Look again first.")

    def _for_players(self, entries: list[Entry]) -> list[Entry]:
        later = self._store.removals(entries[-1].id) if entries else []
        return for_players(entries, State(self._store), later)


def _checked(command: Command) -> Command:
    if not isinstance(command, Command):
        raise BadInput(f"Give a command from woundmark.campaign.commands. This {type(command).__name__} is not one.")
    if isinstance(command, Import) and isinstance(command.creatures, tuple):
        return Import(tuple(_checked_creature(each) for each in command.creatures))
    return typed(command)


def _checked_creature(creature: Creature) -> Creature:
    """The same value if it was well formed, so that a large import is not held twice."""
    [copy] = typed(Import((creature,))).creatures
    return creature if copy == creature else copy
