"""One sentence, word by word: each is part of a phrase, or flavor, or a reason to leave the sentence to the GM."""

import re
from copy import copy

from msgspec.structs import replace

from woundmark.errors import WoundmarkError
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Give, Modify, Test, Trigger
from woundmark.statblocks.prose import (  # noqa: F401
    branches,
    conditions,
    damage,
    defenses,
    prices,
    rolls,
    scenes,
    states,
    tracks,
)
from woundmark.statblocks.prose.clauses import clause
from woundmark.statblocks.prose.draft import PHRASES, TARGET, THING, Draft, Party, State
from woundmark.statblocks.prose.ends import ends
from woundmark.statblocks.prose.grammar import NUMBER, SHARED, Unread
from woundmark.statblocks.prose.openings import bearing, guard_the_last, only_there, opening, settle
from woundmark.statblocks.prose.parties import STARTS, condition, party
from woundmark.statblocks.prose.vocabulary import DOUBTS, HEALS, HEDGES, KEPT, KNOWN, RULES, TERMS, word_set

_OPENERS = word_set("when if while after before once unless")
_JOINTS = word_set(", and to so")
_CAUSES = word_set("force make have allow allows let")
_PLACES = word_set("in during at under underwater inside outside near against")
_AFTER_A_MODIFIER = word_set(", and but if unless while as thanks due because")
_SIMPLE = word_set("can must melee close far very")
_VERBS = word_set("take mark lose gain have be become clear make succeed deal cant resist roll add")
_NARROWING = word_set("who that with without whose in on near hit use move caught adjacent next not except")
_PREDICATE = re.compile(r" (?:, )?(?=must |(?:take|mark|lose|gain|clear|make|roll) (?:a |\d|d\d)|become )")
_RANGE = re.compile(rf"(?:within|in) ({SHARED['range']})")
_BESIDE = ("of ~ ", "near ~ ", "around ~ ", "beside ~ ", "to ~ ")
_THAT_ONE = ("this 1 ", "that 1 ", "the 1 ", "always 1 ", "in 1 ")
_MEASURES = TERMS | word_set("times time round rounds turn turns more less extra to of and , uses use points")
_TRAILING = re.compile(r"(?<!made) (?:when|while|(?<=activate )the first-time) (?!spotlighted|(?:they|it) move)")
_EACH_ROLL = re.compile(r" (?:after|on|with|for) (?:each|every) action roll (?:they make )?$")
_TAKEN_BACK = re.compile(r"\b(?:unless|instead|except|only|rather) ")
_QUALIFIED = re.compile(r"\b(?:if|unless|instead|except|only|rather|or|when|while|each|per) ")


