"""What can happen, in a clause after "when": it hits, takes Severe damage, falls."""

import re

from woundmark.rules.model.parts import SEVERITIES, Happening, Test, Trigger
from woundmark.statblocks.prose import amounts
from woundmark.statblocks.prose.clauses import ATTACK, EVENTS, OPENINGS, PASSIVE, STANDARD, Clause
from woundmark.statblocks.prose.draft import SELF, TARGET, Draft
from woundmark.statblocks.prose.parties import comparison, party

_EXCEPT = re.compile(r" (?:other than|but|except|besides|excluding) ")


@OPENINGS("you spotlight")
def _spotlit(draft: Draft, found: Clause) -> bool:
    found.who = party(draft) or TARGET
    return found.who.kind != "target" and found.happens("acts")


@OPENINGS(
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


@OPENINGS("roll damage [for (~ 's|their|a) [<standard standard>] attack]")
def _rolling_damage(_: Draft, found: Clause, standard: str = "") -> bool:
    found.who = SELF
    found.tests += [STANDARD] * bool(standard)
    return found.happens("hits")


@OPENINGS("there be (other|any|another) (adversaries|adversary|allies|ally) (on the battlefield|in the scene)")
def _not_alone(_: Draft, found: Clause) -> None:
    found.tests.append(comparison("allies", "1", "more"))


@EVENTS(
    f"[<well successfully>] (make|<lands succeed (on|with|at)|land|hit [with]>|<missed (fail|miss) [on|with]>) "
    f"(a|their|any) {ATTACK} [?(against ~ WORD|against (a|the))]",
    "<lands hit|land|scores> a (hit|blow)",
    "[<well successfully>] (attack|<lands hit|strikes|succeed ?(against)>|<missed miss>) !(by)",
)
def _attacks(draft: Draft, found: Clause, **said: str) -> bool:
    won = said.keys() & {"well", "lands", "won"}
    found.tests += [STANDARD] * ("standard" in said) + [Test("within", ("melee",))] * ("near" in said)
    if not found.happens("misses" if "missed" in said else "hits" if won else "attacks"):
        return False
    whom(draft, found)
    return True


@EVENTS(f"(critical|critically (hit|succeed)|roll a critical [success]) [(on|with) (a|their) {ATTACK}]")
def _crits(draft: Draft, found: Clause, **said: str) -> bool:
    if (
        found.who.kind == "target"
        and "attack" not in draft.words[: draft.at]
        and draft.take("[on (a|any) [action] roll] !(against|on|~)")
    ):
        return bool(_rolls(draft, found, "critical"))
    found.tests.append(Test("result", ("critical",)))
    return draft.rules.rolls_to_hit and _attacks(draft, found, lands="", **said)


@EVENTS("deal", "<direct damages|wounds>")
def _deals(draft: Draft, found: Clause, direct: str = "") -> bool:
    if not ((direct or damage_taken(draft, found)) and found.happens("deals damage")):
        return False
    whom(draft, found)
    return True


@EVENTS("defeats|kills|slays|downs|(reduce|drop|brings) ?([WORD]* to 0 hp)")
def _defeats(draft: Draft, found: Clause) -> bool:
    happens = found.happens("defeats")
    whom(draft, found)
    draft.take("to 0 hp")
    return happens


@EVENTS("(force|make) (a|the) (target|pc|creature) [to] mark [<least a|NUM|any> [or more]] hp")
def _wounds(_: Draft, found: Clause, least: str = "1") -> bool:
    found.other = TARGET
    found.tests.append(comparison("hp dealt", least, "more"))
    return found.happens("deals damage")


def whom(draft: Draft, found: Clause) -> None:
    start = draft.at
    draft.take("against|to|on")
    other = party(draft)
    if not other or other.kind == "gm" or not found.trigger or draft.word == "'s":
        draft.at = start
        return
    # A trigger knows only whose deed it is, and takes the other party to be on the other side.
    same_side = found.trigger.subject != "an enemy" and other.kind in ("ally", "self")
    if same_side or _EXCEPT.search(draft.words, start, draft.at):
        found.tests.append(Test("eyes", (draft.sentence.original(found.start, draft.at) or "so",)))
    if found.trigger.subject == "it":
        found.meets(other if other.kind != "pronoun" else TARGET)
    elif other.kind in ("self", "pronoun"):
        found.turn_round(PASSIVE[found.trigger.happening])
    elif other.kind == "ally" and found.trigger.subject == "an enemy":
        found.trigger = Trigger("an ally", PASSIVE[found.trigger.happening])
        found.meets(other)
    else:
        found.meets(other)


def damage_taken(draft: Draft, found: Clause) -> bool:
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


@EVENTS("take|be dealt")
def _takes(draft: Draft, found: Clause) -> bool:
    return damage_taken(draft, found) and found.happens("takes damage")


@EVENTS(
    "[be] <how damaged !(by ~ do not)|hurt|wounded|struck|attacked|targeted ?(by a attack)|missed>",
    "be <how hit>",
    "<how hit> ?(by)",
)
def _suffers(_: Draft, found: Clause, how: str) -> bool:
    ways: dict[str, Happening] = {"hit": "is hit", "struck": "is hit", "missed": "is missed"}
    ways |= {"attacked": "is attacked", "targeted": "is attacked"}
    return found.happens(ways.get(how, "takes damage"))


@EVENTS(
    "mark (their (last|final)|all [of] their) hp|[be] defeated|die|(be reduced|drop|falls) to (0|zero) [hp]|falls ?(,)"
)
def _falls(_: Draft, found: Clause) -> bool:
    return found.happens("falls")


@EVENTS(
    "[<hurt damaged by ~>] [<no do not>] ((mark|use|spend) (a|any) slot|use armor) [to reduce [the|this] damage] "
    "[(against|from) (<hurt2 ~ 's [<standard standard>] attack>|this attack)]"
)
def _uses_armor(draft: Draft, found: Clause, no: str = "", standard: str = "", **hurt: str) -> bool:
    if (
        found.who.kind != "target"
        or not draft.rules.has_armor_slots
        or not (hurt or draft.part.damage or draft.part.roll)
    ):
        return False
    found.tests += [comparison("slots used", "0" if no else "1", "" if no else "more"), *[STANDARD] * bool(standard)]
    found.happens("takes damage")
    if hurt:
        found.turn_round("deals damage")
    return True


@EVENTS("clear [a|any] hp|be healed")
def _is_healed(_: Draft, found: Clause) -> bool:
    return found.happens("is healed")


@EVENTS("mark their (last|final) stress")
def _marks_the_last(_: Draft, found: Clause) -> bool:
    found.tests.append(comparison("target " * (found.who.kind != "self") + "stress left", "0", ""))
    return found.happens("marks stress")


@EVENTS("(mark|marked) [<least at least>] [<count a|any|NUM> [or <sign more|less>]] <track hp|stress|slot>")
def _marks(_: Draft, found: Clause, track: str, count: str = "a", sign: str = "", least: str = "") -> bool:
    if track != "hp":
        return count in ("a", "any") and found.happens("marks stress" if track == "stress" else "marks a slot")
    if count not in ("a", "any") and (count, sign or least) not in (("1", "more"), ("1", "at least")):
        found.tests.append(comparison("hp dealt", count, sign or "more"))
    return found.happens("takes damage" if sign == "less" else "marks hp")


@EVENTS(
    "(roll a <result failure|success|critical> [success]|<result2 fail|succeed|critically succeed> "
    "[[on] (a|any) [action] roll]|make (a|any) [action] roll|roll ?(with)) [with <die hope|fear>] !(on|a|against|to)"
)
def _rolls(draft: Draft, found: Clause, result: str = "", result2: str = "", die: str = "") -> bool:
    result = result or {"fail": "failure", "succeed": "success", "": ""}.get(result2, "critical")
    found.tests += [Test("result", (word,)) for word in (result, die) if word]
    return draft.rules.rolls_to_hit and found.happens("rolls")


@EVENTS("[be] [<first first>] (spotlighted|activated|in the spotlight|(take|gain) the spotlight|act|take a action)")
def _acts(_: Draft, found: Clause, first: str = "") -> bool:
    found.first = found.first or bool(first)
    return found.happens("acts")
