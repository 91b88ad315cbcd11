"""Random lines of the notation. Many make no sense, and are refused."""

from functools import cache
from random import Random
from typing import get_args

from woundmark import BadInput, ruleset
from woundmark.rules.model.amounts import STATS
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import Happening, Subject
from woundmark.rules.notation import EXAMPLES, read_ability

NAMES = ["vulnerable", "hidden", '"Odd"', '"A, b: (c) | $1 or &2"', '"Gift 1"']
FRAMES = [
    "stance",
    "boost",
    "defense",
    "action",
    "when told",
    "may",
    "costs 1 stress",
    "costs 2 fear",
    "costs 1 hope on a success",
    "costs any hope",
    "costs 1 slot",
    "costs 1 hp",
    "costs 2 tokens",
    "costs a kept die",
    "once per scene",
    "3 per long rest",
    "once per rest on a success",
    "consumable 2",
    "consumable",
    "spent on 4",
    "attack",
    "standard attack",
    "reaction attack",
    "spell",
    "spell against 12",
    "roll with agility against 9",
    "+1d4 to hit",
    "bursts",
    "makes 2 attacks",
    "aspect might",
    "agility reaction",
    "strength/finesse reaction 14",
    "reaction roll total",
    "half on a success",
    "all",
    "all in far",
    "2 targets in close",
    "self",
    "an ally",
    "all allies",
    "all in front in close",
    "melee",
]
TESTS = [
    "severe",
    "major or worse",
    "success",
    "hope",
    "critical",
    "this",
    "standard",
    "attacks",
    "reactions",
    'using "Odd"',
    "it is hidden",
    "target is vulnerable",
    'target is my "Odd"',
    "bloodied",
    "1d6 >= 4",
    "within melee",
    "within far",
    "an ally is near",
    '"uphill"',
]


class Lines:
    def __init__(self, rules, seed):
        self.rules, self.random = rules, Random(seed)
        self.pick = self.random.choice

    def some(self, make, *counts):
        return [make() for _ in range(self.pick(counts))]

    def amount(self):
        stat = self.pick(["", "", "target ", "half "]) + self.pick(STATS)
        return self.pick(["1", "2", "0", "1d4", "d8+1", "2d6-3", "all", stat, f"1d4 per {stat}", f"2 plus {stat}"])

    def test(self):
        return self.pick([*TESTS, *self.rules.types[:2], f"{self.amount()} <= {self.amount()}"])

    def effect(self, depth):
        pick, type, name = self.pick, self.pick(self.rules.types), self.pick(NAMES)
        inner = f" ({self.part(depth + 1)})" if depth < 2 and pick([0, 1]) else ""
        track = pick(["hp", "stress", "slots", "hope", "fear", "tokens"])
        core = pick(
            [
                pick(EXAMPLES).replace("TYPE", type).replace("NAME", name).replace("phy ", f"{type} "),
                pick(EXAMPLES).replace("TYPE", type).replace("NAME", name),
                f"{self.amount()} {type}",
                f"{pick(['damage +', 'reduce ', 'rolls +', 'evasion +', 'keeps ', 'starts loop '])}{self.amount()}",
                f"{pick(['', 'target ', 'allies ', 'enemies '])}{pick(['marks', 'clears'])} {self.amount()} {track}",
                f"{pick(['makes', 'becomes', 'makes allies'])} {name}{inner} until {pick(list(ENDS))}",
                f"{pick(['', 'target ', 'enemies '])}ends {name}",
                pick(["severe damage", "weapon damage", f"4 {type} + 1d4 {self.rules.types[0]}", 'summons 1d2 "Imp"']),
            ]
        )
        if depth < 2 and not self.random.randrange(12):
            core = f"{pick(['either', 'randomly'])} ({core}) or ({self.effect(depth + 1)})"
        tail = ["", "", "", "", "", " on a miss", " always", " on a success", " for each", f" if {self.test()}"]
        return core + pick(tail)

    def part(self, depth=0):
        trigger = f"when {self.pick(['it', 'it', *get_args(Subject)])} {self.pick(get_args(Happening))}"
        clauses = self.some(lambda: trigger, 0, 0, 1) + self.some(lambda: self.pick(FRAMES), 0, 1, 1, 2, 3)
        clauses += self.some(lambda: self.effect(depth), 1, 1, 2, 3)
        return ", ".join(clauses + self.some(lambda: f"{self.pick(['if', 'unless'])} {self.test()}", 0, 0, 1))


@cache
def readable(game, count, seed=0):
    """That many lines that make sense, each with a name of its own."""
    lines, found = Lines(rules := ruleset(game), seed), []
    while len(found) < count:
        line = f"Gift {len(found)}: {' | '.join(lines.some(lines.part, 1, 1, 2))}"
        try:
            read_ability(rules, line)
        except BadInput:
            continue
        found.append(line)
    return found
