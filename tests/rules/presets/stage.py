"""A small table for playing presets at: loaded dice, and the latest action kept so that it can be amended."""

from woundmark import DAGGERHEART as RULES
from woundmark.dice import TypedDice
from woundmark.rules import Action, Answer, Scene


class Loaded:
    """A character's two d12s and an adversary's d20 show what they are told, and other dice their top.

    Without `high`, the other dice show 1, 2, 3 and so on. A further d20 shows half of the one before.
    """

    typed = False

    def __init__(self, hope=9, fear=7, d20=12, high=True):
        self.duality, self.d20, self.high, self.rolled = [hope, fear], d20, high, 0

    def faces(self, count, sides):
        if sides == 12 and count == 1:
            self.duality.reverse()
            return self.duality[1:]
        return [self._face(sides) for _ in range(count)]

    def _face(self, sides):
        if sides == 20:
            face, self.d20 = self.d20, max(1, self.d20 // 2)
            return face
        self.rolled += 1
        return sides if self.high else (self.rolled - 1) % sides + 1


class Stage:
    def __init__(self, *creatures):
        self.scene = self.before = Scene.of(*creatures, fear=5)
        self.latest, self.steps = None, []

    def __getitem__(self, name):
        return self.scene[name]

    def do(self, verb, *args, dice=None, **options):
        """Anything that a referee does. Faces can be typed, as in "7,5"."""
        referee = RULES.referee(self.scene, _roller(dice))
        getattr(referee, verb)(*args, **options)
        return self._keep(referee.played())

    def play(self, kind, actor, *targets, dice=None, **fields):
        action, scene = Action(kind, actor, targets, **fields), self.scene
        if kind == "use" and (amended := RULES.referee(scene).amendment(action, self.latest)):
            action, scene = amended, self.before
        played = RULES.play(scene, action, dice=_roller(dice))
        if played.action:
            self.before, self.latest = scene, played.action
        return self._keep(played)

    def use(self, actor, ability, *targets, **fields):
        return self.play("use", actor, *targets, ability=ability, **fields)

    def settle(self):
        """Each waiting hit gets all the slots that it can."""
        for name in [creature.name for creature in self.scene.creatures]:
            while self[name].waiting and (question := RULES.referee(self.scene).question(name)):
                self.do("choose", name, Answer(max(o.slots for o in question.options if not o.use)))

    def _keep(self, played):
        self.scene = played.scene
        self.steps += [step for beat in played.beats for step in beat.steps]
        return played


def _roller(dice):
    return TypedDice(dice) if isinstance(dice, str) else dice or Loaded()
