"""Which function reads each kind of clause."""

from collections.abc import Callable

from msgspec.structs import replace

from woundmark.rules.model.parts import Save
from woundmark.statblocks.prose import resolving
from woundmark.statblocks.prose.attacks import (
    attack,
    deal,
    hamper,
    hindered,
    nothing,
    restated,
    save,
    split,
    strain,
    take,
)
from woundmark.statblocks.prose.clause import Clause, choose, move, roll
from woundmark.statblocks.prose.conditions import apply, become, cure, end, escape, inflict
from woundmark.statblocks.prose.countdowns import start, tick
from woundmark.statblocks.prose.resolving import require
from woundmark.statblocks.prose.summons import arrival, spotlight, summon, weaken
from woundmark.statblocks.prose.tracks import either, flee, revive, track


def unless(clause: Clause) -> None:
    """Such as "take 2d6 damage unless they succeed on an Agility Reaction Roll"."""
    [effect], [roll] = clause.phrase.every("Take", "Track", "Become"), clause.phrase.every("Save")
    require(roll.has("succeed", "pass", "successful") or clause.phrase.has("avoid", "half"))
    require(not (clause.draft.part.roll or clause.frame.link))
    save(replace(clause, phrase=roll))
    clause.draft.on = clause.frame.on = ""
    READERS[effect.kind](replace(clause, phrase=effect, subject=resolving.TARGET))
    if clause.phrase.has("half"):  # "(Agility Reaction Roll for half)"
        require(clause.draft.part.damage and not effect.first("Quantity"))
        clause.draft.change(save=replace(clause.draft.part.save or Save(), half=True))


READERS: dict[str, Callable[[Clause], None]] = {
    "Track": track,
    "Either": either,
    "Flee": flee,
    "Revive": revive,
    "Unless": unless,
    "Hindered": hindered,
    "Hamper": hamper,
    "Restated": restated,
    "Weakened": lambda clause: weaken(clause.draft),
    "Attack": attack,
    "Save": save,
    "Deal": deal,
    "Strain": strain,
    "Take": take,
    "Split": split,
    "Nothing": nothing,
    "Arrival": arrival,
    "Release": cure,
    "Become": become,
    "Inflict": inflict,
    "Apply": apply,
    "Summon": summon,
    "Replace": summon,
    "Spotlight": spotlight,
    "Choose": choose,
    "Roll": roll,
    "Start": start,
    "Tick": tick,
    "Escape": escape,
    "Cure": cure,
    "Ends": end,
    "Move": move,
}
