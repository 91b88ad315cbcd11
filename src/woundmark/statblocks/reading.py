"""From files, folders and pasted text to creatures, with an account of everything that did not come in."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from woundmark import limits
from woundmark.errors import BadInput, OverLimit, StorageError, WoundmarkError
from woundmark.files import read_bytes
from woundmark.rules import Creature, Ruleset
from woundmark.statblocks.creatures import Unreadable, creature_of
from woundmark.statblocks.folders import files_in
from woundmark.statblocks.formats.choosing import SUFFIXES, is_workbook, records_in
from woundmark.statblocks.formats.exported import looks_exported
from woundmark.statblocks.records import Record
from woundmark.text import counted, fold, listed, quoted

_MENTIONS_HP = re.compile(rb"\bhp\W|hit.?points", re.IGNORECASE)
_NEEDS = "Each needs a Name, and HP or a Class."
_UNREAD_SHOWN = 20


class Reading:
    """Add any number of sources, then `check` that nothing was wrong and take the `creatures`."""

    def __init__(self, rules: Ruleset, *, party: bool = False) -> None:
        """With `party`, every record is a character."""
        self.rules, self.party = rules, party
        self.problems: list[str] = []
        self.notices: list[str] = []
        self.passed_over = 0  # files in folders that hold no stat block
        self._found: dict[str, tuple[Creature, str]] = {}  # by name, with where each came from
        self._unread: set[str] = set()  # the labels that a notice has named
        self._bytes = 0

    @property
    def creatures(self) -> list[Creature]:
        return [creature for creature, _ in self._found.values()]

    @property
    def unapplied(self) -> dict[str, list[str]]:
        """For each creature, the features that bear on damage and are left to the GM."""
        found = {c.name: [note.name for note in c.notes if note.is_unapplied] for c in self.creatures}
        return {name: notes for name, notes in found.items() if notes}

    def add_path(self, path: Path, progress: Callable[[list[Path]], Iterable[Path]] = iter) -> None:
        """A file, or every file under a folder. `progress` may wrap the folder's list."""
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            self._add_file(path, in_folder=False)
            return
        for file in progress(files_in(path)):
            if file.suffix.lower() in SUFFIXES:
                self._add_file(file, in_folder=True)
            else:
                self.passed_over += 1

    def add(self, data: bytes, name: str, *, in_folder: bool = False) -> None:
        """The bytes of one file. Its name's ending says the format; without one, its content does."""
        self._bytes += len(data)
        if (len(data) > limits.FILE_BYTES and not looks_exported(data)) or self._bytes > limits.IMPORT_BYTES:
            raise OverLimit(f"An import takes {limits.FILE_BYTES:,} bytes a file, and {limits.IMPORT_BYTES:,} in all.")
        notices: list[str] = []
        room = limits.LIBRARY - len(self._found)
        try:
            records = list(islice(records_in(data, name, self.rules, notices), room + 1))
        except WoundmarkError as error:
            if in_folder and not _may_hold_stat_blocks(data):
                self.passed_over += 1
            else:
                self.problems.append(f"{name}: {error}")
            return
        if len(records) > room:
            raise OverLimit(f"An import takes at most {limits.LIBRARY:,} creatures.")
        if any(_is_stat_block(record, in_folder) for record in records):
            for record in records:
                self._take(record, name, notices)
            notices += self._unread_notice(records)
            self.notices += [f"{name}: {notice}" for notice in dict.fromkeys(notices)]
        elif in_folder:
            self.passed_over += 1
        else:
            self.problems.append(f"{name}: It holds no stat block. {_NEEDS}")

    def check(self, *, skip_bad: bool = False) -> None:
        """Refuse, with every problem listed, unless all was read or the rest is wanted anyway."""
        if self._found and (skip_bad or not self.problems):
            return
        if not self.problems:
            raise BadInput(f"No stat block was found, in {counted(self.passed_over, 'file')}. {_NEEDS}")
        lines = [f"Nothing was imported, because of {counted(len(self.problems), 'problem')}:"]
        lines += [f"  {line}" for problem in self.problems for line in problem.split("\n")]
        if self._found:
            lines.append(f"The other {counted(len(self._found), 'creature')} can be imported alone.")
        raise BadInput("\n".join(lines), needs="skip_bad" if self._found else None)

    def _add_file(self, path: Path, *, in_folder: bool) -> None:
        try:
            data = read_bytes(path, limits.IMPORT_BYTES)
            if len(data) > limits.FILE_BYTES and not looks_exported(data):
                raise OverLimit(f"{path} is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        except (StorageError, OverLimit) as error:
            self.problems.append(str(error))
        else:
            self.add(data, str(path), in_folder=in_folder)

    def _take(self, record: Record | Creature, file: str, notices: list[str]) -> None:
        place = f"{file}, {_place(record)}"
        try:
            if isinstance(record, Creature):
                self._keep(self.rules.verified(record), place, notices)
            elif record.is_environment:
                notices.append(f"{quoted(record.name)} is an environment, and was passed over.")
            else:
                self._keep(creature_of(record, self.rules, notices, party=self.party), place, notices)
        except WoundmarkError as error:
            problems = error.problems if isinstance(error, Unreadable) else [str(error)]
            self.problems += [f"{place}: {problem}" for problem in problems]

    def _keep(self, creature: Creature, place: str, notices: list[str]) -> None:
        twin, where = self._found.setdefault(fold(creature.name), (creature, place))
        if twin != creature:
            raise BadInput(f"It is also at {where}, and the two differ. Rename one.")
        if twin is not creature:
            notices.append(f"{creature.name} is there twice, and comes in once.")

    def _unread_notice(self, records: list[Record | Creature]) -> list[str]:
        """Each label is named once, however many of a vault's notes have it."""
        labels = dict.fromkeys(label for r in records if isinstance(r, Record) for label in r.unread)
        new = [quoted(label) for label in labels if label not in self._unread]
        self._unread.update(labels)
        if len(new) > _UNREAD_SHOWN:
            new[_UNREAD_SHOWN:] = [f"{len(new) - _UNREAD_SHOWN:,} more"]
        return [f"These mean nothing to woundmark, and were not read: {listed(new)}."] if new else []


def _is_stat_block(record: Record | Creature, in_folder: bool) -> bool:
    """In a folder one stat is not enough, since a weapon's note has Damage and a session's may have a Level."""
    if isinstance(record, Creature) or (record.problems and not record.fields):
        return True
    return record.stats >= (2 if in_folder else 1) and not record.is_environment


def _may_hold_stat_blocks(data: bytes) -> bool:
    """Whether a file that cannot be read is worth stopping for. UTF-16 has a zero beside each letter."""
    return is_workbook(data) or bool(_MENTIONS_HP.search(data.replace(b"\0", b"")))


def _place(record: Record | Creature) -> str:
    if isinstance(record, Creature):
        return quoted(record.name)
    return f"{record.place} ({quoted(record.name)[1:-1]})" if record.name else record.place
