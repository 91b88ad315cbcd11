"""Clauses that change a number or a rule: for one roll, for a time, or always."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import Damage, Give, Modify, Part, Reach, Test, Trigger
from woundmark.rules.model.validation import problem_of
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.clause import Clause
from woundmark.statblocks.prose.conditions import give_conditions
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.resolving import ATTACKS, SELF, Referent, referents, require
from woundmark.words.english import unnamed

_UNSURE = frozenset(["mark", "spend", "gain", "clear", "lose", "equal", "for", "each", "LPAREN", ":"])
_DICE = re.compile(r"(?i)\b(die|dice|damage|d(?!20)[0-9]+s?|reaction)\b")
_TURNING_POINTS = [Trigger("it", "takes damage"), Trigger("it", "marks hp"), Trigger("it", "marks stress")]
_FOILED = [Trigger("it", "is hit"), Trigger("it", "is attacked"), Trigger("an enemy", "rolls")]
_SUCCESS = Test("result", ("success",))
_ATTACKS_ON = {"advantage": "exposed", "damage": "bonus damage"}


def modify(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    if phrase.words[0] == "combine":  # which a group's damage, or extra damage, is anyway
        require(any(modifier.stat in ("group", "damage") for modifier in draft.part.modifiers))
        return
    # "Is physical damage" must be said of its attacks.
    require(phrase.kind != "Retyped" or clause.attacks)
    require(phrase.kind != "Pierce" or not phrase.has("become") or clause.attacks or draft.has_effect)
    require(phrase.kind != "Pierce" or not phrase.has("used") or draft.part.damage)
    # "A success with Fear" must have been a success.
    require(phrase.kind != "WithFear" or not phrase.has("success") or _SUCCESS in draft.part.tests)
    # Only characters have traits.
    is_own = clause.subject.side == "self" and (draft.is_own_condition or not draft.condition)
    require(not (is_own and any(each.has("TRAIT") for each in phrase.every("Stat"))))
    # In "halve it" and "the damage is halved", it must be the damage of a hit on it.
    is_unnamed = phrase.words[1:2] == ["it"] or phrase.words[:3] == ["the", "damage", "be"]
    is_of_a_hit = draft.part.trigger or "damage" in draft.text[: phrase.tokens[0].start]
    require(phrase.kind != "Reduce" or is_of_a_hit or not is_unnamed)
    require(phrase.kind != "Foiled" or draft.part.trigger in _FOILED)
    is_standing = draft.condition or draft.is_a_state or clause.frame.until
    require(phrase.kind != "Lowered" or phrase.first("Until") or is_standing)  # or else it may add up, time after time
    # "The damage" must be that of some hit.
    require(phrase.kind != "Doubled" or draft.is_triggered or draft.part.roll)
    # Only a whole attack or action roll is rerolled.
    require(phrase.kind != "Reroll" or phrase.has("die") or not _DICE.search(draft.text, 0, phrase.tokens[-1].end))
    rolls = phrase.first("Rolls")
    against = [who for each in (rolls, phrase) if each and each.has("against") for who in referents(each)[-1:]]
    if phrase.kind == "Edge" and [who.side for who in against] == ["self"] and not draft:
        # "PCs have disadvantage on attacks against it"
        require(rolls and rolls.has("attack") and len(rolls.phrases) == 1 and not rolls.has("next", "standard"))
        require(clause.subject == replace(clause.subject, side="foe", reach=Reach(0), tests=(), is_known=False))
        require(not (clause.subject.relative or phrase.first("Until", "Only")))
        draft.add(replace(changes.modifiers(phrase)[0], stat="exposed"))
        return
    # "Against that attack" needs a trigger that names one.
    require(phrase.kind != "Bonus" or not phrase.has("against", "for") or draft.part.trigger)
    owners = [who for each in (phrase, *phrase.every("Stat", "Rolls")) if each.has("'s") for who in referents(each)[:1]]
    if phrase.kind == "Halved" and (owners or phrase.has("against")):
        require(all(who.is_other for who in owners or [clause.subject]))
        clause = replace(clause, subject=SELF)
    else:
        # It must change its subject's own numbers.
        require(all(who.side in ("they", clause.subject.side) for who in owners))
    add_modifiers(clause, changes.modifiers(phrase), against)


def add_modifiers(clause: Clause, modifiers: list[Modify], against: list[Referent] | None = None) -> None:
    """They count for one roll, for the part's own, for as long as it says, or always."""
    draft, frame, attacks, until = clause.draft, clause.frame, clause.attacks, clause.phrase.first("Until")
    rolls = [each for each in (attacks, clause.phrase.first("Rolls")) if each and each.words != ["'s", "damage"]]
    tests = list(resolving.sorts(attacks)) if attacks else []
    is_for_one_roll = (draft.part.trigger or draft.part.price) and not clause.phrase.mentions({"difficulty", "evasion"})
    is_apart = len(clause.phrase.every("Stat", "Rolls")) > 1 and not is_for_one_roll
    if named := clause.phrase.first("Rolls"):
        require(len(clause.phrase.every("Rolls")) == 1)
        sorts = resolving.sorts(named)
        tests += [] if is_apart else sorts
        modifiers = [replace(each, tests=sorts) if is_apart and each.stat == "rolls" else each for each in modifiers]
    if attacks and attacks.has("against", "target"):
        require(all(modifier.stat in _ATTACKS_ON and not modifier.words for modifier in modifiers))
        modifiers, tests = [replace(modifier, stat=_ATTACKS_ON[modifier.stat]) for modifier in modifiers], []
    elif attacks:
        require(all(modifier.kind.is_outgoing for modifier in modifiers))
        tests += [Test("has", (name,)) for name in attacks.values("COND", "NAME") if name != draft.condition]
    victims = [who for each in (attacks.every("Against") if attacks else ()) for who in referents(each)]
    for who in [*(against or ()), *victims]:
        is_any = who.reach in (Reach(), Reach(0)) and who.side in ("foe", "anyone", "they")
        # "Against Vulnerable targets" is a test, but "against the target" needs one to be known.
        require(is_any and (draft.part.trigger or draft.part.roll or not (who.is_known or who.side == "they")))
        tests += [*who.tests, *resolving.unseen(draft.text, who)]
    is_next = any(each.has("next") for each in rolls)
    if only := clause.phrase.first("Only"):  # "to climb", "against anyone who is afraid"
        if [modifier.stat for modifier in modifiers] == ["evasion"] and only.words[0] == "against" and not draft:
            draft.change(trigger=Trigger("it", "is attacked"))  # "against arrows"
        else:
            require(all(modifier.kind.is_outgoing for modifier in modifiers))
        require(not (draft.has_effect or draft.condition))
        frame.last = "Ending"
        # Words for the table can only say when one plain modifier counts.
        require(not (is_next or frame.until or only.mentions(_UNSURE)) and len(modifiers) == 1)
        require(only.words[0] != "to" or not draft.part.price)
        draft.test(Test("eyes", (resolving.eyes(draft.text, only),)))
    trigger = draft.part.trigger
    is_a_turning_point = trigger in _TURNING_POINTS and draft.part.uses == 1 and not draft.part.price
    is_gained = clause.phrase.kind == "Bonus" and clause.phrase.has("gain") and not clause.phrase.has("against", "for")
    if is_a_turning_point and is_gained and not (until or frame.until or is_next):
        frame.until = ("scene",), ()  # "the first time it is hurt, it gains +2 to attack rolls"
    # What a reaction gains for nothing may add up, time after time.
    is_lasting = until or frame.until or is_next or draft.part.price or draft.part.uses or draft.has_effect
    require(
        not (is_gained and draft.label == "reaction" and draft.is_triggered)
        or is_lasting
        or clause.phrase.mentions({"the"})
    )
    if draft.condition and until:  # "while Dazed, they have disadvantage until they rest"
        frame.until = changes.ends(draft.text, until, draft.bearer)
    elif draft.condition and is_next:
        require(not (attacks and attacks.has("against", "target")))
        frame.until = _next(tuple(tests) + modifiers[0].tests)
    elif until or frame.until or is_next:
        _make_last(clause, modifiers, tuple(tests), is_next)
        return
    # A price buys one roll, and not "all" of them.
    require(not (draft.part.price and any(each.has("all") for each in clause.phrase.every("Stat", "Rolls"))))
    if draft.part.trigger and draft.part.trigger.subject == "an ally" and not draft.has_effect:
        is_outgoing = any(modifier.kind.is_outgoing for modifier in modifiers)
        names_itself = clause.phrase.mentions({"SELF"}) or (clause.subject.side == "self" and clause.subject.phrase)
        require(clause.subject.side in ("self", "ally", "they") and not (is_outgoing and names_itself))
        require(clause.subject.side != "self" or not clause.phrase.has("gain"))  # it may gain that for itself
    else:
        require(clause.subject.side == "self")
    if draft.part.roll or draft.part.damage:
        is_this = all(each.has("the", "this") for each in rolls) and frame.on in (None, "")
        # Beside an attack, it can change only that attack.
        require(is_this and all(modifier.kind.is_outgoing for modifier in modifiers))
        if draft.part.save and frame.on == "":  # for those who fail
            require(not draft.part.roll and all(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in modifiers))
            is_for_all = draft.part.save.half or any(each.on for each in draft.part.effects if isinstance(each, Damage))
            tests += [resolving.FAILED] if is_for_all else []
        require(frame.has_opener or not draft.is_narrowed)
        # After the outcome, only damage can still change.
        require(frame.on is None or all(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in modifiers))
        # It cannot depend on the hit that it changes.
        require(not any(test.kind in ("severity", "result") or "hp dealt" in test.words for test in frame.tests))
        tests = [test for test in tests if test.kind != "which"]
    for modifier in modifiers:
        if modifier not in draft.part.effects or tests or frame.tests:
            draft.add(replace(modifier, tests=(*modifier.tests, *tests, *frame.tests)))


