"""What there is to choose for a move: its targets, options, amount, boosts and extras."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Boost, Fight, Fighter, Move, MoveUse, can_be_healed, least_spent, plan_of
from woundmark.rules.model.action import Action
from woundmark.rules.model.needs import Aim, Alternative, Extra, OfferedBoost, Payment, PossibleTarget, Spending
from woundmark.rules.model.parts import Choice, Part, Summon
from woundmark.rules.sheets.own_numbers import OwnNumbers
from woundmark.rules.table import declaring, legality, offers
from woundmark.rules.table.boosts import boost_named, stress_of
from woundmark.rules.table.choosing import for_whom, option_picks_a_part, usable_parts
from woundmark.rules.table.consumables import can_be_given, given_to
from woundmark.rules.table.minions import pack_size
from woundmark.rules.table.names import attack_named, everyone_named, holder_named, named, ref
from woundmark.rules.table.prices import TAG_TEAM_HOPE, fear_demanded, hope_for, in_turn, price_of
from woundmark.rules.table.repertoire import is_chosen, usable_moves
from woundmark.rules.table.spending import needs_an_amount
from woundmark.rules.table.targets import targets_of_use

Boosts = list[tuple[Move, OfferedBoost]]

# Targets.


def targets(
    fight: Fight, action: Action, move: Move, amends: bool, latest: Action | None, *, sees_all: bool
) -> Aim | None:
    """None if it takes none."""
    owner = move.owner
    in_sight = [each for each in fight.fighters if sees_all or not each.creature.is_secret]
    said = everyone_named(fight, action.targets, owner)
    if amends:
        helped = [each for each in in_sight if _could_change(fight, move, each, latest)]
        if not (move.compiled.is_for_allies and helped):
            return None
        candidates = tuple(PossibleTarget(each.id, each.name, each.adversary != owner.adversary) for each in helped)
        return Aim("allies", 1, candidates, tuple(each.id for each in said or (helped if len(helped) == 1 else [])))
    if can_be_given(move):
        takers = [each for each in in_sight if each.adversary == owner.adversary and _can_take(move, each)]
        candidates = tuple(PossibleTarget(each.id, each.name, False) for each in takers)
        return Aim("allies", 1, candidates, tuple(each.id for each in said or [owner]))
    if not move.compiled.aims or move.part.kind == "stance":
        return None

    found = [_candidate(fight, move, each) for each in in_sight if _is_worth_naming(move, each)]
    found.sort(key=lambda each: each.is_enemy != move.compiled.harms)
    named_boosts = tuple(Boost(each) for each in boosts_named(action, boosts(fight, action, move)))
    chosen = [each.id for each in said or _by_default(fight, move) if each in in_sight]
    most = legality.most_targets(move, named_boosts)
    return Aim("enemies" if move.compiled.harms else "allies", most, tuple(found), tuple(chosen))


def as_shown(move: Move, part: Part) -> Part:
    """With its owner's numbers."""
    owner = move.owner
    tokens = owner.tokens.get(move.name, 0) if move.is_of_a_condition else 0
    return OwnNumbers(owner.rules, move.moveset.creature, tokens, move.striker.creature).part(part)


def _could_change(fight: Fight, move: Move, other: Fighter, latest: Action | None) -> bool:
    return other.adversary == move.owner.adversary and for_whom(fight, move, [other], latest) is other


def _can_take(consumable: Move, taker: Fighter) -> bool:
    return _is_worth_naming(given_to(consumable, [taker]), taker)


def _is_worth_naming(move: Move, target: Fighter) -> bool:
    if legality.why_no_target(move, target) or target.is_gone:
        return False
    if move.compiled.harms:
        return target is not move.owner and target is not move.striker and target.status != "defeated"
    return not move.part.heals or can_be_healed(target, move)


def _candidate(fight: Fight, move: Move, target: Fighter) -> PossibleTarget:
    refusal = legality.why_not_for(move, target)
    test = None if offers.is_offered(move) else legality.unmet_test(fight, move, target)
    if refusal is None and test is not None and test.reads_target:
        refusal = legality.refusal_for(move, test, target)
    return PossibleTarget(target.id, target.name, target.adversary != move.owner.adversary, str(refusal or ""))


