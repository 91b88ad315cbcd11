"""Clauses that mark, clear, gain, lose or spend."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from woundmark.rules.model.parts import (
    AnyEffect,
    Change,
    Choice,
    Damage,
    Give,
    Leave,
    Modify,
    Part,
    Price,
    Reserve,
    Roll,
    Test,
    Trigger,
)
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.clause import Clause, aim, happen, recipient_of
from woundmark.statblocks.prose.conditions import STANDARD_CONDITIONS
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.modifying import add_modifiers
from woundmark.statblocks.prose.resolving import amount, referents, require
from woundmark.statblocks.prose.tree import Phrase

_MARKING = [("take", "stress"), ("gain", "stress"), ("lose", "hp")]  # other words for marking
_RESERVES: dict[str, Reserve] = {"hp": "hp", "stress": "stress", "slot": "armor", "hope": "hope", "fear": "fear"}


def track(clause: Clause) -> None:
    phrase, quantity = clause.phrase, clause.phrase.every("Quantity")[0]
    is_the_other_outcome = clause.frame.on in ("on a success", "on a miss") and not clause.frame.tests
    # "Instead" must follow something that it can take the place of.
    require(not phrase.has("instead") or is_the_other_outcome or clause.frame.place is not None)
    if phrase.has("mark") and quantity.has("hp") and quantity.has("additional") and clause.subject.side == "self":
        require(len(phrase.phrases) == 1)
        add_modifiers(clause, [Modify("extra hp", size_of(clause.draft, quantity))])
        return
    found = _changes(clause, phrase)
    if not phrase.has("or"):
        for change in found:
            happen(clause, change)
    elif found[0].who == "self" or clause.draft.part.reach.most == 1:
        happen(clause, Choice(tuple((change,) for change in found)))
    else:
        _offer(clause, [[change] for change in found])


def either(clause: Clause) -> None:
    """Such as "must lose a Hope or mark 2 Stress"."""
    require(clause.subject.side != "self" and not any(each.has("or") for each in clause.phrase.phrases))
    _offer(clause, [_option(replace(clause, is_compelled=True), each) for each in clause.phrase.phrases])


def _option(clause: Clause, phrase: Phrase) -> Sequence[Change | Give | Damage]:
    if phrase.kind == "Track":
        return _changes(clause, phrase)
    aim(clause.draft, clause.subject)
    if phrase.kind == "Take":
        damage = phrase.first("Damage")
        require(not phrase.first("Quantity"))
        require(damage and not damage.has("direct") and not damage.first("Equal") and changes.damage_amount(damage))
        assert damage
        return [Damage(changes.damage_amount(damage), changes.damage_type(damage))]
    until, names = phrase.first("Until"), resolving.names(phrase)
    require(phrase.has("be", "become") and not phrase.first("Bonds"))
    listed, ending = changes.ends(clause.draft.text, until, resolving.TARGET) if until else ((), ())
    # Once it is chosen, the chooser is the condition's source. Nor can a later sentence say more of it.
    require(not (ending or any(end.startswith("source") for end in listed)) and set(names) <= set(STANDARD_CONDITIONS))
    return [Give("target", name, listed) for name in names]


def _offer(clause: Clause, options: Sequence[Sequence[Change | Give | Damage]]) -> None:
    """Each target chooses for itself."""
    own: list[tuple[AnyEffect, ...]] = []
    for effect, *others in options:
        require(not others and (isinstance(effect, Damage) or effect.who == "target"))
        require(not isinstance(effect, Change) or (effect.amount[0].isdecimal() and not effect.gain))
        own.append((effect if isinstance(effect, Damage) else replace(effect, who="self"),))
    happen(clause, Give.choice("target", tuple(own)))


def flee(clause: Clause) -> None:
    require(clause.subject.side == "self" and not clause.draft.condition)
    happen(clause, Leave())


def revive(clause: Clause) -> None:
    """Such as "it rises with 2 HP", when it falls."""
    phrase, number = clause.phrase, clause.phrase.first("Amount")
    require(clause.subject.side == "self" and clause.draft.part.trigger == Trigger("it", "falls"))
    for reserve in ("hp", "stress")[: 1 + phrase.has("stress")]:
        happen(clause, Change("self", _RESERVES[reserve], amount(number) if number else "all", gain=True))


def _changes(clause: Clause, phrase: Phrase) -> list[Change]:
    draft = clause.draft
    is_on_another = not {"from", "on", "to", "for"}.isdisjoint(takewhile(lambda word: word != "without", phrase.words))
    verb, owners = phrase.words[0], referents(phrase)[:1] if is_on_another else []
    require(not (phrase.has("and") and phrase.has("or")))
    # Only clearing is done to another: "clear an HP on an ally".
    require(not owners or (clause.subject.side == "self" and verb == "clear"))
    who = owners[0] if owners else clause.subject
    found = []
    for quantity in phrase.every("Quantity"):
        reserve = _RESERVES[quantity.words[-1]]
        verb = "mark" if (phrase.words[0], reserve) in _MARKING else phrase.words[0]
        is_box, gain = reserve in ("hp", "stress", "armor"), verb in ("clear", "gain")
        is_taken = (verb, reserve) == ("spend", "hope") and clause.is_compelled
        # Boxes are marked and cleared. Hope and Fear are gained and lost.
        require(verb in ("mark", "clear") if is_box else verb in ("gain", "lose") or is_taken)
        require(not _is_any_number(quantity))
        # "Mark up to 2" is a choice.
        require(gain or not quantity.has("up"))
        require(who.side == "self" or reserve != "fear")
        # An adversary has no Hope or Armor Slots.
        require(who.side != "self" or reserve not in ("hope", "armor") or draft.condition)
        size = size_of(draft, quantity)
        # "Gain 2 Fear" for a roll with Fear may count the one that the roll gives.
        is_for_a_roll = reserve == "fear" and Test("result", ("fear",)) in draft.part.tests
        require(not is_for_a_roll or size == "1" or quantity.has("additional") or draft.is_under_way)
        # After "when they use armor", the slots may be those that they use.
        require(reserve != "armor" or not re.search("(?i)uses? (an )?armor", draft.text[: phrase.tokens[0].start]))
        if quantity.has("and"):  # "all Stress and HP"
            require(is_box and quantity.words[-3] in ("hp", "stress") and not phrase.has("or"))
            found.append(Change(recipient_of(clause, who), _RESERVES[quantity.words[-3]], size, gain))
        found.append(Change(recipient_of(clause, who), reserve, size, gain))
    return found


def _is_any_number(quantity: Phrase) -> bool:
    require(not quantity.has("or") or quantity.value("NUMBER") == "1")
    return quantity.has("any", "or") or (quantity.has("number") and not quantity.first("Equal"))


def size_of(draft: Draft, quantity: Phrase) -> str:
    """An amount that looks back must have just one thing to look back to."""
    part, number = draft.part, quantity.first("Amount")
    if not quantity.first("Same", "Equal"):
        require(all(not who.is_other for who in referents(quantity)))
        require(number or quantity.has("all"))
        return amount(number) if number else "all"
    require(quantity.value("NUMBER") in ("", "1"))
    size = amount(quantity) if quantity.first("Equal") else "that many"
    if part.price.variable and size in ("that many", "spent", "hp dealt"):
        require(not draft.has_effect and (size != "hp dealt" or part.price.hp))
        return "spent"
    is_of_the_hit = part.trigger == Trigger("it", "deals damage") and any(
        "hp dealt" in each.words for each in part.tests
    )
    if size == "that many" and is_of_the_hit and not part.effects and not part.price.hp:
        return "hp dealt"
    last = part.effects[-1] if part.effects else None
    follows_a_change = isinstance(last, Change) and part.reach.most == 1 and not last.tests
    # "That many" is the amount of the effect just before.
    require(size != "spent" and (size != "that many" or follows_a_change))
    require(size != "hp dealt" or _follows_a_hit(part))
    return size


def _follows_a_hit(part: Part) -> bool:
    """Whether "the HP marked" can only be those of one hit."""
    if part.damage or part.roll == Roll("standard attack"):
        return part.reach.most == 1
    return part.trigger is not None and part.trigger.happening in ("hits", "deals damage")


def price(phrase: Phrase, paid: Price) -> Price:
    """Such as "mark a Stress and an HP", on top of what is `paid`."""
    require(not (phrase.has("or", "without", "instead") or referents(phrase)))
    for quantity in phrase.every("Quantity"):
        reserve, number = quantity.words[-1], quantity.first("Amount")
        # A price of any size stands alone.
        require(not paid.variable)
        if _is_any_number(quantity):
            require(reserve in ("stress", "fear") and not paid)
            paid = replace(paid, variable=True, **{reserve: 1})
            continue
        if quantity.words == [reserve] and not quantity.phrases:  # "spend Fear to"
            paid = replace(paid, **{reserve: 1})
            continue
        require(number and not quantity.has("up", "additional") and reserve in ("stress", "hp", "fear"))
        assert number
        require(amount(number).isdecimal() and not getattr(paid, reserve) and (reserve != "hp" or phrase.has("mark")))
        paid = replace(paid, **{reserve: int(amount(number))})
    return paid
