"""One served campaign: its keys, its latest snapshot, and the pages that wait for the next."""

import asyncio
from collections import Counter
from contextlib import suppress
from pathlib import Path

from woundmark.campaign import Campaign
from woundmark.errors import NotFound, StorageError
from woundmark.web.campaign_thread import CampaignThread
from woundmark.web.keys import Keys, Role
from woundmark.web.snapshots import Snapshot

_POLL_SECONDS = 0.1  # how soon a change from another process is noticed


class ServedCampaign:
    def __init__(self, path: Path, state: Path, addresses: dict[Role, str], lan: bool) -> None:
        self.path, self.addresses, self.lan = path, addresses, lan
        self.campaign = CampaignThread(path)
        self.keys = Keys(state, path, self.campaign.id)
        self.streams = Counter[str]()
        self.changed = asyncio.Event()
        self.trouble = ""  # why the campaign cannot be read, while it cannot
        self._snapshot: Snapshot | None = None
        self._restored: dict[str | None, Path | None] = {}  # by request, so that a retry undoes nothing since

    def link(self, role: Role) -> str:
        return f"{self.addresses[role]}/join?token={self.keys.token(role)}"

    async def snapshot(self) -> Snapshot:
        """The campaign as it is now. If that is news, every open page is woken."""
        before = self._snapshot, self.trouble
        try:
            latest, self.trouble = await self.campaign.run(self._refreshed), ""
            return latest
        except (StorageError, NotFound) as error:
            self.trouble = str(error)
            raise
        finally:
            if (self._snapshot, self.trouble) != before:
                self.wake()

    async def look(self) -> Snapshot:
        """The campaign as it is now, or else as it last was. Pages then show the trouble, and can mend it."""
        try:
            return await self.snapshot()
        except (StorageError, NotFound):
            return self.last_snapshot

    async def restore(self, backup: Path, request: str | None) -> Path | None:
        """Returns where the replaced campaign is kept."""

        def work(campaign: Campaign) -> Path | None:
            if request is None or request not in self._restored:
                self._restored[request] = campaign.restore(backup)
            return self._restored[request]

        kept = await self.campaign.run(work)
        await self.look()
        return kept

    @property
    def last_snapshot(self) -> Snapshot:
        assert self._snapshot
        return self._snapshot

    def wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    async def watch(self) -> None:
        """Notice what the command line and other servers change, while any page is open."""
        keys = self.keys.stored
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.streams.total():
                await self.look()
                with suppress(StorageError):  # the next request will report it
                    before, keys = keys, self.keys.stored
                    if keys != before:
                        self.wake()

    def _refreshed(self, campaign: Campaign) -> Snapshot:
        last = self._snapshot
        if last and last.stamp == campaign.stamp:
            return last
        now = Snapshot(campaign, last)
        if last and now.generation != last.generation:
            # In another history the same id can be someone else, now or once it is given out again.
            self.keys.free(set(self.keys.seats.values()) - {c.id for c in now.party if last.knows(c)})
        self._snapshot = now
        return now
