"""Reading the clauses that are effects."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.model.amounts import STATS, tidy
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import (
    SEVERITIES,
    AnyEffect,
    Change,
    Choice,
    CountdownKind,
    Damage,
    End,
    Give,
    Keep,
    Leave,
    Modify,
    Part,
    Renew,
    Reserve,
    Spotlight,
    Start,
    Summon,
    Switch,
    Test,
    Who,
)
from woundmark.rules.notation.modifiers import read_modifier
from woundmark.rules.notation.phrases import GROUP, NAME, Phrases, check_spelling
from woundmark.text import clean, quoted

EXAMPLES = [
    "2d6+3 phy", "target marks 1 stress", "clears 1d4 hp", "target loses 1 hope", "gain 1 fear", "gains 1 token",
    "makes vulnerable until healed", "becomes hidden", "ends", "keeps 2d4", 'renews "Name"', "starts countdown 5",
    "ticks 1", 'summons 2 "Name"', 'turns into 1 "Name"', "acts again", "spotlights 2 allies",
    "either (clears 1 hp) or (clears 1 stress)", 'switches on "Name"', 'gains 1 "Name" token',
    "starts progress countdown 6", "starts decreasing loop 4", "ticks up 1", "uses 1 rest move",
    "target chooses (marks 1 stress) or (loses 1 hope)", "ends all conditions", "target clears 4 hp shared",
    "leaves the scene",
]  # fmt: skip
_WHO = r"(?:(target|allies|enemies|it) )?"
_COUNTDOWN = r"(?:(increasing|decreasing) )?(?:(progress|consequence|manual) )?(countdown|loop)"
_CHANGES = {"increasing": 1, "decreasing": -1, None: 0}
_RESERVES = {"hit point": "hp", "slot": "armor", "armor slot": "armor", "token": "tokens"}
_STARTS_AS_AMOUNT = rf"[-+]? ?(?:\d|d ?\d)|(?:highest |half |target )*(?:{'|'.join([*STATS, *SEVERITIES])})\b"


class Effects:
    """`parts` reads what is in a condition's brackets, which may be anything that an ability is."""

    def __init__(self, phrases: Phrases, parts: Callable[[str], tuple[Part, ...]]) -> None:
        self.phrases, self.parts = phrases, parts

    def read(self, clause: str) -> list[AnyEffect]:
        """None at all if the clause is no effect."""
        core, *guards = re.split(r" (if|unless) ", clause)
        tests: list[Test] = []
        for word, text in zip(guards[::2], guards[1::2], strict=True):
            tests += self.phrases.tests(text, word == "unless")
        always = "" if "always" in self.phrases.rules.types else "|always"  # any word can be a house type
        found = re.fullmatch(rf"(.+?)(?: (on a hit|on a miss|on a success{always}))?( for each)?", core)
        assert found
        on, each = found[2] or "", bool(found[3])
        return [replace(effect, on=on, each=each, tests=tuple(tests)) for effect in self._plain(found[1])]

    def ends(self, text: str) -> tuple[str, ...]:
        """An end that woundmark does not know is kept as words, for the table to see to."""
        ends = [end.strip() for end in text.split(" or ")]
        known = [re.sub(r"^(?:it (?:is )?|the |an? |next )+| ends$", "", end) for end in ends]
        for word in known:
            check_spelling(word, ENDS, 0.75)
        return tuple(
            word if word in ENDS else clean(self.phrases.as_typed(end).strip("'"), "An end", limits.LINE)
            for end, word in zip(ends, known, strict=True)
        )

    def _plain(self, core: str) -> list[AnyEffect]:
        phrases = self.phrases
        verbs, nouns = r"(mark|clear|gain|lose)s?", r"(hp|hit point|stress|hope|fear|token|(?:armor )?slot)s?"
        if found := re.fullmatch(rf"{_WHO}{verbs} (.+?)(?: (\$\d+)(?= token))? {nouns}( shared)?", core):
            reserve = cast(Reserve, _RESERVES.get(found[5], found[5]))
            of = phrases.name(found[4]) if found[4] else ""
            who = "self" if reserve == "fear" else _who(found[1])
            return [Change(who, reserve, _count(found[3]), found[2] in ("clear", "gain"), of, bool(found[6]))]
        if found := re.fullmatch(rf"{_WHO}uses? (.+?) rest moves?", core):
            return [Change(_who(found[1]), "rest moves", _count(found[2]))]
        if found := re.fullmatch(rf"{_WHO}chooses? ({GROUP}(?: or {GROUP})+)", core):
            return [Give.choice(_who(found[1]), self._options(found[2]))]
        if found := re.fullmatch(rf"{_WHO}ends? all conditions", core):
            return [End(_who(found[1]), every_condition=True)]
        if core == "leaves the scene":
            return [Leave()]
        lasting = rf"({NAME})(?: ({GROUP}))?(?: with (.+?) tokens?)?(?: until (.+))?"
        if found := re.fullmatch(rf"(makes allies|makes enemies|makes(?: target)?|becomes) {lasting}", core):
            who = "self" if found[1] == "becomes" else _who(found[1].partition(" ")[2] or "target")
            parts = self.parts(phrases.inside(found[3])) if found[3] else ()
            until, tokens = self.ends(found[5]) if found[5] else (), _count(found[4]) if found[4] else ""
            return [Give(who, phrases.name(found[2]), until, tokens, parts)]
        if found := re.fullmatch(rf"{_WHO}ends?(?: ({NAME}))?", core):
            return [End(_who(found[1]), phrases.name(found[2]) if found[2] else "")]
        if found := re.fullmatch(r"keeps (.+)", core):
            return [Keep(tidy(found[1]))]
        if found := re.fullmatch(rf"renews ({NAME})", core):
            return [Renew(phrases.name(found[1]))]
        if found := re.fullmatch(rf"switches (on|off) ({NAME})", core):
            return [Switch(phrases.name(found[2]), found[1] == "on")]
        if found := re.fullmatch(rf"starts (?:an? )?{_COUNTDOWN} (.+?)(?: (\$\d+))?", core):
            kind, change = cast(CountdownKind, found[2] or "standard"), _CHANGES[found[1]]
            name = phrases.name(found[5]) if found[5] else ""
            return [Start(tidy(found[4]), found[3] == "loop" or change != 0, kind, change, name)]
        if found := re.fullmatch(r"ticks( up)?(?: ([^$]+?))?(?: (\$\d+))?", core):
            name = phrases.name(found[3]) if found[3] else ""
            return [Change("self", "countdown", tidy(found[2] or "1"), bool(found[1]), name)]
        if found := re.fullmatch(r"(summons?|turns into) (?:(.+) )?(\$\d+)", core):
            name = phrases.inside(found[3])
            return [Summon(name and clean(name), _count(found[2] or "1"), found[1] == "turns into")]
        if found := re.fullmatch(r"(?:acts again|spotlights (.+) all(?:y|ies))( for half)?", core):
            return [Spotlight("allies" if found[1] else "self", _count(found[1] or "1"), bool(found[2]))]
        if found := re.fullmatch(rf"(either|randomly) ({GROUP}(?: or {GROUP})+)", core):
            return [Choice(self._options(found[2]), found[1] == "randomly")]
        if modifiers := read_modifier(phrases, core):
            return [*modifiers]
        return list(self._damage(core)) if re.match(_STARTS_AS_AMOUNT, core) else []

    def _options(self, groups: str) -> tuple[tuple[AnyEffect, ...], ...]:
        return tuple(self._option(self.phrases.inside(group)) for group in groups.split(" or "))

    def _option(self, text: str) -> tuple[AnyEffect, ...]:
        effects: list[AnyEffect] = []
        for clause in filter(None, map(str.strip, re.split("[,;]", text))):
            if not (found := self.read(clause)):
                raise BadInput(f"An option can hold only effects, and {quoted(self.phrases.as_typed(clause))} is none.")
            effects += found
        return tuple(effects)

    def _damage(self, core: str) -> Iterator[AnyEffect]:
        """`8 phy + 4 mag` is damage and a bonus to it."""
        shares = [self.phrases.typed_amount(share) for share in re.split(r"(?<=[a-z]{3}) ?\+ ?", core)]
        yield Damage(*shares[0][:2])
        yield from (Modify("damage", amount, (type,) if type else ()) for amount, type, _ in shares[1:])
        if any(direct for *_, direct in shares):
            yield Modify("direct")


def _who(word: str | None) -> Who:
    return "self" if word in (None, "it") else cast(Who, word)


def _count(text: str) -> str:
    return "1" if text in ("a", "an") else tidy(text)
