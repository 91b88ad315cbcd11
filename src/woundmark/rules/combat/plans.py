"""How one power rolls and what it deals: its modifiers, folded together once and remembered."""

from collections.abc import Callable, Iterable
from operator import add, mul

from msgspec import Struct
from msgspec.structs import replace

from woundmark.dice import Dice, parse
from woundmark.rules.combat.asking import is_sort, needs_eyes, with_proficiency
from woundmark.rules.combat.fight import in_reach
from woundmark.rules.combat.fighter import Mod, Power
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.amounts import dice_of, is_steady, stats
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import (
    AIMING,
    SEVERITIES,
    Change,
    Choice,
    Damage,
    Modify,
    Roll,
    Spotlight,
    Summon,
    Test,
)
from woundmark.rules.model.values import Severity

# How two modifiers of one number combine, where it is not the higher that counts.
_STACKING: dict[str, Callable[[int, int], int]] = {"proficiency": add, "extra die": add, "times": mul}
_BY_PROFICIENCY = {"weapon", "proficiency"}


class Aim(Struct):
    """All that goes into a roll."""

    bonus: int = 0
    edge: int = 0
    dice: tuple[Dice, ...] = ()  # that add to it
    hope_die: int = 0
    fear_die: int = 0
    halves_evasion: bool = False
    sure: bool = False
    no_hope: bool = False

    def plus(self, stat: str, amount: Dice) -> "Aim":
        match stat:
            case "rolls" if amount.pools:
                return replace(self, dice=(*self.dice, amount))
            case "rolls":
                return replace(self, bonus=self.bonus + amount.bonus)
            case "modifier":
                return replace(self, bonus=0, dice=()).plus("rolls", amount)
            case "advantage" | "exposed":
                return replace(self, edge=self.edge + amount.bonus)
            case "hope die":
                return replace(self, hope_die=amount.bonus)
            case "fear die":
                return replace(self, fear_die=amount.bonus)
            case "halve evasion" | "halved evasion":
                return replace(self, halves_evasion=True)
            case "never misses":
                return replace(self, sure=True)
            case "no hope":
                return replace(self, no_hope=True)
        return self


class Blow:
    """Damage with a set of modifiers. `numbers` are those that are one number each, such as `reroll low`."""

    def __init__(self, power: Power, damage: Damage, mods: list[Mod]) -> None:
        standard = power.kit.standard and power.kit.standard.part.damage
        amount, type = damage.amount, damage.type or (standard.type if standard and "weapon" in damage.amount else "")
        self.source = power  # whose amount it is
        self.extras: list[tuple[Mod, Dice | None]] = []  # bonuses, with their dice if those are steady
        self.numbers: dict[str, int] = {}
        self.live: list[Mod] = []  # of `proficiency`, where the amount can change
        self.names: dict[str, str] = {}  # the ability behind each stat
        least = None
        for mod in mods:
            self.names[mod.stat] = mod.power.name
            if mod.stat == "instead":
                amount, type, self.source = mod.amount, "".join(mod.words) or type, mod.power
            elif mod.stat == "type":
                type = mod.words[0]
            elif mod.stat == "least":
                least = max(least or Severity.NONE, Severity[mod.words[0].upper()])
            elif mod.stat in ("damage", "bonus damage"):
                self.extras.append((mod, steady(mod.amount, mod.power) if is_steady(mod.amount) else None))
            elif not is_steady(mod.amount):
                self.live.append(mod)
            else:
                number, before = steady(mod.amount, mod.power).bonus, self.numbers.get(mod.stat)
                self.numbers[mod.stat] = number if before is None else _STACKING.get(mod.stat, max)(before, number)
        self.amount, self.type, numbers = amount, type, self.numbers
        self.times = numbers.get("times", 1)
        self.scales = self.times > 1 or "half damage" in numbers
        self.twisted = not numbers.keys().isdisjoint(("reroll low", "ones count", "explode", "reroll damage"))
        kinds = [type, *(word for mod, _ in self.extras for word in mod.words if power.kit.rules.mixed_types)]
        self.hit = Hit(
            0,
            mixed(kinds) or None,
            direct="direct" in numbers,
            no_evasion="no evasion" in numbers and not power.kit.rules.rolls_to_hit,
            lose_slot="destroys a slot" in numbers,
            severity=Severity[amount.upper()] if amount in SEVERITIES else None,
            least=least,
        )
        fixed = amount not in SEVERITIES and is_steady(amount) and not self.live
        self.dice = self.shaped(steady(amount, self.source), power) if fixed else None

    def shaped(self, dice: Dice, power: Power, more: int = 0) -> Dice:
        """The main dice with Proficiency, another size of die, and dice to discard."""
        if not dice.pools:
            return dice
        is_fixed = dice.pools[0].counted and not ("weapons" in power.tags or stats(self.amount) & _BY_PROFICIENCY)
        dice = with_proficiency(dice, power.owner, 0 if is_fixed else self.numbers.get("proficiency", 0) + more)
        pool = dice.pools[0]
        pool = replace(
            pool, sides=self.numbers.get("damage die", pool.sides), count=pool.count + self.numbers.get("extra die", 0)
        )
        return Dice((replace(pool, counted=pool.counted or pool.count > 1), *dice.pools[1:]), dice.bonus)


