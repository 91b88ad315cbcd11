"""Telling a price from an effect, and which part it buys."""

from woundmark.rules.model.parts import Modify, Price, Test, Trigger
from woundmark.statblocks.prose import openers, resolving
from woundmark.statblocks.prose.clause import Clause
from woundmark.statblocks.prose.draft import Draft, Frame
from woundmark.statblocks.prose.resolving import TARGET, THIS, Referent, require
from woundmark.statblocks.prose.tracks import price, track
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import HEDGES, TRACKED


def pay_toll(draft: Draft, phrase: Phrase) -> None:
    """ "A PC must mark a Stress to leave" is a reaction that the table calls for."""
    payer, cost, deed = phrase.phrases
    who = resolving.referent(payer)
    require(who.side != "ally" and not (who.is_known or who.relative or who.tests or who.reach.shaped))
    require(
        not deed.mentions((HEDGES | TRACKED | {"and", "DICE"}) - {"attack"})
        and not cost.mentions({"additional", "slot"})
    )
    require(not draft or draft.has_effect)
    openers.begin(draft)
    draft.needs_the_table = True
    where = "".join(f" {resolving.eyes(draft.text, within)}" for within in payer.every("Within"))
    draft.test(Test("eyes", (f"a PC{where} wants to {resolving.eyes(draft.text, deed)}",)))
    track(Clause(draft, Frame(), cost, TARGET, is_compelled=True))
    require(not any(getattr(effect, "gain", False) for effect in draft.part.effects))
    draft.is_narrowed = True


def predicate_of(clause: Phrase) -> Phrase:
    return next(each for each in clause.phrases if each.kind not in ("Subject", "Forced"))


def is_price(draft: Draft, frame: Frame, clause: Phrase, who: Referent, following: list[Phrase]) -> bool:
    """ "Mark a Stress" is a price, and "it marks a Stress" is an effect."""
    phrase = predicate_of(clause)
    if who.side != "self" or not phrase.has("mark", "spend") or draft.condition or clause.first("Forced"):
        return False
    links = [each for each in following if each.kind != "Trailing"]
    buys = bool(links) and links[0].has("to", "as", ":")
    if phrase.has("spend") or clause.has("can") or buys:
        return True
    is_first = not draft.has_effect and (not draft.is_triggered or bool(following))
    if draft.part.roll and frame.on == "" and not (draft.part.effects or frame.link):  # "on a hit, mark a Stress and"
        is_first = not draft.part.price and (not following or following[0].has("and"))
    return is_first and not clause.first("Subject") and (frame.last != "Price" or frame.link == "and")


def pay(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase) -> None:
    part = draft.part
    is_late = part.roll is not None and not part.save and frame.on == "" and not part.price and not frame.tests
    is_extra = clause.has("can") and part.roll is not None and part.roll.kind == "standard attack"
    is_first = all(isinstance(effect, Modify) for effect in part.effects)
    if is_late and is_first and not is_extra:
        draft.change(price=price(phrase, Price(on_success=True)))
    else:
        if part.roll or part.save or (draft.has_effect and not is_first):
            _follow_up(draft, frame)
        elif draft.has_effect or (part.price and not frame.link):
            # After a passive, only a sentence of its own starts an action.
            require(not (frame.link or frame.has_opener or draft.is_triggered))
            openers.begin(draft)
        # After a price that has bought nothing yet, this one may only be a step on the way.
        require(all(each.effects or each.roll or each.save for each in draft.done))
        draft.change(price=price(phrase, draft.part.price))
    draft.is_forced = clause.has("must")
    frame.last, frame.subject = "Price", None


def _follow_up(draft: Draft, frame: Frame) -> None:
    """A further price after an attack is for a reaction to that attack."""
    part, tests = draft.part, frame.tests
    # It must follow a hit on one target.
    require(part.roll and not part.save and part.reach.most == 1 and not draft.is_triggered)
    require((frame.on == "" or (frame.on is None and (draft.on == "" or tests))) and frame.place is None)
    openers.begin(draft)
    is_of_the_hit = any(test.kind == "severity" or "hp dealt" in test.words for test in tests)
    draft.change(trigger=Trigger("it", "deals damage" if is_of_the_hit else "hits"), tests=(THIS, *tests))
    frame.on, frame.tests, frame.mentioned = None, (), (TARGET,)
