"""What a feature's text does to damage. Only a whole, unconditional sentence about the creature itself counts."""

import re
from collections.abc import Iterator

from msgspec import Struct

from woundmark.rules import Note

_WHO = r"(?P<who>[\w'’: -]+?)"
_TYPES = r"(?P<types>\w+(?:(?:, | and | or |, and |/)\w+)*)"
_WHEN = rf"when(?:ever)? {_WHO} (?:takes?|marks? hp from|would take) (?:(?P<kind>\w+(?: or \w+)?) )?damage,"
_MORE_HP = r"(?:they|it) (?:must )?marks? (?P<hp>an|one|\d) (?:additional|extra) (?:hp|hit points?)"
_DEFENSES = {"resist": "resist", "immun": "immune", "vulnerab": "vulnerable"}
_PATTERNS = {
    "defense": rf"(?:{_WHO} (?:is|are|has|have) )?(?P<defense>resist|immun|vulnerab)\w+ to {_TYPES} damage",
    "reduce": rf"{_WHEN} reduce (?:it|the damage|that damage) by (?P<dice>\d*d\d+(?: ?\+ ?\d+)?|\d+)",
    "extra": rf"{_WHEN} {_MORE_HP}",
    "direct": rf"{_WHO}(?:['’]s?)? (?:standard )?attacks? deals? direct damage",
    "lose_slot": rf"when {_WHO} makes? a successful attack, the target must mark an armor slot "
    r"(?:without receiving|and gains? none of) its benefits?(?: \([^()]*\))?",
}
_SENTENCES = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
_HINTS = ("resist", "immun", "vulnerab", "reduce", "additional h", "extra h", "direct damage", "its benefit")
_NO_SLOT_LEFT = re.compile(rf"if they can['’]?(?:no)?t mark an armor slot, {_MORE_HP}")
# A sentence that may set a condition on those after it, and one that may limit those before it.
_OPENS_CONDITION = re.compile(r"\b(?:while|if|when|whenever|until|unless|once|after|during|spend|mark)\b")
_LIMITS_EARLIER = re.compile(r"^(?:this|these|that|except|however)\b|\blos(?:es?|t) (?:this|it|the)\b|\bunless\b")
_TRAIT = re.compile(r"(minion|horde|relentless)\b(?: ?\((.+?)\))?", re.IGNORECASE)
_LONGEST_SENTENCE = 300


class Applied(Struct):
    """What a creature's features add to its sheet."""

    effects: dict[str, str] = {}
    traits: dict[str, str] = {}
    attack: list[str] = []


def apply(note: Note, creature: str, types: frozenset[str], applied: Applied) -> Note:
    """Add what the note does to `applied`. It comes back marked as applied if nothing in it is left to the GM."""
    heading, _, kind = note.name.partition(" - ")
    if trait := _TRAIT.fullmatch(heading):
        return Note(note.name, note.text, _trait(trait[1].casefold(), trait[2] or "", note.text, applied))
    if heading.casefold() == "group attack":
        return Note(note.name, note.text, "minion" in applied.traits)
    text = note.text.casefold()
    if kind.casefold().startswith("action") or not any(hint in text for hint in _HINTS):
        return note
    sentences = [sentence.rstrip(".") for sentence in re.split(r"(?<=\.) ", text)]
    left, conditional = [], False
    for place, sentence in enumerate(sentences):
        free = not conditional and not any(map(_LIMITS_EARLIER.search, sentences[place + 1 : place + 4]))
        if free and (meaning := next(_meanings(sentence, creature, types, first=not place), None)):
            if meaning in ("direct", "destroys a slot"):
                applied.attack.append(meaning)
            else:
                taken = sum(name.startswith(heading[:70]) for name in applied.effects.values())
                applied.effects[meaning] = heading[:70] + f" {taken + 1}" * bool(taken)
        elif not ("destroys a slot" in applied.attack and _NO_SLOT_LEFT.fullmatch(sentence)):
            left.append(sentence)
            conditional = conditional or bool(_OPENS_CONDITION.search(sentence))
    whole = len(left) < len(sentences) and not Note(heading, ". ".join(left)).is_unapplied
    return Note(note.name, note.text, whole)


def _trait(trait: str, detail: str, text: str, applied: Applied) -> bool:
    if trait == "horde":
        found = re.fullmatch(r"\d*d\d+(?: ?[-+] ?\d+)?|\d+", detail) or re.search(r"\d*d\d+(?:[-+]\d+)?(?= )", text)
    else:
        found = re.fullmatch(r"\d+", detail)
    if found:
        applied.traits[trait] = found[0]
    return bool(found)


def _meanings(sentence: str, creature: str, types: frozenset[str], *, first: bool) -> Iterator[str]:
    """The sentence as the clauses of a feature or of an attack."""
    for kind, pattern in _SENTENCES.items() if len(sentence) < _LONGEST_SENTENCE else ():
        if not (found := pattern.fullmatch(sentence)) or not _is_itself(found["who"], creature, first):
            continue
        if kind == "defense":
            if (listed := re.split(r", and |, | and | or |/", found["types"])) == ["all"] or types >= set(listed):
                yield f"{_DEFENSES[found['defense']]} {'/'.join(listed)}"
        elif kind == "reduce":
            if (limit := _limit(found["kind"], types, severities=False)) is not None:
                yield f"reduce {found['dice']}{limit}"
        elif kind == "extra":
            if (limit := _limit(found["kind"], types, severities=True)) is not None:
                yield f"extra hp {found['hp'] if found['hp'].isdigit() else 1}{limit}"
        else:
            yield "direct" if kind == "direct" else "destroys a slot"


def _limit(words: str | None, types: frozenset[str], *, severities: bool) -> str | None:
    """The clause that limits an effect to this kind of damage, or None if there is no such kind."""
    if words in (None, "any"):
        return ""
    known = types | ({"minor", "major", "severe", "greater"} if severities else set())
    return f", only {words}" if words != "greater" and known.issuperset(str(words).split(" or ")) else None


def _is_itself(who: str | None, creature: str, first: bool) -> bool:
    """After the first sentence, a pronoun may mean someone else."""
    if who in (None, "they", "it", "its", "their"):
        return first
    words, own = (re.findall(r"\w+", text.casefold()) for text in (re.sub(r"['’]s?$", "", str(who)), creature))
    if words[:1] == ["this"] and words[1:] in (["adversary"], ["creature"]):
        return True
    stems = {word.removesuffix("s") for word in own} | {"the", "this"}
    return all(word.removesuffix("s") in stems for word in words) and bool(set(words) - {"the", "this"})
