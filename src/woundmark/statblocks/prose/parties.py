"""Whom words name: the creature, the GM, "a Vulnerable target within Close range", "two allies"."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.parts import Reach, Test
from woundmark.statblocks.prose.draft import GM, SELF, TARGET, THING, Draft, Party
from woundmark.statblocks.prose.grammar import Unread, is_number
from woundmark.statblocks.prose.vocabulary import AFFLICTIONS, CONDITIONS, KNOWN, word_set

_ONE = word_set("target creature pc attacker ally adversary minion kin someone")
_MANY = word_set("targets creatures pcs attackers allies adversaries minions party group")
_ANY = word_set("everyone anyone everything those")
_FRIENDS = word_set("ally allies adversary adversaries minion minions kin")
_PEOPLE = word_set("pc pcs")
_NO_IT = _PEOPLE | _MANY
_GENDERED = re.compile(r"(?i)\bs?he\b")  # and so "they" are someone else
_IDLE = word_set("other single chosen same affected different triggering attack remaining")
_SORTS = word_set("undead living humanoid beast construct mortal")  # of creature, however they are capitalized
_OPENERS = word_set("the that these this each all any every a another up their")
STARTS = _ONE | _MANY | _ANY | _OPENERS | {"~", "you", "they", "it", "other", "nearby", "affected", "both"}
_NOUNS = _ONE | _MANY | _ANY
_NO_ADJECTIVES = KNOWN | {",", "~", "of", "to", "and", "at", "in", "on", "with", "from", "for", "into", "be", "hit"}
_HEAD = (
    "[<det (all|each|any|1) of (the|their|those)|all the|the|that|those|these|this|each|all|any|every|a|another|their"
    "|both|[up to] COUNT>]"
)
_PLACE = (
    "[,] [(that|who) be] (within|in|at|up to|out to) [a] <range {range}> [<shape cone|line|arc>] "
    "[(of|from|around) (~|they|it|themselves|(the|that|this) WORD) !('s)]"
)
_SHAPE = (
    "in front [of (~|they|it)]|(in|along) (~ 's|their|the|a|that|this) [straight] (path|line|cone|arc|way)|behind (~"
    "|it)"
)
_AREA = (
    "[caught|standing] (within|in|inside) ((the|this|that) <area area|radius|blast|zone|cloud>|range|reach)|affected"
    "|[,] (other than|except [for]|besides|but [not]|excluding) [other|their] (~|kin|allies|adversaries)"
    "|[,] (allies|adversaries) (too|included)|[,] ally (or|and) pc [alike]"
    "|[,] including [their|other] (allies|adversaries) [,]|of (your|their) choice|(it|they|~) can see"
)


def condition(draft: Draft, word: str) -> str:
    """The name of the condition that this word is, if it is one."""
    if word in CONDITIONS or word in AFFLICTIONS:
        return word.capitalize()
    if word in draft.sentence.capitals and word.replace("-", "").isalpha() and word not in _NOUNS:
        return word.capitalize() if word.isascii() and len(word) < 40 else ""
    return next((give.name for give in draft.given() if give.name.lower() == word), "")


def has_condition(draft: Draft, name: str) -> Test:
    mine = name.lower() not in CONDITIONS and any(give.name == name for give in draft.given())
    return Test("gave" if mine else "target has", (name,))


def party(draft: Draft) -> Party | None:
    """Move past the party that is named next, if one is."""
    start, word = draft.at, draft.word
    if word in ("~", "you", "they", "it"):
        draft.skip()
        return SELF if word == "~" else GM if word == "you" else _pronoun(draft, word)
    if draft.now.named and draft.take("each [1|of they] ?(must|take|make|mark|lose|be|become)"):
        return Party(draft.now.named.kind, known=True)
    found = _noun_phrase(draft)
    if not found:
        draft.at = start
    return found


def _pronoun(draft: Draft, word: str) -> Party:
    last = draft.now.subject if draft.now.subject != GM else draft.now.last
    if last.kind == "pronoun":
        return last
    named = draft.now.named
    # A PC is not an "it", and neither is a target that has not been spoken of.
    alone = last.kind == "self" and named and (named is TARGET or named.word in _PEOPLE)
    if word == "it" and not draft.now.piece.bearer and (alone or (last.word in _NO_IT and not draft.acts)):
        return SELF
    if last == GM and named and named.kind == "ally":  # "Bless an ally. They", but "Eat an ally. It"
        return Party("pronoun", word="other") if word == "they" else THING
    if word == "they" and last.kind == "self" and not named and _GENDERED.search(draft.sentence.text):
        return THING
    if last.kind == "thing" and word == "it":
        return last
    return Party(
        "pronoun", word={"self": "self", "target": "other", "ally": "other", "thing": "thing"}.get(last.kind, "")
    )


def _noun_phrase(draft: Draft) -> Party | None:
    ahead = draft.words[draft.at : draft.at + 70].split(" ", 6)[:6]
    if _NOUNS.isdisjoint(ahead) and ahead[0] != "all" and "allied" not in ahead[:2]:
        return None
    start = draft.at
    det = (draft.take(_HEAD) or {})["det"]
    tests: list[Test] = []
    narrowed = friendly = False
    noun = "everyone" if det == "all" and draft.sees("within|in") else ""
    noun = "those" if det == "those" and draft.sees("who|that|within|in|hit|caught") else noun
    for _ in range(3):
        if noun or (word := draft.skip()) in _NOUNS:
            noun = noun or word
            break
        if word in ("allied", "friendly"):
            friendly = True
            if draft.word not in _NOUNS:
                draft.skip()
                noun, narrowed = "ally", True
        elif word[:4] == "non-" and word[4:] in CONDITIONS:
            tests.append(Test("target has", (word[4:].capitalize(),), negated=True))
        elif word == "other" and draft.now.aimed and draft.part.reach == replace(draft.part.reach, most=1, side=""):
            narrowed = draft.word not in _FRIENDS  # all but the target
        elif (name := condition(draft, word)) and word not in _SORTS:
            other = draft.take("or <name vulnerable|restrained|hidden>")
            test = has_condition(draft, name)
            tests.append(replace(test, words=(name, other["name"].capitalize())) if other else test)
        elif word not in _IDLE:
            if word in _NO_ADJECTIVES or is_number(word) or not (det or word == "nearby"):
                return None
            narrowed = det not in ("the", "that")
    if noun == "pc" and draft.word in ("target", "targets", "creature", "creatures"):
        noun = draft.skip()
    elif noun == "target" and not det and draft.word in ("pc", "creature", "ally"):
        det, noun = "a", draft.skip()
    if noun == "target" and not det and draft.sees("a|all|up|each|NUM|, (a|all|up|each|NUM)"):  # a verb, or a label
        return None
    if not noun or (noun in _ONE and not det and noun not in ("target", "attacker", "kin", "someone")):
        return None
    number, amount = det.removeprefix("up to "), ""
    if number.isdigit():
        most = int(number)
        if not 0 < most <= limits.SCENE:
            return None
    elif is_number(number):
        most, amount = 0, number
    else:
        most = 2 if det == "both" else int(noun in _ONE and det.split(" ")[0] not in ("each", "all", "every", "any"))
    ally = friendly or noun in _FRIENDS
    if ally and _is_a_pcs(draft, start, det):
        raise Unread
    if ally and tests and tests[0].words[0].lower() not in CONDITIONS:  # "Spectral allies"
        tests, narrowed = [], True
    known = det in ("the", "that", "those", "these", "this", "both", "") and noun not in (
        "party",
        "everyone",
        "anyone",
        "someone",
    )
    known = known and noun != "pcs" and not (noun == "creatures" and not det)
    reach = Reach(most, "allies" if ally else "", shaped=noun == "group")
    found = Party("ally" if ally else "target", known, reach, tuple(tests), narrowed or noun == "kin", amount, noun)
    return _placed(draft, found)


def _is_a_pcs(draft: Draft, start: int, det: str) -> bool:
    """Whether the allies are, or may be, those of a PC, and so are the creature's enemies."""
    if draft.words.endswith(("target 's ", "pc 's ", "pcs 's ", "attacker 's ", "creature 's "), 0, start):
        return True
    now = draft.now
    theirs = det.endswith("their") and "target" in (now.subject.kind, now.last.kind)
    return theirs and "their" in draft.sentence.original(start, draft.at).lower()


