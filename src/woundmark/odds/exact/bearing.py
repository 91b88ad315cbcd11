"""How a defender stands against one kind of attack, as plain values that the rules have worked out."""

from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.errors import OverLimit
from woundmark.odds.exact.aftermath import Aftermath, aftermath_of, sort_of
from woundmark.odds.exact.checks import Roll
from woundmark.rules import Ability, Attack, Creature, Hit, Ruleset, Scene
from woundmark.rules.combat.actions import nobody
from woundmark.rules.combat.asking import dice_for, holds
from woundmark.rules.combat.fight import Decider, Deed, Fight, Moment, in_reach
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import uses_of
from woundmark.rules.combat.protection import Wall
from woundmark.rules.combat.rolls import aim_of, evasion_of, roller_of
from woundmark.rules.combat.summary import is_foreseen, modifier_of
from woundmark.rules.combat.walls import stand_of
from woundmark.rules.model import parts
from woundmark.rules.model.amounts import has_dice, is_steady, stats
from woundmark.rules.model.parts import PROTECTING, Modify, Part, Test
from woundmark.rules.sheets.derived import ADDS_TO
from woundmark.rules.sheets.readings import holders, stands_firm

INCOMING = PROTECTING | {"exposed", "halved evasion", "bonus damage", *ADDS_TO}
_NATURE = ("minion", "bars", "counts as")
# The vitals, by the first word of the readings that look at them.
_PLACES = {"hp": 0, "bloodied": 0, "slots": 1, "stress": 2, "hope": 3}
Vitals = tuple[int, int, int, int]  # the HP, Armor Slots, Stress and Hope that are left


class Footing(Struct, frozen=True, gc=False):
    """What an attack meets while the defender's vitals are at certain levels."""

    wall: Wall
    evasion: int | None
    edge: int  # the advantage that it gives
    halved: bool = False  # its Evasion


class Bearing(Struct, frozen=True):
    """Two defenders with equal bearings have the same odds."""

    vitals: Vitals  # 0 for what it has no way to spend
    footings: tuple[Footing, ...]  # the first is the present one
    reads: tuple[int, ...] = (0, 0, 0, 0)  # of each vital, the most that a footing can tell from more
    places: tuple[tuple[Vitals, int], ...] = ()  # the footing for each set of vitals, cut to `reads`
    uses: tuple[tuple[str, int], ...] = ()  # that are left, of each limited defense
    bonuses: tuple[Modify, ...] = ()  # to its attackers' damage
    save: Roll | None = None  # its reaction roll
    aftermaths: tuple[Aftermath, ...] = ()


def bearing_of(rules: Ruleset, target: Creature, attack: Attack, hit: Hit, *, once: bool = False) -> Bearing:
    """With `once`, only as it stands now."""
    if attack.save is None and is_bare(target):
        return bare_bearing(rules, target, attack.is_attack)
    return _Sparring(rules, target, attack, hit).bearing(once)


def is_bare(target: Creature) -> bool:
    """Whether its sheet's numbers are all that an attack meets."""
    for ability in target.abilities:
        if ability.on and _stand_between(ability.parts):
            return False
    return not target.conditions


def bare_bearing(rules: Ruleset, target: Creature, is_attack: bool) -> Bearing:
    at, hp, stress = target.thresholds, target.hp, target.stress
    evasion = 0 if rules.rolls_to_hit else target.evasion or 0
    wall = Wall(target.name, hp.max, at.major, at.severe, rules.massive_threshold(target), evasion, 0, ())
    tired = is_attack and 0 < stress.max == stress.marked and rules.full_stress_exposes
    return Bearing((hp.max - hp.marked, target.armor.left, 0, 0), (Footing(wall, target.evasion, tired),))


@lru_cache(maxsize=4_096)
def followed(part: Part, rolls_to_hit: bool) -> Part | None:
    """The part without whatever exact odds cannot follow of its bearing on a hit."""
    if part.kind == "reaction":
        return part if sort_of(part) else None
    if part.kind == "defense":
        price, tests = part.price, part.tests + tuple(test for each in part.modifiers for test in each.tests)
        unpriced = price.armor or price.hp or price.tokens or price.die or price.fear or price.variable
        if unpriced or part.reach.side == "allies" or len(part.effects) > len(part.modifiers):
            return None
        if not all(_is_sure(tests, each.amount) and "tokens" not in each.amount for each in part.modifiers):
            return None
        kept = [each for each in part.modifiers if each.stat in PROTECTING or not rolls_to_hit]
        kept = [each for each in kept if each.stat in INCOMING and each.stat not in ("thresholds", "major", "severe")]
        return replace(part, effects=tuple(kept)) if kept else None
    if part.kind not in ("passive", "stance"):
        return part
    unsure = [
        each
        for each in part.modifiers
        if each.stat in INCOMING
        and (not _is_sure(part.tests + each.tests, each.amount) or (each.stat in ADDS_TO and has_dice(each.amount)))
    ]
    return replace(part, effects=tuple(each for each in part.effects if each not in unsure)) if unsure else part


def _is_sure(tests: tuple[Test, ...], amount: str) -> bool:
    return is_foreseen(tests, amount) and not any(test.kind in ("result", "eyes") for test in tests)


@lru_cache(maxsize=4_096)
def _stand_between(own: tuple[Part, ...]) -> bool:
    for part in own:
        if part.kind in ("defense", "reaction") and followed(part, False):
            return True
        for each in part.modifiers if part.kind in ("passive", "stance") else ():
            on_sheet = each.stat in ADDS_TO and stands_firm(each, part.tests + each.tests)
            if each.stat in _NATURE or (each.stat in INCOMING and not on_sheet):
                return True
    return False


