"""The one set of value parsers: whatever a file holds, as the text that a `Sheet` reads."""

import re
import unicodedata
from datetime import date, time
from typing import Any, Literal

from woundmark import limits
from woundmark.dice import parse, parse_damage
from woundmark.errors import BadInput, OverLimit
from woundmark.rules import Thresholds
from woundmark.statblocks.cells import Unsaved
from woundmark.statblocks.markup import plain
from woundmark.text import MINUS_SIGNS, quoted, whole

_MISSING = ("", "none", "null", "n/a", "na", *MINUS_SIGNS)
_NO_THRESHOLD = ("", "0", "9007199254740991")  # the last is JavaScript's largest whole number
_DATE = re.compile(
    r"^\d+[-/.]\d+[-/.]\d|^\d+\.\d+\.$"  # 2025-08-15, 8/15/25, 15.08.
    r"|\b(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"  # 15-Aug
    r"|^[3-5]\d{4}$",  # a count of days
    re.IGNORECASE,
)
_FRACTION = re.compile(r"(\d{1,9}) ?(?:/|of) ?(\d{1,9})")
BOX = r"\[[ xX]?\]|[○◯●□■☐☑☒⬜◻◇◆]"
_BOXES = re.compile(BOX)
_BETWEEN_THRESHOLDS = re.compile(r"[/|;\n]|, |(?<=\d) ?[-–] ?(?=\d)")
_THRESHOLD_LABELS = re.compile(r"^major\b:?|[ ,/|;]*\bsevere\b:?", re.IGNORECASE)
_LABELS_AFTER = re.compile(r"(\d+)\+? \(?major\)?[ ,/|;]+(\d+)\+? \(?severe\)?", re.IGNORECASE)
_TYPE_IN_BRACKETS = re.compile(r"(?<=\d) ?\(([a-z/ ]+)\)$", re.IGNORECASE)
LOSSES = {"stress": "target marks {} stress", "hope": "target loses {} hope", "armor": "target marks {} slot"}
_LOSS = re.compile(  # "1 Stress", or the end of "1d6 phy and 1 Stress"
    r"(?:^|(?<=: )|(?P<after>(?<=[a-z]) ?\+ ?| \+ |,? (?:and|plus|&) |, ))(?:(?:the )?target )?(?:marks? |loses? )?"
    r"(?P<amount>\d*d\d+(?:\+\d+)?|\d+|an?) (?:direct )?(?P<track>stress|hope)(?: damage)?(?: (?:phy|mag)\w*)?(?=,|$)",
    re.IGNORECASE,
)
_BETWEEN_ITEMS = re.compile(r"[,;\n](?![^\[(]{0,200}[\])])")
_HYPHENS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_SMALL_WORD = re.compile(r"(?<=\w )(?:Of|The|And|In|On|A|An|To|From|With)(?= )|(?<=\w['’])S\b")
_MARKED_UP = re.compile(r"\*\*.+\*\*|\[\[.+\]\]|<(\w+)\b.*</\1>")
_ROMAN_NUMERAL = re.compile(r"\b[IVX][ivx]+$")
# The rulebook's PDF prints some digits as private glyphs, and they survive in files made from it.
_GLYPH_DIGIT = re.compile("[\ue541-\ue549]")


def text(value: Any) -> str:
    """A cell or a scalar, as it would be typed. A list has an item a line."""
    match value:
        case str():
            if len(value) > limits.PROSE:
                raise OverLimit(f"It is longer than {limits.PROSE:,} characters.")
            return respelled(value).strip()
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return str(value).removesuffix(".0")
        case date() | time():
            raise _became_date(str(value).removesuffix(" 00:00:00"))
        case Unsaved():
            cure = "Open the workbook in a spreadsheet and save it, or type the value."
            raise BadInput(f"Its formula, {quoted(str(value))}, has no saved value. {cure}")
        case list() if not any(isinstance(item, list | dict) for item in value):
            return text("\n".join(map(text, value)))
    raise BadInput("It must be text or a number, not a list or a table.")


