"""From files, folders and pasted text to creatures, with an account of everything that did not come in."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import msgspec

from woundmark import limits
from woundmark.errors import BadInput, OverLimit, StorageError, WoundmarkError
from woundmark.files import decode, read_bytes
from woundmark.rules import Creature, Ruleset
from woundmark.statblocks.creatures import Unreadable, creature_of
from woundmark.statblocks.fields import Record, core_count, gather
from woundmark.statblocks.formats import printed, tables, trees
from woundmark.statblocks.writing import FORMAT, MARK
from woundmark.text import counted, fold, quoted

_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".json", ".yaml", ".yml", ".md", ".markdown")
_MENTIONS_HP = re.compile(rb"\bhp\W|hit.?points", re.IGNORECASE)


class Reading:
    """Add any number of sources, then `check` that nothing was wrong and take the `creatures`."""

    def __init__(self, rules: Ruleset, *, party: bool = False) -> None:
        """With `party`, every record is a character."""
        self.rules, self.party = rules, party
        self.problems: list[str] = []
        self.notices: list[str] = []
        self.passed_over = 0  # files in folders that hold no stat block
        self._found: dict[str, tuple[Creature, str]] = {}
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
        in_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises for a name that is too long
        for file in progress(_files(path)) if in_folder else [path]:
            if in_folder and file.suffix.lower() not in _SUFFIXES:
                self.passed_over += 1
                continue
            try:
                data = read_bytes(file, limits.FILE_BYTES)
            except (StorageError, OverLimit) as error:
                self.problems.append(str(error))
            else:
                self.add(data, str(file), in_folder=in_folder)

    def add(self, data: bytes, name: str, *, in_folder: bool = False) -> None:
        """The bytes of one file. Its name's ending says the format; without one, its content does."""
        self._bytes += len(data)
        if len(data) > limits.FILE_BYTES or self._bytes > limits.IMPORT_BYTES:
            raise OverLimit(f"An import takes {limits.FILE_BYTES:,} bytes a file, and {limits.IMPORT_BYTES:,} in all.")
        notices: list[str] = []
        try:
            records = self._records(data, name, notices)
        except WoundmarkError as error:
            if in_folder and not isinstance(error, OverLimit) and not _MENTIONS_HP.search(data):
                self.passed_over += 1
            else:
                self.problems.append(f"{name}: {error}")
            return
        if len(self._found) + len(records) > limits.LIBRARY:
            raise OverLimit(f"An import takes at most {limits.LIBRARY:,} creatures.")
        if any(isinstance(r, Creature) or r.problem or core_count(gather(r.values)) > in_folder for r in records):
            for record in records:
                self._take(record, name, notices)
            self.notices += [f"{name}: {notice}" for notice in dict.fromkeys(notices)]
        elif in_folder:
            self.passed_over += 1
        else:
            self.problems.append(f"{name}: It holds no stat block. Each needs a Name, and HP or a Class.")

    def check(self, *, skip_bad: bool = False) -> None:
        """Refuse, with every problem listed, unless all was read or the rest is wanted anyway."""
        if self.problems and not (skip_bad and self._found):
            readable = f" The other {counted(len(self._found), 'creature')} can be imported alone." * bool(self._found)
            listing = "".join("\n  " + problem.replace("\n", "\n  ") for problem in self.problems)
            heading = f"Nothing was imported, because of {counted(len(self.problems), 'problem')}:"
            raise BadInput(f"{heading}{listing}\n{readable.strip()}".strip(), needs="skip_bad" if readable else None)
        if not self._found:
            raise BadInput(
                f"No stat block was found, in {counted(self.passed_over, 'file')}. Each needs a Name and HP."
            )

    def _records(self, data: bytes, name: str, notices: list[str]) -> list[Record] | list[Creature]:
        suffix, stem = Path(name).suffix.lower(), Path(name).stem
        if suffix in (".xls", ".ods", ".pdf", ".docx", ".numbers"):
            raise BadInput("woundmark cannot read this format. Save it as XLSX or CSV, or paste its text.")
        if data[:4] == b"PK\x03\x04":
            return list(tables.from_workbook(data, notices))
        text = decode(data, "It")
        if suffix == ".json" or (suffix not in _SUFFIXES[5:] and re.match(r'\s*(?:\[\s*)?\{\s*"', text)):
            tree = trees.load_json(text)
            return self._own(tree) if isinstance(tree, dict) and MARK in tree else list(trees.from_tree(tree))
        if suffix in (".yaml", ".yml"):
            return list(trees.from_tree(trees.load_yaml(text), name=stem))
        if suffix in (".csv", ".tsv", ".tab"):
            return list(tables.from_text(text, notices))
        return list(_by_content(text, stem if suffix else "", suffix in (".md", ".markdown"), notices))

    def _own(self, tree: dict[str, object]) -> list[Creature]:
        if tree[MARK] != FORMAT:
            raise BadInput("It was exported by a newer woundmark. Upgrade to read it.")
        if tree.get("game") != self.rules.game:
            raise BadInput(
                f"Its creatures are for {quoted(str(tree.get('game')))}, and this campaign is {self.rules.game}."
            )
        try:
            return msgspec.convert(tree.get("creatures"), list[Creature])
        except msgspec.ValidationError as error:
            raise BadInput(f"{error}.") from None

    def _take(self, record: Record | Creature, name: str, notices: list[str]) -> None:
        place = f"{name}, {quoted(record.name) if isinstance(record, Creature) else record.place}"
        try:
            if isinstance(record, Creature):
                creature = self.rules.verified(record)
            else:
                creature = creature_of(record, self.rules, notices, party=self.party)
        except Unreadable as error:
            who = f" ({quoted(error.name)[1:-1]})" if error.name else ""
            self.problems += [f"{place}{who}: {problem}" for problem in error.problems]
        except WoundmarkError as error:
            self.problems.append(f"{place}: {error}")
        else:
            twin, where = self._found.setdefault(fold(creature.name), (creature, place))
            if twin != creature:
                self.problems.append(f"{place}: {creature.name} is also at {where}, and the two differ. Rename one.")
            elif twin is not creature:
                notices.append(f"{creature.name} is there twice, and comes in once.")


def _by_content(text: str, name: str, markdown: bool, notices: list[str]) -> Iterator[Record]:
    if markdown or re.search(r"^(?:#+ |```|---\s*$|> |\|)|\*\*", text, re.MULTILINE):
        from woundmark.statblocks.formats.markdown import from_markdown

        if records := list(from_markdown(text, name, notices)):
            return iter(records)
    if not markdown and (records := list(tables.from_text(text, notices))):
        return iter(records)
    if not markdown and re.search(r"^[ -]*name:", text, re.MULTILINE | re.IGNORECASE):
        return trees.from_tree(trees.load_yaml(text))
    return iter(()) if markdown else printed.from_pdf_text(text)


def _files(folder: Path) -> list[Path]:
    """Hidden files and folders are a program's own, such as a vault's settings and its trash."""

    def refuse(error: OSError) -> None:
        raise StorageError(f"Cannot read {error.filename}: {error.strerror}.")

    found: list[Path] = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [path for name in sorted(files) if name[0] not in ".~" and (path := Path(parent, name)).is_file()]
        if len(found) > limits.IMPORT_FILES:
            raise OverLimit(f"{folder} holds more than {limits.IMPORT_FILES:,} files. Name a folder inside it.")
    return found
