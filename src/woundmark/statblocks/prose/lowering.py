"""A sentence's tree, as changes to the parts that have been read so far."""

from typing import Literal

from msgspec.structs import replace

from woundmark.rules.model.amounts import has_dice
from woundmark.rules.model.parts import End, Give, Modify, Part, Price, Reach, Spotlight, Summon, Test, Trigger
from woundmark.statblocks.prose import changes, effects, openers, resolving
from woundmark.statblocks.prose.draft import Draft, Frame
from woundmark.statblocks.prose.kinds import finished
from woundmark.statblocks.prose.resolving import SELF, SEVERAL, TARGET, THIS, Party, parties, require
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import (
    COSTS,
    DOUBTS,
    HARMS,
    HEDGES,
    KEPT,
    LETTING,
    LOOKS_BACK,
    OUTCOMES,
    PREPOSITIONS,
    TALK,
)

Passed = list[tuple[Phrase, Literal["flavour", "left"]]]  # the phrases of a sentence that are not played

_WHENS = ("When", "Hasty")
_PIECES = ("Clause", "Left", "Link", "Trailing", "Aside")
# What only the feature's owner does, and what is only done to others.
_OWN = (
    "Attack",
    "Deal",
    "Summon",
    "Replace",
    "Spotlight",
    "Inflict",
    "Apply",
    "Choose",
    "Roll",
    "Start",
    "Tick",
    "Combine",
)
_MODIFIERS = ("Resist", "Edge", "Bonus", "Bars", "Idle", "Duality", "Unhealing")
_BARE = ("a", "SIGNED", "advantage", "disadvantage", "resistant", "resistance", "immune", "immunity")  # with no verb
_PICKS = ("DOING", "who", "that", "whose")
_CREATURES = frozenset(["target", "targets", "pc", "pcs", "creature", "creatures", "ally", "allies", "NAME", "hp"])
_OF_CHARACTERS = frozenset(["hope", "slot", "reaction"])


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
        draft.countdown = effects.countdown(heading)
        return []
    if rationed := first.first("Rationed"):
        require(draft.has_effect and not draft.done and not sentences[1:])
        openers.limit(draft, rationed.phrases[0])
        return []
    if toll := first.first("Toll"):
        require(not (sentences[1:] or draft.gives()))
        _toll(draft, toll)
        return []
    if whole := first.first("Escape", "Arrival", "Release", "Hindered", "Restated", "Weakened"):
        require(not sentences[1:])
        effects.READERS[whole.kind](effects.Clause(draft, Frame(), whole, SELF))
        return []
    return [each for sentence in sentences for each in _lower(draft, Frame(), sentence.phrases)]


def _toll(draft: Draft, phrase: Phrase) -> None:
    """ "A PC must mark a Stress to leave" is a reaction that the table calls for."""
    payer, cost, deed = phrase.phrases
    who = resolving.party(payer)
    require(who.side != "ally" and not (who.is_known or who.relative or who.tests or who.reach.range))
    require(
        not deed.mentions((HEDGES | KEPT | {"and", "DICE"}) - {"attack"}) and not cost.mentions({"additional", "slot"})
    )
    require(not draft or draft.has_effect)
    openers.begin(draft)
    draft.is_told = True
    draft.test(Test("eyes", (f"a PC wants to {resolving.eyes(draft.text, deed)}",)))
    effects.track(effects.Clause(draft, Frame(), cost, TARGET, is_compelled=True))
    require(not any(getattr(effect, "gain", False) for effect in draft.part.effects))
    draft.is_narrowed = True


def _lower(draft: Draft, frame: Frame, phrases: list[Phrase]) -> Passed:
    pieces = [phrase for phrase in phrases if phrase.kind in _PIECES]
    for phrase in phrases:
        if phrase.kind not in _PIECES:
            openers.read(draft, frame, phrase)
        elif phrase.kind == "Trailing":
            _trailing(draft, frame, phrase, pieces)
    if any(phrase.kind == "Hasty" for phrase in phrases):  # with no comma, its end is sure only if a rule follows
        require(pieces[0].kind == "Clause" and not pieces[0].first("Flavour"))
    passed: Passed = []
    for place, phrase in enumerate(pieces):
        following = pieces[place + 1 :]
        if phrase.kind == "Link":
            _link(draft, frame, phrase, following[0], following[1:])
        elif phrase.kind == "Clause" and not phrase.first("Flavour"):
            _clause(draft, frame, phrase, following)
        elif phrase.kind == "Clause" and _is_flavour(draft, frame, phrase, following):
            passed.append((phrase, "flavour"))
        elif phrase.kind != "Trailing":
            _leave(draft, frame, phrase, following)
            passed.append((phrase, "left"))
    plays_nothing = len(passed) == sum(phrase.kind not in ("Link", "Trailing") for phrase in pieces)
    if plays_nothing and any(mark == "left" for _, mark in passed):
        # Words that hold no rule are harmless, and the outcome that they follow holds for the next sentence.
        require(frame.on is not None and not frame.tests and all(phrase.first("Flavour") for phrase, _ in passed))
    for test in frame.tests:  # each effect would roll that die for itself
        require(not any(map(has_dice, test.amounts)) or sum(test in each.tests for each in draft.part.effects) == 1)
    draft.is_narrowed = bool(frame.tests) or frame.each
    draft.subject = frame.subject
    if (draft.part.effects or draft.part.roll) and finished(draft)[0].kind == "reaction" and frame.unheard:
        passed.append((frame.unheard, "left"))
    return passed


