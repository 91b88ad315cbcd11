"""Playing an action again with something that was remembered late, and keeping only the difference."""

from collections.abc import Callable

from woundmark.campaign.commands import Dismiss, Use
from woundmark.campaign.dice import EntryDice, ReplayedDice
from woundmark.campaign.entries import EntryEffect, Event, StoredEntry
from woundmark.campaign.history.fear import without_fear
from woundmark.campaign.history.replay import Replay
from woundmark.campaign.history.running import command_of
from woundmark.campaign.playing import act
from woundmark.campaign.records import AMENDED, Latest
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed, StorageError, WoundmarkError
from woundmark.rules import Action
from woundmark.rules.model.steps import step

EntriesSince = Callable[[int], list[StoredEntry]]  # the live entries from that one until the one that is being run


def amend(entries_since: EntriesSince, state: State, action: Action) -> None:
    """Play entry `state.amends` as `action`, and then all that came after it."""
    entries = _entries_to_replay(entries_since, state.amends)
    actions = _amended_actions(state, entries) | {state.amends: action}
    fear_before = state.rules.fear(state.peek())
    replay = Replay(state.store, state.draft, entries)
    events = [Event((step("amended", entry=state.amends),))]
    amended = Latest()
    for stored in entries:
        id = stored.entry.id
        if id == state.amends:
            again = _play_instead(state, replay, stored, action, state.dice)
            events += again.events
            state.results, amended = again.results, again.latest
            state.reads |= again.reads
        elif id in actions:
            no_new_dice = ReplayedDice(EntryEffect(stored.effect.command))  # the action holds all its faces
            state.reads |= _play_instead(state, replay, stored, actions[id], no_new_dice).reads
        else:
            news = _follow(replay, stored)
            if id > state.amends:
                events += news
    state.draft.values |= replay.now.values
    state.reads |= replay.reads
    if state.latest.entry != state.amends:
        state.write(AMENDED, amended)
    state.events += without_fear(events)  # only the difference in Fear is this entry's
    fear = state.rules.fear(state.peek())
    if fear is not None and fear_before is not None and fear != fear_before:
        state.say(step("fear", change=fear - fear_before, fear=fear))


def _entries_to_replay(entries_since: EntriesSince, id: int) -> list[StoredEntry]:
    """The entries from that one on, and from further back if one of them amends an action before it."""
    entries = entries_since(id)
    earliest = min((stored.effect.amends for stored in entries if stored.effect.amends), default=id)
    return entries if earliest >= id else _entries_to_replay(entries_since, earliest)


def _amended_actions(state: State, entries: list[StoredEntry]) -> dict[int, Action]:
    """Each action that these entries amend, as the last of its amendments left it."""
    actions: dict[int, Action] = {}
    then = State(state.store, state.draft)
    for stored in reversed(entries):
        if stored.effect.amends:
            for kept in (then.latest, then.read(AMENDED, Latest)):
                if kept.action and kept.entry == stored.effect.amends:
                    actions.setdefault(kept.entry, kept.action)
        then.draft.revert(stored.effect.changes)
    return actions


def _play_instead(state: State, replay: Replay, stored: StoredEntry, action: Action, dice: EntryDice) -> State:
    """Play an action in an entry's place. Returns the state that it was played on."""
    again = State(state.store, replay.now, entry=stored.entry.id, dice=dice)
    again.ids = dict(stored.effect.ids)
    again.reads.update(stored.effect.reads)
    act(again, action)
    replay.skip(stored, again.draft.changes())
    return again


def _follow(replay: Replay, stored: StoredEntry) -> list[Event]:
    """Follow an entry that is no amended action, and return what is new about it."""
    entry, effect = stored.entry, stored.effect
    if effect.amends:  # the action holds that already
        replay.skip(stored)
        return []
    try:
        again, was_run = replay.follow(stored)
    except StorageError:
        raise
    except WoundmarkError as error:
        if not (effect.answers or isinstance(command_of(replay.store, effect), Dismiss)):
            raise NotAllowed(f"Entry {entry.id} could then not happen. {error} Undo that entry first.") from None
        replay.skip(stored)
        return [Event((step("dropped", entry=entry.id),))]
    lost_its_offer = _changes_offers(effect) and not _changes_offers(again.effect)
    if lost_its_offer and isinstance(command_of(replay.store, effect), Use):
        raise NotAllowed(f"Entry {entry.id} took an offer that would then not be made. Undo that entry first.")
    if was_run and (effect.answers or again.entry.events != entry.events):
        return list(again.entry.events)
    return []


def _changes_offers(effect: EntryEffect) -> bool:
    return not effect.answers and any("offers" in patch for patch in effect.changes.values())
