"""A new game is one class and one data file, with no change to the engine."""

from pathlib import Path

import pytest

from woundmark import ruleset
from woundmark.rules import games
from woundmark.rules.engine import HP, set_status
from woundmark.rules.model.hits import Check
from woundmark.rules.table import DeathMove, Game

DATA = """
game = "cinders"
types = ["steel", "ember"]
rolls_to_hit = true
turns = ["rounds"]
characters = { hp = 6, stress = 2, evasion = 7, unarmored = { major = 3, severe = 6 }, lacks = ["level", "hope"] }
adversaries = { hp = 4, evasion = 7, unarmored = { major = 3, severe = 6 }, lacks = ["level", "hope"] }
armor.hide = { thresholds = "5/10", slots = 1 }
rests.camp = { picks = 1, long = true, moves.hp = { dice = "1d6" } }
"""


def flip(fight, fighter, words):
    if fight.roller("death", True).faces(1, 2) == [2]:
        HP.clear(fight, fighter, 2, fight.by_hand(fighter))
    else:
        set_status(fight, fighter, "dead")


class Cinders(Game):
    name = "cinders"
    data_file = "cinders.toml"
    death_moves = {"flip": DeathMove("Flip", "Heads, you stand.", flip)}  # noqa: RUF012

    def stress_overflow(self, boxes):
        return 2 * boxes

    def hit_dice(self, duality, advantage):
        return (6, 6)

    def read_hit_dice(self, faces, duality, advantage, modifier=0):
        return Check(sum(faces) + advantage + modifier, sum(faces) == 12)


@pytest.fixture(autouse=True)
def cinders(monkeypatch):
    Path(Cinders.data_file).write_text(DATA)
    monkeypatch.setattr(games, "_GAMES", dict(games._GAMES))
    games.register(Cinders())


def test_the_library_plays_it():
    rules = ruleset("cinders")
    assert rules.mark(rules.character("Ash"), 4, "stress").hp_lost == 4


def test_the_command_line_plays_it(cli):
    cli("new --rules cinders", "add Ash --armor hide", 'add Wolf --adversary --attack "1d6+4 steel" --to-hit +1')
    assert "misses" in cli("attack wolf ash --dice 2,3")
    cli("attack wolf ash --dice 3,3,6", "choose ash --slots 1")
    assert cli.json("show ash")["hp"]["left"] == 4
    assert "death Ash flip" in cli("mark ash 4 stress")
    cli("death ash flip --dice 2", "rest camp --move ash:hp --dice 3")
    assert cli.json("show ash")["hp"]["left"] == 5
    assert "steel" in cli.refused("hit ash 3 phy")
