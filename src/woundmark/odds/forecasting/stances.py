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
from woundmark.rules.model.modifiers import FORM, ONE_AT_A_TIME
from woundmark.rules.model.parts import Change, Part
from woundmark.rules.sheets.presets import abilities_of, granted
from woundmark.rules.table import holder_named, moves_of, why_not

_LEAST_GAIN = 0.1  # in harm, for a stance to be worth its price
_LEAST_GAIN_FOR_TOKENS = 0.01  # which are there to be spent on it


def best_stance(situation: Situation, fighter: Fighter, but: list[str]) -> str | None:
    """One that is free, or else the one that makes a character's attack best."""
    best, most_gain = None, 0.0
    for ability in fighter.creature.abilities:
        if not ability.is_stance or ability.on or ability.name in but or _would_end_another(fighter, ability):
            continue
        moves = moves_of(fighter, holder_named(fighter, ability.name))
        stance = next(move for move in moves if move.part.kind == "stance")
        if not _can_take(situation, stance):
            continue
        if is_free_stance(ability):
            return ability.name
        if stance.cost.has_price and not fighter.adversary:
            gain = _gain_from(situation, ability, stance, moves)
            if gain > max(most_gain, _LEAST_GAIN_FOR_TOKENS if stance.cost.tokens else _LEAST_GAIN):
                best, most_gain = ability.name, gain
    return best


def way_to_gain_tokens(fighter: Fighter) -> Move | None:
    """For one who has none of the tokens that their stances cost: an action that does nothing but give some."""
    stances = [part for ability in fighter.creature.abilities for part in ability.parts if part.kind == "stance"]
    wanted = {part.price.tokens_of for part in stances if not fighter.tokens.get(part.price.tokens_of)}
    for move in fighter.moveset.moves:
        if move.name in wanted and _only_gives_tokens(move.part) and not why_not(move, 1):
            return move
    return None


def forms_to_learn(rules: Ruleset, setup: Setup, stop_at: float) -> dict[int, tuple[Ability, ...]]:
    """For each character, by id, the best form that they are granted, if it is not on their sheet yet."""
    found = {}
    for hero in setup.scene.party:
        forms = _unlearnt_forms(rules, hero)
        if not (forms and hero.is_fighting):
            continue
        with_all = with_abilities(setup.scene, {hero.id: tuple(each for form in forms.values() for each in form)})
        trial = replace(setup, scene=with_all)
        appraiser = Appraiser(rules, trial, stop_at)
        situation = Situation(Arena(rules, trial, RandomDice(0), Decider()), appraiser, "standard")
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


def _would_end_another(fighter: Fighter, stance: Ability) -> bool:
    """The best was taken first, or the player chose it."""
    marks = [mark for kind in (FORM, ONE_AT_A_TIME) if (mark := stance.modifier(kind.name))]
    return any(other.on and other.modifier(mark.stat) == mark for mark in marks for other in fighter.creature.abilities)


def _only_gives_tokens(part: Part) -> bool:
    is_simple = part.kind == "action" and not (part.price or part.roll or part.takes_option)
    changes = [each for each in part.effects if isinstance(each, Change) and each.reserve == "tokens"]
    needs_only_eyes = all(test.kind == "eyes" for test in part.tests)
    return is_simple and needs_only_eyes and len(changes) == len(part.effects) and any(each.gain for each in changes)


def _can_take(situation: Situation, stance: Move) -> bool:
    needs_a_word = stance.part.takes_option or stance.cost.is_variable or plan_of(stance).rolls_shared_amounts
    if needs_a_word or why_not(stance, 1):
        return False
    return can_play(stance.part, stance.owner.creature, situation.fight.rules, situation.appraiser.setup.summons)


def _gain_from(situation: Situation, ability: Ability, stance: Move, moves: list[Move]) -> float:
    """Over the standard attack. A form has an attack of its own, and a stance that costs tokens may bring boosts."""
    standard = situation.candidates(stance.owner).standard
    if standard is None or not situation.will_pay(Candidate(situation.fight, situation.appraiser, stance)):
        return 0.0
    attack = next((Usage(move) for move in moves if move.part.is_attack), standard.usage)
    plain = situation.appraiser.worth(attack, stance=ability.name)
    boosts = [
        Usage(move) for move in moves if stance.cost.tokens and move.compiled.is_boost and not move.part.takes_option
    ]
    added = [situation.appraiser.worth(attack, boost=boost, stance=ability.name).net - plain.net for boost in boosts]
    return plain.harm + max([0.0, *added]) - standard.worth().harm
