"""What changes the hits that someone takes, or what they can be and do."""

from woundmark.rules.model.parts import Modify, Stat, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import GM, PHRASES, TARGET, Draft
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.modifiers import is_own_attack, modify
from woundmark.statblocks.prose.parties import condition


@PHRASES(
    "[be|have|gain|become] <how resistant|resistance|immune|immunity|vulnerability> (to|against)",
    "([be] <how vulnerable|weak> to ?([WORD]* damage)|take <double double> damage from|take <none no> damage from"
    "|<resists resist>)",
    "<how resistant|resistance|immune|immunity> ,",
    "take (<none no>|<double double>) ?(WORD damage)",
)
def _defended(draft: Draft, how: str = "", double: str = "", none: str = "", resists: str = "") -> bool:
    stat: Stat = "resist" if resists or how[:6] == "resist" else "immune" if none or how[:2] == "im" else "vulnerable"
    if stat == "immune" and draft.sees("[be|become|the] (restrained|vulnerable|hidden)"):
        draft.take("be|become|the")
        return bool(_barred(draft))
    if resists and not draft.sees("[WORD]* damage"):
        return False
    modify(
        draft,
        draft.now.subject,
        [Modify(stat, words=amounts.defended(draft))],
        harm=stat == "vulnerable" and draft.acts,
    )
    if stat == "immune" and draft.take("and [to] [be|the] ?(restrained|vulnerable|hidden)"):
        _barred(draft)
    return True


@PHRASES("attack [roll] [made] against a <word WORD> (target|creature|pc) (have|gain) <edge advantage|disadvantage>")
def _exposes(draft: Draft, word: str, edge: str) -> bool:
    name = condition(draft, word)
    if not any(give.name == name and give.who == "target" for give in draft.given()):
        return False
    draft.begin(name)
    draft.add(Modify("exposed", "1" if edge == "advantage" else "-1"))
    return True


@PHRASES("(cant|can never) (be|become) [made]")
def _barred(draft: Draft) -> bool:
    names = []
    while name := condition(draft, draft.word):
        names.append(name)
        draft.skip()
        if not draft.take("(or|and|,) [or] [made] ?(restrained|vulnerable|hidden|poisoned|stunned|charmed|frightened)"):
            break
    draft.take("condition|conditions")
    if draft.sees("by"):
        raise Unread
    if names:
        modify(draft, draft.now.subject, [Modify("bars", words=tuple(names))])
    return bool(names)


@PHRASES("cant (act|take (actions|any actions|a action)) !(yet)")
def _cannot_act(draft: Draft) -> None:
    if draft.resolved(draft.now.subject, harm=True).kind == "self":
        raise Unread
    modify(draft, draft.now.subject, [Modify("cannot act")], harm=True)


@PHRASES("(do not|cant) gain hope [on a (result|roll) with hope|from roll]")
def _no_hope(draft: Draft) -> None:
    modify(draft, draft.now.subject, [Modify("no hope")], harm=True)


@PHRASES(
    "replace their <which hope|fear> die with a <die DICE>",
    "(use|roll) a <die DICE> (as|for) their <which hope|fear> die",
    "their <which hope|fear> die (become|be reduced to|be) a <die DICE>",
)
def _other_die(draft: Draft, which: str, die: str) -> bool:
    sides = die.partition("d")[2]
    if not sides.isdigit() or not draft.rules.most_fear:
        return False
    stat: Stat = "hope die" if which == "hope" else "fear die"
    modify(draft, draft.now.subject if draft.now.subject != GM else TARGET, [Modify(stat, sides)], harm=True)
    return True


@PHRASES(
    "reduce (it|[the|that|all|any] [incoming] ?([WORD] damage))",
    "[all|any] [incoming] <noun [physical|magic|magical] damage> ?([[dealt] (to|against) ~|~ take|taken] be (reduced"
    "|half))",
)
def _reduced(draft: Draft, noun: str = "") -> bool:
    draft.at -= len(noun) + bool(noun)
    types = () if draft.words.endswith(" it ", 0, draft.at) else amounts.defended(draft)
    draft.take("[[dealt] (to|against) (~|they|it)|(~|they|it) take|taken] [be reduced]")
    if types and draft.take("be half|by half"):
        draft.take("against (~|it)")
        modify(draft, draft.now.subject, [Modify("halve")], (Test("type", types),) * (types != ("all",)))
        return True
    said = draft.take("by (<steps a|1|2> (threshold|step|steps|severity)|<amount COUNT>)")
    if not said or is_own_attack(draft):
        return False
    tests = (Test("type", types),) if types and types != ("all",) else ()
    change = Modify("step down" if said["steps"] else "reduce", amounts.count(said["steps"] or said["amount"]))
    modify(draft, draft.now.subject, [change], tests)
    return True


@PHRASES("take (it|(the|that) (damage|hit|attack)) (instead|in their place)")
def _takes_the_hit(draft: Draft) -> bool:
    if draft.resolved(draft.now.subject, harm=False).kind != "self" or not draft.part.price:
        return False
    draft.add(Modify("takes the hit"))
    return True


@PHRASES("(take (none|no damage)|(negate|negates|ignore|avoid|avoids) (the|that|all) damage) [instead|entirely] END")
def _unharmed(draft: Draft) -> bool:
    part = draft.part
    if not (
        part.trigger in (Trigger("it", "takes damage"), Trigger("it", "is hit"))
        and (part.price or part.uses or draft.now.die)
    ):
        return False
    draft.add(Modify("reduce", "all"))
    return True


@PHRASES("(force|make) (the attacker|they) [to] reroll (the|their|that) <what attack [roll]|damage [roll]>")
def _rerolled(draft: Draft, what: str) -> bool:
    trigger = draft.part.trigger
    if trigger not in (Trigger("it", "is hit"), Trigger("it", "is attacked"), Trigger("it", "takes damage")):
        return False
    draft.add(Modify("reroll damage" if "damage" in what else "reroll"))
    return True
