"""The table of modifiers. Their notation, validation, stacking and English all follow from these rows.

To add one, write its row here, and read it with `totals.get(ROW)` in the one place where the engine applies it.
"""

from collections.abc import Callable
from enum import Enum
from operator import add, mul

from msgspec import Struct

from woundmark import limits
from woundmark.rules.model.amounts import TRAITS


class Whose(Enum):
    """Where a modifier is felt."""

    SHEET = "its sheet"
    OWN_ROLL = "its own rolls"
    OWN_DAMAGE = "its own damage"
    TARGETS_ROLL = "the reaction rolls that it forces"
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
    `says` speaks to the owner, as "you". It may also have {advantage} or disadvantage, {times} such as "double", and
    {Evasion}, which is an adversary's Difficulty.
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
    most: int = limits.NUMBER
    in_defense: bool = False  # it can be chosen against one hit
    revises: bool = False  # it changes a roll that has been made, and none of what goes into it
    by_severity: bool = False  # a hit's severity can limit it
    adds_to: tuple[str, ...] = ()  # the numbers of the sheet that attacks meet
    testable: bool = True  # if not, it is read once, and cannot depend on a test

    def __post_init__(self) -> None:
        MODIFIERS[self.name] = self

    @property
    def what(self) -> "Modifier":
        return self.counts_as or self

    @property
    def is_outgoing(self) -> bool:
        """Whether it changes what its owner does, and so can be part of an action or a boost."""
        return self.whose in (Whose.OWN_ROLL, Whose.OWN_DAMAGE, Whose.TARGETS_ROLL)

    @property
    def protects(self) -> bool:
        """Whether it changes a hit as that goes through its owner's defenses."""
        return self.whose is Whose.HIT_ON_IT and self not in (TAKES_THE_HIT, TURNS_IT_BACK)

    @property
    def by_type(self) -> bool:
        """Whether a damage type can limit it."""
        return self.what.whose is Whose.OWN_DAMAGE or self.is_outgoing or self.in_defense or self.by_severity


MODIFIERS: dict[str, Modifier] = {}
SHEET, OWN_ROLL, OWN_DAMAGE, TARGETS_ROLL, ATTACK_ON_IT, HIT_ON_IT, ITSELF = Whose
FIXED, CHANGING, DICE = Operand

# fmt: off
THRESHOLDS = Modifier("thresholds", SHEET, "thresholds {+}", "you gain a {+} bonus to your damage thresholds",
                      add, CHANGING, also_written="threshold {+}", adds_to=("major", "severe"))
MAJOR = Modifier("major", SHEET, "major {+}", "you gain a {+} bonus to your Major threshold",
                 add, CHANGING, also_written="major threshold {+}", adds_to=("major",))
SEVERE = Modifier("severe", SHEET, "severe {+}", "you gain a {+} bonus to your Severe threshold",
                  add, CHANGING, also_written="severe threshold {+}", adds_to=("severe",))
EVASION = Modifier("evasion", SHEET, "evasion {+}", "you gain a {+} bonus to your {Evasion}",
                   add, DICE, also_written="difficulty {+}", adds_to=("evasion",), in_defense=True)
SLOTS = Modifier("slots", SHEET, "slots {+}", "you gain a {+} bonus to your Armor Score",
                 add, also_written="(?:(?:armor )?slots?|armor score) {+}", adds_to=("slots",))
HP_SLOTS = Modifier("hp slots", SHEET, "hp slots {+}", "you gain a {+} bonus to your Hit Point slots", add)
STRESS_SLOTS = Modifier("stress slots", SHEET, "stress slots {+}", "you gain a {+} bonus to your Stress slots", add)
HOPE_SLOTS = Modifier("hope slots", SHEET, "hope slots {+}", "you gain a {+} bonus to your Hope slots", add)
REST_MOVES = Modifier("rest moves", SHEET, "rest moves {+}", "you can make {n} more move{s} in a rest", add)
for _trait in TRAITS:
    Modifier(_trait, SHEET, _trait + " {+}", "you gain a {+} bonus to your " + _trait.title(), add)