def _by_default(fight: Fight, move: Move) -> list[Fighter]:
    try:
        offer = offers.taken(fight, move, [])
        return targets_of_use(fight, move, [], fight.by_id(offer.target) if offer else None)
    except (BadInput, NotAllowed):
        return []


# Options and amounts.


def options(
    fight: Fight, action: Action, in_play: list[Move], latest: Action | None
) -> tuple[tuple[Alternative, ...], str | None]:
    """The effects to choose from, or else the ability's several uses. With them, one to try if none is said."""
    for move in in_play:
        for effect in move.part.effects:
            if isinstance(effect, Choice) and not effect.by_die:
                numbered = [(str(number), Part("action", each)) for number, each in enumerate(effect.options, 1)]
                return tuple(
                    Alternative(number, as_shown(move, part), number == action.option) for number, part in numbered
                ), "1"
    move = in_play[0]
    parts = usable_parts(move.owner, move.holder) if action.kind == "use" else []
    if not option_picks_a_part(parts):
        return (), None
    uses = []
    for number, each in enumerate(parts, 1):
        if each.place == move.place or _could_be_meant(fight, each, latest):
            uses.append(Alternative(str(number), as_shown(each, each.part), each.place == move.place))
    return tuple(uses) if len(uses) > 1 else (), None


def _could_be_meant(fight: Fight, move: Move, latest: Action | None) -> bool:
    if move.name in move.owner.off or move.part.kind == "stance":
        return False
    if move.part.kind not in ("boost", "defense"):
        return is_chosen(move)
    try:
        return for_whom(fight, move, [], latest) is not None
    except BadInput:  # it could be for several
        return True


def summons(move: Move) -> bool:
    return any(isinstance(effect, Summon) and not effect.name for effect in move.part.effects)


