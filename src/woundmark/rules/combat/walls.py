"""What a fighter has against one hit: its wall, the choices that this leaves, and its reserves."""

from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice
from woundmark.errors import OverLimit
from woundmark.rules.combat.asking import dice_for, holds, passes, rolls_dice
from woundmark.rules.combat.choices import Choices
from woundmark.rules.combat.defense import Defense, type_needed
from woundmark.rules.combat.fight import Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Kit, Mod, Power
from woundmark.rules.combat.plans import steady
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.protection import Protection, Reserves, Wall
from woundmark.rules.model.amounts import is_steady
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import PROTECTING, Test
from woundmark.rules.model.values import Severity

_FIELDS = {"step down": "step_down", "extra slots": "extra_slots", "extra hp": "extra_hp"}
_FLAGS = {"halve": "halve", "double slots": "double_slots", "no slots": "no_slots"}
_MOST_CHOICES = limits.CHOICES + 3  # a sheet's, and those of conditions that abilities have given
_OF_HITS = ("takes damage", "marks hp")


class Stand:
    """One wall against one kind of hit. `powers` are whose each protection is."""

    def __init__(self, choices: Choices, powers: list[Power]) -> None:
        self.choices, self.defense, self.powers = choices, choices.defense, powers
        protections = choices.defense.wall.protections
        self.limited = [(1 << place, powers[place]) for place, each in enumerate(protections) if each.limited]
        self.rolls = any(each.is_rolled for _, each in self.defense.protections)
        self.dodges = any(each.margin is not None for each in protections)
        # With no type, whether one is needed depends on the reserves.
        typed = any(each.types or each.resist or each.immune or each.vulnerable for each in protections)
        self.is_lasting = bool(self.defense.hit.type or self.defense.hit.shares or not typed)

    def reserves(self, fight: Fight, fighter: Fighter) -> Reserves:
        """No more of each than one hit can tell apart, so that the answers can be remembered."""
        most, hp, slots = self.defense.horizon, fighter.hp, fighter.slots
        hp, slots = hp if hp < most.hp else most.hp, slots if slots < most.slots else most.slots
        if not (most.stress or most.hope or self.limited):
            return Reserves(hp, slots)
        stress, hope = fight.decider.spare(fight, fighter)
        stress, hope = stress if stress < most.stress else most.stress, hope if hope < most.hope else most.hope
        return Reserves(hp, slots, stress, hope, _usable(self.limited) if self.limited else 0)


class Variables:
    """All that can make a kit's wall one thing against this hit and another against the next."""

    def __init__(self, kit: Kit) -> None:
        guards = [power for power in kit.guards if power not in by_chance(kit)]
        asked = [(t, power) for power in guards for t in _all_tests(power) if t.kind not in ("type", "severity")]
        self.tests = asked + [(test, mod.power) for mod in kit.passing for test in mod.tests]
        mods = [*(mod for power in guards for mod in power.mods), *kit.passing]
        self.live = [mod for mod in mods if not is_steady(mod.amount)]
        self.spenders = [power for power in guards if "spent" in power.part.reads]
        dodges = [mod for mod in mods if mod.stat == "evasion" and mod.power.part.kind == "defense"]
        bonuses = [limits.NUMBER if mod in self.live else steady(mod.amount, mod.power).max for mod in dodges]
        self.dodge = max(bonuses, default=0)  # no greater margin can be dodged
        self.are_none = not (self.tests or self.live or dodges)
        self.are_rolled = any(rolls_dice(test) for test, _ in self.tests)

    def now(self, fight: Fight, moment: Moment) -> tuple[object, ...]:
        other, margin = None if moment.vague else moment.deed.actor, moment.margin
        found: list[object] = [moment.hit, moment.eased, margin if margin is not None and margin < self.dodge else None]
        for test, power in self.tests:
            found.append(passes(fight, test, power, other, moment))
        for mod in self.live:
            seen = _spending(mod.power, moment) if mod.power in self.spenders else moment
            found.append(dice_for(fight, mod.amount, mod.power, moment.deed.actor, seen))
        return (*found, moment.vague)


