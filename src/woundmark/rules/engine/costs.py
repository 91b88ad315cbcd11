"""Whether a move can be paid for, paying for it, and giving back what a dodged hit cost."""

from typing import Final

from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.engine.tracks import ARMOR, HP, STRESS, Boxes, change_fear, change_hope
from woundmark.rules.model.hits import Receipt
from woundmark.rules.model.modifiers import EXTRA_USES
from woundmark.text import counted, fold, listed

MOST_COUNTED: Final = 99  # of an ability's uses or tokens


class Shortage:
    """What there is too little of."""

    def __init__(self, what: str, needed: int = 0, left: int = 0) -> None:
        self.what = what
        self.needed = needed
        self.left = left


_NO_USE: Final = Shortage("uses")
_NO_SUCH_DIE: Final = Shortage("dice")


def uses_of(move: Move) -> int:
    """With those that other abilities add."""
    uses = move.cost.uses
    for modifier in move.moveset.other_modifiers.get(EXTRA_USES, []):
        if fold(move.name) in [fold(name) for name in modifier.words]:
            uses += modifier.steady_dice().bonus
    return uses


def is_spent(move: Move) -> bool:
    used = move.owner.used.get(move.name, 0) if move.cost.uses else 0
    return used > 0 and used >= uses_of(move)


def least_spent(move: Move) -> int:
    """What is spent when nobody says: one of a variable price, or the highest kept die."""
    if not move.cost.die:
        return 1
    return max(move.owner.kept.get(move.name, ()), default=0)


def shortage(move: Move, spent: int = 1, stress_promised: int = 0) -> Shortage | None:
    """What bars it. Too little Hope or Fear does not, since those also come from rolls that woundmark never sees."""
    owner, cost = move.owner, move.cost
    times = cost.times(spent)
    if is_spent(move):
        return _NO_USE
    if cost.stress and cost.stress * times + stress_promised > owner.stress:
        return Shortage(STRESS.label, cost.stress * times + stress_promised, owner.stress)
    if cost.armor * times > owner.slots:
        return Shortage(ARMOR.label, cost.armor * times, owner.slots)
    if cost.hp * times > owner.hp:
        return Shortage(HP.label, cost.hp * times, owner.hp)
    if cost.tokens and cost.tokens * times > owner.tokens.get(move.tokens_of, 0):
        what = "tokens" if move.tokens_of == move.name else move.tokens_of
        return Shortage(what, cost.tokens * times, owner.tokens.get(move.tokens_of, 0))
    if cost.die and spent not in owner.kept.get(move.name, ()):
        return _NO_SUCH_DIE
    return None


def can_pay(move: Move) -> bool:
    """At the least that it can cost."""
    return shortage(move, least_spent(move)) is None


def why_not_paid(move: Move, spent: int = 1, stress_promised: int = 0) -> str | None:
    """The `shortage` as a refusal."""
    short, owner = shortage(move, spent, stress_promised), move.owner
    if short is None:
        return None
    if short is _NO_USE:
        return f"{owner.name}'s {move.name} is spent until the next {move.part.per}."
    if stress_promised and short.what == STRESS.label:
        price = f"{short.needed - stress_promised} Stress on top of {stress_promised}"
        return f"{move.name} costs {price}, and {owner.name} has {short.left} left."
    if short is not _NO_SUCH_DIE:
        return f"{move.name} costs {short.needed} {short.what}, and {owner.name} has {short.left} left."
    faces = [str(face) for face in owner.kept.get(move.name, ())]
    held = f"only {listed(faces)}, and no {spent}" if faces else "no dice"
    return f"{owner.name}'s {move.name} holds {held}."


def pay(fight: Fight, move: Move, spent: int, cause: Impact, *, spends_use: bool = True, quietly: bool = False) -> None:
    """Whatever does not fit is taken as far as it goes. `quietly` does not tell that the last use has gone."""
    cost = move.cost
    times = cost.times(spent)
    fight.decider.paid(move, spent)
    if cost.stress:
        _pay_boxes(fight, move, STRESS, cost.stress * times, cause)
    if cost.armor:
        _pay_boxes(fight, move, ARMOR, cost.armor * times, cause)
    if cost.hp:
        _pay_boxes(fight, move, HP, cost.hp * times, cause)
    if cost.hope or cost.fear:
        pay_hope(fight, move.owner, move.name, max(cost.hope, cost.fear) * times)
    if cost.tokens:
        _pay_tokens(fight, move, cost.tokens * times)
    if cost.die:
        _pay_die(fight, move, spent)
    if cost.uses and spends_use:
        _spend_use(fight, move, quietly)


def pay_before_roll(fight: Fight, move: Move, spent: int, cause: Impact, *, quietly: bool) -> None:
    """Whichever of its price and its use does not wait for a success."""
    cost = move.cost
    if not cost.on_success:
        pay(fight, move, spent, cause, spends_use=not cost.keeps_use_on_a_failure, quietly=quietly)
    elif cost.uses and not cost.keeps_use_on_a_failure:
        _spend_use(fight, move, quietly)


