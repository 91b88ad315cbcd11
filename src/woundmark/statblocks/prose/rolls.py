"""Attack rolls, reaction rolls, a die that decides, and the branches that follow them."""

import re

from msgspec.structs import replace

from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Modify, Reach, Roll, Save, Spotlight, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.parties import comparison, party

SHARED["them"] = "[all|any|each|a|the|every] (targets|target|creatures|creature|pcs|pc|those|anyone|everyone)"
SHARED["them"] += "|each [1]"
SHARED["against"] = "(against|vs|at|with) [a] [difficulty|dc] [of] NUM|(difficulty|dc) [,] NUM|NUM"
_EDGE = "[,] (with|at) <edge advantage|disadvantage>"


@PHRASES(
    "(make|roll|use|unleash|perform) (a|1|their|~ 's) [single] [<bonus SIGNED>] [<standard standard>] "
    "[melee|ranged|weapon] attack [roll]",
    "attack [roll] [<bonus SIGNED>] ?(against|vs|a|all|each|every|up to|NUM|the|that|they|with)",
    "attack ?(everyone|everything|anyone|someone|both)",
    "<bonus SIGNED> (attack|to hit) ?([,] DICE)",
    "<standard standard> attack ?(against|vs|on|all|, {range})",
    "attack [<bonus SIGNED>] ?(, {range}|{range})",
)
def _attack(draft: Draft, standard: str = "", bonus: str = "") -> bool:
    now, part = draft.now, draft.part
    if now.subject.kind not in ("thing", "pronoun") and draft.resolved(now.subject, harm=False).kind != "self":
        return False
    if (now.subject.kind == "thing" and not draft.paid) or now.piece.bearer or now.guards or now.branch:
        return False
    if part.trigger == Trigger("it", "attacks") and draft.is_blank:  # "when it attacks, it can attack all in reach"
        standard = "standard"
        draft.edit(trigger=None, optional=False, tests=tuple(test for test in part.tests if test.kind != "which"))
        now.named, now.optional = None, False
    elif part.effects and not draft.acts and not draft.added:
        draft.begin()
    if draft.part.roll or draft.part.save:
        raise Unread
    bonus = bonus or (draft.take("<bonus SIGNED> !(to hit)") or {"bonus": ""})["bonus"]
    edge = draft.take(_EDGE)
    start = draft.at
    draft.take("[,] (against|vs|on|at|targeting)")
    if not (target := party(draft)):
        draft.at, target = start, TARGET
    if draft.who(target) != "target":
        raise Unread
    draft.take("(when|as) (they|it) move")
    edge = edge or draft.take(_EDGE)
    more = draft.take("with a <bonus SIGNED> (bonus|modifier) [to (the roll|hit)]|<plain SIGNED> to hit")
    # Taking the spotlight to attack is that attack.
    draft.edit(effects=tuple(effect for effect in draft.part.effects if effect != Spotlight("self")))
    _already_happened(draft, "always")
    draft.edit(roll=Roll("standard attack" if standard else "attack", to_hit=bonus and amounts.count(bonus)))
    if edge:
        draft.add(Modify("advantage", "1" if edge["edge"] == "advantage" else "-1"))
    if more and more["plain"]:
        draft.edit(roll=replace(draft.part.roll or Roll(), to_hit=amounts.count(more["plain"])))
    elif more:
        draft.add(Modify("rolls", amounts.count(more["bonus"])))
    if draft.now.optional and draft.part.trigger:
        draft.edit(optional=True)
    draft.now.optional = False
    return True


def _already_happened(draft: Draft, on: str) -> None:
    """What comes before a roll does not wait on it."""
    effects = [each if each.on or isinstance(each, Modify) else replace(each, on=on) for each in draft.part.effects]
    draft.edit(effects=tuple(effects))


@PHRASES("make (1|a) [single] (shared|combined|group) attack [roll]")
def _group_attack(draft: Draft) -> None:
    effects = tuple(effect for effect in draft.part.effects if not isinstance(effect, Spotlight))
    if effects or draft.part.roll:
        raise Unread
    draft.edit(effects=(Modify("group"),), roll=Roll("standard attack"))
    draft.now.aimed, draft.now.subject, draft.now.named, draft.fresh = True, GM, TARGET, True


@PHRASES("(combine|add up|total) (this|the|their|all) damage|(this|the) damage be combined")
def _combined(draft: Draft) -> bool:
    return Modify("group") in draft.part.effects