ROLL_BONUS = Modifier("rolls", OWN_ROLL, "rolls {+}", "you roll with a {+} bonus", add, DICE)
ROLL_MODIFIER = Modifier("modifier", OWN_ROLL, "modifier {n}", "your modifier to the roll is {n}",
                         last, DICE, counts_as=ROLL_BONUS)
ADVANTAGE = Modifier("advantage", OWN_ROLL, "advantage {+}", "you have {advantage}",
                     add, shorthands=(("advantage", "1"), ("disadvantage", "-1")))
HALVES_EVASION = Modifier("halve evasion", OWN_ROLL, "halves evasion", "you halve the target's Evasion")
NEVER_MISSES = Modifier("never misses", OWN_ROLL, "never misses", "you automatically succeed")
CRITICAL_FROM = Modifier("critical from", OWN_ROLL, "critical from {k}",
                         "your attacks are critical when the d20 shows {k} or higher", min, most=20)
HOPE_DIE = Modifier("hope die", OWN_ROLL, "hope die d{k}", "your Hope Die is a d{k}", last, most=limits.SIDES)
FEAR_DIE = Modifier("fear die", OWN_ROLL, "fear die d{k}", "your Fear Die is a d{k}", last, most=limits.SIDES)
REROLL = Modifier("reroll", OWN_ROLL, "reroll", "reroll the roll", in_defense=True, revises=True)
REROLL_WITH = Modifier("reroll with", OWN_ROLL, "reroll with advantage {+}", "reroll the roll with {advantage}",
                       shorthands=(("reroll with advantage", "1"), ("reroll with disadvantage", "-1")),
                       in_defense=True, revises=True)
REROLL_HOPE_DIE = Modifier("reroll hope die", OWN_ROLL, "reroll hope die", "reroll the Hope Die",
                           in_defense=True, revises=True)
REROLL_FEAR_DIE = Modifier("reroll fear die", OWN_ROLL, "reroll fear die", "reroll the Fear Die",
                           in_defense=True, revises=True)
SWAP_DICE = Modifier("swap dice", OWN_ROLL, "swap dice", "you swap the Hope and Fear Dice",
                     in_defense=True, revises=True)
WITH_HOPE = Modifier("with hope", OWN_ROLL, "with hope", "you make it a roll with Hope", revises=True)
WITH_FEAR = Modifier("with fear", OWN_ROLL, "with fear", "you make it a roll with Fear", in_defense=True, revises=True)
SUCCEEDS = Modifier("succeeds", OWN_ROLL, "succeeds", "you make the roll succeed", revises=True)
FAILS = Modifier("fails", OWN_ROLL, "fails", "you make the roll fail", in_defense=True, revises=True)
CRITICAL = Modifier("critical", OWN_ROLL, "is a critical", "you make the roll a critical success", revises=True)
IN_PLACE_OF_HOPE = Modifier("in place of hope", OWN_ROLL, "in place of hope", "you give up the roll's Hope",
                            revises=True)
MORE_TARGETS = Modifier("targets", OWN_ROLL, "targets {+}", "you attack {n} additional target{s}",
                        add, CHANGING)
NO_HOPE = Modifier("no hope", OWN_ROLL, "no hope", "you gain no Hope from the roll")

DAMAGE_BONUS = Modifier("damage", OWN_DAMAGE, "damage {+}{type?}", "you deal an extra {n}{type?} damage", add, DICE)
DAMAGE_INSTEAD = Modifier("instead", OWN_DAMAGE, "{n}{type?} instead", "you deal {n}{type?} damage instead", last, DICE)
DAMAGE_TYPE = Modifier("type", OWN_DAMAGE, "damage is {type}", "your damage is {type} damage", last)
PROFICIENCY = Modifier("proficiency", OWN_DAMAGE, "proficiency {+}", "you gain a {+} bonus to your Proficiency",
                       add, CHANGING)
DAMAGE_DIE = Modifier("damage die", OWN_DAMAGE, "damage die d{k}", "your damage dice are d{k}s", most=limits.SIDES)
EXTRA_DIE = Modifier("extra die", OWN_DAMAGE, "extra die{1}", "you roll {k} more damage dice and drop the lowest",
                     add, most=limits.DICE)
REROLL_LOW = Modifier("reroll low", OWN_DAMAGE, "reroll up to {k}", "you reroll damage dice that show {k} or lower",
                      most=limits.SIDES)
