"""A feature's text as sentences of tokens: words in their plain form, numbers, dice and names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from woundmark import limits
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import RANGES, SEVERITIES
from woundmark.statblocks.prose.grammar import GRAMMAR
from woundmark.statblocks.prose.idioms import IDIOM_WORDS, plainly
from woundmark.statblocks.prose.tree import MOST_WORDS, Token
from woundmark.statblocks.prose.vocabulary import CONDITIONS, HEDGES, PLACES, RULE_WORDS, SYNONYMS
from woundmark.text import MINUS_SIGNS, printable

_SIGN = f"[+{re.escape(MINUS_SIGNS)}-]"
# In dice, a scan has letters for digits.
_SCANNED = str.maketrans({**dict.fromkeys(MINUS_SIGNS, "-"), "l": "1", "I": "1", "O": "0", " ": ""})
_LIMIT = r"\b(?:if|unless|only|when|while|until|must)\b"
_RULE = r"[0-9]|\b(?:[Aa]ttacks?|damage|Stress|Fear|Hope|HP|[Rr]olls?|Vulnerable|Restrained|Hidden|spotlight)\b"
_TOKEN = re.compile(
    rf"""
    (?P<example>\((?:such[ ]as|e\.g\.|for[ ](?:example|instance))(?:(?!{_LIMIT})[^()]){{1,200}}\)
        | \((?:combine[ ](?:the|this)[ ]damage|their[ ]choice)\)
        | ,[ ](?:potentially|possibly)[ ]causing[ ](?:it|the[ ]attack)[ ]to[ ]miss(?=\.)
        | ,[ ]such[ ]as[ ](?:(?!{_LIMIT}|{_RULE})[^.;:()]){{1,200}}(?=\.))
    | (?P<DICE>(?:[0-9lI]{{1,3}}[ ]?)?d[ ]?(?:[0-9l][0-9O]{{1,2}}|[0-9])
        (?:[ ]?{_SIGN}[ ]?[0-9l][0-9O]{{0,2}}(?![0-9d]))?)
    | (?P<word>(?i:very[ ](?:close|far)|hit[ ]points?|armou?r[ ]slots?|the[ ]gm)\b
        | (?:Stress|Fear|Hope|Vulnerable|Restrained|Hidden)  # run together
          (?=(?:to|and|as|or|by|if|on|for|from|in|when|while|until|before|instead|targets?|creatures?|condition)
          (?![a-z]))
        | (?:can|may|must|to|and|then|success|range)(?=(?:mark|spend)\b) | a(?=d[0-9]) | Restrain(?=the)
        | [A-Z][a-z]+ed(?=(?:targets?|when|and|character|by|under|inside)\b) | [A-Z][a-z]+(?=until\b)
        | (?:[A-Z]{{2,}}s?(?![a-z])|[A-Z]?[^\W\d_A-Z]+|[A-Z])(?:(?<=f[il])[ ][a-z]+)?  # split at a ligature
          (?:['’]?-[^\W\d_]+)*(?:['’](?:t|re)\b)?)
    | (?P<SIGNED>{_SIGN}(?:[0-9]{{0,3}}d)?[0-9]{{1,3}})
    | (?P<NUMBER>[0-9]+)
    | (?P<plus>(?<=[0-9])\+(?=[ ,:]))
    | ["“](?P<QUOTE>[^"“”]{{1,{limits.LINE}}})["”]
    | (?P<stop>[.;!?]+(?![0-9])|\n)
    | (?P<mark>['’]s\b|(?<=s)['’]|[^\s*_])
    """,
    re.VERBOSE,
)
_MARKS = {"(": "LPAREN", ")": "RPAREN", "/": "SLASH", "×": "TIMES", ",": ",", ":": ":", "&": "and", "—": ","}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_KINDS = {
    **{word: ("NUMBER", str(number)) for number, word in enumerate(_NUMBERS)},
    **{word + suffix: ("RANGE", word) for word in RANGES for suffix in ("", "-range")},
    **{word: ("TRAIT", word) for word in TRAITS},
    **{word: ("SEVERITY", word) for word in SEVERITIES},
    **{word: ("COND", word.title()) for word in ("vulnerable", "restrained", "hidden")},
    **dict.fromkeys(("hit point", "hit points"), ("hp", "")),
    **{f"{armor} {slot}": ("slot", "") for armor in ("armor", "armour") for slot in ("slot", "slots")},
    **{word: ("PLACE", word) for word in PLACES},
    "you": ("SELF", "you"),
    "the gm": ("GM", ""),
}
_TWO_WORDS = {
    "their": "they 's",
    "his": "they 's",
    "her": "they 's",
    "its": "it 's",
    "your": "SELF 's",
    "they're": "they be",
    "re-roll": "reroll",
    "you're": "SELF be",
    "isn't": "be not",
    "aren't": "be not",
    "doesn't": "do not",
    "don't": "do not",
    "hasn't": "have not",
    "haven't": "have not",
    "won't": "will not",
    "can't": "cannot",
    "thier": "they 's",
    "someone": "a creature",
    "somebody": "a creature",
    "whoever": "a creature who",
    "anytime": "any time",
    "everytime": "every time",
}
_TWO_WORDS |= {word.replace("'", ""): plain for word, plain in _TWO_WORDS.items()}
_READ = frozenset(re.findall(r"\b[a-z]+\b", re.sub(r"#.*", "", GRAMMAR)))
_KNOWN = _READ | HEDGES | RULE_WORDS | IDIOM_WORDS
_NO_RULE = _READ - RULE_WORDS - HEDGES
_MAY_BE_NAMES = {"WORD", "DOING"} | {word for word in _KNOWN - _READ - IDIOM_WORDS if word.isalpha() and word.islower()}
_INDEFINITE = frozenset(["a", "all", "another", "other", "each", "every", "any", "allied", "summon", "NUMBER", "DICE"])
_BEING = frozenset(["be", "become", "temporarily", "while", "fall", "transform", "they", "and", "or"])
_ADJECTIVES = frozenset(["blinding", "stunning", "paralyzing", "petrifying", "dying"])  # "a blinding light"
_PLURALS = {"pc": "pcs", "ally": "allies"}  # for "enemys"
_SMALL = frozenset(["of", "the", "in", "a", "and"])
_WHILE = re.compile(r"\. While ([a-z]{3,20}ed),")
_OUTCOME_INSIDE = re.compile(
    r" (?:, and|, while|, but|,|and|while|:) "
    r"(?=on (?:a )?(?:success|failure|fail|save|hit|miss) (?:, )?(?:the|they|deal|take|mark|lose|target|DICE) "
    r"|(?:success|failure|fail|pass|hit|miss) : "
    r"|(?<=and )if (?:they|the target) "
    r"(?:(?:mark|fail|succeed|be COND)\b[^,]* ,|(?:fail|succeed|pass) they|cannot|do not have any|have none) "
    r"|(?:those|targets|any|anyone|pcs|creatures) (?:who|that) (?:succeed|fail|pass) )"
)
_ROLL = re.compile(
    r"\b(?:attack|roll|lose) |^(?:on )?(?:a )?(?:success|failure|fail|hit) | (?:who|that) (?:succeed|fail|pass) "
)
_THE_NAME = re.compile(r"\b[Tt]he ([A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)?)")


def with_conditions_named(text: str) -> str:
    """With capitals for a condition that is given and then spoken of, as in "hex a PC. While hexed, ..."."""
    for name in _WHILE.findall(text)[:3]:
        stem = re.sub(r"(?:(?<=(.))\1)?ed$", "", name)
        if re.search(rf"\b{stem}(?:e?s?|.?ing) (?:an?|the|them|all) |(?:becomes?|is|are|be) {name}\b", text):
            text = re.sub(rf"\b{stem}(?=.?ed\b|(?:e?s?|.?ing) (?:an?|the|them|all) )", stem.title(), text)
    return text


def sentences(rules: Rules, creature: str, text: str) -> list[list[Token]]:
    """Each ends with its stop, if it has one."""
    found: list[list[Token]] = [[]]
    for match in _TOKEN.finditer(text):
        kind, (start, end), tokens = match.lastgroup, match.span(), found[-1]
        if kind == "word":
            for word, value in _words(match[0]):
                tokens.append(Token(word, value, start, end))
        elif kind == "stop":
            if tokens:
                tokens.append(Token("?" if "?" in match[0] else ".", "", start, end))
                found.append([])
        elif kind == "plus":  # "on a 4+"
            tokens += [Token("or", "", start, end), Token("more", "", start, end)]
        elif kind == "mark":
            tokens.append(Token("'s" if match[0][0] in "'’" else _MARKS.get(match[0], "SYMBOL"), "", start, end))
        elif kind == "QUOTE":
            tokens.append(Token(kind, quotable(match[kind], limits.LINE), start, end))
        elif kind and kind != "example":  # which adds no rule
            tokens.append(Token(kind, match[0].translate(_SCANNED), start, end))
    found = [piece for tokens in plainly(text, found) for piece in _at_outcomes(tokens)]
    own = _own_words(creature)
    said: set[str] = set()
    return [_with_things(said, _with_names(rules, own, text, tokens)) for tokens in found if tokens]


def _at_outcomes(tokens: list[Token]) -> list[list[Token]]:
    """In "make an attack, and on a success deal ...", the outcome starts a sentence of its own."""
    words = " ".join([token.word for token in tokens[:MOST_WORDS]])
    found = _OUTCOME_INSIDE.search(words)
    if not (found and _ROLL.search(words, 0, found.start() + 1)):
        return [tokens]
    end, start = (words.count(" ", 0, place) for place in (found.start() + 1, found.end()))
    return [tokens[:end], *_at_outcomes(tokens[start:])]


@lru_cache(maxsize=20_000)
def _words(printed: str) -> tuple[tuple[str, str], ...]:
    """What the grammar sees for a word, and its value."""
    word = re.sub("(?<=f[il]) ", "", printed.casefold().replace("’", "'"))
    if word in _TWO_WORDS:
        return tuple((each, "you" if each == "SELF" else "") for each in _TWO_WORDS[word].split())
    if word in _KINDS:
        return (_KINDS[word],)
    stem = word if word in _ADJECTIVES else word.removesuffix("ing")
    forms = [word, word.removesuffix("s"), word.removesuffix("es"), stem, f"{stem}e" if stem != word else word]
    for form in forms:
        if (plain := SYNONYMS.get(form, form)) in _KNOWN and (form == word or len(form) > 2):
            return ((_PLURALS.get(plain, plain) if form != word and word.endswith("s") else plain, printed),)
    if word.startswith("non-"):
        return (("UNLIKE", printed),)
    return (("DOING" if word.endswith(("ing", "ed")) else "WORD", printed),)


@lru_cache(maxsize=256)
def _own_words(creature: str) -> frozenset[str]:
    """With a full stop after its main noun: "hound." for a Bog Hound, and "swarm." for a Swarm of Rats."""
    words = re.findall(r"[^\W\d_]+(?:['’]?-[^\W\d_]+)*", creature.casefold())
    nouns = [word for word, after in pairwise([*words, "of"]) if after == "of"][:1]
    forms = frozenset(form for word in words for form in (word, word.removesuffix("s")))
    return forms | {f"{noun}." for noun in nouns}


def _with_names(rules: Rules, own: frozenset[str], text: str, tokens: list[Token]) -> list[Token]:
    """Finds the creature's own name, other names, and the game's types of damage."""
    found: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        may_be_own = token.word in ("the", "this") or text[token.start : token.end].casefold() in own
        if may_be_own and (end := _own_name_ends(own, text, tokens, place)):
            found.append(Token("SELF", "", token.start, tokens[end - 1].end))
            place = end
            continue
        if token.word in _MAY_BE_NAMES or (
            token.value.istitle() and _is_inside_a_name(found, tokens[place : place + 2])
        ):
            kind = token.value.casefold().replace("magical", "magic")
            is_first = not found or found[-1].word == ":"
            if rules.is_type(kind):
                token = Token("TYPE", rules.spelled(kind)[0], token.start, token.end)
            elif token.value[0].isupper() and (not is_first or (kind.endswith("ed") and _is_repeated(text, token))):
                token = Token("NAME", token.value, token.start, token.end)
            elif kind in CONDITIONS and (
                text.count(kind[1:], 0, limits.LINE) > 1 or (found and found[-1].word in _BEING)
            ):
                token = Token("NAME", kind.title(), token.start, token.end)
        elif token.value == "Marked" and found and found[-1].word in ("be", "become", "while", "temporarily", "a"):
            token = Token("NAME", token.value, token.start, token.end)
        elif token.word == "'s" and found and found[-1].word in ("it", "they") and found[-1].start != token.start:
            token = Token("be", "", token.start, token.end)
        found.append(token)
        place += 1
    return found


def _is_inside_a_name(before: list[Token], pair: list[Token]) -> bool:
    """Such as "Greater" in "a Greater Newt", which is otherwise a word of the grammar."""
    last = before[-1].word if before else ""
    if (last, pair[0].value) == ("NAME", "Spawn"):
        return True
    if pair[0].word in _NO_RULE and (last == "NAME" or (last in ("NUMBER", "DICE") and pair[0].value.endswith("s"))):
        return True  # "Bog Guards", "1d4 Guards"
    if not (before and pair[1:] and before[-1].word in ("a", "NUMBER", "DICE", "NAME")):
        return False
    return pair[0].word in _READ and pair[1].word == "WORD" and pair[1].value.istitle()


def _is_repeated(text: str, token: Token) -> bool:
    """Whether the text has it elsewhere with a capital, in some form: "Dizzied" and "Dizzy"."""
    return text.count(token.value[:4]) > 1


def _with_things(said: set[str], tokens: list[Token]) -> list[Token]:
    """ "The flames" is a THING once the text has spoken of a flame, so it brings in nothing new."""
    found: list[Token] = []
    for token in tokens:
        if token.word == "targets" and found and found[-1].word in ("SELF", "it"):  # a verb
            token = Token("target", token.value, token.start, token.end)
        elif token.word == "target" and [each.word for each in found[-2:]] == ["the", "DOING"]:
            stem = re.sub(r"(?:(?<=(.))\1)?ed$", "", found[-1].value.casefold())
            if not said.isdisjoint([stem, f"{stem}e"]):  # "pin them. The pinned target" picks out nobody new
                found.pop()
        elif token.word == "WORD":
            noun = token.value.casefold().removesuffix("s")
            if noun in said and found and found[-1].word in ("the", "that", "those"):
                token = Token("THING", noun, found.pop().start, token.end)
            said.add(noun)
        found.append(token)
    return found


def _own_name_ends(own: frozenset[str], text: str, tokens: list[Token], place: int) -> int:
    """Where the creature's name ends if it starts here, as "the Toad", "the toad" or "Grimble", and otherwise 0."""
    has_article = tokens[place].word in ("the", "this")
    start = end = place + has_article
    while end < len(tokens) and text[tokens[end].start : tokens[end].end].casefold() in own:
        end += 1
    while end > start and text[tokens[end - 1].start : tokens[end - 1].end].casefold() in _SMALL:
        end -= 1
    if end == start:
        following = tokens[start].value.casefold() if has_article and start < len(tokens) else ""
        return start + 1 if following == "adversary" or (following, tokens[place].word) == ("creature", "this") else 0
    is_capital = text[tokens[start].start].isupper()
    is_free = all(token.word in ("WORD", "DOING") for token in tokens[start:end])
    before = tokens[place - 1] if place else None
    if end < len(tokens) and tokens[end].word in ("WORD", "DOING") and tokens[end].value[0].isupper():
        is_a_verb = end + 1 < len(tokens) and tokens[end + 1].word in ("the", "they", "a")
        if not is_a_verb:
            return 0  # part of another name
    if has_article:
        is_its_noun = f"{text[tokens[end - 1].start : tokens[end - 1].end].casefold()}." in own
        return end if is_capital or (is_free and (is_its_noun or _is_subject(tokens, place))) else 0
    is_another = before is not None and (before.word in _INDEFINITE or before.value.casefold() in _INDEFINITE)
    is_inside_a_name = before is not None and place > 1 and before.word == "WORD" and before.value[0].isupper()
    is_name = is_capital and tokens[start].word in ("WORD", "DOING")
    return end if is_name and not (is_another or is_inside_a_name) else 0


def _is_subject(tokens: list[Token], place: int) -> bool:
    return place == 0 or tokens[place - 1].word in ("when", "if", "while", "until")


def called(creature: str, texts: Iterable[str]) -> str:
    """The creature's name, with the one that its features call it by if that is another: "the Serpent" for an adder."""
    own, uses = _own_words(creature), Counter[str]()
    for text in texts:
        names = {name for name in _THE_NAME.findall(text) if _words(name.split()[0])[0][0] in ("WORD", "DOING")}
        uses.update(sorted({name if own.isdisjoint(name.casefold().split()) else creature for name in names}))
    for name, count in uses.most_common(1):
        if count > max(1, uses[creature]):
            return f"{creature} {name}"
    return creature


def quotable(text: str, most: int = limits.NAME) -> str:
    """Someone's words, as they can stand between quotation marks in an ability's line."""
    text = re.sub(r"[\"“”*_\u200b-\u200f\u2060\ufeff\xad]", "", printable(" ".join(text[: most * 2].split())))
    return " ".join(unicodedata.normalize("NFC", text)[:most].split()).strip("' ")
