"""The log as a page shows it: a line to glance at, with the working behind it and no entry numbers."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from woundmark.campaign.entries import Entry, steps_of
from woundmark.rules import Ability, Creature, Step
from woundmark.words import glance, tell

_SHORT_OF = {"short_of_hope": "Hope", "short_of_fear": "Fear"}


class Shown(NamedTuple):
    line: str
    alarms: list[str]
    left: list[tuple[str, str]]  # whose words are left to the table, and the words
    working: list[str]
    figures: str = ""

    @property
    def in_short(self) -> str:
        return "\n".join(filter(None, [" ".join([self.line, *self.alarms]), self.figures]))


def shown(entry: Entry) -> Shown:
    told = [(event.name, tuple(map(_unnumbered, event.steps))) for event in entry.events]
    working = [line for name, steps in told for line in tell(name, steps).splitlines()]
    line = glance.line(told, is_a_change=entry.kind == "change")
    if entry.kind != "change":
        return Shown(line, [], [], working)
    left = [
        (f"#{event.id}", str(step.facts["text"]))
        for event in entry.events
        for step in event.steps
        if step.kind == "left_to_table"
    ]
    alarms = [f"{name} triggers!" for name, has_run_out in _countdowns(entry).items() if has_run_out]
    for step in steps_of(entry.events):
        if step.kind in _SHORT_OF:
            alarms.append(f"{step.facts['short']} {_SHORT_OF[step.kind]} short!")
    is_one_step = sum(len(steps) for _, steps in told) == 1  # which the line tells in full
    return Shown(line, alarms, left, working, "" if is_one_step else " · ".join(glance.figures(told)))


def reminders(entries: Iterable[Entry], foes: Iterable[Creature]) -> dict[int, list[tuple[str, Ability]]]:
    """By entry: a foe's passives and reactions that the GM must play, where it was last hit or attacked someone."""
    latest = {
        event.id: entry.id
        for entry in entries
        for event in entry.events
        if entry.is_live_change and any(step.kind in ("damage", "attacks") for step in event.steps)
    }
    found: dict[int, dict[str, tuple[str, Ability]]] = {}  # copies share their features
    for foe in foes:
        for ability in foe.abilities if foe.id in latest else ():
            if ability.plays == "text" and not ability.label.startswith("Action"):
                found.setdefault(latest[foe.id], {}).setdefault(ability.name, (foe.ref, ability))
    return {entry: list(each.values()) for entry, each in found.items()}


def costs_a_bystander(entry: Entry, character: int) -> bool:
    """Whether someone else's move drew on that character, who should be told."""
    own = [event for event in entry.events if event.id == character]
    return entry.actor != character and any(step.kind == "helps" for step in steps_of(own))


def is_an_amendment(entry: Entry) -> bool:
    return any(step.kind == "amended" for step in steps_of(entry.events))


def played_again(entries: Iterable[Entry]) -> set[int]:
    """The entries whose outcome an amendment has replaced."""
    latest: dict[int, int] = {}  # by entry, its latest amendment
    found: set[int] = set()
    for entry in entries:
        if not entry.is_live_change:
            continue
        for step in steps_of(entry.events):
            if step.kind in ("amended", "dropped"):
                first = int(step.facts["entry"])
                found |= {first, latest.get(first, first)}
            if step.kind == "amended":
                latest[first] = entry.id
    return found


def just_triggered(entries: Sequence[Entry]) -> set[str]:
    """The countdowns that ran out when they last moved, which a loop's number does not show."""
    latest: dict[str, bool] = {}
    for entry in entries:
        if entry.is_live_change:
            latest |= _countdowns(entry)
    return {name for name, has_run_out in latest.items() if has_run_out}


def _countdowns(entry: Entry) -> dict[str, bool]:
    """Each that it moves, and whether that ran out."""
    found: dict[str, bool] = {}
    for step in steps_of(entry.events):
        if step.kind == "countdown":
            name = str(step.facts["countdown"])
            found[name] = found.get(name, False) or step.facts["left"] == 0
    return found


def _unnumbered(step: Step) -> Step:
    if "entry" not in step.facts:
        return step
    facts = {name: value for name, value in step.facts.items() if name != "entry"}
    if "line" in facts:
        facts["line"] = re.sub(r"^An amendment of entry \d+", "A late boost or defense", str(facts["line"]))
    return Step(step.kind, facts)
