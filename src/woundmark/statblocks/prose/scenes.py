"""What changes the scene: summons, the spotlight and countdowns."""

import re

from woundmark.rules.model.parts import Change, Choice, Modify, Renew, Spotlight, Start, Summon, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, THING, Draft
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.parties import party
from woundmark.statblocks.prose.vocabulary import ARRIVES, COMES, KNOWN
from woundmark.statblocks.prose.words import quotable

SHARED["it"] = "it|(the|this) countdown"
SHARED["friend"] = "~|[a|the|all|their|another|NUM [of their]] [WORD] (ally|allies|allied|minion|minions|kin|adversary)"
_CALLED = (
    "[<count a pair of|a|the|[up to] COUNT>] [<equal number of>] "
    "(<name NAME>|<any [tier NUM [or (less|below)] [WORD]] (adversary|adversaries|minions|minion)>"
    "|<plain !(number|tier) WORD [!({stop}|within|at|who|which|that|to|from|in|near|equal|next) WORD]>)"
)
_ARRIVES = re.compile(rf" (?:{ARRIVES})s? |@\d+ {COMES}")
_PLURALS = {
    "ies": "y", "lves": "lf", "arves": "arf", "ches": "ch", "shes": "sh", "xes": "x", "sses": "ss", "men": "man",
    "Men": "Man", "eese": "oose", "ss": "ss", "us": "us", "s": "",
}  # fmt: skip


@PHRASES(
    "<verb summon|spawn|conjure|conjures|raise|raises|(call|calls) [forth|in|up|for]|put|add|bring in>",
    "<verb puts|brings in|create|creates|release|releases|unleash|unleashes|hatch|hatches|leaves behind> ?(COUNT NAME)",
    "<verb a|COUNT> ?([number of] NAME)",
    "<verb (split|replace|transform|divide|divides|turn|turns|bursts|breaks)> [~|they|it] (into|with)",
)
def _summons(draft: Draft, verb: str) -> bool:
    replaces = verb[:3] in ("spl", "rep", "tra", "div", "tur", "bur", "bre")
    if verb == "a" or verb[-1].isdigit():  # "two Wolves appear"
        draft.at = draft.verb
        if not _ARRIVES.search(draft.words, draft.at) or draft.words.endswith(("of ", "with ", "into "), 0, draft.at):
            return False
    if draft.resolved(draft.now.subject, harm=False).kind in ("target", "ally"):
        return False
    summons: list[Summon] = []
    either = False
    while len(summons) < 5:
        start = draft.at
        joint = draft.take("[,] <or or>|, [and]|and") if summons else {"or": ""}
        if not joint or not (called := _called(draft, by_name=bool(summons) or verb != "summon")):
            if joint and summons and draft.sees("COUNT|a number"):
                raise Unread
            draft.at = start
            break
        summons.append(Summon(*called, replaces))
        either = either or bool(joint["or"])
    if not summons:
        return False
    if not draft.fresh and draft.part.effects and not draft.acts:
        draft.begin()
    if draft.take("[, [WORD]*] [,] or similar [tier NUM] [WORD] adversary"):
        summons, either = [Summon("", summons[0].amount)], False
    for effect in [Choice(tuple((summon,) for summon in summons))] if either else summons:
        draft.add(effect)
    draft.take("[,] (each|both) ?(with|at|appear)")
    draft.take("[,] (with no marked hp [or stress]|at full hp)")
    if draft.take("[,] with NUM hp [each]"):
        draft.now.unsure = True
    if draft.now.optional and draft.part.trigger:
        draft.edit(optional=True)
    draft.now.subject, draft.now.named = THING, None
    return True


