"""Prices and limits, and marking, clearing, gaining and losing."""

from typing import Any

from msgspec.structs import replace

from woundmark.rules.model.parts import Change, Choice, Modify, Period, Reserve, Test, Trigger, Who
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, TARGET, Draft
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.parties import comparison, party

SHARED["times"] = "once|twice|thrice|NUM (times|time|use)|NUM x|NUM"
SHARED["period"] = "scene|[short] rest|long rest|session|day"
_PERIODS: dict[str, Period] = {"scene": "scene", "long rest": "long rest", "day": "long rest", "session": "session"}
_AMOUNT = (
    "(<count a|another|[up to] COUNT|that many|that much|all> [of] [their] [remaining|marked] [<extra extra|more>] "
    "[points of|point of]|<equal a (number|amount) of|as many>|<bare ?(WORD equal)>) <track {track}>"
)
_NO_BENEFIT = (
    "[,] (without [gain] (their|any|the|a) (benefits|benefit)|(and|but) gain ((none of their|no) (benefits|benefit)"
    "|nothing)"
    " [(from|for) it]|[for|with] no (benefit|effect)|without reduce [the|any] damage)"
)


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


@PHRASES("this WORD cant be used again until ~ (refreshes|recharges) it [with (their|the) [WORD]* END]")
def _until_renewed(draft: Draft) -> None:
    draft.edit(uses=1, per="scene")


@PHRASES("(must spend|it cost) <count a|NUM> fear to spotlight (~|they|it)")
def _toll(draft: Draft, count: str) -> None:
    check_game_has(draft, "fear")
    draft.add(Modify("toll", amounts.count(count)))


@PHRASES(
    "<verb cost|for|at the cost of|by (mark|spend)> [,] <count a|NUM> <track {track}>",
    "<verb spend|mark> <count a|NUM> <track {track}> !(for each|equal|or|per)",
    "<verb spend|mark> <track stress|fear> [<count NUM>] ?(to|END|,)",
    "<count NUM> <track fear|stress>",
)
def _price(draft: Draft, track: str, count: str = "1", verb: str = "") -> bool:
    now, part = draft.now, draft.part
    if not verb and draft.words.count(" ", 0, draft.at) > 2:
        return False
    payer = draft.resolved(now.subject, harm=verb == "mark" and not (now.optional or draft.word == "to"))
    if payer.kind != "self" or track in ("hope", "slot") or now.piece.bearer or (verb == "for" and draft.added):
        return False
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


@PHRASES("<verb mark|clear|gain|lose|take|spend ?(WORD hope (or|END))> [either] " + _AMOUNT)
def _change(draft: Draft, verb: str, track: str, **said: str) -> bool:
    gain = verb in ("clear", "gain") and (verb, track) != ("gain", "stress")
    if (verb, track) == ("take", "fear") and draft.words.endswith("you ", 0, draft.verb):
        verb, gain = "gain", True
    if verb in ("take", "mark") and track in ("hope", "fear"):
        return False
    if (verb, track) in (("lose", "stress"), ("gain", "slot"), ("clear", "fear")):
        return False
    now = draft.now
    subject = now.subject
    if gain and track != "fear" and subject.kind == "gm" and draft.sees("(from|on|for) (a|all|the|each|up|COUNT)"):
        start = draft.at
        draft.skip()
        if draft.word == "each" or not (named := party(draft)):
            draft.at = start
        else:
            subject = named
    if gain and track != "fear" and now.named and now.named.kind == "ally" and draft.participle:
        subject = now.named  # "tend an ally, clearing 2 HP"
    if (
        track == "fear"
        and draft.resolved(subject, harm=False).kind not in ("self", "thing")
        and subject.word != "other"
    ):
        raise Unread
    if track == "hope" and draft.resolved(subject, harm=True).kind == "self":
        raise Unread
    who: Who = "self" if track == "fear" else draft.who(subject, harm=not gain or track == "hope")
    if now.optional and (who != "self" or now.piece.bearer):
        raise Unread
    if track == "slot" and "extra" not in said and any("slots used" in test.words for test in now.guards):
        if not said.get("count", "").isdigit() or int(said["count"]) < 2:
            raise Unread
        said["count"] = str(int(said["count"]) - 1)  # with the one that it used
    if track == "slot" and not gain and (draft.take(_NO_BENEFIT) or verb == "lose") and _with_a_blow(draft, said):
        draft.add(Modify("destroys a slot"))
        return True
    if track == "hp" and "extra" in said and who == "self" and not gain and _on_being_hurt(draft):
        draft.add(Modify("extra hp", amounts.count(said["count"])))
        return True
    _changes(draft, who, track, gain, said)
    return True


@PHRASES("(steal|steals|drain|drains|draining|stealing) <count a|COUNT> hope from")
def _drains(draft: Draft, count: str) -> bool:
    check_game_has(draft, "hope")
    if not (named := party(draft)) or named.kind == "self":
        return False
    draft.add(Change(draft.who(named), "hope", amounts.count(count)))
    return True


@PHRASES("clear ?(a|all|up|COUNT|each|the|another|~)")
def _heals(draft: Draft) -> bool:
    if not (named := party(draft)):
        return False
    draft.now.subject = draft.now.named = named
    if said := draft.take("(for|by) <count COUNT> hp"):
        draft.add(Change(draft.who(named, harm=False), "hp", amounts.count(said["count"]), gain=True))
    elif not draft.sees("[,] clear"):
        raise Unread
    return True


