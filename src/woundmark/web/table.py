"""One served campaign: its keys, its latest snapshot, and the pages that wait for the next."""

import asyncio
from collections import Counter
from contextlib import suppress
from pathlib import Path

from woundmark.campaign import Campaign
from woundmark.errors import StorageError
from woundmark.web.desk import Desk
from woundmark.web.keys import Keys, Role
from woundmark.web.views import Snapshot

_POLL_SECONDS = 0.03  # how soon a change from another process is noticed


class Table:
    def __init__(self, path: Path, state: Path, addresses: dict[Role, str], lan: bool) -> None:
        self.path, self.addresses, self.lan = path, addresses, lan
        self.desk = Desk(path)
        self.keys = Keys(state, path, self.desk.id)
        self.streams = Counter[str]()
        self.changed = asyncio.Event()
        self._snapshot: Snapshot | None = None

    def link(self, role: Role) -> str:
        return f"{self.addresses[role]}/join?token={self.keys.token(role)}"

    async def snapshot(self) -> Snapshot:
        """The campaign as it is now. If that is news, every open page is woken."""
        before = self._snapshot
        latest = await self.desk(self._refreshed)
        if latest is not before:
            self.wake()
        return latest

    @property
    def last_snapshot(self) -> Snapshot:
        assert self._snapshot
        return self._snapshot

    def wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    async def watch(self) -> None:
        """Notice what the command line and other programs change, while any page is open."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.streams.total():
                with suppress(StorageError):  # the next command will report it
                    await self.snapshot()

    def _refreshed(self, campaign: Campaign) -> Snapshot:
        if self._snapshot is None or self._snapshot.seen != campaign.latest:
            self._snapshot = Snapshot(campaign, self._snapshot)
        return self._snapshot
