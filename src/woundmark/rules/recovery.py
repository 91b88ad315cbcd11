"""Rests and levels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import RandomDice, Roller, parse, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.creature import Creature, Outcome
from woundmark.rules.derived import refit, tier
from woundmark.rules.featuring import renew
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import change_hope, check_alive, clear, with_hp_max
from woundmark.rules.values import TrackName, Value
from woundmark.text import counted, exactly, find, in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class RestMove(Value, frozen=True):
    track: TrackName | Literal["hope"]
    dice: str = ""  # none clears the whole track
    adds_tier: bool = False
    on_ally: bool = False
    together: int = 0  # what it gives instead when several characters take it


class Rest(Value, frozen=True):
    picks: int = 0
    moves: dict[str, RestMove] = {}  # noqa: RUF012 - msgspec copies an empty default
    long: bool = False
    clears_all: bool = False
    most_in_a_row: int = 0  # 0 is any number


class Pick(Value, frozen=True):
    """One character's move in a rest."""

    name: str
    move: str
    ally: str | None = None


class Rested(Value, frozen=True):
    outcomes: tuple[Outcome, ...]  # one for each creature given
    in_a_row: int  # the short rests since the last long one


def rest(
    rules: "Ruleset",
    kind: str,
    creatures: Sequence[Creature],
    picks: Sequence[Pick] = (),
    *,
    in_a_row: int = 0,
    dice: Roller | None = None,
) -> Rested:
    """The whole party's rest. Moves are made in order. Adversaries only end stances and regain uses."""
    kind = exactly(kind, rules.rests, f"{rules.game} rest")
    plan, dice = rules.rests[kind], dice or RandomDice()
    check_nothing_waits(creatures, "a rest")
    if 0 < plan.most_in_a_row <= in_a_row:
        raise NotAllowed(f"After {in_a_row} {kind} rests in a row, the next must be long.")
    moves = _checked(kind, plan, creatures, picks)
    party, steps = list(creatures), [list[Step]() for _ in creatures]
    for mover, name, place in moves:
        move = plan.moves[name]
        if party[mover].status == "unconscious" and not plan.long:
            raise NotAllowed(f"{party[mover].name} is unconscious. Put an ally's move that wakes them first.")
        boxes, how = limits.NUMBER, ""
        if move.together and len({who for who, other, _ in moves if other == name}) > 1:
            boxes = move.together
        elif move.dice:
            amount = parse(move.dice)
            rolled = roll(replace(amount, bonus=amount.bonus + move.adds_tier * (tier(rules, party[mover]) or 0)), dice)
            boxes, how = rolled.total, str(rolled) if rolled.faces else ""
        steps[place].append(
            step("rest_move", move=name.replace("hp", "HP"), by=party[mover].name * (mover != place), roll=how)
        )
        if move.track == "hope":
            gained = change_hope(party[place], boxes)
            party[place] = gained.target
            steps[place] += gained.steps
        else:
            party[place] = clear(party[place], boxes, move.track, steps[place])
    outcomes = tuple(_woken(rules, plan, creature, told) for creature, told in zip(party, steps, strict=True))
    return Rested(outcomes, 0 if plan.long else in_a_row + 1)


def level_up(
    rules: "Ruleset",
    creature: Creature,
    *,
    hp: int = 0,
    stress: int = 0,
    evasion: int = 0,
    proficiency: int = 0,
) -> Outcome:
    """Add a level, and for good the slots and bonuses that the player picked."""
    if creature.level is None:
        raise NotAllowed(f"{creature.name} has no level in the {rules.game} game.")
    check_alive(creature)
    check_nothing_waits([creature], "a level")
    if creature.level >= rules.levels:
        raise NotAllowed(f"{creature.name} is at level {rules.levels}, the highest.")
    for more in (hp, stress, evasion, proficiency):
        in_range(more, "An increase", 0, 12)
    if evasion and creature.evasion is None:
        raise BadInput(f"{creature.name} has no Evasion to raise. Put one on the sheet first.")
    most, build = rules.characters.most or limits.NUMBER, creature.build
    grown = replace(
        with_hp_max(creature, in_range(creature.hp.max + hp, "HP", 1, most)),
        level=creature.level + 1,
        stress=creature.stress.resized(in_range(creature.stress.max + stress, "Stress", 0, most)),
        build=replace(
            build,
            evasion=(build.evasion or 0) + evasion if evasion else build.evasion,
            proficiency=build.proficiency + proficiency,
        ),
    )
    grown = refit(rules, grown)
    gains = {"HP": hp, "Stress": stress, "Evasion": evasion, "Proficiency": proficiency}
    picked = "".join(f", {what} +{more}" for what, more in gains.items() if more)
    return Outcome(grown, (step("level", level=creature.level + 1, thresholds=str(grown.thresholds), gains=picked),))


def check_nothing_waits(creatures: Iterable[Creature], what: str) -> None:
    for creature in creatures:
        if creature.waiting or creature.status == "death-move":
            owed = "answer a waiting hit" if creature.waiting else "make a death move"
            raise NotAllowed(f"{creature.name} must {owed} before {what}.")


def _checked(kind: str, plan: Rest, creatures: Sequence[Creature], picks: Sequence[Pick]) -> list[tuple[int, str, int]]:
    """Each pick as the mover's place, the move's name, and the place of whoever it is for."""
    names, moves, taken = [creature.name for creature in creatures], [], Counter[int]()
    if picks and not plan.picks:
        raise NotAllowed(f"A {kind} rest has no moves: it clears everything.")
    for pick in picks:
        name = exactly(pick.move, plan.moves, f"{kind} rest move")
        mover = find(pick.name, names, "creature")
        place = mover if pick.ally is None else find(pick.ally, names, "creature")
        for creature in (creatures[mover], creatures[place]):
            check_alive(creature)
            if creature.adversary:
                raise NotAllowed(f"{creature.name} is an adversary, and only the party rests. Heal it instead.")
        if place != mover and not plan.moves[name].on_ally:
            raise NotAllowed(f"The {name} move cannot be made on an ally.")
        taken[mover] += 1
        if taken[mover] > plan.picks:
            raise NotAllowed(f"{names[mover]} has at most {counted(plan.picks, 'move')} in a {kind} rest.")
        moves.append((mover, name, place))
    return moves


def _woken(rules: "Ruleset", plan: Rest, creature: Creature, steps: list[Step]) -> Outcome:
    if plan.clears_all and not (creature.adversary or creature.is_gone):
        for track in ("hp", "stress", "armor"):
            if marked := creature.track(track).marked:
                creature = clear(creature, marked, track, steps)
    if plan.long and creature.status == "unconscious":
        creature = clear(creature, 1, "hp", steps)
    renewed = renew(rules, creature, ("scene", "rest", "long rest") if plan.long else ("scene", "rest"))
    return Outcome(renewed.target, (*steps, *renewed.steps))