REROLL_DAMAGE = Modifier("reroll damage", OWN_DAMAGE, "reroll damage", "reroll the damage dice",
                         add, in_defense=True)
ONES_COUNT = Modifier("ones count", OWN_DAMAGE, "ones count {k}", "a damage die that shows 1 counts as {k}",
                      most=limits.SIDES)
DICE_EXPLODE = Modifier("explode", OWN_DAMAGE, "dice explode", "each damage die at its maximum adds another")
ROLLS_ON = Modifier("rolls on", OWN_DAMAGE, "bonus rolls on",
                    "you add more such dice until one shows less than the one before")
DAMAGE_TIMES = Modifier("times", OWN_DAMAGE, "damage x{k}", "you deal {times} damage",
                        mul, shorthands=(("double damage", "2"),), least=0, most=limits.DAMAGE_TIMES)
HALF_DAMAGE = Modifier("half damage", OWN_DAMAGE, "half damage", "you deal half damage")
LEAST_SEVERITY = Modifier("least", OWN_DAMAGE, "at least {severity}", "you deal at least {severity} damage")
DIRECT = Modifier("direct", OWN_DAMAGE, "direct", "you deal direct damage")
DESTROYS_SLOT = Modifier("destroys a slot", OWN_DAMAGE, "destroys a slot",
                         "you destroy an Armor Slot (or with none left, the target marks an additional HP)",
                         also_written="(?:destroys?|loses?)[ -](?:an? )?(?:armor )?slot")
CANNOT_BE_EVADED = Modifier("no evasion", OWN_DAMAGE, "cannot be evaded", "the damage cannot be evaded")
SHARED_DAMAGE = Modifier("shared", OWN_DAMAGE, "shared damage {+} each",
                         "your targets share the damage, and each takes {n} more", last, DICE,
                         shorthands=(("shared damage", "0"),))
HEALING_MAGIC = Modifier("healing magic", OWN_DAMAGE, "healing magic", "this is healing magic", testable=False)
AS_A_GROUP = Modifier("group", OWN_DAMAGE, "as a group", "all of your kind attack as one and combine their damage")

TARGET_BONUS = Modifier("target rolls", TARGETS_ROLL, "target rolls {+}", "the reaction roll is made with a {+} bonus",
                        add, DICE, counts_as=ROLL_BONUS)
TARGET_ADVANTAGE = Modifier("target advantage", TARGETS_ROLL, "target's advantage {+}",
                            "the reaction roll is made with {advantage}", add, counts_as=ADVANTAGE,
                            shorthands=(("target has advantage", "1"), ("target has disadvantage", "-1")))
TARGET_FAILS = Modifier("target fails", TARGETS_ROLL, "target fails", "the reaction roll fails automatically")

ATTACKERS_ADVANTAGE = Modifier("exposed", ATTACK_ON_IT, "attackers' advantage {+}",
                               "attacks against you have {advantage}", add, counts_as=ADVANTAGE,
                               shorthands=(("attackers have advantage", "1"), ("attackers have disadvantage", "-1")))
EVASION_HALVED = Modifier("halved evasion", ATTACK_ON_IT, "evasion is halved", "your Evasion is halved",
                          counts_as=HALVES_EVASION)
ATTACKERS_DAMAGE = Modifier("bonus damage", ATTACK_ON_IT, "attackers' damage {+}",
                            "attacks against you deal an extra {n} damage", add, DICE, counts_as=DAMAGE_BONUS)

RESIST = Modifier("resist", HIT_ON_IT, "resist {types}", "you are resistant to {types} damage",
                  also_written="resist(?:s|ant|ance)? (?:to )?{types}")
IMMUNE = Modifier("immune", HIT_ON_IT, "immune {types}", "you are immune to {types} damage",
                  also_written="immun(?:e|ity) (?:to )?{types}")
VULNERABLE_TO = Modifier("vulnerable", HIT_ON_IT, "vulnerable {types}", "you are vulnerable to {types} damage",
                         also_written="vulnerab(?:le|ility) (?:to )?{types}")
HALVE = Modifier("halve", HIT_ON_IT, "halve", "you halve the damage",
                 also_written="halves?(?: damage)?", in_defense=True)
