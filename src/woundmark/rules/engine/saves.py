"""The reaction rolls that a move's targets make against it."""

from woundmark.errors import NotAllowed
from woundmark.rules.engine import boosts, narration
from woundmark.rules.engine.compiled.amounts import compile_amount
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.compiled.roll_terms import FAILED
from woundmark.rules.engine.judging import RollAgainst
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.rolls import make_roll, terms_against
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Declaration, Impact, MoveUse
from woundmark.rules.model.modifiers import TARGET_FAILS, TARGETS_ROLL
from woundmark.rules.model.parts import Save
from woundmark.rules.model.steps import step


def roll_saves(fight: Fight, save: Save, impacts: list[Impact]) -> None:
    """Each target that was hit rolls, unless the GM has said how it went."""
    for impact in impacts:
        if not impact.landed:
            continue
        said = impact.use.declaration.saves.get(impact.target.id)
        modifiers = _save_modifiers(impact)
        if said is None and any(modifier.kind is TARGET_FAILS for modifier in modifiers):
            said = FAILED
        if said is None:
            _roll_save(fight, save, impact, modifiers)
        else:
            impact.saved = said
            impact.told += (step(narration.SAVES[said]),)


def save_difficulty(save: Save, impact: Impact) -> int:
    """With none in its text, that of whoever caused it: an adversary's own, or a character's roll."""
    actor = impact.use.actor
    if save.difficulty:
        return compile_amount(save.difficulty).value(impact.use.move, impact.target, impact)
    if not actor.adversary and impact.check is not None:
        return impact.check.total
    difficulty = actor.moveset.sheet.evasion
    if difficulty is None:
        raise NotAllowed(f"{actor.name} has no Difficulty for the reaction roll. Put one on its sheet.")
    return difficulty


def reaction_roll(save: Save, impact: Impact) -> Impact:
    """The target's roll, before it is made. With a choice of traits, the better counts."""
    moveset = impact.target.moveset
    trait = max(save.traits, key=moveset.reading, default="")
    use = MoveUse(impact.use.fight, moveset.bare_roll(trait, reaction=True), is_declared=False)
    use.forced_by = impact.use.move.name
    use.boosts = tuple([boost for boost in impact.use.save_boosts if boost.target is impact.target])
    total = impact.use.declaration.save_totals.get(impact.target.id)
    if total is not None:
        use.declaration = Declaration()
        use.declaration.roll = total
    return Impact(use, impact.use.actor)


def _save_modifiers(impact: Impact) -> list[OwnedModifier]:
    """What the move, and its boosts, do to this target's roll."""
    modifiers = list(plan_of(impact.use.move).save_modifiers)
    for boost in impact.boosts:
        modifiers += [modifier for modifier in boost.move.modifiers if modifier.kind.whose is TARGETS_ROLL]
    return [modifier for modifier in modifiers if modifier.applies(impact.target, impact)]


def _roll_save(fight: Fight, save: Save, impact: Impact, modifiers: list[OwnedModifier]) -> None:
    difficulty = save_difficulty(save, impact)
    own = reaction_roll(save, impact)
    boosts.before_roll(fight, own.use, [own])
    if fight.log:
        fight.log.start()
    judged = RollAgainst(own, terms_against(own), difficulty)
    for modifier in modifiers:
        judged.terms.add(modifier.kind, modifier.dice(impact.target, impact))
    make_roll(fight, own.use, [judged], f"save {impact.target.id}")
    assert own.check is not None
    impact.saved = judged.terms.as_a_save(own.check, own.success)
    if fight.log:
        fight.log.say(impact.target, narration.SAVES[impact.saved], difficulty=difficulty)
    for boost in own.use.boosts:
        if boost in own.boosts:
            boosts.pay_once(fight, boost, own)
