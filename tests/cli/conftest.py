import pytest


@pytest.fixture
def scene(cli):
    """The command line, with entries 1 to 5 made."""
    cli(
        'add Brak --class guardian --armor chainmail --attack "d8+3 phy" --to-hit +2',
        "add Zoë --class wizard --armor gambeson --feature rune-ward",
        'add Ogre --adversary --hp 8 --thresholds 8/15 --difficulty 13 --attack "1d10+2 phy" --to-hit +1',
        'add "Giant Rat 2" --minion 3',
        'add "Giant Rat 21" --minion 3',
    )
    return cli
