"""Reading a feature's sentences in turn, so that every word ends up played, flavour or left.

What is left must never make the rest stronger than its text. So words that may limit what was read take all of it with
them, and a sentence that may hang on them is left too.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain, takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import Change, End, Modify, Part, Reach, Roll, Spotlight, Start, Summon, Trigger
from woundmark.statblocks.prose.conditions import STANDARD_CONDITIONS
from woundmark.statblocks.prose.draft import Draft, only_modifies
from woundmark.statblocks.prose.kinds import finished, has_targets
from woundmark.statblocks.prose.lowering import Passed, lower
from woundmark.statblocks.prose.resolving import Unread, require
from woundmark.statblocks.prose.restraints import restrains, sets_terms
from woundmark.statblocks.prose.tokens import quotable
from woundmark.statblocks.prose.tree import Phrase, Token, parse
from woundmark.statblocks.prose.vocabulary import (
    COSTS,
    ENDINGS,
    HARMS,
    HEDGES,
    LESSENS,
    LIMITS,
    OUTCOMES,
    REFERS,
    SCOPES,
)

Mark = Literal["played", "flavour", "left"]
_MOST_EFFECTS = 30  # each sentence looks over those before it, so this bounds its work
# In a description, these limit nothing.
_HARMLESS = frozenset(["long", "next", "last", "again", "without", "no", "not", "never", "but", "where"])
_TERMS = ((HEDGES | SCOPES | COSTS) - _HARMLESS - {"NUMBER", "until", "UNLIKE", "destroy"}) | {
    "number",
    "many",
    "spotlight",
}
_OTHERS = frozenset(
    ["target", "targets", "pc", "pcs", "ally", "allies", "creature", "creatures", "attacker", "DICE", "COND", "damage"]
)
_NAMING = frozenset(["make", "attack", "choose", "force", "a", "all", "each", "every", "everyone", "targets"])
_OTHERWISE = OUTCOMES | {"if", "who", "otherwise", "not", "wrong", "hope", "fear", "stress", "DICE"}
_DELAYS = frozenset(["next", "after", "end", "round", "turn", "than", "cannot"])  # of a summons, or its cap
_OTHER_DAMAGE = re.compile(
    r"instead of[^.]{0,30} damage|no damage|[0-9](?![^.]{0,20}(?:extra|additional|more|bonus))[^.]{0,30} damage"
)
_RANGE = re.compile(r"Melee|Close|Far")
_WHOM = re.compile(r"(?i)\b(all|each|every|two|three|[2-9])\b[^.]{0,30}\b(target|pc|creature|enem|foe)|everyone")
_A_PRICE = re.compile(r"\b(spend|cost|recharge|token)\b|(^|\. |can )mark (a|NUMBER) |NUMBER (fear|stress)")
_NEAR = 30  # words that are left, after which the text has gone on to something else
_MOST_CUTS = 3
_SAID_OF_ALL = OUTCOMES | {
    "per",
    "once",
    "twice",
    "either",
    "or",
}  # at the end of a sentence, these may be about all of it


class Span(NamedTuple):
    start: int
    end: int
    mark: Mark


def read(draft: Draft, sentences: list[list[Token]]) -> tuple[tuple[Part, ...], list[Span]]:
    """The parts, and a mark for every word."""
    spans: list[Span] = []
    unread: list[str] = []  # the words of the sentences left since the last that was read
    idle = 0  # the first of the spans that have led to no effect yet
    is_plain = True  # all of those were read as rules
    before_outcomes: tuple[Draft, list[Span]] | None = None  # as it was when it called for a roll
    prompts = len(list(takewhile(lambda tokens: tokens[-1].word == "?", reversed(sentences))))
    groups = _groups(sentences[: len(sentences) - prompts])
    for group in groups:
        tokens = [token for sentence in group for token in sentence]
        first: Phrase | None = None  # unless it hangs on what was left
        try:
            trees = [_tree(sentence) for sentence in group]
            require(not _hangs(draft, trees[0], unread))
            first = trees[0]
            after, passed = _lower_most(draft, trees)
            # A last sentence that leads to nothing is left, and may limit the rest like any other.
            require(group is not groups[-1] or after.is_under_way or not draft.has_effect)
        except Unread:
            words = _plain_words(tokens)
            if first and (cut := _up_to_its_roll(draft, first)):
                return _only_the_roll((cut[0], spans + _spans(group[0], cut[1])), sentences)
            if _limits_its_use(draft, words, is_next=not unread):
                return (), all_left(sentences)
            if _limits(draft, words, unread) or _is_the_other_outcome(draft, words, unread):
                return _only_the_roll(before_outcomes, sentences)
            if "tick" in words and (draft.countdown or _starts(draft)):
                return (), all_left(sentences)
            spans += all_left(group)
            unread += words
            continue
        if len(after.part.effects) + len(after.done) > _MOST_EFFECTS:
            return (), all_left(sentences)
        draft, unread = after, []
        spans += _spans(tokens, passed)
        is_rolled = (draft.part.save or draft.part.roll) and not draft.part.price.on_success
        if is_rolled and only_modifies(draft.part) and not (draft.done or draft.countdown):
            before_outcomes = copy(draft), list(spans)
        idle = len(spans) if draft.has_effect else idle
        is_plain = draft.has_effect or (is_plain and not passed)
    try:
        parts = _parts(_without_standard_damage(draft, spans), all(span.mark != "left" for span in spans), is_plain)
    except Unread:
        return (), all_left(sentences)
    buys_a_move = draft.part.price and parts and not _does_something(parts[-1])
    if not (draft.has_effect or buys_a_move):
        spans[idle:] = [span._replace(mark="left") for span in spans[idle:]]
    is_whole = all(span.mark != "left" for span in spans)
    if not (parts and is_whole) and not any(map(_does_something, parts)):
        return _only_the_roll(before_outcomes, sentences)
    # Questions at the end are prompts for the GM.
    return parts, spans + [span._replace(mark="flavour") for span in all_left(sentences[len(sentences) - prompts :])]


def stands_without(part: Part, text: str, spans: list[Span]) -> bool:
    """What is left must not say whom it is aimed at, and must say what comes of an attack that does nothing."""
    left = next((text[span.start : span.end] for span in spans if span.mark == "left"), "")
    if has_targets(part) and not (part.reach.range or part.trigger):
        played = max(span.start for span in spans if span.mark == "played")
        before = " ".join(text[span.start : span.end] for span in spans if span.mark == "left" and span.end <= played)
        if _WHOM.search(left) or (part.reach == Reach(0) and not part.tests and _RANGE.search(before)):
            return False
    is_bare = part.roll == Roll() and not part.save and only_modifies(part)
    return not (left and is_bare and spans[-1].mark == "played")


def leaves_a_restraint(parts: tuple[Part, ...], text: str, sentences: list[list[Token]], spans: list[Span]) -> bool:
    """Whether a price, a limit or a drawback is left. Words that a test quotes are not, since the table is asked."""
    quoted = [test.words[0] for part in parts for test in part.tests if test.kind == "eyes"]
    tokens = list(chain.from_iterable(sentences))
    starts = [token.start for token in tokens]
    unplayed = {span.start for span in spans if span.mark != "played"}
    return any(sets_terms(_plain_words(each)) for each in sentences if each[0].start in unplayed) or any(
        restrains(_plain_words(tokens[bisect_left(starts, start) : bisect_left(starts, end)]), parts)
        for start, end, mark in spans
        if mark == "left" and not any(quotable(text[start:end], limits.LINE).endswith(each) for each in quoted)
    )


def stopped_at(draft: Draft, sentences: list[list[Token]]) -> Sequence[Token]:
    """The first words that cannot be read, if any are to blame."""
    for group in _groups(sentences):
        trees: list[Phrase] = []
        draft.phrase = None
        try:
            trees = [_tree(sentence) for sentence in group]
            left = [phrase for phrase, mark in lower(draft, trees) if mark == "left"]
        except Unread:
            blamed = next((each for tree in trees for each in tree.every("Left", "Aside")), draft.phrase)
            return blamed.tokens if blamed else group[0]
        if left:
            return left[0].tokens
    return []


def _lower_most(draft: Draft, trees: list[Phrase]) -> tuple[Draft, Passed]:
    """All of the sentence if it can be, and otherwise as many of its first clauses as can."""
    for attempt in chain([trees], ([shorter] for shorter in _with_ends_left(trees[0]) if not trees[1:])):
        after = copy(draft)
        with suppress(Unread):
            passed = lower(after, attempt)
            require(_fit_together(after))
            # A shortened sentence must still add an effect.
            require(attempt is trees or len(after.part.effects) > len(draft.part.effects) or after.done != draft.done)
            require(not draft.needs_a_roll or after.part.roll or after.part.save or not after.has_effect)
            return after, passed
    require(not trees[1:])
    return _with_only_the_price(draft, trees[0])


def _with_only_the_price(draft: Draft, sentence: Phrase) -> tuple[Draft, Passed]:
    """In "spend a Fear to ...", the rest can be left if it sets no terms, and the next sentence calls for a roll."""
    place = next((place for place, each in enumerate(sentence.phrases) if each.kind == "Link"), 0)
    require(place and sentence.phrases[place].has("to") and not draft.has_effect)
    rest = _rest(sentence, place)
    require(not rest.mentions(_TERMS))
    after = copy(draft)
    passed = lower(after, [replace(sentence, phrases=sentence.phrases[:place])])
    require(after.part.price and not after.has_effect)
    after.has_left = after.needs_a_roll = True
    return after, [*passed, (rest, "left")]


def _up_to_its_roll(draft: Draft, sentence: Phrase) -> tuple[Draft, Passed] | None:
    """In "they must make an Agility Reaction Roll or ...", the roll can be played whatever comes of it."""
    phrases = sentence.phrases
    places = [place for place, each in enumerate(phrases[:-2]) if each.first("Attack", "Save")]
    if draft.has_effect or draft.done or not places or not phrases[places[0] + 1].has("or", ","):
        return None
    with suppress(Unread):
        require(phrases[places[0] + 1].kind == "Link")
        rest, after = _rest(sentence, places[0] + 1), copy(draft)
        require(
            not rest.mentions({"per", "once", "twice", "only", "reaction", "attack"}) and rest.words[0] not in HEDGES
        )
        passed = lower(after, [replace(sentence, phrases=phrases[: places[0] + 1])])
        require(only_modifies(after.part) and not after.countdown)
        return after, [*passed, (rest, "left")]
    return None


def _rest(sentence: Phrase, link: int) -> Phrase:
    tokens = [token for token in sentence.tokens if token.start >= sentence.phrases[link].tokens[-1].end]
    return Phrase("Left", tokens, [token.word for token in tokens], tokens, sentence.phrases[link + 1].every("Subject"))


def _with_ends_left(sentence: Phrase) -> Iterator[Phrase]:
    """The sentence with all after its last "and" left, then all after the one before, and so on."""
    links = [place for place, each in enumerate(sentence.phrases) if each.kind == "Link" and each.has("and", ",")]
    for place in reversed(links[-_MOST_CUTS:]):
        rest = _rest(sentence, place)
        if sentence.phrases[place].has("or", "but", "who") or rest.mentions(_SAID_OF_ALL):
            return
        yield replace(sentence, phrases=[*sentence.phrases[: place + 1], rest])


def _does_something(part: Part) -> bool:
    """A price for what follows a hit, when that was not read, does not."""
    return bool(part.effects or ((part.roll or part.save) and not part.price.on_success))


def _groups(sentences: list[list[Token]]) -> list[list[list[Token]]]:
    """The results of a die, as in "On a 5 or higher, ...", stand or fall with the sentence that rolls it."""
    groups: list[list[list[Token]]] = []
    for tokens in sentences:
        words = [token.word for token in tokens[:6]]
        is_a_result = words[0] == "on" and "NUMBER" in words and (OUTCOMES | {"hit"}).isdisjoint(words)
        if groups and (is_a_result or words[:4:3] == ["NUMBER", ":"]):
            groups[-1].append(tokens)
        else:
            groups.append([tokens])
    return groups


def _tree(tokens: list[Token]) -> Phrase:
    sentence = parse(tokens[:-1] if tokens[-1].word == "." else tokens)
    if sentence is None or tokens[-1].word == "?":
        raise Unread
    return sentence


def all_left(sentences: list[list[Token]]) -> list[Span]:
    return [Span(tokens[0].start, tokens[-1].end, "left") for tokens in sentences]


def _plain_words(tokens: list[Token]) -> list[str]:
    return [
        token.value.casefold().removesuffix("s") if token.word in ("WORD", "DOING") else token.word for token in tokens
    ]


def _spans(tokens: list[Token], passed: Passed) -> list[Span]:
    found, start = [], tokens[0].start
    for phrase, mark in sorted(passed, key=lambda each: each[0].tokens[0].start):
        first, last = phrase.tokens[0], phrase.tokens[-1]
        if first.start > start:
            found.append(Span(start, first.start, "played"))
        start = tokens[-1].end if last is tokens[-2:][0] and tokens[-1].word == "." else last.end
        found.append(Span(first.start, start, mark))
    return [*found, Span(start, tokens[-1].end, "played")] if start < tokens[-1].end else found


def _hangs(draft: Draft, sentence: Phrase, unread: list[str]) -> bool:
    """Whether it may depend on the sentences that were left before it."""
    if not unread:
        return False
    first, words = sentence.phrases[0], [token.word for token in sentence.tokens]
    if not draft.has_effect and words[0] not in ("mark", "spend") and _A_PRICE.search(" ".join(unread)):
        return True  # it would be played for nothing
    if draft.gives() and "NAME" not in unread and any(each.first("Escape") for each in sentence.phrases):
        return len(unread) > _NEAR  # a way out of what is played only ever weakens it
    if first.kind in ("When", "WhenNoComma") and first.has("while"):
        return not draft.gives()
    if first.kind in ("When", "WhenNoComma") and first.phrases[0].first("Triggers"):
        return False
    starts_anew = first.kind == "When" and first.has("when") and not sentence.mentions(REFERS | {"next"})
    harmless = _HARMLESS | {"cannot", "would"} if starts_anew and not draft.is_under_way else _HARMLESS
    if not ((SCOPES | HEDGES | {"kill", "defeat", "sacrifice"}) - harmless).isdisjoint(unread):
        return True
    is_an_outcome = first.kind == "Outcome" or (not OUTCOMES.isdisjoint(words[:4]) and "must" not in words[:4])
    if is_an_outcome and (draft.part.roll or draft.part.save):
        return not {"attack", "roll", "spend"}.isdisjoint(unread)
    has_range = "RANGE" in words or ("must" in words and "reaction" in words)
    names_its_targets = words[0] in _NAMING and has_range
    if names_its_targets and not draft.has_effect and not draft.done and (REFERS - {"this", "that"}).isdisjoint(words):
        return not (COSTS - {"NUMBER"}).isdisjoint(unread)
    if not (starts_anew or _HARMLESS.isdisjoint(unread)):
        return True
    is_fresh = words[0] in ("mark", "spend", "once", "SELF") or words[:2] in (["when", "SELF"], ["when", "a"])
    return not is_fresh or bool(draft) or not REFERS.isdisjoint(words)


def _limits(draft: Draft, words: list[str], unread: list[str]) -> bool:
    """Whether a sentence that is left may limit what has been read, or be the other half of it."""
    is_next = not unread
    if not (draft or draft.done or draft.countdown):
        return False
    if (draft.countdown or _starts(draft)) and "trigger" not in words:
        is_only_an_end = {"end", "ended"} & set(words) and "tick" not in words and "activate" not in words
        if "countdown" in words and "tick" not in words and not is_only_an_end:
            return True
        if {"tick", "countdown"} & set(words):
            return False
    # A condition that does something would go on doing it.
    binds = any((give.parts or give.name in STANDARD_CONDITIONS) and not give.until for give in draft.gives())
    if (binds and not ENDINGS.isdisjoint(words) and len(unread) < _NEAR) or _lessens(draft, words, unread):
        return True
    if _is_of_a_condition(draft, words):
        return False
    if not LIMITS.isdisjoint(words) and (is_next or ("SELF" in words and {"this", "only", "unless"} & set(words))):
        return True
    part = draft.part
    if is_next and part.effects and isinstance(part.effects[-1], Summon) and not _DELAYS.isdisjoint(words):
        return True
    if any(isinstance(each, Spotlight) for each in part.effects) and {"shared", "share", "combine"} & set(words):
        return "any" not in words[:2]  # they attack as a group, unless it is "if any attacks succeed"
    if (
        is_next
        and part.effects
        and only_modifies(part)
        and not (REFERS | OUTCOMES | {"damage", "it"}).isdisjoint(words)
    ):
        return True
    after_self = [words[place + 1 : place + 4] for place, word in enumerate(words) if word == "SELF"]
    is_a_drawback = any((HARMS - {"act"}).intersection(each) and each[0] != "can" for each in after_self)
    is_its_own = "SELF" in words[:3] or words[:2] in (["it", "'s"], ["the", "attack"])
    is_a_drawback |= is_its_own and "can" not in words and _OTHERS.isdisjoint(words)
    is_apart = words[0] == "when" or (words[0] == "if" and not part.roll)
    return is_a_drawback and is_next and not is_apart


def _lessens(draft: Draft, words: list[str], unread: list[str]) -> bool:
    """Such as "those behind the first take half"."""
    # With no roll, what comes straight after damage may be the way out of it.
    is_unrolled = draft.part.damage and not (draft.part.roll or draft.part.save or unread)
    if is_unrolled and not (_OTHERS.isdisjoint(words) and {"take", "remove", "armor"}.isdisjoint(words[:3])):
        return True
    is_unavoidable = has_targets(draft.part) and not (draft.part.roll or draft.part.save or draft.gives() or unread)
    if is_unavoidable and not _OTHERS.isdisjoint(words[:3]) and not {"not", "cannot", "no"}.isdisjoint(words):
        return True
    is_near = draft.has_effect and len(unread) < _NEAR and not _is_of_a_condition(draft, words)
    return is_near and not LESSENS.isdisjoint(words) and {"additional", "armor"}.isdisjoint(words)


def _limits_its_use(draft: Draft, words: list[str], is_next: bool) -> bool:
    """Such as "it can only do this at night". Then not even its roll is played."""
    if not (draft or draft.done or draft.countdown):
        return False
    is_denied = not {"not", "cannot", "no"}.isdisjoint(words)
    if "this" in words and ("feature" in words or (is_next and (is_denied or words[-2:] == ["this", "."]))):
        return not _is_of_a_condition(draft, words)
    is_barred = {"cannot", "only"} & set(words) and {"use", "used", "this", "do"} & set(words)
    is_barred_at_once = words[0] in ("only", "require") or "cost" in words[:3]
    return bool(is_barred or is_barred_at_once) and not _is_of_a_condition(draft, words)


def _is_of_a_condition(draft: Draft, words: list[str]) -> bool:
    """Whether it only says more of a condition that was given to a target, or of how that ends."""
    is_an_end = {"free", "escape", "condition"} & set(words) and {"instead", "immune", "if"}.isdisjoint(words)
    names_one = words[0] == "while" or not {"COND", "NAME"}.isdisjoint(words[:4])
    return any(give.who == "target" for give in draft.gives()) and bool(names_one or is_an_end)


def _is_the_other_outcome(draft: Draft, words: list[str], unread: list[str]) -> bool:
    """What a success and a failure do are played together, or not at all."""
    part = draft.part
    is_judged = any(test.kind == "eyes" for test in part.tests) and not (part.trigger or draft.is_a_state or unread)
    if is_judged and part.effects and not _OTHERWISE.isdisjoint(words) and not _is_of_a_condition(draft, words):
        return True  # "If they guess its name, ... If they guess wrong, ..."
    if (
        part.save
        and part.effects
        and {"succeed", "success"} & set(words[:4])
        and (words[0] != "on" or "roll" not in unread)
    ):
        return True
    return bool(
        not unread
        and "than" not in words[:8]
        and not OUTCOMES.isdisjoint(words[:6])
        and (part.save or part.roll)
        and part.effects
    )


def _only_the_roll(
    before_outcomes: tuple[Draft, list[Span]] | None, sentences: list[list[Token]]
) -> tuple[tuple[Part, ...], list[Span]]:
    """The price and the roll, with all that follows them left."""
    if before_outcomes:
        draft, spans = before_outcomes
        rest = [tokens for tokens in sentences if tokens[0].start >= spans[-1].end]
        with suppress(Unread):
            require(
                (rest or spans[-1].mark == "left")
                and not any(_limits_its_use(draft, _plain_words(tokens), is_next=False) for tokens in rest)
            )
            spans += all_left(rest)
            return _parts(_without_standard_damage(draft, spans), is_whole=False, is_plain=False), spans
    return (), all_left(sentences)


def _without_standard_damage(draft: Draft, spans: list[Span]) -> Draft:
    """If what is left may take the place of a standard attack's damage, the attack only rolls to hit."""
    part, left = draft.part, [draft.text[span.start : span.end] for span in spans if span.mark == "left"]
    if part.roll is None or part.roll.kind != "standard attack" or part.damage or not left:
        return draft
    require(not re.search(r"\b(half|halve|divide|split)", " ".join(left[:3])))
    if not _OTHER_DAMAGE.search(re.sub(r"(extra|additional|adds?|adding|plus) \S+|\w+ (Fear|Stress)", "", left[0])):
        return draft
    require(not any(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in part.modifiers))
    return replace(draft, part=replace(part, roll=replace(part.roll, kind="attack")))


