"""Words that mean something else beside certain others, and shorthand, put as the grammar has them."""

import re

from woundmark import limits
from woundmark.statblocks.prose.tree import MOST_WORDS, Token

_PASSIVES = "hit|struck|attacked|damaged|knocked|pushed|pulled|thrown|dragged|COND|DOING"
# How a rule starts, after a trigger that has no comma.
_RULE = "SELF can (?:mark|spend)|(?:mark a stress|spend (?:a|NUMBER) fear) to|they (?:be COND|must)|start a countdown"
# Each is a pattern over a sentence's words, and the words that take the place of its group.
_IDIOMS = {
    r" (have to|need to) (?:make|mark|pass|succeed|spend|roll|take|lose) ": "must",
    rf" (gain) (?:{_PASSIVES}) (?!condition)": "be",
    r" (it 's) (?:a|in|not) ": "it be",
    r"^ (should) ": "if",
    r" (so) long as ": "as",
    r" (?:when|if|after) (hit) (?:by|,) ": "struck",  # "when hit by" is not "when it hits"
    r"(?:countdown|RPAREN) (?:, )?(?:who |that )?(go) down ": "tick",
    r" (it be|it 's|that 's) DICE ": "deal",
    r" if it (land) ": "hit",
    r" (?:success|failure) (mean) ": ":",
    r" (?:or|and) (else) ": "",
    r" (?:stress|hope|hp|damage|COND) (too|as well) \. ": "",
    r" SIGNED (?:bonus |penalty )?to (hit) ": "attack",
    r" have (lost) half ": "marked",
    r" (go down) , ": "die",
    r" (show up) ": "appear",
    r" (roll) (?:forward|over|across|through|toward|into|around) ": "WORD",
    r" to (turn) ": "transform",
    r" (?:a|the|'s|,|WORD) (long) (?:WORD|DOING|,) ": "WORD",
    r" (?:WORD|DOING) (round) (?:a|the|in|to|with) ": "WORD",
    r" of (moon|moonlight|sunlight|daylight|night|midnight|dawn|dusk) ": "WORD",
    rf"^ (?:when|if) (?!.* , )\S+ .+? (?<! and )(?<! or )(?<! can )(?<! must )(?<! to )()(?:{_RULE}) ": ",",
}
# Words of these that the grammar itself has no use for.
IDIOM_WORDS = frozenset(["need", "should", "go", "cost", "response", "mean", "else", "too", "well", "lost"])
_ANY_IDIOM = re.compile("|".join(_IDIOMS))
_PATTERNS = {re.compile(pattern): words.split() for pattern, words in _IDIOMS.items()}
_PRICE = re.compile(r"(cost (?:: )?|spend |mark )?(NUMBER |a )?(fear|stress) [.:]")
_SETTING = re.compile(r"(?i)(?:in (?:the )?(?:water|air|flight|fog|dark|darkness|shadows?|\w*light)|underwater),")
_RUNS_ON = re.compile(r"(?:, who|(?<=RPAREN )that) (?=tick )|, (?:but )?(?=(?:this )?only work )")
_HE = re.compile(r"(?i)he|she|him|his|her")
_THEY = re.compile(r"(?i)\b(?:they|them|their)\b")
_EITHER = re.compile(r"(?i)\b(?:he|his|him)(?: or |/)(?:she|her)\b|\bs/he\b")
_SOMEONE = frozenset(["pc", "target", "creature", "ally", "attacker", "anyone"])
_AFTER_HER = re.compile(r"[*_]*(?:[.,;:)]|$| (?:and|or|to|for|with|within|in|until|when|if|must|has|have|is|are)\b)")


def plainly(text: str, sentences: list[list[Token]]) -> list[list[Token]]:
    found: list[list[Token]] = []
    for tokens in _with_its_pronouns(text, sentences):
        tokens = _with_idioms(tokens)
        words = _words(tokens)
        if not found and (price := _PRICE.match(words)):  # "Cost: 2 Fear."
            verb = "spend" if price[3] == "fear" else "mark"
            found.append(_before(f"{verb} {'' if price[2] else 'a'}", tokens[(price[1] or "").count(" ") :], tokens[0]))
        elif not found and tokens and _SETTING.match(text, tokens[0].start):
            found.append(_before("while", tokens, tokens[0]))
        elif words.startswith(("effect : ", "response : ")) and found and _words(found[-1]).startswith("trigger : "):
            first, _, *trigger, _ = found.pop()
            when = "" if _words(trigger).startswith(("when ", "if ")) else "when"
            found.append(_before(when, trigger, first) + _before(",", tokens[2:], tokens[0]))
        elif cut := _RUNS_ON.search(words, 1):  # ", which ticks down when ..." is a sentence of its own
            found += [tokens[: words.count(" ", 0, cut.start())], tokens[words.count(" ", 0, cut.end()) :]]
        else:
            found.append(tokens)
    return found


def _before(words: str, tokens: list[Token], place: Token) -> list[Token]:
    """With words that the text leaves out."""
    return [*(Token(word, "", place.start, place.start) for word in words.split()), *tokens]


def _words(tokens: list[Token]) -> str:
    return " ".join([token.word for token in tokens[:MOST_WORDS]])


def _with_idioms(tokens: list[Token]) -> list[Token]:
    words = f" {_words(tokens)} "
    for pattern, plain in _PATTERNS.items() if _ANY_IDIOM.search(words) else ():
        for found in reversed(list(pattern.finditer(words))):
            start = words.count(" ", 1, found.start(1))
            end = start + len(found[1].split())
            first, last = tokens[start], tokens[end - 1]
            tokens[start:end] = [Token(word, first.value, first.start, max(first.start, last.end)) for word in plain]
        words = f" {_words(tokens)} "
    return tokens


def _with_its_pronouns(text: str, sentences: list[list[Token]]) -> list[list[Token]]:
    """ "She" is the creature, if nobody else has been spoken of or others are "they"."""
    is_sure = not _EITHER.search(text, 0, limits.LINE)
    is_set_apart = _THEY.search(text, 0, limits.LINE) is not None
    for tokens in sentences:
        for place, token in enumerate(tokens):
            if token.word in _SOMEONE:
                is_sure = is_sure and is_set_apart
            elif token.word == "they" and _HE.fullmatch(text, token.start, token.end):
                tokens[place] = Token("SELF" if is_sure else "they", token.value, token.start, token.end)
                if text[token.start : token.end] == "her" and _AFTER_HER.match(text, token.end):
                    del tokens[place + 1]  # she owns nothing here
    return sentences