REDUCE = Modifier("reduce", HIT_ON_IT, "reduce {n}", "you reduce the damage by {n}",
                  add, DICE, also_written="reduces? (?:damage )?(?:by )?{n}", in_defense=True)
STEP_DOWN = Modifier("step down", HIT_ON_IT, "step down{1}", "you reduce the severity by {k} threshold{s}",
                     add, CHANGING, also_written="steps? down(?: {n})?", in_defense=True, by_severity=True)
EXTRA_SLOTS = Modifier("extra slots", HIT_ON_IT, "extra slot{s}{1}", "you can mark {k} additional Armor Slot{s}",
                       add, CHANGING, also_written="extra (?:armor )?slots?{1}", in_defense=True)
DOUBLE_SLOTS = Modifier("double slots", HIT_ON_IT, "double slots", "each Armor Slot reduces the severity twice",
                        also_written="double slot", in_defense=True)
NO_SLOTS = Modifier("no slots", HIT_ON_IT, "no slots", "you cannot mark Armor Slots",
                    also_written="no (?:armor )?slots?", in_defense=True)
EXTRA_HP = Modifier("extra hp", HIT_ON_IT, "extra hp{1}", "you mark {k} additional HP", add, by_severity=True)
TAKES_THE_HIT = Modifier("takes the hit", HIT_ON_IT, "takes the hit", "you take the damage instead", in_defense=True)
TURNS_IT_BACK = Modifier("turns it back", HIT_ON_IT, "turns it back", "the attacker takes the damage instead",
                         in_defense=True)

BARS = Modifier("bars", ITSELF, "bars {names}", "you cannot be {names}", testable=False)
COUNTS_AS = Modifier("counts as", ITSELF, "counts as {names}", "you count as {names}")
MINION = Modifier("minion", ITSELF, "minion {k}", "any damage defeats you, and every {k} damage defeats another Minion",
                  testable=False)
RELENTLESS = Modifier("actions", ITSELF, "relentless {n}", "you can be spotlighted up to {n} times per GM turn",
                      operand=CHANGING, testable=False)
FEAR_TO_ACT = Modifier("toll", ITSELF, "needs {k} fear to act", "the GM must spend {k} Fear to spotlight you",
                       add, testable=False)
SLOW = Modifier("windup", ITSELF, "needs a turn to prepare", "you need a spotlight to prepare before you act",
                testable=False)
CANNOT_ACT = Modifier("cannot act", ITSELF, "cannot act", "you cannot act", testable=False)
CANNOT_CLEAR_HP = Modifier("cannot clear hp", ITSELF, "cannot clear hp", "you cannot clear HP", testable=False)
CANNOT_CLEAR_STRESS = Modifier("cannot clear stress", ITSELF, "cannot clear stress", "you cannot clear Stress",
                               testable=False)
IGNORES_STRESS = Modifier("ignores stress", ITSELF, "ignores stress", "you cannot be forced to mark Stress",
                          testable=False)
CANNOT_HELP = Modifier("cannot help", ITSELF, "cannot help", "you cannot Help an Ally or be in a Tag Team",
                       testable=False)
FORM = Modifier("form", ITSELF, "form", "you take this form in place of any other", testable=False)
ONE_AT_A_TIME = Modifier("one at a time", ITSELF, "one {names} at a time", "it takes the place of any other {names}",
                         testable=False)
FIRST_TOKENS = Modifier("first tokens", ITSELF, "starts with {k} token{s}", "this starts with {k} token{s}",
                        also_written="starts with {k} tokens?", testable=False)
MOST_TOKENS = Modifier("most tokens", ITSELF, "at most {k} token{s}", "this holds at most {k} token{s}",
                       also_written="at most {k} tokens?", testable=False)
HELP_DIE = Modifier("help die", ITSELF, "help die d{k}", "you roll a d{k} when you Help an Ally", most=limits.SIDES)
GRANTS = Modifier("grants", ITSELF, "grants {names}", "you can take any {names}", testable=False)
EXTRA_USES = Modifier("extra uses", ITSELF, "uses {+} of {names}", "you can use {names} {n} more time{s}",
                      add, testable=False)
# fmt: on
