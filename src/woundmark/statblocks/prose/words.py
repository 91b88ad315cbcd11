"""A feature's text as sentences of plain words, with `~` for the creature itself and `@n` for another by name."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from woundmark import limits
from woundmark.statblocks.markup import plain
from woundmark.statblocks.prose.rewording import reword
from woundmark.statblocks.prose.vocabulary import ARRIVES, BRINGS, COMES, DETERMINERS, KNOWN, PLAIN, TERMS, word_set
from woundmark.text import printable

_SIGNS = str.maketrans("’‘“”−‑", "''\"\"--")
_SENTENCE_END = re.compile(r" (?:(?:(?<=[.!?] )|(?<=[.!?][\")”] ))(?<!\bvs\. )(?<!e\.g\. |i\.e\. )|[-•] (?=[A-Z]))")
_LOOSE_DICE = re.compile(r"[\d ](?:(?<=\d)(?: ?[-+–] | ?[dD] \d| [dD]\d|–)|(?<= )(?:[-+–] ?\d|d \d))")
_WORD = re.compile(
    r"[^\W\d_]{2,}(?:-[^\W\d_]+)*(?:'(?:t|re|ve)\b)?|[+-]?[0-9]*[dD][0-9]+(?:[+-][0-9]+[dD][0-9]+)*(?:[+-][0-9]+)?"
    r"|[^\W\d_](?:-[^\W\d_]+)*|@?[+-]?\d+|'s\b|(?<=s)'|[,:;—–/+=%→&]"
)
# Brackets that only remind the reader of a rule, or give an example.
_ASIDE = re.compile(
    r" ?\((?:for example|e\.g|such as|see |(?:they|it) can still use|combin|with no marked|round|prioriti"
    r"|prefer|(?:if [^()]*)?nothing happens)[^()]*\)",
    re.I,
)
_PRICE = re.compile(
    r"(?i)(?<=\w) \((costs?:? (?:a|\d) (?:fear|stress)|(?:spend )?(?:a|\d) fear|mark (?:a|\d) stress first)\)"
)
_AVERAGE = re.compile(r"\b\d{1,3} \((\d{1,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?)\)(?= (?:\w+ ){0,2}damage)")
_LABEL = re.compile(r"(?i)^(?:action|reaction|passive) ?[,:(] ?")
_CALL = re.compile(
    rf"(?i:\b(?:summon|call|spawn|split|replac|transform|rais|conjur"
    rf"|(?:turn|burst|break)s? into|divide|animat|(?P<arrives>{ARRIVES})))"
    rf"|(?P<comes>(?:\d|\b(?:[Aa]n?|[Tt]wo|[Tt]hree|[Ff]our)) (?:more )?(?:[A-Z][a-z]+ ){{1,3}}{COMES})"
    rf"|\b(?i:{BRINGS}) (?:[\dd+]+|two|three|four) (?:[A-Z][a-z]+ )?(?!Token|Count)[A-Z][a-z]+s\b"
)
# Looking for a word that could be such a name is far quicker than looking for a call.
_CAPITAL = re.compile(r" (?=[A-Z])(?:(?<![Tt]he )|(?<=with the |into the |mmon the |mons the ))[\w'-]+")
_NAME = re.compile(
    r"\b((?:[0-9]*d)?[0-9]+|[Aa]n?|(?i:one|two|three|four|five|six)|(?:number|pair) of|(?:with|into|ummons?) the"
    r"|ummons?|as many) "
    r"(?:more |additional |new )?([A-Z][\w'-]*(?::? (?:of (?:the )?)?[A-Z][\w'-]*){0,6})"
)
_PAIRS = {
    ("hit", "point"): "hp", ("hit", "points"): "hp", ("armor", "slot"): "slot", ("the", "you"): "you",
    ("melee", "range"): "melee", ("close", "range"): "close", ("far", "range"): "far", ("saving", "throw"): "save",
    ("close", "distance"): "close", ("this", "adversary"): "~", ("this", "creature"): "~", ("this", "monster"): "~",
    ("the", "monster"): "~", ("this", "thing"): "~", ("give", "up"): "lose", ("have", "to"): "must",
    ("the", "adversary"): "~", ("each", "time"): "when", ("every", "time"): "when",
    ("any", "time"): "when", ("party", "member"): "pc", ("party", "members"): "pcs", ("pc", "pc"): "pc",
    ("pc", "pcs"): "pcs", ("stress", "slot"): "stress", ("hp", "slot"): "hp", ("in", "addition"): ",",
    ("as", "long"): "while", ("so", "long"): "while", ("while", "as"): "while", ("first", "time"): "first-time",
    ("next", "time"): "next-time", ("this", "guy"): "~", ("the", "beast"): "~", ("the", "boss"): "~",
}  # fmt: skip
_TERMS = frozenset(" " + word for term in TERMS for word in (term.capitalize(), term.upper(), "PCs"))
_SECONDS = frozenset(second for _, second in _PAIRS)
_FEELINGS = word_set("fear hope stress")
_CHANGED = frozenset({*PLAIN, *_SECONDS, *_FEELINGS, "'s", "'"})
_CROWDS = word_set("pack swarm horde legion squad squadron mob gang band flock herd troop crew host colony")
_COUNTS = word_set("a with all extra gain lose spend mark clear any no many or")


class Sentence:
    """`words` has a space after each word. `capitals` are those that were written as names."""

    def __init__(self, text: str, own: frozenset[str]) -> None:
        self.text = text
        self.names: list[str] = []
        self.capitals: set[str] = set()
        self._source = self._tidied(text)
        self._places: list[int] = []
        self.list = self._plain(_WORD.findall(self._source), own)
        reword(self.list, self._places)
        self.words = " ".join(self.list) + " "

    def original(self, start: int, end: int) -> str:
        """What was written for a stretch of `words`."""
        first, last = self.words.count(" ", 0, start), self.words.count(" ", 0, end)
        spans = [found.span() for found in _WORD.finditer(self._source)]
        if first >= last:
            return ""
        stop = spans[self._places[last]][0] if last < len(self._places) else len(self._source)
        said = self._source[spans[self._places[first]][0] : stop]
        said = re.sub(r"@(\d+)", "", said).strip(" .,;:!(")
        return quotable(said if "(" in said else said.removesuffix(")"), limits.LINE // 2)

    def _tidied(self, text: str) -> str:
        text = text.translate(_SIGNS).replace("@", " ") if not text.isascii() or "@" in text else text
        text = _LABEL.sub("", text)
        if "(" in text:
            text = _AVERAGE.sub(r"\1", _ASIDE.sub("", text))
            if price := _PRICE.search(text):  # it is paid first, wherever it is written
                text = f"{price[1]}: {text[: price.start()]}{text[price.end() :]}"
        if ">" in text:
            text = re.sub("[-=]>", "→", text)
        if "+ " in text:
            text = re.sub(r"(?<![\w+])(\d+|[Mm]ajor)\+ (?=[^\W\d])", r"\1 or more ", text)
        if _LOOSE_DICE.search(text):
            text = re.sub(r"(?<=\d) ?[dD] ?(?=\d)|(?<= )d (?=\d)", "d", text)
            text = re.sub(r"([dD]\d+) ?([-+–]) ?(?=\d)", lambda found: found[1] + found[2].replace("–", "-"), text)
            text = re.sub(r"(?<=[a-z] )([-+]) (?=\d)", r"\1", text)
        if not _TERMS.issuperset(_CAPITAL.findall(text)) and (call := _CALL.search(text)):
            start = 0 if call["arrives"] or call["comes"] else call.start()
            text = text[:start] + _NAME.sub(self._set_aside, text[start:])
        return text

    def _set_aside(self, found: re.Match[str]) -> str:
        if all(PLAIN.get(word, (word,))[:1] and _is_term(word) for word in found[2].lower().split()):
            return found[0]
        self.names.append(re.sub(r"^(.+ .+) (?:Horde|Minions?)$", r"\1", found[2]))  # a role is no part of a name
        return f"{found[1]} @{len(self.names) - 1}"

    def _plain(self, written: list[str], own: frozenset[str]) -> list[str]:
        words: list[str] = []
        places, last = self._places, ""
        for place, each in enumerate(written):
            low = each.lower()
            if low == each and low not in _CHANGED and low not in own:  # as most words are
                words.append(last := low)
                places.append(place)
                continue
            if low in own and (named := _own_name(low, each, words, own)):
                if last == "the" and written[place + 1 : place + 2] in (["makes"], ["takes"], ["is"], ["has"]):
                    named = "~"
                if named == "~" and last in ("the", "this"):
                    words[-1] = last = named
                elif last not in ("~", "kin"):
                    words.append(last := named)
                    places.append(place)
                continue
            for word in PLAIN.get(low, (low,)):
                if word in _SECONDS and (pair := _PAIRS.get((last, word))):
                    words[-1] = last = pair
                    continue
                if low != each:
                    if place and written[place - 1] != ":" and word not in TERMS:
                        self.capitals.add(word)
                elif word in _FEELINGS and word != "stress" and last not in _COUNTS and not last[-1:].isdigit():
                    word = "feeling"
                elif word == "'s" and written[place - 1].lower() in ("it", "that", "he", "she", "who"):
                    word = "be"
                words.append(last := "'s" if word == "'" else word)
                places.append(place)
        return words


def _is_term(word: str) -> bool:
    return PLAIN.get(word, (word,))[0] in TERMS


def _own_name(low: str, written: str, before: list[str], own: frozenset[str]) -> str:
    """`~` if this word of the creature's name means the creature, and `kin` if it means others like it."""
    last = before[-1] if before else ""
    if last in ("~", "kin"):
        return last if low != written or (low not in TERMS and "=" + low in own and low not in PLAIN) else ""
    if low in TERMS or low in ("of", "and") or (low == written and last not in ("the", "this", "another")):
        return ""
    if "=" + low not in own:  # "the Wasps" of a Wasp Queen
        return "kin"
    if last in ("the", "this"):
        return "~"
    return "kin" if last in DETERMINERS or last in ("allied", "other") or last[:1].isdigit() else "~"


