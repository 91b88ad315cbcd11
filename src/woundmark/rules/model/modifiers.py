"""The table of modifiers. Their notation, validation, stacking and English all follow from these rows.

To add one, write its row here, and read it with `totals.get(ROW)` in the one place where the engine applies it.
"""

from collections.abc import Callable
from enum import Enum
from operator import add, mul

from msgspec import Struct

from woundmark.rules.model.amounts import TRAITS


class Whose(Enum):
    """Where a modifier is felt."""

    SHEET = "its sheet"
    OWN_ROLL = "its own rolls"
    OWN_DAMAGE = "its own damage"
    ATTACK_ON_IT = "attacks on it"
    HIT_ON_IT = "hits on it"
    ITSELF = "what it is"


class Operand(Enum):
    """The most that a modifier's amount may be."""

    FIXED = "a plain number, or one from the sheet"
    CHANGING = "any number, such as the HP marked"
    DICE = "dice, or any number"


def last(earlier: int, later: int) -> int:
    return later


class Modifier(Struct, frozen=True, eq=False):
    """One row. In `written` and `says`, each of these stands for the operand:

    {+} an amount with a sign, {n} an amount, {k} a whole number, {1} one that is left out when it is 1, {s} a plural,
    {type} a damage type, {type?} an optional one, {types} those of a defense, {names} conditions, and {severity}.
    """

    name: str  # as campaigns store it
    whose: Whose
    written: str  # in the notation
    says: str  # in English
    stacks: Callable[[int, int], int] = max  # how two of them come to one number
    operand: Operand = Operand.FIXED
    counts_as: "Modifier | None" = None  # the row whose number it changes, if not its own
    also_written: str = ""  # a pattern
    shorthands: tuple[tuple[str, str], ...] = ()  # words that stand for it with that amount
    least: int = 1  # of a whole number
    in_defense: bool = False  # it can be chosen against one hit
    by_severity: bool = False  # a hit's severity can limit it
    testable: bool = True  # if not, it is read once, and cannot depend on a test

    def __post_init__(self) -> None:
        MODIFIERS[self.name] = self

    @property
    def what(self) -> "Modifier":
        return self.counts_as or self

    @property
    def is_outgoing(self) -> bool:
        """Whether it changes what its owner does, and so can be part of an action or a boost."""
        return self.whose in (Whose.OWN_ROLL, Whose.OWN_DAMAGE)

    @property
    def by_type(self) -> bool:
        """Whether a damage type can limit it."""
        return self.what.whose is Whose.OWN_DAMAGE or self.is_outgoing or self.in_defense or self.by_severity


MODIFIERS: dict[str, Modifier] = {}
SHEET, OWN_ROLL, OWN_DAMAGE, ATTACK_ON_IT, HIT_ON_IT, ITSELF = Whose
FIXED, CHANGING, DICE = Operand

# fmt: off
THRESHOLDS = Modifier("thresholds", SHEET, "thresholds {+}", "it gains a {+} bonus to its damage thresholds",
                      add, CHANGING, also_written="threshold {+}")
MAJOR = Modifier("major", SHEET, "major {+}", "it gains a {+} bonus to its Major threshold",
                 add, CHANGING, also_written="major threshold {+}")
SEVERE = Modifier("severe", SHEET, "severe {+}", "it gains a {+} bonus to its Severe threshold",
                  add, CHANGING, also_written="severe threshold {+}")
EVASION = Modifier("evasion", SHEET, "evasion {+}", "it gains a {+} bonus to its Evasion",
                   add, DICE, also_written="difficulty {+}", in_defense=True)
SLOTS = Modifier("slots", SHEET, "slots {+}", "it gains a {+} bonus to its Armor Score",
                 add, also_written="(?:(?:armor )?slots?|armor score) {+}")
HP_SLOTS = Modifier("hp slots", SHEET, "hp slots {+}", "it gains a {+} bonus to its Hit Point slots", add)
STRESS_SLOTS = Modifier("stress slots", SHEET, "stress slots {+}", "it gains a {+} bonus to its Stress slots", add)
REST_MOVES = Modifier("rest moves", SHEET, "rest moves {+}", "it gains a {+} bonus to its moves in a rest", add)
for _trait in TRAITS:
    Modifier(_trait, SHEET, _trait + " {+}", "it gains a {+} bonus to its " + _trait.title(), add, testable=False)

