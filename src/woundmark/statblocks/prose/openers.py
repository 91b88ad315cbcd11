"""What opens a sentence: a limit, a trigger, a test or an outcome. It decides which part the sentence belongs to."""

from msgspec.structs import replace

from woundmark.rules.model.parts import Change, Give, Part, Period, Roll, Start, Test, Trigger
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.draft import Draft, Frame, On, only_modifies
from woundmark.statblocks.prose.kinds import finished, has_targets
from woundmark.statblocks.prose.resolving import SELF, STANDARD, TARGET, Cause, Referent, Unread, amount, require
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import REFERS, TRACKED

_PLACING = ("in", "inside", "within", "on", "with", "without", "PLACE", "caught")
_LEFT = {"armor": "slots left", "hope": "hope", "stress": "stress left"}


def begin(draft: Draft) -> None:
    """Finishes the part that is being read, so that the next can start."""
    require(not draft.die and not (draft.needs_damage and not draft.part.damage))
    if draft.is_under_way:
        draft.done += finished(draft)
    else:
        require(not draft)
    fresh = Draft(
        draft.text, draft.name, draft.label, draft.done, draft.countdown, draft.condition, draft.is_own_condition
    )
    for field in Draft.__struct_fields__:
        setattr(draft, field, getattr(fresh, field))


def _new_part(draft: Draft, frame: Frame) -> None:
    """A sentence starts at most one part."""
    if not frame.has_new_part and draft.is_under_way:
        begin(draft)
    frame.has_new_part = frame.has_opener = True