def _starts(draft: Draft) -> bool:
    return any(isinstance(effect, Start) for part in (*draft.done, draft.part) for effect in part.effects)


def _fit_together(draft: Draft) -> bool:
    """While a stance is off, so are the ability's other parts. So it can have none but its own ends."""
    parts = draft.done + (finished(draft) if draft.has_effect and draft.done else ())
    others = [part for part in parts if part.effects != (End(),)]
    return len(others) < 2 or all(part.kind != "stance" for part in parts)


def _parts(draft: Draft, is_whole: bool, is_plain: bool) -> tuple[Part, ...]:
    """A price with no effect is played only if all that it buys is movement."""
    require(not draft.die and not (draft.needs_damage and draft.is_an_empty_attack))
    require(not (draft.needs_an_outcome and is_whole and draft.on is None))
    is_movement = draft.part.price and ((is_plain and draft.has_moved) or (is_whole and (is_plain or draft.has_moved)))
    says_nothing = draft.part.roll and only_modifies(draft.part)
    require(
        not (says_nothing and draft.on is not None and is_whole)
        or draft.has_moved
        or draft.part.modifiers
        or draft.part.price.on_success
    )
    has_no_hit = all(isinstance(each, Modify) or each.on in ("always", "on a miss") for each in draft.part.effects)
    is_unexplained = has_no_hit and is_whole and draft.on != "" and not draft.part.save
    changes_damage = any(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in draft.part.modifiers)
    if draft.is_an_empty_attack and (is_unexplained or changes_damage) and not draft.rolls_only:
        draft.make_standard()  # it says nothing of a hit, or only "it deals an extra 1d6 damage"
    parts = draft.done + (finished(draft) if draft.has_effect or is_movement else ())
    effects = [effect for part in parts for effect in part.effects]
    starts = sum(isinstance(effect, Start) for effect in effects)
    if draft.countdown and not starts and parts:
        require(is_whole)
        parts, starts = (Part("action", (draft.countdown,)), *parts), 1
    needs_one = any(part.trigger == Trigger("it", "ends its countdown") for part in parts)
    needs_one |= any(isinstance(effect, Change) and effect.reserve == "countdown" for effect in effects)
    # Whatever ticks or triggers a countdown needs just one to be started.
    require(starts <= 1 and (starts or not needs_one))
    # The roll that starts a countdown does not also tick it.
    if parts[1:] and parts[0].trigger and parts[0].trigger == parts[1].trigger and _only_ticks(parts[1]):
        parts = (parts[1], parts[0], *parts[2:])
    # An action that is played as "when told" would take no spotlight.
    require(not (draft.label == "action" and parts and parts[0].kind == "reaction" and not parts[0].trigger))
    # A group that was gathered must attack.
    require(all(part.roll for part in parts if Modify("group") in part.effects))
    return tuple(replace(part, optional=True) if _must_ask(part, is_whole) else part for part in parts)


def _only_ticks(part: Part) -> bool:
    return all(isinstance(effect, Change) and effect.reserve == "countdown" for effect in part.effects)


def _must_ask(part: Part, is_whole: bool) -> bool:
    """A reaction that is read in part is offered."""
    is_upkeep = _only_ticks(part) or all(isinstance(effect, Start | End) for effect in part.effects)
    return part.trigger is not None and not (is_whole or part.price or is_upkeep)
