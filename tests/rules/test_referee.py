import pytest

from woundmark import DAGGERHEART, Action, NotFound, Scene, TypedDice

rules = DAGGERHEART
BO = rules.character("Bo", "rogue")
OB = rules.character("Ob", "rogue")
RAT = rules.adversary("Rat", hp=1, difficulty=9)
PIPER = rules.adversary("Piper", hp=3, difficulty=9, features=['Call: summons 2 "Rat"'])


def test_one_name_is_not_read_as_its_letters():
    referee = rules.referee(Scene.of(BO, OB))
    referee.mark("bo", 3)
    referee.heal("bo", 1)
    referee.add_condition("bo", "vulnerable")
    referee.add_condition("party", "hidden")
    referee.remove_condition("ob", "hidden")
    found = [(each.hp.marked, len(each.conditions)) for each in referee.played().scene.creatures]
    assert found == [(2, 2), (0, 0)]


def test_a_death_move_needs_no_words():
    referee = rules.referee(Scene.of(BO), TypedDice([12]))
    referee.mark("bo", 6)
    referee.death_move("bo", "avoid")
    assert referee.played().scene["bo"].status == "unconscious"


@pytest.mark.parametrize("library", [[BO, RAT], {"Rat": RAT}, lambda name: RAT], ids=["list", "mapping", "function"])
def test_summons_come_from_any_shape_of_library(library):
    played = rules.play(Scene.of(PIPER), Action("use", "piper", ability="call"), library=library)
    assert [each.name for each in played.scene.creatures] == ["Piper", "Rat 1", "Rat 2"]


@pytest.mark.parametrize("library", [[BO], {"Bo": BO}, []])
def test_a_summons_that_the_library_lacks_is_named(library):
    with pytest.raises(NotFound, match='"Rat"'):
        rules.play(Scene.of(PIPER), Action("use", "piper", ability="call"), library=library)
