"""What follows "when", "if" or "while": something that happens, and things that must hold."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from woundmark.rules.model.parts import SEVERITIES, Happening, Reach, Subject, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.draft import SELF, TARGET, Draft, Party
from woundmark.statblocks.prose.grammar import Grammar, Unread
from woundmark.statblocks.prose.parties import comparison, condition, has_condition, party

_EVENTS, _STATES, _DETAILS = Grammar(), Grammar(), Grammar()
_STANDARD, _WOUNDED = Test("which", ("standard",)), Test("compare", ("hp dealt", ">=", "1"))
_ATTACK = "[<won successful>] [<standard standard>] [<near melee>] [weapon] attack [roll]"
_PASSIVE: dict[Happening, Happening] = {
    "attacks": "is attacked", "hits": "is hit", "misses": "is missed", "deals damage": "takes damage",
    "defeats": "falls",
}  # fmt: skip


@dataclass
class Clause:
    who: Party = SELF
    trigger: Trigger | None = None
    actor: Party | None = None  # whom the trigger is about
    other: Party | None = None
    tests: list[Test] = field(default_factory=list)
    first: bool = False  # only the first time
    ours: bool = False  # it is about "this attack"

    def happens(self, happening: Happening) -> bool:
        subjects: dict[str, Subject] = {"self": "it", "target": "an enemy", "ally": "an ally"}
        if self.trigger or self.who.kind not in subjects:
            return False
        self.trigger, self.actor = Trigger(subjects[self.who.kind], happening), self.who
        if self.who.kind != "self":
            self.meets(self.who if not self.who.known else replace(self.who, reach=Reach()))
        return True

    def meets(self, other: Party) -> None:
        self.other = Party(other.kind, known=True, word=other.word)
        self.tests += other.tests
        if other.reach.range:
            self.tests.append(Test("within", (other.reach.range,)))
        if other.narrowed or other.reach.shaped:
            self.tests.append(Test("eyes", ("it is one that the text names",)))

    def turn_round(self, happening: Happening) -> None:
        """Say it from the creature's own side."""
        self.trigger = Trigger("it", happening)


def clause(draft: Draft, subject: Party | None = None) -> Clause | None:
    """Move past as much as can be understood."""
    found, read = Clause(), draft.at
    for place in range(4):
        if not (subject and not place) and not _subject(draft, found, place > 0):
            if draft.follow(_OPENINGS, found):
                read = draft.at
            else:
                break
        else:
            found.who = subject if subject and not place else found.who
            draft.take("would")
            if not (draft.follow(_STATES, found) or draft.follow(_EVENTS, found)):
                break
        while draft.follow(_DETAILS, found):
            pass
        read = draft.at
        if not draft.take("and|when|while|if"):
            break
    else:
        place = 4
    draft.at = read
    return found if place or found.trigger or found.tests else None


def _subject(draft: Draft, found: Clause, later: bool) -> bool:
    start = draft.at
    if draft.take("(~ 's|their) [<standard standard>] attack ?(force|hit|succeed|deal|miss|fail)"):
        found.who = SELF
        found.tests += [_STANDARD] * ("standard" in draft.words[start : draft.at])
        return True
    if draft.word in _OPENINGS.starting and draft.sees(_OPENING):
        return False
    if named := party(draft):
        if named.kind == "pronoun":
            named = found.who if later else draft.resolved(named, harm=False)
            named = Party(named.kind, known=True) if named.kind in ("target", "ally") else named
        found.who = named
        return named.kind != "gm"
    return later or draft.word.endswith("ed") or draft.word in ("hidden", "vulnerable", "hit", "attack", "make", "take")


_OPENINGS = Grammar()
_OPENING = "hit ,|death|attack (miss|hit)|you (spotlight|have)|(a|any) [successful] [melee] attack|roll damage|there be"


@_OPENINGS("you spotlight")
def _spotlit(draft: Draft, found: Clause) -> bool:
    found.who = party(draft) or TARGET
    return found.who.kind != "target" and found.happens("acts")


