"""Clauses of attacks, reaction rolls and damage."""

from msgspec.structs import replace

from woundmark.rules.model.parts import Change, Damage, Give, Modify, Part, Reach, Roll, Save, Spotlight, Test, Trigger
from woundmark.statblocks.prose import changes, resolving
from woundmark.statblocks.prose.clause import Clause, aim, happen, narrow
from woundmark.statblocks.prose.draft import On
from woundmark.statblocks.prose.kinds import is_aimed
from woundmark.statblocks.prose.modifying import add_modifiers
from woundmark.statblocks.prose.resolving import ATTACKS, SELF, STANDARD, amount, referents, require
from woundmark.statblocks.prose.tracks import track
from woundmark.statblocks.prose.tree import Phrase

_OF_SEVERAL_HITS = frozenset(
    ["if", ",", "combine", "the", "they", "'s", "damage", "both", "attack", "be", "succeed", "successful", "hit"]
) | {"against", "same", "target", "any"}


def attack(clause: Clause) -> None:
    phrase, draft = clause.phrase, clause.draft
    # A part has one attack, which its owner makes whatever happens.
    require(clause.subject.side == "self" and not (draft.part.roll or draft.part.save or clause.frame.tests))
    times = "2" if phrase.has("twice") else phrase.value("NUMBER")
    require(times in ("", "1", "2", "3", "4") and not (draft.condition or draft.die or clause.frame.until))
    edge = Modify("advantage", "1" if phrase.has("advantage") else "-1")
    if phrase.has("SIGNED"):
        require(not phrase.has("advantage", "disadvantage", "NUMBER") and len(phrase.values("SIGNED")) == 1)
        edge = Modify("rolls", amount(phrase))
        require(edge.amount.startswith("-") or not phrase.has("penalty"))
    has_a_verb = phrase.words[0] in ("make", "roll", "attack")
    require(has_a_verb or not (clause.frame.link or clause.subject.phrase or draft.label == "passive"))
    require(phrase.words[:2] != ["attack", "that"])  # "attacks that deal magic damage"
    if provided := phrase.first("Provided"):  # "with advantage if they are Restrained"
        edge = replace(edge, tests=_asked(clause, provided))
    if phrase.words[:2] == ["attack", "with"] and not (phrase.phrases or draft.part.price or draft.is_aimed):
        add_modifiers(
            clause, [replace(edge, tests=(*edge.tests, ATTACKS))]
        )  # "while Hidden, it attacks with advantage"
        return
    earlier = draft.part.effects
    # Whatever comes before the attack would be played after it.
    require(not any(is_aimed(effect) or isinstance(effect, Give | Spotlight) for effect in earlier))
    is_group = Modify("group") in earlier
    require(is_group == phrase.has("shared", "combined"))
    require(draft.part.reach.side != "allies")  # "command an ally to attack"
    draft.rolls_only = phrase.words[:3] == ["roll", "to", "hit"]
    is_a_verb = phrase.words[0] == "attack" or draft.rolls_only
    targets = [who for who in referents(phrase) if phrase.has("against", "on", "at", "target") or is_a_verb][-1:]
    for who in targets:
        require(who.side != "ally")
        aim(draft, who)
    if reach := phrase.value("RANGE"):  # "a Melee attack"
        require(draft.part.reach.range in ("", reach))
        draft.change(reach=replace(draft.part.reach, range=reach))
    is_standard = phrase.has("standard") or is_group or draft.part.trigger == Trigger("it", "attacks")
    always = tuple(effect if isinstance(effect, Modify) else replace(effect, on="always") for effect in earlier)
    roll = Roll("standard attack" if is_standard else "attack", times="" if times == "1" else times)
    # Several attacks go to one target at a time.
    require(not roll.times or (draft.part.reach.most == 1 and not is_group))
    draft.change(roll=roll, effects=always)
    draft.is_aimed, draft.has_left_a_roll = True, False
    has_a_name = any(each.words[0] in ("WORD", "DOING", "NAME") for each in phrase.every("Manner"))
    require(not (phrase.has("standard") and any(each.words == ["WORD"] for each in phrase.every("Manner"))))
    draft.needs_damage = has_a_name or phrase.has("ranged", "RANGE")
    require(
        not phrase.has("additional", "again", "back") or draft.is_triggered
    )  # or it is a standing rule, and no attack
    if phrase.has("advantage", "disadvantage", "SIGNED"):
        draft.add(edge)
    if (damage := phrase.first("Damage")) and changes.damage_amount(damage):
        _damage(clause, damage)
    elif damage:
        add_modifiers(clause, changes.of_damage(damage, instead=False))


