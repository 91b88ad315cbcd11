"""Putting the routes together, and listening."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from woundmark.errors import NotAllowed
from woundmark.files import state_folder
from woundmark.text import in_range
from woundmark.web.guards import GuardedRoute, SecurityHeaders
from woundmark.web.keys import Role
from woundmark.web.network import lan_names
from woundmark.web.routes import (
    advice,
    api,
    backups,
    creatures,
    dialogs,
    forecasts,
    odds,
    pages,
    panels,
    preparing,
    seats,
    stream,
)
from woundmark.web.table import ServedCampaign

PORT = 8642
_LOOPBACK = "127.0.0.1"
_COOKIE_DAYS = 90
ROUTES = [
    value
    for module in (pages, seats, dialogs, panels, stream, preparing, creatures, forecasts, odds, advice, backups, api)
    for value in vars(module).values()
    if isinstance(value, GuardedRoute)
]


class Links(NamedTuple):
    gm: str
    player: str


def application(table: ServedCampaign, hosts: Sequence[str] = ()) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await table.snapshot()
        gc.freeze()  # else every tenth tap waits for the collector to walk all that was imported
        watching = asyncio.create_task(table.watch())
        yield
        watching.cancel()

    cookie = f"woundmark-{table.keys.name}"  # browsers share cookies between ports, and so between campaigns
    middleware = [
        Middleware(SecurityHeaders),
        Middleware(TrustedHostMiddleware, allowed_hosts=["localhost", _LOOPBACK, *hosts], www_redirect=False),
        Middleware(SessionMiddleware, table.keys.signing, cookie, max_age=_COOKIE_DAYS * 86_400, same_site="lax"),
    ]
    app = Starlette(routes=ROUTES, middleware=middleware, lifespan=lifespan)
    app.state.table = table
    return app


def run(
    path: Path,
    announce: Callable[[Links], object],
    *,
    lan: bool = False,
    port: int | None = None,
    hosts: Sequence[str] = (),
    new_links: bool = False,
    state: Path | None = None,
) -> None:
    """Serve until interrupted. `hosts` are further names of this machine; the players' link uses the first."""
    if any("*" in host for host in hosts):
        raise NotAllowed("A host must be one name or address, with no wildcard.")
    names = [host.lower() for host in hosts] + (lan_names(ifaddr.get_adapters()) if lan else [])
    with _listener(lan, PORT if port is None else in_range(port, "The port", 0, 65_535)) as listener:
        port = listener.getsockname()[1]
        addresses: dict[Role, str] = {
            "gm": f"http://{_LOOPBACK}:{port}",
            "player": f"http://{[*names, _LOOPBACK][0]}:{port}",
        }
        table = ServedCampaign(path, state or state_folder(), addresses, lan)
        if new_links:
            table.keys.rotate("gm")
            table.keys.rotate("player")
        # No access log: the links' tokens are in the first request's address.
        config = uvicorn.Config(
            application(table, names),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            workers=1,  # whatever WEB_CONCURRENCY says
            limit_concurrency=500,
            timeout_graceful_shutdown=2,
        )
        sys.setswitchinterval(0.0005)  # so that a long calculation hands over to the table quickly
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_event_loop) as runner:
            announce(Links(table.link("gm"), table.link("player")))
            runner.run(uvicorn.Server(config).serve([listener]))
        table.campaign.close()


def _event_loop() -> asyncio.AbstractEventLoop:
    """It must start a forecast's process. uvloop cannot, nor on Windows a selector loop, and uvicorn may pick them."""
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop()
    return asyncio.SelectorEventLoop()


def _listener(lan: bool, port: int) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else _LOOPBACK, port))
    except OSError as error:
        raise NotAllowed(f"Cannot listen on port {port}: {error.strerror}. Choose another.", needs="port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
