"""Running a change, and going through the log again on records that have come to differ.

Live entries always chain: each one's `before` is the `after` of the last that touched the same field.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import cast

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from woundmark.campaign import meanings, minions, tallies
from woundmark.campaign.commands import AnyChange, Change, Countdown, Dismiss, Mark, Use
from woundmark.campaign.entries import Effect, Entry, Event, Logged
from woundmark.campaign.playing import act
from woundmark.campaign.records import ABSENT, COUNTDOWNS, FEAR, SCENE, Changes, Draft, Latest, Records
from woundmark.campaign.state import State
from woundmark.campaign.store import Store
from woundmark.campaign.tray import SameDice
from woundmark.errors import NotAllowed, StorageError, WoundmarkError
from woundmark.rules import Action, Creature
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.model.steps import step
from woundmark.text import matches

AMENDED = "amended"  # the record of the action that was last amended when it was no longer the latest
Past = Callable[[int], list[Logged]]  # the live entries from that one until the one that is being run


def run(command: Change, state: State, entry: Entry, past: Past | None) -> Logged:
    """`entry`, filled with what the command does. Only with a `past` can it amend."""
    if past:
        state.amend = partial(_amend, past)
    command.apply(state)
    (dice := state.dice).finish()
    changes = state.draft.changes()
    effect = Effect(
        raw(command),
        changes,
        reads=tuple(sorted((state.reads | changes.keys()) - {FEAR})),
        ids=state.ids,
        aimed=tuple(state.aimed),
        dice=tuple(dice.rolled),
        aside=tuple(dice.aside),
        typed=dice.typed,
        answers=state.answers,
        amends=state.amends,
    )
    return Logged(replace(entry, events=tuple(state.events), results=state.results), effect)


class Replay:
    """The way forward again from before `entries`, which are the latest ones in `records`."""

    def __init__(self, store: Store, records: Records, entries: list[Logged], past: Past | None = None) -> None:
        """`past` gives the entries before those."""
        self.store, self.now = store, Draft(records)
        for logged in reversed(entries):
            self.now.apply(logged.effect.changes, back=True)
        self.reads: set[str] = set()  # of those that were run again
        self._then = Draft(records, self.now.values)  # the records as each entry found them
        self._dirty: set[str] = set()  # where those two differ
        self._far_reaching: set[str] = set()  # those of them that can matter to an entry which never read them
        self._past = past
        self._kept: list[Logged] = []
        self._rewritten: dict[int, Entry] = {}
        self._last_revised = 0
        self._fallen = Counter[int]()  # the Minions that each blow has carried on to since

    def skip(self, logged: Logged, instead: Changes | None = None) -> None:
        self._advance(logged.effect.changes, instead or {})
        self._last_revised = logged.entry.id

    def follow(self, logged: Logged) -> tuple[Logged, bool]:
        """The entry as it now goes, and whether it had to be run again. If it cannot happen, this raises why."""
        entry, effect = logged.entry, logged.effect
        stale = {key for key in effect.reads if self._differs(key)}
        if self._far_reaching and not effect.format_1 and any(key.startswith(SCENE) for key in effect.reads):
            stale.add(SCENE)
        if entry.part_of in self._rewritten or 0 < effect.amends <= self._last_revised:
            stale.add("")
        if COUNTDOWNS in stale and self._moves_nothing(logged):
            again = Logged(entry, replace(effect, changes={}))
        else:
            again = self._again(logged) if stale else self._as_it_was(logged)
        self._advance(effect.changes, again.effect.changes)
        self._kept.append(again)
        if again != logged:
            self._rewritten[entry.id], self._last_revised = again.entry, entry.id
        return again, bool(stale)

    def _moves_nothing(self, logged: Logged) -> bool:
        """Whether it is the GM's word on a countdown that is now gone, or a tick of one that is already at 0."""
        command = command_of(self.store, logged.effect)
        if not isinstance(command, Countdown) or command.action == "add":
            return False
        then, now = (State(self.store, records).peek().countdowns for records in (self._then, self.now))
        moved = {(each.name, each.owner) for each in then if matches(command.name, [each.name])}
        left = [each.left for each in now if (each.name, each.owner) in moved]
        return bool(moved) and (not left or (command.action == "tick" and not any(left)))

    def _differs(self, key: str) -> bool:
        return any(each.startswith(key) for each in self._dirty) if key.endswith("/") else key in self._dirty

    def _advance(self, then: Changes, now: Changes) -> None:
        self._then.apply(then)
        self.now.apply(now)
        for key in then.keys() | now.keys():
            (self._dirty.discard if self._then.get(key) == self.now.get(key) else self._dirty.add)(key)
            self._far_reaching.discard(key)
            if key in self._dirty and key.startswith(SCENE) and self._reaches_far(key):
                self._far_reaching.add(key)

    def _reaches_far(self, key: str) -> bool:
        """Whether a creature now has offers to lose, reacts to others, or stands where it did not."""
        if self.now.get(key) == ABSENT:
            return False
        if self._then.get(key) == ABSENT:
            return True
        then, now = (self.store.decode(records.get(key), Creature) for records in (self._then, self.now))
        if (then.status, then.benched, then.hidden) != (now.status, now.benched, now.hidden):
            return True
        kit = Fighter(State(self.store, self.now).rules, now).kit
        return bool(now.offers or kit.eyes or kit.aids)

    def _as_it_was(self, logged: Logged) -> Logged:
        # Until it first changes, Fear depends on who is in the scene.
        if self._dirty and tallies.tells_of_fear(logged) and (FEAR in self._dirty or self.now.get(FEAR) == ABSENT):
            return tallies.with_fear_added_up(logged, State(self.store, self.now))
        return logged

    def _again(self, logged: Logged) -> Logged:
        entry, effect, draft = logged.entry, logged.effect, self.now
        if effect.format_1:
            raise NotAllowed("An earlier woundmark made it, so it cannot be run again.")

        def over(records: Draft) -> State:
            state = State(self.store, records, entry=entry.id, dice=SameDice(effect))
            state.ids, state.answers = dict(effect.ids), effect.answers
            return state

        command = command_of(self.store, effect)
        again = run(command, over(draft), entry, self._since if self._past and effect.amends else None)
        if again.effect.amends != effect.amends:
            raise NotAllowed(f"It would no longer amend entry {effect.amends}.")
        if len(again.effect.dice) < len(effect.dice) and not tallies.lacks_only_restarts(again.entry, entry):
            raise NotAllowed("It would roll fewer dice than it did then.")
        meanings.check_same(command, over(self._then), over(draft))
        if again.effect.aimed != effect.aimed:
            new, old = (_named(aimed.aimed, over(at)) for aimed, at in ((again.effect, draft), (effect, self._then)))
            raise NotAllowed(f"It would act on {new} in place of {old}.")
        if isinstance(command, Mark) and (blow := self._rewritten.get(entry.part_of or 0)):
            minions.check_falls(over(draft), command.name, blow, self._fallen[blow.id])
            self._fallen[blow.id] += 1
        self.reads.update(again.effect.reads)
        return again

    def _since(self, id: int) -> list[Logged]:
        assert self._past
        return [*self._past(id), *(logged for logged in self._kept if logged.entry.id >= id)]


