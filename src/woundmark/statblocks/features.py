"""A record's features as its file prints them, from a list, a mapping, one cell or numbered columns."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.rules import Ruleset
from woundmark.statblocks import foundry, values
from woundmark.statblocks.fields import FEATURE_KINDS, squeezed
from woundmark.statblocks.prices import Cost, Uses, cost_of, uses_of
from woundmark.statblocks.records import Record
from woundmark.text import fold, in_range

_KIND_IN_NAME = re.compile(
    r"(?P<name>.+?)(?: ?[-–—] ?|: | [(\[])(?P<kind>passive|(?:fear )?(?:re)?action)[)\]]?(?:: ?(?P<limit>.+)|[:.]?)",
    re.IGNORECASE,
)
_KIND_FIRST = re.compile(r"(?P<kind>passive|(?:re)?action)(?: [-–—]|:) (?P<name>.+)(?P<limit>)", re.IGNORECASE)
_COUNTDOWN = re.compile(r"(?P<limit>[\w -]{0,30}countdown \([^():]*\)): ?(?P<text>.*)", re.IGNORECASE)
_BARE_NAME = re.compile(r"[A-Z][\w'’-]*(?: (?:(?:of|the|and|in|to) ){0,2}[A-Z][\w'’-]*){0,4}")  # such as "Death Roll"
NO_LABEL = "-"
REWORDED, CONFIRMED = "reworded", "confirmed"
_TRAITS = ("minion", "horde", "relentless")
_NAME = ("name", "title", "label", "")
_TEXT = ("text", "desc", "description", "effect", "body", "content", "entries", "details", "rules")
_KIND = ("featureform", "kind", "type", "featuretype", "actiontype", "activationtype", "category")
_NUMBER = ("value", "amount", "number", "count", "parameter", "param", "x", "rating", "damage", "dice")


class PrintedFeature(Struct, frozen=True):
    """All that any format says of one feature. Nothing here comes from reading its text."""

    name: str  # with a trait's number, as in "Minion (3)", and without its kind
    kind: str = ""  # in lower case: "action", "passive", "reaction", or whatever else is printed
    text: str = ""
    cost: Cost | None = None
    uses: Uses | None = None
    limit: str = ""  # printed after the kind, as in "Countdown (Loop 4)"
    line: str = ""  # as the GM typed it, in place of whatever the text says
    status: str = ""  # in an export: whether the GM reworded it, confirmed it, or both

    @property
    def label(self) -> str:
        return ": ".join(filter(None, [self.kind.capitalize(), self.limit]))


def features_of(record: Record, rules: Ruleset) -> tuple[list[PrintedFeature], list[str]]:
    """Its features in prose, and those that only name one of the game's presets."""
    items = [item for kind, group in record.feature_groups for item in _items(group, kind)]
    in_range(len(items), "The number of features", 0, limits.ABILITIES)
    features, presets = [], []
    for item, kind in items:
        if record.exact and isinstance(item, dict):
            features.append(_as_exported(item))
        elif isinstance(item, dict):
            features.append(_from_parts(item, kind, record))
        elif line := values.prose(item):
            names = [name.strip() for name in re.split("[,;]", line)]
            if ":" not in line and all(_is_preset(name, rules) for name in names):
                presets += names
            else:
                features.append(from_line(line, kind))
    return features, presets


def _is_preset(name: str, rules: Ruleset) -> bool:
    return any(fold(name).replace(*swap) in rules.book.presets for swap in ("- ", " -"))


def _items(group: Any, kind: str) -> Iterator[tuple[Any, str]]:
    """Each feature, with the kind that it is filed under."""
    if isinstance(group, list):
        yield from ((item, kind) for item in group)
    elif isinstance(group, dict) and "name" in map(squeezed, group):
        yield group, kind
    elif isinstance(group, dict):
        for name, item in group.items():
            if isinstance(item, list | dict) and (filed := FEATURE_KINDS.get(squeezed(name))):
                yield from _items(item, filed)
            else:
                yield {"name": name, **item} if isinstance(item, dict) else {"name": name, "text": item}, kind
    else:
        lines: list[str] = []
        for line in values.given(group).replace("<br>", "\n").splitlines():
            # A line with no name of its own carries on the feature above, and stays under its conditions.
            if lines and ":" in lines[-1] and ":" not in line:
                lines[-1] += f" {line}"
            else:
                lines.append(line)
        yield from ((line, kind) for line in lines)


