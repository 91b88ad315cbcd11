"""What the passing of time does: the end of a scene, a rest, a new session."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, parse, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import engine
from woundmark.rules.engine import HP, STRESS, TRACKS, Fight, Fighter, events
from woundmark.rules.model.amounts import dice_of
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rest
from woundmark.rules.model.parts import Period
from woundmark.rules.model.scene import Downtime
from woundmark.rules.model.values import Value
from woundmark.rules.sheets.readings import rest_moves
from woundmark.rules.table import offers
from woundmark.rules.table.announcing import say
from woundmark.rules.table.by_hand import check_alive
from woundmark.rules.table.legality import refuse, why_absent
from woundmark.rules.table.names import named
from woundmark.text import counted, exactly, in_range

_Move = tuple[Fighter, str, Fighter]  # the mover, the move's name, and whoever it is for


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
    _let_dying_foes_die(fight)
    for fighter in fight.fighters:
        if fighter.adversary and fighter.status in ("defeated", "dead"):
            fighter.present = False
            say(fight, fighter, "removed")
    _renew(fight, [events.ENDS_A_SCENE], ["scene"])


def new_session(fight: Fight) -> None:
    for fighter in fight.fighters:
        if fighter.creature.tag_teamed:
            fighter.creature = replace(fighter.creature, tag_teamed=False)
    offers.overtake(fight)
    _renew(fight, [events.STARTS_A_SESSION], ["session"])


def rest(fight: Fight, kind: str, picks: Sequence[Pick], in_a_row: int, fear_die: int | None = None) -> int:
    """The whole party's rest, with moves made in order. Returns the short rests since the last long one."""
    rules = fight.rules
    kind = exactly(kind, rules.rests, f"{rules.game} rest")
    plan = rules.rests[kind]
    check_nothing_waits([fighter.creature for fighter in fight.fighters], "a rest")
    _check_nobody_is_dying(fight)
    if 0 < plan.most_in_a_row <= in_a_row:
        raise NotAllowed(f"After {in_a_row} {kind} rests in a row, the next must be long.")
    if fear_die is not None and not plan.fear:
        raise BadInput(f"The {rules.game} game has no Fear.")
    _let_dying_foes_die(fight)
    fight.downtime = Downtime(kind)
    for fighter in fight.fighters:
        if plan.long and fighter.is_companion and not fighter.hp:  # it comes back as the rest starts
            STRESS.clear(fight, fighter, 1, fight.by_hand(fighter))
    make_moves(fight, picks)
    for fighter in fight.fighters:
        if plan.clears_all and not fighter.adversary and not fighter.is_gone:
            _clear_everything(fight, fighter)
        if plan.long and fighter.status == "unconscious":
            HP.clear(fight, fighter, 1, fight.by_hand(fighter))
    _end_moments(fight)
    if plan.long:
        _renew(fight, [events.ENDS_A_SCENE, events.RESTS, events.TAKES_A_LONG_REST], ["scene", "rest", "long rest"])
    else:
        _renew(fight, [events.ENDS_A_SCENE, events.RESTS], ["scene", "rest"])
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
    for (mover, name, whom), times in _in_runs(plan, moves):
        move, boxes, how = plan.moves[name], limits.NUMBER, ""
        if mover.status == "unconscious" and not plan.long:
            raise NotAllowed(f"{mover.name} is unconscious. Put an ally's move that wakes them first.")
        if move.together and len({id for id, other in made if other == name}) > 1:
            boxes = move.together
        elif move.dice:
            amount = parse(move.dice)
            if move.adds_tier:
                amount = replace(amount, bonus=amount.bonus + mover.moveset.reading("tier"))
            rolled = roll(amount, fight.roller("rest", True))
            boxes, how = rolled.total * times, str(rolled) if rolled.faces else ""
        by = "" if mover is whom else mover.name
        say(fight, whom, "rest_move", move=name.replace("hp", "HP"), by=by, roll=how)
        if move.track == "hope":
            engine.change_hope(fight, whom, boxes)
        else:
            TRACKS[move.track].clear(fight, whom, boxes, fight.by_hand(whom))
        companion = whom.companion
        if move.track == "stress" and companion and companion.hp and STRESS.marked(companion):
            STRESS.clear(fight, companion, boxes, fight.by_hand(companion))
    _make_up_for_company(fight, plan, earlier, made)
    fight.downtime = Downtime(kind, made)


def suggested_moves(creature: Creature, rest: Rest) -> list[str]:
    """A first guess: a move for each marked track, one a box if each clears one, then Hope."""
    if creature.status == "unconscious" and not rest.long:
        return []
    wanted: list[str] = []
    for name, move in rest.moves.items():
        if move.track == "hope":
            if creature.hope.marked:
                wanted.append(name)
        elif marked := creature.track(move.track).marked:
            wanted += [name] * (marked if move.dice == "1" else 1)
    return wanted[: rest.picks]


def check_nothing_waits(creatures: Iterable[Creature], what: str) -> None:
    for creature in creatures:
        if creature.waiting or creature.status == "death-move":
            owed = "answer a waiting hit" if creature.waiting else "make a death move"
            raise NotAllowed(f"{creature.name} must {owed} before {what}.")


