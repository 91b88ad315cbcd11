"""Rolling each pool of a deed's damage, once for all its targets."""

from functools import lru_cache

from woundmark import limits
from woundmark.dice import Dice, Roll, Roller, roll
from woundmark.rules.combat.asking import amount_of, dice_for
from woundmark.rules.combat.fight import Deed, Fight, Moment
from woundmark.rules.combat.fighter import Mod
from woundmark.rules.combat.plans import Blow

# What was rolled: its total, what a critical would add, and its faces.
Rolled = tuple[int, int, list[list[int]]]


@lru_cache(maxsize=1024)
def critical_bonus(damage: Dice) -> int:
    """The dice's maximum. Flat damage gains nothing."""
    return max(0, damage.max - damage.bonus)


def roll_main(fight: Fight, deed: Deed, blow: Blow, moment: Moment, rolled: dict[object, Rolled]) -> Rolled:
    if (dice := blow.dice) is None:
        more = sum(amount_of(fight, mod.amount, mod.power, moment.target, moment) for mod in blow.live)
        dice = blow.shaped(dice_for(fight, blow.amount, blow.source, moment.target, moment), deed.power, more)
    if deed.group > 1:
        dice = dice.times(deed.group)
    if fight.rules.rolls_to_hit:
        if fight.log and "instead" in blow.names and dice not in rolled:
            fight.log.say(deed.actor, "instead", feature=blow.source.name)
        return roll_once(fight, deed, rolled, dice, dice, "", blow)
    # Advantage changes the number of dice. The most that anyone faces are rolled, and the rest use the first of those.
    mine = fight.mechanics.damage_dice(dice, moment.edge)
    total, most, faces = roll_once(fight, deed, rolled, dice, mine, "", blow)
    if len(faces) > len(mine.pools):
        return total - sum(faces[0]), most, faces
    return total - sum(faces[0][mine.pools[0].count :]) if faces and not blow.twisted else total, most, faces


def roll_extra(
    fight: Fight, deed: Deed, mod: Mod, dice: Dice | None, moment: Moment, rolled: dict[object, Rolled]
) -> Rolled:
    dice = dice or dice_for(fight, mod.amount, mod.power, moment.target, moment)
    return roll_once(fight, deed, rolled, (mod.power, mod.amount, dice), dice, mod.power.name)


def roll_once(
    fight: Fight, deed: Deed, rolled: dict[object, Rolled], key: object, dice: Dice, name: str, blow: Blow | None = None
) -> Rolled:
    """Roll, unless this was rolled for another target. `name` is that of a bonus."""
    if (found := rolled.get(key)) is not None:
        return found
    if not (dice.pools or fight.log):
        return dice.bonus, 0, []
    roller = fight.roller(f"damage {deed.actor.id} {name}", deed.own) if fight.log else fight.dice
    result, most = roll(dice, roller), critical_bonus(dice)
    if fight.log and name and (dice.pools or dice.bonus):
        fight.log.say(deed.actor, "damage_bonus", feature=name, roll=str(result))
    elif fight.log and (dice.pools or (blow and blow.extras)):
        fight.log.whisper(not deed.actor.id, deed.actor if deed.actor.id else None, "damage_roll", roll=str(result))
    if blow and blow.twisted and dice.pools:
        result, more = _twisted(fight, deed, blow, result)
        most += more
    found = rolled[key] = result.total, most, result.faces
    return found


def _twisted(fight: Fight, deed: Deed, blow: Blow, first: Roll) -> tuple[Roll, int]:
    """The first pool after rerolls and further dice, and the sides of those further dice."""
    pool, numbers = first.dice.pools[0], blow.numbers
    faces, roller = list(first.faces[0]), fight.roller(f"reroll {deed.actor.id}", deed.own)
    forced = any(n.power.name == blow.names.get("reroll damage") and n.power.part.kind == "defense" for n in deed.lent)
    low = pool.sides if forced else pool.sides // 2 if "reroll damage" in numbers else 0
    for limit in (numbers.get("reroll low", 0), low):
        faces = [roller.faces(1, pool.sides)[0] if face <= limit else face for face in faces]
    further = _exploded(roller, faces.count(pool.sides), pool.sides) if "explode" in numbers and pool.sides > 1 else []
    faces = [numbers.get("ones count", 1) if face == 1 else face for face in faces + further]
    kept = sorted(faces, reverse=not pool.lowest)[: pool.keep + len(further)]
    before = sorted(first.faces[0], reverse=not pool.lowest)[: pool.keep]
    result = Roll(first.dice, [faces, *first.faces[1:]], first.total + pool.sign * (sum(kept) - sum(before)))
    if fight.log and faces != first.faces[0]:
        fight.log.say(deed.actor, "dice_changed", faces=str(faces), damage=result.total)
    return result, len(further) * pool.sides


def _exploded(roller: Roller, count: int, sides: int) -> list[int]:
    faces: list[int] = []
    while count and len(faces) < limits.DICE:
        faces += (new := roller.faces(count, sides))
        count = new.count(sides)
    return faces
