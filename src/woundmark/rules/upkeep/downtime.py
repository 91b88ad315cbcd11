"""What the passing of time does: the end of a scene, a rest, a new session."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, parse, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import conditions, offers, tracks
from woundmark.rules.combat.actions import by_hand
from woundmark.rules.combat.cast import in_fight, named
from woundmark.rules.combat.deeds import react
from woundmark.rules.combat.fight import Fight
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.triggers import announce
from woundmark.rules.model.amounts import dice_of
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rest, Rules
from woundmark.rules.model.parts import Period
from woundmark.rules.model.scene import Downtime
from woundmark.rules.model.values import Value
from woundmark.rules.sheets.readings import total_of
from woundmark.rules.upkeep.by_hand import check_alive, say
from woundmark.text import counted, exactly, in_range


class Pick(Value, frozen=True):
    """One character's move in a rest."""

    name: str
    move: str
    ally: str | None = None


class Rested(Value, frozen=True):
    outcomes: tuple[Outcome, ...]  # one for each creature given
    in_a_row: int  # the short rests since the last long one


def end_scene(fight: Fight) -> None:
    """Clear fallen adversaries away, and end stances, offers and what lasts for a scene."""
    for fighter in fight.fighters:
        if fighter.adversary and fighter.status in ("defeated", "dead"):
            fighter.present = False
            say(fight, fighter, "removed")
    _renew(fight, ["ends a scene"], ["scene"])


def new_session(fight: Fight) -> None:
    for fighter in fight.fighters:
        if fighter.creature.tag_teamed:
            fighter.creature = replace(fighter.creature, tag_teamed=False)
    offers.overtake(fight)
    _renew(fight, ["starts a session"], ["session"])


def rest(fight: Fight, kind: str, picks: Sequence[Pick], in_a_row: int, fear_die: int | None = None) -> int:
    """The whole party's rest, with moves made in order. Returns the short rests since the last long one."""
    rules = fight.rules
    plan = rules.rests[kind := exactly(kind, rules.rests, f"{rules.game} rest")]
    check_nothing_waits([fighter.creature for fighter in fight.fighters], "a rest")
    if 0 < plan.most_in_a_row <= in_a_row:
        raise NotAllowed(f"After {in_a_row} {kind} rests in a row, the next must be long.")
    if fear_die is not None and not plan.fear:
        raise BadInput(f"The {rules.game} game has no Fear.")
    fight.downtime = Downtime(kind)
    make_moves(fight, picks)
    for fighter in fight.fighters:
        moment = by_hand(fight, fighter)
        for track in tracks.LABELS if plan.clears_all and not fighter.adversary else ():
            if (marked := tracks.marked_on(fighter, track)) and fighter.status not in ("dead", "retired"):
                tracks.clear(fight, fighter, track, marked, moment)
        if plan.long and fighter.status == "unconscious":
            tracks.clear(fight, fighter, "hp", 1, moment)
    happenings = ["ends a scene", "rests", *(["takes a long rest"] if plan.long else [])]
    _end_moments(fight)
    _renew(fight, happenings, ("scene", "rest", "long rest") if plan.long else ("scene", "rest"))
    if plan.fear:
        _gain_fear(fight, dice_of(plan.fear, lambda _: fight.characters), fear_die)
    return 0 if plan.long else in_a_row + 1


def make_moves(fight: Fight, picks: Sequence[Pick]) -> None:
    """Moves of the latest rest, which can be made until the next attack, hit or check."""
    if fight.downtime is None:
        raise NotAllowed("There is no rest to add moves to: none was taken since the last attack, hit or check.")
    kind, earlier = fight.downtime.kind, fight.downtime.made
    plan = fight.rules.rests[kind]
    moves = _checked(fight, kind, plan, picks, Counter(id for id, _ in earlier))
    made = (*earlier, *((mover.id, name) for mover, name, _ in moves))
    for mover, name, whom in moves:
        move, boxes, how = plan.moves[name], limits.NUMBER, ""
        if mover.status == "unconscious" and not plan.long:
            raise NotAllowed(f"{mover.name} is unconscious. Put an ally's move that wakes them first.")
        if move.together and len({id for id, other in made if other == name}) > 1:
            boxes = move.together
        elif move.dice:
            amount = parse(move.dice)
            amount = replace(amount, bonus=amount.bonus + move.adds_tier * mover.kit.reading("tier"))
            rolled = roll(amount, fight.roller("rest", True))
            boxes, how = rolled.total, str(rolled) if rolled.faces else ""
        say(fight, whom, "rest_move", move=name.replace("hp", "HP"), by=mover.name * (mover is not whom), roll=how)
        if move.track == "hope":
            tracks.change_hope(fight, whom, boxes)
        else:
            tracks.clear(fight, whom, move.track, boxes, by_hand(fight, whom))
    _make_up_for_company(fight, plan, earlier, made)
    fight.downtime = Downtime(kind, made)


