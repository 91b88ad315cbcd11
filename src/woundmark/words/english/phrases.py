"""The English for amounts, targets, tests, triggers and modifiers.

Each phrase is written for "you". The bearer of a condition is "they", whose verbs are the same.
"""

import re

from msgspec.structs import replace

from woundmark.rules.model.amounts import ALL, TRAITS, Term, terms
from woundmark.rules.model.modifiers import DAMAGE_BONUS, EVASION, EXTRA_SLOTS
from woundmark.rules.model.parts import SEVERITIES, Modify, Reach, Test, Trigger
from woundmark.text import fold, listed

NOUNS = {"hp": "HP", "stress": "Stress", "armor": "Armor Slot", "hope": "Hope", "fear": "Fear", "tokens": "token"}
_READINGS = {
    "level": "your level",
    "tier": "your tier",
    "spellcast": "your Spellcast trait",
    "best trait": "your highest trait",
    "armor worn": "the base score of your armor",
    "major": "your Major threshold",
    "severe": "your Severe threshold",
    "hp slots": "your HP slots",
    "hp left": "your unmarked HP",
    "hp marked": "your marked HP",
    "stress left": "your unmarked Stress",
    "stress marked": "your marked Stress",
    "slots left": "your unmarked Armor Slots",
    "slots marked": "your marked Armor Slots",
    "tokens": "its tokens",
    "spent": "the amount spent",
    "hp dealt": "the HP marked",
    "damage dealt": "the damage dealt",
    "rest moves left": "your rest moves left",
    "slots used": "the Armor Slots marked",
    "slots destroyed": "the Armor Slots destroyed",
    "targets hit": "the number of targets hit",
    "place": "the target's place in order",
    "roll total": "the roll's total",
    "hope die": "the Hope Die",
    "fear die": "the Fear Die",
    "that many": "that many",
    "characters": "the number of PCs",
    "allies": "the number of your allies",
    "fear": "the GM's Fear",
    "countdown": "its countdown",
    "weapon": "your weapon's damage",
    "weapon die": "one of your weapon's dice",
    "secondary die": "one of your secondary weapon's dice",
}
_EACH = {
    "spent": "one spent",
    "hp dealt": "HP marked",
    "tokens": "token",
    "tier": "of your tiers",
    "level": "of your levels",
    "fear": "Fear that the GM has",
}
_ANY_SLOTS = 11  # with the first, as many as any Armor Score
_AN_OCCASION = re.compile(r"(on|to|for|while|in|against|from|with|as|at|off|through|after|beside) ")
_COUNTED = ("hp left", "hp marked", "stress left", "stress marked", "slots left", "slots marked", "hope")
_BOUNDS = {">=": "{} or more", "<=": "{} or fewer", ">": "more than {}", "<": "fewer than {}", "=": "exactly {}"}
_SIGNS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "=": "exactly"}
_RESULTS = {
    "success": "a success",
    "failure": "a failure",
    "critical": "a critical success",
    "hope": "with Hope",
    "fear": "with Fear",
}
_SORTS = {
    "this": "this",
    "standard": "a standard attack",
    "weapons": "a weapon attack",
    "attacks": "an attack",
    "spells": "a spell",
    "reactions": "a reaction roll",
}
# With "you", and then with anyone else.
_HAPPENINGS = {
    "rolls": ("roll", "rolls"),
    "misses": ("miss", "misses"),
    "defeats": ("defeat a foe", "defeats a foe"),
    "marks hp": ("mark HP", "marks HP"),
    "marks stress": ("mark Stress", "marks Stress"),
    "marks a slot": ("mark an Armor Slot", "marks an Armor Slot"),
    "is healed": ("clear HP", "clears HP"),
    "falls": ("mark your last HP", "marks their last HP"),
}
_INCOMING = ("is attacked", "is hit", "is missed", "takes damage", "marks hp", "marks stress", "marks a slot", "falls")
_TIMES = {"0": "no", "2": "double", "3": "triple"}
_FIELD = re.compile(r"\{(.+?)\}")
_QUOTED_OR_YOU = re.compile(r"“[^”]*”|\byou(r|rself)?\b")
_THEY = {"you": "they", "your": "their", "yourself": "themselves"}


