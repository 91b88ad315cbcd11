"""One sentence, word by word: each is part of a phrase, or flavor, or a reason to leave the sentence to the GM."""

import re
from copy import copy

from msgspec.structs import replace

from woundmark.errors import WoundmarkError
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Modify
from woundmark.statblocks.prose import (  # noqa: F401
    branches,
    conditions,
    damage,
    defenses,
    frames,
    prices,
    rolls,
    scenes,
    states,
    tracks,
)
from woundmark.statblocks.prose.draft import PHRASES, THING, Draft, Party, State
from woundmark.statblocks.prose.grammar import NUMBER, Unread
from woundmark.statblocks.prose.openings import guard_the_last, only_there, opening
from woundmark.statblocks.prose.parties import STARTS, condition, party
from woundmark.statblocks.prose.subjects import OPENERS, take_subject
from woundmark.statblocks.prose.vocabulary import AFFLICTIONS, DOUBTS, HEALS, HEDGES, KNOWN, RULES, TERMS, word_set

_JOINTS = word_set(", and to so")
_CAUSES = word_set("force make have allow allows let lets tell tells order orders command commands")
_AND_ANOTHER = "and (~|it|the (target|attacker|pc)|[a|all|each|any|up to] [their|other|COUNT] (ally|allies|pcs))"
_WHO_THEN = "[,] (who|which) ?(must|take|be|become|mark|lose|clear|gain)"
_AFTER_A_MODIFIER = word_set(", and but if unless while as thanks due because")
_SIMPLE = word_set("can must melee close far very")
_VERBS = word_set("take mark lose gain have be become clear make succeed deal cant resist roll add")
_BESIDE = ("of ~ ", "near ~ ", "around ~ ", "beside ~ ", "to ~ ")
_THAT_ONE = ("this 1 ", "that 1 ", "the 1 ", "always 1 ", "in 1 ")
_MEASURES = TERMS | word_set("times time round rounds turn turns more less extra to of and , uses use points")
_CANT = re.compile(r"(?:^|, )(?:~|it|they) cant (use )?(?:[^ ,]+ ){1,4}(?:, )?but $")  # the negation stops here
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
            if draft.word not in OPENERS:
                frames.trailing(draft)
            while draft.at < len(draft.words):
                self._step()
            if draft.now.alternative:
                raise Unread
        except (Unread, WoundmarkError):
            draft.now, draft.at = self.kept or (before, 0)
            return False
        return True

    def _step(self) -> None:
        draft = self.draft
        draft.verb, word = draft.at, draft.word
        number = word[-1].isdigit() and word[0] != "@"
        if (NUMBER if number else word) in PHRASES.starting and self._phrase(word):
            return
        if self.modified and word not in _AFTER_A_MODIFIER:
            only_there(draft, draft.at)
        elif not draft.at and frames.sets_the_scene(draft, word):
            self.start = True
        elif word in _JOINTS:
            self._joint(draft.skip())
        elif word in OPENERS and self._opens(word):
            self.start, self.loose = True, None
        elif (word in STARTS or number or (self.start and condition(draft, word))) and self._party():
            pass
        elif word in _SIMPLE:
            self._simple(draft.skip())
        elif word == "until" and not draft.at:
            frames.until(draft)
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
        if word in _VERBS and draft.words.endswith(" who ", 0, draft.at) and subject.kind in ("gm", "self"):
            draft.now.subject = THING  # "licks its keeper, who clears"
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
        elif word == "while" and frames.while_so(draft):
            pass
        else:
            opening(draft, word)
        if word == "while" and not draft.part.trigger:
            frames.trailing(draft)
        return True

    def _party(self) -> bool:
        draft, start = self.draft, self.draft.at
        caused = start and draft.words[draft.words.rfind(" ", 0, start - 1) + 1 : start - 1] in _CAUSES
        if not (named := party(draft)):
            return False
        now, others = draft.now, named.kind in ("target", "ally")
        adjective, self.loose = self.loose == THING, None
        if (self.start or draft.words.endswith("both ", 0, start)) and draft.sees(_AND_ANOTHER):
            draft.doubt = True  # what follows is true of both, and only the second would be its subject
        if draft.word == "'s":
            draft.skip()
            now.subject = THING if self.start else now.subject
        elif self.start or caused or (others and draft.take(_WHO_THEN)):
            take_subject(draft, named)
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
        if (word == "condition" and not draft.given()) or self._is_new_condition(word):
            raise Unread
        if word == "at" and draft.sees("a time") and draft.given():
            raise Unread
        if word == "next" and draft.word == "to":
            return
        if word in ("combine", "summoned") or (word in ("death", "rest", "downtime") and draft.word == "move"):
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
        elif word in DOUBTS or (word in ("escape", "escaping", "free") and not draft.added and draft.given()):
            draft.doubt = True
        elif self.start and word in ("the", "a", "their", "this", "these", "those", "all"):
            draft.now.subject = THING
        if word not in KNOWN and not word.endswith("ly"):
            self.loose = THING
        self.start = self.start and word == "but"

    def _is_new_condition(self, word: str) -> bool:
        draft = self.draft
        signs = (word in AFFLICTIONS) + (word in draft.sentence.capitals)
        if not signs or any(give.name.lower() == word for give in draft.given()):
            return False
        return signs > 1 or draft.word == "until" or (word in AFFLICTIONS and not draft.word)

    def _hedge(self, word: str) -> None:
        draft = self.draft
        if word == "but" and not draft.sees("only|not|if"):
            self.settled, self.start = draft.added, True
            if draft.doubt and draft.sees("be|have") and (cant := _CANT.search(draft.words, 0, draft.at)):
                draft.doubt, draft.now.unsure = False, draft.now.unsure or bool(cant[1])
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
