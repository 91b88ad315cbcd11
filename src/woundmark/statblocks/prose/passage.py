"""A feature's sentences in turn: which are played, which are story, and which are left to the GM."""

import re
from enum import IntEnum

from woundmark.rules.model.parts import End
from woundmark.statblocks.prose.draft import SOURCE_MAJOR, Draft, Piece, ending
from woundmark.statblocks.prose.sentences import Scan
from woundmark.statblocks.prose.vocabulary import ARRIVES, CONDITIONS, HEALS, KEPT, SLIPS, SPARES

_LONGEST = 700  # characters in a sentence that is worth trying
# Beside the words that are KEPT, these show that a sentence changes something.
_CHANGES = re.compile(
    r"d\d|@|\b(?:(?:make|roll) (?:\S+ ){0,3}attack|attack (?:a|all|the|each)|reaction roll|cant act|death move|tick"
    r"|\w+(?:ty|th|se|ct|ce|ge) (?:save|check)|be defeated|or die|combine|take half|recharge"
    r"|per (?:scene|rest|round|turn)|cant be (?:damaged|hurt|harmed|hit)|summoned|condition) "
)
_OPENING = re.compile(r"(?:when|while|if|before|after) .*? , ")
_ARRIVES = re.compile(rf" (?:{ARRIVES}|joins? the scene)s? ")
_FORBIDS = re.compile(r"(?:cant|not|never) (?:use|be used|work|apply) ")
_TAKES_BACK = re.compile(
    rf"^(?:except|however|but|only|this only) |\b(?:(?:lose|end|ignore|removes?|negates?) (?:this|it)"
    rf"|this (?:\S+ )?(?:end|lasts)|{SPARES}|no longer (?:applies|works)) "
)
_EXCEPTS = re.compile(rf"(?<![^ ])(?:{SPARES}|only|unless|except|cant (?:use|do) this) |be immune $")
_SPARES_ITS_OWN = re.compile(r"(?:~ 's |their )?(?:allies|kin|adversaries|~) (?:of ~ )?be (?:un|not )affected $")
_LEADS = re.compile(r"\b(?:when|if|while|attack|roll|save|following|choose|spend|countdown|after|before|until) ")
_STANDS_ALONE = re.compile(r"(?:when|while|after|before|once per|~ (?:be|have|cant|'s)) ")
_BEGINS = re.compile(r"(?:you can )?(?:spend|mark|cost(?: ,)?) (?:a|\d) (?:fear|stress) |make a (?:standard )?attack ")
_BRANCHES = re.compile(r"on a |(?:\S+ ){1,2}(?:who|that) (?:fail|succeed)|targets ~ ")
_NUMBERED = re.compile(r"(?:^|[:-] )\d\.$")
_RELEASE = re.compile(
    r"\b(?:breaks? free|frees they|free themselves|freed|escape|lasts|be (?:removed|cleared|ended)|extinguish\w*"
    r"|at a time|leave the area"
    r"|(?:end|clear|remove) (?:the|this) (?:condition|effect)|can (?:\S+ ){1,3}with a (?:\S+ ){1,4}roll) "
)
_HARM = re.compile(
    r"\b(?:take|mark|lose|gain|spend) (?:a |\d\S* |all )(?!target|action|successful)|disadvantage"
    r"|be (?:vulnerable|restrained)|~ take|to ~ |@|spawn|summon"
)
_BLOW = re.compile(r"deal (?:more than |at least )?\d+ (?:or more )?damage to ~ ")
_WOUND = re.compile(r"~ take (?:major or more|severe) damage|deal (?:major(?: or more)?|severe) damage to ~ ")


class Lost(IntEnum):
    """How far a sentence that was not read spoils those after it."""

    NOTHING = 0
    AN_EFFECT = 1  # another branch of the same roll can still be read
    THE_THREAD = 2  # only a sentence that stands alone can
    ALL = 3  # it led into a list, or bought whatever follows


