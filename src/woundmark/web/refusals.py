"""Refusals and notes as a page words them."""

import re

from woundmark.text import listed

_FOR_A_PAGE = [
    (r', as in "-?\d+ fear"', ""),
    (r", and that does not hold.*", "."),
    (r"^Name a target\.", "Pick a target first."),
    (r"(?<=moved on) to entry \d+|(?<=changed) in entry \d+,|(?<=amendment) of entry \d+", ""),
    (r"(?m)^( *)\[\d+\] |^  \d+: ", r"\1• "),
    (r"(Without|depends on) entry \d+", r"\1 what you are taking back"),
    (r"\bEntry \d+(?= stands| could| took)", "A later change"),
    (r"\bEntry \d+", "That change"),
    (r"\bentry \d+", "another change"),
]


def without_commands(note: str) -> str:
    """A suggestion's note, which on the command line quotes `scale`."""
    found = re.findall(r"""`scale ["']?(.+?)["']? --tier (\d)`""", note)
    if not found:
        return note
    where = "their own pages" if found[1:] else "its own page"
    advice = f"scale {listed(name for name, _ in found)} to tier {found[0][1]} on {where}"
    return re.sub(r"run `scale .*`", lambda _: advice, note)


def plain(message: str) -> str:
    """A refusal without its hints for the command line, or the entry numbers that a page does not show."""
    for pattern, instead in _FOR_A_PAGE:
        message = re.sub(pattern, instead, message)
    return message
