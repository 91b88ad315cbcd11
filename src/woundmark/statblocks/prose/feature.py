"""A whole feature: what its name says, what its sentences say, and what its file states as data."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.amounts import tidy
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Change, Damage, Modify, Part, Period, Price
from woundmark.rules.model.validation import problem_of
from woundmark.rules.notation import print_parts
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose import coverage
from woundmark.statblocks.prose.coverage import Span
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.resolving import BLOODIED, STANDARD
from woundmark.statblocks.prose.tokens import quotable, sentences, with_conditions_named
from woundmark.statblocks.prose.tree import Token

_TRAIT = re.compile(r"(?i)(minion|relentless)\b[ (:]*([1-9][0-9]{0,2})(?![0-9\ue000-\uf8ff])")  # a PDF's digits
_UNNUMBERED = re.compile(r"(?i)(minion): .{0,300}?every ([1-9][0-9]{0,2}) damage")
_HORDE = re.compile(r"(?i)(horde) \(((?:[1-9][0-9]?)?d[1-9][0-9]?(?: ?[-+] ?[0-9]{1,3})?)\)")
# Words by which a sentence restates each, and those by which it says more.
_RESTATES = {
    "minion": re.compile(r"(?i)defeat|minion|any damage"),
    "relentless": re.compile(r"(?i)spotlight|activat|as usual"),
    "horde": re.compile(r"(?i)half|bloodied|instead|fewer|less"),
}
_EVERY = re.compile(r"every ([0-9]+) damage")
_SAYS_MORE = re.compile(r"(?i)\b(only|unless|except|until|while|but)\b")
_COUNTDOWN = re.compile(r"(?i)[\w -]*countdown[^,]*")
_COST = re.compile(r"(?i)\b([0-9]{1,2}) (fear|stress|hope)\b")
_USES = re.compile(r"(?i)\b(once|twice|[0-9]{1,2}) ?(?:per|/) ?(?:short )?(scene|session|rest|long rest)")
_UNCOUNTED = re.compile(r"(?i)(?:per |/ ?)(?:day|round|turn)|daily")
_PERIODS: dict[str, Period] = {"scene": "scene", "session": "session", "rest": "rest", "long rest": "long rest"}
_LIMITING = re.compile(r"(?i)^(while|when|if) |\(.*\b(phase [0-9]|while|when|if|only|recharge|per|once)\b|[0-9]/")


def read_feature(
    rules: Rules, creature: str, name: str, label: str, text: str, *, cost: str = "", uses: str = ""
) -> tuple[Ability, list[str]]:
    """The ability, and notices about it. `cost` and `uses` are as a file states them: "2 Fear", "1 per scene"."""
    parts, spans = _read(rules, creature, name, label, text)
    heading = f"{label} {name.partition('(')[2]}"
    parts, notices = _with_data(parts, cost or heading, uses or heading, text)
    left = tuple(dict.fromkeys(text[span.start : span.end] for span in spans if span.mark == "left"))
    if not parts:
        left = (text or name,)
    on = all(part.kind != "stance" for part in parts)
    return Ability(quotable(name, limits.LINE) or "Feature", parts, text, label, left, on=on), notices


def stopped_at(rules: Rules, creature: str, label: str, text: str) -> str:
    """The first words of a feature that the grammar cannot read, for someone who is rewording it."""
    draft = Draft(with_conditions_named(text), "Feature", _kind(label))
    tokens = coverage.stopped_at(draft, sentences(rules, creature, draft.text))
    return quotable(text[tokens[0].start : tokens[-1].end], limits.LINE) if tokens else ""


def _kind(label: str) -> str:
    return next((kind for kind in ("reaction", "action", "passive") if kind in label.lower()), "")


def _read(rules: Rules, creature: str, name: str, label: str, text: str) -> tuple[tuple[Part, ...], list[Span]]:
    text = with_conditions_named(text)
    said = sentences(rules, creature, text)
    trait = _TRAIT.match(name) or _HORDE.fullmatch(name) or _UNNUMBERED.match(f"{name.partition(' (')[0]}: {text}")
    if trait and trait[1].lower() not in rules.adversaries.lacks:
        return _trait(trait[1].lower(), trait[2], text, said)
    heading = [tokens for found in _COUNTDOWN.findall(label[: limits.LINE]) for tokens in sentences(rules, "", found)]
    own = quotable(name.partition("(")[0]) or "Feature"
    parts, spans = coverage.read(Draft(text, own, _kind(label)), heading[:1] + said)
    is_too_long = len(text) > limits.LINE and len(f"{name}: {print_parts(parts)}") > limits.ABILITY_LINE
    is_heading_left = bool(heading) and spans[0].mark == "left"
    if (
        is_too_long
        or is_heading_left
        or _LIMITING.search(_USES.sub("", name[: limits.LINE]))
        or not all(coverage.stands_without(part, text, spans) for part in parts)
        or (parts and coverage.leaves_a_restraint(parts, text, said, spans))
        or not _suit(rules, parts)
    ):
        return (), coverage.all_left(said)
    return parts, spans[len(heading[:1]) :]


def _suit(rules: Rules, parts: tuple[Part, ...]) -> bool:
    """Whether the game has such damage, and Fear."""
    effects = [effect for part in parts for effect in part.every_effect()]
    types = [effect.type for effect in effects if isinstance(effect, Damage)]
    types += [word for effect in effects if isinstance(effect, Modify) for word in effect.words]
    needs_fear = any(part.price.fear for part in parts)
    needs_fear |= any(isinstance(effect, Change) and effect.reserve == "fear" for effect in effects)
    is_mixed = any("/" in kind for kind in types)
    return (rules.mixed_types or not is_mixed) and (rules.most_fear > 0 or not needs_fear)


def _trait(trait: str, number: str, text: str, said: list[list[Token]]) -> tuple[tuple[Part, ...], list[Span]]:
    """Minion, Horde and Relentless are read from the name, whatever restates them."""
    spans = []
    for tokens in said:
        start, end = tokens[0].start, tokens[-1].end
        restates = _RESTATES[trait].search(text, start, end) and not _SAYS_MORE.search(text, start, end)
        differs = trait == "minion" and set(_EVERY.findall(text, start, end)) - {number}
        spans.append(Span(start, end, "played" if restates and not differs else "left"))
    if trait == "horde":
        dice = [place for tokens in said[:1] for place, token in enumerate(tokens) if token.word == "DICE"]
        types = tuple(token.value for token in said[0][dice[0] + 1 :][:1] if token.word == "TYPE") if dice else ()
        instead = Modify("instead", tidy(number), types)
        return (Part(effects=(instead,), tests=(STANDARD, BLOODIED)),), spans
    return (Part(effects=(Modify("minion" if trait == "minion" else "actions", number),)),), spans


def _with_data(parts: tuple[Part, ...], cost: str, uses: str, text: str) -> tuple[tuple[Part, ...], list[str]]:
    """A price or a limit that is stated apart from the text counts where the text has none."""
    amounts = {reserve.lower(): int(number) for number, reserve in _COST.findall(cost)}
    limit = _USES.search(uses)
    if parts and _UNCOUNTED.search(uses):
        return (), ["its limit in the file is not counted, and so it is left"]
    if not (parts and (amounts or limit)):
        return parts, []
    first, notices = parts[0], []
    price = replace(Price(), **amounts)
    written = [replace(part.price, on_success=False) for part in parts if part.price]
    # Some files take any "mark a Stress" for the price, even when it is the target who marks it.
    is_an_effect = any(re.search(rf"(?i)(mark|spend)s? (an?|{count}) {each}", text) for each, count in amounts.items())
    if price and not (written or is_an_effect):
        first = replace(first, price=price, optional=False)
    elif price and price not in written:
        notices.append(f'its text disagrees with "cost {quotable(cost)}" in the file, and the text is played')
    if limit:
        count = {"once": 1, "twice": 2}.get(limit[1].lower()) or int(limit[1])
        if not any(part.uses for part in parts):
            first = replace(first, uses=count, per=_PERIODS[limit[2].lower()])
        elif all(part.uses != count for part in parts):
            notices.append(f'its text disagrees with "{limit[0]}" in the file, and the text is played')
    if first.kind == "passive":
        first = replace(first, kind=implied_kind(first))
    if problem_of(first):
        return (), [*notices, "its price or limit in the file cannot be played, and so it is left"]
    return (first, *parts[1:]), notices
