"""Rolling each pool of a use's damage, once for all its targets."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, Roll, Roller, roll
from woundmark.rules.engine.compiled.damage_terms import DamageTerms, critical_bonus
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact, MoveUse
from woundmark.rules.model.modifiers import DAMAGE_INSTEAD, REROLL_DAMAGE, ROLLS_ON
from woundmark.rules.model.rolls import NamedRoll


class RolledDamage:
    def __init__(self, dice: Dice, total: int, faces: list[list[int]], further: int = 0) -> None:
        self.dice = dice
        self.total = total
        self.faces = faces
        self._further = further  # the sides of the dice that explosions added

    @property
    def critical_bonus(self) -> int:
        return critical_bonus(self.dice) + self._further


class DamageRoll:
    """The dice that one use has rolled. A further target meets the same faces."""

    def __init__(self, fight: Fight, use: MoveUse) -> None:
        self.fight = fight
        self.use = use
        self.has_told_critical = False
        self._rolled: dict[object, RolledDamage] = {}

    def main(self, terms: DamageTerms, impact: Impact) -> RolledDamage:
        dice = main_dice(terms, impact, impact.target)
        if not self.fight.rolls_to_hit:
            return self._with_advantage(dice, terms, impact.advantage)
        if self.fight.log and DAMAGE_INSTEAD in terms.behind and dice not in self._rolled:
            self.fight.log.say(self.use.actor, "instead", feature=terms.source.name)
        return self.once(dice, dice, "", terms)

    def bonus(self, modifier: OwnedModifier, impact: Impact) -> RolledDamage:
        dice = modifier.dice(impact.target, impact)
        key, name = (modifier.move, modifier.amount.text, dice), modifier.move.name
        at_maximum = self.use.declaration.at_maximum
        if modifier.move.modifies(ROLLS_ON) and dice.pools and key not in self._rolled and not at_maximum:
            self._rolled[key] = self._rolled_on(dice, name)
        is_its_own = name == self.use.move.name
        label = modifier.words[0] if is_its_own and modifier.words else ""  # an attack's further type
        return self.once(key, dice, name, None, label)

    def once(
        self, key: object, dice: Dice, name: str, terms: DamageTerms | None = None, label: str = ""
    ) -> RolledDamage:
        """Roll, unless this was rolled for another target. `name` is that of a bonus, and `terms` of the main dice."""
        rolled = self._rolled.get(key)
        if rolled is not None:
            return rolled
        if self.use.declaration.at_maximum:
            return self._at_maximum(dice, label or name)
        result = roll(dice, self._roller(dice, name, terms))
        self._say(result, label or name, terms)
        if terms is not None and terms.changes.any and dice.pools:
            rolled = self._changed(terms, result)
        else:
            rolled = RolledDamage(dice, result.total, result.faces)
        self._rolled[key] = rolled
        return rolled

    def _at_maximum(self, dice: Dice, name: str) -> RolledDamage:
        log, shown = self.fight.log, f"{dice} at its maximum = {dice.max}" if dice.pools else str(dice)
        if log and name:
            log.say(self.use.actor, "damage_bonus", feature=name, roll=shown)
        elif log:
            log.say(self.use.actor, "damage_roll", roll=shown)
        return RolledDamage(dice, dice.max, [])

    def _rolled_on(self, dice: Dice, name: str) -> RolledDamage:
        """Its last pool grows until a die is lower than the one before."""
        use, pool = self.use, dice.pools[-1]
        first = roll(dice, self._roller(dice, name, None))
        faces = list(first.faces[-1])
        roller = self.fight.roller(
            f"reroll {use.actor.id} {name}", use.is_declared, "more damage dice", use.actor, name
        )
        while len(faces) < 2 or (faces[-1] >= faces[-2] and pool.sides > 1 and len(faces) < limits.DICE):
            faces += roller.faces(1, pool.sides)
        grown = Dice((*dice.pools[:-1], pool.resized(len(faces))), dice.bonus)
        result = Roll(grown, [*first.faces[:-1], faces], first.total + pool.sign * sum(faces[pool.count :]))
        self._say(result, name, None)
        return RolledDamage(grown, result.total, result.faces)

    def _roller(self, dice: Dice, name: str, terms: DamageTerms | None) -> Roller:
        log, use = self.fight.log, self.use
        if log is None:
            return self.fight.dice
        if name:
            named = NamedRoll("added damage", use.actor.id, name, dice)
        else:
            named = NamedRoll("damage", use.actor.id, use.move.name, dice)
        if terms is not None:
            is_direct = terms.hit.direct or use.declaration.direct
            named = replace(named, type=use.declaration.type or terms.type, direct=is_direct)
        return log.roller(f"damage {use.actor.id} {name}", use.is_declared, named)

    def _with_advantage(self, dice: Dice, terms: DamageTerms, advantage: int) -> RolledDamage:
        """Advantage changes the number of dice. The most that anyone faces are rolled, and others use the first."""
        mine = self.fight.mechanics.damage_dice(dice, advantage)
        rolled = self.once(dice, mine, "", terms)
        unused: list[int] = []
        if len(rolled.faces) > len(mine.pools):
            unused = rolled.faces[0]
        elif rolled.faces and not terms.changes.any:
            unused = rolled.faces[0][mine.pools[0].count :]
        return RolledDamage(rolled.dice, rolled.total - sum(unused), rolled.faces) if unused else rolled

    def _say(self, result: Roll, name: str, terms: DamageTerms | None) -> None:
        log, actor = self.fight.log, self.use.actor
        if log is None:
            return
        if name and (result.dice.pools or result.dice.bonus):
            log.say(actor, "damage_bonus", feature=name, roll=str(result))
        elif result.dice.pools or (terms is not None and terms.bonuses):
            log.whisper(not actor.id, actor if actor.id else None, "damage_roll", roll=str(result))

    def _changed(self, terms: DamageTerms, first: Roll) -> RolledDamage:
        """With the first pool rerolled, exploded and recounted."""
        use, pool, changes = self.use, first.dice.pools[0], terms.changes
        roller = self.fight.roller(f"reroll {use.actor.id}", use.is_declared, "more damage dice", use.actor)
        rerolled_by = terms.behind.get(REROLL_DAMAGE)
        is_forced = any(boost.move.name == rerolled_by and boost.move.compiled.is_defense for boost in use.boosts)
        faces = first.faces[0]
        for highest in changes.rerolls(pool.sides, is_forced):
            faces = [roller.faces(1, pool.sides)[0] if face <= highest else face for face in faces]
        further = _explode(roller, faces.count(pool.sides), pool.sides) if changes.explodes(pool.sides) else []
        faces = [changes.ones_count if face == 1 else face for face in faces + further]

        kept_before = sorted(first.faces[0], reverse=not pool.lowest)[: pool.keep]
        kept = sorted(faces, reverse=not pool.lowest)[: pool.keep + len(further)]
        total = first.total + pool.sign * (sum(kept) - sum(kept_before))
        if self.fight.log and faces != first.faces[0]:
            self.fight.log.say(use.actor, "dice_changed", faces=str(faces), damage=total)
        return RolledDamage(first.dice, total, [faces, *first.faces[1:]], len(further) * pool.sides)


def main_dice(terms: DamageTerms, impact: Impact, target: Fighter | None) -> Dice:
    """The weapon's dice, or those that take their place, for all who strike as one."""
    dice = terms.steady_dice
    if dice is None:
        more = sum([modifier.value(target, impact) for modifier in terms.changing_proficiency])
        dice = terms.shaped(terms.amount.dice(terms.source, target, impact), more)
    return dice.times(impact.use.group) if impact.use.group > 1 else dice


def _explode(roller: Roller, count: int, sides: int) -> list[int]:
    faces: list[int] = []
    while count and len(faces) < limits.DICE:
        further = roller.faces(count, sides)
        faces += further
        count = further.count(sides)
    return faces
