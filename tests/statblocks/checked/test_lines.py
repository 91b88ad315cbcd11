"""Every checked line reads, prints and plays. The cases come from the data, so a new line is tested at once."""

from pathlib import Path

from msgspec.structs import replace

from woundmark import DAGGERHEART as RULES
from woundmark import BadInput, NotAllowed
from woundmark.dice import RandomDice
from woundmark.rules import Ability, Action, Scene, Sheet
from woundmark.rules.model.parts import End, Renew, Summon
from woundmark.rules.model.scene import Countdown
from woundmark.rules.notation import print_parts, read_parts
from woundmark.statblocks import checked

ROWS = [
    row.split("\t")
    for path in sorted(Path(checked.__file__).parent.glob("*.txt"))
    for row in path.read_text(encoding="utf-8").splitlines()
    if row and not row.startswith("#")
]
LINES = {line: name for name, line, _ in ROWS if line != "-"}
NUMBERS = {"hp": "12", "stress": "6", "evasion": "11", "thresholds": "8/16", "attack": "2d6+3 phy"}
SEEDS = range(12)


def creature(name, adversary="yes"):
    fresh = RULES.creature(Sheet.read({"name": name, "adversary": adversary, **NUMBERS}))
    return replace(fresh, hp=replace(fresh.hp, marked=3), stress=replace(fresh.stress, marked=2))


FOE, ALLY, ANN = creature("Foe"), creature("Ally"), creature("Ann", adversary="")


def scene_with(*parts):
    ability = Ability("Move", parts, on=all(part.kind != "stance" for part in parts))
    foe = RULES.with_abilities(FOE, [ability])
    foe = replace(foe, abilities=(foe.abilities[0], replace(foe.abilities[1], tokens=2)))
    return replace(Scene.of(foe, ALLY, ANN, fear=6), countdowns=(Countdown("Move", 9, owner=1),))


def played(scene, action, seed):
    referee = RULES.referee(scene, RandomDice(seed), library=creature)
    referee.act(action)
    return referee.played()


def steps_of(result):
    return [step for beat in result.beats for step in beat.steps]


def use_of(part):
    is_unnamed = any(isinstance(effect, Summon) and not effect.name for effect in part.effects)
    option = "Imp" if is_unnamed else "1" if part.takes_option else None
    spend = 2 if part.price.variable or "spent" in part.reads else None
    return Action("use", "Foe", ability="Move", option=option, spend=spend, anyway=True)


def is_told_when_used(part, seed):
    scene, use = scene_with(part), use_of(part)
    try:
        result = played(scene, replace(use, targets=("Ally" if part.reach.side == "allies" else "Ann",)), seed)
    except BadInput:  # it takes no target
        result = played(scene, use, seed)
    return len(steps_of(result)) > 1 or part.kind == "stance"


def changes_an_attack(part, seed):
    """A boost or a defense, remembered after the roll."""
    scene = scene_with(part)
    owner = "Ally" if part.reach.side == "allies" else "Foe"
    attack = Action("attack", owner, ("Ann",)) if part.kind == "boost" else Action("attack", "Ann", (owner,))
    first = played(scene, attack, seed)
    try:
        amended = RULES.referee(first.scene).amendment(use_of(part), first.action)
        second = played(scene, amended, seed) if amended else played(first.scene, use_of(part), seed)
    except NotAllowed:  # with these dice it would not come into play
        return False
    return steps_of(second) != steps_of(first)


def plays(part):
    """Whatever it tests is taken to hold."""
    check = changes_an_attack if part.kind in ("boost", "defense") else is_told_when_used
    return any(check(replace(part, tests=()), seed) for seed in SEEDS)


def needs_a_past(part):
    """It ends or renews something, or counts the HP that its trigger dealt, and so does nothing on a fresh table."""
    return "hp dealt" in print_parts((part,)) or any(isinstance(effect, End | Renew) for effect in part.effects)


def test_each_fingerprint_has_one_reading():
    keys = [wording.partition(":")[0] for *_, wordings in ROWS for wording in wordings.split()]
    assert len(set(keys)) == len(keys) > 1_000


def test_every_line_is_as_the_notation_prints_it():
    assert [line for line in LINES if print_parts(read_parts(RULES, line)) != line] == []


def test_every_part_that_can_be_used_does_something():
    parts = [(name, part) for line, name in LINES.items() for part in read_parts(RULES, line)]
    used = [(name, part) for name, part in parts if part.kind != "passive" and not needs_a_past(part)]
    assert [(name, print_parts((part,))) for name, part in used if not plays(part)] == []


def test_a_creature_trades_blows_with_every_line_in_force():
    for seed, (line, name) in enumerate(LINES.items()):
        scene = scene_with(*read_parts(RULES, line))
        for actor, target in (("Foe", "Ann"), ("Ann", "Foe")):
            result = played(scene, Action("attack", actor, (target,), anyway=True), seed)
            assert steps_of(result), name
            scene = result.scene
