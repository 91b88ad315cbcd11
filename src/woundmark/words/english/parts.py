"""A part as sentences: when it plays, its price, its rolls, and what follows from each outcome."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from woundmark.rules.model.amounts import BEST_TRAIT
from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import (
    AnyEffect,
    End,
    Modify,
    Part,
    Price,
    Reach,
    Roll,
    Save,
    Start,
    Subject,
    Test,
    Trigger,
)
from woundmark.text import listed
from woundmark.words.english import phrases
from woundmark.words.english.effects import ANY_TARGET, Speaker

_TIMES = {1: "once", 2: "twice", 3: "three times"}
_DIRECT = Modify("direct")
_FAILED = Test("result", ("saved",), negated=True)
_BY_A_DIE = re.compile(r"if 1(d[0-9]+) rolls (?:exactly )?([0-9]+(?: or \w+)?, .*)")
_EDGES = {Modify("advantage"): " with advantage", Modify("advantage", "-1"): " with disadvantage"}


def says(parts: Iterable[Part], name: str = "", *, adversary: bool = False) -> str:
    """`name` is the ability's, which a lasting effect on its owner goes by."""
    return " ".join(_sentences(tuple(parts), name, "Difficulty" if adversary else "Evasion"))


def _sentences(parts: tuple[Part, ...], name: str, evasion: str, bearing: str = "") -> list[str]:
    """With `bearing`, the parts are those of that condition."""
    found: list[str] = []
    fallback = _fallback(parts)
    parts = (parts[1], fallback) if fallback else parts
    for earlier, part in zip((Part(), *parts), parts, strict=False):
        speaker = Speaker(part, name, evasion)
        first, *rest = _part(part, speaker)
        if part is fallback:
            first = f"otherwise, {first}"
        elif bearing:
            first = f"while {phrases.named(bearing)}, {first}"
        elif found and not _stands_apart(part, earlier, first):
            first = f"separately, {first}"
        found += [f"{text[0].upper()}{text[1:]}." for text in (first, *rest) if text]
        for give in speaker.undefined:
            bearers = evasion if give.who in ("self", "allies") else "Evasion"
            inner = _sentences(give.parts, give.name, bearers, give.name)
            found += inner if give.who == "self" else [_of_bearer(sentence) for sentence in inner]
    return found


def _fallback(parts: tuple[Part, ...]) -> Part | None:
    """The first of two parts, if its one effect gives way to the second's. It is without that test."""
    if len(parts) != 2 or len(parts[0].effects) != 1 or len(parts[0].effects[0].tests) != 1:
        return None
    [effect], other = parts[0].effects, parts[1]
    plain, [test] = replace(effect, tests=()), effect.tests
    gives_way = other.effects == (plain,) and replace(test, negated=not test.negated) in other.tests
    return replace(parts[0], effects=(plain,)) if gives_way else None


def _stands_apart(part: Part, earlier: Part, sentence: str) -> bool:
    """Whether its first sentence cannot be taken for more of the earlier part."""
    if part.trigger == Trigger("it", "ends its countdown") or part.effects == (End(),):
        return True
    starts = any(isinstance(effect, Start) for effect in earlier.effects)
    return sentence.startswith("when") and (earlier.kind == "passive" or starts)


def _of_bearer(sentence: str) -> str:
    text = phrases.of_bearer(sentence[0].lower() + sentence[1:])
    return text[0].upper() + text[1:]


def _part(part: Part, speaker: Speaker) -> list[str]:
    if part.is_only_counted:
        return ["use up one of these"]
    openers = _openers(part)
    late = part.price.on_success and part.roll is not None
    first, *rest = _body(part, speaker, _price(part.price) if late else "")
    price = "" if late else _price(part.price)
    is_chosen = part.optional or part.kind in ("boost", "defense") or (part.kind == "reaction" and bool(price))
    if part.kind == "stance" and (price or part.uses or len(part.effects) > len(part.modifiers) or not first):
        # An occasion, such as taking damage, is for what it does and not for switching it on.
        early = len(openers) - 1 if _occasion(part) is None else int(bool(part.uses))
        switch = ", ".join([*openers[:early], _buying(price, "you switch this on")])
        return [switch, *filter(None, [first and ", ".join([openers[-1], *openers[early:-1], first]), *rest])]
    if part.uses and not price and (die := _BY_A_DIE.fullmatch(first)):  # the use goes whatever the die shows
        first, rest = f"you roll a {die[1]}", [f"on a {die[2]}", *rest]
    if price:
        first = ("you can " if is_chosen else "") + _buying(price, first)
    elif is_chosen and _bare(first):
        first = f"you can {_bare(first)}"
    elif is_chosen and not first.startswith("you can "):
        first = f"if you choose, {first}"
    elif part.kind == "action":
        first = _bare(first) or first
    return [", ".join([*openers, first]), *rest]


