"""Stat blocks as people type them and as web pages lay them out, rewritten the way that the book prints them."""

import re
from collections.abc import Iterable, Iterator

from woundmark import limits
from woundmark.rules.model.creature import ROLES
from woundmark.statblocks.fields import ENVIRONMENT_TYPES
from woundmark.statblocks.formats.lines import Line
from woundmark.statblocks.values import BOX
from woundmark.text import MINUS_SIGNS

_SIGN = f"[+{re.escape(MINUS_SIGNS)}]"
_DASH = "[-–—]"
_BETWEEN = r"[ ,;|/·•.–—-]*+"
_ROLE = rf"(?:{'|'.join((*ROLES, *ENVIRONMENT_TYPES))})\b(?: ?\([^()]*\))?"
_RANGE = r"melee|(?:very )?(?:close|far)"
_KIND = r"passive|(?:fear )?(?:re)?action"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_STAT_LABEL = (
    r"difficulty|diff|dc|evasion|(?:max )?(?:hp|hit points|health|stress)|(?:damage )?thresholds?|thresh"
    r"|major ?/ ?severe|(?:major|severe|maj|sev)(?: threshold| damage)?|atk|attack(?: modifier| mod| bonus)?|to hit"
)
_NUMBER = rf"(?:{_SIGN}?(?:\d+d)?\d+|none)"
_STAT = _pattern(
    rf"(?P<label>{_STAT_LABEL})\b\.? ?(?:[:=]|{_DASH}(?= ))? ?[(≥]? ?"
    rf"(?P<value>{_NUMBER}(?:(?: ?/ ?|-| and ){_NUMBER})?\b|(?:(?:{BOX}) ?)+)(?:\+(?!\d))?\)?"
    rf"(?: to hit(?: with\b)?(?!:? ?{_SIGN}))?{_BETWEEN}"
    rf"|(?P<count>\d+) ?(?P<track>hp|hit points|stress|major|severe|difficulty)\b{_BETWEEN}"
    rf"|(?:(?:damage )?thresholds:? |minor:? ?1\b\+?)(?={_BETWEEN}m[ai]){_BETWEEN}"
)
_TIERS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "one": "1", "two": "2", "three": "3", "four": "4"}
_TIER = rf"\d|(?<= )(?:{'|'.join(_TIERS)})\b"
_TIER_AND_ROLE = _pattern(
    rf"(?:(?P<name>[^:.]+?)(?:[,:]| {_DASH}| \|)? [(\[]?)??"
    rf"(?:t(?:ier)?:? ?(?P<tier>{_TIER}){_BETWEEN}(?:(?:type|role): )?(?P<role>{_ROLE})"
    rf"|(?P<first_role>{_ROLE}){_BETWEEN}\(?t(?:ier)? ?(?P<last_tier>{_TIER}))[)\]]?"
)
_LONE_LABEL = _pattern(
    rf"(?:{_STAT_LABEL}|tier|type|role|damage):?|(?:experiences?|motives (?:&|and) tactics|impulses):?"
)
_LONE_TIER, _LONE_ROLE = _pattern(rf"t(?:ier)?:? ?(?:{_TIER})"), _pattern(rf"(?:(?:type|role): )?{_ROLE}")
_WORDS_AFTER_LABEL = _pattern(r"(motives(?: (?:&|and) tactics)?|experiences?|damage|dmg)(?: [-–—=])? (?=.)")
_ATTACK_LABEL = _pattern(r"(?:standard |basic )?(?:attack|atk|weapon)\b ?[:=]? ?")
_DAMAGE = _pattern(
    rf"(?<![\w+])(?<!{_SIGN})(?!1?d20 ?{_SIGN} ?\d+,.*d\d)(?:\d*d\d+(?: ?{_SIGN} ?\d+\b(?! to hit| stress))?"
    r"|\d+(?= (?:direct|phy|mag|stress|d[am]))|(?<=[|,] )\d+$)"
    r"(?: \(?(?:direct|(?:phy|mag)[a-z]*(?:(?:/| or )(?:phy|mag)[a-z]*)?|stress)\b\)?)*"
    r"(?P<word> (?:damage|dmg)\b)?(?P<stress>(?: ?\+ ?| and )\d stress)?"
)
_TO_HIT = _pattern(rf"(?:\b1?d20 ?|(?<!\w))({_SIGN}(?:\d+d)?\d+)\b(?: to hit(?: with\b)?)?")
_IN_RANGE = _pattern(rf"\b(?:range:? |at |within )?({_RANGE})(?: range)?\b(?! [a-z]{{4}})")
_WEAPON = _pattern(r"(?:[^\W\d]|[ '’&-]){1,60}")
_FILLER = _pattern(r"\b(?:damage|dmg):|\b(?:deals|dealing|for) (?=,)|[(),;:|]|(?<!\w)[-–—](?!\w)|\.$")
# A feature's heading with no colon after it, alone on its line or before a dash.
_FEATURE_HEADING = _pattern(
    rf"(?P<name>[^:.]{{1,80}}?) (?:{_DASH} |[(\[])(?P<kind>{_KIND})[)\]]?(?:$|(?:\.| {_DASH}) (?P<text>.*))"
)
_KIND_FIRST = _pattern(rf"(?P<kind>{_KIND})(?::| {_DASH}) (?P<name>[^:.]{{1,40}}?)(?::| {_DASH}) (?P<text>.*)")
_TRAIT = _pattern(r"(?P<name>(?:minion|horde|relentless) ?\([^()]*\)): (?P<text>[^\d ]+ .*)")
_BULLET = re.compile(r"^[-*•] ")
_STATS_HEADING = _pattern(r"hp (?:&|and) stress:?|standard attack")
# The row of boxes that a sheet draws: minor, 1 HP, 12, major, 2 HP, 24, severe, 3 HP.
_SCALE = _pattern(
    r"minor (?:(?:mark )?1 hp |\| )(?:(?P<major>\d+|none) )?(?:\| )?major (?:(?:mark )?2 hp |\| )"
    r"(?:(?P<severe>\d+|none) )?(?:\| severe|severe (?:mark )?3 hp)"
)
_SCALE_LINES = 8


