"""Creatures that the rules tests share."""

from woundmark import ASPECT, DAGGERHEART


def brak(*features, rules=DAGGERHEART, **numbers):
    """7 HP, thresholds 8/16, 4 Armor Slots, Evasion 8, 6 Stress and 2 Hope."""
    return rules.character("Brak", "guardian", **{"armor": "chainmail", "features": features} | numbers)


def ogre(rules=DAGGERHEART, **numbers):
    sheet = {"hp": 8, "thresholds": "8/15", "evasion": 13, "attack": "2d8+1 phy", "to_hit": 1}
    return rules.adversary("Ogre", **sheet | numbers)


def kara(rules=ASPECT, **numbers):
    """5 HP, thresholds 4/7, Evasion 10 and 5 Stress."""
    return rules.character("Kara", **{"attack": "3d4+1d8 slashing", "aspect": "might"} | numbers)


def marked(creature, rules=DAGGERHEART, **tracks):
    for track, boxes in tracks.items():
        creature = rules.mark(creature, boxes, track).target
    return creature


def lefts(creature):
    return creature.hp.left, creature.armor.left, creature.stress.left, creature.hope.left
