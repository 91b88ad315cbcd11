"""One command's way into the log: checked, run and stored. The caller holds the transaction.

What only an undo, an amendment or a player needs is imported where it is used, so that `hit` starts fast.
"""

from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from woundmark.campaign import minions
from woundmark.campaign.commands import (
    Attack,
    ChangeCommand,
    Check,
    Choose,
    Command,
    Death,
    Mark,
    Redo,
    RollingCommand,
    Undo,
    Use,
)
from woundmark.campaign.dice import EntryDice
from woundmark.campaign.entries import Entry, StoredEntry
from woundmark.campaign.history.fear import without_fear
from woundmark.campaign.history.running import as_stored, run
from woundmark.campaign.needs import (
    AnyMove,
    MoveCommand,
    OwedCommand,
    check_faces,
    check_not_too_many,
    needs_in,
    needs_of_owed,
)
from woundmark.campaign.players import permissions
from woundmark.campaign.players.permissions import Player
from woundmark.campaign.playing import act_or_amend
from woundmark.campaign.records import scene_key
from woundmark.campaign.redaction import public_events
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.dice import Roller
from woundmark.errors import BadInput, Forbidden, NotAllowed, Stale
from woundmark.rules import Action, Needs


class Execution:
    """Commands from one sender: a player, or with none the GM."""

    def __init__(self, store: Store, player: Player | None, has_fixed_dice: bool = False) -> None:
        self.has_fixed_dice = has_fixed_dice  # those that nobody gave or seeded then follow from the entry's number
        self.store = store
        self.player = player
        self.actor = player.character if player else None

    def execute(self, command: Command, request: str | None, seen: int | None, part_of: int | None) -> Entry:
        """See `Campaign.execute`."""
        if request is not None:
            request = f"{self.actor or 'gm'}/{request}"
            if first := self.store.entry_for_request(request):
                self._check_same_command(command, first)
                return first
        command = self.permitted(command)
        if seen is not None:
            self._check_not_overtaken(command, seen)
        if part_of is not None:
            self._check_can_be_part(command, part_of)
        stored = self._run(command, self.store.next_entry(part_of, self.actor))
        self.store.append(stored, request, public=self._tells_players(stored.entry))
        return stored.entry

    def try_out(self, command: ChangeCommand, dice: EntryDice) -> Entry:
        """The entry that a permitted change would make, with nothing stored."""
        return self._run_change(command, self.store.next_entry(), dice).entry

    def needs(self, command: AnyMove) -> Needs:
        """Of a permitted move."""
        if isinstance(command, OwedCommand):
            with self._hiding_secrets():
                for_player = self.player is not None
                return needs_of_owed(State(self.store), command, self._rehearse_owed, for_player=for_player)
        return self.needs_of(command.action(State(self.store)))

    def needs_of(self, action: Action) -> Needs:
        with self._hiding_secrets():
            return needs_in(State(self.store), action, self._rehearse, for_player=self.player is not None)

    def _rehearse_owed(self, command: OwedCommand, dice: Roller) -> None:
        with self._hiding_secrets():
            command.apply(self._state_for(self.store.next_entry(), EntryDice(source=dice)))

    def _rehearse(self, action: Action, dice: Roller) -> None:
        state = self._state_for(self.store.next_entry(), EntryDice(source=dice))
        if self.player:
            self.permitted(_as_command(action))
        with self._hiding_secrets():
            act_or_amend(state, action)

    def permitted(self, command: Command) -> Command:
        if self.player is None:
            return command
        return permissions.permitted(command, self.player, State(self.store))

    def _tells_players(self, entry: Entry) -> bool:
        events = without_fear(entry.events) if State(self.store).settings.fear_hidden else entry.events
        return bool(self.player or public_events(events))

    def _run(self, command: Command, entry: Entry) -> StoredEntry:
        if isinstance(command, Undo | Redo):
            return self._undo_or_redo(command, entry)
        assert isinstance(command, ChangeCommand)
        faces, seed = (command.dice, command.seed) if isinstance(command, RollingCommand) else (None, None)
        if self.has_fixed_dice and (faces is None or isinstance(faces, dict)) and seed is None:
            seed = entry.id
        dice = EntryDice(faces, seed)
        if self.player:
            dice.only_for = {each.id for each in State(self.store).creatures() if not each.adversary}
        if dice.by_roll:
            self._check_faces(command, dice)
        elif self.player and dice.faces_left and isinstance(command, MoveCommand):
            check_not_too_many(dice.faces_left, self.needs(command))
        return self._run_change(command, entry, dice)

    def _undo_or_redo(self, command: Undo | Redo, entry: Entry) -> StoredEntry:
        from woundmark.campaign.history.undo import UndoPlan, redo
        from woundmark.campaign.players.undo import plan_own_undo

        if isinstance(command, Redo):
            return redo(self.store, command, entry)
        plan = plan_own_undo(self.store, command, self.player) if self.player else UndoPlan(self.store, command)
        return plan.carry_out(entry)

    def _amend(self, state: State, action: Action) -> None:
        from woundmark.campaign.history.amending import amend

        amend(partial(self.store.live_changes, before=state.entry), state, action)

    def _check_faces(self, command: ChangeCommand, dice: EntryDice) -> None:
        if not isinstance(command, AnyMove):
            raise BadInput("Only a move, a choice or a death move takes dice by each roll's key. List the faces.")
        found = self.needs(command)
        if found.is_legal and not found.missing:  # otherwise it is about to be refused for that
            check_faces(dice.by_roll, found.rolls)

    def _run_change(self, command: ChangeCommand, entry: Entry, dice: EntryDice) -> StoredEntry:
        with self._hiding_secrets():
            return run(command, self._state_for(entry, dice), entry)

    def _state_for(self, entry: Entry, dice: EntryDice) -> State:
        state = State(self.store, entry=entry.id, dice=dice)
        state.amend = self._amend
        return state

    def _hiding_secrets(self) -> AbstractContextManager[None]:
        if not self.player:
            return nullcontext()
        from woundmark.campaign.players.refusals import hiding_secrets

        return hiding_secrets(State(self.store))

    def _check_same_command(self, command: Command, first: Entry) -> None:
        sent_first = self.store.effect(first.id).command
        with suppress(BadInput, Forbidden):  # the first may have taken its target out of sight
            if sent_first != as_stored(self.permitted(command)):
                made = "an entry" if self.player else f"entry {first.id}"
                raise NotAllowed(f"That request id made {made}, with another command. Use a new one.")

    def _check_not_overtaken(self, command: Command, seen: int) -> None:
        if isinstance(command, Choose | Death):
            self._check_unchanged(command.name, seen)
        elif isinstance(command, Undo) and self.player:
            self._check_unchanged(f"#{self.actor}", seen)
        elif isinstance(command, Undo | Redo) and self.store.latest() != seen:
            raise Stale(f"The log has moved on to entry {self.store.latest()} since you last looked. Look again first.")

    def _check_unchanged(self, name: str, seen: int) -> None:
        creature = State(self.store).creature(name)
        changed_at = self.store.changed_at(scene_key(creature.id))
        if changed_at > seen:
            when = "" if self.player else f" in entry {changed_at},"
            raise Stale(f"{creature.name} changed{when} after you last looked. Look again first.")

    def _check_can_be_part(self, command: Command, id: int) -> None:
        whole = self.store.live_change(id)
        if self.player and not (whole and whole.actor == self.actor and isinstance(command, Choose)):
            raise Forbidden(permissions.ONLY_THE_GM)
        if not (whole and isinstance(command, Choose | Mark)):
            raise NotAllowed(f"That cannot be part of entry {id}. Look at the log again.")
        if isinstance(command, Mark):
            minions.check_falls(State(self.store), command.name, whole, minions.felled_by(self.store, whole))


def _as_command(action: Action) -> MoveCommand:
    """With as much of it as decides whether a player may send it."""
    actor = action.actor or ""
    if action.kind == "check":
        return Check(action.targets, 1)
    if action.kind == "attack":
        return Attack(actor, "", anyway=action.anyway)
    return Use(actor, action.ability or "", action.targets, anyway=action.anyway)
