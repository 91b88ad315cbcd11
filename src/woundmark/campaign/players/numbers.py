"""Entries as players count them: 1, 2, 3 over those that they were told of, so that no gap counts the others."""

from msgspec.structs import replace

from woundmark.campaign.commands import Choose, Command, Undo
from woundmark.campaign.entries import Entry
from woundmark.campaign.storage.store import Store


class PlayersNumbers:
    """A waiting hit has the number of the entry that dealt it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    # From the log's numbers to theirs.

    def of(self, id: int) -> int:
        """For an entry that they were not told of, that of the last before it."""
        return self.store.count_public(id)

    def renumbered(self, entries: list[Entry]) -> list[Entry]:
        return [replace(entry, id=self.of(entry.id), part_of=None) for entry in entries]

    # From theirs to the log's.

    def id_of(self, number: int) -> int:
        """Past their last, an id that no entry has yet."""
        if number < 1:
            return number
        return self.store.nth_public(number) or self.store.latest() + 1

    def seen(self, number: int) -> int:
        """Whoever has seen that one has missed nothing until the next."""
        return self.id_of(number + 1) - 1

    def command(self, sent: Command) -> Command:
        if isinstance(sent, Undo) and sent.entry:
            return replace(sent, entry=self.id_of(sent.entry))
        if isinstance(sent, Choose) and sent.hit:
            return replace(sent, hit=self.id_of(sent.hit))
        return sent
