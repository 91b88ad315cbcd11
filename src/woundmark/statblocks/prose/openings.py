"""What a "when", "if" or "while" does to the draft: begin a reaction, test a part, or guard the next effects."""

import re

from msgspec.structs import replace

from woundmark.rules.model.parts import Choice, Give, Modify, Test, Trigger
from woundmark.statblocks.prose.clauses import WOUNDED, Clause, clause
from woundmark.statblocks.prose.draft import GM, SELF, TARGET, THING, Draft, Party
from woundmark.statblocks.prose.grammar import Unread, is_number
from woundmark.statblocks.prose.parties import party
from woundmark.statblocks.prose.vocabulary import HEDGES, KEPT, RULES, word_set

_PLACES = word_set("move within more behind near adjacent sight see sees enters against first surprise")
_ANYONE = word_set("creature creatures anyone someone")
_BEFALLS = ("falls", "takes damage", "marks hp", "marks stress", "is healed")  # those of either side
_LISTED = re.compile(r"(?:, (?:[^ ,]+ ){1,3}){1,4}, or (?:[^ ,]+ ){1,5}(?=, )")  # "when it lies, cheats, or steals,"
# Where the main clause starts, if no comma shows it.
_MAIN = re.compile(
    r"(?<!and)(?<! or)(?<!that)(?<!when)(?<! if)(?<!while)(?<!after)(?<!before)(?<!until) (?:you|they|it|~|the target) "
    r"(?:must|can (?:mark|spend)|(?:gain|lose|mark|take|clear) (?:a|\d\S*)) "
)


def opening(draft: Draft, word: str, *, last: bool = False) -> None:
    """Read the clause after `word`, up to its comma, or with `last` to the end."""
    settle(draft, _whole_clause(draft, last), word)
    draft.now.last, draft.now.subject = draft.now.subject, GM


def _whole_clause(draft: Draft, last: bool) -> Clause:
    start = draft.at
    found = clause(draft)
    if found and not last and draft.word != "," and draft.sees("you|~|it|they|the|all|each|deal|gain|mark|spend|make"):
        return found
    end = draft.words.find(" , ", draft.at - 1) + 1
    if listed := _LISTED.match(draft.words, end):
        end = listed.end()
    main = _MAIN.search(draft.words, max(draft.at - 1, start + 8), end or len(draft.words))
    if last:
        end = len(draft.words)
    elif main:
        end = main.start() + 1
    elif not end:
        raise Unread
    rest = draft.words[draft.at : end].split()
    if rest:
        found = _with_eyes(draft, found, rest, start, end)
    draft.at = end + 2 * draft.words.startswith(", ", end)
    if not found:
        raise Unread
    return found


def _with_eyes(draft: Draft, found: Clause | None, rest: list[str], start: int, end: int) -> Clause:
    """The table judges what is not understood. If woundmark could have seen it, that is worth saying."""
    seen = not RULES.isdisjoint(rest) or any(map(is_number, rest))
    draft.now.unsure = seen and not (KEPT.isdisjoint(rest) and not _PLACES.isdisjoint(rest))
    if not found or rest[0] in ("or", ",") or seen:
        draft.at = start
        named = party(draft) or (SELF if len(rest) < 4 and rest[0] not in ("the", "a") else THING)
        named = draft.resolved(named, harm=draft.words.startswith("they ", start)) if named.kind == "pronoun" else named
        found = Clause(named, other=TARGET if named.kind == "target" else None)
    found.tests.append(Test("eyes", (draft.sentence.original(start, end) or "so",)))
    return found


def settle(draft: Draft, found: Clause, word: str) -> None:
    now, trigger, tests = draft.now, found.trigger, tuple(dict.fromkeys(found.tests))
    actor = found.actor or found.who
    if word == "unless":
        if trigger or len(tests) != 1:
            raise Unread
        tests = (replace(tests[0], negated=not tests[0].negated),)
    if actor.kind == "target" and _follows_the_blow(draft, found):
        now.guards = (tests or (WOUNDED,)) if trigger and trigger.happening == "marks hp" else tests
        now.branch = "always" if draft.part.save else now.branch
        now.subject, draft.fresh = TARGET, True
    elif actor.kind == "target" and (bearer := _bearer(draft, found, word)):
        _in_condition(draft, found, bearer)
    elif trigger:
        _react(draft, found, tests)
    elif word in ("if", "unless") and draft.acts:
        if any(test.kind in ("eyes", "within") for test in tests):
            raise Unread
        now.guards, now.subject, draft.fresh = now.guards + tests, _as_subject(actor), True
    else:
        _only_while(draft, found, tests, word)


def _as_subject(actor: Party) -> Party:
    return GM if actor.kind == "thing" else actor if actor.kind == "self" else Party(actor.kind, True, word=actor.word)


def _follows_the_blow(draft: Draft, found: Clause) -> bool:
    """As in "If the target marks HP from this attack"."""
    part, trigger = draft.part, found.trigger
    hurts = part.damage or (part.roll and part.roll.kind == "standard attack")
    return bool(
        hurts and trigger and trigger.subject == "an enemy" and trigger.happening in ("marks hp", "takes damage")
    )


