"""What has been read of a feature so far: its parts, and who and what the next words will be about."""

import re
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark.rules.model.amounts import tidy
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import AnyEffect, Change, Choice, Damage, Give, Modify, Part, Reach, Summon, Test, Who
from woundmark.statblocks.prose.grammar import Cursor, Grammar, Unread
from woundmark.statblocks.prose.words import Sentence

PHRASES = Grammar()
FAR = ("far", "very far")
STRUCK = ("takes damage", "marks hp", "is hit", "is attacked")
SOURCE_MAJOR = "source major"
# Ends that have no word of their own in the rules, and so are spelled out.
_SPELLED = {SOURCE_MAJOR: replace(ENDS["source severe"], tests=(Test("severity", ("major", "severe")),))} | {
    f"{result} with {die}": replace(ENDS["rolls"], tests=(Test("result", (result,)), Test("result", (die,))))
    for result in ("success", "failure")
    for die in ("hope", "fear")
}
_COMES_IN = re.compile(r" (?:who|that|to) (?:enters?|steps?|move|touch(?:es)?|(?:end|starts?) their) ")
_MOST = 12  # parts in a feature, and effects or tests in a part


class Party(Struct, frozen=True):
    """Whom some words name. One that is `known` was named before, as in "the target"."""

    kind: Literal["gm", "self", "pronoun", "target", "ally", "thing"]
    known: bool = False
    reach: Reach = Reach()
    tests: tuple[Test, ...] = ()
    narrowed: bool = False  # by words that only the table can judge
    amount: str = ""  # how many, if dice say
    word: str = ""


GM, SELF, THING, TARGET = Party("gm"), Party("self"), Party("thing"), Party("target", known=True)


class Piece(Struct, frozen=True):
    """A part, with the sentences that it came from. With a `bearer`, it belongs inside the condition of that name."""

    part: Part = Part()
    sources: tuple[str, ...] = ()
    bearer: str = ""
    lasting: bool = False  # it holds "while" something is so
    moment: bool = False  # its tests were worded as something that happens: "when it has marked 3 HP"


class State(Struct):
    """All that is taken back when a sentence turns out to be unreadable."""

    done: tuple[Piece, ...] = ()
    piece: Piece = Piece()
    subject: Party = GM
    last: Party = GM  # the subject before, for a pronoun after an order
    named: Party | None = None  # the others who were last spoken of
    aimed: bool = False  # the part's targets are settled
    area: str = ""  # the last range mentioned
    shaped: bool = False  # a line or a cone was mentioned
    branch: str = ""  # the `on` of the effects that come next
    guards: tuple[Test, ...] = ()  # and their tests
    standing: tuple[Test, ...] = ()  # of each target, for all the part's effects
    scope: tuple[Test, ...] = ()  # which attacks the next modifier is about
    of_attacks: bool = False  # the subject is its attacks
    this_attack: bool = False
    next_attack: bool = False
    until: tuple[str, ...] = ()  # said before what it ends
    each: bool = False
    per_wound: bool = False  # the next effect is for each HP marked
    optional: bool = False
    alternative: bool = False  # the next effect comes after an "or"
    die: str = ""  # rolled, and its result is still to be spoken of
    rolled: str = ""  # the sentence that rolled it
    countdown: tuple[str, bool] | None = None
    counting: str = ""  # the sentence that named it
    instead: Change | None = None  # what the next effects take the place of, when it cannot be done
    unsure: bool = False  # the sentence plays, but not all of it


def ending(give: Give, *more: str) -> Give:
    """With these ends too."""
    until = tuple(dict.fromkeys(give.until + more))
    spelled = tuple(_SPELLED[each] for each in until if each in _SPELLED)
    return replace(give, until=tuple(each for each in until if each not in _SPELLED), parts=give.parts + spelled)


def _either(one: AnyEffect, other: AnyEffect) -> Choice:
    if isinstance(one, Modify | Choice) or isinstance(other, Modify | Choice) or one.tests != other.tests:
        raise Unread
    options = tuple((replace(effect, on="", tests=()),) for effect in (one, other))
    return Choice(options, on=one.on, tests=one.tests)


