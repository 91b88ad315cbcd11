"""A creature in play: small vitals that change, and a kit that is worked out once for each set of stances."""

from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.creature import Creature, Offer
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import (
    AIMING,
    DAMAGING,
    PROTECTING,
    REROLLS,
    Change,
    End,
    Give,
    Modify,
    Part,
    Stat,
    Test,
)
from woundmark.rules.model.values import Track
from woundmark.rules.sheets import readings
from woundmark.rules.sheets.derived import ADDS_TO, refit
from woundmark.text import fold

Vitals = tuple[Any, ...]
_OF_ATTACKERS = ("exposed", "halved evasion", "bonus damage")


class Power:
    """One part of an ability or a condition, in the hands of one fighter."""

    def __init__(self, kit: "Kit", holder: Ability | Condition, part: Part, place: int = 0) -> None:
        self.kit, self.owner, self.holder, self.part, self.place = kit, kit.owner, holder, part, place
        self.name = holder.name
        self.origin = holder.origin if isinstance(holder, Ability) else None
        self.is_an_end = place >= len(holder.parts) and part.trigger is not None  # of a condition's `until`
        self.plan: Any = None  # how it rolls and what it deals, once that has been asked
        self.variants: dict[tuple[int, ...], Power] = {}  # by the options that were chosen

    def variant(self, part: Part) -> "Power":
        return Power(self.kit, self.holder, part, self.place)

    @cached_property
    def mods(self) -> "list[Mod]":
        return [Mod(self, m.stat, m.amount, m.words, m.tests) for m in self.part.modifiers]

    @cached_property
    def stats(self) -> frozenset[str]:
        """What its modifiers change."""
        return frozenset([mod.stat for mod in self.mods])

    @cached_property
    def own_tag(self) -> str:
        """The tag of the rolls that its `only this` means."""
        return {"weapon": "of weapon", "secondary": "of secondary"}.get(self.origin or "", f"using {fold(self.name)}")

    @cached_property
    def tags(self) -> frozenset[str]:
        """What sort of action it is."""
        roll, standard = self.part.roll, self.kit.standard
        tags = {f"using {fold(self.name)}", self.own_tag}
        if roll:
            trait = self.kit.creature.build.spellcast if "spell" in roll.kind + roll.trait else roll.trait
            tags |= {trait, "spells" * (roll.kind == "spell"), "attacks" * self.part.is_attack}
            if roll.kind == "reaction attack":
                tags.add("reactions")
            if self.origin in ("standard", "attack", "weapon", "secondary"):
                tags.add("weapons")
            if standard and roll.kind == "standard attack" and self is not standard:
                tags |= standard.tags
        return frozenset(tags | {"standard" * (self is standard), "of weapon" * (self.origin == "standard")}) - {""}

    @cached_property
    def aims(self) -> bool:
        """Whether it needs a target."""
        part = self.part
        if part.reach.side == "self":
            return False
        if part.damage or part.save or (part.roll and part.roll.kind != "roll" and not part.roll.difficulty):
            return True
        return any(isinstance(e, Change | Give | End) and e.who == "target" for e in part.every_effect())

    @cached_property
    def is_for_another(self) -> bool:
        """`an ally` is never its user, who can be among several."""
        return self.aims and (self.part.reach.side, self.part.reach.most) == ("allies", 1)

    @cached_property
    def harms(self) -> bool:
        """Whether its targets are enemies."""
        part = self.part
        if part.reach.side or not self.aims:
            return False
        at_target = [e for e in part.every_effect() if isinstance(e, Change | Give | End) and e.who == "target"]
        helps = all(isinstance(e, End) or (isinstance(e, Change) and e.gain) for e in at_target)
        return bool(part.damage or part.save or part.is_attack or not (helps and at_target))


class Mod(Struct, eq=False):
    """A modifier, and whose it is."""

    power: Power
    stat: Stat
    amount: str
    words: tuple[str, ...]
    tests: tuple[Test, ...]


