"""A refusal that names an unseen creature, a foe's ability or an entry reaches a player without its reason."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.ability import UNNAMED_ATTACK


@contextmanager
def hiding_secrets(state: State) -> Iterator[None]:
    try:
        yield
    except (BadInput, NotAllowed) as error:
        if _gives_a_secret_away(str(error), state):
            raise NotAllowed("That cannot be done now. Ask the GM.") from None
        raise


def _gives_a_secret_away(message: str, state: State) -> bool:
    if re.search(r"\b[Ee]ntry \d", message):
        return True
    known = _names_players_know(state)
    # The longest come first, and are struck out once found: "Rat" is no secret in "Rat 2".
    for name in sorted(known | _names_of_foes(state), key=len, reverse=True):
        if name in message:
            message, times = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", message)
            if times and name not in known:
                return True
    return False


def _names_players_know(state: State) -> set[str]:
    scene = state.creatures()
    in_sight = {creature.name for creature in scene if not creature.is_secret}
    return in_sight | {each.name for creature in scene if not creature.adversary for each in held_by(creature)}


def _names_of_foes(state: State) -> set[str]:
    """Their own, and their abilities'."""
    foes = [creature for creature in state.creatures() if creature.adversary]
    abilities = {ability.name for foe in foes for ability in foe.abilities} - {UNNAMED_ATTACK}
    return abilities | {creature.name for creature in (*foes, *state.library()) if creature.adversary}
