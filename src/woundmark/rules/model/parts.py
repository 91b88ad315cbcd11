"""What an ability is made of: when it plays, what it tests, its price, its roll and its effects."""

from typing import TYPE_CHECKING, Literal

from woundmark.rules.model.amounts import has_dice, stats
from woundmark.rules.model.modifiers import EVASION, MODIFIERS, SHARED_DAMAGE, Modifier
from woundmark.rules.model.values import Value

PartKind = Literal["passive", "stance", "action", "boost", "defense", "reaction"]
Period = Literal["scene", "rest", "long rest", "session", "consumable"]
Subject = Literal["it", "an ally", "an enemy", "anyone", "its source"]
Who = Literal["target", "self", "allies", "enemies"]
Reserve = Literal["hp", "stress", "armor", "hope", "fear", "tokens", "countdown", "rest moves"]
# How far an action roll moves a countdown: by one, or by how well or how badly the roll went.
Pace = Literal["standard", "progress", "consequence"]
CountdownKind = Literal[Pace, "manual"]
STANDARD_CONDITIONS = ("Vulnerable", "Restrained", "Hidden")
RANGES = ("melee", "very close", "close", "far", "very far")
FAR = RANGES[-2:]  # these reach everyone, and need no eyes
EVERY_TYPE = "all"
SEVERITIES = ("minor", "major", "severe")

# fmt: off
Happening = Literal[
    "acts", "rolls", "attacks", "hits", "misses", "deals damage", "defeats",
    "is attacked", "is hit", "is missed", "takes damage", "marks hp", "marks stress", "marks a slot", "is healed",
    "falls", "rests", "takes a long rest", "starts a session", "ends a scene", "ends its countdown",
]
# fmt: on
# The name of a row in the table of modifiers. Stored values are checked against the table.
if TYPE_CHECKING:
    Stat = str
else:
    Stat = Literal[tuple(MODIFIERS)]


TestKind = Literal["type", "severity", "result", "which", "has", "target has", "gave", "compare", "within", "eyes"]


class Test(Value, frozen=True):
    """Something that must hold. Of several `words`, one is enough, except in a comparison: amount, sign, amount."""

    kind: TestKind
    words: tuple[str, ...]
    negated: bool = False

    @property
    def amounts(self) -> tuple[str, ...]:
        return self.words[::2] if self.kind == "compare" else ()


class Effect(Value, frozen=True, kw_only=True, tag=str.lower, tag_field="effect"):
    """`on` picks the targets that it follows: by default, those who were hit and failed any reaction roll."""

    on: Literal["", "on a hit", "on a miss", "on a success", "always"] = ""
    each: bool = False  # an effect on anyone but the target happens once, unless it is for each target
    tests: tuple[Test, ...] = ()


class Damage(Effect, frozen=True):
    amount: str  # or a severity, which takes the place of a roll
    type: str = ""


class Change(Effect, frozen=True):
    """Marks or clears a track; loses or gains Hope, Fear or tokens; ticks a countdown, which gains if it ticks up."""

    who: Who
    reserve: Reserve
    amount: str
    gain: bool = False
    of: str = ""  # whose tokens, or which countdown, if not its own
    shared: bool = False  # the amount is for all its targets together


class Give(Effect, frozen=True):
    """A condition. Its `parts` count for whoever bears it."""

    who: Who
    name: str
    until: tuple[str, ...] = ()
    tokens: str = ""
    parts: "tuple[Part, ...]" = ()
    asks: bool = False  # it is no more than a choice that its bearer must make

    @classmethod
    def choice(cls, who: Who, options: "tuple[tuple[AnyEffect, ...], ...]") -> "Give":
        answer = Part("reaction", (Choice(options), End()), reach=Reach(side="self"))
        return cls(who, "Choice", ("scene",), parts=(answer,), asks=True)

    @property
    def options(self) -> "tuple[tuple[AnyEffect, ...], ...]":
        """Of one that `asks`."""
        choice = self.parts[0].effects[0]
        assert isinstance(choice, Choice)
        return choice.options


class End(Effect, frozen=True):
    """Ends a condition or a stance. With no name, the one that it is part of."""

    who: Who = "self"
    name: str = ""
    every_condition: bool = False


class Leave(Effect, frozen=True):
    """Its owner goes out of the scene."""


class Keep(Effect, frozen=True):
    """Rolls dice and keeps their faces, in place of those kept before."""

    amount: str


class Renew(Effect, frozen=True):
    name: str


class Switch(Effect, frozen=True):
    """Switches another of its owner's abilities on or off."""

    name: str
    to_on: bool = True


class Start(Effect, frozen=True):
    """Starts a countdown. When it ends, it triggers its owner's ability of the same name."""

    amount: str
    loop: bool = False
    kind: CountdownKind = "standard"
    change: int = 0  # what a loop adds to its start each time
    name: str = ""  # if not the ability's

    @property
    def manner(self) -> list[str]:
        """The words for how it differs from a standard one, such as "decreasing" and "progress"."""
        words = {1: ["increasing"], -1: ["decreasing"]}.get(self.change, [])
        return words if self.kind == "standard" else [*words, self.kind]


class Summon(Effect, frozen=True):
    """With no name, the GM says what comes."""

    name: str
    amount: str = "1"
    replaces: bool = False


class Spotlight(Effect, frozen=True):
    """Extra actions: a reminder at the table, and real in a forecast."""

    who: Who
    amount: str = "1"
    half: bool = False


class Choice(Effect, frozen=True):
    options: "tuple[tuple[AnyEffect, ...], ...]"
    by_die: bool = False


