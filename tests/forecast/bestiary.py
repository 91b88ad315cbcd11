"""Invented creatures with moves of every sort."""

from woundmark import DAGGERHEART as D

PARTY = [
    {"name": "Brak", "character_class": "guardian", "subclass": "stalwart", "armor": "chainmail", "weapon": "battleaxe",
     "traits": "strength +2", "features": ["I Am Your Shield", "Get Back Up"]},
    {"name": "Oda", "character_class": "rogue", "subclass": "nightwalker", "armor": "gambeson", "weapon": "dagger",
     "ancestry": "faerie", "traits": "finesse +2, agility +1", "features": ["Rain of Blades"]},
    {"name": "Mira", "character_class": "wizard", "subclass": "school of war", "armor": "leather",
     "weapon": "greatstaff",
     "traits": "knowledge +2", "features": ["Rune Ward", "Book of Tyfar", "Minor Health Potion"]},
    {"name": "Sol", "character_class": "seraph", "subclass": "divine wielder", "armor": "chainmail", "weapon": "mace",
     "ancestry": "dwarf", "traits": "strength +2", "features": ["Mending Touch", "Forceful Push"]},
]  # fmt: skip
FOES = {
    "Kiln Toad": {"hp": 7, "stress": 3, "thresholds": "8/15", "difficulty": 13, "role": "Solo", "relentless": 2,
                  "attack": "1d10+2 phy, close", "to_hit": 2, "features": [
        "Cinder Rain: costs 1 fear, all in far, agility reaction, 1d12+2 mag, half on a success",
        "Glaze: when it takes damage, only severe, all in close, 1d8 mag",
        "Bloodlust: when it hits, gain 1 fear",
        "Harden: halve, only physical, costs 1 stress"]},
    "Reed Hound": {"hp": 4, "stress": 3, "thresholds": "5/9", "difficulty": 12, "role": "Skulk",
                   "attack": "1d6+2 phy", "to_hit": 2, "features": [
        "Hamstring: costs 1 stress, attack, 3d4+6 direct phy, makes vulnerable until healed",
        "Flank: 1d6+5 phy instead, gain 1 fear, only standard, if an ally is near"]},
    "Bog Witch": {"hp": 5, "stress": 4, "thresholds": "7/12", "difficulty": 13, "role": "Leader",
                  "attack": "1d8+1 mag, far", "to_hit": 1, "features": [
        'Call: costs 1 fear, summons 1d4 "Mite"',
        "Urge: costs 1 stress, spotlights 2 allies for half",
        'Brand: attack, 1d6 mag, makes "Branded" (when it rolls, self, 1d4 mag) until "it is washed off"',
        "Doom: when it acts, once per scene, starts loop 1d4 | when it ends its countdown, all in close, 2d6 mag"]},
    "Slag Ox": {"hp": 6, "stress": 2, "thresholds": "9/17", "difficulty": 12, "role": "Bruiser",
                "attack": "1d12+3 phy", "to_hit": 1, "features": [
        "Heavy: needs 1 fear to act", "Hide: reduce 1d4, only physical", "Braced: stance, evasion +1",
        "Thorns: when it takes damage, within melee, costs 1 stress, 1d6 phy",
        'Crack: when it falls, turns into 2 "Mite"']},
    "Gnats": {"hp": 5, "thresholds": "5/9", "difficulty": 10, "role": "Horde", "attack": "1d8+3 phy", "to_hit": 0,
              "horde": "1d4+1"},
    "Mite": {"minion": 4, "difficulty": 10, "role": "Minion", "attack": "2 phy", "to_hit": -2,
             "features": ["Swarm: costs 1 fear, standard attack, 2 phy, as a group"]},
}  # fmt: skip


def party(count=4, **changes):
    return [D.character(**sheet | changes) for sheet in PARTY[:count]]


def foes(*kinds):
    return [D.adversary(f"{kind} {kinds[:n].count(kind) + 1}", **FOES[kind]) for n, kind in enumerate(kinds)]


LIBRARY = [D.adversary("Mite", **FOES["Mite"])]
