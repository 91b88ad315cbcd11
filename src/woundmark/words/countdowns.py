"""A countdown in words."""

from woundmark.rules import Countdown


def countdown_facts(countdown: Countdown) -> list[str]:
    """How it differs from one that falls by one on each action roll, and then stops."""
    facts: list[str] = []
    if countdown.pace != "standard":
        facts.append(countdown.pace)
    if not countdown.by_rolls and not countdown.owner:
        facts.append("manual")
    if countdown.change:
        facts.append(f"loops from {countdown.loop}, one {'higher' if countdown.change > 0 else 'lower'} each time")
    elif countdown.loop:
        facts.append(f"loops from {countdown.loop}")
    return facts