def of_bearer(text: str) -> str:
    """The same words about someone else. What is quoted stays as it is."""
    text = re.sub(r"\b(against|defeats|spotlight|to) you\b", r"\1 them", text)
    return _QUOTED_OR_YOU.sub(lambda found: _THEY.get(found[0], found[0]), text)


def quote(text: str) -> str:
    return f"“{text}”"


def named(name: str) -> str:
    return name if re.fullmatch(r"[A-Z][a-z]+", name) else quote(name)


def one(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOaeio" or noun.startswith("HP") else f"a {noun}"


def is_plain(amount: str) -> bool:
    """Whether it is a number or dice, and so can stand before a noun."""
    return amount in SEVERITIES or not any(
        term.stat or term.counts_from or any(pool.keep < pool.count for pool in term.dice.pools)
        for term in terms(amount)
    )


def amount(text: str) -> str:
    if text in SEVERITIES:
        return text.title()
    first, *others = terms(text)
    return _term(first) + "".join(
        f" minus {_term(_unsigned(each))}" if each.stat and each.dice.bonus < 0 else f" plus {_term(each)}"
        for each in others
    )


def _unsigned(term: Term) -> Term:
    return replace(term, dice=replace(term.dice, bonus=abs(term.dice.bonus)))


def _term(term: Term) -> str:
    if term.counts_from:
        return f"the number of dice that show {term.counts_from} or more on {_term(replace(term, counts_from=0))}"
    if not term.stat:
        return re.sub(r"(\d+d\d+)kh1\b", r"the highest of \1", str(term))
    reading = _READINGS.get(term.stat, f"your {term.stat.title().replace('Tokens', 'tokens')}")
    if term.of_target:
        reading = re.sub(r"^(your|its) ", "the target's ", reading)
    if term.half:
        reading = f"half {reading}"
    if term.dice.pools and not term.half and not term.of_target:  # more dice, and not one roll multiplied
        each = f"{term.dice} for each {_EACH.get(term.stat, f'point of {reading}')}"
        return f"the highest die of {each}" if term.highest else each
    if term.highest:
        return f"the highest of {term.dice} times {reading}"
    return reading if str(term.dice) == "1" else f"{term.dice} times {reading}"


def quantity(number: str, reserve: str, of: str = "") -> str:
    """Such as `a Stress`, `1d4 HP` or `Hope equal to your tier`. `of` names whose tokens they are."""
    noun = f"{named(of)} token" if of and reserve == "tokens" else NOUNS[reserve]
    plural = f"{noun}s" if reserve in ("armor", "tokens") else noun
    if number == "1":
        return one(noun)
    if is_plain(number) or number == "that many":
        return f"{amount(number)} {plural}"
    return f"{plural} equal to {amount(number)}"


def damage(number: str, type: str = "", direct: bool = False) -> str:
    noun = " ".join(filter(None, ["direct" if direct else "", type, "damage"]))
    if number == "weapon":
        return f"your weapon's {noun}"
    return f"{amount(number)} {noun}" if is_plain(number) else f"{noun} equal to {amount(number)}"


def targets(reach: Reach) -> str:
    """As they are first named, with a verb in the singular."""
    noun, plural = ("ally", "allies") if reach.side == "allies" else ("target", "targets")
    who = {0: f"each {noun}", 1: one(noun)}.get(reach.most, f"each of up to {reach.most} {plural}")
    if reach.shaped:
        who += " in the way"
    return f"{who} within {reach.range.title()} range" if reach.range else who


def is_incoming(trigger: Trigger) -> bool:
    return trigger.happening in _INCOMING


def when(trigger: Trigger, tests: tuple[Test, ...]) -> tuple[str, tuple[Test, ...]]:
    """Such as `you take Severe damage within Melee range`, and the tests that this does not say."""
    happening = trigger.happening
    if happening == "ends its countdown":
        return "the countdown triggers", tests
    own = re.sub(r"^(\w+)s\b", r"\1", happening.replace("is ", "are "))
    own, others = _HAPPENINGS.get(happening, (own, happening))
    text = f"you {own}" if trigger.subject == "it" else f"{trigger.subject} {others}"
    unsaid = []
    for test in sorted(tests, key=_place_in_a_trigger):
        if test.negated or "saved" in test.words:
            unsaid.append(test)
        elif test.kind in ("severity", "type") and happening.endswith("damage"):
            text = text.replace(" damage", f" {_kind_of_damage(test)} damage")
        elif test.kind == "result" and happening == "rolls":
            text += " " + listed([_RESULTS[word] for word in test.words], "or")
        elif test.kind == "which":
            text += f" {_preposition(trigger)} {sort(test)}"
        elif test.kind == "within":
            text += f" within {test.words[0].title()} range"
        else:
            unsaid.append(test)
    text = text.replace("attack with an attack", "attack").replace("standard attack with a weapon", "standard weapon")
    return text.replace("attack with a ", "make a "), tuple(unsaid)


def _place_in_a_trigger(test: Test) -> tuple[bool, bool, bool]:
    """So that it reads `roll a success with Hope on a spell within Close range`."""
    return test.kind == "within", test.kind == "which", test.words in (("hope",), ("fear",))


def _preposition(trigger: Trigger) -> str:
    if trigger.happening.startswith("is "):
        return "by"
    if trigger.happening == "rolls":
        return "on"
    return "from" if is_incoming(trigger) else "with"


def _kind_of_damage(test: Test) -> str:
    if test.kind == "severity" and test.words == SEVERITIES[1:]:
        return "Major or greater"
    return listed([word.title() if test.kind == "severity" else word for word in test.words], "or")


def sort(test: Test) -> str:
    """The rolls that a `which` test picks."""
    sorts = []
    for word in test.words:
        if word in TRAITS:
            sorts.append(one(f"{word.title()} Roll"))
        else:
            sorts.append(_SORTS.get(word) or quote(word.removeprefix("using ")))
    return listed(sorts, "or")


def on_sorts(tests: tuple[Test, ...]) -> str:
    """Such as ` on an attack` or ` on an Agility Reaction Roll`."""
    return "".join(f" on {sort(test)}" for test in tests).replace("Roll on a reaction roll", "Reaction Roll")


def provided(tests: tuple[Test, ...]) -> list[str]:
    """Such as `if you are Hidden` and `unless the target is Vulnerable`."""
    occasions = [test for test in tests if _is_an_occasion(test)]
    found = [f"only {quote(test.words[0])}" for test in occasions]
    for word, negated in (("if", False), ("unless", True)):
        if facts := [_fact(test) for test in tests if test.negated == negated and test not in occasions]:
            found.append(f"{word} " + (" or " if negated else " and ").join(facts))
    return found


def _is_an_occasion(test: Test) -> bool:
    """Such as “while flying”, which cannot follow "if"."""
    return test.kind == "eyes" and not test.negated and any(map(_AN_OCCASION.match, test.words))


def _fact(test: Test) -> str:
    names = listed(map(named, test.words), "or") if test.words else ""
    match test.kind:
        case "has":
            return f"you are {names}"
        case "target has":
            return f"the target is {names}"
        case "gave" if fold(test.words[0]) in ("companion", "ranger"):
            return f"the target is your {fold(test.words[0])}"
        case "gave":
            return f"you made the target {names}"
        case "compare":
            return _comparison(*test.words)
        case "within":
            return f"the target is within {test.words[0].title()} range"
        case "eyes":
            return quote(test.words[0]) if test.words else "an ally is near the target"
        case "which" if test.words == ("this",):
            return "it is with this ability"
        case "which":
            return f"it is {sort(test)}"
        case "result" if "saved" in test.words:
            return "the target succeeds"
        case "result":
            return "the roll is " + listed([_RESULTS[word] for word in test.words], "or")
    return f"the damage is {_kind_of_damage(test)}"


def _comparison(left: str, sign: str, right: str) -> str:
    stat = left.removeprefix("target ")
    has = "you have" if stat == left else "the target has"
    bound = "no" if (sign, right) in (("=", "0"), ("<", "1")) else _BOUNDS[sign].format(right)
    if stat == "bloodied" and sign == "=":
        share = "half or more" if right == "1" else "less than half"
        return f"{has} marked {share} of {'your' if stat == left else 'their'} HP"
    if left == "armor worn" and sign == "=":
        return "you wear armor" if right == "1" else "you wear no armor"
    if left == "place" and right == "1" and sign in ("=", ">"):
        return "it is the first target" if sign == "=" else "it is a further target"
    if left == "place" and sign == "<=":
        return f"the target is within a number of targets equal to {amount(right)}"
    if left == "tokens" and not right.isdecimal():
        return f"its tokens are {_SIGNS[sign].replace('less', 'fewer')} {amount(right)}"
    if left == "tokens":
        return f"this holds {bound} tokens"
    if left.endswith(" cards") and right.isdecimal():
        return f"you have {bound} {left.capitalize()}"
    if stat == "rest moves left" and right.isdecimal():
        return f"{has} {bound} rest moves left"
    if not right.isdecimal():
        return f"{amount(left)} is {_SIGNS[sign]} {amount(right)}"
    if stat in _COUNTED:
        return f"{has} {bound} {_READINGS.get(stat, 'Hope').removeprefix('your ')}"
    if stat in ("hp dealt", "slots used"):
        return f"{bound} {'HP' if stat == 'hp dealt' else 'Armor Slots'} are marked"
    if is_plain(left):
        return f"{left} rolls {bound.replace('fewer', 'less')}"
    return f"{amount(left)} is {_SIGNS[sign]} {right}"


def modifier(effect: Modify, evasion: str) -> str:
    """Its row's English, filled in."""
    number, template = effect.amount, effect.kind.says
    size = number.removeprefix("-")
    if number != size:
        template = template.replace("bonus", "penalty")
    if effect.kind is EVASION and number == ALL:
        return "you make the attack miss"
    if number != size and effect.kind is DAMAGE_BONUS and len(terms(number)) == 1:
        template = "you deal {n}{type?} less damage" if is_plain(number) else "your damage is reduced by {n}"
    if number == ALL or (effect.kind is EXTRA_SLOTS and number.isdecimal() and int(number) >= _ANY_SLOTS):
        template = template.replace("by {n}", "to 0").replace("{n}", "any number of").replace("{k}", "any number of")
    if not is_plain(number):
        template = re.sub(r"\{\+\} (.+)", r"\1 equal to {n}", template)
        template = re.sub(
            r"\{n\}(\{type\?\})? damage", r"\1 damage equal to {n}", template.replace("an extra", "extra")
        )
        template = template.replace("{n} additional target{s}", "as many additional targets as {n}")
        template = template.replace("up to {n} times", "as many times as {n}")
        template = template.replace("{k} threshold{s}", "as many thresholds as {k}")
    if number == "0":
        template = template.removesuffix(", and each takes {n} more")
    is_lessened = number != size and len(terms(number)) == 1 and ("penalty" in template or effect.kind is DAMAGE_BONUS)
    edge = "advantage" if number == size else "disadvantage"
    fields = {
        "+": number if number != size else f"+{number}",
        "n": amount(size if is_lessened else number),
        "k": amount(number),
        "s": "" if number == "1" else "s",
        "type": "/".join(effect.words),
        "type?": "".join(f" {word}" for word in effect.words),
        "types": listed(effect.words) if effect.words else "",
        "names": listed(map(named, effect.words), "or" if effect.stat == "bars" else "and") if effect.words else "",
        "severity": "/".join(effect.words).title(),
        "advantage": edge if size == "1" else f"{edge} {amount(size)} times over",
        "times": _TIMES.get(number, f"{number} times the"),
        "Evasion": evasion,
    }
    return " ".join(_FIELD.sub(lambda found: fields[found[1]], template).split())
