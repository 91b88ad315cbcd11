"""One fight played as the table would play it, command by command, so that it can be read and replayed."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from woundmark.dice import RandomDice
from woundmark.errors import NotAllowed
from woundmark.odds.forecasting.arena import Setup, finder, is_free_stance
from woundmark.odds.forecasting.gambits import Gambit, can_play
from woundmark.odds.forecasting.harm import Scales, Use
from woundmark.odds.forecasting.turns import Turns, spent_on
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.rules import Ability, Action, Answer, Creature, Played, Referee, Ruleset, Scene, Step
from woundmark.rules.combat.cast import holder_of, powers_of, ref
from woundmark.rules.combat.fight import Decider, Fight, Heard, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import takes_option
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.walls import stand_of
from woundmark.words import explain, forecast, script
from woundmark.words.script import Command

_UNTOLD = ("offered", "overflow_spared")  # what only a table has to decide


class Story(Struct, frozen=True):
    lines: list[str]  # blow by blow
    script: list[str]  # as commands with their dice, which `play` accepts
    creatures: list[Creature]  # as it leaves them
    won: bool


def _worth_telling(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A hit that waits is told when it is answered, unless a die has changed it."""
    kinds = [step.kind for step in steps]
    if "damage" in kinds and kinds[-1] in ("waits", "queued") and not any(kind.startswith("rolled") for kind in kinds):
        steps = tuple(step for step in steps[: kinds.index("damage")] if step.kind != "hits")
    return tuple(step for step in steps if step.kind not in _UNTOLD)


class _Watched(RandomDice):
    """Dice that remember what they showed."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.drawn: list[int] = []

    def faces(self, count: int, sides: int) -> list[int]:
        self.drawn += (faces := super().faces(count, sides))
        return faces


class _Listener(Decider):
    """The table's own decider, which also notes what the tactics would make of each offer."""

    def __init__(self, teller: "Teller") -> None:
        self.teller = teller

    def offer(self, fight: Fight, heard: Heard) -> list[Fighter] | None:
        super().offer(fight, heard)  # first, since a condition's reaction has a name only once it is offered
        if targets := self.teller.offer(fight, heard):
            self.teller.wanted.append(self.teller.use_of(heard.power, targets if heard.power.aims else []))
        return None

    def aid(self, fight: Fight, power: Power, moment: Moment) -> Lent | None:
        if not (moment.eased or self.teller.aids) and self.teller.minds(power, moment):
            self.teller.aids.append(self.teller.use_of(power, [moment.target], spend=least_spent(power)))
        return super().aid(fight, power, moment)

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        self.teller.spotlight(fight, owner, allies, half)

    def paid(self, power: Power, spent: int) -> None:
        self.teller.paid(power, spent)

    def lost(self, fighter: Fighter, hp: int, moment: Moment) -> None:
        self.teller.lost(fighter, hp, moment)


