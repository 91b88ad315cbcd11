"""Dice notation, rolling and exact distributions. Knows nothing of any game."""

from woundmark.dice.notation import Damage, Dice, Pool, parse, parse_damage
from woundmark.dice.rolling import RandomDice, Roll, Roller, Tabletop, TypedDice, roll

__all__ = [
    "Damage",
    "Dice",
    "Pool",
    "RandomDice",
    "Roll",
    "Roller",
    "Tabletop",
    "TypedDice",
    "parse",
    "parse_damage",
    "roll",
]
