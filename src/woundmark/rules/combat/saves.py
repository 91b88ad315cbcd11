"""The reaction rolls that a deed's targets make against it."""

from woundmark.errors import NotAllowed
from woundmark.rules.combat import boosts
from woundmark.rules.combat.asking import amount_of
from woundmark.rules.combat.fight import ESCAPED, FAILED, PASSED, Deed, Fight, Moment
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.rolls import aim_of, judge_roll, roller_of
from woundmark.rules.model.parts import Save
from woundmark.rules.model.steps import StepKind, step

_TOLD: dict[int, StepKind] = {FAILED: "not_saved", PASSED: "saved", ESCAPED: "escaped"}


def roll_saves(fight: Fight, deed: Deed, save: Save, moments: list[Moment]) -> None:
    """Each target that was hit rolls, unless the GM has said how it went."""
    for moment in moments:
        if not moment.landed:
            continue
        target = moment.target
        if deed.verdicts and target.id in deed.verdicts:
            moment.saved = deed.verdicts[target.id]
            if fight.log:
                moment.told += (step(_TOLD[moment.saved]),)
        else:
            _roll(fight, deed, save, moment)


def difficulty_of(fight: Fight, deed: Deed, save: Save, moment: Moment) -> int:
    """With none in its text, that of whoever caused it: an adversary's own, or a character's roll."""
    if save.difficulty:
        return amount_of(fight, save.difficulty, deed.power, moment.target, moment)
    if not deed.actor.adversary and moment.check:
        return moment.check.total
    if (own := deed.actor.kit.sheet.evasion) is None:
        raise NotAllowed(f"{deed.actor.name} has no Difficulty for the reaction roll. Put one on its sheet.")
    return own


def _roll(fight: Fight, deed: Deed, save: Save, moment: Moment) -> None:
    target, difficulty = moment.target, difficulty_of(fight, deed, save, moment)
    trait = max(save.traits, key=target.kit.reading) if save.traits[1:] else "".join(save.traits)
    power = roller_of(target, trait, reaction=True)
    reaction = Deed(target, power, own=False)
    own = Moment(reaction, deed.actor, power.tags)
    if deed.saving:
        reaction.lent = tuple(lent for lent in deed.saving if lent.target is target)
        boosts.before_roll(fight, reaction, [own])
    if fight.log:
        fight.log.start()
    judge_roll(
        fight, reaction, [own], [aim_of(fight, reaction, plan_of(power), own)], [difficulty], f"save {target.id}"
    )
    assert own.check
    moment.saved = ESCAPED if own.check.critical and not target.adversary else PASSED if own.success else FAILED
    if fight.log:
        fight.log.say(target, _TOLD[moment.saved], difficulty=difficulty)
    for lent in reaction.lent:
        if lent in own.boosts:
            boosts.settle(fight, lent, own)
