"""Commands that show the scene and its creatures."""

from collections.abc import Sequence

import click
from msgspec.structs import replace

from woundmark.cli import output
from woundmark.cli.command import command
from woundmark.cli.pending import offered, owed
from woundmark.cli.session import Session
from woundmark.queries import scene as queries
from woundmark.rules import Ability, Condition, Creature, Ruleset, Scene, Track
from woundmark.words import abilities as ability_words
from woundmark.words import creatures as words
from woundmark.words.countdowns import countdown_facts

_MOST_BOXES = 20


@command("status")
def status(session: Session) -> None:
    """The scene: wounds, Fear, countdowns, conditions and offers.

    A full box is left; an empty one is marked.
    """
    with session.campaign.reading() as state:
        scene, rules = state.rules.shown(state.scene()), state.rules
        facts = queries.status(state) if session.json else {}

    def text() -> None:
        if not scene.creatures:
            output.say("The scene is empty. Add someone with add or spawn.")
        output.say_all(_fear_and_countdowns(scene, rules))
        _say_creatures(scene.creatures, rules)
        output.say_all(line for creature in scene.creatures for line in owed(session, creature, scene, rules))
        output.say_all(offered(session, scene.creatures, scene.creatures))

    session.show(lambda: facts, text)


@command("show", "brak")
@click.argument("name", nargs=-1, required=True)
@click.option("--notation", is_flag=True, help="Give each ability as the line that `feature add` takes.")
def show(session: Session, name: tuple[str, ...], notation: bool) -> None:
    """One creature and its abilities. It is from the scene, or else the library."""
    with session.campaign.reading() as state:
        scene, rules = state.rules.shown(state.scene()), state.rules
        creature = state.anywhere(" ".join(name))
        creature = next((each for each in scene if each.id == creature.id), creature)

    def text() -> None:
        _say_card(creature, rules)
        output.say_all(f"  {line}" for line in _details(creature, rules, notation))
        for ability in creature.abilities:
            _say_ability(ability, creature, rules, notation)
        if not creature.id:
            output.say("In the library, not the scene.", dim=True)
            return
        output.say_all(owed(session, creature, scene, rules) + offered(session, [creature], scene.creatures))

    derived = {"derived": words.derivations(creature, rules)}
    session.show(lambda: queries.creature_json(creature, rules, scene if creature.id else None) | derived, text)


def _fear_and_countdowns(scene: Scene, rules: Ruleset) -> list[str]:
    fear, owners = rules.fear(scene), {creature.id: creature.name for creature in scene.creatures}
    lines = [] if fear is None else [f"Fear {_boxes(Track(rules.most_fear, rules.most_fear - fear))}{fear}"]
    for each in scene.countdowns:
        facts = [owners.get(each.owner), *countdown_facts(each), "hidden" if each.hidden else None]
        lines.append(f"Countdown {each.name}: {each.left}" + "".join(f" · {fact}" for fact in facts if fact))
    return lines


def _say_creatures(creatures: Sequence[Creature], rules: Ruleset) -> None:
    """The party first. Copies of a foe share a heading and the fallen a line, so that a fight fits a screen."""
    kinds: dict[object, list[Creature]] = {}
    for each in sorted(creatures, key=lambda creature: creature.adversary):
        if each.status != "defeated" or each.is_companion:
            kind = (each.kind_name, _facts(each, rules)) if each.adversary else each.id
            kinds.setdefault(kind, []).append(each)
    for first, *copies in kinds.values():
        if not copies:
            _say_card(first, rules)
            _say_held(first)
            continue
        heading = [f"{first.kind_name} ×{1 + len(copies)}", *_facts(first, rules)]
        output.say_all(output.packed(heading, " · "), bold=True)
        wide = max(len(each.name) for each in (first, *copies))
        for each in (first, *copies):
            output.say(f"  {each.name:{wide}}  {'   '.join(_tracks(each))}{_tags(each, rules)}")
            _say_held(each)
    if fallen := [each.name for each in creatures if each.status == "defeated" and not each.is_companion]:
        output.say(f"Defeated: {', '.join(fallen)}", dim=True)


