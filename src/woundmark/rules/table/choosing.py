"""Which part of an ability a `use` means, and for a boost or a defense, whom it is for."""

from typing import NamedTuple

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Fight, Fighter, Move, least_spent, useful_options
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.action import Action
from woundmark.rules.model.parts import Choice, Start
from woundmark.rules.sheets.presets import granted
from woundmark.rules.table.legality import unmet_test, why_unpaid
from woundmark.rules.table.names import everyone_named, holder_named, moves_of, named, numbered, ref
from woundmark.rules.table.offers import alternatives
from woundmark.rules.table.spending import needs_an_amount
from woundmark.text import fold, listed, matches


class Meant(NamedTuple):
    move: Move
    whom: Fighter | None = None  # whose roll or hit it changes


def move_meant(fight: Fight, use: Action, latest: Action | None) -> Meant:
    """One that is on offer, or else the first that fits the moment. `latest` is the action that could be amended."""
    user = named(fight, use.actor or "")
    holder = holder_named(user, use.ability or "")
    moves = usable_parts(user, holder)
    if not moves:
        raise _nothing_to_use(fight, user, holder)
    if holder.name in user.off:
        stances = [move for move in moves if move.part.kind == "stance"]
        if not stances:
            raise NotAllowed(f"{user.name}'s {holder.name} is switched off.")
        return Meant(stances[0])
    for move in moves:
        if move.place == use.part and move.part.kind in ("action", "reaction"):  # it is being played again
            return Meant(move)
    if use.option and option_picks_a_part(moves):
        moves = _parts_picked(moves, use.option)
    if offered := _on_offer(fight, user, moves, use):
        return Meant(offered)
    targets = everyone_named(fight, use.targets, user)
    if fitting := _fitting(fight, moves, targets, latest):
        fitting = [meant for meant in fitting if _awaits_its_owner(meant.move, use)] or fitting
        return min(fitting, key=lambda meant: _objections(fight, meant, use, targets))
    return Meant(_without_a_trigger(fight, moves, targets))


def usable_parts(user: Fighter, holder: Ability | Condition) -> list[Move]:
    """As `--option` numbers them."""
    return [move for move in moves_of(user, holder) if move.part.kind != "passive"]


def option_picks_a_part(moves: list[Move]) -> bool:
    """A command has one option, which is for a choice if the ability has any."""
    return not any(move.part.takes_option for move in moves)


def eases_the_hit(move: Move) -> bool:
    """Whether it works on the hit itself, and needs nothing rolled again."""
    return move.compiled.is_defense and not move.compiled.revises


def _nothing_to_use(fight: Fight, user: Fighter, holder: Ability | Condition) -> BadInput | NotAllowed:
    if forms := [each.name for each in granted(fight.rules, user.creature) if each.group == fold(holder.name)]:
        return BadInput(f"Use one of these in place of {holder.name}: {listed(forms, 'or')}.", needs="ability")
    if holder.parts:
        return NotAllowed(f"{holder.name} needs no use: while it is on, it applies by itself.")
    return NotAllowed(f"{holder.name} is only text, which woundmark does not play. Give it a line to play it.")


def _parts_picked(moves: list[Move], option: str) -> list[Move]:
    """By number, or by words of its effects. Any other option, such as shares, leaves them all."""
    if option.isdecimal():
        return [moves[numbered(option, len(moves))]]
    from woundmark.rules.notation import print_effect  # a plain hit starts faster without the notation

    lines = [", ".join(map(print_effect, move.part.effects)) for move in moves]
    found = [] if any(move.compiled.is_shared for move in moves) else matches(option, lines)
    return [moves[place] for place in found] or moves


def _on_offer(fight: Fight, user: Fighter, moves: list[Move], use: Action) -> Move | None:
    """A compulsory one first, and then the latest. An amount to spend speaks for a part that needs one."""
    if use.spend is not None and any(needs_an_amount(move) for move in moves):
        moves = [move for move in moves if needs_an_amount(move)]
    latest_first = [offer for offer in reversed(user.offers) if not offer.amends]
    for offer in sorted(latest_first, key=lambda offer: not offer.compulsory):
        for move in moves:
            if move.compiled.is_reaction and (offer.name, offer.part) == (move.name, move.place):
                return move if offer.compulsory else _first_useful(move, moves, fight.by_id(offer.target) or user)
    return None


def _first_useful(latest: Move, among: list[Move], target: Fighter) -> Move:
    """Of the parts that one trigger has offered together, the first that would change anything."""
    moves = [move for move in alternatives(latest) if move in among] or [latest]
    useful = useful_options(latest, Choice(tuple(move.part.effects for move in moves)), target)
    return moves[useful[0] if useful else 0]


