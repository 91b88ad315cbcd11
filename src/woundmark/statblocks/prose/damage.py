"""Damage that is dealt, and what changes it."""

from msgspec.structs import replace

from woundmark.rules.model.parts import Choice, Damage, Modify, Reach, Test
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import PHRASES, SELF, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import SHARED, Unread
from woundmark.statblocks.prose.modifiers import OWN_ATTACKS, is_own_attack, outgoing
from woundmark.statblocks.prose.parties import party
from woundmark.statblocks.prose.prices import check_game_has

SHARED["usual"] = "(~ 's|their|the) (standard [attack] damage|damage)|standard damage"
SHARED["blow"] = "(this [1|attack|damage]|it|the damage) END"
_INSTEAD = "[,] (instead [of ({usual}|DICE)]|(rather than|in place of) {usual}) !(of)"


@PHRASES(
    "[<swap instead>] <verb take|deal|do|for|add> [a] [<extra extra>] (<amount COUNT>|<plus SIGNED>) "
    "[<more extra|more|bonus>] [points of]",
    "<verb take|deal> ?([WORD]* damage equal to)",
    "<verb take|deal> [a] <extra extra> ?([WORD]* damage equal to)",
    "<amount DICE>",
    "<plus SIGNED>",
)
def _damage(draft: Draft, verb: str = "", amount: str = "", plus: str = "", **said: str) -> bool:
    found = amounts.kinds(draft)
    extra = bool(plus or said.keys() & {"extra", "more"}) or verb == "add"
    if verb == "add" and not draft.take("to (the|their|~ 's|that) (damage [roll]|attack ['s damage])") and not found:
        return False
    if not found and not (verb == "add" or (verb == "deal" and draft.sees("{stop}|instead|to"))):
        return False
    types, direct, either = found or ([], False, False)
    if amount or plus:
        amount = amounts.count(amount or plus)
    elif draft.take("equal to"):
        amount = amounts.reading(draft)
    if not amount or amount[0] == "-":
        raise Unread
    if draft.take("direct !(WORD damage)"):
        direct = True
    _deal(draft, verb, amount, types, direct=direct, either=either, extra=extra, instead="swap" in said)
    return True


@PHRASES("<verb take|deal> (<amount {severity}> ?([WORD] damage)|{usual})")
def _fixed(draft: Draft, verb: str, amount: str = "weapon") -> bool:
    found = amounts.kinds(draft) if amount != "weapon" else ([], False, False)
    if not found or (verb == "take" and amount == "weapon" and draft.sees("instead|in their place")):
        return False
    _deal(draft, verb, amount, found[0], direct=found[1], either=found[2])
    return True


@PHRASES("or <amount DICE> ?([WORD] [damage] [instead] if)")
def _or_more(draft: Draft, amount: str) -> bool:
    """As in "deal 2d6 damage, or 4d6 if they are Restrained"."""
    usual = draft.part.damage
    if not usual or draft.part.effects[-1] is not usual or not draft.words.endswith(", ", 0, draft.verb):
        return False
    found = amounts.kinds(draft)
    if found and (found[1] or len(found[0]) > 1):
        return False
    draft.take("instead")
    kind = found[0][0] if found and found[0] else usual.type
    draft.add(Modify("instead", amounts.count(amount), (kind,) * bool(kind)))
    return draft.sees("if")


def _deal(draft: Draft, verb: str, amount: str, types: list[str], **how: bool) -> None:
    subject = draft.now.subject
    grouped = Modify("group") in draft.part.effects
    if how["direct"]:
        check_game_has(draft, "slot")
    if (
        grouped
        and not draft.take("each|per (minion|kin)")
        and not draft.words.endswith("each deal ", 0, draft.verb + 5)
    ):
        raise Unread
    instead = how.get("instead") or bool(draft.take(_INSTEAD))
    victim = _victim(draft, verb)
    instead = instead or bool(draft.take(_INSTEAD))
    if verb != "take" and not grouped and not draft.now.piece.bearer:
        dealer = draft.resolved(subject, harm=False)
        if dealer.kind == "ally" or (dealer.kind == "target" and verb == "deal" and not draft.participle):
            raise Unread
    kinds = types if how["either"] else ["/".join(draft.rules.spelled("/".join(types))) if types else ""]
    words = tuple(filter(None, kinds[:1]))
    part, now = draft.part, draft.now
    same_blow = part.damage and part.damage.on == now.branch
    instead = instead or (now.of_attacks and not (now.this_attack or part.roll or how.get("extra")))
    if now.instead or now.branch in ("on a success", "on a miss"):
        instead = False
    bonus = same_blow or now.of_attacks or is_own_attack(draft) or not (part.trigger or part.save)
    if instead or (how.get("extra") and bonus):
        if how["either"] or (verb == "take" and not (same_blow or is_own_attack(draft))):
            raise Unread
        if verb == "take" and subject.kind == "target":
            if subject.narrowed or subject.reach.range not in ("", part.reach.range):
                raise Unread
            now.scope += tuple(test for test in subject.tests if test not in now.guards)
        changes = [Modify("instead" if instead else "damage", amount, words), *[Modify("direct")] * how["direct"]]
        outgoing(draft, changes, victim if verb != "take" else None)
        return
    if now.optional and verb == "take":
        raise Unread
    if not draft.fresh and not draft.acts and part.effects:
        draft.begin()
    who = draft.who(victim or TARGET)
    itself = verb == "take" or victim == SELF or now.piece.bearer  # it deals none "to them"
    if who == "self" and itself and not draft.now.aimed and not part.roll:
        draft.edit(reach=Reach(side="self"))
    elif who != "target" or (same_blow and draft.part.damage):
        raise Unread
    options = tuple((Damage(amount, kind),) for kind in kinds)
    draft.add(Choice(options) if len(options) > 1 else options[0][0])
    if how["direct"] and Modify("direct") not in draft.part.effects:
        draft.add(Modify("direct"))
    _second_share(draft)
    if not verb:  # in "2d6 phy and mark a Stress", both are the target's
        draft.now.subject = TARGET
    if draft.now.optional and draft.part.trigger:
        draft.edit(optional=True)


