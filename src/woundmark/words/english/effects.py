"""Each effect as a clause."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from woundmark.rules.model.amounts import ALL
from woundmark.rules.model.parts import (
    AnyEffect,
    Change,
    Choice,
    Damage,
    End,
    Give,
    Keep,
    Leave,
    Modify,
    Part,
    Reach,
    Renew,
    Spotlight,
    Start,
    Summon,
    Switch,
    Test,
    Who,
)
from woundmark.text import listed
from woundmark.words.english import phrases
from woundmark.words.steps import ENDINGS

ANY_TARGET = Test("eyes", ("the GM picks a target",))  # of a reaction that need not be against whoever caused it
_NO_BONUS = Modify("rolls", "0")
_UNNAMED = "Affected"  # how the name starts of a lasting effect that was given none
_SUBJECTS = {"self": "you", "allies": "each ally", "enemies": "each enemy"}
_SUBJECT = re.compile(r"the target |each target |the attacker |you (?!mark|can)")
_RUNS_ON = re.compile(r" until |:")
_RESTING = {"a rest": "you rest", "a long rest": "you take a long rest"}
_SOURCE_ENDS = {"source falls": "you are defeated", "source severe": "you take Severe damage"}


class Speaker:
    """Says the effects of one part. It names the targets in full the first time, and briefly after that."""

    def __init__(self, part: Part, name: str, evasion: str) -> None:
        self.part = part
        self.name = name
        self.evasion = evasion
        self.direct = False
        self.has_named_targets = False
        self._given: set[str] = set()  # the conditions that it has spoken of giving
        self._told_apart: set[str] = set()  # conditions that the options of a choice give with different parts
        self.undefined: list[Give] = []  # conditions whose parts are still to be said

    def target(self) -> str:
        reach, trigger = self.part.reach, self.part.trigger
        is_first, self.has_named_targets = not self.has_named_targets, True
        if reach.side == "self":
            return "you"
        if reach == Reach() and self.part.kind != "action" and ANY_TARGET not in self.part.tests:
            is_own_side = trigger is not None and trigger.subject in ("it", "an ally")
            was_struck = trigger is not None and is_own_side and phrases.is_incoming(trigger)
            return "the attacker" if was_struck else "the target"
        if is_first:
            return phrases.targets(reach)
        noun = "ally" if reach.side == "allies" else "target"
        return f"the {noun}" if reach.most == 1 else f"each {noun}"

    def clauses(self, effects: Iterable[AnyEffect]) -> list[str]:
        """Effects that have one subject share it, and conditions that have one end share that."""
        found: list[list[str]] = []  # each subject's
        effects = list(effects)
        self._given |= {each.name for effect in effects for each in _gives(effect)}
        is_endless = False  # the last clause gave a condition with no end, which must not seem to share the next one's
        for end, run in groupby(_worth_saying(effects), _shared_end):
            first, *others = run
            if end and isinstance(first, End):
                clauses = self._ends(first.who, [each.name for each in (first, *others) if isinstance(each, End)])
                clauses = [each for each in clauses if [each] not in found]
            elif end and isinstance(first, Give) and others:
                clauses = [self._give(first, [each.name for each in others if isinstance(each, Give)])]
            else:
                clauses = [self._clause(effect) for effect in (first, *others)]
            for clause in clauses:
                subject = _SUBJECT.match(clause)
                last = found[-1] if found else [""]
                runs_on = _RUNS_ON.search(last[-1]) or (is_endless and " until " in clause)
                if subject and last[0].startswith(subject[0]) and not runs_on:
                    last.append(clause.removeprefix(subject[0]))
                else:
                    found.append([clause])
            is_endless = isinstance(first, Give) and not first.until
        return [listed(each) for each in found]

    def _clause(self, effect: AnyEffect) -> str:
        match effect:
            case Damage(amount, type):
                return self._damage(phrases.damage(amount, type, self.direct))
            case Change(who, "countdown", amount):
                which = f"the countdown {phrases.quote(effect.of)}" if effect.of else "the countdown"
                by = "" if amount == "1" else f" by {phrases.amount(amount)}"
                return f"you tick {'up' if effect.gain else 'down'} {which}{by}"
            case Change(who, "rest moves", amount):
                moves = "a downtime move" if amount == "1" else f"{phrases.amount(amount)} downtime moves"
                return f"{self._does(who, 'use')} {moves}"
            case Change(who, reserve, amount):
                share = "a share of " if effect.shared else ""
                return f"{self._doing(effect)} {share}{phrases.quantity(amount, reserve, effect.of)}"
            case Give() if effect.asks:
                return self._asks(effect)
            case End(who) if effect.every_condition:
                return f"{self._does(who, 'clear')} all conditions"
            case Leave():
                return "you leave the scene"
            case Give():
                return self._give(effect)
            case End(who, name):
                return f"{self._does(who, 'are', 'is')} no longer {phrases.named(name)}" if name else "this ends"
            case Keep(amount):
                return f"you roll {phrases.amount(amount)} and keep the dice"
            case Renew(name):
                return f"you regain the use of {phrases.quote(name)}"
            case Switch(name, to_on):
                return f"you {'gain' if to_on else 'lose'} {phrases.quote(name)}"
            case Start(amount, loop):
                which = phrases.one(" ".join([*effect.manner, "countdown"]))
                called = f" called {phrases.quote(effect.name)}" if effect.name else ""
                return f"you start {which} ({'Loop ' if loop else ''}{phrases.amount(amount)}){called}"
            case Summon(name, amount, replaces):
                what = phrases.quote(name) if name else "a creature of your choice"
                count = "" if amount == "1" else f" ×{phrases.amount(amount)}"
                if name and count and " " not in count.strip():  # a number or dice, which can stand before a name
                    what, count = f"{phrases.amount(amount)} {what}", ""
                return f"you {'turn into' if replaces else 'summon'} {what}{count}"
            case Spotlight():
                return _spotlight(effect)
            case Choice():
                return self._choice(effect)
            case Modify():
                return phrases.modifier(effect, self.evasion)

    def _ends(self, who: Who, names: list[str]) -> list[str]:
        """Ending what it also gives means that there is only one at a time."""
        replaced = [name for name in names if name in self._given and who != "target"]
        found = ["this takes the place of its last use"] if replaced else []
        if others := [phrases.named(name) for name in names if name not in replaced]:
            found.append(f"{self._does(who, 'are', 'is')} no longer {listed(others, 'or')}")
        return found

    def _does(self, who: Who, plural: str, singular: str = "") -> str:
        subject = self.target() if who == "target" else _SUBJECTS[who]
        return f"you {plural}" if subject == "you" else f"{subject} {singular or plural + 's'}"

    def _doing(self, change: Change) -> str:
        if change.reserve == "fear":
            return "the GM gains" if change.gain else "the GM loses"
        if change.reserve in ("hope", "tokens"):
            return self._does(change.who, "gain" if change.gain else "lose")
        return self._does(change.who, "clear" if change.gain else "mark")

    def _damage(self, damage: str) -> str:
        was_named, target = self.has_named_targets, self.target()
        if target == "you":
            return f"you take {damage}"
        if was_named and not self.part.roll:
            return f"{target} takes {damage}"
        return f"you deal {damage}" if was_named else f"you deal {damage} to {target}"

    def _choice(self, choice: Choice) -> str:
        changes = [option[0] for option in choice.options if len(option) == 1 and isinstance(option[0], Change)]
        changes = [change for change in changes if change.reserve in phrases.NOUNS and not change.shared]
        verbs = {(each.who, each.gain, each.reserve in ("hp", "stress", "armor"), each.tests) for each in changes}
        if len(changes) == len(choice.options) and len(verbs) == 1 and not (choice.by_die or changes[0].tests):
            things = [phrases.quantity(change.amount, change.reserve, change.of) for change in changes]
            return f"{self._doing(changes[0])} {' or '.join(things)}"
        gives = _gives(choice)
        self._told_apart = {
            one.name for one in gives if any(one.name == b.name and one.parts != b.parts for b in gives)
        }
        options = [f"({number}) {self._option(option)}" for number, option in enumerate(choice.options, 1)]
        return f"{f'you roll a d{len(options)}' if choice.by_die else 'you choose one'}: {'; '.join(options)}"

    def _asks(self, give: Give) -> str:
        costs = [_cost(option[0]) if len(option) == 1 else "" for option in give.options]
        if all(costs):
            return f"{self._does(give.who, 'must', 'must')} {' or '.join(costs)}"
        chooser = Speaker(give.parts[0], self.name, self.evasion)
        options = "; ".join(f"({number}) {chooser._option(each)}" for number, each in enumerate(give.options, 1))
        chooses = self._does(give.who, "choose")
        return f"{chooses} one: {options if chooses.startswith('you') else phrases.of_bearer(options)}"

    def _option(self, effects: tuple[AnyEffect, ...]) -> str:
        said = [[self._clause(each), each.on, *phrases.provided(each.tests)] for each in effects]
        return " and ".join(" ".join(filter(None, words)) for words in said) or "nothing happens"

    def _give(self, give: Give, also: Sequence[str] = ()) -> str:
        parts = tuple(part for part in give.parts if not _is_an_end(part))
        is_own = give.who == "self" or (give.who == "target" and self.part.reach.side == "self")
        until = _until(give, is_own)
        is_unnamed = give.name == self.name or give.name.startswith(_UNNAMED)
        is_brief = parts and all(map(_fits_a_clause, parts)) and not give.tokens
        if is_unnamed and is_brief and give.who in ("self", "target"):
            choosing = "" if is_own or self.has_named_targets else f"you choose {self.target()}: "
            evasion = self.evasion if is_own or self.part.reach.side else "Evasion"
            said = [_lasting(part, evasion) for part in parts]
            if give.until == ("attacks",) and parts == give.parts[:1] and said[0].endswith(" on an attack"):
                said, until = [f"{said[0].removesuffix('an attack')}your next attack"], ""
            return choosing + ", and ".join((each if is_own else phrases.of_bearer(each)) + until for each in said)
        if (
            give.name in self._told_apart
            and is_own
            and all(each.kind == "passive" and not each.tests for each in parts)
        ):
            gains = listed([phrases.modifier(each, self.evasion) for part in parts for each in part.modifiers])
            return f"you become {phrases.named(give.name)} ({gains}){until}"
        if parts and not any(each.name == give.name and each.parts == parts for each in self.undefined):
            self.undefined.append(replace(give, parts=parts, who="self" if is_own else give.who))
        tokens = f" with {phrases.quantity(give.tokens, 'tokens')}" if give.tokens else ""
        names = listed(map(phrases.named, [give.name, *also]))
        return f"{self._does(give.who, 'become')} {names}{tokens}{until}"


def _cost(effect: AnyEffect) -> str:
    """What a target must do, if that can be said in a few words."""
    if effect.tests:
        return ""
    if isinstance(effect, Change) and effect.reserve in ("hp", "stress", "armor", "hope") and not effect.gain:
        return f"{'lose' if effect.reserve == 'hope' else 'mark'} {phrases.quantity(effect.amount, effect.reserve)}"
    if isinstance(effect, Damage):
        return f"take {phrases.damage(effect.amount, effect.type)}"
    if isinstance(effect, Give) and not (effect.parts or effect.tokens):
        return f"become {phrases.named(effect.name)}{_until(effect, False)}"
    return ""


def _gives(effect: AnyEffect) -> list[Give]:
    within = [each for option in effect.options for each in option] if isinstance(effect, Choice) else [effect]
    return [each for each in within if isinstance(each, Give)]


def _worth_saying(effects: list[AnyEffect]) -> list[AnyEffect]:
    """Less a bonus of 0, and less an end to what is then given afresh. What else makes way for it comes last."""
    given = {(each.who, each.name) for each in effects if isinstance(each, Give)}
    kept = [each for each in effects if not (isinstance(each, End) and (each.who, each.name) in given)]
    kept = [each for each in kept if each != _NO_BONUS] or effects
    ends = list(takewhile(lambda each: isinstance(each, End) and each.name, kept))
    others = kept[len(ends) :]
    if not ends or len(others) != 1 or not isinstance(others[0], Give | Choice):
        return kept
    return [*others, *ends]


def _shared_end(effect: AnyEffect) -> object:
    if isinstance(effect, Give) and not (effect.parts or effect.tokens):
        return effect.who, effect.until
    if isinstance(effect, End) and effect.name and not effect.every_condition:
        return effect.who
    return None


def unnamed(part: Part) -> str:
    """A name for a condition that has none, such as `Affected (disadvantage on an attack)`."""
    does = re.sub(r"^you (have|are|gain|roll with) |^your? ", "", _lasting(part, "Evasion"))
    return f"{_UNNAMED} ({phrases.of_bearer(does).replace('their ', '')})"


def _lasting(part: Part, evasion: str) -> str:
    """A passive with no tests but of which roll it is, such as `you have advantage on an attack`."""
    return phrases.modifier(part.modifiers[0], evasion) + phrases.on_sorts(part.tests)


def _fits_a_clause(part: Part) -> bool:
    tests_only_sorts = all(test.kind == "which" and not test.negated for test in part.tests)
    return part.kind == "passive" and len(part.effects) == 1 and tests_only_sorts and not part.effects[0].tests


def _is_an_end(part: Part) -> bool:
    if part.trigger is None or part != Part("reaction", (End(),), part.tests, part.trigger):
        return False
    return not phrases.when(part.trigger, part.tests)[1]


def further_ends(parts: Iterable[Part]) -> list[str]:
    """Those among a condition's parts, such as `they deal Severe damage`."""
    ends = [phrases.when(part.trigger, part.tests)[0] for part in parts if part.trigger and _is_an_end(part)]
    return [phrases.of_bearer(each) for each in ends]


