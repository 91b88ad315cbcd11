"""Invented creatures and campaigns, drawn at random so that nothing is tuned to them."""

import random
from pathlib import Path

from woundmark import DAGGERHEART, Sheet
from woundmark.campaign import Campaign, commands

TEXTS = [
    "The Beast is resistant to magic damage.",
    "When the Beast takes physical damage, reduce it by 2.",
    "Spend a Fear to lash at everyone within Close range. Whoever is struck takes 2d8+3 physical damage and reels "
    "back one step, dropping whatever they hold in their off hand.",
    "While it lurks in fog, the Beast is hard to see, and anyone who searches for it must first stand still and "
    "listen for as long as it takes to count to ten.",
    "Mark a Stress to make the Beast shriek. All targets within Far range must make a Presence Reaction Roll. Targets "
    "who fail take 1d10+2 magic damage and are Vulnerable until they next act. Targets who succeed take half damage.",
    "When the Beast takes Severe damage, it howls, and every lamp within Far range gutters out until someone takes "
    "the time to light it again.",
]


def stat_blocks(count, pick):
    return [
        {
            "name": f"Beast {number}",
            "tier": (tier := pick.randint(1, 4)),
            "type": pick.choice(["Solo", "Bruiser", "Skulk"]),
            "description": "A thing of teeth and old rope that waits under bridges for somebody to hum.",
            "difficulty": 9 + 2 * tier + pick.randint(0, 2),
            "thresholds": f"{(major := pick.randint(5, 8) * tier)}/{2 * major}",
            "hp": pick.randint(3, 10),
            "stress": pick.randint(2, 6),
            "atk": f"+{pick.randint(0, 2 * tier)}",
            "attack": "Teeth",
            "damage": f"{tier}d{pick.choice([6, 8, 10, 12])}+{pick.randint(1, 4 * tier)} {pick.choice(['phy', 'mag'])}",
            "feats": [{"name": f"Knack {n} - Passive", "text": text} for n, text in enumerate(pick.sample(TEXTS, 4))],
        }
        for number in range(1, count + 1)
    ]


def scene(characters, foes, hp=None):
    pick = random.Random(characters + foes)
    armors = [name for name, armor in DAGGERHEART.armor.items() if armor.tier == 2]
    presets = [preset.name for preset in DAGGERHEART.search(of="card") if (preset.level or 9) <= 3]
    party = [
        Sheet(
            f"Hero {number}",
            pick.choice(list(DAGGERHEART.classes)),
            level=3,
            armor=pick.choice(armors),
            spellcast="instinct",
            features=pick.sample(presets, 3),
            attack=f"d{pick.choice([8, 10])}+{pick.randint(1, 5)} phy",
            to_hit=pick.randint(2, 3),
        )
        for number in range(1, characters + 1)
    ]
    return party + [
        Sheet(
            f"Foe {number}",
            adversary=True,
            hp=hp or pick.randint(3, 8),
            stress=3,
            evasion=pick.randint(12, 15),
            thresholds=f"{pick.randint(7, 11)}/{pick.randint(16, 24)}",
            attack=f"2d{pick.choice([6, 8, 10])}+{pick.randint(2, 4)} phy",
            to_hit=pick.randint(1, 2),
            features=["Sweep: costs 1 stress, attack, all in very close, 2d6+2 phy"],
        )
        for number in range(1, foes + 1)
    ]


def long_campaign(path, entries, sheets=None):
    """Built in memory, since each entry on disk waits for the disk."""
    pick = random.Random(entries)
    with Campaign.create(None, DAGGERHEART) as campaign, Path(path).open("wb") as file:
        for sheet in sheets or scene(4, 6, hp=9999):
            campaign.execute(commands.Add(sheet))
        while campaign.latest < entries:
            name = f"Foe {pick.randint(2, 6)}"
            campaign.execute(commands.Hit(name, pick.randint(1, 9), "phy"))
            campaign.execute(commands.Undo() if pick.random() < 0.1 else commands.Heal(name, 2))
        file.write(campaign.backup())
    return path
