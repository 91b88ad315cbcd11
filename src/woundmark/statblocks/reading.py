"""From files, folders and pasted text to creatures, with an account of everything that did not come in."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from woundmark import limits
from woundmark.errors import BadInput, OverLimit, StorageError, WoundmarkError
from woundmark.files import read_bytes
from woundmark.rules import Creature, Ruleset, games
from woundmark.rules.ruleset import ruleset
from woundmark.statblocks.abilities import Summary
from woundmark.statblocks.creatures import creature_of
from woundmark.statblocks.environments import environment_of
from woundmark.statblocks.folders import files_in
from woundmark.statblocks.formats.choosing import SUFFIXES, is_workbook, records_in
from woundmark.statblocks.formats.exported import looks_exported
from woundmark.statblocks.records import Record, Unreadable
from woundmark.statblocks.sorting import sort_of
from woundmark.statblocks.twins import fuller
from woundmark.text import counted, fold, listed, quoted

_MENTIONS_HP = re.compile(rb"\bhp\W|hit.?points", re.IGNORECASE)
_NEEDS = "A creature needs a Name, and HP or a Class."
_SHOWN = 20


class Reading:
    """Add any number of sources, then `check` that nothing was wrong and take the `creatures`."""

    def __init__(self, rules: Ruleset, *, party: bool = False) -> None:
        """With `party`, every record is a character."""
        self.rules, self.party = rules, party
        self.notices: list[str] = []
        self.passed_over = 0  # files that hold no stat block
        self._found: dict[str, tuple[Creature, str]] = {}  # by name, with where each came from
        self._unread: set[str] = set()  # the labels that a notice has named
        self._said: dict[str, list[str]] = {}  # each creature's notices
        self._bytes = 0
        self._problems: list[str] = []
        self._misfits: dict[str, list[list[str]]] = {}  # by another game, the problems of each record that suits it
        self._empty: list[str] = []  # the files that were named, and hold no stat block

    @property
    def problems(self) -> list[str]:
        """If most records are another game's, that is one problem."""
        problems = list(self._problems)
        for game, records in self._misfits.items():
            if len(records) > max(1, len(self._found)):
                problems.append(
                    f"{len(records):,} stat blocks are for {game}, and this campaign is {self.rules.game}. "
                    f"Import them into a campaign of that game. The first is {records[0][0]}"
                )
            else:
                problems += [problem for record in records for problem in record]
        return problems

    @property
    def creatures(self) -> list[Creature]:
        """With the environments, which are members of a scene too."""
        return [creature for creature, _ in self._found.values()]

    @property
    def environments(self) -> list[Creature]:
        return [creature for creature in self.creatures if creature.environment]

    @property
    def summary(self) -> Summary:
        return Summary.of(self.creatures)

    @property
    def unapplied(self) -> dict[str, list[str]]:
        """For each creature, the names of the features that leave something to the GM."""
        return {name: list(features) for name, features in self.summary.left.items()}

    def add_path(self, path: str | os.PathLike[str], progress: Callable[[list[Path]], Iterable[Path]] = iter) -> None:
        """A file, or every file under a folder. `progress` may wrap the folder's list."""
        if not os.path.isdir(path := Path(path)):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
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
                self._problems.append(f"{name}: {error}")
            return
        if len(records) > room:
            raise OverLimit(f"An import takes at most {limits.LIBRARY:,} creatures.")
        sorts = [self._sort(record, in_folder) for record in records]
        if taken := [record for record, sort in zip(records, sorts, strict=True) if sort != "other"]:
            for record in taken:
                self._take(record, name, notices)
            others = [record for record, sort in zip(records, sorts, strict=True) if sort == "other"]
            notices += _others_notice(others) + self._unread_notice(taken)
            self.notices += [f"{name}: {notice}" for notice in dict.fromkeys(notices)]
            return
        self.passed_over += 1
        if not in_folder:
            self._empty.append(name)
            self.notices.append(f"{name}: It holds no stat block. {_NEEDS}")
        elif any(isinstance(record, Record) and _is_like_a_foe(record) for record in records):
            self.notices += [f"{name}: {notice}" for notice in _others_notice(records)]

    def check(self, *, skip_bad: bool = False) -> None:
        """Refuse, with every problem listed, unless all was read or the rest is wanted anyway."""
        if self._found and (skip_bad or not self.problems):
            return
        if not self.problems:
            where = _some(self._empty) if self._empty else counted(self.passed_over, "file")
            raise BadInput(f"There is no stat block in {where}. {_NEEDS}")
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
            self._problems.append(str(error))
        else:
            self.add(data, str(path), in_folder=in_folder)

    def _sort(self, record: Record | Creature, in_folder: bool) -> str:
        if isinstance(record, Creature):
            return "creature"
        return sort_of(record, self.rules, party=self.party, in_folder=in_folder)

    def _take(self, record: Record | Creature, file: str, notices: list[str]) -> None:
        place = f"{file}, {_place(record)}"
        said: list[str] = []
        try:
            if isinstance(record, Creature):
                creature = self.rules.verified(record)
            elif record.is_environment:
                creature = environment_of(record, self.rules, said)
            else:
                creature = creature_of(record, self.rules, said, party=self.party)
            self._keep(creature, place, notices, said)
        except WoundmarkError as error:
            problems = error.problems if isinstance(error, Unreadable) else [str(error)]
            problems = [f"{place}: {problem}" for problem in problems]
            if isinstance(record, Record) and (game := self._other_game(record)):
                self._misfits.setdefault(game, []).append(problems)
            else:
                self._problems += problems

    def _other_game(self, record: Record) -> str | None:
        """The game whose rules take a record that this one's refuse."""
        suits = [game for game in games.names() if _suits(record, ruleset(game), self.party)]
        return suits[0] if suits and self.rules.game not in suits else None

    def _keep(self, creature: Creature, place: str, notices: list[str], said: list[str]) -> None:
        """`said` are its own notices, which stand only if this telling of it is the one kept."""
        name = fold(creature.name)
        twin, where = self._found.setdefault(name, (creature, place))
        if not (kept := creature if twin is creature else fuller(twin, creature)):
            raise BadInput(f"It is also at {where}, and the two differ. Rename one.")
        if kept is creature:
            if outdated := tuple(self._said.get(name, ())):
                for kept_notices in (notices, self.notices):
                    kept_notices[:] = [notice for notice in kept_notices if not notice.endswith(outdated)]
            self._found[name], self._said[name] = (creature, place), said
            notices += said
        if twin is not creature:
            notices.append(f"{creature.name} is there twice, and comes in once, from {self._found[name][1]}.")

    def _unread_notice(self, records: list[Record | Creature]) -> list[str]:
        """Each label is named once, however many of a vault's notes have it."""
        labels = dict.fromkeys(label for r in records if isinstance(r, Record) for label in r.unread)
        new = [quoted(label) for label in labels if label not in self._unread]
        self._unread.update(labels)
        return [f"These mean nothing to woundmark, and were not read: {_some(new)}."] if new else []


