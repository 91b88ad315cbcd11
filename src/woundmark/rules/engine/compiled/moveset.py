"""A fighter's moves and standing modifiers, sorted by where each is felt."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.rules.engine.compiled.events import EVENTS
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.model import modifiers
from woundmark.rules.model.ability import UNARMED, Ability, Condition
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import Modifier, Whose
from woundmark.rules.model.parts import Damage, Part, Reach, Roll
from woundmark.rules.sheets import readings
from woundmark.rules.sheets.derived import refit
from woundmark.text import fold

if TYPE_CHECKING:
    from woundmark.rules.engine.defense.lookup import KnownDefenses
    from woundmark.rules.engine.state.fighter import Fighter


class Moveset:
    """It holds for one set of stances and conditions. A fighter keeps one for each set that it has had."""

    def __init__(self, rules: Rules, owner: Fighter, creature: Creature) -> None:
        self.rules = rules
        self.owner = owner
        self.creature = creature
        self.moves: list[Move] = []

        # Reactions, by their event.
        self.own_reactions: list[tuple[Move, ...]] = [()] * EVENTS  # to what happens to it
        self.reactions_to_others: dict[int, list[Move]] = {}

        # Standing modifiers.
        self.outgoing: list[OwnedModifier] = []  # of its own rolls and damage
        self.on_attackers: list[OwnedModifier] = []  # of attacks on it
        self.changing: list[OwnedModifier] = []  # of Evasion and thresholds, to be asked about on each attack
        self.sometimes_counts_as: dict[str, list[OwnedModifier]] = {}  # by the condition
        self.other_modifiers: dict[Modifier, list[OwnedModifier]] = {}

        # What bears on a hit.
        self.protections: list[Move] = []  # on it
        self.rolled_protections: list[Move] = []  # passive, and decided by a die when the hit arrives
        self.aids: list[Move] = []  # offered once it has landed: every defense that is not an answer to it
        self.can_dodge = False

        for holder in readings.holders(creature):
            for place, part in enumerate(_parts_of(holder)):
                self._add(Move(self, holder, part, place))
        self.has_a_form_to_fight_in = False
        self.standard: Move | None = self._find_standard_attack()
        if self.standard is None:
            self.standard = self.unarmed_attack()
            if self.standard is not None:
                self.moves.append(self.standard)
        self.commands: dict[str, Move] = {}  # its companion's attacks as it makes them, by the companion's names
        if owner.companion is not None:
            self._add_commands(owner.companion)

        self.known_defenses: KnownDefenses | None = None
        self._sheet: Creature | None = None
        self._states: States | None = None
        self._readings: dict[str, int] = {}
        self._bare_rolls: dict[tuple[str, bool, int], Move] = {}

    @property
    def sheet(self) -> Creature:
        """The creature with only the bonuses that stand firm."""
        if self._sheet is None:
            self._sheet = refit(self.rules, self.creature, firm=True)
        return self._sheet

    @property
    def states(self) -> States:
        if self._states is None:
            self._states = States(self.rules, self.creature)
        return self._states

    def reading(self, stat: str) -> int:
        """A number on its sheet."""
        if stat == "difficulty":
            return self.sheet.evasion or 0
        if stat not in self._readings:
            self._readings[stat] = readings.reading(self.rules, self.sheet, stat)
        return self._readings[stat]

    def has(self, kind: Modifier) -> bool:
        return kind in self.other_modifiers

    def total(self, kind: Modifier) -> int:
        """What its steady modifiers of that kind stack up to, or 0 with none."""
        numbers = [each.steady_dice().bonus for each in self.other_modifiers.get(kind, []) if each.amount.is_steady]
        total = numbers[0] if numbers else 0
        for number in numbers[1:]:
            total = kind.stacks(total, number)
        return total

    def holder_called(self, name: str) -> str:
        """The name of one of its abilities or conditions, as the sheet spells it."""
        holders: list[Ability | Condition] = [*self.creature.abilities, *self.creature.conditions]
        for holder in holders:
            if fold(holder.name) == fold(name):
                return holder.name
        return name

    def move_at(self, name: str | None, place: int | None) -> Move | None:
        """The part that an earlier command used, if it is still in force."""
        for move in self.moves:
            if move.name == name and move.place == place:
                return move
        return None

    def bare_roll(self, trait: str, *, reaction: bool, difficulty: int = 0) -> Move:
        """A check or a reaction roll, as a move, so that modifiers reach it like any other."""
        key = (trait, reaction, difficulty)
        if key not in self._bare_rolls:
            roll = Roll("reaction attack" if reaction else "roll", trait, difficulty=max(1, difficulty))
            holder = Ability("Reaction roll" if reaction else "Roll")
            self._bare_rolls[key] = Move(self, holder, Part("action", roll=roll))
        return self._bare_rolls[key]

    def unarmed_attack(self) -> Move | None:
        """Every character has it, and no sheet holds it."""
        unarmed = self.rules.unarmed
        if unarmed is None or not self.creature.is_character:
            return None
        traits = readings.traits(self.creature)
        roll = Roll("attack", max(unarmed.traits, key=traits.__getitem__))
        part = Part("action", (Damage(unarmed.damage, unarmed.type),), roll=roll, reach=Reach(range="melee"))
        return Move(self, Ability(UNARMED, (part,)), part)

    def _add(self, move: Move) -> None:
        self.moves.append(move)
        if move.part.trigger:
            self._add_reaction(move, move.part.trigger.subject)
        elif move.compiled.is_defense:
            self._add_defense(move)
        elif move.compiled.is_standing:
            self._add_standing(move)

    def _add_commands(self, companion: Fighter) -> None:
        """A companion's attack is its ranger's Spellcast roll, with their Proficiency and all their benefits."""
        for attack in companion.creature.abilities:
            if attack.origin not in ("standard", "attack") or not attack.on:
                continue
            name = companion.name if attack.origin == "standard" else f"{companion.name}'s {attack.name}"
            part = attack.parts[0]
            if part.roll is not None:
                part = replace(part, roll=replace(part.roll, kind="spell", trait=""))
            move = Move(self, Ability(name, (part,)), part)
            move.striker = companion
            self.moves.append(move)
            self.commands[attack.name] = move

    def _add_reaction(self, move: Move, subject: str) -> None:
        event = move.compiled.event
        if subject in ("it", "anyone"):
            self.own_reactions[event] += (move,)
        if subject != "it":
            self.reactions_to_others.setdefault(event, []).append(move)

    def _add_defense(self, move: Move) -> None:
        if move.modifies(modifiers.EVASION):
            self.can_dodge = True
        if move.compiled.awaits_a_result:
            return
        if move.compiled.revises or (move.modifiers and not move.part.is_an_answer) or move.compiled.is_for_allies:
            self.aids.append(move)
        if move.part.is_an_answer:
            self.protections.append(move)

    def _add_standing(self, move: Move) -> None:
        protects, rolls_dice = False, False
        for bare, source in zip(move.modifiers, move.part.modifiers, strict=True):
            modifier = bare.with_tests(move.compiled.tests + bare.tests)
            kind = modifier.kind
            rolls_dice = rolls_dice or modifier.rolls_dice
            if kind.is_outgoing:
                self.outgoing.append(modifier)
            elif kind.whose is Whose.ATTACK_ON_IT:
                self.on_attackers.append(modifier)
            elif kind.whose is Whose.HIT_ON_IT:
                protects = True
            elif kind.adds_to and not readings.stands_firm(source, move.part.tests + source.tests):
                self.changing.append(modifier)
            elif kind is modifiers.COUNTS_AS and modifier.tests:
                for word in modifier.words:
                    self.sometimes_counts_as.setdefault(fold(word), []).append(modifier)
            else:
                self.other_modifiers.setdefault(kind, []).append(modifier)
        if protects and rolls_dice:
            self.rolled_protections.append(move)
        elif protects:
            self.protections.append(move)

    def _find_standard_attack(self) -> Move | None:
        """A form's attack takes the place of the weapon's. A secondary weapon serves when it is the only one."""
        attacks = [move for move in self.moves if move.compiled.is_action and move.part.is_attack]
        forms = [modifier.move.holder for modifier in self.other_modifiers.get(modifiers.FORM, [])]
        for attack in attacks:
            if any(attack.holder is form for form in forms):
                self.has_a_form_to_fight_in = True
                return attack
        for origin in ("standard", "secondary"):
            for attack in attacks:
                if attack.origin == origin:
                    return attack
        return None


class States:
    """The conditions and stances that a creature is in, by their names in lower case."""

    def __init__(self, rules: Rules, creature: Creature) -> None:
        self.held = readings.states(creature)
        self.barred = readings.barred(creature)  # each with the ability that bars it
        can_be_vulnerable = "vulnerable" not in self.barred
        self.full_stress_exposes = rules.full_stress_exposes and creature.stress.max > 0 and can_be_vulnerable


def _parts_of(holder: Ability | Condition) -> list[Part]:
    """Each end of a condition that woundmark can see is a small reaction of its own."""
    parts = list(holder.parts)
    if isinstance(holder, Condition):
        parts += [ENDS[end] for end in holder.until if end in ENDS]
    return parts