def _placed(draft: Draft, found: Party) -> Party:
    """With what follows the noun: where they stand, and what they have."""
    reach, tests, known = found.reach, found.tests, found.known
    for _ in range(5):
        word = draft.word
        if word in _FOLLOWERS and (said := draft.take(_PLACE)):
            reach = replace(reach, range=reach.range or said["range"], shaped=reach.shaped or bool(said["shape"]))
            known = known and reach.most == 1
        elif word in _OUTSIDE and draft.take(_BEYOND):
            found = replace(found, narrowed=True)
        elif word == "each" and reach.most != 1 and draft.take("each ?(must|take|mark|lose|gain|clear|become)"):
            break
        elif word in ("in", "along", "behind") and draft.take(_SHAPE):
            reach = replace(reach, shaped=True)
        elif word in ("in", "on") and draft.take("in the scene|on the battlefield"):
            reach, known = replace(reach, range="very far"), False
        elif word in _AREA_WORDS and (said := draft.take(_AREA)):
            reach = replace(reach, most=0) if said["area"] and reach.most == 1 and not known else reach
        elif word in _HOLDERS and (said := draft.take(_HAVING)):
            tests += (_having(draft, said),)
        elif word in ("~", "they", "it", "that") and (said := draft.take("[that] (~|they|it) have <name WORD>")):
            if not (name := condition(draft, said["name"])):
                raise Unread
            tests += (Test("gave", (name,)),)
        elif word[-2:] == "ed" and (name := condition(draft, word)) and draft.take("WORD by ({own} WORD|~)"):
            tests += (has_condition(draft, name),)
        else:
            break
    return replace(found, reach=reach, tests=tests, known=known)


_FOLLOWERS = word_set(", that who within in at up out")
_AREA_WORDS = word_set(
    "caught standing within in inside affected other except besides but excluding including allies , of it they ~"
)
_OUTSIDE = word_set("outside beyond not farther extra more who that")
_BEYOND = (
    "[(who|that) be] (outside [of]|beyond|not (within|in)|(farther|extra|more) [away] than) {range} [away] "
    "[(of|from) (~|they|it)]"
)
_HOLDERS = word_set("with who that")
_HAVING = (
    "(with|(who|that) have) (<count NUM|no> [or <sign more|less>] (<hope hope>|<tokens WORD> token))"
    "|(who|that) have marked [at least] <wounds any|NUM> [or more] hp"
    "|(who|that) be <state vulnerable|restrained|hidden>"
)


def _having(draft: Draft, said: dict[str, str]) -> Test:
    if said["state"]:
        return has_condition(draft, said["state"].capitalize())
    if said["wounds"]:
        return comparison("target hp marked", said["wounds"], "more")
    reading = "target hope" if said["hope"] else f"target {said['tokens']} tokens"
    return comparison(reading, said["count"], said["sign"])


def comparison(reading: str, count: str, sign: str) -> Test:
    number = {"no": "0", "a": "1", "any": "1"}.get(count) or str(int(count))
    return Test("compare", (reading, {"more": ">=", "less": "<="}.get(sign, "="), number))
