"""The choice that a hit leaves its target, in words."""

from msgspec.structs import replace

from woundmark.rules import Ability, Condition, Creature, Option, Question
from woundmark.rules.model.parts import Part, Price
from woundmark.text import listed
from woundmark.words.abilities import price


def ask(question: Question) -> str:
    """Such as `Major, 2 HP. Mark an Armor Slot to take 1?`"""
    declined, *others = question.options
    severity = f"{str(question.severity).title()}, " if question.severity else ""
    if len(others) == 1:
        action = answer(others[0])
        return f"{severity}{cost(declined)} HP. {action[0].upper()}{action[1:]} to take {cost(others[0])} HP?"
    return f"{severity}{cost(declined)} HP. Spend something to take less?"


def answer(option: Option) -> str:
    slots = "an Armor Slot" if option.slots == 1 else f"{option.slots} Armor Slots"
    actions = [f"use {listed(option.use)}"] if option.use else []
    if option.slots:
        actions.append(f"then perhaps mark {slots}" if option.rolls else f"mark {slots}")
    return " and ".join(actions) or "take it"


def own_defense(holder: Ability | Condition) -> Part | None:
    return next((part for part in holder.parts if part.kind == "defense" and part.reach.side != "allies"), None)


def outlay(creature: Creature, option: Option) -> str:
    """What an answer costs besides its slots, such as `1 HP + 2 Stress`."""
    held: list[Ability | Condition] = [*creature.abilities, *creature.conditions]
    defenses = {each.name: own_defense(each) for each in held}
    prices = [part.price for name in option.use if (part := defenses.get(name))]
    stress, hope = sum(each.stress for each in prices), sum(each.hope for each in prices)
    summed = [Price(stress, hope), *(replace(each, stress=0, hope=0) for each in prices)]
    return " + ".join(filter(None, [f"{cost(option)} HP", *map(price, summed)]))


def cost(option: Option) -> str:
    return str(option.least) if option.least == option.most else f"{option.least} to {option.most}"
