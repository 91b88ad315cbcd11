"""What follows "when", "if" or "while": something that happens, and things that must hold."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from woundmark.rules.model.parts import Happening, Reach, Subject, Test, Trigger
from woundmark.statblocks.prose.draft import SELF, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import Grammar
from woundmark.statblocks.prose.parties import party

# `events` and `states` fill these. An opening has no subject before it.
OPENINGS, EVENTS, STATES, DETAILS = Grammar(), Grammar(), Grammar(), Grammar()
STANDARD, WOUNDED = Test("which", ("standard",)), Test("compare", ("hp dealt", ">=", "1"))
ATTACK = "[single] [<won successful>] [<standard standard>] [<near melee>] ([weapon] attack [roll]|weapon)"
PASSIVE: dict[Happening, Happening] = {
    "attacks": "is attacked", "hits": "is hit", "misses": "is missed", "deals damage": "takes damage",
    "defeats": "falls",
}  # fmt: skip


@dataclass
class Clause:
    who: Party = SELF
    start: int = 0  # in the sentence's words
    trigger: Trigger | None = None
    actor: Party | None = None  # whom the trigger is about
    other: Party | None = None
    tests: list[Test] = field(default_factory=list)
    first: bool = False  # only the first time
    ours: bool = False  # it is about "this attack"

    def happens(self, happening: Happening) -> bool:
        subjects: dict[str, Subject] = {"self": "it", "target": "an enemy", "ally": "an ally"}
        if self.trigger or self.who.kind not in subjects:
            return False
        self.trigger, self.actor = Trigger(subjects[self.who.kind], happening), self.who
        if self.who.kind != "self":
            self.meets(self.who if not self.who.known else replace(self.who, reach=Reach()))
        return True

    def meets(self, other: Party) -> None:
        self.other = Party(other.kind, known=True, word=other.word)
        self.tests += other.tests
        if other.reach.range:
            self.tests.append(Test("within", (other.reach.range,)))
        if other.narrowed or other.reach.shaped:
            self.tests.append(Test("eyes", ("it is one that the text names",)))

    def turn_round(self, happening: Happening) -> None:
        """Say it from the creature's own side."""
        self.trigger = Trigger("it", happening)


def clause(draft: Draft, subject: Party | None = None) -> Clause | None:
    """Move past as much as can be understood."""
    found, read = Clause(start=draft.at), draft.at
    for place in range(4):
        if not (subject and not place) and not _subject(draft, found, place > 0):
            if draft.follow(OPENINGS, found):
                read = draft.at
            else:
                break
        else:
            found.who = subject if subject and not place else found.who
            draft.take("would")
            found.first = bool(draft.take("first")) or found.first
            if not (draft.follow(STATES, found) or draft.follow(EVENTS, found)):
                break
        while draft.follow(DETAILS, found):
            pass
        read = draft.at
        if not draft.take("and|when|while|if"):
            break
    else:
        place = 4
    draft.at = read
    return found if place or found.trigger or found.tests else None


def _subject(draft: Draft, found: Clause, later: bool) -> bool:
    start = draft.at
    if draft.take("(~ 's|their) [<standard standard>] attack ?(force|make|hit|succeed|deal|miss|fail)"):
        found.who = SELF
        found.tests += [STANDARD] * ("standard" in draft.words[start : draft.at])
        return True
    draft.take("at least ?(1 (ally|other))")
    if draft.word in OPENINGS.starting and draft.sees(_OPENING):
        return False
    if named := party(draft):
        if named.kind == "pronoun":
            theirs = bool(draft.now.named) and draft.sees("be (vulnerable|restrained)|have (no|NUM) hope")
            named = found.who if later else TARGET if _were_struck(draft) else draft.resolved(named, harm=theirs)
            named = Party(named.kind, known=True) if named.kind in ("target", "ally") else named
        found.who = named
        return named.kind != "gm"
    return (
        later
        or draft.word.endswith("ed")
        or draft.word in ("first", "hidden", "vulnerable", "hit", "attack", "make", "take", "be", "struck")
    )


def _were_struck(draft: Draft) -> bool:
    """As in "If they mark 2 or more HP," straight after a blow."""
    part = draft.part
    blow = (part.damage or part.roll) and all(getattr(each, "who", "") != "self" for each in part.effects)
    asks = draft.words.endswith("if they ", 0, draft.at) and draft.sees("(mark|take) [WORD]* (hp|damage) ,")
    return bool(blow and asks and not part.reach.side)


_OPENING = "hit ,|attack (miss|hit)|you (spotlight|have)|(a|any) [successful] [melee] attack|roll damage|there be"
