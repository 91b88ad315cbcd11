"""Words that frame a whole sentence: when, where or until when it holds."""

import re

from woundmark.rules.model.parts import Give, Test, Trigger
from woundmark.statblocks.prose.draft import TARGET, Draft
from woundmark.statblocks.prose.ends import ends
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.openings import bearing, opening
from woundmark.statblocks.prose.parties import condition, party
from woundmark.statblocks.prose.vocabulary import word_set

_PLACES = word_set("in during at under underwater inside outside near against")
_TRAILING = re.compile(r"(?<!made) (?:when|while|(?<=activate )the first-time) (?!spotlighted|(?:they|it) move)")
_ONLY_THEN = re.compile(
    r"on (?!impact|contact|landing|arrival)(?:\S+ ){1,4}, |(?:at|in) (?:\S+ ){0,2}(?:end|dawn|dusk|rounds?|turns?) "
)
_EACH_ROLL = re.compile(r" (?:after|on|with|for) (?:each|every) action roll (?:they make )?$")


def sets_the_scene(draft: Draft, word: str) -> bool:
    if word not in ("the", "on", "attack", "trigger", "effect") and word not in _PLACES:
        return False
    if draft.take("effect ,"):
        draft.fresh = True
    elif draft.take("trigger , [when]"):
        opening(draft, "when", last=" , " not in draft.words[draft.at :])
    elif draft.take("at the (start|beginning) of (the|a|any|each|every) scene [~ be in] ,"):
        draft.begin()
        draft.edit(kind="reaction", tests=(Test("eyes", ("the scene starts",)),), uses=1, per="scene")
    elif draft.take("at 0 hp [,]"):
        draft.begin()
        draft.edit(trigger=Trigger("it", "falls"))
    elif draft.take("the first-time [(each|per|in a) scene]"):
        each = draft.sees("each|every")  # so no one count of uses will do
        opening(draft, "when")
        if each:
            draft.require(Test("eyes", ("it is their first time",)))
        else:
            draft.edit(uses=1, per="scene")
    elif said := draft.take("on (a|any) (<result failure|success>|result|roll) with <die hope|fear> ,"):
        if not draft.is_blank:
            raise Unread
        tests = tuple(Test("result", (each,)) for each in (said["result"], said["die"]) if each)
        draft.edit(trigger=Trigger("an enemy", "rolls"), tests=tests)
        draft.now.named = draft.now.last = TARGET
    elif draft.take(
        "on ?(a successful [melee] attack [within {range}] (against|on)|take|be|mark|~ die|deal|defeated)"
        "|?(attack (miss|hit) (it|~) ,)"
    ):
        opening(draft, "when")
    elif word in _PLACES and " , " in draft.words and not (draft.acts or draft.part.price):
        opening(draft, "while")
    else:
        draft.doubt = draft.doubt or bool(_ONLY_THEN.match(draft.words))
        return False
    return True


def trailing(draft: Draft) -> None:
    """A "when" at the end is read as if it came first."""
    start, words = draft.at, draft.words
    if draft.now.piece.bearer and draft.is_blank and (each := _EACH_ROLL.search(words, start)):
        draft.edit(trigger=Trigger("it", "rolls"))
        draft.words = words[: each.start() + 1]
        return
    later = _TRAILING.search(words, start)
    if (
        not later
        or re.search(r" (?:until|and|,|use this|who roll|that roll) ", words[start : later.end()])
        or " , " in words[later.start() :]
    ):
        return
    if (named := party(draft)) and named.kind in ("self", "target"):
        draft.now.subject = named
        draft.now.named = named if named.kind == "target" else draft.now.named
    draft.at = later.end()
    opening(draft, "while" if "while" in later[0] else "when", last=True)
    if "first" in later[0]:
        draft.edit(uses=1, per="scene")
    draft.words, draft.at = words[: later.start() + 1], start


def while_so(draft: Draft) -> bool:
    """As in "While Poisoned, ...", or "While trapped, ..." of someone whom the feature has just trapped."""
    word, given = draft.word, draft.given()
    name = condition(draft, word)
    theirs = word[-2:] == "ed" and draft.now.named and not draft.fresh and not name
    if not (name or theirs) or not draft.take("WORD [and WORD] [(by|from) (this WORD|~)|[in] this way] ,"):
        return False
    if name or given:
        bearing(draft, name or given[-1].name)
    elif not draft.sees("(the target|they) be (restrained|vulnerable)"):
        draft.add(Give(draft.who(TARGET), word.capitalize()[:40]))
        bearing(draft, word.capitalize()[:40])
        draft.added = 0
    return True


def until(draft: Draft) -> None:
    if draft.take("until the end of (the|this) scene"):
        draft.now.until = ("scene",)
        return
    words, comma = draft.words, draft.words.find(" , ")
    draft.words = words[: comma + 1]
    draft.now.until = ends(draft) if comma > 0 else ()
    draft.words = words
    if not draft.now.until:
        raise Unread
