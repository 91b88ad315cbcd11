"""Any ability in plain English, spoken to its owner: "Mark a Stress to attack a target within Melee range."

The grammar of stat blocks reads this English back, for every ability that it can produce.
"""

from woundmark.words.english.effects import ANY_TARGET, further_ends, unnamed
from woundmark.words.english.parts import says

__all__ = ["ANY_TARGET", "further_ends", "says", "unnamed"]
