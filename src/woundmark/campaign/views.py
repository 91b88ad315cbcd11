"""Creatures and entries as plain JSON values, the same on the command line and over HTTP."""

from typing import Any

from msgspec import to_builtins

from woundmark.campaign.entries import Entry, is_secret
from woundmark.rules import Creature, Ruleset, Track
from woundmark.rules.feature_line import write_feature
from woundmark.words.creatures import condition


def creature_json(creature: Creature, rules: Ruleset) -> dict[str, Any]:
    c, question = creature, rules.question(creature)
    return {
        "id": c.id or None,
        "name": c.name,
        "status": c.status,
        "adversary": c.adversary,
        **{name: _track(track) for name, track in (("hp", c.hp), ("stress", c.stress), ("armor", c.armor))},
        "hope": {"max": c.hope.max, "left": c.hope.left},
        "thresholds": {"major": c.thresholds.major, "severe": c.thresholds.severe},
        "evasion": c.evasion,
        "class": c.build.character_class and c.build.character_class.name,
        "level": c.level,
        "tier": rules.tier(c),
        "role": c.role or None,
        "proficiency": rules.proficiency(c),
        "scars": c.scars,
        "rounds_left": c.rounds_left,
        "penalties": [penalty.text for penalty in c.penalties],
        "waiting": len(c.waiting),
        "question": question and {"hit": question.id, "options": to_builtins(question.options)},
        "attacks": [str(attack) for attack in c.attacks],
        "features": [{"name": f.name, "effect": write_feature(f), "on": f.on, "used": f.used} for f in c.features],
        "notes": [{"name": note.name, "text": note.text, "applied": note.applied} for note in c.notes],
        "minion": c.minion or None,
        "horde": c.horde or None,
        "relentless": c.relentless,
        "auto": c.auto,
        "benched": c.benched,
        "hidden": c.hidden,
    }


def scene_json(scene: list[Creature], rules: Ruleset, *, for_player: bool = False) -> list[dict[str, Any]]:
    return [
        {"id": c.id, "name": c.name, "adversary": True, "condition": condition(c)}
        if for_player and c.adversary
        else creature_json(c, rules)
        for c in scene
        if not (for_player and is_secret(c))
    ]


def entry_json(entry: Entry) -> dict[str, Any]:
    return {
        "entry": entry.id,
        "time": entry.time,
        "kind": entry.kind,
        "undone": not entry.live,
        "text": str(entry),
        "events": [
            {
                "id": event.id or None,
                "name": event.name or None,
                "steps": [{"step": s.kind, **s.facts} for s in event.steps],
            }
            for event in entry.events
        ],
    }


def _track(track: Track) -> dict[str, int]:
    return {"max": track.max, "marked": track.marked, "left": track.left}
