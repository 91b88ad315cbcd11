"""The moves that a fighter could make, each with what it is worth and when it would be wasted."""

from __future__ import annotations

from collections.abc import Container
from typing import Final

from woundmark.odds.forecasting.positions import Area
from woundmark.odds.forecasting.value import Appraiser, Usage, Worth
from woundmark.rules import Creature
from woundmark.rules.engine import (
    HP,
    TRACKS,
    Boxes,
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
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Change, Choice, Give, Part, Start, Summon
from woundmark.rules.table import lacks_spellcast
from woundmark.text import fold

_MOST_SPENT: Final = 2  # of a variable price
_USUAL_DIE: Final = 3  # the face that a kept die is weighed at


class Candidate:
    """One way to use a move: with one of its options, if it has any. `whole` is the move before that is chosen."""

    def __init__(self, fight: Fight, appraiser: Appraiser, whole: Move, option: str | None = None) -> None:
        self.whole = whole
        self.option = option
        self.move = move = whole if option is None else with_options_chosen(fight, whole, option, whole.owner)
        self.label = label_of(whole)
        self.area = Area(whole)
        self.aims = move.compiled.aims
        self.harms = move.compiled.harms
        self.rolls = plan_of(move).is_action_roll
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
        self.is_tested = len(self.needs_eyes) < len(whole.compiled.tests)

        # The table has one `--option` for a command: for a choice, or to tell an ability's parts apart.
        siblings = _siblings(whole)
        self.is_standard = whole.origin == "standard"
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
        is_choosy = whole.compiled.tests or self.gives or self.forms or self.starts or self.summons or self.clears
        self.fits_any_enemy = self.harms and not is_choosy

        self._appraiser = appraiser
        self._worth: dict[tuple[Fighter | None, int], Worth] = {}
        self._best_boosts: dict[Moveset | None, list[Candidate]] = {}

    @property
    def spent_now(self) -> int:
        return least_spent(self.move) if self.move.cost.die else self.spent

    def worth(self, foe: Fighter | None = None, group: int = 1) -> Worth:
        key = (foe, group)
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


class Candidates:
    """Those of one fighter, with the stances and conditions that it has now."""

    def __init__(self, fight: Fight, appraiser: Appraiser, fighter: Fighter) -> None:
        moveset, setup = fighter.moveset, appraiser.setup
        every = []
        for move in moveset.moves:
            is_put_away = move.origin == "standard" and move is not moveset.standard
            if move.compiled.is_standing or is_put_away:
                continue
            if can_play(move.part, fighter.creature, fight.rules, setup.summons):
                every += [Candidate(fight, appraiser, move, option) for option in _options(move.part)]
        self.actions = [each for each in every if each.move.compiled.is_action]
        self.attacks = [each for each in self.actions if each.harms]
        self.standard = next((each for each in self.actions if each.whole is moveset.standard), None)
        self.supports = [each for each in self.actions if not each.harms and self._supports(each, setup.turns)]
        boosts = [each for each in every if each.move.compiled.is_boost and not each.move.compiled.is_for_allies]
        self.boosts = [each for each in boosts if not each.is_shadowed]
        self._responses = [each for each in every if not each.move.compiled.is_action]

        self.is_minion = fighter.creature.minion > 0
        # A pack with no ability for it still attacks as a group, as the table can with `--group`.
        self.groups_freely = self.is_minion and not any(each.as_group for each in self.actions)
        self.actions_a_turn = moveset.total(modifiers.RELENTLESS) or 1
        self.fear_to_act = moveset.total(modifiers.FEAR_TO_ACT)
        self.is_slow = moveset.has(modifiers.SLOW)
        self.is_helpless = moveset.has(modifiers.CANNOT_ACT)

        # What the tactics have worked out about it.
        self.ranked: dict[tuple[Moveset | None, int, int], list[tuple[Worth, Candidate]]] = {}
        self.urgency: dict[Moveset, float] = {}
        self.harm_by_fear: tuple[float, float] | None = None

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
        is_saved = part.per == "consumable" or (part.uses > 0 and could_heal)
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
    owner = move.owner
    return f"{owner.kind_name if owner.adversary else owner.name}: {move.name}"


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
