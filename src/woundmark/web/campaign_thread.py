"""The server's one door to the campaign."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from woundmark.campaign import Campaign

T = TypeVar("T")


class CampaignThread:
    """A thread that owns the connection, so that waiting for the disk or for a lock never stops the event loop."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "campaign")
        self._campaign = self._thread.submit(Campaign.open, path).result()
        self.id = self._thread.submit(lambda: self._campaign.id).result()

    async def run(self, work: Callable[[Campaign], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._campaign))

    async def run_apart(self, work: Callable[[Campaign], T]) -> T:
        """For long reading, on a thread and a connection of its own, so that the table does not wait for it."""

        def read() -> T:
            with Campaign.open(self._path) as campaign:
                return work(campaign)

        return await asyncio.to_thread(read)

    def close(self) -> None:
        self._thread.submit(self._campaign.close)
        self._thread.shutdown()
