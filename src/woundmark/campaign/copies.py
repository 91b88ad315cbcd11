"""A campaign's copy in memory, on which to try things."""

from woundmark.campaign.campaign import Campaign
from woundmark.campaign.records import COUNTDOWNS, FEAR, Countdowns, FearHeld, scene_key
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.rules import Scene


def copy_with(campaign: Campaign, scene: Scene) -> Campaign:
    """With that scene in place of its own. Its dice are the same each time, so that what is tried can be repeated."""
    store = Store(None)
    with campaign.reading() as original:
        store.copy_from(original.store)
    with store.transaction(write=True):
        state = State(store)
        for creature in state.creatures():
            state.write(scene_key(creature.id), None)
        for creature in scene:
            state.write_creature(creature)
        state.write(FEAR, FearHeld(scene.fear))
        state.write(COUNTDOWNS, Countdowns(scene.countdowns))
        store.put(state.draft.values, store.latest())
    return Campaign(store, has_fixed_dice=True)
