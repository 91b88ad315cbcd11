"""What a move needs as plain JSON values, the same on the command line and over HTTP."""

from msgspec.structs import asdict

from woundmark.campaign import Campaign, Player
from woundmark.campaign.needs import AnyMove
from woundmark.queries.scene import Json
from woundmark.rules import Creature, NamedRoll, Needs
from woundmark.rules.model.needs import Aim, Payment
from woundmark.rules.model.parts import Part
from woundmark.words import needs as words


def needs(campaign: Campaign, move: AnyMove, player: Player | None = None) -> Json:
    with campaign.reading() as state:
        return needs_json(campaign.needs(move, player=player), state.creatures())


def moves(campaign: Campaign, name: str, player: Player | None = None, *, barred: bool = False) -> Json:
    with campaign.reading() as state:
        found = campaign.moves(name, player=player, barred=barred)
        return {"moves": [needs_json(each, state.creatures()) for each in found]}


def needs_json(found: Needs, scene: list[Creature]) -> Json:
    names = {each.id: each.name for each in scene}
    adversary = any(each.adversary for each in scene if each.id == found.actor)

    def says(part: Part, name: str = found.ability) -> str:
        return words.does(part, name, adversary=adversary, priced=True)

    fields = asdict(found)
    del fields["part"], fields["summary"]
    return fields | {
        "says": words.summary(found, adversary=adversary, priced=True),
        "answer": asdict(found.answer) if found.answer else None,
        "why_not": found.why_not or None,
        "price": _price(found.price),
        "targets": _targets(found.targets) if found.targets else None,
        "options": [{"option": each.option, "says": says(each.part), "chosen": each.chosen} for each in found.options],
        "spend": asdict(found.spend) if found.spend else None,
        "boosts": [
            {
                "ability": boost.ability,
                "says": says(boost.part, boost.ability),
                "price": _price(boost.price),
                "why_not": boost.why_not or None,
            }
            for boost in found.boosts
        ],
        "extras": [asdict(extra) | {"price": _price((extra.price,))} for extra in found.extras],
        "rolls": [_roll(roll, found) | {"title": words.title(roll, found, names)} for roll in found.rolls],
    }


def _price(payments: tuple[Payment, ...]) -> list[Json]:
    return [asdict(payment) | {"short": payment.short} for payment in payments]


def _targets(aim: Aim) -> Json:
    candidates = [asdict(each) | {"why_not": each.why_not or None} for each in aim.candidates]
    return asdict(aim) | {"candidates": candidates}


def _roll(roll: NamedRoll, found: Needs) -> Json:
    against = [asdict(each) | {"edges": [asdict(edge) for edge in each.edges]} for each in roll.against]
    return asdict(roll) | {"key": roll.key, "dice": words.to_roll(roll, found), "against": against}