def _as_exported(item: dict[str, Any]) -> PrintedFeature:
    heading, text = values.verbatim(item.get("name", "Note")), values.verbatim(item.get("text"))
    if "kind" in item or "line" in item or "status" in item:
        label = values.verbatim(item.get("kind"))
        line, status = values.verbatim(item.get("line")), values.verbatim(item.get("status"))
        return PrintedFeature(heading, text=text, limit="" if label == NO_LABEL else label, line=line, status=status)
    feature = _named(heading, "", text)  # the first format had the kind in the name
    return feature if f"{feature.name} - {feature.label}" == heading else PrintedFeature(heading, text=text)


def from_line(line: str, kind: str) -> PrintedFeature:
    heading, colon, text = line.removeprefix("- ").removeprefix("• ").partition(":")
    is_name = _BARE_NAME.fullmatch(heading) or _KIND_IN_NAME.fullmatch(heading)
    if not (colon or is_name or heading.casefold().startswith(_TRAITS)):
        return PrintedFeature("Note", kind, line)
    if len(heading) > limits.NAME:
        return PrintedFeature("Note", kind, line)
    if countdown := _COUNTDOWN.fullmatch(text.strip()):
        heading, text = f"{heading}: {countdown['limit']}", countdown["text"]
    return _named(heading.strip(), kind, text.strip())


def _from_parts(item: dict[str, Any], kind: str, record: Record) -> PrintedFeature:
    if isinstance(item.get("system"), dict):  # where Foundry keeps all but the name
        item = item | item["system"] | foundry.price(item["system"])
    parts = {squeezed(label): value for label, value in item.items()}
    if len(item) == 1 and parts.keys().isdisjoint((*_NAME, *_TEXT)):
        ((name, said),) = item.items()  # YAML reads "- Name: text" as a mapping
        parts = {"name": name, "text": said}

    def part(*labels: str) -> str:
        for label in labels:
            if parts.get(label) and not isinstance(parts[label], bool):
                return values.prose(foundry.looked_up(values.text(parts[label]), record.source))
        return ""

    heading = part(*_NAME) or "Note"
    detail = part("namedetail")
    if not detail and heading.casefold().partition(" - ")[0] in _TRAITS:
        detail = part(*_NUMBER)
    if detail:
        name, dash, rest = heading.partition(" - ")
        heading = f"{name} ({detail.strip('()')}){dash}{rest}"
    if (stated := part(*_KIND)) and stated.casefold() != "feature":
        kind = stated
    # A price in words is often the start of the sentence, and one that is not understood must not be lost.
    cost, uses = cost_of(parts), uses_of(parts)
    text = part(*_TEXT)
    price = part("cost") if isinstance(parts.get("cost"), str) and values.given(parts["cost"]) else ""
    limit = part("uses") if uses is None and isinstance(parts.get("uses"), str) else ""
    if text[:1].islower():
        is_in_text = fold(text).startswith(fold(price))
    else:
        is_in_text = cost is not None or fold(price) in fold(text)
    said = [f"Uses: {limit}." if limit else "", "" if is_in_text else price, text, part("flavor")]
    feature = _named(heading, kind, " ".join(filter(None, said)), cost, uses)
    return replace(feature, line=values.given(parts["line"])) if isinstance(parts.get("line"), str) else feature


def _named(heading: str, kind: str, text: str, cost: Cost | None = None, uses: Uses | None = None) -> PrintedFeature:
    """However the file sets the kind apart from the name."""
    kind, _, limit = kind.partition(":")
    if len(heading) <= limits.LINE and (found := _KIND_IN_NAME.fullmatch(heading) or _KIND_FIRST.fullmatch(heading)):
        heading, kind, limit = found["name"], found["kind"], found["limit"] or limit
    if heading.casefold().startswith(_TRAITS):
        heading = values.hyphened(heading)
    return PrintedFeature(heading.strip(), kind.strip().casefold(), text, cost, uses, limit.strip())
