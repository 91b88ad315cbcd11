"""A record's attacks as lines, from whichever fields its file spreads them over."""

import re
from itertools import count

from woundmark.errors import BadInput
from woundmark.rules.model.parts import RANGES
from woundmark.statblocks import foundry, values
from woundmark.statblocks.fields import squeezed
from woundmark.statblocks.formats.lines import attack_parts
from woundmark.statblocks.formats.typed import attack_in_words
from woundmark.statblocks.records import Parsers, Record, Texts, labelled
from woundmark.text import MINUS_SIGNS, fold, quoted

PARSERS: Parsers = {
    "to_hit": values.to_hit,
    "damage_bonus": values.modifier,
    **dict.fromkeys(("weapon", "range", "attack", "die", "direct", "attack_type"), values.given),
    "damage": values.damage,
    "damage_type": values.types,
    "dice_count": values.count,
    "damage_parts": foundry.damage,
    "other_losses": foundry.other_losses,
}
_RANGES = {squeezed(name): name for name in RANGES}
_SIGNED = re.compile(rf"[+{re.escape(MINUS_SIGNS)}] ?(?:\d*d)?\d+")
_UNSIGNED = re.compile(r"(?:\d*d)?\d+")
_NAME_AND_MODIFIER = re.compile(rf"(\D+) \(?({_SIGNED.pattern})\)?")
_DAMAGE = re.compile(r"\bd\d|\dd\d|^\d", re.IGNORECASE)
_TYPED = re.compile(r"\b(?:phy|mag)", re.IGNORECASE)


def gather(record: Record, texts: Texts) -> list[str]:
    """Settles the standard attack's fields in `texts`, and returns the lines of any further attacks."""
    further = [attack.parsed(PARSERS) for attack in record.attacks.values()]
    further = _settled(texts) + further
    further = [each for attack in further for each in (attack, *_settled(attack)) if each]
    if further and "damage" not in texts and "weapon" not in texts:
        texts |= further.pop(0)
    lines, taken = [], {fold(texts.get("weapon", ""))}
    for number, attack in enumerate(further, 2):
        if "damage" not in attack:
            raise BadInput(f"Its attack {quoted(attack.get('weapon', str(number)))} has no damage.")
        # An attack would replace another of the same name.
        name = attack.get("weapon", "Attack")
        names = (f"{name} {each}" for each in count(number))
        if "weapon" not in attack or fold(name) in taken:
            name = next(each for each in names if fold(each) not in taken)
        taken.add(fold(name))
        lines.append(line_of(attack | {"weapon": name}))
    return lines


def line_of(texts: Texts) -> str:
    line = _typed(texts["damage"], texts.get("damage_type", ""))
    if "weapon" in texts:
        line = f"{values.title(texts['weapon'])}: {line}"
    clauses, reach = [line], range_of(texts)
    if "to_hit" in texts:
        clauses.append(f"{texts['to_hit']} to hit")
    if reach and reach not in fold(line).split(", "):
        clauses.append(reach)
    if fold(texts.get("direct", "no")) not in ("no", "n", "false", "0"):
        clauses.append("direct")
    return ", ".join(clauses)


def _typed(damage: str, kind: str) -> str:
    """With its type, unless that is there already. Stress has none, and may be given as the type."""
    first, comma, rest = damage.partition(",")
    is_there = any(len(word) > 2 and fold(kind).startswith(word) for word in fold(first).split())
    if not kind or is_there or values.is_loss(first.rpartition(":")[2]):
        return damage
    return values.damage(f"{first} {kind}{comma}{rest}")


def range_of(texts: Texts) -> str:
    """Its range, if that is one of the game's, however it is spelled: `veryClose`, `Very Close range`."""
    return _RANGES.get(squeezed(texts.get("range", "")).removesuffix("range"), "")


def _settled(texts: Texts) -> list[Texts]:
    """Leaves the damage in one field. Returns the attacks on further lines of the Attack field."""
    _join_dice(texts)
    first, *rest = texts.pop("attack", "").splitlines() or [""]
    parts = list(attack_parts(values.prose(first))) if "|" in first else attack_in_words(first)
    if len(parts) > 1:
        for field, text in Record.of("", labelled(parts)).parsed(PARSERS).items():
            _place(texts, field, text)
    elif first:
        _place_attack(texts, first)
    if _TYPED.match(texts.get("attack_type", "")) and not _TYPED.search(texts.get("damage", "")):
        texts.setdefault("damage_type", texts["attack_type"])
    further = [{"attack": line} for line in rest if line.strip()]
    for attack in further:
        _settled(attack)
    return further


def _join_dice(texts: Texts) -> None:
    if "damage_parts" in texts:
        texts["damage"] = texts.pop("damage_parts")
    if "other_losses" in texts:
        texts["damage"] = ", ".join(filter(None, [texts.get("damage"), texts.pop("other_losses")]))
    die, number, bonus = texts.pop("die", ""), texts.pop("dice_count", ""), texts.pop("damage_bonus", "")
    if not (die or number or bonus):
        return
    whole = texts.get("damage", "")
    if not die and "d" in whole and _UNSIGNED.fullmatch(whole):
        die, whole = whole, ""
    elif not (die or bonus or whole):
        raise BadInput(f"Its damage has {number} dice of no size. Write it in one field, such as 2d6+1.")
    elif die.isdecimal() and die != "0":
        if not number and not whole:
            raise BadInput(f"Its dice are just {quoted(die)}. Write them as 2d6, or give their count too.")
        die = f"d{die}"
    if "0" in (number, die):
        dice = ""
    elif die.casefold().startswith("d"):
        dice = number + die
    else:
        dice = die
    formula = "+".join(part for part in (dice, bonus) if part not in ("", "0")).replace("+-", "-")
    if not whole:
        texts["damage"] = values.damage(formula or "0")
    elif formula.lstrip("-") not in values.hyphened(whole).replace(" ", ""):  # files often give both
        raise BadInput(f"Its damage is {quoted(whole)}, yet its parts come to {quoted(formula)}. Keep one.")


def _place_attack(texts: Texts, attack: str) -> None:
    """The Attack field is the weapon's name in most files, the modifier in some, and the damage in others."""
    if _SIGNED.fullmatch(attack) or (_UNSIGNED.fullmatch(attack) and "damage" in texts):
        _place(texts, "to_hit", values.modifier(attack))
    elif "damage" in texts and "to_hit" not in texts and (both := _NAME_AND_MODIFIER.fullmatch(attack)):
        _place(texts, "weapon", both[1])
        _place(texts, "to_hit", values.modifier(both[2]))
    elif _DAMAGE.search(attack) and ("damage" not in texts or _TYPED.search(attack)):
        name, colon, damage = attack.rpartition(":")
        _place(texts, "damage", values.damage(damage.strip()))
        if colon:
            _place(texts, "weapon", name)
    else:
        _place(texts, "weapon", attack)


def _place(texts: Texts, field: str, text: str) -> None:
    if fold(texts.setdefault(field, text)) != fold(text):
        raise BadInput(f"Its Attack is {quoted(text)}, yet another field says {quoted(texts[field])}. Keep one.")
