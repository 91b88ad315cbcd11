"""A bot that imports a stat block, forecasts the fight, and then plays it to the end. Its argument is a seed."""

import sys
from pathlib import Path

from woundmark import DAGGERHEART, Action, Answer, NotAllowed, Played, RandomDice, Scene, explain, odds
from woundmark.statblocks import Reading

rules = DAGGERHEART


class Table:
    def __init__(self, scene: Scene, seed: int) -> None:
        self.scene, self.dice = scene, RandomDice(seed)

    def standing(self, *, foes: bool) -> list[str]:
        return [each.name for each in self.scene.creatures if each.is_fighting and each.adversary == foes]

    def turn(self, name: str) -> None:
        """Use the first action that is allowed now, and keep the standard attack for last."""
        actor = self.scene[name]
        enemies = self.standing(foes=not actor.adversary)
        if not (actor.is_fighting and enemies):
            return
        for ability in reversed(actor.abilities):
            if ability.kind == "action" and ability.main.damage:
                targets = enemies if ability.main.reach.most == 0 else enemies[:1]
                if self.tried(Action("use", name, tuple(targets), ability.name)):
                    break
        while self.answered_one():
            pass

    def tried(self, action: Action) -> bool:
        try:
            self.keep(rules.play(self.scene, action, dice=self.dice))
        except NotAllowed:  # such as a price that cannot be paid; the scene is as it was
            return False
        return True

    def answered_one(self) -> bool:
        """Answer a waiting hit in the way that costs the least HP, or else take an offer."""
        referee = rules.referee(self.scene, self.dice)
        for each in self.scene.creatures:
            if question := referee.question(each.name):
                best = min(question.options, key=lambda option: option.most)
                referee.choose(each.name, Answer(best.slots, best.use))
                self.keep(referee.played())
                return True
        for each in self.scene.creatures:
            for offer in each.offers:
                if not self.tried(Action("use", each.name, ability=offer.name)):
                    referee.dismiss(each.name, offer.name)
                    self.keep(referee.played())
                return True
        return False

    def keep(self, played: Played) -> None:
        self.scene = played.scene
        print(explain(played))


def main(seed: int) -> None:
    reading = Reading(rules)
    reading.add_path(Path(__file__).with_name("kiln-toad.txt"))
    reading.check()
    brak = rules.character("Brak", "guardian", armor="chainmail", traits="strength +2", weapon="mace")
    oda = rules.character("Oda", "rogue", armor="leather", traits="finesse +2", weapon="dagger")
    table = Table(Scene.of(brak, oda, *reading.creatures), seed)

    print(odds.forecast(table.scene, rules, fights=200, seed=seed).headline)
    while table.standing(foes=False) and table.standing(foes=True):
        for each in table.scene.creatures:
            table.turn(each.name)
    print("The party falls." if table.standing(foes=True) else "The party wins.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
