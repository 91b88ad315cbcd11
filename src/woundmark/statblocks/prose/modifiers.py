"""What changes a number or a rule: for one roll, for a while, or for good."""

from msgspec.structs import replace

from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import AIMING, DAMAGING, Give, Modify, Part, Spotlight, Stat, Test
from woundmark.rules.notation.kinds import implied_kind
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import PHRASES, SELF, TARGET, Draft, Party, ending
from woundmark.statblocks.prose.ends import ends
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.parties import party

OWN_ATTACKS = "[all] [of] (~ 's|their) [<standard standard>] attack"
_ATTACKS = Test("which", ("attacks",))
_ROLLS = (
    "(on|to|for) [all|their|the|any|a|this|that|~ 's] [<next next>] [<trait {trait} [(and|or) {trait}]>] "
    "[<sort action|reaction|[standard] attack|spellcast>] [<noun roll>]"
)


def is_own_attack(draft: Draft) -> bool:
    trigger = draft.part.trigger
    own = trigger and trigger.subject == "it" and trigger.happening in ("attacks", "hits", "deals damage")
    return bool(own or draft.part.roll)


def outgoing(draft: Draft, changes: list[Modify], victim: Party | None, until: tuple[str, ...] = ()) -> None:
    """Changes to the subject's own rolls or damage."""
    now = draft.now
    tests = now.scope
    if victim == SELF:
        raise Unread
    if victim and victim.kind in ("target", "ally"):
        if victim.narrowed or victim.kind == "ally":
            raise Unread
        tests += victim.tests + (Test("within", (victim.reach.range,)),) * bool(victim.reach.range)
    if said := draft.take("(on|with) (a|their|all|~ 's) [<next next>] [successful] [<standard standard>] (attack|hit)"):
        tests += (Test("which", ("standard",)),) * bool(said["standard"])
        until = ("attacks",) * bool(said["next"])
    if now.next_attack:
        until = ("attacks",)
    subject = now.subject
    if subject.kind == "thing" and not (draft.acts and draft.fresh):
        raise Unread
    if subject.kind == "thing" or (is_own_attack(draft) and changes[0].stat in DAMAGING and not until):
        subject = SELF
    modify(draft, subject, changes, tests, until, harm=changes[0].amount[0] == "-")


def modify(
    draft: Draft, subject: Party, changes: list[Modify], tests: tuple[Test, ...] = (), until: tuple[str, ...] = (),
    *, harm: bool = False,
) -> None:  # fmt: skip
    now = draft.now
    own = draft.resolved(subject, harm=harm).kind == "self"
    until += ends(draft, own=own)
    until = until or now.until
    outward = changes[0].stat in AIMING | DAMAGING
    give = next((give for give in draft.given() if give.name == now.piece.bearer), None)
    if give and (not until or not (give.until or draft.part.trigger)):
        draft.who(subject)
        draft.regive(give, give if give.until else ending(give, *until))
        _add(draft, changes, tests)
    elif not (until or own) and _is_aura(draft, subject):
        held = Part(effects=tuple(changes), tests=tests)
        draft.edit(kind="reaction", tests=(Test("eyes", ("someone is in reach",)),))
        held = replace(held, kind=implied_kind(held))
        draft.add(Give(draft.who(subject), draft.name, ("they are out of reach",), parts=(held,)))
        now.unsure = True  # it holds only for those on whom the GM has used it
    elif until or not own:
        who = draft.who(subject, harm=harm)
        held = Part(effects=tuple(changes), tests=tests)
        last = draft.part.effects[-1] if draft.added and draft.part.effects else None
        if isinstance(last, Give) and last.who == who and (not until or not last.until or last.until == until):
            held = replace(held, kind=implied_kind(held))
            draft.amend(last, ending(replace(last, parts=(*last.parts, held)), *until))
        elif not until or now.piece.bearer:
            raise Unread
        else:
            draft.add(Give(who, draft.name, until, parts=(replace(held, kind=implied_kind(held)),)))
    else:
        if not draft.fresh and draft.is_blank and draft.part.price and not now.this_attack and not draft.part.trigger:
            raise Unread  # it was bought, and nothing says for how long
        if draft.acts and not draft.fresh and not (outward and now.this_attack):
            draft.begin()
        elif draft.acts and not outward:
            raise Unread
        elif not (draft.fresh or now.this_attack or draft.is_blank) and draft.part != Part(effects=draft.part.effects):
            draft.begin()  # the last sentence's tests and price are its own
        _add(draft, changes, tests)


