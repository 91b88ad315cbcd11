"""One clause of a sentence, and what all clauses need: whom it is aimed at, and under which outcome it happens."""

from msgspec import Struct
from msgspec.structs import replace

from woundmark.rules.model.parts import FAR, AnyEffect, Change, Give, Spotlight, Test, Who
from woundmark.statblocks.prose import resolving
from woundmark.statblocks.prose.draft import Draft, Frame
from woundmark.statblocks.prose.kinds import has_targets, is_aimed
from woundmark.statblocks.prose.resolving import Referent, amount, referents, require
from woundmark.statblocks.prose.tree import Phrase
from woundmark.words.english import ANY_TARGET


class Clause(Struct):
    """One predicate, with its subject settled."""

    draft: Draft
    frame: Frame
    phrase: Phrase
    subject: Referent
    attacks: Phrase | None = None  # its subject, if that is "its attacks" or the like
    is_compelled: bool = False  # by "must", or "force them to"


def aim(draft: Draft, who: Referent) -> None:
    """Makes them the part's targets, unless they already are."""
    trigger = draft.part.trigger
    if who.side == "they":
        # After "when an ally is hit", it may be the ally or the attacker.
        require(draft.is_aimed or (draft.is_triggered and not (trigger and trigger.subject == "an ally")))
        return
    require(who.is_other and not (who.is_called("attacker") and who.is_known and draft.is_picked))
    require(draft.is_triggered or not who.is_called("attacker"))
    # "An ally that marks an HP" may say what happens to it.
    require(not (who.relative and who.relative.mentions({"mark", "lose", "spend", "clear", "gain", "die"})))
    require(not (who.is_called("any") and who.reach.most == 1 and who.reach.range))  # it may be one, or each
    if who.phrase and who.phrase.first("Same"):  # "that many targets"
        require(draft.part.price.variable and not draft.has_effect)
        draft.test(Test("eyes", ("there is one target for each that is spent",)))
    if who.reach.most < 0 and who.phrase:  # "1d4 targets": the table rolls for how many
        draft.test(Test("eyes", (resolving.eyes(draft.text, who.phrase),)))
        who = replace(who, reach=replace(who.reach, most=0))
    # After allies are spotlighted, "each ally" may be only those.
    require(who.side != "ally" or not any(isinstance(effect, Spotlight) for effect in draft.part.effects))
    old, new = draft.part.reach, who.reach
    if trigger and who.is_known and not draft.is_aimed and who.side != "ally":
        # The engine picks the party of the other side.
        is_done_to = trigger.happening.startswith(("is ", "takes", "marks", "falls"))
        if who.is_called("attacker"):
            # "The attacker" must be the one whom the engine takes for the other party.
            require(is_done_to != (trigger.subject == "an enemy") and trigger.subject != "anyone")
        else:
            require(not (is_done_to and trigger.subject == "an ally"))
    is_same = new.range in ("", old.range) and (who.is_known or not new.range or new.most == old.most)
    is_same = is_same and (draft.has_effect or not (who.relative and who.relative.kind == "Doing"))
    if draft.is_aimed and is_same and (who.is_known or draft.has_effect or new.most == 0):
        # The same targets again, so these words must pick out nobody new.
        require(new.side in ("", old.side) and (who.is_known or old.most != 1 or who.relative))
        require(who.is_known or new.side == old.side)
        require(
            not (draft.has_effect and old.range and who.is_called("all") and who.is_called("pcs") and not new.range)
        )
        require(set(who.tests) <= set(draft.part.tests) and not (who.relative and who.relative.kind == "Doing"))
        if not draft.has_effect and not who.is_known:
            draft.change(reach=replace(old, shaped=old.shaped or new.shaped))
        return
    # A part has one set of targets.
    require(not (has_targets(draft.part) and (draft.is_aimed or not draft.part.roll)))
    require(not (new.most == 1 and who.is_called("area") and not who.is_known))  # it may mean each that is there
    if new.shaped and not new.range:
        new = replace(new, range=draft.area.range or draft.path)
    elif new.most != 1 and not (new.range or who.relative):
        new = replace(new, range=draft.area.range, shaped=draft.area.shaped)
    # A reaction would test its other party, and not each of these.
    require(not who.tests or new.most == 1 or not draft.is_triggered)
    has_other_party = trigger and trigger.happening not in ("acts", "ends its countdown")
    is_picked = not (who.is_known or who.is_called("attacker")) or who.is_called("other") or who.relative
    if has_other_party and is_picked and new.most == 1 and not new.side and new.range in ("", *FAR):
        draft.test(ANY_TARGET)  # or the engine would take the other party to the trigger
    # What was asked of those who were named before would be asked of these.
    require(not (draft.is_picked and any(map(_is_of_the_target, draft.part.tests))))
    draft.is_picked = not (who.is_known or who.is_called("attacker"))
    draft.change(reach=new)
    draft.test(*who.tests, *resolving.unseen(draft.text, who))
    draft.is_aimed = True


