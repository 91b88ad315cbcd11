"""What follows from a roll or a die: "on a success", "targets who fail", "on a 5 or higher"."""

import re

from msgspec.structs import replace

from woundmark.rules.model.parts import Change, Damage, Give, Part, Roll, Spotlight, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.modifiers import is_own_attack
from woundmark.statblocks.prose.parties import comparison


def _rolls_unsaid(draft: Draft) -> bool:
    """It "lunges at a PC", and only a later "on a hit" shows that this is an attack."""
    part, named = draft.part, draft.now.named
    if not named or named.kind != "target" or named.known or part.trigger or part.roll or part.save:
        return False
    if not all(isinstance(each, Damage | Give) for each in part.effects) or not draft.rules.rolls_to_hit:
        raise Unread
    draft.who(TARGET)
    draft.edit(roll=Roll("attack"))
    return True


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
    if result == "pass" and not part.save:
        return False
    struck = which in ("attack", "hit") or result in ("hit", "miss")
    if struck and _rolls_unsaid(draft):
        part = draft.part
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
    if trailing and not success and part.roll and not part.save:
        if not isinstance(last := part.effects[-1], Change) or not draft.words.count(", ", 0, draft.verb):
            raise Unread
        draft.amend(last, replace(last, on="on a miss"))
        return True
    if trailing:
        return not success and bool(part.save) and not draft.now.branch
    branch(draft, success, of_attack=result in ("hit", "miss") or which in ("attack", "hit"))
    return True


@PHRASES(
    "{them} [(who|that) [be]] (<hit (~|they|it|you) (succeed against|hit)|hit [by (this|the) attack] !(by)|struck>"
    "|<missed missed|(~|it) miss>|<result fail|succeed|pass> [[on] (the|this|their) [reaction] (roll|save)]) "
    "!(on|a|with)",
    "<result failures|successes> ?(take|mark|lose|be|become)",
)
def _those_who(draft: Draft, hit: str = "", result: str = "", missed: str = "") -> bool:
    hit, result = hit or missed, "fail" if missed else result
    if hit and draft.is_blank and not draft.verb:
        _rolls_unsaid(draft)
    if not (draft.part.roll if hit else draft.part.save):
        return False
    if draft.added and hit and not (draft.now.branch or missed):  # "deal damage to targets it succeeded against"
        return True
    if missed and draft.added and not draft.words.endswith((", ", "and "), 0, draft.verb):
        raise Unread
    branch(draft, not result.startswith("fail"), of_attack=bool(hit))
    draft.now.subject = Party("target", known=True)
    return True


@PHRASES(
    "(do not|be not) [lose|take|mark|become|be] [a|any] (hope|stress|damage|restrained|vulnerable) !(until)",
    "[,] [or] [take] <none no damage> [<then on a success>] !(from)",
    "(avoid|avoids) (the|all|this) (damage|effect|effects) ?(END)",
    "no [attack] roll [be] (needed|required|?(END))",
    "(do|deal) <none no damage> END",
)
def _spared(draft: Draft, none: str = "", then: str = "") -> bool:
    """What does not happen would not have been played anyway."""
    if " roll " in draft.words[draft.verb : draft.at] or (none and draft.words.startswith("do no") and draft.acts):
        return True
    if none and any(each.on == "always" for each in draft.part.effects):  # it would be played after all
        return False
    return draft.now.branch == "on a success" or bool(
        (then and draft.part.save) or (none and draft.part.roll == Roll() and not draft.part.damage)
    )


@PHRASES("on a critical [success|hit] ?(,)")
def _on_a_critical(draft: Draft) -> bool:
    if draft.part.roll and not draft.part.save:
        branch(draft, True)
        draft.now.guards = (Test("result", ("critical",)),)
    elif draft.is_blank and not (draft.part.trigger or draft.part.price) and draft.rules.rolls_to_hit:
        draft.edit(trigger=Trigger("it", "hits"), tests=(Test("result", ("critical",)),))
        draft.now.named = TARGET
        return True
    return bool(draft.now.guards)


@PHRASES(
    "([all] (~ 's|their) [successful]|successful) [<standard standard>] (attack|hit) "
    "?(force|make|leave|leaves|drain|drains|steal|steals|restrain|restrains)"
)
def _its_hits(draft: Draft, standard: str = "") -> bool:
    if draft.verb or draft.part != Part() or draft.now.piece.bearer:
        return False
    draft.edit(trigger=Trigger("it", "hits"), tests=(Test("which", ("standard",)),) * bool(standard))
    draft.now.named = TARGET
    return True


@PHRASES(
    "(hit or miss|either way|in either case|pass or fail|success or failure|succeed or fail) ?(,)",
    "(regardless [of [the] (result|outcome|roll|success)]|whether or not (it|the attack|they) (hit|succeed)) ?(,)",
    "(afterward|afterwards) ?([,] ~)",
)
def _in_any_case(draft: Draft) -> bool:
    if not (draft.part.roll or draft.part.save):
        return False
    draft.now.branch, draft.now.guards, draft.fresh = "always", (), True
    return True


@PHRASES("(instead of|rather than) (deal|take) damage")
def _harmless(draft: Draft) -> bool:
    return draft.part.roll == Roll() and not draft.part.damage


@PHRASES("this [WORD] (do not deal [any]|deal no) damage END")
def _no_damage(draft: Draft) -> bool:
    return _harmless(draft) if is_own_attack(draft) else draft.acts and not draft.part.damage


@PHRASES("otherwise")
def _otherwise(draft: Draft) -> bool:
    if not draft.part.save or draft.now.guards:
        return False
    failed = draft.part.effects or "fail" in draft.text.lower().partition("otherwise")[0]  # that has been spoken of
    branch(draft, bool(failed) and draft.now.branch != "on a success")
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
