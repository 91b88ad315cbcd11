"""A creature's moves and offers as buttons. The table lists them, and a button's panel asks what the move needs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from woundmark.campaign.state import held_by
from woundmark.errors import WoundmarkError
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.engine import Fighter, Move, is_spent
from woundmark.rules.model.ability import UNARMED
from woundmark.rules.model.modifiers import GRANTS
from woundmark.rules.model.parts import Price
from woundmark.rules.sheets.presets import abilities_of, granted
from woundmark.rules.table import rest_moves as rest_moves
from woundmark.rules.table import usable_moves
from woundmark.web import labels
from woundmark.words import abilities, offers

_ON_A_TURN = ("standard", "stance", "action", "reaction")  # of one ability's parts, its button shows the first


class Button(NamedTuple):
    name: str
    kind: str
    address: str  # of its panel
    detail: str = ""
    price: Price = Price()
    is_spent: bool = False
    harms: bool = False
    is_triggered: bool = False


class OfferButton(NamedTuple):
    owner: int
    who: str
    name: str
    why: str
    price: Price
    address: str


def address(creature: Creature, ability: str, **more: str) -> str:
    return "/panel/move?" + urlencode({"command": "use", "actor": creature.ref, "ability": ability, **more})


def standard(creature: Creature, rules: Ruleset) -> list[Button]:
    move = Fighter(rules, creature).moveset.standard
    return [_button(creature, rules, move)] if move else []


def on_turn(creature: Creature, rules: Ruleset) -> list[Button]:
    """What it can start. A condition's reaction, or one that is free and aims at nobody, comes by itself."""
    by_name: dict[tuple[str, bool], list[Move]] = {}
    for move in usable_moves(Fighter(rules, creature)):
        is_chosen = not move.is_of_a_condition and bool(move.part.price or move.compiled.aims)
        if _kind(move) in _ON_A_TURN and (is_chosen or not move.compiled.is_reaction):
            by_name.setdefault((move.name, _kind(move) == "standard"), []).append(move)
    first_parts = [min(parts, key=lambda move: _ON_A_TURN.index(_kind(move))) for parts in by_name.values()]
    granting = [each.name for each in creature.abilities if each.on and each.modifier(GRANTS.name)]
    found = [_button(creature, rules, move) for move in first_parts if move.name not in granting]
    return found + [Button(name, "grants", _forms_address(creature, name)) for name in granting]


def unarmed(creature: Creature, rules: Ruleset) -> list[Button]:
    """For a character whose standard attack is something else."""
    moveset = Fighter(rules, creature).moveset
    if moveset.unarmed_attack() is None or (moveset.standard and moveset.standard.name == UNARMED):
        return []
    return [Button(UNARMED, "action", _attack_address(creature, using=UNARMED), harms=True)]


def late(creature: Creature, rules: Ruleset, amenders: list[str]) -> list[Button]:
    """Those that could amend the latest action, and are not already offered."""
    names = set(amenders) - {offer.name for offer in creature.offers}
    if not names:
        return []
    found: dict[str, Move] = {}
    for move in usable_moves(Fighter(rules, creature)):
        if move.name in names and move.part.kind in ("boost", "defense"):
            found.setdefault(move.name, move)
    return [_button(creature, rules, move) for move in found.values()]


def offered(owner: Creature, in_sight: Mapping[int, Creature]) -> Iterator[tuple[str, OfferButton]]:
    """Each with an id for its element. An ability has one for each creature that it is offered about."""
    for offer in owner.offers:
        parts = offers.parts_of(offer, feature(owner, offer.name))
        if not parts:
            continue
        about = in_sight.get(offer.target)
        named = {}
        if about and offers.needs_its_target_named(offer, owner):
            named["target"] = about.ref
        why, to = offers.why(offer, parts, owner, about), address(owner, offer.name, **named)
        id = f"o{owner.id}-{crc32(offer.name.encode()):x}-{about.id if about else 0}"
        yield id, OfferButton(owner.id, owner.name, offer.name, why, parts[0].price, to)


def feature(creature: Creature, name: str) -> Ability:
    """Its ability or condition of that name, for the text."""
    held = next((each for each in held_by(creature) if each.name == name), Ability(name))
    return held if isinstance(held, Ability) else Ability(name, held.parts)


def forms(creature: Creature, rules: Ruleset) -> list[Ability]:
    """What it may take up at will and has not switched on, with the highest tier first."""
    presets = sorted(granted(rules, creature), key=lambda preset: -(preset.level or 0))
    on = {ability.name for ability in creature.abilities if ability.on}
    brought = [each for preset in presets if preset.name not in on for each in abilities_of(rules, preset.name)]
    return [form for form in brought if form.is_stance]


def _button(creature: Creature, rules: Ruleset, move: Move) -> Button:
    kind = _kind(move)
    if kind == "standard":
        to, details = _attack_address(creature), [_numbers(creature, rules, None)]
    else:
        to = address(creature, move.name)
        shows_dice = kind == "action" and move.part.damage is not None and not creature.adversary
        state = abilities.ability_state(feature(creature, move.name)).removeprefix("off").removeprefix(", ")
        details = [_numbers(creature, rules, move.name) if shows_dice else "", state]
    detail, part = " · ".join(filter(None, details)), move.part
    return Button(move.name, kind, to, detail, part.price, is_spent(move), move.compiled.harms, bool(part.trigger))


def _numbers(creature: Creature, rules: Ruleset, ability: str | None) -> str:
    if creature.is_companion:
        return f"on {creature.companion_of}'s roll"
    with suppress(WoundmarkError):
        return labels.attack_numbers(rules.attack_of(creature, ability), rules)
    return ""


def _attack_address(creature: Creature, **more: str) -> str:
    return "/panel/move?" + urlencode({"command": "attack", "actor": creature.ref, **more})


def _forms_address(creature: Creature, ability: str) -> str:
    return "/panel/forms?" + urlencode({"name": creature.ref, "ability": ability})


def _kind(move: Move) -> str:
    return "standard" if move is move.moveset.standard else move.part.kind
