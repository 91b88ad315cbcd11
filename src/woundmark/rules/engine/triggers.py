"""Telling reactions that something has happened. They are played once the action is over."""

from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.compiled.tests import all_pass
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact, Triggered
from woundmark.rules.model.ability import Condition


def announce(fight: Fight, event: int, subject: Fighter, other: Fighter | None, cause: Impact) -> None:
    """It happened to `subject`, or was done by it. `other` is the other party, if that is known."""
    for reaction in subject.moveset.own_reactions[event]:
        trigger(fight, reaction, other, cause)
    if subject.companion is cause.use.move.striker and event in events.DOINGS:  # it acts at the subject's command
        for reaction in cause.use.move.striker.moveset.own_reactions[event]:
            trigger(fight, reaction, other, cause)
    for watcher in fight.watchers[event]:
        if watcher is subject or not watcher.present or (watcher.benched and watcher is not other):
            continue
        for reaction in watcher.moveset.reactions_to_others.get(event, []):
            if _concerns(reaction, subject, other):
                trigger(fight, reaction, _target(reaction, subject, other), cause)


def suggest(fight: Fight, event: int, subject: Fighter, cause: Impact) -> None:
    """It may have happened, so the subject's abilities are offered, and nothing plays or ends by itself."""
    for reaction in subject.moveset.own_reactions[event]:
        if not reaction.is_of_a_condition:
            trigger(fight, reaction, None, cause, doubtful=True)


def can_react(reaction: Move) -> bool:
    """A defeated creature can use only what its defeat triggers. Its conditions and the passing of time go on."""
    owner, event = reaction.owner, reaction.compiled.event
    if owner.status == "standing" or (reaction.is_of_a_condition and not reaction.part.damage):
        return owner.present
    return event in events.TIME_PASSES or (event == events.FALLS and _subject(reaction) == "it")


def _subject(reaction: Move) -> str:
    assert reaction.part.trigger
    return reaction.part.trigger.subject


def _concerns(reaction: Move, subject: Fighter, other: Fighter | None) -> bool:
    watcher, whose = reaction.owner, _subject(reaction)
    if isinstance(reaction.holder, Condition):
        if whose == "its source":
            return reaction.holder.source == subject.id
    elif watcher.creature.hidden and watcher is not other:
        return False
    is_ally = subject.adversary == watcher.adversary
    return whose in ("anyone", "an ally" if is_ally else "an enemy")


def _target(reaction: Move, subject: Fighter, other: Fighter | None) -> Fighter | None:
    """Whichever party is on the side that it acts on. What heeds `anyone` means the subject, or leaves it open."""
    is_ally = subject.adversary == reaction.owner.adversary
    is_for_allies = reaction.compiled.aims and not reaction.compiled.harms
    if is_ally == is_for_allies:
        return subject
    if reaction.compiled.aims and _subject(reaction) == "anyone":
        return None
    return other


def trigger(fight: Fight, reaction: Move, other: Fighter | None, cause: Impact, doubtful: bool = False) -> None:
    if _is_its_own_doing(reaction, cause) or not can_react(reaction):
        return
    if not all_pass(reaction.compiled.diceless_tests, reaction, other, cause):
        return
    triggered = Triggered(reaction, other, cause)
    triggered.doubtful = doubtful
    if reaction.compiled.event == events.HITS:
        # What follows a successful attack happens once, but for what it does for free to each target.
        key = f"{reaction.owner.id} {reaction.name} {reaction.place}"
        triggered.again = key in cause.use.done
        is_for_each = reaction.compiled.aims and reaction.cost.is_free and reaction.compiled.most_targets == 1
        if triggered.again and not is_for_each:
            return
        cause.use.done += (key,)
    fight.triggered.append(triggered)


def _is_its_own_doing(reaction: Move, cause: Impact) -> bool:
    """Nothing triggers itself, and a condition does not react to the move that gave it."""
    move = cause.use.move
    if move.is_same_as(reaction) and (move.origin, move.is_of_a_condition) == (
        reaction.origin,
        reaction.is_of_a_condition,
    ):
        return True
    return reaction.is_of_a_condition and (reaction.owner.id, reaction.name) in cause.use.given
