"""The short wording of a sheet and its forms."""

from collections.abc import Sequence

from msgspec.structs import replace

from woundmark.rules import Attack, Creature, Ruleset, Severity, Step, feature_line
from woundmark.rules.recovery import Rest, RestMove
from woundmark.rules.tracks import LABELS
from woundmark.words import creatures, steps

CLAUSES = feature_line.EXAMPLES
STATUSES = list(steps.STATUSES)
DEATH_PARAMETERS = {
    "target": "Who takes the last blow, if anyone",
    "to_stress": "How many of the points go to Stress",
    "penalty": "The lasting penalty",
    "debility": "Or the Aspect with a debility",
    "hp": "The HP that it clears",
}


def subtitle(creature: Creature) -> str:
    """Its title and traits, without saying "Horde" twice."""
    title, traits = creatures.title(creature), creatures.traits(creature)
    for trait in traits:
        role = creature.role or "Minion"
        same = role.partition(" (")[0] == trait.partition(" (")[0] and role in title
        title = title.replace(role, trait) if same else f"{title} · {trait}"
    return title


def bands(creature: Creature, rules: Ruleset) -> list[tuple[str, int | None, int]]:
    """Each band that it has, the threshold where the band starts, and its HP."""
    starts = {
        Severity.MAJOR: creature.thresholds.major,
        Severity.SEVERE: creature.thresholds.severe,
        Severity.MASSIVE: rules.massive_threshold(creature),
    }
    shown = {Severity.MINOR: None} | {band: start for band, start in starts.items() if start}
    return [(str(band), start, int(band)) for band, start in shown.items()]


def preview(told: Sequence[Step] | None, before_choice: bool) -> str:
    """What a hit would cost, in a few words. With no steps, dice are still to be rolled."""
    if told is None:
        return "The dice will decide."
    facts = {step.kind: step.facts for step in told}
    if "lost" not in facts:
        return "Already at 0 HP." if "already_down" in facts else "It will wait for a choice."
    severity = [step.facts["severity"] for step in told if "severity" in step.facts]
    path = " → ".join(map(str, dict.fromkeys([severity[0], severity[-1]]))).capitalize()
    more = f", and {facts['overflow']['minions']} more can fall" if "overflow" in facts else ""
    return f"{path}: {facts['lost']['hp']} HP{', before the choice' if before_choice else ''}{more}."


def type_choices(rules: Ruleset) -> list[str]:
    return [*rules.types, *rules.taken_as, *(["/".join(rules.types[:2])] if rules.mixed_types else [])]


def dice_order(attacker: Creature, rules: Ruleset) -> str:
    if not rules.rolls_to_hit:
        return "the damage dice, smallest first"
    return "d20, then damage: 14, 5" if attacker.adversary else "Hope, Fear, then damage: 9, 4, 5"


def bare_attack(attack: Attack) -> str:
    """Without the parts that a form has fields of their own for."""
    return str(replace(attack, to_hit=None, aspect=""))


def suggested_moves(creature: Creature, rest: Rest) -> list[str]:
    """A first guess for the form: a move for each marked track, one a box if each clears one, then Hope."""
    if creature.status == "unconscious" and not rest.long:
        return []
    wanted: list[str] = []
    for name, move in rest.moves.items():
        if move.track == "hope":
            wanted += [name] if creature.hope.marked else []
        elif marked := creature.track(move.track).marked:
            wanted += [name] * (marked if move.dice == "1" else 1)
    return wanted[: rest.picks]


def rest_move(name: str, move: RestMove) -> str:
    return name.title() if move.track == "hope" else f"Clear {LABELS[move.track]}"
