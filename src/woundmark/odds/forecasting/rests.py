"""What a party does between fights. The table's rules play it, and this only chooses."""

from typing import Final

from woundmark.dice import parse
from woundmark.rules.engine import Fight, Fighter
from woundmark.rules.model.game import Rest, RestMove
from woundmark.rules.table import Game, Pick, death_move, end_scene, make_moves, ref, rest, rest_moves

# What a box that is cleared, or a Hope that is gained, is worth in HP.
_WORTH: Final = {"hp": 1.0, "armor": 0.8, "stress": 0.4, "hope": 0.2}
_LAST_HP: Final = 2  # each of which counts double


def end_fight(fight: Fight, party: list[Fighter]) -> None:
    """Whoever dropped makes the death move that cannot kill."""
    assert isinstance(fight.mechanics, Game)
    for name, move in fight.mechanics.death_moves.items():
        for fighter in party:
            if move.is_safe and fighter.status == "death-move":
                death_move(fight, fighter, name, move.example)
    end_scene(fight)


def take_rest(fight: Fight, party: list[Fighter], kind: str) -> None:
    """One move at a time, each the one that now helps most."""
    plan = fight.rules.rests[kind]
    resting = [each for each in party if each.creature.is_character and not each.is_gone]
    moves_left = {each: rest_moves(each.moveset.creature, fight.rules, plan) for each in resting}
    rest(fight, kind, (), 0)
    while True:
        movers = [each for each in resting if moves_left[each] and each.hp]
        best = _best_move(plan, movers, resting)
        if best is None:
            return
        mover, name, whom = best
        make_moves(fight, [Pick(ref(mover), name, ref(whom))])
        moves_left[mover] -= 1


def _best_move(plan: Rest, movers: list[Fighter], resting: list[Fighter]) -> tuple[Fighter, str, Fighter] | None:
    """A move that anyone can make goes to whoever has the least Stress of their own to clear."""
    if not movers:
        return None
    calmest = min(movers, key=lambda each: each.stress_max - each.stress)
    best, most = None, 0.0
    for name, move in plan.moves.items():
        for whom in resting if move.on_ally else movers:
            worth = _worth(move, whom)
            if worth > most:
                best, most = (calmest if move.on_ally else whom, name, whom), worth
    return best


def _worth(move: RestMove, whom: Fighter) -> float:
    if move.track == "hp":
        room = whom.hp_max - whom.hp
    elif move.track == "armor":
        room = whom.slots_max - whom.slots
    elif move.track == "stress":
        room = whom.stress_max - whom.stress
    else:
        room = whom.hope_max - whom.hope
    boxes = float(room)
    if room and move.dice:
        dice = parse(move.dice)
        tier = whom.moveset.reading("tier") if move.adds_tier else 0
        boxes = min(boxes, move.together or (dice.min + dice.max) / 2 + tier)
    if move.track == "hp":
        boxes += min(boxes, max(0, _LAST_HP - whom.hp))
    return boxes * _WORTH[move.track]
