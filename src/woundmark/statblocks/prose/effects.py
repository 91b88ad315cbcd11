"""What each kind of clause adds to the part that is being read."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import (
    FAR,
    AnyEffect,
    Change,
    Choice,
    CountdownKind,
    Damage,
    End,
    Give,
    Leave,
    Modify,
    Part,
    Price,
    Reach,
    Reserve,
    Roll,
    Save,
    Spotlight,
    Start,
    Summon,
    Test,
    Trigger,
    Who,
)
from woundmark.rules.model.validation import problem_of
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.draft import Draft, Frame, On
from woundmark.statblocks.prose.kinds import has_targets, is_aimed
from woundmark.statblocks.prose.resolving import ATTACKS, SELF, STANDARD, Party, amount, parties, require
from woundmark.statblocks.prose.tokens import quotable
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import THINGS
from woundmark.words.english import ANY_TARGET, unnamed

_RESERVES: dict[str, Reserve] = {"hp": "hp", "stress": "stress", "slot": "armor", "hope": "hope", "fear": "fear"}
_UNSURE = frozenset(["mark", "spend", "gain", "clear", "lose", "equal", "for", "each", "LPAREN", ":"])
_OF_SEVERAL_HITS = frozenset(
    ["if", ",", "combine", "the", "they", "'s", "damage", "both", "attack", "be", "succeed", "successful", "hit"]
) | {"against", "same", "target", "any"}
_STANDARD = ("Vulnerable", "Restrained", "Hidden")
_ATTACKS_ON = {"advantage": "exposed", "damage": "bonus damage"}


class Clause(Struct):
    """One predicate, with its subject settled."""

    draft: Draft
    frame: Frame
    phrase: Phrase
    subject: Party
    blows: Phrase | None = None  # its subject, if that is "its attacks" or the like
    is_compelled: bool = False  # by "must", or "force them to"


def aim(draft: Draft, who: Party) -> None:
    """Makes them the part's targets, unless they already are."""
    trigger = draft.part.trigger
    if who.side == "they":
        # After "when an ally is hit", it may be the ally or the attacker.
        require(draft.is_aimed or (draft.is_triggered and not (trigger and trigger.subject == "an ally")))
        return
    require(who.is_other)
    if who.is_called("any") and who.reach.range:  # "any creature within Close range" is each of them
        who = replace(who, reach=replace(who.reach, most=0))
    if who.phrase and who.phrase.first("Same"):  # "that many targets"
        require(draft.part.price.variable and not draft.has_effect)
        draft.test(Test("eyes", ("there is one target for each that is spent",)))
    if who.reach.most < 0 and who.phrase:  # "1d4 targets": the table rolls for how many
        draft.test(Test("eyes", (resolving.eyes(draft.text, who.phrase),)))
        who = replace(who, reach=replace(who.reach, most=0))
    # After allies are spotlighted, "each ally" may be only those.
    require(who.side != "ally" or not any(isinstance(effect, Spotlight) for effect in draft.part.effects))
    old, new = draft.part.reach, who.reach
    if trigger and who.is_known and not draft.is_aimed and who.side != "ally":
        # The engine picks the party of the other side.
        is_done_to = trigger.happening.startswith(("is ", "takes", "marks", "falls"))
        if who.is_called("attacker"):
            require(is_done_to != (trigger.subject == "an enemy") and trigger.subject != "anyone")
        else:
            require(not (is_done_to and trigger.subject == "an ally"))
    is_same = new.range in ("", old.range) and (who.is_known or not new.range or new.most == old.most)
    if draft.is_aimed and is_same and (who.is_known or draft.has_effect or new.most == 0):
        require(new.side in ("", old.side) and (who.is_known or old.most != 1 or who.relative))
        require(set(who.tests) <= set(draft.part.tests) and not (who.relative and who.relative.kind == "Doing"))
        if not draft.has_effect and not who.is_known:
            draft.change(reach=replace(old, shaped=old.shaped or new.shaped))
        return
    require(not (has_targets(draft.part) and (draft.is_aimed or not draft.part.roll)))
    require(not (new.most == 1 and who.is_called("area") and not who.is_known))  # it may mean each that is there
    if new.shaped and not new.range:
        new = replace(new, range=draft.scenery.range or draft.path)
    elif new.most != 1 and not (new.range or who.relative):
        new = replace(new, range=draft.scenery.range, shaped=draft.scenery.shaped)
    require(not who.tests or new.most == 1 or not draft.is_triggered)
    has_other_party = trigger and trigger.happening not in ("acts", "ends its countdown")
    is_picked = not (who.is_known or who.is_called("attacker")) or who.is_called("other") or who.relative
    if has_other_party and is_picked and new.most == 1 and not new.side and new.range in ("", *FAR):
        draft.test(ANY_TARGET)  # or the engine would take the other party to the trigger
    draft.change(reach=new)
    draft.test(*who.tests, *resolving.unseen(draft.text, who))
    draft.is_aimed = True


def _is_of_the_target(test: Test) -> bool:
    return test.kind in ("target has", "gave", "severity") or test.words[0].startswith(
        ("target ", "hp dealt", "slots used")
    )


def _recipient(clause: Clause, who: Party) -> Who:
    if who.side == "self":
        return "self"
    aim(clause.draft, who)
    return "target"


def _happen(clause: Clause, effect: AnyEffect) -> None:
    """Adds it under the sentence's outcome and tests."""
    draft, frame, part = clause.draft, clause.frame, clause.draft.part
    on = frame.on
    if on is None and (part.roll or part.save):
        # With no outcome of its own, a sentence goes on with the last one, if that is beyond doubt.
        is_for_targets = is_aimed(effect)
        require(not draft.is_narrowed and (draft.on is not None or not part.save or not is_for_targets))
        require(draft.on is None or is_for_targets or frame.each or frame.is_opened or frame.goes_on)
        require(draft.on in (None, "") or frame.tests)
        on = "" if is_for_targets or frame.each or draft.on is not None else "always"
    require(not (draft.is_narrowed and not frame.is_opened) and not draft.die)
    require(frame.until is None or isinstance(effect, Give))
    is_of_each = part.reach.most != 1 and any(map(_is_of_the_target, frame.tests))
    each = (frame.each or is_of_each) and not is_aimed(effect)
    draft.add(replace(effect, on=on or "", tests=frame.tests, each=each), frame.place)
    if frame.place is not None:
        frame.place += 1