ROLL_BONUS = Modifier("rolls", OWN_ROLL, "rolls {+}", "it gains a {+} bonus to the roll", add, DICE)
ROLL_MODIFIER = Modifier("modifier", OWN_ROLL, "modifier {n}", "its modifier to the roll is {n}",
                         last, DICE, counts_as=ROLL_BONUS)
ADVANTAGE = Modifier("advantage", OWN_ROLL, "advantage {+}", "it has {+} advantage",
                     add, shorthands=(("advantage", "1"), ("disadvantage", "-1")))
HOPE_DIE = Modifier("hope die", OWN_ROLL, "hope die d{k}", "its Hope Die is a d{k}", last)
FEAR_DIE = Modifier("fear die", OWN_ROLL, "fear die d{k}", "its Fear Die is a d{k}", last)
HALVES_EVASION = Modifier("halve evasion", OWN_ROLL, "halves evasion", "the target's Evasion is halved")
NEVER_MISSES = Modifier("never misses", OWN_ROLL, "never misses", "the attack automatically succeeds")
REROLL = Modifier("reroll", OWN_ROLL, "reroll", "the roll is rerolled", in_defense=True)
MORE_TARGETS = Modifier("targets", OWN_ROLL, "targets {+}", "the attack can have {n} additional target{s}",
                        add, CHANGING)
NO_HOPE = Modifier("no hope", OWN_ROLL, "no hope", "it gains no Hope from the roll")

DAMAGE_BONUS = Modifier("damage", OWN_DAMAGE, "damage {+}{type?}", "it deals an extra {n}{type?} damage", add, DICE)
DAMAGE_INSTEAD = Modifier("instead", OWN_DAMAGE, "{n}{type?} instead", "it deals {n}{type?} damage instead", last, DICE)
DAMAGE_TYPE = Modifier("type", OWN_DAMAGE, "damage is {type}", "its damage is {type} damage", last)
PROFICIENCY = Modifier("proficiency", OWN_DAMAGE, "proficiency {+}", "it gains a {+} bonus to its Proficiency",
                       add, CHANGING)
DAMAGE_DIE = Modifier("damage die", OWN_DAMAGE, "damage die d{k}", "its damage dice are d{k}s")
EXTRA_DIE = Modifier("extra die", OWN_DAMAGE, "extra die{1}", "it rolls {k} more damage dice and discards the lowest",
                     add)
REROLL_LOW = Modifier("reroll low", OWN_DAMAGE, "reroll up to {k}", "it rerolls damage dice that show {k} or lower")
ONES_COUNT = Modifier("ones count", OWN_DAMAGE, "ones count {k}", "a damage die that shows 1 counts as {k}")
DICE_EXPLODE = Modifier("explode", OWN_DAMAGE, "dice explode", "each damage die at its maximum adds another")
REROLL_DAMAGE = Modifier("reroll damage", OWN_DAMAGE, "reroll damage", "the damage dice are rerolled", in_defense=True)
DAMAGE_TIMES = Modifier("times", OWN_DAMAGE, "damage x{k}", "its damage is multiplied by {k}",
                        mul, shorthands=(("double damage", "2"),), least=0)
HALF_DAMAGE = Modifier("half damage", OWN_DAMAGE, "half damage", "it deals half damage")
LEAST_SEVERITY = Modifier("least", OWN_DAMAGE, "at least {severity}", "it deals at least {severity} damage")
DIRECT = Modifier("direct", OWN_DAMAGE, "direct", "it deals direct damage")
DESTROYS_SLOT = Modifier("destroys a slot", OWN_DAMAGE, "destroys a slot",
                         "the target marks an Armor Slot for no benefit, or with none left an additional HP",
                         also_written="(?:destroys?|loses?)[ -](?:an? )?(?:armor )?slot")
CANNOT_BE_EVADED = Modifier("no evasion", OWN_DAMAGE, "cannot be evaded", "its damage cannot be evaded")
AS_A_GROUP = Modifier("group", OWN_DAMAGE, "as a group", "all of its kind attack as one, and combine their damage")