class Scan:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.kept: tuple[State, int] | None = None  # what can stand if the rest turns out to be unreadable
        self.start = True  # of a clause, where a party is the subject
        self.settled = 0  # how many effects came before the last "and"
        self.chosen = 0  # and how many before the last one, leaving commas aside
        self.hedged = False  # by an "or" that was passed over
        self.modified = False  # the last words were a modifier
        self.loose: Party | None = None  # what the last words named, if a verb comes straight after them

    def read(self) -> bool:
        """False if any of it is not accounted for. The draft then holds only what is safe to play."""
        draft = self.draft
        before = copy(draft.now)
        try:
            if draft.word not in _OPENERS:
                self._trailing()
            while draft.at < len(draft.words):
                self._step()
            if draft.now.alternative:
                raise Unread
        except (Unread, WoundmarkError):
            draft.now, draft.at = self.kept or (before, 0)
            return False
        return True

    def _trailing(self) -> None:
        """A "when" at the end is read as if it came first."""
        draft, start, words = self.draft, self.draft.at, self.draft.words
        if draft.now.piece.bearer and draft.is_blank and (each := _EACH_ROLL.search(words, start)):
            draft.edit(trigger=Trigger("it", "rolls"))
            draft.words = words[: each.start() + 1]
            return
        later = _TRAILING.search(words, start)
        if (
            not later
            or re.search(r" (?:until|and|,|use this|who roll|that roll) ", words[start : later.end()])
            or " , " in words[later.start() :]
        ):
            return
        if (named := party(draft)) and named.kind in ("self", "target"):
            draft.now.subject = named
            draft.now.named = named if named.kind == "target" else draft.now.named
        draft.at = later.end()
        opening(draft, "while" if "while" in later[0] else "when", last=True)
        if "first" in later[0]:
            draft.edit(uses=1, per="scene")
        draft.words, draft.at = words[: later.start() + 1], start

    def _step(self) -> None:
        draft = self.draft
        draft.verb, word = draft.at, draft.word
        number = word[-1].isdigit() and word[0] != "@"
        if (NUMBER if number else word) in PHRASES.starting and self._phrase(word):
            return
        if self.modified and word not in _AFTER_A_MODIFIER:
            only_there(draft, draft.at)
        elif not draft.at and self._sets_the_scene(word):
            self.start = True
        elif word in _JOINTS:
            self._joint(draft.skip())
        elif word in _OPENERS and self._opens(word):
            self.start, self.loose = True, None
        elif (word in STARTS or number or (self.start and condition(draft, word))) and self._party():
            pass
        elif word in _SIMPLE:
            self._simple(draft.skip())
        elif word == "until" and not draft.at:
            self._until()
        elif (word in draft.sentence.capitals and (conditions.verb(draft) or conditions.noun(draft))) or (
            word[:4] in conditions.STEMS and conditions.verb(draft)
        ):
            self.start = False
        else:
            self._flavor(draft.skip(), number)

    def _phrase(self, word: str) -> bool:
        draft = self.draft
        doubt, paid, subject = draft.doubt, draft.paid, draft.now.subject
        if self.loose and word in _VERBS and subject.kind in ("gm", "self", "thing") and not draft.participle:
            draft.now.subject = self.loose if subject.kind == "gm" or self.loose != THING else subject
        draft.doubt = doubt or self.hedged
        found = draft.follow(PHRASES)
        draft.doubt = doubt
        if not found:
            draft.now.subject = subject
            return False
        if word in ("attack", "damage") and not (self.start or draft.acts):
            raise Unread  # only some, as in "ranged attacks against it"
        self.start, self.loose = draft.added == self.settled, None
        self.modified = not self.start and not draft.acts
        if draft.paid and not paid and draft.is_blank:
            self.kept = (copy(draft.now), draft.at)
        return True

    def _joint(self, word: str) -> None:
        draft = self.draft
        if word == "so" and draft.words.endswith(", so ", 0, draft.at) and not draft.added:
            draft.doubt = False
        if word != "to" and not (draft.doubt or self.hedged):
            apart = word == "and" and draft.sees("the target|they|you|~")  # its "if" will be its own
            qualified = (_TAKEN_BACK if apart else _QUALIFIED).search(draft.words, draft.at)
            if (draft.added or (draft.acts and draft.fresh)) and not qualified:
                self.kept = (copy(draft.now), draft.at)
            self.settled = draft.added
            self.chosen = draft.added if word == "and" else self.chosen
        self.hedged = self.hedged and word == "and"
        keeps = word == "to" and self.loose != THING and draft.sees("become|be")  # "choose an ally to become"
        self.start, self.loose, self.modified = word != "to", self.loose if keeps else None, False

    def _opens(self, word: str) -> bool:
        draft = self.draft
        if draft.added > self.settled and word in ("if", "unless", "while"):
            guard_the_last(draft, draft.skip(), draft.added - self.settled)
            self.modified = False
            return True
        if draft.added and word == "if" and draft.words.endswith(("and ", "but ", "and , "), 0, draft.at):
            pass
        elif draft.added or not self.start or (draft.paid and word == "before"):
            return bool(draft.take("before the attack roll"))
        draft.skip()
        draft.take("or after")
        if word == "while" and draft.take("spotlighted ,"):
            draft.begin()
        elif word == "while" and self._while_so():
            pass
        else:
            opening(draft, word)
        if word == "while" and not draft.part.trigger:
            self._trailing()
        return True

    def _while_so(self) -> bool:
        """As in "While Poisoned, ...", or "While trapped, ..." of someone whom the feature has just trapped."""
        draft = self.draft
        word, given = draft.word, draft.given()
        name = condition(draft, word)
        theirs = word[-2:] == "ed" and draft.now.named and not draft.fresh and not name
        if not (name or theirs) or not draft.take("WORD [and WORD] [(by|from) (this WORD|~)|[in] this way] ,"):
            return False
        if name or given:
            bearing(draft, name or given[-1].name)
        elif not draft.sees("(the target|they) be (restrained|vulnerable)"):
            draft.add(Give(draft.who(TARGET), word.capitalize()[:40]))
            bearing(draft, word.capitalize()[:40])
            draft.added = 0
        return True

    def _sets_the_scene(self, word: str) -> bool:
        draft = self.draft
        if word not in ("the", "on", "attack", "trigger", "effect") and word not in _PLACES:
            return False
        if draft.take("effect ,"):
            draft.fresh = True
        elif draft.take("trigger , [when]"):
            opening(draft, "when", last=" , " not in draft.words[draft.at :])
        elif draft.take("at the (start|beginning) of (the|a|any|each|every) scene [~ be in] ,"):
            draft.begin()
            draft.edit(kind="reaction", tests=(Test("eyes", ("the scene starts",)),), uses=1, per="scene")
        elif draft.take("at 0 hp [,]"):
            draft.begin()
            draft.edit(trigger=Trigger("it", "falls"))
        elif draft.take("the first-time [(each|per|in a) scene]"):
            opening(draft, "when")
            draft.edit(uses=1, per="scene")
        elif draft.take(
            "at the (start|beginning|end) of [each of|each] (their|~ 's) (turn|turns|spotlight|activation) [,]"
        ):
            draft.begin()
            draft.edit(trigger=Trigger("it", "acts"))
        elif said := draft.take("on (a|any) (<result failure|success>|result|roll) with <die hope|fear> ,"):
            if not draft.is_blank:
                raise Unread
            tests = tuple(Test("result", (each,)) for each in (said["result"], said["die"]) if each)
            draft.edit(trigger=Trigger("an enemy", "rolls"), tests=tests)
            draft.now.named = draft.now.last = TARGET
        elif draft.take(
            "on ?(a successful [melee] attack [within {range}] (against|on)|take|be|mark|death|deal|defeated)"
            "|?(attack (miss|hit) (it|~) ,)"
        ):
            opening(draft, "when")
        elif word in _PLACES and " , " in draft.words and not (draft.acts or draft.part.price):
            opening(draft, "while")
        else:
            return False
        return True

    def _until(self) -> None:
        draft = self.draft
        if draft.take("until the end of (the|this) scene"):
            draft.now.until = ("scene",)
            return
        words, comma = draft.words, draft.words.find(" , ")
        draft.words = words[: comma + 1]
        draft.now.until = ends(draft) if comma > 0 else ()
        draft.words = words
        if not draft.now.until:
            raise Unread

    def _party(self) -> bool:
        draft, start = self.draft, self.draft.at
        caused = start and draft.words[draft.words.rfind(" ", 0, start - 1) + 1 : start - 1] in _CAUSES
        if not (named := party(draft)):
            return False
        now, others = draft.now, named.kind in ("target", "ally")
        adjective, self.loose = self.loose == THING, None
        if draft.word == "'s":
            draft.skip()
            now.subject = THING if self.start else now.subject
        elif self.start or caused or (others and draft.take("[,] (who|which) ?(must|take|be|become|mark|lose)")):
            self._subject(named)
        elif draft.words.endswith(_BESIDE, 0, draft.at):  # "the dead near it gain"
            self.loose = THING
        elif others:
            if adjective and draft.words.startswith(named.word, start):  # "undead targets"
                named = replace(named, narrowed=True)
            self.loose = named
            if not named.known and (not now.aimed or named.reach != draft.part.reach):
                now.named, now.area = named, named.reach.range or now.area
            now.named = now.named or named
        self.start = False
        return True

    def _subject(self, named: Party) -> None:
        draft, now = self.draft, self.draft.now
        now.subject, now.optional, now.scope, now.of_attacks = named, False, (), False
        if named.kind not in ("target", "ally"):
            return
        start = draft.at
        now.unsure = now.unsure or (draft.words.startswith("~ and ") and draft.verb == len("~ and "))
        if not draft.added and (draft.take("who|that") or draft.sees("(hit|damaged|struck) by")):
            if (found := clause(draft, named)) and found.trigger and draft.word != "by":
                settle(draft, found, "when")
                return
            draft.at = start
        mine = [test.words[0] for test in named.tests if test.kind in ("gave", "target has")]
        word = draft.word
        if mine and not draft.fresh and any(give.name == mine[0] and give.who != "self" for give in draft.given()):
            bearing(draft, mine[0])
        elif word in _NARROWING or (word.endswith(("ing", "ed")) and word != "succeed"):
            now.subject = replace(named, narrowed=True)
            self._which_of_them()
        elif now.piece.bearer and not named.reach.range:
            now.subject = TARGET
        elif not now.aimed and not (named.known and now.named):
            now.named = named

    def _which_of_them(self) -> None:
        """Move past "who is not a newt". The table picks such targets, so a negation here changes no effect."""
        draft = self.draft
        verb = _PREDICATE.search(draft.words, draft.at + len(draft.word) + 1)
        if not verb or draft.now.aimed or not draft.sees("who|that|except|not|without"):
            return
        words = draft.words[draft.at : verb.start()].split()
        if not (KEPT | _OPENERS).isdisjoint(words) or "," in words or words[-1] in ("to", "and", "not", "cant", "can"):
            return
        if not RULES.isdisjoint(words):
            if not draft.is_blank or draft.part.trigger or draft.part.price:
                return
            draft.edit(kind="reaction")
            draft.require(Test("eyes", (draft.sentence.original(draft.verb, verb.start() + 1) or "so",)))
        if near := _RANGE.search(" ".join(words)):
            draft.now.area = near[1]
        draft.at = verb.end()

    def _simple(self, word: str) -> None:
        draft, now = self.draft, self.draft.now
        if word == "can":
            now.optional = True
            draft.take("choose to")
            own = draft.resolved(now.subject, harm=False).kind == "self"
            if own and draft.part.trigger and draft.is_blank and not (draft.doubt or now.piece.bearer):
                draft.edit(optional=True)
            draft.doubt = draft.doubt or now.subject.kind in ("target", "ally") or now.subject.word == "other"
        elif word == "very":
            now.area = "very " + draft.skip() if draft.word in ("close", "far") else now.area
        elif word != "must" and not draft.words.endswith("back to ", 0, draft.verb):
            now.area, self.start = word, False

    def _flavor(self, word: str, number: bool) -> None:
        draft = self.draft
        if number and word.isdigit() and draft.take("or more ?(kin|allies|adversaries)"):
            return
        if word == "1" and draft.words.endswith(_THAT_ONE, 0, draft.at) and draft.sees("END|,|go"):
            return
        if word == "clear" and HEALS.search(draft.sentence.text):
            raise Unread
        named = draft.word in draft.sentence.capitals and (number or (word == "a" and not draft.now.named))
        if named and draft.paid and not draft.added:  # they may be summoned
            draft.now.unsure = True
        if word == "at" and draft.sees("a time") and draft.given():
            raise Unread
        if word == "next" and draft.word == "to":
            return
        if word in ("combine", "summoned") or (word == "death" and draft.word == "move"):
            raise Unread
        if word in ("front", "cone") or (word == "line" and draft.word == "of"):
            draft.now.shaped = True
        if number and not (word.isdigit() and draft.word.isalpha() and draft.word not in _MEASURES):
            raise Unread
        if word in RULES or word[0] == "@" or (word in TRAITS and draft.word in ("save", "check", "test")):
            raise Unread
        self.modified = False
        if word == "for" and draft.word in ("each", "every"):
            self._hedge("each")
        elif word in HEDGES and not (word == "each" and Modify("group") in draft.part.effects):
            self._hedge(word)
        elif word in DOUBTS:
            draft.doubt = True
        elif self.start and word in ("the", "a", "their", "this", "these", "those", "all"):
            draft.now.subject = THING
        if word not in KNOWN and not word.endswith("ly"):
            self.loose = THING
        self.start = self.start and word == "but"

    def _hedge(self, word: str) -> None:
        draft = self.draft
        if word == "but" and not draft.sees("only|not|if"):
            self.settled, self.start = draft.added, True
        elif (
            word == "or"
            and draft.added == self.chosen + 1
            and draft.sees("[must] (mark|lose|clear|take|gain) (a|COUNT)")
        ):
            draft.now.alternative, self.kept = True, None
        elif draft.added > self.settled or (draft.added and self.start and word != "next"):
            self.kept = None if self.start else self.kept
            raise Unread
        elif word == "instead" and draft.paid and draft.word != "of":
            raise Unread
        elif word == "or":
            self.hedged = True
        else:
            draft.doubt = True