@_OPENINGS(
    "[a|any] [<won successful>] [<near melee>] attack [[made] [from] within <range {range}>] [be made] "
    "(against|on|<hit hit|succeed against>|<missed miss|fail against>) (~|it) [<after miss|fail|hit|succeed> ?(,)]",
    "<hit hit> ?(,)",
)
def _attack_on(_: Draft, found: Clause, **said: str) -> bool:
    found.who, found.other = SELF, TARGET
    found.tests += [Test("within", (said[key],)) for key in ("near", "range") if key in said]
    if "missed" in said or said.get("after") in ("miss", "fail"):
        return found.happens("is missed")
    return found.happens("is hit" if said.keys() & {"won", "hit", "after"} else "is attacked")


@_OPENINGS("a attack (from|by) ~ force (a|the) (target|pc|creature) to mark hp")
def _its_attack_wounds(draft: Draft, found: Clause) -> bool:
    found.who = SELF
    return _wounds(draft, found)


@_OPENINGS("death")
def _on_death(_: Draft, found: Clause) -> bool:
    return found.happens("falls")


@_OPENINGS("roll damage [for (~ 's|their|a) [<standard standard>] attack]")
def _rolling_damage(_: Draft, found: Clause, standard: str = "") -> bool:
    found.who = SELF
    found.tests += [_STANDARD] * bool(standard)
    return found.happens("hits")


@_OPENINGS("there be (other|any|another) (adversaries|adversary|allies|ally) (on the battlefield|in the scene)")
def _not_alone(_: Draft, found: Clause) -> None:
    found.tests.append(comparison("allies", "1", "more"))


@_EVENTS(
    f"[<well successfully>] (make|<lands succeed (on|with|at)|land|lands|hit with>|<missed (fail|miss) [on|with]>) "
    f"(a|their|any) {_ATTACK} [?(against ~ WORD|against (a|the))]",
    "[<well successfully>] (attack|<lands hit|strikes|succeed ?(against)>|<missed miss>) !(by)",
)
def _attacks(draft: Draft, found: Clause, **said: str) -> bool:
    won = said.keys() & {"well", "lands", "won"}
    found.tests += [_STANDARD] * ("standard" in said) + [Test("within", ("melee",))] * ("near" in said)
    if not found.happens("misses" if "missed" in said else "hits" if won else "attacks"):
        return False
    _object(draft, found)
    return True


@_EVENTS("deal", "<direct damages|wounds>")
def _deals(draft: Draft, found: Clause, direct: str = "") -> bool:
    if not ((direct or _damage(draft, found)) and found.happens("deals damage")):
        return False
    _object(draft, found)
    return True


@_EVENTS("(defeats|kills|slays)")
def _defeats(draft: Draft, found: Clause) -> bool:
    happens = found.happens("defeats")
    _object(draft, found)
    return happens


@_EVENTS("(force|make) (a|the) (target|pc|creature) [to] mark [<least a|NUM|any> [or more]] hp")
def _wounds(_: Draft, found: Clause, least: str = "1") -> bool:
    found.other = TARGET
    found.tests.append(comparison("hp dealt", least, "more"))
    return found.happens("deals damage")


def _object(draft: Draft, found: Clause) -> None:
    start = draft.at
    draft.take("against|to|on")
    other = party(draft)
    if not other or other.kind == "gm" or not found.trigger or draft.word == "'s":
        draft.at = start
    elif found.trigger.subject == "it":
        found.meets(other if other.kind != "pronoun" else TARGET)
    elif other.kind in ("self", "pronoun"):
        found.turn_round(_PASSIVE[found.trigger.happening])
    elif other.kind == "ally" and found.trigger.subject == "an enemy":
        found.trigger = Trigger("an ally", _PASSIVE[found.trigger.happening])
        found.meets(other)
    else:
        found.meets(other)


def _damage(draft: Draft, found: Clause) -> bool:
    said = draft.take("[any] [<least at least>] [<severity {severity}> [or <more more|severe>]]") or {}
    notices = len(draft.notices)
    kinds = amounts.kinds(draft)
    if not kinds or kinds[1] or len(draft.notices) > notices:
        del draft.notices[notices:]
        return False
    if severity := said["severity"]:
        worse = said["least"] or said["more"] or draft.take("or more")
        found.tests.append(Test("severity", SEVERITIES[SEVERITIES.index(severity) :] if worse else (severity,)))
    if kinds[0]:
        found.tests.append(Test("type", tuple(map(draft.rules.defense_type, kinds[0]))))
    return True