def as_printed(lines: list[Line]) -> list[Line]:
    rewritten: list[Line] = []
    in_features = has_bullets = False
    for line in _joined(lines):
        if rewritten and rewritten[-1].opens_features:  # otherwise a bullet may be a list within a feature
            has_bullets = bool(_BULLET.match(line.text))
        if in_features and has_bullets:
            line = Line.of(line.number, _BULLET.sub("", line.text), line.level)
        texts = _rewritten(line, in_features) if len(line.text) <= limits.PROSE else []
        rewritten += [Line.of(line.number, text, line.level) for text in texts] or [line]
        last = rewritten[-1]
        if last.opens_features or last.feature:
            in_features = True
        elif last.tier or is_stats(last):
            in_features = has_bullets = False
    return rewritten


def is_stats(line: Line) -> bool:
    """Whether it holds stats and nothing else, so that it cannot be part of a feature."""
    return bool(line.fields) and _is_only_stats(line.text)


def _is_only_stats(text: str) -> bool:
    """A feature's sentence may wrap onto `2 Stress` or `Difficulty 14.`"""
    return text[:1].isupper() and not text.endswith(".") and not _stats_in(text)[1]


def attack_in_words(text: str) -> list[tuple[str, str]]:
    """The labelled parts of `+1, Cleaver (melee), 2d8+2 physical`, in any order. None, if it is not that simple."""
    damage = _DAMAGE.search(text) if len(text) <= limits.LINE else None
    if damage is None:
        return []
    parts = [("Damage", re.sub("[()]", "", damage[0].replace(damage["word"] or "", "")))]
    rest = text.replace(damage[0], ",", 1)
    for label, pattern in (("ATK", _TO_HIT), ("Range", _IN_RANGE)):
        if found := pattern.search(rest):
            parts.append((label, found[1]))
            rest = f"{rest[: found.start()]},{rest[found.end() :]}"
    names = [name.strip() for name in _FILLER.split(rest) if name.strip()]
    if len(names) > 1 or not all(map(_WEAPON.fullmatch, names)) or names == ["direct"]:
        return []
    return [*reversed(parts), *(("Weapon", name) for name in names)]