class Kit:
    """All that follows from a creature's sheet, the abilities that are on, and its conditions."""

    def __init__(self, rules: Rules, owner: "Fighter", creature: Creature) -> None:
        self.rules, self.owner, self.creature = rules, owner, creature
        self.powers: list[Power] = []
        self.outgoing: list[Mod] = []  # change its own rolls and damage
        self.exposure: list[Mod] = []  # change attacks on it
        self.passing: list[Mod] = []  # of Evasion and thresholds, and asked about on each attack
        self.guards: list[Power] = []  # bear on a hit on it
        self.aids: list[Power] = []  # are offered after a hit: for an ally, or to make the attacker roll again
        self.ears: dict[str, list[Power]] = {}  # reactions to what happens to it
        self.eyes: dict[str, list[Power]] = {}  # reactions to what happens to others
        self.guises: dict[str, list[Mod]] = {}  # what it counts as only while a test holds, by condition
        self.nature: dict[str, list[Modify]] = {}  # the other standing modifiers, by stat
        self.dodges = False  # it can turn a hit into a miss
        self.memo: dict[object, Any] = {}
        for holder in readings.holders(creature):
            ends = [ENDS[end] for end in holder.until if end in ENDS] if isinstance(holder, Condition) else []
            for place, part in enumerate([*holder.parts, *ends]):
                self._file(Power(self, holder, part, place))
        attacks = [power for power in self.powers if power.part.kind == "action" and power.part.is_attack]
        forms = [p for p in attacks if any(m.stat == "form" for part in p.holder.parts for m in part.modifiers)]
        self.standard = next(iter(forms or [power for power in attacks if power.origin == "standard"]), None)

    @cached_property
    def sheet(self) -> Creature:
        """With only the bonuses that stand firm."""
        return refit(self.rules, self.creature, firm=True)

    @cached_property
    def states(self) -> frozenset[str]:
        return readings.states(self.creature)

    @cached_property
    def barred(self) -> dict[str, str]:
        return readings.barred(self.creature)

    @cached_property
    def edge(self) -> int:
        """The advantage that its conditions give attackers."""
        return ("vulnerable" in self.states) - ("hidden" in self.states)

    @cached_property
    def tires(self) -> bool:
        """Whether it becomes Vulnerable with all its Stress marked."""
        already = "vulnerable" in self.states or "vulnerable" in self.barred
        return self.rules.full_stress_exposes and self.creature.stress.max > 0 and not already

    def power_at(self, name: str | None, place: int | None) -> Power | None:
        """The part that an earlier command used, if it is still in force."""
        return next((power for power in self.powers if (power.name, power.place) == (name, place)), None)

    def reading(self, stat: str) -> int:
        if stat == "difficulty":
            return self.sheet.evasion or 0
        if stat not in self.memo:
            self.memo[stat] = readings.reading(self.rules, self.sheet, stat)
        return int(self.memo[stat])

    def _file(self, power: Power) -> None:
        part = power.part
        self.powers.append(power)
        if part.trigger:
            if part.trigger.subject in ("it", "anyone"):
                self.ears.setdefault(part.trigger.happening, []).append(power)
            if part.trigger.subject != "it":
                self.eyes.setdefault(part.trigger.happening, []).append(power)
        elif part.kind == "defense":
            self.dodges |= "evasion" in power.stats
            if part.reach.side == "allies" or not REROLLS.isdisjoint(power.stats):
                self.aids.append(power)
            if part.reach.side != "allies":
                self.guards.append(power)
        elif part.kind in ("passive", "stance"):
            for modifier in part.modifiers:
                mod = Mod(power, modifier.stat, modifier.amount, modifier.words, part.tests + modifier.tests)
                if mod.stat in AIMING or mod.stat in DAMAGING:
                    self.outgoing.append(mod)
                elif mod.stat in _OF_ATTACKERS:
                    self.exposure.append(mod)
                elif mod.stat in ADDS_TO and not readings.stands_firm(modifier, mod.tests):
                    self.passing.append(mod)
                elif mod.stat == "counts as" and mod.tests:
                    for word in mod.words:
                        self.guises.setdefault(fold(word), []).append(mod)
                elif mod.stat not in PROTECTING:
                    self.nature.setdefault(mod.stat, []).append(modifier)
                elif power not in self.guards:
                    self.guards.append(power)


