from pathlib import Path

import click
import pytest

from woundmark.cli.app import app
from woundmark.cli.completing import completions
from woundmark.cli.session import Session


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cou", ["countdown"]),
        ("attack brak ogre --bo", ["--bonus", "--boost"]),
        ("attack brak ogre --boost ", ["Heave Ho"]),
        ("attack --advantage brak og", ["Ogre"]),
        ('use Brak "heave h', ["Heave Ho"]),
        ('use Brak "Heave Ho" fo', ["foes"]),
        ("hit zoe 5 --use ru", ["Rune Ward"]),
        ("hit zoe 5 ma", ["magic"]),
        ("condition brak r", ["remove"]),
        ("condition brak add vul", ["Vulnerable"]),
        ("condition brak remove ", ["Soaked"]),
        ("condition brak add hidden --until hea", ["healed"]),
        ("countdown tick ", ["Flood"]),
        ("feature brak add sneak", ["Sneak Attack"]),
        ("add Oda --subclass nightw", ["nightwalker"]),
        ('add Oda --weapon "improved greatst', ["Improved Greatstaff"]),
        ("rest m", ["more"]),
        ("use nobody ", []),
        ("nonsense ", []),
    ],
)
def test_what_may_come_next(scene, text, words):
    scene(
        'feature brak add "Heave Ho: costs 1 stress, damage +8"', "condition brak add soaked", "countdown add Flood 3"
    )
    with Session(Path("campaign.woundmark")) as session:
        assert completions(session, click.Context(app), text)[0] == words
