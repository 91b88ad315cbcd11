"""The party that a question is about: the scene's, or a stock one."""

from msgspec import Struct
from msgspec.structs import replace

from woundmark.rules import Ruleset, Scene


class Stock(Struct, frozen=True):
    """Asks for a stock party if either is given. The other is then the scene's party's, or else four or level 1."""

    size: int | None = None
    level: int | None = None


def with_party(rules: Ruleset, scene: Scene, stock: Stock | None) -> Scene:
    """The scene with the stock party in place of its characters, if one is asked for."""
    if stock is None or stock == Stock():
        return scene
    from woundmark.odds.prepare.stock import USUAL_SIZE, stock_party

    own = scene.party
    size, level = stock.size, stock.level
    if size is None:
        size = len(own) or USUAL_SIZE
    if level is None:
        level = max((each.level or 1 for each in own), default=1)
    # Their ids are new, so that nothing which a foe remembers of the scene's characters points at them.
    last_id = max((each.id for each in scene), default=0)
    party = [replace(each, id=last_id + each.id) for each in stock_party(rules, size, level)]
    foes = [each for each in scene if each.adversary]
    owners = {0, *(foe.id for foe in foes)}
    countdowns = tuple(each for each in scene.countdowns if each.owner in owners)
    return replace(scene, creatures=(*party, *foes), countdowns=countdowns, downtime=None)
