"""What can hold, in a clause after "if" or "while", and the details that narrow an event."""

from woundmark.rules.model.parts import Test, Trigger
from woundmark.statblocks.prose.clauses import ATTACK, DETAILS, PASSIVE, STANDARD, STATES, WOUNDED, Clause
from woundmark.statblocks.prose.draft import SELF, TARGET, Draft
from woundmark.statblocks.prose.events import damage_taken, whom
from woundmark.statblocks.prose.grammar import Unread
from woundmark.statblocks.prose.parties import comparison, condition, has_condition, party


@STATES("[be] <word WORD> [or <other vulnerable|restrained|hidden>] [by (this WORD|~)]", "be <negated not> <word WORD>")
def _is(draft: Draft, found: Clause, word: str, other: str = "", negated: str = "") -> bool:
    if not (name := condition(draft, word)):
        return False
    test = Test("has", (name,)) if found.who.kind == "self" else has_condition(draft, name)
    found.tests.append(Test(test.kind, (name, other.capitalize()) if other else (name,), bool(negated)))
    return True


for _bare in ("hidden", "vulnerable", "restrained"):
    STATES.starting[_bare] = STATES.starting["be"][:1]


@STATES(
    "have marked (half or more|at least half|half) [of] [their] hp [or more]",
    "be (bloodied|at half [their] hp or less|at or below half [their] hp)",
    "have half or more of their hp marked",
    "[be|drop|falls] (at|to|down to) half [their] hp [or (less|below)]",
)
def _bloodied(_: Draft, found: Clause) -> None:
    found.tests.append(comparison("target " * (found.who.kind != "self") + "bloodied", "1", ""))


@STATES(
    "have [<before marked>] [<least at least>] <count NUM|any|no> [or <sign more|less>] [of their] "
    "[<state marked|unmarked>] <track hp|stress|hope> [<after marked|left|remaining>]"
)
def _level(_: Draft, found: Clause, count: str, track: str, sign: str = "", **said: str) -> bool:
    marked = "marked" in said.values()
    reading = track if track == "hope" else f"{track} {'marked' if marked else 'left'}"
    sign = sign or ("more" if "least" in said or count == "any" or (marked and count != "no") else "")
    found.tests.append(comparison("target " * (found.who.kind != "self") + reading, count, sign))
    return marked or track != "stress" or said.keys() & {"state", "after"} != set()


@STATES("(succeed against|hit) (more than <over NUM>|<count NUM> or more|at least <least NUM>) (target|targets|pcs)")
def _hits_several(draft: Draft, found: Clause, over: str = "", count: str = "", least: str = "") -> bool:
    found.who = SELF
    found.tests.append(comparison("targets hit", count or least or str(int(over) + 1), "more"))
    return draft.part.roll is not None


@STATES("have <count any|NUM> [or <sign more|less>] <name WORD> token")
def _tokens(_: Draft, found: Clause, count: str, name: str, sign: str = "more") -> bool:
    found.tests.append(comparison("target " * (found.who.kind != "self") + f"{name} tokens", count, sign))
    return name.isascii() and name.isalpha()


@STATES("be ((within|in) {range} of (the target|they|a creature|a target|that creature)|adjacent to the target)")
def _flanking(_: Draft, found: Clause) -> bool:
    found.tests += [Test("eyes", ())] * (found.who.kind == "ally")
    return found.who.kind == "ally"


@STATES("have (other|another|a) (adversaries|adversary) within {range}")
def _surrounded(_: Draft, found: Clause) -> None:
    found.tests.append(Test("eyes", ()))


@STATES("be within <range {range}> [of (~|they|it)] !(of)")
@DETAILS("(from|[while|from] (within|in|at)) <range {range}> [of (~|they|it)] !(of|attack)")
def _within(_: Draft, found: Clause, range: str) -> None:
    near = found.who.kind == "ally" and not found.trigger
    found.tests.append(Test("eyes", ()) if near else Test("within", (range,)))


@DETAILS("(that have|[made] with) advantage")
def _with_advantage(_: Draft, found: Clause) -> None:
    found.tests.append(Test("eyes", ("the attack has advantage",)))


@DETAILS("for the first-time [in (a|the) scene|each scene|this scene]")
def _first(_: Draft, found: Clause) -> None:
    found.first = True


@DETAILS("(from|by|with) (this|the|that) (attack|damage|feature|action|effect)|this way|as a result")
def _ours(_: Draft, found: Clause) -> None:
    found.ours = True


@DETAILS(
    f"(from|by|with) (<mine ~ 's|1 of ~ 's>|a|their|any) {ATTACK} [(by|from|made by) <mine2 ~>] [against (they|it)]",
    "(from|by) <mine ~> !('s)",
)
def _source(_: Draft, found: Clause, **said: str) -> bool:
    found.tests += [STANDARD] * ("standard" in said) + [Test("within", ("melee",))] * ("near" in said)
    if not found.trigger:
        return False
    happening = found.trigger.happening
    if said.keys() & {"mine", "mine2"}:
        if happening not in ("marks hp", "takes damage", "is hit"):
            raise Unread
        found.tests += [WOUNDED] * (happening == "marks hp")
        found.turn_round("hits" if happening == "is hit" else "deals damage")
    elif happening in ("marks hp", "takes damage"):
        found.other = found.other or TARGET
        if "won" in said and any(test.words[:2] == ("hp dealt", "<=") for test in found.tests):
            found.turn_round("is hit")  # a hit that deals nothing marks few HP too
    return True


@DETAILS("from|by")
def _from(draft: Draft, found: Clause) -> bool:
    if found.trigger == Trigger("an enemy", "takes damage") and draft.take(
        "(a ally|(another|a different) adversary) !('s)"
    ):
        found.trigger = Trigger("an ally", "deals damage")
        return True
    if not found.trigger or found.trigger.subject != "it":
        return False
    if other := party(draft):
        found.meets(other)
        return other.kind == "target"
    return damage_taken(draft, found)


@DETAILS("from another (creature|adversary) 's attack")
def _from_anyone(_: Draft, found: Clause) -> bool:
    if not found.trigger or found.trigger.subject != "an enemy":
        return False
    found.tests.append(Test("eyes", ("the attack was another's",)))
    found.trigger = Trigger("anyone", found.trigger.happening)
    return True


@DETAILS("against")
def _against(draft: Draft, found: Clause) -> bool:
    start = draft.at = draft.at - len("against ")
    if found.trigger and found.trigger.happening in PASSIVE:
        whom(draft, found)
    return draft.at > start
