"""How much is spent on a move whose price is the player's to choose."""

from woundmark.errors import BadInput
from woundmark.rules.engine import Move, least_spent
from woundmark.text import in_range, listed

MOST_SPENT = 1_000


def needs_an_amount(move: Move) -> bool:
    """Whether it must be told how much is spent, or which die."""
    return move.cost.is_variable or move.cost.die or "spent" in move.part.reads


def amount_spent(move: Move, said: int | None) -> int:
    cost = move.cost
    if said is not None:
        return in_range(said, "What is spent", 1 if cost.is_variable or cost.die else 0, MOST_SPENT)
    kept = move.owner.kept.get(move.name, ())
    if cost.die and len(set(kept)) > 1:
        raise BadInput(f"{move.name} holds {listed(map(str, kept))}. Say which die to spend.", needs="spend")
    if cost.is_variable or (needs_an_amount(move) and not cost.die):
        raise BadInput(f"Say how much to spend on {move.name}.", needs="spend")
    return least_spent(move)