class Fighter:
    """`hp`, `stress`, `slots` and `hope` are what is left. The dictionaries go by the names of abilities."""

    def __init__(self, rules: Rules, creature: Creature) -> None:
        self.rules, self.creature = rules, creature
        self.id, self.name, self.adversary = creature.id, creature.name, creature.adversary
        self.hp, self.stress, self.hope = creature.hp.left, creature.stress.left, creature.hope.left
        self.slots, self.slots_max, self.beyond = creature.armor.left, creature.armor.max, creature.armor.beyond
        self.status, self.rounds_left = creature.status, creature.rounds_left
        abilities, conditions = creature.abilities, creature.conditions
        self.used = {ability.name: ability.used for ability in abilities if ability.used}
        holders: list[Ability | Condition] = [*abilities, *conditions]
        self.tokens = {holder.name: holder.tokens for holder in holders if holder.tokens}
        self.kept = {ability.name: ability.kept for ability in abilities if ability.kept}
        self.off = frozenset(ability.name for ability in abilities if not ability.on)
        self.conditions = tuple(replace(each, tokens=0) if each.tokens else each for each in conditions)
        self.offers: tuple[Offer, ...] = creature.offers
        self.waiting: list[Any] = []  # the moments of the hits that wait on it
        self.present = True
        self.kit = Kit(rules, self, creature)
        self._kits = {(self.off, self.conditions): self.kit}
        self._thawed = (creature, self.vitals())

    @property
    def is_fighting(self) -> bool:
        return self.hp > 0 and self.present and not self.creature.benched

    def is_in(self, state: str) -> bool:
        """Whether it has a condition, or has a stance on. `state` is in lower case."""
        kit = self.kit
        if state in kit.states or (state == "vulnerable" and not self.stress and kit.tires):
            return True
        return state in kit.guises and state not in kit.barred and any(map(self._wears, kit.guises[state]))

    def _wears(self, guise: Mod) -> bool:
        tokens = self.tokens.get(guise.power.name, 0)
        if (found := self.kit.memo.get(key := (guise, tokens))) is None:
            holder = replace(guise.power.holder, tokens=tokens)
            found = readings.sheet_bonus(self.rules, self.kit.sheet, holder, Modify(guise.stat), guise.tests)
            self.kit.memo[key] = found
        return bool(found)

    def rekit(self) -> None:
        """Call this after changing `off` or `conditions`."""
        if (kit := self._kits.get(key := (self.off, self.conditions))) is None:
            abilities = tuple(replace(a, on=a.name not in self.off) for a in self.creature.abilities)
            creature = replace(self.creature, abilities=abilities, conditions=self.conditions)
            kit = self._kits[key] = Kit(self.rules, self, creature)
        self.kit = kit
        if (boxes := kit.sheet.armor.max) != self.slots_max:
            armor = Track(self.slots_max, self.slots_max - self.slots, self.beyond).refitted(boxes)
            self.slots, self.slots_max, self.beyond = armor.left, boxes, armor.beyond

    def rewrite(self, creature: Creature) -> None:
        """Its sheet has changed, so no kit that was worked out from the old one holds."""
        self.creature = creature
        self._kits.clear()
        self.rekit()

    def vitals(self) -> Vitals:
        return (
            self.hp, self.stress, self.hope, self.slots, self.slots_max, self.beyond, self.status, self.rounds_left,
            self.off, self.conditions, self.offers, self.present, self.kit,
            self.used.copy(), self.tokens.copy(), self.kept.copy(),
        )  # fmt: skip

    def restore(self, vitals: Vitals) -> None:
        (
            self.hp, self.stress, self.hope, self.slots, self.slots_max, self.beyond, self.status, self.rounds_left,
            self.off, self.conditions, self.offers, self.present, self.kit, used, tokens, kept,
        ) = vitals  # fmt: skip
        self.used, self.tokens, self.kept = used.copy(), tokens.copy(), kept.copy()

    def frozen(self) -> Creature:
        """The creature as it now is, apart from the hits that wait on it."""
        old = self.creature
        if (old, self.vitals()) == self._thawed:
            return old
        abilities = [
            replace(
                ability,
                on=ability.name not in self.off,
                used=self.used.get(ability.name, 0),
                tokens=self.tokens.get(ability.name, 0),
                kept=self.kept.get(ability.name, ()),
            )
            for ability in old.abilities
        ]
        new = replace(
            old,
            hp=Track(old.hp.max, old.hp.max - self.hp),
            stress=Track(old.stress.max, old.stress.max - self.stress),
            hope=Track(old.hope.max, old.hope.max - self.hope),
            armor=Track(self.slots_max, self.slots_max - self.slots, self.beyond),
            status=self.status,
            rounds_left=self.rounds_left,
            abilities=tuple(a for a in abilities if not (a.limit[1] == "consumable" and a.used >= a.limit[0])),
            conditions=tuple(replace(each, tokens=self.tokens.get(each.name, 0)) for each in self.conditions),
            offers=self.offers,
        )
        return refit(self.rules, new) if self.kit.passing or self.kit.creature is not old else new
