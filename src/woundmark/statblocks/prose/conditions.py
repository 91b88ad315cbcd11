"""Giving and ending conditions."""

import re

from msgspec.structs import replace

from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Change, Damage, End, Give, Modify, Part, Reach, Test, Trigger
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.clauses import clause
from woundmark.statblocks.prose.draft import PHRASES, SOURCE_MAJOR, TARGET, Draft, Party, ending
from woundmark.statblocks.prose.ends import ends
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.parties import condition, party
from woundmark.statblocks.prose.vocabulary import AFFLICTIONS, CONDITIONS, HEDGES, RULES

_VERBS = {"restrain": "Restrained", "poison": "Poisoned", "stun": "Stunned", "curse": "Cursed", "blind": "Blinded"}
_VERBS |= {"paralyze": "Paralyzed", "daze": "Dazed", "charm": "Charmed", "grapple": "Grappled"}
SHARED["state"] = "|".join(sorted(CONDITIONS | AFFLICTIONS))
STEMS = frozenset(verb[:4] for verb in _VERBS)
_FREED: dict[tuple[object, ...], str] = {
    ("takes damage", ("severe",)): "source severe",
    ("takes damage", ("major", "severe")): SOURCE_MAJOR,
    ("falls",): "source falls",
}


@PHRASES(
    "(be|become) [made|left|now|knocked|rendered] [both]",
    "(gain|have) the ?(WORD condition)",
    "(go|goes|turn|turns|fall|falls|falling|drop|grow|grows|gain [knocked]) ?({state} ({stop}|until|for|condition))",
)
def _becomes(draft: Draft) -> bool:
    return _give(draft, draft.now.subject)


@PHRASES("(make|leave|leaves|leaving|render|renders|rendering|keep|keeps|set|sets|setting|knock|knocks|knocking)")
def _makes(draft: Draft) -> bool:
    return (named := party(draft)) is not None and _give(draft, named)


@PHRASES(
    "(deal|apply|applies|applying|impose|imposes) [the] <word {state}> [condition] ?({stop}|until|for|to|on)",
    "(put|puts|set|sets) ?([WORD]* (to sleep|on fire) ({stop}|until|for))",
)
def _inflicts(draft: Draft, word: str = "") -> bool:
    named = party(draft) if not word or draft.take("to|on") else draft.now.named
    if not word and (said := draft.take("<asleep to sleep>|on fire")):
        word = "asleep" if said["asleep"] else "On Fire"
    if not (named and word) or named.kind == "gm":
        return False
    _lasting(draft, named, [word.title()])
    return True


@PHRASES("(this|it|the) [{condition}] lasts ?(until|for (the|this))")
def _lasts(draft: Draft) -> bool:
    """An end that is said as a sentence of its own."""
    given = [effect for effect in draft.part.effects if isinstance(effect, Give)] or draft.given()[-1:]
    if not given or not (until := ends(draft, own=given[-1].who == "self")):
        return False
    for give in given:
        if give.on == given[-1].on and give.who == given[-1].who:
            draft.regive(give, ending(give, *until))
    return True


@PHRASES("(vulnerable|restrained|hidden) ?(until|for|END|,|and|dc|{trait})")
def _bare(draft: Draft) -> bool:
    """As in "are knocked back and Vulnerable"."""
    draft.at = draft.verb
    joined = draft.words.endswith(("and ", ", ", "+ ", "target ", "targets ", "or "), 0, draft.at)
    joined = joined or f"({draft.word}" in draft.sentence.text.lower()
    return joined and draft.now.subject.kind in ("target", "pronoun") and _give(draft, draft.now.subject)


