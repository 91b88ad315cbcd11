"""A sentence's tree, as changes to the parts that have been read so far."""

import re
from typing import Literal

from msgspec.structs import replace

from woundmark.rules.model.amounts import has_dice
from woundmark.rules.model.parts import End, Give, Modify, Part, Spotlight, Test, Trigger
from woundmark.statblocks.prose import changes, openers, resolving
from woundmark.statblocks.prose.clause import Clause
from woundmark.statblocks.prose.countdowns import countdown
from woundmark.statblocks.prose.draft import Draft, Frame, only_modifies
from woundmark.statblocks.prose.flavour import LASTING, is_flavour, leave
from woundmark.statblocks.prose.kinds import finished
from woundmark.statblocks.prose.modifying import modify
from woundmark.statblocks.prose.paying import is_price, pay, pay_toll, predicate_of
from woundmark.statblocks.prose.readers import READERS
from woundmark.statblocks.prose.resolving import SELF, TARGET, Referent, referents, require
from woundmark.statblocks.prose.subjects import is_an_aura, object_of, start_an_aura, subjects_of
from woundmark.statblocks.prose.summons import weaken
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import OUTCOMES

Passed = list[tuple[Phrase, Literal["flavour", "left"]]]  # the phrases of a sentence that are not played
_WHENS = ("When", "WhenNoComma")
_STATE = re.compile(r"((SELF|it|they) (be )?)?((in|on|within) ((a|the|it 's|they 's) )?)?\w+|this be on")
_NOUN = re.compile(r"\w+|(the|a|all|each|any|(it|they|SELF) 's) (\w+|\w+ (target|pc|creature|ally|allies)s?)")
_HOLDS_A_RULE = re.compile(r"\b(and|DICE|also|must)\b| (they|SELF|it|target) (mark|take|lose|become|gain|clear)\b")
_ENDS_IN_SOMEONE = re.compile(r"\b(SELF|themselves|ally|allies|(make|have|let|give) \w+ (target|pc|creature)s?)$")
_A_ROLL = OUTCOMES | {"hit", "attack"}
_PIECES = ("Clause", "Left", "Link", "Trailing", "Aside")
_BARE = re.compile(r"a|COND|SIGNED|(dis)?advantage|resistan(t|ce)|immun(e|ity)|half|double|no")  # with no verb


def lower(draft: Draft, sentences: list[Phrase]) -> Passed:
    """Changes the draft, or raises Unread. Several sentences come together only if one has the results of a die."""
    first = sentences[0]
    if name := _defined(draft, first):
        return _define(draft, name, sentences)
    if cut := _where_a_burden_starts(first):
        passed = _lower(draft, Frame(), first.phrases[: cut - 1]) if cut > 1 else []
        last = draft.part.effects[-1] if draft.part.effects else None
        require(isinstance(last, Give) and last.who == "target" and not last.asks)
        assert isinstance(last, Give)
        return passed + _define(draft, last.name, [replace(first, phrases=first.phrases[cut:]), *sentences[1:]])
    if heading := first.first("Countdown"):
        require(not (draft or draft.done or draft.countdown or sentences[1:]))
        draft.countdown = countdown(heading)
        return []
    if limited := first.first("LimitSentence"):
        require(not (draft.done or sentences[1:]))
        openers.limit(draft, limited.phrases[0])
        return [(limited, "left")] if limited.mentions({"day"}) else []
    if toll := first.first("Toll"):
        require(not (sentences[1:] or draft.gives()))
        pay_toll(draft, toll)
        return []
    if whole := first.first("Escape", "Arrival", "Release", "Hindered", "Restated", "Weakened", "Spotlight"):
        require(not sentences[1:])
        READERS[whole.kind](Clause(draft, Frame(), whole, SELF))
        return []
    frame = Frame()
    passed = _lower(draft, frame, first.phrases)
    for result in sentences[1:]:  # in which "it" is whoever the first spoke of
        passed += _lower(draft, Frame(mentioned=frame.mentioned), result.phrases)
    return passed


