"""Reading the clauses that are not effects or tests. Each gives a piece of a part."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar, cast, get_args

from msgspec import convert
from msgspec.structs import asdict, replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.model.amounts import BEST_TRAIT, TRAITS, tidy
from woundmark.rules.model.parts import (
    Change,
    Happening,
    Modify,
    Part,
    PartKind,
    Period,
    Price,
    Reach,
    Roll,
    Save,
    Trigger,
)
from woundmark.rules.model.values import Value
from woundmark.rules.notation.phrases import RANGE, Phrases
from woundmark.text import clean, exactly, whole

V = TypeVar("V", bound=Value)
# `when told` is a reaction to something that woundmark cannot see.
KINDS: dict[str, PartKind] = {"when told" if kind == "reaction" else kind: kind for kind in get_args(PartKind)}
_TRAIT = "|".join(TRAITS)
_PAID_IN = r"(stress|hope|fear|hp|token|(?:armor )?slot)s?"
_PRICED = {"token": "tokens", "slot": "armor", "armor slot": "armor"}


def read_piece(phrases: Phrases, clause: str) -> Part | None:
    if piece := _price(phrases, clause):
        return piece
    return _timing(clause) or _limit(clause) or _roll(clause) or _save(clause) or _reach(clause)


def check_bare_price(clause: str, before: Part) -> None:
    """`1 stress` is a price, unless it could be more of what someone marks, loses or gains."""
    found = re.fullmatch(rf"\d+ {_PAID_IN}( on a success)?", clause)
    if found is None:
        return
    if found[2] or any(isinstance(effect, Change) for effect in before.effects):
        verb = "loses" if found[1] in ("hope", "fear", "token") else "marks"
        raise BadInput(f'Say whether that is an effect or a price: "target {verb} {clause}", or "costs {clause}".')


def check_one_price(pieces: Sequence[Part]) -> None:
    """A part has one price, so what a clause says of its own share must be true of the rest."""
    prices = [piece.price for piece in pieces]
    paid_first = any(price and not price.on_success for price in prices)
    if paid_first and any(price.on_success for price in prices):
        raise BadInput(
            'A price is paid at one time. Write "on a success" after every cost, or after none. '
            'What a success adds can be an effect, such as "marks 1 stress on a hit".'
        )
    fixed = any(price and not price.variable and not price.die for price in prices)
    if fixed and any(price.variable for price in prices):
        raise BadInput('A fixed price cannot stand beside one of any size. Make it an effect: "marks 1 stress always".')


def with_use_timed(part: Part) -> Part:
    """A limit says when its use goes. That is kept only where it is not when the price is paid."""
    is_late = part.use_goes == "on a success"
    if not part.price:
        return replace(part, use_goes="", price=Price(on_success=is_late))
    if not part.uses or part.per == "consumable" or is_late == part.price.on_success:
        return replace(part, use_goes="")
    if part.kind in ("action", "reaction"):
        return replace(part, use_goes=part.use_goes or "first")
    if is_late:
        raise BadInput(f'A {part.kind} spends its use and its price at one time. Write "on a success" after both.')
    return replace(part, use_goes="")


def joined(part: Part, piece: Part) -> Part | None:
    """None if the piece says again, or otherwise, what the part already says."""
    if any(_repeats(old, new) for old in part.modifiers for new in piece.modifiers):
        return None
    if part.uses and piece.uses and part.per != piece.per:
        return None
    both = _merged(part, replace(piece, effects=(), tests=()))
    return both and replace(both, effects=part.effects + piece.effects, tests=part.tests + piece.tests)


def _repeats(old: Modify, new: Modify) -> bool:
    """Only bonuses to a roll or to damage can be listed one after another."""
    return new == (old if old.stat in ("damage", "rolls") else replace(old, amount=new.amount))


def _merged(old: V, new: V) -> V | None:
    """Each field from whichever gives it, or None if they disagree."""
    fields, defaults = asdict(old), asdict(type(old)())
    for name, value in asdict(new).items():
        if value in (defaults[name], fields[name]):
            continue
        if fields[name] == defaults[name]:
            fields[name] = value
        elif isinstance(value, Price | Roll | Save | Reach) and (inner := _merged(fields[name], value)) is not None:
            fields[name] = inner
        else:
            return None
    return replace(old, **fields)


def _timing(clause: str) -> Part | None:
    if found := re.fullmatch(r"when (it|an ally|an enemy|anyone|its source) (.+)", clause):
        happening = exactly(found[2], get_args(Happening), "trigger")
        return Part(trigger=convert({"subject": found[1], "happening": happening}, Trigger))
    return Part(optional=True) if clause == "may" else None


def _price(phrases: Phrases, clause: str) -> Part | None:
    if found := re.fullmatch(r"(costs? \w+) (\$\d+) (tokens?(?: on a success)?)", clause):
        own = _price(phrases, f"{found[1]} {found[3]}")
        return own and Part(price=replace(own.price, tokens_of=phrases.name(found[2])))
    if found := re.fullmatch(rf"(?:(?:costs? )?(\d+)|costs? (an?|any)) {_PAID_IN}( on a success)?", clause):
        price = Price(variable=found[2] == "any", on_success=bool(found[4]))
        return Part(price=replace(price, **{_PRICED.get(found[3], found[3]): whole(found[1] or "1", "A price", 1, 12)}))
    if found := re.fullmatch(r"costs? a kept die( on a success)?", clause):
        return Part(price=Price(die=True, on_success=bool(found[1])))
    return None


def _limit(clause: str) -> Part | None:
    periods = "scene|rest|long rest|session"
    if found := re.fullmatch(rf"(once|twice|\d+)(?: times| uses?)? (?:per|a) ({periods})( on a success)?", clause):
        uses = whole({"once": "1", "twice": "2"}.get(found[1], found[1]), "The uses", 1, 12)
        return Part(uses=uses, per=cast(Period, found[2]), use_goes="on a success" if found[3] else "")
    if found := re.fullmatch(r"consumable(?: (\d+))?", clause):
        return Part(uses=whole(found[1] or "1", "The count", 1, 99), per="consumable")
    if found := re.fullmatch(r"spent on (?:an? )?(\d+)", clause):
        return Part(spent_on=whole(found[1], "The face", 1))
    return None


def _roll(clause: str) -> Part | None:
    kinds = "attack|standard attack|reaction attack|spell|roll"
    if found := re.fullmatch(rf"({kinds})(?: with ({_TRAIT}|spellcast|{BEST_TRAIT}))?(?: against (\d+))?", clause):
        difficulty = whole(found[3], "A Difficulty", 1) if found[3] else 0
        return Part(roll=replace(Roll(trait=found[2] or "", difficulty=difficulty), kind=found[1]))
    if found := re.fullmatch(r"(.+) to hit|to hit (.+)", clause):
        return Part(roll=Roll(to_hit=str(parse(found[1] or found[2]))))
    if found := re.fullmatch(r"aspect ([^$&]+)", clause):
        return Part(roll=Roll(aspect=clean(found[1], "An Aspect")))
    if found := re.fullmatch(r"makes (\d+|spent) attacks", clause):
        times = found[1] if found[1] == "spent" else str(whole(found[1], "The attacks", 2, 12))
        return Part(roll=Roll(times=times))
    return Part(roll=Roll(bursts=True)) if clause == "bursts" else None


def _save(clause: str) -> Part | None:
    traits = rf"(?:{_TRAIT})(?:(?:/| or )(?:{_TRAIT}))*"
    if found := re.fullmatch(rf"(?:({traits}) )?reaction(?: roll(?! total))?(?: (.+))?", clause):
        named = tuple(re.split("/| or ", found[1])) if found[1] else ()
        return Part(save=Save(named, tidy(found[2]) if found[2] else ""))
    return Part(save=Save(half=True)) if clause == "half on a success" else None


def _reach(clause: str) -> Part | None:
    who = r"(all|\d+|an?)(?: (targets?|all(?:y|ies)))?|(self)"
    found = re.fullmatch(rf"(?:{who})?( ?in (?:front|a line|a path))?(?:(?: ?in |^)({RANGE}))?", clause)
    if not found or (found[1] not in (None, "all") and not found[2]):
        return None
    count = found[1] or ""
    most = 0 if count == "all" else whole(count, "The targets", 1, limits.SCENE) if count.isdigit() else 1
    side: Literal["", "allies", "self"] = "self" if found[3] else "allies" if (found[2] or "").startswith("all") else ""
    return Part(reach=Reach(most, side, found[5] or "", bool(found[4])))
