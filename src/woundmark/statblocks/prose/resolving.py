"""What a phrase means: who is spoken of, how much, and what must happen or hold."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import WoundmarkError
from woundmark.rules.model.amounts import tidy
from woundmark.rules.model.parts import SEVERITIES, Happening, Reach, Subject, Test, Trigger
from woundmark.statblocks.prose.tokens import quotable
from woundmark.statblocks.prose.tree import Phrase

WHO = ("Self", "They", "Target")
ATTACKS = Test("which", ("attacks",))
STANDARD = Test("which", ("standard",))
BLOODIED = Test("compare", ("bloodied", "=", "1"))
FAILED = Test("result", ("saved",), negated=True)
THIS = Test("which", ("this",))
_PLURALS = ("targets", "creatures", "pcs", "allies", "everyone", "group", "all", "each", "every", "those")
_SIDES = ("2", "3", "4", "6", "8", "10", "12", "20", "100")
_DENIAL = re.compile(r"^'s|\b(or(?! more)|UNLIKE|not|no|never|without|cannot|would)\b")
_SAYS_NOTHING = re.compile(r"(?i)(you|it|they) do(es)?(n.t| not)?( so)?|so|not")
_THINGS = re.compile(r"(with|without) (a )?(WORD ){1,2}or (a WORD|armor)")
_HAPPENINGS: dict[str, Happening] = {
    "Hits": "hits",
    "Tries": "attacks",
    "Misses": "misses",
    "Hurt": "takes damage",
    "Deals": "deals damage",
    "Wounds": "deals damage",
    "Damaging": "hits",
    "Falls": "falls",
    "Defeats": "defeats",
    "Armors": "takes damage",
    "Heals": "is healed",
    "Rolled": "rolls",
    "Acts": "acts",
    "Triggers": "ends its countdown",
    "attack": "is attacked",
    "attacked": "is attacked",
    "targeted": "is attacked",
    "hit": "is hit",
    "struck": "is hit",
    "missed": "is missed",
    "hp": "marks hp",
    "stress": "marks stress",
    "slot": "marks a slot",
}
# The same happening, as its other party sees it.
_CONVERSES: dict[Happening, Happening] = {
    "hits": "is hit",
    "attacks": "is attacked",
    "misses": "is missed",
    "deals damage": "takes damage",
    "takes damage": "deals damage",
    "is hit": "hits",
    "marks hp": "deals damage",
}
_RESULTS = {"fail": "failure", "failed": "failure", "succeed": "success", "succeeded": "success", "pass": "success"}
_RESULTS |= {word: word for word in ("failure", "success", "hope", "fear")}


class Unread(Exception):
    """The sentence parses, but what it means is not certain, or cannot be played."""


def require(holds: object) -> None:
    """Leaves the sentence to the GM unless this holds. Each use rules out a wording that would be misread."""
    if not holds:
        raise Unread


class Referent(Struct, frozen=True):
    """Whoever a noun phrase speaks of."""

    side: Literal["self", "foe", "ally", "anyone", "they"]
    reach: Reach = Reach()
    is_known: bool = False  # "the target": someone who has been spoken of
    tests: tuple[Test, ...] = ()
    phrase: Phrase | None = None

    @property
    def is_other(self) -> bool:
        return self.side in ("foe", "ally", "anyone")

    @property
    def relative(self) -> Phrase | None:
        """Such as "who fail"."""
        return self.phrase and self.phrase.first("Check", "Landed", "Doing")

    @property
    def is_counted(self) -> bool:
        """ "If both fail" and "when three fall" are about them together, and woundmark tests each by itself."""
        return self.is_other and (self.is_called("all", "every") or self.reach.most not in (0, 1))

    @property
    def is_you(self) -> bool:
        return self.side == "self" and self.phrase is not None and self.phrase.tokens[0].value == "you"

    def is_called(self, *nouns: str) -> bool:
        return self.phrase is not None and self.phrase.has(*nouns)


SELF = Referent("self")
TARGET = Referent("foe", is_known=True)
ALLY = Referent("ally", Reach(side="allies"), is_known=True)
SEVERAL = Referent("foe", Reach(0))


class Cause(Struct, frozen=True):
    """What a "when" or an "if" asks for."""

    trigger: Trigger | None = None
    tests: tuple[Test, ...] = ()
    referents: tuple[Referent, ...] = ()  # its subject first
    is_first_time: bool = False


def referent(phrase: Phrase) -> Referent:
    if phrase.kind != "Target":
        return Referent("self" if phrase.kind == "Self" else "they", phrase=phrase)
    side: Literal["foe", "ally", "anyone"] = "foe"
    is_named = any(set(each.words) == {"NAME"} for each in phrase.every("Doing"))  # "other Newts within Close range"
    if phrase.has("ally", "allies") or is_named:
        side = "ally"
    elif phrase.has("creature", "creatures", "anyone", "everyone"):
        side = "anyone"
    if phrase.phrases[:1] and phrase.phrases[0].words[2:3] == ["and"]:  # "the target and all who are near them"
        require(not phrase.mentions({"ally", "allies"}))
        return Referent("foe", Reach(0), phrase=phrase)
    count, within = phrase.first("Amount"), phrase.first("Within")
    most = 2 if phrase.has("both") else 0 if phrase.has(*_PLURALS, "number") else 1
    most = 0 if is_named and not phrase.has("a", "another", "ally") else most
    if count:
        number = amount(count)
        most = int(number) if number.isdecimal() else -1  # dice, which only the spotlight can take
        most = 0 if phrase.has("group") else most
    # What they have marked "in the scene" is not on their tracks.
    require(len(phrase.every("Within")) <= 1 and not (phrase.first("Holding") and phrase.has("scene")))
    is_shaped = bool(phrase.first("Area") or (within and within.has("cone", "line")))
    reach = Reach(most, "allies" if side == "ally" else "", _range(within or phrase.first("Doing")), is_shaped)
    tests = [
        Test(
            "gave" if phrase.first("Self") or (phrase.has("this") and phrase.has("way", "feature")) else "target has",
            (name,),
        )
        for name in names(phrase)
    ]
    tests += [_holding(holding, "target ") for holding in phrase.every("Holding")]
    is_known = phrase.tokens[0].word in ("the", "that", "those", "this", "both") or phrase.has("affected", "chosen")
    is_known = is_known or [token.word for token in phrase.tokens] == ["target"]
    return Referent(side, reach, is_known, tuple(tests), phrase)


def _range(phrase: Phrase | None) -> str:
    """It may come at the end of words that only the table can judge: "in the reeds within Close range"."""
    if phrase is None:
        return ""
    require(phrase.words[-2:] != ["each", "other"])  # which is not how far off they are
    is_a_range = phrase.kind == "Within" or phrase.words[-3:] == ["within", "RANGE", "range"]
    is_of_another = phrase.kind == "Doing" and phrase.words[0] not in ("in", "on", "inside", "with", "PLACE")
    return phrase.values("RANGE")[-1] if is_a_range and not is_of_another else ""


def referents(phrase: Phrase) -> list[Referent]:
    return [referent(each) for each in phrase.every(*WHO)]


def names(phrase: Phrase) -> list[str]:
    """The conditions that it names."""
    found = phrase.values("COND", "NAME", "QUOTE")
    if phrase.kind == "Become" and phrase.has("DOING"):
        found = [phrase.value("DOING").title()]
        require(found[0].endswith("ed"))
    require(all(0 < len(name) <= limits.NAME for name in found))
    return found


def amount(phrase: Phrase) -> str:
    if equal := phrase.first("Equal"):
        return _reading(equal, phrase.kind == "Bonus")
    text = phrase.value("NUMBER", "DICE", "SIGNED").removeprefix("+") or "1"
    try:
        number = tidy(text.replace("d", "1d", 1) if text.startswith(("d", "-d")) else text)
    except WoundmarkError:
        raise Unread from None
    require(all(sides in _SIDES for sides in re.findall(r"d([0-9]+)", number)))  # any other is a misprint
    require(number != "0" and not number.startswith("0d") and number != "all")
    return number


def _reading(equal: Phrase, is_own_bonus: bool) -> str:
    if equal.has("spent") or (equal.words[-2:] == ["stress", "marked"] and not equal.phrases):
        return "spent"
    if equal.has("many"):
        return "that many"
    is_doubled = equal.has("twice", "time")
    require(not is_doubled or (equal.has("pcs") and equal.value("NUMBER") in ("", "2")))
    if equal.has("pc", "pcs", "fear"):
        return "fear" if equal.has("fear") else "2 per characters" if is_doubled else "characters"
    is_own = [who.side for who in referents(equal)] == ["self"]
    if equal.has("have", "'s"):
        require(is_own or (is_own_bonus and [who.side for who in referents(equal)] == ["they"]))
        return f"{'hp' if equal.has('hp') else 'stress'} {'marked' if equal.has('marked') else 'left'}"
    require(not is_own)
    return "hp dealt"


def eyes(text: str, phrase: Phrase) -> str:
    """Its own words, for the table to judge."""
    tokens = phrase.tokens
    words = tokens[0].value if tokens[0].word == "QUOTE" and not tokens[1:] else text[tokens[0].start : tokens[-1].end]
    # "They do so" would tell the table nothing.
    require(len(words) <= limits.LINE and quotable(words) and not _SAYS_NOTHING.fullmatch(words))
    return quotable(words, limits.LINE)


def unseen(text: str, who: Referent) -> tuple[Test, ...]:
    """Of "a target who is on fire" and the like, which the table must pick."""
    if who.phrase and who.side == "foe" and who.is_called("other", "another") and not who.relative:
        return (Test("eyes", (eyes(text, who.phrase),)),)
    if not (who.relative and who.phrase):
        return ()
    require(who.relative.kind == "Doing")
    is_before_its_noun = who.relative.tokens[-1] is not who.phrase.tokens[-1]
    require(is_before_its_noun or who.relative.words[1:])
    # Words that end so were cut off.
    require(who.relative.words[-1] not in ("not", "cannot", "can", "must", "or", "to"))
    return (Test("eyes", (eyes(text, who.phrase),)),)


def sorts(phrase: Phrase) -> tuple[Test, ...]:
    """Which rolls it speaks of."""
    if phrase.kind == "Rolls" and (other := phrase.first("Rolls")):  # "attacks and Agility Rolls"
        first, second = sorts(replace(phrase, phrases=[])), sorts(other)
        require(len(first) == len(second) == 1 and not other.has("against", "next") and not phrase.has("next"))
        return (Test("which", tuple(dict.fromkeys(first[0].words + second[0].words))),)
    if phrase.has("standard"):
        return (STANDARD,)
    if phrase.has("attack"):
        return (ATTACKS,)
    if phrase.has("reaction", "TRAIT"):
        traits = [Test("which", tuple(dict.fromkeys(phrase.values("TRAIT"))))] if phrase.has("TRAIT") else []
        return (*traits, Test("which", ("reactions",))) if phrase.has("reaction") else (*traits,)
    return (THIS,) if phrase.words == ["with", "this"] else ()


def cause(text: str, phrase: Phrase, about: Referent | None = None) -> Cause:
    """Of a check, whose subject is `about` if it names none. What woundmark cannot see is a test that needs eyes."""
    if phrase.kind == "Check":
        try:
            return _seen(phrase, about)
        except Unread:
            require(not phrase.first("Unable"))
    unseen = for_the_table(text, phrase, about)
    if phrase.kind not in ("Check", "Partly"):
        return unseen
    # The words that were read still say when to ask, unless the others widen or deny them.
    check, *others = phrase.phrases if phrase.kind == "Partly" else [phrase]
    if any(_may_widen(other) for other in others):
        return unseen
    if not check.first(*_HAPPENINGS, "Marks", "Struck", "Victim"):
        return unseen
    if check.tokens[-1].word == "roll" and not check.phrases[-1].words[1:] and others and others[0].words[0] == "WORD":
        return unseen  # "it rolls downhill"
    if any(other.words[0] in ("of", "or") for other in others):  # "within Melee range" of someone else, or further
        check = replace(check, phrases=[_bare(each) for each in check.phrases if each.kind != "Nearby"])
    try:
        known = _seen(check, about, roughly=True)
    except Unread:
        return unseen
    return replace(known, tests=known.tests + unseen.tests) if known.trigger else unseen


def _may_widen(words: Phrase) -> bool:
    """ "With a torch or a candle" only says more of the same event, but "or drinks" is another."""
    text = " ".join(token.word for token in words.tokens)
    return bool(_DENIAL.search(text)) and not _THINGS.fullmatch(text)


def for_the_table(text: str, phrase: Phrase, about: Referent | None = None) -> Cause:
    return Cause(None, (Test("eyes", (eyes(text, phrase),)),), _mentioned(phrase, about))


def without_subject(check: Phrase) -> Phrase:
    return replace(check, phrases=[phrase for phrase in check.phrases if phrase.kind not in WHO])


def _bare(phrase: Phrase) -> Phrase:
    return replace(phrase, phrases=[_bare(each) for each in phrase.phrases if each.kind != "Within"])


def _mentioned(phrase: Phrase, about: Referent | None) -> tuple[Referent, ...]:
    """Who is spoken of in words that are not parsed."""
    found = [about] if about and about.is_other else []
    for token in phrase.tokens:
        if token.word == "SELF":
            found.append(SELF)
        elif token.word in ("pc", "target", "creature", "attacker", "anyone"):
            found.append(TARGET)
        elif token.word in ("pcs", "targets", "creatures"):
            found.append(SEVERAL)
        elif token.word in ("ally", "allies"):
            found.append(ALLY)
    return tuple(found)


def _seen(check: Phrase, about: Referent | None, roughly: bool = False) -> Cause:
    """With `roughly`, the table is asked as well, so a detail that cannot be tested is passed over."""
    if fact := check.first("Tally", "Die", "Fact"):
        return Cause(None, _fact(fact))
    if gave := check.first("Gave"):
        return Cause(None, (Test("gave", tuple(names(gave))),))
    if guarding := check.first("Guarding"):
        return Cause(Trigger("an ally", "takes damage"), (Test("within", (guarding.value("RANGE"),)),), (ALLY, SELF))
    if incoming := check.first("Incoming"):
        return _incoming(incoming)
    if victim := check.first("Victim"):
        marks = victim.phrases[-1]
        require(marks.has("hp") and not marks.has("would"))
        tests = of_the_event(marks) or [Test("compare", ("hp dealt", ">=", "1"))]
        require(BLOODIED not in tests)
        return Cause(Trigger("it", "deals damage"), (*tests, *sorts(victim)), (TARGET, SELF))
    named = check.first(*WHO)
    subject = referent(named) if named else about or SELF
    require(not any(who.is_counted for each in (check, *check.phrases) for who in referents(each)))
    if not check.words and check.phrases[0].kind == "Rolled" and check.tokens[0].word in ("a", "each", "every", "any"):
        require(about is None)  # "on a roll with Fear" is any PC's, unless it is that of whoever was spoken of
        subject = Referent("foe")
    if subject.side == "they":
        subject = about or SELF
    require(not (named and subject.relative) or (roughly and not subject.relative.has("to")))
    event, *details = check.phrases[1:] if named else check.phrases
    if event.kind == "Triggers":  # "it" is the countdown
        require(not named or named.kind == "They")
        subject = SELF
    if event.kind in ("Is", "Has", "Near"):
        return Cause(None, _state(event, subject, details), (subject,))
    require(event.kind != "Unable")
    return _event(check, event, details, subject, roughly)


def _incoming(attack: Phrase) -> Cause:
    """Such as "an attack against it misses"."""
    nearness = [each.phrases[0] for each in attack.every("Nearby")]
    victims = [who for phrase in (attack, *attack.every("Against")) for who in referents(phrase)]
    if not attack.phrases and attack.words[-1] == "attack" and attack.has("successful"):  # its own
        require(not attack.has("RANGE"))
        return Cause(Trigger("it", "hits"), (STANDARD,) if attack.has("standard") else (), (SELF, TARGET))
    is_at_it = [who.side for who in victims] == ["self"] or (not victims and nearness and attack.has("miss"))
    require(is_at_it and not attack.first("Using", "By", "Typed", "Being"))
    require(not attack.has("standard"))
    require(not any(each.first("Target", "Point") for each in nearness))
    happening: Happening = "is hit" if attack.has("successful", "succeed", "hit") else "is attacked"
    happening = "is missed" if attack.has("miss", "fail", "not") else happening
    tests = tuple(Test("within", (found,)) for each in (attack, *nearness) for found in each.values("RANGE"))
    return Cause(Trigger("it", happening), tests, (SELF, TARGET))


def _event(check: Phrase, event: Phrase, details: list[Phrase], subject: Referent, roughly: bool) -> Cause:
    happening = _HAPPENINGS.get(event.kind) or _HAPPENINGS["hp" if event.has("hp") else event.words[-1]]
    if event.kind == "Marks" and event.has("would"):
        require(event.words == ["would", "mark", "hp"] and not event.phrases)
        happening = "takes damage"
    tests = [*of_the_event(event), *(test for detail in details if detail.kind == "Using" for test in sorts(detail))]
    tests += [Test("within", (found,)) for each in (event, *details) for found in each.values("RANGE")]
    tests += [Test("type", (detail.value("TYPE"),)) for detail in details if detail.kind == "Typed"]
    tests += [Test("has", (detail.value("COND"),)) for detail in details if detail.kind == "Being"]
    require(not check.first("Being") or (subject.side == "self" and not any(map(referents, (event, *details)))))
    require(not any(detail.kind == "Using" and detail.has("damage") for detail in details))
    require(event.kind != "Armors" or (details and subject.is_other))
    # One can be targeted by more than attacks.
    require(not event.has("targeted") or ATTACKS in tests)
    is_once = check.has("first") or event.has("first") or BLOODIED in tests
    # These tests read the owner's tracks.
    require(subject.side == "self" or not (BLOODIED in tests or (event.has("last") and event.has("stress"))))
    others = [each for phrase in (event, *details) if phrase.kind != "Nearby" for each in referents(phrase)]
    others = (
        [] if event.kind == "Falls" else [SELF if each.side == "they" and subject.is_other else each for each in others]
    )
    others = [each for each in others if not (each.side in ("self", "they") and subject.side == "self")]
    nearness = [detail.phrases[0] for detail in details if detail.kind == "Nearby"]
    for each in (subject, *others):
        tests += each.tests
        nearness += each.phrase.every("Within") if each.phrase and each.is_other and not each.relative else []
        require(roughly or not (each.reach.shaped or each.is_called("area") or (each is not subject and each.relative)))
    for within in nearness:
        is_of_self = not within.first("Target", "Point")
        require(roughly or is_of_self)
        tests += [Test("within", (within.value("RANGE"),))] if is_of_self else []

    who: Subject
    if subject.side == "self":
        who, is_plain = "it", all(other.side in ("foe", "anyone") for other in others)
    elif subject.side != "ally" and happening in _CONVERSES and others and all(each.side == "self" for each in others):
        if happening == "marks hp" and not any(test.kind == "compare" for test in tests):
            tests.append(Test("compare", ("hp dealt", ">=", "1")))
        who, happening, is_plain = "it", _CONVERSES[happening], True
    else:
        is_done_to = happening in ("falls", "takes damage", "is healed") or happening.startswith("marks")
        who = (
            "an ally" if subject.side == "ally" else "anyone" if subject.side == "anyone" and is_done_to else "an enemy"
        )
        is_plain = not others and not subject.is_known
    # The engine cannot test who the other party is.
    require(roughly or is_plain)
    if happening == "marks hp" and any(test.words[1:2] in (("<=",), ("<",)) for test in tests):
        happening = "takes damage"  # marking none is few enough
    if happening in ("hits", "attacks", "misses") or happening.startswith("is "):
        tests = [test for test in tests if test != ATTACKS]
    return Cause(Trigger(who, happening), tuple(tests), (subject, *others), is_once)


def of_the_event(event: Phrase) -> list[Test]:
    if event.kind in ("Hurt", "Deals"):
        types = event.first("Types")
        typed = [Test("type", tuple(types.values("TYPE")))] if types and not types.has("all") else []
        return [*_severity(event), *typed]
    if event.kind == "Armors":
        return [Test("compare", ("slots used", *(("=", "0") if event.has("not") else (">=", "1"))))]
    if event.kind == "Rolled":
        return [*_results(event), *sorts(event)]
    bound = event.first("Bound")
    if event.kind == "Wounds":
        return [Test("compare", ("hp dealt", *(_marked(bound) if bound else (">=", "1")))), *sorts(event)]
    require(event.value("NUMBER") in ("", "0"))
    if event.kind == "Marks" and event.has("last"):
        return [Test("compare", ("stress left", "=", "0"))]
    if bound and bound.has("half"):
        require(event.kind == "Marks" and event.has("hp"))
        return [BLOODIED]
    if bound and _marked(bound) != (">=", "1"):
        require(event.kind == "Marks" and event.has("hp"))
        return [Test("compare", ("hp dealt", *_bound(bound)))]
    return list(sorts(event))


def _severity(phrase: Phrase) -> list[Test]:
    found = tuple(phrase.values("SEVERITY"))
    if found and phrase.has("more", "least"):
        found = SEVERITIES[SEVERITIES.index(found[0]) :]
    return [Test("severity", found)] if found else []


def _results(phrase: Phrase) -> list[Test]:
    if phrase.has("critical", "critically"):
        return [Test("result", ("critical",))]
    return [Test("result", (_RESULTS[word],)) for word in phrase.words if word in _RESULTS]


def _bound(bound: Phrase) -> tuple[str, str]:
    require(not bound.has("half") and not any(who.is_other for who in referents(bound)))
    number = bound.value("NUMBER") or "1"
    require(len(number) <= 3)
    if bound.has("no") or (bound.has("fewer") and bound.has("than") and number == "1"):
        return "=", "0"
    if bound.has("than"):
        return (">" if bound.has("more") else "<"), str(int(number))
    if bound.has("fewer"):
        return "<=", str(int(number))
    return (">=" if bound.has("more", "least", "any", "a") else "="), str(int(number))


def _marked(bound: Phrase) -> tuple[str, str]:
    """ "Marks 1 HP" is "marks an HP", but "marks 2 HP" may be just 2, or at least 2."""
    sign, number = _bound(bound)
    if sign != "=" or number == "0" or bound.has("exactly"):
        return sign, number
    require(number == "1")
    return ">=", number


def _fact(fact: Phrase) -> tuple[Test, ...]:
    if bound := fact.first("Bound"):
        counted = amount(fact) if fact.kind == "Die" else "slots used" if fact.has("slot") else "hp dealt"
        return (Test("compare", (counted, *(_bound if fact.kind == "Die" else _marked)(bound))),)
    if fact.kind == "Tally":
        return (Test("compare", ("hp dealt", ">=", "1")),)
    return (*_severity(fact), *_results(fact), *(Test("type", (kind,)) for kind in fact.values("TYPE")))


def _state(state: Phrase, subject: Referent, details: list[Phrase]) -> tuple[Test, ...]:
    is_own = subject.side == "self"
    require(is_own or (subject.side != "ally" and subject.reach.range == "" and not subject.tests))
    is_by_self = [(each.kind, [inner.kind for inner in each.phrases]) for each in details] == [("By", ["Self"])]
    require(not details or (is_by_self and state.kind == "Is" and not is_own))
    if state.kind == "Has":
        return (_holding(state, "" if is_own else "target "),)
    if state.kind == "Near":
        within = state.phrases[0]
        require(subject.is_known and not within.first("Target", "Point"))
        return (Test("within", (within.value("RANGE"),)),)
    require(not state.has("and"))
    kind: Literal["has", "gave", "target has"] = "has" if is_own else "gave" if details else "target has"
    return (Test(kind, tuple(names(state)), state.has("not")),)


def _holding(phrase: Phrase, whose: str) -> Test:
    """Such as "have 2 or more marked HP" or "with 0 Hope"."""
    bound = phrase.first("Bound")
    if phrase.has("all"):
        return Test("compare", (f"{whose}stress left", "=", "0"))
    if bound and bound.has("half"):
        require(phrase.has("marked", "at") and phrase.has("hp"))
        return Test("compare", (f"{whose}bloodied", "=", "1"))
    require(bound or phrase.has("marked"))
    track = next(word for word in phrase.words if word in ("hp", "stress", "hope", "slot")).replace("slot", "slots")
    require(
        phrase.has("marked") != phrase.has("unmarked", "remaining", "left")
        if track != "hope"
        else not phrase.has("marked")
    )
    stat = track if track == "hope" else f"{track} {'marked' if phrase.has('marked') else 'left'}"
    sign, number = _bound(bound) if bound else (">=", "1")
    if sign == "=" and number != "0" and not (bound and bound.has("exactly")):
        require(phrase.has("marked"))
        sign = ">="
    return Test("compare", (whose + stat, sign, number))
