"""Timing two things in turn, so that a busy moment slows both."""

import gc
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

WOUNDMARK = str(Path(sys.executable).with_name("woundmark"))


class Row(NamedTuple):
    key: str
    workload: str
    value: float
    unit: str  # "x faster" must reach its target; anything else must stay under it
    target: float | None = None
    detail: str = ""

    @property
    def is_met(self):
        return self.target is None or (
            self.value >= self.target if self.unit == "x faster" else self.value <= self.target
        )


def medians(*runs, rounds=15, each=1):
    """The median seconds of one call of each."""
    times = [[] for _ in runs]
    for _ in range(rounds):
        for run, found in zip(runs, times, strict=True):
            gc.collect()
            start = time.perf_counter()
            for _ in range(each):
                run()
            found.append((time.perf_counter() - start) / each)
    return [statistics.median(found) for found in times]


def shown(seconds):
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def command(*words, **more):
    return subprocess.run([WOUNDMARK, *map(str, words)], check=True, capture_output=True, **more).stdout


def peak_megabytes(*words, refused=False):
    """Of one command, measured from a small parent, since a child's peak starts at its parent's size."""
    script = (
        "import resource, subprocess, sys; ran = subprocess.run(sys.argv[1:], capture_output=True);"
        f"assert bool(ran.returncode) == {refused}, ran.stderr;"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, WOUNDMARK, *map(str, words)]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