def _lower(draft: Draft, frame: Frame, phrases: list[Phrase]) -> Passed:
    pieces = [phrase for phrase in phrases if phrase.kind in _PIECES]
    for phrase in phrases:
        draft.phrase = phrase
        if phrase.kind not in _PIECES:
            openers.read(draft, frame, phrase)
        elif phrase.kind == "Trailing":
            _trailing(draft, frame, phrase, pieces)
    if any(phrase.kind == "WhenNoComma" for phrase in phrases):  # with no comma, its end is sure only if a rule follows
        require(pieces[0].kind == "Clause" and not pieces[0].first("Flavour"))
    passed: Passed = []
    barred: Passed = [(frame.uncounted, "left")] if frame.uncounted else []
    for place, phrase in enumerate(pieces):
        following = pieces[place + 1 :]
        draft.phrase = following[0] if phrase.kind == "Link" else phrase
        require(not _is_half_a_subject(phrase, following))
        if phrase.kind == "Link":
            _link(draft, frame, phrase, following[0], following[1:])
        elif phrase.kind == "Clause" and not phrase.first("Flavour"):
            _clause(draft, frame, phrase, following)
            if phrase.first("Move") and phrase.mentions({"cannot", "only"}):  # the table must hold them to it
                barred.append((phrase, "left"))
        elif phrase.kind == "Clause" and is_flavour(draft, frame, phrase, following):
            passed.append((phrase, "flavour"))
        elif phrase.kind != "Trailing":
            leave(draft, frame, phrase, following)
            passed.append((phrase, "left"))
    plays_nothing = len(passed) == sum(phrase.kind not in ("Link", "Trailing") for phrase in pieces)
    if plays_nothing and any(mark == "left" for _, mark in passed):
        # Words that hold no rule are harmless, and the outcome that they follow holds for the next sentence.
        require(frame.on is not None and not frame.tests and all(phrase.first("Flavour") for phrase, _ in passed))
    for test in frame.tests:  # each effect would roll that die for itself
        require(not any(map(has_dice, test.amounts)) or sum(test in each.tests for each in draft.part.effects) == 1)
    draft.is_narrowed = bool(frame.tests) or frame.each
    draft.subject = frame.subject
    kind = finished(draft)[0].kind if draft.part.effects or draft.part.roll else ""
    require(not (frame.unread_trigger and _hides_a_roll(draft, frame, kind)))
    if kind == "reaction" and frame.unread_trigger:
        passed.append((frame.unread_trigger, "left"))
    if kind == "stance":  # it is only on or off, so more than a plain state is for the table to remember
        states = [each for phrase in phrases for each in phrase.every("Eyes", "Partly")]
        passed += [(each, "left") for each in states if not _STATE.fullmatch(" ".join(t.word for t in each.tokens))]
    return passed + barred


def _hides_a_roll(draft: Draft, frame: Frame, kind: str) -> bool:
    """In "if it charges and hits, they take 2d6 damage", the attack would never be rolled, or be dealt twice."""
    asked = frame.unread_trigger
    assert asked
    is_its_own = not any(who.is_other for who in frame.mentioned[:1]) or asked.mentions({"by"})
    has_a_roll = asked.mentions(_A_ROLL) or any(token.value == "hitting" for token in asked.tokens)
    return has_a_roll and (kind == "action" or bool(draft.part.damage and is_its_own))


def _is_half_a_subject(phrase: Phrase, following: list[Phrase]) -> bool:
    """As "the target" is, in "the target and its mount fall"."""
    if not (following[1:] and following[0].has("and", ",") and (phrase.kind == "Left" or phrase.first("Flavour"))):
        return False
    words = " ".join(token.word for token in phrase.tokens)
    subject = following[1].first("Subject")
    # In "make itself and an ally Hidden", the first of the two would pass for flavour.
    is_joined = subject and not (subject.first("They") or following[0].has("so")) and _ENDS_IN_SOMEONE.search(words)
    return words.startswith("both ") or bool(is_joined or (subject and _NOUN.fullmatch(words)))


