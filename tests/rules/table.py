"""A table to play whole fights at, with real dice that must all be used, and invented creatures."""

from woundmark import DAGGERHEART, NotFound, explain
from woundmark.dice import RandomDice, TypedDice
from woundmark.rules import Action, Answer, Scene


def hero(name, *features, **numbers):
    """12 HP, thresholds 8/16, Evasion 10, 6 Stress, 2 Hope and no Armor Slots."""
    sheet = {"hp": 12, "evasion": 10, "thresholds": "8/16", "attack": "d8 phy", "to_hit": 0, "features": features}
    return DAGGERHEART.character(name, **sheet | numbers)


def foe(name, *features, **numbers):
    """12 HP, thresholds 10/20, Difficulty 13 and 4 Stress."""
    sheet = {"hp": 12, "stress": 4, "evasion": 13, "thresholds": "10/20", "attack": "1d10+2 phy", "to_hit": 1}
    return DAGGERHEART.adversary(name, **sheet | {"features": features} | numbers)


class Table:
    def __init__(self, *creatures, rules=DAGGERHEART, fear=None, library=(), seed=0):
        self.rules, self.shelf, self.random = rules, {each.name: each for each in library}, RandomDice(seed)
        self.scene = self.before = Scene.of(*creatures, fear=fear)
        self.latest, self.entry = None, 0

    def __getitem__(self, name):
        return self.scene[name]

    @property
    def fear(self):
        return self.rules.fear(self.scene)

    @property
    def countdowns(self):
        return {each.name: each.left for each in self.scene.countdowns}

    @property
    def text(self):
        return explain(self.played)

    def marked(self, *names):
        return [self[name].hp.marked for name in names]

    def offers(self, name):
        return [offer.name for offer in self[name].offers]

    def conditions(self, name):
        return [condition.name for condition in self[name].conditions]

    def do(self, verb, *args, dice=None, scene=None, **options):
        """Anything that a referee does."""
        roller = self.random if dice is None else TypedDice(dice)
        self.entry += 1
        referee = self.rules.referee(scene or self.scene, roller, library=self._shelved, id=self.entry)
        getattr(referee, verb)(*args, **options)
        played = referee.played()
        if dice is not None:
            roller.finish()
        if played.action:
            self.before, self.latest = scene or self.scene, played.action
        self.played, self.scene = played, played.scene
        return played

    def attack(self, actor, *targets, dice=None, **fields):
        return self.do("act", Action("attack", actor, targets, **fields), dice=dice)

    def hit(self, target, damage, by=None, dice=None, **fields):
        return self.do("act", Action("hit", by, (target,), damage=damage, **fields), dice=dice)

    def check(self, *names, dice=None, difficulty=10, **fields):
        return self.do("act", Action("check", None, names, difficulty=difficulty, **fields), dice=dice).results

    def use(self, actor, ability, *targets, dice=None, **fields):
        action = Action("use", actor, targets, ability, **fields)
        if amended := self.rules.referee(self.scene).amendment(action, self.latest):
            return self.do("act", amended, dice=dice, scene=self.before)
        return self.do("act", action, dice=dice)

    def choose(self, name, slots=0, *use, dice=None):
        return self.do("choose", name, Answer(slots, use), dice=dice)

    def _shelved(self, name):
        if name not in self.shelf:
            raise NotFound(f'There is no "{name}" in the library.')
        return self.shelf[name]