def _is_of_the_target(test: Test) -> bool:
    return test.kind in ("target has", "gave", "severity") or test.words[0].startswith(
        ("target ", "hp dealt", "slots used")
    )


def recipient_of(clause: Clause, who: Referent) -> Who:
    if who.side == "self":
        return "self"
    aim(clause.draft, who)
    return "target"


def happen(clause: Clause, effect: AnyEffect) -> None:
    """Adds it under the sentence's outcome and tests."""
    draft, frame, part = clause.draft, clause.frame, clause.draft.part
    on = frame.on
    if on is None and (part.roll or part.save):
        # With no outcome of its own, a sentence goes on with the last one, if that is beyond doubt.
        is_for_targets = is_aimed(effect)
        require(not draft.is_narrowed and (draft.on is not None or not part.save or not is_for_targets))
        is_a_reward = isinstance(effect, Change) and effect.gain and effect.reserve != "fear" and not part.save
        require(draft.on is None or is_for_targets or is_a_reward or frame.each or frame.has_opener or frame.goes_on)
        require(draft.on in (None, "") or frame.tests)
        is_with_damage = frame.link == "and" and frame.last in ("Deal", "Take")
        on = "" if is_for_targets or is_with_damage or frame.each or draft.on is not None else "always"
    # After a sentence about some targets only, this one must say whom it is about.
    require(not (draft.is_narrowed and not frame.has_opener) and not draft.die)
    # Only a condition can last.
    require(frame.until is None or isinstance(effect, Give))
    is_of_each = part.reach.most != 1 and any(map(_is_of_the_target, frame.tests))
    each = (frame.each or is_of_each) and not is_aimed(effect)
    draft.add(replace(effect, on=on or "", tests=frame.tests, each=each), frame.place)
    if frame.place is not None:
        frame.place += 1


def narrow(draft: Draft, frame: Frame, who: Referent) -> None:
    """Such as "targets that it hits"."""
    if who.relative and draft.part.save and [token.word for token in who.relative.tokens] == ["fail"]:
        require(frame.on in (None, ""))
        draft.on = frame.on = ""
    elif who.relative and draft.has_effect:
        require(not who.relative.has("fail", "failed", "miss", "missed"))
        require(who.relative.kind == "Landed" and draft.part.roll and not draft.part.save and frame.on in (None, ""))
        frame.on = ""


def choose(clause: Clause) -> None:
    # "Choose a PC and choose another" names two sets of targets.
    require(clause.subject.side == "self" and not (clause.draft.is_aimed and clause.frame.link))
    for who in referents(clause.phrase):
        aim(clause.draft, who)
    for within in clause.phrase.every("Within"):
        clause.draft.path = within.value("RANGE")


def roll(clause: Clause) -> None:
    draft = clause.draft
    require(clause.subject.side == "self" and not (draft.die or clause.frame.tests or clause.frame.each))
    # With several targets, it may be one die for all or one each.
    require(not draft.has_effect or draft.part.reach.most == 1)
    draft.die = amount(clause.phrase)


def move(clause: Clause) -> None:
    draft = clause.draft
    is_always = draft.label == "passive" and clause.subject.side == "self" and not draft
    require(draft.condition or is_always or not clause.phrase.has("cannot"))  # or nothing would remind the table
    nearby = [each.phrases[0] for each in clause.phrase.every("Nearby")]
    for who in [who for phrase in (clause.phrase, *nearby) for who in referents(phrase) if who.is_other]:
        # Only some are moved, and later words may be about just those.
        require(not (who.relative and draft.has_effect))
        if not (draft.has_effect or (draft.is_aimed and who.is_known)) and who.side != "ally":
            aim(draft, who)
    ranges = [found for phrase in (clause.phrase, *nearby) for found in phrase.values("RANGE")]
    draft.path = ranges[0] if len(ranges) == 1 else ""
    if clause.subject.is_other:
        aim(draft, clause.subject)
    draft.has_moved = True
