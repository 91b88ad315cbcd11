"""The one set of value parsers: whatever a file holds, as the text that a `Sheet` reads."""

import html
import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules import Thresholds
from woundmark.text import MINUS_SIGNS, quoted

_MISSING = ("", "none", "null", "n/a", "na", *MINUS_SIGNS)
_NO_THRESHOLD = (*_MISSING, "0", "9007199254740991")
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(rf"\d+[-/.]\d+[-/.]\d+.*|.*\b(?:{_MONTH}).*|\d+\.\d+\.|[3-5]\d{{4}}", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*+|(?<!\w)_+|_+(?!\w)|`")
_LINK = re.compile(r"\[\[(?:/r |[^\[\]|]*\|)?([^\[\]]*)\]\]|@\w+\[[^\[\]]*\]\{([^{}]*)\}|\[([^\[\]]*)\]\([^()]*\)")
_SMALL_WORDS = re.compile(r"(?<=\w )(?:Of|The|And|In|On|A|An|To|From|With)(?= )|(?<=\w['’])S\b")


def text(value: Any) -> str:
    """A cell or a scalar, as it would be typed."""
    if isinstance(value, str):
        if len(value) > limits.PROSE:
            raise OverLimit(f"It is longer than {limits.PROSE:,} characters.")
        return value.strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else str(value)
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return "\n".join(map(text, value))
    if isinstance(value, date | time):
        raise _became_date(str(value).removesuffix(" 00:00:00"))
    if value is None:
        return ""
    raise BadInput("It must be text or a number, not a list or a table.")


def given(value: Any) -> str:
    """Text, or nothing for any of the ways to write "none"."""
    return "" if (found := text(value)).casefold() in _MISSING else found


def number(value: Any) -> str:
    return re.sub(r"[.,]0+$", "", given(value))


def prose(value: Any) -> str:
    """Text with no HTML, Markdown, links or line breaks."""
    found = text(value)
    if "[" in found:
        found = _LINK.sub(lambda link: link[1] or link[2] or link[3] or "", found)
    if "<" in found or "*" in found or "_" in found or "`" in found:
        found = _MARKUP.sub(lambda mark: " " * bool(re.match(r"</?(?:p|br|li|div)\b", mark[0])), found)
    return " ".join(html.unescape(found).split())


def title(value: Any) -> str:
    """A name, out of the capitals that print puts it in."""
    found = " ".join(text(value).split())
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), found.title()) if found.isupper() else found


def thresholds(value: Any) -> str:
    found = "/".join(map(text, value)) if isinstance(value, list) else text(value)
    if _DATE.fullmatch(found):
        raise _became_date(found)
    if found.casefold() in _MISSING:
        return "none"
    return str(Thresholds.parse("/".join(map(threshold, found.split("/")))))


def threshold(value: Any) -> str:
    return "none" if (found := number(value)) in _NO_THRESHOLD else found


def experience(value: Any) -> str:
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return ", ".join(filter(None, map(_one_experience, items)))


def damage_parts(value: Any) -> str:
    """Foundry's damage: a list of parts in old files, and one main part in new ones."""
    parts = [part for part in (value if isinstance(value, list) else [value]) if isinstance(part, dict)]
    parts = [part for part in parts if part.get("applyTo", "hitPoints") == "hitPoints"]
    if len(parts) != 1 or not isinstance(dice := parts[0].get("value"), dict):
        raise BadInput("It must have exactly one part that costs Hit Points.")
    custom, bonus = dice.get("custom"), number(dice.get("bonus"))
    if isinstance(custom, dict) and custom.get("enabled"):
        formula = text(custom.get("formula"))
    else:
        formula = f"{number(dice.get('flatMultiplier', 1))}{text(dice.get('dice'))}+{bonus or 0}".replace("+-", "-")
    return f"{formula} {'direct' * bool(parts[0].get('direct'))} {'/'.join(text(parts[0].get('type')).split())}"


def looked_up(description: str, name: str, values: Mapping[Any, Any]) -> str:
    """Fill in Foundry's references to the creature's own data."""

    def fill(reference: re.Match[str]) -> str:
        found: Any = values
        for key in reference[1].split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        return name if reference[1] == "name" else str(found) if isinstance(found, str | int) else ""

    return re.sub(r"@Lookup\[@([\w.]+)\]", fill, description) if "@" in description else description


def _one_experience(item: Any) -> str:
    if not isinstance(item, dict):
        return prose(item)
    bonus = number(item.get("modifier", item.get("value")))
    return f"{prose(item.get('name'))} {'+' * bonus[:1].isdigit()}{bonus}".strip()


def _became_date(shown: str) -> BadInput:
    return BadInput(
        f"A spreadsheet has turned it into a date, {quoted(shown)}. "
        "Format the column as text and type it again, or give Major and Severe a column each."
    )
