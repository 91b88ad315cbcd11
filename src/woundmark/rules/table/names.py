"""Whom and what the table's words name."""

from collections.abc import Collection, Iterable, Mapping

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules.engine import Fight, Fighter, Library, Move
from woundmark.rules.model.ability import UNARMED, Ability, Condition
from woundmark.rules.model.creature import Creature
from woundmark.rules.sheets.traits import find_trait
from woundmark.text import find, fold, in_range, quoted, whole

_LONGEST_ID = 18  # digits
SIDES = {"party": False, "foes": True}  # whether each is the adversaries'
Summons = Collection[Creature] | Mapping[str, Creature] | Library  # those that may be summoned, or what finds one


def ref(fighter: Fighter) -> str:
    """A name for it that cannot come to mean anyone else."""
    return f"#{fighter.id}"


def refs(fighters: Iterable[Fighter]) -> tuple[str, ...]:
    return tuple(ref(fighter) for fighter in fighters)


def named(fight: Fight, name: str) -> Fighter:
    """The one that `name` matches, or with `#ID` the one that has that id."""
    id = id_in(name)
    if id is None:
        id = id_named(name, {fighter.id: fighter.name for fighter in fight.fighters if fighter.present})
    if fighter := fight.by_id(id):
        return fighter
    raise NotFound("They have left the scene.")


def id_in(name: str) -> int | None:
    """That of a `#ID`."""
    digits = name[1:]
    return int(digits) if name.startswith("#") and digits.isdecimal() and len(digits) <= _LONGEST_ID else None


def id_named(name: str, names: Mapping[int, str]) -> int:
    """Among the scene's `names`."""
    if not names:
        raise NotFound(f"There is no {quoted(name)}: the scene is empty. Add someone first.")
    return list(names)[find(name, list(names.values()), "creature")]


def everyone_named(fight: Fight, names: Iterable[str], seen_by: Fighter | None = None) -> list[Fighter]:
    """`party` and `foes` are all who stand on that side, unless a creature has that name."""
    found: list[Fighter] = []
    for name in names:
        if _is_a_side(fight, name):
            side = fight.side(SIDES[fold(name)], seen_by)
            if not side:
                raise NotAllowed(f"Nobody among the {fold(name)} is standing.")
            found += [fighter for fighter in side if fighter not in found]
        else:
            fighter = named(fight, name)
            if fighter in found:
                raise BadInput(f"{fighter.name} is named twice. Damage that lands together is one sum: 4+3.")
            found.append(fighter)
        in_range(len(found), "The number of targets", 1, limits.SCENE)
    return found


def holder_named(fighter: Fighter, name: str) -> Ability | Condition:
    """One of its abilities, or a condition that gives it something to use."""
    creature = fighter.creature
    for move in _moves_on_no_sheet(fighter):
        if fold(move.name) == fold(name):
            return move.holder
    conditions = [condition for condition in fighter.conditions if _gives_a_move(condition, fighter)]
    if not conditions:
        return creature.abilities[creature.find_ability(name)]
    taken = {condition.name for condition in conditions}
    holders: list[Ability | Condition] = [*conditions, *(each for each in creature.abilities if each.name not in taken)]
    return holders[find(name, [holder.name for holder in holders], f"ability of {fighter.name} called")]


def moves_of(fighter: Fighter, holder: Ability | Condition) -> list[Move]:
    """Its parts, and those of an ability that has the same name as this condition."""
    if isinstance(holder, Ability) and holder.name in fighter.off:
        return [Move(fighter.moveset, holder, part, place) for place, part in enumerate(holder.parts)]
    is_standard = isinstance(holder, Ability) and holder.origin == "standard"
    namesakes = [move for move in fighter.moveset.moves if move.name == holder.name and not move.ends_its_condition]
    return [move for move in namesakes if (move.origin == "standard") == is_standard]


def attack_named(attacker: Fighter, name: str | None) -> Move:
    """With no name, the standard attack. A companion's is its ranger's to make."""
    return as_commanded(_own_attack(attacker, name))


def as_commanded(move: Move) -> Move:
    """A companion's attack as its ranger's move. Any other is itself."""
    companion = move.owner
    if not companion.is_companion or move.origin not in ("standard", "attack") or move.place:
        return move
    if companion.ranger is None:
        raise NotAllowed(f"{companion.name} attacks only at {companion.creature.companion_of}'s command.")
    return companion.ranger.moveset.commands[move.name]


def _own_attack(attacker: Fighter, name: str | None) -> Move:
    if name is None:
        if attacker.moveset.standard is None:
            raise NotAllowed(f"{attacker.name} has no attack. Edit its sheet to give it one.")
        return attacker.moveset.standard
    is_on_its_sheet = any(fold(ability.name) == fold(name) for ability in attacker.creature.abilities)
    if fold(name) == fold(UNARMED) and not is_on_its_sheet and (unarmed := attacker.moveset.unarmed_attack()):
        return unarmed
    holder = holder_named(attacker, name)
    if holder.name in attacker.off:
        raise NotAllowed(f"{attacker.name}'s {holder.name} is switched off.")
    for move in moves_of(attacker, holder):
        if move.part.kind in ("action", "reaction") and (move.part.is_attack or move.compiled.harms):
            return move
    raise NotAllowed(f"{holder.name} is not an attack.")


def trait_named(typed: str | None) -> str:
    return find_trait(typed) if typed else ""


def numbered(option: str, count: int) -> int:
    """The place of an option that is given by its number."""
    return whole(option, "The option", 1, count) - 1


def summons_finder(summons: Summons | None) -> Library | None:
    if callable(summons):
        return summons
    if not summons:
        return None
    by_name = summons if isinstance(summons, Mapping) else {creature.name: creature for creature in summons}
    names, creatures = list(by_name), list(by_name.values())
    return lambda name: creatures[find(name, names, "library creature")]


def summons_names(summons: Summons | None) -> list[str]:
    """None are known of a function that finds them."""
    if summons is None or callable(summons):
        return []
    return list(summons) if isinstance(summons, Mapping) else [creature.name for creature in summons]


def _moves_on_no_sheet(fighter: Fighter) -> list[Move]:
    """Its companion's attacks, and its own if it is unarmed."""
    moves, standard = list(fighter.moveset.commands.values()), fighter.moveset.standard
    if standard is not None and standard.name == UNARMED and not standard.origin:
        moves.append(standard)
    return moves


def _is_a_side(fight: Fight, name: str) -> bool:
    return fold(name) in SIDES and all(fold(fighter.name) != fold(name) for fighter in fight.fighters)


def _gives_a_move(condition: Condition, bearer: Fighter) -> bool:
    is_offered = any(offer.name == condition.name for offer in bearer.offers)
    return is_offered or any(part.kind != "passive" and not part.trigger for part in condition.parts)