class Draft(Cursor):
    def __init__(self, rules: Rules, name: str, text: str, own: frozenset[str]) -> None:
        self.rules, self.name, self.text, self.own = rules, name, text, own
        self.now = State()
        self.notices: list[str] = []
        self.sentence: Sentence
        self.fresh = True  # this sentence began the part, or says that it carries it on
        self.doubt = False  # a word that was passed over may change the meaning of what follows
        self.paid = False  # this sentence has named a price
        self.dies = False  # this sentence says that someone does
        self.verb = 0  # where the phrase being read starts
        self.added = 0  # effects, in this sentence

    def enter(self, text: str) -> None:
        """Go to the next sentence, and forget what held only for the one before."""
        self.sentence = Sentence(text, self.own)
        self.words, self.at, self.added = self.sentence.words, 0, 0
        now = self.now
        self.doubt, self.paid, self.dies, self.fresh = False, False, False, not now.piece.sources
        now.guards, now.scope, now.until, now.instead = (), (), (), None
        now.each = now.per_wound = now.optional = now.unsure = False
        now.of_attacks = now.this_attack = now.next_attack = False
        if self.word not in ("they", "it", "their", "while", "if", "when", "on", "otherwise"):
            now.last, now.subject = now.subject, GM
            if now.piece.part.save and now.branch:
                now.branch = "always"

    @property
    def part(self) -> Part:
        return self.now.piece.part

    @property
    def is_blank(self) -> bool:
        part = self.now.piece.part
        return not (part.effects or part.roll or part.save)

    @property
    def acts(self) -> bool:
        """Whether the part does something, as opposed to changing a number."""
        part = self.now.piece.part
        return bool(part.roll or part.save) or any(not isinstance(effect, Modify) for effect in part.effects)

    def edit(self, **fields: Any) -> None:
        if self.doubt:
            raise Unread
        piece, text = self.now.piece, self.sentence.text
        sources = piece.sources if text in piece.sources else (*piece.sources, text)
        part = replace(piece.part, **fields)
        if len(part.effects) > _MOST or len(part.tests) > _MOST:
            raise Unread
        self.now.piece = Piece(part, sources, piece.bearer, piece.lasting, piece.moment)

    def begin(self, bearer: str = "") -> None:
        """Start another part, unless this one holds no more than a price or a limit for what is coming."""
        now, part = self.now, self.part
        # "Cost: 1 Fear." is the price of what follows, but "Spend a Fear to light a fire." is done with.
        spent = part.price and not self.fresh and any(len(source) > 24 for source in now.piece.sources)
        self.fresh = True
        if self.is_blank and not (
            part.trigger or part.kind == "reaction" or part.tests or bearer or now.piece.bearer or spent
        ):
            return
        if len(now.done) > _MOST:
            raise Unread
        self.now = State(
            (*now.done, now.piece),
            Piece(bearer=bearer),
            now.subject,
            now.last,
            countdown=now.countdown,
            counting=now.counting,
            unsure=now.unsure,
        )

    def require(self, *tests: Test) -> None:
        self.edit(tests=self.part.tests + tuple(test for test in tests if test not in self.part.tests))

    def add(self, effect: AnyEffect) -> None:
        now, effects = self.now, self.part.effects
        if now.until and not isinstance(effect, Give):
            raise Unread
        if now.per_wound:
            if not (isinstance(effect, Change | Summon) and effect.amount.isdigit()):
                raise Unread
            effect = replace(effect, amount=tidy(f"{effect.amount} per hp dealt"))
        if now.guards or now.branch or now.each:
            on = effect.on if isinstance(effect, Modify) else now.branch or effect.on
            each = effect.each or (now.each and getattr(effect, "who", "self") != "target")
            effect = replace(effect, on=on, each=each and not isinstance(effect, Damage | Modify))
            effect = replace(effect, tests=now.guards + effect.tests)
        if now.standing and not isinstance(effect, Modify):
            effect = replace(effect, tests=tuple(dict.fromkeys(now.standing + effect.tests)))
        if isinstance(effect, Modify) and effect in effects:
            raise Unread
        if isinstance(effect, Give):
            effect = ending(effect)
        if now.alternative:
            effects, effect, now.alternative = effects[:-1], _either(effects[-1], effect), False
        place = effects.index(now.instead) if now.instead in effects else len(effects)
        self.edit(effects=(*effects[:place], effect, *effects[place:]))
        self.added += 1

    def amend(self, old: AnyEffect, *new: AnyEffect) -> None:
        effects = self.part.effects
        place = len(effects) - 1 - effects[::-1].index(old)
        self.edit(effects=(*effects[:place], *new, *effects[place + 1 :]))

    def given(self) -> list[Give]:
        pieces = (*self.now.done, self.now.piece)
        return [effect for piece in pieces for effect in piece.part.effects if isinstance(effect, Give)]

    def regive(self, old: Give, *new: AnyEffect) -> None:
        def changed(piece: Piece) -> Piece:
            effects = tuple(each for effect in piece.part.effects for each in (new if effect is old else [effect]))
            return replace(piece, part=replace(piece.part, effects=effects))

        self.now.done, self.now.piece = tuple(map(changed, self.now.done)), changed(self.now.piece)

    def resolved(self, party: Party, *, harm: bool) -> Party:
        """Whom a pronoun or a missing subject means. Harm is more likely to be someone else's."""
        now, trigger = self.now, self.part.trigger
        if party.kind == "gm":
            return SELF
        if party.kind != "pronoun":
            return party
        if now.piece.bearer:
            return TARGET
        if party.word == "self":  # the last subject
            return now.named if now.named and (harm or now.named.kind == "ally") else SELF
        if now.named and (harm or party.word == "other"):
            return now.named
        if party.word in ("other", "thing") and not (harm and now.aimed):
            return THING
        return TARGET if harm and (now.aimed or (trigger and trigger.subject != "it")) else SELF

    def who(self, party: Party, *, harm: bool = True) -> Who:
        """Whom an effect is on. The first others that it names become the part's targets."""
        now, said, party = self.now, party, self.resolved(party, harm=harm)
        if said is now.subject and said == Party("pronoun") and party.kind == "target":
            now.subject = Party("pronoun", word="other")  # the next "they" is the same one
        if party.kind == "thing" or (now.piece.bearer and not (party.kind == "target" and party.known)):
            raise Unread
        if party.kind == "self" or now.piece.bearer:
            return "self"
        if self._is_other_side(party):
            raise Unread
        if not now.aimed:
            if party.narrowed and self.part.price and not self.fresh and _COMES_IN.search(self.words):
                self.linger(party)
            else:
                self._aim(party)
            return "target"
        reach, settled = party.reach, self.part.reach
        same = reach == settled or (not reach.range and reach.side == settled.side and settled.most != 1)
        if party.narrowed and not (party.known or self.added or self.paid or self.part.price.on_success):
            self.linger(party)
            return "target"
        if party.narrowed:
            raise Unread
        if party.known or same or party == now.named:
            now.guards += tuple(test for test in party.tests if test not in (*now.guards, *self.part.tests))
            return "target"
        if reach.most or reach.range not in FAR or party.tests or reach.shaped:
            raise Unread
        return "allies" if reach.side else "enemies"

    def _is_other_side(self, party: Party) -> bool:
        """Whether "the ally" or "the PC" is not on the side of those who are taken to be the targets."""
        named = self.now.named
        if not (party.known and named and (self.now.aimed or not named.known)):
            return False
        return party.kind != named.kind and (party.kind == "ally" or party.word in ("pc", "pcs", "attacker"))

    def linger(self, party: Party) -> None:
        """Begin a hazard that stays behind, for whoever the table says has come into it."""
        self.begin()
        self.edit(kind="reaction", reach=party.reach, tests=(Test("eyes", ("someone is in reach",)),))
        self.now.aimed, self.now.named = True, replace(party, narrowed=False)
        self.now.subject = self.now.named

    def _aim(self, party: Party) -> None:
        now, part = self.now, self.part
        friend = party.kind == "ally" and "attacker" not in self.words
        if party.known and now.named and not now.named.known:
            party = replace(now.named, tests=now.named.tests + party.tests)
        reach = party.reach
        if party.amount:
            raise Unread
        if part.trigger and reach.most == 0 and " when they " in self.sentence.words:  # each of them, in turn
            self.require(*[Test("within", (reach.range,))] * bool(reach.range))
            reach, party = Reach(), replace(party, known=True)
        elif party.known and part.trigger and reach.most == 0 and part.trigger.happening in ("hits", "deals damage"):
            reach = Reach()
        elif reach.most != 1 and not reach.range and not reach.side:
            reach = replace(reach, range=now.area)
        judged = part.price and any(test.kind == "eyes" for test in part.tests)
        if part.trigger and part.trigger.subject == "anyone" and party.known and not (friend or judged):
            # What happens to an ally would be played on its attacker, so only enemies are heard.
            self.edit(trigger=replace(part.trigger, subject="an enemy"))
            now.unsure = True
        if friend:  # or else whatever is not healing would go to an enemy
            reach = replace(reach, side="allies")
        if now.shaped and reach.most != 1:
            reach = replace(reach, shaped=True)
        self.edit(reach=reach)
        if reach.most == 1:
            self.require(*party.tests)
        elif party.tests:
            now.standing = party.tests
        picked = reach.most != 0 and not party.known and (not reach.range or reach.range in FAR)
        if part.trigger and (party.narrowed or picked or (reach.most != 1 and not reach.range) or reach.shaped):
            self.require(Test("eyes", ("someone is in reach",)))
        now.aimed, now.named = True, replace(party, narrowed=False)
        now.subject = now.named if now.subject == party else now.subject

    @property
    def participle(self) -> bool:
        """Whether the verb was written as in "dealing", and so need not have the last subject."""
        return self.sentence.original(self.verb, self.words.find(" ", self.verb) + 1).endswith("ing")
