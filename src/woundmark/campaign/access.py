"""What a player may do. The GM may do everything."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from woundmark.campaign import commands as c
from woundmark.campaign.commands.upkeep import MORE
from woundmark.campaign.entries import Logged
from woundmark.campaign.history import Undoing
from woundmark.campaign.records import COUNTDOWNS, DOWNTIME, FEAR, LATEST, SCENE, scene_key
from woundmark.campaign.state import State, held_by
from woundmark.campaign.store import Store
from woundmark.errors import BadInput, Forbidden, NotAllowed
from woundmark.rules import Creature, Pick, Sheet
from woundmark.rules.combat.cast import SIDES
from woundmark.rules.model.parts import Part
from woundmark.rules.model.values import Value
from woundmark.rules.sheets.learning import places_of
from woundmark.rules.sheets.presets import abilities_of
from woundmark.text import find, fold, matches

_OWN_SHEET = (c.Choose, c.Condition, c.Death, c.Dismiss, c.Edit, c.Feature, c.Heal, c.Hit, c.Hope, c.Mark)
_GM_ONLY = ("seed", "anyway", "library", "overflow", "also_half", "by", "group", "fear_die")
_ASK_THE_GM = "That cannot be done now. Ask the GM."
_ONLY_THE_GM = "Only the GM can do that."


class Player(Value, frozen=True):
    character: int | None = None  # the id of the one that they picked

    def __post_init__(self) -> None:
        if not isinstance(self.character, int | None):
            raise BadInput("Give a player their character's id, as in Player(campaign.creature(name).id).")


def own_command(command: c.Command, player: Player, state: State) -> c.Command:
    """The command, tied to the player's own character.

    Only its id or whole name will do, and anyone else is sought only among those in sight, so a refusal gives away
    nobody who is hidden.
    """
    if player.character is None:
        raise Forbidden("Pick your character first.")
    if (own := state.creature(f"#{player.character}")).adversary:
        raise Forbidden(_ONLY_THE_GM)
    if isinstance(command, c.Undo) and command.entry and not command.cascade:
        return command
    if any(
        getattr(command, field, None) not in (None, ()) and getattr(command, field) is not False for field in _GM_ONLY
    ):
        raise Forbidden(_ONLY_THE_GM)
    seat = _Seat(own, state)
    match command:
        case c.Attack():
            seat.check_attacks_allowed()
            return seat.deed(command, attacker=seat.own_name(command.attacker), target=seat.in_sight(command.target))
        case c.Use():
            return seat.use(command)
        case c.Check():
            helpers = tuple(map(seat.ally, command.helpers))
            return replace(command, names=tuple(map(seat.own_name, command.names)), helpers=helpers)
        case c.Rest() if fold(command.kind) == MORE:
            moves = [Pick(seat.own_name(m.name), m.move, m.ally and seat.ally(m.ally)) for m in command.moves]
            return replace(command, moves=tuple(moves))
    if isinstance(command, _OWN_SHEET):
        return seat.on_own_sheet(command)
    raise Forbidden(_ONLY_THE_GM)


class _Seat:
    def __init__(self, own: Creature, state: State) -> None:
        self.own, self.state = own, state
        self.seen = {f"#{each.id}": each for each in state.creatures() if not each.is_secret}

    def own_name(self, name: str) -> str:
        if fold(name) not in (f"#{self.own.id}", fold(self.own.name)):
            raise Forbidden(f"You can change only {self.own.name}.")
        return f"#{self.own.id}"

    def in_sight(self, name: str) -> str:
        if fold(name) in SIDES and all(fold(each.name) != fold(name) for each in self.seen.values()):
            if not self.state.is_side(name):  # someone unseen has that name
                raise Forbidden("Name each target.")
            return name
        return self._among(name, self.seen, "creature in sight called")

    def ally(self, name: str) -> str:
        return self._among(name, {id: each for id, each in self.seen.items() if not each.adversary}, "character")

    def check_attacks_allowed(self) -> None:
        if not self.state.settings.players_attack:
            raise Forbidden("At this table the GM enters the attacks.")

    def deed(self, command: c.Attack | c.Use, *, defends: bool = False, **named: Any) -> c.Command:
        """A foe's answer and its reaction roll are the GM's to give."""
        if command.passed or command.failed or (not defends and (command.slots is not None or command.use)):
            raise Forbidden(_ONLY_THE_GM)
        also, helpers = tuple(map(self.in_sight, command.also)), tuple(map(self.ally, command.helpers))
        partner = None if command.tag_team is None else self.ally(command.tag_team)
        return replace(command, also=also, helpers=helpers, tag_team=partner, **named)

    def use(self, command: c.Use) -> c.Command:
        name, targets = self.own_name(command.name), tuple(map(self.in_sight, command.targets))
        aimed = [*targets, *map(self.in_sight, command.also)]
        at_foes = any(self.seen[each].adversary if each in self.seen else SIDES[fold(each)] for each in aimed)
        parts = self._parts(command.ability)
        deeds = [part for part in parts if part.kind in ("action", "reaction")]
        if any(part.kind == "action" and (at_foes or part.is_attack or part.damage) for part in deeds):
            self.check_attacks_allowed()
        defends = not at_foes and not any(part.damage for part in deeds)
        return self.deed(command, defends=defends, name=name, targets=targets)

    def on_own_sheet(self, command: Any) -> c.Command:
        if getattr(command, "also", ()) or (
            isinstance(command, c.Edit) and replace(command.sheet, auto=None) != Sheet()
        ):
            raise Forbidden(_ONLY_THE_GM)
        if isinstance(command, c.Feature) and command.action in ("add", "remove") and self.own.waiting:
            raise Forbidden("Answer the waiting hit first, or ask the GM to change your features.")
        named: dict[str, Any] = {"name": self.own_name(command.name)}
        if isinstance(command, c.Feature):
            self._check_feature(command)
        if isinstance(command, c.Condition) and command.action == "add" and _is_typed(command.condition):
            raise Forbidden("Only the GM can type what a condition does. Give its name alone.")
        if isinstance(command, c.Hit):
            named |= {field: tuple(map(self.own_name, getattr(command, field))) for field in ("passed", "failed")}
        if isinstance(command, c.Death) and command.target is not None:
            foes = {id: each for id, each in self.seen.items() if each.adversary}
            named["target"] = self._among(command.target, foes, "foe in sight called")
        own: c.Command = replace(command, **named)
        return own

    def _check_feature(self, command: c.Feature) -> None:
        """A player adds options by name. What was typed is the GM's to write, to replace and to remove."""
        if command.action == "add":
            if _is_typed(command.feature):
                raise Forbidden("Only the GM can type an ability. Add a card, a feature or an item by its name.")
            names = {fold(ability.name) for ability in abilities_of(self.state.rules, command.feature)}
            lost = [ability for ability in self.own.abilities if fold(ability.name) in names]
        elif command.action == "remove":
            lost = [self.own.abilities[place] for place in places_of(self.own, command.feature)]
        else:
            return
        for ability in lost:
            if ability.corrected and ability.origin != "standard":
                raise Forbidden(f"The GM typed {ability.name}, and only the GM can change it.")

    def _parts(self, ability: str) -> list[Part]:
        held = held_by(self.own)
        found = matches(ability, [each.name for each in held]) or range(len(held))
        return [part for place in found for part in held[place].parts]

    def _among(self, name: str, known: dict[str, Creature], what: str) -> str:
        return name if name in known else list(known)[find(name, [each.name for each in known.values()], what)]