def _is_aura(draft: Draft, subject: Party) -> bool:
    standing = draft.part == Part() and not (draft.now.done or draft.word or " against " in draft.words)
    return standing and bool(subject.reach.range) and not (subject.reach.most or subject.tests)


def _add(draft: Draft, changes: list[Modify], tests: tuple[Test, ...]) -> None:
    if any(test.kind == "within" for test in tests):
        if not draft.is_blank:
            raise Unread
        draft.require(*tests)
        tests = ()
    for change in changes:
        draft.add(replace(change, tests=change.tests + tests))


@PHRASES(
    OWN_ATTACKS + " [<damage damage>] [roll]",
    "[all] attack (made by ~|(~|it) make)",
    "attack made while <state hidden> [(from|by) this feature|this way]",
    "[~ 's|their] <next next> [<standard standard>] attack",
    "<this this|the|that> attack ?(deal|do|have|gain|be made|ignore)",
)
def _own_attacks(
    draft: Draft, standard: str = "", next: str = "", this: str = "", damage: str = "", state: str = ""
) -> bool:
    now = draft.now
    if next and draft.words.startswith("next", draft.verb) and (now.named or not draft.paid or draft.doubt):
        return False
    if now.piece.bearer and draft.words.startswith("their", draft.verb):
        now.subject = TARGET
    elif draft.words.startswith("their", draft.verb) and draft.resolved(now.subject, harm=False).kind != "self":
        return False
    else:
        now.subject = SELF
    if this and draft.added and not (draft.part.roll or draft.part.trigger or draft.part.damage):
        next, this = this, ""  # "until it attacks, and that attack deals"
    now.scope, now.next_attack, now.this_attack = (
        (Test("which", ("standard",)),) * bool(standard),
        bool(next),
        bool(this),
    )
    now.scope += (Test("has", (state.capitalize(),)),) * bool(state)
    if draft.take("against"):
        if not (victim := party(draft)) or victim.narrowed or victim.reach.range:
            raise Unread
        now.scope += victim.tests
    now.of_attacks = True
    return not damage and draft.sees("deal|do|have|gain|be|ignore") and not (next and draft.sees("have disadvantage"))


@PHRASES(
    "(attack (they|these WORD|those WORD) make|their attack) [while spotlighted|during (this|that) (spotlight|turn)] "
    "[[in] this way] deal half damage",
    "[who|they] deal half damage ?(END)",
)
def _for_half(draft: Draft) -> bool:
    last = draft.part.effects[-1] if draft.part.effects else None
    if not isinstance(last, Spotlight):
        return False
    draft.amend(last, replace(last, half=True))
    draft.now.unsure = bool(draft.take(", (or|unless) [WORD]* [WORD]* END"))
    draft.added += 1
    return True


@PHRASES("give ?(a|all|the|each|up|COUNT|they|~)")
def _gives(draft: Draft) -> bool:
    """To give someone a bonus is for them to gain it."""
    named = party(draft)
    if not named or not draft.sees("advantage|a SIGNED|SIGNED|resistance"):
        return False
    words, verb = draft.words, draft.verb
    draft.words = words[:verb] + words[verb + len("give ") : draft.at] + "gain " + words[draft.at :]
    draft.at, draft.now.subject = draft.at - len("give "), named
    return True


def _rolls(draft: Draft) -> tuple[tuple[Test, ...], tuple[str, ...]] | None:
    """Which rolls, as in "on their next Agility Roll against a Hidden target", and so when it ends."""
    start = draft.at
    said = draft.take(_ROLLS)
    if not said or not (said["sort"] or said["noun"]):
        draft.at = start
        return None
    sorts = {"reaction": "reactions", "attack": "attacks", "standard attack": "standard", "spellcast": "spells"}
    words = [tuple(word for word in said["trait"].split() if word in TRAITS), (sorts.get(said["sort"], ""),)]
    tests = tuple(Test("which", each) for each in words if any(each))
    if said["next"] and (said["trait"] or said["sort"] in ("reaction", "spellcast")):
        raise Unread
    until = ("attacks" if "attack" in said["sort"] else "rolls",) * bool(said["next"])
    if draft.words.startswith(("on this ", "on the roll", "to the roll", "to this "), start) and draft.part.save:
        raise Unread
    return tests, until


