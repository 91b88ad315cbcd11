"""From files, folders and pasted text to creatures, with an account of everything that did not come in.

Finding the records is quick, and making creatures is not. So none is made until every file has passed the limits.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from woundmark import limits
from woundmark.errors import BadInput, OverLimit, StorageError, WoundmarkError
from woundmark.files import read_bytes
from woundmark.rules import Creature, Ruleset
from woundmark.statblocks.collecting import Collection
from woundmark.statblocks.creatures import check_fields, unread_labels
from woundmark.statblocks.features import features_of
from woundmark.statblocks.folders import files_in
from woundmark.statblocks.formats.choosing import SUFFIXES, is_workbook, records_in
from woundmark.statblocks.formats.exported import looks_exported
from woundmark.statblocks.records import Record
from woundmark.statblocks.sorting import is_only_features, is_wanted
from woundmark.statblocks.summary import Summary
from woundmark.text import counted, fold, listed, quoted

_MENTIONS_HP = re.compile(rb"\bhp\W|hit.?points", re.IGNORECASE)
_NEEDS = "A creature needs a Name, and HP or a Class."
_SHOWN = 20


class _File(NamedTuple):
    name: str
    records: list[Record | Creature]
    notices: list[str]


class Reading:
    """Add any number of sources, then `check` that nothing was wrong and take the `creatures`."""

    def __init__(self, rules: Ruleset, *, party: bool = False) -> None:
        """With `party`, every record is a character."""
        self.rules, self.party = rules, party
        self.passed_over = 0  # files that hold no stat block
        self._waiting: list[_File] = []  # those whose records are not creatures yet
        self._collection = Collection(rules, party=party)
        self._file_problems: list[str] = []
        self._empty: list[str] = []  # the files that were named, and hold no stat block
        self._unread: set[str] = set()  # the labels that a notice has named
        self._in_folders: dict[str, str] = {}  # each file's path, from the name of the folder that was given
        self._bytes = self._records = self._features = self._prose = 0

    @property
    def problems(self) -> list[str]:
        return self._file_problems + self._collected().problems

    @property
    def notices(self) -> list[str]:
        return self._collected().notices

    @property
    def creatures(self) -> list[Creature]:
        """With the environments, which are members of a scene too."""
        return self._collected().creatures

    @property
    def summary(self) -> Summary:
        return Summary.of(self.creatures)

    @property
    def unapplied(self) -> dict[str, list[str]]:
        return self.summary.unapplied

    def add_path(self, path: str | os.PathLike[str], progress: Callable[[list[Path]], Iterable[Path]] = iter) -> None:
        """A file, or every file under a folder. `progress` may wrap the folder's list."""
        path = Path(path)
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            self._add_file(path, in_folder=False)
            return
        files = files_in(path)
        readable = [file for file in files if file.suffix.lower() in SUFFIXES]
        self.passed_over += len(files) - len(readable)
        sizes = [file.stat().st_size for file in readable]
        _check_bytes(self._bytes + sum(size for size in sizes if size <= limits.FILE_BYTES))
        for file in progress(readable):
            self._in_folders[str(file)] = (path.absolute().name / file.relative_to(path)).as_posix()
            self._add_file(file, in_folder=True)

    def add(self, data: bytes, name: str, *, in_folder: bool = False) -> None:
        """The bytes of one file. Its name's ending says the format; without one, its content does."""
        self._bytes += len(data)
        _check_bytes(self._bytes)
        _check_file_size(data, name)
        notices: list[str] = []
        room = limits.IMPORT_CREATURES - self._records
        try:
            records = list(islice(records_in(data, name, self.rules, notices), room + 1))
        except WoundmarkError as error:
            if in_folder and not _may_hold_stat_blocks(data):
                self.passed_over += 1
            else:
                self._file_problems.append(f"{name}: {error}")
            return
        if len(records) > room:
            raise OverLimit(f"An import takes at most {limits.IMPORT_CREATURES:,} creatures. Import them in parts.")
        self._sort(_File(name, records, notices), in_folder)

    def check(self, *, skip_bad: bool = False) -> None:
        """Refuse, with the problems listed, unless all was read or the rest is wanted anyway."""
        if not skip_bad and self._records > limits.IMPORT_CHECKED_WHOLE:
            self._check_quickly()
        found, problems = self.creatures, self.problems
        if found and (skip_bad or not problems):
            return
        if not problems:
            where = _some(self._empty) if self._empty else counted(self.passed_over, "file")
            raise BadInput(f"There is no stat block in {where}. {_NEEDS}")
        raise _refusal(problems, f"The other {counted(len(found), 'creature')} can be imported alone." if found else "")

    def _add_file(self, path: Path, *, in_folder: bool) -> None:
        try:
            data = read_bytes(path, limits.IMPORT_BYTES)
            _check_file_size(data, str(path))
        except (StorageError, OverLimit) as error:
            self._file_problems.append(str(error))
        else:
            self.add(data, str(path), in_folder=in_folder)

    def _sort(self, file: _File, in_folder: bool) -> None:
        """Keep the records that are creatures or environments, and name the others."""
        wanted: list[Record | Creature] = []
        others: list[Record] = []
        for record in file.records:
            if isinstance(record, Creature) or is_wanted(record, self.rules, party=self.party, in_folder=in_folder):
                wanted.append(record)
                self._count(record)
            else:
                others.append(record)
        if wanted:
            notices = file.notices + _others_notice(others) + self._unread_notice(wanted)
        elif in_folder:
            notices = _others_notice(others) if any(map(_is_like_a_foe, others)) else []
        else:
            notices = [f"It holds no stat block. {_NEEDS}"]
            self._empty.append(file.name)
        if not wanted:
            self.passed_over += 1
        self._waiting.append(_File(file.name, wanted, notices))

    def _count(self, record: Record | Creature) -> None:
        self._records += 1
        if isinstance(record, Creature):
            return
        try:
            features = features_of(record, self.rules)[0]
        except WoundmarkError:
            return  # it is listed among the problems, later
        self._features += len(features) + len(record.attacks) + record.option_count
        self._prose += sum(len(feature.text) + len(feature.line) for feature in features)
        if self._features > limits.IMPORT_FEATURES or self._prose > limits.IMPORT_PROSE:
            most = f"{limits.IMPORT_FEATURES:,} features, with {limits.IMPORT_PROSE:,} characters in all"
            raise OverLimit(f"An import takes at most {most}. Import them in parts.")

    def _collected(self) -> Collection:
        for file in self._waiting:
            self._collection.note(file.name, file.notices)
            for record in file.records:
                self._collection.take(record, file.name, self._in_folders.get(file.name, Path(file.name).name))
        if self._waiting:
            self._collection.pair_up()
        self._waiting.clear()
        return self._collection

    def _check_quickly(self) -> None:
        """Make creatures only of the records that look wrong, or share a name."""
        records = [(record, file.name) for file in self._waiting for record in file.records]
        names = Counter(fold(record.name) for record, _ in records)
        faulty = (pair for pair in records if self._looks_wrong(pair[0]))
        suspects = list(islice(faulty, limits.IMPORT_CHECKED_WHOLE))
        if not suspects:
            repeated = [pair for pair in records if names[fold(pair[0].name)] > 1]
            suspects = sorted(repeated, key=lambda pair: fold(pair[0].name))[: limits.IMPORT_CHECKED_WHOLE]
        trial = Collection(self.rules, party=self.party)
        for record, file in suspects:
            trial.take(record, file)
        if problems := self._file_problems + trial.problems:
            raise _refusal(problems, "A large import stops at its first problems. The rest can be imported alone.")

    def _looks_wrong(self, record: Record | Creature) -> bool:
        if isinstance(record, Creature) or record.is_environment or record.kind == "companion":
            return False
        try:
            check_fields(record, self.rules)
        except WoundmarkError:
            return True
        return not record.name

    def _unread_notice(self, records: list[Record | Creature]) -> list[str]:
        """Each label is named once, however many of a vault's notes have it."""
        unread = [unread_labels(each, self.rules, party=self.party) for each in records if isinstance(each, Record)]
        labels = dict.fromkeys(chain.from_iterable(unread))
        new = [quoted(label) for label in labels if label not in self._unread]
        self._unread.update(labels)
        return [f"These mean nothing to woundmark, and were not read: {_some(new)}."] if new else []


