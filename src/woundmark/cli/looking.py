"""Commands that show creatures."""

import click

from woundmark.campaign.views import creature_json, scene_json
from woundmark.cli import output
from woundmark.cli.asking import owed
from woundmark.cli.session import Session, command
from woundmark.rules import Creature, Ruleset, Track
from woundmark.words import creatures as words

_MOST_BOXES = 20


@command("status")
def status(session: Session) -> None:
    """Everyone in the scene. A full box is left; an empty one is marked."""
    with session.campaign.reading() as state:
        scene, rules = state.scene(), state.rules

    def text() -> None:
        if not scene:
            output.say("The scene is empty. Add someone with add or spawn.")
        for creature in sorted(scene, key=lambda creature: creature.adversary):
            _card(creature, rules)
        output.say_all(line for creature in scene for line in owed(session, creature, rules))

    session.show(lambda: {"game": rules.game, "creatures": scene_json(scene, rules)}, text)


@command("show", "brak")
@click.argument("name", nargs=-1, required=True)
def show(session: Session, name: tuple[str, ...]) -> None:
    """One creature, from the scene or else the library, and where its numbers come from."""
    with session.campaign.reading() as state:
        creature, rules = state.anywhere(" ".join(name)), state.rules

    def text() -> None:
        _card(creature, rules)
        output.say_all(f"  {line}" for line in _details(creature, rules))
        output.say_all(owed(session, creature, rules) if creature.id else ["  In the library, not the scene."])

    session.show(lambda: creature_json(creature, rules) | {"derived": words.derivations(creature, rules)}, text)


def _card(creature: Creature, rules: Ruleset) -> None:
    facts = [words.title(creature), f"thresholds {creature.thresholds}"]
    facts += [f"{rules.evasion_word(creature)} {creature.evasion}"] if creature.evasion is not None else []
    tags = "".join(f" [{tag}]" for tag in words.tags(creature, rules))
    output.say(f"{creature.name}{tags} · {' · '.join(facts)}", bold=True, dim=creature.status != "standing")
    tracks = {"HP": creature.hp, "Armor": creature.armor, "Stress": creature.stress, "Hope": creature.hope}
    cells = {label: f"{_boxes(track)}{words.left(track)}" for label, track in tracks.items() if track.max}
    line = "  " + "   ".join(f"{label} {cell}" for label, cell in cells.items())
    output.say(
        line if len(line) <= output.width() else "\n".join(f"  {label:6} {cell}" for label, cell in cells.items())
    )


def _boxes(track: Track) -> str:
    return f"{'■' * track.left}{'□' * track.marked} " if track.max <= _MOST_BOXES else ""


def _details(creature: Creature, rules: Ruleset) -> list[str]:
    lines = words.derivations(creature, rules)
    lines += [", ".join(traits)] if (traits := words.traits(creature)) else []
    lines += [f"Attack: {words.attack_line(creature, place, rules)}" for place in range(len(creature.attacks))]
    lines += [f"Feature: {feature.name}: {words.feature_effect(feature)}" for feature in creature.features]
    lines += [creature.description] if creature.description else []
    return lines + [f"{note.name}{words.note_state(note)}: {note.text}" for note in creature.notes]