def spending(fight: Fight, in_play: list[Move]) -> Spending | None:
    for move in filter(needs_an_amount, in_play):
        if move.cost.die:
            return Spending(move.name, "die", faces=tuple(sorted(set(move.owner.kept.get(move.name, ())))))
        earlier = [payment for each in in_play if not each.cost.is_variable for payment in price_of(fight, each)]
        price = [each for each in in_turn([*earlier, *price_of(fight, move)])[len(earlier) :] if each.what != "use"]
        if not (move.cost.is_variable and price):
            return Spending(move.name, None, least=int(move.cost.is_variable))
        held = min(each.held // each.amount for each in price)
        return Spending(move.name, price[0].what, least=1, most=max(1, held), held=held)
    return None


def group(fight: Fight, move: Move) -> int:
    owner = move.owner
    if not (plan_of(move).as_group or (owner.creature.minion and move is owner.moveset.standard)):
        return 0
    return pack_size(owner.creature, [each.creature for each in fight.side(owner.adversary)])


# Boosts.


def boosts(fight: Fight, action: Action, move: Move) -> Boosts:
    """Those that can be named with it, less any that count unasked."""
    owner, plan = move.owner, plan_of(move)
    if not (plan.rolls or plan.damages):
        return []
    fitting: dict[str, Move] = {}
    for boost in usable_moves(owner):
        if not boost.compiled.is_boost or boost.compiled.is_for_allies or boost in plan.automatic_boosts:
            continue
        changes_the_roll = boost.compiled.changes_the_roll or boost.compiled.revises_the_roll
        has_something_to_change = plan.rolls if changes_the_roll else bool(plan.damages) or plan.is_attack
        if boost.is_for(move.tags) and has_something_to_change:
            fitting.setdefault(boost.name, boost)
    said = [] if action.kind == "check" else everyone_named(fight, action.targets, owner)
    names = [holder_named(owner, name).name for name in action.boosts] if fitting else []
    found = []
    for boost in fitting.values():
        others = [fitting[name] for name in names if name in fitting and name != boost.name]
        found.append(_offered(fight, action, move, boost, said, others))
    return found


def _offered(
    fight: Fight, action: Action, move: Move, boost: Move, said: list[Fighter], others: list[Move]
) -> tuple[Move, OfferedBoost]:
    """It is paid for out of what the move and the `others` that are named leave."""
    refusal: Exception | None = None
    if said:
        try:
            boost = boost_named(fight, MoveUse(fight, move), action, boost.name, said) or boost
        except (BadInput, NotAllowed) as error:
            refusal = error
    elif test := legality.unmet_test(fight, boost, None, move):
        refusal = legality.refusal_for(boost, test, boost.owner)
    paid_first, spent = [move, *others], action.spend or 1
    stress = sum(stress_of(each, spent) for each in paid_first)
    refusal = refusal or legality.why_unpaid(boost, action.spend or least_spent(boost), stress)
    earlier = [payment for each in paid_first for payment in price_of(fight, each, spent)]
    price = in_turn([*earlier, *price_of(fight, boost)])[len(earlier) :]
    return boost, OfferedBoost(boost.name, as_shown(boost, boost.part), price, str(refusal or ""))


def boosts_named(action: Action, offered: Boosts) -> list[Move]:
    if not offered:
        return []
    names = [holder_named(offered[0][0].owner, name).name for name in action.boosts]
    return [boost for boost, _ in offered if boost.name in names]


# Experiences, Help, Tag Teams and the spotlight.


def extras(fight: Fight, action: Action, move: Move) -> tuple[Extra, ...]:
    actor, plan = move.owner, plan_of(move)
    found = []
    if actor.adversary and fight.most_fear and move.compiled.is_action and action.kind != "check":
        found.append(Extra("spotlight", _spotlight(fight, actor), is_demanded=fear_demanded(actor) > 0))
    if not (plan.rolls and fight.rolls_to_hit):
        return tuple(found)
    found.append(Extra("experience", hope_for(fight, actor, "Experience")))
    is_alone = action.kind != "check" or len(everyone_named(fight, action.targets)) == 1
    if plan.is_action_roll and is_alone:
        for helper in _those(fight, lambda name: declaring.friend_named(fight, actor, name, "help")):
            found.append(Extra("help", hope_for(fight, helper, "Help"), helper.id))
    if action.kind != "check":
        price = hope_for(fight, actor, "Tag Team", TAG_TEAM_HOPE)
        for partner in _those(
            fight, lambda name: declaring.partners_move(fight, move, name, None, anyway=action.anyway)
        ):
            found.append(Extra("tag team", price, partner.id, abilities=_could_join_with(fight, action, move, partner)))
    return tuple(found)


def _could_join_with(fight: Fight, action: Action, started: Move, partner: Fighter) -> tuple[str, ...]:
    names = []
    for move in partner.moveset.moves:
        if move.part.is_attack and move is not partner.moveset.standard:
            with suppress(BadInput, NotAllowed):
                names.append(
                    declaring.partners_move(fight, started, ref(partner), move.name, anyway=action.anyway).name
                )
    return tuple(dict.fromkeys(names))


def partners_ability(fight: Fight, action: Action) -> list[Move]:
    """The one that was named for a Tag Team's partner, if any."""
    if action.tag_team is None or action.tag_team_with is None:
        return []
    try:
        return [attack_named(named(fight, action.tag_team), action.tag_team_with)]
    except (BadInput, NotAllowed):  # the move's trial says why
        return []


def price_of_extras(fight: Fight, action: Action, actor: Fighter) -> Iterator[Payment]:
    if action.spotlight:
        yield _spotlight(fight, actor)
    for name in action.helpers:
        yield hope_for(fight, named(fight, name), "Help")
    if action.experiences:
        for roller in everyone_named(fight, action.targets) if action.kind == "check" else [actor]:
            yield hope_for(fight, roller, "Experience", len(action.experiences))
    if action.tag_team is not None:
        yield hope_for(fight, actor, "Tag Team", TAG_TEAM_HOPE)


def _spotlight(fight: Fight, actor: Fighter) -> Payment:
    return hope_for(fight, actor, "the spotlight", max(1, fear_demanded(actor)))


def _those(fight: Fight, allow: Callable[[str], object]) -> list[Fighter]:
    """Those whom `allow` does not refuse."""
    found = []
    for fighter in fight.fighters:
        with suppress(NotAllowed):
            allow(ref(fighter))
            found.append(fighter)
    return found
