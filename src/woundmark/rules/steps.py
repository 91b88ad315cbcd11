"""What happened, as data. `woundmark.words` turns it into sentences."""

from typing import Literal

from woundmark.rules.values import Value

# fmt: off
StepKind = Literal[
    # A hit, in the order of the rules.
    "damage", "taken_as", "evasion", "half", "immune", "resistant", "vulnerable", "cancelled", "halved",
    "reduced", "rolled_reduction", "reached", "below", "severity", "slot", "stepped_down", "extra_hp",
    "no_slot_to_lose", "minion", "lost", "capped", "waits", "queued", "already_down", "slot_lost", "slot_kept",
    "idle", "paid", "short_of_hope", "used_up", "overflow", "overflow_falls", "overflow_spared", "note",
    # An attack.
    "attacks", "group", "weakened", "debility", "advantage", "disadvantage", "to_hit", "with_hope",
    "with_fear", "critical", "damage_roll", "critical_bonus", "hits", "misses", "exposed",
    # Tracks and states.
    "marked", "cleared", "left", "stress_overflow", "hope_gained", "hope_spent", "hope", "status",
    "rounds_left", "death_move", "die", "scar", "penalty", "rest_move", "level", "by_hand",
    "restored", "no_such_aspect",
    # The scene and the table.
    "joined", "edited", "removed", "shelved", "unshelved", "feature_added", "feature_removed", "feature_on",
    "feature_off", "benched", "returned", "hidden", "revealed", "rest", "round", "scene_ended", "rules",
    "imported", "replaced", "undone", "redone", "replayed", "hurt", "slots_stay", "house_rules_replaced",
]
# fmt: on


class Step(Value, frozen=True):
    kind: StepKind
    facts: dict[str, int | str] = {}  # noqa: RUF012 - msgspec copies an empty default


def step(kind: StepKind, **facts: int | str) -> Step:
    return Step(kind, facts)