@_EVENTS("[first] (take|be dealt)")
def _takes(draft: Draft, found: Clause) -> bool:
    found.first = found.first or draft.words.endswith("first take ", 0, draft.at)
    return _damage(draft, found) and found.happens("takes damage")


@_EVENTS(
    "[be] <how damaged|hurt|wounded|struck|attacked|targeted ?(by a attack)|missed>", "be <how hit>", "<how hit> ?(by)"
)
def _suffers(_: Draft, found: Clause, how: str) -> bool:
    ways: dict[str, Happening] = {"hit": "is hit", "struck": "is hit", "missed": "is missed"}
    ways |= {"attacked": "is attacked", "targeted": "is attacked"}
    return found.happens(ways.get(how, "takes damage"))


@_EVENTS("mark (their (last|final)|all [of] their) hp|[be] defeated|die|(be reduced|drop|falls) to 0 hp|falls ?(,)")
def _falls(_: Draft, found: Clause) -> bool:
    return found.happens("falls")


@_EVENTS(
    "[<hurt damaged by ~>] [<no do not>] (mark|use|spend) (a|any) slot [to reduce (the|this) damage] "
    "[(against|from) (<hurt2 ~ 's [<standard standard>] attack>|this attack)]"
)
def _uses_armor(draft: Draft, found: Clause, no: str = "", standard: str = "", **hurt: str) -> bool:
    if found.who.kind != "target" or not draft.rules.has_armor_slots or not (hurt or draft.part.damage):
        return False
    found.tests += [comparison("slots used", "0" if no else "1", "" if no else "more"), *[_STANDARD] * bool(standard)]
    found.happens("takes damage")
    if hurt:
        found.turn_round("deals damage")
    return True


@_EVENTS("(mark|marked) [<least at least>] [<count a|any|NUM> [or <sign more|less>]] <track hp|stress|slot>")
def _marks(_: Draft, found: Clause, track: str, count: str = "a", sign: str = "", least: str = "") -> bool:
    if track != "hp":
        return count in ("a", "any") and found.happens("marks stress" if track == "stress" else "marks a slot")
    if count not in ("a", "any") and (count, sign or least) not in (("1", "more"), ("1", "at least")):
        found.tests.append(comparison("hp dealt", count, sign or "more"))
    return found.happens("takes damage" if sign == "less" else "marks hp")


@_EVENTS(
    "(roll a <result failure|success|critical> [success]|<result2 fail|succeed|critically succeed> "
    "[[on] (a|any) [action] roll]|make (a|any) [action] roll|roll ?(with)) [with <die hope|fear>] !(on|a|against)"
)
def _rolls(draft: Draft, found: Clause, result: str = "", result2: str = "", die: str = "") -> bool:
    result = result or {"fail": "failure", "succeed": "success", "": ""}.get(result2, "critical")
    found.tests += [Test("result", (word,)) for word in (result, die) if word]
    return draft.rules.rolls_to_hit and found.happens("rolls")


@_EVENTS("[be] [<first first>] (spotlighted|activated|in the spotlight|(take|gain) the spotlight|act|take a action)")
def _acts(_: Draft, found: Clause, first: str = "") -> bool:
    found.first = found.first or bool(first)
    return found.happens("acts")


@_STATES(
    "[be] <word WORD> [or <other vulnerable|restrained|hidden>] [by (this WORD|~)]", "be <negated not> <word WORD>"
)
def _is(draft: Draft, found: Clause, word: str, other: str = "", negated: str = "") -> bool:
    if not (name := condition(draft, word)):
        return False
    test = Test("has", (name,)) if found.who.kind == "self" else has_condition(draft, name)
    found.tests.append(Test(test.kind, (name, other.capitalize()) if other else (name,), bool(negated)))
    return True


for _bare in ("hidden", "vulnerable", "restrained"):
    _STATES.starting[_bare] = _STATES.starting["be"][:1]


@_STATES(
    "have marked (half or more|at least half|half) [of] [their] hp [or more]",
    "be (bloodied|at half [their] hp or less|at or below half [their] hp)",
    "have half or more of their hp marked",
)
def _bloodied(_: Draft, found: Clause) -> None:
    found.tests.append(comparison("target " * (found.who.kind != "self") + "bloodied", "1", ""))


