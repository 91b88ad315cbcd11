"""A form's fields as a command."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec
from starlette.datastructures import FormData

from woundmark.campaign.commands import ANY_COMMAND, Command
from woundmark.errors import BadInput
from woundmark.rules import Sheet
from woundmark.rules.notation import split_name
from woundmark.text import exactly, fold, integer, quoted, same_words, whole

Fields = dict[str, Any]
_LISTS = {
    "target": "targets", "also": "also", "boost": "boosts", "helped_by": "helpers", "use": "use", "pick": "picks",
    "die": "faces", "experience": "experience",
}  # fmt: skip
_GROUPS = ("sheet", "trait", "values", "verdict", "total", "with", "roll")
_NUMBERS = (
    "slots", "hit", "entry", "count", "group", "to_stress", "hp", "stress", "evasion", "proficiency", "hp_left",
    "stress_left", "armor_left", "hope_left", "scars", "rounds_left", "spend", "difficulty", "fear_die",
    "levels", "bonus",
)  # fmt: skip
# What a message calls a field, where the page's label is not the field's own name.
_LABELS = {
    "adjust": "The adjustment",
    "amount": "The amount",
    "armor_left": "Armor Slots left",
    "bonus": "The bonus to the roll",
    "boxes": "The number",
    "count": "The number of copies",
    "fear_die": "The d4 for Fear",
    "group": "The number of Minions",
    "hp": "HP",
    "hp_left": "HP left",
    "lasts": "Attacks to last",
    "levels": "The new level",
    "slots": "Armor Slots",
    "spend": "How much to spend",
    "to_stress": "The share for Stress",
}


def command_of(form: FormData) -> Command:
    """A blank field is one not given. A name such as `sheet.hp` or `verdict.#12` belongs to a group."""
    fields: Fields = {}
    lists: dict[str, list[str]] = defaultdict(list)
    groups: dict[str, dict[str, list[str]]] = {group: defaultdict(list) for group in _GROUPS}
    for name, value in form.multi_items():
        group, _, key = name.partition(".")
        if not (text := str(value).strip()):
            continue
        if key and group in groups:
            groups[group][key] += text.splitlines()
        elif name in _LISTS:
            lists[_LISTS[name]].append(text)
        else:
            fields[name] = _value(name, text)
    fields |= lists
    if traits := groups["trait"]:
        groups["sheet"]["traits"] = [
            ", ".join(f"{trait} {_signed(given[0], trait)}" for trait, given in traits.items())
        ]
    if difficulty := groups["sheet"].pop("difficulty", None):  # a sheet keeps it as Evasion
        groups["sheet"]["evasion"] = [str(whole(difficulty[0], "Difficulty"))]
    if groups["sheet"] or fields.get("command") in ("add", "edit"):
        fields["sheet"] = msgspec.to_builtins(Sheet.read(groups["sheet"]))
    if fields.get("command") == "set":
        fields["values"] = {key: _value(key, given[0]) for key, given in groups["values"].items()}
    elif fields.get("command") == "set-rules" and "toml" in form:
        fields["toml"] = form["toml"]  # as typed, and emptied means no house rules
    _verdicts(fields, {target: given[0] for target, given in groups["verdict"].items()})
    _roll(fields)
    _real_dice(fields, groups)
    if shape := _SHAPES.get(str(fields.get("command"))):
        shape(fields)
    try:
        return msgspec.convert(fields, ANY_COMMAND, strict=False)
    except msgspec.ValidationError as error:
        # msgspec's words are for programmers. Only the field's name is of use here.
        found = re.search(r"(?:field `|`\$\.)(\w+)", str(error))
        raise BadInput(f"{label(found[1]) if found else 'A field'} is missing or cannot be read.") from None


def _verdicts(fields: Fields, verdicts: dict[str, str]) -> None:
    """What is beside a target counts only if that target is picked."""
    targets = fields.get("targets")
    if not isinstance(targets, list):
        return
    for target in targets:
        if target in verdicts:
            said = exactly(verdicts[target], ("passed", "failed", "half"), "result called")
            verdict = "also_half" if said == "half" else said
            fields[verdict] = [*fields.get(verdict, ()), target]


def _roll(fields: Fields) -> None:
    if said := " ".join(str(fields.pop(name)) for name in ("total", "with") if name in fields):
        fields["rolled"] = said
    if "experience" in fields:  # a field may hold several, as in "2, 3" or "+2 +3"
        sizes = re.findall(r"[^\s,+]+", " ".join(fields["experience"]))
        fields["experience"] = [integer(size, "An Experience") for size in sizes]
    if "edge" in fields:
        fields[exactly(fields.pop("edge"), ("advantage", "disadvantage"), "roll with")] = 1
    if "tag_team" in fields:  # a partner, and perhaps what they join with
        fields["tag_team"], _, ability = fields["tag_team"].partition(" ")
        fields["tag_team_with"] = ability or None


def _real_dice(fields: Fields, groups: dict[str, dict[str, list[str]]]) -> None:
    """The totals of several rollers, and the faces of each roll by its key."""
    totals, results = groups["total"], groups["with"]
    if rollers := list(dict.fromkeys([*totals, *results])):
        fields["totals"] = {roller: " ".join(totals[roller] + results[roller]) for roller in rollers}
    if groups["roll"]:
        fields["dice"] = {key: " ".join(faces) for key, faces in groups["roll"].items()}


def _targets(fields: Fields) -> list[str]:
    """Those who take it all. A command's first target always does, unless nobody does."""
    targets, halved = list(fields.pop("targets", ())), fields.get("also_half", ())
    if whole_hits := [target for target in targets if target not in halved]:
        return whole_hits
    if halved:
        fields |= {"half": True, "also_half": ()}
    return targets


