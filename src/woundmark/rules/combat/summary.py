"""An ability as plain numbers, for odds, with whatever those leave out named."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Damage, Dice, RandomDice
from woundmark.errors import NotAllowed
from woundmark.rules.combat.actions import attack_power, nobody
from woundmark.rules.combat.asking import amount_of, dice_for, holds, reads_target, rolls_dice
from woundmark.rules.combat.fight import Deed, Fight, Moment
from woundmark.rules.combat.fighter import Mod
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.rules.model.attack import Attack
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Modify
from woundmark.rules.model.scene import Scene
from woundmark.text import in_range

_TWISTS = ("reroll low", "ones count", "explode", "times", "half damage", "no evasion")


def attack_of(
    rules: Rules,
    creature: Creature,
    name: str | None = None,
    *,
    advantage: int = 0,
    group: int = 1,
    target: Creature | None = None,
) -> Attack:
    """An attack or any harmful ability as it rolls now: with Proficiency, standing bonuses, a horde's weaker dice.

    With a `target`, what tests that creature counts as it now stands. With none, it is named as left out.
    """
    fight = Fight(rules, Scene(tuple(replace(c, id=id) for id, c in enumerate(filter(None, (creature, target)), 1))), RandomDice(0), record=False)  # fmt: skip
    actor, other = fight.fighters[0], fight.fighters[1] if target else None
    power = attack_power(actor, name)
    plan, part = plan_of(power), power.part
    if not plan.damages:
        raise NotAllowed(f"{power.name} has no damage of its own to give odds of.")
    if in_range(group, "A group", 1, limits.SCENE) > 1 and not creature.minion:
        raise NotAllowed(f"Only Minions attack as a group, and {creature.name} is not one.")
    moment = Moment(Deed(actor, power, spent=least_spent(power)), other or nobody(fight), power.tags, range=plan.range)
    left_out = [power.name + "'s other effects"] * bool(plan.riders or plan.damages[1:])

    def counts(mod: Mod) -> bool:
        if any(t.kind == "result" or rolls_dice(t) or (reads_target(t) and other is None) for t in mod.tests):
            left_out.append(mod.power.name)
            return False
        return holds(fight, mod.tests, mod.power, other, moment)

    aim = plan.aim
    for mod in filter(counts, plan.aiming):
        aim = aim.plus(mod.stat, dice_for(fight, mod.amount, mod.power, other, moment))
    blow = plan.blow(plan.damages[0], tuple(filter(counts, plan.damaging)))
    twists = [Modify(stat, str(blow.numbers[stat])) for stat in _TWISTS if stat in blow.numbers]  # type: ignore[arg-type]
    twists += [Modify("instead", blow.amount)] if blow.hit.severity else []
    twists += [Modify("least", words=(str(blow.hit.least),))] if blow.hit.least else []
    flags = {"halve evasion": aim.halves_evasion, "never misses": aim.sure, "hope die": aim.hope_die, "fear die": aim.fear_die}  # fmt: skip
    twists += [Modify(stat, str(int(value))) for stat, value in flags.items() if value]  # type: ignore[arg-type]
    more = sum(amount_of(fight, mod.amount, mod.power, other, moment) for mod in blow.live)
    dice = Dice((), 1) if blow.hit.severity else blow.shaped(dice_for(fight, blow.amount, blow.source, other, moment), power, more)  # fmt: skip
    dice = dice.times(group) if group > 1 else dice
    for mod in () if blow.hit.severity else blow.extras:
        extra = dice_for(fight, mod.amount, mod.power, other, moment)
        if mod.words and mod.words[0] != blow.type and not rules.mixed_types:
            twists.append(Modify("damage", str(extra), mod.words))
        else:
            dice = Dice(dice.pools + extra.pools, dice.bonus + extra.bonus)
    modifier = Dice(tuple(p for each in aim.dice for p in each.pools), aim.bonus + sum(each.bonus for each in aim.dice))
    rolls, save = rules.rolls_to_hit and part.roll is not None, part.save
    if save and not save.difficulty and creature.adversary:
        save = replace(save, difficulty=str(creature.evasion or 0))
    others = [p.name for p in actor.kit.powers if p.part.kind == "boost" and p not in plan.unasked]
    others += [p.name for each in ("hits", "deals damage", "attacks") for p in actor.kit.ears.get(each, ()) if p.harms]
    return Attack(
        str(Damage(dice, blow.hit.type)),
        (str(modifier) if modifier.pools else modifier.bonus) if rolls else None,
        power.name * (power.name != UNNAMED_ATTACK),
        part.reach.most or 1,
        blow.hit.direct,
        blow.hit.lose_slot,
        plan.aspect,
        rolls and not creature.adversary,
        advantage + aim.edge,
        part.roll.difficulty if part.roll else 0,
        save,
        tuple(twists),
        tuple(dict.fromkeys(left_out + others)),
    )
