"""What happened, as data. `woundmark.words` turns it into sentences."""

from typing import Literal

from woundmark.rules.model.values import Value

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
    "marked", "cleared", "unmarked", "left", "stress_overflow", "hope_gained", "hope_spent", "hope", "status",
    "rerolls", "rounds_left", "death_move", "die", "scar", "penalty", "rest_move", "level", "to_choose", "by_hand",
    "restored", "no_such_aspect", "commands", "as_stress", "drops_out", "out_of_the_scene",
    "at_least", "shares", "dodged", "rolled_evasion", "concealed", "damage_bonus", "dice_changed", "instead",
    "multiplied", "final",
    # Abilities and rolls.
    "uses", "boosted", "offered", "dismissed", "rolled", "check", "succeeds", "fails", "saved", "not_saved", "escaped",
    "condition", "condition_ended", "barred", "tokens", "kept", "die_spent", "consumed", "spotlight", "no_summons",
    "not_healed", "hope_lost", "short_of_fear", "left_to_table", "helps", "tag_team", "no_effect",
    "takes_effect", "revised", "not_cleared", "rest_move_used", "called", "refunded", "spotlighted", "needs_fear",
    "fear", "fear_set", "countdown", "countdown_ended", "session", "unjudged", "not_ticked",
    # The scene and the table.
    "joined", "edited", "removed", "shelved", "unshelved", "feature_added", "feature_removed", "feature_on",
    "feature_off", "benched", "returned", "hidden", "revealed", "rest", "round", "scene_ended", "rules",
    "imported", "replaced", "undone", "redone", "replayed", "hurt", "slots_stay", "house_rules_replaced",
    "amended", "dropped", "more_replayed", "fear_hidden", "fear_revealed", "players_attack", "encounter_saved",
    "encounter_replaced", "encounter_removed", "reread", "corrections_kept", "lines_lost", "already_here",
    "from_benchmarks", "scaled", "scaled_part", "not_scaled",
    "unconfirmed", "text_overruled", "new_feature",
    "renumbered", "reworded", "confirmed", "reads_as", "reading_notice", "reading_changed", "more_readings",
]
# fmt: on


class Step(Value, frozen=True):
    kind: StepKind
    facts: dict[str, int | str] = {}  # noqa: RUF012 - msgspec copies an empty default


def step(kind: StepKind, **facts: int | str) -> Step:
    return Step(kind, facts)
