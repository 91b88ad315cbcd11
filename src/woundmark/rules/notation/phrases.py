"""The pieces that clauses share: quoted names, brackets, amounts, damage types and tests."""

import re
from collections.abc import Collection

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.model.amounts import TRAITS, tidy
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import EVERY_TYPE, RANGES, SEVERITIES, Test, TestKind
from woundmark.text import MINUS_SIGNS, clean, nearest, quoted, unknown

NAME = r"(?:\$\d+|[^\W\d][\w' -]*?)"
GROUP = r"&\d+"
RANGE = "|".join(RANGES)
RESULTS = ("success", "failure", "critical", "hope", "fear", "saved")
WHICH = ("this", "standard", "weapons", "attacks", "spells", "reactions", *TRAITS)
_PLAIN = str.maketrans({**dict.fromkeys(MINUS_SIGNS, "-"), "≥": ">=", "≤": "<=", "×": "x", "’": "'"})
_KNOWN: dict[TestKind, tuple[str, ...]] = {"severity": SEVERITIES, "result": RESULTS, "which": WHICH}
CONDITIONS = ("vulnerable", "restrained", "hidden")
_DEEPEST = 4


class Phrases:
    """A line with each quotation as `$n` and each bracket as `&n`, so that a pattern cannot reach inside them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._aside: list[str] = []

    def flattened(self, line: str) -> str:
        line = line.replace("“", '"').replace("”", '"')
        if line.count('"') % 2:
            raise BadInput(f"A quotation mark is never closed in {quoted(line)}.")
        if re.search(r"[$&]", re.sub(r'"[^"]*"', "", line)):
            raise BadInput(f"Put a name that holds $ or & in quotation marks: {quoted(line)}.")
        line = re.sub(r'"([^"]*)"', lambda found: self._set_aside("$", found), line)
        line = line.casefold().translate(_PLAIN)
        for _ in range(_DEEPEST):
            line = re.sub(r"\(([^()]*)\)", lambda found: self._set_aside("&", found), line)
        if line.count("(") != line.count(")"):
            raise BadInput("A bracket is never closed, or never opened.")
        if "(" in line:
            raise OverLimit(f"Brackets can be at most {_DEEPEST} deep.")
        return line

    def inside(self, mark: str) -> str:
        return self._aside[int(mark[1:])]

    def as_typed(self, text: str) -> str:
        def restored(found: re.Match[str]) -> str:
            inner = self.inside(found[0])
            return f"'{inner}'" if found[0][0] == "$" else f"({self.as_typed(inner)})"

        return re.sub(r"[$&]\d+", restored, text)

    def name(self, text: str) -> str:
        if not re.fullmatch(NAME, text):
            raise BadInput(f"Put the name {quoted(self.as_typed(text))} in quotation marks.")
        check_spelling(text, CONDITIONS)
        return clean(self.inside(text) if text[0] == "$" else " ".join(map(str.capitalize, text.split())))

    def names(self, text: str) -> tuple[str, ...]:
        return tuple(map(self.name, _alternatives(text)))

    def typed_amount(self, text: str) -> tuple[str, str, bool]:
        """An amount or a severity, the damage type after it, and whether it is direct."""
        words, kinds, direct = text.split(), list[str](), False
        while len(words) > 1 and (words[-1] in ("direct", "damage") or self._may_be_type(words)):
            if (word := words.pop()) == "direct":
                direct = True
            elif word != "damage":
                kinds.insert(0, word)
        amount = " ".join(words)
        return amount if amount in SEVERITIES else tidy(amount), self.type("/".join(kinds)), direct

    def type(self, text: str) -> str:
        return text and "/".join(self.rules.spelled(re.sub(r"/+", "/", text)))

    def defended_types(self, text: str) -> tuple[str, ...]:
        kinds = [kind.removesuffix(" damage") for kind in _alternatives(text)]
        return (EVERY_TYPE,) if kinds == [EVERY_TYPE] else tuple(map(self.rules.defense_type, kinds))

    def tests(self, text: str, negated: bool = False) -> list[Test]:
        """Mostly one. `physical/severe` is two, since both must hold."""
        if found := re.fullmatch(r"(.+?) ?([<>]=?|=) ?(.+)", text):
            return [Test("compare", (tidy(found[1]), found[2], tidy(found[3])), negated)]
        if found := re.fullmatch(r"(it|target) is (my )?(.+)", text):
            if found[1] == "it":
                return [Test("has", self.names(found[3]), negated)]
            return [Test("gave" if found[2] else "target has", self.names(found[3]), negated)]
        if found := re.fullmatch(rf"within ({RANGE})", text):
            return [Test("within", (found[1],), negated)]
        if text == "an ally is near":
            return [Test("eyes", (), negated)]
        if text == "bloodied":
            return [Test("compare", ("bloodied", "=", "1"), negated)]
        if found := re.fullmatch(r"(minor|major|severe) or (?:worse|greater|more)", text):
            return [Test("severity", SEVERITIES[SEVERITIES.index(found[1]) :], negated)]
        if re.fullmatch(r"\$\d+", text):
            return [Test("eyes", (clean(self.inside(text), "What the table must see", limits.LINE),), negated)]
        sorted_words: dict[TestKind, list[str]] = {}
        for word in _alternatives(text):
            kind, word = self._sorted(word)
            sorted_words.setdefault(kind, []).append(word)
        return [Test(kind, tuple(words), negated) for kind, words in sorted_words.items()]

    def _sorted(self, word: str) -> tuple[TestKind, str]:
        if word.startswith("using "):
            return "which", "using " + self.name(word.removeprefix("using "))
        for kind, known in _KNOWN.items():
            if word in known:
                return kind, word
        if not self.rules.is_type(word):
            raise unknown(
                "damage type or test", self.as_typed(word), [*self.rules.types, *SEVERITIES, *RESULTS, *WHICH]
            )
        return "type", self.rules.defense_type(word)

    def _may_be_type(self, words: list[str]) -> bool:
        """A known type, or any word straight after plain dice, so that a misspelt type is refused as a type."""
        last = words[-1]
        if last == "/" or all(self.rules.is_type(kind) for kind in last.strip("/").split("/")):
            return True
        before = " ".join(word for word in words[:-1] if word != "direct")
        return bool(re.fullmatch(r"[^\W\d]{3,}", last) and re.fullmatch(r"[-+\d dkhl]*\d", before)) and last != "tokens"

    def _set_aside(self, sign: str, found: re.Match[str]) -> str:
        self._aside.append(found[1])
        digit_follows = found.string[found.end() : found.end() + 1].isdigit()  # it would run into the mark's number
        return f"{sign}{len(self._aside) - 1}{' ' * digit_follows}"


def check_spelling(text: str, known: Collection[str], likeness: float = 0.85) -> None:
    """Where any words would do, a slip in one that woundmark plays would leave a mere reminder."""
    if text not in known and (near := nearest(text, known, likeness)):
        raise BadInput(f'Did you mean "{near}"? If {quoted(text)} is right, put it in quotation marks.')


def print_signed(amount: str) -> str:
    return amount if amount[0] == "-" else f"+{amount}"


def print_name(name: str) -> str:
    return name.lower() if name in map(str.title, CONDITIONS) else f'"{name}"'


def _alternatives(text: str) -> list[str]:
    return [word.strip() for word in re.split(r"/| or | and ", text)]
