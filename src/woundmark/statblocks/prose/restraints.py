"""Prices, limits and drawbacks in the words that are left. Without them a feature would be stronger than its text."""

import re

from woundmark.rules.model.parts import Part, Start
from woundmark.statblocks.prose.kinds import has_targets

# These match words as the grammar sees them, with a space between each two.
_PRICE = re.compile(r"\bcost (a|NUMBER) |\bto (do (so|this)|use this)\b|\brecharge\b")
_LIMIT = re.compile(
    r"\b(once|twice|time) (per|in a row)\b|\bat (once|most) \.|\bno more than\b|^not \w+ \."
    r"|\b(only|NUMBER)\b.{0,80} at a time\b|\bonly (work|happen|occur)\b|\bimmune to .{1,30} for the\b"
    r"|\b(only|cannot) (be used(?! against| to)|(use|do) this)\b"
)
# A sentence that says what it needs or may not do, or counts a stock that runs out.
_TERMS = re.compile(
    r"^((SELF|it|this) )?(need|require|cannot(?! be)|do not work)\b|^(must|not)\b|^(there|it|SELF) (must|have to) be\b"
    r"|^((SELF|it) (have|carrie) |\w+ : )?NUMBER (\w+ ){0,2}\.|\bNUMBER (use|charge|dose)\b|\benough (\w+ )?for\b"
)
_SPREAD = re.compile(r"\b(same|different|separate|another|new|second|each|both|neither)\b")
_HARM = (
    r"\b(?<!can )(mark|lose|die|cannot(?! be)|will not|can no longer|have disadvantage"
    r"|take [^.,]{0,30}(damage|penalty)|(be|become) (temporarily )?(COND|defeated|destroyed))\b"
)
_ITSELF = r"((^|[,:] |and |but |then )SELF|they (be )?both) ((also|then|must|immediately|have to) )*"
_HARMS_ITSELF = re.compile(rf"{_ITSELF}({_HARM}|COND)|\bdouble damage from\b")
# "When it takes damage" and "until it is defeated" do nothing to it.
_ASKS = re.compile(r"\b(when|if|until|unless|while|after|before|each time|next time|for each|equal to)\b[^,]*")
_WITHOUT_A_HIT = re.compile(r"^(either way|on a (miss|failure)|if (it|the attack) (miss|fail))\b|\bafterward\b")
_OTHERS = re.compile(r"\b(targets?|pcs?|creatures?|attacker|anyone|everyone)\b")


def sets_terms(sentence: list[str]) -> bool:
    return bool(_TERMS.search(" ".join(sentence)))


def restrains(words: list[str], parts: tuple[Part, ...]) -> bool:
    """Whether they may be what those parts cost, say how often or when they can be used, or harm their owner."""
    said = " ".join(words)
    stated = _ASKS.sub("", said).strip()
    if _PRICE.search(said) or _LIMIT.search(said) or _HARMS_ITSELF.search(stated):
        return True
    if _SPREAD.search(stated) and any(part.roll and part.roll.times for part in parts):
        return True  # several attacks are played against one target
    # A harm that names nobody else is its own, if it does nothing to others, or if its attack need not hit.
    is_alone = not any(has_targets(part) or any(isinstance(each, Start) for each in part.effects) for part in parts)
    needs_no_hit = _WITHOUT_A_HIT.search(said) and any(part.roll and not part.save for part in parts)
    return bool((is_alone or needs_no_hit) and re.search(_HARM, stated) and not _OTHERS.search(stated))
