"""Amounts and damage types: "1d4", "a number of … equal to twice the number of PCs", "direct magic damage"."""

from woundmark.rules.model.amounts import tidy
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.grammar import Grammar, Unread, is_number
from woundmark.statblocks.prose.vocabulary import KNOWN, TERMS

_READINGS = Grammar()
_FIXED = {"a": "1", "another": "1", "a pair of": "2", "that many": "that many", "that much": "that many", "all": "all"}


def count(words: str) -> str:
    words = words.removeprefix("up to ").removeprefix("+")
    return _FIXED.get(words) or tidy("1" + words if words[0] == "d" else words)


def reading(draft: Draft) -> str:
    """What follows "equal to"."""
    terms: list[str] = []
    while len(terms) < 3:
        times = draft.take("<two twice|double>|<half half>|<n NUM> times")
        draft.take("[the] [current|total] (number|amount) of|the ?(hp|pcs|stress)")
        if not draft.follow(_READINGS, terms):
            raise Unread
        if times:
            terms[-1] = "half " + terms[-1] if times["half"] else f"{times['n'] or 2} per {terms[-1]}"
        if not draft.take("+|plus"):
            break
    return tidy(" plus ".join(terms))


@_READINGS("<amount COUNT>")
def _plain(_: Draft, terms: list[str], amount: str) -> None:
    terms.append(count(amount))


@_READINGS("pcs [in the scene|in the party|present]")
def _characters(_: Draft, terms: list[str]) -> None:
    terms.append("characters")


@_READINGS("[the] <track hope|stress> [that] [the target|they] (lost|marked|lose|mark) [this way]")
def _as_many(draft: Draft, terms: list[str], track: str) -> bool:
    terms.append("that many")
    effects = draft.part.effects
    return bool(effects) and getattr(effects[-1], "reserve", "") == track and draft.part.reach.most == 1


@_READINGS(
    "hp [that] [the target|they|it] (marked|mark|lost|dealt) [by (the target|they|it)] "
    "[(from|by) (this|the|that) (attack|damage)] !(on|by ~)"
)
def _dealt(draft: Draft, terms: list[str]) -> bool:
    terms.append("hp dealt")
    return bool(draft.part.damage or draft.part.roll or draft.part.trigger)


@_READINGS(
    "<whose ~ 's|their|the target 's> [current] [number of] <state marked|unmarked|remaining> <track hp|stress>",
    "<state marked|unmarked> <track hp|stress> <whose ~|they|it> have",
    "<track hp|stress> <whose ~> have <state marked>",
    "<whose ~ 's|their|the target 's> [current] <track tier|level|proficiency|hope|(major|severe) threshold>",
)
def _sheet(draft: Draft, terms: list[str], whose: str, track: str, state: str = "") -> bool:
    theirs = whose[0] != "~" and ("target" in whose or draft.resolved(draft.now.subject, harm=True).kind != "self")
    state = {"": "", "marked": " marked"}.get(state, " left")
    terms.append("target " * theirs + track.removesuffix(" threshold") + state)
    return True


def kinds(draft: Draft) -> tuple[list[str], bool, bool] | None:
    """Move past "direct physical or magic damage": its types, whether it is direct, and whether one type is chosen."""
    start, rules = draft.at, draft.rules
    types: list[str] = []
    direct = either = False
    strange = ""
    for _ in range(8):
        before, word = draft.at, draft.skip()
        if word == "damage":
            if strange and not types:
                draft.notices.append(f'the {rules.game} game has no "{strange}" damage, so it has no type')
            return types, direct, either
        if word == "direct":
            direct = True
        elif rules.is_type(word):
            types += [kind for kind in rules.spelled(word) if kind not in types]
        elif types and word in ("and", "or", "/", ",") and (rules.is_type(draft.word) or draft.sees("(and|or) WORD")):
            either = either or word == "or"
            if not rules.is_type(draft.word) and word != ",":
                draft.at = before
                break
        elif not strange and _may_be_type(word) and draft.sees("[WORD] damage"):
            strange = word
        else:
            draft.at = before
            break
    if types or direct:
        return types, direct, either
    draft.at = start
    return None


def _may_be_type(word: str) -> bool:
    known = word in KNOWN or word in TERMS or word in ("more", "less", "extra", "standard", "full", "and", "to", "of")
    return word.isalpha() and (not known or word in ("physical", "magic")) and not is_number(word)


def defended(draft: Draft) -> tuple[str, ...]:
    """The types in "resistant to fire and cold damage"."""
    if draft.take("(all|any) [types of] damage [types]"):
        return ("all",)
    draft.take("both|all")
    notices = len(draft.notices)
    found = kinds(draft)
    if not found or found[1] or len(draft.notices) > notices or draft.take("and WORD damage"):
        del draft.notices[notices:]
        raise Unread
    return tuple(map(draft.rules.defense_type, found[0])) or ("all",)
