"""How long something lasts: "until they next act", "for the rest of the scene"."""

import re

from woundmark.rules.model.ends import ENDS
from woundmark.statblocks.prose.draft import SOURCE_MAJOR, Draft
from woundmark.statblocks.prose.grammar import SHARED, Pattern

SHARED["bearer"] = "they|it|the [WORD] (target|creature|pc)"
_NEXT = "({bearer} 's|their|the) next"
_SEEN = {
    "scene": "[the] (end of [the|this] scene|scene end)|the (rest|remainder) of the scene|the scene",
    "rest": f"({_NEXT}|{{bearer}} (take|finish|complete|finishes) a|a) [short] rest|{{bearer}} [next] (rest|rests)",
    "long rest": f"({_NEXT}|{{bearer}} (take|finish|complete|finishes) a|a) long rest",
    "healed": "{bearer} (clear [at least] (a|1|any) [or more] hp|clear hp|be healed)|healed",
    "acts": f"{{bearer}} [next] (act|take a action|be [next] spotlighted) [again|next]|[the end of|after] {_NEXT} "
    "(action|turn|spotlight)|next (spotlight|spotlighted)",
    "rolls": f"{_NEXT} [action] roll",
    "hope": f"({_NEXT}|{{bearer}} [next]) roll with hope",
    "fear": "(the next|a pc|a) roll with fear",
    "attacks": f"[after] {_NEXT} attack|{{bearer}} [next] (attack|make a attack) [again]",
    "hits": f"{_NEXT} successful attack|{{bearer}} make a successful attack",
    "hit": "{bearer} be hit",
    "damaged": "{bearer} [next] take [any] damage",
    "severe": "{bearer} take severe damage",
    "source falls": "~ (be defeated|die|mark their last hp)",
    "source severe": "~ take severe damage",
    SOURCE_MAJOR: "~ take major or more damage",
} | {
    f"{result} with {die}": f"{{bearer}} [next] (roll a {result}|{verb} [[on] a roll]) with {die}"
    for result, verb in (("success", "succeed"), ("failure", "fail"))
    for die in ("hope", "fear")
}
_PATTERNS = [(end, Pattern(f"({source}) END")) for end, source in _SEEN.items()]
_GOES_ON = re.compile(
    r"(?:, (?:and )?|and )(?=you |~ |(?:that|this|their next) attack |all |each |every|must |cant |deal "
    r"|on a (?:success|failure|hit|miss) |otherwise |(?:those|targets|anyone) (?:who|that) "
    r"|(?:\S+ ){0,3}(?<!by )(?:take|mark|lose|gain) (?:a |\d)"
    r"|(?:the target |they )?(?:be|become|have) (?:vuln|restr|disadv))"
)
_MORE = re.compile(r"\dd\d|\b(?:dis)?advantage |\b(?:when|each|if|half damage|which point) ")  # no mere end says these
_THEY_THEN_IT = re.compile(r"(?i)\bthe[ym]\b.*\buntil (?:the end of )?its?\b")


def ends(draft: Draft, *, own: bool = False) -> tuple[str, ...]:
    """Move past any ends. With `own`, the bearer is the creature itself."""
    if draft.take("[,] for (the (rest|remainder) of (the|this) scene|the scene)"):
        return ("scene",)
    start = draft.at
    if draft.take("[,] [dc NUM] {trait} [or {trait}] [roll|check] [[dc] NUM] to (escape|break free|end it) END"):
        return (draft.sentence.original(start, draft.at),)
    if not draft.take("[,] until"):
        return ()
    found = _GOES_ON.search(draft.words, draft.at)
    stop = found.start() if found else len(draft.words)
    result: list[str] = []
    start = unseen = draft.at
    for words in re.split(r"(?<= )or (?!more|less)", draft.words[start:stop]):
        end = _seen(words.replace("~", "it") if own else words) or (result and _seen("they " + words))
        if end and not own and words.startswith(("it ", "their ")) and _THEY_THEN_IT.search(draft.sentence.text):
            end = ""  # the bearer is "they", so "it" is the creature
        if end:
            result += [draft.sentence.original(unseen, start - len("or "))] * (unseen < start) + [end]
        start += len(words) + len("or ")
        unseen = start if end else unseen
    if unseen < stop:
        said = draft.sentence.original(unseen, stop)
        draft.now.unsure = draft.now.unsure or bool(_MORE.search(draft.words, unseen, stop))
        result.append(said + " (as the table sees it)" * (said in ENDS))
    draft.at = stop
    return tuple(dict.fromkeys(filter(None, result)))


def _seen(words: str) -> str:
    words = words.removesuffix(", ").removeprefix("the next-time ")
    first = words[: words.find(" ")]
    return next((end for end, pattern in _PATTERNS if first in pattern.firsts and pattern.match(words, 0)), "")
