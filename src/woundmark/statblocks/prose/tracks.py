"""Marking, clearing, gaining and losing."""

from typing import Any

from msgspec.structs import replace

from woundmark.rules.model.parts import Change, Choice, Modify, Reserve, Test, Trigger, Who
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import PHRASES, TARGET, Draft
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.parties import comparison, party
from woundmark.statblocks.prose.prices import check_game_has

_AMOUNT = (
    "(<count a|another|[up to] COUNT|that many|that much|all> [of] [their] [remaining|marked] [<extra extra|more>] "
    "[points of|point of]|<equal a (number|amount) of|as many>|<bare ?(WORD equal)>) <track {track}>"
)
_NO_BENEFIT = (
    "[,] (without [gain] (their|any|the|a) (benefits|benefit)|(and|but) gain ((none of their|no) (benefits|benefit)"
    "|nothing)"
    " [(from|for) it]|[for|with] no (benefit|effect)|(without|(this|it|which) do not) reduce [the|any] damage)"
)


@PHRASES("<verb mark|clear|gain|lose|take|spend ?(WORD hope (or|END))> [either] " + _AMOUNT)
def _change(draft: Draft, verb: str, track: str, **said: str) -> bool:
    gain = verb in ("clear", "gain") and (verb, track) != ("gain", "stress")
    if (verb, track) == ("take", "fear") and draft.words.endswith("you ", 0, draft.verb):
        verb, gain = "gain", True
    if verb in ("take", "mark") and track in ("hope", "fear"):
        return False
    if (verb, track) in (("lose", "stress"), ("gain", "slot"), ("clear", "fear")):
        return False
    if (verb, track) == ("gain", "hp") and "extra" in said:  # more slots, and no healing
        raise Unread
    if verb == "mark" and "(mark" in draft.sentence.text.lower():  # it may be the price
        raise Unread
    now = draft.now
    subject = now.subject
    if (
        gain
        and track != "fear"
        and subject.kind in ("gm", "self")
        and draft.sees("(from|on|for|to) (a|all|the|each|up|COUNT)")
    ):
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


@PHRASES(
    "(steal|steals|drain|drains|draining|stealing|remove|removes) <count a|COUNT> <track hope>",
    "deal <count a|COUNT> <track stress|hp> [[of] damage] ?({stop}|to|on)",
)
def _drains(draft: Draft, count: str, track: str) -> bool:
    check_game_has(draft, track)
    named = party(draft) if draft.take("from|to|on") else draft.now.named
    if not named or named.kind in ("self", "gm") or draft.resolved(draft.now.subject, harm=False).kind == "ally":
        return False
    _changes(draft, draft.who(named), track, False, {"count": count})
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
    more = draft.take("<joint and|or> [<count a|COUNT|all> [[of] their]] <track hp|stress|hope|slot> !(die)")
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
    trigger, reach = draft.part.trigger, draft.part.reach
    if gain and who == "target" and trigger and not (reach.side or (reach.most and trigger.subject == "it")):
        draft.require(Test("eyes", ("someone is in reach",)))  # by itself, what helps would go to its allies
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
    "[or [,]] if (they|it|(the|a|that) (target|pc|creature|attacker)) (cant|have (no|none) [WORD to]|do not have"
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
    if draft.part.trigger == Trigger("it", "falls") and (draft.added or draft.sees("clear|stays|drop")):
        return all(isinstance(each, Change) and each.gain for each in draft.part.effects)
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
    said = part.effects[-1] if draft.added else None
    if isinstance(said, Change) and said.amount.isdigit() and not now.aimed and draft.words.endswith("each pc "):
        draft.amend(said, replace(said, amount=amounts.count(f"{said.amount} per characters")))
        return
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


@PHRASES("<count COUNT> <track stress|hp> ?({stop})")
def _bare_cost(draft: Draft, count: str, track: str) -> bool:
    """As in "Instinct save or 2 Stress"."""
    if not (draft.part.save and draft.words.endswith(("or ", ", ", "+ "), 0, draft.verb)):
        return False
    _changes(draft, draft.who(TARGET), track, False, {"count": count})
    return True


@PHRASES(
    "fully clear [~] ?({stop})|clear [~] (fully|completely|to full [hp])", "clear <same the same amount|that much> END"
)
def _heals_itself(draft: Draft, same: str = "") -> bool:
    wounds = any("hp dealt" in test.words for test in draft.part.tests)
    if draft.resolved(draft.now.subject, harm=False).kind != "self" or (same and not wounds):
        return False
    draft.add(Change("self", "hp", "hp dealt" if same else "all", gain=True))
    return True
