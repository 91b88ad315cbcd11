"""A whole feature: what its name says, what its sentences say, and what its file states as data."""

import re
from functools import partial

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import End, Give, Modify, Part, Start, Stat, Trigger
from woundmark.rules.model.validation import problem_of
from woundmark.rules.notation import print_parts
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.finishing import finish
from woundmark.statblocks.prose.passage import read_passage
from woundmark.statblocks.prose.words import own_words, quotable, sentences

# What each stands for, and the sentences that only explain it.
_TRAITS: dict[str, tuple[Stat, re.Pattern[str]]] = {
    "minion": ("minion", re.compile(r"(?i)defeat|minion|any damage")),
    "relentless": ("actions", re.compile(r"(?i)spotlight|activat")),
}
_AFFECTED = "Affected"
_TRAIT = re.compile(r"(?i)(minion|relentless)\b[ (:]*([0-9]*)")
_HORDE = re.compile(r"(?i)horde \(([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)\)")
_COUNTDOWN = re.compile(r"(?i)(?:long-term |progress )?countdown[^,]*")
_COST = re.compile(r"(?i)\b[0-9] (?:fear|stress)\b")
_USES = re.compile(r"(?i)\b(?:once|twice|[0-9]{1,2}) ?(?:per|/) ?(?:scene|session|(?:short |long )?rest)")
_SWITCHED = re.compile(r"(?i)^(?:while|when|if) |\((?:phase|while|when|if) (?!change)")


def read_feature(
    rules: Rules, creature: str, name: str, label: str, text: str, *, cost: str = "", uses: str = ""
) -> tuple[Ability, list[str]]:
    """The ability, and notices about it. `cost` and `uses` are as a file states them: "2 Fear", "1 per scene"."""
    own = quotable(name.partition("(")[0]) or _AFFECTED
    read = partial(_read, rules, creature, name, label, text, cost, uses)
    found = read(own)
    # Players see their conditions, and never the name of a foe's ability. So one with no name says what it does.
    for give in [each for part in found[0].parts if not part.reach.side for each in part.effects]:
        if isinstance(give, Give) and give.name == own and give.who in ("target", "enemies") and own not in text:
            does = tuple(part for part in give.parts if part.effects != (End(),))
            return read(f"{_AFFECTED} ({quotable(print_parts(does), 50)})" if does else _AFFECTED)
    return found


def _read(
    rules: Rules, creature: str, name: str, label: str, text: str, cost: str, uses: str, unnamed: str
) -> tuple[Ability, list[str]]:
    """`unnamed` is the name for a condition that the text gives none."""
    name, heading = quotable(name, limits.LINE) or "Feature", label[: limits.LINE]
    draft = Draft(rules, unnamed, text, own_words(creature))
    said = _COUNTDOWN.findall(heading)[:1] + list(sentences(text[: limits.PROSE]))
    parts, told = _named(rules, name, said)
    left = read_passage(draft, told)
    pieces = [piece for piece in (*draft.now.done, draft.now.piece) if piece.sources]
    if (horde := _HORDE.fullmatch(name)) and not any(piece.part.effects for piece in pieces):
        usual = f"When it is bloodied, its standard attack deals {horde[1]} damage instead."
        if text != usual and "horde" not in rules.adversaries.lacks:
            return replace(read_feature(rules, creature, name, label, usual)[0], text=text), []
    action = heading.lower().startswith("action")
    more, failed = finish(pieces, switched=bool(_SWITCHED.search(name)) or action)
    if action and more and more[0].kind == "reaction" and not more[0].trigger:  # its "when" only says when it may
        more[0] = replace(more[0], kind="action")
    parts = _with_countdown(draft, parts + more, failed)

    heading += " " + name.partition("(")[2]
    cost = cost or " and ".join(_COST.findall(heading))
    for data in filter(None, [cost and f"cost {cost}", uses or "".join(_USES.findall(heading)[:1])]):
        parts = _with_data(draft, parts, data)
    if len(text) > limits.LINE and len(f"{name}: {print_parts(tuple(parts))}") > limits.ABILITY_LINE:
        parts, failed = [], said
    unplayed = {*left, *failed}
    left = list(dict.fromkeys(sentence for sentence in said if sentence in unplayed))
    on = all(part.kind != "stance" for part in parts)
    return Ability(name, tuple(parts), text, label, tuple(left), on=on), list(dict.fromkeys(draft.notices))


def _named(rules: Rules, name: str, said: list[str]) -> tuple[list[Part], list[str]]:
    """What a name such as "Minion (3)" says, and the sentences that say more."""
    found = _TRAIT.match(name)
    if not found or (trait := found[1].lower()) in rules.adversaries.lacks:
        return [], said
    stat, explains = _TRAITS[trait]
    written = re.search(r"(?i)every ([0-9]{1,3}) damage", " ".join(said))
    number = written[1] if written else found[2]
    if not re.fullmatch(r"[1-9][0-9]{0,2}", number):
        return [], said
    return [Part(effects=(Modify(stat, number),))], [each for each in said if not explains.search(each)]


def _with_countdown(draft: Draft, parts: list[Part], failed: list[str]) -> list[Part]:
    """If nothing says when its countdown starts, the GM starts it."""
    if not draft.now.countdown or any(isinstance(effect, Start) for part in parts for effect in part.effects):
        return parts
    ends = any(part.trigger == Trigger("it", "ends its countdown") for part in parts)
    if ends and "activate" not in draft.text.lower() and all(part.kind != "action" for part in parts):
        return [Part("action", (Start(*draft.now.countdown),)), *parts]
    failed.append(draft.now.counting)
    return parts


def _with_data(draft: Draft, parts: list[Part], data: str) -> list[Part]:
    """A price or a limit that is stated apart from the text. If they disagree, the text wins."""
    stated = Draft(draft.rules, draft.name, data, frozenset())
    if read_passage(stated, [data[: limits.LINE]]) or not (stated.is_blank and (stated.part.price or stated.part.uses)):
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
    if not problem_of(first):
        return [first, *parts[1:]]
    if parts:
        draft.notices.append(f'"{quotable(data)}" in the file is not played')
    return parts
