"""A campaign: open it, send it commands, and read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from woundmark.campaign import backups, history, minions
from woundmark.campaign.access import Player, for_players, own_command
from woundmark.campaign.commands import ANY_COMMAND, Change, Choose, Command, Death, Mark, Redo, Rolling, Undo
from woundmark.campaign.database import exists
from woundmark.campaign.entries import Entry, EntryKind
from woundmark.campaign.state import State, Table, scene_key
from woundmark.campaign.store import Store, now
from woundmark.campaign.tray import NoDice, Tray
from woundmark.errors import BadInput, Forbidden, NotAllowed, NotFound, Stale, StorageError, WoundmarkError
from woundmark.rules import Creature, Ruleset
from woundmark.rules.values import typed
from woundmark.text import clean, fold, in_range, matches

PAGE = 20


class Campaign:
    """One SQLite file, which any number of processes may share. Use each `Campaign` from one thread."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def create(
        cls, path: str | os.PathLike[str] | None, rules: Ruleset, *, exist_ok: bool = False, house_rules: str = ""
    ) -> Self:
        """Start a campaign, in memory if there is no path. With `exist_ok`, one that is there is opened instead.

        `house_rules` is the text that `rules` were read from, to be shown and edited later.
        """
        if not isinstance(rules, Ruleset):
            raise BadInput("Give the rules as a Ruleset, such as woundmark.DAGGERHEART.")
        store = Store(None if path is None else Path(path))
        with store.transaction(write=True, create=True):
            if exist_ok and not store.is_blank():
                store.check_format()
            else:
                store.lay_out()
                state = State(store)
                state.rules, state.table, state.house_rules = rules, Table(), house_rules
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
        store, actor = self._store, player.character if player else None
        request = None if request is None else f"{actor or 'gm'}/{clean(request, 'A request id', 200)}"
        with store.transaction(write=True):
            command = self._permitted(command, player)
            if request is not None and (entry := store.requested(request)):
                if store.decode(bytes(store.effect(entry.id).command), ANY_COMMAND) != command:
                    raise NotAllowed(f"That request id made entry {entry.id}, with another command. Use a new one.")
            else:
                if seen is not None:
                    self._check_fresh(command, seen, player)
                if part_of is not None:
                    self._check_part(command, part_of, player)
                id = store.latest() + 1
                kind, done = self._run(command, id, player)
                entry = Entry(id, now(), kind, True, part_of, actor, done.events)
                store.append(entry, done.effect, request)
            return self._for_players([entry])[0] if player else entry

    def preview(self, command: Command, *, player: Player | None = None) -> Entry | None:
        """The entry that a change would make, with nothing stored. None if dice would decide it."""
        with self._store.transaction():
            change = self._permitted(command, player)
            if not isinstance(change, Change):
                raise NotAllowed("An undo has no preview.")
            id = self._store.latest() + 1
            dice = Tray(change.dice) if isinstance(change, Rolling) and change.dice else NoDice()
            try:
                events = history.run(change, State(self._store, entry=id, dice=dice)).events
            except NoDice.Needed:
                return None
            entry = Entry(id, now(), "change", True, None, None, events)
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
            return state.scene()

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
        """The latest entries, oldest first."""
        with self.reading():
            end = self._store.latest() + 1
            page = self._store.page(
                end if before is None else max(0, min(before, end)), in_range(count, "The count", 1)
            )
            return [entry for entry in self._for_players(page) if entry.events] if player else page

    def may_fall(self, entry: Entry | int) -> list[Creature]:
        """The Minions that an entry's blow can still carry on to. Fell one with a `Mark` that is `part_of` it."""
        with self.reading() as state:
            blow = self._standing(entry if isinstance(entry, int) else entry.id)
            return minions.may_fall(state, blow.events, self._fallen(blow)) if blow else []

    def backup(self) -> bytes:
        """The bytes of a whole campaign file."""
        with self.reading():
            return self._store.db.serialize()

    def backup_to(self, path: str | os.PathLike[str]) -> None:
        """Write a whole copy to a new file."""
        backups.back_up(self._store, Path(path))

    def restore(self, path: str | os.PathLike[str]) -> Path | None:
        """Become the backup at `path`. Returns the file that keeps what was replaced, or None if that had gone."""
        if self._store.path is None:
            raise NotAllowed("A campaign in memory cannot be restored. Open the backup instead.")
        return backups.restore(path, self._store.path)

    def _run(self, command: Command, id: int, player: Player | None) -> tuple[EntryKind, history.Done]:
        if isinstance(command, Undo):
            return "undo", self._undo_own(command, player) if player else history.undo(self._store, command)
        if isinstance(command, Redo):
            return "redo", history.redo(self._store, command)
        assert isinstance(command, Change)
        dice = Tray(command.dice, command.seed) if isinstance(command, Rolling) else None
        return "change", history.run(command, State(self._store, entry=id, dice=dice))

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
            minions.check_falls(State(self._store), command.name, whole.events, self._fallen(whole))

    def _undo_own(self, command: Undo, player: Player) -> history.Done:
        """A player may take back their own entry, while nothing else has come of it."""
        entry = self._store.entry(min(max(command.entry or 0, 0), self._store.latest()))
        if not entry or (entry.id, entry.actor, entry.kind) != (command.entry, player.character, "change"):
            raise Forbidden("You can take back only what you did yourself.")
        effect = self._store.effect(entry.id)
        if effect.dice or any(step.kind == "death_move" for event in entry.events for step in event.steps):
            raise Forbidden("Only the GM can take back a roll or a death move.")
        try:
            done = history.undo(self._store, command)
            if not done.reaches_others and done.effect.changes.keys() <= {scene_key(player.character or 0)}:
                return done
        except StorageError:
            raise
        except WoundmarkError:
            pass  # its message may quote entries that are not for players
        raise Forbidden("Too much has happened since. Ask the GM to take it back.")

    def _permitted(self, command: Command, player: Player | None) -> Command:
        command = typed(command)
        if player is None:
            return command
        if player.character is None:
            raise Forbidden("Pick your character first.")
        state = State(self._store)
        if (own := state.creature(f"#{player.character}")).adversary:
            raise Forbidden("Only the GM can do that.")
        return own_command(command, own, state.scene())

    def _check_fresh(self, command: Command, seen: int, player: Player | None) -> None:
        if isinstance(command, Choose | Death) or (player and isinstance(command, Undo)):
            name = command.name if isinstance(command, Choose | Death) else f"#{player and player.character}"
            creature = State(self._store).creature(name)
            if (changed := self._store.changed_at(scene_key(creature.id))) > seen:
                raise Stale(f"{creature.name} changed in entry {changed}, after you last looked. Look again first.")
        elif isinstance(command, Undo | Redo) and (latest := self._store.latest()) != seen:
            raise Stale(f"The log has moved on to entry {latest} since you last looked. Look again first.")

    def _for_players(self, entries: list[Entry]) -> list[Entry]:
        later = self._store.removals(entries[-1].id) if entries else []
        return for_players(entries, State(self._store).scene(), later)