def _asked(clause: Clause, provided: Phrase) -> tuple[Test, ...]:
    """Of "if they are Restrained". In "if they are Hidden" or "if it has marked 3 HP", the owner may be meant."""
    check = provided.phrases[0]
    asked = resolving.cause(clause.draft.text, check, resolving.TARGET)
    require(
        not asked.trigger and (not check.first("They") or (check.first("Is") and "Hidden" not in clause.draft.text))
    )
    return asked.tests


def save(clause: Clause) -> None:
    phrase, draft, frame = clause.phrase, clause.draft, clause.frame
    who = clause.subject
    if phrase.has("force"):  # "force an Agility Reaction Roll"
        require(who.side == "self" and (draft.is_aimed or any(each.is_other for each in frame.mentioned)))
        who = resolving.TARGET
    # A part has one reaction roll, which all its targets make.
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


def hindered(clause: Clause) -> None:
    """Such as "Vulnerable targets have disadvantage on this roll", straight after a reaction roll."""
    phrase, draft, about = clause.phrase, clause.draft, clause.phrase.phrases[0]
    if about.kind == "Target":
        who = resolving.referent(about)
        require(who.reach == Reach(0) and not who.relative and phrase.has("roll"))
        tests = who.tests
    else:
        tests = resolving.cause(draft.text, about, resolving.TARGET).tests
    require(draft.part.save and not draft.part.roll and tests and all(test.kind == "target has" for test in tests))
    # A condition that this part gives comes after the roll.
    require(all(give.name not in test.words for give in draft.gives() for test in tests))
    edge = Modify("target advantage", "1" if phrase.has("advantage") else "-1")
    draft.add(replace(Modify("target fails") if phrase.has("fail") else edge, tests=tests))


def hamper(clause: Clause) -> None:
    """Disadvantage comes before the attack is rolled, so the table must call for it."""
    draft = clause.draft
    require(draft.part.trigger == Trigger("it", "is attacked") and draft.part.price and not draft.has_effect)
    draft.change(trigger=None, tests=draft.part.tests or (Test("eyes", ("an attack is aimed at it",)),))
    require(all(test.kind == "eyes" for test in draft.part.tests))
    draft.needs_the_table = True
    happen(clause, Give("self", draft.name, ("attacked",), parts=(Part(effects=(Modify("exposed", "-1"),)),)))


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
    damage, instead = phrase.every("Damage")[0], phrase.has("instead")
    if phrase.words in ([], ["to"], ["against"]):
        is_at_someone = phrase.words or draft.part.roll
        is_a_bonus = damage.has("SIGNED") and not (draft.is_under_way or draft.is_triggered or draft.done)
        _with_no_verb(
            clause, is_a_bonus or bool(is_at_someone and damage.has("TYPE") and changes.damage_amount(damage))
        )
    # "Swat them for 2d6 magic damage" deals it, but "shield them for 2d6 damage" does not.
    require((changes.damage_amount(damage) and damage.has("TYPE")) or not phrase.has("for"))
    require(changes.damage_amount(damage) or not phrase.first("Quantity"))
    if damage.has("half") and clause.frame.on == "on a success" and len(phrase.phrases) == 1:
        _share(clause, damage)
        return
    if damage.has("standard") or (damage.words == ["damage"] and not damage.phrases):
        if damage.has("standard") and draft.is_an_empty_attack:
            draft.make_standard()
        require(draft.part.roll == Roll("standard attack") and clause.frame.on == "" and not clause.frame.tests)
        return
    targets = referents(phrase)[:1] if phrase.has("to", "against", "for") else []
    require(clause.subject.side == "self" or clause.attacks or phrase.first("Until") or clause.frame.until)
    require(not phrase.has("each") or Modify("group") in draft.part.effects)
    is_own = draft.part.roll is not None and not clause.frame.tests and not draft.part.damage
    is_passive = not (draft.part.roll or draft.part.save) and clause.attacks
    if changes.damage_amount(damage) and (is_own or not (instead or is_passive)) and not phrase.first("Until", "Rolls"):
        # With no word of whom it is dealt to, damage after a hit may be more, or may be in its place.
        require(not draft.follows_its_attack or draft.is_aimed or (targets and targets[0].reach.most != 1))
        require((targets or draft.is_aimed or draft.is_triggered) and not phrase.first("Only"))
        for who in targets:
            narrow(clause.draft, clause.frame, who)
            aim(draft, who)
        _damage(clause, damage)
        _what_follows(clause)
        return
    require(not phrase.first("Quantity", "Otherwise"))
    replaces = clause.attacks and clause.attacks.has("standard") and changes.damage_amount(damage)
    modifiers = changes.of_damage(damage, instead or bool(replaces))
    if phrase.has("standard") and not draft.part.roll:
        modifiers = [replace(modifier, tests=(STANDARD,)) for modifier in modifiers]
    add_modifiers(clause, modifiers, targets)