def _next(tests: tuple[Test, ...]) -> changes.Ends:
    """The end of what counts for "their next attack", or their next roll."""
    require(tests in ((), (ATTACKS,)))
    return ("attacks" if tests else "rolls",), ()


def _make_last(clause: Clause, modifiers: list[Modify], tests: tuple[Test, ...], is_next: bool) -> None:
    """As a condition. Players see theirs, and never the name of a foe's ability, so theirs says what it does."""
    draft, frame, until = clause.draft, clause.frame, clause.phrase.first("Until")
    parts = []
    for modifier in modifiers:
        sorts = tuple(dict.fromkeys(tests + modifier.tests))
        # What lasts can be limited only to one sort of roll.
        require(all(test.kind == "which" for test in sorts) and len(sorts) <= 1)
        parts.append(Part(effects=(replace(modifier, tests=()),), tests=sorts))
    require(not any(map(problem_of, parts)) and not clause.phrase.first("Only"))
    if is_next:
        require(not (until or frame.until) and len(parts) == 1)
        is_incoming = modifiers[0].stat in _ATTACKS_ON.values()
        clause = replace(
            clause, frame=replace(frame, until=(("attacked",), ()) if is_incoming else _next(parts[0].tests))
        )
    if clause.subject.side != "self":
        for part in parts:
            name = unnamed(part)
            require(len(name) <= limits.NAME and all(give.name != name for give in draft.gives()))
            give_conditions(clause, clause.subject, [name], until, (part,))
    else:
        earlier = [give for give in draft.gives() if give.name == draft.name]
        give_conditions(clause, clause.subject, [draft.name], until, tuple(parts))
        for give in earlier:
            _join(draft, give)
    if until and until.first("Ending"):
        frame.last = "Ending"


def _join(draft: Draft, earlier: Give) -> None:
    """Two lasting effects on its owner are one condition, so they must start and end together."""
    *effects, later = draft.part.effects
    require(isinstance(later, Give) and effects[-1:] == [earlier])
    assert isinstance(later, Give)
    lasting = tuple(part for part in earlier.parts if part.kind == "passive")
    ending = tuple(part for part in later.parts if part.kind != "passive")
    require(replace(later, parts=lasting + ending) == earlier)
    draft.change(effects=(*effects[:-1], replace(later, parts=lasting + later.parts)))