@lru_cache(maxsize=1)  # a creature's features come one after another
def own_words(creature: str) -> frozenset[str]:
    """The words that may name it or its kin. Those that can name the creature itself are there after `=` too."""
    words = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", creature.lower())) - {"the"}
    words |= {piece for word in words for piece in word.split("-")}
    words |= {word.removesuffix("s") for word in words}
    plurals = {form for word in words for form in (word + "s", word + "es", word[:-1] + "ves", word[:-1] + "ies")}
    plurals = {form for form in plurals if form not in KNOWN and form not in PLAIN}
    itself = words if _CROWDS.isdisjoint(words) else words | plurals
    return frozenset(words | plurals | {"=" + word for word in itself})


def sentences(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for sentence in _SENTENCE_END.split(plain(line)):
            if sentence := sentence.lstrip("-•> "):
                yield sentence


@lru_cache(maxsize=1024)  # the names of features come again and again
def quotable(text: str, most: int = limits.NAME) -> str:
    """Someone's words, as they can stand between quotation marks in an ability's line."""
    text = re.sub(r"[\"“”\u200b-\u200f\u2060\ufeff\xad]", "", printable(" ".join(text[: most * 2].split())))
    return " ".join(unicodedata.normalize("NFC", text)[:most].split()).strip("' ")
