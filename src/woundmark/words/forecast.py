"""What a forecast says, and what it admits to leaving out."""

import re
from collections.abc import Iterable, Sequence

from woundmark import limits
from woundmark.rules import Creature
from woundmark.text import listed
from woundmark.words.odds import percent

_TARGETING = {"spread": "a standing character at random", "focus": "the first standing character"}


def share(chance: float, fights: int) -> str:
    """What never happened in a sample has a chance below the bound that so many fights give, at 95% confidence."""
    if 0 < chance < 1 or (bound := 1 - 0.05 ** (1 / fights)) <= 0.001:
        return percent(chance, sampled=True)
    return f">{1 - bound:.1%}" if chance else f"<{bound:.1%}"


def headline(
    win: float, any_drop: float, unfinished: float, margin: float, fights: int, foes: Sequence[Creature]
) -> str:
    text = (
        f"The party wins {share(win, fights)} of fights, and someone drops in {share(any_drop, fights)} "
        f"(±{max(margin * 100, 0.01):.2f} points)."
    )
    if unfinished:
        text += f" {share(unfinished, fights)} had not ended after {limits.FORECAST_ROUNDS} rounds."
    if special := _kinds(foe for foe in foes if any(note.is_text_attack for note in foe.notes)):
        added = " and those added" if any(foe.attacks[1:] for foe in foes) else ""
        text += (
            f" This covers standard attacks{added} only: {listed(special)} {'have' if special[1:] else 'has'} others "
            "that exist only as text, and they can change a fight greatly. To count one, add it as a further "
            'attack: edit NAME --extra-attack "Bite: 2d6+3 phy, 2 targets" (with --library if it is there), '
            "or on the page, More and Edit the sheet."
        )
    return text


def assumptions(
    creatures: Sequence[Creature], turns: str, targeting: str, fear: int, fights: int, seed: int
) -> list[str]:
    found = [
        f"Fights: {fights:,}, from the present wounds, with seed {seed}. The margin is at 95% confidence.",
        f"Turns: spotlight. The GM starts with {fear} Fear, and spends all of it on actions."
        if turns == "spotlight"
        else "Turns: rounds. Every character acts, then every adversary.",
        f"Characters attack the first standing adversary. Adversaries attack {_TARGETING[targeting]} ({targeting}).",
        "Defenders make the default choice. Nobody heals, and whoever is at 0 HP is out.",
    ]
    if waiting := [creature.name for creature in creatures if creature.waiting]:
        found.append(f"The hits that wait on {listed(waiting)} are not counted.")
    unapplied = {_kinds([c])[0]: [note.name for note in c.notes if note.is_unapplied] for c in creatures}
    return found + [f"Not applied for {name}: {'; '.join(notes)}." for name, notes in unapplied.items() if notes]


def _kinds(creatures: Iterable[Creature]) -> list[str]:
    return list({re.sub(r"\s+\d+$", "", creature.name): 0 for creature in creatures})