def _trailing(draft: Draft, frame: Frame, trailing: Phrase, pieces: list[Phrase]) -> None:
    """It counts as an opener, if there is only one thing that it can be said of."""
    clauses = [phrase for phrase in pieces if phrase.kind in ("Clause", "Left")]
    opener = trailing.first("Outcome", "Limit", "Often", "ForEach")
    before = [each for each in clauses if each.tokens[0].start < trailing.tokens[0].start]
    if opener and (opener.kind == "ForEach" or (opener.kind == "Outcome" and _follows_a_roll(before))):
        return  # it starts with the clause before it
    is_bought = len(clauses) == 2 and clauses[0].first("Track") and pieces[1].has("to")
    require(len(clauses) == 1 or is_bought or (opener and opener.kind in ("Limit", "Often")))
    is_a_price = clauses[0].first("Track") and not (clauses[1:] or clauses[0].first("Subject"))
    require(clauses[0].has("must") or not trailing.has("to"))
    require(not (is_a_price and any(phrase.mentions({"to"}) for phrase in trailing.every("Eyes", "Partly"))))
    require(not any(phrase.mentions({"and", "DICE"}) for phrase in trailing.every("Eyes", "Partly")))
    subject = clauses[0].first("Subject")
    for who in parties(subject)[:1] if subject else ():
        if who.is_other and not opener and not draft.bearing:
            # "All targets mark a Stress when they act" is about each one that acts.
            require(not (who.relative or draft.is_under_way or draft.is_triggered))
            frame.mentioned = (replace(who, is_known=False),)
            frame.last = "Each"
    require(draft.bearing or not trailing.first("Until"))
    openers.read(draft, frame, opener or replace(trailing, phrases=trailing.every("Check", "Partly", "Eyes")))
    require(frame.last != "Each" or draft.is_triggered)


def _follows_a_roll(clauses: list[Phrase]) -> bool:
    return len(clauses) > 1 and clauses[-2].first("Attack", "Save") is not None


def _link(draft: Draft, frame: Frame, link: Phrase, following: Phrase, later: list[Phrase]) -> None:
    frame.link = link.words[-1]
    if frame.link == "who":  # "choose a PC, who must ..."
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
            frame.last == "Price" or (is_unread and (frame.last != "Track" or frame.link == "as")) or _leads_on(frame)
        )
    else:
        is_a_rule = following.kind == "Clause" and not following.first("Flavour", "Move")
        require(
            frame.link != "but" or (is_a_rule and frame.last not in ("", "Flavour", "Left")) or frame.last == "Nothing"
        )
        is_of_an_outcome = following.first("Split") or any(each.first("Outcome") for each in later[:1])
        require(frame.last != "Save" or is_of_an_outcome)


def _leads_on(frame: Frame) -> bool:
    return (frame.link == "to" and frame.last in ("Flavour", "Move")) or (frame.link != "as" and frame.last == "Choose")


