"""Doing tasks on several cores, when that pays."""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, Generic, Self, TypeVar

if TYPE_CHECKING:
    from subprocess import Popen

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES = 4


class Workers(Generic[Task, Result]):
    """This process, and others if `is_worth_it`. Those get `work` by pickle, and do the `warm_up` before they offer.

    They are plain programs, and not `multiprocessing`'s: those would import the caller's script again, or fork a
    server with its threads. Each has `in_hand` tasks, so that with short ones it need not wait for the next.
    """

    def __init__(
        self, work: Callable[[Task], Result], *, is_worth_it: bool, warm_up: Sequence[Task] = (), in_hand: int = 1
    ) -> None:
        self._work = work
        self._is_worth_it = is_worth_it
        self._warm_up = warm_up
        self._in_hand = in_hand
        self._todo: deque[Task] = deque()
        self._done: SimpleQueue[tuple[Task, Result | None]] = SimpleQueue()  # None is a task that is handed back
        self._has_more: SimpleQueue[bool] = SimpleQueue()
        self._processes: list[Popen[bytes]] = []

    def __enter__(self) -> Self:
        if self._is_worth_it and sys.executable:
            self._start_processes()
        return self

    def __exit__(self, *_: object) -> None:
        self._todo.clear()
        for process in self._processes:
            process.kill()
            process.wait()
            self._has_more.put(False)

    def do(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Result]]:
        """Each task with its result, in any order."""
        self._todo += tasks
        for _ in self._processes:
            self._has_more.put(True)
        for _ in tasks:
            task, result = self._next()
            if result is None:
                result = self._work(task)
            yield task, result

    def _start_processes(self) -> None:
        import subprocess

        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        environment = environment_for_python()
        orders = pickle.dumps((self._work, self._warm_up))
        for _ in range(min(cores, _MOST_PROCESSES) - 1):
            with suppress(OSError):
                process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
                )
                self._processes.append(process)
                Thread(target=self._feed, args=(process, orders), daemon=True).start()

    def _next(self) -> tuple[Task, Result | None]:
        """A task that another process has done, or else one to do here."""
        with suppress(Empty):
            return self._done.get_nowait()
        with suppress(IndexError):
            return self._todo.popleft(), None
        return self._done.get()

    def _feed(self, process: "Popen[bytes]", orders: bytes) -> None:
        """A process that fails hands its tasks back, and whatever went wrong is then raised in this one."""
        assert process.stdin and process.stdout
        sent: deque[Task] = deque()
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            process.stdin.write(orders)
            process.stdin.flush()
            pickle.load(process.stdout)  # it is ready
            while sent or self._has_more.get():
                with suppress(IndexError):
                    while len(sent) < self._in_hand:
                        sent.append(self._todo.popleft())
                        _send(process.stdin, sent[-1])
                if sent:
                    result = pickle.load(process.stdout)
                    self._done.put((sent.popleft(), result))
        for task in sent:
            self._done.put((task, None))


def environment_for_python() -> dict[str, str]:
    """In which another Python imports what this one does."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}


def _send(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve() -> None:
    gc.set_threshold(100_000)  # a fight makes many small objects, and few cycles
    work, warm_up = pickle.load(sys.stdin.buffer)
    for task in warm_up:
        work(task)
    _send(sys.stdout.buffer, "ready")
    while True:
        _send(sys.stdout.buffer, work(pickle.load(sys.stdin.buffer)))
