"""The modifiers that a phrase speaks of, and how long a condition lasts."""

import re
from itertools import pairwise

from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import End, Modify, Part, Test, Trigger
from woundmark.statblocks.prose import resolving
from woundmark.statblocks.prose.resolving import SELF, Referent, Unread, amount, require
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import TRACKED

Ends = tuple[tuple[str, ...], tuple[Part, ...]]  # those that a condition lists, and those that are parts of it
_TIMES = {"double": Modify("times", "2"), "triple": Modify("times", "3"), "half": Modify("half damage")}
_SHARES = {"half": "resist", "double": "vulnerable", "no": "immune"}
_PLAIN = {
    "Destroy": "destroys a slot",
    "Combine": "group",
    "WithFear": "with fear",
    "CannotAct": "cannot act",
    "Pierce": "direct",
    "Foiled": "fails",
    "Unshaken": "ignores stress",
    "CannotHelp": "cannot help",
}
_END_NAMES = {(part.trigger, part.tests): name for name, part in ENDS.items()}
_HOLDS_A_RULE = frozenset(["DICE", "deal"])


def modifiers(phrase: Phrase) -> list[Modify]:
    """Each counts for the phrase's subject."""
    match phrase.kind:
        case "Resist" if phrase.has(*_SHARES):
            return [Modify(stat, words=(phrase.value("TYPE"),)) for word, stat in _SHARES.items() if phrase.has(word)]
        case "Resist":
            require(phrase.value("COND") in ("", "Vulnerable"))
            types = phrase.first("Types")
            stat = "vulnerable" if phrase.has("COND") else "immune" if phrase.has("immune", "immunity") else "resist"
            return [Modify(stat, words=tuple(types.values("TYPE") if types else ()) or ("all",))]
        case "Bars":
            return [Modify("bars", words=tuple(resolving.names(phrase)))]
        case "Edge":
            return [Modify("advantage", "1" if phrase.has("advantage") else "-1")]
        case "Bonus":
            return [_bonus(phrase, each) for each in phrase.every("Stat", "Rolls") or [phrase]]
        case "Reduce":
            return [_reduction(phrase)]
        case "Reroll" if phrase.has("die"):
            require(not phrase.has("with"))
            return [Modify("reroll hope die" if phrase.has("hope") else "reroll fear die")]
        case "Reroll" if phrase.has("with"):
            return [Modify("reroll with", "1" if phrase.has("advantage") else "-1")]
        case "Reroll":
            return [Modify("reroll")]
        case "Doubled":
            require(all(not who.is_other for who in resolving.referents(phrase)))
            return [_TIMES[phrase.words[0]]]
        case "Lowered":
            what = phrase.phrases[0]
            require((what.has("threshold") or not what.has("damage")) and not amount(phrase).startswith("-"))
            number = amount(phrase) if phrase.has("increased", "increase", "more") else f"-{amount(phrase)}"
            return [_of_the_sheet(what, number)]
        case "Relentless":
            return [Modify("actions", "2" if phrase.has("twice") else amount(phrase))]
        case "Critical":
            low, *high = phrase.values("NUMBER", "SIGNED")
            require(high in ([], ["-20"]) or (low, high) == ("19", ["20"]))
            require(low in map(str, range(2, 20)) and phrase.value("DICE") in ("", "d20"))
            return [Modify("critical from", low)]
        case "Halved":
            return [Modify("halve evasion" if phrase.has("halve", "against") else "halved evasion")]
        case "Retyped":
            return [Modify("type", words=(damage_type(phrase),))]
        case "CannotClear":
            return [Modify(f"cannot clear {track}") for track in ("hp", "stress") if phrase.has(track)]
        case "Duality":
            require(amount(phrase).removeprefix("1d").isdecimal())
            return [Modify("hope die" if phrase.has("hope") else "fear die", amount(phrase).removeprefix("1d"))]
    return [Modify(_PLAIN[phrase.kind])]


def _bonus(phrase: Phrase, stat: Phrase) -> Modify:
    number = amount(phrase)
    # Those are known only after a hit or a price.
    require(number not in ("hp dealt", "spent", "that many"))
    require(not phrase.first("Equal") or stat.has("damage", "attack", "roll"))
    require(not phrase.first("Equal") or phrase.value("SIGNED") in ("", "+1"))
    require(not phrase.has("penalty") or number.startswith("-"))
    if phrase.has("damage"):  # "add 1d6 damage to the attack"
        require(stat.has("attack", "damage") and not number.startswith("-"))
        return Modify("damage", number)
    if stat.kind != "Stat":
        return Modify("rolls", number)
    if stat.has("threshold") or not stat.has("damage"):
        return _of_the_sheet(stat, number)
    require(not number.startswith("-"))
    return Modify("damage", number)


def _of_the_sheet(stat: Phrase, number: str) -> Modify:
    require(not stat.has("TRAIT") or "d" not in number)  # it would be rolled afresh each time
    return Modify(stat.value("TRAIT") or ("thresholds" if stat.has("threshold") else "evasion"), number)


def _reduction(phrase: Phrase) -> Modify:
    require(all(not who.is_other for who in resolving.referents(phrase)))
    tests = tuple(Test("type", (kind,)) for kind in phrase.values("TYPE"))
    number = phrase.first("Amount")
    if phrase.has("negate", "negated", "ignore", "NUMBER"):
        require(phrase.value("NUMBER") in ("", "0"))
        return Modify("reduce", "all", tests=tests)
    if number is None:
        return Modify("halve", tests=tests)
    return Modify(
        "step down" if phrase.has("threshold", "step", "level", "hp") else "reduce", amount(number), tests=tests
    )


