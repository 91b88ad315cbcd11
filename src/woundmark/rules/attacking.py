"""Rolling an attack: the dice that a creature really rolls, who is hit, and for how much."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Damage, Dice, RandomDice, Roller, parse_damage, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.arming import check_roll
from woundmark.rules.attack import Attack
from woundmark.rules.creature import Creature, Hit, Outcome
from woundmark.rules.derived import proficiency
from woundmark.rules.game import Check
from woundmark.rules.steps import Step, step
from woundmark.rules.values import Value, first
from woundmark.text import in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Verdict(Value, frozen=True):
    """How an attack went against one target. `hit` is None after a miss."""

    hit: Hit | None
    steps: tuple[Step, ...] = ()
    name: str = ""


class Swing(Value, frozen=True):
    """A rolled attack. Its hits are still to be applied."""

    attacker: Outcome
    verdicts: tuple[Verdict, ...]  # one for each target
    check: Check | None = None  # against the first target, with the modifier added


def attack_of(
    rules: "Ruleset",
    creature: Creature,
    name: str | int | None = None,
    *,
    advantage: int = 0,
    group: int = 1,
    steps: list[Step] | None = None,
) -> Attack:
    """One of a creature's attacks as it rolls it now: with Proficiency, a weakened horde's dice, a debility."""
    if not creature.attacks:
        raise NotAllowed(f"{creature.name} has no attack. Edit its sheet to give it one.")
    place = creature.find_attack(name) if isinstance(name, str) else name or 0
    attack, told = creature.attacks[place], []
    damage = parse_damage(attack.damage)
    if place == 0 and creature.horde and creature.is_bloodied:
        weaker = parse_damage(creature.horde)
        damage = Damage(weaker.dice, weaker.type or damage.type)
        told.append(step("weakened"))
    dice = damage.dice
    if dice.pools and not dice.pools[0].counted and (count := proficiency(rules, creature)):
        dice = Dice((dice.pools[0].resized(count), *dice.pools[1:]), dice.bonus)
    if in_range(group, "A group", 1, limits.SCENE) > 1:
        if not creature.minion:
            raise NotAllowed(f"Only Minions attack as a group, and {creature.name} is not one.")
        dice = dice.times(group)
        told.append(step("group", minions=group))
    for penalty in creature.penalties:
        if attack.aspect and penalty.debility == attack.aspect:
            advantage -= 1
            told.append(step("debility", aspect=attack.aspect))
    if steps is not None:
        steps += [step("attacks", attack=attack.name), *told]
    return replace(
        attack,
        damage=str(replace(damage, dice=dice)),
        to_hit=first(attack.to_hit, creature.attacks[0].to_hit or 0) if rules.rolls_to_hit else None,
        duality=rules.rolls_to_hit and not creature.adversary,
        advantage=advantage,
    )


def prepared(rules: "Ruleset", attack: Attack) -> tuple[Dice, Hit]:
    """An attack's damage dice, and the hit that they fill in."""
    check_roll(rules, attack)
    if attack.to_hit is None and rules.rolls_to_hit and (attack.advantage or attack.duality):
        raise BadInput("With no modifier to hit, an attack always hits. Give one, such as +0.", needs="to_hit")
    damage = parse_damage(attack.damage)
    hit = Hit(0, damage.type, attack.direct or damage.direct, lose_slot=attack.lose_slot)
    return rules.mechanics.damage_dice(damage.dice, attack.advantage), hit


def evasion_of(rules: "Ruleset", target: Creature) -> int:
    if target.evasion is None:
        raise NotAllowed(f"{target.name} has no {rules.evasion_word(target)} to roll against. Put one on its sheet.")
    return target.evasion


def is_exposed(rules: "Ruleset", target: Creature, stress_left: int) -> bool:
    """Whether attacks on it have advantage, because it has Stress slots and all are marked."""
    return rules.full_stress_exposes and target.stress.max > 0 and not stress_left


def check_targets(targets: Sequence[Creature]) -> None:
    for target in targets:
        if target.status == "unconscious":
            raise NotAllowed(f"{target.name} is unconscious and cannot be attacked.")


def attack(
    rules: "Ruleset",
    attacker: Creature,
    *targets: Creature,
    reaching: Sequence[Creature] = (),
    using: str | None = None,
    advantage: int = 0,
    group: int = 1,
    dice: Roller | None = None,
) -> Swing:
    """Roll once to hit and once for damage, and judge that against each target.

    `reaching` are Minions that the blow might carry on to. They get a verdict too, and change no die.
    """
    if attacker.status != "standing":
        raise NotAllowed(f"{attacker.name} cannot attack at 0 HP.")
    check_targets(targets)
    aimed, targets = len(targets), (*targets, *reaching)
    dice, steps = dice or RandomDice(), list[Step]()
    made = attack_of(rules, attacker, using, advantage=advantage, group=group, steps=steps)
    damage, hit = prepared(rules, made)
    if made.advantage:
        steps.append(step("advantage" if made.advantage > 0 else "disadvantage"))
    if made.to_hit is None:
        sure = Verdict(replace(hit, amount=max(0, _roll_damage(damage, dice, steps))), ())
        return Swing(Outcome(attacker, tuple(steps)), tuple(replace(sure, name=target.name) for target in targets))

    evasions = [evasion_of(rules, target) for target in targets]
    exposed = [is_exposed(rules, target, target.stress.left) for target in targets[:aimed]]
    exposed += [False] * len(reaching)
    edges = [made.advantage + extra for extra in exposed] or [made.advantage]
    # The extra die is rolled once, and counts only against the targets that it applies to.
    faces = [dice.faces(1, sides)[0] for sides in rules.mechanics.hit_dice(made.duality, max(edges, key=abs))]
    modifier = roll(made.modifier, dice).total
    checks = [rules.mechanics.read_hit_dice(faces, made.duality, edge) for edge in edges]
    checks = [replace(check, total=check.total + modifier) for check in checks]
    steps.append(step("to_hit", faces=", ".join(map(str, faces)), modifier=modifier, total=checks[0].total))
    landed = [check for check, evasion in zip(checks, evasions[:aimed], strict=False) if check.lands(evasion)]
    after: list[Step] = []
    attacker = rules.mechanics.after_check(attacker, checks[0], steps, after)
    amount = _roll_damage(damage, dice, steps) if landed else 0
    bonus = critical_bonus(damage)
    if bonus and any(check.critical for check in landed):
        steps.append(step("critical_bonus", bonus=bonus, damage=max(0, amount + bonus)))
    verdicts = []
    for target, check, evasion, open_to in zip(targets, checks, evasions, exposed, strict=False):
        against = f"{rules.evasion_word(target)} {evasion}"
        told = (
            *([step("exposed")] if open_to else []),
            step("hits" if check.lands(evasion) else "misses", against=against),
        )
        dealt = replace(hit, amount=max(0, amount + bonus * check.critical))
        verdicts.append(Verdict(dealt if check.lands(evasion) else None, told, target.name))
    return Swing(Outcome(attacker, (*steps, *after)), tuple(verdicts), checks[0])


def critical_bonus(damage: Dice) -> int:
    """The dice's maximum. Flat damage gains nothing."""
    return max(0, damage.max - damage.bonus)


def _roll_damage(damage: Dice, dice: Roller, steps: list[Step]) -> int:
    rolled = roll(damage, dice)
    if damage.pools:
        steps.append(step("damage_roll", roll=str(rolled)))
    return rolled.total