@PHRASES(
    "[<must succeed [on|at|in]|pass>|make|roll|attempt] [a] [(dc|difficulty) <early NUM>] "
    "<traits {trait} [(or|,|/) [or] {trait}]*> [<middle NUM>] (reaction [roll]|save) [[,] <late {against}> !(damage)]",
    "<traits {trait}> [dc] <late NUM> ?(or)",
    "(<must succeed on>|make) a reaction roll [(with|use) <traits {trait}>] [<late {against}>]",
)
def _save(draft: Draft, traits: str = "", must: str = "", **numbers: str) -> None:
    now = draft.now
    subject = now.subject if now.subject.kind not in ("gm", "self", "thing") else TARGET
    if not draft.rules.rolls_to_hit or draft.part.save or now.guards or now.optional or now.branch:
        raise Unread
    if now.until and subject.narrowed:
        draft.linger(subject)
    elif now.until or draft.who(subject) != "target" or draft.now.guards:
        raise Unread
    now = draft.now
    difficulty = next((str(int(words.split()[-1])) for words in numbers.values()), "")
    _already_happened(draft, "on a hit" if draft.part.roll else "always")
    draft.edit(save=Save(tuple(dict.fromkeys(word for word in traits.split() if word in TRAITS)), difficulty))
    draft.take("against (~ 's|their) difficulty")
    draft.take("to see (if|whether) [WORD]* [WORD]* END")
    if draft.take("[,] with (advantage|disadvantage) if [WORD]* [WORD]* END"):
        now.unsure = True
    draft.take("[,] or [else]")
    now.subject = TARGET


def branch(draft: Draft, success: bool, *, of_attack: bool = False) -> None:
    part, now = draft.part, draft.now
    if part.save and not of_attack:
        now.branch, now.subject = "on a success" if success else "", TARGET
    elif part.roll:
        now.branch = ("on a hit" if part.save else "") if success else "on a miss"
        now.subject = GM if now.subject.kind != "self" else now.subject
    elif part.trigger == Trigger("it", "attacks") and success and draft.is_blank:
        draft.edit(trigger=Trigger("it", "hits"))
    elif success and not (draft.rules.rolls_to_hit or (draft.is_blank and not draft.paid)):
        pass
    else:
        raise Unread
    now.guards, now.each, now.instead, draft.fresh = (), False, None, True


@PHRASES(
    "on a <result success|failure|hit|miss|fail> [<which attack|save|roll|reaction roll>] !(with)",
    "on a <result successful> [<standard standard>] <which attack|hit|save|roll|reaction roll> !(against)",
    "on the target 's <result success|failure>",
    "on <result success|failure|hit|miss|fail> !(with)",
    "<result success|failure|hit|miss|fail|pass> ?(,)",
    "<result success|failure|fail|pass> ?(DICE|half|no damage)",
    "if [(the|this) <which attack|roll>|it|they|the target|a target|~] [be] <result succeed|successful|hit|miss"
    "|fail> ?(,|they|deal|the target|that be|you|~|it|DICE)",
)
def _on_a_result(draft: Draft, result: str, which: str = "", standard: str = "") -> bool:
    part, success = draft.part, result not in ("failure", "miss", "fail")
    if part.effects and isinstance(last := part.effects[-1], Spotlight) and draft.sees(", their attack"):
        return last.who == "allies"
    struck, named = which in ("attack", "hit") or result == "hit", draft.now.named
    if struck and draft.is_blank and named and named.kind == "target" and not (named.known or part.trigger):
        _attack(draft)  # it "lunges at a PC", and only "on a hit" shows that it rolls
    elif struck and draft.is_blank and not (part.trigger or part.price):
        if not draft.sees(",|the|they|it|~|you|deal|gain|COUNT|target"):
            return False
        draft.edit(trigger=Trigger("it", "hits" if success else "misses"))
        draft.require(*[Test("which", ("standard",))] * bool(standard))
        draft.now.named = TARGET
        return True
    trailing = draft.added and part.effects and not draft.words.endswith((", ", "and ", "but "), 0, draft.verb)
    if trailing and success and not part.save and part.roll and not draft.now.branch:
        return True
    if trailing:
        return not success and bool(part.save) and not draft.now.branch
    branch(draft, success, of_attack=result in ("hit", "miss") or which in ("attack", "hit"))
    return True


