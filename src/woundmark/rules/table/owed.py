"""What is needed for a choice that a creature owes: the answer to a hit, or a death move."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from woundmark.dice import Roller
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Fight, Fighter, question_of
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.needs import Aim, Needs, Payment, PossibleTarget
from woundmark.rules.model.parts import Part
from woundmark.rules.table.death import Game, LastWords
from woundmark.rules.table.names import holder_named, moves_of, named
from woundmark.rules.table.prices import in_turn, price_of
from woundmark.rules.table.rehearsal import rehearse
from woundmark.text import exactly, listed


def needs_to_answer(fight: Fight, fighter: Fighter, answer: Answer, play: Callable[[Roller], object]) -> Needs:
    """`play` gives the answer on a copy."""
    holders = [holder_named(fighter, name) for name in answer.use]
    use, slots = tuple(holder.name for holder in holders), answer.slots or 0
    price: list[Payment] = []
    for holder in holders:
        defenses = [move for move in moves_of(fighter, holder) if move.part.kind == "defense"]
        own = [move for move in defenses if not move.compiled.is_for_allies]
        price += price_of(fight, own[0]) if own else ()
    if slots:
        price.append(Payment("Armor Slot", slots, fighter.slots, fighter.id, "the hit"))
    question = question_of(fight, fighter.waiting[0]) if fighter.waiting and fighter.hp else None
    options = (
        [each for each in question.options if (each.slots, set(each.use)) == (slots, set(use))] if question else []
    )
    name = listed([*use, *(["Armor"] if slots else [])] or ["Take the hit"])
    found = Needs(fighter.id, name, "answer", Part(), price=in_turn(price), answer=next(iter(options), None))
    try:
        return replace(found, rolls=rehearse(play))
    except (BadInput, NotAllowed) as refusal:
        return replace(found, why_not=str(refusal))


def needs_to_die(
    fight: Fight,
    fighter: Fighter,
    name: str,
    words: LastWords,
    play: Callable[[LastWords, Roller], object],
    *,
    sees_all: bool,
) -> Needs:
    """`play` makes the death move on a copy."""
    assert isinstance(fight.mechanics, Game)
    name = exactly(name, fight.mechanics.death_moves, f"{fight.rules.game} death move")
    move = fight.mechanics.death_moves[name]
    found = Needs(fighter.id, name, "death move", Part(), takes=move.parameters, summary=move.summary)
    if "target" in move.parameters and fighter.moveset.standard:
        foes = fight.side(not fighter.adversary, None if sees_all else fighter)
        chosen = () if words.target is None else (named(fight, words.target).id,)
        candidates = tuple(PossibleTarget(each.id, each.name, True) for each in foes)
        found = replace(found, targets=Aim("enemies", 1, candidates, chosen))
    return _tried(found, words, move.example, play)


def _tried(found: Needs, words: LastWords, example: LastWords, play: Callable[[LastWords, Roller], object]) -> Needs:
    """The example stands in for whatever is still to be said."""
    try:
        return replace(found, rolls=rehearse(partial(play, words)))
    except (BadInput, NotAllowed) as refusal:
        field = refusal.needs or ""
        stand_in = getattr(example, field, None)
        if stand_in is None or getattr(words, field) is not None:
            return replace(found, why_not=str(refusal))
    found = replace(found, missing=(*found.missing, field))
    return _tried(found, replace(words, **{field: stand_in}), example, play)
