"""Ids for those who come into the scene. Players get them too, so an id must not count what players have not seen."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.records import CAMPAIGN_ID, SCENE, id_in_key, scene_key
from woundmark.campaign.state import State
from woundmark.rules import Creature

_IDS = range(10**8, 10**9)  # above those of earlier formats, which came from the entry's number


class Newcomers:
    def __init__(self, state: State) -> None:
        self.state = state

    def admit(self, creature: Creature) -> Creature:
        """With its id, and its place after everyone who came before."""
        arrivals = self.state.arrivals
        if len(arrivals) < len(self._given_before):
            place, id = self._given_before[len(arrivals)]
        else:
            place, id = self.state.entry * limits.IDS_PER_ENTRY + len(arrivals), self._new_id(creature)
        arrivals.append(replace(creature, id=id, place=place))
        return arrivals[-1]

    def _new_id(self, creature: Creature) -> int:
        """For one in sight it follows from what players know, and for any other from what they cannot find out."""
        from random import Random

        state, store = self.state, self.state.store
        if creature.is_secret:
            random = Random(f"{store.get(CAMPAIGN_ID)!r} {state.entry} {len(state.arrivals)}")
        else:
            in_sight = sum(not each.is_secret for each in state.arrivals)
            random = Random(f"{store.count_public(state.entry - 1)} {in_sight}")
        while state.has(scene_key(id := random.choice(_IDS))):
            continue
        return id

    @cached_property
    def _given_before(self) -> list[tuple[int, int]]:
        """The places and ids that the entry gave, if it is being run again."""
        store, entry = self.state.store, self.state.entry
        if not 0 < entry <= store.latest():
            return []
        given = []
        for key, patch in store.effect(entry).changes.items():
            if key.startswith(SCENE) and "id" in patch and bytes(patch["id"][0]) == b"null":
                place = msgspec.json.decode(patch["place"][1]) if "place" in patch else 0
                given.append((place, id_in_key(key)))
        return sorted(given)