def verb(draft: Draft) -> bool:
    """A condition written as a verb: "Restrain them", "Dizzying all targets"."""
    start, word = draft.at, draft.word
    stem = re.sub(r"(?:ing|e?s|e)$", "", word)
    name = next((name for known, name in _VERBS.items() if known.removesuffix("e") == stem), "")
    loosely = draft.sentence.capitals - {word} or ("until" not in draft.words and word != stem)
    if name and name != "Restrained" and name not in draft.text and loosely:
        name = ""  # it is only the everyday word
    if word[-2:] == "ed" or not (word in draft.sentence.capitals or name):
        return False
    draft.skip()
    if draft.word == "until" and draft.now.subject.kind == "target" and word.isascii() and word.isalpha():
        written = re.search(rf"\b{stem.capitalize()}(?:ing|ed)\b", draft.text)  # "the target Shines until"
        _lasting(draft, draft.now.subject, [written[0] if written else word.capitalize()[:40]])
        return True
    named = party(draft)
    if named and named.kind != "gm" and draft.word != "'s" and word.isascii() and word.isalpha():
        written = re.search(rf"\b{stem.capitalize().removesuffix('y')}[a-z]{{0,2}}ed\b", draft.text)
        if name or written or word in draft.sentence.capitals:
            _lasting(draft, named, [name or (written[0] if written else stem.capitalize()[:40] + "ed")])
            return True
    draft.at = start
    return False


def noun(draft: Draft) -> bool:
    """A condition written as a thing, as in "in a cloak of Warding", if the text goes on to say "Warded"."""
    named, stem = draft.now.named, re.sub(r"(?:ion|ing|e)$", "", draft.word).capitalize()
    written = stem.isalpha() and re.search(rf"\b{stem}ed\b", draft.text)
    if not (named and written) or draft.given() or written[0].lower() == draft.word:
        return False
    draft.skip()
    _lasting(draft, named, [written[0]])
    return True


@PHRASES("mark ?(a|the|1|they|up)")
def _marks(draft: Draft) -> bool:
    named = party(draft)
    if not named or named.kind not in ("target", "pronoun") or not (draft.sees("until") or "Marked" in draft.text):
        return False
    _lasting(draft, named, ["Marked"])
    return True


@PHRASES("give (the target|they) <count a|NUM> <name WORD> token")
def _tokens(draft: Draft, count: str, name: str) -> bool:
    if not (name.isascii() and name.isalpha()):
        return False
    draft.add(Give(draft.who(TARGET), name[:40].capitalize(), tokens=amounts.count(count)))
    return True


def _give(draft: Draft, bearer: Party) -> bool:
    names = []
    while name := condition(draft, draft.word):
        before = draft.at
        draft.skip()
        if draft.sees("to !(attack|all attack)|targets|target|pcs|creatures") and name.lower() in CONDITIONS:
            draft.at = before
            break
        if name.lower() not in CONDITIONS and (second := draft.word) in draft.sentence.capitals and second.isalpha():
            draft.skip()  # "Set Alight"
            name = condition(draft, second) or name
        names.append(name)
        draft.take("condition")
        if not draft.take("and ?(vulnerable|restrained|hidden)"):
            break
    if names:
        _lasting(draft, bearer, names)
    return bool(names)


def _for_as_long(draft: Draft) -> bool:
    """Whether the creature has the condition only while something else is so."""
    if not draft.added and (said := draft.take("while <state WORD> ?({stop})")):
        if not (name := condition(draft, said["state"])):
            raise Unread
        draft.begin()
        draft.require(Test("has", (name,)))
        return True
    if draft.part == Part() and draft.words.startswith("be ", draft.verb) and draft.sees("in|on|under|during"):
        return True
    return draft.now.piece.lasting and not (draft.part.price or draft.part.trigger or draft.now.optional or draft.acts)


@PHRASES("can end this (effect|condition) [WORD]* [WORD]* [WORD]* END")
def _ends_at_will(draft: Draft) -> bool:
    return any(give.who == "self" for give in draft.given())