def _check_nobody_is_dying(fight: Fight) -> None:
    for fighter in fight.fighters:
        if fighter.rounds_left is not None and not (fighter.adversary or fighter.benched):
            rounds = counted(fighter.rounds_left, "round")
            raise NotAllowed(f"{fighter.name} dies in {rounds}, before any rest is over. Stabilize or heal them first.")


def _let_dying_foes_die(fight: Fight) -> None:
    """Ruling: their count runs out when the fight is over."""
    for fighter in fight.fighters:
        if fighter.status == "dying" and fighter.adversary and not fighter.benched:
            engine.set_status(fight, fighter, "dead")


def _checked(fight: Fight, kind: str, plan: Rest, picks: Sequence[Pick], taken: Counter[int]) -> list[_Move]:
    moves = []
    if in_range(len(picks), "The number of moves", 0, 10 * limits.SCENE) and not plan.picks:
        raise NotAllowed(f"A {kind} rest has no moves: it clears everything.")
    for pick in picks:
        name, mover = exactly(pick.move, plan.moves, f"{kind} rest move"), named(fight, pick.name)
        whom = mover if pick.ally is None else named(fight, pick.ally)
        for fighter in (mover, whom):
            check_alive(fighter)
            refuse(why_absent(fighter))
            if fighter.is_companion:
                ranger = fighter.creature.companion_of
                raise NotAllowed(f"{fighter.name} makes no moves. It clears Stress when {ranger} makes that move.")
            if fighter.adversary:
                raise NotAllowed(f"{fighter.name} is an adversary, and only the party rests. Heal it instead.")
        if whom is not mover and not plan.moves[name].on_ally:
            raise NotAllowed(f"The {name} move cannot be made on an ally. Give it by itself, with no ally named.")
        taken[mover.id] += 1
        if taken[mover.id] > (most := rest_moves(mover.creature, fight.rules, plan)):
            raise NotAllowed(f"{mover.name} has at most {counted(most, 'move')} in a {kind} rest.")
        moves.append((mover, name, whom))
    return moves


def _in_runs(plan: Rest, moves: list[_Move]) -> list[tuple[_Move, int]]:
    """Each with how often it is made. Only a move that clears a fixed amount is made several times at once."""
    runs: list[tuple[_Move, int]] = []
    for made in moves:
        move = plan.moves[made[1]]
        is_fixed = move.dice.isdecimal() and move.track != "hope"
        if is_fixed and runs and runs[-1][0] == made:
            runs[-1] = (made, runs[-1][1] + 1)
        else:
            runs.append((made, 1))
    return runs


def _make_up_for_company(
    fight: Fight, plan: Rest, earlier: tuple[tuple[int, str], ...], made: tuple[tuple[int, str], ...]
) -> None:
    """Whoever prepared alone gains the rest of the Hope when another joins them."""
    for id, name in earlier:
        if name not in plan.moves:  # an ability's
            continue
        move = plan.moves[name]
        before, now = ({who for who, other in moves if other == name} for moves in (earlier, made))
        if move.together and len(before) == 1 < len(now) and (fighter := fight.by_id(id)):
            engine.change_hope(fight, fighter, move.together - parse(move.dice).bonus)


def _end_moments(fight: Fight) -> None:
    """In a rest everyone acts and rolls, so nothing that lasts only until then outlasts one."""
    for fighter in fight.fighters:
        for condition in fighter.conditions:
            if "acts" in condition.until or "rolls" in condition.until:
                engine.end_condition(fight, fighter, condition.name)


def _clear_everything(fight: Fight, fighter: Fighter) -> None:
    for track in TRACKS.values():
        if marked := track.marked(fighter):
            track.clear(fight, fighter, marked, fight.by_hand(fighter))


def _renew(fight: Fight, happenings: list[int], periods: Collection[Period]) -> None:
    """Bring back what is limited by those periods. Offers and stances end with the scene."""
    for fighter in [each for each in fight.fighters if each.present]:
        for ability in fighter.creature.abilities:
            if ability.limit[1] in periods:
                fighter.used.pop(ability.name, None)
        if "scene" in periods:
            fighter.offers = ()
        cause = fight.by_hand(fighter)
        for event in happenings:
            engine.announce(fight, event, fighter, None, cause)
    engine.play_reactions(fight)
    if "scene" in periods:
        for fighter in fight.fighters:
            _end_stances(fight, fighter)


def _end_stances(fight: Fight, fighter: Fighter) -> None:
    for ability in fighter.creature.abilities:
        if ability.is_stance and ability.name not in fighter.off and fighter.present:
            engine.switch_ability(fight, fighter, ability.name, False)


def _gain_fear(fight: Fight, dice: Dice, face: int | None) -> None:
    """Its die is never among the moves' faces."""
    [pool] = dice.pools
    if face is None:
        [face] = fight.log.aside(1, pool.sides) if fight.log else fight.dice.faces(1, pool.sides)
    engine.change_fear(fight, in_range(face, "The Fear die", 1, pool.sides) + dice.bonus)
