"""The four things that the table can say: an attack, the use of an ability, a plain hit, and a check."""

from typing import NamedTuple

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Fight, Fighter, Impact, Move, MoveUse, all_pass, attempt, can_be_healed, land, pay
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.amounts import BEST_TRAIT
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.parts import Damage, Part, Roll, Save
from woundmark.rules.table import offers, overtaken_hits
from woundmark.rules.table.amending import ease_waiting_hit
from woundmark.rules.table.announcing import introduce, say, say_what_is_left
from woundmark.rules.table.boosts import all_boosts
from woundmark.rules.table.choosing import move_meant
from woundmark.rules.table.consumables import given_to
from woundmark.rules.table.declaring import declare, totals_said
from woundmark.rules.table.legality import refuse, while_down, why_not_commanded
from woundmark.rules.table.minions import carry_on, highest_minion_hit
from woundmark.rules.table.names import (
    as_commanded,
    attack_named,
    everyone_named,
    holder_named,
    named,
    ref,
    refs,
    trait_named,
)
from woundmark.rules.table.stances import switch, take_up
from woundmark.rules.table.targets import Targets, targets_of_use
from woundmark.text import in_range


class Done(NamedTuple):
    impacts: list[Impact]
    action: Action | None = None  # with ids for its names, if it can be amended
    offer: Offer | None = None  # that it took
    highest_hit: int | None = None  # the highest Difficulty of a further Minion that its roll hits


def play(fight: Fight, action: Action, *, hold: bool = False) -> Done:
    """With `hold`, the hits are rolled and do not land."""
    if fight.log:
        fight.log.reuse(action.faces)
    if action.kind == "check":
        return _check(fight, action)
    for name in filter(None, (action.actor, action.tag_team)):
        actor = named(fight, name)
        overtaken_hits.before_acting(fight, actor.ranger or actor)
    if action.kind == "use":
        return _use(fight, action)
    if action.kind == "hit":
        move = _plain_hit(fight, action)
    else:
        move = attack_named(named(fight, action.actor or ""), action.ability)
    if not action.targets:
        raise BadInput("Name a target.", needs="targets")
    return _play_move(fight, action, move, hold=hold)


def _play_move(fight: Fight, action: Action, move: Move, cause: Impact | None = None, *, hold: bool = False) -> Done:
    """Every action comes this way. `cause` is what an offer remembers of its trigger."""
    targets = Targets(fight, action, move)
    use = declare(fight, action, move, targets)
    repeatable = _with_ids(fight, action, use, targets)  # now, since a condition may end with its use
    dice_tests = () if cause else move.compiled.dice_tests
    keeps_latest = _keeps_latest_action(move.part) and not dice_tests
    if not keeps_latest:
        _overtake(fight, move)
    if "attacks" in move.tags:
        for target in targets.struck:
            overtaken_hits.before_attack_on(fight, target)
    introduce(fight, use, action, targets.struck)

    first = Impact(use, targets.struck[0])
    if not all_pass(dice_tests, move, first.target, first):
        pay(fight, move, use.spent, first)
        say(fight, use.actor, "no_effect", feature=move.name)
        return Done([])

    impacts = attempt(fight, use, targets.struck, cause)
    if impacts[0].hit and (action.slots is not None or action.use):
        impacts[0].hit.answer = Answer(action.slots, action.use, blind=bool(fight.log and fight.log.has_rolled))
    highest_hit = highest_minion_hit(fight, impacts)
    if not hold:
        land(fight, use, impacts)
        carry_on(fight, impacts, highest_hit, targets.overflow)

    for boost in all_boosts(use):
        if boost.aid and boost.aid is action.aids[-1] and not boost.paid:
            if not boost.move.compiled.dice_tests:
                raise NotAllowed(f"{boost.move.name} would not come into play there, so it is not spent.")
            say(fight, boost.move.owner, "no_effect", feature=boost.move.name)  # its die has been rolled, and stands
    partners = [use.partner.move] if use.partner else []
    for played in [move, *partners, *(boost.move for boost in all_boosts(use) if boost.paid)]:
        say_what_is_left(fight, played)
    if keeps_latest:
        return Done(impacts)
    savers = [impact.target for impact in impacts if move.part.save and impact.target.id not in use.declaration.saves]
    return Done(impacts, replace(repeatable, saves=refs(savers)), highest_hit=highest_hit)


