"""An adversary that is given a role and a tier, and no HP, starts from the benchmarks."""

from math import ceil
from typing import Any

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import any_given


def from_benchmarks(rules: Rules, sheet: Sheet) -> Sheet:
    """With ordinary numbers wherever it gives none. Any other sheet stays as it is."""
    is_something_else = sheet.adversary is False or sheet.environment or sheet.character_class
    if not sheet.role or sheet.tier is None or is_something_else or any_given(sheet.hp, sheet.minion):
        return sheet
    try:
        numbers = _ordinary(rules, sheet.role.casefold().partition("(")[0].strip(), sheet.tier)
    except NotAllowed as error:  # the game has no benchmarks, so a role and a tier are only labels
        if sheet.attack is None:
            raise BadInput(f"{error} Give this one its own numbers.", needs="attack") from None
        return sheet
    if "to hit" in (sheet.attack or "").casefold():
        del numbers["to_hit"]
    return replace(sheet, **{field: value for field, value in numbers.items() if getattr(sheet, field) is None})


def _ordinary(rules: Rules, role: str, tier: int) -> dict[str, Any]:
    from woundmark.rules.model.benchmarks import dice_averaging

    benchmark = rules.benchmarks.of_tier(tier)
    typical = {name: spread.typical for name, spread in rules.benchmarks.of_role(role, tier).items()}
    numbers: dict[str, Any] = {"adversary": True, "evasion": benchmark.difficulty, "to_hit": benchmark.to_hit}
    numbers |= {"hp": ceil(typical["hp"]), "stress": ceil(typical["stress"])}
    if "minion" in typical:
        return numbers | {"minion": ceil(typical["minion"]), "attack": f"{ceil(typical['damage'])} {rules.types[0]}"}
    weakest, strongest = benchmark.damage_range
    damage = min(max(typical["damage"], weakest), strongest)
    sides = 12 if damage > benchmark.middle_damage else 8
    numbers["thresholds"] = f"{benchmark.major}/{benchmark.severe}"
    numbers["attack"] = f"{dice_averaging(damage, tier, sides)} {rules.types[0]}"
    if role == "horde":
        numbers["horde"] = str(dice_averaging(damage / 2, ceil(tier / 2), sides))
    return numbers
