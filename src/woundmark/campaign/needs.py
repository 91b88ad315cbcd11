"""What a move needs in a campaign, where it may amend an earlier one, and a player is told only so much."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from woundmark.campaign.commands import Attack, Check, Choose, Death, Use
from woundmark.campaign.playing import amendable, referee_of
from woundmark.campaign.state import State
from woundmark.dice import Roller
from woundmark.errors import BadInput
from woundmark.rules import Action, Answer, LastWords, NamedRoll, Needs
from woundmark.rules.model.rolls import Against, Edge
from woundmark.rules.model.values import Value
from woundmark.rules.table import Sandbox, named, needs_of, needs_to_answer, needs_to_die
from woundmark.text import counted, quoted

MoveCommand = Attack | Use | Check
OwedCommand = Choose | Death
AnyMove = MoveCommand | OwedCommand
Play = Callable[[Action, Roller], object]


class Usable(Value, frozen=True):
    ability: str
    needs: tuple[str, ...] = ()  # the fields of a `Use` that must be given, such as "targets" or "spend"


def needs_in(state: State, action: Action, play: Play, *, for_player: bool) -> Needs:
    def summonable() -> list[str]:
        return [] if for_player else [each.name for each in state.library()[:1]]

    if for_player:  # trying more damage would find a foe's thresholds
        action = replace(action, add=None)
    sandbox = Sandbox(play, amendable(state), summonable)
    found = needs_of(referee_of(state).fight, action, sandbox, sees_all=not for_player)
    return _as_players_see(found, state) if for_player else found


def needs_of_owed(
    state: State, command: OwedCommand, play: Callable[[OwedCommand, Roller], object], *, for_player: bool
) -> Needs:
    fight = referee_of(state).fight
    fighter = named(fight, state.ref(command.name))
    if isinstance(command, Choose):
        found = needs_to_answer(fight, fighter, Answer(command.slots, command.use), partial(play, command))
    else:

        def make(words: LastWords, dice: Roller) -> None:
            play(replace(command, **asdict(words)), dice)

        found = needs_to_die(fight, fighter, command.move, command.words(state), make, sees_all=not for_player)
    return _as_players_see(found, state) if for_player else found


def owed_by(state: State, name: str) -> list[OwedCommand]:
    """Each answer to the hit that waits on it, or each death move, if it must make one."""
    creature = state.creature(name)
    if creature.status == "death-move":
        return [Death(creature.ref, move) for move in state.rules.mechanics.death_moves]
    question = referee_of(state).question(creature.ref) if creature.waiting else None
    options = question.options if question else ()
    return [Choose(creature.ref, None if option.rolls else option.slots, option.use) for option in options]


def check_faces(faces: dict[str, list[int]], rolls: tuple[NamedRoll, ...]) -> None:
    """Before any die is rolled, so that no roll is thrown away."""
    by_key = {roll.key: roll for roll in rolls}
    for key, given in faces.items():
        if key not in by_key:
            raise BadInput(f"This move has no roll called {quoted(key)}. Look at what it needs again.")
        roll = by_key[key]
        what = roll.ability or roll.purpose.capitalize()
        if len(given) > len(roll.sides) or (len(given) < len(roll.sides) and not roll.varies):
            raise BadInput(f"{what} rolls {counted(len(roll.sides), 'die', 'dice')}. Give a face for each, or none.")
        for face, sides in zip(given, roll.sides, strict=False):
            if face > sides:
                raise BadInput(f"{what} rolls a d{sides}, which cannot show {face}.")


def check_not_too_many(faces: int, found: Needs) -> None:
    """Of a player's listed faces, before a foe's die is rolled."""
    if not found.is_legal or found.missing or any(roll.varies for roll in found.rolls):
        return
    most = sum(len(roll.sides) for roll in found.rolls)
    if faces > most:
        raise BadInput(f"You roll {counted(most, 'die', 'dice')} for {found.ability}, and not {faces}.")


def _as_players_see(found: Needs, state: State) -> Needs:
    """Their own dice alone, since whether any other is rolled can tell of a foe's numbers or abilities."""
    party = {each.id: each for each in state.creatures() if not each.adversary}
    in_play = {found.ability, *(boost.ability for boost in found.boosts), *(found.answer.use if found.answer else ())}
    held = {each.name for creature in party.values() for each in creature.abilities}
    held |= {each.name for creature in party.values() for each in creature.conditions}

    def is_theirs(roll: NamedRoll) -> bool:
        if found.amends:
            is_new = roll.is_reroll or roll.purpose == "bonus to the roll" or _is_of(roll, found.ability)
            return roll.roller in party and is_new
        if roll.purpose in ("amount", "kept dice", "pick", "reduction"):
            return roll.roller in party and roll.ability in in_play
        if roll.purpose == "reaction roll":
            return roll.roller == found.actor and (found.kind == "check" or roll.ability in in_play)
        return roll.roller in party and (not roll.ability or roll.ability in held | in_play)

    rolls = []
    for roll in filter(is_theirs, found.rolls):
        rolls.append(replace(roll, against=tuple(_without_secrets(each) for each in roll.against)))
    return replace(found, rolls=tuple(rolls))


def _is_of(roll: NamedRoll, ability: str) -> bool:
    return roll.ability == ability or roll.purpose == "more damage dice"


def _without_secrets(against: Against) -> Against:
    """They know whether to roll with advantage, and not by which of a foe's abilities."""
    edges = []
    for edge in against.edges:
        is_plain = not edge.of_target or edge.cause in ("Vulnerable", "Hidden")
        edges.append(edge if is_plain else Edge("a foe's ability", edge.amount, of_target=True))
    return replace(against, difficulty=None if against.target else against.difficulty, edges=tuple(edges))
