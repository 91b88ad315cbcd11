"""Playing a day: each fight in turn, by the same characters, with what they have left."""

from contextlib import suppress
from random import Random

from woundmark.dice import RandomDice
from woundmark.errors import NotAllowed
from woundmark.odds.forecasting import rests
from woundmark.odds.forecasting.arena import Arena
from woundmark.odds.forecasting.decider import TacticalDecider
from woundmark.odds.forecasting.performer import Performer
from woundmark.odds.forecasting.planning import Day, PlannedFight
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tally import Ending, Losses, PartyLeft, Tally
from woundmark.odds.forecasting.turns import Turns
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules import Action, Countdown, Creature, Ruleset
from woundmark.rules.engine import Decider, Fighter, pair_up
from woundmark.rules.table import switch

# A character's id, the HP and Stress that they have left, and the Armor Slots marked, since a spell can add some.
Tracks = tuple[int, int, int, int]


class FightPlayer:
    """Plays one fight of a day, again and again."""

    def __init__(self, rules: Ruleset, planned: PlannedFight, appraiser: Appraiser, style: str) -> None:
        self.planned = planned
        self.arena = Arena(rules, planned.setup, RandomDice(0), Decider())
        self.situation = Situation(self.arena, appraiser, style)
        self.arena.decider = TacticalDecider(self.situation)
        self._turns = Turns(self.situation, Performer(self.situation))
        self._stances = [
            (creature.id, ability.name)
            for creature in planned.setup.scene
            for ability in creature.abilities
            if ability.is_stance and ability.on and creature.is_fighting and not creature.adversary
        ]

    def start(self, seed: int, tally: Tally) -> None:
        self.arena.dice = RandomDice(seed)
        self.situation.random = Random(seed + 1).random
        self.situation.tally = tally
        self.situation.unseen_tests_hold = False
        self.arena.reset()

    def bring(self, characters: list[Fighter], fear: int, countdowns: tuple[Countdown, ...]) -> None:
        """These take the place of its own characters, and rest before they meet its foes."""
        arena = self.arena
        foes, their_countdowns = [each for each in arena.fighters if each.adversary], arena.countdowns
        owners = {0, *[each.id for each in characters]}
        arena.empty()
        for fighter in characters:
            arena.join(fighter)
        arena.fear = fear
        arena.countdowns = tuple([each for each in countdowns if each.owner in owners])
        self.situation.look()
        for kind in self.planned.rests:
            rests.take_rest(arena, [each for each in characters if not each.benched], kind)
        for fighter in foes:
            arena.join(fighter)
        arena.countdowns += tuple([each for each in their_countdowns if each.owner not in owners])
        self.situation.look()

    def take_stances(self) -> None:
        """Those that an unhurt party would open with, if they can still be paid for."""
        for id, name in self._stances:
            fighter = self.situation.by_id[id]
            if fighter.is_fighting and name in fighter.off:
                with suppress(NotAllowed):
                    switch(self.arena, fighter, name, True, Action("use"))

    def play(self, before: list[Tracks]) -> Ending:
        return ending_of(self.situation, before, self._turns.play())


class DayPlayer:
    def __init__(self, day: Day, appraisers: list[Appraiser], style: str) -> None:
        self._day = day
        self._players = [
            FightPlayer(day.rules, planned, appraiser, style)
            for planned, appraiser in zip(day.fights, appraisers, strict=True)
        ]
        self._at_dawn = tracks_of(day.party)
        if day.fights[0].rests:
            self._characters = [Fighter(day.rules, each) for each in day.scene if not each.adversary]
            pair_up(self._characters)
        else:
            self._characters = [each for each in self._players[0].arena.fighters if not each.adversary]
        by_id = {each.id: each for each in self._characters}
        self._party = [by_id[each.id] for each in day.party]

    def play(self, seed: int, tally: Tally) -> Ending:
        """Play until a fight is not won, and add the day to the tally. Each fight takes two seeds from `seed` on."""
        if self._day.is_one_fight:
            self._players[0].start(seed, tally)
            ending = self._players[0].play(self._at_dawn)
        else:
            ending = self._play_each(seed, tally)
        tally.count(ending)
        return ending

    def _play_each(self, seed: int, tally: Tally) -> Ending:
        if not tally.day:
            tally.day = [Tally() for _ in self._players]
        so_far = Ending(True, False, 0, 0, [Losses() for _ in self._party])
        for place, player in enumerate(self._players):
            player.start(seed + 2 * place, tally)
            if place == 0 and not player.planned.rests:
                tally.day[place].before.add(_reserves(self._party, player.arena.fear))
                before = self._at_dawn
            else:
                self._move_on(place)
                tally.day[place].before.add(_reserves(self._party, player.arena.fear))
                before = [(each.id, each.hp, each.stress, each.slots_max - each.slots) for each in self._party]
                player.take_stances()
            ending = player.play(before)
            tally.day[place].count(ending)
            so_far = so_far.followed_by(ending)
            if not ending.won:
                break
        return so_far

    def _move_on(self, place: int) -> None:
        """Bring the party to a fight, from the one before it or from the start of the day."""
        if place == 0:
            for fighter in self._characters:
                fighter.reset()
            scene = self._day.scene
            fear, countdowns = scene.held_fear(self._day.rules.most_fear), scene.countdowns
        else:
            last = self._players[place - 1].arena
            rests.end_fight(last, self._party)
            fear, countdowns = last.fear, last.countdowns
        self._players[place].bring(self._characters, fear, countdowns)


def tracks_of(party: list[Creature]) -> list[Tracks]:
    return [(each.id, each.hp.left, each.stress.left, each.armor.marked) for each in party]


def ending_of(situation: Situation, before: list[Tracks], turns: int) -> Ending:
    losses = []
    for id, hp, stress, slots in before:
        now = situation.by_id[id]
        has_dropped = hp > 0 and now.hp == 0
        losses.append(Losses(int(has_dropped), hp - now.hp, stress - now.stress, now.slots_max - now.slots - slots))
    won = len(situation.party) > 0 and not situation.is_on
    return Ending(won, situation.is_on, turns, situation.fear_spent, losses)


def _reserves(party: list[Fighter], fear: int) -> PartyLeft:
    reserves = PartyLeft(fear=fear)
    for each in party:
        reserves.add(PartyLeft(int(each.hp > 0), each.hp, each.slots, each.stress, each.hope))
    return reserves
