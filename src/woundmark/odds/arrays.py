"""Many attacks against many defenders: one recursion, with an array of cells for each weight."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.attacks import check_finite, check_standing
from woundmark.odds.chain import Chain, expected, mover, walk
from woundmark.odds.guard import Guard, state_of
from woundmark.odds.offense import Offense
from woundmark.rules import Attack, Creature, Hit, Ruleset
from woundmark.rules.game import Check

Floats = NDArray[np.float64]


def grid(attacks: Sequence[Attack], defenders: Sequence[Creature], rules: Ruleset) -> Floats:
    """The mean attacks to drop, with a row for each attack and a column for each defender. Never is infinity."""
    _check_size(len(attacks), defenders)
    checks: dict[tuple[bool, int], list[Check]] = {}
    offenses = [Offense(rules, attack, checks) for attack in attacks]
    for hit in {offense.hit for offense in offenses}:
        rules.check_hit(hit)
    means = np.empty((len(attacks), len(defenders)))
    # A type can only matter to a defender with features, so the others meet every type at once.
    for typed in (False, True):
        columns = [place for place, defender in enumerate(defenders) if bool(defender.features) == typed]
        kinds: dict[Hit, list[int]] = defaultdict(list)
        for row, hit in enumerate(offense.hit for offense in offenses if columns):
            kinds[hit if typed else Hit(0, direct=hit.direct, lose_slot=hit.lose_slot)].append(row)
        for hit, rows in kinds.items():
            volley = _Volley([offenses[row] for row in rows])
            alike: dict[Hashable, dict[int, Guard]] = defaultdict(dict)
            for column in columns:
                guard = Guard(rules, defenders[column], hit, volley.low, volley.high)
                alike[_shape(guard)][column] = guard
            for group in alike.values():
                means[np.ix_(rows, list(group))] = volley.means(list(group.values())).T
    return means


def mean_of(chain: Chain) -> Floats:
    """The mean attacks to drop, for weights that are chances."""
    with np.errstate(divide="ignore", invalid="ignore"):
        means: Floats = expected(chain, 1.0, np.divide)
        if np.isnan(means).any():  # no chance of reaching a state that never drops
            means = expected(chain, 1.0, np.divide, lambda chance, mean: np.where(chance > 0, chance * mean, 0))
    return means


def _check_size(attacks: int, defenders: Sequence[Creature]) -> None:
    if (cells := attacks * len(defenders)) > limits.GRID_CELLS:
        raise OverLimit(f"A grid has at most {limits.GRID_CELLS:,} cells, not {cells:,}. Narrow it, as by tier.")
    for defender in defenders:
        check_standing(defender)
    states, most = sum(map(check_finite, defenders)), min(limits.GRID_STATES, limits.GRID_ROWS // (attacks or 1))
    if states > most:
        raise OverLimit(f"This grid's defenders may have {most:,} states in all, not {states:,}. Narrow either side.")


def _shape(guard: Guard) -> Hashable:
    """Defenders of one shape have the same chain, and differ only in its weights."""
    target, start = guard.target, state_of(guard.target)
    return start, guard.view(start), target.stress.max > 0, target.features, target.minion, guard.prospects


class _Volley:
    """Attacks of one kind, as arrays with a column for each."""

    def __init__(self, offenses: list[Offense]) -> None:
        self.offenses = offenses
        self.low, self.high = min(o.low for o in offenses), max(o.high for o in offenses)
        self._verdicts: dict[tuple[int | None, bool], Floats] = {}
        # The chance of at least so much, from the top down so that tiny ones survive. The last row is past the dice.
        self._tails = np.zeros((max(len(o.below) for o in offenses), len(offenses)))
        for column, offense in enumerate(offenses):
            total = offense.damage.total
            self._tails[: len(offense.below), column] = [(total - below) / total for below in offense.below]
        self._least = np.array([[o.damage.min for o in offenses], [o.damage.min + o.bonus for o in offenses]])

    def means(self, guards: list[Guard]) -> Floats:
        """For defenders that differ only in Evasion and in where their bands start: a row for each."""
        starts = np.array([guard.starts for guard in guards]).T
        distinct, inverse = np.unique(starts, return_inverse=True)
        places = np.clip(distinct[:, None] - self._least[:, None, :], 0, len(self._tails) - 1)
        tails = self._tails[places, np.arange(len(self.offenses))][:, inverse.reshape(starts.shape)]
        tails[:, 0] = 1  # whatever is below the first band is in it
        tails[:, :-1] -= tails[:, 1:].copy()

        def bands(exposed: bool) -> list[tuple[int, Floats]]:
            hits, criticals = np.stack([self._landing(guard.target, exposed) for guard in guards], axis=1)
            return list(enumerate((hits * tails[0] + criticals * tails[1]) / float(guards[0].choices.total)))

        chain = walk(state_of(guards[0].target), mover(guards[0], bands))
        return np.broadcast_to(mean_of(chain) if chain[0][1] else inf, (len(guards), len(self.offenses)))

    def _landing(self, target: Creature, exposed: bool) -> Floats:
        """Each attack's chance of a plain hit, and of a critical."""
        if (key := (target.evasion, exposed)) not in self._verdicts:
            rolls = [(o.attack.to_hit, o.attack.duality, o.attack.advantage) for o in self.offenses]
            chances = {
                roll: [weight / offense.rolls for weight in offense.verdicts(target, exposed)[1:]]
                for roll, offense in dict(zip(rolls, self.offenses, strict=True)).items()
            }
            self._verdicts[key] = np.array([chances[roll] for roll in rolls]).T
        return self._verdicts[key]