def damage_type(damage: Phrase) -> str:
    return "/".join(damage.values("TYPE"))


def damage_amount(damage: Phrase) -> str:
    """Nothing for "double damage", "an extra 1d6 damage" and the like, which change other damage."""
    if damage.has("additional", "SIGNED"):
        return ""
    number = damage if damage.first("Equal") else damage.first("Amount")
    return amount(number) if number else damage.value("SEVERITY")


def of_damage(damage: Phrase, instead: bool) -> list[Modify]:
    """What "deals ..." does to damage that is dealt anyway."""
    types = (damage_type(damage),) if damage.has("TYPE") else ()
    found = [Modify("direct")] if damage.has("direct") else []
    if number := damage_amount(damage):
        require(instead)
        return [Modify("instead", number, types), *found]
    if damage.has("additional", "SIGNED"):
        require(damage.phrases or damage.has("SIGNED"))
        extra = amount(damage.first("Amount") or damage)
        # Extra damage is a plain addition, and cannot be direct by itself.
        require(not (instead or found or extra.startswith("-") or damage.has("SEVERITY", *_TIMES)))
        return [Modify("damage", extra, types)]
    found += [modifier for word, modifier in _TIMES.items() if damage.has(word)]
    found += [Modify("type", words=types)] if types else []
    require(found and not damage.has("standard"))
    return found


def ends(text: str, until: Phrase, bearer: Referent, is_released: bool = False) -> Ends:
    """What needs eyes is kept in its own words. After "it releases them when", "it" is whoever gave the condition."""
    names, parts = [] if until.phrases else ["scene"], []
    subjects: list[Referent] | None = []
    until = until.joined("Ending", lambda end: end.words[0] == "TRAIT")  # "a Finesse Roll, or Strength Roll"
    for end in until.every("Check", "Time", "Ending"):
        if end.kind == "Ending" and end.words[0] not in ("be", "fall"):  # one that names nobody goes on from the last
            subjects = {"they": [], "SELF": [SELF]}.get(end.words[0])
        elif end.kind == "Time" or resolving.referents(end):
            subjects = resolving.referents(end)
        if is_released and subjects and subjects[0].side == "they":
            require(end.tokens[0].word == "it" or end.mentions({"SEVERITY", "defeated"}))
            subjects = [SELF]
        try:
            found = _time(end, bearer) if end.kind == "Time" else _happening(text, end, subjects, bearer)
        except Unread:
            words = [token.word for token in end.tokens]
            remarks = [after for word, after in pairwise(words) if word == "LPAREN" and after != "NUMBER"]
            is_a_time = end.mentions({"hour", "minute", "day"})
            require(not ((end.mentions(_HOLDS_A_RULE) and not is_a_time) or remarks))
            is_visible = end.kind == "Ending" and end.mentions({"act", "spotlighted", "spotlight"})
            require(not is_visible or end.mentions({"TRAIT"}))  # woundmark could see it, and so should end it
            found = resolving.eyes(text, end)
            require(found not in ENDS)
            if end.words[:1] in (["be"], ["fall"]) and subjects and subjects[0].side == "self" != bearer.side:
                found = f"its source {found}"
            elif until.words[:2] == ["until", "after"] and end is until.phrases[0]:
                found = f"after {found}"
            elif end.words[:1] == ["for"]:
                found = f"it has lasted {found.partition(' ')[2]}"
            elif end.words[:1] in (["while"], ["as"]):
                require(not end.mentions(TRACKED | {"and", "COND", "NAME"}))
                found = f"it is no longer so that {re.sub('^(while|as long as) ', '', found)}"
        if isinstance(found, str):
            names.append(found)
        else:
            parts.append(found)
    return tuple(dict.fromkeys(names)), tuple(parts)


def _is_bearer(who: Referent, bearer: Referent) -> bool:
    if who.is_other:
        return who.is_known and bearer.side != "self"
    return who.side in ("they", bearer.side)


def _time(time: Phrase, bearer: Referent) -> str:
    if time.has("scene"):
        return "scene"
    if time.has("rest"):
        return "long rest" if time.has("long") else "rest"
    if time.has("healed"):
        return "healed"
    if time.has("fear"):
        return "fear"
    if time.has("against"):
        return "attacked"
    require(all(_is_bearer(who, bearer) for who in resolving.referents(time)) and not time.has("standard"))
    if time.has("roll"):
        return "hope" if time.has("hope") else "rolls"
    if time.has("attack"):
        return "hits" if time.has("successful") else "attacks"
    return "acts"


def _happening(text: str, check: Phrase, subjects: list[Referent] | None, bearer: Referent) -> str | Part:
    if check.kind != "Check" or subjects is None:
        raise Unread
    is_source = bearer.side != "self" and [each.side for each in subjects] == ["self"]
    require(is_source or all(_is_bearer(who, bearer) for who in subjects))
    event = resolving.without_subject(check)
    cause = resolving.cause(text, event, SELF)
    require(cause.trigger and cause.referents == (SELF,) and not event.mentions({"against", "by", "from"}))
    require(all(test.kind in ("result", "severity", "which") for test in cause.tests))
    assert cause.trigger
    require(cause.trigger.happening != "ends its countdown")
    trigger = Trigger("its source" if is_source else "it", cause.trigger.happening)
    tests = tuple(map(_or_worse, cause.tests))
    return _END_NAMES.get((trigger, tests)) or Part("reaction", (End(),), tests, trigger)


def _or_worse(test: Test) -> Test:
    """What Major damage ends, Severe damage ends too."""
    if test.kind != "severity":
        return test
    require("minor" not in test.words)  # it may mean any damage at all
    return Test("severity", ("major", "severe")) if test.words == ("major",) else test
