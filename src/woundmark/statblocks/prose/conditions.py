"""Clauses that give a condition, or say how it ends."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.parts import End, Give, Modify, Part, Reach
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.clause import Clause, happen, recipient_of
from woundmark.statblocks.prose.resolving import SELF, Referent, referents, require
from woundmark.statblocks.prose.tokens import quotable
from woundmark.statblocks.prose.tree import Phrase

STANDARD_CONDITIONS = ("Vulnerable", "Restrained", "Hidden")


def become(clause: Clause) -> None:
    phrase, draft, frame = clause.phrase, clause.draft, clause.frame
    has_a_verb = phrase.has("be", "become", "fall", "transform", "count", "condition", "start")
    # A name with no verb must go on from one: "knocked prone and Restrained".
    require(has_a_verb or frame.link or frame.last == "Forced" or (frame.on == "" and clause.subject.is_other))
    if bonds := phrase.first("Bonds"):  # "Vulnerable in sunlight" is a limit
        is_held = "Restrained" in phrase.values("COND") and (clause.subject.side != "self" or draft.condition)
        is_escaped = any(until.first("Ending") for until in phrase.every("Until"))
        require(bonds.has("by") or (is_held and (is_escaped or bonds.mentions({"SELF", "THING", "'s"}))))
    names, until = resolving.names(phrase), phrase.first("Until")
    is_a_state = clause.subject.side == "self" and phrase.words[0] == "be" and not (until or frame.until)
    if (
        is_a_state and draft.needs_the_table and not draft.is_under_way
    ):  # "if it is wet, it is Vulnerable" ends when it dries
        require(frame.unread_trigger is None)
        draft.needs_the_table, draft.is_a_state = False, True
    is_standing = not (
        draft.part.price or draft.part.trigger or draft.has_effect or frame.until or draft.needs_the_table
    ) and not (draft.label == "action" and frame.link)
    if gloss := phrase.first("Gloss"):
        require(len(names) == 1 and names[0] not in STANDARD_CONDITIONS and clause.subject.side != "self")
        give_conditions(clause, clause.subject, names, until, (_glossed(gloss),))
    elif draft.condition and not draft.part.trigger:
        # One condition can count only as a standard one.
        require(all(name in STANDARD_CONDITIONS for name in names))
        frame.until = changes.ends(draft.text, until, draft.bearer) if until else None
        draft.add(Modify("counts as", words=tuple(names)))
    elif clause.subject.side == "self" and phrase.has("be", "count") and is_standing and not until:
        # With no cause and no end, it is what the creature always is.
        require(not phrase.has("temporarily", "NAME", "QUOTE") and draft.label != "action")
        draft.add(Modify("counts as", words=tuple(names)))
    else:
        give_conditions(clause, clause.subject, names, until)


def _glossed(gloss: Phrase) -> Part:
    """What a condition does, from "Dazed (disadvantage on attacks)"."""
    if not gloss.phrases:
        return Part(effects=(Modify("counts as", words=tuple(resolving.names(gloss))),))
    rule = gloss.phrases[0]
    require(len(rule.phrases) <= 1 and not rule.mentions({"against", "next", "SELF", "equal", "for"}))
    modifiers = tuple(changes.modifiers(rule))
    # In "Hexed (+2 to damage)", it may be others who gain that.
    require(rule.kind == "CannotAct" or all(modifier.amount.startswith("-") for modifier in modifiers))
    tests = tuple(test for rolls in rule.every("Rolls") for test in resolving.sorts(rolls))
    return Part(effects=modifiers, tests=tests)


def inflict(clause: Clause) -> None:
    """Such as "Hex the target", if the text goes on to say "Hexed", or says how long it lasts."""
    phrase, who = clause.phrase, referents(clause.phrase)[0]
    verb = phrase.value("NAME") or "Restrain"
    stem = verb.removesuffix("ing").removesuffix("s").removesuffix("e").removesuffix("y")
    require(clause.subject.side == "self" and not who.relative and (who.side != "self" or phrase.has("NAME")))
    if said := re.search(rf"\b{re.escape(stem)}\w{{0,2}}ed\b", f"Restrained {clause.draft.text}"):
        name = said[0]
    else:
        is_regular = re.search(r"(e|[^aeiou]{2}|[aeiou]{2}[^aeiou]|[wx]|on)$", verb) and not verb.endswith(("y", "s"))
        # The name of the condition is made from the verb, if its spelling is sure.
        require(is_regular and not verb.endswith("ing") and (phrase.first("Until") or phrase.has("temporarily")))
        name = f"{verb.removesuffix('e')}ed"
    require(len(name) <= limits.NAME)
    require(name == "Restrained" or all(bonds.has("by", "inside") for bonds in phrase.every("Bonds")))
    give_conditions(clause, who, [name], phrase.first("Until"))


def apply(clause: Clause) -> None:
    """Such as "inflict the Dazed condition"."""
    phrase = clause.phrase
    require(clause.subject.side == "self" and (referents(phrase) or clause.draft.is_aimed))
    require(all(who.side != "self" for who in referents(phrase)[:1]) or phrase.has("condition"))
    give_conditions(
        clause, (referents(phrase) or [resolving.TARGET])[0], resolving.names(phrase), phrase.first("Until")
    )


def give_conditions(
    clause: Clause, who: Referent, names: list[str], until: Phrase | None, parts: tuple[Part, ...] = ()
) -> None:
    draft, frame = clause.draft, clause.frame
    # It has one end, and a condition gives no other.
    require(not (until and frame.until) and not draft.condition)
    recipient = recipient_of(clause, who)
    bearer = SELF if recipient == "self" else resolving.TARGET
    listed, ending = changes.ends(draft.text, until, bearer) if until else frame.until or ((), ())
    for name in names:
        happen(clause, Give(recipient, name, listed, parts=parts + ending))
    if until and until.first("Ending"):
        frame.last = "Ending"


def escape(clause: Clause) -> None:
    """A way out of the conditions that were last given, which needs eyes."""
    draft, gives = clause.draft, [give for give in clause.draft.gives() if give.who == "target"]
    costs = frozenset(["DICE", "deal", "must", "if", "when", "fail", "failure"])
    is_passive = clause.phrase.has("cleared", "ended", "removed", "broken") and clause.phrase.words[0] == "be"
    is_fronted = clause.phrase.words[0] == "to" or clause.phrase.has("require")  # "To escape, they must succeed on ..."
    # A way out that costs something, or can go wrong, holds a rule.
    require(gives and not clause.phrase.mentions(costs - {"must"} if is_fronted else costs))
    require(is_fronted or (is_passive == (clause.subject is SELF) and (is_passive or clause.subject.side != "self")))
    require(all(name in [give.name for give in gives] for name in resolving.names(clause.phrase)[:1]))
    words = resolving.eyes(draft.text, clause.phrase)
    if is_fronted:
        words = re.sub("^.*?requires ", "break free with ", re.sub("^To .*?, .*?(must|can|may) ", "", words))
    words = re.sub("^(be|is) ", "it is ", words) if is_passive else f"they {re.sub('^(be|is) ', 'are ', words)}"
    end = quotable(words, limits.LINE)
    for give in gives:
        draft.amend(give, replace(give, until=(*give.until, end)))
    clause.frame.last = "Ending"


def cure(clause: Clause) -> None:
    """Such as "this condition ends when they clear an HP"."""
    draft, phrase = clause.draft, clause.phrase
    freed = [*referents(phrase), clause.subject]
    names = resolving.names(phrase) + [test.words[0] for who in freed for test in who.tests]
    gives = [give for give in draft.gives() if give.name in names or not names]
    # "This condition" must be one, or several that end together.
    require(gives and len({(give.who, () if names else give.until) for give in gives}) == 1)
    is_own = gives[0].who == "self"
    require(not any(who.relative for who in freed) and not (is_own and any(who.is_other for who in freed)))
    listed, ending = changes.ends(
        draft.text, phrase, SELF if is_own else resolving.TARGET, phrase.words[0] in ("release", "free")
    )
    for give in gives:
        draft.amend(give, replace(give, until=give.until + listed, parts=give.parts + ending))
    clause.frame.last = "Ending"


def end(clause: Clause) -> None:
    """Of a condition or a stance, as "it is knocked from its stilts" is after "while it is on stilts"."""
    draft, phrase = clause.draft, clause.phrase
    if phrase.has("all", "any"):
        last = draft.part.effects[-1] if draft.part.effects else None
        # With no verb, it goes on from "clear 2 HP and".
        require(phrase.words[1] != "condition" or (clause.frame.last == "Track" and getattr(last, "gain", False)))
        who = (referents(phrase) or [clause.subject])[0]
        if who.side == "they" and not (draft.is_aimed or any(each.is_other for each in clause.frame.mentioned)):
            who = clause.subject
        happen(clause, End(recipient_of(clause, who), every_condition=True))
        return
    if phrase.has("longer"):
        who = clause.subject
        is_everyone = who.side == "foe" and who.reach == Reach(0) and who.is_called("each") and who.is_called("pc")
        happen(clause, End("enemies" if is_everyone else recipient_of(clause, who), resolving.names(phrase)[0]))
        return
    if draft.condition and clause.frame.until and clause.frame.link == "then":
        return  # "on their next roll, then clear the condition"
    is_stance = any(part.kind == "stance" for part in draft.done)
    require(draft.part.trigger and clause.subject.side == "self")
    require(draft.condition if phrase.has("condition") else is_stance)
    # What it is knocked from must be what the stance spoke of.
    require(all(word in draft.text[: phrase.tokens[0].start] for word in phrase.values("WORD")))
    happen(clause, End())
