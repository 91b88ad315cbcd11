"""One fight, turn by turn, until a side is down."""

from typing import Final

from woundmark import limits
from woundmark.odds.forecasting import gm, party
from woundmark.odds.forecasting.deadline import check_time
from woundmark.odds.forecasting.gm import Spotlight
from woundmark.odds.forecasting.performer import Performer
from woundmark.odds.forecasting.situation import ExtraActions, Situation
from woundmark.odds.forecasting.tactics import Decision
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.rules import Condition
from woundmark.rules.engine import Fighter

_MOST_EXTRA_ACTIONS: Final = 5  # one giving the next
_MOST_SUPPORTS: Final = 2  # that need no roll, before a character attacks
_NOBODY: Final = 0  # in place of an id


class Turns:
    def __init__(self, situation: Situation, performer: Performer) -> None:
        self.situation = situation
        self.performer = performer
        self._hero_ids: list[int] = []
        self._acted: dict[int, int] = {}  # how often each adversary has, in this turn of the GM's
        self._prepared: set[int] = set()  # the slow adversaries that are ready to act

    def play(self) -> int:
        """Play a fight from where it stands. Returns how many turns the characters took."""
        situation = self.situation
        situation.begin()
        self._hero_ids = [hero.id for hero in situation.party]
        self._prepared.clear()
        turns, still_rounds, hp_before = 0, 0, -1
        for _ in range(limits.FORECAST_ROUNDS):
            check_time(situation.appraiser.stop_at)
            turns += self._round()
            hp = sum([fighter.hp for fighter in situation.fight.fighters])
            still_rounds = still_rounds + 1 if hp == hp_before else 0
            hp_before = hp
            if not situation.is_on or still_rounds > limits.FORECAST_STILL_ROUNDS:
                break
        return turns

    def _round(self) -> int:
        """Returns how many characters took a turn."""
        situation, turns = self.situation, 0
        for id in self._hero_ids:
            if situation.is_on and situation.by_id[id].hp:
                turns += 1
                keeps_spotlight = self._character_turn(id)
                if situation.by_spotlight and not keeps_spotlight and situation.is_on:
                    self._gm_turn()
        if not situation.by_spotlight:
            self._every_adversary()
        return turns

    def _character_turn(self, id: int) -> bool:
        """Whether the party keeps the spotlight."""
        situation = self.situation
        hero = situation.by_id[id]
        for _ in range(_MOST_SUPPORTS):
            support = None if situation.candidates(hero).is_helpless else party.support(situation, hero)
            if support is None:
                break
            keeps_spotlight = self._act(support)
            hero = situation.by_id[id]
            if support.action.rolls or not situation.by_spotlight or not (situation.foes and hero.hp):
                return keeps_spotlight
        attack = None if situation.candidates(hero).is_helpless else party.attack(situation, hero)
        if attack is None:
            self._wear_off(id, situation.candidates(hero).wearing_off)
            return False
        return self._act(attack)

    def _gm_turn(self) -> None:
        """One action is free, and each further one costs a Fear."""
        situation = self.situation
        self._start_gm_turn()
        spotlight = self._best_spotlight()
        bought = 0
        while spotlight is not None:
            self._give(spotlight)
            if not situation.is_on or not situation.style.buys_another_action(
                situation.fight, situation.fear_at_the_start, bought
            ):
                return
            spotlight = self._buy_spotlight()
            bought += 1

    def _buy_spotlight(self) -> Spotlight | None:
        situation = self.situation
        if situation.fear_to_spend < 1:
            return None
        situation.fear_promised = 1
        spotlight = self._best_spotlight()
        situation.fear_promised = 0
        if spotlight is None or not gm.is_worth_a_fear(situation, spotlight):
            return None
        self._spend_fear(1)
        return self._with_its_present_fighter(spotlight)

    def _every_adversary(self) -> None:
        situation = self.situation
        self._start_gm_turn()
        for id in [each.id for each in situation.foes + situation.environments]:
            foe = situation.by_id.get(id)
            if not situation.is_on or foe is None or not foe.present or foe.status != "standing":
                continue
            if id in self._acted or situation.candidates(foe).fear_to_act > situation.fight.fear:
                continue
            spotlight = gm.best_spotlight(situation, foe)
            if spotlight is None:
                self._wear_off(id, situation.candidates(foe).wearing_off)
            else:
                self._give(spotlight)

    def _start_gm_turn(self) -> None:
        """The GM pays to end the spells that hinder most."""
        situation = self.situation
        self._acted.clear()
        for foe in situation.foes:
            spell = gm.spell_to_end(situation, situation.by_id[foe.id]) if foe.conditions else None
            if spell is not None:
                self._spend_fear(1, to_end=spell.name)
                self.performer.shake_off(situation.by_id[foe.id], spell.name)

    def _best_spotlight(self, but: int = _NOBODY) -> Spotlight | None:
        """Of those who may still act. An extra action is never an environment's."""
        situation = self.situation
        best: Spotlight | None = None
        could_act = situation.foes
        if situation.environments and not situation.extra_depth:
            could_act = situation.foes + situation.environments
        for foe in could_act:
            candidates = situation.candidates(foe)
            if foe.id == but or self._has_had_its_turn(foe):
                continue
            if candidates.fear_to_act and candidates.fear_to_act + situation.fear_promised > situation.fight.fear:
                continue
            spotlight = gm.best_spotlight(situation, foe, gm.WORST if best is None else best.appeal)
            if spotlight is not None:
                best = spotlight
        return best

    def _has_had_its_turn(self, foe: Fighter) -> bool:
        actions = self._acted.get(foe.id, 0)
        return actions > 0 and actions >= self.situation.fight.actions_a_turn(foe)

    def _give(self, spotlight: Spotlight, half: bool = False) -> None:
        """An adversary takes its action."""
        situation, foe = self.situation, spotlight.foe
        candidates = situation.candidates(foe)
        is_group = spotlight.action is not None and spotlight.action.group > 1
        for actor in pack_of(situation.fight, foe) if is_group else [foe]:
            self._acted[actor.id] = self._acted.get(actor.id, 0) + 1
        if candidates.is_slow and spotlight.action is not None and foe.id not in self._prepared:
            self._prepared.add(foe.id)
            self.performer.prepare(foe)
            return
        self._prepared.discard(foe.id)
        if candidates.fear_to_act:
            self._spend_fear(candidates.fear_to_act, foe)
            with_less_fear = gm.best_spotlight(situation, situation.by_id[foe.id])
            if with_less_fear is None:
                return
            spotlight = with_less_fear
        if spotlight.action is None:
            self._recover(spotlight.foe)
            return
        decision = gm.decide(situation, spotlight.action, spotlight.fitting)
        decision.half = half
        self._act(decision)

    def _with_its_present_fighter(self, spotlight: Spotlight) -> Spotlight | None:
        """A story makes new fighters for every command."""
        foe = self.situation.by_id[spotlight.foe.id]
        return spotlight if foe is spotlight.foe else gm.best_spotlight(self.situation, foe)

    def _spend_fear(self, fear: int, needed_by: Fighter | None = None, to_end: str = "") -> None:
        self.situation.fear_spent += fear
        self.performer.spend_fear(fear, needed_by, to_end)

    def _act(self, decision: Decision) -> bool:
        situation, action = self.situation, decision.action
        actor = action.move.owner
        wearing_off = situation.candidates(actor).wearing_off
        situation.unseen_tests_hold = not situation.unseen_tests_hold
        situation.note_use(action)
        for boost in decision.boosts:
            situation.tally.used.add(boost.label)
        if action.area.is_melee:
            situation.engagements.engage(actor, decision.targets[0])
        elif action.harms and situation.candidates(actor).fights_from_afar:
            situation.engagements.disengage(actor)
        keeps_spotlight = self.performer.act(decision)
        self._wear_off(actor.id, wearing_off)
        situation.look_if_changed()
        if situation.owed:
            self._extra_actions()
        return keeps_spotlight

    def _recover(self, foe: Fighter) -> None:
        """Its action goes to clearing one condition, or to waiting for them to wear off."""
        candidates = self.situation.candidates(foe)
        if to_clear := gm.worth_clearing(candidates, foe):
            self.performer.shake_off(foe, to_clear[-1].name, takes_its_action=True)
        self._wear_off(foe.id, candidates.wearing_off)

    def _wear_off(self, id: int, borne_before: list[Condition]) -> None:
        """These end after their bearer's next action."""
        for condition in borne_before:
            bearer = self.situation.by_id.get(id)
            if bearer is not None and bearer.present and condition in bearer.conditions:
                self.performer.shake_off(bearer, condition.name)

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
        for _ in range(min(actions.allies or 1, len(situation.foes))):
            owner = situation.by_id.get(actions.owner_id)
            if not situation.is_on or (owner is not None and not owner.adversary):
                return  # a character's next turn comes by itself
            if actions.allies or owner is None or not owner.is_fighting:
                spotlight = self._best_spotlight(but=actions.owner_id)
            else:
                spotlight = gm.best_spotlight(situation, owner)
            if spotlight is not None:
                self._give(spotlight, actions.half)
