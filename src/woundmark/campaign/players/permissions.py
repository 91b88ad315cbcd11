"""What a player may do. The GM may do everything."""

from typing import TypeVar

from msgspec.structs import replace

from woundmark.campaign import commands
from woundmark.campaign.commands.upkeep import MORE
from woundmark.campaign.companions import companion_of
from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, Forbidden
from woundmark.rules import Creature, Pick, Sheet
from woundmark.rules.model.parts import Part
from woundmark.rules.model.values import Value
from woundmark.rules.sheets.abilities import places_of
from woundmark.rules.sheets.companions import abilities_for, option_named
from woundmark.rules.table import SIDES
from woundmark.text import find, fold, listed, matches, quoted

Move = TypeVar("Move", commands.Attack, commands.Use)

ONLY_THE_GM = "Only the GM can do that."
_GM_FIELDS = (
    "seed", "anyway", "library", "overflow", "also_half", "by", "group", "fear_die", "spotlight", "totals", "cascade"
)  # fmt: skip
_GM_FIELDS_OF_A_MOVE = ("passed", "failed", "direct", "lose_slot", "no_evasion")  # a hit on themselves may have them


class Player(Value, frozen=True):
    character: int | None = None  # the id of the one that they picked

    def __post_init__(self) -> None:
        if not isinstance(self.character, int | None):
            raise BadInput("Give a player their character's id, as in Player(campaign.creature(name).id).")


def permitted(command: commands.Command, player: Player, state: State) -> commands.Command:
    """The command, tied to the player's own character. One that is not theirs to send is `Forbidden`.

    Only its id or whole name will do, and anyone else is sought only among those in sight, so a refusal gives away
    nobody who is hidden.
    """
    character = _character_of(player, state)
    _refuse_fields(command, *_GM_FIELDS)
    if isinstance(command, commands.Undo):
        return command  # `players.undo` judges it
    return _Permissions(character, state).check(command)


def check_own(name: str, player: Player, state: State) -> None:
    """Refuses any creature but their character and its companion."""
    _Permissions(_character_of(player, state), state).own(name)


def _character_of(player: Player, state: State) -> Creature:
    if player.character is None:
        raise Forbidden("Pick your character first.")
    character = state.creature(f"#{player.character}")
    if not character.is_character:
        raise Forbidden(ONLY_THE_GM)
    return character


def _refuse_fields(command: commands.Command, *fields: str) -> None:
    values = {field: getattr(command, field, None) for field in fields}
    given = [field for field, value in values.items() if value is not False and value not in (None, ())]  # a 0 is given
    if given:
        raise Forbidden(f"Only the GM can give {listed(map(quoted, given))}.")


