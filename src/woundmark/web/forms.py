"""A form's fields as a command."""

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
    if fields.get("command") in ("add", "edit"):
        fields["sheet"] = msgspec.to_builtins(Sheet.read(sheet))
    elif fields.get("command") == "set":
        fields["values"] = values
    try:
        return msgspec.convert(fields, ANY_COMMAND, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"The form is not complete: {error}.") from None


def _value(name: str, text: str) -> int | str:
    return whole(text, name.replace("_", " ").capitalize(), 0, limits.INTEGER) if name in _NUMBERS else text
