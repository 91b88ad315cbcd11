"""What a move costs, beside what its payer holds."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.rules.engine import Fight, Fighter, Move, uses_of
from woundmark.rules.model.modifiers import FEAR_TO_ACT
from woundmark.rules.model.needs import Currency, Payment

TAG_TEAM_HOPE = 3


def price_of(fight: Fight, move: Move, spent: int = 1) -> tuple[Payment, ...]:
    owner, cost = move.owner, move.cost
    times = cost.times(spent)
    amounts: list[tuple[Currency, int, int]] = [
        ("Stress", cost.stress * times, owner.stress),
        ("Armor Slot", cost.armor * times, owner.slots),
        ("HP", cost.hp * times, owner.hp),
        (_hope_or_fear(owner), max(cost.hope, cost.fear) * times, _held(fight, owner)),
        ("token", cost.tokens * times, owner.tokens.get(move.tokens_of, 0)),
        ("die", int(cost.die), len(owner.kept.get(move.name, ()))),
    ]
    if cost.uses:
        amounts.append(("use", 1, max(0, uses_of(move) - owner.used.get(move.name, 0))))
    return tuple(
        Payment(what, amount, held, owner.id, move.name, cost.on_success) for what, amount, held in amounts if amount
    )


def hope_for(fight: Fight, payer: Fighter, reason: str, amount: int = 1) -> Payment:
    """Hope, or for an adversary Fear."""
    return Payment(_hope_or_fear(payer), amount, _held(fight, payer), payer.id, reason)


def fear_demanded(actor: Fighter) -> int:
    """What a feature such as Ramp Up says must be spent to spotlight it."""
    return actor.moveset.total(FEAR_TO_ACT)


def in_turn(payments: Iterable[Payment]) -> tuple[Payment, ...]:
    """Each with what is left for it once those before it are paid."""
    paid: list[Payment] = []
    for payment in payments:
        earlier = sum(each.amount for each in paid if _purse(each) == _purse(payment))
        paid.append(replace(payment, held=max(0, payment.held - earlier)))
    return tuple(paid)


def _purse(payment: Payment) -> tuple[int, str, str]:
    is_an_abilitys = payment.what in ("token", "die", "use")
    return payment.payer, payment.what, payment.reason if is_an_abilitys else ""


def _hope_or_fear(payer: Fighter) -> Currency:
    return "Fear" if payer.adversary else "Hope"


def _held(fight: Fight, payer: Fighter) -> int:
    return fight.fear if payer.adversary else payer.hope