class Modify(Effect, frozen=True):
    """Changes a number or a rule for as long as its part counts."""

    stat: Stat
    amount: str = "1"
    words: tuple[str, ...] = ()  # damage types, a severity or names

    @property
    def kind(self) -> Modifier:
        return MODIFIERS[self.stat]


AnyEffect = Damage | Change | Give | End | Leave | Keep | Renew | Switch | Start | Summon | Spotlight | Choice | Modify


class Price(Value, frozen=True):
    stress: int = 0
    hope: int = 0
    fear: int = 0
    armor: int = 0
    hp: int = 0
    tokens: int = 0
    die: bool = False  # a kept die, whose face is then what was `spent`
    variable: bool = False  # it is paid as many times as is `spent`
    on_success: bool = False
    tokens_of: str = ""  # the ability whose tokens they are, if not its own

    def __bool__(self) -> bool:
        return bool(self.stress or self.hope or self.fear or self.armor or self.hp or self.tokens or self.die)


class Roll(Value, frozen=True):
    """Against each target's Evasion, or else a `difficulty`. A standard attack takes what it lacks from the sheet's."""

    kind: Literal["attack", "standard attack", "spell", "roll", "reaction attack"] = "attack"
    trait: str = ""
    to_hit: str = ""
    difficulty: int = 0
    aspect: str = ""
    bursts: bool = False  # the roll against the first target counts for all
    times: str = ""  # how many attacks it makes, if more than one


class Save(Value, frozen=True):
    """The targets' reaction roll. With no `difficulty`, it is against that of whoever caused it."""

    traits: tuple[str, ...] = ()
    difficulty: str = ""
    half: bool = False


class Reach(Value, frozen=True):
    most: int = 1  # 0 is all
    side: Literal["", "allies", "self"] = ""
    range: str = ""
    shaped: bool = False  # in front, in a line, along a path


class Trigger(Value, frozen=True):
    subject: Subject
    happening: Happening


class Part(Value, frozen=True, cache_hash=True):
    """One thing that an ability does. Most abilities have one."""

    kind: PartKind = "passive"
    effects: tuple[AnyEffect, ...] = ()
    tests: tuple[Test, ...] = ()
    trigger: Trigger | None = None
    optional: bool = False
    price: Price = Price()
    uses: int = 0  # 0 is any number; an ability's parts share one count
    per: Period = "rest"
    spent_on: int = 0  # a use goes only when the reduction rolls this or more
    roll: Roll | None = None
    save: Save | None = None
    reach: Reach = Reach()
    use_goes: Literal["", "first", "on a success"] = ""  # if not when its price is paid

    @property
    def keeps_use_on_a_failure(self) -> bool:
        return self.use_goes == "on a success" if self.use_goes else self.price.on_success

    @property
    def damage(self) -> Damage | None:
        return next((effect for effect in self.effects if isinstance(effect, Damage)), None)

    @property
    def modifiers(self) -> list[Modify]:
        return [effect for effect in self.effects if isinstance(effect, Modify)]

    @property
    def is_attack(self) -> bool:
        """Whether it rolls against its targets. A spell or a plain roll is an attack only if it deals damage."""
        if self.roll is None or self.roll.difficulty:
            return False
        if self.roll.kind in ("spell", "roll"):
            return any(isinstance(effect, Damage) for effect in self.every_effect())
        return True

    @property
    def reads(self) -> set[str]:
        """Every stat that the amounts of its effects read."""
        effects = [e for e in self.every_effect() if not isinstance(e, End | Leave | Renew | Switch | Choice)]
        amounts = [effect.tokens if isinstance(effect, Give) else effect.amount for effect in effects]
        if self.roll:
            amounts.append(self.roll.times)
        return {stat for amount in amounts if amount and amount not in SEVERITIES for stat in stats(amount)}

    @property
    def is_an_answer(self) -> bool:
        """Whether it is a defense that a hit on its owner waits for. Any other is offered, and used as an amendment."""
        if self.kind != "defense" or self.reach.side == "allies":
            return False
        tests = [*self.tests, *(test for modifier in self.modifiers for test in modifier.tests)]
        if any(has_dice(amount) for test in tests for amount in test.amounts):
            return False
        return any(modifier.kind.protects or modifier.kind is EVASION for modifier in self.modifiers)

    @property
    def is_only_counted(self) -> bool:
        """Whether it is a consumable that does nothing but get used up."""
        return self == Part("action", uses=self.uses, per="consumable")

    @property
    def is_shared(self) -> bool:
        """Whether its targets share an amount, or its damage."""
        changes = [effect for effect in self.effects if isinstance(effect, Change)]
        return any(change.shared for change in changes) or any(each.kind is SHARED_DAMAGE for each in self.modifiers)

    @property
    def heals(self) -> bool:
        """Whether it clears its target's HP."""
        return any(isinstance(e, Change) and e.gain and (e.who, e.reserve) == ("target", "hp") for e in self.effects)

    @property
    def takes_option(self) -> bool:
        """Whether someone must say which of its effects happens, or which creature comes."""
        has_a_choice = any(isinstance(effect, Choice) and not effect.by_die for effect in self.effects)
        return has_a_choice or any(isinstance(effect, Summon) and not effect.name for effect in self.effects)

    def every_effect(self) -> list[AnyEffect]:
        """With the options of any choice laid out."""
        found = list(self.effects)
        for effect in found:
            if isinstance(effect, Choice):
                found += [each for option in effect.options for each in option]
        return found
