"""A chat bot's core: it answers "hit NAME AMOUNT" and "odds ATTACKER TARGET", and keeps the wounds in memory."""

import sys

from woundmark import DAGGERHEART, Hit, WoundmarkError, explain, odds

rules = DAGGERHEART
table = {
    "brak": rules.character("Brak", "guardian", armor="chainmail", auto=True),
    "ogre": rules.adversary("Ogre", hp=8, thresholds="8/15", evasion=13, attack="1d12+2 phy", to_hit=3),
}


def reply(message: str) -> str:
    match message.lower().split():
        case ["hit", name, amount] if name in table and amount.isdecimal():
            outcome = rules.deliver(Hit(int(amount), "physical"), table[name])
            table[name] = outcome.target
            return explain(outcome)
        case ["odds", attacker, target] if attacker in table and target in table:
            drop = odds.attacks_to_drop(rules.attack_of(table[attacker]), table[target], rules)
            return f"{float(drop.by(8)):.1%} that {table[target].name} is down within 8 attacks."
    return f"Say 'hit NAME AMOUNT' or 'odds ATTACKER TARGET'. I know {', '.join(table)}."


for line in sys.stdin:
    try:
        print(reply(line))
    except WoundmarkError as refusal:
        print(refusal)
