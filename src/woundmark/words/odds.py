"""Chances in words."""

from collections.abc import Sequence
from math import isinf

from msgspec.structs import replace

from woundmark.rules import Attack, Creature, Severity
from woundmark.rules.model.attack import AGAINST_ROLL
from woundmark.text import counted, listed

Change = tuple[float | None, float | None]  # without a boost, and with it

MATCHUPS = "Each cell is how many standard attacks drop the defender, on average. Higher is safer for the defender."
ARMOR = "Each cell is how many attacks the wearer lasts, on average, from unhurt. Higher is better."
WEAPONS = "Each cell is how many attacks drop the defender, on average. Lower is better."
LASTS = "Each cell is how many attacks the adversary lasts, on average. Higher makes a longer fight."
DEALS = "Each cell is how many of its attacks the character lasts, on average. Lower is deadlier."


def percent(chance: float, *, sampled: bool = False) -> str:
    """Never 0% or 100% unless it is, and a sample cannot show that it is."""
    if chance in (0, 1) and not sampled:
        return f"{chance:.0%}"
    if not 0.001 <= chance <= 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def attacks(mean: float | None) -> str:
    if mean is None or isinf(mean):
        return "never"
    return f"{mean:.1f}" if mean < 10_000 else f"{mean:.1e}"


def attack_name(attack: Attack, attacker: str = "") -> str:
    numbers = ", ".join([str(replace(attack, name="", targets=1, aspect="")), *_clauses(attack)])
    owner = f"{attacker}'s {attack.name or 'attack'}" if attacker else attack.name
    return f"{owner} ({numbers})" if owner else numbers


def _clauses(attack: Attack) -> list[str]:
    clauses = [f"against {attack.difficulty}"] if attack.difficulty else []
    if attack.twists:
        from woundmark.rules.notation import print_effect

        clauses += map(print_effect, attack.twists)
    if save := attack.save:
        difficulty = "against the roll" if save.difficulty == AGAINST_ROLL else save.difficulty
        for_half = " for half" if save.half else ""
        clauses.append(f"{'/'.join(save.traits)} reaction {difficulty}{for_half}".strip())
    if attack.advantage:
        edge = "with advantage" if attack.advantage > 0 else "with disadvantage"
        each_counts = attack.to_hit is None and abs(attack.advantage) > 1
        clauses.append(f"{edge} ×{abs(attack.advantage)}" if each_counts else edge)
    return clauses


def left_out(names: Sequence[str]) -> str:
    return f"Left out: {listed(names)}." if names else ""


def no_damage(attacker: Creature) -> str:
    return f"{attacker.name} (its attack deals no damage)"


def dice_sentence(who: str, least: int, mean: float, most: int | None) -> str:
    if most is None:
        return f"{who} rolls {least} or more, and {mean:.2f} on average."
    return f"{who} rolls {least} to {most}, and {mean:.2f} on average." if least < most else f"{who} is always {least}."


def attack_sentence(who: str, target: Creature, hp_lost: list[float]) -> str:
    facts = [f"thresholds {target.thresholds}"]
    if target.has_hp:
        facts.append(f"{target.hp.left} HP")
    if target.armor.left:
        facts.append(counted(target.armor.left, "slot"))
    costs = ", ".join(f"{hp} HP {percent(chance)}" for hp, chance in enumerate(hp_lost) if chance)
    name = "a target" if target.name == "The target" else target.name
    return f"{who} vs. {name} ({', '.join(facts)}): {costs}"


def drop_clause(mean: float | None, by: list[float]) -> str:
    if mean is None:
        return "it may never drop" if by[-1] else "it never drops"
    if 1 in by:
        certain = by.index(1)
        if by[certain - 1] == 0:
            return f"always down in {counted(certain, 'attack')}"
    average = f"down in {attacks(mean)} attacks on average"
    for number, chance in enumerate(by):
        if chance >= 0.5:
            return f"{average}, with a {percent(chance)} chance of being down by attack {number}"
    return average


def boost_sentence(boosts: str, *, damage: Change, hp: Change, attacks_to_drop: Change) -> str:
    figures = {"damage": damage, "HP lost to each attack": hp, "attacks to drop": attacks_to_drop}
    changes = [
        f"{what} {old:.2f} → {new:.2f}"
        for what, (old, new) in figures.items()
        if old is not None and new is not None and round(old, 2) != round(new, 2)
    ]
    if not changes:
        return f"With {boosts}, these odds are the same."
    return f"With {boosts} every time, on average: {'; '.join(changes)}."


def fate(before: Creature, after: Creature) -> str:
    """How a death move ended, in few enough kinds to list."""
    if after.status == "standing":
        return "fully healed" if not after.hp.marked and not after.stress.marked and after.hp.max > 1 else "back up"
    if after.rounds_left:
        return f"dying in {counted(after.rounds_left, 'round')}"
    if after.scars > before.scars and not after.is_gone:
        return f"{after.status} with a scar"
    return after.status


def lasts(name: str, hp: int, mean: float, wanted: int) -> str:
    return f"To last {counted(wanted, 'attack')}, give {name} {hp} HP: it then lasts {attacks(mean)} on average."


def out_of_reach(severity: Severity, threshold: int, by_critical: bool, boosted: bool) -> str:
    name, party = f"{str(severity).title()} {threshold}", "Without boosts, the party" if boosted else "The party"
    return f"{party} reaches {name} only with a critical." if by_critical else f"{party} cannot reach {name}."
