"""Work that plays many fights, in a process of its own, at low priority, so that a tap never waits for it."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Any

from woundmark.errors import NotAllowed, WoundmarkError

if TYPE_CHECKING:
    from starlette.requests import Request
    from starlette.responses import Response

Work = Callable[..., Any]  # takes a question, options, and a `progress` to call

_TELL_SECONDS = 0.2
_at_once = asyncio.Semaphore(2)


async def answer(request: "Request", question: object, work: Work, **options: Any) -> "Response | dict[str, Any]":
    """The result as JSON. The work stops if whoever asked has gone."""
    from starlette.responses import Response

    async with aclosing(figures(question, work, **options)) as told:
        async for found in told:
            if hasattr(found, "to_json"):
                return dict(found.to_json())
            if await request.is_disconnected():
                break
    return Response(status_code=400)


async def figures(question: object, work: Work, **options: Any) -> AsyncGenerator[Any]:
    """Its progress, and last its result. Closing this stops it."""
    async with _at_once:
        if not sys.executable:  # an embedded Python may not know how to start another
            yield await _in_a_thread(work, question, options)
            return
        worker = await _start_worker()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(pickle.dumps((work, question, options)))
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


async def _start_worker() -> asyncio.subprocess.Process:
    """A plain program, since `multiprocessing` would import the caller's script again. Ctrl-C does not reach it."""
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS}
    else:  # in a session of its own, Linux would give it an equal share however low its priority
        apart = {"process_group": 0}
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", __file__, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, **apart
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
    work, question, options = pickle.load(sys.stdin.buffer)
    last = 0.0

    def progress(so_far: object) -> None:
        nonlocal last
        if time.monotonic() > last + _TELL_SECONDS:
            last = time.monotonic()
            _tell(so_far)

    try:
        _tell(work(question, progress=progress, **options))
        _tell(None)
    except WoundmarkError as error:
        _tell(error)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(15)
    if sys.platform == "linux":
        with suppress(OSError):  # musl and some sandboxes lack it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    try:
        _work()
    except BrokenPipeError:  # the server has gone
        os._exit(0)