def _check_file_size(data: bytes, name: str) -> None:
    if len(data) > limits.FILE_BYTES and not looks_exported(data):
        raise OverLimit(f"{name} is larger than the limit of {limits.FILE_BYTES:,} bytes a file.")


def _check_bytes(total: int) -> None:
    if total > limits.IMPORT_BYTES:
        raise OverLimit(f"An import takes at most {limits.IMPORT_BYTES:,} bytes in all. Import the files in parts.")


def _refusal(problems: list[str], about_the_rest: str) -> BadInput:
    lines = [f"Nothing was imported, because of {counted(len(problems), 'problem')}:"]
    lines += [f"  {line}" for problem in problems for line in problem.split("\n")]
    if not about_the_rest:
        return BadInput("\n".join(lines))
    return BadInput("\n".join([*lines, about_the_rest]), needs="skip_bad")


def _others_notice(records: list[Record]) -> list[str]:
    """Those that are most like a stat block come first."""
    notices = []
    for has_hp, why in ((True, "HP but no stat block"), (False, "no HP")):
        others = [record for record in records if (record.has_hp and not is_only_features(record)) == has_hp]
        others.sort(key=lambda record: not _is_like_a_foe(record))
        if names := [quoted(record.name) if record.name else record.place for record in others]:
            notices.append(f"These were left out, since they have {why}: {_some(names)}.")
    return notices


def _is_like_a_foe(record: Record) -> bool:
    has_tracks = record.has_hp and record.stats > 1 and not record.is_gear
    return record.kind == "adversary" or has_tracks or {"role", "evasion"} <= record.fields.keys()


def _some(names: list[str]) -> str:
    return listed([*names[:_SHOWN], f"{len(names) - _SHOWN:,} more"] if len(names) > _SHOWN else names)


def _may_hold_stat_blocks(data: bytes) -> bool:
    """Whether a file that cannot be read is worth stopping for. UTF-16 has a zero beside each letter."""
    return is_workbook(data) or bool(_MENTIONS_HP.search(data.replace(b"\0", b"")))