def _until(give: Give, is_own: bool) -> str:
    ends = []
    for end in give.until:
        if end not in ENDINGS:
            ends.append(phrases.quote(end))
        else:
            ends.append(_SOURCE_ENDS.get(end) or ENDINGS[end].replace("they", "you" if is_own else "they"))
    for part in filter(_is_an_end, give.parts):
        assert part.trigger
        if part.trigger.subject == "its source":
            ends.append(phrases.when(replace(part.trigger, subject="it"), part.tests)[0])
        else:
            text = phrases.when(part.trigger, part.tests)[0]
            ends.append(text if is_own else phrases.of_bearer(text))
    if is_own:  # "you are hit or a rest" does not read
        ends[1:] = [_RESTING.get(end, end) for end in ends[1:]]
    return f" until {' or '.join(ends)}" if ends else ""


def _spotlight(effect: Spotlight) -> str:
    if effect.who == "self":
        text = "you take the spotlight again"
    elif effect.amount in ("1", ALL):
        text = "you spotlight an ally" if effect.amount == "1" else "you spotlight all allies"
    elif phrases.is_plain(effect.amount):
        text = f"you spotlight up to {effect.amount} allies"
    else:
        text = f"you spotlight allies equal to {phrases.amount(effect.amount)}"
    return f"{text} for half damage" if effect.half else text
