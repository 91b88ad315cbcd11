"""What `needs` allows plays, with only the rolls that it named. What it refuses is refused, in the same words."""

from random import Random

from msgspec.structs import replace

from tests.everything import tables
from woundmark import BadInput, NotAllowed
from woundmark.campaign import commands as c
from woundmark.campaign.dice import EntryDice
from woundmark.campaign.execution import Execution


def declared(found):
    """The move, with the first of each thing that it is missing."""
    use = c.Use("ace", "standard" if found.kind == "attack" else found.ability)
    if "targets" in found.missing:
        allowed = [each for each in found.targets.candidates if not each.why_not] or found.targets.candidates
        use = replace(use, targets=(f"#{allowed[0].id}",))
    if "spend" in found.missing:
        use = replace(use, spend=max(found.spend.faces, default=1))
    return replace(use, option="1") if "option" in found.missing else use


class Watched(EntryDice):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.asked = {}

    def faces_for(self, roll, count, sides):
        self.asked[roll.key] = self.asked.get(roll.key, ()) + (sides,) * count
        return []


def disagreement(campaign, use, found, seed):
    dice = Watched(seed)
    try:
        with campaign.reading() as state:
            Execution(state.store, None).try_out(use, dice)
    except (BadInput, NotAllowed) as refusal:
        return None if str(refusal) == found.why_not or (found.why_not and refusal.needs) else f"refused: {refusal}"
    if found.why_not:
        return f"played, though: {found.why_not}"
    named = {roll.key: roll for roll in found.rolls if roll.sides}
    for key, sides in dice.asked.items():
        if key not in named or not (named[key].varies or named[key].sides == sides):
            return f"rolled {key} {sides}, and named {named.get(key)}"
    if list(dice.asked) != [key for key in named if key in dice.asked]:
        return f"rolled in another order: {list(dice.asked)}"
    return next((f"did not roll {key}" for key, roll in named.items() if roll.certain and key not in dice.asked), None)


def test_needs_and_the_table_agree_on_every_preset_and_checked_reading():
    random, wrong, played = Random(19), [], 0

    def compare(campaign, found):
        use = declared(found)
        found = campaign.needs(use) if found.missing else found
        if problem := disagreement(campaign, use, found, random.randrange(1_000)):
            wrong.append((found.ability, problem))
        return found.is_legal

    for campaign in tables():
        moves = campaign.moves("ace", barred=True)
        played += sum(compare(campaign, found) for found in moves)
        for kind, attacker, target in (("boost", "ace", "foe"), ("defense", "foe", "pal")):
            if late := [found.ability for found in moves if found.kind == kind]:
                campaign.execute(c.Attack(attacker, target, seed=2, bonus=10, anyway=True))
                played += sum(compare(campaign, campaign.needs(c.Use("ace", name))) for name in late)
    assert wrong == [], "\n".join(map(str, wrong))
    assert played > 600