def _with_no_verb(clause: Clause, is_plain: bool = False) -> None:
    """Such as "Hit: 2d6 physical". It must come first, and say whom it is for unless it follows an outcome."""
    frame = clause.frame
    require(frame.link in ("", "or") or (frame.link, frame.last) == (",", "Attack"))
    require(frame.on in ("", "on a success") or (is_plain and frame.on is None))


def take(clause: Clause) -> None:
    draft, frame, damage = clause.draft, clause.frame, clause.phrase.first("Damage")
    is_plain = damage and changes.damage_amount(damage) and clause.subject.side != "self"
    require(is_plain or not clause.phrase.first("Quantity", "Otherwise"))
    require(not (damage and clause.phrase.has("only", "instead")) or frame.on == "on a success")
    if damage and damage.has("standard"):
        deal(clause)
    elif damage is None or (clause.subject.side == "self" and not changes.damage_amount(damage)):
        require(clause.subject.side == "self")
        if damage and damage.words == ["double", "TYPE", "damage"]:
            add_modifiers(clause, [Modify("vulnerable", words=(damage.value("TYPE"),))])
        else:
            require(damage is None or (damage.has("half") and not damage.has("TYPE", "direct", "additional")))
            add_modifiers(clause, [Modify("halve" if damage else "takes the hit")])
    elif clause.subject.side == "self":
        # Only a condition damages its own bearer.
        require(draft.condition and not draft.part.effects)
        draft.change(reach=Reach(side="self"))
        _damage(clause, damage)
    elif changes.damage_amount(damage):
        require(not draft.follows_its_attack or draft.is_aimed or clause.subject.reach.most != 1)
        aim(draft, clause.subject)
        _damage(clause, damage)
        _what_follows(clause)
    else:
        # "Targets take double damage" may be about any damage at all.
        require(clause.subject.side == "they" or clause.subject.is_known or clause.subject.relative or frame.has_opener)
        _share(clause, damage)


def split(clause: Clause) -> None:
    """Such as ", taking 2d6 damage on a failure or half on a success"."""
    draft, (full, half) = clause.draft, clause.phrase.phrases
    # Half damage is for those who pass a reaction roll.
    require(draft.part.save and not draft.part.roll and clause.subject.side != "self")
    require(clause.frame.on is None if clause.phrase.has("failure", "fail", "failed") else clause.frame.on == "")
    outcomes: list[tuple[On, Phrase]] = [("", full), ("on a success", half)]
    for on, each in outcomes:
        draft.on = clause.frame.on = on
        if each.kind == "Quantity":  # "marking 2 Stress on a failure or 1 Stress on a success"
            track(replace(clause, phrase=replace(clause.phrase, words=clause.phrase.words[:1], phrases=[each])))
        else:
            (_share if on else _damage)(clause, each)


