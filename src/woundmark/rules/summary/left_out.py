"""What can be known of an attack before it is rolled, and the names of what its summary leaves out."""

from collections.abc import Callable, Iterable, Sequence

from woundmark.rules.engine import Move, compile_amount, compile_tests, events, plan_of
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import SCENE, VITALS, Term
from woundmark.rules.model.modifiers import ROLLS_ON, Modifier
from woundmark.rules.model.parts import Give, Modify, Part, Test

_NOT_KNOWN_YET = (
    "hp dealt",
    "slots used",
    "slots destroyed",
    "roll total",
    "hope die",
    "fear die",
    "that many",
    "damage dealt",
)


def is_foreseen(tests: Sequence[Test], amount: str = "1", *, knows_target: bool = False) -> bool:
    """Whether these tests and this amount can be read before anything is rolled, with no scene around."""
    compiled, terms = compile_tests(tuple(tests)), _terms(tests, amount)
    reads_target = any(test.reads_target for test in compiled) or any(term.of_target for term in terms)
    if reads_target and not knows_target:
        return False
    if any(test.rolls_dice for test in compiled):
        return False
    return not any(term.stat in _NOT_KNOWN_YET or term.stat.endswith(SCENE) for term in terms)


def reads_wounds_of_target(tests: Sequence[Test], amount: str) -> bool:
    return any(term.of_target and term.stat in VITALS for term in _terms(tests, amount))


def any_modifier(parts: Iterable[Part], matters: Callable[[Modifier], bool]) -> bool:
    """Whether these parts, or the conditions that they give, hold a modifier that `matters`."""
    for effect in (effect for part in parts for effect in part.every_effect()):
        if isinstance(effect, Modify) and matters(effect.kind):
            return True
        if isinstance(effect, Give) and any_modifier(effect.parts, matters):
            return True
    return False


class Omissions:
    """Gathered while one move is summed up."""

    def __init__(self) -> None:
        self.abilities: list[str] = []  # the attacker's others
        self.remarks: list[str] = []  # on the move itself
        self.boosts: list[Move] = []  # those that are played with it

    def names(self, move: Move) -> tuple[str, ...]:
        remarks = _remarks_on(move) + self.remarks
        if any(ability.left for ability in move.moveset.creature.abilities if ability.name == move.name):
            remarks.append("what is only text")
        names = [f"{move.name} ({', '.join(dict.fromkeys(remarks))})"] if remarks else []
        names += self.abilities
        for boost in self.boosts:
            if boost.name not in names and (remarks := _remarks_on(boost)):
                names.append(f"{boost.name} ({', '.join(remarks)})")
        played = [boost.name for boost in self.boosts]
        names += [name for name in _others_that_could_count(move) if name not in played]
        return tuple(f"{move.owner.name}'s {name}" for name in dict.fromkeys(names))


def _terms(tests: Sequence[Test], amount: str) -> list[Term]:
    amounts = [amount, *(each for test in tests for each in test.amounts)]
    return [term for each in amounts for term in compile_amount(each).terms]


def _remarks_on(move: Move) -> list[str]:
    remarks = []
    if plan_of(move).effects:
        remarks.append("other effects")
    if move.compiled.attacks is not None:
        remarks.append("its further attacks")
    if move.modifies(ROLLS_ON):
        remarks.append("its further dice")
    if move.compiled.is_shared:
        remarks.append("sharing among several targets")
    if not move.cost.is_free:
        remarks.append("its price or limit")
    return remarks


def _others_that_could_count(move: Move) -> list[str]:
    moveset, automatic = move.moveset, plan_of(move).automatic_boosts
    counted = [move.part, *(boost.part for boost in automatic)]
    reactions = [reaction.name for event in events.DOINGS for reaction in moveset.own_reactions[event]]
    others = [ability for ability in moveset.creature.abilities if ability.name != move.name]
    boosts = [boost.name for boost in moveset.moves if boost.compiled.is_boost and boost not in automatic]
    return reactions + [ability.name for ability in others if _could_strengthen(ability, counted)] + boosts


def _could_strengthen(ability: Ability, counted: list[Part]) -> bool:
    """By its text, as a boost, as a stance that is off, or as an action before the attack."""
    if not (ability.on or ability.is_stance):
        return False
    idle = [part for part in ability.parts if not ability.on or part.kind not in ("passive", "stance", "defense")]
    idle = [part for part in idle if part not in counted and not part.damage and not part.is_attack]
    return bool(ability.left) or any_modifier(idle, lambda kind: kind.is_outgoing)
