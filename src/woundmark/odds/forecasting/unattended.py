"""What stands in for the table: its eyes, its answers, and its sense of which foes are alike."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.combat import tracks
from woundmark.rules.combat.fight import Decider, Fight, Heard, Moment, in_reach
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.parts import Choice, Reach, Test

_CATCHES = {"melee": 1, "very close": 2, "close": 3}


def reach_of(power: Power) -> Reach:
    """An area with no range of its own has that of the attack that it makes, and an attack with none is Melee."""
    reach, roll, standard = power.part.reach, power.part.roll, power.kit.standard
    if reach.range or reach.most == 1 or not (roll and power.part.is_attack):
        return reach
    if standard is None or roll.kind == "spell":
        return reach
    return replace(reach, range=standard.part.reach.range or "melee")


def catches(reach: Reach, standing: int) -> int:
    """How many an ability reaches, in place of eyes."""
    if reach.most == 1:
        return 1
    caught = min(standing, _CATCHES.get(reach.range, standing))
    return max(1, min(reach.most or standing, (caught + 1) // 2 if reach.shaped else caught))


def kind_of(fighter: Fighter) -> Hashable:
    """The same for copies of one foe."""
    memo, c = fighter.kit.memo, fighter.creature
    kind: Hashable = memo.get("copy")
    if kind is None:
        parts = [ability.parts for ability in c.abilities]
        kind = memo["copy"] = repr((c.kind_name, parts, c.build, c.hp.max)) if c.adversary else c.id
    return kind


class Automatic(Decider):
    """What every decider does that has no table to ask."""

    automatic = True

    def sees(self, test: Test, power: Power, moment: Moment) -> bool:
        if test.kind == "within" and power.part.kind != "boost":
            return in_reach(test, moment.range) != test.negated
        return super().sees(test, power, moment)

    def offer(self, fight: Fight, heard: Heard) -> list[Fighter] | None:
        return None

    def minds(self, power: Power, moment: Moment) -> bool:
        return False

    def pick(self, fight: Fight, power: Power, choice: Choice, target: Fighter) -> int:
        try:
            return super().pick(fight, power, choice, target)
        except BadInput:  # several would do something
            return 0

    def fell(self, fight: Fight, moment: Moment) -> None:
        for minion in pack_of(fight, moment.target)[::-1][: moment.overflow]:
            tracks.lose_hp(fight, minion, minion.hp, replace(moment, target=minion))


def pack_of(fight: Fight, minion: Fighter) -> list[Fighter]:
    """The standing Minions of its kind."""
    kind = kind_name(minion)
    return [
        each for each in fight.fighters if each.hp and each.adversary and kind_name(each) == kind and each.is_fighting
    ]


def kind_name(fighter: Fighter) -> str:
    memo = fighter.kit.memo
    if (name := memo.get("kind")) is None:
        name = memo["kind"] = fighter.creature.kind_name
    return str(name)


@lru_cache(maxsize=1_024)
def label(power: Power) -> str:
    """Such as `Bear: Bite`."""
    return f"{kind_name(power.owner) if power.owner.adversary else power.owner.name}: {power.name}"
