"""Giving a potion to an ally."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.engine import Fighter, Move
from woundmark.rules.model.parts import AnyEffect, Change, Choice, End, Give, Reach


def can_be_given(move: Move) -> bool:
    """Whether it is a consumable that does nothing but change whoever takes it."""
    part = move.part
    if part.per != "consumable" or not move.compiled.is_action or move.compiled.aims or part.roll:
        return False
    effects = [effect for effect in part.every_effect() if not isinstance(effect, Choice)]
    return bool(effects) and all(map(_changes_its_user, effects))


def given_to(move: Move, named: list[Fighter]) -> Move:
    """If someone else is named for such a consumable, it leaves its owner's sheet and works on them."""
    if named in ([], [move.owner]) or not can_be_given(move):
        return move
    for taker in named:
        if taker.adversary != move.owner.adversary:
            raise NotAllowed(f"{move.name} can be given only to an ally, and {taker.name} is none.")
    effects = tuple(map(_for_the_target, move.part.effects))
    return move.variant(replace(move.part, effects=effects, reach=Reach(side="allies")))


def _changes_its_user(effect: AnyEffect) -> bool:
    if isinstance(effect, Change):
        return effect.who == "self" and effect.reserve in ("hp", "stress", "armor", "hope")
    return isinstance(effect, Give | End) and effect.who == "self" and bool(effect.name)


def _for_the_target(effect: AnyEffect) -> AnyEffect:
    if isinstance(effect, Choice):
        return replace(effect, options=tuple(tuple(map(_for_the_target, option)) for option in effect.options))
    return replace(effect, who="target")
