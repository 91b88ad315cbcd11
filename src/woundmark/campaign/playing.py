"""Handing the stored scene to a referee, and storing what comes of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from woundmark.campaign import numbering
from woundmark.campaign.entries import Event
from woundmark.campaign.library.summons import summoned
from woundmark.campaign.newcomers import Newcomers
from woundmark.campaign.records import COUNTDOWNS, DOWNTIME, FEAR, SCENE, Countdowns, FearHeld, Latest, scene_key
from woundmark.campaign.state import State, held_by
from woundmark.rules import Action, Creature, Played, Referee, Scene, Step
from woundmark.rules.engine import SPARE
from woundmark.rules.model.hits import Waiting
from woundmark.rules.model.scene import Beat
from woundmark.words.abilities import ends_of

# When one of these is about someone whom nobody named, who else was there may have mattered.
_EFFECTS = frozenset({"damage", "marked", "cleared", "condition", "hope_gained", "hope_lost", "misses", "joined"})


def referee_of(state: State, scene: Scene | None = None) -> Referee:
    library, admit = partial(summoned, state), Newcomers(state).admit
    return Referee(state.rules, scene or state.peek(), state.dice, library=library, id=state.entry, admit=admit)


@contextmanager
def playing(state: State, *, everyone: bool = False) -> Iterator[Referee]:
    """`everyone` is for what depends on the whole scene."""
    state.reads.add(COUNTDOWNS)
    if everyone:
        state.reads |= {SCENE, DOWNTIME}
    before = state.peek()
    referee = referee_of(state, before)
    yield referee
    _store(state, before, referee.played())


def act(state: State, action: Action) -> Played:
    """Play an attack, an ability, a hit or a check. It becomes the one that can be amended."""
    before = state.peek()
    referee = referee_of(state, before)
    referee.act(action)
    played = referee.played()
    state.reads |= {COUNTDOWNS, DOWNTIME}
    spare = [(*SPARE, face) for face in state.dice.set_rest_aside()] if played.spare_faces else []
    if played.action:
        state.latest = Latest(state.entry, replace(played.action, faces=(*played.action.faces, *spare)))
        played = replace(played, scene=_with_action_on_hits(played.scene, state.latest))
    elif any(told.kind == "no_effect" for beat in played.beats for told in beat.steps):
        state.latest = Latest()
    _store(state, before, played)
    return played


def act_or_amend(state: State, action: Action) -> None:
    """The use of a boost or a defense may change an earlier action instead."""
    if action.kind != "use":
        act(state, action)
        return
    referee, actions = referee_of(state), amendable(state)
    entry = referee.to_amend(action, actions)
    if amended := referee.amendment(action, actions[entry]):
        state.amends = entry
        state.amend(state, amended)
        return
    waiting = {creature.id: creature.waiting for creature in state.peek().creatures}
    _note_aim(state, action, act(state, action), waiting)


def amendable(state: State) -> dict[int, Action | None]:
    """By entry: the latest action, and then each earlier one whose hit still waits, from the latest back."""
    actions = {state.latest.entry: state.latest.action}
    hits = [hit for creature in state.peek() for hit in creature.waiting if hit.action]
    for hit in sorted(hits, key=lambda hit: -hit.id):
        actions.setdefault(hit.id, hit.action)
    return actions


def _note_aim(state: State, use: Action, played: Played, waiting: dict[int, tuple[Waiting, ...]]) -> None:
    """Note what a use acted on without naming it. If it is run again, it must act on the same."""
    if played.offer and played.offer.cause:
        state.aimed.append(f"the offer from entry {played.offer.cause}")
    if played.action:
        if not use.targets and len(played.action.targets) == 1:
            state.aimed += played.action.targets
    elif played.offer:
        if played.offer.target and not use.targets:
            state.aimed.append(f"#{played.offer.target}")
    else:  # a defense against a hit that waited is an answer to it
        eased = [hit for each in played.scene for hit in waiting.get(each.id, ()) if hit not in each.waiting]
        state.answers = eased[0].id if eased else 0
        if state.answers:
            state.aimed.append(f"hit {state.answers}")


def _with_action_on_hits(scene: Scene, latest: Latest) -> Scene:
    """Each hit that the action has left waiting keeps it, for when it is no longer the latest."""
    creatures = []
    for creature in scene:
        waiting = tuple(
            replace(hit, action=latest.action) if hit.id == latest.entry else hit for hit in creature.waiting
        )
        creatures.append(replace(creature, waiting=waiting) if waiting else creature)
    return replace(scene, creatures=tuple(creatures))


def put(state: State, creature: Creature, *steps: Step) -> None:
    """Store a creature and say what happened. Hits that now leave it no choice settle by themselves."""
    state.say(*steps, about=creature)
    state.write_creature(creature)
    if creature.waiting:
        with playing(state) as referee:
            referee.settle_next(creature.ref)
    elif creature.status != "standing":
        end_ownerless_countdowns(state)


def end_ownerless_countdowns(state: State) -> None:
    """A referee does that by itself, whatever it is asked."""
    if any(countdown.owner for countdown in state.peek().countdowns):
        state.reads.add(COUNTDOWNS)
        before = state.peek()
        _store(state, before, referee_of(state, before).played())


def _store(state: State, before: Scene, played: Played) -> None:
    after = played.scene
    old = {creature.id: creature for creature in before.creatures}
    new = {creature.id: creature for creature in after.creatures}
    for id in sorted(old.keys() | new.keys()):
        if old.get(id) != new.get(id):
            state.write(scene_key(id), new.get(id))
    if after.fear != before.fear:
        state.write(FEAR, FearHeld(after.fear))
    if after.countdowns != before.countdowns:
        state.write(COUNTDOWNS, Countdowns(after.countdowns))
    if after.downtime != before.downtime:
        state.write(DOWNTIME, after.downtime)
    state.reads.update(map(scene_key, played.involved))
    if any(_depends_on_everyone(beat, state) for beat in played.beats):
        state.reads.add(SCENE)
    state.events += [_event(beat, before) for beat in played.beats]
    state.results += played.results
    newcomers = [creature for creature in after.creatures if creature.id not in old]
    if newcomers:
        numbering.after_summons(state, newcomers)


def _depends_on_everyone(beat: Beat, state: State) -> bool:
    kinds = {told.kind for told in beat.steps}
    was_not_named = beat.who is not None and beat.who.id not in state.ids.values()
    return "group" in kinds or (was_not_named and not kinds.isdisjoint(_EFFECTS))


def _event(beat: Beat, scene: Scene) -> Event:
    who = beat.who
    event = Event.about(who, *[_with_every_end(told, who) for told in beat.steps]) if who else Event(beat.steps)
    veiled = () if event.adversary else _foes_abilities_in(beat, scene)
    return replace(event, secret=event.secret or beat.secret, veiled=veiled)


def _with_every_end(told: Step, bearer: Creature) -> Step:
    for condition in bearer.conditions:
        if told.kind == "condition" and told.facts["condition"] == condition.name:
            return Step(told.kind, told.facts | {"until": " or ".join(ends_of(condition))})
    return told


def _foes_abilities_in(beat: Beat, scene: Scene) -> tuple[str, ...]:
    """They are noted now, since the foe may be gone when a player reads the entry."""
    named = {str(told.facts["feature"]) for told in beat.steps if "feature" in told.facts}
    if not named:
        return ()
    of_foes = {each.name for creature in scene if creature.adversary for each in held_by(creature)}
    of_party = {each.name for creature in scene if not creature.adversary for each in creature.abilities}
    return tuple(sorted(named & (of_foes - of_party)))
