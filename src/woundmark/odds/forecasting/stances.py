"""Which stances and forms are taken when a fight opens."""

from msgspec.structs import replace

from woundmark.dice import RandomDice
from woundmark.odds.forecasting.arena import Arena, is_free_stance
from woundmark.odds.forecasting.candidates import Candidate, can_play
from woundmark.odds.forecasting.setup import Setup
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.value import Appraiser, Usage
from woundmark.rules import Ability, Creature, Ruleset, Scene
from woundmark.rules.engine import Decider, Fighter, Move, plan_of
from woundmark.rules.model.modifiers import FORM
from woundmark.rules.sheets.presets import abilities_of, granted
from woundmark.rules.table import holder_named, moves_of, why_not

_LEAST_GAIN = 0.1  # in harm, for a stance to be worth its price


def best_stance(situation: Situation, fighter: Fighter, but: list[str]) -> str | None:
    """One that is free, or else the one that makes a character's attack best."""
    best, most_gain = None, _LEAST_GAIN
    for ability in fighter.creature.abilities:
        if not ability.is_stance or ability.on or ability.name in but:
            continue
        moves = moves_of(fighter, holder_named(fighter, ability.name))
        stance = next(move for move in moves if move.part.kind == "stance")
        if not _can_take(situation, stance):
            continue
        if is_free_stance(ability):
            return ability.name
        if stance.cost.has_price and not fighter.adversary:
            gain = _gain_from(situation, ability, stance, moves)
            if gain > most_gain:
                best, most_gain = ability.name, gain
    return best


def forms_to_learn(rules: Ruleset, setup: Setup) -> dict[int, tuple[Ability, ...]]:
    """For each character, by id, the best form that they are granted, if it is not on their sheet yet."""
    found = {}
    for hero in setup.scene.party:
        forms = _unlearnt_forms(rules, hero)
        if not (forms and hero.is_fighting):
            continue
        with_all = with_abilities(setup.scene, {hero.id: tuple(each for form in forms.values() for each in form)})
        trial = replace(setup, scene=with_all)
        situation = Situation(Arena(rules, trial, RandomDice(0), Decider()), Appraiser(rules, trial), "standard")
        situation.look()
        others = [each.name for each in hero.abilities if not each.modifier(FORM.name)]
        best = best_stance(situation, situation.by_id[hero.id], but=others)
        if best in forms:
            found[hero.id] = forms[best]
    return found


def with_abilities(scene: Scene, more: dict[int, tuple[Ability, ...]]) -> Scene:
    creatures = [replace(each, abilities=each.abilities + more.get(each.id, ())) for each in scene]
    return replace(scene, creatures=tuple(creatures))


def _unlearnt_forms(rules: Ruleset, hero: Creature) -> dict[str, tuple[Ability, ...]]:
    if any(each.on and each.modifier(FORM.name) for each in hero.abilities):
        return {}
    known = {each.name for each in hero.abilities}
    presets = {each.name: tuple(abilities_of(rules, each.name)) for each in granted(rules, hero)}
    return {name: form for name, form in presets.items() if name not in known and form[0].modifier(FORM.name)}


def _can_take(situation: Situation, stance: Move) -> bool:
    needs_a_word = stance.part.takes_option or stance.cost.is_variable or plan_of(stance).rolls_shared_amounts
    if needs_a_word or why_not(stance, 1):
        return False
    return can_play(stance.part, stance.owner.creature, situation.fight.rules, situation.appraiser.setup.summons)


def _gain_from(situation: Situation, ability: Ability, stance: Move, moves: list[Move]) -> float:
    """Over the standard attack. A form has an attack of its own."""
    standard = situation.candidates(stance.owner).standard
    if standard is None or not situation.will_pay(Candidate(situation.fight, situation.appraiser, stance)):
        return 0.0
    attack = next((Usage(move) for move in moves if move.part.is_attack), standard.usage)
    return situation.appraiser.worth(attack, stance=ability.name).harm - standard.worth().harm
