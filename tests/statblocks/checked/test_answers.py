"""The checked lines that are hardest to get right, with answers worked out from the rules."""

from tests.rules.table import Table, foe, hero
from tests.statblocks.checked.test_lines import ROWS


def checked(name, holding=""):
    [line] = {line for each, line, _ in ROWS if each == name and holding in line}
    return f"{name}: {line}"


def test_a_hydra_loses_heads_and_grows_up_to_five():
    table = Table(hero("Ann"), foe("Hydra", checked("Many-Headed Menace"), checked("Regeneration", "Menace")), fear=5)

    def heads():
        return next(ability.tokens for ability in table["Hydra"].abilities if "Headed" in ability.name)

    for damage, left in (("9 phy", 3), ("10 phy", 2)):
        table.hit("Hydra", damage)
        assert heads() == left
    for grown in (4, 5):
        table.use("Hydra", "Regeneration")
        assert heads() == grown


def test_known_fears_hinder_only_whoever_has_them():
    table = Table(hero("Ann"), hero("Bo"), foe("Fly", checked("Hallucinatory Breath", "marks 1 stress")))
    table.use("Fly", "Breath", "Ann", option="3")
    table.use("Fly", "Breath", "Ann", "Bo", option="2", dice=[8, 6, 4, 8, 6])
    assert (table["Ann"].stress.marked, table["Bo"].stress.marked) == (1, 0)


def test_a_trusted_face_hinders_the_reaction_roll():
    table = Table(hero("Ann"), foe("Lure", checked("Entice")), fear=1)
    table.use("Lure", "Entice", "Ann", boosts=("Entice",), dice=[10, 9, 3])
    assert "16" in table.text


def test_a_temple_turns_one_roll_for_each_character():
    table = Table(hero("Ann"), foe("Temple", checked("Relentless Hope")), fear=0)
    table.use("Temple", "Relentless Hope", "Ann")
    table.check("Ann", rolled="3 fear")
    table.use("Ann", "Hallowed")
    assert (table.fear, table["Ann"].hope.left, table["Ann"].stress.marked, table.conditions("Ann")) == (0, 3, 1, [])


def test_a_lead_is_used_up_by_a_roll_that_fails():
    table = Table(hero("Ann"), foe("Woods", checked("The Indigo Flame")))
    table.use("Woods", "Indigo Flame", "Ann", option="1")
    table.check("Ann", rolled="3 fear", boosts=("Has a lead",))
    assert table.conditions("Ann") == []
