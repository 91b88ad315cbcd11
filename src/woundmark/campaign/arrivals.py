"""Creatures coming into the scene, or into the players' sight."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import companions, numbering
from woundmark.campaign.newcomers import Newcomers
from woundmark.campaign.playing import put
from woundmark.campaign.records import SCENE
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed, OverLimit
from woundmark.rules import Creature, Step
from woundmark.rules.model.steps import step
from woundmark.text import fold
from woundmark.words.creatures import summary


def add(state: State, creature: Creature, *, hidden: bool) -> Creature:
    """Under the name that it was given. Returns it with its id."""
    [admitted] = _admit(state, [creature], hidden)
    _announce(state, [admitted])
    return admitted


def add_copies(state: State, copies: list[Creature], *, hidden: bool) -> None:
    """All of an entry's newcomers, in one call. Those in sight are numbered without the unseen."""
    _announce(state, numbering.into_sight(state, _admit(state, copies, hidden)))


def show(state: State, creature: Creature, how: Step) -> None:
    """Store a creature that is no longer hidden, or no longer benched."""
    shown = creature
    if creature.adversary:
        [shown] = numbering.into_sight(state, [creature], revealed=True)
        numbering.say_renumbered(state, creature, shown)
    put(state, shown, how)


def as_hidden(creature: Creature) -> Creature:
    if not creature.adversary:
        raise NotAllowed(f"Only an adversary can be hidden. Bench {creature.name} instead.")
    return replace(creature, hidden=True)


def check_names_free(state: State, names: list[str], *, but: int = 0) -> None:
    """`but` is the id of a creature that is giving up its name."""
    state.reads.add(SCENE)
    taken = {fold(name): name for id, name in state.names().items() if id != but}
    for name in names:
        if fold(name) in taken:
            raise NotAllowed(f"{taken[fold(name)]} is already in the scene. Edit them, or choose another name.")
        taken[fold(name)] = name


def _admit(state: State, creatures: list[Creature], hidden: bool) -> list[Creature]:
    """The newcomers with their ids, once it is clear that there is room for them."""
    creatures = [as_hidden(each) if hidden or each.hidden else each for each in creatures]
    if len(state.draft.keys(SCENE)) + len(creatures) > limits.SCENE:
        raise OverLimit(f"A scene holds at most {limits.SCENE} creatures.")
    check_names_free(state, [creature.name for creature in creatures])
    if any(creature.is_companion for creature in creatures):
        companions.check_pairs([*state.creatures(), *creatures])
    return list(map(Newcomers(state).admit, creatures))


def _announce(state: State, newcomers: list[Creature]) -> None:
    """A copy of the one before it is not described again."""
    last = ""
    for creature in newcomers:
        described = summary(creature, state.rules)
        ready = state.rules.ready(creature, dice=state.dice)
        put(state, ready.target, step("joined", summary="" if described == last else described), *ready.steps)
        last = described
