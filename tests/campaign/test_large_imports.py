import tracemalloc

import msgspec
import pytest
from msgspec.structs import replace

from woundmark import DAGGERHEART, BadInput
from woundmark.campaign import commands as c

BITES = [f"Bite {n}: costs 1 stress, attack, {n}d6 phy, makes vulnerable until healed" for n in range(1, 20)]
WOLF = DAGGERHEART.adversary("Wolf", hp=3, stress=3, difficulty=10, features=BITES)


def test_an_import_is_not_held_many_times_over(table):
    command = c.Import(tuple(replace(WOLF, name=f"Wolf {n}") for n in range(100)))
    tracemalloc.start()
    try:
        table.execute(command)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(table.library()) == 100
    assert peak < 7 * len(msgspec.json.encode(command))


@pytest.mark.parametrize("creature", ["Wolf", replace(WOLF, evasion=10.0), replace(WOLF, abilities=("Bite",))])
def test_each_creature_is_checked(table, creature):
    with pytest.raises(BadInput, match="not well formed"):
        table.execute(c.Import((WOLF, creature)))
    assert table.library() == []
