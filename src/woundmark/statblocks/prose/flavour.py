"""Clauses that are not played: when one is only flavour, and when the rest of its sentence can do without it."""

from msgspec.structs import replace

from woundmark.rules.model.parts import Reach
from woundmark.statblocks.prose import openers
from woundmark.statblocks.prose.clause import aim
from woundmark.statblocks.prose.draft import Draft, Frame, only_modifies
from woundmark.statblocks.prose.resolving import SELF, TARGET, Referent, referents, require
from woundmark.statblocks.prose.tree import Phrase
from woundmark.statblocks.prose.vocabulary import (
    COSTS,
    DOUBTS,
    HARMS,
    LESSENS,
    LETTING,
    LOOKS_BACK,
    OUTCOMES,
    PREPOSITIONS,
    TALK,
)

LASTING = ("Resist", "Edge", "Bonus", "Bars", "CannotAct", "Duality", "CannotClear")
_PICKS = ("DOING", "who", "that", "whose")
_SEVERAL = frozenset(["all", "each", "every", "everyone"])
_CREATURES = frozenset(["target", "targets", "pc", "pcs", "creature", "creatures", "ally", "allies", "NAME", "hp"])


def is_flavour(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> bool:
    """Flavour comes before a part's first effect. Any target and area that it names are the part's."""
    flavour = clause.phrases[-1]
    require([token.word for token in clause.tokens[:2]] != ["SELF", "or"])  # "it or an ally drinks, and clears an HP"
    if flavour.tokens[0].value.casefold().removesuffix("s") in ("end", "remove"):  # "end their spells" is a rule
        return False
    named = [who for phrase in clause.phrases for who in referents(phrase) if who.is_other]
    for doer in clause.every("Subject", "Forced"):  # these words may say who is meant: "force all who are wet to ..."
        require(doer.has("to") or not doer.has("force", "cause"))
        require(flavour.words[0] not in _PICKS or all(who.is_known or not who.is_other for who in referents(doer)))
    if (frame.link, frame.last) == ("as", "Track") or (frame.link == "and" and frame.is_describing):
        # "They mark a Stress as the walls close in" only says why.
        frame.is_describing = not (clause.mentions({"RANGE", "can", "must"}) or any(not who.is_known for who in named))
        frame.is_describing &= frame.link == "as" or not clause.first("Subject")
        return frame.is_describing
    if _is_the_cause(draft, frame, clause, following):
        require(all(who.is_known or who.relative for who in named))
        subject = clause.first("Subject")
        if subject and (referents(subject) or [SELF])[0].relative:
            openers.relative(draft, frame, referents(subject)[0])
        _pass_over(draft, frame, clause)
        frame.subject = frame.subject if subject or not draft.part.save else TARGET
        return True
    if draft.part.effects or draft.die or draft.condition or (draft.done and not draft):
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
    is_a_setting = flavour.words[0] == "DOING" and not (frame.link or clause.phrases[1:] or draft)
    if (is_bare or is_a_setting) and following and following[0].has(","):  # "Outdoors, ...", "Seated on a mule, ..."
        return False
    if draft.part.roll:
        # It tells how the blow is struck, or how it comes to its first effect.
        leads_on = any(each.kind == "Clause" and not each.first("Flavour") for each in following)
        leads_on = frame.on == "" and (leads_on or draft.part.price.on_success)
        is_manner = frame.last == "Attack" and frame.link == "," and flavour.tokens[0].value.endswith("ing")
        if not (leads_on or is_manner) or flavour.words[0] == "become" or any(not who.is_known for who in named):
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
            aim(draft, who)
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
        draft.area = Reach(range=ranges[0], shaped=flavour.has("front", "line", "cone"))
    draft.is_described = True
    _pass_over(draft, frame, clause)
    return True


def _is_picked(flavour: Phrase, who: Referent) -> bool:
    """Whether the words after it say which: "all targets wearing red"."""
    end = who.phrase.tokens[-1].end if who.phrase else 0
    after = next((token.word for token in flavour.tokens if token.start >= end), "")
    return who.phrase in flavour.phrases and after in (*_PICKS, "it", "they", "SELF")


def _is_the_cause(draft: Draft, frame: Frame, clause: Phrase, following: list[Phrase]) -> bool:
    """Such as "or be buried in snow, becoming Vulnerable": the next clause says what it comes to."""
    is_after_a_hit = (
        draft.part.roll and frame.link == "and" and len(clause.tokens) > 2 and not clause.has("can", "must")
    )
    if not (
        (draft.part.save or is_after_a_hit)
        and following[1:]
        and following[0].words == [","]
        and following[1].kind == "Clause"
    ):
        return False
    verb = following[1].tokens[0]
    is_of_an_outcome = frame.on is not None or clause.mentions(OUTCOMES)
    return is_of_an_outcome and verb.value.endswith("ing") and not following[1].first("Flavour")


def _pass_over(draft: Draft, frame: Frame, clause: Phrase) -> None:
    """Its subject may be that of the next clause: "they are bathed in acid, taking 1d6 damage"."""
    if doer := clause.first("Forced", "Subject"):
        is_other = any(who.is_other or (who.side == "they" and draft.is_aimed) for who in referents(doer))
        frame.subject = TARGET if is_other else None
        could_be_either = doer.first("They") and any(who.is_other for who in frame.mentioned)
        frame.is_subject_unsure = bool(could_be_either and frame.mentioned[0].is_other)
    frame.last, frame.commands_another = (
        "Flavour",
        clause.phrases[-1].tokens[0].value.casefold().removesuffix("s") in LETTING,
    )
    frame.is_of_a_thing = clause.tokens[0].word in ("the", "a", "THING") and not doer


def leave(draft: Draft, frame: Frame, phrase: Phrase, following: list[Phrase]) -> None:
    """The rest of a sentence can be played without these words, unless they may limit it, or pay for it."""
    subject = phrase.first("Subject")
    is_last = (
        draft.has_effect
        and frame.link
        and all(each.kind in ("Link", "Left") or each.first("Flavour") for each in following)
    )
    # They may limit what was read, or go on with the words of an end.
    require(not phrase.mentions(LOOKS_BACK if is_last else DOUBTS) and frame.last != "Ending")
    words = [token.word for token in phrase.tokens]
    # They may open a list of options.
    require(not phrase.mentions({"following", "corresponding", ":"}))
    require("or" not in words or frame.last != "Summon")  # "two newts, a toad, or a frog"
    require(frame.last != "Choose" or not phrase.mentions(_CREATURES))  # "choose a PC and an ally"
    # They may be more of its targets: "attack a PC and all beside them".
    require(not (frame.last == "Attack" and frame.link and words[0] in ("a", "all", "each", "every", "any", "the")))
    require(not (draft.part.roll and only_modifies(draft.part) and frame.on is None and phrase.mentions(_SEVERAL)))
    require(frame.last != "Attack" or not phrase.mentions({"disadvantage", "penalty"}))
    # They may say when the condition before them ends.
    require("until" not in words or frame.last not in ("Become", "Inflict"))
    # They may spare some of its targets, or add itself to them.
    require(not (draft.has_effect and phrase.mentions(LESSENS) and not phrase.mentions({"additional", "slot"})))
    require(words[:2] != ["to", "themselves"])
    # They may be another option.
    require("or" not in words or (words[0] != "or" and COSTS.isdisjoint(words[words.index("or") :])))
    if phrase.kind == "Aside":
        # They may say whom it attacks, or how well.
        require(frame.last != "Attack" or not phrase.mentions({"against", "RANGE", "SIGNED"}))
        require(
            not phrase.mentions(COSTS) and (words[0] != "to" or frame.last in ("Move", "Become", "Summon", "Attack"))
        )
        require(not (frame.last == "Become" and draft.part.modifiers) and frame.last not in LASTING)
        return
    # With no subject, they may be an opener that was not understood.
    require(frame.link or subject or not following)
    is_bought = frame.last == "Price" and frame.link == "to" and not phrase.mentions(_CREATURES)
    # They may be a price for what follows.
    require(draft.has_effect or not phrase.mentions(COSTS - {"NUMBER"} if is_bought else COSTS))
    require(draft.has_effect or not phrase.mentions({"number", "many"}))  # they may say how many targets there are
    require(not (following and phrase.mentions({"spotlight", "summon"})))  # they may be who acts next
    if subject:
        who = (referents(subject) or [SELF])[0]
        require(not who.relative or draft.has_effect)
        frame.subject = openers.relative(draft, frame, who) if who.relative else who
        # The next clause may be about these new targets.
        require(who.is_known or not who.is_other or who.relative or not following)
    elif phrase.tokens[0].word in ("the", "a", "THING", "all", "each", "they", "it", "SELF"):
        frame.subject = None
        require(is_last or not following or (following[1:] and following[1].first("Subject") and draft.has_effect))
    is_own = frame.subject.side == "self" if frame.subject else not (is_last and words[0] in ("the", "a", "THING"))
    # They may be the drawback of what was read.
    is_harmful = phrase.mentions(HARMS) and words != ["cannot", "be", "DOING"]
    require(not (is_own and is_harmful and not phrase.mentions({"target", "they", "pc"})))
    require(not (frame.subject is SELF and is_harmful))
    frame.last, draft.has_left = "Left", True
    draft.has_left_a_roll = draft.has_left_a_roll or phrase.mentions({"roll", "reaction", "attack"})