class _Permissions:
    def __init__(self, character: Creature, state: State) -> None:
        self.character = character
        self.state = state
        self.companion = companion_of(character, state.creatures())  # theirs to run too
        self.in_sight = {each.ref: each for each in state.creatures() if not each.is_secret}

    def check(self, command: commands.Command) -> commands.Command:
        if isinstance(command, commands.Hit | commands.Condition | commands.Mark | commands.Heal):
            _refuse_fields(command, "also")
        match command:
            case commands.Attack():
                return self._attack(command)
            case commands.Use():
                return self._use(command)
            case commands.Check():
                helpers = tuple(map(self._ally, command.helpers))
                return replace(command, names=tuple(map(self.own, command.names)), helpers=helpers)
            case commands.Rest() if fold(command.kind) == MORE:
                return replace(command, moves=tuple(map(self._rest_move, command.moves)))
            case commands.Hit():
                name = self.own(command.name)
                passed, failed = tuple(map(self.own, command.passed)), tuple(map(self.own, command.failed))
                return replace(command, name=name, passed=passed, failed=failed)
            case commands.Death():
                name = self.own(command.name)
                return replace(command, name=name, target=None if command.target is None else self._foe(command.target))
            case commands.Feature():
                return self._feature(command)
            case commands.Condition():
                return self._condition(command)
            case commands.Edit() if replace(command.sheet, auto=None) == Sheet():
                return replace(command, name=self.own(command.name))
            case commands.Choose() | commands.Dismiss() | commands.Hope() | commands.Mark() | commands.Heal():
                return replace(command, name=self.own(command.name))
        raise Forbidden(ONLY_THE_GM)

    # Attacks and abilities.

    def _attack(self, command: commands.Attack) -> commands.Attack:
        self._check_attacks_allowed()
        target = self._target(command.target) if command.target else ""
        command = replace(command, attacker=self.own(command.attacker), target=target)
        return self._with_others(command, may_answer=False)

    def _use(self, command: commands.Use) -> commands.Use:
        command = replace(command, name=self.own(command.name), targets=tuple(map(self._target, command.targets)))
        targets = [*command.targets, *map(self._target, command.also)]
        at_foes = any(self._is_foe(target) for target in targets)
        parts = [
            part
            for part in self._parts_of(self.in_sight[command.name], command.ability)
            if part.kind in ("action", "reaction")
        ]
        actions = [part for part in parts if part.kind == "action"]
        if any(at_foes or part.is_attack or part.damage for part in actions):
            self._check_attacks_allowed()
        harms = at_foes or any(part.damage for part in parts)
        return self._with_others(command, may_answer=not harms)

    def _with_others(self, command: Move, *, may_answer: bool) -> Move:
        """With its further targets and its helpers. A foe's answer and its reaction roll are the GM's to give."""
        _refuse_fields(command, *_GM_FIELDS_OF_A_MOVE)
        if not may_answer:
            _refuse_fields(command, "slots", "use")
        also = tuple(map(self._target, command.also))
        helpers = tuple(map(self._ally, command.helpers))
        partner = None if command.tag_team is None else self._ally(command.tag_team)
        return replace(command, also=also, helpers=helpers, tag_team=partner)

    def _check_attacks_allowed(self) -> None:
        if not self.state.settings.players_attack:
            raise Forbidden("At this table the GM enters the attacks.")

    def _parts_of(self, user: Creature, ability: str) -> list[Part]:
        """Of each ability that the name matches. If it matches none, any may be meant."""
        held = held_by(user)
        if self.companion and user is not self.companion:  # its attacks can be made under the ranger's name
            held += [replace(each, name=f"{self.companion.name} {each.name}") for each in self.companion.attacks]
        places = matches(ability, [each.name for each in held])
        meant = [held[place] for place in places] if places else held
        return [part for each in meant for part in each.parts]

    # Their own sheet.

    def _feature(self, command: commands.Feature) -> commands.Feature:
        """A player adds options by name. What was typed is the GM's to write, to replace and to remove."""
        if command.action in ("reword", "confirm"):
            raise Forbidden("Only the GM can reword or confirm a feature.")
        name = self.own(command.name)
        owner, rules = self.in_sight[name], self.state.rules
        if command.action in ("add", "remove") and (owner.waiting or self.character.waiting):
            raise Forbidden("Answer the waiting hit first, or ask the GM to change your features.")
        lost = []
        if command.action == "add":
            if _is_typed(command.feature):
                raise Forbidden("Only the GM can type an ability. Add a card, a feature or an item by its name.")
            if self.companion and (option := option_named(rules, command.feature)):
                owner = self.character if option.is_the_rangers else self.companion
            added = {fold(ability.name) for ability in abilities_for(rules, owner, command.feature)}
            lost = [ability for ability in owner.abilities if fold(ability.name) in added]
        elif command.action == "remove":
            lost = [owner.abilities[place] for place in places_of(owner, command.feature)]
        for ability in lost:
            if ability.is_the_gms and ability.origin != "standard":
                raise Forbidden(f"The GM typed {ability.name}, and only the GM can change it.")
        return replace(command, name=name)

    def _condition(self, command: commands.Condition) -> commands.Condition:
        name = self.own(command.name)
        if command.action == "add" and _is_typed(command.condition):
            raise Forbidden("Only the GM can type what a condition does. Give its name alone.")
        return replace(command, name=name)

    def _rest_move(self, pick: Pick) -> Pick:
        return Pick(self.own(pick.name), pick.move, self._ally(pick.ally) if pick.ally else pick.ally)

    # Names, as ids.

    def own(self, name: str) -> str:
        own = [each for each in (self.character, self.companion) if each]
        for creature in own:
            if fold(name) in (creature.ref, fold(creature.name)):
                return creature.ref
        raise Forbidden(f"You can change only {listed(each.name for each in own)}.")

    def _target(self, name: str) -> str:
        """Anyone in sight, or a whole side."""
        if fold(name) in SIDES and all(fold(each.name) != fold(name) for each in self.in_sight.values()):
            if not self.state.is_side(name):  # someone unseen has that name
                raise Forbidden("Name each target.")
            return name
        return _find_among(name, self.in_sight, "creature in sight called")

    def _ally(self, name: str) -> str:
        return _find_among(name, {ref: each for ref, each in self.in_sight.items() if not each.adversary}, "character")

    def _foe(self, name: str) -> str:
        foes = {ref: each for ref, each in self.in_sight.items() if each.adversary}
        return _find_among(name, foes, "foe in sight called")

    def _is_foe(self, target: str) -> bool:
        return self.in_sight[target].adversary if target in self.in_sight else SIDES[fold(target)]


def _find_among(name: str, creatures: dict[str, Creature], what: str) -> str:
    if name in creatures:
        return name
    return list(creatures)[find(name, [each.name for each in creatures.values()], what)]


def _is_typed(text: str) -> bool:
    from woundmark.rules.notation import split_name

    name, _ = split_name(text)
    return name is not None