def read_passage(draft: Draft, said: list[str]) -> list[str]:
    """Read each sentence into the draft. Those that are returned change something, and are not played."""
    left, lost = [], Lost.NOTHING
    asked: list[str] = []
    for text in said:
        if text.endswith("?"):  # a prompt for the GM, or else the "if" of what comes next
            lost, asked = max(lost, Lost.THE_THREAD), [text]
            continue
        if _NUMBERED.search(text[-4:]):
            lost = Lost.ALL
        draft.enter(text[:_LONGEST])
        words = draft.words
        if not draft.sentence.list:
            continue
        if _takes_back(draft):
            left += [*draft.now.piece.sources, text]
            draft.now.piece = Piece()
        elif len(text) <= _LONGEST and _is_trusted(draft, lost) and Scan(draft).read():
            left += [text] * _plays_in_part(draft)
            hangs = draft.now.guards and not (draft.added or draft.now.each)  # its "if" is about what comes next
            lost = Lost.THE_THREAD if hangs else Lost.NOTHING if draft.fresh else lost
        elif not (draft.given() and _is_release(draft, words)):
            changes = len(text) > _LONGEST or _changes_something(words) or bool(HEALS.search(text)) or _slips(draft)
            left += [text] * changes
            lost = max(lost, _spoiled(draft, words[draft.at :], changes))
        if left[-1:] == [text]:
            left += asked
            if not draft.added and _EXCEPTS.search(words):
                _offer(draft)
        asked = []
    return left + [draft.now.rolled] * bool(draft.now.rolled)


def _offer(draft: Draft) -> None:
    """The GM, who can see the exception, says whether the reaction before it plays."""
    now = draft.now
    if now.done and draft.is_blank and not (draft.part.price or now.piece.bearer):  # begun by the exception's own "if"
        now.done, now.piece = now.done[:-1], now.done[-1]
    if draft.part.trigger:
        draft.doubt = False
        draft.edit(optional=True)


def _is_trusted(draft: Draft, lost: Lost) -> bool:
    words = draft.words
    if lost in (Lost.NOTHING, Lost.ALL):
        return lost == Lost.NOTHING
    if draft.now.piece == Piece() and _BEGINS.match(words):
        return True
    return bool(_STANDS_ALONE.match(words) or (lost == Lost.AN_EFFECT and _BRANCHES.match(words)))


def _takes_back(draft: Draft) -> bool:
    """Whether it says that the passive before it does not always hold, in a way that woundmark cannot see."""
    standing = draft.part.effects and not (draft.acts or draft.part.price)
    return bool(standing and _TAKES_BACK.search(draft.words) and not draft.sees("when (~|they|it)"))


def _plays_in_part(draft: Draft) -> bool:
    words, now = draft.sentence.words, draft.now
    matters = draft.added or draft.paid or draft.part.roll or draft.part.save or now.counting == draft.sentence.text
    if (now.unsure and (matters or _changes_something(words))) or _slips(draft):
        return True
    arrives = not draft.acts and (draft.sentence.capitals or "another kin" in words) and _ARRIVES.search(words)
    return bool(arrives or (draft.doubt and _FORBIDS.search(words)))


def _slips(draft: Draft) -> bool:
    words = draft.sentence.words
    return draft.dies or (bool(SLIPS.search(" " + words)) and not (draft.acts and _SPARES_ITS_OWN.match(words)))


def _changes_something(words: str) -> bool:
    opening = _OPENING.match(words)
    rest = words[opening.end() :] if opening else words
    return not KEPT.isdisjoint(rest.split()) or bool(_CHANGES.search(rest))


def _spoiled(draft: Draft, rest: str, changes: bool) -> Lost:
    if "following " in rest or "spend " in rest or draft.sentence.text.endswith(":"):
        return Lost.ALL
    if _LEADS.search(rest) and not (draft.part.save and "this roll" in rest):
        return Lost.THE_THREAD
    return Lost.AN_EFFECT if changes else Lost.NOTHING


def _is_release(draft: Draft, words: str) -> bool:
    """Whether the sentence only says how a condition ends. What woundmark can see of that is added to its ends."""
    if not _RELEASE.search(words) or _HARM.search(_BLOW.sub("", _WOUND.sub("", words))):
        return False
    last = draft.given()[-1]
    if "at a time" in words:
        if " 1 " not in words or last.who != "target" or last.name.lower() in CONDITIONS:
            return False
        draft.regive(last, End("enemies", last.name, on=last.on, tests=last.tests), last)
    if wound := _WOUND.search(words):
        for give in draft.given():
            draft.regive(give, ending(give, SOURCE_MAJOR if "major" in wound[0] else "source severe"))
    return True