def read(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    match phrase.kind:
        case "Limit" | "Often":
            _new_part(draft, frame)
            limit(draft, phrase)
            frame.uncounted = phrase if phrase.has("day") else None
        case "Separately":
            _new_part(draft, frame)
        case "On":
            _new_part(draft, frame)
            rolls = phrase.first("Rolls") or phrase
            require(not (rolls.has("against", "next") or draft.part.trigger))
            draft.test(*resolving.sorts(rolls))
        case "Then":
            frame.goes_on = True
        case "IfChosen" if phrase.has("do"):  # of the price that was just paid
            require(draft.part.price and not (draft.part.roll or draft.part.save))
        case "IfChosen":
            draft.change(optional=True)
        case "Outcome":
            _outcome(draft, frame, phrase)
        case "DieResult":
            _die_result(draft, frame, phrase)
        case "Until":
            frame.until = changes.ends(draft.text, phrase, TARGET if draft.is_aimed else SELF)
        case "ForEach":
            # "For each" counts the part's targets.
            require(draft.is_aimed and draft.part.reach.most != 1)
            frame.each = frame.has_opener = True
            if relative := phrase.first("Check", "Landed", "Doing"):
                require(draft.has_effect)
                _about_targets(draft, frame, relative)
            elif phrase.has("failure"):
                require(draft.part.save)
                _follow(draft, frame, "")
            elif phrase.has("made"):
                gives = [give for give in draft.gives() if give.name in resolving.names(phrase) and not give.tests]
                require(len(gives) == 1 and gives[0] in draft.part.effects)
                frame.on = gives[0].on
            else:
                is_unrolled = not (draft.part.roll or draft.part.save)
                require(is_unrolled or frame.on is not None or (draft.on is not None and not phrase.words[2:]))
        case _:
            _when(draft, frame, phrase)


def limit(draft: Draft, phrase: Phrase) -> None:
    if phrase.kind == "Often":  # woundmark counts neither days nor turns
        draft.test(Test("eyes", (resolving.eyes(draft.text, phrase),)))
        return
    uses = 1 if phrase.has("once") else 2 if phrase.has("twice") else int(amount(phrase))
    per: Period = "long rest" if phrase.has("long") else "rest"
    per = "scene" if phrase.has("scene") or phrase.words == ["once"] else "session" if phrase.has("session") else per
    _limit(draft, uses, per)


def _limit(draft: Draft, uses: int, per: Period) -> None:
    require(not any(part.uses for part in (*draft.done, draft.part)) and uses < 100)  # the parts share one count
    draft.change(uses=uses, per=per)


def _outcome(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    part = draft.part
    if phrase.has("either") or phrase.words == ["hit", "or", "miss"]:
        frame.on, frame.has_opener = "always", True
        require(draft.has_effect)
        if not (part.roll or part.save):  # so what was asked of the target was asked for those effects alone
            asked = tuple(test for test in part.tests if test.kind == "compare" and test.words[0].startswith("target"))
            effects = tuple(replace(effect, tests=effect.tests + asked) for effect in part.effects)
            draft.change(effects=effects, tests=tuple(test for test in part.tests if test not in asked))
        return
    is_good = phrase.has("success", "successful", "succeed", "hit", "save", "pass") and not phrase.has("failed")
    is_implied = phrase.words == ["on", "a", "hit"] and draft.is_aimed and not part.reach.side
    if is_implied and not (draft.has_effect or draft.is_triggered or draft.has_left or draft.condition):
        draft.change(roll=Roll())  # "spit at a PC. On a hit, ..."
        part, draft.needs_damage = draft.part, True
    if not (part.roll or part.save):  # "on a successful attack", of any attack
        require(is_good and phrase.has("attack", "hit") and phrase.has("on") and not draft)
        draft.change(trigger=Trigger("it", "hits"))
        frame.mentioned = (SELF, TARGET)
        return
    if phrase.has("otherwise"):
        require(draft.on == "" and not draft.is_narrowed)
        _follow(draft, frame, "on a success" if part.save else "on a miss")
    elif phrase.has("pass") and phrase.has("fail"):
        require(part.save)
        _follow(draft, frame, "on a hit")
    elif phrase.has("reaction", "target", "save", "pass") if not part.save else phrase.has("SELF"):
        raise Unread
    elif phrase.words == ["if", "it", "succeed"] and not part.save:
        _follow(draft, frame, "")
    elif phrase.has("hit", "miss", "attack"):
        require(part.roll and (is_good or phrase.has("miss", "fail")))
        _follow(draft, frame, "on a miss" if not is_good else "on a hit" if part.save else "")
    elif part.save:
        _follow(draft, frame, "on a success" if is_good else "")
    else:
        _follow(draft, frame, "" if is_good else "on a miss")


def _follow(draft: Draft, frame: Frame, on: On) -> None:
    require(frame.on in (None, on) and not draft.has_left_a_roll)
    draft.on = frame.on = on
    frame.has_opener = True


def _die_result(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    """Such as "on a 5 or higher", of the die that was just rolled."""
    sides = draft.die.removeprefix("1d")
    numbers = phrase.values("NUMBER", "SIGNED")  # "4-6" is both
    require(sides.isdecimal() and all(len(each) < 4 and each.removeprefix("-").isdecimal() for each in numbers))
    low, *high = (int(number.removeprefix("-")) for number in numbers)
    sign = ">=" if phrase.has("more") else "<=" if phrase.has("fewer") else "="
    if high:
        require(high[0] == low + 1 or (phrase.has("SIGNED") and high[0] > low))
        # One comparison can only test the lowest faces, or the highest.
        require(low == 1 or high[0] == int(sides))
        sign, low = ("<=", high[0]) if low == 1 else (">=", low)
    require(low > 0)
    test = Test("compare", (draft.die, sign, str(low)))
    if draft.is_under_way or draft.part.uses:  # the price is paid, and the rest happens, whatever the die shows
        frame.tests, frame.on = (test,), draft.on
    else:
        draft.test(test)
    draft.die, frame.has_opener = "", True


def _when(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    is_if = phrase.has("if", "unless", "while", "long", "only") or phrase.phrases[0].first("Fact") is not None
    checks = phrase.phrases
    if phrase.words[:1] == ["after"] and [check.kind for check in checks] == ["Eyes"]:  # "after a rest" needs its verb
        checks = [replace(checks[0], tokens=[phrase.tokens[0], *checks[0].tokens])]
    require(not phrase.has(":") and not (checks[0].first("Fact") and draft.part.save))  # it may be either's roll
    require(phrase.words != ["at"] or checks[0].tokens[0].value == "0")  # of a countdown
    require(phrase.words or checks[0].kind != "Check" or not (draft or draft.done))  # "PC falls:" can only open a text
    require(draft.condition or not phrase.has("to"))  # "while Dazed, they must mark a Stress to make an action roll"
    if phrase.has("before"):
        require(all(check.first("Damaging", "Tries", "Rolled") for check in checks))
        require(draft.condition or not checks[0].first("Rolled"))
        draft.is_early = not draft.condition
    if (
        draft.condition
        and not draft.is_own_condition
        and [who.side for who in resolving.referents(checks[0])] == ["self"]
    ):
        _of_its_source(draft, frame, phrase)
        return
    if draft.condition and not draft.is_own_condition:
        checks = [_of_the_bearer(check) for check in checks]
    if phrase.has("or"):
        _either(draft, frame, phrase)
        return
    require(not (phrase.has("unless") and checks[1:]))
    had_effect = draft.is_under_way and not frame.has_new_part
    if had_effect and not phrase.has("while", "long"):
        is_about_it = is_if or (checks[0].mentions({"this"}) and phrase.words[:1] == ["when"])
        if is_about_it and _narrows(draft, frame, phrase):
            return
    about = frame.mentioned[0] if frame.mentioned else TARGET if draft.is_aimed and had_effect else None
    causes: list[Cause] = []
    for check in checks:
        causes.append(resolving.cause(draft.text, check, about))
        about = causes[0].referents[0] if causes[0].referents else about
    is_unseen = all(not cause.trigger and [test.kind for test in cause.tests] == ["eyes"] for cause in causes)
    if causes[1:] and is_unseen and not phrase.mentions({"QUOTE"}):  # "when it uses tooth and claw" is one thing
        whole = replace(phrase, tokens=phrase.tokens[phrase.tokens.index(checks[0].tokens[0]) :])
        causes = [resolving.for_the_table(draft.text, whole)]
    triggers = [cause for cause in causes if cause.trigger]
    needs_the_table = any(test.kind == "eyes" for cause in causes for test in cause.tests)
    if phrase.has("while", "long") and triggers:
        require([cause.trigger for cause in causes] == [Trigger("it", "acts")] and not causes[0].tests)
        _new_part(draft, frame)
        return
    # "At the end of their turn" may be part of a condition that was just given.
    require(not (draft.gives() and checks[0].tokens[0].word in ("at", "each", "every") and needs_the_table))
    # "While attached, ..." speaks of something that was done to a target, and was not read.
    require(not (had_effect and phrase.has("while") and needs_the_table and (draft.is_aimed or draft.has_left)))
    # "If ..." may speak of what was left, or of how things stood before its targets were harmed.
    is_harmed = has_targets(draft.part)
    require(not (had_effect and phrase.has("if", "unless") and needs_the_table and (draft.has_left or is_harmed)))
    if had_effect and _goes_on(draft) and not any(check.first("Triggers") for check in checks):
        # It depends on what was done before, in a way that only the table can see.
        is_of_a_state = phrase.has("while") and all(test.kind == "has" for cause in causes for test in cause.tests)
        is_own = all(check.mentions({"this"}) for check in checks) and triggers and not needs_the_table
        is_free = draft.part.trigger and not (draft.part.price or draft.gives() or draft.has_left or is_if)
        is_another = is_free and triggers and checks[0].tokens[0].word in ("a", "SELF") and not phrase.mentions(REFERS)
        require(
            is_of_a_state
            or is_own
            or is_another
            or (needs_the_table and not phrase.mentions(TRACKED))
            or (needs_the_table and triggers and not is_if)
        )
    if triggers or had_effect or (needs_the_table and not (is_if or frame.has_new_part)):
        require(not (frame.on is not None or frame.tests))
        _new_part(draft, frame)
    # A part has one trigger.
    require(len(triggers) + bool(draft.part.trigger) <= 1 and not (triggers and phrase.has("unless")))
    require(not draft.has_effect)
    for cause in causes:
        start(draft, frame, cause, negated=phrase.has("unless"))
    draft.is_early = draft.is_early or bool(triggers and phrase.mentions({"would"}))
    looks_back = is_if and any(token.value == "since" for token in phrase.tokens)  # so nothing could set it off
    if needs_the_table and not draft.part.trigger and phrase.mentions(TRACKED) and not looks_back:
        frame.unread_trigger = phrase
    if needs_the_table and phrase.has("while", "long"):
        draft.is_a_state = True
    elif needs_the_table and not draft.part.trigger:
        is_action = draft.label == "action" or (is_if and not draft.label)
        draft.needs_the_table = draft.needs_the_table or had_effect or bool(draft.done and not is_if) or not is_action
    elif not (is_if or triggers):
        draft.is_a_state, draft.is_reached = True, not phrase.has("while", "long")
    if phrase.has("first") or any(cause.is_first_time for cause in causes):
        is_its_own = triggers and triggers[0].referents[0].side == "self"
        is_for_anyone = phrase.has("scene") and not any(check.mentions({"each", "every"}) for check in checks)
        if (is_its_own or is_for_anyone) and not (phrase.has("round", "turn") or draft.condition):
            _limit(draft, 1, "scene")
        else:  # it may be the first time for each of them, so the table must say
            require(not draft.condition)
            seen = tuple(test for test in draft.part.tests if test not in causes[0].tests or test.kind != "eyes")
            draft.change(tests=(*seen, Test("eyes", (resolving.eyes(draft.text, phrase),))))


def _either(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    """Two triggers with "or" between them."""
    require(not (draft or draft.condition or phrase.has("unless", "while", "long", "first", "before")))
    first = resolving.cause(draft.text, phrase.phrases[0])
    second = resolving.cause(draft.text, phrase.phrases[1], first.referents[0] if first.referents else None)
    _new_part(draft, frame)
    is_seen = all(test.kind != "eyes" for test in first.tests + second.tests)
    is_apart = first.trigger and second.trigger and resolving.referents(phrase.phrases[1])
    if is_seen and is_apart and not (first.is_first_time or second.is_first_time):
        start(draft, frame, first)
        draft.other_cause = second
    else:
        start(
            draft,
            frame,
            resolving.for_the_table(draft.text, replace(phrase, tokens=phrase.tokens[len(phrase.words) - 1 :])),
        )
        draft.needs_the_table, frame.unread_trigger = phrase.has("when", "after", "time"), phrase


def _of_its_source(draft: Draft, frame: Frame, phrase: Phrase) -> None:
    """In a condition's own parts, the creature that gave it is "its source"."""
    require(len(phrase.phrases) == 1 and phrase.has("when", "time") and not (draft or phrase.has("first")))
    cause = resolving.cause(draft.text, phrase.phrases[0])
    require(cause.trigger == Trigger("it", "acts") and not cause.tests and not cause.is_first_time)
    _new_part(draft, frame)
    draft.change(trigger=Trigger("its source", "acts"))


def _goes_on(draft: Draft) -> bool:
    """Whether the next sentence may hold only after this part has been used."""
    starts = any(isinstance(effect, Start) for effect in draft.part.effects)
    is_standing = only_modifies(draft.part) and not (draft.part.price or draft.part.roll)
    is_ticking = any(isinstance(effect, Change) and effect.reserve == "countdown" for effect in draft.part.effects)
    return not (starts or is_ticking or (is_standing and not draft.part.save))


def _of_the_bearer(check: Phrase) -> Phrase:
    """In a condition's own parts, "they" and "the target" are its owner."""
    require(check.kind == "Check" and not check.mentions({"SELF"}))
    require(all(who.side == "they" or who.is_known for who in resolving.referents(check)))
    return resolving.without_subject(check)


def start(draft: Draft, frame: Frame, cause: Cause, negated: bool = False) -> None:
    """Gives the part its trigger and its tests."""
    require(not negated or len(cause.tests) == 1)
    if cause.trigger:
        draft.change(trigger=cause.trigger)
        frame.mentioned = (*cause.referents, *frame.mentioned)
    else:
        frame.mentioned += cause.referents
    draft.test(*(replace(test, negated=test.negated != negated) for test in cause.tests))


def _narrows(draft: Draft, frame: Frame, phrase: Phrase) -> bool:
    """Whether it picks among the targets of the part that is being read. If so, the sentence is about those."""
    is_a_die = all(check.first("Die") for check in phrase.phrases)
    if any(check.kind != "Check" for check in phrase.phrases) or not (draft.is_aimed or draft.is_triggered or is_a_die):
        return False
    if not _goes_on(draft):
        return False
    before = len(frame.tests)
    for check in phrase.phrases:
        if not _about_targets(draft, frame, check, strictly=False):
            require(len(frame.tests) == before)
            return False
    if phrase.has("unless"):
        require(len(frame.tests) == before + 1 and frame.place is None)
        frame.tests = (*frame.tests[:-1], replace(frame.tests[-1], negated=not frame.tests[-1].negated))
    return True


def _about_targets(draft: Draft, frame: Frame, check: Phrase, strictly: bool = True) -> bool:
    part, subjects = draft.part, resolving.referents(check)
    is_target = not any(who.side == "self" for who in subjects)
    rolled = check.first("Rolled")
    require(not any(who.relative or who.is_counted for who in subjects))
    if check.kind == "Landed":
        require(part.roll and not part.save)
        _follow(draft, frame, "on a miss" if check.has("fail", "failed", "miss", "missed") else "")
    elif rolled and is_target and part.save and not rolled.has("roll", "with", "make", "critically"):
        require(len(check.phrases) == len(subjects) + 1)
        _follow(draft, frame, "" if rolled.has("fail", "failed") else "on a success")
    elif rolled and is_target and part.save and rolled.has("the"):
        _follow(draft, frame, "" if rolled.has("fail", "failed") else "on a success")
    elif unable := check.first("Unable"):
        require(is_target)
        quantity = unable.first("Quantity")
        require(not quantity or all(amount(each) == "1" for each in quantity.every("Amount")))
        _unable(draft, frame, quantity.words[-1].replace("slot", "armor") if quantity else "")
    elif tests := _tests_of_targets(draft, check):
        require(not any(who.is_called("any") for who in subjects))  # it may happen once, or for each
        frame.tests += tests
        frame.has_opener = True
        if frame.on is None and part.save and (part.save.half or any(each.on for each in part.effects)):
            require(any(test.words[0] in ("hp dealt", "slots used") for test in tests) or check.mentions({"already"}))
            frame.on = None if check.mentions({"already"}) else "on a hit"
        _look_first(draft, frame, check, tests)
    else:
        require(not strictly)
        return False
    frame.mentioned += (TARGET,) if is_target else (SELF,)
    return True


def _tests_of_targets(draft: Draft, check: Phrase) -> tuple[Test, ...]:
    """Such as "marks HP from this attack" or "is Vulnerable"."""
    if check.kind != "Check":
        return ()
    event, subjects = check.first("Marks", "Hurt", "Armors"), resolving.referents(check)
    if event is None:
        require(not check.first("Tally") or draft.part.damage or draft.part.roll or draft.is_triggered)
        cause = resolving.cause(draft.text, check, TARGET)
        return () if cause.trigger or any(test.kind in ("eyes", "within") for test in cause.tests) else cause.tests
    details = check.phrases[len(subjects) + 1 :]
    is_of_this = all(each.kind == "Using" and each.has("this", "the") and not each.phrases for each in details)
    deals_damage = draft.part.damage or draft.part.roll == Roll("standard attack")
    if not (is_of_this and deals_damage) or any(who.side in ("self", "ally") or who.tests for who in subjects):
        return ()
    require(event.has("hp", "SEVERITY", "armor", "slot") and (event.kind == "Armors" or not event.has("slot")))
    require(not event.first("Types"))
    return tuple(resolving.of_the_event(event)) or (Test("compare", ("hp dealt", ">=", "1")),)


def _look_first(draft: Draft, frame: Frame, check: Phrase, tests: tuple[Test, ...]) -> None:
    """ "Already Chilled" looks at how things were, and so comes before what chills. So does "if they have no Hope"."""
    loses_hope = any(getattr(effect, "reserve", "") == "hope" for effect in draft.part.effects)
    if loses_hope and tests == (Test("compare", ("target hope", "=", "0")),):
        _unable(draft, frame, "hope")
    asked = {name for test in tests if test.kind in ("target has", "gave", "has") for name in test.words}
    for place, effect in enumerate(draft.part.effects):
        if isinstance(effect, Give) and effect.name in asked and not effect.tests:
            # Without "already", it may mean the condition that was just given.
            require(check.mentions({"already"}) and frame.on in (None, effect.on))
            frame.place, frame.on = place, effect.on
            return


def _unable(draft: Draft, frame: Frame, wanted: str) -> None:
    """ "If they can't" is asked before the last thing that they were to mark or lose."""
    costs = [
        (place, effect)
        for place, effect in enumerate(draft.part.effects)
        if isinstance(effect, Change) and effect.who == "target" and not effect.gain and wanted in ("", effect.reserve)
    ]
    require(len(costs) == 1)
    place, cost = costs[0]
    # Stress that cannot be marked has its own rule, and more than 1 may be paid in part.
    require(cost.reserve in ("armor", "hope") and cost.amount == "1")
    frame.place, frame.on, frame.has_opener = place, cost.on, True
    frame.tests = (*cost.tests, Test("compare", (f"target {_LEFT[cost.reserve]}", "=", "0")))


def relative(draft: Draft, frame: Frame, who: Referent) -> Referent:
    """A subject such as "targets who fail" is an opener too. Gives the subject that remains."""
    phrase = who.relative
    assert phrase and who.phrase
    has_outcomes = draft.part.roll or draft.part.save or draft.part.damage
    if has_outcomes and not frame.has_new_part and _about_targets(draft, frame, phrase, strictly=False):
        require(not who.tests and who.reach.range in ("", draft.part.reach.range))
        return TARGET
    if phrase.kind == "Doing" and (phrase.words[0] in _PLACING or phrase.has("and")):
        require(not draft.has_effect and (draft or draft.label == "action"))
        return who
    is_now = (
        who.is_called("all", "each", "every", "everyone")
        and draft.label != "passive"
        and phrase.words[1:2] in (["can"], ["be"])
    )
    if phrase.kind == "Doing" and is_now and not draft.has_effect:  # "all PCs who can hear it"
        return who
    if phrase.kind == "Doing" and phrase.tokens[-1] is not who.phrase.tokens[-1]:  # "all flying targets"
        require(not draft.has_effect)
        return who
    if who.side == "ally" and who.reach.most == 0 and phrase.words[1:2] == ["can"] and not draft:  # an aura
        return who
    is_a_trail = [test.words[0].endswith((" move", " moves")) for test in draft.part.tests] == [True]
    if (draft.is_triggered or draft.part.tests) and not (
        draft.is_under_way or is_a_trail
    ):  # "When ..., it bolts. Anyone it passes ..."
        require(phrase.kind == "Doing")
        return who
    # In an action, "everyone who hears it" may be all of them now, and not each one later.
    require(
        not (draft.label == "action" and who.is_called("everyone", "all", "each", "every") and not draft.has_effect)
    )
    require(frame.on is None and not frame.tests and not frame.mentioned)
    require(frame.last != "Price")  # in "spend a Fear, and a PC who hears it ...", a new part would be free
    goes_on = draft.is_under_way and _goes_on(draft) and not frame.has_new_part
    # It may be about the targets of the part before.
    require(not (goes_on and (phrase.mentions(TRACKED) or who.is_known)))
    _new_part(draft, frame)
    require(draft.part.trigger is None and not draft.part.uses)
    draft.part, draft.is_aimed, draft.needs_the_table = Part(), False, False  # all before it was flavour
    anyone = replace(who, is_known=False)
    if phrase.kind == "Landed":
        require(phrase.first("Self") and not (phrase.has("fail", "failed", "miss", "missed") or who.reach.range))
        trigger = Trigger("it", "deals damage" if phrase.has("damaged") else "hits")
        cause = Cause(trigger, (*who.tests, *([STANDARD] if phrase.has("standard") else [])), (TARGET, SELF))
    else:
        cause = resolving.cause(draft.text, phrase, anyone) if phrase.kind == "Check" else Cause()
    if cause.trigger is None or any(test.kind == "eyes" for test in cause.tests):
        require(phrase.kind == "Doing" or cause.trigger)
        seen = tuple(test for test in cause.tests if test.kind != "eyes")
        unseen = (Test("eyes", (resolving.eyes(draft.text, who.phrase),)),)
        cause = Cause(cause.trigger, seen + (unseen if cause.trigger else resolving.unseen(draft.text, who)), (TARGET,))
        draft.needs_the_table = cause.trigger is None
        frame.unread_trigger = who.phrase if draft.needs_the_table and phrase.mentions(TRACKED) else None
    else:
        require(not (goes_on or phrase.mentions({"this"})))
    start(draft, frame, cause)
    require(who.side != "ally")
    return TARGET
