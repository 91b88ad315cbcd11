"""Playing batches of fights on several cores, when that pays."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, Self

import msgspec

from woundmark.odds.forecasting.sampling import Batch, Sampler
from woundmark.odds.forecasting.setup import Setup
from woundmark.odds.forecasting.tally import Tally

if TYPE_CHECKING:
    from subprocess import Popen

_WORTH_A_PROCESS = 10_000  # fights times creatures: about a second's work
_MOST_PROCESSES = 4
_IN_HAND = 2  # batches, so that a process has its next while the thread that feeds it waits for the interpreter


class Workers:
    """This process, and others if it expects enough `fights`.

    They are plain programs, and not `multiprocessing`'s: those would import the caller's script again, or fork a
    server with its threads.
    """

    def __init__(self, sampler: Sampler, fights: int) -> None:
        self.sampler = sampler
        self._is_busy = fights * len(sampler.setup.scene.creatures) >= _WORTH_A_PROCESS
        self._todo: deque[Batch] = deque()
        self._done: SimpleQueue[tuple[Batch, Tally | None]] = SimpleQueue()
        self._orders: SimpleQueue[bool] = SimpleQueue()
        self._processes: list[Popen[bytes]] = []

    def __enter__(self) -> Self:
        if self._is_busy and sys.executable:
            self._hire()
        return self

    def __exit__(self, *_: object) -> None:
        self._todo.clear()
        for process in self._processes:
            process.kill()
            process.wait()
            self._orders.put(False)

    def play(self, batches: list[Batch]) -> Iterator[tuple[Batch, Tally]]:
        """Each batch with its tally, in any order."""
        self._todo += batches
        for _ in self._processes:
            self._orders.put(True)
        for _ in batches:
            batch, tally = self._next()
            yield batch, tally or self.sampler.play(batch)

    def _hire(self) -> None:
        import subprocess

        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        for _ in range(min(cores, _MOST_PROCESSES) - 1):
            with suppress(OSError):
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL, env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                )  # fmt: skip
                self._processes.append(process)
                Thread(target=self._serve, args=(process,), daemon=True).start()

    def _next(self) -> tuple[Batch, Tally | None]:
        """A batch that another process has played, or else one to play here."""
        with suppress(Empty):
            return self._done.get_nowait()
        with suppress(IndexError):
            return self._todo.popleft(), None
        return self._done.get()

    def _serve(self, process: "Popen[bytes]") -> None:
        """A process that fails hands its batches back, and whatever went wrong is then raised here."""
        assert process.stdin and process.stdout
        sent: deque[Batch] = deque()
        with suppress(OSError, msgspec.DecodeError), process:
            _send(process.stdin, self.sampler.setup)
            process.stdout.readline()
            while sent or self._orders.get():
                with suppress(IndexError):
                    while len(sent) < _IN_HAND:
                        sent.append(self._todo.popleft())
                        _send(process.stdin, sent[-1])
                if sent:
                    tally = msgspec.json.decode(process.stdout.readline(), type=Tally)
                    self._done.put((sent.popleft(), tally))
        for batch in sent:
            self._done.put((batch, None))


def _send(pipe: IO[bytes], value: object) -> None:
    pipe.write(msgspec.json.encode(value) + b"\n")
    pipe.flush()


def _work() -> None:
    lines, out = iter(sys.stdin.buffer), sys.stdout.buffer
    setup = msgspec.json.decode(next(lines), type=Setup)
    sampler = Sampler(setup.rules(), setup)
    sampler.play(Batch("standard", 0, 1))  # so that no batch waits while abilities are weighed
    _send(out, "ready")
    for line in lines:
        _send(out, sampler.play(msgspec.json.decode(line, type=Batch)))


if __name__ == "__main__":
    _work()