def _trailing(draft: Draft, frame: Frame, trailing: Phrase, pieces: list[Phrase]) -> None:
    """It counts as an opener, if there is only one thing that it can be said of."""
    clauses = [phrase for phrase in pieces if phrase.kind in ("Clause", "Left")]
    opener = trailing.first("Outcome", "Limit", "Often", "ForEach")
    before = [each for each in clauses if each.tokens[0].start < trailing.tokens[0].start]
    if opener and (opener.kind == "ForEach" or (opener.kind == "Outcome" and _follows_a_roll(before))):
        return  # it starts with the clause before it
    if _asks_about_the_hit(trailing) and before[1:] and before[-2].first("Deal", "Take"):
        return  # and so does this
    if pieces[1:2] == [trailing] and pieces[2:] and pieces[2].has("to"):  # "mark a Stress while flying to dive"
        require(clauses[0].first("Track") and not (clauses[0].has("must") or trailing.mentions({"to", "and"})))
        require(all(who.side == "self" for each in clauses[0].every("Subject") for who in referents(each)))
        openers.read(draft, frame, trailing)
        return
    if trailing.has("before") and draft.part.trigger == Trigger("it", "falls") and len(trailing.phrases) == 1:
        require(trailing.phrases[0].first("Falls") and len(trailing.phrases[0].phrases) <= 2)  # as it would be anyway
        return
    is_bought = len(clauses) == 2 and clauses[0].first("Track") and pieces[1].has("to")
    # With two clauses, it may be said of the last or of both.
    require(len(clauses) == 1 or is_bought or (opener and opener.kind in ("Limit", "Often")))
    is_a_price = clauses[0].first("Track") and not (clauses[1:] or clauses[0].first("Subject"))
    require(clauses[0].has("must") or not trailing.has("to"))
    # In "attack a PC with advantage if it is raining", only the advantage may hang on it.
    require(opener or not any(each.phrases and each.has("with") for each in clauses[-1].every("Attack")))
    # In "mark a Stress while flying to dive", the price may be cut off from what it buys.
    require(not (is_a_price and any(phrase.mentions({"to"}) for phrase in trailing.every("Eyes", "Partly"))))
    unseen = [" ".join(token.word for token in phrase.tokens) for phrase in trailing.every("Eyes", "Partly")]
    require(not any(map(_HOLDS_A_RULE.search, unseen)))
    # In "they make a Reaction Roll, if they fail it robs them", a new sentence has begun.
    is_of_its_roll = clauses[-1].first("Attack", "Save") and trailing.mentions(_A_ROLL)
    is_of_its_roll = is_of_its_roll and (trailing.has("if") or trailing.mentions({"they"}))
    require(opener or not (is_of_its_roll or (unseen and trailing.words[:2] == [",", "if"])))
    is_only_asked = draft.is_triggered and trailing.has("if", "unless") and not trailing.first("Check", "Partly")
    subject, place = clauses[0].first("Subject"), None
    for who in referents(subject)[:1] if subject else ():
        if who.is_other and not (opener or draft.condition or is_only_asked):
            # "All targets mark a Stress when they act" is about each one that acts.
            is_in_an_area = who.reach.most == 0 and not who.is_known and _is_in_an_area(who)
            require(
                not (draft.is_triggered or draft.has_effect)
                and (is_in_an_area or not (who.relative or draft.part.price))
            )
            if is_in_an_area and who.phrase:
                if draft.part.price:
                    openers.begin(draft)
                place, who = Test("eyes", (resolving.eyes(draft.text, who.phrase),)), Referent(who.side)
            frame.mentioned = (replace(who, is_known=False),)
            frame.last = "Each"
    require(draft.condition or not trailing.first("Until"))
    openers.read(draft, frame, opener or replace(trailing, phrases=trailing.every("Check", "Partly", "Eyes")))
    require(frame.last != "Each" or draft.is_triggered)
    draft.test(*filter(None, [place]))


