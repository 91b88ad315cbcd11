"""Which of a creature's features in prose are applied, and what they add to its sheet."""

import re

from woundmark import limits
from woundmark.rules import Note, Ruleset
from woundmark.statblocks.sentences import HINTS, NO_SLOT_LEFT, Meaning, meaning
from woundmark.text import in_range

_TRAIT = re.compile(r"(?P<trait>minion|horde|relentless)\b ?\(?(?P<detail>[^()]*)\)?", re.IGNORECASE)
_DICE = re.compile(r"\b\d*d\d+(?: ?[-+] ?\d+)?")
# A name or a sentence that may set a condition on what follows it, and a sentence that may limit what came before.
_SETS_CONDITION = re.compile(
    r"\b(?:while|if|when|whenever|until|unless|once|after|during|as long as|spend|mark|uses|countdown|action)\b"
)
_LIMITS_EARLIER = re.compile(
    r"^(?:this|these|that|except|however|but|only)\b|\b(?:unless|no longer)\b"
    r"|\b(?:los(?:es?|t)|ends?|ignores?|removes?|negates?) (?:this|it|the)\b"
)
_LIMIT_REACH = 3  # sentences
_LONGEST_NAME = 70  # leaves room for a number within a feature's name


class Effects:
    """Reads one creature's notes, and collects what they add."""

    def __init__(self, creature: str, rules: Ruleset, *, armed: bool) -> None:
        """`armed` says that it has a standard attack, for a feature to change."""
        self.features: list[tuple[str, str]] = []  # names and clauses
        self.traits: dict[str, str] = {}
        self.attack: list[str] = []  # clauses
        self.in_part: list[str] = []  # the notes that are applied, and yet leave something to the GM
        self._creature, self._rules = creature, rules
        self._types = frozenset([*rules.types, *rules.abbreviations])
        self._changes_attack = armed and rules.has_armor_slots

    def read(self, notes: list[Note]) -> tuple[Note, ...]:
        """The notes, each marked as applied if nothing in it that bears on damage is left to the GM."""
        applied = [self._apply(note) for note in notes]
        for place, note in enumerate(notes):
            if note.name.casefold().startswith("group attack"):  # the rules give it to every Minion
                applied[place] = "minion" in self.traits
        return tuple(Note(n.name, n.text, True) if done else n for n, done in zip(notes, applied, strict=True))

    def _apply(self, note: Note) -> bool:
        heading = note.name.partition(" - ")[0]
        trait = _TRAIT.fullmatch(heading)
        if trait and self._apply_trait(trait["trait"].casefold(), trait["detail"].strip(), note.text):
            return True
        text = note.text.casefold()
        if not any(hint in text for hint in HINTS):
            return False
        # Brackets in a name hold a limit, such as (1/scene) or (Phase 2).
        if "(" in heading or _SETS_CONDITION.search(note.name.casefold()):
            return False
        sentences = [sentence.rstrip(".") for sentence in re.split(r"(?<=\.) ", text)]
        left = self._apply_sentences(heading, sentences)
        if len(left) == len(sentences):
            return False
        # However a sentence begins, gaining Fear changes no damage.
        rest = ". ".join(sentence for sentence in left if not sentence.endswith(", you gain a fear"))
        if Note(heading, rest).is_unapplied:
            self.in_part.append(heading)
            return False
        return True

    def _apply_trait(self, trait: str, detail: str, text: str) -> bool:
        if trait in self._rules.adversaries.lacks:
            return False
        if detail.isdecimal() or (trait == "horde" and _DICE.fullmatch(detail)):
            self.traits[trait] = detail
        elif trait == "horde" and "half or more" in text and (dice := _DICE.search(text)):
            self.traits[trait] = dice[0]
        return trait in self.traits

    def _apply_sentences(self, heading: str, sentences: list[str]) -> list[str]:
        """Returns those that were not applied."""
        left: list[str] = []
        for place, sentence in enumerate(sentences):
            if "destroys a slot" in self.attack and NO_SLOT_LEFT.fullmatch(sentence):
                continue
            found = meaning(sentence, self._creature, self._types, first=place == 0)
            following = sentences[place + 1 : place + 1 + _LIMIT_REACH]
            if found and not any(map(_LIMITS_EARLIER.search, following)) and self._add(heading, found):
                continue
            if _SETS_CONDITION.search(sentence):
                return left + sentences[place:]
            left.append(sentence)
        return left

    def _add(self, heading: str, found: Meaning) -> bool:
        if found.of == "feature":
            in_range(len(self.features) + 1, "The number of features to apply", 0, limits.FEATURES)
            name = heading[:_LONGEST_NAME]
            taken = sum(other.startswith(name) for other, _ in self.features)
            self.features.append((f"{name} {taken + 1}" if taken else name, found.clauses))
        elif not self._changes_attack:
            return False
        elif found.clauses not in self.attack:
            self.attack.append(found.clauses)
        return True
