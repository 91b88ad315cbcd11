"""An ability as an `Attack`: the engine's terms for it, read once for each way that its rolls can go."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.dice import RandomDice
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import (
    FAILED,
    SAVE_RESULTS,
    DealDamage,
    Decider,
    Fight,
    Fighter,
    Impact,
    Move,
    MoveUse,
    OwnedModifier,
    compile_amount,
    fits,
    least_spent,
    plan_of,
    save_difficulty,
)
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.rules.model.action import Action
from woundmark.rules.model.attack import AGAINST_ROLL, Attack, Case, Landing
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Check, Hit
from woundmark.rules.model.modifiers import MORE_TARGETS, OWN_DAMAGE, OWN_ROLL, Whose
from woundmark.rules.model.parts import Choice, Damage, Modify, Save
from woundmark.rules.model.scene import Scene
from woundmark.rules.summary.damage import twists_of_hit, written_damage
from woundmark.rules.summary.left_out import Omissions, is_foreseen, reads_wounds_of_target
from woundmark.rules.summary.roll import RollSummary
from woundmark.rules.table import (
    add_boosts,
    amount_spent,
    attack_named,
    check_group,
    lacks_spellcast,
    needs_an_amount,
    pack_size,
    why_barred,
)


def attack_of(
    rules: Rules,
    creature: Creature,
    name: str | None = None,
    *,
    advantage: int = 0,
    group: int | None = None,
    target: Creature | None = None,
    scene: Iterable[Creature] = (),
    boosts: Sequence[str] = (),
    spend: int | None = None,
) -> Attack:
    """An attack or any harmful ability as it rolls now: with Proficiency, standing bonuses, a horde's weaker dice.

    With a `target`, what tests that creature counts as it now stands. With none, it is named as left out.
    A companion's attack needs its ranger in the `scene`.
    An ability that is made as a group counts the pack that stands in the `scene`, unless `group` says how many.
    `boosts` are played with it, and `spend` is how much of a variable price is paid, or the face of a kept die.
    """
    scene = list(scene)
    rangers = [replace(each, id=each.id or -3) for each in scene if creature.is_companion_of(each)]
    fight = Fight(rules, Scene((*_scene_of(creature, target), *rangers)), RandomDice(0), Decider())
    move = attack_named(fight.fighters[0], name)
    if barred := why_barred(move):
        raise NotAllowed(str(barred))  # with nothing to overrule
    is_alone = False
    if group is None:
        allies = [each for each in scene if each.is_fighting and each.adversary == creature.adversary]
        group = pack_size(creature, allies) if plan_of(move).as_group else 1
        is_alone = plan_of(move).as_group and group == 1
    check_group(move, group)
    writer = _AttackWriter(fight, move, fight.fighters[1] if target else None, group)
    if boosts or spend is not None:
        writer.add_boosts(Action("attack", boosts=tuple(boosts), spend=spend))
    attack = writer.attack(advantage)
    if is_alone:
        rest = f"the rest of {creature.name}'s group (the scene has no others, so it attacks alone)"
        attack = replace(attack, left_out=(*attack.left_out, rest))
    if lacks_spellcast(writer.move.part, writer.move.striker.creature, rules):
        return replace(attack, left_out=(*attack.left_out, "Spellcast trait (the sheet has none, and it needs one)"))
    return attack


def _scene_of(creature: Creature, target: Creature | None) -> Scene:
    """Ids are kept where they can be, since a condition knows its giver by one."""
    creature = replace(creature, id=creature.id or -1)
    if target is None:
        return Scene((creature,))
    if target.id in (0, creature.id):
        target = replace(target, id=-2)
    return Scene((creature, target))


class _Dealt(NamedTuple):
    hit: Hit
    damage: str
    twists: tuple[Modify, ...]


class _AttackWriter:
    def __init__(self, fight: Fight, move: Move, target: Fighter | None, group: int) -> None:
        self.target = target
        self.omissions = Omissions()
        self.move = move = self._damaging_part(move)
        self.plan = plan_of(move)
        self.rolls = fight.rolls_to_hit and self.plan.rolls
        self.duality = self.rolls and self.plan.roll_terms.duality
        self.use = MoveUse(fight, move, least_spent(move))
        self.use.group, self.use.hits = group, 1
        self._struck = target or fight.nobody()

    def add_boosts(self, action: Action) -> None:
        """As the table would, so that what cannot be paid for, or does not fit, is refused in its words."""
        use = self.use
        if needs_an_amount(self.move):
            use.spent = amount_spent(self.move, action.spend)
        add_boosts(use.fight, use, action, [self._struck])
        moves = [self.move, *(boost.move for boost in use.boosts)]
        if action.spend is not None and not any(map(needs_an_amount, moves)):
            raise BadInput("Nothing here has a price to choose, so leave out what is spent.")
        self.omissions.boosts = moves[1:]

    def attack(self, advantage: int) -> Attack:
        move, plan = self.move, self.plan
        roll, save = self._roll(), self._save()
        dealt = {results: self._dealt(*results) for results in self._every_result()}
        usual = next(filter(None, dealt.values()), None)
        if usual is None:
            raise NotAllowed(f"{move.name} deals no damage as things stand: what it tests does not hold.")
        to_hit = str(roll.modifier) if roll.modifier.pools else roll.modifier.bonus
        attack = Attack(
            usual.damage,
            to_hit=to_hit if self.rolls else None,
            name="" if move.strikers_name_for_it == UNNAMED_ATTACK else move.strikers_name_for_it,
            targets=move.part.reach.most or 1,
            direct=usual.hit.direct,
            lose_slot=usual.hit.lose_slot,
            aspect=plan.aspect,
            duality=self.duality,
            advantage=advantage + roll.advantage,
            difficulty=plan.difficulty if self.rolls else 0,
            save=save,
            twists=usual.twists + roll.twists + twists_of_hit(usual.hit),
            tags=tuple(sorted(move.tags)),
            range=plan.range,
        )
        cases = self._unusual(attack, usual, dealt)
        return replace(attack, cases=cases, left_out=self.omissions.names(move))

    def _damaging_part(self, move: Move) -> Move:
        """The first of its options, or failing that of its ability's parts, that deals damage."""
        harmful = [each for each in move.moveset.moves if each.holder is move.holder and each.compiled.harms]
        if len(harmful) > 1 and move.origin != "standard":
            self.omissions.remarks.append("other options")
        choices = [effect for effect in move.part.effects if isinstance(effect, Choice)]
        always = [effect for effect in move.part.effects if not isinstance(effect, Choice)]
        options = [option for choice in choices for option in choice.options]
        damaging = next((option for option in options if any(isinstance(each, Damage) for each in option)), None)
        has_plain_damage = any(not damage.tests for damage in plan_of(move).damages)
        if damaging and not has_plain_damage:
            self.omissions.remarks.append("other options")
            return move.variant(replace(move.part, effects=(*always, *damaging)))
        for each in (move, *harmful):
            if plan_of(each).damages:
                return each
        raise NotAllowed(f"{move.name} has no damage of its own to give odds of.")

    def _roll(self) -> RollSummary:
        """The attacker's side of it. What its target adds is for the odds to ask of each target."""
        terms, impact = self.plan.roll_terms.copy(), self._impact()
        for modifier in self.plan.roll_modifiers + self._of_boosts(OWN_ROLL, impact):
            if self._counts(modifier, impact) and modifier.kind is not MORE_TARGETS:
                terms.add(modifier.kind, modifier.dice(self.target, impact))
        for modifier in self.plan.revisions + self.plan.save_modifiers:
            self._omit(modifier.move)
        return RollSummary.of(terms)

    def _save(self) -> Save | None:
        save = self.plan.save
        if save is None:
            return None
        is_against_its_roll = save.difficulty == AGAINST_ROLL or not (save.difficulty or self.move.owner.adversary)
        if self.rolls and is_against_its_roll:
            return replace(save, difficulty=AGAINST_ROLL)
        if save.difficulty:
            is_known = is_foreseen((), save.difficulty, knows_target=True)
            if compile_amount(save.difficulty).has_dice or not is_known:
                raise NotAllowed(f"The Difficulty of {self.move.name}'s reaction roll is not known beforehand.")
        return replace(save, difficulty=str(save_difficulty(save, self._impact())))

    def _every_result(self) -> list[tuple[Landing, int]]:
        """Of the roll to hit and the reaction roll, with the plainest first."""
        landings: tuple[Landing, ...] = ("hit",)
        if self.rolls:
            landings = ("hit", "miss", "fear", "critical") if self.duality else ("hit", "miss", "critical")
        results: list[tuple[Landing, int]] = []
        for landing in landings:
            can_save = self.plan.save is not None and landing != "miss"
            results += [(landing, saved) for saved in (SAVE_RESULTS if can_save else [FAILED])]
        return results

    def _dealt(self, landing: Landing, saved: int) -> _Dealt | None:
        impact = self._impact()
        if self.rolls:
            impact.check = Check(0, landing == "critical", self.duality and landing != "fear", landing == "fear")
        impact.landed = landing != "miss"
        impact.success = impact.landed and self.plan.rolls
        impact.saved = saved
        damage = self._damage_that_follows(impact)
        if damage is None:
            return None
        offered = self.plan.damage_modifiers + self._of_boosts(OWN_DAMAGE, impact)
        counted = tuple([modifier for modifier in offered if self._counts(modifier, impact)])
        terms = self.plan.damage_terms(damage, counted)
        for bonus in terms.bonuses:
            if terms.is_rolled and not is_foreseen((), bonus.amount.text, knows_target=self.target is not None):
                self._omit(bonus.move)
        # Amounts are read as they stand before the roll.
        return _Dealt(terms.hit, *written_damage(terms, self._impact(), self.target))

    def _damage_that_follows(self, impact: Impact) -> DealDamage | None:
        """Where a damage's tests cannot be foreseen, it is taken only if there is no other."""
        following = [damage for damage in self.plan.damages if damage.follows(impact)]
        knows_target = self.target is not None
        for damage in following:
            tests = damage.source.tests
            if not is_foreseen(tests, damage.amount.text, knows_target=knows_target):
                self._omit(self.move)
            if is_foreseen(tests, knows_target=knows_target):
                if damage.applies(impact):
                    return damage
            elif damage is following[-1]:
                return damage
        return None

    def _unusual(
        self, attack: Attack, usual: _Dealt, dealt: dict[tuple[Landing, int], _Dealt | None]
    ) -> tuple[Case, ...]:
        cases = []
        for (landing, saved), found in dealt.items():
            expected = usual if attack.lands_on(landing, saved) else None
            if found == expected:
                continue
            if found is None:
                cases.append(Case(landing, saved))
            elif found.hit == usual.hit:
                cases.append(Case(landing, saved, found.damage, found.twists))
            else:  # odds follow one kind of hit
                self.omissions.remarks.append("another kind of damage on some rolls")
        return tuple(cases)

    def _of_boosts(self, whose: Whose, impact: Impact) -> list[OwnedModifier]:
        """One that changes the roll is in play from the start, and any other only on a hit."""
        found = []
        for boost in self.use.boosts:
            compiled = boost.move.compiled
            tests = [test for test in boost.move.part.tests if test.kind not in ("eyes", "within")]
            if compiled.revises_the_roll or not is_foreseen(tests, knows_target=self.target is not None):
                self._omit(boost.move)
            elif (compiled.changes_the_roll or impact.landed) and fits(boost, impact, rolled=whose is OWN_DAMAGE):
                found += [modifier for modifier in boost.move.modifiers if modifier.kind.whose is whose]
        return found

    def _impact(self) -> Impact:
        impact = Impact(self.use, self._struck)
        impact.range = self.plan.range
        return impact

    def _counts(self, modifier: OwnedModifier, impact: Impact) -> bool:
        tests, amount = [test.source for test in modifier.tests], modifier.amount.text
        if not is_foreseen(tests, amount, knows_target=self.target is not None):
            self._omit(modifier.move)
            return False
        if reads_wounds_of_target(tests, amount):
            self.omissions.abilities.append(f"{modifier.move.name} (as the target's wounds change)")
        return modifier.applies(self.target, impact)

    def _omit(self, move: Move) -> None:
        if move.name == self.move.name:
            self.omissions.remarks.append("what depends on its target, the dice or the scene")
        else:
            self.omissions.abilities.append(move.name)
