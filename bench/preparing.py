"""Preparing through the command, against a stock party of four, in multiples of a `hit`."""

from itertools import count
from random import Random

from bench.book import FEATURES
from bench.timing import Row, command, medians, peak_megabytes, shown
from tests.forecast.bestiary import FOES
from woundmark import DAGGERHEART
from woundmark.campaign import Campaign, commands

PARTY = ("--party-size", 4, "--party-level", 1)
SORTS = ("Ghoul", "Bandit", "Wolf", "Imp", "Golem", "Goblin", "Pirate", "Spider", "Drake", "Soldier")
SYLLABLES = ("ka", "mor", "ith", "ul", "ves", "dra", "on", "sel", "bri", "tho", "gan", "ep")
MOVES = (
    "Maul: costs 1 stress, attack, {tier}d10+3 phy, makes vulnerable until healed",
    "Blast: costs 1 fear, all in close, agility reaction, {tier}d8+2 mag, half on a success",
    "Flank: {tier}d6+5 phy instead, only standard, if an ally is near",
    "Hide: reduce {tier}, only physical",
)
DAY = (
    "--against",
    "Slag Ox, Reed Hound x2",
    "--then",
    "Bog Witch, Gnats",
    "--then",
    "short rest",
    "--then",
    "Kiln Toad",
)
FIGHT = ("--against", "Kiln Toad, Slag Ox, Reed Hound x2")
WHAT_IFS = ("spawn Gnats", "edit Caster --armor chainmail", "add Fifth --class ranger --armor leather --weapon longbow")


def library(path, size):
    """The bestiary, and then foes at the benchmarks, each with its role's features and one more."""
    pick = Random(size)
    foes = {name: DAGGERHEART.adversary(name, tier=1, **sheet) for name, sheet in FOES.items()}
    while len(foes) < size:
        name = f"{''.join(pick.choices(SYLLABLES, k=3)).title()} {pick.choice(SORTS)}"
        role, tier = pick.choice(list(FEATURES)), pick.randint(1, 4)
        moves = [] if role == "minion" else [pick.choice(MOVES).format(tier=tier)]
        description = f"A {pick.choice(SORTS).lower()} of teeth and old rope that waits under bridges."
        features = [*FEATURES[role], *moves]
        foes[name] = DAGGERHEART.adversary(name, role=role, tier=tier, description=description, features=features)
    with Campaign.create(path, DAGGERHEART) as campaign:
        campaign.execute(commands.Import(tuple(foes.values())))
    return path


def rows():
    command("add", "Wall", "--adversary", "--hp", 9999, "--thresholds", "8/16")
    small, large = library("small.woundmark", 300), library("large.woundmark", 3_000)
    what_ifs = [word for each in WHAT_IFS for word in ("--what-if", each)]

    def timed(*words):
        """With seeds 1 to 3, since a search is longer with some than with others."""
        seeds = count(1)
        return beside_a_hit(lambda: command(*words, "--seed", next(seeds)))

    on_300, detail = timed("suggest", "hard", *PARTY, "-c", small)
    yield Row("suggest", "three hard fights, library of 300", on_300, "x a hit", 60, detail)
    on_3000, detail = timed("suggest", "hard", *PARTY, "-c", large)
    yield Row("suggest-large", "library of 3,000, beside 300", on_3000 / on_300, "x as long", 2, detail)
    for key, workload, words in (
        ("rate", "a Solo with five features", ("rate", "Kiln Toad")),
        ("forecast-day", "a day of three fights", ("forecast", *PARTY, *DAY)),
        ("forecast-what-if", "three what-ifs", ("forecast", *PARTY, *FIGHT, *what_ifs)),
    ):
        times, detail = timed(*words, "-c", small)
        yield Row(key, workload, times, "x a hit", 40, detail)
    names = count()
    times, detail = beside_a_hit(
        lambda: command("scale", "Kiln Toad", "--tier", 3, "--as", f"Toad {next(names)}", "-c", small)
    )
    yield Row("scale", "a Solo, from tier 1 to 3", times, "x a hit", 3, detail)
    peak = peak_megabytes("forecast", *PARTY, *DAY, *what_ifs, "--fights", 200, "-c", small)
    yield Row("forecast-memory", "a day with three what-ifs", peak, "MB", 200)


def beside_a_hit(run):
    ours, hit = medians(run, lambda: command("hit", "wall", 1), rounds=3)
    return ours / hit, shown(ours)