@_STATES(
    "have [<before marked>] [<least at least>] <count NUM|any|no> [or <sign more|less>] [of their] "
    "[<state marked|unmarked>] <track hp|stress|hope> [<after marked|left|remaining>]"
)
def _level(_: Draft, found: Clause, count: str, track: str, sign: str = "", **said: str) -> bool:
    marked = "marked" in said.values()
    reading = track if track == "hope" else f"{track} {'marked' if marked else 'left'}"
    sign = sign or ("more" if "least" in said or count == "any" or (marked and count != "no") else "")
    found.tests.append(comparison("target " * (found.who.kind != "self") + reading, count, sign))
    return marked or track != "stress" or said.keys() & {"state", "after"} != set()


@_STATES("(succeed against|hit) (more than <over NUM>|<count NUM> or more|at least <least NUM>) (target|targets|pcs)")
def _hits_several(draft: Draft, found: Clause, over: str = "", count: str = "", least: str = "") -> bool:
    found.who = SELF
    found.tests.append(comparison("targets hit", count or least or str(int(over) + 1), "more"))
    return draft.part.roll is not None


@_STATES("have <count any|NUM> [or <sign more|less>] <name WORD> token")
def _tokens(_: Draft, found: Clause, count: str, name: str, sign: str = "more") -> bool:
    found.tests.append(comparison("target " * (found.who.kind != "self") + f"{name} tokens", count, sign))
    return name.isascii() and name.isalpha()


@_STATES("be (within {range} of (the target|they|a creature|a target|that creature)|adjacent to the target)")
def _flanking(_: Draft, found: Clause) -> bool:
    found.tests += [Test("eyes", ())] * (found.who.kind == "ally")
    return found.who.kind == "ally"


@_STATES("have (other|another|a) (adversaries|adversary) within {range}")
def _surrounded(_: Draft, found: Clause) -> None:
    found.tests.append(Test("eyes", ()))


@_STATES("be within <range {range}> [of (~|they|it)] !(of)")
@_DETAILS("[while|from] (within|in|at) <range {range}> [of (~|they|it)] !(of)")
def _within(_: Draft, found: Clause, range: str) -> None:
    found.tests.append(Test("within", (range,)))


@_DETAILS("(that have|[made] with) advantage")
def _with_advantage(_: Draft, found: Clause) -> None:
    found.tests.append(Test("eyes", ("the attack has advantage",)))


@_DETAILS("for the first-time [in (a|the) scene|each scene|this scene]")
def _first(_: Draft, found: Clause) -> None:
    found.first = True


@_DETAILS("(from|by|with) (this|the|that) (attack|damage|feature|action|effect)|this way|as a result")
def _ours(_: Draft, found: Clause) -> None:
    found.ours = True


@_DETAILS(
    f"(from|by|with) (<mine ~ 's|1 of ~ 's>|a|their|any) {_ATTACK} [(by|from|made by) <mine2 ~>] [against (they|it)]",
    "(from|by) <mine ~> !('s)",
)
def _source(_: Draft, found: Clause, **said: str) -> bool:
    found.tests += [_STANDARD] * ("standard" in said) + [Test("within", ("melee",))] * ("near" in said)
    if not found.trigger:
        return False
    happening = found.trigger.happening
    if said.keys() & {"mine", "mine2"}:
        if happening not in ("marks hp", "takes damage", "is hit"):
            raise Unread
        found.tests += [_WOUNDED] * (happening == "marks hp")
        found.turn_round("hits" if happening == "is hit" else "deals damage")
    elif happening in ("marks hp", "takes damage"):
        found.other = found.other or TARGET
    return True


@_DETAILS("from|by")
def _from(draft: Draft, found: Clause) -> bool:
    if not found.trigger or found.trigger.subject != "it":
        return False
    if other := party(draft):
        found.meets(other)
        return other.kind == "target"
    return _damage(draft, found)


@_DETAILS("against")
def _against(draft: Draft, found: Clause) -> bool:
    start = draft.at = draft.at - len("against ")
    if found.trigger and found.trigger.happening in _PASSIVE:
        _object(draft, found)
    return draft.at > start
