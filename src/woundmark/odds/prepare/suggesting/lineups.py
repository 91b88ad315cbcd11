"""The numbers in which a GM would run some kinds of foe."""

from collections.abc import Iterator, Sequence
from math import ceil

from woundmark.odds.budget import role_cost
from woundmark.rules import Creature
from woundmark.words.themes import listed_as, stems

Lineup = list[tuple[Creature, int]]

CHIEFS = ("solo", "leader", "bruiser")
_WORTH = {"solo": 12, "leader": 7, "bruiser": 5}  # about what `rate` finds. Others are worth about their cost.


def worth(role: str) -> int:
    return _WORTH.get(role, role_cost(role))


def weight(lineup: Lineup, party: int) -> float:
    """A rough measure of its danger, in Battle Points."""
    return sum(worth(kind.role_name) * count / _at_a_time(kind, party) for kind, count in lineup)


def bodies(lineup: Lineup) -> int:
    return sum(count for kind, count in lineup if not kind.environment)


def written(lineup: Lineup) -> str:
    return ", ".join(kind.name if count == 1 else f"{kind.name} x{count}" for kind, count in lineup)


def lineups(fixed: Lineup, kinds: Sequence[Creature], party: int) -> list[Lineup]:
    """From the lightest up. A crew grows only as large as the party until there is no further chief to add."""
    start = fixed or [(kinds[0], _at_a_time(kinds[0], party))]
    chiefs = [each for each in kinds if each.role_name in CHIEFS]
    crew = [each for each in kinds if each.role_name not in CHIEFS]
    cores = list(_grown(start, chiefs, party, party // 2 + 1))
    most_of_a_kind = party + 2 if len(kinds) > 1 else party + 4
    every = []
    for core in cores:
        grown = list(_grown(core, crew, party, most_of_a_kind))
        every += grown if core is cores[-1] else grown[: party + 1]
    if not fixed and len(kinds) > 1 and kinds[0].role_name != "solo":
        every = every[1:]  # only a Solo is a fight by itself
    return sorted(every, key=lambda each: (weight(each, party), bodies(each)))


def can_be_run(lineup: Lineup, party: int) -> bool:
    """Four more foes than characters, or with Minions four more than twice as many, and twice the Battle Points."""
    foes = [(kind, count) for kind, count in lineup if not kind.environment]
    others = [(kind, count) for kind, count in foes if kind.role_name != "minion"]
    spent = sum(role_cost(kind.role_name) * count for kind, count in others)
    spent += ceil((bodies(foes) - bodies(others)) / party)
    return bodies(others) <= party + 4 and bodies(foes) <= 2 * party + 4 and spent <= 2 * (3 * party + 2)


def _grown(lineup: Lineup, kinds: list[Creature], party: int, most: int) -> Iterator[Lineup]:
    """It, and then with one more each time, of whichever kind there are fewest."""
    while True:
        yield lineup
        counts = {kind.name: count for kind, count in lineup}
        fewest_first = sorted(kinds, key=lambda kind: counts.get(kind.name, 0))
        allowed = [kind for kind in fewest_first if counts.get(kind.name, 0) < _most_of(kind, party, most)]
        larger = [_with_more(lineup, kind, party) for kind in allowed]
        lineup = next((each for each in larger if can_be_run(each, party)), [])
        if not lineup:
            return


def _with_more(lineup: Lineup, kind: Creature, party: int) -> Lineup:
    more = _at_a_time(kind, party)
    if all(each is not kind for each, _ in lineup):
        return [*lineup, (kind, more)]
    return [(each, count + more if each is kind else count) for each, count in lineup]


def _most_of(kind: Creature, party: int, usually: int) -> int:
    if kind.role_name in ("leader", "solo") or listed_as("titles") & set(stems(kind.name)):
        return 1
    most = {"support": 2, "social": 2, "minion": 2 * _at_a_time(kind, party)}
    return most.get(kind.role_name, usually)


def _at_a_time(kind: Creature, party: int) -> int:
    return max(2, party) if kind.role_name == "minion" else 1