def track(clause: Clause) -> None:
    phrase, quantity = clause.phrase, clause.phrase.every("Quantity")[0]
    is_the_other_outcome = clause.frame.on in ("on a success", "on a miss") and not clause.frame.tests
    require(not phrase.has("instead") or is_the_other_outcome or clause.frame.place is not None)
    if phrase.has("mark") and quantity.has("hp") and quantity.has("additional") and clause.subject.side == "self":
        require(len(phrase.phrases) == 1)
        _modify(clause, [Modify("extra hp", _size(clause.draft, quantity))])
        return
    found = _changes(clause, phrase)
    if not phrase.has("or"):
        for change in found:
            _happen(clause, change)
    elif found[0].who == "self" or clause.draft.part.reach.most == 1:
        _happen(clause, Choice(tuple((change,) for change in found)))
    else:
        _offer(clause, [[change] for change in found])


def either(clause: Clause) -> None:
    """Such as "must lose a Hope or mark 2 Stress"."""
    require(clause.subject.side != "self" and not any(each.has("or") for each in clause.phrase.phrases))
    _offer(clause, [_option(replace(clause, is_compelled=True), each) for each in clause.phrase.phrases])


def _option(clause: Clause, phrase: Phrase) -> Sequence[Change | Give | Damage]:
    if phrase.kind == "Track":
        return _changes(clause, phrase)
    aim(clause.draft, clause.subject)
    if phrase.kind == "Take":
        damage = phrase.first("Damage")
        require(damage and not damage.has("direct") and not damage.first("Equal") and changes.damage_amount(damage))
        assert damage
        return [Damage(changes.damage_amount(damage), changes.damage_type(damage))]
    until, names = phrase.first("Until"), resolving.names(phrase)
    require(phrase.has("be", "become") and not phrase.first("Bonds"))
    listed, ending = changes.ends(clause.draft.text, until, resolving.TARGET) if until else ((), ())
    # Once it is chosen, the chooser is the condition's source. Nor can a later sentence say more of it.
    require(not (ending or any(end.startswith("source") for end in listed)) and set(names) <= set(_STANDARD))
    return [Give("target", name, listed) for name in names]


def _offer(clause: Clause, options: Sequence[Sequence[Change | Give | Damage]]) -> None:
    """Each target chooses for itself."""
    own: list[tuple[AnyEffect, ...]] = []
    for effect, *others in options:
        require(not others and (isinstance(effect, Damage) or effect.who == "target"))
        require(not isinstance(effect, Change) or (effect.amount[0].isdecimal() and not effect.gain))
        own.append((effect if isinstance(effect, Damage) else replace(effect, who="self"),))
    _happen(clause, Give.choice("target", tuple(own)))


def flee(clause: Clause) -> None:
    require(clause.subject.side == "self" and not clause.draft.bearing)
    _happen(clause, Leave())


def _changes(clause: Clause, phrase: Phrase) -> list[Change]:
    draft = clause.draft
    is_on_another = not {"from", "on", "to", "for"}.isdisjoint(takewhile(lambda word: word != "without", phrase.words))
    verb, owners = phrase.words[0], parties(phrase)[:1] if is_on_another else []
    require(not (phrase.has("and") and phrase.has("or")))
    require(not owners or (clause.subject.side == "self" and verb == "clear"))
    who = owners[0] if owners else clause.subject
    found = []
    for quantity in phrase.every("Quantity"):
        reserve = _RESERVES[quantity.words[-1]]
        is_box, gain = reserve in ("hp", "stress", "armor"), verb in ("clear", "gain")
        is_taken = (verb, reserve) == ("spend", "hope") and clause.is_compelled
        require(verb in ("mark", "clear") if is_box else verb in ("gain", "lose") or is_taken)
        require(not _is_any_number(quantity))
        require(gain or not quantity.has("up"))
        require(who.side == "self" or reserve != "fear")
        require(who.side != "self" or reserve not in ("hope", "armor") or draft.bearing)
        size = _size(draft, quantity)
        # After "when they use armor", the slots may be those that they use.
        require(reserve != "armor" or not re.search("(?i)uses? (an )?armor", draft.text[: phrase.tokens[0].start]))
        if quantity.has("and"):  # "all Stress and HP"
            require(is_box and quantity.words[-3] in ("hp", "stress") and not phrase.has("or"))
            found.append(Change(_recipient(clause, who), _RESERVES[quantity.words[-3]], size, gain))
        found.append(Change(_recipient(clause, who), reserve, size, gain))
    return found


def _is_any_number(quantity: Phrase) -> bool:
    require(not quantity.has("or") or quantity.value("NUMBER") == "1")
    return quantity.has("any", "or") or (quantity.has("number") and not quantity.first("Equal"))


def _size(draft: Draft, quantity: Phrase) -> str:
    """An amount that looks back must have just one thing to look back to."""
    part, number = draft.part, quantity.first("Amount")
    if not quantity.first("Same", "Equal"):
        require(all(not who.is_other for who in parties(quantity)))
        return amount(number) if number else "all"
    require(quantity.value("NUMBER") in ("", "1"))
    size = amount(quantity) if quantity.first("Equal") else "that many"
    if part.price.variable and size in ("that many", "spent", "hp dealt"):
        require(not draft.has_effect and (size != "hp dealt" or part.price.hp))
        return "spent"
    is_of_the_hit = part.trigger == Trigger("it", "deals damage") and any(
        "hp dealt" in each.words for each in part.tests
    )
    if size == "that many" and is_of_the_hit and not part.effects and not part.price.hp:
        return "hp dealt"
    last = part.effects[-1] if part.effects else None
    follows_a_change = isinstance(last, Change) and part.reach.most == 1 and not last.tests
    require(size != "spent" and (size != "that many" or follows_a_change))
    require(size != "hp dealt" or _follows_a_hit(part))
    return size


def _follows_a_hit(part: Part) -> bool:
    """Whether "the HP marked" can only be those of one hit."""
    if part.damage or part.roll == Roll("standard attack"):
        return part.reach.most == 1
    return part.trigger is not None and part.trigger.happening in ("hits", "deals damage")