def _is_in_an_area(who: Referent) -> bool:
    return who.is_called("area") or (
        who.relative is not None and who.relative.tokens[0].word in ("in", "inside", "within")
    )


def _asks_about_the_hit(trailing: Phrase) -> bool:
    """Such as "if they mark HP", which cannot be said of the damage itself."""
    return trailing.words[-1:] == ["if"] and all(check.first("Marks", "Hurt") for check in trailing.phrases)


def _follows_a_roll(clauses: list[Phrase]) -> bool:
    return len(clauses) > 1 and clauses[-2].first("Attack", "Save") is not None


def _link(draft: Draft, frame: Frame, link: Phrase, following: Phrase, later: list[Phrase]) -> None:
    frame.link = link.words[-1]
    # "Its next attack deals more, and then ..." is not yet.
    require(frame.link != "then" or not any({"attacks", "rolls"} & set(give.until) for give in draft.gives()))
    if frame.link == "who" and link.has(",") and not following.has("must"):
        require(following.kind == "Left" or following.first("Flavour"))
        frame.link = ","
    elif frame.link == "who":  # "choose a PC, who must ..."
        require(
            frame.last in ("Choose", "Flavour")
            and draft.is_aimed
            and not draft.part.reach.side
            and not draft.has_effect
        )
        require(following.has("must") and not following.first("Subject"))
        frame.subject, frame.is_subject_unsure = TARGET, False
    elif frame.link == "or" and frame.last == "Save":
        draft.on = frame.on = ""
        frame.last = ""
    elif frame.link == "or":
        require(following.first("Cure"))
        frame.last = ""
    elif frame.link in ("to", "as", ":"):
        is_unread = following.kind == "Left" or following.first("Flavour")
        require(
            frame.last == "Price"
            or (is_unread and (frame.last != "Track" or frame.link == "as"))
            or _leads_on(draft, frame)
        )
    else:
        is_a_rule = following.kind == "Clause" and not following.first("Flavour", "Move")
        require(frame.link != "so" or frame.last == "Flavour")
        require(
            frame.link != "but" or (is_a_rule and frame.last not in ("", "Flavour", "Left")) or frame.last == "Nothing"
        )
        is_of_an_outcome = following.first("Split") or any(each.first("Outcome") for each in later[:1])
        # What follows a reaction roll must say for which outcome it is.
        require(frame.last != "Save" or is_of_an_outcome)


def _leads_on(draft: Draft, frame: Frame) -> bool:
    if (frame.link, frame.last) == (":", "Flavour"):
        return bool(draft.part.price)  # or it may be a heading
    return (frame.link == "to" and frame.last in ("Flavour", "Move")) or (frame.link != "as" and frame.last == "Choose")


