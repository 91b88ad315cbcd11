"""Reading a line such as `Hamstring: costs 1 stress, attack, 3d4+10 direct phy, makes vulnerable until healed`."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import Part, Roll, Test
from woundmark.rules.model.validation import problem_of
from woundmark.rules.notation import effects
from woundmark.rules.notation.clauses import (
    KINDS,
    check_bare_price,
    check_one_price,
    joined,
    read_piece,
    with_use_timed,
)
from woundmark.rules.notation.kinds import implied_kind
from woundmark.rules.notation.mistakes import EXAMPLES, pointed
from woundmark.rules.notation.phrases import CONDITIONS, Phrases, check_spelling
from woundmark.text import clean, fold, quoted, unknown


def split_name(line: str) -> tuple[str | None, str]:
    """The name is all before the last colon that is not in quotation marks."""
    quoting = False
    for found in reversed(list(re.finditer('[:"“”]', line))):
        if found[0] != ":":
            quoting = not quoting
        elif not quoting:
            return line[: found.start()].strip(), line[found.end() :]
    return None, line


def read_ability(rules: Rules, line: str, *, attack: bool = False) -> Ability:
    """With `attack`, its first part is one whether or not it says so."""
    name, clauses = split_name(line := clean(line, "An ability", limits.ABILITY_LINE))
    if name is None:
        raise BadInput(f'Write an ability as "Name: clauses", such as "Stone Skin: reduce 2", not {quoted(line)}.')
    reader = _Reader(rules, name := clean(name, "An ability's name"))
    try:
        parts = reader.parts(reader.phrases.flattened(clauses), attack)
    except BadInput as error:
        if not reader.clause:
            raise
        raise pointed(rules, error, reader.clause, line, len(line) - len(clauses)) from None
    return Ability(name, parts, left=tuple(reader.left)).as_new()


def read_parts(rules: Rules, clauses: str) -> tuple[Part, ...]:
    return read_ability(rules, f"It: {clauses}").parts


def read_condition(rules: Rules, text: str, until: str | None = None) -> Condition:
    """`text` is a name, or a line that says what it does."""
    ends = () if until is None else read_ends(rules, until)
    if split_name(text)[0] is not None:
        line = read_ability(rules, text)
        name, parts = line.name, line.parts
    else:
        check_spelling(fold(text), CONDITIONS)
        name, parts = clean(text.strip('"“” '), "A condition"), ()
    return Condition(name.title() if name.islower() or fold(name) in CONDITIONS else name, ends, parts)


def read_types(rules: Rules, text: str) -> tuple[str, ...]:
    """Damage types that a defense names, such as `physical or magic`."""
    return Phrases(rules).defended_types(fold(clean(text, "A damage type", limits.LINE)))


def read_ends(rules: Rules, text: str) -> tuple[str, ...]:
    """A condition's ends, such as `healed or rest`."""
    reader = _Reader(rules, "")
    return reader.effects.ends(reader.phrases.flattened(clean(text, "An end", limits.LINE)))


class _Reader:
    def __init__(self, rules: Rules, name: str) -> None:
        self.name = name
        self.clause = ""  # the one that is being read, as it was typed
        self.left: list[str] = []
        self.phrases = Phrases(rules)
        self.effects = effects.Effects(self.phrases, self.parts)

    def parts(self, text: str, attack: bool = False) -> tuple[Part, ...]:
        parts, outer = [], self.clause
        for place, clauses in enumerate(text.split("|")):
            lefts = len(self.left)
            part = self._part(clauses, attack and not place)
            self.clause = outer
            if part == Part("action") and len(self.left) > lefts:
                continue
            if problem := problem_of(part):
                raise BadInput(f"{quoted(self.name)} {problem}.")
            if _awaits_a_missing_roll(part):
                raise BadInput(
                    f'{quoted(self.name)} has no reaction roll for "on a success" to follow. Add one, or leave those '
                    "words out: an effect follows a successful attack or spell by itself."
                )
            parts.append(part)
        return tuple(parts)

    def _part(self, clauses: str, attack: bool) -> Part:
        """Each clause is a piece of a part, and they come in any order."""
        part, kind = Part(), None
        pieces: list[Part] = []
        for clause in filter(None, (" ".join(text.split()) for text in re.split("[,;]", clauses))):
            self.clause = self.phrases.as_typed(clause)
            if found := re.fullmatch(r"left (\$\d+)", clause):
                self.left.append(clean(self.phrases.inside(found[1]), "What is left", limits.ABILITY_LINE))
            elif clause in KINDS:
                if kind not in (None, KINDS[clause]):
                    raise self._repeated()
                kind = KINDS[clause]
            else:
                check_bare_price(clause, part)
                pieces.append(self._piece(clause))
                both = joined(part, pieces[-1])
                if both is None:
                    raise self._repeated()
                check_one_price(pieces)
                part = both
        part = replace(part, roll=part.roll or (Roll() if attack else None), uses=part.uses or int(part.spent_on > 0))
        part = self._with_house_types(part)
        return with_use_timed(replace(part, kind=kind or implied_kind(part)))

    def _repeated(self) -> BadInput:
        return BadInput(f"{quoted(self.clause)} repeats something that the ability already says.")

    def _with_house_types(self, part: Part) -> Part:
        """A house type may be a test's word too, such as fear. In what eases or worsens a hit, it is the type."""
        types = set(self.phrases.rules.types)
        typed = [
            t for t in part.tests if t.kind in ("type", "result", "which") and not t.negated and {*t.words} <= types
        ]
        changes_a_hit = any(modifier.kind.whose is Whose.HIT_ON_IT for modifier in part.modifiers)
        if all(test.kind == "type" for test in typed) or not changes_a_hit:
            return part
        one = Test("type", tuple(word for test in typed for word in test.words))
        return replace(part, tests=(one, *(test for test in part.tests if test not in typed)))

    def _piece(self, clause: str) -> Part:
        if piece := read_piece(self.phrases, clause):
            return piece
        if found := re.fullmatch(r"(only|against|on|if|unless) (.+)|(within .+)", clause):
            return Part(tests=tuple(self.phrases.tests(found[2] or found[3], found[1] == "unless")))
        if read := self.effects.read(clause):
            return Part(effects=tuple(read))
        raise unknown("effect, limit or cost", self.clause, EXAMPLES)


def _awaits_a_missing_roll(part: Part) -> bool:
    """A boost may follow the reaction roll of the action that it joins. An action has only its own."""
    if part.save or part.kind not in ("action", "reaction"):
        return False
    return any(effect.on == "on a success" for effect in part.every_effect())
