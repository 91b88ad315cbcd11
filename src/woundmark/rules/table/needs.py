"""What a move needs: whether it can be made and why not, its price, its targets, its choices and its rolls.

The command, the page and bots ask here. Whether it can be made, and what it rolls, are found by playing it on a copy.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.dice import Roller
from woundmark.errors import BadInput, Forbidden, NotAllowed, WoundmarkError
from woundmark.rules.engine import Fight, Move, least_spent
from woundmark.rules.model.action import Action
from woundmark.rules.model.game import Mechanics
from woundmark.rules.model.needs import Aim, MoveKind, Needs, Payment
from woundmark.rules.model.rolls import NamedRoll
from woundmark.rules.table import choices, offers
from woundmark.rules.table.actions import with_trait
from woundmark.rules.table.amending import entry_to_amend
from woundmark.rules.table.choosing import move_meant, usable_parts
from woundmark.rules.table.names import as_commanded, attack_named, everyone_named, holder_named, named, trait_named
from woundmark.rules.table.prices import in_turn, price_of
from woundmark.rules.table.rehearsal import rehearse
from woundmark.rules.table.stances import stance_to_pay, take_up


class Sandbox(NamedTuple):
    """Where a move can be tried without harm."""

    play: Callable[[Action, Roller], object]
    amendable: Mapping[int, Action | None]  # by entry, with the latest first
    summonable: Callable[[], Sequence[str]] = list


def needs_of(fight: Fight, action: Action, sandbox: Sandbox, *, sees_all: bool = True) -> Needs:
    """`action` holds whatever has been said so far, and `fight` is thrown away afterwards."""
    if action.kind == "hit":
        raise BadInput("A plain hit is no move. Ask about an attack, an ability or a check.")
    action = replace(action, rolled=None, totals=(), damage=None)  # a roll that has its total is still listed
    move, amended, latest = _move(fight, action, sandbox)
    actor = move.owner
    aim = None if action.kind == "check" else choices.targets(fight, action, move, amended, latest, sees_all=sees_all)
    boosts = [] if amended else choices.boosts(fight, action, move)
    in_play = [move, *choices.boosts_named(action, boosts), *choices.partners_ability(fight, action)]
    options, option = choices.options(fight, action, in_play, latest)
    found = Needs(
        actor.id,
        move.name,
        _kind(action, move),
        choices.as_shown(move, move.part),
        amends=amended,
        is_offered=offers.is_offered(move),
        price=in_turn(_price(fight, action, in_play)),
        targets=aim,
        options=options,
        summons=choices.summons(move),
        spend=choices.spending(fight, in_play),
        group=choices.group(fight, move),
        boosts=tuple(offered for _, offered in boosts),
        extras=() if amended else choices.extras(fight, action, move),
    )
    found = _Trial(found, sandbox, _stand_ins(found, in_play, option, sandbox)).of(action)
    if "targets" not in found.missing:
        return found
    stand_in = _likeliest(aim)[0]  # nobody asked how it stands against that one
    return replace(found, rolls=tuple(_without_a_target(roll, stand_in, fight.mechanics) for roll in found.rolls))


def _move(fight: Fight, action: Action, sandbox: Sandbox) -> tuple[Move, bool, Action | None]:
    """The move that is meant, whether it amends, and the action that could be amended."""
    if action.kind == "check":
        rollers = everyone_named(fight, action.targets)
        if not rollers:
            raise BadInput("Name who rolls.", needs="targets")
        trait, difficulty = trait_named(action.trait), action.difficulty or 1
        return rollers[0].moveset.bare_roll(trait, reaction=action.reaction, difficulty=difficulty), False, None
    actor = named(fight, action.actor or "")
    if action.kind == "attack":
        return attack_named(actor, action.ability), False, None
    take_up(fight, actor, action.ability or "")
    latest = None
    try:
        latest = sandbox.amendable[entry_to_amend(fight, action, sandbox.amendable)]
        move, whom = move_meant(fight, action, latest)
    except (BadInput, NotAllowed):  # its trial says why
        parts = usable_parts(actor, holder_named(actor, action.ability or ""))
        if not parts:
            raise
        late = [part for part in parts if part.part.kind in ("boost", "defense")]
        return (late or parts)[0], bool(late), latest or next(iter(sandbox.amendable.values()))
    return with_trait(stance_to_pay(as_commanded(move)), action.trait), whom is not None, latest


def _kind(action: Action, move: Move) -> MoveKind:
    if action.kind == "check":
        return "check"
    is_standard = move is move.owner.moveset.standard or (action.kind == "attack" and action.ability is None)
    return "attack" if is_standard else move.part.kind


def _price(fight: Fight, action: Action, in_play: list[Move]) -> Iterator[Payment]:
    yield from choices.price_of_extras(fight, action, in_play[0].owner)
    for move in in_play:
        yield from price_of(fight, move, action.spend or 1)


def _stand_ins(found: Needs, in_play: list[Move], option: str | None, sandbox: Sandbox) -> dict[str, list[object]]:
    """For each field that may be missing, the values to try in its place."""
    if found.summons:
        option = next(iter(sandbox.summonable()), None)
    return {
        "targets": [(f"#{id}",) for id in _likeliest(found.targets)],
        "spend": [max(1, *(least_spent(move) for move in in_play))],
        "option": [option] if option else [],
    }


def _likeliest(aim: Aim | None) -> list[int]:
    """The first who may be named, or else the first of those who may not, for the reason."""
    candidates = aim.candidates if aim else ()
    allowed = [each for each in candidates if not each.why_not]
    return [each.id for each in allowed or candidates][:1]


class _Trial:
    """Plays a move, with something standing in for whatever is still to be said."""

    def __init__(self, found: Needs, sandbox: Sandbox, stand_ins: dict[str, list[object]]) -> None:
        self._found = found
        self._sandbox = sandbox
        self._stand_ins = stand_ins
        self._missing: list[str] = []

    def of(self, action: Action) -> Needs:
        found = self._found
        try:
            rolls = self._rolls(action)
        except (BadInput, NotAllowed, Forbidden) as refusal:
            found = replace(found, why_not=self._reason(refusal), can_be_overruled=refusal.needs == "anyway")
            rolls = self._rolls_anyway(action) if found.can_be_overruled else ()
        if found.amends:  # the rest has been counted already
            rolls = tuple(roll for roll in rolls if roll.sides or roll.ability == found.ability)
        return replace(found, missing=tuple(dict.fromkeys(self._missing)), rolls=rolls)

    def _rolls(self, action: Action) -> tuple[NamedRoll, ...]:
        try:
            return rehearse(partial(self._sandbox.play, action))
        except (BadInput, NotAllowed) as refusal:
            # With no target, a move falls on its user, and may yet do for someone else.
            field = refusal.needs if isinstance(refusal, BadInput) else "targets"
            if field not in self._stand_ins or getattr(action, field) not in (None, ()) or not self._stand_ins[field]:
                raise
        self._missing.append(field)
        return self._rolls(replace(action, **{field: self._stand_ins[field][0]}))

    def _rolls_anyway(self, action: Action) -> tuple[NamedRoll, ...]:
        try:
            return self._rolls(replace(action, anyway=True))
        except (BadInput, NotAllowed, Forbidden):
            return ()

    def _reason(self, refusal: WoundmarkError) -> str:
        if refusal.needs == "targets" and not self._stand_ins["targets"]:
            return f"There is nobody to use {self._found.ability} on."
        if refusal.needs == "option" and self._found.summons:
            return f"{self._found.ability} brings a creature from the library, and that is empty."
        return str(refusal)


def _without_a_target(roll: NamedRoll, stand_in: int, mechanics: Mechanics) -> NamedRoll:
    """What is left is true of any target. A target's own roll keeps its Difficulty, and has no roller yet."""
    against, sides = [], roll.sides
    for each in roll.against:
        if each.target:
            edges = tuple(edge for edge in each.edges if not edge.of_target)
            lost = sum(edge.amount for edge in each.edges if edge.of_target)
            each = replace(each, target=0, difficulty=None, advantage=each.advantage - lost, edges=edges)
            sides = _sides(roll, each.advantage, mechanics)
        against.append(each)
    return replace(roll, roller=0 if roll.roller == stand_in else roll.roller, sides=sides, against=tuple(against))


def _sides(roll: NamedRoll, advantage: int, mechanics: Mechanics) -> tuple[int, ...]:
    """With the die for that advantage, and no other."""
    plain = len(mechanics.hit_dice(roll.is_duality, 0))
    return roll.sides[:plain] + mechanics.hit_dice(roll.is_duality, advantage)[plain:]
