"""An ability as the line that reads back as it."""

import re

from woundmark.rules.model.ability import Ability
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import (
    SEVERITIES,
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
    Price,
    Reach,
    Renew,
    Roll,
    Save,
    Spotlight,
    Start,
    Summon,
    Switch,
    Test,
)
from woundmark.rules.notation.kinds import implied_kind
from woundmark.rules.notation.modifiers import print_modifier
from woundmark.rules.notation.phrases import print_name, print_signed

_SUBJECTS = {"target": "target ", "self": "", "allies": "allies ", "enemies": "enemies "}
_PRICES = {"stress": "stress", "hope": "hope", "fear": "fear", "armor": "slot", "hp": "hp", "tokens": "token"}


def print_ability(ability: Ability) -> str:
    return f"{ability.name}: {print_parts(ability.parts)}"


def print_parts(parts: tuple[Part, ...]) -> str:
    return " | ".join(", ".join(_clauses(part)) for part in parts)


def print_test(test: Test) -> str:
    words = "/".join(test.words)
    match test.kind:
        case "has" | "target has" | "gave":
            subject = {"has": "it is", "target has": "target is", "gave": "target is my"}[test.kind]
            return f"{subject} {'/'.join(map(print_name, test.words))}"
        case "compare":
            return " ".join(test.words)
        case "within":
            return f"within {words}"
        case "eyes":
            return f'"{words}"' if words else "an ally is near"
        case "which":
            return "/".join(re.sub(r"^using (.+)", r'using "\1"', word) for word in test.words)
    return words


def print_effect(effect: AnyEffect) -> str:
    guards = [f"{'unless' if test.negated else 'if'} {print_test(test)}" for test in effect.tests]
    return " ".join(filter(None, [_effect(effect), effect.on, "for each" * effect.each, *guards]))


def _clauses(part: Part) -> list[str]:
    price, upfront = _price(part.price), part.kind in ("action", "reaction")
    trigger = part.trigger and f"when {part.trigger.subject} {part.trigger.happening}"
    clauses = [
        part.kind.replace("reaction", "when told") if part.kind != implied_kind(part) else "",
        trigger,
        "may" * part.optional,
        *(price if upfront else ()),
        *(_roll(part.roll) if part.roll else ()),
        _reach(part.reach),
        *(_save(part.save) if part.save else ()),
        *map(print_effect, part.effects),
        *map(_requirement, part.tests),
        *(() if upfront else price),
        _limit(part),
        f"spent on {part.spent_on}" if part.spent_on else "",
    ]
    return [clause for clause in clauses if clause]


def _requirement(test: Test) -> str:
    word = "unless" if test.negated else "only" if test.kind in ("type", "severity", "result", "which") else "if"
    return print_test(test) if (word, test.kind) == ("if", "within") else f"{word} {print_test(test)}"


def _price(price: Price) -> list[str]:
    clauses = []
    for field, noun in _PRICES.items():
        if count := getattr(price, field):
            plural = "s" if noun in ("slot", "token") and count > 1 else ""
            whose = _whose(price.tokens_of) if field == "tokens" else ""
            clauses.append(f"costs {'any' if price.variable else count} {whose}{noun}{plural}")
    clauses += ["costs a kept die"] if price.die else []
    return [f"{clause} on a success" if price.on_success else clause for clause in clauses]


def _whose(name: str) -> str:
    return f'"{name}" ' if name else ""


def _limit(part: Part) -> str:
    if not part.uses or (part.spent_on and (part.uses, part.per) == (1, "rest")):
        return ""
    if part.per == "consumable":
        return "consumable" + (f" {part.uses}" if part.uses > 1 else "")
    late = " on a success" if part.keeps_use_on_a_failure else ""
    return f"{ {1: 'once', 2: 'twice'}.get(part.uses, part.uses) } per {part.per}{late}"