def _use(fight: Fight, action: Action) -> Done:
    user = named(fight, action.actor or "")
    take_up(fight, user, action.ability or "")
    move, whom = move_meant(fight, action, None)
    if move.part.kind == "stance":
        if user.status != "standing":
            raise while_down(user, f"use {move.name}")
        switch(fight, user, move.name, True, action)
        return Done([])
    if whom is not None:
        impact = ease_waiting_hit(fight, action, move, whom)
        say_what_is_left(fight, move)
        return Done([impact])

    move = as_commanded(move)
    wanted = everyone_named(fight, action.targets, user)
    move = given_to(move, wanted)
    offer = offers.taken(fight, move, wanted)
    if offer is None and not action.anyway:
        offers.check_not_taken(move)
    offered = fight.by_id(offer.target) if offer and not move.compiled.is_for_self else None
    targets = targets_of_use(fight, move, wanted, offered)
    if move.part.heals and len(targets) == 1 and not can_be_healed(targets[0], move):
        raise _not_healed(targets[0], move)
    move = with_trait(move, action.trait)
    cause = None
    if offer:
        cause = Impact(MoveUse(fight, move), offered or user)
        cause.hp, cause.damage, cause.success = offer.hp, offer.damage, True
    done = _play_move(fight, replace(action, targets=refs(targets)), move, cause)
    user.offers = tuple(each for each in user.offers if each != offer)
    return done._replace(offer=offer)


def _not_healed(target: Fighter, move: Move) -> NotAllowed:
    if target.status == "death-move" and target.rules.magic_saves:
        return NotAllowed(
            f"Only healing magic can save {target.name} from the choice. "
            f'If {move.name} is magic, add "healing magic" to its line.'
        )
    return NotAllowed(f"{target.name} cannot be healed now: healing skips no death move, and raises no dead.")


def _check(fight: Fight, action: Action) -> Done:
    if not fight.rolls_to_hit:
        raise NotAllowed(f"The {fight.rules.game} game has no action or reaction rolls that woundmark plays.")
    if not action.targets:
        raise BadInput("Name who rolls.", needs="targets")
    rollers = everyone_named(fight, action.targets)
    if not action.reaction and rollers[0].is_companion and len(rollers) == 1:
        return _command(fight, action, rollers[0])
    if not action.reaction:  # a companion acts only on its ranger's roll
        rollers = [roller for roller in rollers if not roller.is_companion] or rollers
    if len(rollers) > 1 and (action.rolled is not None or action.helpers or action.boosts):
        raise BadInput("A total, a helper or a boost is for one creature's roll. Make a check for each.")
    difficulty = 0 if action.difficulty is None else in_range(action.difficulty, "The Difficulty", 1)
    totals = totals_said(fight, action, rollers)
    impacts: list[Impact] = []
    for roller in rollers:
        move = roller.moveset.bare_roll(trait_named(action.trait), reaction=action.reaction, difficulty=difficulty)
        aids = tuple(aid for aid in action.aids if _is_for(fight, aid, roller))
        rolled = totals.get(roller, action.rolled)
        done = _play_move(fight, replace(action, targets=(), aids=aids, rolled=rolled, totals=()), move)
        impacts += done.impacts
    assert done.action
    said = {"aids": action.aids, "rolled": action.rolled, "totals": _totals_by_id(fight, action)}
    return Done(impacts, replace(done.action, actor=None, targets=refs(rollers), **said))


