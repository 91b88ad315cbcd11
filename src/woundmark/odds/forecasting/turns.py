"""One fight, turn by turn, until a side is down."""

from typing import Final

from woundmark import limits
from woundmark.odds.forecasting import tactics
from woundmark.odds.forecasting.performer import Performer
from woundmark.odds.forecasting.situation import ExtraActions, Situation
from woundmark.odds.forecasting.tactics import Decision
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.rules import Condition
from woundmark.rules.engine import Fighter
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import End

_MOST_EXTRA_ACTIONS: Final = 5  # one giving the next
_NOBODY: Final = 0  # in place of an id


class Turns:
    def __init__(self, situation: Situation, performer: Performer) -> None:
        setup = situation.appraiser.setup
        self.situation = situation
        self.performer = performer
        self._by_spotlight = setup.turns == "spotlight"
        heroes = [creature for creature in setup.scene if creature.is_fighting and not creature.adversary]
        self._hero_ids = [hero.id for hero in heroes]
        self._at_the_start = [(hero.hp.left, hero.stress.left, hero.armor.left) for hero in heroes]
        self._acted: dict[int, int] = {}  # how often each adversary has, in this turn of the GM's
        self._prepared: set[int] = set()  # the slow adversaries that are ready to act

    def play(self) -> None:
        """Play a fight from where it stands, and add it to the tally."""
        situation = self.situation
        situation.fear_spent = 0
        situation.look()
        self._prepared.clear()
        turns, still_rounds, hp_before = 0, 0, -1
        for _ in range(limits.FORECAST_ROUNDS):
            turns += self._round()
            hp = sum([fighter.hp for fighter in situation.fight.fighters])
            still_rounds = still_rounds + 1 if hp == hp_before else 0
            hp_before = hp
            if not situation.is_on or still_rounds > limits.FORECAST_STILL_ROUNDS:
                break
        self._count(turns)

    def _round(self) -> int:
        """Returns how many characters took a turn."""
        situation, turns = self.situation, 0
        for id in self._hero_ids:
            if situation.is_on and situation.by_id[id].hp:
                turns += 1
                keeps_spotlight = self._character_turn(id)
                if self._by_spotlight and not keeps_spotlight and situation.is_on:
                    self._gm_turn()
        if not self._by_spotlight:
            self._every_adversary()
        return turns

    def _count(self, turns: int) -> None:
        situation, tally = self.situation, self.situation.tally
        tally.fights += 1
        tally.turns += turns
        tally.fear += situation.fear_spent
        if situation.is_on:
            tally.unfinished += 1
        elif situation.party:
            tally.wins += 1
        heroes = [situation.by_id[id] for id in self._hero_ids]
        if any(not hero.hp for hero in heroes):
            tally.drops += 1
        losses: list[int] = []
        for place, hero in enumerate(heroes):
            hp, stress, slots = self._at_the_start[place]
            losses += [0 if hero.hp else 1, hp - hero.hp, stress - hero.stress, slots - hero.slots]
        tally.add_losses(losses)

    def _character_turn(self, id: int) -> bool:
        """Whether the party keeps the spotlight."""
        situation = self.situation
        hero = situation.by_id[id]
        support = None if situation.candidates(hero).is_helpless else tactics.character_support(situation, hero)
        if support is not None:
            keeps_spotlight = self._act(support)
            hero = situation.by_id[id]
            if support.action.rolls or not self._by_spotlight or not (situation.foes and hero.hp):
                return keeps_spotlight
        attack = None if situation.candidates(hero).is_helpless else tactics.character_attack(situation, hero)
        if attack is None:
            self._recover(id, hero.conditions)
            return False
        return self._act(attack)

    def _gm_turn(self) -> None:
        """One action is free, and each further one costs a Fear."""
        situation, price = self.situation, 0
        self._acted.clear()
        while situation.is_on and situation.fear_to_spend >= price:
            situation.fear_promised = price
            foe, decision = self._best_adversary()
            situation.fear_promised = 0
            if foe is None or (price and not self._is_worth_a_fear(decision)):
                return
            if price:
                situation.fear_spent += price
                self.performer.spend_fear(price)
                if decision is None or situation.by_id[foe.id] is not foe:
                    foe = situation.by_id[foe.id]
                    decision = tactics.adversary_action(situation, foe)
            self._adversary_acts(foe, decision)
            price = 1

    def _is_worth_a_fear(self, decision: Decision | None) -> bool:
        fight = self.situation.fight
        harm = 0.0 if decision is None else decision.worth.harm
        return fight.fear >= fight.most_fear or 2 * harm >= tactics.best_use_of_fear(self.situation)

    def _every_adversary(self) -> None:
        situation = self.situation
        self._acted.clear()
        for id in [each.id for each in situation.foes + situation.environments]:
            foe = situation.by_id.get(id)
            if not situation.is_on or foe is None or not foe.present or foe.status != "standing":
                continue
            if id not in self._acted and situation.candidates(foe).fear_to_act <= situation.fight.fear:
                self._adversary_acts(foe, tactics.adversary_action(situation, foe))

    def _best_adversary(self, but: int = _NOBODY) -> tuple[Fighter | None, Decision | None]:
        """Of those who may still act. One that is helpless is picked last, to shake that off."""
        situation = self.situation
        best_foe: Fighter | None = None
        best: Decision | None = None
        for foe in situation.foes if situation.extra_depth else situation.foes + situation.environments:
            candidates = situation.candidates(foe)
            if foe.id == but or self._acted.get(foe.id, 0) >= candidates.actions_a_turn:
                continue
            if candidates.fear_to_act and candidates.fear_to_act + situation.fear_promised > situation.fight.fear:
                continue
            if candidates.is_helpless:
                best_foe = best_foe or foe
                continue
            decision = tactics.adversary_action(situation, foe, -1e9 if best is None else best.worth.net)
            if decision is not None:
                best_foe, best = foe, decision
        return best_foe, best

    def _adversary_acts(self, foe: Fighter, decision: Decision | None, half: bool = False) -> None:
        situation, candidates = self.situation, self.situation.candidates(foe)
        is_group = decision is not None and decision.group > 1
        for actor in pack_of(situation.fight, foe) if is_group else [foe]:
            self._acted[actor.id] = self._acted.get(actor.id, 0) + 1
        if candidates.is_slow and foe.id not in self._prepared:
            self._prepared.add(foe.id)
            self.performer.prepare(foe)
            return
        self._prepared.discard(foe.id)
        if candidates.fear_to_act and decision is not None:
            self.performer.spend_fear(candidates.fear_to_act, foe)
            foe = situation.by_id[foe.id]
            decision = tactics.adversary_action(situation, foe)
        if decision is None:
            self._recover(foe.id, foe.conditions)
        else:
            decision.targets = situation.aim(decision.action, decision.targets)
            self._act(decision, half)

    def _act(self, decision: Decision, half: bool = False) -> bool:
        situation, actor = self.situation, decision.action.move.owner
        conditions = actor.conditions
        boosts = tactics.boosts_for(situation, decision.action, decision.targets[0])
        situation.is_lucky = not situation.is_lucky
        situation.tally.used.add(decision.action.label)
        for boost in boosts:
            situation.tally.used.add(boost.label)
        keeps_spotlight = self.performer.act(decision, boosts, half)
        self._recover(actor.id, conditions)
        situation.look_if_changed()
        if situation.owed:
            self._extra_actions()
        return keeps_spotlight

    def _recover(self, id: int, borne_before: tuple[Condition, ...]) -> None:
        """A condition whose end needs eyes ends after its bearer's next action."""
        fighter = self.situation.by_id.get(id) if borne_before else None
        if fighter is None or not fighter.present:
            return
        for condition in fighter.conditions:
            if condition in borne_before and self._is_temporary(condition, fighter):
                self.performer.shake_off(self.situation.by_id[id], condition.name)

    def _is_temporary(self, condition: Condition, bearer: Fighter) -> bool:
        """So is one from an enemy that hinders and names no end, since the table would clear it."""
        if condition.until:
            return any(end not in ENDS for end in condition.until)
        giver = self.situation.by_id.get(condition.source)
        if not condition.source or (giver is not None and giver.adversary == bearer.adversary):
            return False
        ends_itself = any(isinstance(effect, End) for part in condition.parts for effect in part.effects)
        return not ends_itself and (bool(condition.parts) or condition.name in ("Vulnerable", "Restrained"))

    def _extra_actions(self) -> None:
        """They cost nothing, and do not use up anyone's own turn."""
        situation, acted = self.situation, self._acted
        owed, situation.owed = situation.owed, []
        if situation.extra_depth >= _MOST_EXTRA_ACTIONS:
            return
        situation.extra_depth += 1
        for actions in owed:
            self._acted = {}
            self._take_extra(actions)
        situation.extra_depth -= 1
        self._acted = acted

    def _take_extra(self, actions: ExtraActions) -> None:
        situation = self.situation
        owner = situation.by_id.get(actions.owner_id)
        if owner is not None and not owner.adversary:
            return  # a character's next turn comes by itself
        for _ in range(min(actions.allies or 1, len(situation.foes))):
            if not situation.is_on:
                return
            foe: Fighter | None = owner
            if actions.allies or owner is None or not owner.is_fighting:
                foe, decision = self._best_adversary(but=actions.owner_id)
            else:
                decision = tactics.adversary_action(situation, owner)
            if foe is not None and decision is not None:
                self._adversary_acts(foe, decision, actions.half)