def _strike(first: str, actor: str | None = None) -> Callable[[Fields], None]:
    def shape(fields: Fields) -> None:
        if actor and "actor" in fields:
            fields[actor] = fields.pop("actor")
        if targets := _targets(fields):
            fields[first], *fields["also"] = targets
        elif first == "target":  # an attack can be asked about before it has one
            fields[first] = ""
        elif first not in fields:
            raise BadInput("Pick a target first.", needs="targets")

    return shape


def _hit(fields: Fields) -> None:
    _strike("name")(fields)
    if "trait" in fields or "difficulty" in fields:
        if "difficulty" not in fields:
            raise BadInput("Give the Difficulty of the reaction roll.")
        fields["reaction"] = f"{fields.pop('trait', '')}:{fields.pop('difficulty')}"


def _use(fields: Fields) -> None:
    fields |= {"targets": _targets(fields)} | ({"name": fields.pop("actor")} if "actor" in fields else {})


def _check(fields: Fields) -> None:
    if not (names := fields.pop("targets", None)):
        raise BadInput("Pick who rolls first.")
    fields["names"] = names


def _death(fields: Fields) -> None:
    fields["target"] = next(iter(fields.pop("targets", ())), None)
    if faces := fields.pop("faces", None):
        fields["dice"] = " ".join(faces)


def _rest(fields: Fields) -> None:
    fields["moves"] = [
        dict(zip(("name", "move", "ally"), pick.split(), strict=False)) for pick in fields.pop("picks", ())
    ]
    fields["dice"] = " ".join(fields.pop("faces", ())) or None


def _feature(fields: Fields) -> None:
    """A correction may be typed with the feature's name before it, as the examples are, or without."""
    feature = fields.get("feature", "")
    if "text" in fields:  # new words for it
        heading = f"{feature} - {fields.pop('kind')}" if "kind" in fields else feature
        fields["feature"] = f"{heading}: {fields.pop('text')}"
    if "plays" not in fields:
        return
    named, clauses = split_name(fields.pop("plays"))
    if named is not None and fold(named) != fold(feature) and not same_words(named, feature):
        raise BadInput(
            f"This corrects {quoted(feature)}, not {quoted(named)}. Leave that name out, or add it as a new feature."
        )
    fields["feature"] = f"{feature}: {clauses.strip()}"


def _countdown(fields: Fields) -> None:
    if looping := fields.pop("looping", None):
        fields |= {"loop": True, "change": looping}


_SHAPES: dict[str, Callable[[Fields], None]] = {
    "attack": _strike("target", "attacker"),
    "hit": _hit,
    "use": _use,
    "condition": _strike("name"),
    "mark": _strike("name"),
    "heal": _strike("name"),
    "check": _check,
    "death": _death,
    "rest": _rest,
    "feature": _feature,
    "countdown": _countdown,
}


def _value(name: str, text: str) -> int | str:
    return integer(text, label(name)) if name in _NUMBERS else text


def _signed(text: str, trait: str) -> str:
    return f"{integer(text, trait.title()):+}"


def label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()
