"""One fight played as the table would play it, command by command, so that it can be read and replayed."""

import math
import time
from collections.abc import Callable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from woundmark.dice import RandomDice
from woundmark.errors import NotAllowed, OverLimit
from woundmark.odds.forecasting.candidates import label_of
from woundmark.odds.forecasting.decider import TacticalDecider
from woundmark.odds.forecasting.performer import Performer, keeps_the_spotlight
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.stances import best_stance, way_to_gain_tokens
from woundmark.odds.forecasting.tactics import Decision
from woundmark.odds.forecasting.turns import Turns
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules import Action, Creature, Played, Referee, Ruleset, Scene, Step
from woundmark.rules.engine import Boost, Fight, Fighter, Impact, Move, Triggered, default_answer, least_spent
from woundmark.rules.table import TableDecider, holder_named, option_picks_a_part, ref, usable_parts
from woundmark.words import explain, script
from woundmark.words.script import Command

_UNTOLD = ("offered", "overflow_spared", "needs_fear", "left_to_table")  # reminders for a table


class Story(Struct, frozen=True):
    lines: list[str]  # blow by blow
    script: list[str]  # as commands with their dice, which `play` accepts
    creatures: list[Creature]  # as it leaves them
    won: bool


class Storyteller(Performer):
    """`entry` is the number that the first command would get in the campaign's log."""

    def __init__(self, rules: Ruleset, appraiser: Appraiser, style: str, seed: int, entry: int) -> None:
        self.rules, self.setup, self.entry = rules, appraiser.setup, entry
        self.lines: list[str] = []
        self.script: list[str] = []
        self.turns = 0  # that the characters took
        self.offers_wanted: list[Action] = []
        self.aids_wanted: list[Action] = []
        self.rolls: list[list[Impact]] = []  # of the action that is being played
        self._deadline = math.inf
        self._dice = _WatchedDice(seed)
        self._scene = self.setup.scene
        self._referee = self._referee_of(self._scene)
        super().__init__(Situation(self._referee.fight, appraiser, style))
        self.situation.random = Random(seed + 1).random
        self.situation.look()
        self.tactics = TacticalDecider(self.situation)

    def open(self, fear: int | None = None) -> Scene:
        """Settle the hits that wait, and switch on each stance that costs nothing or is worth its price."""
        if fear is not None:  # the scene has it already, but the campaign that replays the story does not
            self._command(lambda referee: referee.set_fear(fear), Command(["fear", "set", str(fear)]))
        self._settle()
        if all(foe.hp == foe.hp_max for foe in self.situation.foes):  # so the fight has not begun
            self._gain_tokens()
        self._take_stances(self.situation.party + self.situation.foes)
        return self._scene

    def tell(self, deadline: float) -> Story:
        self._deadline = deadline
        self.turns = Turns(self.situation, self).play()
        won = bool(self.situation.party) and not self.situation.is_on
        return Story(self.lines, self.script, list(self._scene.creatures), won)

    # What a performer does.

    def act(self, decision: Decision) -> bool:
        here = set(self.situation.by_id)
        self.rolls = []
        self._act_out(self._action_of(decision))
        keeps_spotlight = keeps_the_spotlight(decision, self.rolls[0] if self.rolls else [])
        self._settle()
        self._take_stances([foe for foe in self.situation.foes if foe.id not in here])
        return keeps_spotlight

    def spend_fear(self, fear: int, needed_by: Fighter | None = None, to_end: str = "") -> None:
        self._command(lambda referee: referee.change_fear(-fear), Command(["fear", "spend", str(fear)]))
        if to_end:
            why = f"The GM pays to end {to_end}."
        elif needed_by:
            why = f"{needed_by.name} needs Fear to act."
        else:
            why = "The GM buys another action."
        self.lines[-1] = f"{why} {self.lines[-1]}"

    def prepare(self, foe: Fighter) -> None:
        self.lines.append(f"{foe.name} takes this action to prepare.")

    def shake_off(self, fighter: Fighter, condition: str, takes_its_action: bool = False) -> None:
        if takes_its_action:
            self.lines.append(f"{fighter.name} takes this action to clear {condition}.")
        command = Command(["condition", fighter.name, "remove", condition])
        self._command(lambda referee: referee.remove_condition([ref(fighter)], condition), command)

    def _action_of(self, decision: Decision) -> Action:
        chosen, move, targets, boosts = decision.action, decision.action.whole, decision.targets, decision.boosts
        option = next((each.option for each in (chosen, *boosts) if each.option), None)
        spend = next((each.spent_now for each in (chosen, *boosts) if each.spent > 1), None)
        action = use_of(move, targets if chosen.aims else [], option=option, spend=spend)
        if move is move.moveset.standard:
            action = replace(action, kind="attack", ability=None, option=option)
        minions = [target for target in targets if target.minion and chosen.harms]
        further = [each for minion in minions for each in reversed(pack_of(self.situation.fight, minion))]
        return replace(
            action,
            boosts=tuple(boost.move.name for boost in boosts),
            group=decision.group if decision.group > 1 or chosen.as_group else None,
            half=decision.half,
            helpers=() if decision.helper is None else (ref(decision.helper),),
            experience=decision.experience,
            tag_team=None if decision.partner is None else ref(decision.partner),
            overflow=tuple(dict.fromkeys(ref(each) for each in further if each not in targets)),
        )

    def _gain_tokens(self) -> None:
        for id in [hero.id for hero in self.situation.party]:
            if move := way_to_gain_tokens(self.situation.by_id[id]):
                self.situation.tally.used.add(label_of(move))
                self._act_out(use_of(move, []))

    def _take_stances(self, fighters: list[Fighter]) -> None:
        for id in [fighter.id for fighter in fighters]:
            taken: list[str] = []
            while stance := best_stance(self.situation, self.situation.by_id[id], but=taken):
                taken.append(stance)
                self._switch_on(self.situation.by_id[id], stance)

    def _switch_on(self, fighter: Fighter, stance: str) -> None:
        command = Command(["feature", fighter.name, "on", stance])
        self._command(lambda referee: referee.switch(ref(fighter), stance, True), command)

    def _act_out(self, action: Action) -> Played:
        scene_before, lines_before = self._scene, len(self.lines)
        played = self._play_action(action, action)
        if self.aids_wanted:
            aid = self.aids_wanted[0]
            try:
                amended = self._referee.amendment(aid, played.action)
            except NotAllowed:  # it is too late for that hit
                self._move_to(self._scene)
            else:
                if amended is None:
                    self._play_action(aid, aid)
                else:
                    self.offers_wanted.clear()
                    del self.lines[lines_before:]  # the amendment tells it all again
                    self._play_action(amended, aid, scene_before)
        self.aids_wanted.clear()
        return played

    def _settle(self) -> None:
        """Answer each hit that waits, and take each offer that is wanted and can still be taken."""
        while True:
            waiting = [fighter for fighter in self.situation.fight.fighters if fighter.waiting]
            if waiting:
                self._answer(waiting[0])
            elif self.offers_wanted:
                self._take_offer(self.offers_wanted.pop(0))
            else:
                return

    def _answer(self, target: Fighter) -> None:
        fight = self.situation.fight
        fight.decider = self.tactics
        answer = default_answer(fight, target.waiting[0])
        self._command(lambda referee: referee.choose(ref(target), answer), script.of_answer(target.name, answer))
        self.aids_wanted.clear()

    def _take_offer(self, use: Action) -> None:
        try:
            self._act_out(use)
        except NotAllowed:  # what has happened since has taken its price or its target away
            self._dice.drawn = []
            self._move_to(self._scene)

    def _play_action(self, action: Action, typed: Action, scene: Scene | None = None) -> Played:
        """`typed` is what the table would say, which for an amendment is not the action that is played."""
        return self._command(lambda referee: referee.act(action), typed, scene)

    def _command(self, play: Callable[[Referee], object], said: Command | Action, scene: Scene | None = None) -> Played:
        """Play one command, on the scene as it is or for an amendment as it was."""
        if time.monotonic() > self._deadline:
            raise OverLimit("This fight is too long to tell in time. Leave out the story, or allow more seconds.")
        names = {ref(fighter): fighter.name for fighter in self.situation.fight.fighters}
        known = {*names.values(), *(ability.name for creature in self._scene for ability in creature.abilities)}
        referee = self._referee_of(scene or self._scene)
        self.situation.move_to(referee.fight)
        play(referee)
        played = referee.played()
        if isinstance(said, Action):
            fallen = _fallen_minions(played)
            overflow = tuple(each for each in said.overflow if each in fallen)
            said = script.of_action(replace(said, overflow=overflow), names)
        self.script.append(script.line(said, self._dice.drawn, known))
        self._dice.drawn = []
        beats = [replace(beat, steps=_worth_telling(beat.steps)) for beat in played.beats]
        self.lines += explain(replace(played, beats=tuple(beat for beat in beats if beat.steps))).splitlines()
        self._move_to(played.scene)
        return played

    def _move_to(self, scene: Scene) -> None:
        self._scene, self._referee = scene, self._referee_of(scene)
        self.situation.move_to(self._referee.fight)

    def _referee_of(self, scene: Scene) -> Referee:
        entry = self.entry + len(self.script)
        return Referee(self.rules, scene, self._dice, library=self.setup.summoned, id=entry, decider=_Listener(self))


