"""Prices and limits."""

from typing import Any

from msgspec.structs import replace

from woundmark.rules.model.parts import Modify, Period, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, SELF, TARGET, Draft
from woundmark.statblocks.prose.grammar import SHARED, Unread

SHARED["times"] = "once|twice|thrice|NUM (times|time|use)|NUM x|NUM"
SHARED["period"] = "scene|[short] rest|long rest|session|day"
_PERIODS: dict[str, Period] = {"scene": "scene", "long rest": "long rest", "day": "long rest", "session": "session"}


def check_game_has(draft: Draft, track: str) -> None:
    rules = draft.rules
    has = {"fear": rules.most_fear, "hope": rules.characters.hope_slots, "slot": rules.has_armor_slots}
    if not has.get(track, True):
        raise Unread


@PHRASES(
    "[usable] [up to] <times {times}> (per|a|each|/) <period {period}>",
    "(this WORD|it|this) can [only] be used [only] <times {times}> (per|a|each) <period {period}>",
    "(~|they|it|you) can [only] (use|do) this [WORD] <times {times}> (per|a|each) <period {period}>",
    "use , <times NUM> [(per|/) <period {period}>]",
)
def _limit(draft: Draft, times: str, period: str = "scene") -> None:
    uses = {"once": 1, "twice": 2, "thrice": 3}.get(times) or int(times.split()[0])
    if not draft.added and draft.at < len(draft.words) and not draft.is_blank:
        draft.begin()
    if not 0 < uses <= 12 or draft.now.piece.bearer:
        raise Unread
    draft.edit(uses=uses, per=_PERIODS.get(period, "rest"))


@PHRASES("[only] once (per|a|each) (round|[you] turn|spotlight|pc|target|creature)", "recharge NUM [SIGNED]")
def _now_and_then(draft: Draft) -> None:
    """woundmark counts no rounds, and no uses by target."""
    draft.now.unsure = True
    draft.edit(optional=bool(draft.part.trigger) or draft.sees(", (when|after|if)"))


@PHRASES("(must spend|it cost) <count a|NUM> fear to spotlight (~|they|it)")
def _toll(draft: Draft, count: str) -> None:
    check_game_has(draft, "fear")
    draft.add(Modify("toll", amounts.count(count)))


@PHRASES(
    "<verb cost|for|at the cost of|by (mark|spend)> [,] <count a|NUM> <track {track}>",
    "<verb spend|mark|burn|burns|use ?(WORD fear)> <count a|NUM> <track {track}> !(for each|equal|or|per)",
    "<verb spend|mark> <track stress|fear> [<count NUM>] ?(to|END|,)",
    "<count NUM> <track fear|stress> !(on|if|each)",
)
def _price(draft: Draft, track: str, count: str = "1", verb: str = "") -> bool:
    now, part = draft.now, draft.part
    if not verb and draft.words.count(" ", 0, draft.at) > 2:
        return False
    if not (draft.is_blank or draft.verb) and draft.sees("instead !(of)"):  # of an effect, so it may be the target's
        raise Unread
    payer = draft.resolved(now.subject, harm=verb == "mark" and not (now.optional or draft.word == "to"))
    if track == "fear" and now.subject.kind == "pronoun":  # no one else has any
        payer = SELF
    if payer.kind != "self" or track in ("hope", "slot") or now.piece.bearer or (verb == "for" and draft.added):
        return False
    if verb == "for" and track != "fear" and draft.verb:  # "mends it for 1 Stress"
        return False
    if verb == "mark" and part.tests and now.subject != GM and not now.optional and draft.word == "and":
        return False  # "if it is mocked, it marks a Stress and"
    buys = verb != "mark" or now.optional or draft.sees("to|and (spend|mark) WORD WORD to|, (DICE|deal|make|summon)")
    if not buys and (part.trigger or part.kind == "reaction" or draft.added or (draft.acts and draft.fresh)):
        return False
    check_game_has(draft, track)
    pay(draft, track, int(amounts.count(count)))
    if more := draft.take("and <count a|NUM> <track stress|fear>"):
        check_game_has(draft, more["track"])
        pay(draft, more["track"], int(amounts.count(more["count"])))
    draft.take("instead of spend [a] fear ?(to spotlight)")
    now = draft.now
    now.subject, now.optional, draft.paid = GM, False, True
    return True


def pay(draft: Draft, field: str, number: int) -> None:
    now, part = draft.now, draft.part
    after_roll = part.roll is not None and not part.save and now.branch == ""
    if not 0 < number <= 12 or now.guards or now.instead:
        raise Unread
    if after_roll and (part.price or any(not isinstance(effect, Modify) for effect in part.effects)):
        if part.price.on_success and draft.paid:
            pass
        else:  # something more can be bought once it has hit
            draft.begin()
            draft.edit(trigger=Trigger("it", "hits"), tests=(Test("which", ("this",)),))
            draft.now.named, after_roll = TARGET, False
    elif not after_roll and not draft.is_blank:
        if (draft.acts and not draft.added and draft.fresh) or part.save or part.roll:
            raise Unread
        if not draft.added:
            draft.begin()
        elif not draft.words.endswith(("by ", "of "), 0, draft.words.rfind(" ", 0, draft.at - 1) + 1) and draft.word:
            raise Unread
    price = draft.part.price
    if getattr(price, field):
        raise Unread
    fields: dict[str, Any] = {field: number, "on_success": after_roll or price.on_success}
    draft.edit(price=replace(price, **fields), optional=False)