def _called(draft: Draft, *, by_name: bool) -> tuple[str, str] | None:
    start = draft.at
    if not (said := draft.take(_CALLED)):
        return None
    if said["plain"]:
        words = said["plain"].split()
        counted = said["count"] not in ("", "a", "the", "1") or said["equal"]
        if by_name or not counted or not KNOWN.isdisjoint(words) or not all(map(str.isalpha, words)):
            draft.at = start
            return None
        name = said["plain"].title()
    else:
        name = draft.sentence.names[int(said["name"][1:])] if said["name"] else ""
    amount = amounts.count(said["count"].replace("the", "a") or "a")
    if said["equal"]:
        if not draft.take("equal to"):
            raise Unread
        amount = amounts.reading(draft)
    if _singular(name).partition(" of ")[0].rpartition(" ")[2].lower() in SHARED["weather"].split("|"):
        raise Unread  # more likely a spell than a creature
    return quotable(name if amount == "1" else _singular(name)), amount


def _singular(name: str) -> str:
    head, of, tail = name.partition(" of ")
    if head.endswith("ies") and re.search(r"(?:zomb|pix|fa[ei]r|brown|gen)ies$", head.lower()):
        return head[:-1] + of + tail
    plural, single = next((pair for pair in _PLURALS.items() if head.endswith(pair[0])), ("", ""))
    return head.removesuffix(plural) + single + of + tail


@PHRASES(
    "spotlight [both of|each of|all of] (they|it|both|1 of (they|these WORD))|be spotlighted|take the spotlight|act "
    "?(END)"
)
def _newcomers_act(draft: Draft) -> bool:
    """Those who were summoned act at once, which is the table's to do."""
    return any(isinstance(effect, Summon) for effect in draft.part.every_effect()) and not draft.sees("again")


@PHRASES(
    "(take the spotlight|be spotlighted|act|spotlight (~|they|it)) (again|a second time|1 more time) [this you turn]",
    "spotlight (~|they|it) !(and [up to] COUNT|and (a|all)) [as a extra you move] [instead of spend [a] fear]",
    "take (another|a extra) (action|turn|spotlight)|take the spotlight",
)
def _acts_again(draft: Draft) -> bool:
    named_another = (
        draft.sentence.capitals and "~" not in draft.words[draft.verb : draft.at] and draft.now.subject == GM
    )
    if named_another or draft.resolved(draft.now.subject, harm=False).kind != "self":
        return False
    draft.add(Spotlight("self"))
    return True


@PHRASES("spotlight|activate")
def _spotlights(draft: Draft) -> bool:
    itself = draft.take("~ and")
    if draft.take("a number of [other] [WORD] (allies|adversaries|kin|minions) equal to"):
        amount = amounts.reading(draft)
    elif said := draft.take("<count a|[up to] COUNT> tier NUM [WORD] (adversary|adversaries|allies|ally)"):
        amount = amounts.count(said["count"])
    elif (named := party(draft)) and named.kind == "ally":
        amount = amounts.count(named.amount or str(named.reach.most or "all"))
    else:
        return False
    if draft.now.optional and draft.part.trigger:
        draft.edit(optional=True)
    if itself:
        draft.add(Spotlight("self"))
    draft.add(Spotlight("allies", amount))
    draft.take("of a target they can attack without move")
    return True


@PHRASES("(let|lets|have|allow|allows|order|orders|command|commands) ?(a|up|COUNT|all|each)")
def _orders(draft: Draft) -> bool:
    named = party(draft)
    if not (
        named and named.kind == "ally" and draft.take("[to] (make a [standard] attack|act|take the spotlight) END")
    ):
        return False
    draft.add(Spotlight("allies", amounts.count(named.amount or str(named.reach.most or "all"))))
    return True


@PHRASES("can be spotlighted [up to] (<times NUM> times|twice) (per|each|in a) [you] turn")
def _relentless(draft: Draft, times: str = "2") -> bool:
    if "relentless" in draft.rules.adversaries.lacks or draft.resolved(draft.now.subject, harm=False).kind != "self":
        return False
    draft.add(Modify("actions", str(max(1, int(times)))))
    return True