def _others_notice(records: list[Record | Creature]) -> list[str]:
    """Those that are most like a stat block come first."""
    others = sorted((r for r in records if isinstance(r, Record)), key=lambda record: not _is_like_a_foe(record))
    names = [quoted(record.name) if record.name else record.place for record in others]
    return [f"Passed over {counted(len(names), 'record')} with no HP: {_some(names)}."] if names else []


def _is_like_a_foe(record: Record) -> bool:
    return record.kind == "adversary" or {"role", "evasion"} <= record.fields.keys()


def _some(names: list[str]) -> str:
    return listed([*names[:_SHOWN], f"{len(names) - _SHOWN:,} more"] if len(names) > _SHOWN else names)


def _suits(record: Record, rules: Ruleset, party: bool) -> bool:
    try:
        creature_of(record, rules, [], party=party)
    except WoundmarkError:
        return False
    return True


def _may_hold_stat_blocks(data: bytes) -> bool:
    """Whether a file that cannot be read is worth stopping for. UTF-16 has a zero beside each letter."""
    return is_workbook(data) or bool(_MENTIONS_HP.search(data.replace(b"\0", b"")))


def _place(record: Record | Creature) -> str:
    if isinstance(record, Creature):
        return quoted(record.name)
    return f"{record.place} ({quoted(record.name)[1:-1]})" if record.name else record.place