def _awaits_its_owner(move: Move, use: Action) -> bool:
    """Whether it is on offer for the latest roll. An amount to spend speaks for another part."""
    if not move.compiled.awaits_a_result or (use.spend is not None and not needs_an_amount(move)):
        return False
    return any((offer.name, offer.part) == (move.name, move.place) for offer in move.owner.offers)


def _fitting(fight: Fight, moves: list[Move], targets: list[Fighter], latest: Action | None) -> list[Meant]:
    fitting = []
    for move in moves:
        if move.compiled.is_action:
            fitting.append(Meant(move))
        elif move.part.kind in ("boost", "defense") and (whom := for_whom(fight, move, targets, latest)):
            fitting.append(Meant(move, whom))
    return fitting


def _objections(fight: Fight, meant: Meant, use: Action, targets: list[Fighter]) -> tuple[bool, bool]:
    """What speaks against a part being the one that is meant, with the weightier first."""
    move = meant.move
    is_unpaid = why_unpaid(move, use.spend or least_spent(move)) is not None
    if meant.whom is not None:
        return False, is_unpaid
    if move.compiled.is_for_another:
        has_wrong_targets = not targets or move.owner in targets
    elif move.compiled.aims:
        has_wrong_targets = not targets and move.compiled.harms
    else:
        has_wrong_targets = any(target is not move.owner for target in targets)
    target = targets[0] if targets and move.compiled.aims else None
    return has_wrong_targets, is_unpaid or unmet_test(fight, move, target) is not None


def _without_a_trigger(fight: Fight, moves: list[Move], targets: list[Fighter]) -> Move:
    """A reaction can be used with no offer, on the GM's word."""
    name, user = moves[0].name, moves[0].owner
    reactions = [move for move in moves if move.compiled.is_reaction]
    is_counting = any((countdown.name, countdown.owner) == (name, user.id) for countdown in fight.countdowns)
    if not targets and not is_counting:  # a countdown must start before it can end
        for move in reactions:
            if any(isinstance(effect, Start) for effect in move.part.effects):
                return move
    for move in reactions:
        if move.cost.has_price or move.compiled.aims:
            return move
    for move in moves:
        if move.compiled.is_defense:
            raise NotAllowed(f"{name} is for a hit that has just landed. There is none that it could change now.")
        if move.compiled.is_boost:
            raise NotAllowed(
                f"{name} is for a roll: name it with the attack, or use it right after. "
                "There is none that it could change now."
            )
    return moves[0]


def for_whom(fight: Fight, move: Move, targets: list[Fighter], latest: Action | None) -> Fighter | None:
    """Whose roll or hit a boost or a defense could change now."""
    candidates = _candidates(fight, move, targets)
    if not candidates:
        return None
    rollers = _rollers(move, latest)
    if move.compiled.is_boost:
        return next((each for each in candidates if ref(each) in rollers), None)
    struck = _struck(latest)
    found = [each for each in candidates if ref(each) in struck or (each.waiting and eases_the_hit(move))]
    if latest and move.compiled.revises:
        if any(ref(target) not in struck + rollers for target in targets):
            return None  # whoever was named had no part in that roll
        if not found:  # a forced reroll can be of an enemy's roll against anyone
            enemies = [each for each in fight.fighters if each.adversary != move.owner.adversary]
            return move.owner if any(ref(enemy) in rollers for enemy in enemies) else None
    if len(found) > 1 and not targets:
        names = listed([each.name for each in found], "or")
        raise BadInput(f"Name the target of {move.name}: {names}.", needs="targets")
    return found[0] if found else None


def _candidates(fight: Fight, move: Move, targets: list[Fighter]) -> list[Fighter]:
    user = move.owner
    allies = [each for each in fight.fighters if each.adversary == user.adversary and each is not user]
    if not move.compiled.is_for_allies:
        return [] if any(target in allies for target in targets) else [user]
    if targets:
        return [] if user in targets else targets
    offered = {offer.target for offer in user.offers if offer.name == move.name}
    return [each for each in allies if each.id in offered] or allies


def _struck(latest: Action | None) -> list[str | None]:
    if latest is None or latest.kind == "check":
        return []
    return [*latest.targets, *latest.halved, *(aid.user for aid in latest.aids)]


def _rollers(move: Move, latest: Action | None) -> list[str | None]:
    """Those who made a roll in the latest action that this could change."""
    if latest is None:
        return []
    if latest.kind == "check":
        return list(latest.targets)
    if not move.compiled.is_boost:
        return [latest.actor]
    if move.compiled.changes_the_roll or move.compiled.revises_the_roll:
        return [latest.actor, *latest.saves]
    return [latest.actor, latest.tag_team]