@PHRASES(
    "{them} [(who|that) [be]] (<hit (~|they|it|you) (succeed against|hit)|hit [by (this|the) attack] !(by)|struck>"
    "|<result fail|succeed|pass> [[on] (the|this|their) [reaction] (roll|save)]) !(on|a|with)"
)
def _those_who(draft: Draft, hit: str = "", result: str = "") -> bool:
    if not (draft.part.roll if hit else draft.part.save):
        return False
    if draft.added and hit and not draft.now.branch:  # "deal damage to targets it succeeded against"
        return True
    branch(draft, result != "fail", of_attack=bool(hit))
    draft.now.subject = Party("target", known=True)
    return True


@PHRASES(
    "(do not|be not) [lose|take|mark|become|be] [a|any] (hope|stress|damage|restrained|vulnerable) !(until)",
    "[,] [or] [take] <none no damage> [<then on a success>] !(from)",
    "no [attack] roll [be] (needed|required|?(END))",
    "(do|deal) <none no damage> END",
)
def _spared(draft: Draft, none: str = "", then: str = "") -> bool:
    """What does not happen would not have been played anyway."""
    if " roll " in draft.words[draft.verb : draft.at] or (none and draft.words.startswith("do no") and draft.acts):
        return True
    return draft.now.branch == "on a success" or bool(
        (then and draft.part.save) or (none and draft.part.roll == Roll() and not draft.part.damage)
    )


@PHRASES("on a critical [success|hit] ?(,)")
def _on_a_critical(draft: Draft) -> bool:
    if draft.part.roll and not draft.part.save:
        branch(draft, True)
        draft.now.guards = (Test("result", ("critical",)),)
    return bool(draft.now.guards)


@PHRASES(
    "(succeed [on]|make|pass|roll) [a] [dc <early NUM>] <traits {trait} [or {trait}]> [<noun roll>|check|test] "
    "[<late {against}>] ?([,] or (take|mark|lose|be|become))"
)
def _plain_roll(draft: Draft, traits: str, noun: str = "", **numbers: str) -> None:
    """Many write this for a reaction roll. An action roll would also give Hope or Fear, so it is named as left."""
    _save(draft, traits, **numbers)
    draft.now.unsure = draft.now.unsure or bool(noun)


@PHRASES("{them} (who|that) fail a <traits {trait} [or {trait}]> (reaction roll|save) [<late {against}>]")
def _fail_a_save(draft: Draft, traits: str, **numbers: str) -> None:
    draft.now.subject = Party("target", True, Reach(0))
    _save(draft, traits, **numbers)


@PHRASES("otherwise")
def _otherwise(draft: Draft) -> bool:
    if not draft.part.save or draft.now.guards:
        return False
    branch(draft, draft.now.branch != "on a success")
    return True


@PHRASES("roll (a|1) <die DICE> !(and use|damage)", "roll <die DICE> ?(END|,)")
def _die(draft: Draft, die: str) -> None:
    if draft.doubt or draft.now.guards:
        raise Unread
    draft.now.die, draft.now.rolled = amounts.count(die), draft.sentence.text
    if draft.now.optional and draft.part.trigger:
        draft.edit(optional=True)
    if draft.take("before (they|it) make a action roll"):
        if not draft.now.piece.bearer or draft.part.trigger:
            raise Unread
        draft.edit(trigger=Trigger("it", "rolls"))


_FACES = "<face NUM> [or <sign more|less>|<plus +>|(or|to|,) <top NUM> ?(,)|<top2 SIGNED>]"


@PHRASES(f"(on a [(result|roll) of]|if the (result|roll) be [a]) {_FACES} !(damage|hp|stress)", f"{_FACES} ?(,)")
def _face(draft: Draft, face: str, sign: str = "", plus: str = "", top: str = "", top2: str = "") -> bool:
    now, top = draft.now, top or top2[1:]
    if not now.die or (top and " or " in draft.words[draft.verb : draft.at] and int(top) != int(face) + 1):
        return False
    now.guards = (comparison(now.die, face, "more" if plus or top else sign),)
    now.guards += (comparison(now.die, top, "less"),) if top else ()
    now.rolled, now.subject, draft.fresh = "", GM, True
    only_face = len(re.findall(r"(?i)(?:on a|result|roll of|\n|[.;] )\D{0,7}\d+\b", draft.text)) == 1 == len(now.guards)
    if only_face and draft.is_blank and draft.part.trigger and not (draft.part.price or draft.part.optional):
        draft.require(*now.guards)
        now.guards = ()
    return True


@PHRASES("roll <dice DICE> and use the result as (their|the) attack modifier")
def _rolled_modifier(draft: Draft, dice: str) -> None:
    draft.add(Modify("modifier", amounts.count(dice)))
