"""A campaign: open it, send it commands, and read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, cast

from woundmark.campaign import backups, minions
from woundmark.campaign.commands import Attack, ChangeCommand, Command, RollingCommand, Undo, Use
from woundmark.campaign.commands.checking import well_formed
from woundmark.campaign.dice import DiceNeeded, PreviewDice
from woundmark.campaign.entries import Entry
from woundmark.campaign.execution import Execution
from woundmark.campaign.library import readings
from woundmark.campaign.library.lookup import any_creature
from woundmark.campaign.needs import AnyMove, Usable, owed_by
from woundmark.campaign.players.permissions import Player, check_own
from woundmark.campaign.playing import referee_of
from woundmark.campaign.records import CAMPAIGN_ID, READINGS, Lineup, Readings, encoded
from woundmark.campaign.state import State
from woundmark.campaign.storage.database import exists
from woundmark.campaign.storage.store import Store
from woundmark.errors import BadInput, Forbidden, NotAllowed, NotFound, StorageError
from woundmark.rules import Creature, Needs, Ruleset
from woundmark.rules.table import declarations, named
from woundmark.text import clean, in_range

PAGE = 20


class ReadingState(State):
    """What `Campaign.reading` gives."""

    def anywhere(self, name: str) -> Creature:
        """From the scene, or else the library."""
        return any_creature(self, name)


class Campaign:
    """One SQLite file, which any number of processes may share. Use each `Campaign` from one thread."""

    def __init__(self, store: Store, *, has_fixed_dice: bool = False) -> None:
        self._store = store
        self._has_fixed_dice = has_fixed_dice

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
                store.create_tables()
                state = State(store)
                state.rules = rules
                state.write(READINGS, Readings(readings.EDITION))
                store.put(state.draft.values | {CAMPAIGN_ID: encoded(os.urandom(16).hex())}, 0)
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
        command = well_formed(command)
        if request is not None:
            request = clean(request, "A request id", 200)
        with self._store.transaction(write=True):
            entry = Execution(self._store, player, self._has_fixed_dice).execute(command, request, seen, part_of)
            return self._as_told_to(player, entry)

    def preview(self, command: Command, *, player: Player | None = None) -> Entry | None:
        """The entry that a change would make, with nothing stored. None if dice would decide it."""
        execution = Execution(self._store, player)
        with self._store.transaction():
            change = execution.permitted(well_formed(command))
            if not isinstance(change, ChangeCommand):
                raise NotAllowed("An undo has no preview.")
            if player and isinstance(change, Attack | Use):
                return None  # trying totals would find a Difficulty
            faces = change.dice if isinstance(change, RollingCommand) and change.dice else None
            try:
                entry = execution.try_out(change, PreviewDice(faces))
            except DiceNeeded:
                return None
            return self._as_told_to(player, entry)

    def take_notice(self) -> str | None:
        """Once after an upgrade of woundmark: that the stored creatures' features would now be read differently."""
        with self.reading() as state:
            if state.read(READINGS, Readings).edition >= readings.EDITION:
                return None
        try:
            with self._store.transaction(write=True):
                self._store.put({READINGS: encoded(Readings(readings.EDITION))}, 0)
        except StorageError:  # a read-only campaign cannot be read again either
            return None
        with self.reading() as state:
            return readings.BETTER_READINGS if readings.would_change(state) else None

    @contextmanager
    def reading(self) -> Iterator[ReadingState]:
        """Hold the campaign still, so that several reads agree with each other."""
        with self._store.transaction():
            yield ReadingState(self._store)

    @property
    def rules(self) -> Ruleset:
        with self.reading() as state:
            return state.rules

    @property
    def house_rules(self) -> str:
        """The TOML text of the house rules in force, or nothing."""
        with self.reading() as state:
            return state.rules.house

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
            return self._store.decode(self._store.get(CAMPAIGN_ID), str)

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

    def library(
        self, name: str = "", *, tier: int | None = None, role: str | None = None, source: str | None = None
    ) -> list[Creature]:
        """Those with that name, and then those with all its words in their text. `source` is a book or a file."""
        from woundmark.campaign.library.search import search

        with self.reading() as state:
            return search(state.library(), state.rules, name, tier=tier, role=role, source=source)

    def log(self, count: int = PAGE, *, before: int | None = None, player: Player | None = None) -> list[Entry]:
        """The latest entries, oldest first. For a player, the latest that tell them anything."""
        from woundmark.campaign.players.log import latest_for_players

        in_range(count, "The count", 1)
        with self.reading():
            end = self._store.latest() + 1
            end = end if before is None else max(0, min(before, end))
            return latest_for_players(self._store, end, count) if player else self._store.page(end, count)

    def needs(self, move: AnyMove, *, player: Player | None = None) -> Needs:
        """What an `Attack`, `Use`, `Check`, `Choose` or `Death` needs, given all that it says. Nothing is stored."""
        if not isinstance(move, AnyMove):
            raise BadInput(f"Give an Attack, Use, Check, Choose or Death. This {type(move).__name__} is not one.")
        execution = Execution(self._store, player)
        with self.reading():
            return execution.needs(cast(AnyMove, execution.permitted(well_formed(move))))

    def moves(self, name: str, *, player: Player | None = None, barred: bool = False) -> list[Needs]:
        """The answers or death moves that it owes, and the attacks, abilities, offers and amendments that it could use.

        With `barred`, it is all that it has.
        """
        execution = Execution(self._store, player)
        with self.reading() as state:
            if player:
                check_own(name, player, state)
            fighter = named(referee_of(state).fight, state.ref(name))
            found = [execution.needs(command) for command in owed_by(state, name)]
            found += [execution.needs_of(action) for action in declarations(fighter)]
        return [each for each in found if barred or each.is_legal]

    def may_use(self, name: str, *, player: Player | None = None) -> list[Usable]:
        """Those of its `moves` that a `Use` plays, in short."""
        moves = self.moves(name, player=player)
        return [Usable(each.ability, each.missing) for each in moves if each.kind not in ("answer", "death move")]

    def may_undo(self, entry: Entry | int, player: Player | None = None) -> bool:
        """Whether a player's undo of it would go through. The GM can undo any change that stands."""
        from woundmark.campaign.players.undo import plan_own_undo

        with self.reading():
            if player is None:
                return self._store.live_change(_id_of(entry)) is not None
            try:
                plan_own_undo(self._store, Undo(_id_of(entry)), player)
            except Forbidden:
                return False
            return True

    def may_fall(self, entry: Entry | int) -> list[Creature]:
        """The Minions that an entry's blow can still carry on to. Fell one with a `Mark` that is `part_of` it."""
        with self.reading() as state:
            blow = self._store.live_change(_id_of(entry))
            return minions.may_fall(state, blow, minions.felled_by(self._store, blow)) if blow else []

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

    def _as_told_to(self, player: Player | None, entry: Entry) -> Entry:
        if not player:
            return entry
        from woundmark.campaign.players.log import for_players

        return for_players(self._store, [entry])[0]


def _id_of(entry: Entry | int) -> int:
    return entry if isinstance(entry, int) else entry.id
