"""The one description of a creature that options, forms and imported files all fill."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import field

from woundmark.errors import BadInput
from woundmark.rules.model.notes import Note
from woundmark.rules.model.values import Value
from woundmark.text import fold, integer, quoted, unknown


class Sheet(Value, frozen=True):
    """Whatever is not given keeps its default or, in an edit, its present value."""

    name: str | None = None
    character_class: str | None = field(default=None, name="class")
    level: int | None = None
    armor: str | None = None  # a name, or base thresholds
    shield: bool | None = None
    thresholds: str | None = None  # final, as are the next six
    hp: int | None = None
    stress: int | None = None
    hope: int | None = None
    armor_slots: int | None = None
    evasion: int | None = None
    proficiency: int | None = None
    resist: Sequence[str] = ()
    immune: Sequence[str] = ()
    vulnerable_to: Sequence[str] = ()
    reduce: int | str | None = None
    features: Sequence[str] = ()
    attack: str | None = None
    to_hit: int | str | None = None
    aspect: str | None = None
    extra_attacks: Sequence[str] = ()
    remove_attacks: Sequence[str] = ()
    adversary: bool | None = None
    death_moves: bool | None = None
    minion: int | None = None
    horde: str | None = None
    relentless: int | None = None
    tier: int | None = None
    role: str | None = None
    description: str | None = None
    notes: Sequence[Note] = ()
    auto: bool | None = None
    traits: str | None = None  # such as "agility +1, strength +2"; final
    subclass: str | None = None
    ancestry: str | None = None
    spellcast: str | None = None  # the trait
    weapon: str | None = None
    secondary: str | None = None
    environment: bool | None = None
    community: str | None = None
    transformation: str | None = None
    companion_of: str | None = None  # its ranger's name

    @classmethod
    def read(cls, texts: Mapping[str, str | Sequence[str]]) -> "Sheet":
        """Fill a sheet from text, as a form or a file holds it. Blank text is a value not given."""
        values: dict[str, Any] = {}
        for name, text in texts.items():
            if name not in FIELDS:
                raise unknown("sheet field", name, FIELDS)
            lines = text.splitlines() if isinstance(text, str) else text
            given = [line.strip() for line in lines if line.strip()]
            if given:
                values[FIELDS[name]] = _PARSERS.get(name, _text)(given, name.replace("_", " "))
        return cls(**values)


def _text(lines: list[str], _: str) -> str:
    return " ".join(lines)


def _number(lines: list[str], name: str) -> int:
    return integer(" ".join(lines), "HP" if name == "hp" else name.capitalize())


def _flag(lines: list[str], name: str) -> bool:
    if (text := fold(" ".join(lines))) in ("yes", "y", "true", "on", "x", "1"):
        return True
    if text in ("no", "n", "false", "off", "0"):
        return False
    raise BadInput(f"{name.capitalize()} must be yes or no, not {quoted(text)}.")


def _words(lines: list[str], _: str) -> tuple[str, ...]:
    return tuple(word.strip() for line in lines for word in line.replace(";", ",").split(",") if word.strip())


def _lines(lines: list[str], name: str) -> tuple[str, ...]:
    """A line with a colon is one whole feature or attack; any other is a list of names."""
    items: list[str] = []
    for line in lines:
        items += [line] if ":" in line else _words([line], name)
    return tuple(items)


def _notes(lines: list[str], _: str) -> tuple[Note, ...]:
    return tuple(map(Note.parse, lines))


# Each field's name in JSON and forms, and its name in Python.
FIELDS = dict(zip(Sheet.__struct_encode_fields__, Sheet.__struct_fields__, strict=True))
_NUMBERS = ("level", "hp", "stress", "hope", "armor_slots", "evasion", "proficiency", "minion", "relentless")
_PARSERS: dict[str, Callable[[list[str], str], object]] = {
    **dict.fromkeys((*_NUMBERS, "tier"), _number),
    **dict.fromkeys(("shield", "adversary", "death_moves", "auto", "environment"), _flag),
    **dict.fromkeys(("resist", "immune", "vulnerable_to", "remove_attacks"), _words),
    **dict.fromkeys(("features", "extra_attacks"), _lines),
    "notes": _notes,
}
