"""Whom and what the table's words name."""

from collections.abc import Iterable

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules.combat.fight import Fight
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.ability import Ability, Condition
from woundmark.text import find, fold, in_range, quoted

SIDES = {"party": False, "foes": True}


def named(fight: Fight, name: str) -> Fighter:
    """The one that `name` matches, or with `#ID` the one that has that id."""
    if name[:1] == "#" and name[1:].isdecimal() and len(name) < 20:
        if fighter := fight.by_id(int(name[1:])):
            return fighter
        raise NotFound("They have left the scene.")
    if not (here := [fighter for fighter in fight.fighters if fighter.present]):
        raise NotFound(f"There is no {quoted(name)}: the scene is empty. Add someone first.")
    return here[find(name, [fighter.name for fighter in here], "creature")]


def everyone_named(fight: Fight, names: Iterable[str], seen_by: Fighter | None = None) -> list[Fighter]:
    """`party` and `foes` are all who stand on that side, unless a creature has that name."""
    found: list[Fighter] = []
    for name in names:
        if fold(name) in SIDES and all(fold(fighter.name) != fold(name) for fighter in fight.fighters):
            if not (side := fight.side(SIDES[fold(name)], seen_by)):
                raise NotAllowed(f"Nobody among the {fold(name)} is standing.")
            found += [fighter for fighter in side if fighter not in found]
        elif (fighter := named(fight, name)) in found:
            raise BadInput(f"{fighter.name} is named twice. Damage that lands together is one sum: 4+3.")
        else:
            found.append(fighter)
        in_range(len(found), "The number of targets", 1, limits.SCENE)
    return found


def in_fight(fighter: Fighter) -> Fighter:
    if fighter.creature.benched:
        raise NotAllowed(f"{fighter.name} is benched. Bring them back into the scene first.")
    return fighter


def with_hp(fighter: Fighter) -> Fighter:
    if fighter.creature.environment:
        raise NotAllowed(f"{fighter.name} is an environment: it has no HP, and cannot be a target.")
    return fighter


def holder_of(fighter: Fighter, name: str) -> Ability | Condition:
    """One of its abilities, or a condition that gives it something to use."""
    creature = fighter.creature
    usable = [c for c in fighter.conditions if any(part.kind not in ("passive", "reaction") for part in c.parts)]
    offered = [c for c in fighter.conditions if any(offer.name == c.name for offer in fighter.offers)]
    if borne := list(dict.fromkeys(usable + offered)):
        others = [ability for ability in creature.abilities if all(ability.name != each.name for each in borne)]
        every: list[Ability | Condition] = [*borne, *others]
        return every[find(name, [each.name for each in every], f"ability of {fighter.name} called")]
    return creature.abilities[creature.find_ability(name)]


def powers_of(fighter: Fighter, holder: Ability | Condition) -> list[Power]:
    """Its parts, and those of an ability that has the same name as this condition."""
    if isinstance(holder, Ability) and holder.name in fighter.off:
        return [Power(fighter.kit, holder, part, place) for place, part in enumerate(holder.parts)]
    standard = isinstance(holder, Ability) and holder.origin == "standard"
    namesakes = [power for power in fighter.kit.powers if power.name == holder.name and not power.is_an_end]
    return [power for power in namesakes if (power.origin == "standard") == standard]


def ref(fighter: Fighter) -> str:
    return f"#{fighter.id}"