def price(phrase: Phrase, paid: Price) -> Price:
    """Such as "mark a Stress and an HP", on top of what is `paid`."""
    require(not (phrase.has("or", "without", "instead") or parties(phrase)))
    for quantity in phrase.every("Quantity"):
        reserve, number = quantity.words[-1], quantity.first("Amount")
        require(not paid.variable)
        if _is_any_number(quantity):
            require(reserve in ("stress", "fear") and not paid)
            paid = replace(paid, variable=True, **{reserve: 1})
            continue
        require(number and not quantity.has("up", "additional") and reserve in ("stress", "hp", "fear"))
        assert number
        require(amount(number).isdecimal() and not getattr(paid, reserve) and (reserve != "hp" or phrase.has("mark")))
        paid = replace(paid, **{reserve: int(amount(number))})
    return paid


def attack(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    require(clause.subject.side == "self" and not (draft.part.roll or draft.part.save or clause.frame.tests))
    times = "2" if phrase.has("twice") else phrase.value("NUMBER")
    require(times in ("", "1", "2", "3", "4") and not (draft.bearing or draft.die or clause.frame.until))
    edge = Modify("advantage", "1" if phrase.has("advantage") else "-1")
    if phrase.has("SIGNED"):
        require(not phrase.has("advantage", "disadvantage", "NUMBER") and len(phrase.values("SIGNED")) == 1)
        edge = Modify("rolls", amount(phrase))
        require(edge.amount.startswith("-") or not phrase.has("penalty"))
    if phrase.words[:2] == ["attack", "with"] and not (phrase.phrases or draft.part.price or draft.is_aimed):
        _modify(clause, [replace(edge, tests=(ATTACKS,))])  # "while Hidden, it attacks with advantage"
        return
    earlier = draft.part.effects
    require(not any(is_aimed(effect) or isinstance(effect, Give | Spotlight) for effect in earlier))
    is_group = Modify("group") in earlier
    require(is_group == phrase.has("shared"))
    require(draft.part.reach.side != "allies")  # "command an ally to attack"
    draft.rolls_only = phrase.words[:3] == ["roll", "to", "hit"]
    is_a_verb = phrase.words[0] == "attack" or draft.rolls_only
    targets = [who for who in parties(phrase) if phrase.has("against", "on", "at", "target") or is_a_verb][-1:]
    for who in targets:
        require(who.side != "ally")
        aim(draft, who)
    if reach := phrase.value("RANGE"):  # "a Melee attack"
        require(draft.part.reach.range in ("", reach))
        draft.change(reach=replace(draft.part.reach, range=reach))
    is_standard = phrase.has("standard") or is_group or draft.part.trigger == Trigger("it", "attacks")
    always = tuple(effect if isinstance(effect, Modify) else replace(effect, on="always") for effect in earlier)
    roll = Roll("standard attack" if is_standard else "attack", times="" if times == "1" else times)
    require(not roll.times or (draft.part.reach.most == 1 and not is_group))
    draft.change(roll=roll, effects=always)
    draft.is_aimed, draft.has_left_a_roll = True, False
    has_a_name = any(each.words[0] in ("WORD", "DOING", "NAME") for each in phrase.every("Manner"))
    draft.needs_damage = has_a_name or phrase.has("ranged", "RANGE")
    require(not phrase.has("additional") or draft.is_triggered)  # or it is a standing rule, and no attack
    if phrase.has("advantage", "disadvantage", "SIGNED"):
        draft.add(edge)
    if (damage := phrase.first("Damage")) and changes.damage_amount(damage):
        _damage(clause, damage)
    elif damage:
        _modify(clause, changes.of_damage(damage, instead=False))


def save(clause: Clause) -> None:
    phrase, draft, frame = clause.phrase, clause.draft, clause.frame
    who = clause.subject
    if phrase.has("force"):  # "force an Agility Reaction Roll"
        require(who.side == "self" and (draft.is_aimed or any(each.is_other for each in frame.mentioned)))
        who = resolving.TARGET
    require(who.side != "self" and not (draft.part.save or frame.tests or draft.die or frame.until))
    require(frame.on in (None, "", "always") and not (draft.part.roll and frame.on == "always"))
    aim(draft, who)
    require(draft.part.reach.side == "" and all(effect.on == "" for effect in draft.part.effects))
    earlier = tuple(each if isinstance(each, Modify) else replace(each, on="on a hit") for each in draft.part.effects)
    difficulty = amount(phrase) if phrase.has("NUMBER") else ""
    draft.change(save=Save(tuple(dict.fromkeys(phrase.values("TRAIT"))), difficulty), effects=earlier)
    draft.on = frame.on = None
    draft.has_left_a_roll, draft.needs_an_outcome = False, phrase.first("Purpose") is not None
    frame.last = "Save"


def unless(clause: Clause) -> None:
    """Such as "take 2d6 damage unless they succeed on an Agility Reaction Roll"."""
    effect, *_, roll = clause.phrase.phrases
    require(roll.has("succeed", "pass", "successful") and not clause.draft.part.roll and not clause.frame.link)
    save(replace(clause, phrase=roll))
    clause.draft.on = clause.frame.on = ""
    READERS[effect.kind](replace(clause, phrase=effect, subject=resolving.TARGET))


def hindered(clause: Clause) -> None:
    """Such as "Vulnerable targets have disadvantage on this roll", straight after a reaction roll."""
    phrase, draft, about = clause.phrase, clause.draft, clause.phrase.phrases[0]
    if about.kind == "Target":
        who = resolving.party(about)
        require(who.reach == Reach(0) and not who.relative and phrase.has("roll"))
        tests = who.tests
    else:
        tests = resolving.cause(draft.text, about, resolving.TARGET).tests
    require(draft.part.save and not draft.part.roll and tests and all(test.kind == "target has" for test in tests))
    require(all(give.name not in test.words for give in draft.gives() for test in tests))
    edge = Modify("target advantage", "1" if phrase.has("advantage") else "-1")
    draft.add(replace(Modify("target fails") if phrase.has("fail") else edge, tests=tests))


def restated(clause: Clause) -> None:
    """What would be so anyway: a reroll stands, a spotlight costs Fear, and several attacks' damage is combined."""
    part = clause.draft.part
    if clause.phrase.has("reset"):
        require(clause.draft.countdown and clause.draft.countdown.loop)
    elif clause.phrase.has("new"):
        require(any(modifier.kind.revises for modifier in part.modifiers))
    elif clause.phrase.has("fear"):
        require([modifier.stat for modifier in part.modifiers] == ["actions"])
    else:
        is_a_group = Modify("group") in part.effects and not clause.phrase.has("if")
        require(is_a_group or (part.roll and part.roll.times and set(clause.phrase.words) <= _OF_SEVERAL_HITS))


def deal(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    damage, instead = phrase.phrases[0], phrase.has("instead")
    if damage.has("standard") or (damage.words == ["damage"] and not damage.phrases):
        if damage.has("standard") and draft.part.roll == Roll() and not draft.part.damage:
            draft.change(roll=Roll("standard attack"))
        require(draft.part.roll == Roll("standard attack") and clause.frame.on == "" and not clause.frame.tests)
        return
    targets = parties(phrase)[:1] if phrase.has("to", "against") else []
    require(clause.subject.side == "self" or clause.blows or phrase.first("Until") or clause.frame.until)
    require(not phrase.has("each") or Modify("group") in draft.part.effects)
    is_own = draft.part.roll is not None and not clause.frame.tests and not draft.part.damage
    is_passive = not (draft.part.roll or draft.part.save) and clause.blows
    if changes.damage_amount(damage) and (is_own or not (instead or is_passive)) and not phrase.first("Until"):
        # With no word of whom it is dealt to, damage after a hit may be more, or may be in its place.
        follows_a_blow = draft.part.trigger and draft.part.trigger.happening in ("hits", "attacks", "deals damage")
        require(not follows_a_blow or draft.is_aimed or (targets and targets[0].reach.most != 1))
        require((targets or draft.is_aimed or draft.is_triggered) and not phrase.first("Only"))
        for who in targets:
            narrow(clause.draft, clause.frame, who)
            aim(draft, who)
        _damage(clause, damage)
        return
    replaces = clause.blows and clause.blows.has("standard") and changes.damage_amount(damage)
    modifiers = changes.of_damage(damage, instead or bool(replaces))
    if phrase.has("standard") and not draft.part.roll:
        modifiers = [replace(modifier, tests=(STANDARD,)) for modifier in modifiers]
    _modify(clause, modifiers, targets)


def take(clause: Clause) -> None:
    draft, frame, damage = clause.draft, clause.frame, clause.phrase.first("Damage")
    require(not clause.phrase.has("only") or frame.on == "on a success")
    if damage and damage.has("standard"):
        deal(clause)
    elif damage is None or (clause.subject.side == "self" and not changes.damage_amount(damage)):
        require(clause.subject.side == "self")
        if damage and damage.words == ["double", "TYPE", "damage"]:
            _modify(clause, [Modify("vulnerable", words=(damage.value("TYPE"),))])
        else:
            require(damage is None or (damage.has("half") and not damage.has("TYPE", "direct", "additional")))
            _modify(clause, [Modify("halve" if damage else "takes the hit")])
    elif clause.subject.side == "self":
        require(draft.bearing and not draft.part.effects)
        draft.change(reach=Reach(side="self"))
        _damage(clause, damage)
    elif changes.damage_amount(damage):
        follows_a_blow = draft.part.trigger and draft.part.trigger.happening in ("hits", "attacks", "deals damage")
        require(not follows_a_blow or draft.is_aimed or clause.subject.reach.most != 1)
        aim(draft, clause.subject)
        _damage(clause, damage)
    else:
        require(clause.subject.side == "they" or clause.subject.is_known or clause.subject.relative or frame.is_opened)
        _share(clause, damage)


def split(clause: Clause) -> None:
    """Such as ", taking 2d6 damage on a failure or half on a success"."""
    draft, (full, half) = clause.draft, clause.phrase.phrases
    require(draft.part.save and not draft.part.roll and clause.subject.side != "self")
    require(clause.frame.on is None if clause.phrase.has("failure") else clause.frame.on == "")
    draft.on = clause.frame.on = ""
    _damage(clause, full)
    clause.frame.on = draft.on = "on a success"
    _share(clause, half)


def _share(clause: Clause, damage: Phrase) -> None:
    """Such as "half damage" for those who succeed, or "double damage" if they are Restrained."""
    draft, frame, part = clause.draft, clause.frame, clause.draft.part
    modifiers = changes.of_damage(damage, instead=False)
    if not (part.save and frame.on is not None and not frame.tests):
        require(part.damage or part.roll or part.trigger)
        _modify(replace(clause, subject=SELF), modifiers)
        return
    require(part.damage and len(modifiers) == 1)
    assert part.damage
    if (frame.on, part.damage.on) == ("on a success", "") and modifiers[0].stat == "half damage":
        draft.change(save=replace(part.save, half=True))
        return
    require((frame.on, part.damage.on) == ("", "on a success"))
    require(modifiers[0].stat == "times")
    is_double = modifiers[0].amount == "2"  # double for those who fail is half of double for the others
    on: On = "" if is_double else "on a hit"
    times = modifiers[0] if is_double else replace(modifiers[0], tests=(resolving.FAILED,))
    effects = tuple(replace(each, on=on) if each is part.damage else each for each in part.effects)
    draft.change(effects=(*effects, times), save=replace(part.save, half=is_double))


def _damage(clause: Clause, damage: Phrase) -> None:
    draft = clause.draft
    number, direct = changes.damage_amount(damage), Modify("direct")
    require(
        number not in ("", "hp dealt", "spent", "that many")
        and not clause.frame.tests
        and draft.part.reach.side != "allies"
    )
    earlier = [effect for effect in draft.part.effects if isinstance(effect, Damage)]
    _happen(clause, Damage(number, changes.damage_type(damage)))
    # A target takes one hit from a part, and all of a part's damage is direct or none is.
    outcomes = [effect.on for effect in draft.part.effects if isinstance(effect, Damage)]
    require(not earlier or sorted(outcomes) in (["", "on a miss"], ["", "on a success"]))
    require(not earlier or damage.has("direct") == (direct in draft.part.effects))
    if damage.has("direct") and not earlier:
        draft.add(direct)


def nothing(clause: Clause) -> None:
    """Such as "targets who succeed take no damage", which only says what would be so anyway."""
    part, on = clause.draft.part, clause.frame.on
    if clause.subject.side == "self" and part.price and clause.phrase.has("damage"):
        _modify(clause, [Modify("reduce", "all")])
        return
    require((clause.subject.side != "self" or clause.phrase.has("nothing")) and not clause.frame.tests)
    if names := resolving.names(clause.phrase):
        given = [give for give in clause.draft.gives() if give.name in names]
        require(on in ("on a success", "on a miss") and given and all(give.on == "" for give in given))
    elif on in ("on a success", "on a miss"):
        require(not (part.save and part.save.half and not clause.phrase.has("not")))
        require(clause.phrase.has("not") or all(effect.on in ("", on) for effect in part.effects))
    else:
        require(on == "" and part.roll == Roll() and not part.damage and clause.phrase.has("damage"))


def become(clause: Clause) -> None:
    phrase, draft, frame = clause.phrase, clause.draft, clause.frame
    require(phrase.has("be", "become", "fall", "count", "condition", "start") or frame.link or frame.last == "Forced")
    if bonds := phrase.first("Bonds"):  # "Vulnerable in sunlight" is a limit
        is_held = "Restrained" in phrase.values("COND") and (clause.subject.side != "self" or draft.bearing)
        is_escaped = any(until.first("Ending") for until in phrase.every("Until"))
        require(bonds.has("by") or (is_held and (is_escaped or bonds.mentions({"SELF", "THING", "'s"}))))
    names, until = resolving.names(phrase), phrase.first("Until")
    is_a_state = clause.subject.side == "self" and phrase.words[0] == "be" and not (until or frame.until)
    if is_a_state and draft.is_told and not draft.is_under_way:  # "if it is wet, it is Vulnerable" ends when it dries
        require(frame.unheard is None)
        draft.is_told, draft.holds_while = False, "so"
    is_standing = not (draft.part.price or draft.part.trigger or draft.has_effect or frame.until or draft.is_told)
    if draft.bearing and not draft.part.trigger:
        require(all(name in _STANDARD for name in names))
        frame.until = changes.ends(draft.text, until, draft.bearer) if until else None
        draft.add(Modify("counts as", words=tuple(names)))
    elif clause.subject.side == "self" and phrase.has("be", "count") and is_standing and not until:
        require(not phrase.has("temporarily", "NAME", "QUOTE") and draft.label != "action")
        draft.add(Modify("counts as", words=tuple(names)))
    else:
        _give(clause, clause.subject, names, until)


def inflict(clause: Clause) -> None:
    """Such as "Hex the target", if the text goes on to say "Hexed", or says how long it lasts."""
    phrase, who = clause.phrase, parties(clause.phrase)[0]
    verb = phrase.value("NAME") or "Restrain"
    stem = verb.removesuffix("ing").removesuffix("s").removesuffix("e").removesuffix("y")
    require(clause.subject.side == "self" and not who.relative and (who.side != "self" or phrase.has("NAME")))
    if said := re.search(rf"\b{re.escape(stem)}\w{{0,2}}ed\b", f"Restrained {clause.draft.text}"):
        name = said[0]
    else:
        is_regular = re.search(r"(e|[^aeiou]{2}|[aeiou]{2}[^aeiou]|[wx]|on)$", verb) and not verb.endswith(("y", "s"))
        require(is_regular and not verb.endswith("ing") and (phrase.first("Until") or phrase.has("temporarily")))
        name = f"{verb.removesuffix('e')}ed"
    require(len(name) <= limits.NAME)
    require(name == "Restrained" or all(bonds.has("by", "inside") for bonds in phrase.every("Bonds")))
    _give(clause, who, [name], phrase.first("Until"))


def apply(clause: Clause) -> None:
    """Such as "inflict the Dazed condition"."""
    phrase = clause.phrase
    require(clause.subject.side == "self" and (parties(phrase) or clause.draft.is_aimed))
    _give(clause, (parties(phrase) or [resolving.TARGET])[0], resolving.names(phrase), phrase.first("Until"))


def _give(clause: Clause, who: Party, names: list[str], until: Phrase | None, parts: tuple[Part, ...] = ()) -> None:
    draft, frame = clause.draft, clause.frame
    require(not (until and frame.until) and not draft.bearing)
    recipient = _recipient(clause, who)
    bearer = SELF if recipient == "self" else resolving.TARGET
    listed, ending = changes.ends(draft.text, until, bearer) if until else frame.until or ((), ())
    for name in names:
        _happen(clause, Give(recipient, name, listed, parts=parts + ending))
    if until and until.first("Ending"):
        frame.last = "Ending"


def modify(clause: Clause) -> None:
    phrase = clause.phrase
    require(phrase.kind != "Retyped" or clause.blows)
    is_standing = clause.draft.bearing or clause.draft.holds_while or clause.frame.until
    require(phrase.kind != "Lowered" or phrase.first("Until") or is_standing)  # or else it may add up, time after time
    require(phrase.kind != "Doubled" or clause.draft.is_triggered or clause.draft.part.roll)
    rolls = phrase.first("Rolls")
    against = [who for each in (rolls, phrase) if each and each.has("against") for who in parties(each)[-1:]]
    if phrase.kind == "Edge" and [who.side for who in against] == ["self"] and not clause.draft:
        # "PCs have disadvantage on attacks against it"
        require(rolls and rolls.has("attack") and len(rolls.phrases) == 1 and not rolls.has("next", "standard"))
        require(clause.subject == replace(clause.subject, side="foe", reach=Reach(0), tests=(), is_known=False))
        require(not (clause.subject.relative or phrase.first("Until", "Only")))
        clause.draft.add(replace(changes.modifiers(phrase)[0], stat="exposed"))
        return
    require(phrase.kind != "Bonus" or not phrase.has("against", "for") or clause.draft.part.trigger)
    owners = [who for each in (phrase, *phrase.every("Stat", "Rolls")) if each.has("'s") for who in parties(each)[:1]]
    if phrase.kind == "Halved" and (owners or phrase.has("against")):
        require(all(who.is_other for who in owners or [clause.subject]))
        clause = replace(clause, subject=SELF)
    else:
        require(all(who.side in ("they", clause.subject.side) for who in owners))
    _modify(clause, changes.modifiers(phrase), against)


def _modify(clause: Clause, modifiers: list[Modify], against: list[Party] | None = None) -> None:
    """They count for one roll, for the part's own, for as long as it says, or always."""
    draft, frame, blows, until = clause.draft, clause.frame, clause.blows, clause.phrase.first("Until")
    rolls = [each for each in (blows, clause.phrase.first("Rolls")) if each and each.words != ["'s", "damage"]]
    tests = list(resolving.sorts(blows)) if blows else []
    is_for_one_roll = (draft.part.trigger or draft.part.price) and not clause.phrase.mentions({"difficulty", "evasion"})
    is_apart = len(clause.phrase.every("Stat", "Rolls")) > 1 and not is_for_one_roll
    if named := clause.phrase.first("Rolls"):
        require(len(clause.phrase.every("Rolls")) == 1)
        sorts = resolving.sorts(named)
        tests += [] if is_apart else sorts
        modifiers = [replace(each, tests=sorts) if is_apart and each.stat == "rolls" else each for each in modifiers]
    if blows and blows.has("against", "target"):
        require(all(modifier.stat in _ATTACKS_ON and not modifier.words for modifier in modifiers))
        modifiers, tests = [replace(modifier, stat=_ATTACKS_ON[modifier.stat]) for modifier in modifiers], []
    elif blows:
        require(all(modifier.kind.is_outgoing for modifier in modifiers))
        tests += [Test("has", (name,)) for name in blows.values("COND", "NAME") if name != draft.bearing]
    for who in against or ():
        is_any = who.reach in (Reach(), Reach(0)) and who.side in ("foe", "anyone", "they")
        require(is_any and (draft.part.trigger or draft.part.roll or not (who.is_known or who.side == "they")))
        tests += [*who.tests, *resolving.unseen(draft.text, who)]
    is_next = any(each.has("next") for each in rolls)
    if only := clause.phrase.first("Only"):  # "to climb", "against anyone who is afraid"
        if [modifier.stat for modifier in modifiers] == ["evasion"] and only.words[0] == "against" and not draft:
            draft.change(trigger=Trigger("it", "is attacked"))  # "against arrows"
        else:
            require(all(modifier.kind.is_outgoing for modifier in modifiers))
        require(not (draft.has_effect or draft.bearing))
        require(not (is_next or frame.until or only.mentions(_UNSURE)) and len(modifiers) == 1)
        require(only.words[0] != "to" or not draft.part.price)
        draft.test(Test("eyes", (resolving.eyes(draft.text, only),)))
    if draft.bearing and until:  # "while Dazed, they have disadvantage until they rest"
        frame.until = changes.ends(draft.text, until, draft.bearer)
    elif draft.bearing and is_next:
        require(not (blows and blows.has("against", "target")))
        frame.until = _next(tuple(tests) + modifiers[0].tests)
    elif until or frame.until or is_next:
        _make_last(clause, modifiers, tuple(tests), is_next)
        return
    if draft.part.trigger and draft.part.trigger.subject == "an ally" and not draft.has_effect:
        is_outgoing = any(modifier.kind.is_outgoing for modifier in modifiers)
        names_itself = clause.phrase.mentions({"SELF"}) or (clause.subject.side == "self" and clause.subject.phrase)
        require(clause.subject.side in ("self", "ally", "they") and not (is_outgoing and names_itself))
        require(clause.subject.side != "self" or not clause.phrase.has("gain"))  # it may gain that for itself
    else:
        require(clause.subject.side == "self")
    if draft.part.roll or draft.part.damage:
        is_this = all(each.has("the", "this") for each in rolls) and frame.on in (None, "")
        require(is_this and all(modifier.kind.is_outgoing for modifier in modifiers))
        if draft.part.save and frame.on == "":  # for those who fail
            require(not draft.part.roll and all(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in modifiers))
            is_for_all = draft.part.save.half or any(each.on for each in draft.part.effects if isinstance(each, Damage))
            tests += [resolving.FAILED] if is_for_all else []
        require(frame.is_opened or not draft.is_narrowed)
        require(frame.on is None or all(modifier.kind.whose is Whose.OWN_DAMAGE for modifier in modifiers))
        require(not any(test.kind in ("severity", "result") or "hp dealt" in test.words for test in frame.tests))
        tests = [test for test in tests if test.kind != "which"]
    for modifier in modifiers:
        if modifier not in draft.part.effects or tests or frame.tests:
            draft.add(replace(modifier, tests=(*modifier.tests, *tests, *frame.tests)))


def _next(tests: tuple[Test, ...]) -> changes.Ends:
    """The end of what counts for "their next attack", or their next roll."""
    require(tests in ((), (ATTACKS,)))
    return ("attacks" if tests else "rolls",), ()


def _make_last(clause: Clause, modifiers: list[Modify], tests: tuple[Test, ...], is_next: bool) -> None:
    """As a condition. Players see theirs, and never the name of a foe's ability, so theirs says what it does."""
    draft, frame, until = clause.draft, clause.frame, clause.phrase.first("Until")
    parts = []
    for modifier in modifiers:
        sorts = tuple(dict.fromkeys(tests + modifier.tests))
        require(all(test.kind == "which" for test in sorts) and len(sorts) <= 1)
        parts.append(Part(effects=(replace(modifier, tests=()),), tests=sorts))
    require(not any(map(problem_of, parts)) and not clause.phrase.first("Only"))
    if is_next:
        require(not (until or frame.until) and len(parts) == 1)
        is_incoming = modifiers[0].stat in _ATTACKS_ON.values()
        clause = replace(
            clause, frame=replace(frame, until=(("attacked",), ()) if is_incoming else _next(parts[0].tests))
        )
    if clause.subject.side != "self":
        for part in parts:
            name = unnamed(part)
            require(len(name) <= limits.NAME and all(give.name != name for give in draft.gives()))
            _give(clause, clause.subject, [name], until, (part,))
    else:
        earlier = [give for give in draft.gives() if give.name == draft.name]
        _give(clause, clause.subject, [draft.name], until, tuple(parts))
        for give in earlier:
            _join(draft, give)
    if until and until.first("Ending"):
        frame.last = "Ending"


def _join(draft: Draft, earlier: Give) -> None:
    """Two lasting effects on its owner are one condition, so they must start and end together."""
    *effects, later = draft.part.effects
    require(isinstance(later, Give) and effects[-1:] == [earlier])
    assert isinstance(later, Give)
    lasting = tuple(part for part in earlier.parts if part.kind == "passive")
    ending = tuple(part for part in later.parts if part.kind != "passive")
    require(replace(later, parts=lasting + ending) == earlier)
    draft.change(effects=(*effects[:-1], replace(later, parts=lasting + later.parts)))


def narrow(draft: Draft, frame: Frame, who: Party) -> None:
    """Such as "targets that it hits"."""
    if who.relative and draft.has_effect:
        require(not who.relative.has("fail", "failed", "miss", "missed"))
        require(who.relative.kind == "Landed" and draft.part.roll and not draft.part.save and frame.on in (None, ""))
        frame.on = ""


def summon(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    counts, named = phrase.every("Amount"), phrase.every("Named", "Unnamed")[0]
    replaces = phrase.kind == "Replace"
    require(clause.subject.side == "self" and len(counts) <= 1 and not draft.bearing)
    require(not replaces or not (draft.is_aimed or any(who.is_other for who in parties(phrase))))
    count, name = amount(counts[0]) if counts else "1", resolving.eyes(draft.text, named)
    if phrase.first("Same", "Equal"):
        count = _size(draft, phrase)
        require(count in ("characters", "spent"))
    is_a_creature = replaces or phrase.has("summon", "srd", "minion", "ally", "allies") or phrase.first("Enters")
    is_a_crowd = "d" in count[:3] or (count != "1" and phrase.has("appear", "emerge", "raise", "call", "animate"))
    comes_to = phrase.has("who", "that")
    require((is_a_creature or is_a_crowd or comes_to) and _singular(name).split()[-1].casefold() not in THINGS)
    if named.kind == "Unnamed":  # the GM says what comes, and is reminded of what it may be
        require(not named.mentions({"and", "DICE"}))
        require(named.has("choice") or not draft.has_effect)
        draft.test(*([] if named.has("choice") or not named.tokens[1:] else [Test("eyes", (name,))]))
        name = ""
    elif count != "1" and not named.has("QUOTE"):
        name = _singular(name)
    require(len(name) <= limits.NAME and (named.has("QUOTE") or not name.endswith("Horde")))  # its name, or its role
    _happen(clause, Summon(name, count, replaces))
    if phrase.first("Enters"):
        _spotlight_newcomers(clause, count)


def _singular(name: str) -> str:
    for plural, singular in (
        ("(?<=l)ves", "f"),
        ("(?<=[^bxe][^bx])(?<!er)ies", "y"),
        ("(?<=ch|sh|ss)es", ""),
        ("men", "man"),
    ):
        name = re.sub(f"{plural}$", singular, name)
    return re.sub("(?<![su])s$", "", name)


def _spotlight_newcomers(clause: Clause, count: str) -> None:
    """woundmark keeps no turn order, so this only tells a forecast."""
    _happen(clause, Spotlight("allies", count if count.isdecimal() else "that many"))


def arrival(clause: Clause) -> None:
    """Such as "They appear at Close range", straight after a summons."""
    last = clause.draft.part.effects[-1] if clause.draft.part.effects else None
    require(isinstance(last, Summon))
    assert isinstance(last, Summon)
    for named in clause.phrase.every("Named"):
        require(_singular(resolving.eyes(clause.draft.text, named)) in last.name)
    if clause.phrase.first("Enters"):
        clause.frame.on, clause.frame.tests, clause.frame.is_opened = last.on, last.tests, True
        _spotlight_newcomers(clause, last.amount)


def spotlight(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    require(clause.subject.side == "self" and not draft.bearing)
    last = draft.part.effects[-1] if draft.part.effects else None
    if named := phrase.first("Named"):
        count = phrase.first("Amount")
        if phrase.has("the"):
            require(isinstance(last, Summon) and _singular(resolving.eyes(draft.text, named)) in last.name)
            assert isinstance(last, Summon)
            _spotlight_newcomers(clause, last.amount)
        elif "shared attack" in draft.text:  # its own kind, which then attack as one
            require(not draft.has_effect)
            draft.add(Modify("group"))
        else:
            _happen(clause, Spotlight("allies", amount(count) if count else "all"))
            draft.test(Test("eyes", (resolving.eyes(draft.text, phrase).partition(" ")[2],)))
        return
    if number := phrase.first("Amount", "Equal"):  # of those who have just come
        require(isinstance(last, Summon) and not number.has("a"))
        size = amount(phrase if number.kind == "Equal" else number)
        require(size.isdecimal() or size == "that many")
        _happen(clause, Spotlight("allies", size))
        return
    for who in parties(phrase) or [SELF]:
        if who.side == "they" and isinstance(last, Summon):
            _spotlight_newcomers(clause, last.amount)
        elif who.side == "ally" and who.phrase:
            require(not who.tests and (not who.is_known or draft.part.reach.most == 1))
            draft.test(*resolving.unseen(draft.text, who))
            count = who.phrase.first("Amount")
            size = amount(count) if count else "1" if who.reach.most else "all"
            _happen(clause, Spotlight("allies", size, phrase.has("half")))
        else:
            require((who.side == "self" or (who.side == "they" and not draft.is_aimed)) and not who.is_called("minion"))
            require(not draft.has_left or (who.side == "self" and (who.phrase or clause.subject.phrase)))
            _happen(clause, Spotlight("self", half=phrase.has("half")))


def weaken(draft: Draft) -> None:
    """Those who have just been spotlighted deal half damage."""
    require(draft.part.effects and isinstance(draft.part.effects[-1], Spotlight))
    halved = [replace(each, half=True) if isinstance(each, Spotlight) else each for each in draft.part.effects]
    draft.change(effects=tuple(halved))


def choose(clause: Clause) -> None:
    require(clause.subject.side == "self" and not (clause.draft.is_aimed and clause.frame.link))
    for who in parties(clause.phrase):
        aim(clause.draft, who)
    for within in clause.phrase.every("Within"):
        clause.draft.path = within.value("RANGE")


def roll(clause: Clause) -> None:
    draft = clause.draft
    require(clause.subject.side == "self" and not (draft.die or clause.frame.tests or clause.frame.each))
    require(not draft.has_effect or draft.part.reach.most == 1)
    draft.die = amount(clause.phrase)


def countdown(phrase: Phrase) -> Start:
    kind: CountdownKind = "standard"
    if phrase.has("progress", "consequence", "manual"):
        kind = "progress" if phrase.has("progress") else "consequence" if phrase.has("consequence") else "manual"
    change = phrase.has("increasing") - phrase.has("decreasing")
    return Start(amount(phrase.phrases[0]), phrase.has("loop") or bool(change), kind, change)


def start(clause: Clause) -> None:
    size = clause.phrase.first("Countdown")
    draft, tests = clause.draft, clause.draft.part.tests
    effect = countdown(size) if size else draft.countdown
    if (
        draft.holds_while
        and [test.words[0] for test in tests] in (["hp marked"], ["bloodied"])
        and not draft.part.price
    ):
        draft.change(trigger=Trigger("it", "marks hp"), uses=1, per="scene")  # as soon as it has marked that many
        draft.holds_while = ""
    require(effect and clause.subject.side == "self" and not clause.draft.bearing)
    assert effect
    _happen(clause, effect)


def tick(clause: Clause) -> None:
    require(clause.draft.is_triggered and not clause.draft.bearing)
    _happen(clause, Change("self", "countdown", amount(clause.phrase)))


def escape(clause: Clause) -> None:
    """A way out of the conditions that were last given, which needs eyes."""
    draft, gives = clause.draft, [give for give in clause.draft.gives() if give.who == "target"]
    costs = frozenset(["DICE", "deal", "must", "if", "when", "fail", "failure"])
    is_passive = clause.phrase.has("cleared", "ended", "removed", "broken") and clause.phrase.words[0] == "be"
    is_fronted = clause.phrase.words[0] == "to" or clause.phrase.has("require")  # "To escape, they must succeed on ..."
    require(gives and not clause.phrase.mentions(costs - {"must"} if is_fronted else costs))
    require(is_fronted or (is_passive == (clause.subject is SELF) and (is_passive or clause.subject.side != "self")))
    require(all(name in [give.name for give in gives] for name in resolving.names(clause.phrase)[:1]))
    words = resolving.eyes(draft.text, clause.phrase)
    if is_fronted:
        words = re.sub("^.*?requires ", "break free with ", re.sub("^To .*?, .*?(must|can|may) ", "", words))
    words = re.sub("^(be|is) ", "it is ", words) if is_passive else f"they {re.sub('^(be|is) ', 'are ', words)}"
    end = quotable(words, limits.LINE)
    for give in gives:
        draft.amend(give, replace(give, until=(*give.until, end)))
    clause.frame.last = "Ending"


def cure(clause: Clause) -> None:
    """Such as "this condition ends when they clear an HP"."""
    draft, phrase = clause.draft, clause.phrase
    freed = [*parties(phrase), clause.subject]
    names = resolving.names(phrase) + [test.words[0] for who in freed for test in who.tests]
    gives = [give for give in draft.gives() if give.name in names or not names]
    require(gives and len({(give.who, () if names else give.until) for give in gives}) == 1)
    is_own = gives[0].who == "self"
    require(not any(who.relative for who in freed) and not (is_own and any(who.is_other for who in freed)))
    listed, ending = changes.ends(
        draft.text, phrase, SELF if is_own else resolving.TARGET, phrase.words[0] in ("release", "free")
    )
    for give in gives:
        draft.amend(give, replace(give, until=give.until + listed, parts=give.parts + ending))
    clause.frame.last = "Ending"


def end(clause: Clause) -> None:
    """Of a condition or a stance, as "it is knocked from its stilts" is after "while it is on stilts"."""
    draft, phrase = clause.draft, clause.phrase
    if phrase.has("all"):
        _happen(clause, End(_recipient(clause, (parties(phrase) or [clause.subject])[0]), every_condition=True))
        return
    if phrase.has("longer"):
        who = clause.subject
        is_everyone = who.side == "foe" and who.reach == Reach(0) and who.is_called("each") and who.is_called("pc")
        _happen(clause, End("enemies" if is_everyone else _recipient(clause, who), resolving.names(phrase)[0]))
        return
    if draft.bearing and clause.frame.until and clause.frame.link == "then":
        return  # "on their next roll, then clear the condition"
    is_stance = any(part.kind == "stance" for part in draft.done)
    require(draft.part.trigger and clause.subject.side == "self")
    require(draft.bearing if phrase.has("condition") else is_stance)
    require(all(word in draft.text[: phrase.tokens[0].start] for word in phrase.values("WORD")))
    _happen(clause, End())


def move(clause: Clause) -> None:
    draft = clause.draft
    require(draft.bearing or not clause.phrase.has("cannot", "only"))  # only a condition would remind the table of it
    nearby = [each.phrases[0] for each in clause.phrase.every("Nearby")]
    for who in [who for phrase in (clause.phrase, *nearby) for who in parties(phrase) if who.is_other]:
        require(not (who.relative and draft.has_effect))
        if not (draft.has_effect or (draft.is_aimed and who.is_known)) and who.side != "ally":
            aim(draft, who)
    ranges = [found for phrase in (clause.phrase, *nearby) for found in phrase.values("RANGE")]
    draft.path = ranges[0] if len(ranges) == 1 else ""
    if clause.subject.is_other:
        aim(draft, clause.subject)
    draft.has_moved = True


READERS: dict[str, Callable[[Clause], None]] = {
    "Track": track,
    "Either": either,
    "Flee": flee,
    "Unless": unless,
    "Hindered": hindered,
    "Restated": restated,
    "Weakened": lambda clause: weaken(clause.draft),
    "Attack": attack,
    "Save": save,
    "Deal": deal,
    "Take": take,
    "Split": split,
    "Nothing": nothing,
    "Arrival": arrival,
    "Release": cure,
    "Become": become,
    "Inflict": inflict,
    "Apply": apply,
    "Summon": summon,
    "Replace": summon,
    "Spotlight": spotlight,
    "Choose": choose,
    "Roll": roll,
    "Start": start,
    "Tick": tick,
    "Escape": escape,
    "Cure": cure,
    "Ends": end,
    "Move": move,
}
