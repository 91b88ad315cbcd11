"""The scene, creatures and entries as plain JSON values, the same on the command line and over HTTP."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from woundmark.campaign.entries import Entry
from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Ability, Action, Countdown, Creature, Ruleset, Scene, Track
from woundmark.rules.model.parts import STANDARD_CONDITIONS
from woundmark.words import abilities as ability_words
from woundmark.words import creatures as words

Json = dict[str, Any]


def status(state: State, *, for_player: bool = False) -> Json:
    rules, settings = state.rules, state.settings
    scene = rules.shown(state.scene())
    return {
        "game": rules.game,
        "fear": None if for_player and settings.fear_hidden else rules.fear(scene),
        "countdowns": [_countdown_json(each) for each in scene.countdowns if not (for_player and each.hidden)],
        "creatures": scene_json(scene.creatures, rules, for_player=for_player),
        "players_attack": settings.players_attack,
        "fear_hidden": settings.fear_hidden,
    }


def death_moves_json(rules: Ruleset) -> list[Json]:
    return [
        {"move": name, "title": move.title, "says": move.summary, "takes": move.parameters, "dice": move.dice}
        for name, move in rules.mechanics.death_moves.items()
    ]


def _countdown_json(countdown: Countdown) -> dict[str, Any]:
    return {
        "name": countdown.name,
        "left": countdown.left,
        "loop": bool(countdown.loop),
        "change": countdown.change,
        "kind": countdown.kind,
        "hidden": countdown.hidden,
    }


def scene_json(creatures: Iterable[Creature], rules: Ruleset, *, for_player: bool = False) -> list[Json]:
    scene = Scene(tuple(creatures))
    seen = [c for c in scene.creatures if not (for_player and c.is_secret)]
    return [foe_in_sight(c) if for_player and c.adversary else creature_json(c, rules, scene) for c in seen]


def foe_in_sight(foe: Creature) -> Json:
    """All that players learn of one."""
    conditions = [{"name": each.name} for each in foe.conditions if each.name in STANDARD_CONDITIONS]
    return {
        "id": foe.id,
        "name": foe.name,
        "adversary": True,
        "condition": words.condition(foe),
        "conditions": conditions,
    }


def creature_json(creature: Creature, rules: Ruleset, scene: Scene | None = None) -> Json:
    """With the `scene`, a waiting hit's question takes in whoever dealt it."""
    c, build = creature, creature.build
    question = None
    if c.waiting:
        question = rules.referee(scene).question(c.ref) if scene else rules.question(c)
    attacks = [each for each in c.abilities if each.origin in ("standard", "attack")]
    others = [each for each in c.abilities if each not in attacks]
    return {
        "id": c.id or None,
        "name": c.name,
        "status": c.status,
        "adversary": c.adversary,
        "environment": c.environment,
        "companion_of": c.companion_of or None,
        **{name: _track(track) for name, track in (("hp", c.hp), ("stress", c.stress), ("armor", c.armor))},
        "hope": {"max": c.hope.max, "left": c.hope.left},
        "thresholds": {"major": c.thresholds.major, "severe": c.thresholds.severe},
        "evasion": c.evasion,
        "class": build.character_class.name if build.character_class else None,
        **{
            field: getattr(build, field) or None
            for field in ("subclass", "ancestry", "community", "transformation", "spellcast", "weapon", "secondary")
        },
        "traits": dict(build.traits),
        "level": c.level,
        "tier": rules.tier(c),
        "role": c.role or None,
        "proficiency": rules.proficiency(c),
        "scars": c.scars,
        "rounds_left": c.rounds_left,
        "penalties": [penalty.text for penalty in c.penalties],
        "conditions": [{"name": each.name, "until": list(each.until), "tokens": each.tokens} for each in c.conditions],
        "offers": _offers(c),
        "waiting": len(c.waiting),
        "question": {"hit": question.id, "options": to_builtins(question.options)} if question else None,
        "abilities": [ability_json(ability, c) for ability in c.abilities],
        "attacks": [ability_words.attack_line(attack) for attack in attacks],
        "features": [
            {"name": each.name, "effect": ability_words.line(each), "on": each.on, "used": each.used}
            for each in others
            if each.parts and not each.is_numbered_passive
        ],
        "notes": [
            {"name": " - ".join(filter(None, (a.name, a.label))), "text": a.text, "applied": a.plays == "whole"}
            for a in c.abilities
            if a.text or not a.parts
        ],
        "minion": c.minion or None,
        "horde": c.horde or None,
        "relentless": c.relentless,
        "auto": c.auto,
        "benched": c.benched,
        "hidden": c.hidden,
    }


def ability_json(ability: Ability, owner: Creature) -> Json:
    from woundmark.rules.notation import print_ability

    price = next((part.price for part in (ability.main, *ability.parts) if part.price), ability.main.price)
    return {
        "name": ability.name,
        "kind": ability.kind,
        "plays": ability.plays,
        "checked": ability.checked,
        "left": list(ability.left),
        "line": print_ability(ability) if ability.parts else "",
        "says": ability_words.says(ability, owner),
        "text": ability.text,
        "words": [{"text": text, "left": is_left} for text, is_left in ability_words.marked(ability)],
        "cost": {"fear": price.fear, "stress": price.stress, "hope": price.hope},
        "damage": ability_words.damage_of(ability),
        "on": ability.on,
        "used": ability.used,
        "tokens": ability.tokens,
        "kept": list(ability.kept),
    }


def amenders(state: State, creature: Creature) -> list[str]:
    """Its boosts, rerolls and defenses that could amend the latest action now."""
    latest = state.latest.action
    late = [each.name for each in held_by(creature) if any(part.kind in ("boost", "defense") for part in each.parts)]
    if latest is None or not late:
        return []
    found, referee = [], state.rules.referee(state.scene())
    for name in dict.fromkeys(late):
        try:
            if referee.amendment(Action("use", creature.ref, ability=name), latest):
                found.append(name)
        except NotAllowed:
            continue
        except BadInput as error:
            if error.needs is not None:  # it would, once that is said
                found.append(name)
    return found


def entry_json(entry: Entry) -> Json:
    return {
        "entry": entry.id,
        "time": entry.time,
        "kind": entry.kind,
        "undone": not entry.live,
        "text": str(entry),
        "results": to_builtins(list(entry.results)),
        "events": [
            {
                "id": event.id or None,
                "name": event.name or None,
                "steps": [{"step": s.kind, **s.facts} for s in event.steps],
            }
            for event in entry.events
        ],
    }


def _offers(creature: Creature) -> list[Json]:
    """Each ability once, however many of its parts or targets are on offer."""
    offers = {each.name: each for each in sorted(creature.offers, key=lambda offer: offer.compulsory)}
    return [{"name": each.name, "compulsory": each.compulsory, "amends": each.amends} for each in offers.values()]


def _track(track: Track) -> dict[str, int]:
    return {"max": track.max, "marked": track.marked, "left": track.left}