def _changes(draft: Draft, who: Who, track: str, gain: bool, said: dict[str, str]) -> None:
    """One track, or "a HP and a Stress", or "a HP or a Stress"."""
    tracks = [(track, said.get("count", ""))]
    more = draft.take("<joint and|or> [<count a|COUNT>] <track hp|stress|hope|slot> !(die)")
    if more:
        tracks.append((more["track"], more["count"] or tracks[0][1]))
    worked_out = ""
    if "count" not in said:
        if not draft.take("equal to|as"):
            raise Unread
        worked_out = amounts.reading(draft)
    changes = []
    for name, count in tracks:
        check_game_has(draft, name)
        reserve: Reserve = "armor" if name == "slot" else name  # type: ignore[assignment]
        changes.append(Change(who, reserve, worked_out or amounts.count(count), gain))
    if more and more["joint"] == "or":
        draft.add(Choice(tuple((change,) for change in changes)))
    else:
        for change in changes:
            draft.add(change)


def _with_a_blow(draft: Draft, said: dict[str, str]) -> bool:
    part, trigger = draft.part, draft.part.trigger
    check_game_has(draft, "slot")
    blow = part.damage or (part.roll and part.roll.kind == "standard attack") or trigger == Trigger("it", "hits")
    return bool(blow) and said.get("count") in ("a", "1") and not draft.now.branch and not draft.now.guards


def _on_being_hurt(draft: Draft) -> bool:
    trigger = draft.part.trigger
    return bool(trigger and trigger.subject == "it" and trigger.happening in ("marks hp", "takes damage"))


@PHRASES(
    "[or [,]] if (they|it|(the|a|that) (target|pc|creature|attacker)) (cant|be (not able|unable) to|have (no|none) [WORD to]"
    "|do not have"
    "|have no ?(hope|slot)) "
    "[mark|lose|do so] [a|any|NUM|the] [<track hope|slot|stress>] [left|remaining|available|to WORD] [,]"
)
def _if_unable(draft: Draft, track: str = "") -> bool:
    wanted = {"hope": "hope", "slot": "armor", "stress": "stress"}
    for effect in reversed(draft.part.effects):
        if isinstance(effect, Modify) and effect.stat == "destroys a slot" and track in ("slot", ""):
            # The rules cost it an HP by themselves.
            if not draft.take("(they|it) [must] [instead] mark (a|1) [extra] hp [instead]"):
                raise Unread
            draft.now.guards, draft.now.each = (comparison("slots destroyed", "0", ""),), True
        elif isinstance(effect, Change) and effect.who == "target" and not effect.gain:
            if effect.reserve != wanted.get(track, effect.reserve) or effect.reserve == "hp":
                continue
            reading = {"hope": "hope", "armor": "slots left", "stress": "stress left"}[effect.reserve]
            if not effect.amount.isdigit() or effect.reserve == "stress":
                raise Unread
            draft.now.guards = (*effect.tests, Test("compare", (f"target {reading}", "<", effect.amount)))
            draft.now.instead, draft.now.branch = effect, effect.on
        else:
            continue
        draft.now.subject, draft.fresh = TARGET, True
        return True
    return False


@PHRASES("instead")
def _in_its_place(draft: Draft) -> bool:
    return draft.now.instead is not None or (draft.now.branch == "on a success" and not draft.sees("of"))


@PHRASES(
    "(for (each|every)|per) [(target|pc|creature) [who|that]] "
    "(<hurt mark (hp|a hp)|marked (hp|a hp)|wounded>|<damaged damaged>|<failed (fail|failure) [(the|this|their) "
    "[reaction] (roll"
    "|save)]>|<hit "
    "[be] hit|(~|they|it) (hit|succeed against)>)"
    " [from (this|the) (attack|damage)] !(point)",
    "for each [target|pc] ?(END)",
    "(for (each|every)|per) <wound hp> (marked|they mark|the target mark) [from (this|the) (attack|damage)|this way]",
)
def _for_each(draft: Draft, hurt: str = "", failed: str = "", hit: str = "", wound: str = "", **_: str) -> None:
    part, now = draft.part, draft.now
    if not (now.aimed and (part.save or not failed) and (part.roll or not hit or not part.save)):
        raise Unread
    tests = (comparison("hp dealt", "1", "more"),) * bool(hurt or wound)
    on: Any = "always" if tests and part.save else "on a hit" if hit and part.save else ""
    if not draft.added:
        now.each, now.guards, now.branch, now.per_wound, draft.fresh = True, tests, on, bool(wound), True
        return
    last = part.effects[-1]
    if not isinstance(last, Change) or (wound and not last.amount.isdigit()):
        raise Unread
    amount = amounts.count(f"{last.amount} per hp dealt") if wound else last.amount
    on = on if hurt or failed or hit or wound else last.on
    draft.amend(last, replace(last, each=last.who != "target", on=on, tests=last.tests + tests, amount=amount))


@PHRASES("spend <count a|NUM> hope to (make a action roll|<acts act>) END")
def _hope_to_act(draft: Draft, count: str, acts: str = "") -> bool:
    if not draft.now.piece.bearer or draft.part.trigger or not draft.is_blank:
        return False
    check_game_has(draft, "hope")
    draft.edit(trigger=Trigger("it", "acts" if acts else "rolls"))
    draft.add(Change("self", "hope", amounts.count(count)))
    return True