def _is_flavour(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> bool:
    """Flavour comes before a part's first effect. Any target and area that it names are the part's."""
    flavour = clause.phrases[-1]
    require([token.word for token in clause.tokens[:2]] != ["SELF", "or"])  # "it or an ally drinks, and clears an HP"
    named = [who for phrase in clause.phrases for who in parties(phrase) if who.is_other]
    for doer in clause.every("Subject", "Forced"):  # these words may say who is meant: "force all who are wet to ..."
        require(doer.has("to") or not doer.has("force", "cause"))
        require(flavour.words[0] not in _PICKS or all(who.is_known or not who.is_other for who in parties(doer)))
    if (frame.link, frame.last) == ("as", "Track") or (frame.link == "and" and frame.is_describing):
        # "They mark a Stress as the walls close in" only says why.
        frame.is_describing = not (clause.mentions({"RANGE", "can", "must"}) or any(not who.is_known for who in named))
        frame.is_describing &= frame.link == "as" or not clause.first("Subject")
        return frame.is_describing
    if _is_the_cause(draft, frame, clause, following):
        require(all(who.is_known or who.relative for who in named))
        subject = clause.first("Subject")
        if subject and (parties(subject) or [SELF])[0].relative:
            openers.relative(draft, frame, parties(subject)[0])
        _pass_over(draft, frame, clause)
        frame.subject = frame.subject if subject else TARGET
        return True
    if draft.part.effects or draft.die or draft.bearing or (draft.done and not draft):
        return False
    if clause.has("must", "instead") or (flavour.words[0] in PREPOSITIONS and not clause.phrases[1:]):
        return False
    if draft.part.save:  # "or be swept off their feet and take 2d6 damage"
        leads_on = any(each.kind == "Clause" and not each.first("Flavour") for each in following)
        is_a_state = len(flavour.tokens) < 3 or flavour.words[0] == "become"
        if not (leads_on and frame.on is not None) or is_a_state or any(not who.is_known for who in named):
            return False
        _pass_over(draft, frame, clause)
        frame.subject = frame.subject if clause.first("Subject") else TARGET
        return True
    is_bare = len(clause.tokens) < 3 and not (frame.link or clause.phrases[1:])
    if is_bare and following and following[0].has(","):  # "Outdoors, ..."
        return False
    if draft.part.roll:
        # It tells how the blow is struck, or how it comes to its first effect.
        leads_on = any(each.kind == "Clause" and not each.first("Flavour") for each in following)
        leads_on = frame.on == "" and (leads_on or draft.part.price.on_success)
        is_manner = frame.last == "Attack" and frame.link == "," and flavour.words[0] == "DOING"
        if not (leads_on or is_manner) or any(not who.is_known for who in named):
            return False
        _pass_over(draft, frame, clause)
        return True
    if any(who.relative or who.reach.most < 0 for who in named) or not flavour.own:
        return False
    if any(_is_picked(flavour, who) for who in named) or any(not who.is_known for who in named[1:]):
        return False
    if draft.is_aimed and any(
        not who.is_known and (who.side == "ally") != bool(draft.part.reach.side) for who in named
    ):
        return False
    for who in named:
        if who.reach.range or not who.is_called("other"):
            effects.aim(draft, who)
    ranges = flavour.values("RANGE")
    is_movement = flavour.has("move", "fly", "leap", "teleport", "charge", "dash", "rush", "swim", "burrow", "reappear")
    is_talk = frame.last == "Price" and flavour.own[0].value.casefold() in TALK
    draft.has_moved = is_talk or (is_movement and bool(ranges) and not named)
    is_around = "point" in flavour.words and "RANGE" in flavour.words[: flavour.words.index("point")]
    if clause.has("can") and draft.is_triggered:
        draft.change(optional=True)
    if len(ranges) == 1 and (is_movement or flavour.has("point")) and not is_around:
        draft.path = ranges[0]
    elif len(ranges) == 1 and named and not draft.part.reach.range and flavour.has("within"):
        draft.change(reach=replace(draft.part.reach, range=ranges[0]))
    elif len(ranges) == 1:
        draft.scenery = Reach(range=ranges[0], shaped=flavour.has("front", "line", "cone"))
    _pass_over(draft, frame, clause)
    return True


def _is_picked(flavour: Phrase, who: Party) -> bool:
    """Whether the words after it say which: "all targets wearing red"."""
    end = who.phrase.tokens[-1].end if who.phrase else 0
    after = next((token.word for token in flavour.tokens if token.start >= end), "")
    return who.phrase in flavour.phrases and after in _PICKS


def _is_the_cause(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> bool:
    """Such as "or be buried in snow, becoming Vulnerable": the next clause says what it comes to."""
    if not (draft.part.save and following[1:] and following[0].words == [","] and following[1].kind == "Clause"):
        return False
    verb = following[1].tokens[0]
    is_of_an_outcome = frame.on is not None or clause.mentions(OUTCOMES)
    return is_of_an_outcome and verb.value.endswith("ing") and not following[1].first("Flavour")


def _pass_over(draft: Draft, frame: Frame, clause: Phrase) -> None:
    """Its subject may be that of the next clause: "they are bathed in acid, taking 1d6 damage"."""
    if doer := clause.first("Forced", "Subject"):
        is_other = any(who.is_other or (who.side == "they" and draft.is_aimed) for who in parties(doer))
        frame.subject = TARGET if is_other else None
        could_be_either = doer.first("They") and any(who.is_other for who in frame.mentioned)
        frame.is_subject_unsure = bool(could_be_either and frame.mentioned[0].is_other)
    frame.last, frame.is_letting = "Flavour", clause.phrases[-1].tokens[0].value.casefold().removesuffix("s") in LETTING
    frame.is_of_a_thing = clause.tokens[0].word in ("the", "a", "THING") and not doer


def _leave(draft: Draft, frame: Frame, phrase: Phrase, following: list[Phrase]) -> None:
    """The rest of a sentence can be played without these words, unless they may limit it, or pay for it."""
    subject = phrase.first("Subject")
    is_last = (
        draft.has_effect
        and frame.link
        and all(each.kind in ("Link", "Left") or each.first("Flavour") for each in following)
    )
    require(not phrase.mentions(LOOKS_BACK if is_last else DOUBTS) and frame.last != "Ending")
    words = [token.word for token in phrase.tokens]
    require(not phrase.mentions({"following", "corresponding", ":"}))
    require("or" not in words or frame.last != "Summon")  # "two newts, a toad, or a frog"
    require(frame.last != "Choose" or not phrase.mentions(_CREATURES))  # "choose a PC and an ally"
    require("until" not in words or frame.last not in ("Become", "Inflict"))
    require("or" not in words or (words[0] != "or" and COSTS.isdisjoint(words[words.index("or") :])))
    if phrase.kind == "Aside":
        require(frame.last != "Attack" or not phrase.mentions({"against", "RANGE", "SIGNED"}))
        require(not phrase.mentions(COSTS) and (words[0] != "to" or frame.last in ("Move", "Become", "Summon")))
        require(not (frame.last == "Become" and draft.part.modifiers) and frame.last not in _MODIFIERS)
        return
    require(frame.link or subject or not following)
    is_bought = frame.last == "Price" and frame.link == "to" and not phrase.mentions(_CREATURES)
    require(draft.has_effect or not phrase.mentions(COSTS - {"NUMBER"} if is_bought else COSTS))
    require(draft.has_effect or not phrase.mentions({"number", "many"}))  # they may say how many targets there are
    require(not (following and phrase.mentions({"spotlight", "summon"})))  # they may be who acts next
    if subject:
        who = (parties(subject) or [SELF])[0]
        require(not who.relative or draft.has_effect)
        frame.subject = openers.relative(draft, frame, who) if who.relative else who
        require(who.is_known or not who.is_other or who.relative or not following)
    elif phrase.tokens[0].word in ("the", "a", "THING", "all", "each", "they", "it", "SELF"):
        frame.subject = None
        require(is_last or not following or (following[1:] and following[1].first("Subject") and draft.has_effect))
    is_own = frame.subject.side == "self" if frame.subject else not (is_last and words[0] in ("the", "a", "THING"))
    require(not (is_own and phrase.mentions(HARMS) and not phrase.mentions({"target", "they", "pc"})))
    require(not (frame.subject is SELF and phrase.mentions(HARMS)))
    frame.last, draft.has_left = "Left", True
    draft.has_left_a_roll = draft.has_left_a_roll or phrase.mentions({"roll", "reaction", "attack"})


def _clause(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> None:
    named, forced = clause.first("Subject"), clause.first("Forced")
    frame.is_describing = False
    phrase = _predicate(clause)
    phrase = replace(phrase, phrases=[*phrase.phrases, *clause.every("Until", "Only")])
    has_a_later_end = not phrase.first("Until")
    phrase = _with_shared_end(phrase, following)
    has_a_later_end = has_a_later_end and phrase.first("Until") is not None
    is_bare = phrase.kind in _MODIFIERS and phrase.words[0] in _BARE and not forced
    require(not is_bare or (frame.link == "and" and frame.last in (*_MODIFIERS, "Become")))
    require(not (frame.is_of_a_thing and not named and phrase.kind in ("Attack", "Spotlight", *_MODIFIERS)))
    require(not clause.first("Gloss") or draft.is_under_way or draft.is_triggered or phrase.kind == "Track")
    is_a_blow = phrase.kind in ("Take", "Deal") and phrase.mentions({"DICE"}) and not phrase.mentions({"additional"})
    require(is_a_blow or all(gloss.has("as", "THING") for gloss in clause.every("Gloss")))  # "from wands" is a limit
    require(not any(gloss.mentions({"RANGE"}) for gloss in clause.every("Gloss")))  # it may say who is in reach
    frame.goes_on = frame.goes_on or clause.has("then") or (clause.has("also") and not draft.part.save)
    blows = named.first("Blows") if named else frame.blows if phrase.kind in ("Deal", "Edge") else None
    frame.blows = blows
    if named and named.first("It"):  # "this" is sure only straight after an attack or damage
        require((draft.part.roll or draft.part.damage) and phrase.kind in ("Pierce", "Deal", "Edge"))
    require(frame.last != "Ending" or named or clause.has("must"))
    require(not clause.has("choose", "either") or phrase.has("or") or clause.has("can"))
    require(not clause.has("instead") or frame.place is not None)
    if following[:1] and following[0].kind == "Trailing":
        for opener in following[0].every("ForEach", "Outcome"):
            openers.read(draft, frame, opener)
    if blows and _halves_the_spotlit(draft, blows, phrase):
        return
    subjects = _subjects(draft, frame, clause, phrase)
    if subjects[0].is_other and _is_an_aura(draft, frame, clause, phrase, subjects[0]):
        subjects = [_start_an_aura(draft, frame, subjects[0])]
    if blows and (forced or (phrase.kind in effects.READERS and phrase.kind != "Deal")):
        _follow_its_blows(draft, frame, blows)
        blows = None
    if forced and phrase.kind == "Reroll":  # "force the attacker to reroll"
        trigger, forcing = draft.part.trigger, parties(forced)[0]
        is_attacked = trigger in (Trigger("it", "is hit"), Trigger("it", "is attacked"))
        require(is_attacked or (trigger and trigger.subject != "it" and (forcing.side == "they" or forcing.is_known)))
    elif forced:
        require([who.side for who in subjects] == ["self"])
        subjects = [_object(draft, frame, parties(forced)[0])]
        frame.last = "Forced"
    if phrase.kind == "Track" and _is_price(draft, frame, clause, subjects[0], following):
        _pay(draft, frame, clause, phrase)
        return
    is_a_rider = draft.part.price and frame.goes_on and phrase.kind in ("Spotlight", "Track")
    if draft.has_effect and not (frame.link or frame.is_opened or is_a_rider) and _stands_alone(draft, phrase, blows):
        openers.begin(draft)
    if clause.has("can") and phrase.kind == "Move" and draft.is_triggered and not draft.has_effect:
        draft.change(optional=True)
    elif (
        clause.has("can")
        and phrase.kind not in ("Move", "Escape", "Tireless")
        and not (phrase.kind == "Track" and phrase.has("clear") and frame.link and draft.has_effect)
        and not (phrase.kind == "Spotlight" and draft.has_effect)
    ):
        require((forced or subjects[0].side == "self") and not draft.has_effect)
        require(phrase.kind != "Spotlight" or draft.is_triggered or draft.part.price or draft.part.uses)
        draft.change(optional=True)
    was, is_compelled = frame.last, clause.has("must") or bool(forced)
    for who in subjects:
        effects.READERS.get(phrase.kind, effects.modify)(effects.Clause(draft, frame, phrase, who, blows, is_compelled))
    if frame.last == was or has_a_later_end:
        frame.last = phrase.kind
    frame.subject = None if named and named.has("GM") else subjects[-1]


def _follow_its_blows(draft: Draft, frame: Frame, blows: Phrase) -> None:
    """ "Its attacks force the target to ..." is about each of its hits, and "the attack forces ..." about this one."""
    require(blows.has("attack") and not blows.has("against", "next", "while", "roll"))
    if not (blows.has("the", "this") and (draft.part.roll or draft.is_triggered)):
        require(not draft and [who.side for who in parties(blows)] == ["self"])
        draft.change(trigger=Trigger("it", "hits"), tests=(resolving.STANDARD,) if blows.has("standard") else ())
        frame.mentioned = (SELF, TARGET)


def _predicate(clause: Phrase) -> Phrase:
    return next(each for each in clause.phrases if each.kind not in ("Subject", "Forced"))


def _with_shared_end(phrase: Phrase, following: list[Phrase]) -> Phrase:
    """In "become Vulnerable and have disadvantage until they rest", both end then."""
    is_lasting = phrase.kind in ("Become", "Inflict", *_MODIFIERS) and not phrase.has("temporarily")
    if not (is_lasting and following[1:]) or phrase.first("Until"):
        return phrase
    later = following[1]
    if not (following[0].has("and") or (later.first("Forced") and later.first("Become"))):  # ", making them ..."
        return phrase
    is_another_state = phrase.kind == "Become" and later.tokens[0].value == "becomes" == phrase.tokens[0].value
    if later.kind != "Clause" or later.first("Subject") or is_another_state or phrase.mentions({"next"}):
        return phrase
    return replace(phrase, phrases=[*phrase.phrases, *later.every("Until"), *_predicate(later).every("Until")])


def _is_an_aura(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase, who: Party) -> bool:
    """Such as "PCs within Close range have disadvantage", of a passive."""
    is_standing = phrase.kind in _MODIFIERS or (phrase.kind == "Become" and phrase.has("be"))
    is_plain = not (phrase.first("Until") or phrase.mentions({"next", "temporarily"}) or frame.until)
    is_free = draft.part == Part(reach=draft.part.reach) and not (draft.is_told or draft.bearing)
    has_range = who.reach.range and who.reach.most == 0 and not (who.is_known or who.tests)
    return bool(is_standing and is_plain and is_free and has_range and draft.label in ("passive", ""))


def _start_an_aura(draft: Draft, frame: Frame, who: Party) -> Party:
    """It is a condition that the table gives to those in range, and takes away."""
    draft.part, draft.is_aimed, draft.is_told = Part(), False, True
    draft.test(*([] if who.relative else [Test("eyes", ("someone is in range",))]))
    frame.until = (("they are out of range",), ())
    return who


def _stands_alone(draft: Draft, phrase: Phrase, blows: Phrase | None) -> bool:
    """Whether a sentence with no opener starts a part: what follows a passive does, and so does "its attacks"."""
    part = draft.part
    require(not any(getattr(effect, "reserve", "") == "countdown" for effect in part.effects))
    if part.roll or part.save or len(part.modifiers) < len(part.effects):
        return bool(blows and blows.has("while"))
    if Modify("group") in part.effects:
        return False
    require(not (part.trigger or part.price or part.tests) or blows or phrase.kind not in effects.READERS)
    return True


def _halves_the_spotlit(draft: Draft, blows: Phrase, phrase: Phrase) -> bool:
    """Such as "Their attacks deal half damage", straight after allies are spotlighted."""
    last = draft.part.effects[-1] if draft.part.effects else None
    if not isinstance(last, Spotlight):
        require(not blows.has("spotlighted"))
        return False
    require(phrase.kind == "Deal" and phrase.phrases[0].words == ["half", "damage"] and len(phrase.words) == 1)
    require([who.side for who in parties(blows)] == ["they"] and not blows.has("against"))
    effects.weaken(draft)
    return True


def _subjects(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase) -> list[Party]:
    named = clause.first("Subject")
    is_own = (
        phrase.kind in _OWN
        or phrase.has("force")
        or clause.first("Forced")
        or (phrase.mentions({"fear"}) and phrase.kind == "Track")
    )
    if named is None:
        last = frame.subject
        require(not (frame.link == "to" and frame.last == "Flavour" and frame.is_letting))
        require(not (frame.last == "Flavour" and frame.is_subject_unsure))
        # In "an ally marks an HP and takes the spotlight", it is not the feature's owner who acts.
        acts = phrase.kind == "Attack" or (phrase.kind == "Spotlight" and not phrase.has("spotlight", "activate"))
        acts = acts or (phrase.kind == "Spotlight" and phrase.words[0] == "take")
        if last and last.is_other and frame.link and not phrase.has("shared"):
            require(not (acts or (last.side == "ally" and phrase.kind == "Deal")))
        if frame.link == "to" and frame.last == "Choose" and phrase.kind in ("Save", "Become", "Take"):
            return [replace(TARGET, side="ally") if draft.part.reach.side else TARGET]
        if is_own or last is None or last.side == "self" or (frame.link == "to" and frame.last == "Price"):
            require(last is not None or frame.last != "Left" or is_own)
            return [SELF]
        # "The target takes damage, and clear an HP" has changed its subject.
        require(last.side == "ally" or phrase.kind != "Track" or phrase.has("mark", "lose"))
        return [last if last.side == "ally" else TARGET]
    require(not named.first("Kin") or Modify("group") in draft.part.effects)  # "the Newts", who attack as one
    blows = named.first("Blows")
    found = parties(blows or named) or [SELF]
    require(not named.has("GM") or is_own)
    require(not named.has("condition", "effect") or phrase.kind in ("Cure", "Escape"))
    if len(found) > 1:
        require(found[0].side == "self" and found[1].is_other and not found[1].relative and phrase.kind == "Track")
    if draft.bearing:
        return [_bearer(draft, who, phrase) for who in found]
    if found[0].relative:
        require(not (frame.link and frame.last != "Price" and not draft.has_effect) and not blows)
        return [openers.relative(draft, frame, found[0])]
    if frame.last == "Each":
        return [TARGET]
    if found[0].side == "they" and (frame.last, frame.link) == ("Choose", ":"):
        return [replace(TARGET, side="ally") if draft.part.reach.side else TARGET]
    if found[0].side == "they":
        require(not (found[0].phrase and found[0].phrase.values("NUMBER") not in ([], ["1"])))
        return [_they(draft, frame, clause, phrase, bool(is_own))]
    return found


def _bearer(draft: Draft, who: Party, phrase: Phrase) -> Party:
    """In a condition's own parts, "they" and "the target" are its owner."""
    is_fear = phrase.kind == "Track" and phrase.mentions({"fear"})
    require(not (draft.bears_it and who.is_other))
    require(
        (who.side != "self" or is_fear or who is SELF or draft.bears_it) and not who.relative and not who.reach.range
    )
    require(all(test.words == (draft.bearing,) for test in who.tests))
    return SELF


def _they(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase, is_own: bool) -> Party:
    """Whom "they" means, where only one reading makes sense."""
    sides = {who.side == "self" for who in frame.mentioned}
    first = frame.mentioned[0] if frame.mentioned else None
    other = next((who for who in frame.mentioned if who.is_other), TARGET)
    if other is not SEVERAL or draft.is_aimed or draft.part.trigger:
        other = Party("ally", Reach(side="allies"), is_known=True) if other.side == "ally" else TARGET
    has_other = draft.is_aimed or draft.is_triggered
    if phrase.kind in ("Track", "Save") and phrase.mentions(_OF_CHARACTERS):
        require(has_other)
        return other if other is SEVERAL else TARGET
    if phrase.kind in ("Tick", "Cure"):
        return SELF
    if phrase.kind == "Escape":
        return TARGET
    if sides == {True} and phrase.kind in ("Edge", "Bonus") and frame.subject is None:
        return SELF
    if phrase.kind == "Deal" and phrase.first("Until") and frame.subject and frame.subject.is_other:
        return frame.subject if frame.subject.side == "ally" else TARGET  # "and they deal an extra 1d6 until ..."
    if is_own:
        require(first is None or first.side == "self")
        require(draft.part.reach.side != "allies" and not any(isinstance(e, Spotlight) for e in draft.part.effects))
        require(first or not draft.is_aimed or draft.part.roll or frame.subject is SELF)
        return SELF
    if frame.subject is not None and frame.subject.is_other:
        return frame.subject if frame.subject.side == "ally" else TARGET
    if draft.is_aimed and (draft.part.roll or draft.part.save or not frame.mentioned or False in sides):
        is_own_too = frame.subject and frame.subject.phrase and not frame.subject.is_you and frame.last != "Choose"
        require(not is_own_too and (first is None or first.is_other or first.is_you))
        return TARGET
    if first is None:
        require(not any(isinstance(effect, Spotlight | Summon) for effect in draft.part.effects))
        require(not draft.is_triggered and (draft.subject is None or draft.subject.side == "self"))
        require(frame.last not in ("Flavour", "Left") and not draft.has_left)  # it may be something that those named
        return SELF
    if first.is_other or (first.is_you and False in sides):
        require(not (True in sides and clause.has("can")))
        require(
            not (first.is_called("pc", "attacker") or True in sides or phrase.has("clear"))
            or not clause.mentions({"it"})
        )
        return other
    is_outgoing = draft.part.trigger and draft.part.trigger.happening in ("hits", "attacks", "deals damage", "misses")
    is_harm = phrase.kind in ("Take", "Become") or phrase.has("mark", "lose")
    require(clause.has("can") or not is_harm or not (False in sides or (is_outgoing and clause.has("must"))))
    return SELF


def _object(draft: Draft, frame: Frame, who: Party) -> Party:
    """Of "force ...", "make ..." or "have ..."."""
    effects.narrow(draft, frame, who)
    if who.side != "they":
        return who
    has_other = draft.is_aimed or any(each.is_other for each in frame.mentioned)
    require(has_other or not draft.part.trigger or draft.part.trigger.happening == "falls")
    if any(each.side == "ally" for each in frame.mentioned[:1]) and not draft.is_aimed:
        return Party("ally", Reach(side="allies"), is_known=True)
    return TARGET if has_other else SELF


def _is_price(draft: Draft, frame: Frame, clause: Phrase, who: Party, following: list[Phrase]) -> bool:
    """ "Mark a Stress" is a price, and "it marks a Stress" is an effect."""
    phrase = _predicate(clause)
    if who.side != "self" or not phrase.has("mark", "spend") or draft.bearing or clause.first("Forced"):
        return False
    buys = bool(following) and following[0].has("to", "as", ":")
    if phrase.has("spend") or clause.has("can") or buys:
        return True
    is_first = not draft.has_effect and (not draft.is_triggered or bool(following))
    if draft.part.roll and frame.on == "" and not (draft.part.effects or frame.link):  # "on a hit, mark a Stress and"
        is_first = bool(following) and following[0].has("and") and not draft.part.price
    return is_first and not clause.first("Subject") and (frame.last != "Price" or frame.link == "and")


def _pay(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase) -> None:
    part = draft.part
    is_late = part.roll is not None and not part.save and frame.on == "" and not part.price and not frame.tests
    is_extra = clause.has("can") and part.roll is not None and part.roll.kind == "standard attack"
    is_first = all(isinstance(effect, Modify) for effect in part.effects)
    if is_late and is_first and not is_extra:
        draft.change(price=effects.price(phrase, Price(on_success=True)))
    else:
        if part.roll or part.save or (draft.has_effect and not is_first):
            _follow_up(draft, frame)
        elif draft.has_effect or (part.price and not frame.link):
            require(not (frame.link or frame.is_opened or draft.is_triggered))
            openers.begin(draft)
        # After a price that has bought nothing yet, this one may only be a step on the way.
        require(all(each.effects or each.roll or each.save for each in draft.done))
        draft.change(price=effects.price(phrase, draft.part.price))
    draft.is_forced = clause.has("must")
    frame.last, frame.subject = "Price", None


def _follow_up(draft: Draft, frame: Frame) -> None:
    """A further price after an attack is for a reaction to that attack."""
    part, tests = draft.part, frame.tests
    require(part.roll and not part.save and part.reach.most == 1 and not draft.is_triggered)
    require((frame.on == "" or (frame.on is None and (draft.on == "" or tests))) and frame.place is None)
    openers.begin(draft)
    is_of_the_hit = any(test.kind == "severity" or "hp dealt" in test.words for test in tests)
    draft.change(trigger=Trigger("it", "deals damage" if is_of_the_hit else "hits"), tests=(THIS, *tests))
    frame.on, frame.tests, frame.mentioned = None, (), (TARGET,)


def _where_a_burden_starts(sentence: Phrase) -> int:
    """In "they are Restrained and must mark a Stress when they act", the second clause is part of the condition."""
    if [each.kind for each in sentence.phrases[-4:]] != ["Clause", "Link", "Clause", "Trailing"]:
        return 0
    state, link, burden, trailing = sentence.phrases[-4:]
    is_each_time = trailing.has("when", "time") and all(each.first("They") for each in trailing.every("Check"))
    is_lasting = state.first("Become", "Inflict") and link.has("and") and burden.first("Track", "Take")
    return len(sentence.phrases) - 2 if is_lasting and is_each_time and trailing.first("Check") else 0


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
        if state and not state.has("not") and len(check.phrases) == 1 + len(parties(check)):
            names, about = resolving.names(state), parties(check)
        elif [token.word for token in check.tokens] in (["DOING"], ["QUOTE"], ["NAME"]):
            names = [name for name in given if name.casefold() == check.tokens[0].value.casefold()]
    elif subject := first.first("Subject"):
        blows = subject.first("Blows")
        about = parties(blows or subject)
        names = [test.words[0] for who in about for test in who.tests]
        names += blows.values("COND", "NAME") if blows else []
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
        require(phrases[0].first("Become", "Move", *_MODIFIERS))
    gives = [give for give in draft.gives() if give.name == name]
    is_own = gives[0].who == "self"
    passed: Passed = []
    parts: tuple[Part, ...] = ()
    until: tuple[str, ...] = ()
    for run in runs:
        inner, frame = Draft(draft.text, name, "", bearing=name, bears_it=is_own), Frame(mentioned=(SELF,))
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
        require((part.kind == "passive" or (is_heard and not part.optional)) and not (part.price or part.uses))
        require(all(test.kind not in ("eyes", "within") for test in part.tests))
    for give in gives:
        every = sorted(give.parts + parts, key=lambda part: part.effects == (End(),))
        draft.amend(give, replace(give, parts=tuple(every), until=tuple(dict.fromkeys(give.until + until))))
    draft.is_narrowed = True
    return passed
