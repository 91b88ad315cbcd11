"""Steps as sentences."""

import re
from collections.abc import Iterable
from typing import Any

from woundmark.rules import Death, Outcome, Played, Rested, Step, Swing
from woundmark.rules.model.steps import StepKind

# [Brackets] vanish when a fact in them is empty. {n:noun} is a count and its noun.
TEMPLATES: dict[StepKind, str] = {
    "damage": "{name} takes {damage}[ {type}]",
    "taken_as": "(taken as {type})",
    "evasion": "− Evasion {evasion} = {damage}",
    "half": "→ saved for half = {damage}",
    "immune": "→ immune = {damage}",
    "resistant": "→ resisted = {damage}",
    "vulnerable": "→ vulnerable = {damage}",
    "cancelled": "→ resistance and vulnerability cancel",
    "halved": "→ halved by {feature} = {damage}",
    "reduced": "− {feature} {by} = {damage}",
    "rolled_reduction": "− {feature} {by} (on {dice}) = {damage}",
    "reached": "→ reaches {threshold} {at}",
    "below": "→ below {threshold} {at}",
    "severity": "→ {severity}",
    "slot": "→ Armor Slot → {severity}",
    "stepped_down": "→ {feature} → {severity}",
    "extra_hp": "→ {feature} adds {hp} HP",
    "no_slot_to_lose": "→ no slot to destroy adds 1 HP",
    "minion": "→ any damage defeats a Minion",
    "capped": "→ {hp} HP, more than is left",
    "lost": "→ {hp} HP.",
    "waits": "→ waits for a choice.",
    "queued": "→ waits behind {ahead:hit}.",
    "already_down": "→ {name} is already at 0 HP, so nothing changes. It is the GM's call.",
    "slot_lost": "An Armor Slot is destroyed.",
    "slot_kept": "A slot that would save nothing is not spent.",
    "idle": "{feature} would do nothing, and is not spent.",
    "paid": "{feature} costs {price} {what} ({left} of {max} left).",
    "short_of_hope": "The sheet was {short} Hope short.",
    "used_up": "{feature} is spent until the next {per}.",
    "overflow": "That is enough to defeat {minions:more Minion}.",
    "overflow_falls": "The blow carries on to {name}.",
    "overflow_spared": "The blow does not carry on to {name}.",
    "note": "\n{feature}: {text}",
    "attacks": "{name} attacks[ with {attack}].",
    "commands": "{name} commands {companion}.",
    "as_stress": "→ {boxes} Stress.",
    "drops_out": "{name} drops out of the scene until a long rest.",
    "out_of_the_scene": "→ {name} is out of the scene, so nothing changes.",
    "group": "{minions:Minion} strike as one.",
    "weakened": "The horde is weakened.",
    "debility": "The {aspect} debility hinders it.",
    "advantage": "It has advantage[ ×{times}].",
    "disadvantage": "It has disadvantage[ ×{times}].",
    "to_hit": "To hit[ ({subject})]: {total} (rolled {faces}, {modifier:+})",
    "called": "To hit[: {total}]",
    "with_hope": "with Hope",
    "with_fear": "with Fear",
    "critical": "→ critical",
    "damage_roll": "→ [{subject}'s ]damage {roll}",
    "critical_bonus": "+ {bonus} for the critical = {damage}",
    "exposed": "{name} is Vulnerable.",
    "concealed": "{name} is Hidden.",
    "hits": "It hits[ {against}][ with {total}].",
    "misses": "It misses {name}[ ({against})][ with {total}].",
    "at_least": "→ at least {severity}",
    "shares": "→ {shares} = {damage}",
    "rolled_evasion": "+ {feature} {by} to Evasion (on {dice})",
    "refunded": "{name} gets back what {feature} cost.",
    "dodged": "{feature} turns it into a miss.",
    "damage_bonus": "+ {feature} {roll}",
    "dice_changed": "→ the dice become {faces} = {damage}",
    "instead": "→ {feature}",
    "multiplied": "→ {how} by {feature} for {target} = {damage}",
    "final": "The {what} total is final: it should already count {counted}.",
    "uses": "{name} uses {feature}[ on {targets}].",
    "takes_effect": "{name}'s {feature} takes effect[ on {targets}].",
    "boosted": "{feature} comes into play.",
    "offered": "{name} {how} use {feature}.",
    "dismissed": "{name} passes up {feature}.",
    "rolled": "Rolled[ for {feature}]: {roll}.",
    "check": "{name} rolls[ {what}][: {total}][ (rolled {how})]",
    "succeeds": "→ succeeds[ against {difficulty}].",
    "fails": "→ fails[ against {difficulty}].",
    "unjudged": "→ the GM says whether it succeeds.",
    "not_ticked": "Countdown {countdown} is left to the GM.",
    "saved": "→ [{doer} ]passes[ against {difficulty}].",
    "not_saved": "→ [{doer} ]fails[ against {difficulty}].",
    "escaped": "→ [{doer} ]escapes it all.",
    "condition": "{name} is {condition}[ until {until}].",
    "condition_ended": "{name} is no longer {condition}.",
    "barred": "{feature} keeps {name} from being {condition}.",
    "tokens": "[{subject}'s ]{feature} has {tokens:token}.",
    "kept": "{name}'s {feature} holds {faces}.",
    "die_spent": "{feature} spends a {face} ({kept} left).",
    "consumed": "{feature} is used up.",
    "spotlight": "{whom} can take the spotlight now{half}.",
    "spotlighted": "The GM spends Fear for the spotlight.",
    "needs_fear": "Its spotlight takes {fear} Fear, which this did not spend.",
    "no_summons": "{feature} would bring {creature}, which is not in the library.",
    "no_effect": "The die says that {feature} does nothing.",
    "not_healed": "Healing cannot reach {name} now.",
    "hope_lost": "{name} loses {hope} Hope.",
    "short_of_fear": "The GM was {short} Fear short.",
    "left_to_table": "\nLeft to the table: {text}",
    "helps": "{name} helps {whom}.",
    "tag_team": "{partner} joins in a Tag Team.",
    "fear": "Fear {change:+}: the GM has {fear}.",
    "fear_set": "The GM has {fear} Fear.",
    "countdown": "Countdown {countdown}: {left}.",
    "countdown_ended": "Countdown {countdown} is gone.",
    "session": "A new session begins.",
    "marked": "{name} marks {boxes} {track}.",
    "unmarked": "{name} has no {track} marked.",
    "not_cleared": "{name} cannot clear {track} now.",
    "rest_move_used": "That takes one of {name}'s rest moves.",
    "revised": "The roll is now[ {total}]",
    "rerolls": "{name} rolls again.",
    "cleared": "{name} clears {boxes} {track}.",
    "left": "[{subject} has ]{left} of {max} {track} left.",
    "stress_overflow": "{boxes} more Stress does not fit, and costs {hp} HP.",
    "hope_gained": "{name} gains {hope} Hope.",
    "hope_spent": "{name} spends {hope} Hope.",
    "hope": "[{subject} has ]{left} of {max} Hope.",
    "status": "{name} {status}.",
    "rounds_left": "Death comes in {rounds:round} without help.",
    "death_move": "{name} chooses {move}.",
    "die": "The {die} shows {face}.",
    "scar": "{name} now has {scars:scar}.",
    "penalty": "Lasting penalty: {penalty}.",
    "no_such_aspect": "No attack on the sheet uses {aspect} yet.",
    "rest_move": "[{by}'s ]{move} move[ ({roll})]:",
    "level": "{name} reaches level {level}: thresholds {thresholds}{gains}.",
    "to_choose": "Still to choose: {choices}.",
    "by_hand": "Set by hand:",
    "restored": "{name} can use {feature} again.",
    "joined": "{name} joins[: {summary}].",
    "edited": "{name} is now: {summary}.",
    "slots_stay": "{name} still has {slots:Armor Slot}. Give the slots too if the new armor has another number.",
    "removed": "{name} leaves the scene.",
    "shelved": "{name} is in the library: {summary}.",
    "from_benchmarks": "What you did not give is ordinary for tier {tier} and its role.",
    "scaled": "{name} is in the library: {creature}, scaled from tier {was} to tier {tier}.",
    "scaled_part": "{what}: {before} → {after}.",
    "not_scaled": "Not scaled in {feature}: {what}.",
    "unshelved": "{name} is removed from the library.",
    "feature_added": "{name} gains {feature}[: {effect}].",
    "feature_removed": "{name} no longer has {feature}.",
    "feature_on": "{name}'s {feature} is on.",
    "feature_off": "{name}'s {feature} is off.",
    "benched": "{name} is benched.",
    "returned": "{name} is back in the scene.",
    "hidden": "{name} is hidden from the players.",
    "revealed": "{name} is revealed.",
    "rest": "The party takes a {rest} rest[, {moves}].",
    "round": "The round ends.",
    "scene_ended": "The scene ends.",
    "rules": "The rules are now {summary}.",
    "house_rules_replaced": "The earlier house rules[ for {rules}] no longer apply. Undo brings them back.",
    "imported": "Imported {creatures:creature} into the library.",
    "replaced": "Replaced {creatures:creature}: {names}.",
    "undone": "Took back {which}[: {line}]",
    "redone": "Put back {which}[: {line}]",
    "replayed": "{which} now reads:",
    "more_replayed": "The log has new figures for {changes:more change}.",
    "amended": "{which} is played again:",
    "dropped": "{which} no longer applies.",
    "fear_hidden": "Fear is hidden from the players.",
    "fear_revealed": "The players can see Fear.",
    "players_attack": "Players {may} make their own attacks.",
    "encounter_saved": "Saved the encounter {encounter}: {foes}.",
    "encounter_replaced": "It takes the place of the one that had that name. Undo brings that back.",
    "encounter_removed": "The encounter {encounter} is removed.",
    "reread": "Read {creatures:creature} again, and {changed} changed.",
    "reading_changed": (
        "{creature}: {feature} has changed. It is {plays}[, and was {was}].[ {effect}][ Left to the table: {left}]"
    ),
    "more_readings": "And {features:more feature}. `show` gives each creature's readings.",
    "reworded": "{name}'s {feature} has new words.",
    "new_feature": "{name} has a new feature, {feature}.[ If you meant {like}, undo this.]",
    "confirmed": "{name}'s {feature} is confirmed.",
    "reads_as": "It is {plays}.[ {effect}][ Left to the table: {left}]",
    "reading_notice": "{notice}",
    "corrections_kept": "{creature} keeps what you changed: {corrections}. For the file's own, remove it first.",
    "unconfirmed": "{creature} has the file's new text, which you have not confirmed, in {features}.",
    "text_overruled": (
        "The file's text of {feature} has changed, but {creature} still plays your own. "
        "To take the file's, reword it so: {feature}: {printed}"
    ),
    "lines_lost": "{creature} no longer has {features}, which the file lacks. Undo brings that back.",
    "already_here": "They join foes who were in the scene already: {foes}.",
    "renumbered": "{was} is now {name}, so that no number in sight counts the unseen.",
    "hurt": "{name} {how}.",
}
STATUSES = {
    "standing": "is back up",
    "death-move": "must make a death move",
    "unconscious": "is unconscious",
    "dying": "is dying",
    "stable": "is stable at 0 HP",
    "dead": "is dead",
    "retired": "retires",
    "defeated": "is defeated",
}
ENDINGS = {
    "scene": "the scene ends",
    "rest": "a rest",
    "long rest": "a long rest",
    "session": "the next session",
    "healed": "they clear an HP",
    "acts": "they act",
    "rolls": "they roll",
    "attacks": "they attack",
    "hits": "they hit",
    "hope": "they roll with Hope",
    "fear": "the next roll with Fear",
    "attacked": "they are attacked",
    "hit": "they are hit",
    "damaged": "they take damage",
    "severe": "they take Severe damage",
    "source falls": "its source falls",
    "source severe": "its source takes Severe damage",
}
_FIELD = re.compile(r"\{(\w+)(?::([^}]+))?\}")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")


