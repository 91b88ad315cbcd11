"""From the pieces that were read to parts that make sense, each of its right kind."""

import operator

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.parts import (
    AIMING,
    DAMAGING,
    PROTECTING,
    AnyEffect,
    Choice,
    End,
    Give,
    Modify,
    Part,
    Reach,
    Start,
    Test,
    Trigger,
)
from woundmark.rules.model.validation import problem_of
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose.draft import STRUCK, Piece
from woundmark.statblocks.prose.words import quotable

_OUTGOING = AIMING | DAMAGING
_SIGNS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}
_STRIKING = ("attacks", "hits", "deals damage")


def finish(pieces: list[Piece], *, switched: bool) -> tuple[list[Part], list[str]]:
    """The parts, and the sentences of those that could not be made to work. A `switched` passive is a stance."""
    left: list[str] = []
    own: list[tuple[Piece, list[Part]]] = []
    borne: dict[str, list[Part]] = {}
    for place, piece in enumerate(pieces):
        part = piece.part
        if not (part.effects or part.roll or part.price):
            left += piece.sources * bool(part.save)
        elif _hangs_on(piece, pieces[:place]):
            if part.trigger and part.trigger.subject == "an enemy" and (parts := _parts(_when_told(piece), False)):
                own.append((piece, parts))
            else:
                left += piece.sources
        elif (parts := _parts(piece, switched and len(pieces) == 1)) is None:
            left += piece.sources
            if part.price and not (part.price.on_success or piece.bearer or part.trigger or part.tests):
                own.append((piece, [Part("action", price=part.price, uses=part.uses, per=part.per)]))
        elif piece.bearer:
            borne.setdefault(piece.bearer, []).extend(parts)
        else:
            own.append((piece, parts))
    found: list[Part] = []
    for piece, parts in own:
        others = [part for _, each in own if each is not parts for part in each]
        # A stance switches the whole ability, and `use` plays one action.
        switches_others = parts[0].kind == "stance" and any(part.effects != (End(),) for part in others)
        second = _is_used(parts[0]) and any(map(_is_used, found))
        if switches_others or (second and not any(test.kind == "eyes" for test in parts[0].tests)):
            left += piece.sources
        else:
            parts = [replace(parts[0], kind="reaction"), *parts[1:]] if second else parts
            found += [replace(part, effects=tuple(_filled(each, borne) for each in part.effects)) for part in parts]
    given = {effect.name for part in found for effect in part.effects if isinstance(effect, Give)}
    left += [source for piece in pieces if piece.bearer and piece.bearer not in given for source in piece.sources]
    return found, left


def _hangs_on(piece: Piece, before: list[Piece]) -> bool:
    """Whether it would play at all times, though it holds only after something earlier was done."""
    part = piece.part
    if piece.bearer or not any(_is_done(each.part) for each in before):
        return False
    if part.trigger and part.trigger.happening == "ends its countdown":
        return False
    if not part.trigger and (part.price or not part.modifiers or part.roll or part.damage):
        return False
    tests = [*part.tests, *(test for effect in part.effects for test in effect.tests)]
    if any(test.kind in ("has", "gave") or test.words == ("this",) for test in tests):
        return False
    return not all(isinstance(each, Start) or getattr(each, "reserve", "") == "countdown" for each in part.effects)


