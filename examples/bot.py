"""A bot that imports a stat block, forecasts the fight, and then plays it to the end. Its argument is a seed."""

import random
import sys
from pathlib import Path

from woundmark import DAGGERHEART, NotAllowed, Sheet, odds
from woundmark.campaign import Campaign, commands
from woundmark.statblocks import Reading

rules = DAGGERHEART


class Table:
    def __init__(self, campaign: Campaign, seed: int) -> None:
        self.campaign, self.seeds = campaign, random.Random(seed)

    def standing(self, *, foes: bool) -> tuple[str, ...]:
        return tuple(each.name for each in self.campaign.scene() if each.is_fighting and each.adversary == foes)

    def turn(self, name: str) -> None:
        """Aim the last ability that it may use at every enemy, or else at one. The standard attack is the first."""
        enemies = self.standing(foes=not self.campaign.creature(name).adversary)
        aimed = [each.ability for each in self.campaign.may_use(name) if each.needs == ("targets",)]
        if not (aimed and enemies):
            return
        try:
            self.send(commands.Use(name, aimed[-1], enemies, seed=self.seed()))
        except NotAllowed:  # too many targets, and nothing has changed
            self.send(commands.Use(name, aimed[-1], enemies[:1], seed=self.seed()))
        while answer := self.next_answer():
            self.send(answer)

    def next_answer(self) -> commands.Command | None:
        """Answer a waiting hit in the way that costs the least HP, or else take an offer."""
        with self.campaign.reading() as state:
            scene = state.scene()
        for each in scene.creatures:
            if question := rules.referee(scene).question(each.name):
                best = min(question.options, key=lambda option: option.most)
                return commands.Choose(each.name, best.slots, best.use, seed=self.seed())
        for each in scene.creatures:
            for offer in each.offers:
                if any(it.ability == offer.name and not it.needs for it in self.campaign.may_use(each.name)):
                    return commands.Use(each.name, offer.name, seed=self.seed())
                return commands.Dismiss(each.name, offer.name)
        return None

    def seed(self) -> int:
        """So that the fight can be repeated. Only the GM can give one: leave it out with `player=`."""
        return self.seeds.getrandbits(32)

    def send(self, command: commands.Command) -> None:
        print(self.campaign.execute(command))


def main(seed: int) -> None:
    reading = Reading(rules)
    reading.add_path(Path(__file__).with_name("kiln-toad.txt"))
    reading.check()
    with Campaign.create(None, rules) as campaign:
        campaign.execute(
            commands.Add(Sheet("Brak", "guardian", armor="chainmail", traits="strength +2", weapon="mace"))
        )
        campaign.execute(commands.Add(Sheet("Oda", "rogue", armor="leather", traits="finesse +2", weapon="dagger")))
        campaign.execute(commands.Import(tuple(reading.creatures)))
        campaign.execute(commands.Spawn("toad"))
        with campaign.reading() as state:
            scene = state.scene()
        print(odds.forecast(scene, rules, fights=200, seed=seed, library=campaign.library()).headline)

        table = Table(campaign, seed)
        while table.standing(foes=False) and table.standing(foes=True):
            for each in campaign.scene():
                table.turn(each.name)
        print("The party falls." if table.standing(foes=True) else "The party wins.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
