"""Playing batches of fights, on several cores when that pays. Each has its own seed, so any process may play it."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, NamedTuple, Self

import msgspec

from woundmark.odds.forecasting.answers import STYLES
from woundmark.odds.forecasting.arena import Setup
from woundmark.odds.forecasting.harm import Scales
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.turns import Sampler
from woundmark.rules import Ruleset

if TYPE_CHECKING:
    from subprocess import Popen

_WORTH_A_PROCESS = 10_000  # fights times creatures: about a second's work
_MOST_PROCESSES = 4
_IN_HAND = 2  # batches, so that a process has its next while the thread that feeds it waits for the interpreter


class Batch(NamedTuple):
    style: str
    first: int  # the number of its first fight
    fights: int


def seed_of(setup: Setup, batch: Batch) -> int:
    return ((setup.seed * len(STYLES) + STYLES.index(batch.style)) * 10**9 + batch.first) * 2


class Player:
    """Plays batches in this process."""

    def __init__(self, rules: Ruleset, setup: Setup) -> None:
        self.rules, self.setup, self.scales = rules, setup, Scales(rules, setup)
        self._samplers: dict[str, Sampler] = {}

    def play(self, batch: Batch) -> Tally:
        if batch.style not in self._samplers:
            self._samplers[batch.style] = Sampler(self.rules, self.setup, self.scales, batch.style)
        return self._samplers[batch.style].sample(seed_of(self.setup, batch), batch.fights)


class Crew:
    """This process, and others if it expects enough `fights`.

    They are plain programs, and not `multiprocessing`'s: those would import the caller's script again, or fork a
    server with its threads.
    """

    def __init__(self, player: Player, fights: int) -> None:
        self.player = player
        self._is_busy = fights * len(player.setup.scene.creatures) >= _WORTH_A_PROCESS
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
            yield batch, tally or self.player.play(batch)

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
            _send(process.stdin, self.player.setup)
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
    player = Player(setup.rules(), setup)
    player.play(Batch("standard", 0, 1))  # so that no batch waits while abilities are weighed
    _send(out, "ready")
    for line in lines:
        _send(out, player.play(msgspec.json.decode(line, type=Batch)))


if __name__ == "__main__":
    _work()
