"""Clauses that summon creatures, or spotlight them."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.parts import Modify, Spotlight, Summon, Test
from woundmark.statblocks.prose import resolving
from woundmark.statblocks.prose.clause import Clause, happen
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.resolving import SELF, amount, referents, require
from woundmark.statblocks.prose.tracks import size_of
from woundmark.statblocks.prose.vocabulary import THINGS

_GROUP = re.compile("(shared|combined|joint) attack")


def summon(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    counts, named = phrase.every("Amount"), phrase.every("Named", "Unnamed")[0]
    replaces = phrase.kind == "Replace"
    require(clause.subject.side == "self" and len(counts) <= 1 and not draft.condition)
    # It can turn only itself into something else.
    require(not replaces or not (draft.is_aimed or any(who.is_other for who in referents(phrase))))
    count, name = amount(counts[0]) if counts else "1", resolving.eyes(draft.text, named)
    if phrase.first("Same", "Equal"):
        count = size_of(draft, phrase)
        require(count in ("characters", "2 per characters", "spent"))
    is_a_creature = replaces or phrase.has("summon", "add", "srd", "minion", "ally", "allies") or phrase.first("Enters")
    is_a_crowd = "d" in count[:3] or (count != "1" and phrase.has("appear", "emerge", "raise", "call", "animate"))
    comes_to = phrase.has("who", "that")
    # What is created may be a thing, but the text would then go on to say what that does.
    is_all = phrase.first("Within") and not draft.text[phrase.tokens[-1].end :].strip(".*_ \n")
    require(is_a_creature or is_a_crowd or comes_to or is_all)
    require(_singular(name).partition(" of ")[0].split()[-1].casefold() not in THINGS)
    if named.kind == "Unnamed":  # the GM says what comes, and is reminded of what it may be
        require(not named.mentions({"and", "DICE"}))
        require(named.has("choice") or not draft.has_effect)
        draft.test(*([] if named.has("choice") or not named.tokens[1:] else [Test("eyes", (name,))]))
        name = ""
    elif count != "1" and not named.has("QUOTE"):
        name = _singular(name)
    require(len(name) <= limits.NAME and (named.has("QUOTE") or not name.endswith("Horde")))  # its name, or its role
    happen(clause, Summon(name, count, replaces))
    if phrase.first("Enters"):
        _spotlight_newcomers(clause, count)
    for more in phrase.every("Summon"):
        summon(replace(clause, phrase=replace(more, words=phrase.words, phrases=more.phrases + phrase.every("Enters"))))


def _singular(name: str) -> str:
    first, of, rest = name.partition(" of ")
    if of:  # "Swarms of Newts"
        return _singular(first) + of + rest
    for plural, singular in (
        ("(?<=l)ves", "f"),
        ("(?<=[^bxe][^bx])(?<!er)ies", "y"),
        ("(?<=ch|sh|ss)es", ""),
        ("men", "man"),
    ):
        name = re.sub(f"{plural}$", singular, name)
    return re.sub("(?<![su])s$", "", name)


def _spotlight_newcomers(clause: Clause, count: str) -> None:
    """woundmark keeps no turn order, so this only tells a forecast."""
    happen(clause, Spotlight("allies", count if count.isdecimal() else "that many"))


def arrival(clause: Clause) -> None:
    """Such as "They appear at Close range", straight after a summons."""
    last = clause.draft.part.effects[-1] if clause.draft.part.effects else None
    require(isinstance(last, Summon))
    assert isinstance(last, Summon)
    for own in clause.phrase.every("Self"):  # "the adversary" is then the newcomer
        require("adversary" in resolving.eyes(clause.draft.text, own))
    for named in clause.phrase.every("Named"):
        require(_singular(resolving.eyes(clause.draft.text, named)) in last.name)
    if clause.phrase.first("Enters"):
        clause.frame.on, clause.frame.tests, clause.frame.has_opener = last.on, last.tests, True
        _spotlight_newcomers(clause, last.amount)


def spotlight(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    require(clause.subject.side == "self" and not draft.condition)
    last = draft.part.effects[-1] if draft.part.effects else None
    if phrase.has("minion") and not phrase.first("Named"):
        require(_GROUP.search(draft.text) and not draft.has_effect)
        draft.add(Modify("group"))
        return
    if named := phrase.first("Named"):
        count = phrase.first("Amount")
        if phrase.has("the"):
            require(isinstance(last, Summon) and _singular(resolving.eyes(draft.text, named)) in last.name)
            assert isinstance(last, Summon)
            _spotlight_newcomers(clause, last.amount)
        elif _GROUP.search(draft.text):  # its own kind, which then attack as one
            require(not draft.has_effect)
            draft.add(Modify("group"))
        else:
            happen(clause, Spotlight("allies", amount(count) if count else "all"))
            draft.test(Test("eyes", (resolving.eyes(draft.text, phrase).partition(" ")[2],)))
        return
    if number := phrase.first("Amount", "Equal"):
        size = amount(phrase if number.kind == "Equal" else number)
        is_of_newcomers = isinstance(last, Summon) and not number.has("a") and (size.isdecimal() or size == "that many")
        require(is_of_newcomers or size.endswith((" left", " marked")))
        happen(clause, Spotlight("allies", size))
        return
    for who in referents(phrase) or [SELF]:
        if who.side == "they" and isinstance(last, Summon):
            _spotlight_newcomers(clause, last.amount)
        elif who.side == "ally" and who.phrase:
            # "The allies" may be only those that were named before.
            require(not who.tests and (not who.is_known or draft.part.reach.most == 1))
            draft.test(*resolving.unseen(draft.text, who))
            count = who.phrase.first("Amount")
            size = amount(count) if count else "1" if who.reach.most else "all"
            happen(clause, Spotlight("allies", size, phrase.has("half")))
        else:
            require((who.side == "self" or (who.side == "they" and not draft.is_aimed)) and not who.is_called("minion"))
            # "It" may be something that was left.
            require(not draft.has_left or (who.side == "self" and (who.phrase or clause.subject.phrase)))
            happen(clause, Spotlight("self", half=phrase.has("half")))


def weaken(draft: Draft) -> None:
    """Those who have just been spotlighted deal half damage."""
    require(draft.part.effects and isinstance(draft.part.effects[-1], Spotlight))
    halved = [replace(each, half=True) if isinstance(each, Spotlight) else each for each in draft.part.effects]
    draft.change(effects=tuple(halved))
