"""Making a change: what happened, and the choices and offers that it leaves."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from woundmark.campaign import Entry, commands
from woundmark.campaign.entries import Event
from woundmark.cli import output, pending
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.queries.scene import entry_json
from woundmark.rules import Creature, Question
from woundmark.text import find, listed
from woundmark.words.choices import answer, ask, outlay

# The steps after which someone may owe a choice.
_TRIGGERS = {"waits", "queued", "lost", "status", "dodged"}
_REPLAYS = {"undone", "redone"}
_MAY_HIT = (commands.Hit, commands.Attack, commands.Use, commands.Check, commands.Death, commands.Choose)


def change(
    session: Session, command: commands.Command, part_of: int | None = None, more: Callable[[], dict[str, Any]] = dict
) -> None:
    """Store a change, say what happened, and ask for any choice that it leaves. `more` gives further JSON keys."""
    entry = session.campaign.execute(command, part_of=part_of)
    session.show(lambda: entry_json(entry) | more(), lambda: _follow_up(session, entry, command))


def _follow_up(session: Session, entry: Entry, command: commands.Command) -> None:
    say_entry(entry)
    entries, at_once = [entry], session.can_ask and isinstance(command, _MAY_HIT)
    seen: set[int] = set()
    for each in entries:  # an answer joins the list, since it can set off a hit on someone else
        for id in _struck(each):
            if id not in seen:
                seen.add(id)
                entries += _offer_choices(session, id, entry, at_once)
    if not at_once and sum(_waits(event) for event in entry.events) > 1:
        output.say(output.Pasteable(f"Or for all of them at once: {session.prefix}choose party --slots 1"))
    if entry.spare_minions > 0:
        _offer_minions(session, entry, at_once)
    _say_offers(session, entries)


def _waits(event: Event) -> bool:
    """Whether it leaves a character with the choice of a slot."""
    return not event.adversary and {"severity", "waits"} <= {step.kind for step in event.steps}


def _struck(entry: Entry) -> list[int]:
    """Who may now owe a choice. One that an attacker or an ally put off earlier is no part of this entry."""
    kinds = [(event.id, {step.kind for step in event.steps}) for event in entry.events]
    replayed = any(told & _REPLAYS for _, told in kinds)
    return [id for id, told in kinds if id and (replayed or told & _TRIGGERS)]


def say_entry(entry: Entry) -> None:
    first, *rest = entry.lines or ["Nothing changes."]
    label = f"[{entry.id}] "
    if not entry.live and entry.kind == "change":
        first = f"(undone) {first}"
    indent = " " * len(label)
    output.say("\n".join([label + first, *(indent + line for line in rest)]))


def _say_offers(session: Session, entries: list[Entry]) -> None:
    """Those that these entries made. `status` has the older ones."""
    steps = [(event.id, step) for entry in entries for event in entry.events for step in event.steps]
    if new := {(id, step.facts["feature"]) for id, step in steps if step.kind == "offered"}:
        scene = session.campaign.scene()
        owners = [replace(c, offers=tuple(offer for offer in c.offers if (c.id, offer.name) in new)) for c in scene]
        output.say_all(pending.offered(session, owners, scene))


def _offer_choices(session: Session, id: int, entry: Entry, at_once: bool) -> list[Entry]:
    """Returns the answers that were given."""
    answers: list[Entry] = []
    while True:
        with session.campaign.reading() as state:
            try:
                creature, scene, rules = state.creature(f"#{id}"), state.scene(), state.rules
            except NotFound:
                return answers
        question = pending.question_for(creature, scene, rules) if at_once else None
        choice = _ask_now(creature, question) if question else None
        if choice is None:
            output.say_all(pending.owed(session, creature, scene, rules))
            return answers
        answers += _answer(session, choice, entry)


def _ask_now(creature: Creature, question: Question) -> commands.Choose | None:
    """None if the hit is left waiting."""
    options = question.options
    output.say(f"{creature.name}: {ask(question)}", bold=True)
    output.say_all(
        output.columns([(f"{n})", f"{outlay(creature, each)}: {answer(each)}") for n, each in enumerate(options)])
    )
    replies = {str(n): option for n, option in enumerate(options)} | dict.fromkeys(("n", "no"), options[0])
    hint = f"0 to {len(options) - 1}"
    if len(options) == 2:
        replies |= dict.fromkeys(("y", "yes"), options[1])
        hint = "y or n"
    while reply := output.ask(f"{hint}, or Enter to decide later"):
        if option := replies.get(reply.lower()):
            faces = output.ask("The face of your die, or Enter to roll") if option.rolls else ""
            if faces is None:
                break
            slots = None if option.rolls else option.slots
            return commands.Choose(creature.ref, slots, option.use, question.id, dice=faces or None)
    return None


def _offer_minions(session: Session, entry: Entry, at_once: bool) -> None:
    """The GM could not know before the roll how many Minions to name."""
    while standing := session.campaign.may_fall(entry):
        if not at_once:
            line = f"{pending.line(session, 'mark', standing[0])} {standing[0].hp.left} --part-of {entry.id}"
            output.say(output.Pasteable(f"For each that falls too: {line}"))
            return
        names = [minion.name for minion in standing]
        if not (reply := output.ask(f"Which falls too? {listed(names, 'or')}, or Enter for no more")):
            return
        try:
            minion = standing[find(reply, names, "standing Minion")]
        except BadInput as error:
            output.say(str(error), err=True, fg="red")
        else:
            _answer(session, commands.Mark(minion.ref, minion.hp.left), entry)


def _answer(session: Session, command: commands.Command, entry: Entry) -> list[Entry]:
    """The hit is already stored, so a wrong answer is no reason to fail."""
    try:
        answered = session.campaign.execute(command, part_of=entry.id)
    except (BadInput, NotAllowed) as error:
        output.say(str(error), err=True, fg="red")
        return []
    say_entry(answered)
    return [answered]