def _command(fight: Fight, action: Action, companion: Fighter) -> Done:
    """A companion's action roll is its ranger's Spellcast roll."""
    ranger = companion.ranger
    refuse(why_not_commanded(companion))
    if ranger is None or not ranger.creature.build.spellcast:
        raise NotAllowed(f"{companion.name} acts on {companion.creature.companion_of}'s Spellcast trait, and has none.")
    if action.trait:
        raise BadInput(f"{companion.name} acts on {ranger.name}'s Spellcast roll, so leave out the trait.")
    return _check(fight, replace(action, targets=(ref(ranger),), trait=ranger.creature.build.spellcast))


def _plain_hit(fight: Fight, action: Action) -> Move:
    """With an actor, it is that creature's successful standard attack."""
    if action.damage is None:
        raise BadInput("A hit needs its damage.", needs="damage")
    if action.difficulty is not None and not fight.rolls_to_hit:
        raise BadInput(f"The {fight.rules.game} game has no reaction rolls. Say who saved for half instead.")
    actor = fight.nobody() if action.actor is None else named(fight, action.actor)
    traits = (trait_named(action.trait),) if action.trait else ()
    save = None
    if action.difficulty is not None:
        save = Save(traits, str(in_range(action.difficulty, "The Difficulty", 1)), half=True)
    roll = Roll("standard attack") if actor.id else None
    if actor.is_companion:
        command = attack_named(actor, None)
        return command.variant(replace(command.part, save=save))
    return Move(actor.moveset, Ability("Hit"), Part("action", (Damage("weapon"),), roll=roll, save=save))


def with_trait(move: Move, trait: str | None) -> Move:
    """A roll that leaves its trait open, and has no modifier, is made with the trait that the table says."""
    roll = move.part.roll
    if not trait or roll is None or roll.trait not in ("", BEST_TRAIT) or roll.to_hit:
        return move
    return move.variant(replace(move.part, roll=replace(roll, trait=trait_named(trait))))


def _is_for(fight: Fight, aid: Aid, roller: Fighter) -> bool:
    """A boost is for the roll that it names, and a forced reroll for any of the other side's."""
    return aid.target == ref(roller) or named(fight, aid.user).adversary != roller.adversary


def _keeps_latest_action(part: Part) -> bool:
    """A reaction that is no attack, hit or check, and so leaves the latest one open to amendment."""
    deals_damage = any(isinstance(effect, Damage) for effect in part.every_effect())
    return part.kind == "reaction" and not (part.roll or part.save or deals_damage)


def _overtake(fight: Fight, move: Move) -> None:
    """What could be amended no longer can. Nor, after a roll or a hit, can a rest be added to."""
    if move.part.roll or move.compiled.harms:
        fight.downtime = None
    offers.overtake(fight)


def _with_ids(fight: Fight, action: Action, use: MoveUse, targets: Targets) -> Action:
    """The action in a form that means the same when it is played again."""
    actor, move = use.actor, use.move
    is_a_command = move.striker is not actor and action.kind != "hit"
    striker = actor if is_a_command else move.striker
    return replace(
        action,
        actor=ref(striker) if actor.id else None,
        ability=move.name if action.ability or is_a_command else None,
        part=move.place if action.kind == "use" else None,
        targets=refs(targets.whole),
        halved=refs(targets.halved),
        overflow=refs(targets.overflow),
        boosts=tuple(holder_named(actor, name).name for name in action.boosts),
        helpers=refs(use.declaration.helpers),
        tag_team=ref(use.partner.actor) if use.partner else None,
        tag_team_with=use.partner.move.name if use.partner and action.tag_team_with else None,
        passed=refs(everyone_named(fight, action.passed, actor)),
        failed=refs(everyone_named(fight, action.failed, actor)),
        totals=_totals_by_id(fight, action),
    )


def _totals_by_id(fight: Fight, action: Action) -> tuple[tuple[str, str], ...]:
    return tuple((ref(named(fight, name)), total) for name, total in action.totals)