@PHRASES("when you spotlight ~ and {they} do not have a token [on their stat block] , {they} cant act [yet]")
def _winds_up(draft: Draft) -> None:
    draft.add(Modify("windup"))


@PHRASES(
    "place a token on their stat block",
    "when you spotlight ~ and {they} have a token [on their stat block] , clear the token and {they} can act",
)
def _wound_up(draft: Draft) -> bool:
    return Modify("windup") in draft.part.effects


@PHRASES(
    "(with no marked hp|(with|at) full hp) !(or)",
    "((stays|survives|returns|rises|back up) (with|at)|drop to) <count COUNT> hp [left|remaining] !(or|marked)",
)
def _rises(draft: Draft, count: str = "all") -> bool:
    if draft.part.trigger != Trigger("it", "falls") or draft.resolved(draft.now.subject, harm=False).kind != "self":
        return False
    draft.add(Change("self", "hp", amounts.count(count), gain=True))
    return True


@PHRASES(
    "(defeat|defeats|defeating|kill|kills|killing|slay|slays|slaying) ?(it|they|(a|the) (target|pc|creature)|{friend})",
    "(sacrifice|sacrifices|sacrificing|destroy|devour|devours|devouring|eat|eats|consume|consumes|absorbs) ?({friend})",
    "<alone die>",
)
def _death(draft: Draft, alone: str = "") -> bool:
    """No effect defeats anyone outright, so the GM must."""
    draft.dies |= not alone or draft.words.endswith(("~ ", "it ", "they ", "and "), 0, draft.verb)
    return False


@PHRASES("(refresh|recharge) (~ 's|their)")
def _renews(draft: Draft) -> bool:
    if not (found := re.search(r"[\"“]([^\"”]{1,60})[\"”]", draft.sentence.text)) or not quotable(found[1]):
        return False
    draft.add(Renew(quotable(found[1])))
    return bool(draft.take("[WORD]* END"))


@PHRASES(
    "[<verb activate|start|starts|starting|begin|begins> a [WORD]] [consequence|progress] [loop|looping] "
    "countdown [,|of|at] [<loop2 loop|looping|decreasing>] <amount COUNT>"
)
def _countdown(draft: Draft, amount: str, verb: str = "", loop2: str = "") -> None:
    draft.now.countdown = (amounts.count(amount), bool(loop2 or "loop" in draft.words[draft.verb : draft.at]))
    draft.now.counting = draft.sentence.text
    draft.now.unsure = loop2 == "decreasing"
    if "progress" in draft.words[draft.verb : draft.at] or "long-term" in draft.words:
        raise Unread
    if verb:
        _activated(draft)


@PHRASES("(activate|start|starts|begin) ({it}|?(END|when|the first-time))")
def _activated(draft: Draft) -> bool:
    if not draft.now.countdown:
        return False
    part = draft.part
    if (
        draft.now.piece.moment
        and not part.trigger
        and part.tests
        and all("hp marked" in test.words for test in part.tests)
    ):
        draft.edit(trigger=Trigger("it", "marks hp"), uses=1, per="scene")
    draft.add(Start(*draft.now.countdown))
    return True


@PHRASES("when {it} (trigger|(reaches|hit) (0|zero)|end|runs out|be trigger) [,]")
def _triggers(draft: Draft) -> bool:
    if not draft.now.countdown:
        return False
    draft.begin()
    draft.edit(trigger=Trigger("it", "ends its countdown"))
    draft.now.subject = GM
    return True


@PHRASES(
    "{it} tick down [by <count NUM>]",
    "tick (down ?(END|by)|down {it}|{it} down) [by (<count NUM>|<hp the number of hp marked>)]",
)
def _ticks(draft: Draft, count: str = "1", hp: str = "") -> bool:
    if not draft.now.countdown or not (draft.part.trigger or draft.part.kind == "reaction"):
        return False
    draft.add(Change("self", "countdown", "hp dealt" if hp else amounts.count(count)))
    return True
