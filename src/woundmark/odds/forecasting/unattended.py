"""What every decider does that has no table to ask."""

from woundmark.rules.engine import CompiledTest, Decider, Fight, Fighter, Impact, Move, RangeTest, fell_minion


class Unattended(Decider):
    def sees(self, test: CompiledTest, move: Move, impact: Impact) -> bool:
        """An attack's own range tells how near it was. For a boost, the tactics have judged that already."""
        if isinstance(test, RangeTest) and not move.compiled.is_boost:
            return test.accepts(impact.range)
        return super().sees(test, move, impact)

    def overflowed(self, fight: Fight, impact: Impact) -> None:
        """The last of the pack fall first."""
        assert impact.hit is not None
        for minion in pack_of(fight, impact.target)[::-1][: impact.hit.overflow]:
            fell_minion(fight, minion, impact)


def pack_of(fight: Fight, minion: Fighter) -> list[Fighter]:
    """The standing Minions of its kind."""
    pack = []
    for each in fight.fighters:
        is_alike = each.kind_name == minion.kind_name and each.minion == minion.minion
        if is_alike and each.adversary and each.is_fighting:
            pack.append(each)
    return pack
