"""The forecast beside the book: random encounters by Battle Points, against stock parties of four.

For published adversaries in place of invented ones: python -m bench.book FILE
"""

import sys
from collections import Counter
from random import Random

from msgspec.structs import replace

from bench.timing import Row
from woundmark import DAGGERHEART, odds
from woundmark.odds.budget import budget
from woundmark.odds.forecasting.grades import NAMES
from woundmark.statblocks import Reading

LEVELS = {1: 1, 2: 3, 3: 6, 4: 9}  # by tier
ENCOUNTERS, FIGHTS, PARTY = 20, 200, 4
# What most adversaries of each role have.
FEATURES = {
    "bruiser": ["Momentum: when it hits, gain 1 fear"],
    "horde": [],
    "leader": ["Rally: costs 1 stress, spotlights 2 allies"],
    "minion": ["Group Attack: costs 1 fear, standard attack, as a group"],
    "ranged": [],
    "skulk": [],
    "solo": ["Relentless: relentless 2", "Sweep: costs 1 stress, standard attack, all in very close"],
    "standard": [],
    "support": [],
}


def invented():
    return [
        DAGGERHEART.adversary(f"{role.title()} {tier}", role=role, tier=tier, features=features)
        for tier in LEVELS
        for role, features in FEATURES.items()
    ]


def encounter(random, party, library, share):
    """Up to four kinds of foe, that spend that share of their own budget to within a point."""
    while True:
        kinds, foes = random.sample(library, random.randint(1, 4)), []
        for _ in range(40):
            kind = random.choice(kinds)
            copies = PARTY if kind.role_name == "minion" else 1
            foes += [replace(kind, name=f"{kind.name} {len(foes) + n + 1}") for n in range(copies)]
            points = budget([*party, *foes], DAGGERHEART)
            if abs(points.spent - share * points.budget) < 1:
                return foes
            if points.spent > share * points.budget:
                break


def forecasts(library, tier, share, count=ENCOUNTERS):
    random, party = Random(f"{tier} {share}"), odds.stock_party(DAGGERHEART, PARTY, LEVELS[tier])
    fighting = [each for each in library if each.tier == tier and not each.environment and each.role_name != "social"]
    for seed in range(count):
        foes = encounter(random, party, fighting, share)
        yield foes, odds.forecast([*party, *foes], DAGGERHEART, fights=FIGHTS, seed=seed, library=library)


def rows(library=None):
    library = library or invented()
    for tier in LEVELS:
        half, full, twice = ([found for _, found in forecasts(library, tier, share)] for share in (0.5, 1, 2))
        over_fair = [found.grade not in ("easy", "fair") for found in half]
        yield Row("book-half", f"tier {tier}, half: harder than fair", percent(over_fair), "%", 10, grades(half))
        lost = [found.win < 0.7 for found in full]
        yield Row("book-full", f"tier {tier}, full: won under 70%", percent(lost), "%", 10, grades(full))
        median = sorted(NAMES.index(found.grade) for found in full)[len(full) // 2]
        off = max(NAMES.index("fair") - median, median - NAMES.index("hard"), 0)
        yield Row("book-median", f"tier {tier}, full: off fair or hard", off, "grades", 0, f"median {NAMES[median]}")
        easy = [found.grade == "easy" for found in twice]
        yield Row("book-twice", f"tier {tier}, twice: easy", percent(easy), "%", 0, grades(twice))


def percent(holds):
    return 100 * sum(holds) / len(holds)


def grades(found):
    counts = Counter(each.grade for each in found)
    return ", ".join(f"{counts[name]} {name}" for name in NAMES if counts[name])


if __name__ == "__main__":
    reading = Reading(DAGGERHEART)
    reading.add_path(sys.argv[1])
    for row in rows(reading.creatures):
        print(f"{row.workload:34} {row.value:5.0f} {row.unit:7} {row.detail}", flush=True)
