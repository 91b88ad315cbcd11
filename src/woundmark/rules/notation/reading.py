"""Reading a line such as `Hamstring: costs 1 stress, attack, 3d4+10 direct phy, makes vulnerable until healed`."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import TRAITS, tidy
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Happening, Part, PartKind, Price, Reach, Roll, Save, Trigger
from woundmark.rules.model.sense import problem_of
from woundmark.rules.notation import effects
from woundmark.rules.notation.kinds import implied_kind
from woundmark.rules.notation.modifiers import FORMS, SHORTHANDS
from woundmark.rules.notation.phrases import RANGE, Phrases
from woundmark.text import clean, exactly, quoted, unknown, whole

_TRAIT = "|".join(TRAITS)
_SHOWN = {"+": "+1", "n": "1d6", "k": "6", "types": "TYPE", "severity": "major", "names": "NAME"}
EXAMPLES = [
    *get_args(PartKind), "when it hits", "may", "costs 1 stress", "costs 1 hope", "costs 1 fear", "once per rest",
    "spent on 8", "consumable", "only physical", "if target is vulnerable", "within melee", "attack", "standard attack",
    "spell", "+3 to hit", "aspect NAME", "2 targets", "all in close", "an ally", "agility reaction 14",
    "half on a success", *effects.EXAMPLES, *SHORTHANDS,
    *(re.sub(r"\{(.+?)\}", lambda found: _SHOWN.get(found[1], ""), forms[0]) for forms in FORMS.values()),
]  # fmt: skip


def split_name(line: str) -> tuple[str | None, str]:
    """The name is all before the last colon that is not in quotation marks."""
    for found in reversed(list(re.finditer(":", line))):
        if len(re.findall('["“”]', line[found.end() :])) % 2 == 0:
            return line[: found.start()].strip(), line[found.end() :]
    return None, line


def read_ability(rules: Rules, line: str, *, attack: bool = False) -> Ability:
    """With `attack`, its first part is one whether or not it says so."""
    name, clauses = split_name(clean(line, "An ability", limits.ABILITY_LINE))
    if name is None:
        raise BadInput(f'Write an ability as "Name: clauses", such as "Stone Skin: reduce 2", not {quoted(line)}.')
    reader = _Reader(rules, name := clean(name, "An ability's name"))
    parts = reader.parts(reader.phrases.flattened(clauses), attack)
    return Ability(name, parts, left=tuple(reader.left), on=all(part.kind != "stance" for part in parts))


def read_parts(rules: Rules, clauses: str) -> tuple[Part, ...]:
    return read_ability(rules, f"It: {clauses}").parts


def read_ends(rules: Rules, text: str) -> tuple[str, ...]:
    """A condition's ends, such as `healed or rest`."""
    reader = _Reader(rules, "")
    return reader.effects.ends(reader.phrases.flattened(clean(text, "An end", limits.LINE)))


class _Reader:
    def __init__(self, rules: Rules, name: str) -> None:
        self.name = name
        self.left: list[str] = []
        self.phrases = Phrases(rules)
        self.effects = effects.Effects(self.phrases, self.parts)

    def parts(self, text: str, attack: bool = False) -> tuple[Part, ...]:
        parts = []
        for place, clauses in enumerate(text.split("|")):
            draft, lefts = _Draft(), len(self.left)
            for clause in filter(None, map(str.strip, re.split("[,;]", clauses))):
                self._clause(draft, " ".join(clause.split()))
            if attack and not place:
                draft.roll = draft.roll or {"kind": "attack"}
            if (part := draft.part()) == Part("action") and len(self.left) > lefts:
                continue
            if problem := problem_of(part):
                raise BadInput(f"{quoted(self.name)} {problem}.")
            parts.append(part)
        return tuple(parts)

    def _clause(self, draft: "_Draft", clause: str) -> None:
        draft.clause = self.phrases.as_typed(clause)
        if found := re.fullmatch(r"left (\$\d+)", clause):
            self.left.append(clean(self.phrases.inside(found[1]), "What is left", limits.ABILITY_LINE))
        elif _timing(draft, clause) or _price(draft, clause) or _roll(draft, clause) or _reach(draft, clause):
            pass
        elif found := re.fullmatch(r"(only|against|on|if|unless) (.+)|(within .+)", clause):
            draft.tests += self.phrases.tests(found[2] or found[3], found[1] == "unless")
        elif read := self.effects.read(clause):
            draft.add(read)
        else:
            raise unknown("effect, limit or cost", draft.clause, EXAMPLES)


