"""Playing the reactions that have been triggered: by themselves, or by offering them to whoever decides."""

from woundmark import limits
from woundmark.errors import NotFound, OverLimit
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.compiled.tests import SortTest, all_pass
from woundmark.rules.engine.costs import can_pay, least_spent
from woundmark.rules.engine.effects import once_key
from woundmark.rules.engine.interpreter import perform
from woundmark.rules.engine.narration import say_use
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Declaration, Impact, MoveUse, Triggered
from woundmark.rules.engine.triggers import can_react
from woundmark.rules.model.parts import Change


def play_reactions(fight: Fight) -> None:
    """Play or offer each that has been triggered, and then those that they trigger."""
    # A large scene is wide without being endless: everyone in it may react to what happens to everyone.
    most = limits.CHAIN + 2 * len(fight.fighters) * len(fight.fighters)
    taken = links = link_ends = 0  # a link of the chain is all the reactions that the link before set off
    while fight.triggered:
        if taken >= link_ends:
            links, link_ends = links + 1, taken + len(fight.triggered)
        triggered = fight.triggered.pop(0)
        taken += 1
        move = triggered.move
        if not _is_ready(move):
            continue
        if links > limits.CHAIN or taken + len(fight.triggered) > most:
            raise OverLimit(
                f"Abilities keep triggering each other, {move.owner.name}'s {move.name} among them, past the limit "
                f"of {limits.CHAIN:,} in a row or {most:,} in all. Switch one off, or give it a price or a limit."
            )
        _play(fight, triggered)


def _is_ready(reaction: Move) -> bool:
    """Whether its owner still has it, and could pay for it."""
    moveset = reaction.owner.moveset
    if moveset is not reaction.moveset:  # noqa: SIM102
        if not any(move.part is reaction.part and move.name == reaction.name for move in moveset.moves):
            return False
    return can_react(reaction) and can_pay(reaction)


def _play(fight: Fight, triggered: Triggered) -> None:
    move, cause = triggered.move, triggered.cause
    use = MoveUse(fight, move, least_spent(move), is_declared=False)
    use.last_change = cause.use.last_change
    if triggered.option is not None:
        use.declaration = Declaration()
        use.declaration.option = triggered.option
    dice_tests = move.compiled.dice_tests
    if dice_tests and not all_pass(dice_tests, move, triggered.other, cause.seen_by(use, cause.target)):
        return
    targets = _own_targets(fight, triggered)
    if targets is None:
        targets = fight.decider.offer(fight, triggered)
    if not targets or not _can_summon(fight, move):
        return
    if triggered.again:  # only what it does to each target happens again
        use.done = tuple([once_key(move, place) for place in range(len(move.part.effects))])
    if move.ends_its_condition or _only_resets_tokens(move):
        perform(fight, use, targets, cause)
    else:
        _perform_aloud(fight, use, targets, cause)


def _only_resets_tokens(reaction: Move) -> bool:
    """Nobody uses anything when a rest clears or refills them."""
    if reaction.compiled.event not in events.TIME_PASSES:
        return False
    return all(isinstance(each, Change) and each.reserve == "tokens" for each in reaction.part.effects)


def _own_targets(fight: Fight, triggered: Triggered) -> list[Fighter] | None:
    """Whom it plays on by itself, or None if it must be offered."""
    move, other = triggered.move, triggered.other
    compiled, owner = move.compiled, move.owner
    if _needs_a_word(triggered):
        return None
    if not compiled.aims:
        return [owner if compiled.is_for_self or other is None else other]
    if compiled.most_targets == 0:
        return [each for each in fight.side(owner.adversary != compiled.harms, owner) if each is not owner]
    if other is None:
        return None
    if compiled.is_for_allies and (other.adversary != owner.adversary or other is owner):
        return None
    can_be_a_target = other.hp > 0 or not (compiled.harms or other.creature.environment)
    return [other] if other.present and can_be_a_target else []


def _needs_a_word(triggered: Triggered) -> bool:
    """Its owner's, unless that came with the answer to the hit; or the table's, on who did what."""
    move, cause = triggered.move, triggered.cause
    is_wanted = triggered.option is not None or (cause.hit is not None and move in cause.hit.wanted)
    if (move.compiled.is_always_offered or triggered.doubtful) and not is_wanted:
        return True
    return cause.by_nobody and any(isinstance(test, SortTest) or test.reads_target for test in move.compiled.tests)


def _can_summon(fight: Fight, reaction: Move) -> bool:
    """A reaction whose creature is missing is named, and the action that triggered it stands."""
    for name in plan_of(reaction).summons:
        try:
            fight.from_library(name)
        except NotFound:
            if fight.log:
                fight.log.say(reaction.owner, "no_summons", feature=reaction.name, creature=name)
            return False
    return True


def _perform_aloud(fight: Fight, use: MoveUse, targets: list[Fighter], cause: Impact) -> None:
    """A reaction that changes nothing is not told."""
    log = fight.log
    before = len(log.lines) if log else 0
    say_use(fight, use, targets)
    announced = len(log.lines) if log else 0
    perform(fight, use, targets, cause)
    if log and len(log.lines) == announced and not use.move.cost.uses:
        log.take(before)
