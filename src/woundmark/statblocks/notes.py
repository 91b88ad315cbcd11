"""A record's features as text, from a list, a mapping, one cell or numbered columns."""

import re
from typing import Any

from woundmark import limits
from woundmark.rules import Note, Ruleset
from woundmark.statblocks import foundry, values
from woundmark.statblocks.fields import squeezed
from woundmark.statblocks.records import Record
from woundmark.text import fold, in_range


def notes_of(record: Record, rules: Ruleset) -> tuple[list[Note], list[str]]:
    """Its features in prose, and those that only name one of the game's presets."""
    numbered = [parts[""] if list(parts) == [""] else [parts] for parts in record.numbered_notes.values()]
    items = [item for group in record.notes + numbered for item in _items(group)]
    in_range(len(items), "The number of features", 0, limits.NOTES)
    notes, presets = [], []
    for item in items:
        if record.exact and isinstance(item, dict):
            notes.append(Note(values.verbatim(item.get("name", "Note")), values.verbatim(item.get("text"))))
        elif isinstance(item, dict):
            notes.append(_from_parts(item, record))
        elif line := values.prose(item):
            names = [fold(name).replace(" ", "-") for name in re.split("[,;]", line)]
            if all(name in rules.presets for name in names):
                presets += names
            else:
                note = Note.parse(line)
                notes.append(Note(_heading(note.name), note.text))
    return notes, presets


def _items(group: Any) -> list[Any]:
    if isinstance(group, list):
        return group
    if isinstance(group, dict):
        if "name" in group:
            return [group]
        return [
            {"name": name, **item} if isinstance(item, dict) else {"name": name, "text": item}
            for name, item in group.items()
        ]
    items: list[str] = []
    for line in values.given(group).splitlines():
        # A line with no name of its own carries on the feature above, and stays under its conditions.
        if items and ":" in items[-1] and ":" not in line:
            items[-1] += f" {line}"
        else:
            items.append(line)
    return items


def _from_parts(item: dict[str, Any], record: Record) -> Note:
    if isinstance(item.get("system"), dict):  # where Foundry keeps all but the name
        item = item | item["system"]
    parts = {squeezed(label): value for label, value in item.items()}
    if len(item) == 1 and not parts.keys() & {"name", "text", "desc", "description"}:
        ((name, said),) = item.items()  # YAML reads "- Name: text" as a mapping
        parts = {"name": name, "text": said}

    def part(*labels: str) -> str:
        for label in labels:
            if parts.get(label):
                return values.prose(foundry.looked_up(values.text(parts[label]), record.source))
        return ""

    heading = part("name", "title", "") or "Note"
    if detail := part("namedetail"):
        heading += f" ({detail})"
    if (kind := part("featureform", "type")) not in ("", "feature"):
        heading += f" - {kind[0].upper()}{kind[1:]}"
    uses = part("uses")
    said = [uses and f"Uses: {uses}.", part("cost"), part("text", "desc", "description", "effect"), part("flavor")]
    return Note(_heading(heading), " ".join(filter(None, said)))


def _heading(typed: str) -> str:
    """`Name - Kind`, however the file sets the kind apart."""
    typed = re.sub(r" \((passive|action|reaction)\)$", r" - \1", typed, flags=re.IGNORECASE)
    return typed.replace(" – ", " - ").replace(" — ", " - ")
