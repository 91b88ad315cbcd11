"""The chances of a whole fight, by the model in the manual."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any

import numpy as np
from msgspec import Struct, to_builtins

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.fights.batch import MOST_FEAR, Batch, Tactics
from woundmark.odds.fights.sides import Ints, Side, attacks_of, units
from woundmark.rules import Creature, Ruleset
from woundmark.text import exactly, in_range, listed
from woundmark.words import forecast as words

_TRIAL = 500  # fights, to learn cheaply whether they end at all
_BATCH = 16_384  # small enough for the processor's cache


class CharacterForecast(Struct, frozen=True):
    name: str
    drop: float
    hp_lost: float
    slots_lost: float


class Forecast(Struct, frozen=True):
    win: float
    any_drop: float
    unfinished: float
    margin: float  # at 95%, of `win` and `any_drop`
    characters: list[CharacterForecast]
    fights: int
    seed: int
    turns: str
    targeting: str
    headline: str
    assumptions: list[str]

    def to_json(self) -> dict[str, Any]:
        return dict(to_builtins(self))


def forecast(
    creatures: Sequence[Creature],
    rules: Ruleset,
    *,
    turns: str | None = None,
    targeting: str = "spread",
    fear: int | None = None,
    fights: int = 100_000,
    seed: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Forecast:
    """Fight the standing characters against the standing adversaries, from their present wounds.

    `progress` is called often, with the number of fights done. It may raise, to stop.
    """
    turns = exactly(turns or rules.turns[0], rules.turns, f"{rules.game} turn model")
    targeting = exactly(targeting, ("spread", "focus"), "targeting")
    in_range(fights, "The number of fights", 1, limits.FIGHTS)
    seed = (
        int(np.random.default_rng().integers(10**6)) if seed is None else in_range(seed, "The seed", 0, limits.INTEGER)
    )
    characters, adversaries = _sides(creatures)
    if fear is not None and turns != "spotlight":
        raise BadInput("Fear counts only with spotlight turns.")
    fear = min(len(characters), MOST_FEAR) if fear is None else in_range(fear, "Fear", 0, MOST_FEAR)

    ours, theirs = units(characters, rules), units(adversaries, rules)
    party = Side(ours, attacks_of(theirs), rules, with_fear=False)
    foes = Side(theirs, attacks_of(ours), rules, with_fear=turns == "spotlight")
    tactics = Tactics(party, foes, at_random=False), Tactics(foes, party, at_random=targeting == "spread")
    random = np.random.SFC64(seed)
    done = wins = drops = unfinished = 0
    ends = np.zeros(len(party.states), dtype=np.int64)

    def pause() -> None:
        progress(done)

    while done < fights:
        size = min(fights - done, _BATCH if done else _TRIAL)
        batch = Batch(*tactics, size, random)
        if turns == "spotlight":
            batch.play_spotlight(fear, pause)
        else:
            batch.play_rounds(pause)
        if not done and batch.unfinished == size:
            raise NotAllowed(
                f"This fight does not end: in {size} tries, neither side was down after {limits.FORECAST_ROUNDS} "
                "rounds. Look for immunities, or for damage too low to hurt."
            )
        done += size
        wins += batch.wins
        drops += batch.drops
        unfinished += batch.unfinished
        ends += batch.party.ends
        pause()
    win, any_drop, stuck = wins / fights, drops / fights, unfinished / fights
    margin = max(_margin(win, fights), _margin(any_drop, fights))
    return Forecast(
        win, any_drop, stuck, margin, _by_character(party, ends, fights), fights, seed, turns, targeting,
        words.headline(win, any_drop, stuck, margin, fights, adversaries),
        words.assumptions([*characters, *adversaries], turns, targeting, fear, fights, seed),
    )  # fmt: skip


def _sides(creatures: Sequence[Creature]) -> tuple[list[Creature], list[Creature]]:
    in_range(len(creatures), "The number of creatures", 0, limits.SCENE)
    fighting = [creature for creature in creatures if creature.is_fighting]
    characters, adversaries = [c for c in fighting if not c.adversary], [c for c in fighting if c.adversary]
    if not (characters and adversaries):
        raise NotAllowed(f"A fight needs a standing {'adversary' if characters else 'character'}. Add one first.")
    if unarmed := [creature.name for creature in fighting if not creature.attacks]:
        raise NotAllowed(f"A forecast needs an attack for {listed(unarmed)}. Put one on each sheet, or bench them.")
    return characters, adversaries


def _margin(chance: float, fights: int) -> float:
    """Agresti and Coull's half-width, which stays honest when a thing never or always happened."""
    chance = (chance * fights + 2) / (fights + 4)
    return 1.96 * sqrt(chance * (1 - chance) / (fights + 4))


def _by_character(party: Side, ends: Ints, fights: int) -> list[CharacterForecast]:
    sums = np.zeros((len(party.units), 3))
    for (place, (hp, slots, *_)), count in zip(party.states[1:], ends[1:], strict=True):
        start = party.units[place].start
        sums[place] += (count * (not hp), count * (start[0] - hp), count * (start[1] - slots))
    return [
        CharacterForecast(unit.leader.name, *row)
        for unit, row in zip(party.units, (sums / fights).tolist(), strict=True)
    ]