class Plan:
    """`aiming` and `damaging` are the modifiers that must be asked about each time."""

    def __init__(self, power: Power) -> None:
        part, kit = power.part, power.kit
        roll, standard = part.roll or Roll("roll"), kit.standard
        inherits = standard is not None and roll.kind == "standard attack" and power is not standard
        parts = [standard.part, part] if standard and inherits else [part]
        self.power, self.part = power, part
        self.damages = [e for e in part.effects if isinstance(e, Damage)] or [
            e for each in parts for e in each.effects if isinstance(e, Damage)
        ]
        self.riders = tuple((power, e) for each in parts for e in each.effects if not isinstance(e, Damage | Modify))
        self.damages_a_miss = any(each.on in ("on a miss", "always") for each in self.damages)
        self.rolls_riders = any(
            isinstance(effect, Change | Summon | Spotlight) and not effect.amount.isdigit() for _, effect in self.riders
        )
        self.summons = [effect.name for effect in part.every_effect() if isinstance(effect, Summon)]
        self.chooses = any(isinstance(effect, Choice) for effect in part.effects)
        self.range = next((each.reach.range for each in reversed(parts) if each.reach.range), "")
        self.is_attack = "attacks" in power.tags
        self.is_action_roll = part.roll is not None and "reactions" not in power.tags
        self.pays = bool(part.price or part.uses)
        self.pays_late = self.pays and part.price.on_success
        # An ability that rolls for itself says nothing of the modifier, and so takes the standard attack's.
        bare = roll.kind in ("attack", "standard attack") or (roll.kind == "spell" and power.owner.adversary)
        bare = bare or (roll.kind == "reaction attack" and not roll.difficulty)
        model = standard if standard and bare and not (roll.trait or roll.to_hit) else power
        self.aim = _base_aim(model)
        self.aspect = roll.aspect or (model.part.roll.aspect if model.part.roll and inherits else "")
        self.hindered = [p for p in kit.creature.penalties if self.aspect and p.debility == self.aspect]
        self.aim.edge -= len(self.hindered)
        self.aiming: list[Mod] = []
        self.damaging: list[Mod] = []
        self.firm: list[Mod] = []  # the damage modifiers that always count
        self._blows: dict[tuple[object, ...], Blow] = {}
        self.unasked = [boost for boost in kit.powers if self.range and _needs_no_eyes(boost, self.range)]
        own = [*(standard.mods if standard and inherits else ()), *power.mods]
        for mod in [*own, *self._standing(model, standard if standard and inherits else power)]:
            if mod.stat not in AIMING:
                (self.damaging if mod.tests else self.firm).append(mod)
            elif mod.tests or not is_steady(mod.amount) or mod.stat in ("reroll", "targets"):
                self.aiming.append(mod)
            else:
                self.aim = self.aim.plus(mod.stat, steady(mod.amount, mod.power))
        self.as_group = any(mod.stat == "group" for mod in self.firm)

    def blow(self, damage: Damage, mods: tuple[Mod, ...] = ()) -> Blow:
        if (found := self._blows.get(key := (id(damage), mods))) is None:
            found = self._blows[key] = Blow(self.power, damage, [*self.firm, *mods])
        return found

    def deals(self, test: Test) -> bool:
        """Whether its own damage passes a test of type."""
        seen = self.power.kit.rules.seen_types
        kinds = [kind for damage in self.damages for kind in seen(Blow(self.power, damage, []).type)]
        return any(kind in test.words for kind in kinds) != test.negated

    def _standing(self, roller: Power, dealer: Power) -> list[Mod]:
        """The owner's standing modifiers that bear on this, less the tests that can be settled now."""
        power, found = self.power, []
        if power.part.reach.side == "self" and isinstance(power.holder, Condition):
            return []  # what a condition does to its bearer is not the bearer's doing
        for mod in [*power.kit.outgoing, *(mod for boost in self.unasked for mod in _without_range(boost))]:
            typed = (roller if mod.stat == "rolls" else dealer).holder
            if isinstance(typed, Ability) and f"{mod.stat} {mod.power.name}" in typed.holds and not _is_live(mod):
                continue
            sorts = [test for test in mod.tests if test.kind == "which"]
            if mod.stat in AIMING and "reactions" in power.tags and not any("reactions" in t.words for t in sorts):
                continue
            if all(is_sort(test, mod.power, power.tags) for test in sorts) and all(
                self.deals(test) for test in mod.tests if test.kind == "type"
            ):
                found.append(replace(mod, tests=tuple(t for t in mod.tests if t.kind not in ("which", "type"))))
        return found


def plan_of(power: Power) -> Plan:
    plan: Plan | None = power.plan
    if plan is None:
        plan = power.plan = Plan(power)
    return plan


def mixed(types: Iterable[str]) -> str:
    """One type that is all of these, such as `physical/magic`."""
    return "/".join(dict.fromkeys(kind for type in types if type for kind in type.split("/")))


def steady(amount: str, power: Power) -> Dice:
    """An amount that reads only its owner's sheet."""
    return dice_of(amount, lambda term: power.kit.reading(term.stat))


def _needs_no_eyes(boost: Power, range: str) -> bool:
    """Whether a free boost asks only for a range that an attack of this range must be within."""
    part = boost.part
    if part.kind != "boost" or part.price or part.uses or part.reach.side or len(part.effects) > len(part.modifiers):
        return False
    seen = [test for test in part.tests if needs_eyes(test)]
    return bool(seen) and all(test.kind == "within" and not test.negated and in_reach(test, range) for test in seen)


def _without_range(boost: Power) -> list[Mod]:
    tests = tuple(test for test in boost.part.tests if test.kind != "within")
    return [replace(mod, tests=tests + mod.tests) for mod in boost.mods]


def _is_live(mod: Mod) -> bool:
    return not is_steady(mod.amount) or any(test.kind not in ("which", "type") for test in mod.tests)


def _base_aim(power: Power) -> Aim:
    roll = power.part.roll or Roll("roll")
    if roll.to_hit:
        return Aim().plus("rolls", parse(roll.to_hit))
    trait = "spellcast" if roll.kind == "spell" and not roll.trait else roll.trait
    return Aim(power.kit.reading(trait) if trait else 0)