def _say_card(creature: Creature, rules: Ruleset) -> None:
    heading = output.packed([creature.name + _tags(creature, rules), *_facts(creature, rules)], " · ")
    output.say_all(heading, bold=True, dim=creature.status != "standing")
    output.say_all(output.packed(_tracks(creature), "   ", indent="  "))


def _say_held(creature: Creature) -> None:
    output.say_all(output.packed(ability_words.held(creature), " · ", indent="  "))


def _facts(creature: Creature, rules: Ruleset) -> tuple[str, ...]:
    facts = [words.title(creature)]
    if creature.hp.max:
        facts.append(f"thresholds {creature.thresholds}")
    if creature.evasion is not None:
        facts.append(f"{rules.evasion_word(creature)} {creature.evasion}")
    return tuple(facts)


def _tags(creature: Creature, rules: Ruleset) -> str:
    return "".join(f" [{tag}]" for tag in words.tags(creature, rules))


def _tracks(creature: Creature) -> list[str]:
    tracks = {"HP": creature.hp, "Armor": creature.armor, "Stress": creature.stress, "Hope": creature.hope}
    return [f"{label} {_boxes(track)}{words.left(track)}" for label, track in tracks.items() if track.max]


def _boxes(track: Track) -> str:
    return f"{'■' * track.left}{'□' * track.marked} " if track.max <= _MOST_BOXES else ""


def _details(creature: Creature, rules: Ruleset, notation: bool) -> list[str]:
    build = creature.build
    lines = words.derivations(creature, rules, only_sums=True)
    if traits := words.traits(creature):
        lines.append(", ".join(traits))
    if build.traits:
        lines.append("Traits: " + ", ".join(f"{trait} {bonus:+}" for trait, bonus in build.traits))
    if build.spellcast:
        lines.append(f"Spellcast: {build.spellcast}")
    for each in creature.conditions:
        facts = ["Condition", words.condition_line(each), _plays(each, creature, rules, notation)]
        lines.append(": ".join(filter(None, facts)))
    if creature.description:
        lines.append(creature.description)
    return lines


def _plays(holder: Ability | Condition, owner: Creature, rules: Ruleset, notation: bool) -> str:
    return ability_words.line(holder) if notation else ability_words.says(holder, owner, rules)


def _uses(ability: Ability) -> list[Ability]:
    """Its parts, if several are played only on the table's word, so that a number must tell them apart."""
    parts = ability.parts
    unprompted = [part for part in parts if part.kind in ("action", "reaction") and not part.trigger]
    if len(unprompted) < 2 or any(part.kind == "passive" or part.takes_option for part in parts):
        return []
    return [replace(ability, parts=(part,)) for part in parts]


def _marked(ability: Ability) -> str:
    """Its text, with what is left in brackets. If that is all of it, its heading says so."""
    pieces = ability_words.marked(ability)
    if len(pieces) == 1:
        return ability.text
    return "".join(f"[[{piece}]]" if is_left else piece for piece, is_left in pieces)


def _say_ability(ability: Ability, owner: Creature, rules: Ruleset, notation: bool) -> None:
    """Its text, what will be played, and what is left."""
    kind = "standard attack" if ability.origin == "standard" else ability.kind or ability.label.lower()
    facts = [kind, ability.card, ability_words.ability_state(ability)]
    if ability.plays != "whole":
        facts.append(ability_words.PLAYS[ability.plays])
    if not ability.checked and ability.plays != "text":
        facts.append("unchecked")
    heading = f"  {ability.name} ({', '.join(filter(None, facts))})"
    uses = [f"{number}) {_plays(use, owner, rules, notation)}" for number, use in enumerate(_uses(ability), 1)]
    if not ability.text and uses:
        output.say(f"{heading}, with --option:")
        output.say_all(f"    {use}" for use in uses)
    elif not ability.text:
        output.say(f"{heading}: {_plays(ability, owner, rules, notation)}" if ability.parts else heading)
    else:
        output.say(heading, bold=True)
        output.say(f"    {_marked(ability)}", dim=ability.plays == "whole")
        if uses:
            output.say_all(["    Plays, with --option:", *(f"      {use}" for use in uses)])
        elif ability.parts:
            output.say(f"    Plays: {_plays(ability, owner, rules, notation)}")
    if ability.parts or not ability.text:
        output.say_all(f"    Left to the table: {sentence}" for sentence in ability.left)
