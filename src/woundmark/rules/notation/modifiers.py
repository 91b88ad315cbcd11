"""How each modifier is written. The first form prints it, and all of them read it.

{+} is an amount with a sign, {n} an amount, {k} a whole number, and {1} one that is left out when it is 1.
{type} is an optional damage type, {types} are those of a defense, and {names} are conditions.
"""

from typing import get_args

from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.parts import Stat

FORMS: dict[Stat, tuple[str, ...]] = {
    "thresholds": ("thresholds {+}", "threshold {+}"),
    "major": ("major {+}", "major threshold {+}"),
    "severe": ("severe {+}", "severe threshold {+}"),
    "evasion": ("evasion {+}", "difficulty {+}"),
    "slots": ("slots {+}", "(?:armor )?slots? {+}", "armor score {+}"),
    "hp slots": ("hp slots {+}",),
    "stress slots": ("stress slots {+}",),
    "rest moves": ("rest moves {+}",),
    **{stat: (stat + " {+}",) for stat in get_args(Stat) if stat in TRAITS},
    "rolls": ("rolls {+}",),
    "advantage": ("advantage {+}",),
    "modifier": ("modifier {n}",),
    "hope die": ("hope die d{k}",),
    "fear die": ("fear die d{k}",),
    "halve evasion": ("halves evasion",),
    "never misses": ("never misses",),
    "reroll": ("reroll",),
    "targets": ("targets {+}",),
    "no hope": ("no hope",),
    "damage": ("damage {+}{type}",),
    "instead": ("{n}{type} instead",),
    "type": ("damage is{type}",),
    "proficiency": ("proficiency {+}",),
    "damage die": ("damage die d{k}",),
    "extra die": ("extra die{1}",),
    "reroll low": ("reroll up to {k}",),
    "ones count": ("ones count {k}",),
    "explode": ("dice explode",),
    "reroll damage": ("reroll damage",),
    "times": ("damage x{k}",),
    "half damage": ("half damage",),
    "least": ("at least {severity}",),
    "direct": ("direct",),
    "destroys a slot": ("destroys a slot", "(?:destroys?|loses?)[ -](?:an? )?(?:armor )?slot"),
    "no evasion": ("cannot be evaded",),
    "group": ("as a group",),
    "exposed": ("attackers' advantage {+}",),
    "halved evasion": ("evasion is halved",),
    "bonus damage": ("attackers' damage {+}",),
    "resist": ("resist {types}", "resist(?:s|ant|ance)? (?:to )?{types}"),
    "immune": ("immune {types}", "immun(?:e|ity) (?:to )?{types}"),
    "vulnerable": ("vulnerable {types}", "vulnerab(?:le|ility) (?:to )?{types}"),
    "halve": ("halve", "halves?(?: damage)?"),
    "reduce": ("reduce {n}", "reduces? (?:damage )?(?:by )?{n}"),
    "step down": ("step down{1}", "steps down{1}"),
    "extra slots": ("extra slot{1}", "extra (?:armor )?slots?{1}"),
    "double slots": ("double slots", "double slot"),
    "no slots": ("no slots", "no (?:armor )?slots?"),
    "extra hp": ("extra hp{1}",),
    "takes the hit": ("takes the hit",),
    "bars": ("bars {names}",),
    "counts as": ("counts as {names}",),
    "minion": ("minion {k}",),
    "actions": ("relentless {k}",),
    "toll": ("needs {k} fear to act",),
    "windup": ("needs a turn to prepare",),
    "cannot act": ("cannot act",),
    "form": ("form",),
    "grants": ("grants {names}",),
    "extra uses": ("uses {+} of {names}",),
}
# Words that stand for a whole modifier.
SHORTHANDS: dict[str, tuple[Stat, str]] = {
    "advantage": ("advantage", "1"),
    "disadvantage": ("advantage", "-1"),
    "attackers have advantage": ("exposed", "1"),
    "attackers have disadvantage": ("exposed", "-1"),
    "double damage": ("times", "2"),
}