def pay_hope(fight: Fight, owner: Fighter, what_for: str, price: int) -> None:
    """Hope, or for an adversary Fear. A shortfall is noted, and takes it to 0."""
    log = fight.log
    if owner.adversary:
        if log and price > fight.fear:
            log.say(owner, "short_of_fear", short=price - fight.fear)
        change_fear(fight, -price)
        return
    held = owner.hope
    owner.hope = max(0, held - price)
    if log:
        log.say(owner, "paid", feature=what_for, price=price, what="Hope", left=owner.hope, max=owner.hope_max)
        if price > held:
            log.say(owner, "short_of_hope", short=price - held)


def pay_for_success(fight: Fight, move: Move, spent: int, cause: Impact, *, quietly: bool = False) -> None:
    """Pay, and keep a receipt of what was really taken, which a shortfall makes less than the price."""
    if not fight.can_be_dodged:
        _pay_after_roll(fight, move, spent, cause, quietly)
        return
    before = _holdings(fight, move)
    _pay_after_roll(fight, move, spent, cause, quietly)
    after = _holdings(fight, move)
    if before != after:
        stress, armor, hp, hope, tokens, uses, dice = [had - has for had, has in zip(before, after, strict=True)]
        receipt = Receipt(move.owner.id, move.name, stress, armor, hp, hope, tokens, uses, spent * dice, move.tokens_of)
        cause.use.receipts += (receipt,)


def refund(fight: Fight, owner: Fighter, receipt: Receipt) -> None:
    name = receipt.ability
    if fight.log:
        fight.log.say(owner, "refunded", feature=name)
    _refund_boxes(fight, owner, STRESS, receipt.stress)
    _refund_boxes(fight, owner, ARMOR, receipt.armor)
    if owner.hp:  # it raises nobody
        _refund_boxes(fight, owner, HP, receipt.hp)
    if receipt.hope and owner.adversary:
        change_fear(fight, receipt.hope)
    elif receipt.hope:
        change_hope(fight, owner, receipt.hope)
    if receipt.tokens:
        holder = receipt.tokens_of or name
        owner.tokens[holder] = owner.tokens.get(holder, 0) + receipt.tokens
    if receipt.uses:
        owner.used[name] = max(0, owner.used.get(name, 0) - receipt.uses)
    if receipt.die:
        owner.kept[name] = (*owner.kept.get(name, ()), receipt.die)


def _pay_after_roll(fight: Fight, move: Move, spent: int, cause: Impact, quietly: bool) -> None:
    if move.part.use_goes == "on a success":  # its price was paid first
        _spend_use(fight, move, quietly)
    else:
        pay(fight, move, spent, cause, spends_use=not move.part.use_goes, quietly=quietly)


def _pay_boxes(fight: Fight, move: Move, track: Boxes, price: int, cause: Impact) -> None:
    owner = move.owner
    paid = min(price, track.left(owner))
    if fight.log:
        left, size = track.left(owner) - paid, track.size(owner)
        fight.log.say(owner, "paid", feature=move.name, price=price, what=track.label, left=left, max=size)
    track.mark(fight, owner, paid, cause, quietly=True)


def _pay_tokens(fight: Fight, move: Move, price: int) -> None:
    tokens, holder = move.owner.tokens, move.tokens_of
    tokens[holder] = max(0, tokens.get(holder, 0) - price)
    if fight.log:
        fight.log.say(move.owner, "tokens", feature=holder, tokens=tokens[holder])


def _pay_die(fight: Fight, move: Move, face: int) -> None:
    kept = list(move.owner.kept.get(move.name, ()))
    if face not in kept:
        return
    kept.remove(face)
    move.owner.kept[move.name] = tuple(kept)
    if fight.log:
        left = counted(len(kept), "die is", "dice are")
        fight.log.say(move.owner, "die_spent", feature=move.name, face=face, kept=left)


def _spend_use(fight: Fight, move: Move, quietly: bool) -> None:
    owner = move.owner
    owner.used[move.name] = min(MOST_COUNTED, owner.used.get(move.name, 0) + 1)
    if fight.log and is_spent(move):
        if move.part.per == "consumable":
            fight.log.say(owner, "consumed", feature=move.name, per=move.part.per)
        elif not quietly:
            fight.log.say(owner, "used_up", feature=move.name, per=move.part.per)


def _holdings(fight: Fight, move: Move) -> list[int]:
    """All that a move can be paid with, in the order of a receipt."""
    owner, name = move.owner, move.name
    hope = fight.fear if owner.adversary else owner.hope
    tokens, uses = owner.tokens.get(move.tokens_of, 0), -owner.used.get(name, 0)
    return [owner.stress, owner.slots, owner.hp, hope, tokens, uses, len(owner.kept.get(name, ()))]


def _refund_boxes(fight: Fight, owner: Fighter, track: Boxes, boxes: int) -> None:
    if boxes:
        track.set_left(fight, owner, min(track.size(owner), track.left(owner) + boxes))