def explain(result: Outcome | Played | Swing | Death | Rested) -> str:
    """Such as `Troll takes 13 fire − Evasion 9 = 4 → below Major 5 → minor → 1 HP. 4 of 5 HP left.`"""
    match result:
        case Played():
            lines = [tell(beat.who.name if beat.who else "", beat.steps) for beat in result.beats]
        case Swing():
            lines = [explain(result.attacker), *(tell(verdict.name, verdict.steps) for verdict in result.verdicts)]
        case Death():
            lines = [explain(result.outcome)]
        case Rested():
            lines = [explain(outcome) for outcome in result.outcomes]
        case _:
            lines = [tell(result.target.name, result.steps)]
    return "\n".join(filter(None, lines))


def tell(name: str, steps: Iterable[Step]) -> str:
    text, sentence_open, paid, of_damage = "", False, "", False
    for step in steps:
        if step.kind == "left" and step.facts.get("track") == paid:  # the price has just said what is left
            continue
        paid = str(step.facts.get("what")) if step.kind == "paid" else ""
        said = _say(step, name, named=name in text, midway=sentence_open)
        if step.kind == "damage_bonus" and not of_damage:  # after a total, it would read as a bonus to hit
            said = f"→ extra damage from {said.removeprefix('+ ')}"
        of_damage |= step.kind in ("damage_roll", "damage_bonus")
        # A chain of arithmetic has no full stop of its own, so one goes in before the next sentence.
        continues = TEMPLATES[step.kind].startswith(("→", "−", "+", "(", "with"))
        if sentence_open and not continues:
            text += "."
        if not sentence_open:
            said = said.removeprefix("→ ")
            said = said if name and said.startswith(name) else said[0].upper() + said[1:]
        text += said if not text or said[0] == "\n" else f" {said}"
        sentence_open = step.kind not in ("note", "left_to_table") and not said.endswith((".", ":"))
    return text.lstrip("\n") + ("." if sentence_open else "")


