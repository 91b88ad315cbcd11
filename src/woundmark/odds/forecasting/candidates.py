"""The moves that a fighter could make, each with what it is worth and when it would be wasted."""

from __future__ import annotations

from collections.abc import Container
from typing import Final

from woundmark import limits
from woundmark.odds.forecasting.positions import Area
from woundmark.odds.forecasting.value import Appraiser, Usage, Worth
from woundmark.rules import Ability, Condition, Creature
from woundmark.rules.engine import (
    HP,
    TRACKS,
    Boxes,
    CompiledTest,
    EyesTest,
    Fight,
    Fighter,
    Move,
    Moveset,
    RangeTest,
    compile_amount,
    least_spent,
    plan_of,
    with_options_chosen,
)
from woundmark.rules.model import modifiers
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Change, Choice, End, Give, Part, Start, Summon
from woundmark.rules.table import lacks_spellcast, why_barred
from woundmark.text import fold

_MOST_SPENT: Final = 2  # of a variable price
_USUAL_DIE: Final = 3  # the face that a kept die is weighed at
_OF_A_DAY: Final = ("long rest", "session", "consumable")  # the limits that a short rest does not renew


class Candidate:
    """One way to use a move: with one of its options, if it has any. `whole` is the move before that is chosen."""

    def __init__(self, fight: Fight, appraiser: Appraiser, whole: Move, option: str | None = None) -> None:
        self.whole = whole
        self.option = option
        self.move = move = whole if option is None else with_options_chosen(fight, whole, option, whole.owner)
        self.label = label_of(whole)
        self.area = Area(whole)
        self.cannot_close_in = self.area.is_melee and whole.owner.is_in("restrained")
        self.aims = move.compiled.aims
        self.harms = move.compiled.harms
        self.rolls = plan_of(move).is_action_roll
        self.adds_targets = move.compiled.is_boost and move.modifies(modifiers.MORE_TARGETS)
        self.as_group = plan_of(move).as_group

        cost = whole.cost
        self.spent = 1
        if cost.is_variable or cost.die:
            self.spent = _MOST_SPENT if cost.is_variable else _USUAL_DIE
        self.stress = cost.stress * cost.times(self.spent)
        self.hope = cost.hope * cost.times(self.spent)
        self.fear = cost.fear * cost.times(self.spent)
        self.usage = Usage(move, option, self.spent)

        self.needs_eyes = [test for test in whole.compiled.tests if isinstance(test, EyesTest | RangeTest)]
        self.needs_an_ally = self.harms and any(_is_of_an_ally(test) for test in self.needs_eyes)
        self.is_for_the_day = self.harms and whole.part.per in _OF_A_DAY

        # The table has one `--option` for a command: for a choice, or to tell an ability's parts apart.
        siblings = _siblings(whole)
        self.is_standard = whole.origin == "standard"
        self.is_its_usual_attack = self.is_standard or (cost.is_free and _is_the_standard_attack(whole.part))
        self.needs_numbering = len(siblings) > 1 and not self.is_standard
        self.is_shadowed = any(other.place < whole.place and not other.part.tests for other in siblings)

        # What it would add nothing to: a condition that is there, a countdown that runs, a track with little marked.
        effects = move.part.effects
        only_gives = not (plan_of(move).damages or plan_of(move).has_options)
        given = [effect for effect in effects if isinstance(effect, Give) and only_gives and not effect.tokens]
        self.gives = [(effect.who == "self", fold(effect.name)) for effect in given]
        self.forms = _forms(whole.part) if option and only_gives else []  # one of several is not traded for another
        self.starts = any(isinstance(effect, Start) for effect in effects)
        self.summons = [effect.name for effect in effects if isinstance(effect, Summon)]
        self.clears: list[tuple[Boxes, int]] = []  # each with how much must be marked for it not to be wasted
        self.heals: list[str] = []  # whom
        for effect in effects:
            if isinstance(effect, Change) and effect.gain and not self.harms:
                self._note_clearing(effect)
        self.heals_only_its_user = self.heals == ["self"]
        self.heals_every_ally = self.heals == ["allies"]
        is_choosy = whole.compiled.tests or self.gives or self.forms or self.starts or self.summons or self.clears
        self.fits_any_enemy = self.harms and not is_choosy

        self._appraiser = appraiser
        self._worth: dict[tuple[Moveset | None, int], Worth] = {}
        self._best_boosts: dict[Moveset | None, list[Candidate]] = {}

    @property
    def spent_now(self) -> int:
        return least_spent(self.move) if self.move.cost.die else self.spent

    def worth(self, foe: Fighter | None = None, group: int = 1) -> Worth:
        key = (None if foe is None else foe.moveset, group)
        if key not in self._worth:
            self._worth[key] = self._appraiser.worth(self.usage, foe=foe, group=group)
        return self._worth[key]

    def best_boosts(self, boosts: list[Candidate], foe: Fighter | None) -> list[Candidate]:
        """Those that are worth their price with it, best first."""
        key = None if foe is None else foe.moveset
        found = self._best_boosts.get(key)
        if found is None:
            automatic = plan_of(self.move).automatic_boosts
            named = [boost for boost in boosts if self.harms and boost.whole not in automatic]
            gains = {boost: self._gain_from(boost, foe) for boost in named}
            found = sorted([boost for boost in named if gains[boost] > 0.01], key=lambda boost: -gains[boost])
            self._best_boosts[key] = found
        return found

    def clashes(self, action: Candidate, boosts: list[Candidate]) -> bool:
        """The table can name each boost once in an action, with one option and one amount to spend."""
        if self.option and not action.is_standard:  # it would be read as the action's
            return True
        if self.needs_numbering and action.needs_numbering:
            return True
        for boost in boosts:
            if boost.move.name == self.move.name or self._competes_with(boost):
                return True
        return self._competes_with(action)

    def has_something_to_clear(self, fighter: Fighter) -> bool:
        return any(track.marked(fighter) >= least for track, least in self.clears)

    def _competes_with(self, other: Candidate) -> bool:
        if self.spent > 1 and other.spent > 1:
            return True
        if self.option:
            return bool(other.option) or other.needs_numbering
        return self.needs_numbering and bool(other.option)

    def _gain_from(self, boost: Candidate, foe: Fighter | None) -> float:
        return self._appraiser.worth(self.usage, foe=foe, boost=boost.usage).net - self.worth(foe).net

    def _note_clearing(self, change: Change) -> None:
        for name, track in TRACKS.items():
            if change.reserve == name:
                amount = compile_amount(change.amount)
                self.clears.append((track, min(3, max(1, amount.terms[0].dice.min)) if amount.is_steady else 1))
                if track is HP:
                    self.heals.append(change.who)


