"""Attack rolls and reaction rolls."""

from msgspec.structs import replace

from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Modify, Roll, Save, Spotlight, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, TARGET, Draft
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.parties import party

SHARED["against"] = "(against|at|with) [a] [difficulty|dc] [of] NUM|(difficulty|dc) [,] NUM|NUM"
_EDGE = "[,] (with|at) <edge advantage|disadvantage>"


@PHRASES(
    "(make|roll|use|unleash|perform) (<again another|a (extra|second)>|a|1|their|~ 's) [single] [<bonus SIGNED>] "
    "[<standard standard>] [<range {range}>] [ranged|weapon] attack [roll]",
    "attack [roll] [<bonus SIGNED>] ?(against|a|all|each|every|up to|NUM|the|that (target|pc|creature)|they|with)",
    "(melee|ranged) attack [[,] <bonus SIGNED>] ?(, DICE|against|for DICE)",
    "(counterattack|counterattacks|retaliate|retaliates|strike back|strikes back|attack) with (a|their) "
    "<standard standard> attack",
    "(~ 's|their) <standard standard> attack [can] (hit|target|targets) ?(all|up|NUM|each|every|everyone)",
    "gain a (free|extra) <standard standard> attack",
    "attack ?(everyone|everything|anyone|someone|both)",
    "<bonus SIGNED> (attack|to hit) ?([,] DICE)",
    "<standard standard> attack ?(against|on|all|, {range})",
    "attack [<bonus SIGNED>] ?(, {range}|{range})",
)
def _attack(draft: Draft, standard: str = "", bonus: str = "", range: str = "", again: str = "") -> bool:
    now, part = draft.now, draft.part
    standard = standard or again
    if bonus and now.subject is now.named and draft.words.endswith(", ", 0, draft.verb):  # "1 target, +2 to hit"
        now.subject = GM
    if now.subject.kind not in ("thing", "pronoun") and draft.resolved(now.subject, harm=False).kind != "self":
        return False
    if (now.subject.kind == "thing" and not draft.paid) or now.piece.bearer or now.guards or now.branch:
        return False
    if part.trigger == Trigger("it", "attacks") and draft.is_blank and not again:  # "it can attack all in reach"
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
    draft.take("[,] (against|on|at|targeting)")
    if not (target := party(draft)):
        draft.at, target = start, TARGET
        range = range or (draft.take("[,] [at|within] <range {range}> ?(END|,|deal|for)") or {"range": ""})["range"]
    if target.kind == "ally" or draft.who(target) != "target":
        raise Unread
    if range and not (draft.part.reach.range or part.trigger):
        draft.edit(reach=replace(draft.part.reach, range=range))
    draft.take("(when|as) (they|it) move")
    standard = "standard" if draft.take("with (a|their) standard attack") else standard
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
    escape = not draft.part.roll and draft.take(
        "<half for half [damage]|to halve it|halves>|to (avoid|negate) [it] END"
    )
    if not (escape and draft.added == len(draft.part.effects)):  # or else it is a roll against what was just said
        _already_happened(draft, "on a hit" if draft.part.roll else "always")
    save = Save(tuple(dict.fromkeys(word for word in traits.split() if word in TRAITS)), difficulty)
    draft.edit(save=replace(save, half=bool(escape and escape["half"])))
    draft.take("against (~ 's|their) difficulty")
    draft.take("to see (if|whether) [WORD]* [WORD]* END")
    if draft.take("[,] with (advantage|disadvantage) if [WORD]* [WORD]* END"):
        now.unsure = True
    draft.take("[,] or [else]")
    now.subject = TARGET


@PHRASES(
    "(succeed [on]|make|pass|roll) [a] [dc <early NUM>] <traits {trait} [or {trait}]> [<noun roll>|check|test] "
    "[<late {against}>] ?(END|,|or)"
)
def _plain_roll(draft: Draft, traits: str, noun: str = "", **numbers: str) -> bool:
    """Many write this for a reaction roll. An action roll would also give Hope or Fear, so it is named as left."""
    if draft.now.subject.kind not in ("target", "pronoun") or draft.now.optional or draft.given():
        return False
    _save(draft, traits, **numbers)
    draft.now.unsure = draft.now.unsure or bool(noun)
    return True


@PHRASES(
    "(unless they (succeed on|pass|make a successful)|<half or half [damage|as much] (with|on) a successful>) [a] "
    "<traits {trait} [or {trait}]> (reaction roll|save) [<late {against}>] END"
)
def _unless_saved(draft: Draft, traits: str, half: str = "", **numbers: str) -> bool:
    said = draft.part.effects
    if not said or draft.added != len(said) or draft.part.roll or any(each.on for each in said):
        return False
    _save(draft, traits, **numbers)
    draft.edit(effects=said, save=replace(draft.part.save or Save(), half=bool(half)))
    return True


@PHRASES("roll <dice DICE> and use the result as (their|the) attack modifier")
def _rolled_modifier(draft: Draft, dice: str) -> None:
    draft.add(Modify("modifier", amounts.count(dice)))


@PHRASES("reroll (<again it|(the|that) [attack] roll|(the|that) attack>|a (fail|missed) attack [roll]) END")
def _tries_again(draft: Draft, again: str = "") -> bool:
    if not (draft.paid and draft.is_blank) or draft.part.trigger != (Trigger("it", "misses") if again else None):
        return False
    draft.edit(trigger=None)
    draft.add(Modify("reroll", tests=(Test("which", ("attacks",)),)))
    return True