def respelled(typed: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """With one spelling for each accented letter, and real digits."""
    # Text past the limit is refused wherever it is used, and a long run of accents is slow to put in order.
    if typed.isascii() or len(typed) > limits.PROSE:
        return typed
    return _GLYPH_DIGIT.sub(lambda glyph: str(ord(glyph[0]) - 0xE540), unicodedata.normalize(form, typed))


def given(value: Any) -> str:
    """Text, or nothing for any of the ways to write "none"."""
    found = text(value)
    return "" if found.casefold() in _MISSING else found


def is_none(value: Any) -> bool:
    return isinstance(value, str) and value.strip().casefold() in _MISSING


def verbatim(value: Any) -> str:
    return " ".join(value.splitlines()) if isinstance(value, str) else text(value)


def prose(value: Any) -> str:
    return plain(text(value))


def as_list(value: Any) -> list[Any]:
    """Where a file may give one or several."""
    return value if isinstance(value, list) else [value]


def names(value: Any) -> str:
    """A list in prose. Foundry's are groups, each with a label."""
    items = value.values() if isinstance(value, dict) else as_list(value)
    named = (item.get("name", item.get("label")) if isinstance(item, dict) else item for item in items)
    return ", ".join(filter(None, map(prose, named)))


def split_list(value: Any) -> list[str]:
    """At the commas and line ends that are outside any brackets."""
    return _BETWEEN_ITEMS.split(text(value))


def described(description: str, extras: dict[str, str | None]) -> str:
    """With the fields that the rules have no use for, and the GM has."""
    sentences = [f"{label}: {said.rstrip('.')}." for label, said in extras.items() if said]
    return " ".join(filter(None, [description, *sentences]))


def hyphened(typed: str) -> str:
    return typed.translate(_HYPHENS)


def title(value: Any) -> str:
    """A name, out of the capitals and the markup that print puts it in."""
    found = " ".join(text(value).split())
    if _MARKED_UP.match(found):  # only then, since a name may hold a * or an & of its own
        found = plain(found)
    if not found.isupper():
        return found
    found = _SMALL_WORD.sub(lambda word: word[0].lower(), found.title())
    return _ROMAN_NUMERAL.sub(lambda word: word[0].upper(), found)


def number(value: Any) -> str:
    """Without the decimals of 8.0 or 8,00. Three zeros could be a thousand, so they stay and are refused."""
    return re.sub(r"[.,]00?$", "", given(value))


def count(value: Any) -> str:
    found = number(value)
    return str(whole(found, "It")) if found else ""


def track(value: Any) -> str:
    """Its length, from a number, `2/6`, or a row of boxes."""
    if isinstance(value, list) and all(isinstance(box, bool) for box in value):
        return str(len(value))
    found = number(value)
    if found.isdecimal():
        return count(found)
    if fraction := _FRACTION.fullmatch(found):
        if int(fraction[1]) > int(fraction[2]):
            raise BadInput(f"{quoted(found)} is more than a full track. Give only its length.")
        return count(fraction[2])
    rest, boxes = _BOXES.subn("", found)
    return count(rest.strip() or (boxes or ""))


def trait(value: Any) -> str:
    """Nothing for a mere tick, since the feature has the number."""
    return "" if text(value).casefold() in ("yes", "no", "true", "false") else hyphened(number(value))


def tier(value: Any) -> str:
    return count(re.sub(r"^t(?:ier)?|\?$", "", text(value).casefold()))


def types(value: Any) -> str:
    return given(value).replace("\n", "/")


def modifier(value: Any) -> str:
    found = number(value)
    return str(parse(found)) if found else ""


def to_hit(value: Any) -> str:
    """Without the die that every attack rolls."""
    return modifier(re.sub(r"^1?d20 ?(?=[-+−])", "", number(value)))


def damage(value: Any) -> str:
    """Dice and a type, Stress, or a whole attack such as `Bite: 1d6 phy, +2 to hit`."""
    found = _TYPE_IN_BRACKETS.sub(r" \1", number(value)).replace(" or mag", "/mag").replace(" or phy", "/phy")
    found = _LOSS.sub(_as_clause, found)
    first = found.rpartition(":")[2].partition(",")[0]
    if found and not is_loss(first):
        parse_damage(first)  # so that a refusal names this field
    return found


def is_loss(clause: str) -> bool:
    """Whether it costs the target something other than HP."""
    return clause.lstrip().startswith(("target marks", "target loses"))


def _as_clause(loss: re.Match[str]) -> str:
    clause = LOSSES[loss["track"].casefold()].format(1 if loss["amount"].isalpha() else loss["amount"])
    return f", {clause}" if loss["after"] else clause


def thresholds(value: Any) -> str:
    found = "/".join(map(text, value)) if isinstance(value, list) else text(value)
    if _DATE.search(found):
        raise _became_date(found)
    if not given(found):
        return "none"
    if labelled := _LABELS_AFTER.fullmatch(found):
        found = "/".join(labelled.groups())
    found = _THRESHOLD_LABELS.sub(lambda label: "/" if "v" in label[0].lower() else "", found)
    parts = _BETWEEN_THRESHOLDS.split(re.sub(r"(?i)\bn/a\b", "none", found))
    return str(Thresholds.parse("/".join(map(threshold, parts))))


def threshold(value: Any) -> str:
    found = number(value)
    return "none" if found in _NO_THRESHOLD else found


def traits(value: Any) -> str:
    """From text, `{Agility: 1}`, or entries with a name and a value."""
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        value = {text(item.get("name", item.get("trait"))): item for item in value}
    if not isinstance(value, dict):
        return given(value).replace("\n", ", ")
    numbers = {name: each.get("value") if isinstance(each, dict) else each for name, each in value.items()}
    return ", ".join(f"{name} {signed(each)}" for name, each in numbers.items() if given(each))


def signed(value: Any) -> str:
    found = number(value)
    return str(whole(found, "It", -limits.NUMBER)) if found else ""


def how_many(value: Any) -> str:
    """A count, or the length of a list."""
    return str(len(value)) if isinstance(value, list | dict) else count(value)


def experience(value: Any) -> str:
    """From text, a list, `{Climbing: 2}`, or entries with a name and a modifier."""
    if isinstance(value, dict):
        value = [item if isinstance(item, dict) else {"name": key, "value": item} for key, item in value.items()]
    return ", ".join(filter(None, map(_one_experience, as_list(value))))


def _one_experience(item: Any) -> str:
    if not isinstance(item, dict):
        return plain(given(item))
    bonus = number(item.get("modifier", item.get("value", item.get("bonus"))))
    sign = "+" if bonus.isdigit() else ""
    return f"{prose(item.get('name'))} {sign}{bonus}".strip()


def _became_date(shown: str) -> BadInput:
    return BadInput(
        f"A spreadsheet has turned it into a date, {quoted(shown)}. "
        "Format the column as text and type it again, or give Major and Severe a column each."
    )
