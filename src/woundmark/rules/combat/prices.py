"""What an ability costs, whether that can be paid, and paying it."""

from woundmark.rules.combat import tracks
from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.values import TrackName
from woundmark.text import counted, fold, listed


def uses_of(power: Power) -> int:
    if not (more := power.kit.nature.get("extra uses")):
        return power.part.uses
    return power.part.uses + sum(int(m.amount) for m in more if fold(power.name) in map(fold, m.words))


def is_spent(power: Power) -> bool:
    return power.part.uses > 0 and power.owner.used.get(power.name, 0) >= uses_of(power)


def why_not(power: Power, spent: int = 1, stress_promised: int = 0) -> str | None:
    """What bars it. Too little Hope or Fear does not, since those also come from rolls that woundmark never sees."""
    owner, price, name = power.owner, power.part.price, power.name
    if power.part.uses and name in owner.used and is_spent(power):
        return f"{owner.name}'s {name} is spent until the next {power.part.per}."
    times = spent if price.variable else 1
    if price.stress and (cost := price.stress * times + stress_promised) > owner.stress:
        return _too_dear(power, cost, owner.stress, "Stress")
    if price.armor and price.armor * times > owner.slots:
        return _too_dear(power, price.armor * times, owner.slots, "Armor Slots")
    if price.hp and price.hp * times > owner.hp:
        return _too_dear(power, price.hp * times, owner.hp, "HP")
    if price.tokens and price.tokens * times > (tokens := owner.tokens.get(name, 0)):
        return _too_dear(power, price.tokens * times, tokens, "tokens")
    if price.die and spent not in (kept := owner.kept.get(name, ())):
        faces = f"only {listed(map(str, kept))}" if kept else "no dice"
        return f"{owner.name}'s {name} holds {faces}{f', and no {spent}' if kept else ''}."
    return None


def _too_dear(power: Power, cost: int, left: int, what: str) -> str:
    return f"{power.name} costs {cost} {what}, and {power.owner.name} has {left} left."


def least_spent(power: Power) -> int:
    """What is spent when nobody says: one of a variable price, or the highest kept die."""
    return max(power.owner.kept.get(power.name) or (0,)) if power.part.price.die else 1


def pay(
    fight: Fight, power: Power, spent: int, moment: Moment, *, spends_use: bool = True, quietly: bool = False
) -> None:
    """Whatever does not fit is taken as far as it goes. `quietly` does not tell that the last use has gone."""
    owner, price, name, log = power.owner, power.part.price, power.name, fight.log
    fight.decider.paid(power, spent)
    times = spent if price.variable else 1
    if price.stress:
        _pay_boxes(fight, power, "stress", price.stress * times, moment)
    if price.armor:
        _pay_boxes(fight, power, "armor", price.armor * times, moment)
    if price.hp:
        _pay_boxes(fight, power, "hp", price.hp * times, moment)
    if price.hope or price.fear:
        pay_hope(fight, owner, name, (price.hope or price.fear) * times)
    if price.tokens:
        owner.tokens[name] = max(0, owner.tokens.get(name, 0) - price.tokens * times)
        if log:
            log.say(owner, "tokens", feature=name, tokens=owner.tokens[name])
    if price.die and spent in (kept := list(owner.kept.get(name, ()))):
        kept.remove(spent)
        owner.kept[name] = tuple(kept)
        if log:
            log.say(owner, "die_spent", feature=name, face=spent, kept=counted(len(kept), "die is", "dice are"))
    if power.part.uses and spends_use:
        owner.used[name] = min(99, owner.used.get(name, 0) + 1)
        if log and is_spent(power) and not (quietly and power.part.per != "consumable"):
            log.say(
                owner, "consumed" if power.part.per == "consumable" else "used_up", feature=name, per=power.part.per
            )


def pay_hope(fight: Fight, owner: Fighter, what_for: str, cost: int) -> None:
    """Hope, or for an adversary Fear. A shortfall is noted, and takes it to 0."""
    log = fight.log
    held, most = (fight.fear, fight.rules.most_fear) if owner.adversary else (owner.hope, owner.creature.hope.max)
    if log and not owner.adversary:
        log.say(owner, "paid", feature=what_for, price=cost, what="Hope", left=max(0, held - cost), max=most)
    if log and cost > held:
        log.say(owner, "short_of_fear" if owner.adversary else "short_of_hope", short=cost - held)
    if owner.adversary:
        tracks.change_fear(fight, -cost)
    else:
        owner.hope = max(0, held - cost)


def _pay_boxes(fight: Fight, power: Power, track: TrackName, cost: int, moment: Moment) -> None:
    left, most = tracks.left_of(power.owner, track)
    if log := fight.log:
        what = tracks.LABELS[track]
        log.say(power.owner, "paid", feature=power.name, price=cost, what=what, left=max(0, left - cost), max=most)
    tracks.mark(fight, power.owner, track, cost if cost < left else left, moment, quietly=True)