class _Draft:
    """A part's fields, as its clauses give them in any order."""

    def __init__(self) -> None:
        self.clause = ""
        self.fields: dict[str, Any] = {}
        self.price: dict[str, Any] = {}
        self.roll: dict[str, Any] = {}
        self.save: dict[str, Any] = {}
        self.reach: dict[str, Any] = {}
        self.tests: list[Any] = []
        self.effects: list[Any] = []

    def put(self, group: dict[str, Any], **values: Any) -> bool:
        for name, value in values.items():
            if value and group.setdefault(name, value) != value:
                raise self._repeat()
        return True

    def add(self, new: list[Any]) -> None:
        for effect in new:
            if hasattr(effect, "stat") and effect in self.effects:
                raise self._repeat()
        self.effects += new

    def part(self) -> Part:
        if "spent_on" in self.fields:
            self.fields.setdefault("uses", 1)
        reach = Reach(**self.reach | {"most": max(0, self.reach.get("most", 1))})
        part = Part(
            effects=tuple(self.effects),
            tests=tuple(self.tests),
            price=Price(**self.price),
            roll=Roll(**self.roll) if self.roll else None,
            save=Save(**self.save) if self.save else None,
            reach=reach,
            **self.fields,
        )
        return part if "kind" in self.fields else replace(part, kind=implied_kind(part))

    def _repeat(self) -> BadInput:
        return BadInput(f"{quoted(self.clause)} repeats something that the ability already says.")


def _timing(draft: _Draft, clause: str) -> bool:
    if clause in get_args(PartKind) and clause != "reaction":
        return draft.put(draft.fields, kind=clause)
    if found := re.fullmatch(r"when (it|an ally|an enemy|anyone|its source) (.+)", clause):
        trigger = Trigger(found[1], exactly(found[2], get_args(Happening), "trigger"))  # type: ignore[arg-type]
        return draft.put(draft.fields, trigger=trigger)
    if clause == "when told":  # a reaction to something that woundmark cannot see
        return draft.put(draft.fields, kind="reaction")
    return clause == "may" and draft.put(draft.fields, optional=True)


def _price(draft: _Draft, clause: str) -> bool:
    nouns = r"(stress|hope|fear|hp|token|(?:armor )?slot)s?"
    if found := re.fullmatch(rf"(?:(?:costs? )?(\d+)|costs? (an?|any)) {nouns}( on a success)?", clause):
        field = {"token": "tokens", "slot": "armor", "armor slot": "armor"}.get(found[3], found[3])
        count = whole(found[1] or "1", "A price", 1, 12)
        return draft.put(draft.price, **{field: count}, variable=found[2] == "any", on_success=bool(found[4]))
    if found := re.fullmatch(r"costs? a kept die( on a success)?", clause):
        return draft.put(draft.price, die=True, on_success=bool(found[1]))
    periods = "scene|rest|long rest|session"
    if found := re.fullmatch(rf"(once|twice|\d+)(?: times| uses?)? (?:per|a) ({periods})( on a success)?", clause):
        draft.put(draft.price, on_success=bool(found[3]))
        uses = whole({"once": "1", "twice": "2"}.get(found[1], found[1]), "The uses", 1, 12)
        return draft.put(draft.fields, uses=uses, per=found[2])
    if found := re.fullmatch(r"consumable(?: (\d+))?", clause):
        return draft.put(draft.fields, uses=whole(found[1] or "1", "The count", 1, 99), per="consumable")
    if found := re.fullmatch(r"spent on (?:an? )?(\d+)", clause):
        return draft.put(draft.fields, spent_on=whole(found[1], "The face", 1))
    return False


def _roll(draft: _Draft, clause: str) -> bool:
    kinds = "attack|standard attack|reaction attack|spell|roll"
    if found := re.fullmatch(rf"({kinds})(?: with ({_TRAIT}|spellcast))?(?: against (\d+))?", clause):
        difficulty = found[3] and whole(found[3], "A Difficulty", 1)
        return draft.put(draft.roll, kind=found[1], trait=found[2], difficulty=difficulty)
    if found := re.fullmatch(r"(.+) to hit|to hit (.+)", clause):
        return draft.put(draft.roll, to_hit=str(parse(found[1] or found[2])))
    if found := re.fullmatch(r"aspect ([^$&]+)", clause):
        return draft.put(draft.roll, aspect=clean(found[1], "An Aspect"))
    if clause == "bursts":
        return draft.put(draft.roll, bursts=True)
    if found := re.fullmatch(rf"(?:((?:{_TRAIT})(?:(?:/| or )(?:{_TRAIT}))*) )?reaction(?: roll(?! total))?(?: (.+))?", clause):
        draft.save.setdefault("traits", tuple(re.split("/| or ", found[1])) if found[1] else ())
        return draft.put(draft.save, difficulty=found[2] and tidy(found[2]))
    return clause == "half on a success" and draft.put(draft.save, half=True)


def _reach(draft: _Draft, clause: str) -> bool:
    who = r"(all|\d+|an?)(?: (targets?|all(?:y|ies)))?|(self)"
    found = re.fullmatch(rf"(?:{who})?( ?in (?:front|a line|a path))?(?:(?: ?in |^)({RANGE}))?", clause)
    if not found or (found[1] not in (None, "all") and not found[2]):
        return False
    count = found[1] or ""
    most = -1 if count == "all" else whole(count, "The targets", 1, limits.SCENE) if count.isdigit() else 0
    side = found[3] or ("allies" if (found[2] or "").startswith("all") else "")
    return draft.put(draft.reach, most=most, side=side, shaped=bool(found[4]), range=found[5])
