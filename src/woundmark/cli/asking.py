"""After a change: what happened, and the choices that are now owed."""

import re

import click

from woundmark.campaign import Entry, commands
from woundmark.cli import output
from woundmark.cli.session import Session
from woundmark.errors import NotFound
from woundmark.rules import Creature, Option, Question, Ruleset
from woundmark.words.creatures import answer, ask, cost

# The steps after which someone may owe a choice.
_TRIGGERS = ("waits", "queued", "lost", "status", "undone", "redone")
_PLACEHOLDERS = {"target": "NAME", "to_stress": "N", "penalty": "TEXT", "debility": "ASPECT", "hp": "N"}


def follow_up(session: Session, entry: Entry, command: commands.Command) -> None:
    say_entry(entry)
    if not any(step.kind in _TRIGGERS for event in entry.events for step in event.steps):
        return
    at_once = session.can_ask and isinstance(command, commands.Hit | commands.Attack | commands.Death | commands.Choose)
    for id in dict.fromkeys(event.id for event in entry.events if event.id):
        while True:
            with session.campaign.reading() as state:
                try:
                    creature, rules = state.creature(f"#{id}"), state.rules
                except NotFound:
                    break
            question = rules.question(creature)
            if not (question and at_once and _ask_now(session, creature, question, entry)):
                output.say_all(owed(session, creature, rules))
                break


def say_entry(entry: Entry) -> None:
    first, *rest = entry.lines or ["Nothing changes."]
    label = f"[{entry.id}] " + "(undone) " * (not entry.live and entry.kind == "change")
    output.say("\n".join([label + first, *(" " * len(f"[{entry.id}] ") + line for line in rest)]))


def owed(session: Session, creature: Creature, rules: Ruleset) -> list[str]:
    """The choice that a creature owes, with the command for each answer."""
    prefix, name = "" if session.playing else "woundmark ", _typed(creature.name)
    if question := rules.question(creature):
        rows = [(f"{cost(option)} HP", f"{prefix}choose {name}{_flags(option)}") for option in question.options]
        return [f"{creature.name}: {ask(question)}", *_columns(rows)]
    if creature.status != "death-move":
        return []
    from woundmark.odds import death_options

    lines = [f"{creature.name}'s options:"]
    for option in death_options(creature, rules):
        move = option.move
        needed = [p for p in move.parameters if getattr(move.example, p) is not None]
        flags = [f" --{p.replace('_', '-')} {_PLACEHOLDERS[p]}" for p in move.parameters]
        flags = [flag if p in needed else f" [{flag[1:]}]" for p, flag in zip(move.parameters, flags, strict=True)]
        lines += [
            f"  {move.title} ({option}). {move.summary}",
            f"    {prefix}death {name} {option.name}{''.join(flags)}",
        ]
    return lines


def _ask_now(session: Session, creature: Creature, question: Question, entry: Entry) -> bool:
    """False if the hit is left waiting."""
    options = question.options
    output.say(f"{creature.name}: {ask(question)}", bold=True)
    output.say_all(_columns([(f"{n})", f"{cost(option)} HP: {answer(option)}") for n, option in enumerate(options)]))
    replies = {str(n): option for n, option in enumerate(options)} | {"n": options[0], "no": options[0]}
    replies |= dict.fromkeys(("y", "yes"), options[1]) if len(options) == 2 else {}
    hint = "y or n" if len(options) == 2 else f"0 to {len(options) - 1}"
    try:
        while (
            reply := click.prompt(f"{hint}, or Enter to decide later", "", show_default=False).strip().lower()
        ) not in replies:
            if not reply:
                return False
        option = replies[reply]
        faces = click.prompt("The face of your die, or Enter to roll", "", show_default=False) if option.rolls else ""
    except click.Abort:
        output.say()
        return False
    slots = None if option.rolls else option.slots
    choice = commands.Choose(f"#{creature.id}", slots, option.use, question.id, dice=faces or None)
    say_entry(session.campaign.execute(choice, part_of=entry.id))
    return True


def _flags(option: Option) -> str:
    slots = f" --slots {option.slots}" if not option.rolls and (option.slots or not option.use) else ""
    return "".join(f" --use {_typed(name)}" for name in option.use) + slots


def _typed(name: str) -> str:
    """A name as it can be pasted into a shell."""
    if re.fullmatch(r"\w[\w-]*", name):
        return name
    if re.fullmatch(r"\w[\w '’:,.()-]*", name):
        return f'"{name}"'
    import shlex

    return shlex.quote(name)


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    wide = max(len(left) for left, _ in rows)
    return [f"  {left:>{wide}}  {right}" for left, right in rows]