def _amend(past: Past, state: State, action: Action) -> None:
    """Play an action again as it is now told, then all that came after it, and keep the difference."""
    entries = _since_any_amended(past, state.amends)
    actions = _as_amended(state, entries) | {state.amends: action}
    fear = state.rules.fear(state.peek())
    replay = Replay(state.store, state.draft, entries)
    events = [Event((step("amended", entry=state.amends),))]
    for logged in entries:
        if (id := logged.entry.id) not in actions:
            told = _after_amending(replay, logged)
            events += told if id > state.amends else []
            continue
        # Another action that was amended has all its dice already.
        dice = state.dice if id == state.amends else SameDice(Effect(logged.effect.command))
        again = State(state.store, replay.now, entry=id, dice=dice)
        again.ids = dict(logged.effect.ids)
        act(again, actions[id])
        if id == state.amends:
            events, state.results, amended = events + again.events, again.results, again.latest
        replay.skip(logged, again.draft.changes())
        state.reads |= again.reads | {*logged.effect.reads}
    state.draft.values |= replay.now.values
    state.reads |= replay.reads
    if state.latest.entry != state.amends:
        state.write(AMENDED, amended)
    state.events += tallies.without_fear(events)  # only the difference in Fear is this entry's
    if (now := state.rules.fear(state.peek())) is not None and fear is not None and now != fear:
        state.say(step("fear", change=now - fear, fear=now))


def _since_any_amended(past: Past, id: int) -> list[Logged]:
    """The entries from that one on, and from further back if one of them amends an action before it."""
    entries = past(id)
    earliest = min(logged.effect.amends or id for logged in entries)
    return entries if earliest >= id else _since_any_amended(past, earliest)


def _as_amended(state: State, entries: list[Logged]) -> dict[int, Action]:
    """Each action that these entries amend, as the last of its amendments left it."""
    actions: dict[int, Action] = {}
    then = State(state.store, state.draft)
    for logged in reversed(entries):
        for kept in (then.latest, then.read(AMENDED, Latest)) if logged.effect.amends else ():
            if kept.action and kept.entry == logged.effect.amends:
                actions.setdefault(kept.entry, kept.action)
        then.draft.apply(logged.effect.changes, back=True)
    return actions


def _after_amending(replay: Replay, logged: Logged) -> list[Event]:
    entry, effect = logged.entry, logged.effect
    if effect.amends:  # the action holds that already
        replay.skip(logged)
        return []
    try:
        again, ran = replay.follow(logged)
    except StorageError:
        raise
    except WoundmarkError as error:
        if not (effect.answers or isinstance(command_of(replay.store, effect), Dismiss)):
            raise NotAllowed(f"Entry {entry.id} could then not happen. {error} Undo that entry first.") from None
        replay.skip(logged)
        return [Event((step("dropped", entry=entry.id),))]
    if _changes_offers(effect) > _changes_offers(again.effect) and isinstance(command_of(replay.store, effect), Use):
        raise NotAllowed(f"Entry {entry.id} took an offer that would then not be made. Undo that entry first.")
    return list(again.entry.events) if ran and (effect.answers or again.entry.events != entry.events) else []


def _changes_offers(effect: Effect) -> bool:
    return not effect.answers and any("offers" in patch for patch in effect.changes.values())


def _named(aimed: tuple[str, ...], state: State) -> str:
    names = {f"#{id}": name for id, name in state.names().items()}
    return ", ".join(names.get(each, each) for each in aimed) or "nothing"


def command_of(store: Store, effect: Effect) -> Change:
    return store.decode(bytes(effect.command), cast(type[Change], AnyChange))


def raw(command: object) -> Raw:
    return Raw(msgspec.json.encode(command))