def _bare(clause: str) -> str:
    """As an order, if it can be one: "you attack" is "attack"."""
    if clause.startswith("reroll "):
        return clause
    if not clause.startswith("you ") or clause.startswith(("you can", "you count", "you mark", "you must")):
        return ""
    return re.sub(r"^are ", "be ", clause.removeprefix("you "))


def _buying(price: str, clause: str) -> str:
    if not (price and clause):
        return price or _bare(clause) or clause
    return f"{price} to {_bare(clause)}" if _bare(clause) else f"{price}: {clause}"


def _price(price: Price) -> str:
    found = []
    for reserve in phrases.NOUNS:
        if count := getattr(price, reserve):
            verb = "mark" if reserve in ("hp", "stress", "armor") else "spend"
            many = phrases.quantity("2", reserve, price.tokens_of).replace("2", "any number of", 1)
            found.append(f"{verb} {many if price.variable else phrases.quantity(str(count), reserve, price.tokens_of)}")
    if price.die:
        found.append("spend a kept die")
    return " and ".join(found)


def _openers(part: Part) -> list[str]:
    found, tests = [_limit(part)], tuple(test for test in part.tests if test != ANY_TARGET)
    if trigger := part.trigger or _occasion(part):
        text, tests = phrases.when(trigger, tests)
        found.append(f"when {text}")
    elif part.kind == "reaction":
        seen = next((test for test in tests if test.kind == "eyes" and test.words and not test.negated), None)
        found.append(f"when {phrases.quote(seen.words[0]) if seen else 'the table calls for it'}")
        tests = tuple(test for test in tests if test is not seen)
    sorts = [test for test in tests if test.kind == "which" and not test.negated]
    found += [f"on {phrases.sort(test)}".replace("on this", "with this") for test in sorts]
    found += phrases.provided(tuple(test for test in tests if test not in sorts))
    if part.kind == "stance":
        found.append("while this is on")
    return list(filter(None, found))


def _occasion(part: Part) -> Trigger | None:
    """What a boost, a defense or a passive waits for, where its effects do not say."""
    if part.kind in ("action", "reaction"):
        return None
    subject: Subject = "an ally" if part.reach.side == "allies" else "it"
    on_hits = [modifier.kind for modifier in part.modifiers if modifier.kind.whose is Whose.HIT_ON_IT]
    is_limited = any(test.kind in ("type", "severity", "which", "within") for test in part.tests)
    if part.kind == "stance" and not is_limited:
        return None
    if any(kind.in_defense or kind.by_severity or is_limited for kind in on_hits):
        return Trigger(subject, "takes damage")
    if any(modifier.kind.revises for modifier in part.modifiers) and any(t.kind == "result" for t in part.tests):
        return Trigger("an enemy" if part.kind == "defense" else subject, "rolls")
    if part.kind == "defense":
        return Trigger(subject, "is attacked")
    if part.kind == "boost" and subject == "an ally":
        return Trigger(subject, "rolls")
    if part.kind == "boost" and not part.modifiers:
        return Trigger(subject, "hits")
    return None


def _limit(part: Part) -> str:
    if not part.uses:
        return ""
    if part.per == "consumable":
        return "using up one of these"
    limit = f"{_TIMES.get(part.uses, f'{part.uses} times')} per {part.per}"
    if part.spent_on:
        return f"{limit} (spent only by a roll of {part.spent_on} or more)"
    return f"{limit} (spent only by a success)" if part.keeps_use_on_a_failure and part.roll else limit


def _body(part: Part, speaker: Speaker, late_price: str) -> list[str]:
    """Its rolls, then a sentence for each run of effects with the same outcome and tests."""
    tests = [test for effect in part.effects for test in effect.tests]
    only_sorts = all(test.kind == "which" and not test.negated for test in tests)
    if part.kind == "stance" and tests and only_sorts and len(part.modifiers) == len(part.effects):
        return [_joined([speaker.clauses([each])[0] + phrases.on_sorts(each.tests) for each in part.effects])]
    if part.kind not in ("action", "reaction"):
        return _outcomes(part, part.effects, speaker) or [""]
    modifiers = part.modifiers
    effects = [effect for effect in part.effects if not isinstance(effect, Modify)]
    if part.damage and _DIRECT in modifiers:
        speaker.direct = True
        modifiers.remove(_DIRECT)
    found = []
    if effects and effects[0].tests and _has_a_choice_of_targets(part) and not (part.roll or part.save):
        found.append(f"you choose {speaker.target()}")
    if part.roll:
        edge = next((modifier for modifier in modifiers if modifier in _EDGES), None)
        found.append(_roll(part.roll, speaker) + (_EDGES[edge] if edge else ""))
        modifiers = [modifier for modifier in modifiers if modifier is not edge]
    if part.save:
        count = next((place for place, effect in enumerate(effects) if effect.on != "on a hit"), len(effects))
        before = [replace(effect, on="") for effect in effects[:count]]
        found += _outcomes(replace(part, save=None), before, speaker, late_price)
        save = _save(part.save, speaker)
        if part.roll:
            save = f"on a hit, {_buying('' if before else late_price, save)}"
        elif any(effect.tests for effect in before):
            save = f"either way, {save}"
        found += [save, *_outcomes(part, effects[count:], speaker)]
        if part.save.half:
            found.append(f"on a success, {speaker.target()} takes half damage")
    elif late_price and not (effects and effects[0].on in ("", "on a hit")):
        found += [f"{_outcome(part, '')}, {late_price}", *_outcomes(part, effects, speaker)]
    else:
        found += _outcomes(part, effects, speaker, late_price)
    if not speaker.has_named_targets and _has_a_choice_of_targets(part):
        found.insert(0, f"you choose {speaker.target()}")
    for tests, run in groupby(modifiers, lambda modifier: modifier.tests):
        openers = ["on a failure"] if tests == (_FAILED,) else phrases.provided(tests)
        found.append(", ".join([*openers, _joined(speaker.clauses(run))]))
    return found or [""]


