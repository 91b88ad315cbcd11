"""A move's panel, drawn from what the move needs. It is asked for again whenever more of the move is said."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from starlette.datastructures import FormData, QueryParams

from woundmark.campaign import Campaign, Player
from woundmark.campaign.commands import Attack, Check, Use
from woundmark.campaign.needs import MoveCommand
from woundmark.errors import BadInput, NotFound
from woundmark.rules import Ability, Creature, Needs
from woundmark.rules.model.needs import PossibleTarget
from woundmark.rules.model.parts import Part
from woundmark.web import moves
from woundmark.web.dice_fields import dice_fields
from woundmark.web.forms import command_of
from woundmark.web.rendering import render
from woundmark.web.snapshots import Snapshot
from woundmark.words.abilities import says

_NO_PART_OF_A_MOVE = ("again", "at_once", "caused_by", "total", "with", "damage", "roll")
_NAMES_THE_MOVE = ("command", "actor", "ability", "using")


class Target(NamedTuple):
    """All that a template learns of whom a move can be aimed at."""

    ref: str
    name: str
    side: str
    why_not: str = ""
    is_likely: bool = True


def move_panel(campaign: Campaign, now: Snapshot, query: QueryParams, player: Player | None) -> str:
    try:
        move, found = _asked(campaign, query, player)
    except BadInput as error:  # what is typed is half done, or a target has left
        bare = QueryParams([(name, query[name]) for name in (*_NAMES_THE_MOVE, "again") if name in query])
        move, found = _asked(campaign, bare, player)
        found = replace(found, why_not=str(error), can_be_overruled=False)
    assert not isinstance(move, Check)
    if found.amends:  # whom it is for is settled, so its uses for anyone else are no choice
        fitting = tuple(each for each in found.options if _is_for_the_same(each.part, found.part))
        found = replace(found, options=fitting if len(fitting) > 1 else ())
    ref = move.attacker if isinstance(move, Attack) else move.name
    creature = next((each for each in now.creatures if each.ref == ref), None)
    if creature is None:
        raise NotFound("They have left the scene.")
    copies = next((kind for kind in now.kinds if creature in kind), [])
    owner = next((each for each in now.creatures if each.id == found.actor), creature)  # a companion's is its ranger
    return render(
        "panels/move.html",
        **_shared(now, move, found, player),
        c=creature,
        owner=owner,
        feature=_feature(now, creature, found),
        copies=[(each.ref, each.name) for each in copies if each.is_fighting],
        candidates=_candidates(found, owner),
        picked=[f"#{id}" for id in found.targets.chosen] if found.targets else [],
        at_once="at_once" in query and _leaves_nothing_to_say(found),
    )


def check_panel(campaign: Campaign, now: Snapshot, query: QueryParams, player: Player | None) -> str:
    rollers = [each for each in now.creatures if player is None or each.id == player.character]
    picked = query.getlist("target") if player is None else [f"#{player.character}"]
    difficulty = query.get("difficulty") or _difficulty_of(now, query.get("caused_by")) if player is None else ""
    said = [(name, value) for name, value in query.multi_items() if name not in ("command", "target", "difficulty")]
    said += [("command", "check"), ("difficulty", "1"), *(("target", ref) for ref in picked)]  # no roll depends on it
    move, found, problem = None, None, ""
    try:
        if picked:
            move, found = _asked(campaign, QueryParams(said), player)
    except BadInput as error:
        problem = str(error)
    values = _shared(now, move, found, player)
    values |= {"query": query, "candidates": targets(rollers), "picked": picked, "problem": problem}
    owner = next((each for each in rollers if found and each.id == found.actor), None)
    return render("panels/check.html", **values, owner=owner, difficulty=difficulty)


def targets(creatures: list[Creature]) -> list[Target]:
    """For what is no move: plain damage, a check, a condition."""
    here = [c for c in creatures if not (c.benched or c.environment or c.is_gone or c.status == "defeated")]
    return [Target(c.ref, c.name, _side(c.adversary)) for c in here]


def _asked(campaign: Campaign, query: QueryParams, player: Player | None) -> tuple[MoveCommand, Needs]:
    said = [(name, value) for name, value in query.multi_items() if name.partition(".")[0] not in _NO_PART_OF_A_MOVE]
    move = command_of(FormData([*said]))
    if not isinstance(move, MoveCommand):
        raise BadInput("That is no move.")
    found = campaign.needs(move, player=player)
    if "again" in query or isinstance(move, Check):
        return move, found
    opening = _with_first_choices(move, found)
    return opening, found if opening == move else campaign.needs(opening, player=player)


def _with_first_choices(move: Attack | Use, found: Needs) -> Attack | Use:
    """A lone target starts picked, and so does a spotlight that a feature demands."""
    if any(extra.is_demanded for extra in found.extras):
        move = replace(move, spotlight=True)
    aim = found.targets
    likely = [each for each in aim.candidates if _is_likely(each, found)] if aim and not aim.chosen else []
    if len(likely) != 1 or "targets" not in found.missing:
        return move
    ref = f"#{likely[0].id}"
    return replace(move, target=ref) if isinstance(move, Attack) else replace(move, targets=(ref,))


def _shared(now: Snapshot, move: MoveCommand | None, found: Needs | None, player: Player | None) -> dict[str, Any]:
    seen = now.creatures if player is None else now.party + now.in_sight
    names = {each.id: each.name for each in seen}
    partner = next((id for id in names if f"#{id}" == getattr(move, "tag_team", None)), 0)
    fields = dice_fields(found, partner, takes_totals_by_name=player is None) if found else []
    values = {"rules": now.rules, "gm": player is None, "move": move, "found": found, "names": names, "fields": fields}
    return values | {"provisos": _provisos(found, now.party if player else now.creatures) if found else {}}


def _provisos(found: Needs, creatures: list[Creature]) -> dict[str, str]:
    """By roll: when damage that comes by itself is added, since whoever gives a total must know."""
    by_id = {each.id: each for each in creatures}
    named = [found.ability, *(boost.ability for boost in found.boosts)]
    provisos = {}
    for roll in found.rolls:
        if roll.purpose == "added damage" and roll.ability not in named and (owner := by_id.get(roll.roller)):
            ability = moves.feature(owner, roll.ability)
            if len(ability.parts) == 1 and ability.main.tests:
                provisos[roll.key] = says(ability, owner)
    return provisos


def _feature(now: Snapshot, creature: Creature, found: Needs) -> Ability:
    held = moves.feature(creature, found.ability)
    if held.parts:
        return held
    not_taken_up = (form for form in moves.forms(creature, now.rules) if form.name == found.ability)
    return next(not_taken_up, Ability(found.ability, (found.part,)))


def _candidates(found: Needs, owner: Creature) -> list[Target]:
    if not found.targets:
        return []
    return [
        Target(f"#{each.id}", each.name, _side(owner.adversary != each.is_enemy), each.why_not, _is_likely(each, found))
        for each in found.targets.candidates
    ]


def _is_likely(target: PossibleTarget, found: Needs) -> bool:
    return found.targets is not None and target.is_enemy == (found.targets.side == "enemies")


def _is_for_the_same(option: Part, played: Part) -> bool:
    return option.kind != "defense" or option.reach.side == played.reach.side


def _side(is_adversary: bool) -> str:
    return "foes" if is_adversary else "party"


def _difficulty_of(now: Snapshot, ref: str | None) -> str:
    """A reaction roll is against the Difficulty of the adversary that causes it."""
    return next((str(each.evasion or "") for each in now.foes if each.ref == ref), "")


def _leaves_nothing_to_say(found: Needs) -> bool:
    """Whether one tap on its offer, which shows the price, can play it."""
    has_choices = bool(found.missing or found.options or found.spend) or bool(found.targets and found.targets.most != 1)
    has_dice = any(roll.sides for roll in found.rolls)
    return found.is_legal and not (has_choices or has_dice or any(payment.short for payment in found.price))