def _victim(draft: Draft, verb: str) -> Party | None:
    if verb == "take":
        if draft.now.subject.kind == "gm":
            if not draft.now.aimed:
                raise Unread
            return TARGET
        return draft.now.subject
    start = draft.at
    if draft.take("to|against|on") and not draft.sees("{them} (~|they|it) succeed") and (named := party(draft)):
        return named
    if draft.at > start and draft.words.startswith("to ", start) and not draft.sees("{them}"):
        raise Unread  # to something that is no creature
    draft.at = start
    return None


def _second_share(draft: Draft) -> None:
    start = draft.at
    if (said := draft.take("(and|plus|+) [a extra] <amount COUNT>")) and (found := amounts.kinds(draft)):
        if found[1] or len(found[0]) > 1 or draft.now.branch or draft.sees("to"):
            raise Unread
        draft.add(Modify("damage", amounts.count(said["amount"]), tuple(found[0])))
    else:
        draft.at = start


@PHRASES(
    "[,] [(or|and) [take]] [only] half [as much|that|the] [damage] (on [a] (success|successful (save|roll))|if they "
    "succeed)",
)
def _half_on_a_success(draft: Draft) -> bool:
    if not (draft.part.save and draft.part.damage):
        return False
    draft.edit(save=replace(draft.part.save, half=True))
    return True


@PHRASES(
    "[take] [only] half [as much|that|of (the|that)|the] [damage] ?({stop}|instead|from|but)",
    "halve (the|that|this|incoming) [incoming] damage [taken|(~|they|it) take]|halve it|(the|that) damage be half"
    "|reduce (it|the damage) by half",
)
def _half(draft: Draft) -> bool:
    part, now = draft.part, draft.now
    if part.save and now.branch == "on a success" and not now.guards:
        draft.edit(save=replace(part.save, half=True))
        return True
    if draft.acts or (draft.resolved(now.subject, harm=True).kind != "self" and not now.piece.bearer):
        return False
    source = (
        ("all",) if draft.take("from (all|any) (source|sources)") else draft.take("from") and amounts.defended(draft)
    )
    draft.take("attack|sources")
    if not source and not part.trigger and not part.price:
        return False
    draft.add(Modify("halve", tests=(Test("type", source),) if source and source != ("all",) else ()))
    return True


@PHRASES(
    "(deal|do) <how double|triple|half|direct> damage",
    "[all|the] damage [(~|they|it) deal [to (that|the) (creature|target)]] be <how doubled|direct>",
    "<how double> (the|their) damage [dealt]",
    "<how ignore armor>",
    "(slot|armor) <how cant> be used (to reduce [the] damage from|against) (~ 's|their) attack",
    "[the] (target|targets|they) <how cant> (use|mark) [a] (armor|slot) (against|to reduce) {blow}",
    "(slot|armor) <how cant> (be used (against|to reduce)|reduce) {blow}",
    "[(this|the) damage] <how cant> be reduced (by|with) (armor|slot)",
    "armor <how do not> (help|apply)",
)
def _scaled(draft: Draft, how: str) -> None:
    changes = {"half": Modify("half damage"), "direct": Modify("direct"), "triple": Modify("times", "3")}
    change = changes.get(how, Modify("times", "2") if how[:6] == "double" else Modify("direct"))
    if how in ("cant", "do not") and (draft.part.damage or draft.part.roll):
        draft.now.subject, draft.now.this_attack = SELF, True
    if change.stat == "direct":
        check_game_has(draft, "slot")
    draft.take(_INSTEAD)
    outgoing(draft, [change], _victim(draft, "deal"))


@PHRASES("[all] damage (dealt by|from) " + OWN_ATTACKS + " (be [considered]|counts as) [both]")
def _retyped(draft: Draft, standard: str = "") -> bool:
    found = amounts.kinds(draft)
    if not found or found[2] or not (found[0] or found[1]):
        return False
    types = draft.rules.spelled("/".join(found[0])) if found[0] else ()
    changes = [Modify("type", words=("/".join(types),))] * bool(types) + [Modify("direct")] * found[1]
    draft.now.scope = (Test("which", ("standard",)),) * bool(standard)
    outgoing(draft, changes, None)
    return True


@PHRASES("add (~ 's|their) standard [attack] damage to the damage roll")
def _joins_in(draft: Draft) -> None:
    trigger = draft.part.trigger
    if not trigger or trigger.subject != "an ally":
        outgoing(draft, [Modify("damage", "weapon")], None)
    else:
        raise Unread