def _roll(roll: Roll) -> list[str]:
    against = f" against {roll.difficulty}" if roll.difficulty else ""
    return [
        f"{roll.kind}{roll.trait and ' with ' + roll.trait}{against}",
        roll.to_hit and f"{print_signed(roll.to_hit)} to hit",
        roll.aspect and f"aspect {roll.aspect}",
        "bursts" if roll.bursts else "",
        f"makes {roll.times} attacks" if roll.times else "",
    ]


def _reach(reach: Reach) -> str:
    if reach.side == "allies":
        who = {0: "all allies", 1: "an ally"}.get(reach.most, f"{reach.most} allies")
    else:
        who = reach.side or {0: "all", 1: ""}.get(reach.most, f"{reach.most} targets")
    return " ".join(filter(None, [who, "in front" * reach.shaped, reach.range and f"in {reach.range}"]))


def _save(save: Save) -> list[str]:
    clause = f"{'/'.join(save.traits)} reaction {save.difficulty}".strip()
    return [clause, "half on a success" * save.half]


def _effect(effect: AnyEffect) -> str:
    match effect:
        case Damage(amount, type):
            needs_noun = amount in SEVERITIES or not (type or "damage" in amount)
            return " ".join(filter(None, [amount, type, "damage" if needs_noun else ""]))
        case Change():
            return _change(effect)
        case Give(who) if effect.asks:
            return f"{_does(who, 'choose')} {_options(effect.options)}"
        case End(who) if effect.every_condition:
            return f"{_does(who, 'end')} all conditions"
        case Leave():
            return "leaves the scene"
        case Give(who, name, until, tokens, parts):
            verb = {"target": "makes", "self": "becomes"}.get(who, f"makes {who}")
            ends = " or ".join(end if end in ENDS else f'"{end}"' for end in until)
            extras = [parts and f"({print_parts(parts)})", tokens and f"with {tokens} tokens", ends and f"until {ends}"]
            return " ".join([verb, print_name(name), *(extra for extra in extras if isinstance(extra, str) and extra)])
        case End(who, name):
            return f"{_does(who, 'end')} {name and print_name(name)}".strip()
        case Keep(amount):
            return f"keeps {amount}"
        case Renew(name):
            return f'renews "{name}"'
        case Switch(name, to_on):
            return f'switches {"on" if to_on else "off"} "{name}"'
        case Start():
            return _start(effect)
        case Summon(name, amount, replaces):
            return f'{"turns into" if replaces else "summons"} {amount} "{name}"'
        case Spotlight(who, amount, half):
            return ("acts again" if who == "self" else f"spotlights {amount} allies") + " for half" * half
        case Choice(options, by_die):
            return f"{'randomly' if by_die else 'either'} {_options(options)}"
        case Modify():
            return print_modifier(effect)


def _does(who: str, verb: str) -> str:
    return _SUBJECTS[who] + (f"{verb}s" if who in ("target", "self") else verb)


def _options(options: tuple[tuple[AnyEffect, ...], ...]) -> str:
    return " or ".join(f"({', '.join(map(print_effect, option))})" for option in options)


def _start(start: Start) -> str:
    words = ["starts", *start.manner, "loop" if start.loop else "countdown", start.amount, _whose(start.name)]
    return " ".join(words).strip()


def _change(change: Change) -> str:
    who, reserve, amount, gain = change.who, change.reserve, change.amount, change.gain
    if reserve == "countdown":
        return f"{'ticks up' if gain else 'ticks'} {amount} {_whose(change.of)}".strip()
    if reserve == "rest moves":
        return f"{_does(who, 'use')} {amount} rest {'move' if amount == '1' else 'moves'}"
    verbs = ("marks", "clears") if reserve in ("hp", "stress", "armor") else ("loses", "gains")
    verb = verbs[gain] if who in ("target", "self") and reserve != "fear" else verbs[gain][:-1]
    noun = {"armor": "slots"}.get(reserve, reserve)
    if amount == "1" and noun in ("slots", "tokens"):
        noun = noun.removesuffix("s")
    return f"{_SUBJECTS[who]}{verb} {amount} {_whose(change.of)}{noun}{' shared' if change.shared else ''}"
