"""An evening of Aspect: where it differs from the other game, and the other game's words refused."""

import pytest


@pytest.fixture(autouse=True)
def evening(cli):
    cli("new --rules aspect")
    cli('add Oren --attack "2d4+1d8 bludgeoning + 1d4 radiant" --feature "Bandage: an ally, target clears 1 hp"')
    cli('add Tam --resist fire --vulnerable-to cold --feature "Dodge: costs 1 stress, evasion +2"')
    cli('add Foe --adversary --hp 20 --vulnerable-to bludgeoning --attack "3d4+1d8 fire"')
    cli("add Ogre --adversary --hp 20")
