import pytest

from woundmark import DAGGERHEART, Sheet
from woundmark.campaign import Campaign
from woundmark.campaign.commands import Add


@pytest.fixture
def table():
    """Entries 1 to 3 add Brak, Mira and the Ogre, in the command line's default file."""
    with Campaign.create("campaign.woundmark", DAGGERHEART) as campaign:
        campaign.execute(Add(Sheet("Brak", "guardian", armor="chainmail", attack="d8+3 phy", to_hit=2)))
        campaign.execute(Add(Sheet("Mira", "wizard", thresholds="6/12")))
        ogre = Sheet("Ogre", adversary=True, hp=97, thresholds="41/83", evasion=13, attack="1d10 phy", to_hit=1)
        campaign.execute(Add(ogre))
        yield campaign