def _clause(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> None:
    named, forced = clause.first("Subject"), clause.first("Forced")
    frame.is_describing, frame.buys = False, any(each.has("to") for each in following[:1])
    phrase = predicate_of(clause)
    phrase = replace(phrase, phrases=[*phrase.phrases, *clause.every("Until", "Only")])
    has_a_later_end = not phrase.first("Until")
    phrase = _with_shared_end(phrase, following)
    has_a_later_end = has_a_later_end and phrase.first("Until") is not None
    is_bare = phrase.kind in LASTING and _BARE.fullmatch(phrase.words[0]) and not forced
    # "... and advantage on attacks" borrows the verb before it.
    is_first = not (draft.text[: phrase.tokens[0].start].strip("*_ ") or draft.label == "action")
    require(not is_bare or is_first or (frame.link in ("and", "but") and frame.last in (*LASTING, "Become")))
    # In "the dolls wake and attack", it is not the owner who attacks.
    require(not (frame.is_of_a_thing and not named and phrase.kind in ("Attack", "Spotlight", *LASTING)))
    require(not clause.first("Description") or draft.is_under_way or draft.is_triggered or phrase.kind == "Track")
    for description in clause.every("Description"):
        is_damage = phrase.kind in ("Take", "Deal") and phrase.mentions({"DICE"})
        is_harm = (is_damage or (phrase.has("mark") and draft.is_triggered)) and not phrase.mentions({"additional"})
        # "From wands" may be a limit, and a range may say who is in reach.
        require((is_harm or description.has("as", "THING")) and not description.mentions({"RANGE"}))
    frame.goes_on = frame.goes_on or clause.has("then") or (clause.has("also") and not draft.part.save)
    attacks = named.first("Attacks") if named else frame.attacks if phrase.kind in ("Deal", "Edge") else None
    frame.attacks = attacks
    require(not (attacks and attacks.has("a", "each")) or draft.part.roll)  # "a successful attack" is the one just made
    if named and named.first("It"):  # "this" is sure only straight after an attack or damage
        require((draft.part.roll or draft.part.damage) and phrase.kind in ("Pierce", "Deal", "Edge"))
    # After words for the table, a bare verb may be more of those.
    require(frame.last != "Ending" or named or clause.has("must") or phrase.kind == "Cure")
    require(not (clause.has("still") and phrase.kind == "Attack"))  # "it can move and still attack"
    require(not clause.has("choose", "either") or phrase.has("or") or clause.has("can"))
    # "Instead" must follow something that it can take the place of.
    require(not clause.has("instead") or frame.place is not None)
    if following[:1] and following[0].kind == "Trailing":
        for opener in following[0].every("ForEach", "Outcome"):
            openers.read(draft, frame, opener)
        if frame.last in ("Deal", "Take") and _asks_about_the_hit(following[0]):
            openers.read(draft, frame, following[0])
            require(frame.tests)
    if attacks and _halves_allies_damage(draft, attacks, phrase):
        return
    subjects = subjects_of(draft, frame, clause, phrase)
    if subjects[0].is_other and is_an_aura(draft, frame, clause, phrase, subjects[0]):
        subjects = [start_an_aura(draft, frame, subjects[0])]
    if attacks and (forced or (phrase.kind in READERS and phrase.kind != "Deal")):
        _follow_its_attacks(draft, frame, attacks)
        attacks = None
    if forced and phrase.kind == "Reroll":  # "force the attacker to reroll"
        trigger, forcing = draft.part.trigger, referents(forced)[0]
        is_attacked = trigger in (Trigger("it", "is hit"), Trigger("it", "is attacked"))
        require(is_attacked or (trigger and trigger.subject != "it" and (forcing.side == "they" or forcing.is_known)))
    elif forced:
        require([who.side for who in subjects] == ["self"])
        subjects = [object_of(draft, frame, referents(forced)[0], phrase)]
        frame.last = "Forced"
    if phrase.kind == "Track" and is_price(draft, frame, clause, subjects[0], following):
        pay(draft, frame, clause, phrase)
        return
    is_a_rider = draft.part.price and frame.goes_on and phrase.kind in ("Spotlight", "Track")
    if (
        draft.has_effect
        and not (frame.link or frame.has_opener or is_a_rider)
        and _stands_alone(draft, phrase, attacks)
    ):
        openers.begin(draft)
    if clause.has("can") and phrase.kind == "Move" and draft.is_triggered and not draft.has_effect:
        draft.change(optional=True)
    elif (
        clause.has("can")
        and phrase.kind not in ("Move", "Escape", "Relentless")
        and not (phrase.kind == "Track" and phrase.has("clear") and frame.link and draft.has_effect)
        and not (phrase.kind == "Spotlight" and draft.has_effect)
    ):
        # Only a whole part can be optional, and only for the GM.
        require((forced or subjects[0].side == "self") and not draft.has_effect)
        require(phrase.kind != "Spotlight" or draft.is_triggered or draft.part.price or draft.part.uses)
        draft.change(optional=True)
    was, is_compelled = frame.last, clause.has("must") or bool(forced)
    for who in subjects:
        READERS.get(phrase.kind, modify)(Clause(draft, frame, phrase, who, attacks, is_compelled))
    is_less = frame.on == "on a success" and not clause.has("can")  # "on a success, they only mark 1"
    require(not clause.has("only") or is_less or (phrase.kind == "Move" and draft.condition))
    if frame.last == was or has_a_later_end:
        frame.last = phrase.kind
    frame.subject = None if named and named.has("GM") else subjects[-1]


def _follow_its_attacks(draft: Draft, frame: Frame, attacks: Phrase) -> None:
    """ "Its attacks force the target to ..." is about each of its hits, and "the attack forces ..." about this one."""
    require(attacks.has("attack") and not attacks.has("against", "next", "while", "roll"))
    require(not attacks.first("Against"))
    if not (attacks.has("the", "this") and (draft.part.roll or draft.is_triggered)):
        require(not draft and [who.side for who in referents(attacks)] == ["self"])
        draft.change(trigger=Trigger("it", "hits"), tests=(resolving.STANDARD,) if attacks.has("standard") else ())
        frame.mentioned = (SELF, TARGET)


def _with_shared_end(phrase: Phrase, following: list[Phrase]) -> Phrase:
    """In "become Vulnerable and have disadvantage until they rest", both end then."""
    is_lasting = phrase.kind in ("Become", "Inflict", *LASTING) and not phrase.has("temporarily")
    if not (is_lasting and following[1:]) or phrase.first("Until"):
        return phrase
    later = following[1]
    if not (following[0].has("and") or (later.first("Forced") and later.first("Become"))):  # ", making them ..."
        return phrase
    is_another_state = phrase.kind == "Become" and later.tokens[0].value == "becomes" == phrase.tokens[0].value
    if later.kind != "Clause" or later.first("Subject") or is_another_state or phrase.mentions({"next"}):
        return phrase
    return replace(phrase, phrases=[*phrase.phrases, *later.every("Until"), *predicate_of(later).every("Until")])


def _stands_alone(draft: Draft, phrase: Phrase, attacks: Phrase | None) -> bool:
    """Whether a sentence with no opener starts a part: what follows a passive does, and so does "its attacks"."""
    part = draft.part
    require(not any(getattr(effect, "reserve", "") == "countdown" for effect in part.effects))
    if part.roll or part.save or not only_modifies(part):
        return bool(attacks and attacks.has("while"))
    if Modify("group") in part.effects:
        return False
    # It may share the earlier trigger, price or test.
    require(not (part.trigger or part.price or part.tests) or attacks or phrase.kind not in READERS)
    return True


def _halves_allies_damage(draft: Draft, attacks: Phrase, phrase: Phrase) -> bool:
    """Such as "Their attacks deal half damage", straight after allies are spotlighted."""
    last = draft.part.effects[-1] if draft.part.effects else None
    if not isinstance(last, Spotlight):
        require(not attacks.has("spotlighted"))
        return False
    require(phrase.kind == "Deal" and phrase.phrases[0].words == ["half", "damage"] and len(phrase.words) == 1)
    require(len(phrase.phrases) == 1 and not attacks.first("Against"))
    require([who.side for who in referents(attacks)] == ["they"] and not attacks.has("against"))
    weaken(draft)
    return True


def _where_a_burden_starts(sentence: Phrase) -> int:
    """In "they are Restrained and must mark a Stress when they act", the second clause is part of the condition."""
    if [each.kind for each in sentence.phrases[-4:]] != ["Clause", "Link", "Clause", "Trailing"]:
        return 0
    state, link, burden, trailing = sentence.phrases[-4:]
    is_lasting = state.first("Become", "Inflict") and link.has("and")
    return len(sentence.phrases) - 2 if is_lasting and _is_a_burden(burden, trailing) else 0


def _is_a_burden(clause: Phrase, trailing: Phrase) -> bool:
    """Such as "they mark a Stress when they act"."""
    checks = trailing.every("Check") if trailing.has("when", "time") else []
    return bool(clause.first("Track", "Take") and checks) and all(each.first("They") for each in checks)


def _defined(draft: Draft, sentence: Phrase) -> str:
    """The condition that it speaks of, as in "While Chilled, ..." or "A Chilled target ...", if that was given."""
    given = {give.name: give.who for give in draft.gives()}
    first = sentence.phrases[0]
    if not given or any(each.first("Cure", "Escape") for each in sentence.phrases):
        return ""
    names, about = [], []
    if first.kind in _WHENS and first.has("while", ":") and len(first.phrases) == 1:
        check = first.phrases[0]
        state = check.first("Is")
        if state and not state.has("not") and len(check.phrases) == 1 + len(referents(check)):
            names, about = resolving.names(state)[: 1 if state.has("and") else None], referents(check)
        elif [token.word for token in check.tokens] in (["DOING"], ["QUOTE"], ["NAME"]):
            names = [name for name in given if name.casefold() == check.tokens[0].value.casefold()]
    elif subject := first.first("Subject"):
        attacks = subject.first("Attacks")
        about = referents(attacks or subject)
        names = [test.words[0] for who in about for test in who.tests]
        names += attacks.values("COND", "NAME") if attacks else []
        is_the_bearer = [who.side == "they" or who.is_known for who in about] == [True] and len(given) == 1
        if is_the_bearer and not names and sentence.phrases[1:] and _is_a_burden(first, sentence.phrases[1]):
            names = [name for name, who in given.items() if who == "target" and draft.part.effects]
    if len(names) != 1 or names[0] not in given:
        return ""
    is_own = given[names[0]] == "self"
    is_of_another = any(who.is_other if is_own else who.side == "self" for who in about)
    return "" if is_of_another else names[0]


def _define(draft: Draft, name: str, sentences: list[Phrase]) -> Passed:
    """Reads them as a feature of the condition's bearer."""
    first, *results = [sentence.phrases for sentence in sentences]
    phrases = first[1:] if first[0].kind in _WHENS else first
    runs = [phrases]
    if phrases[-1].kind == "Trailing" and [phrase.kind for phrase in phrases[:2]] == ["Clause", "Link"]:
        runs = [phrases[:1], phrases[2:]]  # "is Restrained and must mark a Stress when they act"
        require(phrases[0].first("Become", "Move", *LASTING))
    gives = [give for give in draft.gives() if give.name == name]
    is_own = gives[0].who == "self"
    passed: Passed = []
    parts: tuple[Part, ...] = ()
    until: tuple[str, ...] = ()
    for run in runs:
        inner, frame = Draft(draft.text, name, "", condition=name, is_own_condition=is_own), Frame(mentioned=(SELF,))
        passed += _lower(inner, frame, run)
        for result in results if run is runs[-1] else ():
            passed += _lower(inner, Frame(mentioned=(SELF,)), result)
        parts += finished(inner) if inner.has_effect else ()
        for end in run[-1].every("Until") if run[-1].kind == "Trailing" else ():
            require(not frame.until)
            frame.until = changes.ends(draft.text, end, inner.bearer)
        if frame.until:
            until, parts = until + frame.until[0], parts + frame.until[1]
        require(not (inner.done or inner.die) and (inner.has_effect or inner.has_moved))
    for part in parts:
        is_heard = part.trigger is not None and (
            part.trigger.subject in ("it", "its source") or part.effects == (End(),)
        )
        # A condition plays by itself, so it has nothing to choose, pay or judge.
        require((part.kind == "passive" or (is_heard and not part.optional)) and not (part.price or part.uses))
        require(all(test.kind not in ("eyes", "within") for test in part.tests))
    for give in gives:
        every = sorted(give.parts + parts, key=lambda part: part.effects == (End(),))
        draft.amend(give, replace(give, parts=tuple(every), until=tuple(dict.fromkeys(give.until + until))))
    draft.is_narrowed = True
    return passed