def strain(clause: Clause) -> None:
    """Such as "deal 1 Stress", or "drain a Hope from a PC"."""
    phrase = clause.phrase
    require(clause.subject.side == "self")
    if not phrase.words:
        _with_no_verb(clause)
    aim(clause.draft, (referents(phrase) or [replace(resolving.TARGET, side="they")])[0])
    if phrase.has("from"):
        require(phrase.phrases[0].words == ["hope"] and clause.draft.part.reach.side == "")
        track(replace(clause, phrase=replace(phrase, words=["lose"]), subject=resolving.TARGET))
    else:
        _what_follows(clause)


def _what_follows(clause: Clause) -> None:
    """The end of "2d6 damage and 1 Stress", or of "2d6 damage, or 3d6 if they are Vulnerable"."""
    for other in clause.phrase.every("Otherwise"):
        damage, provided = other.phrases
        require(clause.frame.on in (None, "") and not damage.has("direct") and changes.damage_amount(damage))
        clause.draft.add(replace(changes.of_damage(damage, instead=True)[0], tests=_asked(clause, provided)))
    for quantity in clause.phrase.every("Quantity"):
        require(quantity.words == ["stress"] and quantity.first("Amount") and clause.draft.part.reach.side == "")
        happen(clause, Change("target", "stress", amount(quantity.phrases[0])))


def _share(clause: Clause, damage: Phrase) -> None:
    """Such as "half damage" for those who succeed, or "double damage" if they are Restrained."""
    draft, frame, part = clause.draft, clause.frame, clause.draft.part
    modifiers = changes.of_damage(damage, instead=False)
    if not (part.save and frame.on is not None and not frame.tests):
        require(part.damage or part.roll or part.trigger)
        add_modifiers(replace(clause, subject=SELF), modifiers)
        return
    require(part.damage and len(modifiers) == 1)
    assert part.damage
    if (frame.on, part.damage.on) == ("on a success", "") and modifiers[0].stat == "half damage":
        draft.change(save=replace(part.save, half=True))
        return
    # Otherwise it must be "those who succeed take 1d6, and those who fail take double".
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
    happen(clause, Damage(number, changes.damage_type(damage)))
    # A target takes one hit from a part, and all of a part's damage is direct or none is.
    outcomes = [effect.on for effect in draft.part.effects if isinstance(effect, Damage)]
    require(not earlier or sorted(outcomes) in (["", "on a miss"], ["", "on a success"]))
    require(not earlier or damage.has("direct") == (direct in draft.part.effects))
    if damage.has("direct") and not earlier:
        draft.add(direct)


def nothing(clause: Clause) -> None:
    """Such as "targets who succeed take no damage", which only says what would be so anyway."""
    part, on = clause.draft.part, clause.frame.on
    require(clause.phrase.words[0] != "no" or (clause.frame.has_opener and not clause.frame.link))
    is_spared = part.price or part.trigger in (Trigger("it", "takes damage"), Trigger("it", "is hit"))
    if clause.subject.side == "self" and is_spared and clause.phrase.has("damage"):
        add_modifiers(clause, [Modify("reduce", "all")])
        return
    require((clause.subject.side != "self" or clause.phrase.has("nothing")) and not clause.frame.tests)
    if names := resolving.names(clause.phrase):
        given = [give for give in clause.draft.gives() if give.name in names]
        require(on in ("on a success", "on a miss") and given and all(give.on == "" for give in given))
    elif on in ("on a success", "on a miss"):
        # It must agree with what was read before.
        require(not (part.save and part.save.half and not clause.phrase.has("not")))
        require(clause.phrase.has("not") or all(effect.on in ("", on) for effect in part.effects))
    else:
        require(on == "" and part.roll == Roll() and not part.damage and clause.phrase.has("damage"))
