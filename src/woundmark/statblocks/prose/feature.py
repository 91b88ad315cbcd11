"""A whole feature: what its name says, each of its sentences, and what its file states as data."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Modify, Part, Start, Stat
from woundmark.rules.model.sense import problem_of
from woundmark.rules.notation import print_parts
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose.draft import GM, SOURCE_MAJOR, Draft, Piece, ending
from woundmark.statblocks.prose.finishing import finish
from woundmark.statblocks.prose.sentences import Scan
from woundmark.statblocks.prose.vocabulary import KEPT
from woundmark.statblocks.prose.words import Sentence, own_words, quotable, sentences

_LONGEST = 700  # characters in a sentence that is worth trying
_CHANGES = re.compile(
    r"d\d|\b(?:(?:make|roll) (?:\S+ ){0,3}attack|reaction roll|(?:ty|th|se|ct|ce|ge) (?:save|check) |cant act|death move|attack (?:a|all|the|each) "
    r"|be defeated (?!,)|@|or die |tick |clear (?:a|all|any) (?:\S+ )?condition|per (?:scene|rest))"
)
_ARRIVES = re.compile(r" (?:appear|arrives?|emerges?|joins? the scene) ")
_NEGATES = re.compile(r"(?:cant|not|never) (?:use|be used|work|apply) ")
_TAKES_BACK = re.compile(
    r"^(?:except|however|but|only|this only) |\b(?:(?:lose|end|ignore|removes?|negates?) (?:this|it) |this (?:\S+ )?end "
    r"|not (?:work|apply) |no longer (?:applies|works) )"
)
# After one of these is left, the sentences that carry on from it cannot be trusted.
_LEADS = re.compile(r"\b(?:when|if|while|attack|roll|save|following|choose|spend|countdown|after|before|until) ")
_STANDS_ALONE = re.compile(r"(?:when|while|after|before|once per|~ (?:be|have|cant|'s)) ")
_CARRIES_ON = re.compile(r"on a |(?:\S+ ){1,2}(?:who|that) (?:fail|succeed)|targets ~ ")
# How a condition is shaken off is for the table's eyes.
_RELEASE = re.compile(
    r"\b(?:break free|breaks free|free themselves|freed|escape|lasts|be removed|be cleared|be ended|extinguish\w*"
    r"|(?:end|clear|remove) (?:the|this) (?:condition|effect)|at a time|can (?:\S+ ){1,3}with a (?:\S+ ){1,4}roll) "
)
_HARM = re.compile(
    r"\b(?:take|mark|lose|gain|spend) (?:a |\d|all )(?!target|action|successful)|disadvantage|be (?:vulnerable|restrained)|~ take|to ~ "
)
_WOUND = re.compile(r"~ take (?:major or more|severe) damage|deal (?:major(?: or more)?|severe) damage to ~ ")
_TRAITS: dict[str, tuple[Stat, re.Pattern[str]]] = {
    "minion": ("minion", re.compile(r"(?i)defeat|minion|any damage")),
    "relentless": ("actions", re.compile(r"(?i)spotlight|activat")),
}
_COUNTDOWN = re.compile(r"(?i)(?:long-term |progress )?countdown[^,]*")
_COST = re.compile(r"(?i)\b[0-9] (?:fear|stress)\b")
_USES = re.compile(r"(?i)\b(?:once|twice|[0-9]{1,2}) ?(?:per|/) ?(?:scene|session|(?:short |long )?rest)")
_SWITCHED = re.compile(r"(?i)^(?:while|when|if) |\((?:phase|while|when|if) (?!change)")
_NAMED = re.compile(r"(?i)(minion|relentless)\b[ (:]*([0-9]*)")


def read_feature(
    rules: Rules, creature: str, name: str, label: str, text: str, *, cost: str = "", uses: str = ""
) -> tuple[Ability, list[str]]:
    """The ability, and notices about it. `cost` and `uses` are as a file states them: "2 Fear", "1 per scene"."""
    own = own_words(creature)
    draft = Draft(rules, quotable(re.sub(r" ?\(.*", "", name[: limits.LINE])) or "Affected", text)
    said = list(sentences(text[: limits.PROSE]))
    if counted := _COUNTDOWN.search(label[: limits.LINE]):
        said.insert(0, counted[0])
    parts, told = _named(rules, name, said)
    left = _read(draft, told, own)
    pieces = [piece for piece in (*draft.now.done, draft.now.piece) if piece.sources]
    if not any(piece.part.effects for piece in pieces) and (horde := _horde(rules, name)) and text != horde:
        plain = read_feature(rules, creature, name, label, horde)[0]  # its name says enough
        return replace(plain, text=text), []
    more, failed = finish(pieces, is_action=bool(_SWITCHED.search(name) or label.lower().startswith("action")))
    parts += more
    if draft.now.countdown and not any(isinstance(effect, Start) for part in parts for effect in part.effects):
        if any(part.trigger and part.trigger.happening == "ends its countdown" for part in parts) and not (
            "action" in [part.kind for part in parts] or "ctivate" in text
        ):
            parts.insert(0, Part("action", (Start(*draft.now.countdown),)))  # nothing says when, so the GM does
        else:
            failed.append(draft.now.counting)
    heading = " ".join([name[: limits.LINE].partition("(")[2], label[: limits.LINE]])
    cost = cost or " and ".join(_COST.findall(heading))
    for data in filter(None, [cost and f"cost {cost}", uses or "".join(_USES.findall(heading)[:1])]):
        parts = _with_data(draft, parts, data, own)
    if len(text) > 300 and len(print_parts(tuple(parts))) > limits.ABILITY_LINE - limits.LINE - 2:
        parts, failed = [], said
    unplayed = {*left, *failed}
    kept = tuple(dict.fromkeys(sentence for sentence in said if sentence in unplayed))
    on = all(part.kind != "stance" for part in parts)
    ability = Ability(quotable(name, limits.LINE) or "Feature", tuple(parts), text, label, kept, on=on)
    return ability, list(dict.fromkeys(draft.notices))


def _horde(rules: Rules, name: str) -> str:
    """What a name such as "Horde (1d4+1)" stands for."""
    found = re.fullmatch(r"(?i)horde \(([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)\)", name) if name[:1] in "hH" else None
    said = found and f"When it is bloodied, its standard attack deals {found[1]} damage instead."
    return said if said and "horde" not in rules.adversaries.lacks else ""


def _named(rules: Rules, name: str, said: list[str]) -> tuple[list[Part], list[str]]:
    """What a name such as "Minion (3)" says, and the sentences that say more."""
    found = _NAMED.match(name)
    if not found or (trait := found[1].lower()) in rules.adversaries.lacks:
        return [], said
    stat, explains = _TRAITS[trait]
    written = re.search(r"(?i)every (\d{1,3}) damage", " ".join(said))
    number = written[1] if written else found[2].strip()
    if not re.fullmatch(r"[1-9][0-9]{0,2}", number):
        return [], said
    return [Part(effects=(Modify(stat, number),))], [each for each in said if not explains.search(each)]


def _read(draft: Draft, said: list[str], own: frozenset[str]) -> list[str]:
    """Read each sentence into the draft. Those that are returned change something, and are not played."""
    left, lost, astray = [], False, False
    for text in said:
        if text.endswith("?"):
            continue
        if text[-2:-1].isdigit() and re.search(
            r"(?:^|: )\d\.$", text[-4:]
        ):  # one of several moves, each with a roll of its own
            lost, astray = "all", True
        sentence = _enter(draft, text[:_LONGEST], own)
        words = sentence.words
        if not sentence.list:
            continue
        trusted = (
            not lost or (_STANDS_ALONE.match(words) and not astray) or (lost == "some" and _CARRIES_ON.match(words))
        )
        standing = draft.now.piece if draft.part.effects and not (draft.acts or draft.part.price) else None
        if standing and _TAKES_BACK.search(words) and not draft.sees("when ~|when they|when it"):
            left += [*standing.sources, text]  # it does not always hold, and nothing that woundmark sees says when
            draft.now.piece = Piece()
            continue
        if trusted and len(text) <= _LONGEST and Scan(draft).read():
            left += [text] * (
                draft.now.unsure and (draft.added > 0 or draft.paid or bool(draft.part.roll) or "ountdown" in text)
            )
            left += [text] * bool(sentence.capitals and _ARRIVES.search(words) and not draft.acts)
            left += [text] * (draft.doubt and not draft.added and not draft.paid and _NEGATES.search(words) is not None)
            lost = lost and not draft.fresh
            continue
        if draft.given() and _is_release(draft, words):
            continue
        rest = words[draft.at :]
        if len(text) > _LONGEST or not KEPT.isdisjoint(sentence.list) or _CHANGES.search(words):
            left.append(text)
            lost = (
                "all"
                if lost == "all" or (_LEADS.search(rest) and not (draft.part.save and "this roll" in rest))
                else "some"
            )
        elif _LEADS.search(rest):
            lost = "all"
        astray = astray or "following" in rest or text.endswith(":") or "spend " in rest
    return left + [draft.now.rolled] * bool(draft.now.rolled)


def _is_release(draft: Draft, words: str) -> bool:
    """Whether the sentence only says how a condition ends. What woundmark can see of that is added to its ends."""
    wound = _WOUND.search(words)
    if not _RELEASE.search(words) or _HARM.search(_WOUND.sub("", words)):
        return False
    for give in draft.given() if wound else ():
        draft.regive(give, ending(give, SOURCE_MAJOR if "major" in wound[0] else "source severe"))  # type: ignore[index]
    return True


def _enter(draft: Draft, text: str, own: frozenset[str]) -> Sentence:
    """Forget what held only for the sentence before."""
    draft.sentence = sentence = Sentence(text, own)
    draft.words, draft.at, draft.added = sentence.words, 0, 0
    draft.doubt = draft.paid = False
    now = draft.now
    draft.fresh = not now.piece.sources
    now.guards, now.scope, now.until, now.instead = (), (), (), None
    now.each = now.per_wound = now.optional = now.unsure = now.of_attacks = now.this_attack = now.next_attack = False
    if not draft.sees("they|it|their|while|if|when|on"):
        now.last, now.subject = now.subject, GM
        if draft.part.save and now.branch:
            now.branch = "always"
    return sentence


def _with_data(draft: Draft, parts: list[Part], data: str, own: frozenset[str]) -> list[Part]:
    """A price or a limit that the file states apart from the text. If they disagree, the text wins."""
    stated = Draft(draft.rules, draft.name, data)
    _enter(stated, data[: limits.LINE], own)
    if not (Scan(stated).read() and stated.is_blank and (stated.part.price or stated.part.uses)):
        draft.notices.append(f'"{quotable(data)}" was not understood')
        return parts
    price, uses, per = stated.part.price, stated.part.uses, stated.part.per
    written = [replace(part.price, on_success=False) if price else part.uses for part in parts]
    if any(written):
        if (price or uses) not in written:
            draft.notices.append(f'its text disagrees with "{quotable(data)}" in the file, and the text is played')
        return parts
    first = parts[0] if parts else Part("action")
    first = replace(first, price=price) if price else replace(first, uses=uses, per=per)
    if first.kind == "passive":
        first = replace(first, kind=implied_kind(first))
    if problem_of(first) or not (parts or price):
        draft.notices += [f'"{quotable(data)}" in the file is not played'] * bool(parts)
        return parts
    return [first, *parts[1:]]
