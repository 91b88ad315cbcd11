"""Whether a move can be made. The command, the page, offers and the forecast all ask here, and nowhere else.

A refusal whose `needs` is "anyway" is one that the GM can overrule.
"""

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.rules.engine import (
    Boost,
    CompiledTest,
    Fight,
    Fighter,
    Impact,
    Move,
    MoveUse,
    SortTest,
    can_react,
    compile_part,
    plan_of,
    why_not_paid,
)
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import dice_of, stats
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import CANNOT_ACT, MORE_TARGETS
from woundmark.rules.model.parts import Change, Part

_SIGN_WORDS = {">=": "at least ", "<=": "at most ", ">": "more than ", "<": "less than ", "=": ""}


def why_not(move: Move, spent: int, stress_promised: int = 0) -> NotAllowed | None:
    """What keeps its owner from making it now, whoever the targets are."""
    refusal = why_never(move)
    if refusal is None and move.compiled.is_action:
        refusal = why_not_free(move.owner) or why_barred(move)
    if refusal is None:
        refusal = why_unpaid(move, spent, stress_promised)
    return refusal


def why_never(move: Move, doing: str = "") -> NotAllowed | None:
    """What even the GM cannot overrule. `doing` is what to call it, if not a use."""
    actor = move.owner
    if actor.benched:
        return why_absent(actor)
    if actor.is_companion and not actor.hp:
        return why_not_commanded(actor)
    if move.striker is not actor and (refusal := why_not_commanded(move.striker)):
        return refusal
    if actor.status != "standing" and not (move.part.trigger and can_react(move)):
        return while_down(actor, doing or f"use {move.name}")
    if lacks_spellcast(move.part, actor.creature, actor.rules):
        return NotAllowed(
            f"{move.name} needs a Spellcast trait, and {actor.name} has none. "
            "Put a subclass on the sheet, or the Spellcast trait itself."
        )
    return None


def while_down(actor: Fighter, doing: str) -> NotAllowed:
    if actor.is_gone:
        return NotAllowed(f"{actor.name} is {actor.status}, and cannot {doing}.")
    return NotAllowed(f"{actor.name} cannot {doing} at 0 HP.")


def why_not_commanded(companion: Fighter) -> NotAllowed | None:
    if not companion.hp:
        return NotAllowed(f"{companion.name} is out of the scene until a long rest.")
    return why_absent(companion) or why_not_free(companion)


def why_absent(fighter: Fighter) -> NotAllowed | None:
    if fighter.benched:
        return NotAllowed(f"{fighter.name} is benched. Bring them back into the scene first.")
    return None


def why_not_free(actor: Fighter) -> NotAllowed | None:
    holding = actor.moveset.other_modifiers.get(CANNOT_ACT)
    if holding is None:
        return None
    return NotAllowed(f"{actor.name} cannot act while {holding[0].move.name}.", needs="anyway")


def why_barred(move: Move) -> NotAllowed | None:
    """A form with an attack of its own bars weapons, and the casting of domain spells. What was cast before goes on."""
    moveset, holder = move.owner.moveset, move.holder
    if not (moveset.has_a_form_to_fight_in and moveset.standard and isinstance(holder, Ability)):
        return None
    if move.part.kind not in ("action", "stance") or move.owner.adversary:
        return None
    if holder.is_spell:
        barred = f"cast {move.name}"
    elif holder.origin in ("standard", "weapon", "secondary"):
        barred = f"use {move.name}"
    else:
        return None
    return NotAllowed(f"{move.owner.name} cannot {barred} in the {moveset.standard.name} form.", needs="anyway")


def why_unpaid(move: Move, spent: int, stress_promised: int = 0) -> NotAllowed | None:
    reason = why_not_paid(move, spent, stress_promised)
    return None if reason is None else NotAllowed(reason + _how_to_get_tokens(move), needs="anyway")