ATTACKERS_ADVANTAGE = Modifier("exposed", ATTACK_ON_IT, "attackers' advantage {+}", "attacks on it have {+} advantage",
                               add, counts_as=ADVANTAGE,
                               shorthands=(("attackers have advantage", "1"), ("attackers have disadvantage", "-1")))
EVASION_HALVED = Modifier("halved evasion", ATTACK_ON_IT, "evasion is halved", "its Evasion is halved",
                          counts_as=HALVES_EVASION)
ATTACKERS_DAMAGE = Modifier("bonus damage", ATTACK_ON_IT, "attackers' damage {+}",
                            "attacks on it deal an extra {n} damage", add, DICE, counts_as=DAMAGE_BONUS)

RESIST = Modifier("resist", HIT_ON_IT, "resist {types}", "it is resistant to {types} damage",
                  also_written="resist(?:s|ant|ance)? (?:to )?{types}")
IMMUNE = Modifier("immune", HIT_ON_IT, "immune {types}", "it is immune to {types} damage",
                  also_written="immun(?:e|ity) (?:to )?{types}")
VULNERABLE_TO = Modifier("vulnerable", HIT_ON_IT, "vulnerable {types}", "it is vulnerable to {types} damage",
                         also_written="vulnerab(?:le|ility) (?:to )?{types}")
HALVE = Modifier("halve", HIT_ON_IT, "halve", "it halves the damage",
                 also_written="halves?(?: damage)?", in_defense=True)
REDUCE = Modifier("reduce", HIT_ON_IT, "reduce {n}", "it reduces the damage by {n}",
                  add, DICE, also_written="reduces? (?:damage )?(?:by )?{n}", in_defense=True)
STEP_DOWN = Modifier("step down", HIT_ON_IT, "step down{1}", "it reduces the severity by {k} threshold{s}",
                     add, CHANGING, also_written="steps down{1}", in_defense=True, by_severity=True)
EXTRA_SLOTS = Modifier("extra slots", HIT_ON_IT, "extra slot{s}{1}", "it can mark {k} additional Armor Slot{s}",
                       add, CHANGING, also_written="extra (?:armor )?slots?{1}", in_defense=True)
DOUBLE_SLOTS = Modifier("double slots", HIT_ON_IT, "double slots", "each Armor Slot reduces the severity twice",
                        also_written="double slot", in_defense=True)
NO_SLOTS = Modifier("no slots", HIT_ON_IT, "no slots", "it cannot mark Armor Slots",
                    also_written="no (?:armor )?slots?", in_defense=True)
EXTRA_HP = Modifier("extra hp", HIT_ON_IT, "extra hp{1}", "it marks {k} additional HP", add, by_severity=True)
TAKES_THE_HIT = Modifier("takes the hit", HIT_ON_IT, "takes the hit", "it takes the damage instead", in_defense=True)

BARS = Modifier("bars", ITSELF, "bars {names}", "it cannot be {names}", testable=False)
COUNTS_AS = Modifier("counts as", ITSELF, "counts as {names}", "it counts as {names}")
MINION = Modifier("minion", ITSELF, "minion {k}", "any damage defeats it, and each {k} damage defeats another Minion",
                  testable=False)
RELENTLESS = Modifier("actions", ITSELF, "relentless {k}", "it can be spotlighted up to {k} times in a GM turn",
                      testable=False)
FEAR_TO_ACT = Modifier("toll", ITSELF, "needs {k} fear to act", "the GM must spend {k} Fear to spotlight it",
                       add, testable=False)
SLOW = Modifier("windup", ITSELF, "needs a turn to prepare", "it needs a spotlight to prepare before it acts",
                testable=False)
CANNOT_ACT = Modifier("cannot act", ITSELF, "cannot act", "it cannot act", testable=False)
FORM = Modifier("form", ITSELF, "form", "it takes this form in place of any other", testable=False)
GRANTS = Modifier("grants", ITSELF, "grants {names}", "it can take any {names}", testable=False)
EXTRA_USES = Modifier("extra uses", ITSELF, "uses {+} of {names}", "it can use {names} {n} more time{s}",
                      add, testable=False)
# fmt: on
