"""The rules for one creature at a time. Each is played on a scene of one, or of as few as it needs."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from woundmark.dice import Roller
from woundmark.rules.engine import Impact
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Answer, Check, Hit, Question
from woundmark.rules.model.parts import Change, Keep
from woundmark.rules.model.scene import Played, Scene
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Track, TrackName, Value
from woundmark.rules.table import Death, LastWords, Overrule, Pick, Referee, Rested


class Verdict(Value, frozen=True):
    """How an attack went against one target. `hit` is None after a miss."""

    hit: Hit | None
    steps: tuple[Step, ...] = ()
    name: str = ""


class Swing(Value, frozen=True):
    """A rolled attack. Its hits are still to be applied."""

    attacker: Outcome
    verdicts: tuple[Verdict, ...]  # one for each target
    check: Check | None = None  # against the first target


def resolve(
    rules: Rules, hit: Hit, target: Creature, *, slots: int = 0, use: Sequence[str] = (), dice: Roller | None = None
) -> Outcome:
    """Settle a hit now, with these Armor Slots and features, and no others that are a choice."""
    return deliver(rules, hit, target, Answer(slots, (use,) if isinstance(use, str) else tuple(use)), dice=dice)


def deliver(
    rules: Rules, hit: Hit, target: Creature, answer: Answer | None = None, *, dice: Roller | None = None, id: int = 0
) -> Outcome:
    """Apply a hit. With no answer, one that leaves a choice waits on the creature, as do those behind it."""
    return _alone(rules, target, lambda referee, me: referee.deliver(hit, me, answer), dice, id)


def take(rules: Rules, target: Creature, hit: Action, *, dice: Roller | None = None) -> Outcome:
    """Apply a plain hit as it is typed: its damage may be dice, and of several types."""
    return _alone(rules, target, lambda referee, me: referee.act(replace(hit, targets=(me,)))[0], dice)


def choose(rules: Rules, target: Creature, answer: Answer, *, dice: Roller | None = None) -> Outcome:
    """Answer the oldest waiting hit, declining whatever the answer does not name."""
    return _alone(rules, target, lambda referee, me: referee.choose(me, answer), dice)


def settle_waiting(rules: Rules, target: Creature, *, dice: Roller | None = None) -> list[Outcome]:
    """Settle waiting hits in order, up to the first that still leaves a choice."""
    outcomes: list[Outcome] = []
    while target.waiting and (outcome := _alone(rules, target, Referee.settle_next, dice)).steps:
        outcomes.append(outcome)
        target = outcome.target
    return outcomes


def question(rules: Rules, target: Creature) -> Question | None:
    """The choice that the oldest waiting hit leaves, with the HP that each answer costs."""
    return Referee(rules, Scene.of(target)).question(f"#{target.id or 1}") if target.waiting else None


def attack(
    rules: Rules,
    attacker: Creature,
    *targets: Creature,
    using: str | None = None,
    advantage: int = 0,
    group: int = 1,
    dice: Roller | None = None,
) -> Swing:
    """Roll once to hit and once for damage, and judge that against each target. Only `play` follows it through."""
    everyone = [replace(each, id=id, waiting=()) for id, each in enumerate([attacker, *targets], 1)]
    referee, names = Referee(rules, Scene(tuple(everyone)), dice), tuple(each.ref for each in everyone[1:])
    action = Action("attack", "#1", names, using, advantage=advantage, group=group)
    impacts = referee.act(action, hold=True)
    outcome = _outcome(referee.played(settle=False), 1, attacker)
    outcome = replace(outcome, target=replace(outcome.target, waiting=attacker.waiting))
    return Swing(outcome, tuple(_verdict(impact) for impact in impacts), impacts[0].check if impacts else None)


def mark(rules: Rules, creature: Creature, boxes: int, track: TrackName = "hp") -> Outcome:
    """Mark boxes with no thresholds. Stress that does not fit costs HP."""
    outcome = _alone(rules, creature, lambda referee, me: referee.mark([me], boxes, track))
    return replace(outcome, hp_lost=creature.hp.left - outcome.target.hp.left)


def heal(rules: Rules, creature: Creature, boxes: int, track: TrackName = "hp", *, magic: bool = False) -> Outcome:
    """Clear boxes. A cleared HP brings up whoever the game lets it."""
    return _alone(rules, creature, lambda referee, me: referee.heal([me], boxes, track, magic=magic))


def change_hope(rules: Rules, creature: Creature, change: int) -> Outcome:
    """Gain Hope, or with a number below 0 spend it."""
    return _alone(rules, creature, lambda referee, me: referee.change_hope(me, change))


def switch_feature(rules: Rules, creature: Creature, name: str, on: bool) -> Outcome:
    """Switching a stance on spends a use, and whatever else it costs."""
    return _alone(rules, creature, lambda referee, me: referee.switch(me, name, on))


def overrule(rules: Rules, creature: Creature, values: Overrule) -> Outcome:
    return _alone(rules, creature, lambda referee, me: referee.overrule(me, values))


def stabilize(rules: Rules, creature: Creature) -> Outcome:
    return _alone(rules, creature, Referee.stabilize)


def end_round(rules: Rules, creature: Creature) -> Outcome:
    return _alone(rules, creature, lambda referee, _: referee.end_round())


def death_move(
    rules: Rules, creature: Creature, move: str, words: LastWords | None = None, *, dice: Roller | None = None
) -> Death:
    referee = Referee(rules, Scene.of(creature), dice)
    blow = referee.death_move(f"#{creature.id or 1}", move, words or LastWords())
    return Death(_outcome(referee.played(settle=False), creature.id or 1, creature), blow)


def rest(
    rules: Rules,
    kind: str,
    creatures: Sequence[Creature],
    picks: Sequence[Pick] = (),
    *,
    in_a_row: int = 0,
    dice: Roller | None = None,
) -> Rested:
    """The whole party's rest. Moves are made in order. Adversaries only end stances and regain uses."""
    referee = Referee(rules, scene := Scene.of(*creatures), dice)
    rests = referee.rest(kind, picks, in_a_row, 1 if rules.most_fear else None)  # there is no Fear here to roll for
    played = referee.played()
    return Rested(
        tuple(_outcome(played, new.id, old) for new, old in zip(scene.creatures, creatures, strict=True)), rests
    )


