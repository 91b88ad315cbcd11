"""A form's fields as a command."""

import re
from collections import defaultdict
from typing import Any

import msgspec
from starlette.datastructures import FormData

from woundmark import limits
from woundmark.campaign.commands import ANY_COMMAND, Command
from woundmark.errors import BadInput
from woundmark.rules import Sheet
from woundmark.text import exactly, whole

_ROLES = ("also", "also_half", "overflow")
_NUMBERS = (
    "boxes", "slots", "hit", "entry", "count", "group", "advantage", "disadvantage", "to_stress", "hp", "stress",
    "evasion", "proficiency", "hp_left", "stress_left", "armor_left", "hope_left", "scars", "rounds_left",
)  # fmt: skip
_LABELS = {"boxes": "The number", "count": "The number of copies", "amount": "Damage", "hp": "HP", "hp_left": "HP left"}


def command_of(form: FormData) -> Command:
    """A blank field is one not given. `sheet.*` fill a sheet, `values.*` what is set by hand, `pick` a rest."""
    fields: dict[str, Any] = {}
    values: dict[str, int | str] = {}
    sheet: dict[str, list[str]] = defaultdict(list)
    lists: dict[str, list[Any]] = defaultdict(list)
    for name, value in form.multi_items():
        group, _, key = name.rpartition(".")
        if not (text := str(value).strip()):
            continue
        if group == "sheet":
            sheet[key] += text.splitlines()
        elif group == "values":
            values[key] = _value(key, text)
        elif group == "role":  # what one creature is to a hit: role.#12=also
            lists[exactly(text, _ROLES, "part in a hit called")].append(key)
        elif name == "pick":
            lists["moves"].append(dict(zip(("name", "move", "ally"), text.split(), strict=False)))
        elif name == "use":
            lists[name].append(text)
        else:
            fields[name] = _value(name, text)
    fields |= lists
    _halve_one(fields)
    if fields.get("command") in ("add", "edit"):
        fields["sheet"] = msgspec.to_builtins(Sheet.read(sheet))
    elif fields.get("command") == "set":
        fields["values"] = values
    elif fields.get("command") == "set-rules" and "toml" in form:
        fields["toml"] = form["toml"]  # as typed, and emptied means no house rules
    try:
        return msgspec.convert(fields, ANY_COMMAND, strict=False)
    except msgspec.ValidationError as error:
        # msgspec's words are for programmers. Only the field's name is of use here.
        found = re.search(r"(?:field `|`\$\.)(\w+)", str(error))
        raise BadInput(f"{_label(found[1]) if found else 'A field'} is missing or cannot be read.") from None


def _halve_one(fields: dict[str, Any]) -> None:
    """A form's Half is its first target's own, and a command's is everyone's. So one who takes it all goes first."""
    first = "target" if "target" in fields else "name"
    if fields.get("half") == "true" and first in fields and isinstance(fields.get("also"), list):
        fields["also_half"] = [fields[first], *fields.get("also_half", [])]
        fields[first], *fields["also"] = fields["also"]
        del fields["half"]


def _value(name: str, text: str) -> int | str:
    most = limits.INTEGER if name in ("hit", "entry") else limits.NUMBER  # the page fills in those two itself
    return whole(text, _label(name), 0, most) if name in _NUMBERS else text


def _label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()