def _how_to_get_tokens(move: Move) -> str:
    if move.owner.tokens.get(move.tokens_of, 0) >= move.cost.tokens:
        return ""
    for other in move.owner.moveset.moves:
        gains = [each for each in other.part.effects if isinstance(each, Change) and each.gain]
        is_of_that_ability = other.name == move.tokens_of and other.compiled.is_action
        if is_of_that_ability and any(each.reserve == "tokens" and not each.of for each in gains):
            return f" Use {other.name} to get some."
    return ""


def why_no_target(move: Move, target: Fighter) -> NotAllowed | None:
    """What keeps that creature from being a target of it at all."""
    if refusal := why_absent(target) or why_no_hp(target):
        return refusal
    if target.is_companion and not target.hp and (move.compiled.harms or not move.compiled.is_reaction):
        return why_not_commanded(target)
    if target.status == "unconscious" and move.part.is_attack:
        return NotAllowed(f"{target.name} is unconscious and cannot be attacked.")
    return None


def why_no_hp(fighter: Fighter) -> NotAllowed | None:
    if fighter.creature.environment:
        return NotAllowed(f"{fighter.name} is an environment: it has no HP, and cannot be a target.")
    return None


def why_not_for(move: Move, target: Fighter) -> NotAllowed | None:
    if move.compiled.is_for_another and target is move.owner:
        return NotAllowed(f"{move.name} is for an ally, and not for {target.name}.", needs="anyway")
    return None


def unmet_test(fight: Fight, move: Move, target: Fighter | None, boosted: Move | None = None) -> CompiledTest | None:
    """The first of its tests that woundmark can see, before any roll, does not hold. A boost is asked of `boosted`."""
    if not move.compiled.tests:
        return None
    impact = Impact(MoveUse(fight, boosted or move), target or move.owner)
    for test in move.compiled.tests:
        is_seen = test.is_known_before_the_roll or (move.compiled.is_boost and isinstance(test, SortTest))
        if is_seen and not test.passes(move, target, impact):
            return test
    return None


def refusal_for(move: Move, test: CompiledTest, target: Fighter) -> NotAllowed:
    """That of an `unmet_test`."""
    owner, words = move.owner.name, " or ".join(test.source.words)
    negation = "not " if test.negated else ""
    needs = {
        "has": f"{owner} {negation}to be {words}",
        "target has": f"a target who is {negation}{words}",
        "gave": f"a target who is {negation}{owner}'s {words}",
        "which": f"a roll that is {negation}of this sort: {words.replace('this', 'its own')}",
    }
    if test.source.kind == "compare":
        left, sign, right = test.source.words
        needs["compare"] = f"{left} {negation}to be {_SIGN_WORDS[sign]}{right}".replace("hp ", "HP ")
    whom = f" for {target.name}" if move.compiled.aims else ""
    return NotAllowed(f"{move.name} needs {needs[test.source.kind]}, and that does not hold{whom}.", needs="anyway")


def most_targets(move: Move, boosts: tuple[Boost, ...] = ()) -> int:
    """0 is any number."""
    most = move.compiled.most_targets
    added = [(modifier, 0) for modifier in plan_of(move).roll_modifiers]
    added += [(modifier, boost.spent) for boost in boosts for modifier in boost.move.modifiers]
    for modifier, spent in added:
        if most and modifier.kind is MORE_TARGETS:
            most += _more_targets(modifier.amount.text, spent)
    return most


def buys_targets(boost: Boost) -> bool:
    return any(each.kind is MORE_TARGETS and "spent" in each.amount.stats for each in boost.move.modifiers)


def _more_targets(amount: str, spent: int) -> int:
    """Any number, if that cannot be known yet."""
    if amount.isdigit():
        return int(amount)
    if spent and stats(amount) == {"spent"}:
        return max(0, dice_of(amount, lambda _: spent).bonus)
    return limits.SCENE


def lacks_spellcast(part: Part, owner: Creature, rules: Rules) -> bool:
    """Whether it rolls or reads a Spellcast trait that its owner does not have."""
    if owner.adversary or owner.build.spellcast:
        return False
    return rules.rolls_to_hit and compile_part(part).needs_spellcast


def refuse(refusal: NotAllowed | None) -> None:
    if refusal is not None:
        raise refusal
