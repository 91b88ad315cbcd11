"""Giving up on a fight part way, since one of 200 creatures can take longer than all the time that there is."""

import time

from woundmark.errors import BadInput, NotAllowed

OVERTIME = 2.0  # seconds past the deadline, for the fewest fights that make an answer


class OutOfTime(NotAllowed):
    """It reaches the caller only if there is nothing to answer with."""


def deadline_in(seconds: float) -> float:
    if seconds < 0:
        raise BadInput(f"The seconds must be 0 or more, not {seconds}.")
    return time.monotonic() + seconds


def with_overtime(deadline: float) -> float:
    return deadline + OVERTIME


def check_time(stop_at: float) -> None:
    if time.monotonic() > stop_at:
        raise OutOfTime("Time ran out before there was an answer. Give it more seconds.", needs="seconds")