@PHRASES(
    "(have|gain|be made with|roll with|attack with|be at) <edge advantage|disadvantage>",
    "(have|gain|take) [a] <amount SIGNED> [bonus|penalty] ?((on|to) [WORD]* (roll|attack)) !(to [WORD] damage|to "
    "[WORD]* (difficulty|evasion))",
    "give (they|the target) <given disadvantage>",
)
def _edge(draft: Draft, edge: str = "", amount: str = "", given: str = "") -> bool:
    now = draft.now
    if draft.words.endswith(("and ", "to "), 0, draft.verb) and draft.words.startswith("attack", draft.verb):
        return False  # an order to attack
    found = _rolls(draft)
    if (not draft.rules.rolls_to_hit and amount) or not (
        found or now.of_attacks or is_own_attack(draft) or draft.sees("against")
    ):
        raise Unread
    tests, until = found or ((_ATTACKS,) * (not is_own_attack(draft)), ())
    victim = party(draft) if draft.take("against") else None
    if victim and victim.kind in ("self", "pronoun") and draft.resolved(now.subject, harm=True).kind != "self":
        if tests != (_ATTACKS,) or until or amount or now.piece.bearer or now.aimed or now.subject.reach.range:
            raise Unread
        if now.subject.narrowed or now.subject.tests or (now.subject.known and now.subject.word[-1:] != "s"):
            raise Unread
        modify(draft, SELF, [Modify("exposed", "1" if edge == "advantage" else "-1")])
        return True
    if draft.words.endswith("against ", 0, draft.at) or (victim and victim.kind == "self"):
        raise Unread
    now.scope += tests
    now.subject = TARGET if given else now.subject
    change = (
        Modify("rolls", amounts.count(amount)) if amount else Modify("advantage", "1" if edge == "advantage" else "-1")
    )
    outgoing(draft, [change], victim, until)
    if until:
        draft.take(", [and] clear (the|this) condition")
    return True


@PHRASES(
    "[all|the <next next>] attack [roll] [made] (against|targeting|on) <whom ~|they|it> "
    "(have|be made (with|at)|gain|take|be at) <edge advantage|disadvantage>"
)
def _exposed(draft: Draft, whom: str, edge: str, next: str = "") -> None:
    subject = SELF if whom == "~" else Party("pronoun", word="self" if edge == "disadvantage" else "other")
    change = Modify("exposed", "1" if edge == "advantage" else "-1")
    modify(draft, subject, [change], until=("attacked",) * bool(next), harm=edge == "advantage")


@PHRASES(
    "(have|gain|take|add) [a] (<amount SIGNED|COUNT> [<sort bonus|penalty>]|bonus) [to] [their|the|~ 's|all|that] "
    "<what difficulty|evasion|[damage] threshold|damage [roll]> [for the attack|against (the|that|this) attack]",
    "<verb increase|raise|raises|reduce> [their|~ 's|the target 's] <what difficulty|evasion|[damage] threshold> by "
    "<amount COUNT|SIGNED> [for the attack|against (the|that|this) attack]",
    "<verb increase> (their|~ 's|the) <what damage [roll]> by <amount COUNT|SIGNED>",
    "<amount SIGNED> [to] <what difficulty|evasion>",
    "(their|~ 's) <what difficulty|evasion|[damage] threshold> (<verb increase|reduce>|be <verb2 increased|reduced>) "
    "by <amount NUM>",
)
def _bonus(draft: Draft, what: str, amount: str = "", **said: str) -> bool:
    if what == "damage" and "sort" not in said and draft.words.startswith("take ", draft.verb):
        return False  # it is dealt, and is no bonus
    if amount:
        amount = amounts.count(amount)
    elif draft.take("equal to"):
        amount = amounts.reading(draft)
    else:
        raise Unread
    if not {"penalty", "reduce", "reduced"}.isdisjoint(said.values()) and amount[0] != "-":
        amount = amounts.count("-" + amount)
    phrase = draft.words[draft.verb : draft.at]
    subject = SELF if "~" in phrase else TARGET if "target" in phrase else draft.now.subject
    if phrase.startswith("their") or ("verb" in said and "their" in phrase):
        subject = subject if subject.kind == "target" else Party("pronoun", word="self")
    if what in ("damage", "damage roll"):
        outgoing(draft, [Modify("damage", amount)], party(draft) if draft.take("against") else None)
    else:
        stat: Stat = "thresholds" if "threshold" in what else "evasion"
        modify(draft, subject, [Modify(stat, amount)], harm=amount[0] == "-")
    return True


@PHRASES("(the target 's|their) evasion be half [against (the|this|that) attack]|halve the target 's evasion")
def _halved_evasion(draft: Draft) -> None:
    if draft.now.piece.bearer:
        modify(draft, TARGET, [Modify("halved evasion")])
    elif is_own_attack(draft):
        modify(draft, SELF, [Modify("halve evasion")])
    else:
        raise Unread
