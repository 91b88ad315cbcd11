"""One fight, turn by turn, until a side is down."""

from random import Random

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.odds.forecasting.arena import Arena, Setup
from woundmark.odds.forecasting.gambits import Gambit
from woundmark.odds.forecasting.harm import Scales
from woundmark.odds.forecasting.tactics import Plan, Tactics
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.rules import Action, Condition, Ruleset
from woundmark.rules.combat import conditions, tracks
from woundmark.rules.combat.deeds import perform, react
from woundmark.rules.combat.fight import PLAIN, Deed, Lent
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.prices import least_spent
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import End

_HALF = Action("attack", half=True)
_MOST_EXTRA_ACTIONS = 5  # one giving the next


class Turns(Tactics):
    """A fighter is known by its id from one action to the next, since a story makes each afresh for every command."""

    def __init__(self, rules: Ruleset, setup: Setup, scales: Scales, style: str) -> None:
        creatures = setup.scene.creatures
        boss = any(c.is_fighting and c.role.lower().startswith(("solo", "leader")) for c in creatures)
        super().__init__(scales, style, setup.targeting == "focus", boss)
        self.rules, self.setup = rules, setup
        self.heroes = [c for c in creatures if c.is_fighting and not c.adversary]
        self.stages: list[Fighter] = []  # the environments
        self.by_id: dict[int, Fighter] = {}
        self.acted: dict[int, int] = {}  # in this turn of the GM's
        self.wound_up: set[int] = set()
        self.shifts = 0  # the fight's, at the last look

    def play(self) -> None:
        """Play a fight from where it stands, and add it to the tally."""
        self.spent = 0
        self.wound_up.clear()
        self.look()
        tally, spotlight, dropped = self.tally, self.setup.turns == "spotlight", False
        turns, still, health = 0, 0, -1
        for _ in range(limits.FORECAST_ROUNDS):
            for hero in self.heroes:
                if self.party and self.foes and (fighter := self.by_id[hero.id]).hp:
                    turns += 1
                    if not self._character_turn(fighter) and spotlight and self.foes and self.party:
                        self._gm_turn()
            if not spotlight:
                self._every_adversary()
            before, health = health, sum([each.hp for each in self.fight.fighters])
            still = still + 1 if health == before else 0
            if not (self.party and self.foes) or still > limits.FORECAST_STILL_ROUNDS:
                break
        tally.fights += 1
        tally.turns += turns
        tally.fear += self.spent
        tally.wins += bool(self.party and not self.foes)
        tally.unfinished += bool(self.party and self.foes)
        losses = tally.losses = tally.losses or [0] * (4 * len(self.heroes))
        for place, hero in enumerate(self.heroes):
            fighter, at = self.by_id[hero.id], 4 * place
            if not fighter.hp:
                dropped = True
                losses[at] += 1
            losses[at + 1] += hero.hp.left - fighter.hp
            losses[at + 2] += hero.stress.left - fighter.stress
            losses[at + 3] += hero.armor.left - fighter.slots
        tally.drops += dropped

    def look(self) -> None:
        """See who stands."""
        fighters = self.fight.fighters
        if len(fighters) != len(self.by_id) or self.by_id.get(fighters[-1].id) is not fighters[-1]:
            self.by_id = {fighter.id: fighter for fighter in fighters}
            self.stages = [each for each in fighters if each.creature.environment and not each.creature.benched]
        self.party, self.foes, self.shifts = [], [], self.fight.shifts
        for fighter in fighters:
            if fighter.hp and fighter.present and not fighter.creature.benched:
                (self.foes if fighter.adversary else self.party).append(fighter)

    # What a story does in another way.

    def do(self, gambit: Gambit, targets: list[Fighter], boosts: list[Gambit], group: int, half: bool) -> bool:
        """Play an action and all that follows. True unless it was a roll that missed, or came with Fear."""
        power = gambit.power
        lent: tuple[Lent, ...] = ()
        for boost in boosts:
            lent += (Lent(boost.power, spent_on(boost)),)
        deed = Deed(power.owner, power, _HALF if half else PLAIN, lent, spent_on(gambit), group)
        moments = perform(self.fight, deed, targets)
        if self.fight.pending:
            react(self.fight)
        check = moments[0].check
        return check is None or not gambit.rolls or (deed.hits > 0 and not check.fear)

    def spend_fear(self, fear: int, toll_of: Fighter | None = None) -> None:
        tracks.change_fear(self.fight, -fear)

    def wind_up(self, foe: Fighter) -> None:
        self.wound_up.add(foe.id)

    def shake_off(self, fighter: Fighter, condition: str) -> None:
        conditions.end(self.fight, fighter, condition)

    # Turns.

    def _character_turn(self, hero: Fighter) -> bool:
        """Whether the party keeps the spotlight."""
        arsenal, id = self.arsenal(hero), hero.id
        if arsenal.supports and not arsenal.is_helpless and (plan := self.support(hero, arsenal)):
            kept = self._act(hero, plan)
            if plan[0].rolls or self.setup.turns == "rounds" or not (self.foes and self.by_id[id].hp):
                return kept
            arsenal = self.arsenal(hero := self.by_id[id])
        if arsenal.is_helpless or (plan := self.for_character(hero, arsenal)) is None:
            self._recover(id, hero.conditions)
            return False
        return self._act(hero, plan)

    def _gm_turn(self) -> None:
        """One action is free, and each further one costs a Fear."""
        self.acted.clear()
        price = 0
        while self.party and self.foes and self.fear_to_spend >= price:
            self.reserved = price
            foe, plan = self._best_adversary()
            self.reserved = 0
            if foe is None:
                return
            if price:
                worth = plan[3].harm if plan else 0
                if self.fight.fear < self.rules.most_fear and 2 * worth < self.best_use_of_fear():
                    return
                id, self.spent = foe.id, self.spent + price
                self.spend_fear(price)
                foe = self.by_id[id]
                plan = plan if plan and plan[0].power.owner is foe else self.for_adversary(foe, self.arsenal(foe))
            self._adversary_acts(foe, plan)
            price = 1

    def _every_adversary(self) -> None:
        self.acted.clear()
        for id in [each.id for each in (*self.foes, *self.stages)]:
            foe = self.by_id.get(id)
            if self.party and self.foes and foe and foe.present and foe.status == "standing" and id not in self.acted:
                arsenal = self.arsenal(foe)
                if arsenal.toll <= self.fight.fear:
                    self._adversary_acts(foe, self.for_adversary(foe, arsenal))

    def _best_adversary(self, but: int = 0) -> tuple[Fighter | None, Plan | None]:
        """Of those who may still act. One that is helpless is picked last, to shake that off."""
        found: tuple[Fighter | None, Plan | None] = (None, None)
        best, acted = -1e9, self.acted
        for foe in (*self.foes, *self.stages) if self.stages and not self.depth else self.foes:
            arsenal = self.arsenal(foe)
            if (foe.id in acted and acted[foe.id] >= arsenal.turns) or foe.id == but:
                continue
            if arsenal.toll and arsenal.toll + self.reserved > self.fight.fear:
                continue
            if arsenal.is_helpless:
                found = found if found[0] else (foe, None)
            elif plan := self.for_adversary(foe, arsenal, above=best):
                found, best = (foe, plan), plan[3].net
        return found

    def _adversary_acts(self, foe: Fighter, plan: Plan | None, half: bool = False) -> None:
        id, arsenal = foe.id, self.arsenal(foe)
        for each in pack_of(self.fight, foe) if plan and plan[2] > 1 else (foe,):
            self.acted[each.id] = self.acted.get(each.id, 0) + 1
        if arsenal.winds_up and id not in self.wound_up:
            self.wind_up(foe)
            return
        self.wound_up.discard(id)
        if arsenal.toll and plan:
            self.spend_fear(arsenal.toll, foe)
            foe = self.by_id[id]
            plan = self.for_adversary(foe, self.arsenal(foe))
        if plan is None:
            self._recover(id, foe.conditions)
        else:
            gambit, fitting, group, worth = plan
            self._act(foe, (gambit, self.aimed(gambit, fitting), group, worth), half)

    def _act(self, actor: Fighter, plan: Plan, half: bool = False) -> bool:
        gambit, targets, group, _ = plan
        id, borne, arsenal = actor.id, actor.conditions, self.arsenal(actor)
        idle = not arsenal.boosts or (actor.adversary and self.is_gentle)
        boosts = [] if idle else self.boosts(actor, arsenal, gambit, targets)
        self.lucky = not self.lucky
        self.tally.used.add(gambit.label)
        for each in boosts:
            self.tally.used.add(each.label)
        kept = self.do(gambit, targets, boosts, group, half)
        if borne:
            self._recover(id, borne)
        if self.fight.shifts != self.shifts:
            self.look()
        if self.extra:
            self._extra_actions()
        return kept

    def _recover(self, id: int, borne: tuple[object, ...]) -> None:
        """A condition whose end needs eyes ends after its bearer's next action."""
        for condition in fighter.conditions if (fighter := self.by_id.get(id)) and fighter.present else ():
            if condition in borne and self._is_temporary(condition, self.by_id[id]):
                self.shake_off(self.by_id[id], condition.name)

    def _is_temporary(self, condition: Condition, bearer: Fighter) -> bool:
        """So is one from an enemy that hinders and names no end, since the table would clear it."""
        if condition.until:
            return not ENDS.keys() >= set(condition.until)
        giver = self.by_id.get(condition.source)
        if not condition.source or (giver and giver.adversary == bearer.adversary):
            return False
        ends_itself = any(isinstance(effect, End) for part in condition.parts for effect in part.effects)
        return not ends_itself and bool(condition.parts or condition.name in ("Vulnerable", "Restrained"))

    def _extra_actions(self) -> None:
        """They cost nothing, and do not use up anyone's own turn."""
        owed, self.extra = self.extra, []
        if self.depth >= _MOST_EXTRA_ACTIONS:
            return
        self.depth, acted = self.depth + 1, self.acted
        for id, allies, half in owed:
            owner, self.acted = self.by_id.get(id), {}
            if owner and not owner.adversary:
                continue  # a character's next turn comes by itself
            for _ in range(min(allies or 1, len(self.foes))):
                if not (self.party and self.foes):
                    break
                if allies or not (owner and owner.is_fighting):
                    foe, plan = self._best_adversary(but=id)
                else:
                    foe, plan = owner, self.for_adversary(owner, self.arsenal(owner))
                if foe and plan:
                    self._adversary_acts(foe, plan, half)
        self.depth, self.acted = self.depth - 1, acted


class Sampler(Turns):
    """Plays many fights, with no record."""

    def __init__(self, rules: Ruleset, setup: Setup, scales: Scales, style: str) -> None:
        super().__init__(rules, setup, scales, style)
        self.fight = self.arena = Arena(rules, setup, RandomDice(0), self)

    def sample(self, seed: int, fights: int) -> Tally:
        self.tally, self.lucky = Tally(), False
        self.arena.dice, self.random = RandomDice(seed), Random(seed + 1).random
        for _ in range(fights):
            self.arena.reset()
            self.by_id = {}
            self.play()
        return self.tally


def spent_on(gambit: Gambit) -> int:
    return least_spent(gambit.power) if gambit.power.part.price.die else gambit.spent
