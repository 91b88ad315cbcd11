"""The one interpreter: rolls, damage, the stages of a hit, effects and reactions."""