def rest_moves(creature: Creature, rules: Rules, plan: Rest, downtime: Downtime | None = None) -> int:
    """How many it has left."""
    made = sum(id == creature.id for id, _ in downtime.made) if downtime else 0
    return plan.picks and plan.picks + total_of(rules, creature, "rest moves") - made


def check_nothing_waits(creatures: Iterable[Creature], what: str) -> None:
    for creature in creatures:
        if creature.waiting or creature.status == "death-move":
            owed = "answer a waiting hit" if creature.waiting else "make a death move"
            raise NotAllowed(f"{creature.name} must {owed} before {what}.")


def _checked(
    fight: Fight, kind: str, plan: Rest, picks: Sequence[Pick], taken: Counter[int]
) -> list[tuple[Fighter, str, Fighter]]:
    """Each pick as the mover, the move's name, and whoever it is for."""
    moves = []
    if in_range(len(picks), "The number of moves", 0, 10 * limits.SCENE) and not plan.picks:
        raise NotAllowed(f"A {kind} rest has no moves: it clears everything.")
    for pick in picks:
        name, mover = exactly(pick.move, plan.moves, f"{kind} rest move"), named(fight, pick.name)
        whom = mover if pick.ally is None else named(fight, pick.ally)
        for fighter in (mover, whom):
            check_alive(fighter)
            in_fight(fighter)
            if fighter.adversary:
                raise NotAllowed(f"{fighter.name} is an adversary, and only the party rests. Heal it instead.")
        if whom is not mover and not plan.moves[name].on_ally:
            raise NotAllowed(f"The {name} move cannot be made on an ally.")
        taken[mover.id] += 1
        if taken[mover.id] > (most := rest_moves(mover.creature, fight.rules, plan)):
            raise NotAllowed(f"{mover.name} has at most {counted(most, 'move')} in a {kind} rest.")
        moves.append((mover, name, whom))
    return moves


def _make_up_for_company(
    fight: Fight, plan: Rest, earlier: tuple[tuple[int, str], ...], made: tuple[tuple[int, str], ...]
) -> None:
    """Whoever prepared alone gains the rest of the Hope when another joins them."""
    for id, name in earlier:
        move = plan.moves[name]
        before, now = ({who for who, other in moves if other == name} for moves in (earlier, made))
        if move.together and len(before) == 1 < len(now) and (fighter := fight.by_id(id)):
            tracks.change_hope(fight, fighter, move.together - parse(move.dice).bonus)


def _end_moments(fight: Fight) -> None:
    """In a rest everyone acts and rolls, so nothing that lasts only until then outlasts one."""
    for fighter in fight.fighters:
        for condition in fighter.conditions:
            if "acts" in condition.until or "rolls" in condition.until:
                conditions.end(fight, fighter, condition.name)


def _renew(fight: Fight, happenings: list[str], periods: Collection[Period]) -> None:
    for fighter in [each for each in fight.fighters if each.present]:
        for ability in fighter.creature.abilities:
            if ability.limit[1] in periods:
                fighter.used.pop(ability.name, None)
        if "scene" in periods:
            fighter.offers = ()
        for happening in [each for each in happenings if each in fight.heard]:
            announce(fight, happening, fighter, None, by_hand(fight, fighter))
    react(fight)
    for fighter in fight.fighters if "scene" in periods else ():
        for ability in fighter.creature.abilities:
            if ability.is_stance and ability.name not in fighter.off and fighter.present:
                conditions.set_on(fight, fighter, ability.name, False)


def _gain_fear(fight: Fight, dice: Dice, face: int | None) -> None:
    """Its die is never among the moves' faces."""
    [pool] = dice.pools
    if face is None:
        [face] = fight.log.aside(1, pool.sides) if fight.log else fight.dice.faces(1, pool.sides)
    tracks.change_fear(fight, in_range(face, "The Fear die", 1, pool.sides) + dice.bonus)