class _ByRange(Decider):
    def sees(self, test: Test, power: Power, moment: Moment) -> bool:
        return test.kind == "within" and in_reach(test, moment.range) != test.negated


class _Sparring:
    """The defender alone in a fight, with an attack on its way."""

    def __init__(self, rules: Ruleset, target: Creature, attack: Attack, hit: Hit) -> None:
        def kept(own: tuple[Part, ...]) -> tuple[Part, ...]:
            return tuple(filter(None, [followed(part, rules.rolls_to_hit) for part in own]))

        abilities = tuple(replace(each, parts=kept(each.parts)) for each in target.abilities)
        conditions = tuple(replace(each, parts=kept(each.parts)) for each in target.conditions)
        target = replace(target, abilities=abilities, conditions=conditions, waiting=())
        self.fight = fight = Fight(rules, Scene((target,)), RandomDice(0), decider=_ByRange(), record=False)
        self.attack, self.target, attacker = attack, fight.fighters[0], nobody(fight)
        roll = parts.Roll(difficulty=int(not attack.is_attack))
        self.deed = Deed(attacker, Power(attacker.kit, Ability("Attack"), Part("action", roll=roll)))
        self.moment = Moment(self.deed, self.target, frozenset(attack.tags), range=attack.range, hit=hit)

    def bearing(self, once: bool) -> Bearing:
        target, kit = self.target, self.target.kit
        reactions = [power for power in kit.powers if sort_of(power.part)]
        defenses = [power for power in kit.guards if power.part.kind == "defense"] + reactions
        prices, after = [power.part.price for power in defenses], tuple(map(self._aftermath, reactions))
        strained = any(each.sort == "strains" for each in after)
        held = (target.hp, target.slots, target.stress, target.hope)
        spends = (True, True, strained or any(price.stress for price in prices), any(price.hope for price in prices))
        uses = {p.name: max(0, uses_of(p) - target.used.get(p.name, 0)) for p in defenses if p.part.uses}
        hp, slots, stress, hope = vitals = [level * spent for level, spent in zip(held, spends, strict=True)]
        if not once:
            check_boxes(target.name, sum(vitals) + sum(uses.values()))
        bonuses, save = self._bonuses(), self._save()
        reads = [0] * 4 if once else [level * read for level, read in zip(vitals, self._reads(), strict=True)]
        reads[2] = max(reads[2], int(kit.tires and stress > 0 and not once))
        footings: dict[Footing, int] = {}
        places = []
        for levels in product(*[range(most, -1, -1) for most in reads]):
            now = [level if level < most else full for level, most, full in zip(levels, reads, held, strict=True)]
            if now[0]:
                target.hp, target.slots, target.stress, target.hope = now
                place = footings.setdefault(self._footing(), len(footings))
                places.append(((levels[0], levels[1], levels[2], levels[3]), place))
        told = (tuple(reads), tuple(places)) if len(footings) > 1 else ((0, 0, 0, 0), ())
        return Bearing((hp, slots, stress, hope), tuple(footings), *told, tuple(uses.items()), bonuses, save, after)

    def _aftermath(self, power: Power) -> Aftermath:
        return aftermath_of(power.name, power.part, lambda text: dice_for(self.fight, text, power, None, self.moment))

    def _footing(self) -> Footing:
        fight, moment = self.fight, self.moment
        aim = aim_of(fight, self.deed, plan_of(self.deed.power), moment)
        known = self.target.kit.sheet.evasion is not None
        evasion = evasion_of(fight, moment, replace(aim, halves_evasion=False)) if known else None
        return Footing(stand_of(fight, moment).defense.wall, evasion, aim.edge, aim.halves_evasion)

    def _reads(self) -> list[bool]:
        """Which vitals its defenses look at."""
        reads = [False] * 4
        for part in (part for holder in holders(self.target.creature) for part in holder.parts):
            for each in (each for each in part.modifiers if each.stat in INCOMING):
                tests = [test for test in part.tests + each.tests if test.kind == "compare"]
                for amount in (each.amount, *(word for test in tests for word in test.words[::2])):
                    for word in (stat.split()[0] for stat in stats(amount) if not is_steady(stat)):
                        if word in _PLACES:
                            reads[_PLACES[word]] = True
        return reads

    def _bonuses(self) -> tuple[Modify, ...]:
        fight, moment, attacker = self.fight, self.moment, self.deed.actor
        return tuple(
            Modify("damage", str(dice_for(fight, mod.amount, mod.power, self.target, moment)), mod.words)
            for mod in self.target.kit.exposure
            if mod.stat == "bonus damage" and self.attack.is_attack
            if holds(fight, mod.tests, mod.power, attacker, moment)
        )

    def _save(self) -> Roll | None:
        if self.attack.save is None:
            return None
        target: Fighter = self.target
        trait = max(self.attack.save.traits, key=target.kit.reading, default="")
        deed = Deed(target, roller_of(target, trait, reaction=True), own=False)
        aim = aim_of(self.fight, deed, plan_of(deed.power), Moment(deed, self.deed.actor, deed.power.tags))
        return Roll(not target.adversary, modifier_of(aim), aim.edge, aim.hope_die, aim.fear_die)


def check_boxes(name: str, boxes: int) -> None:
    if boxes > limits.ODDS_BOXES:
        raise OverLimit(
            f"Odds follow a defender through at most {limits.ODDS_BOXES} boxes of HP, slots, Stress, Hope and uses. "
            f"{name} has {boxes:,}."
        )