def _joined(lines: list[Line]) -> Iterator[Line]:
    """A page puts a label and its value on lines of their own."""
    place = 0
    while place < len(lines):
        line, following = lines[place], lines[place + 1 : place + _SCALE_LINES]
        place += 1
        if scale := _scale([line, *following]):
            yield Line.of(line.number, scale[0])
            place += scale[1] - 1
        elif _LONE_LABEL.fullmatch(line.text) and following and _is_value(following[0], line):
            yield Line.of(line.number, f"{line.text.rstrip(':')}: {following[0].text}")
            place += 1
        elif following and _is_tier_above_role(line, following[0]):
            yield Line.of(line.number, f"{line.text} {following[0].text}")
            place += 1
        elif not _STATS_HEADING.fullmatch(line.text):
            yield line


def _is_tier_above_role(line: Line, below: Line) -> bool:
    """With a label on each, they are read as they stand."""
    is_labelled = line.fields and below.fields
    return not is_labelled and bool(_LONE_TIER.fullmatch(line.text) and _LONE_ROLE.fullmatch(below.text))


def _is_value(line: Line, label: Line) -> bool:
    if label.level or line.level or line.fields or line.opens_features or _LONE_LABEL.fullmatch(line.text):
        return False
    return label.text[0].isupper() or label.text.endswith(":")  # a sentence may wrap onto its last word


def _scale(lines: list[Line]) -> tuple[str, int] | None:
    """The thresholds that these lines start with, and how many lines they take."""
    if not lines[0].text.casefold().startswith("minor"):
        return None
    for count in range(1, len(lines) + 1):
        if found := _SCALE.fullmatch(" ".join(line.text for line in lines[:count])):
            return f"Thresholds: {found['major'] or 'None'}/{found['severe'] or 'None'}", count
    return None


def _rewritten(line: Line, in_features: bool) -> list[str]:
    """The lines that take its place, or none if it can stay."""
    text = _BULLET.sub("", line.text)
    if line.tier or line.feature:
        return [text] if text != line.text else []
    if feature := _KIND_FIRST.fullmatch(text) or _FEATURE_HEADING.fullmatch(text):
        return [f"{feature['name']} - {feature['kind']}: {feature['text'] or ''}".strip()]
    if trait := _TRAIT.fullmatch(text):
        return [f"{trait['name']} - passive: {trait['text']}"]
    if len(text) > limits.LINE:
        return []
    if heading := _TIER_AND_ROLE.fullmatch(text):
        tier = (heading["tier"] or heading["last_tier"]).casefold()
        tier_line = f"Tier {_TIERS.get(tier, tier)} {heading['role'] or heading['first_role']}"
        return [heading["name"], tier_line] if heading["name"] else [tier_line]
    stats, rest = _stats_in(text)
    if in_features and not _is_only_stats(text):
        return []
    if not rest:
        return [_row(stats)] if stats else []
    label = _ATTACK_LABEL.match(rest)
    attack = attack_in_words(rest[label.end() :] if label else rest)
    if attack and (label or len(attack) > 2 or stats) and not (line.fields and "|" in text and ":" in rest):
        return [_row([*stats, *attack])]
    if ":" not in text and (words := _WORDS_AFTER_LABEL.match(text)):
        return [f"{words[1]}: {text[words.end() :]}"] if text[0].isupper() and not text.endswith(".") else []
    return [text] if text != line.text else []


def _stats_in(text: str) -> tuple[list[tuple[str, str]], str]:
    """The stats that it starts with, as in `Difficulty 14, HP 7`, and the rest of it."""
    stats, end = [], 0
    while found := _STAT.match(text, end):
        if found["label"]:
            label = "ATK" if found["label"].casefold() == "attack" else found["label"]
            stats.append((label, found["value"].replace(" and ", "/")))
        elif found["track"]:
            stats.append((found["track"], found["count"]))
        end = found.end()
    return stats, text[end:]


def _row(parts: Iterable[tuple[str, str]]) -> str:
    return " | ".join(f"{label}: {value}" for label, value in parts)
