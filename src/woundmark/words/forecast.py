"""What a forecast says, and what it admits to leaving out."""

from woundmark.rules import Ruleset, Scene
from woundmark.text import listed

NO_LOSS = "There is no story, since no fight was found that the party loses."
LAST_REST = "A rest after the last fight is left out, since it changes no figure."
_TARGETING = {
    "spread": "a standing character at random",
    "focus": "the first standing character",
    "weakest": "the character with the fewest HP left",
}
_TURNS = {
    "spotlight": "After a miss or a roll with Fear the GM acts.",
    "rounds": "Every character acts, then every adversary.",
}
_STYLES = {
    "gentle": "spends no Fear and no Stress: standard attacks, and what plays by itself",
    "standard": "spends the Fear that it gains, and at least 4, or 8 with a Solo or a Leader",
    "ruthless": "spends all the Fear that it has and gains",
}


def assumptions(
    scene: Scene, rules: Ruleset, turns: str, targeting: str, style: str, fights: int, seed: int, cut_short: bool
) -> list[str]:
    out_of_time = ", all that there was time for" if cut_short else ""
    found = [
        f"Fights: {fights:,}{out_of_time}, from how things stand, with seed {seed}. "
        "The margin is the sample's, at 95% confidence; the tactics are a model.",
        f"Turns: {turns}. {_TURNS[turns]}",
        _gm(style, rules.fear(scene)),
        f"Adversaries attack {_TARGETING[targeting]} ({targeting}). The party attacks the worst threat first.",
        "Whoever is at 0 HP is out.",
    ]
    if rules.rolls_to_hit and turns == "rounds":
        found.append("In rounds, Help, Tag Teams and Experiences are left out.")
    here = [creature for creature in scene.creatures if creature.is_character and not creature.benched]
    if down := [creature.name for creature in here if not creature.hp.left]:
        found.append(f"{listed(down)} {'start' if down[1:] else 'starts'} at 0 HP, and so out of the fight.")
    if waiting := [creature.name for creature in scene.creatures if creature.waiting]:
        found.append(f"The hits that wait on {listed(waiting)} are settled first, by the default choice.")
    return found


def _gm(style: str, fear: int | None) -> str:
    if fear is not None:
        return f"The GM is {style}: it {_STYLES[style]}. It starts with {fear} Fear."
    if style == "gentle":
        return "The GM is gentle: it marks no Stress: standard attacks, and what plays by itself."
    return f"The GM is {style}: it uses whatever does the most harm."
