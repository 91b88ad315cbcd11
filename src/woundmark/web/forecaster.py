"""Work that plays many fights, in a process of its own, so that a tap never waits for it."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from woundmark import limits
from woundmark.errors import NotAllowed, WoundmarkError

if TYPE_CHECKING:
    from starlette.requests import Request
    from starlette.responses import Response

Work = Callable[..., Any]  # takes a question, options, and a `progress` to call

_TELL_SECONDS = 0.2
_GRACE_SECONDS = 3  # to finish the fights in hand
_at_once = asyncio.Semaphore(2)


async def answer(request: "Request", question: object, work: Work, **options: Any) -> "Response | dict[str, Any]":
    """The result as JSON. The work stops if whoever asked has gone.

    It has the usual priority, since at a low one a busy machine would keep it far past its `seconds`.
    """
    from starlette.responses import Response

    limit = None
    if "seconds" in options:
        searches = 2 if options.get("story") == "loss" else 1  # a lost fight is looked for as long again
        limit = searches * max(0, options["seconds"]) + _GRACE_SECONDS
    try:
        async with asyncio.timeout(limit), aclosing(figures(question, work, is_urgent=True, **options)) as told:
            async for found in told:
                if hasattr(found, "to_json"):
                    return dict(found.to_json())
                if await request.is_disconnected():
                    break
    except TimeoutError:
        raise NotAllowed("Time ran out before there was an answer. Give it more seconds.", needs="seconds") from None
    return Response(status_code=400)


async def figures(question: object, work: Work, *, is_urgent: bool = False, **options: Any) -> AsyncGenerator[Any]:
    """Its progress, and last its result. Closing this stops it."""
    asked_at = time.time()  # which another process can compare with its own
    options.setdefault("seconds", limits.FORECAST_SECONDS)
    async with _a_turn(options["seconds"]):
        if not sys.executable:  # an embedded Python may not know how to start another
            yield await _in_a_thread(work, question, _with_time_left(options, asked_at))
            return
        worker = await _start_worker(is_urgent)
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(pickle.dumps((work, question, options, asked_at)))
            while True:
                told = pickle.loads(await worker.stdout.readexactly(int.from_bytes(await worker.stdout.readexactly(4))))
                if isinstance(told, WoundmarkError):
                    raise told
                if told is None:
                    return
                yield told
        except asyncio.IncompleteReadError:
            raise NotAllowed("The forecast stopped before it was done. Try it again.") from None
        finally:
            with suppress(ProcessLookupError):
                worker.kill()


@asynccontextmanager
async def _a_turn(seconds: int) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            await _at_once.acquire()
    except TimeoutError:
        raise NotAllowed("Time ran out while other forecasts were played. Try it again.") from None
    try:
        yield
    finally:
        _at_once.release()


def _with_time_left(options: dict[str, Any], asked_at: float) -> dict[str, Any]:
    """Waiting for a turn and starting Python count too. A time below 0 is left to be refused."""
    seconds = options["seconds"]
    return options | {"seconds": seconds - min(max(0, seconds), time.time() - asked_at)}


async def _start_worker(is_urgent: bool) -> asyncio.subprocess.Process:
    """A plain program, since `multiprocessing` would import the caller's script again. Ctrl-C does not reach it."""
    from woundmark.odds.forecasting.workers import environment_for_python  # the worker lowers its priority first

    apart: dict[str, Any]
    if sys.platform == "win32":
        priority = 0 if is_urgent else subprocess.IDLE_PRIORITY_CLASS
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    else:  # in a session of its own, Linux would give it an equal share however low its priority
        apart = {"process_group": 0}
    command = [sys.executable, "-P", __file__, "urgent" if is_urgent else "idle"]
    return await asyncio.create_subprocess_exec(
        *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment_for_python(), **apart
    )


async def _in_a_thread(work: Work, question: object, options: dict[str, Any]) -> object:
    abandoned = threading.Event()

    def progress(_: object) -> None:
        if abandoned.is_set():
            raise NotAllowed("Nobody waits for this forecast.")

    try:
        return await asyncio.to_thread(work, question, progress=progress, **options)
    finally:
        abandoned.set()


def _tell(told: object) -> None:
    data = pickle.dumps(told)
    sys.stdout.buffer.write(len(data).to_bytes(4) + data)
    sys.stdout.buffer.flush()


def _work() -> None:
    work, question, options, asked_at = pickle.load(sys.stdin.buffer)
    last = 0.0

    def progress(so_far: object) -> None:
        nonlocal last
        if time.monotonic() > last + _TELL_SECONDS:
            last = time.monotonic()
            _tell(so_far)

    try:
        _tell(work(question, progress=progress, **_with_time_left(options, asked_at)))
        _tell(None)
    except WoundmarkError as error:
        _tell(error)


def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(15)
    if sys.platform == "linux":
        with suppress(OSError):  # musl and some sandboxes lack it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    if sys.argv[1] == "idle":
        _lower_priority()
    try:
        _work()
    except BrokenPipeError:  # the server has gone
        os._exit(0)