def _bearer(draft: Draft, found: Clause, word: str) -> str:
    """The condition, given by this feature, whose bearer the clause is about."""
    given = [give.name for give in draft.given() if give.who != "self"]
    named = [test.words[0] for test in found.tests if test.kind in ("gave", "target has") and not test.negated]
    for name in given:
        if any(test.words[:1] == (f"target {name.lower()} tokens",) for test in found.tests):
            found.tests = [replace(test, words=("tokens", *test.words[1:])) for test in found.tests]
            return name
    if found.trigger and found.trigger.subject != "an enemy":
        return ""
    if named:
        return named[0] if named[0] in given and (word != "if" or found.trigger) else ""
    if not found.trigger:
        return ""
    if draft.now.piece.bearer and not (found.actor and not found.actor.known):
        return draft.now.piece.bearer
    if not (found.actor and found.actor.known and (draft.now.aimed or given or (draft.now.named and draft.part.price))):
        return ""
    if not given:  # something lasting is done to the target, and has no name of its own
        draft.add(Give(draft.who(TARGET), draft.name))
    return given[-1] if given else draft.name


def _in_condition(draft: Draft, found: Clause, bearer: str) -> None:
    tests = [test for test in found.tests if test.words[:1] != (bearer,)]
    if any(test.kind in ("gave", "target has", "within") or "target" in "".join(test.words) for test in tests):
        raise Unread
    draft.begin(bearer)
    draft.edit(trigger=found.trigger and Trigger("it", found.trigger.happening), tests=tuple(tests))
    draft.now.subject = draft.now.named = TARGET


def _react(draft: Draft, found: Clause, tests: tuple[Test, ...]) -> None:
    if found.ours and draft.is_blank:  # "this attack" is none that was read
        raise Unread
    if draft.part.trigger and draft.is_blank and draft.sentence.text in draft.now.piece.sources and not draft.paid:
        raise Unread  # a second trigger would take the place of the first
    if draft.part.trigger or not draft.fresh or not draft.is_blank:
        draft.begin()
    draft.edit(trigger=found.trigger)
    draft.require(*tests)
    if found.first:
        draft.edit(uses=1, per="scene")
    assert found.trigger
    who, happening = found.actor or SELF, found.trigger.happening
    if found.trigger.subject == "an enemy" and who.word in _ANYONE and happening in _BEFALLS and not who.known:
        draft.edit(trigger=Trigger("anyone", happening))
        if happening != "falls" and re.search(r"other (?:creature|than) ", draft.words[: draft.at]):
            draft.require(Test("eyes", ("it is another creature",)))
    outward = happening in ("hits", "attacks", "deals damage", "misses")
    draft.now.named = found.other if found.actor != SELF else TARGET if outward else None
    draft.now.subject = _as_subject(who)


def _only_while(draft: Draft, found: Clause, tests: tuple[Test, ...], word: str) -> None:
    if not (draft.fresh and draft.is_blank):
        draft.begin()
    if word in ("when", "after", "before", "once") and any(test.kind == "eyes" and test.words for test in tests):
        draft.edit(kind="reaction")
    draft.require(*tests)
    if word in ("when", "after", "once"):
        draft.now.piece = replace(draft.now.piece, moment=True)
    if word == "while" and found.who.kind in ("self", "thing"):
        draft.now.piece = replace(draft.now.piece, lasting=True)
    draft.now.subject = _as_subject(found.who) if found.who.kind != "ally" or found.tests != [Test("eyes", ())] else GM
    if found.who.kind in ("target", "ally"):
        draft.now.named = TARGET if draft.now.subject == GM else draft.now.subject


def bearing(draft: Draft, name: str) -> None:
    """What follows holds while someone has this condition: a target who was given it, or else the creature."""
    if any(give.name == name and give.who != "self" for give in draft.given()):
        draft.begin(name)
        draft.now.subject = draft.now.named = TARGET
    else:
        draft.begin()
        draft.require(Test("has", (name,)))
        draft.now.subject = SELF


def guard_the_last(draft: Draft, word: str, count: int) -> None:
    """An "if" that comes after the `count` effects that it is about."""
    start = draft.at
    if not ((found := clause(draft)) and draft.sees("{stop}")) and not re.search(" (,|and) ", draft.words[start:]):
        draft.at = start
        found = _whole_clause(draft, last=True)
    if not found or found.trigger or not draft.sees("{stop}") or (word == "unless" and len(found.tests) > 1):
        raise Unread
    tests = tuple(replace(test, negated=test.negated != (word == "unless")) for test in found.tests)
    effects = draft.part.effects
    if isinstance(effects[-1], Choice):  # it may be about the last option alone
        raise Unread
    if word == "while" and not all(isinstance(effect, Modify) for effect in effects[-count:]):
        raise Unread
    if not any(test.kind in ("eyes", "within") for test in tests):
        guarded = tuple(replace(effect, tests=effect.tests + tests) for effect in effects[-count:])
        draft.edit(effects=effects[:-count] + guarded)
    elif count < len(effects):
        raise Unread
    else:
        draft.require(*tests)
        draft.now.piece = replace(draft.now.piece, lasting=word == "while")


def only_there(draft: Draft, start: int) -> None:
    """Words that follow a modifier limit it, as "in darkness" does, unless they only give the reason."""
    rest = draft.words[start:].split()
    hedged = not HEDGES.isdisjoint(rest[rest[0] == "during" :])
    if hedged or not RULES.isdisjoint(rest) or draft.acts or len(draft.part.effects) > draft.added:
        raise Unread
    if "and" in rest or "," in rest or any(map(is_number, rest)):
        raise Unread
    draft.at = len(draft.words)
    draft.require(Test("eyes", (draft.sentence.original(start, draft.at) or "so",)))
    draft.now.piece = replace(draft.now.piece, lasting=rest[0] not in ("from", "against", "by", "with", "to", "on"))
