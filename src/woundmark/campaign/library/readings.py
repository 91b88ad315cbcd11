"""Reading the stored creatures' features and presets again, and saying what that changes."""

from msgspec.structs import replace

from woundmark.campaign.records import FORMER_NAMES, FormerNames
from woundmark.campaign.state import State
from woundmark.rules import Ability, Creature, Step
from woundmark.rules.model.steps import step
from woundmark.words.abilities import PLAYS, says

EDITION = 1  # raised when stat blocks come to be read differently
MOST_LISTED = 200  # of the features whose reading changes
BETTER_READINGS = (
    "Some features of this campaign's creatures now read differently. They play as before until you run "
    "`library --reread`, which shows what changes and can be undone."
)


def reread(state: State, creature: Creature) -> Creature:
    """Its original is read again too, so that a better reading is not taken for a correction."""
    from woundmark import statblocks
    from woundmark.rules.sheets.updates import with_current_presets

    former = state.read(FORMER_NAMES, FormerNames).names
    first_name = creature.printed_name or former.get(creature.name) or former.get(creature.kind_name, "")
    new = statblocks.reread(state.rules, replace(creature, printed_name=first_name))
    new = with_current_presets(state.rules, new)
    original = reread(state, creature.original) if creature.original else None
    return replace(new, printed_name=creature.printed_name, original=original)


def would_change(state: State) -> bool:
    saved = [foe for encounter in state.encounters() for foe in encounter.creatures]
    everyone = [*state.creatures(), *state.library(), *saved]
    readable = [each for each in everyone if each.is_character or any(ability.text for ability in each.abilities)]
    return any(_changed(creature, reread(state, creature)) for creature in readable)


def what_changed(pairs: list[tuple[Creature, Creature]]) -> list[Step]:
    """A step for each feature that plays otherwise after than before. Copies of a creature share one."""
    steps: dict[tuple[str, str], Step] = {}
    for before, after in pairs:
        name = after.source or after.name
        for old, new in _changed(before, after):
            if (name, new.name) not in steps:
                was = "" if old.plays == new.plays else PLAYS[old.plays]
                steps[name, new.name] = step(
                    "reading_changed", **how_it_reads(after, new).facts, creature=name, was=was
                )
    # One that now plays more or less of its text matters most.
    listed = sorted(steps.values(), key=lambda told: not told.facts["was"])[:MOST_LISTED]
    if len(steps) > MOST_LISTED:
        listed.append(step("more_readings", features=len(steps) - MOST_LISTED))
    return listed


def how_it_reads(owner: Creature, ability: Ability) -> Step:
    effect = says(ability, owner) if ability.parts else ""
    left = " … ".join(ability.left)
    return step("reads_as", feature=ability.name, plays=PLAYS[ability.plays], effect=effect, left=left)


def _changed(before: Creature, after: Creature) -> list[tuple[Ability, Ability]]:
    pairs = zip(before.abilities, after.abilities, strict=True)
    return [(old, new) for old, new in pairs if (old.parts, old.left) != (new.parts, new.left)]