def stand_of(fight: Fight, moment: Moment) -> Stand:
    kit, hit = moment.target.kit, moment.hit
    stand: Stand | None = kit.memo.get(hit)
    if stand is not None and not moment.eased:
        return stand
    if (variables := kit.memo.get(Variables)) is None:
        variables = kit.memo[Variables] = Variables(kit)
    if variables.are_rolled:
        return _stand(fight, moment)
    key = hit if variables.are_none and not moment.eased else variables.now(fight, moment)
    if (stand := kit.memo.get(key)) is None:
        stand = _stand(fight, moment)
        if stand.is_lasting:
            kit.memo[key] = stand
    return stand


def _stand(fight: Fight, moment: Moment) -> Stand:
    target, hit = moment.target, moment.hit
    assert hit
    kit = target.kit
    pairs = [pair for power in _guards(kit, moment) for pair in _protections(fight, power, moment)]
    wall, powers = _wall(fight, moment, tuple(each for _, each in pairs)), [power for power, _ in pairs]
    if not (hit.type or hit.shares):
        heeds = (p for happening in _OF_HITS for p in kit.ears.get(happening, ()))
        if any(test.kind == "type" for power in heeds for test in power.part.tests):
            raise type_needed(fight.rules, target.name)
    limited = [(1 << place, power) for place, (power, each) in enumerate(pairs) if each.limited]
    reserves = Reserves(target.hp, target.slots, target.stress, 0, _usable(limited))
    stand: Stand | None = kit.memo.get(key := (wall, hit))
    if stand is None:
        if sum(each.is_choice for each in wall.protections) > _MOST_CHOICES:
            raise OverLimit(f"{target.name} has more than {_MOST_CHOICES} choices on a hit. End a condition.")
        stand = Stand(Choices(Defense(fight.rules, wall, hit, reserves)), powers)
        if stand.is_lasting:
            kit.memo[key] = stand
    return stand


def by_chance(kit: Kit) -> list[Power]:
    """Passive protections that a die decides. They are rolled when the hit arrives."""
    found: list[Power] | None = kit.memo.get("by chance")
    if found is None:
        passive = [power for power in kit.guards if power.part.kind != "defense"]
        found = kit.memo["by chance"] = [power for power in passive if any(map(rolls_dice, _all_tests(power)))]
    return found


def costlier_type(fight: Fight, moment: Moment) -> Hit:
    """Of a Tag Team's two types, the one that costs more HP, or else gets more through."""

    def cost(hit: Hit) -> tuple[int, int]:
        stand = stand_of(fight, replace(moment, hit=hit))
        damage, reserves = stand.defense.reduce(moment.amount), stand.reserves(fight, moment.target)
        return stand.choices.late_default(stand.defense.severity(damage), reserves, 0)[2].hp, damage

    assert moment.hit
    return max(moment.hit, replace(moment.hit, type=moment.either), key=cost)


def _guards(kit: Kit, moment: Moment) -> list[Power]:
    spent = {each.name for each in moment.eased}
    eased = [Power(kit, each, part) for each in moment.eased for part in each.parts]
    chance = by_chance(kit)
    return [p for p in kit.guards if p not in chance and not (p.name in spent and p.part.kind == "defense")] + eased