class Teller(Turns):
    """`entry` is the number that the first command would get in the campaign's log."""

    def __init__(self, rules: Ruleset, setup: Setup, scales: Scales, style: str, seed: int, entry: int) -> None:
        super().__init__(rules, setup, scales, style)
        self.dice, self.random, self.entry = _Watched(seed), Random(seed + 1).random, entry
        self.lines: list[str] = []
        self.script: list[str] = []
        self.wanted: list[Action] = []  # offers to take
        self.aids: list[Action] = []
        self._stand(setup.scene)

    def open(self, fear: int | None = None) -> Scene:
        """Settle the hits that wait, and switch on each stance that costs nothing or is worth its price."""
        if fear is not None:  # the scene has it already, but the campaign that replays the story does not
            self._command(lambda referee: referee.set_fear(fear), Command(["fear", "set", str(fear)]))
        self._settle()
        self._take_stances([fighter.id for fighter in (*self.party, *self.foes)])
        return self.scene

    def story(self) -> Story:
        return Story(self.lines, self.script, list(self.scene.creatures), bool(self.party and not self.foes))

    def do(self, gambit: Gambit, targets: list[Fighter], boosts: list[Gambit], group: int, half: bool) -> bool:
        power, option = gambit.whole, next((each.option for each in (gambit, *boosts) if each.option), None)
        spend = next((spent_on(each) for each in (gambit, *boosts) if each.spent > 1), None)
        action = self.use_of(power, targets if gambit.aims else [], option=option, spend=spend)
        if power is power.kit.standard:
            action = replace(action, kind="attack", ability=None, option=option)
        here = set(self.by_id)
        packs = [each for target in targets if target.creature.minion for each in pack_of(self.fight, target)[::-1]]
        played = self._act_out(
            replace(
                action,
                boosts=tuple(each.use.name for each in boosts),
                group=group if group > 1 or gambit.as_group else None,
                half=half,
                overflow=tuple(dict.fromkeys(ref(each) for each in packs if each not in targets and gambit.harms)),
            )
        )
        with_fear = any(step.kind == "with_fear" for beat in played.beats[:1] for step in beat.steps)
        missed = not any(step.kind in ("hits", "succeeds") for beat in played.beats for step in beat.steps)
        self._settle()
        self._take_stances([foe.id for foe in self.foes if foe.id not in here])
        return not (gambit.rolls and played.results and (missed or with_fear))

    def spend_fear(self, fear: int, toll_of: Fighter | None = None) -> None:
        self._command(lambda referee: referee.change_fear(-fear), Command(["fear", "spend", str(fear)]))
        self.lines[-1] = f"{forecast.why_fear(toll_of.name if toll_of else None)} {self.lines[-1]}"

    def wind_up(self, foe: Fighter) -> None:
        super().wind_up(foe)
        self.lines.append(forecast.winds_up(foe.name))

    def shake_off(self, fighter: Fighter, condition: str) -> None:
        words = Command(["condition", fighter.name, "remove", condition])
        self._command(lambda referee: referee.remove_condition([ref(fighter)], condition), words)

    def use_of(
        self, power: Power, targets: list[Fighter], *, option: str | None = None, spend: int | None = None
    ) -> Action:
        """It says which part or option is meant, wherever there could be a doubt."""
        owner, price = power.owner, power.part.price
        parts = [each for each in powers_of(owner, holder_of(owner, power.name)) if each.part.kind != "passive"]
        if takes_option(power):
            option = option or "1"
        elif parts[1:] and not any(map(takes_option, parts)):
            option = str([each.place for each in parts].index(power.place) + 1)
        spend = spend if spend and (spend > 1 or price.die) else 1 if price.variable else None
        return Action("use", ref(owner), tuple(map(ref, targets)), power.name, option=option, spend=spend)

    def _take_stances(self, ids: list[int]) -> None:
        for id in ids:
            for ability in self.by_id[id].creature.abilities:
                if ability.is_stance and not ability.on and self._wants(fighter := self.by_id[id], ability):
                    words = Command(["feature", fighter.name, "on", ability.name])
                    self._command(methodcaller("switch", ref(fighter), ability.name, True), words)

    def _wants(self, fighter: Fighter, ability: Ability) -> bool:
        name = ability.name
        power = next(each for each in powers_of(fighter, holder_of(fighter, name)) if each.part.kind == "stance")
        if why_not(power) or takes_option(power) or power.part.price.variable or plan_of(power).rolls_riders:
            return False
        if not can_play(power.part, fighter.creature, self.rules, self.setup.summons):
            return False
        if not power.part.price:
            return is_free_stance(ability)
        standard, gambit = self.arsenal(fighter).standard, Gambit(self.fight, self.scales, power)
        if fighter.adversary or standard is None or not self.can_pay(fighter, gambit):
            return False
        attacks = [Use(name, place) for place, part in enumerate(power.holder.parts) if part.is_attack]
        gain = self.scales.worth(standard.power, next(iter(attacks), standard.use), stance=name).harm
        return gain > standard.worth().harm + 0.1

    def _stand(self, scene: Scene) -> None:
        self.scene = scene
        self.referee = self._referee(scene)
        self.fight, self.by_id = self.referee.fight, {}
        self.look()

    def _referee(self, scene: Scene) -> Referee:
        library = partial(finder, self.setup.summons)
        referee = self.rules.referee(scene, self.dice, library=library, id=self.entry + len(self.script))
        referee.fight.decider = _Listener(self)
        return referee

    def _command(
        self, play: Callable[[Referee], object], words: Command | Action, scene: Scene | None = None
    ) -> Played:
        """Play one command, on the scene as it is or for an amendment as it was."""
        names = {ref(fighter): fighter.name for fighter in self.fight.fighters}
        known = {*names.values(), *(ability.name for creature in self.scene for ability in creature.abilities)}
        self.fight = (referee := self._referee(scene or self.scene)).fight
        self.look()
        play(referee)
        played = referee.played()
        faces, self.dice.drawn = self.dice.drawn, []
        if isinstance(words, Action):
            fell = {f"#{b.who.id}" for b in played.beats if b.who and any(s.kind == "overflow_falls" for s in b.steps)}
            words = script.of_action(
                replace(words, overflow=tuple(each for each in words.overflow if each in fell)), names
            )
        self.script.append(script.line(words, faces, known))
        told = [replace(beat, steps=_worth_telling(beat.steps)) for beat in played.beats]
        self.lines += explain(replace(played, beats=tuple(beat for beat in told if beat.steps))).splitlines()
        self._stand(played.scene)
        return played

    def _act_out(self, action: Action) -> Played:
        before, told = self.scene, len(self.lines)
        played = self._command(methodcaller("act", action), action)
        for aid in self.aids[:1]:
            if (amended := self.referee.amendment(aid, played.action)) is None:
                self._command(methodcaller("act", aid), aid)
            else:
                self.wanted.clear()
                del self.lines[told:]  # the amendment tells it all again
                self._command(methodcaller("act", amended), aid, before)
        self.aids.clear()
        return played

    def _settle(self) -> None:
        """Answer each hit that waits, and take each offer that is wanted and can still be taken."""
        while True:
            if fighter := next((each for each in self.fight.fighters if each.waiting), None):
                answer, me = self._default_answer(fighter), ref(fighter)
                self._command(methodcaller("choose", me, answer), script.of_answer(fighter.name, answer))
                self.aids.clear()
            elif self.wanted:
                try:
                    self._act_out(self.wanted.pop(0))
                except NotAllowed:  # what has happened since has taken its price or its target away
                    self.dice.drawn = []
                    self._stand(self.scene)
            else:
                return

    def _default_answer(self, fighter: Fighter) -> Answer:
        self.fight.decider, moment = self, fighter.waiting[0]
        stand = stand_of(self.fight, moment)
        defense, choices, reserves = stand.defense, stand.choices, stand.reserves(self.fight, fighter)
        earlier = chosen = sum(bit for bit, each in defense.protections if each.name in moment.chosen)
        slots = None
        if (damage := moment.damage) is None:
            chosen = choices.early_default(moment.amount, reserves)
            price = choices.price(chosen)
            reserves = replace(reserves, stress=reserves.stress - price.stress, hope=reserves.hope - price.hope)
        if damage is not None or not defense.rolls(chosen):
            severity = defense.severity(defense.reduce(moment.amount, chosen) if damage is None else damage)
            chosen, slots, settled = choices.late_default(severity, reserves, chosen)
            chosen &= ~settled.idle
        return Answer(slots, tuple(each.name for bit, each in defense.protections if bit & chosen & ~earlier))