def _lasting(draft: Draft, bearer: Party, names: list[str]) -> None:
    now = draft.now
    if now.piece.bearer and not draft.part.trigger:
        draft.who(bearer)
        draft.add(Modify("counts as", words=tuple(names)))
        return
    if draft.resolved(bearer, harm=names != ["Hidden"]).kind == "self" and _for_as_long(draft):
        draft.add(Modify("counts as", words=tuple(names)))
        return
    if not draft.fresh and not draft.acts and draft.part.effects:
        draft.begin()
    who = draft.who(bearer, harm=names != ["Hidden"])
    if now.optional and who != "self" and bearer is now.subject:
        raise Unread
    # Flavor may stand between a condition and its end: "Restrained in smoky chains until".
    start = draft.at
    for _ in range(9):
        word = draft.word
        if word in ("", "and", ",", "for", "dc", *TRAITS) or word in RULES or word in HEDGES:
            break
        draft.skip()
    if not (until := ends(draft, own=who == "self")):
        draft.at = start
    for name in names:
        draft.add(Give(who, name, until or now.until))
    if now.optional and draft.part.trigger:
        draft.edit(optional=True)


@PHRASES(
    "when (they|it) (<acts act|take a action>|make a action roll) ?(END|until|for)",
)
def _goes_on(draft: Draft, acts: str = "") -> bool:
    """Harm that comes again and again belongs inside a condition: the one just given, or a new one."""
    effects = draft.part.effects
    said = effects[len(effects) - draft.added :]
    gives = [each for each in said if isinstance(each, Give) and each.who == "target"]
    harm = [each for each in said if each not in gives]
    first = harm[0] if harm else None
    if draft.now.piece.bearer or harm[1:] not in ([], [Modify("direct")]):
        return False
    if isinstance(first, Damage):
        held = Part(effects=(replace(first, on="", tests=()), *harm[1:]), reach=Reach(side="self"))
    elif isinstance(first, Change) and first.who == "target":
        held = Part(effects=(replace(first, who="self", on="", tests=()),))
    else:
        return False
    held = replace(held, trigger=Trigger("it", "acts" if acts else "rolls"))
    give = gives[-1] if gives else Give("target", draft.name, on=first.on, tests=first.tests)
    give = ending(replace(give, parts=(*give.parts, replace(held, kind=implied_kind(held)))), *ends(draft))
    draft.edit(effects=(*effects[: -draft.added], *gives[:-1], give))
    draft.added = len(gives) or 1
    return True


@PHRASES("be (freed|released) [and the condition be cleared]|(the|this) (condition|effect) (end|be cleared)")
def _freed(draft: Draft) -> bool:
    """An end that woundmark can see, said as a sentence of its own."""
    part, given = draft.part, draft.given()
    if not given or not part.trigger or not draft.is_blank or part.trigger.subject != "it" or draft.now.piece.bearer:
        return False
    if not (end := _FREED.get((part.trigger.happening, *(test.words for test in part.tests)))):
        return False
    draft.regive(given[-1], ending(given[-1], end))
    draft.added += 1
    return True


@PHRASES("be no longer <word WORD>", "(clear|end|remove|removes) the <word WORD> condition")
def _ended(draft: Draft, word: str) -> bool:
    if not (name := condition(draft, word)):
        return False
    subject = (draft.take("from|on") and party(draft)) or draft.now.subject
    draft.add(End(draft.who(subject, harm=False), name))
    return True


@PHRASES("[~|they|it|you] <how cant|can only> use this [WORD] (while|if|when)")
def _only_if(draft: Draft, how: str) -> None:
    found = clause(draft)
    if not found or found.trigger or len(found.tests) != 1 or draft.word or draft.now.piece.bearer:
        raise Unread
    draft.require(replace(found.tests[0], negated=found.tests[0].negated != (how == "cant")))


@PHRASES("lose this (benefit|bonus)")
def _loses_stance(draft: Draft) -> bool:
    if not any(piece.lasting for piece in draft.now.done):
        return False
    ends(draft)
    draft.add(End())
    return True