def ending(until: str) -> str:
    """A condition's ends, to follow "until". One that needs eyes is in words already."""
    return " or ".join(ENDINGS.get(end, end) for end in until.split(" or "))


def _facts_in_words(step: Step) -> dict[str, Any]:
    facts: dict[str, Any] = dict(step.facts)
    if facts.get("boxes") == 1 and "track" in facts:
        facts["track"] = facts["track"].replace("Slots", "Slot")
    if facts.get("price") == 1:
        facts["what"] = facts["what"].replace("Slots", "Slot")
    match step.kind:
        case "fear" if "was" in facts:  # `change` is what was asked for, and Fear has limits
            facts["change"] = facts["fear"] - facts["was"]
        case "status":
            facts["status"] = STATUSES[facts["status"]]
        case "condition":
            facts["until"] = ending(facts.get("until", ""))
        case "damage_bonus" if " = " in str(facts["roll"]):  # "= 5" would read as the whole damage
            dice, total = facts["roll"].split(" = ")[:2]
            facts["roll"] = f"{total} ({dice})"
        case "die" if facts["die"] in ("Hope", "Fear"):
            facts["die"] = f"{facts['die']} die"
    return facts


def _say(step: Step, name: str, named: bool, midway: bool) -> str:
    # The players' view leaves out the names of a foe's abilities.
    facts = {"name": name, "subject": "" if named else name, "feature": "an ability", **_facts_in_words(step)}
    facts["doer"] = "" if midway else name
    facts["which"] = f"entry {facts['entry']}" if "entry" in facts else "an earlier entry"  # players get no numbers
    if step.kind == "fear" and "was" in facts and not facts["change"]:
        return f"Fear stays at {facts['fear']}."
    if step.kind == "condition_ended" and facts.get("condition") == "Choice":
        return f"{name} has no choice left to make."

    def optional(part: re.Match[str]) -> str:
        return part[1] if all(facts.get(key) for key, _ in _FIELD.findall(part[1])) else ""

    def field(found: re.Match[str]) -> str:
        value, form = facts[found[1]], found[2]
        if not form:
            return str(value)
        return f"{value:+}" if form == "+" else f"{value} {form}{'' if value == 1 else 's'}"

    return _FIELD.sub(field, _OPTIONAL.sub(optional, TEMPLATES[step.kind]))