def ready(rules: Rules, creature: Creature, *, dice: Roller | None = None) -> Outcome:
    """A character with the tokens and kept dice of a long rest and a new session, and no other change."""
    unready = [ability.name for ability in creature.abilities if _waits_for_a_new_day(ability)]
    if creature.adversary or not unready:
        return Outcome(creature)
    # The day is played on a stand-in, since a rest and a session do more than give tokens.
    switched_on = tuple(replace(each, on=True) if each.name in unready else each for each in creature.abilities)
    fresh = replace(creature, abilities=switched_on, hp=Track(creature.hp.max), status="standing", waiting=())
    long_rest = next((name for name, each in rules.rests.items() if each.long), None)
    if long_rest:
        fresh = rest(rules, long_rest, [fresh], dice=dice).outcomes[0].target
    started = _alone(rules, fresh, lambda referee, _: referee.new_session(), dice)
    held = {each.name: each for each in started.target.abilities if each.name in unready}
    abilities = tuple(
        replace(each, tokens=held[each.name].tokens, kept=held[each.name].kept) if each.name in held else each
        for each in creature.abilities
    )
    kept = tuple(step for step in started.steps if step.kind == "kept")
    return Outcome(replace(creature, abilities=abilities), kept)


def _waits_for_a_new_day(ability: Ability) -> bool:
    """Whether it holds nothing yet, and a long rest or a new session would give it tokens or dice."""
    if ability.tokens or ability.kept:
        return False
    for part in ability.parts:
        if part.trigger and part.trigger.happening in ("takes a long rest", "starts a session"):
            for effect in part.effects:
                if isinstance(effect, Keep) or (isinstance(effect, Change) and effect.reserve == "tokens"):
                    return True
    return False


def _alone(
    rules: Rules, creature: Creature, play: Callable[[Referee, str], object], dice: Roller | None = None, id: int = 0
) -> Outcome:
    referee = Referee(rules, Scene.of(replace(creature, benched=False)), dice, id=id)
    impact = play(referee, f"#{creature.id or 1}")
    played = referee.played(settle=False)
    outcome = _outcome(played, creature.id or 1, creature)
    rolls = [step for beat in played.beats for step in beat.steps if step.kind == "damage_roll" and not beat.who]
    outcome = replace(outcome, steps=(*rolls, *outcome.steps))
    if not isinstance(impact, Impact):
        return replace(outcome, waits=bool(outcome.target.waiting))
    if impact.hit is None:  # it was dodged
        return outcome
    hit, waits = impact.hit, impact in impact.target.waiting
    return Outcome(outcome.target, outcome.steps, hit.damage or 0, hit.reached, impact.hp, hit.overflow, waits)


def _verdict(impact: Impact) -> Verdict:
    hit = None if impact.hit is None else replace(impact.hit.kind, amount=impact.hit.amount)
    return Verdict(hit, impact.told, impact.target.name)


def _outcome(played: Played, id: int, before: Creature) -> Outcome:
    after = next((creature for creature in played.scene.creatures if creature.id == id), before)
    steps = tuple(step for beat in played.beats if beat.who and beat.who.id == id for step in beat.steps)
    return Outcome(replace(after, id=before.id, benched=before.benched), steps)
