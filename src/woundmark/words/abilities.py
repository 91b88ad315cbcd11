"""An ability in words: what it plays, what it costs, and what is left of it."""

from woundmark.rules import Ability, Condition, Creature
from woundmark.rules.model.ability import UNNAMED_ATTACK, Plays
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Damage, Modify, Price
from woundmark.text import counted, listed

PLAYS: dict[Plays, str] = {
    "whole": "played in full",
    "part": "played in part",
    "text": "not played",
    "story": "story only",
}


def line(ability: Ability | Condition) -> str:
    """What will be played, as it would be typed."""
    from woundmark.rules.notation import print_parts

    return print_parts(ability.parts)


def says(holder: Ability | Condition, owner: Creature, rules: Rules | None = None) -> str:
    """What will be played, in plain English. With `rules`, it has its owner's numbers."""
    from woundmark.rules.sheets.own_numbers import OwnNumbers
    from woundmark.words import english

    parts = holder.parts
    if rules:
        own = OwnNumbers(rules, owner, holder.tokens if isinstance(holder, Condition) else 0)
        parts = tuple(map(own.part, parts))
    return english.says(parts, holder.name, adversary=owner.adversary)


def ends_of(condition: Condition) -> list[str]:
    """Its `until`, and in words the ends that are among its parts."""
    if not any(part.trigger for part in condition.parts):
        return list(condition.until)
    from woundmark.words import english

    return [*condition.until, *english.further_ends(condition.parts)]


def ability_state(ability: Ability) -> str:
    """Such as `on, 2 of 3 uses left`."""
    uses, per = ability.limit
    found = []
    if not ability.on:
        found.append("off")
    elif ability.is_stance:
        found.append("on")
    if 0 < uses <= ability.used:
        has_an_unlimited_action = any(part.kind == "action" and not part.uses for part in ability.parts)
        spent = "partly spent" if has_an_unlimited_action else "spent"
        found.append(f"{spent} until the next {per}")
    elif uses > 1:
        found.append(f"{uses - ability.used} of {uses} left")
    if ability.tokens:
        found.append(counted(ability.tokens, "token"))
    if ability.kept:
        found.append(f"holds {listed(map(str, ability.kept))}")
    return ", ".join(found)


def held(creature: Creature) -> list[str]:
    """The tokens and dice on its abilities, and the uses that are gone: what would otherwise be kept on paper."""
    changed = [each for each in creature.abilities if each.kept or each.tokens or each.used]
    return [f"{ability.name}: {state}" for ability in changed if (state := ability_state(ability))]


def price(cost: Price) -> str:
    """Such as `1 Stress`."""
    names = {"Stress": cost.stress, "Hope": cost.hope, "Fear": cost.fear, "slot": cost.armor, "HP": cost.hp}
    names[cost.tokens_of or "token"] = cost.tokens
    or_more = " or more" if cost.variable else ""
    found = [f"{amount}{or_more} {what}" for what, amount in names.items() if amount]
    if cost.die:
        found.append("a die")
    return " + ".join(found)


def damage_of(ability: Ability) -> list[str]:
    """Each amount that it can deal or add."""
    effects = [effect for part in ability.parts for effect in part.every_effect()]
    effects += [e for given in effects for part in getattr(given, "parts", ()) for e in part.every_effect()]
    adds = [e for e in effects if isinstance(e, Damage) or (isinstance(e, Modify) and e.stat in ("damage", "instead"))]
    return list(dict.fromkeys(effect.amount for effect in adds))


def attack_line(attack: Ability) -> str:
    """As a sheet has it, such as `Bite: 2d6+1 physical, +3 to hit`."""
    clauses = [clause for clause in line(attack).split(", ") if clause != "attack"]
    damage = attack.main.damage
    first = next((clause for clause in clauses if damage and clause.startswith(damage.amount)), None)
    if first:
        clauses.remove(first)
        clauses.insert(0, first.removesuffix(" damage"))
    text = ", ".join(clauses)
    return text if attack.name == UNNAMED_ATTACK else f"{attack.name}: {text}"


def marked(ability: Ability) -> list[tuple[str, bool]]:
    """Its text in pieces, each with whether it is left to the table."""
    pieces: list[tuple[str, bool]] = []
    rest = ability.text
    for words in filter(None, ability.left):
        before, found, after = rest.partition(words)
        if not found:  # it stands in the heading, or is in a typed line's own words
            continue
        if pieces and not before.strip():
            pieces[-1] = (pieces[-1][0] + before + found, True)
        else:
            pieces += [(before, False), (found, True)]
        rest = after
    return [(words, is_left) for words, is_left in (*pieces, (rest, False)) if words]
