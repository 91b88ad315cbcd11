"""A player may take back their own entry, while nothing else has come of it."""

from woundmark.campaign.commands import Undo
from woundmark.campaign.companions import companion_of
from woundmark.campaign.drafts import Changes
from woundmark.campaign.entries import StoredEntry, steps_of
from woundmark.campaign.history.undo import UndoPlan, entry_to_undo
from woundmark.campaign.players.permissions import Player
from woundmark.campaign.records import COUNTDOWNS, DOWNTIME, FEAR, LATEST, SCENE, scene_key
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.errors import BadInput, Forbidden, NotAllowed

_TOO_LATE = "Too much has come of it. Ask the GM to take it back."


def plan_own_undo(store: Store, command: Undo, player: Player) -> UndoPlan:
    entry = entry_to_undo(store, None, player.character) if command.entry is None else store.entry(command.entry)
    if not (entry and player.character and entry.actor == player.character and entry.kind == "change"):
        raise Forbidden("You can take back only what you did yourself.")
    _check_no_roll(StoredEntry(entry, store.effect(entry.id)))
    try:
        plan = UndoPlan(store, command, player=player.character)
    except (BadInput, NotAllowed):  # its message may quote entries that are not for players
        raise Forbidden(_TOO_LATE) from None
    if plan.reaches_others:
        raise Forbidden(_TOO_LATE)
    for stored in plan.taken_back.values():
        _check_no_roll(stored)
    if not _changes_only_their_own(plan.changes, _run_by(store, player.character)):
        raise Forbidden(_TOO_LATE)
    return plan


def _check_no_roll(stored: StoredEntry) -> None:
    entry, effect = stored.entry, stored.effect
    rolled = effect.dice or effect.aside or (entry.results and not effect.amends)
    if rolled or any(told.kind == "death_move" for told in steps_of(entry.events)):
        raise Forbidden("Only the GM can take back a roll or a death move.")


def _run_by(store: Store, character: int) -> list[int]:
    """The ids of a character and of any companion."""
    state = State(store)
    companion = companion_of(state.creature(f"#{character}"), state.creatures())
    return [character, companion.id] if companion else [character]


def _changes_only_their_own(changes: Changes, own: list[int]) -> bool:
    """Others' offers, and what belongs to the whole table, may go with it."""
    allowed = (*map(scene_key, own), LATEST, DOWNTIME, FEAR, COUNTDOWNS)
    others = {key: patch for key, patch in changes.items() if key not in allowed}
    return all(key.startswith(SCENE) and set(patch) == {"offers"} for key, patch in others.items())