class Weighed:
    """An action as things stand. `group` is how many strike as one."""

    def __init__(self, candidate: Candidate, group: int, harm: float, net: float) -> None:
        self.candidate = candidate
        self.group = group
        self.harm = harm
        self.net = net  # less its price


class Candidates:
    """Those of one fighter, with the stances and conditions that it has now."""

    def __init__(self, fight: Fight, appraiser: Appraiser, fighter: Fighter) -> None:
        moveset, setup = fighter.moveset, appraiser.setup
        every = []
        for move in moveset.moves:
            is_put_away = why_barred(move) or (move.origin == "standard" and move is not moveset.standard)
            if move.compiled.is_standing or is_put_away:
                continue
            if can_play(move.part, fighter.creature, fight.rules, setup.summons):
                every += [Candidate(fight, appraiser, move, option) for option in _options(move.part)]
        self.actions = [each for each in every if each.move.compiled.is_action]
        self.attacks = [each for each in self.actions if each.harms]
        self.standard = next((each for each in self.actions if each.whole is moveset.standard), None)
        self.supports = [each for each in self.actions if not each.harms and self._supports(each, setup.turns)]
        self.supports.sort(key=lambda each: not each.heals)
        self.hindrances = [each for each in self.attacks if setup.turns == "spotlight" and _only_hinders(each)]
        boosts = [each for each in every if each.move.compiled.is_boost and not each.move.compiled.is_for_allies]
        self.boosts = [each for each in boosts if not (each.is_shadowed or _is_saved_for_defense(each.whole))]
        self._responses = [each for each in every if not each.move.compiled.is_action]

        self.is_minion = fighter.minion > 0
        # A pack with no ability for it still attacks as a group, as the table can with `--group`.
        self.groups_freely = self.is_minion and not any(each.as_group for each in self.actions)
        self.actions_a_turn = fight.actions_a_turn(fighter)  # when it was first looked at
        self.fear_to_act = moveset.total(modifiers.FEAR_TO_ACT)
        self.is_slow = moveset.has(modifiers.SLOW)
        self.is_helpless = moveset.has(modifiers.CANNOT_ACT)
        self.has_class = bool(fighter.creature.build.character_class)
        self.fear_moves = [each for each in self.actions if each.fear]
        self.fights_from_afar = self.standard is not None and not self.standard.area.is_melee
        self.is_held = self.is_helpless or (self.standard is not None and self.standard.cannot_close_in)
        self.conditions_of_spells = _conditions_of_spells(moveset)

        # Conditions that woundmark sees no end to. An adversary must clear what an enemy gave, and the rest wear off.
        temporary = [each for each in fighter.conditions if _is_temporary(fight, each, fighter)]
        self.to_clear = [each for each in temporary if fighter.adversary and _is_from_an_enemy(fight, each, fighter)]
        self.wearing_off = [each for each in temporary if each not in self.to_clear]

        # What the tactics have worked out about it.
        self.urgency: dict[Moveset, float] = {}
        self.usual_harm = -1.0  # until it is known
        self._ranked: dict[Moveset | None, dict[int, list[Weighed]]] = {}

    def ranked(self, foe: Moveset | None, pack: int, enemies: int) -> list[Weighed] | None:
        """Its actions, best first, if they have been weighed against that foe with so many on each side."""
        known = self._ranked.get(foe)
        return None if known is None else known.get(_sides_key(pack, enemies))

    def keep_ranked(self, foe: Moveset | None, pack: int, enemies: int, actions: list[Weighed]) -> None:
        self._ranked.setdefault(foe, {})[_sides_key(pack, enemies)] = actions

    def response(self, move: Move) -> Candidate | None:
        """That of a reaction or a defense."""
        for candidate in self._responses:
            if candidate.whole.is_same_as(move):
                return candidate
        return None

    def strikes_as_group(self, action: Candidate) -> bool:
        return action.as_group or (self.groups_freely and action is self.standard)

    def _supports(self, action: Candidate, turns: str) -> bool:
        """It heals, or it is a bonus that takes no turn and is not being saved for the wounded."""
        if action.heals:
            return True
        part = action.move.part
        could_heal = any(other.whole is action.whole and other.heals for other in self.actions)
        is_saved = part.per == "consumable" or (part.uses > 0 and could_heal) or _is_saved_for_defense(action.whole)
        holder = action.move.holder
        if isinstance(holder, Ability) and holder.left:  # what is left to the table may be its whole point
            return False
        return turns == "spotlight" and not (action.rolls or action.move.cost.is_free or is_saved)


