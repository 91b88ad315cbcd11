"""The foes that a question is about."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from woundmark.campaign import Campaign
from woundmark.campaign.library import lineups
from woundmark.campaign.library.lookup import any_creature, exact_creature, is_saved, saved_encounter
from woundmark.campaign.library.search import found_in
from woundmark.campaign.records import Lineup
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotFound
from woundmark.queries.scene import creature_json
from woundmark.rules import Creature, Ruleset

if TYPE_CHECKING:
    from woundmark.statblocks import Reading, Summary


def as_imported(campaign: Campaign, creatures: list[Creature]) -> list[Creature]:
    """As the library now has them, with the corrections that outlasted the import."""
    with campaign.reading() as state:
        return [exact_creature(state, creature.name) or creature for creature in creatures]


def import_json(reading: "Reading", summary: "Summary") -> dict[str, Any]:
    return {
        "imported": len(reading.creatures),
        "skipped": reading.problems,
        "passed_over": reading.passed_over,
        "notices": reading.notices,
        **summary.facts(),
    }


def encounter_of(state: State, text: str) -> Lineup:
    """A saved encounter, or one of the creatures in "Ogre, Rat x4", from the library or else the scene."""
    if is_saved(state, text):
        return saved_encounter(state, text)
    try:
        kinds = [(any_creature(state, name, library_first=True), count) for name, count in lineups.read(state, text)]
    except NotFound:
        with suppress(NotFound):
            return saved_encounter(state, text)
        raise
    for creature, _ in kinds:
        if not creature.adversary:
            raise BadInput(f"{creature.name} is a character, not a foe.")
    return Lineup("", tuple(replace(creature, id=0) for creature in lineups.copies(kinds, [])))


def library_json(found: list[Creature], rules: Ruleset, words: str) -> dict[str, Any]:
    def listing(creature: Creature) -> dict[str, Any]:
        where = {"sources": list(creature.sources), "found_in": found_in(creature, words)}
        return creature_json(creature, rules) | where

    return {"creatures": [listing(creature) for creature in found]}


def encounter_json(saved: Lineup) -> dict[str, Any]:
    return {"name": saved.name, "foes": lineups.written(saved.creatures), **asdict(saved.adjustments)}
