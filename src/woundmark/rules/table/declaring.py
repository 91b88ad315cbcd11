"""From what the table says to a use that the engine can play. Whatever the rules do not allow is refused here."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import (
    FAILED,
    PASSED,
    Declaration,
    Fight,
    Fighter,
    Impact,
    IncomingHit,
    Move,
    MoveUse,
    check_answer,
    defense_against,
    least_spent,
    plan_of,
    with_options_chosen,
)
from woundmark.rules.model.action import Action
from woundmark.rules.model.hits import Answer, Check, Hit
from woundmark.rules.model.modifiers import CANNOT_HELP
from woundmark.rules.model.parts import Summon
from woundmark.rules.table import legality, offers
from woundmark.rules.table.boosts import add_boosts
from woundmark.rules.table.legality import refuse
from woundmark.rules.table.minions import group_size
from woundmark.rules.table.names import attack_named, everyone_named, holder_named, moves_of, named
from woundmark.rules.table.real_dice import read_damage, read_shares, read_total, read_type
from woundmark.rules.table.spending import amount_spent, needs_an_amount
from woundmark.rules.table.targets import Targets
from woundmark.text import counted, in_range, quoted


def declare(fight: Fight, action: Action, move: Move, targets: Targets) -> MoveUse:
    declaration = _read_numbers(fight, action, move)
    use = MoveUse(fight, move, amount_spent(move, action.spend))
    use.declaration = declaration
    if use.actor.id:
        _check_actor(fight, use, action, targets.struck)
    _check_summons(fight, move, action.option)
    use.group = group_size(fight, move, action.group, action.anyway)
    declaration.halved = targets.halved
    if move.compiled.is_shared and action.option and "," in action.option:
        declaration.shares = read_shares(action.option, len(targets.struck))
    declaration.saves = _saves_said(fight, move, action, targets.struck)
    declaration.save_totals = _save_totals(fight, move, action, targets.struck, declaration.saves)
    declaration.helpers = _helpers(fight, use.actor, action.helpers)
    if action.tag_team is not None:
        use.partner = _partner(fight, use, action, action.tag_team, targets.struck[0])
    elif action.tag_team_with is not None:
        raise BadInput(f"Say who joins the Tag Team with {quoted(action.tag_team_with)}.", needs="tag_team")
    add_boosts(fight, use, action, targets.struck)
    if action.spend is not None:
        _check_spend(use, action.spend)
    counts_targets = action.kind == "use" or any(map(legality.buys_targets, use.boosts))
    if counts_targets and not action.anyway:
        _check_reach(use, targets.struck)
    _check_answer(fight, use, action, targets.struck[0])
    return use


def _read_numbers(fight: Fight, action: Action, move: Move) -> Declaration:
    rules, said = fight.rules, Declaration()
    in_range(abs(action.advantage), "Advantage or disadvantage", 0, limits.ADVANTAGE)
    said.advantage = action.advantage
    said.bonus = in_range(action.bonus, "The bonus", -limits.NUMBER)
    in_range(len(action.experiences), "The number of Experiences", 0, limits.EXPERIENCES)
    said.bonus += sum(in_range(size, "The Experience") for size in action.experiences)
    said.option, said.succeeded = action.option, action.kind == "hit"
    said.has_no_difficulty = action.kind == "check" and action.difficulty is None

    rules.check_hit(Hit(0, action.type, action.direct, no_evasion=action.no_evasion, lose_slot=action.lose_slot))
    said.type, said.critical, said.half = read_type(rules, action.type), action.critical, action.half
    said.no_evasion, said.lose_slot = action.no_evasion, action.lose_slot
    said.damage, is_direct = ([], False) if action.damage is None else read_damage(rules, action.damage)
    if action.add and action.damage is not None and action.kind != "hit":
        raise BadInput("A damage total is final, so count the added damage into it.", needs="damage")
    said.added_damage, adds_direct = read_damage(rules, action.add) if action.add else ([], False)
    said.direct = action.direct or is_direct or adds_direct

    _check_it_has_such_numbers(fight, action, move)
    if action.rolled is not None:
        texts = [action.rolled] if move.compiled.attacks is None else action.rolled.split(" and ")
        rolls = [read_total(text, not move.owner.adversary, reaction=plan_of(move).is_reaction_roll) for text in texts]
        said.roll, said.later_rolls = rolls[0], tuple(rolls[1:])
    return said


def _check_it_has_such_numbers(fight: Fight, action: Action, move: Move) -> None:
    plan = plan_of(move)
    speaks_of_a_roll = any(
        (action.rolled is not None, action.bonus, action.experiences, action.helpers, action.tag_team)
    )
    if not fight.rolls_to_hit:
        _check_nothing_needs_a_roll_to_hit(fight.rules.game, action)
    if (speaks_of_a_roll or action.advantage) and (action.kind == "hit" or not plan.rolls):
        raise BadInput(f"{move.name} makes no roll of its own, so leave out what would change one.")
    if action.spotlight and not (move.owner.adversary and fight.most_fear):
        raise BadInput("Fear for the spotlight is for an adversary, in a game that has Fear.")
    if action.helpers and plan.is_reaction_roll:
        raise NotAllowed("Help is for an action roll, and this is a reaction roll.")
    if (action.damage or action.add) and not (plan.damages or plan.has_options):
        raise BadInput(f"{move.name} deals no damage, so leave that out.")


def _check_nothing_needs_a_roll_to_hit(game: str, action: Action) -> None:
    if action.critical:
        raise BadInput(f"The {game} game has no criticals. Leave that option out.")
    if action.tag_team:
        raise BadInput(f"The {game} game has no Tag Teams. Make each attack by itself.")
    if action.helpers or action.experiences:
        what = "Help for a Hope" if action.helpers else "Experiences"
        raise BadInput(f"The {game} game has no {what}. The GM can give advantage instead.", needs="advantage")
    if action.rolled is not None or action.bonus:
        raise BadInput(
            f"The {game} game has no separate roll to hit. Give the damage, or add to it.",
            needs="add" if action.rolled is None else "damage",
        )


def _check_actor(fight: Fight, use: MoveUse, action: Action, targets: list[Fighter]) -> None:
    move = use.move
    if action.kind == "hit":  # the table says that it happened
        refuse(legality.why_absent(use.actor))
        return
    refuse(legality.why_never(move, {"attack": "attack", "check": "roll", "use": ""}[action.kind]))
    if action.anyway or action.kind == "check":
        return
    refuse(legality.why_not(move, use.spent))
    if offers.is_offered(move):  # its tests held when it was triggered
        return
    for target in targets:
        if test := legality.unmet_test(fight, move, target if move.compiled.aims else None):
            raise legality.refusal_for(move, test, target)


def _check_summons(fight: Fight, move: Move, option: str | None) -> None:
    for effect in move.part.effects:
        if isinstance(effect, Summon):
            name = effect.name or option
            if not name:
                raise BadInput(f"Say which creature from the library {move.name} brings.", needs="option")
            fight.from_library(name)


def _saves_said(fight: Fight, move: Move, action: Action, targets: list[Fighter]) -> dict[int, int]:
    saves: dict[int, int] = {}
    has_a_save = any(part.save for part in (move.part, *move.holder.parts))
    for names, save in ((action.passed, PASSED), (action.failed, FAILED)):
        for fighter in everyone_named(fight, names, move.owner):
            if not has_a_save:
                raise BadInput("Nobody makes a reaction roll here, so nobody passes or fails one.", needs="reaction")
            if fighter not in targets:
                raise BadInput(f"{fighter.name} is not among the targets.")
            if saves.setdefault(fighter.id, save) != save:
                raise BadInput(f"{fighter.name} cannot both pass and fail.")
    return saves


def totals_said(fight: Fight, action: Action, rollers: list[Fighter]) -> dict[Fighter, str]:
    totals: dict[Fighter, str] = {}
    for name, total in action.totals:
        roller = named(fight, name)
        if roller not in rollers:
            raise BadInput(f"{roller.name} makes no roll here, and so has no total.")
        if roller in totals:
            raise BadInput(f"{roller.name} is given two totals.")
        totals[roller] = total
    return totals


def _save_totals(
    fight: Fight, move: Move, action: Action, targets: list[Fighter], verdicts: dict[int, int]
) -> dict[int, Check]:
    rollers = [each for each in targets if move.part.save and fight.rolls_to_hit and each.id not in verdicts]
    said = totals_said(fight, action, rollers)
    return {each.id: read_total(total, not each.adversary, reaction=True) for each, total in said.items()}


def _helpers(fight: Fight, actor: Fighter, names: tuple[str, ...]) -> tuple[Fighter, ...]:
    helpers = tuple(friend_named(fight, actor, name, "help") for name in names)
    if len(set(helpers)) < len(helpers):
        raise BadInput("A helper is named twice.")
    return helpers


def friend_named(fight: Fight, actor: Fighter, name: str, verb: str) -> Fighter:
    other = named(fight, name)
    refuse(legality.why_absent(other))
    if not (actor.creature.is_character and other.creature.is_character) or other is actor:
        raise NotAllowed(f"Only one character can {verb} another.")
    for each in (other,) if verb == "help" else (other, actor):
        if barring := each.moveset.other_modifiers.get(CANNOT_HELP):
            raise NotAllowed(f"{each.name} cannot {verb} anyone while {barring[0].move.name}.")
    if not other.hp:
        raise NotAllowed(f"{other.name} cannot {verb} anyone at 0 HP.")
    return other


def partners_move(fight: Fight, started: Move, name: str, ability: str | None, *, anyway: bool = False) -> Move:
    """What the one named joins a Tag Team with: that ability, or else their standard attack."""
    starter = started.owner
    partner = friend_named(fight, starter, name, "team up with")
    if starter.creature.tag_teamed and not anyway:
        raise NotAllowed(f"{starter.name} has already started a Tag Team this session.", needs="anyway")
    move = attack_named(partner, ability)
    if not (started.part.is_attack and move.part.is_attack and move.compiled.is_action):
        raise NotAllowed(f"A Tag Team needs an attack from both {starter.name} and {partner.name}.")
    if move.part.save:
        raise NotAllowed(f"{move.name} calls for reaction rolls, so {partner.name} must start this Tag Team with it.")
    refuse(legality.why_never(move) if anyway else legality.why_not(move, least_spent(move)))
    return move


def _partner(fight: Fight, use: MoveUse, action: Action, name: str, target: Fighter) -> MoveUse:
    move = partners_move(fight, use.move, name, action.tag_team_with, anyway=action.anyway)
    spent = amount_spent(move, action.spend)
    if not action.anyway:
        refuse(legality.why_unpaid(move, spent))
        if test := legality.unmet_test(fight, move, target):
            raise legality.refusal_for(move, test, target)
    theirs = MoveUse(fight, with_options_chosen(fight, move, action.option, target), spent)
    theirs.declaration = Declaration()
    theirs.declaration.advantage = action.advantage
    return theirs


def _check_spend(use: MoveUse, spend: int) -> None:
    """Saying a fixed price is no mistake."""
    moves = [use.move, *(boost.move for boost in use.boosts)]
    if use.partner:
        moves.append(use.partner.move)
    prices = {price for move in moves for price in (move.cost.stress, move.cost.hope, move.cost.fear) if price}
    if spend == 1 or spend in prices or any(needs_an_amount(move) for move in moves):
        return
    message = f"This use of {use.move.name} has no price to choose, so leave out how much is spent."
    if any(needs_an_amount(move) for move in moves_of(use.actor, use.move.holder)):
        message += " Then use it again, to spend."
    raise BadInput(message)


def _check_reach(use: MoveUse, targets: list[Fighter]) -> None:
    for target in targets:
        refuse(legality.why_not_for(use.move, target))
    most = legality.most_targets(use.move, use.boosts)
    if 0 < most < len(targets):
        raise NotAllowed(f"{use.move.name} takes at most {counted(most, 'target')}.", needs="anyway")


def _check_answer(fight: Fight, use: MoveUse, action: Action, target: Fighter) -> None:
    """Refuse an answer to the hit that is wrong however the dice fall, so that no roll is thrown away."""
    plan = plan_of(use.move)
    if action.kind != "hit" and (action.slots is not None or action.use):
        if not (plan.damages or plan.has_options):
            raise BadInput(f"{use.move.name} deals no damage, so there is nothing to answer.")
        if target.waiting:
            raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
        if plan.damages and not (plan.damage_modifiers or use.boosts):
            impact = Impact(use, target)
            impact.hit = IncomingHit(_hit_foreseen(use, action), 0)
            check_answer(fight, defense_against(impact), impact.hit, Answer(action.slots, action.use, blind=True))
    if not target.hp:  # no hit will get as far as checking these names
        for name in action.use:
            holder_named(target, name)


def _hit_foreseen(use: MoveUse, action: Action) -> Hit:
    plan = plan_of(use.move)
    hit = plan.damage_terms(plan.damages[0]).hit
    direct, lose_slot = hit.direct or action.direct, hit.lose_slot or action.lose_slot
    return replace(hit, type=action.type or hit.type, direct=direct, lose_slot=lose_slot)