def _is_typed(text: str) -> bool:
    from woundmark.rules.notation import split_name

    name, _ = split_name(text)
    return name is not None


@contextmanager
def discreetly(state: State) -> Iterator[None]:
    """A refusal that names an unseen creature, a foe's ability or an entry reaches the player without its reason."""
    try:
        yield
    except (BadInput, NotAllowed) as error:
        scene = state.creatures()
        known = {each.name for each in scene if not each.is_secret}
        known |= {a.name for each in scene if not each.adversary for a in held_by(each)}
        secret = {each.name for each in (*scene, *state.library()) if each.adversary}
        secret |= {a.name for each in scene if each.adversary for a in each.abilities if a.name != "Attack"}
        message = str(error)
        if re.search(r"\b[Ee]ntry \d", message):
            raise NotAllowed(_ASK_THE_GM) from None
        for name in sorted(known | secret, key=len, reverse=True):  # "Rat" is no secret in "Rat 2"
            if name in message and (found := re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", message))[1]:
                if name not in known:
                    raise NotAllowed(_ASK_THE_GM) from None
                message = found[0]
        raise


def own_undo(store: Store, command: c.Undo, player: Player) -> Undoing:
    """A player may take back their own entry, while nothing else has come of it."""
    entry = store.entry(min(max(command.entry or 0, 0), store.latest()))
    if not (
        entry
        and player.character
        and (entry.id, entry.actor, entry.kind) == (command.entry, player.character, "change")
    ):
        raise Forbidden("You can take back only what you did yourself.")
    _check_no_roll(Logged(entry, store.effect(entry.id)))
    undoing = None
    with suppress(BadInput, NotAllowed):  # its message may quote entries that are not for players
        undoing = Undoing(store, command, answers_by=player.character)
    if undoing and not undoing.reaches_others:
        for logged in undoing.taken.values():
            _check_no_roll(logged)
        own = (scene_key(player.character), LATEST, DOWNTIME, FEAR, COUNTDOWNS)
        if all(
            key in own or (key.startswith(SCENE) and set(patch) == {"offers"}) for key, patch in undoing.changes.items()
        ):
            return undoing
    raise Forbidden("Too much has come of it. Ask the GM to take it back.")


def _check_no_roll(logged: Logged) -> None:
    entry, effect = logged.entry, logged.effect
    dies = any(told.kind == "death_move" for event in entry.events for told in event.steps)
    if effect.dice or effect.aside or dies or (entry.results and not effect.amends):
        raise Forbidden("Only the GM can take back a roll or a death move.")
