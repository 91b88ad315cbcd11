"""Going through the log again, on records that have come to differ.

Live entries always chain: each one's `before` is the `after` of the last that touched the same field.
"""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from woundmark.campaign import minions
from woundmark.campaign.commands import Countdown, Mark
from woundmark.campaign.dice import ReplayedDice
from woundmark.campaign.drafts import Changes, Draft, Records
from woundmark.campaign.entries import Entry, StoredEntry, steps_of
from woundmark.campaign.history import fear, names
from woundmark.campaign.history.running import command_of, run
from woundmark.campaign.records import ABSENT, COUNTDOWNS, FEAR, SCENE
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.errors import NotAllowed
from woundmark.rules import Action, Creature, Step
from woundmark.rules.engine import Fighter
from woundmark.text import matches

_FACTS_OF_A_ROLL = ("roll", "faces", "face", "dice")


class Replay:
    """Rewind to before `entries`, which are the latest ones in `records`. Then `follow` or `skip` each in turn.

    Without `amend`, an amendment that has to be run again cannot happen.
    """

    def __init__(
        self,
        store: Store,
        records: Records,
        entries: list[StoredEntry],
        amend: Callable[[State, Action], None] | None = None,
    ) -> None:
        self.store = store
        self.now = Draft(records)  # the records as they go this time
        for stored in reversed(entries):
            self.now.revert(stored.effect.changes)
        self.followed: list[StoredEntry] = []  # as they go this time
        self.reads: set[str] = set()  # of those that were run again
        self._then = Draft(records, self.now.values)  # the records as each entry found them
        self._different: set[str] = set()  # where `now` and `_then` differ
        self._far_reaching: set[str] = set()  # those of them that can matter to an entry which never read them
        self._amend = amend
        self._rewritten: dict[int, Entry] = {}
        self._last_revised = 0  # the latest entry that was skipped or rewritten
        self._fallen = Counter[int]()  # the Minions that each blow has carried on to since

    def skip(self, stored: StoredEntry, instead: Changes | None = None) -> None:
        self._advance(stored.effect.changes, instead or {})
        self._last_revised = stored.entry.id

    def follow(self, stored: StoredEntry) -> tuple[StoredEntry, bool]:
        """The entry as it now goes, and whether it had to be run again. If it cannot happen, this raises why."""
        is_stale = self._is_stale(stored)
        if not is_stale:
            again = self._with_fear_in_step(stored)
        elif self._is_idle_countdown_command(stored):
            again = StoredEntry(stored.entry, replace(stored.effect, changes={}))
        else:
            again = self._run_again(stored)
        self._advance(stored.effect.changes, again.effect.changes)
        self.followed.append(again)
        if again != stored:
            self._rewritten[again.entry.id] = again.entry
            self._last_revised = again.entry.id
        return again, is_stale

    # Which entries have to be run again.

    def _is_stale(self, stored: StoredEntry) -> bool:
        """Whether anything that it depends on is not as it was."""
        effect = stored.effect
        if any(self._differs(key) for key in effect.reads):
            return True
        if self._far_reaching and not effect.format_1 and any(key.startswith(SCENE) for key in effect.reads):
            return True
        return stored.entry.part_of in self._rewritten or 0 < effect.amends <= self._last_revised

    def _differs(self, key: str) -> bool:
        if key.endswith("/"):
            return any(each.startswith(key) for each in self._different)
        return key in self._different

    def _advance(self, then: Changes, now: Changes) -> None:
        self._then.apply(then)
        self.now.apply(now)
        for key in then.keys() | now.keys():
            self._different.discard(key)
            self._far_reaching.discard(key)
            if self._then.get(key) != self.now.get(key):
                self._different.add(key)
                if key.startswith(SCENE) and self._reaches_far(key):
                    self._far_reaching.add(key)

    def _reaches_far(self, key: str) -> bool:
        """Whether a creature now has offers to lose, reacts to others, or stands where it did not."""
        if self.now.get(key) == ABSENT:
            return False
        if self._then.get(key) == ABSENT:
            return True
        then = self.store.decode(self._then.get(key), Creature)
        now = self.store.decode(self.now.get(key), Creature)
        if (then.status, then.benched, then.hidden) != (now.status, now.benched, now.hidden):
            return True
        moveset = Fighter(State(self.store, self.now).rules, now).moveset
        return bool(now.offers or moveset.reactions_to_others or moveset.aids)

    # How an entry goes this time.

    def _with_fear_in_step(self, stored: StoredEntry) -> StoredEntry:
        if not (self._different and fear.is_changed_by(stored)):
            return stored
        # Until it first changes, Fear depends on who is in the scene.
        if FEAR in self._different or self.now.get(FEAR) == ABSENT:
            return fear.added_up_again(stored, State(self.store, self.now))
        return stored

    def _is_idle_countdown_command(self, stored: StoredEntry) -> bool:
        """Whether it is the GM's word on a countdown that is now gone, or a tick of one that is already at 0."""
        if COUNTDOWNS not in stored.effect.reads or not self._differs(COUNTDOWNS):
            return False
        command = command_of(self.store, stored.effect)
        if not isinstance(command, Countdown) or command.action == "add":
            return False
        then = State(self.store, self._then).peek().countdowns
        now = State(self.store, self.now).peek().countdowns
        meant = {(each.name, each.owner) for each in then if matches(command.name, [each.name])}
        left = [each.left for each in now if (each.name, each.owner) in meant]
        return bool(meant) and (not left or (command.action == "tick" and not any(left)))

    def _run_again(self, stored: StoredEntry) -> StoredEntry:
        """With the same dice and on the same things, or else it is refused."""
        entry, effect = stored.entry, stored.effect
        if effect.format_1:
            raise NotAllowed("An earlier woundmark made it, so it cannot be run again.")
        command = command_of(self.store, effect)
        state = self._state_for(stored, self.now)
        state.dice = dice = ReplayedDice(effect)
        if self._amend and effect.amends:
            state.amend = self._amend
        again = run(command, state, entry)

        if again.effect.amends != effect.amends:
            raise NotAllowed(f"It would no longer amend entry {effect.amends}.")
        if dice.has_unnamed_dice_left and not _lacks_only_restarts(again.entry, entry):
            raise NotAllowed("It would roll fewer dice than it did then.")
        then, now = self._state_for(stored, self._then), self._state_for(stored, self.now)
        names.check_same_meaning(command, then, now)
        names.check_same_aim(effect.aimed, again.effect.aimed, then, now)
        blow = self._rewritten.get(entry.part_of or 0)
        if blow and isinstance(command, Mark):
            minions.check_falls(now, command.name, blow, self._fallen[blow.id])
            self._fallen[blow.id] += 1
        self.reads.update(again.effect.reads)
        return again

    def _state_for(self, stored: StoredEntry, records: Draft) -> State:
        state = State(self.store, records, entry=stored.entry.id)
        state.ids = dict(stored.effect.ids)
        state.answers = stored.effect.answers
        return state


def _lacks_only_restarts(new: Entry, old: Entry) -> bool:
    """Whether an entry that was run again made the same rolls, but for the last ones that started a loop again."""
    kept, rolls = _rolls(new), _rolls(old)
    countdowns = {told.facts["countdown"] for told in steps_of(old.events) if told.kind == "countdown"}
    lacking = rolls[len(kept) :]
    are_restarts = all(told.kind == "rolled" and told.facts["feature"] in countdowns for told in lacking)
    return bool(lacking) and are_restarts and rolls[: len(kept)] == kept


def _rolls(entry: Entry) -> list[Step]:
    return [told for told in steps_of(entry.events) if any(fact in told.facts for fact in _FACTS_OF_A_ROLL)]
