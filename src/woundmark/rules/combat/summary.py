"""An ability as plain numbers, for odds, with whatever those leave out named."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, RandomDice
from woundmark.errors import NotAllowed
from woundmark.rules.combat.actions import attack_power, nobody
from woundmark.rules.combat.asking import dice_for, holds, reads_target, rolls_dice
from woundmark.rules.combat.declaring import pack_size
from woundmark.rules.combat.effects import follows
from woundmark.rules.combat.fight import ESCAPED, FAILED, PASSED, Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Mod, Power
from woundmark.rules.combat.plans import Aim, Blow, plan_of
from woundmark.rules.combat.prices import least_spent
from woundmark.rules.combat.saves import difficulty_of
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.rules.model.amounts import SCENE, VITALS, Term, has_dice, terms
from woundmark.rules.model.attack import AGAINST_ROLL, Attack, Case, Landing
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Check, Hit
from woundmark.rules.model.parts import (
    AIMING,
    DAMAGING,
    SEVERITIES,
    Choice,
    Damage,
    Give,
    Modify,
    Part,
    Save,
    Stat,
    Test,
)
from woundmark.rules.model.scene import Scene
from woundmark.text import in_range

_NUMBERS: tuple[Stat, ...] = ("reroll low", "reroll damage", "ones count", "explode", "times", "half damage")
_UNKNOWN = ("hp dealt", "slots used", "slots destroyed", "roll total", "hope die", "fear die", "that many", *SCENE)
_OF_ATTACKING = ("acts", "rolls", "attacks", "hits", "misses", "deals damage")


def attack_of(
    rules: Rules,
    creature: Creature,
    name: str | None = None,
    *,
    advantage: int = 0,
    group: int | None = None,
    target: Creature | None = None,
    scene: Iterable[Creature] = (),
) -> Attack:
    """An attack or any harmful ability as it rolls now: with Proficiency, standing bonuses, a horde's weaker dice.

    With a `target`, what tests that creature counts as it now stands. With none, it is named as left out.
    An ability that is made as a group counts the pack that stands in the `scene`, unless `group` says how many.
    """
    fight = Fight(rules, _scene(creature, target), RandomDice(0), record=False)
    power = attack_power(fight.fighters[0], name)
    if group is None:
        standing = [each for each in scene if each.is_fighting and each.adversary == creature.adversary]
        group = pack_size(creature, standing) if creature.minion and plan_of(power).as_group else 1
    if in_range(group, "A group", 1, limits.SCENE) > 1 and not creature.minion:
        raise NotAllowed(f"Only Minions attack as a group, and {creature.name} is not one.")
    return _Summary(fight, power, fight.fighters[1] if target else None, group).attack(advantage)


def modifier_of(aim: Aim) -> Dice:
    """All that is added to a roll."""
    return Dice(tuple(pool for dice in aim.dice for pool in dice.pools), aim.bonus + sum(d.bonus for d in aim.dice))


def is_foreseen(tests: Sequence[Test], amount: str = "1", *, other_known: bool = False) -> bool:
    """Whether these tests and this amount can be read before anything is rolled, with no scene around."""
    read = _terms(tests, amount)
    if not other_known and (any(map(reads_target, tests)) or any(term.of_target for term in read)):
        return False
    return not (any(map(rolls_dice, tests)) or any(term.stat in _UNKNOWN for term in read))


def changes(parts: Iterable[Part], stats: frozenset[str]) -> bool:
    """Whether any of these parts, or of the conditions that they give, modifies one of `stats`."""
    effects = [effect for part in parts for effect in part.every_effect()]
    given = [part for effect in effects if isinstance(effect, Give) for part in effect.parts]
    return any(isinstance(e, Modify) and e.stat in stats for e in effects) or bool(given and changes(given, stats))


def _terms(tests: Sequence[Test], amount: str) -> list[Term]:
    amounts = [amount, *(word for test in tests if test.kind == "compare" for word in test.words[::2])]
    return [term for each in amounts if each not in SEVERITIES for term in terms(each)]


def _scene(creature: Creature, target: Creature | None) -> Scene:
    """Ids are kept where they can be, since a condition knows its giver by one."""
    creature = replace(creature, id=creature.id or -1)
    if target is None:
        return Scene((creature,))
    return Scene((creature, target if target.id not in (0, creature.id) else replace(target, id=-2)))


class _Summary:
    """One power, read once for each way that its rolls can go."""

    def __init__(self, fight: Fight, power: Power, other: Fighter | None, group: int) -> None:
        self.fight, self.other, self.group = fight, other, group
        self.unplayed: list[str] = []  # the names of abilities
        self.asides: list[str] = []  # what this ability itself does besides
        parts = [each for each in power.kit.powers if each.holder is power.holder and each.harms]
        self.asides += ["other options"] * bool(parts[1:] and power.origin != "standard")
        damaging = [each for each in (power, *parts) if plan_of(each).damages]
        self.power = power = damaging[0] if damaging else self._option(power)
        self.plan = plan_of(power)
        deed = Deed(power.owner, power, spent=least_spent(power), hits=1)
        self.moment = Moment(deed, other or nobody(fight), power.tags, range=self.plan.range)

    def attack(self, advantage: int) -> Attack:
        power, plan, part = self.power, self.plan, self.power.part
        rolls = self.fight.rules.rolls_to_hit and part.roll is not None
        duality, aim, save = rolls and not power.owner.adversary, self._aim(), self._save(rolls)
        landings = [each for each in get_args(Landing) if each == "hit" or (rolls and (duality or each != "fear"))]
        dealt = {
            (landing, saved): self._dealt(landing, saved, duality, rolls)
            for landing in sorted(landings, key=lambda each: each != "hit")
            for saved in ((FAILED, PASSED, ESCAPED) if save and landing != "miss" else (FAILED,))
        }
        if (usual := next(filter(None, dealt.values()), None)) is None:
            raise NotAllowed(f"{power.name} deals no damage as things stand: what it tests does not hold.")
        hit, damage, twists = usual
        modifier = modifier_of(aim)
        attack = Attack(
            damage,
            (str(modifier) if modifier.pools else modifier.bonus) if rolls else None,
            power.name * (power.name != UNNAMED_ATTACK),
            part.reach.most or 1,
            hit.direct,
            hit.lose_slot,
            plan.aspect,
            duality,
            advantage + aim.edge,
            part.roll.difficulty if part.roll and rolls else 0,
            save,
            twists + _twists_of(aim, hit),
            tags=tuple(sorted(power.tags)),
            range=plan.range,
        )
        cases = []
        for (landing, saved), found in dealt.items():
            if found and found[0] != hit:  # odds follow one kind of hit
                self.asides.append("another kind of damage on some rolls")
            elif found != (usual if attack.lands_on(landing, saved) else None):
                cases.append(Case(landing, saved, *(found[1:] if found else ("", ()))))
        return replace(attack, cases=tuple(cases), left_out=self._left_out())

    def _option(self, power: Power) -> Power:
        """With the first choice that deals damage made."""
        choices = [effect for effect in power.part.effects if isinstance(effect, Choice)]
        for option in (option for choice in choices for option in choice.options):
            if any(isinstance(effect, Damage) for effect in option):
                self.asides.append("other options")
                effects = (*(effect for effect in power.part.effects if effect not in choices), *option)
                return Power(power.kit, power.holder, replace(power.part, effects=effects), power.place)
        raise NotAllowed(f"{power.name} has no damage of its own to give odds of.")

    def _counts(self, mod: Mod, moment: Moment) -> bool:
        if not is_foreseen(mod.tests, mod.amount, other_known=self.other is not None):
            self._omit(mod.power)
            return False
        if any(term.of_target and term.stat in VITALS for term in _terms(mod.tests, mod.amount)):
            self.unplayed.append(f"{mod.power.name} (as the target's wounds change)")
        return holds(self.fight, mod.tests, mod.power, self.other, moment)

    def _omit(self, power: Power) -> None:
        if power.name == self.power.name:
            self.asides.append("what depends on its target, the dice or the scene")
        else:
            self.unplayed.append(power.name)

    def _dice(self, amount: str, power: Power) -> Dice:
        return dice_for(self.fight, amount, power, self.other, self.moment)

    def _aim(self) -> Aim:
        aim = self.plan.aim
        for mod in self.plan.aiming:
            if mod.stat == "reroll":
                self._omit(mod.power)
            elif self._counts(mod, self.moment):
                aim = aim.plus(mod.stat, self._dice(mod.amount, mod.power))
        return aim

    def _save(self, rolls: bool) -> Save | None:
        if (save := self.power.part.save) is None:
            return None
        if rolls and (save.difficulty == AGAINST_ROLL or not (save.difficulty or self.power.owner.adversary)):
            return replace(save, difficulty=AGAINST_ROLL)
        if save.difficulty and (has_dice(save.difficulty) or not is_foreseen((), save.difficulty, other_known=True)):
            raise NotAllowed(f"The Difficulty of {self.power.name}'s reaction roll is not known beforehand.")
        return replace(save, difficulty=str(difficulty_of(self.fight, self.moment.deed, save, self.moment)))

    def _dealt(
        self, landing: Landing, saved: int, duality: bool, rolls: bool
    ) -> tuple[Hit, str, tuple[Modify, ...]] | None:
        """The kind of hit, its damage and what changes that, when the rolls go this way."""
        check = Check(0, landing == "critical", duality and landing != "fear", landing == "fear") if rolls else None
        landed, save = landing != "miss", self.power.part.save
        moment = replace(self.moment, check=check, landed=landed, success=landed and bool(self.power.part.roll))
        moment.saved = saved
        halves = saved == PASSED and save is not None and save.half
        damages = [damage for damage in self.plan.damages if halves or follows(damage, moment)]
        for damage in damages:
            known = is_foreseen(damage.tests, damage.amount, other_known=self.other is not None)
            if not known:
                self._omit(self.power)
            unsure = not is_foreseen(damage.tests, other_known=self.other is not None)
            if damage is damages[-1] if unsure else holds(self.fight, damage.tests, self.power, self.other, moment):
                blow = self.plan.blow(damage, tuple(mod for mod in self.plan.damaging if self._counts(mod, moment)))
                return blow.hit, *self._numbers(blow)
        return None

    def _numbers(self, blow: Blow) -> tuple[str, tuple[Modify, ...]]:
        type = blow.hit.type or ""
        if blow.hit.severity is not None:
            return f"{blow.hit.severity} {type}".strip(), ()
        more = sum(self._dice(mod.amount, mod.power).bonus for mod in blow.live)
        dice = blow.shaped(self._dice(blow.amount, blow.source), self.power, more)
        dice = dice.times(self.group) if self.group > 1 else dice
        twists = [Modify(stat, str(blow.numbers[stat])) for stat in _NUMBERS if stat in blow.numbers]
        for mod, _ in blow.extras:
            if not is_foreseen((), mod.amount, other_known=self.other is not None):
                self._omit(mod.power)
            extra = self._dice(mod.amount, mod.power)
            apart = not self.fight.rules.mixed_types and mod.words not in ((), (type,))
            if extra.pools or apart:  # rerolls and advantage change only the main dice
                twists.append(Modify("damage", str(extra), mod.words if apart else ()))
            else:
                dice = Dice(dice.pools, dice.bonus + extra.bonus)
        return f"{dice} {type}".strip(), tuple(twists)

    def _left_out(self) -> tuple[str, ...]:
        power, plan, kit = self.power, self.plan, self.power.kit
        asides = ["other effects"] * bool(plan.riders) + ["its price or limit"] * plan.pays + self.asides
        names = [*self.unplayed, *(each.name for happening in _OF_ATTACKING for each in kit.ears.get(happening, ()))]
        for ability in kit.creature.abilities:
            # Boosts, stances that are off, and actions that would strengthen a later attack.
            idle = [p for p in ability.parts if p.kind not in ("passive", "stance", "defense") or not ability.on]
            own = [*(each.part for each in plan.unasked), power.part]
            idle = [p for p in idle if p not in own and not p.damage and not (p.roll and p.is_attack)]
            if ability.name == power.name:
                asides += ["what is only text"] * bool(ability.left)
            elif (ability.on or ability.is_stance) and (ability.left or changes(idle, AIMING | DAMAGING)):
                names.append(ability.name)
        names += [each.name for each in kit.powers if each.part.kind == "boost" and each not in plan.unasked]
        own_name = [f"{power.name} ({', '.join(dict.fromkeys(asides))})"] * bool(asides)
        return tuple(f"{power.owner.name}'s {name}" for name in dict.fromkeys(own_name + names))


def _twists_of(aim: Aim, hit: Hit) -> tuple[Modify, ...]:
    numbers: dict[Stat, int] = {
        "halve evasion": aim.halves_evasion,
        "never misses": aim.sure,
        "hope die": aim.hope_die,
        "fear die": aim.fear_die,
        "no evasion": hit.no_evasion,
    }
    least = [Modify("least", words=(str(hit.least),))] if hit.least else []
    return (*(Modify(stat, str(int(number))) for stat, number in numbers.items() if number), *least)
