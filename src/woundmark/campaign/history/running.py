"""Running one change, and keeping all that is needed to take it back or to run it again."""

from typing import cast

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from woundmark.campaign.commands import AnyChange, ChangeCommand, Command
from woundmark.campaign.entries import Entry, EntryEffect, StoredEntry
from woundmark.campaign.records import FEAR
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store


def run(command: ChangeCommand, state: State, entry: Entry) -> StoredEntry:
    """`entry`, filled with what the command does. Nothing is stored yet."""
    command.apply(state)
    state.dice.finish()
    changes = state.draft.changes()
    effect = EntryEffect(
        as_stored(command),
        changes,
        reads=tuple(sorted((state.reads | changes.keys()) - {FEAR})),  # Fear is added up again, and bars no undo
        ids=state.ids,
        aimed=tuple(state.aimed),
        dice=tuple(state.dice.rolled),
        rolled_for=tuple(state.dice.rolled_for) if any(state.dice.rolled_for) else (),
        aside=tuple(state.dice.aside),
        typed=state.dice.typed,
        answers=state.answers,
        amends=state.amends,
    )
    return StoredEntry(replace(entry, events=tuple(state.events), results=state.results), effect)


def as_stored(command: Command) -> Raw:
    return Raw(msgspec.json.encode(command))


def command_of(store: Store, effect: EntryEffect) -> ChangeCommand:
    return store.decode(bytes(effect.command), cast(type[ChangeCommand], AnyChange))
