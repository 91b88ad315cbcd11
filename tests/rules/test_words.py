from typing import get_args

import pytest

from tests.rules.cast import brak, kara, ogre
from woundmark import ASPECT, Hit, explain
from woundmark import DAGGERHEART as D
from woundmark.rules.model.steps import StepKind
from woundmark.rules.model.values import Status
from woundmark.words.choices import ask
from woundmark.words.creatures import derivations
from woundmark.words.steps import STATUSES, TEMPLATES


def test_every_step_and_status_has_words():
    assert set(TEMPLATES) == set(get_args(StepKind))
    assert set(STATUSES) == set(get_args(Status))


@pytest.mark.parametrize(
    ("outcome", "parts"),
    [
        (
            ASPECT.resolve(Hit(13, "slashing"), kara(evasion=9, armor="light")),
            ["13 slashing − Evasion 9 = 4 → below Major 5 → minor → 1 HP.", "4 of 5 HP left."],
        ),
        (ASPECT.resolve(Hit(13, "force"), kara()), ["force", "magical bludgeoning"]),
        (
            D.resolve(Hit(16, "phy"), brak("scales"), slots=1, use=["scales"]),
            ["Severe 16", "Scales → major", "Armor Slot → minor → 1 HP", "3 of 4 Armor Slots", "1 Stress"],
        ),
        (D.resolve(Hit(20), ogre(hp=1)), ["3 HP", "1 HP", "Ogre is defeated."]),
        (D.resolve(Hit(3), D.adversary("Rat", minion=3)), ["1 more Minion."]),
        (D.resolve(Hit(6), D.adversary("Rat", minion=3)), ["2 more Minions."]),
        (D.resolve(Hit(1), D.adversary("{hp} [x]", hp=2)), ["{hp} [x] takes 1"]),
    ],
)
def test_an_explanation_gives_each_step_in_order(outcome, parts):
    rest = explain(outcome)
    for part in parts:
        assert part in rest
        rest = rest.partition(part)[2]


def test_the_armor_question_shows_both_costs():
    assert ask(D.question(D.deliver(Hit(8), brak()).target)) == "Major, 2 HP. Mark an Armor Slot to take 1 HP?"


def test_derivations():
    assert derivations(brak("unwavering"), D)[0] == "Thresholds 9/17 = chainmail 7/15 + level 1 + Unwavering 1"