def _when_told(piece: Piece) -> Piece:
    """Only the table knows who is in a hazard that lingers."""
    seen = Test("eyes", (quotable(piece.sources[0].partition(",")[0].rstrip("."), limits.LINE // 2) or "so",))
    return replace(piece, part=replace(piece.part, kind="reaction", trigger=None, tests=(seen,)))


def _is_done(part: Part) -> bool:
    acts = any(not isinstance(effect, Modify) for effect in part.effects)
    return bool(
        part.price or (acts and not part.trigger) or any(isinstance(each, Give | Start) for each in part.effects)
    )


def _is_wounded(part: Part) -> bool:
    return bool(part.tests) and all(test.words[:1] in (("hp marked",), ("bloodied",)) for test in part.tests)


def _is_used(part: Part) -> bool:
    return part.kind == "action" or (part.kind == "reaction" and not part.trigger)


def _filled(effect: AnyEffect, borne: dict[str, list[Part]]) -> AnyEffect:
    if isinstance(effect, Give) and effect.name in borne:
        parts = (*effect.parts, *borne[effect.name])
        return replace(effect, parts=parts)
    return effect


def _parts(piece: Piece, switched: bool) -> list[Part] | None:
    part = _rolled_once(piece.part)
    if not part or (piece.bearer and implied_kind(part) == "action"):  # nothing says when it happens to its bearer
        return None
    changes = [effect for effect in part.effects if isinstance(effect, Modify)]
    rest: list[AnyEffect] = [effect for effect in part.effects if not isinstance(effect, Modify)]
    part = replace(part, effects=(*rest, *changes), optional=part.optional and not part.price)
    if piece.moment and rest and not (part.trigger or part.price or part.uses) and _is_wounded(part):
        part = replace(part, trigger=Trigger("it", "marks hp"), uses=1, per="scene")
    if not changes or part.roll or part.save or part.damage:
        parts = [replace(part, kind="reaction" if part.kind == "reaction" else implied_kind(part))]
    elif (modifying := _modifying(replace(part, kind="passive"), changes, rest, piece, switched)) is None:
        return None
    else:
        parts = modifying
    inner = [held for part in parts for effect in part.effects if isinstance(effect, Give) for held in effect.parts]
    return None if any(map(problem_of, parts + inner)) else parts


def _rolled_once(part: Part) -> Part | None:
    """Effects that wait on one die become the options of a choice, since each test would roll it again."""
    chancy = [effect for effect in part.effects if any(map(_is_die, effect.tests))]
    return _by_die(part, chancy) if sum(_is_die(test) for each in chancy for test in each.tests) > 1 else part


def _is_die(test: Test) -> bool:
    return test.kind == "compare" and test.words[0][0].isdigit()


def _by_die(part: Part, chancy: list[AnyEffect]) -> Part | None:
    dice = {test.words[0] for effect in chancy for test in effect.tests if _is_die(test)}
    sides = min(dice).removeprefix("1d")
    if len(dice) > 1 or not sides.isdigit() or not 1 < int(sides) <= 12:
        return None
    if any(isinstance(effect, Modify | Choice) or effect.on for effect in chancy):
        return None
    options = tuple(
        tuple(
            replace(effect, tests=tuple(test for test in effect.tests if not _is_die(test)))
            for effect in chancy
            if all(_SIGNS[test.words[1]](face, int(test.words[2])) for test in effect.tests if _is_die(test))
        )
        for face in range(1, int(sides) + 1)
    )
    return replace(part, effects=(*(effect for effect in part.effects if effect not in chancy), Choice(options, True)))


def _modifying(
    part: Part, changes: list[Modify], rest: list[AnyEffect], piece: Piece, switched: bool
) -> list[Part] | None:
    """What changes a blow is no reaction to it, however it is worded."""
    stats, trigger = {change.stat for change in changes}, part.trigger
    shields = trigger and trigger.subject == "an ally" and trigger.happening in STRUCK and stats <= PROTECTING
    if (shields or stats == {"takes the hit"}) and part.price and not rest:
        return [replace(part, kind="defense", trigger=None, optional=False, reach=Reach(side="allies"))]
    lends = trigger and trigger.subject == "an ally" and trigger.happening in _STRIKING and stats == {"damage"}
    lends = lends and any(" to the damage" in source for source in piece.sources)  # and not to its own
    if lends and part.price and not rest and all(test.kind in ("within", "eyes") for test in part.tests):
        return [replace(part, kind="boost", trigger=None, optional=False, reach=Reach(side="allies"))]
    outgoing = stats <= _OUTGOING and not (trigger and trigger.happening in STRUCK)
    if trigger:
        answers = stats <= PROTECTING | {"evasion", "reroll", "reroll damage"} and trigger.happening in STRUCK
        if trigger.subject != "it" or not (answers or (outgoing and trigger.happening in _STRIKING)):
            return None
        if any("hp dealt" in test.words for test in part.tests):
            return None
    if len({change.tests for change in changes}) == 1 and not rest:
        tests = tuple(dict.fromkeys(part.tests + changes[0].tests))
        tests = tuple(sorted(tests, key=lambda test: test.kind != "which"))
        part = replace(part, tests=tests, effects=tuple(replace(change, tests=()) for change in changes))
    eyes = [test for test in part.tests if test.kind == "eyes" and test.words]
    lasts = not piece.moment if part.price else piece.lasting and eyes
    if not trigger and not rest and not outgoing and (lasts or switched):
        return [replace(part, kind="stance", tests=tuple(test for test in part.tests if test not in eyes))]
    plain = replace(part, trigger=None, optional=False)
    kind = implied_kind(plain)
    if kind in ("boost", "defense"):
        return [replace(plain, kind="boost" if outgoing else "defense")]
    if not rest:
        return [replace(plain, kind=kind)]
    if not trigger:
        return None
    follows = Trigger("it", "hits") if trigger.happening == "attacks" and stats <= DAMAGING else trigger
    return [
        replace(plain, effects=tuple(changes)),
        replace(part, kind="reaction", trigger=follows, effects=tuple(rest)),
    ]