def can_play(part: Part, owner: Creature, rules: Rules, summons: Container[str]) -> bool:
    """Not what its owner can never use, a summons of something unknown, or what needs the table's word."""
    if lacks_spellcast(part, owner, rules):
        return False
    if "spent" in part.reads and not (part.price.variable or part.price.die):
        return False
    if part.kind == "reaction" and part.trigger is None:
        return False
    return all(fold(effect.name) in summons for effect in part.every_effect() if isinstance(effect, Summon))


def label_of(move: Move) -> str:
    """Such as `Bear: Bite`."""
    who = move.striker
    return f"{who.kind_name if who.adversary else who.name}: {move.strikers_name_for_it}"


def _only_hinders(action: Candidate) -> bool:
    """It has a price, and neither a roll nor damage, so it takes no turn."""
    move = action.move
    is_saved = move.part.per == "consumable"
    return action.aims and not (action.rolls or plan_of(move).damages or move.cost.is_free or is_saved)


def _is_the_standard_attack(part: Part) -> bool:
    return part.roll is not None and part.roll.kind == "standard attack"


def _is_saved_for_defense(move: Move) -> bool:
    """A kept die, which the same ability can spend against a hit."""
    return move.cost.die and any(other.name == move.name and other.compiled.is_defense for other in move.moveset.moves)


def _sides_key(pack: int, enemies: int) -> int:
    return pack * (limits.SCENE + 1) + enemies


def _is_of_an_ally(test: CompiledTest) -> bool:
    return isinstance(test, EyesTest) and test.is_of_an_ally


def _conditions_of_spells(moveset: Moveset) -> set[str]:
    spells = [move for move in moveset.moves if "spells" in move.tags]
    return {effect.name for spell in spells for effect in spell.part.every_effect() if isinstance(effect, Give)}


def _is_temporary(fight: Fight, condition: Condition, bearer: Fighter) -> bool:
    """Its end needs eyes. Or it is from an enemy, hinders and names no end, so that the table would clear it."""
    if condition.until:
        return any(end not in ENDS for end in condition.until)
    if not _is_from_an_enemy(fight, condition, bearer):
        return False
    ends_itself = any(isinstance(effect, End) for part in condition.parts for effect in part.effects)
    return not ends_itself and (bool(condition.parts) or condition.name in ("Vulnerable", "Restrained"))


def _is_from_an_enemy(fight: Fight, condition: Condition, bearer: Fighter) -> bool:
    giver = fight.by_id(condition.source)
    return condition.source != 0 and (giver is None or giver.adversary != bearer.adversary)


def _options(part: Part) -> list[str | None]:
    for effect in part.effects:
        if isinstance(effect, Choice) and not effect.by_die:
            return [str(number) for number in range(1, len(effect.options) + 1)]
    return [None]


def _siblings(move: Move) -> list[Move]:
    """The parts of its ability that its name could also mean, and itself."""
    namesakes = [other for other in move.moveset.moves if other.name == move.name and not other.ends_its_condition]
    if move.compiled.is_boost:
        return [other for other in namesakes if other.compiled.is_boost]
    return [other for other in namesakes if other.part.kind != "passive"]


def _forms(part: Part) -> list[str]:
    return [fold(effect.name) for effect in part.every_effect() if isinstance(effect, Give) and effect.who == "self"]
