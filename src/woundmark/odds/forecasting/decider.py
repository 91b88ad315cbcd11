"""What each side answers when the engine asks in the middle of an action."""

from woundmark.odds.forecasting.candidates import Candidate, label_of
from woundmark.odds.forecasting.situation import WOUNDED, ExtraActions, Situation
from woundmark.odds.forecasting.targets import aim
from woundmark.odds.forecasting.unattended import Unattended
from woundmark.rules.engine import Boost, CompiledTest, EyesTest, Fight, Fighter, Impact, Move, Triggered, least_spent
from woundmark.rules.model.modifiers import TAKES_THE_HIT


class TacticalDecider(Unattended):
    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    def sees(self, test: CompiledTest, move: Move, impact: Impact) -> bool:
        if isinstance(test, EyesTest) and move.compiled.is_defense and not test.is_of_an_ally:
            return self.situation.unseen_tests_hold
        return super().sees(test, move, impact)

    def spare_stress(self, fighter: Fighter) -> int:
        return 0 if fighter.adversary and self.situation.style.is_gentle else fighter.stress

    def spare_hope(self, fight: Fight, fighter: Fighter) -> int:
        return self.situation.fear_to_spend if fighter.adversary else fighter.hope

    def offer(self, fight: Fight, reaction: Triggered) -> list[Fighter]:
        situation, move = self.situation, reaction.move
        candidate = situation.candidates(move.owner).response(move)
        if candidate is None or not situation.will_pay(candidate) or not self._wants(candidate):
            return []
        if not situation.would_be_seen(candidate, reaction.cause.range, reaction.other):
            return []
        targets = self._targets(fight, candidate, reaction)
        if targets:
            situation.tally.used.add(candidate.label)
        return targets

    def considers(self, aid: Move, impact: Impact) -> bool:
        """An ally steps in for someone who is badly hurt, and takes a hit only for someone weaker."""
        owner, target = aid.owner, impact.target
        if target.hp > WOUNDED + 1 or aid.compiled.revises:
            return False
        if aid.modifies(TAKES_THE_HIT) and owner.hp <= target.hp + 1:
            return False
        candidate = self.situation.candidates(owner).response(aid)
        return candidate is not None and self.situation.will_pay(candidate)

    def offer_aid(self, fight: Fight, aid: Move, impact: Impact) -> Boost | None:
        return Boost(aid, least_spent(aid), target=impact.target)

    def paid(self, move: Move, spent: int) -> None:
        self.situation.fear_spent += move.cost.fear * move.cost.times(spent)
        self.situation.tally.used.add(label_of(move))

    def lost(self, fighter: Fighter, hp: int, impact: Impact) -> None:
        if not fighter.adversary:
            harm, name = self.situation.tally.harm, label_of(impact.use.move)
            harm[name] = harm.get(name, 0) + hp

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        self.situation.owed.append(ExtraActions(owner.id, allies, half))

    def _wants(self, candidate: Candidate) -> bool:
        move = candidate.move
        if not (move.cost.has_price or move.part.optional):
            return True
        return not (move.owner.adversary and self.situation.style.is_gentle) and candidate.worth().net > 0

    def _targets(self, fight: Fight, candidate: Candidate, reaction: Triggered) -> list[Fighter]:
        owner, other, compiled = reaction.move.owner, reaction.other, reaction.move.compiled
        if not compiled.aims:
            if candidate.clears and not candidate.has_something_to_clear(owner):
                return []
            return [owner if compiled.is_for_self or other is None else other]
        side = owner.adversary != compiled.harms
        if compiled.most_targets == 1 and other is not None and other is not owner and other.adversary == side:
            return [other] if other.hp or not compiled.harms else []
        fitting = [each for each in fight.side(side) if each is not owner]
        return aim(self.situation, candidate, fitting) if fitting else []
