"""What a move needs, in the table's words."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec.structs import replace

from woundmark.dice import Dice, Pool
from woundmark.rules import Ability, NamedRoll, Needs
from woundmark.rules.model.needs import Aim, OfferedBoost, Payment, Spending
from woundmark.rules.model.parts import Part, Price
from woundmark.rules.model.rolls import D20_ROLLS, Against, Edge
from woundmark.text import counted, listed
from woundmark.words import choices
from woundmark.words.english import says

Names = Mapping[int, str]  # of the creatures, by id
_COUNTED = {"Armor Slot": "Armor Slots", "token": "tokens", "use": "uses"}


def does(part: Part, name: str, *, adversary: bool, priced: bool = False) -> str:
    """A part of the ability of that name, less the price unless it is `priced`."""
    return says([part if priced else replace(part, price=Price())], name, adversary=adversary)


def summary(found: Needs, *, adversary: bool, priced: bool = False) -> str:
    """What the move does."""
    if found.kind == "answer":
        return f"Answer the hit, and mark {choices.cost(found.answer)} HP." if found.answer else "Answer the hit."
    return found.summary or does(found.part, found.ability, adversary=adversary, priced=priced)


def adds(boost: OfferedBoost, ability: Ability, *, adversary: bool) -> str:
    """Less any "unless you are …" that leaves that case to another part, which would read as a limit on them all."""
    elsewhere = {replace(test, negated=True) for part in ability.parts for test in part.tests if not test.negated}
    effects = tuple(
        replace(effect, tests=tuple(test for test in effect.tests if test not in elsewhere))
        for effect in boost.part.effects
    )
    text = does(replace(boost.part, effects=effects), boost.ability, adversary=adversary)
    return text.replace(", if you choose", "")  # its box is the choice


def amount(payment: Payment) -> str:
    """Such as `2 Stress`."""
    if payment.what == "die":
        return "a kept die"
    if payment.what in _COUNTED:
        return counted(payment.amount, payment.what)
    return f"{payment.amount} {payment.what}"


def price(payments: Iterable[Payment]) -> str:
    """Such as `1 Stress + 1 Hope`."""
    return " + ".join(map(amount, payments))


def bill(payment: Payment, names: Names) -> str:
    """Such as `3 Hope for Tag Team. Oda has 1, which is 2 short.`"""
    when = ", on a success" if payment.on_success else ""
    payer = "The GM" if payment.what == "Fear" else names[payment.payer]
    held = f"{payer} has {payment.held}"
    if payment.short:
        held += f", which is {payment.short} short"
    text = f"{amount(payment)} for {payment.reason}{when}. {held}."
    return text[0].upper() + text[1:]


def reach(aim: Aim, part: Part) -> str:
    """Such as `Up to 3 targets in front, within Close range`."""
    one, many = ("ally", "allies") if part.reach.side == "allies" else ("target", "targets")
    text = {0: f"All {many}", 1: one.capitalize()}.get(aim.most, f"Up to {aim.most} {many}")
    if part.reach.shaped:
        text += " in front"
    return f"{text} within {part.reach.range.title()} range" if part.reach.range else text


def spending(spend: Spending) -> str:
    if spend.what == "die":
        return f"Which of {spend.ability}'s dice"
    if spend.what is None:
        return f"How many, for {spend.ability}"
    how = f"How many {_COUNTED[spend.what]}" if spend.what in _COUNTED else f"How much {spend.what}"
    return f"{how} for {spend.ability} ({spend.held} to spend)"


def dice(rolled: Dice) -> str:
    """As notation, but with `2d6kh1` as `the highest of 2d6`."""
    if all(pool.keep == pool.count for pool in rolled.pools):
        return str(rolled)
    terms = [f"{'+' if pool.sign > 0 else '−'} {_pool(pool)}" for pool in rolled.pools]
    if rolled.bonus:
        terms.append(f"{'+' if rolled.bonus > 0 else '−'} {abs(rolled.bonus)}")
    return " ".join(terms).removeprefix("+ ")


def _pool(pool: Pool) -> str:
    if pool.keep == pool.count:
        return str(pool)
    kept = "" if pool.keep == 1 else f" {pool.keep}"
    return f"the {'lowest' if pool.lowest else 'highest'}{kept} of {pool.count}d{pool.sides}"


def title(roll: NamedRoll, found: Needs, names: Names) -> str:
    """What it is rolled for, such as `Oda's Agility reaction roll`."""
    is_the_moves = roll.ability in ("", found.ability) and not found.amends
    trait = f"{roll.trait.title()} " if roll.trait else ""
    if roll.is_reroll:
        text = f"new roll, for {roll.ability}"
    elif roll.purpose == "to hit":
        text = "roll to hit"
    elif roll.purpose in D20_ROLLS:
        text = f"{trait}{'roll' if roll.purpose == 'action roll' else roll.purpose}"
        if roll.forced_by not in ("", found.ability):
            text += f", for {roll.forced_by}"
    elif roll.purpose == "damage":
        text = "damage" if is_the_moves else f"{roll.ability} damage"
    else:
        text = {
            "pick": f"die that picks what {roll.ability} does",
            "bonus to the roll": "bonus to the roll",
            "new die": f"new die, for {roll.ability}",
            "help": "help",
            "death move": "roll for the death move",
            "added damage": "added damage" if roll.ability == "added" else f"extra damage from {roll.ability}",
            "more damage dice": "damage dice that are rolled again or added",
            "kept dice": f"dice for {roll.ability} to keep",
        }.get(roll.purpose, f"roll for {roll.ability}")
    if not roll.roller and roll.purpose == "reaction roll":
        return f"Each target's {text}"
    if roll.roller and (roll.roller != found.actor or found.kind == "check"):
        return f"{names.get(roll.roller, 'A newcomer')}'s {text}"
    return text[0].upper() + text[1:]


def to_roll(roll: NamedRoll, found: Needs) -> str:
    """Such as `Hope and Fear + d6 + 2`, or `2d8+3 direct physical`."""
    if roll.purpose == "to hit" and roll.roller == found.actor and found.part.roll and found.part.roll.times:
        one_attack = replace(roll, sides=roll.sides[: _dice_in_one(roll)])
        return f"{_d20_or_duality(one_attack)}, for each attack"
    if roll.purpose in D20_ROLLS:
        return _d20_or_duality(roll)
    if roll.dice is not None:
        text = dice(roll.dice)
    else:
        text = " + ".join(f"{len(list(same))}d{sides}" for sides, same in groupby(roll.sides))
    if roll.purpose == "help" and len(roll.sides) > 1:
        text = f"the highest of {text}"
    words = ["up to" if roll.varies else "", text, "direct" if roll.direct else "", roll.type]
    return " ".join(filter(None, words))


def _dice_in_one(roll: NamedRoll) -> int:
    has_an_edge = any(each.advantage for each in roll.against)
    dice = 2 if roll.is_duality else 1
    return dice + 1 if has_an_edge else dice


def die_names(roll: NamedRoll) -> list[str]:
    """One for each face that it takes."""
    names = [f"d{sides}" for sides in roll.sides]
    if roll.is_duality and not _is_a_late_edge(roll):
        names[:2] = [f"Hope {names[0]}", f"Fear {names[1]}"]
    return names


def _is_a_late_edge(roll: NamedRoll) -> bool:
    """Hope and Fear stand as they fell, and only the die of an advantage gained afterwards is rolled."""
    return roll.is_duality and len(roll.sides) == 1


def _d20_or_duality(roll: NamedRoll) -> str:
    if _is_a_late_edge(roll):
        return f"one more d{roll.sides[0]}"
    first = roll.against[0] if roll.against else Against(0, None, 0)
    advantage = max((each.advantage for each in roll.against), key=abs, default=0)
    if roll.is_duality:
        text = " + ".join(die_names(roll)[:2])
        if len(roll.sides) > 2:
            text += f" {'−' if advantage < 0 else '+'} d{roll.sides[2]}"
    elif len(roll.sides) > 1:
        text = f"the {'lower' if advantage < 0 else 'higher'} of 2d20" if advantage else "2d20"
    else:
        text = "d20"
    if first.modifier and roll.roller:
        text += f" {'+' if first.modifier > 0 else '−'} {abs(first.modifier)}"
    return text


def standing(roll: NamedRoll, names: Names, found: Needs) -> list[str]:
    """What it must reach, and any advantage: a sentence for each target."""
    lines = []
    for against in roll.against:
        facts = []
        if against.difficulty is not None and against.target:
            facts.append(f"{against.difficulty} or more hits {names[against.target]}")
        elif against.difficulty is not None and found.kind != "check":  # whoever calls for a check has said it
            facts.append(f"Difficulty {against.difficulty}")
        if against.advantage or against.edges:
            facts.append(_advantage(against, names))
        if facts:
            lines.append(". ".join(facts) + ".")
    return lines


def _advantage(against: Against, names: Names) -> str:
    causes = listed([_cause(edge, names.get(against.target, "the target")) for edge in against.edges])
    if not against.advantage:
        return f"Advantage and disadvantage cancel: {causes}"
    word = "Advantage" if against.advantage > 0 else "Disadvantage"
    return f"{word}: {causes}" if causes else word


def _cause(edge: Edge, target: str) -> str:
    if edge.cause in ("Vulnerable", "Hidden") and edge.of_target:
        return f"{target} is {edge.cause}"
    return edge.cause


def lines(found: Needs, names: Names, *, adversary: bool) -> list[str]:
    """All of it, for a terminal."""
    said = [summary(found, adversary=adversary, priced=True)]
    if found.why_not:
        said.append(f"Not now: {found.why_not}")
    said += [f"Price: {bill(payment, names)}" for payment in found.price]
    if found.targets and found.targets.candidates:
        allowed = [each.name for each in found.targets.candidates if not each.why_not]
        said.append(f"{reach(found.targets, found.part)}: {listed(allowed, 'or') if allowed else 'nobody'}")
    for each in found.options:
        said.append(f"Option {each.option}: {does(each.part, found.ability, adversary=adversary, priced=True)}")
    if found.spend:
        faces = f": {listed(map(str, found.spend.faces))}" if found.spend.faces else ""
        said.append(spending(found.spend) + faces)
    said += [f"Boost: {boost.ability} ({boost.why_not or price(boost.price) or 'free'})" for boost in found.boosts]
    for roll in found.rolls:
        said.append(" ".join([f"{title(roll, found, names)}: {to_roll(roll, found)}.", *standing(roll, names, found)]))
    return said
