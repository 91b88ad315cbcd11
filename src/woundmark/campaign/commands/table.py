"""Commands on what belongs to the whole table: Fear, countdowns, what players may do, and the rules."""

from typing import Literal

from msgspec.structs import replace

from woundmark.campaign.commands.base import ChangeCommand, RollingCommand
from woundmark.campaign.library import changes
from woundmark.campaign.playing import playing, put
from woundmark.campaign.records import ENCOUNTER, LIBRARY, SCENE
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Ruleset, Sheet
from woundmark.rules.games.house import dropped, read_house
from woundmark.rules.model.game import Massive
from woundmark.rules.model.parts import CountdownKind
from woundmark.rules.model.steps import step
from woundmark.rules.ruleset import house_rules
from woundmark.text import in_range, integer, listed
from woundmark.words.creatures import rules_summary, summary


class Fear(ChangeCommand, frozen=True):
    """Change the GM's Fear, or whether the players see it."""

    action: Literal["gain", "spend", "set", "hide", "reveal"]
    amount: int = 1

    def apply(self, state: State) -> None:
        if self.action in ("hide", "reveal"):
            self._show(state, self.action == "reveal")
            return
        with playing(state) as referee:
            if self.action == "set":
                referee.set_fear(self.amount)
            else:
                referee.change_fear(in_range(self.amount, "Fear", 1) * (1 if self.action == "gain" else -1))
        state.reads.clear()  # an undo adds it up again, and never runs it again

    def _show(self, state: State, shown: bool) -> None:
        if not state.rules.most_fear:
            raise NotAllowed(f"The {state.rules.game} game has no Fear.")
        state.settings = replace(state.settings, fear_hidden=not shown)
        state.say(step("fear_revealed" if shown else "fear_hidden"))


class Countdown(RollingCommand, frozen=True):
    """`amount` is where a new one starts, which can be dice; or how many ticks; or what to set it to."""

    action: Literal["add", "tick", "set", "remove", "hide", "reveal"]
    name: str
    amount: int | str | None = None
    loop: bool = False
    hidden: bool = False
    kind: CountdownKind = "standard"
    change: int = 0  # 1 for a loop that starts one higher each time, -1 for one lower

    def apply(self, state: State) -> None:
        if self.action != "add" and (self.loop or self.hidden or self.change or self.kind != "standard"):
            raise BadInput("What sort a countdown is, and whether it starts hidden, go with add.")
        with playing(state) as referee:
            if self.action == "add":
                if self.amount is None:
                    raise BadInput("Say what number the countdown starts from.", needs="amount")
                referee.add_countdown(
                    self.name, self.amount, loop=self.loop, hidden=self.hidden, kind=self.kind, change=self.change
                )
            elif self.action == "tick":
                referee.tick(self.name, 1 if self.amount is None else integer(str(self.amount), "The ticks"))
            elif self.action == "set":
                if self.amount is None:
                    raise BadInput("Say what number to set the countdown to.", needs="amount")
                referee.set_countdown(self.name, integer(str(self.amount), "A countdown"))
            elif self.action == "remove":
                referee.remove_countdown(self.name)
            else:
                referee.hide_countdown(self.name, self.action == "hide")


class Players(ChangeCommand, frozen=True):
    """Say whether players may make their own attacks."""

    attack: bool

    def apply(self, state: State) -> None:
        state.settings = replace(state.settings, players_attack=self.attack)
        state.say(step("players_attack", may="can" if self.attack else "cannot"))


class SetRules(ChangeCommand, frozen=True):
    """Change the rules to a game's, or to house rules given as TOML text. The game stays unless given."""

    game: str | None = None
    toml: str | None = None
    massive: Massive | None = None

    def apply(self, state: State) -> None:
        old = state.rules
        rules = self._rules(old)
        homes_of_creatures = {SCENE, LIBRARY, ENCOUNTER}
        state.reads |= homes_of_creatures
        if rules.game != old.game and any(state.draft.keys(prefix) for prefix in homes_of_creatures):
            raise NotAllowed(f"This campaign has {old.game} creatures. Start a new one for {rules.game}.")
        state.rules = rules
        said = rules_summary(rules)
        state.say(step("rules", summary=said[0].upper() + said[1:]))
        if gone := dropped(read_house(old.house), read_house(rules.house)):
            state.say(step("house_rules_replaced", rules=listed(gone)), secret=True)
        for id in state.names():
            before = state.creature(f"#{id}")
            after = _adapted(old, rules, before)
            if after == before:
                put(state, after)  # a waiting hit may now leave no choice
            else:
                put(state, after, step("edited", summary=summary(after, rules)))
        changes.write(state, [_adapted(old, rules, creature) for creature in state.library()])

    def _rules(self, old: Ruleset) -> Ruleset:
        if self.toml is None and self.game is None:
            return replace(old, massive=self.massive or old.massive)
        # Massive that the old text switched on goes with that text.
        massive = "off" if read_house(old.house).massive else old.massive
        rules = house_rules(self.toml or "", game=self.game or old.game, massive=massive)
        return replace(rules, massive=self.massive or rules.massive)


def _adapted(old: Ruleset, rules: Ruleset, creature: Creature) -> Creature:
    """The creature as the new rules have it."""
    try:
        if old.house != rules.house:
            creature = _with_new_class_and_armor(old, rules, creature)
        return rules.verified(creature)
    except BadInput as error:
        raise NotAllowed(f"{creature.name} does not fit these rules, and must be edited first. {error}") from None


def _with_new_class_and_armor(old: Ruleset, rules: Ruleset, creature: Creature) -> Creature:
    build = creature.build
    if build.armor:
        armor = rules.armor.get(build.armor.name)
        if armor and armor != old.armor.get(build.armor.name):
            creature = replace(creature, build=replace(build, armor=armor))
    if build.character_class:
        name = build.character_class.name
        if name in rules.classes and rules.classes[name] != old.classes.get(name):
            creature = rules.edit(creature, Sheet(character_class=name))
    return creature