def _protections(fight: Fight, power: Power, moment: Moment) -> list[tuple[Power, Protection]]:
    """One for the part, and one more for each modifier with tests of its own."""
    part, choice = power.part, power.part.kind == "defense"
    mods = [mod for mod in power.mods if mod.stat in PROTECTING or (choice and mod.stat == "evasion")]
    groups = [[mod for mod in mods if choice or not mod.tests], *([mod] for mod in mods if mod.tests and not choice)]
    found = []
    for group in filter(None, groups):
        tests = part.tests + tuple(test for mod in group for test in mod.tests)
        other = None if moment.vague else moment.deed.actor
        asked = tuple(test for test in tests if test.kind not in ("type", "severity"))
        if holds(fight, asked, power, other, moment) and (fields := _fields(fight, power, group, moment)):
            price = part.price if choice else None
            fields |= {"types": _types(fight, tests), "severities": _severities(tests)}
            if price is not None:
                limited = bool(part.uses or price.tokens or price.die or price.armor or price.hp)
                hope = price.hope or price.fear
                fields |= {"stress": price.stress, "hope": hope, "limited": limited, "spent_on": part.spent_on}
            found.append((power, Protection(power.name, is_choice=choice, **fields)))
    return found


def _fields(fight: Fight, power: Power, mods: list[Mod], moment: Moment) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if "spent" in power.part.reads:
        moment = _spending(power, moment)
    for mod in mods:
        amount = dice_for(fight, mod.amount, power, moment.deed.actor, moment)
        if mod.stat in ("resist", "immune", "vulnerable"):
            fields[mod.stat] = fields.get(mod.stat, ()) + mod.words
        elif mod.stat in _FLAGS:
            fields[_FLAGS[mod.stat]] = True
        elif mod.stat in _FIELDS:
            fields[_FIELDS[mod.stat]] = fields.get(_FIELDS[mod.stat], 0) + max(0, amount.bonus)
        elif mod.stat == "reduce" and "margin" not in fields:
            before = fields.get("reduction", Dice())
            fields["reduction"] = Dice(before.pools + amount.pools, before.bonus + amount.bonus)
        elif mod.stat == "evasion" and not fight.rules.rolls_to_hit:
            fields["reduction"] = amount
        elif mod.stat == "evasion" and moment.margin is not None and amount.max > moment.margin:
            fields |= {"reduction": amount, "margin": moment.margin}
    return fields


def _wall(fight: Fight, moment: Moment, protections: tuple[Protection, ...]) -> Wall:
    target = moment.target
    sheet, more = target.kit.sheet, dict.fromkeys(("thresholds", "major", "severe", "evasion", "slots"), 0)
    other = None if moment.vague else moment.deed.actor
    for mod in target.kit.passing:
        if mod.stat in more and holds(fight, mod.tests, mod.power, other, moment):
            more[mod.stat] += dice_for(fight, mod.amount, mod.power, other, moment).bonus
    at = sheet.thresholds.plus(more["thresholds"] + more["major"], more["thresholds"] + more["severe"])
    massive = 2 * at.severe if at.severe and fight.rules.takes_massive(sheet) else None
    evasion = 0 if fight.rules.rolls_to_hit else (sheet.evasion or 0) + more["evasion"]
    return Wall(target.name, sheet.hp.max, at.major, at.severe, massive, evasion, sheet.minion, protections)


def _types(fight: Fight, tests: tuple[Test, ...]) -> tuple[str, ...]:
    typed = [test for test in tests if test.kind == "type"]
    return tuple(k for k in fight.rules.types if any((k in t.words) != t.negated for t in typed)) if typed else ()


def _severities(tests: tuple[Test, ...]) -> tuple[Severity, ...]:
    graded = [test for test in tests if test.kind == "severity"]
    return tuple(s for s in list(Severity)[1:4] if any((str(s) in t.words) != t.negated for t in graded))


def _all_tests(power: Power) -> list[Test]:
    return [*power.part.tests, *(test for mod in power.mods for test in mod.tests)]


def _spending(power: Power, moment: Moment) -> Moment:
    return replace(moment, deed=replace(moment.deed, lent=(Lent(power, least_spent(power)),)))


def _usable(limited: list[tuple[int, Power]]) -> int:
    return sum([bit for bit, power in limited if not why_not(power, least_spent(power), -limits.NUMBER)])
