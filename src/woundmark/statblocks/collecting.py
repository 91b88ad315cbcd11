"""Records as creatures, each name once, with what was wrong and what the user should know."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules import Creature, Ruleset, games
from woundmark.rules.ruleset import ruleset
from woundmark.statblocks.characters import companions
from woundmark.statblocks.creatures import creature_of
from woundmark.statblocks.duplicates import fuller
from woundmark.statblocks.environments import environment_of
from woundmark.statblocks.markup import plain
from woundmark.statblocks.records import Record, Unreadable
from woundmark.text import fold, quoted

_ADD_COMPANION = "Import the two together, or add the companion by hand."


class Collection:
    def __init__(self, rules: Ruleset, *, party: bool) -> None:
        self._rules, self._party = rules, party
        self._found: dict[str, tuple[Creature, str]] = {}  # by name, with where each came from
        self._note_sizes: dict[str, int] = {}  # by name, how many fields the note that it came from has
        self._rangers: dict[str, tuple[Record, str]] = {}  # by name, with its file: who may have a companion
        self._companions: list[tuple[Record, str]] = []  # those that wait for their ranger, likewise
        self._notices: list[tuple[str, str]] = []  # each with the place of its creature, or ""
        self._problems: list[str] = []
        self._misfits: dict[str, list[list[str]]] = {}  # by another game, the problems of each record that suits it

    @property
    def creatures(self) -> list[Creature]:
        return [creature for creature, _ in self._found.values()]

    @property
    def notices(self) -> list[str]:
        """Of a creature that came twice, only those of the one that was kept."""
        kept = {"", *(place for _, place in self._found.values())}
        notices = [notice for place, notice in self._notices if place in kept]
        for ranger, file in self._rangers.values():
            if "companion" in ranger.fields:
                notices.append(f"{file}: {ranger.name} has a companion that is not described. {_ADD_COMPANION}")
        return list(dict.fromkeys(notices + self._without_rangers()))

    @property
    def problems(self) -> list[str]:
        """If most records are another game's, that is one problem."""
        problems = self._problems + ([] if self._found else self._without_rangers())
        for game, records in self._misfits.items():
            if len(records) > max(1, len(self._found)):
                problems.append(
                    f"{len(records):,} stat blocks are for {game}, and this campaign is {self._rules.game}. "
                    f"Import them into a campaign of that game. The first is {records[0][0]}"
                )
            else:
                problems += [problem for record in records for problem in record]
        return problems

    def note(self, file: str, notices: list[str], place: str = "") -> None:
        self._notices += [(place, f"{file}: {notice}") for notice in notices]

    def take(self, record: Record | Creature, file: str, source: str = "") -> None:
        """`source` is what the library will call the file."""
        if isinstance(record, Record) and record.kind == "companion":
            self._companions.append((record, file))
            return
        place = f"{file}, {_place(record)}"
        notices: list[str] = []
        try:
            creature = self._creature(record, notices)
            if isinstance(record, Record):
                creature = replace(creature, sources=_sources(record, source))
            note_size = len(record.fields) if isinstance(record, Record) and record.is_a_note else 0
            self._keep(creature, file, place, notices, note_size)
            if isinstance(record, Record) and self._found[fold(creature.name)][0] is creature:
                self._note_ranger(record, creature, file)
        except WoundmarkError as error:
            problems = error.problems if isinstance(error, Unreadable) else [str(error)]
            problems = [f"{place}: {problem}" for problem in problems]
            if isinstance(record, Record) and (game := self._other_game(record)):
                self._misfits.setdefault(game, []).append(problems)
            else:
                self._problems += problems

    def pair_up(self) -> None:
        """Bring in each companion whose ranger has come in. If there is only one of each, no names are needed."""
        is_plain = len(self._rangers) == len(self._companions) == 1
        for name, (ranger, file) in list(self._rangers.items()):
            apart = [pair for pair in self._companions if is_plain or companions.belongs_to(pair[0], ranger)]
            if described := companions.within(ranger):
                self._add_companion(described, name, file)
            elif apart:
                self._companions.remove(apart[0])
                self._add_companion(apart[0][0], name, apart[0][1])

    def _note_ranger(self, record: Record, creature: Creature, file: str) -> None:
        self._rangers.pop(fold(creature.name), None)
        may_have_one = "companion" in record.fields or creature.build.subclass == "beastbound"
        if may_have_one and creature.is_character and self._rules.companions and not record.exact:
            self._rangers[fold(creature.name)] = (record, file)

    def _add_companion(self, record: Record, ranger_name: str, file: str) -> None:
        """One that cannot be read does not keep its ranger out."""
        del self._rangers[ranger_name]
        ranger, where = self._found[ranger_name]
        notices: list[str] = []
        try:
            ranger, companion = companions.paired(self._rules, record, ranger, notices)
            self._keep(companion, file, f"{file}, {_place(record)}", [f"{companion.name} {n}" for n in notices], 0)
        except WoundmarkError as error:
            self.note(file, [f"{ranger.name} comes in without their companion. {error}"])
        else:
            self._found[ranger_name] = (ranger, where)

    def _without_rangers(self) -> list[str]:
        return [
            f"{file}: {record.name or record.place} is a companion, and its ranger is not here. {_ADD_COMPANION}"
            for record, file in self._companions
        ]

    def _creature(self, record: Record | Creature, notices: list[str]) -> Creature:
        if isinstance(record, Creature):
            return self._rules.verified(record)
        if record.is_environment:
            return environment_of(record, self._rules, notices)
        return creature_of(record, self._rules, notices, party=self._party)

    def _keep(self, creature: Creature, file: str, place: str, notices: list[str], note_size: int) -> None:
        name = fold(creature.name)
        earlier, where = self._found.setdefault(name, (creature, place))
        kept: Creature | None = creature
        if earlier is not creature and note_size and self._note_sizes[name]:
            # A vault has many notes about a character, and the fullest is the sheet.
            kept = creature if note_size > self._note_sizes[name] else earlier
        elif earlier is not creature:
            kept = fuller(earlier, creature)
        if kept is None:
            raise BadInput(f"It is also at {where}, and the two differ. Rename one.")
        if kept is creature:
            self._found[name] = (creature, place)
            self._note_sizes[name] = note_size
            self.note(file, notices, place)
        if earlier is not creature:
            self.note(file, [f"{creature.name} is there twice, and comes in once, from {self._found[name][1]}."])

    def _other_game(self, record: Record) -> str | None:
        """The game whose rules take a record that this one's refuse."""
        suits = [game for game in games.names() if _suits(record, ruleset(game), self._party)]
        return suits[0] if suits and self._rules.game not in suits else None


def _sources(record: Record, file: str) -> tuple[str, ...]:
    """The book that it names, and its file. What woundmark exported has its own, a line each."""
    stated = record.fields["book"].value if "book" in record.fields else ""
    names = stated.splitlines() if record.exact else [plain(stated[: limits.LINE]), file]
    printable = ["".join(filter(str.isprintable, name))[: limits.LINE].strip() for name in names[:2]]
    return tuple(filter(None, printable))


def _suits(record: Record, rules: Ruleset, party: bool) -> bool:
    try:
        creature_of(record, rules, [], party=party)
    except WoundmarkError:
        return False
    return True


def _place(record: Record | Creature) -> str:
    if isinstance(record, Creature):
        return quoted(record.name)
    return f"{record.place} ({quoted(record.name)[1:-1]})" if record.name else record.place
