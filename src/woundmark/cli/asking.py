"""After a change: what happened, and the choices that are now owed."""

import re

import click

from woundmark.campaign import Entry, commands
from woundmark.cli import output
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules import Creature, Option, Question, Ruleset
from woundmark.text import find, listed
from woundmark.words.creatures import answer, ask, cost

# The steps after which someone may owe a choice.
_TRIGGERS = ("waits", "queued", "lost", "status", "undone", "redone")
_PLACEHOLDERS = {"target": "NAME", "to_stress": "N", "penalty": "TEXT", "debility": "ASPECT", "hp": "N"}


def follow_up(session: Session, entry: Entry, command: commands.Command) -> None:
    say_entry(entry)
    steps = [step for event in entry.events for step in event.steps]
    at_once = session.can_ask and isinstance(command, commands.Hit | commands.Attack | commands.Death | commands.Choose)
    if any(step.kind in _TRIGGERS for step in steps):
        for id in dict.fromkeys(event.id for event in entry.events if event.id):
            _offer_choices(session, id, entry, at_once)
    if entry.spare_minions > 0:
        _offer_minions(session, entry, at_once)


def say_entry(entry: Entry) -> None:
    first, *rest = entry.lines or ["Nothing changes."]
    label = f"[{entry.id}] " + ("(undone) " if not entry.live and entry.kind == "change" else "")
    output.say("\n".join([label + first, *(" " * len(f"[{entry.id}] ") + line for line in rest)]))


def owed(session: Session, creature: Creature, rules: Ruleset) -> list[str]:
    """The choice that a creature owes, with the command for each answer."""
    prefix, name = _prefix(session), _handle(creature)
    if question := rules.question(creature):
        rows = [(f"{cost(option)} HP", f"{prefix}choose {name}{_flags(option)}") for option in question.options]
        return [f"{creature.name}: {ask(question)}", *map(output.Pasteable, _columns(rows))]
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
            output.Pasteable(f"    {prefix}death {name} {option.name}{''.join(flags)}"),
        ]
    return lines


def _offer_choices(session: Session, id: int, entry: Entry, at_once: bool) -> None:
    while True:
        with session.campaign.reading() as state:
            try:
                creature, rules = state.creature(f"#{id}"), state.rules
            except NotFound:
                return
        question = rules.question(creature) if at_once else None
        if not (question and (choice := _ask_now(creature, question))):
            output.say_all(owed(session, creature, rules))
            return
        _answer(session, choice, entry)


def _ask_now(creature: Creature, question: Question) -> commands.Choose | None:
    """None if the hit is left waiting."""
    options = question.options
    output.say(f"{creature.name}: {ask(question)}", bold=True)
    output.say_all(_columns([(f"{n})", f"{cost(option)} HP: {answer(option)}") for n, option in enumerate(options)]))
    replies = {str(n): option for n, option in enumerate(options)} | dict.fromkeys(("n", "no"), options[0])
    replies |= dict.fromkeys(("y", "yes"), options[1]) if len(options) == 2 else {}
    hint = "y or n" if len(options) == 2 else f"0 to {len(options) - 1}"
    while reply := _prompt(f"{hint}, or Enter to decide later"):
        if option := replies.get(reply.lower()):
            faces = _prompt("The face of your die, or Enter to roll") if option.rolls else ""
            if faces is None:
                break
            slots = None if option.rolls else option.slots
            return commands.Choose(f"#{creature.id}", slots, option.use, question.id, dice=faces or None)
    return None


def _offer_minions(session: Session, entry: Entry, at_once: bool) -> None:
    """The GM could not know before the roll how many Minions to name."""
    while standing := session.campaign.may_fall(entry):
        if not at_once:
            line = f"{_prefix(session)}mark {_handle(standing[0])} {standing[0].hp.left} --part-of {entry.id}"
            output.say(output.Pasteable(f"For each that falls too: {line}"))
            return
        names = [minion.name for minion in standing]
        if not (reply := _prompt(f"Which falls too? {listed(names, 'or')}, or Enter for no more")):
            return
        try:
            minion = standing[find(reply, names, "standing Minion")]
        except BadInput as error:
            output.say(str(error), err=True, fg="red")
        else:
            _answer(session, commands.Mark(f"#{minion.id}", minion.hp.left), entry)


def _answer(session: Session, command: commands.Command, entry: Entry) -> None:
    """The hit is already stored, so a wrong answer is no reason to fail."""
    try:
        say_entry(session.campaign.execute(command, part_of=entry.id))
    except (BadInput, NotAllowed) as error:
        output.say(str(error), err=True, fg="red")


def _prompt(text: str) -> str | None:
    """None for Ctrl-C."""
    try:
        return str(click.prompt(output.encodable(text), "", show_default=False)).strip()
    except click.Abort:
        output.say()
        return None


def _prefix(session: Session) -> str:
    return "" if session.playing else "woundmark "


def _flags(option: Option) -> str:
    slots = f" --slots {option.slots}" if not option.rolls and (option.slots or not option.use) else ""
    return "".join(f" --use {_typed(name)}" for name in option.use) + slots


def _handle(creature: Creature) -> str:
    """A name that starts with a dash would be read as an option."""
    return f'"#{creature.id}"' if creature.name.startswith("-") else _typed(creature.name)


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