def use_of(move: Move, targets: list[Fighter], *, option: str | None = None, spend: int | None = None) -> Action:
    """It says which part or option is meant, wherever there could be a doubt."""
    parts = usable_parts(move.owner, holder_named(move.owner, move.name))
    if move.part.takes_option:
        option = option or "1"
    elif len(parts) > 1 and option_picks_a_part(parts):
        option = str([each.place for each in parts].index(move.place) + 1)
    if not spend or (spend == 1 and not move.cost.die):
        spend = 1 if move.cost.is_variable else None
    return Action("use", ref(move.owner), tuple(ref(each) for each in targets), move.name, option=option, spend=spend)


class _Listener(TableDecider):
    """The table's own decider, which also notes what the tactics would make of each offer."""

    def __init__(self, teller: Storyteller) -> None:
        super().__init__()
        self._teller = teller

    def offer(self, fight: Fight, reaction: Triggered) -> list[Fighter]:
        super().offer(fight, reaction)  # first, since a condition's reaction has a name only once it is offered
        if targets := self._teller.tactics.offer(fight, reaction):
            self._teller.offers_wanted.append(use_of(reaction.move, targets if reaction.move.compiled.aims else []))
        return []

    def offer_aid(self, fight: Fight, aid: Move, impact: Impact) -> Boost | None:
        teller = self._teller
        is_first = not teller.aids_wanted and not (impact.hit and impact.hit.eased)
        if is_first and teller.tactics.considers(aid, impact):
            teller.aids_wanted.append(use_of(aid, [impact.target], spend=least_spent(aid)))
        return super().offer_aid(fight, aid, impact)

    def rolled(self, fight: Fight, impacts: list[Impact]) -> None:
        self._teller.rolls.append(impacts)
        super().rolled(fight, impacts)

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        self._teller.tactics.spotlight(fight, owner, allies, half)

    def paid(self, move: Move, spent: int) -> None:
        self._teller.tactics.paid(move, spent)

    def lost(self, fighter: Fighter, hp: int, impact: Impact) -> None:
        self._teller.tactics.lost(fighter, hp, impact)


class _WatchedDice:
    """Dice that remember what they showed."""

    typed = False

    def __init__(self, seed: int) -> None:
        self._dice = RandomDice(seed)
        self.drawn: list[int] = []

    def faces(self, count: int, sides: int) -> list[int]:
        faces = self._dice.faces(count, sides)
        self.drawn += faces
        return faces


def _fallen_minions(played: Played) -> set[str]:
    fell = [beat.who for beat in played.beats if any(step.kind == "overflow_falls" for step in beat.steps)]
    return {minion.ref for minion in fell if minion}


def _worth_telling(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A hit that waits is told when it is answered, unless a die has changed it."""
    kinds = [step.kind for step in steps]
    if "damage" in kinds and kinds[-1] in ("waits", "queued") and not any(kind.startswith("rolled") for kind in kinds):
        steps = tuple(step for step in steps[: kinds.index("damage")] if step.kind != "hits")
    return tuple(step for step in steps if step.kind not in _UNTOLD)
