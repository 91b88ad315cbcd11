"""Server-sent events that keep a page in step."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from sse_starlette import EventSourceResponse
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from woundmark.web.guards import TABLE, Visit, route

# The roles are counted apart, so that players cannot crowd the GM out.
STREAMS_A_ROLE = 64
STREAMS_A_BROWSER = 16
_HEARTBEAT_SECONDS = 10
_TROUBLE = "The campaign cannot be read just now. The GM's page says why."


class _Stream(EventSourceResponse):
    def __init__(self, visit: Visit) -> None:
        super().__init__(_messages(visit), send_timeout=30)
        self.visit = visit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        streams, role = self.visit.table.streams, self.visit.role
        browser = f"{role} {self.visit.browser}"
        if streams[role] >= STREAMS_A_ROLE or streams[browser] >= STREAMS_A_BROWSER:
            raise HTTPException(429, "Too many pages are open. Close some.")
        streams.update([role, browser])
        try:
            await super().__call__(scope, receive, send)
        finally:
            streams -= Counter([role, browser])


@route("GET", "/stream", TABLE)
async def stream(visit: Visit) -> Response:
    await visit.table.look()
    return _Stream(visit)


async def _messages(visit: Visit) -> AsyncIterator[dict[str, str]]:
    table, role = visit.table, visit.role
    shown = visit.view(table.last_snapshot)
    known = shown if visit.query_params.get("view") == shown.digest else None  # then nothing need be sent again
    last_trouble, heartbeat = "", 0.0
    clock = asyncio.get_running_loop().time
    while visit.role == role:
        changed, view = table.changed, visit.view(table.last_snapshot)
        trouble = table.trouble
        if trouble and role != "gm":  # the reason names the GM's files
            trouble = _TROUBLE
        has_news = known is None or (view.seen, view.page, view.digest) != (known.seen, known.page, known.digest)
        # An empty message tells the page that the line is alive. One for each change would count the unseen ones.
        if has_news or trouble != last_trouble or clock() >= heartbeat:
            message = json.dumps(view.since(known) | {"trouble": trouble})
            await asyncio.sleep(0)  # all are made before any is sent, since a browser here then takes the cores
            yield {"data": message}
            known, last_trouble, heartbeat = view, trouble, clock() + _HEARTBEAT_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout_at(heartbeat):
                await changed.wait()