def _has_a_choice_of_targets(part: Part) -> bool:
    return part.reach != Reach() and part.reach.side != "self"


def _outcomes(part: Part, effects: Sequence[AnyEffect], speaker: Speaker, price: str = "") -> list[str]:
    found: list[str] = []
    earlier: tuple[Test, ...] = ()
    for (on, tests, each), run in groupby(effects, lambda effect: (effect.on, effect.tests, effect.each)):
        outcome = _outcome(part, on)
        if earlier and not (outcome or tests):
            outcome = "either way"
        said = speaker.clauses(run)
        # What follows a list of options would read as a part of the last.
        cut = next((place + 1 for place, each in enumerate(said[:-1]) if "; (2) " in each), len(said))
        clauses = _joined(said[:cut])
        openers = [outcome, "for each target" if each else "", *phrases.provided(tests)]
        if price and tests:
            found.append(f"{outcome}, {price}")
        elif price:
            clauses = _buying(price, clauses)
        found.append(", ".join([*filter(None, openers), clauses]))
        if said[cut:]:
            found.append(f"either way, {_joined(said[cut:])}")
        earlier, price = tests, ""
    return found


def _outcome(part: Part, on: str) -> str:
    is_check = part.roll is not None and (part.roll.kind in ("roll", "spell") or bool(part.roll.difficulty))
    if on == "always" and (part.roll or part.save or part.kind == "boost"):
        return "either way"
    if on == "on a miss":
        return "on a failure" if is_check and not part.save else on
    if part.save:
        return {"": "on a failure", "on a hit": "pass or fail"}.get(on, on)
    if part.roll:
        return "on a success" if is_check else "on a hit"
    return ""


def _joined(clauses: list[str]) -> str:
    if len(clauses) == 1:
        return clauses[0]
    return ", ".join([*clauses[:-1], f"and {clauses[-1]}"])


def _roll(roll: Roll, speaker: Speaker) -> str:
    trait = roll.trait.title() or ("Spellcast" if roll.kind == "spell" else "")
    if roll.trait == BEST_TRAIT:
        trait = ""
    if roll.kind == "attack" and not roll.difficulty:
        has_outcome = speaker.part.save or any(
            not isinstance(effect, Modify) and effect.on != "always" for effect in speaker.part.effects
        )
        text = f"you {'attack' if has_outcome or trait else 'roll to hit'} {speaker.target()}" + (
            f" with {trait}" if trait else ""
        )
    elif roll.kind == "standard attack":
        text = f"you make a standard attack against {speaker.target()}"
    else:
        noun = "Reaction Roll" if roll.kind == "reaction attack" else "Roll"
        against = f"({roll.difficulty})" if roll.difficulty else f"against {speaker.target()}"
        text = f"you make {phrases.one(f'{trait} {noun}' if trait else noun.lower())} {against}"
    if roll.trait == BEST_TRAIT:
        text += " with your highest trait"
    if roll.times:
        text += {"2": " twice", "spent": " once for each spent"}.get(roll.times, f" {roll.times} times")
        text += " (hits on one target combine their damage)"
    if roll.to_hit:
        text += f", at {roll.to_hit if roll.to_hit[0] in '+-' else '+' + roll.to_hit} to hit"
    if roll.aspect:
        text += f", with {roll.aspect.title()}"
    return f"{text}, with the first target's result counting for all" if roll.bursts else text


def _save(save: Save, speaker: Speaker) -> str:
    traits = listed([trait.title() for trait in save.traits], "or") if save.traits else ""
    roll = phrases.one(f"{traits} Reaction Roll".strip())
    if save.difficulty:
        roll += f" ({phrases.amount(save.difficulty)})"
    if speaker.part.reach.side == "self":
        return f"you must make {roll}"
    return f"you force {speaker.target()} to make {roll}"
