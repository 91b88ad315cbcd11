"""Parsing a sentence by the grammar, to a tree of phrases.

Each rule is an automaton, whose states are worked out when a sentence first needs them. Every parse is followed at
once, and no rule is tried twice at one place. The lightest parse wins; if two weigh the same, there is none.
Weights let any words be left at a cost, so a sentence has many parses, and an import must choose among them quickly.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from msgspec import Struct

from woundmark.statblocks.prose.grammar import GRAMMAR, WEIGHTS
from woundmark.statblocks.prose.vocabulary import WILDCARDS

MOST_WORDS = 90  # in a sentence, which bounds the work for each word
_END = ""


class Token(Struct, frozen=True, gc=False):
    word: str  # as the grammar sees it
    value: str  # a number's digits, or a name as it is printed
    start: int
    end: int


class Phrase(Struct, frozen=True):
    """`tokens` are all that it covers, and `words` those that none of its `phrases` does."""

    kind: str
    tokens: Sequence[Token]
    words: list[str]
    own: list[Token]
    phrases: "list[Phrase]"

    def has(self, *words: str) -> bool:
        return words[0] in self.words if len(words) == 1 else not frozenset(words).isdisjoint(self.words)

    def values(self, *words: str) -> list[str]:
        return [token.value for token in self.own if token.word in words]

    def value(self, *words: str) -> str:
        return next(iter(self.values(*words)), "")

    def every(self, *kinds: str) -> "list[Phrase]":
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def first(self, *kinds: str) -> "Phrase | None":
        for phrase in self.phrases:
            if phrase.kind in kinds:
                return phrase
        return None

    def joined(self, kind: str, goes_on: "Callable[[Phrase], bool]") -> "Phrase":
        """With each run of phrases of that kind as one."""
        found: list[Phrase] = []
        for phrase in self.phrases:
            if found and found[-1].kind == phrase.kind == kind and goes_on(phrase):
                start, end = found.pop().tokens[0].start, phrase.tokens[-1].end
                tokens = [token for token in self.tokens if start <= token.start < end]
                phrase = Phrase(kind, tokens, [token.word for token in tokens], tokens, [])
            found.append(phrase)
        return Phrase(self.kind, self.tokens, self.words, self.own, found)

    def mentions(self, words: Container[str]) -> bool:
        return any(token.word in words for token in self.tokens)


class Item(Struct, eq=False):
    """A piece of a rule: one of some `words`, another `rule`, or one of some `options`."""

    words: frozenset[str] = frozenset()
    rule: str = ""
    options: "Sequence[tuple[Item, ...]]" = ()


_Node = tuple[str, int, int, "tuple[_Node, ...]"]  # its rule, where it starts and ends, and the nodes inside it
_Key = TypeVar("_Key")
_Rest = tuple[Item, ...]  # what remains of a rule
_Path = tuple[int, tuple[_Node, ...], bool]  # its weight, its phrases, and whether another way weighs the same


@cache
def rules() -> dict[str, Item]:
    text = re.sub(r"#.*", "", GRAMMAR)
    _, *pieces = re.split(r"^(\w+) +=", text, flags=re.MULTILINE)
    bodies = (iter(re.findall(r"[][()|*+]|[^][()|*+\s]+", body)) for body in pieces[1::2])
    return dict(zip(pieces[::2], map(_options, bodies), strict=True))


def _options(symbols: Iterator[str]) -> Item:
    """Reads up to the end of a rule, or of a bracket."""
    options: list[_Rest] = [()]
    for symbol in symbols:
        if symbol in ")]":
            options += [()] if symbol == "]" else []
            break
        if symbol == "|":
            options.append(())
        elif symbol in "*+":
            *before, repeated = options[-1]
            more = Item()
            more.options = [(repeated, more), ()]
            options[-1] = (*before, more) if symbol == "*" else (*before, repeated, more)
        elif symbol in "([":
            inner = _options(symbols)
            options[-1] += (inner,)
        elif re.fullmatch(r"_\w+|[A-Z][a-z]\w*", symbol):
            options[-1] += (Item(rule=symbol),)
        else:
            options[-1] += (Item(frozenset(symbol.split("/"))),)
    return Item(options=options)


class _State:
    """A place in a rule: all that may remain of it."""

    def __init__(self, rests: frozenset[_Rest]) -> None:
        self.is_final = False
        self.moves: dict[str, tuple[_State | None, list[tuple[str, _State]]]] = {}
        self._by_word: dict[str, set[_Rest]] = {}
        self._by_rule: dict[str, set[_Rest]] = {}
        waiting, seen = list(rests), set(rests)
        while waiting:
            rest = waiting.pop()
            if not rest:
                self.is_final = True
                continue
            item, after = rest[0], rest[1:]
            for word in item.words:
                self._by_word.setdefault(word, set()).add(after)
            if item.rule[:1].isupper():
                self._by_rule.setdefault(item.rule, set()).add(after)
            else:
                options = rules()[item.rule].options if item.rule else item.options
                unseen = {option + after for option in options} - seen
                seen |= unseen
                waiting += unseen

    def move(self, word: str) -> "tuple[_State | None, list[tuple[str, _State]]]":
        """Where that word leads, and the rules that can start with it."""
        if word not in self.moves:
            rests = frozenset(rest for each in self._by_word.keys() & _matching(word) for rest in self._by_word[each])
            calls = [(rule, _state(frozenset(after))) for rule, after in self._by_rule.items() if _starts(rule, word)]
            self.moves[word] = (_state(rests) if rests else None, calls)
        return self.moves[word]


_state = cache(_State)


@cache
def _start(rule: str) -> _State:
    return _state(frozenset([(rules()[rule],)]))


@cache
def _starts(rule: str, word: str) -> bool:
    return any(_start(rule).move(word))


@cache
def _matching(word: str) -> set[str]:
    return {word, *(name for name, barred in WILDCARDS.items() if word not in barred and word != _END)}


def parse(tokens: Sequence[Token]) -> Phrase | None:
    if len(tokens) > MOST_WORDS:
        return None
    node = _parse(tuple([token.word for token in tokens]))
    return node and _phrase(node, tokens)


@lru_cache(maxsize=4_096)
def _parse(words: tuple[str, ...]) -> _Node | None:
    found = _ends("Sentence", 0, (*words, _END), {})
    if len(words) not in found:
        return None
    _, nodes, is_doubtful = found[len(words)]
    return None if is_doubtful else ("Sentence", 0, len(words), nodes)


def _ends(
    rule: str, start: int, words: tuple[str, ...], known: dict[tuple[str, int], dict[int, _Path]]
) -> dict[int, _Path]:
    """Each place where that rule can end, with its lightest way there."""
    found: dict[int, _Path] = {}
    first_weight, word_weight = WEIGHTS.get(rule, (0, 0))
    ahead: dict[int, dict[_State, _Path]] = {start: {_start(rule): (first_weight, (), False)}}
    while ahead:
        place = min(ahead)
        word = words[place]
        for state, path in ahead.pop(place).items():
            if state.is_final:
                _keep(found, place, path)
            weight, nodes, is_doubtful = path
            following, calls = state.moves.get(word) or state.move(word)
            if following:
                _keep(ahead.setdefault(place + 1, {}), following, (weight + word_weight, nodes, is_doubtful))
            for inner, after in calls:
                if (ends := known.get((inner, place))) is None:
                    ends = known[inner, place] = _ends(inner, place, words, known)
                for end, (more, inside, doubt) in ends.items():
                    if after.is_final or any(after.moves.get(words[end]) or after.move(words[end])):
                        longer = (*nodes, (inner, place, end, inside))
                        _keep(ahead.setdefault(end, {}), after, (weight + more, longer, is_doubtful or doubt))
    return found


def _keep(paths: dict[_Key, _Path], key: _Key, path: _Path) -> None:
    other = paths.get(key)
    if other is None or path[0] < other[0]:
        paths[key] = path
    elif path[0] == other[0] and path != other:
        paths[key] = (other[0], other[1], True)


def _phrase(node: _Node, tokens: Sequence[Token]) -> Phrase:
    own: list[Token] = []
    rule, start, end, nodes = node
    place = start
    for _, inner_start, inner_end, _ in nodes:
        own += tokens[place:inner_start]
        place = inner_end
    own += tokens[place:end]
    phrases = [_phrase(inner, tokens) for inner in nodes]
    return Phrase(rule.partition("_")[0], tokens[start:end], [token.word for token in own], own, phrases)
