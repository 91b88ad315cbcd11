"""What a forecast says, and what it admits to leaving out."""

import re
from collections.abc import Iterable, Sequence

from woundmark import limits
from woundmark.rules import Creature
from woundmark.text import listed
from woundmark.words.odds import percent

_TARGETING = {"spread": "a standing character at random", "focus": "the first standing character"}


def headline(win: float, any_drop: float, unfinished: float, margin: float, foes: Sequence[Creature]) -> str:
    text = (
        f"The party wins {percent(win, sampled=True)} of fights, and someone drops in "
        f"{percent(any_drop, sampled=True)} (±{max(margin * 100, 0.01):.2f} points)."
    )
    if unfinished:
        text += f" {percent(unfinished, sampled=True)} had not ended after {limits.FORECAST_ROUNDS} rounds."
    if special := _kinds(foe for foe in foes if any(note.is_text_attack for note in foe.notes)):
        added = " and those added" * any(foe.attacks[1:] for foe in foes)
        text += (
            f" This covers standard attacks{added} only: {listed(special)} {'have' if special[1:] else 'has'} others "
            "that exist only as text, and they can change a fight greatly. "
            'Add each as an extra attack: edit NAME --extra-attack "Bite: 2d6+3 phy, 2 targets".'
        )
    return text


def assumptions(
    creatures: Sequence[Creature], turns: str, targeting: str, fear: int, fights: int, seed: int
) -> list[str]:
    found = [
        f"{fights:,} fights from the present wounds, with seed {seed}. The margin is at 95% confidence.",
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
