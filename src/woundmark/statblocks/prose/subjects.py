"""Who does what a clause says, when it has no subject, or only "they" or "it"."""

from msgspec.structs import replace

from woundmark.rules.model.parts import Modify, Part, Reach, Spotlight, Summon, Test, Trigger
from woundmark.statblocks.prose import openers
from woundmark.statblocks.prose.clause import narrow
from woundmark.statblocks.prose.draft import Draft, Frame
from woundmark.statblocks.prose.flavour import LASTING
from woundmark.statblocks.prose.kinds import has_targets
from woundmark.statblocks.prose.resolving import ALLY, SELF, SEVERAL, TARGET, Referent, referents, require
from woundmark.statblocks.prose.tree import Phrase

# What only the feature's owner does, and what is only done to others.
_OWN = (
    "Attack",
    "Deal",
    "Strain",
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
_OF_CHARACTERS = frozenset(["hope", "slot", "reaction"])


def is_an_aura(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase, who: Referent) -> bool:
    """Such as "PCs within Close range have disadvantage", of a passive."""
    is_standing = phrase.kind in LASTING or (phrase.kind == "Become" and phrase.has("be"))
    is_standing |= phrase.kind == "Deal" and phrase.mentions({"additional", "SIGNED"}) and len(phrase.phrases) == 1
    is_plain = not (phrase.first("Until") or phrase.mentions({"next", "temporarily"}) or frame.until)
    asked = tuple(test for test in draft.part.tests if test.kind == "eyes" and draft.is_a_state)
    is_free = draft.part == Part(reach=draft.part.reach, tests=asked) and not (draft.needs_the_table or draft.condition)
    has_range = (who.reach.range or who.side == "ally") and who.reach.most == 0 and not (who.is_known or who.tests)
    return bool(is_standing and is_plain and is_free and has_range and draft.label in ("passive", ""))


def start_an_aura(draft: Draft, frame: Frame, who: Referent) -> Referent:
    """It is a condition that the table gives to those in range, and takes away."""
    asked = draft.part.tests
    draft.part, draft.is_aimed, draft.needs_the_table, draft.is_a_state = Part(tests=asked), False, True, False
    if not (who.relative or asked):
        draft.test(Test("eyes", ("someone is in range" if who.reach.range else "it has allies",)))
    frame.until = (("they are out of range" if who.reach.range and not asked else "this no longer holds",), ())
    return who


def subjects_of(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase) -> list[Referent]:
    named = clause.first("Subject")
    is_own = (
        phrase.kind in _OWN
        or phrase.has("force")
        or clause.first("Forced")
        or (phrase.mentions({"fear"}) and phrase.kind == "Track")
    )
    if named is None:
        last = frame.subject
        # In "order a PC to kneel and mark a Stress", it is not the owner who does.
        require(not (frame.link == "to" and frame.last == "Flavour" and frame.commands_another))
        require(not (frame.last == "Flavour" and frame.is_subject_unsure))
        # In "an ally marks an HP and takes the spotlight", it is not the feature's owner who acts.
        acts = phrase.kind == "Attack" or (phrase.kind == "Spotlight" and not phrase.has("spotlight", "activate"))
        acts = acts or (phrase.kind == "Spotlight" and phrase.words[0] == "take")
        if last and last.is_other and frame.link and not phrase.has("shared", "combined"):
            require(not (acts or (last.side == "ally" and phrase.kind == "Deal")))
        if frame.link == "to" and frame.last == "Choose" and phrase.kind in ("Save", "Become", "Take"):
            return [replace(TARGET, side="ally") if draft.part.reach.side else TARGET]
        is_only_a_name = phrase.kind == "Become" and phrase.words[0] in ("COND", "NAME") and not is_own
        if is_only_a_name and (frame.last == "Deal" or (frame.on == "" and not frame.link and _is_a_harm(phrase))):
            require("Hidden" not in phrase.values("COND"))
            return [TARGET]  # "Hit: Restrained", or "2d6 physical, Burning"
        if draft.part.save and frame.on is not None and last is None and not (is_own or frame.link):
            # In "On a failure, take 1d6 damage", it is whoever rolled. "Mark a Stress" may be said to the GM.
            is_not_an_order = phrase.kind in ("Take", "Nothing") or phrase.tokens[0].value == "marks"
            if is_not_an_order or phrase.mentions({"hope"}) or _is_a_harm(phrase):
                return [TARGET]
            require(clause.has("can") or phrase.has("spend") or frame.buys)
        # "Deal 1d6 damage and mark a Stress" may have changed its subject.
        may_harm = phrase.kind in ("Become", "Take", *LASTING) or phrase.has("mark", "lose")
        is_unsure = frame.last in ("Deal", "Flavour", "Left") and may_harm and not (_is_a_boon(phrase) or frame.buys)
        if is_own or last is None or last.side == "self" or (frame.link == "to" and frame.last == "Price"):
            require(is_own or not (is_unsure and draft.is_aimed))
            require(last is not None or frame.last != "Left" or is_own)
            return [SELF]
        is_harm = phrase.has("mark", "lose", "take") or (phrase.has("gain") and phrase.mentions({"stress"}))
        # "The target takes damage, and clear an HP" has changed its subject.
        require(last.side == "ally" or phrase.kind != "Track" or is_harm)
        return [_again(draft, last)]
    require(not named.first("ItsKind") or Modify("group") in draft.part.effects)  # "the Newts", who attack as one
    attacks = named.first("Attacks")
    found = referents(attacks or named) or [SELF]
    # In "when a creature dies, its allies ...", they are not the owner's.
    require(not (found[0].side == "ally" and found[0].is_called("it") and any(who.is_other for who in frame.mentioned)))
    # The GM can only do what the creature does.
    require(not named.has("GM") or is_own)
    require(not named.has("condition", "effect") or phrase.kind in ("Cure", "Escape"))
    if len(found) > 1:
        # "It and all allies" can only mark or clear.
        require(found[0].side == "self" and found[1].is_other and not found[1].relative and phrase.kind == "Track")
    if draft.condition:
        return [_bearer(draft, who, phrase) for who in found]
    if frame.last == "Each":
        return [TARGET]
    if found[0].is_called("anyone", "any") and (found[0].relative or found[0].reach != Reach()):
        found[0] = replace(found[0], reach=replace(found[0].reach, most=0))  # "anyone beneath it" is each of them
    if found[0].relative:
        require(not (frame.link and frame.last != "Price" and not draft.has_effect) and not attacks)
        return [openers.relative(draft, frame, found[0])]
    if found[0].side == "they" and (frame.last, frame.link) == ("Choose", ":"):
        return [replace(TARGET, side="ally") if draft.part.reach.side else TARGET]
    if found[0].side == "they":
        require(not (found[0].phrase and found[0].phrase.values("NUMBER") not in ([], ["1"])))
        who = _they(draft, frame, clause, phrase, bool(is_own))
        # In "when a PC names it, he marks an HP" and "on a miss, it is Vulnerable", it may be the owner.
        is_like_the_owner = named.tokens[0].value.casefold() in ("he", "she") and any(
            each.side == "self" for each in frame.mentioned
        )
        require(who is SELF or not (is_like_the_owner or (frame.on == "on a miss" and not clause.has("still"))))
        return [who]
    return found


def _again(draft: Draft, last: Referent) -> Referent:
    """The subject of the clause before, which names nobody new."""
    return TARGET if last.side != "ally" else ALLY if draft.is_aimed else last


def _is_a_harm(phrase: Phrase) -> bool:
    return phrase.kind == "Become" and phrase.value("COND") in ("Vulnerable", "Restrained")


def _is_a_boon(phrase: Phrase) -> bool:
    is_a_bonus = phrase.kind == "Bonus" and not phrase.value("SIGNED").startswith("-")
    is_a_gain = phrase.words[:1] == ["clear"] or phrase.kind == "Resist" or phrase.has("advantage")
    return is_a_bonus or is_a_gain or "Hidden" in phrase.values("COND")


def _bearer(draft: Draft, who: Referent, phrase: Phrase) -> Referent:
    """In a condition's own parts, "they" and "the target" are its owner."""
    is_fear = phrase.kind == "Track" and phrase.mentions({"fear"})
    require(not (draft.is_own_condition and who.is_other))
    require(
        (who.side != "self" or is_fear or who is SELF or draft.is_own_condition)
        and not who.relative
        and not who.reach.range
    )
    require(all(test.words == (draft.condition,) for test in who.tests))
    return SELF


def _they(draft: Draft, frame: Frame, clause: Phrase, phrase: Phrase, is_own: bool) -> Referent:
    """Whom "they" means, where only one reading makes sense."""
    # "When it triggers, they ..." may be about the targets of an earlier part.
    is_later = draft.part.trigger == Trigger("it", "ends its countdown") and any(map(has_targets, draft.done))
    require(draft.is_aimed or not is_later)
    sides = {who.side == "self" for who in frame.mentioned}
    first = frame.mentioned[0] if frame.mentioned else None
    other = next((who for who in frame.mentioned if who.is_other), TARGET)
    if other is not SEVERAL or draft.is_aimed or draft.part.trigger:
        other = ALLY if other.side == "ally" else TARGET
    has_other = draft.is_aimed or draft.is_triggered
    is_a_boon = _is_a_boon(phrase)
    # After a hit, what is good for "it" is unlikely to be for the target.
    require(not (is_a_boon and draft.part.roll and frame.on == "") or sides == {True})
    if phrase.kind in ("Track", "Save") and phrase.mentions(_OF_CHARACTERS):
        # In "when it is hurt, it must make a Reaction Roll", the roll is its own.
        is_its_own = phrase.kind == "Save" and sides == {True} and (clause.mentions({"it"}) or not phrase.has("TRAIT"))
        require(has_other and (draft.is_aimed or not is_its_own))
        return other if other is SEVERAL else TARGET
    if phrase.kind in ("Tick", "Cure"):
        return SELF
    if phrase.kind == "Escape":
        return TARGET
    if sides == {True} and phrase.kind in ("Edge", "Bonus") and frame.subject is None:
        return SELF
    if phrase.kind == "Deal" and phrase.first("Until") and frame.subject and frame.subject.is_other:
        return _again(draft, frame.subject)  # "and they deal an extra 1d6 until ..."
    is_not_a_pc = clause.tokens[0].word == "it" or clause.tokens[0].value.casefold() in ("he", "she")
    if is_not_a_pc and True in sides and (clause.has("can") or (is_own and phrase.first("They"))):
        require(not any(who.side == "ally" for who in frame.mentioned))
        return SELF  # "when a PC nears the Toad, it can hop away", or "it bites them"
    if is_own:
        # Only the owner does this, so nobody else may have been spoken of first.
        require(first is None or first.side == "self")
        require(draft.part.reach.side != "allies" and not any(isinstance(e, Spotlight) for e in draft.part.effects))
        require(first or not draft.is_aimed or draft.part.roll or frame.subject is SELF)
        return SELF
    if frame.subject is not None and frame.subject.is_other:
        return _again(draft, frame.subject)
    if draft.is_aimed and (draft.part.roll or draft.part.save or not frame.mentioned or False in sides):
        is_own_too = frame.subject and frame.subject.phrase and not frame.subject.is_you and frame.last != "Choose"
        # If the owner was the last subject, "they" may still be the owner.
        require(not is_own_too and (first is None or first.is_other or first.is_you))
        return TARGET
    if first is None:
        require(not any(isinstance(effect, Spotlight | Summon) for effect in draft.part.effects))
        require(not draft.is_triggered and (draft.subject is None or draft.subject.side == "self"))
        require(frame.last not in ("Flavour", "Left") and not draft.has_left)  # it may be something that those named
        return SELF
    if first.is_other or (first.is_you and False in sides):
        # It may be an ally or its foe, and is not one who has fallen.
        require(len({who.side == "ally" for who in frame.mentioned if who.is_other}) == 1)
        require(not (draft.part.trigger and draft.part.trigger.happening == "falls"))
        require(not (True in sides and is_a_boon))
        # With both sides spoken of, "they can" and "it" may be either.
        require(not (True in sides and clause.has("can")))
        require(
            not (first.is_called("pc", "attacker") or True in sides or phrase.has("clear"))
            or not clause.mentions({"it"})
        )
        return other
    is_outgoing = draft.part.trigger and draft.part.trigger.happening in ("hits", "attacks", "deals damage", "misses")
    is_harm = phrase.kind in ("Take", "Become") or phrase.has("mark", "lose", "take")
    require(all(who.side != "ally" for who in frame.mentioned))
    # In "when it hits a PC, they mark a Stress", either may be meant.
    if is_outgoing and is_harm and False in sides and clause.has("also"):
        return TARGET
    require(clause.has("can") or not is_harm or not (False in sides or (is_outgoing and clause.has("must"))))
    return SELF


def object_of(draft: Draft, frame: Frame, who: Referent, phrase: Phrase) -> Referent:
    """Of "force ...", "make ..." or "have ..."."""
    narrow(draft, frame, who)
    if who.side != "they":
        return who
    has_other = draft.is_aimed or any(each.is_other for each in frame.mentioned)
    require(has_other or not draft.part.trigger or draft.part.trigger.happening == "falls")
    if any(each.side == "ally" for each in frame.mentioned[:1]) and not draft.is_aimed:
        return ALLY
    # What is good for "them" is unlikely to be for a foe.
    require(not (has_other and _is_a_boon(phrase)) or draft.part.reach.side)
    require(draft.is_aimed or not (who.is_called("it") and has_other))  # "it" may be either
    return TARGET if has_other else SELF
