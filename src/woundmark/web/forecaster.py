"""A forecast in a process of its own, at low priority, so that a tap never waits for one."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from woundmark.errors import NotAllowed, WoundmarkError

if TYPE_CHECKING:
    from woundmark.queries.forecast import Battle, Findings, Progress

_TELL_SECONDS = 0.2
_at_once = asyncio.Semaphore(2)


async def figures(battle: "Battle", **options: Any) -> AsyncGenerator["Progress | Findings"]:
    """The figures as they firm up, and last the report. Closing this stops the work."""
    async with _at_once:
        if not sys.executable:  # an embedded Python may not know how to start another
            yield await _in_a_thread(battle, options)
            return
        worker = await _start_worker()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(pickle.dumps((battle, options)))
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


async def _in_a_thread(battle: "Battle", options: dict[str, Any]) -> "Findings":
    from woundmark.queries.forecast import forecast

    abandoned = threading.Event()

    def progress(_: "Progress") -> None:
        if abandoned.is_set():
            raise NotAllowed("Nobody waits for this forecast.")

    try:
        return await asyncio.to_thread(forecast, battle, progress=progress, **options)
    finally:
        abandoned.set()


def _tell(told: object) -> None:
    data = pickle.dumps(told)
    sys.stdout.buffer.write(len(data).to_bytes(4) + data)
    sys.stdout.buffer.flush()


def _work() -> None:
    from woundmark.queries.forecast import forecast

    battle, options = pickle.load(sys.stdin.buffer)
    last = 0.0

    def progress(so_far: "Progress") -> None:
        nonlocal last
        if time.monotonic() > last + _TELL_SECONDS:
            last = time.monotonic()
            _tell(so_far)

    try:
        _tell(forecast(battle, progress=progress, **options))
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
