"""Whom a clause is about, and the words that narrow that down."""

import re

from msgspec.structs import replace

from woundmark.rules.model.parts import Test
from woundmark.statblocks.prose.clauses import clause
from woundmark.statblocks.prose.draft import STRUCK, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.openings import bearing, settle
from woundmark.statblocks.prose.vocabulary import KEPT, RULES, word_set

OPENERS = word_set("when if while after before once unless")
_NARROWING = word_set("who that with without whose in on near hit use move caught adjacent next not except")
_PREDICATE = re.compile(r" (?:, )?(?=must |(?:take|mark|lose|gain|clear|make|roll) (?:a |\d|d\d)|become )")
_VERB = "[,] (must|can|take|mark|lose|gain|clear|make|roll|be|become|have)"
_DID_IT = "(who|that) (<slew defeats|kills|slays>|dealt|deal|damages|hit|attack) (it|~|the (damage|blow))"
_RANGE = re.compile(rf"(?:within|in) ({SHARED['range']})")


def take_subject(draft: Draft, named: Party) -> None:
    now = draft.now
    now.subject, now.optional, now.scope, now.of_attacks = named, False, (), False
    if named.kind not in ("target", "ally"):
        return
    start, trigger = draft.at, draft.part.trigger
    if trigger and trigger.subject == "it" and draft.is_blank and (said := draft.take(_DID_IT)):
        if trigger.happening not in (("falls",) if said["slew"] else STRUCK):
            raise Unread
        now.subject = now.named = TARGET  # the other party to the trigger
        return
    if not draft.added and (draft.take("who|that") or draft.sees("(hit|damaged|struck) by")):
        if (found := clause(draft, named)) and found.trigger and draft.word != "by":
            if not draft.sees(_VERB) and (verb := _PREDICATE.search(draft.words, draft.at - 1)):  # "in public"
                found.tests.append(Test("eyes", (draft.sentence.original(draft.verb, verb.start() + 1) or "so",)))
            settle(draft, found, "when")
            return
        draft.at = start
    mine = [test.words[0] for test in named.tests if test.kind in ("gave", "target has")]
    word = draft.word
    if mine and not draft.fresh and any(give.name == mine[0] and give.who != "self" for give in draft.given()):
        bearing(draft, mine[0])
    elif word in _NARROWING or (word.endswith(("ing", "ed")) and word != "succeed"):
        now.subject = replace(named, narrowed=True)
        _which_of_them(draft)
    elif now.piece.bearer and not named.reach.range:
        now.subject = TARGET
    elif not now.aimed and not (named.known and now.named):
        now.named = named


def _which_of_them(draft: Draft) -> None:
    """Move past "who is not a newt". The table picks such targets, so a negation here changes no effect."""
    verb = _PREDICATE.search(draft.words, draft.at + len(draft.word) + 1)
    if not verb or draft.now.aimed or not draft.sees("who|that|except|not|without"):
        return
    words = draft.words[draft.at : verb.start()].split()
    if not (KEPT | OPENERS).isdisjoint(words) or "," in words or words[-1] in ("to", "and", "not", "cant", "can"):
        return
    if not RULES.isdisjoint(words):
        if not draft.is_blank or draft.part.trigger or draft.part.price:
            return
        draft.edit(kind="reaction")
        draft.require(Test("eyes", (draft.sentence.original(draft.verb, verb.start() + 1) or "so",)))
    if near := _RANGE.search(" ".join(words)):
        draft.now.area = near[1]
    draft.at = verb.end()
