"""Rolling a deed's damage once, and making of it a hit for each target."""

import re
from functools import lru_cache

from msgspec.structs import replace

from woundmark.dice import Dice, parse_damage
from woundmark.errors import BadInput
from woundmark.rules.combat import boosts
from woundmark.rules.combat.asking import holds
from woundmark.rules.combat.damage_dice import Rolled, roll_extra, roll_main, roll_once
from woundmark.rules.combat.effects import follows
from woundmark.rules.combat.fight import PASSED, PLAIN, Deed, Fight, Moment
from woundmark.rules.combat.plans import Blow, Plan, mixed, plan_of
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.parts import DAMAGING

Shares = list[tuple[int, str]]


def deal(fight: Fight, deed: Deed, plan: Plan, moments: list[Moment]) -> None:
    """Give a hit to each moment that damage follows."""
    struck, action = [], deed.action
    for moment in moments:
        if blow := _blow(fight, deed, plan, moment):
            struck.append((moment, blow))
    rolled: dict[object, Rolled] = {}
    if len(struck) > 1 and action.damage is None and any(blow.extras or moment.edge for moment, blow in struck):
        _roll_in_order(fight, deed, struck, rolled)
    for moment, blow in struck:
        shares = _shares(fight, deed, blow, moment, rolled)
        hit, total = blow.hit, shares[0][0]
        if len(shares) > 1 or action is not PLAIN or moment.saved:
            hit, total = _shaped(fight, deed, plan, hit, shares, moment)
        moment.hit, moment.amount = hit, total if total > 0 else 0
    if deed.partner and struck and action.damage is None:
        _add_partner(fight, deed.partner, [moment for moment, _ in struck])


@lru_cache(maxsize=256)
def _split(text: str) -> list[str]:
    return re.split(r"(?<=[^\W\d]{3}) *\+ *", text)


def read_damage(rules: Rules, text: str) -> tuple[list[tuple[Dice, str]], bool]:
    """Damage as someone typed it, such as `2d8+3 phy` or `8 phy + 4 mag`, and whether it is direct."""
    shares = [parse_damage(share) for share in _split(text)]
    if len(shares) == 1 and shares[0].dice.max < 0:
        raise BadInput(f"Damage cannot be below 0, as {shares[0].dice} is. To give HP back, heal or undo.")
    if len(shares) > 1 and not all(share.type for share in shares):
        raise BadInput('Give each amount its type, as in "8 phy + 4 mag".')
    typed = [(share.dice, "/".join(rules.spelled(share.type)) if share.type else "") for share in shares]
    return typed, any(share.direct for share in shares)


def _blow(fight: Fight, deed: Deed, plan: Plan, moment: Moment) -> Blow | None:
    target, halves = moment.target, moment.saved == PASSED and plan.part.save and plan.part.save.half
    for damage in plan.damages:
        if (halves or follows(damage, moment)) and (
            not damage.tests or holds(fight, damage.tests, deed.power, target, moment)
        ):
            break
    else:
        return None
    if not (plan.damaging or moment.boosts or target.kit.exposure):
        return plan.blow(damage)
    mods = []
    for mod in plan.damaging:
        if holds(fight, mod.tests, mod.power, target, moment):
            mods.append(mod)
    for mod in target.kit.exposure if plan.is_attack else ():
        if mod.stat == "bonus damage" and holds(fight, mod.tests, mod.power, deed.actor, moment):
            mods.append(mod)
    for lent in moment.boosts:
        for mod in lent.power.mods:
            if mod.stat in DAMAGING and holds(fight, mod.tests, mod.power, target, moment):
                mods.append(mod)
    return plan.blow(damage, tuple(mods))


def _roll_in_order(fight: Fight, deed: Deed, struck: list[tuple[Moment, Blow]], rolled: dict[object, Rolled]) -> None:
    """The weapon's dice come first, then bonuses that come by themselves, and only then the boosts."""
    for moment, blow in sorted(struck, key=lambda pair: -pair[0].edge):
        if blow.hit.severity is None:
            roll_main(fight, deed, blow, moment, rolled)
    for moment, blow in struck:
        for mod, dice in blow.extras:
            if all(lent.power is not mod.power for lent in deed.lent) and blow.hit.severity is None:
                roll_extra(fight, deed, mod, dice, moment, rolled)


def _shares(fight: Fight, deed: Deed, blow: Blow, moment: Moment, rolled: dict[object, Rolled]) -> Shares:
    """The damage of each type, with its critical, doubled or halved by the attacker."""
    action = deed.action
    if blow.hit.severity is not None or not blow.times:
        return [(int(blow.hit.severity is not None), blow.type)]
    critical = action.critical or (moment.check is not None and moment.check.critical and "attacks" in deed.power.tags)
    late = {lent.power for lent in moment.boosts if lent.aid} if action.damage is not None else ()
    found: list[tuple[Rolled, str]] = []
    if final := action.damage is not None and not (blow.source in late and "instead" in blow.names):
        for place, (dice, type) in enumerate(read_damage(fight.rules, action.damage)[0]):
            found.append((roll_once(fight, deed, rolled, place, dice, ""), type or blow.type))
    else:
        found.append((roll_main(fight, deed, blow, moment, rolled), blow.type))
    if len(found) == 1 and not (critical or blow.scales or blow.extras or action.add):
        return [(found[0][0][0], found[0][1])]
    for mod, bonus_dice in blow.extras:
        if not final or mod.power in late:
            found.append((roll_extra(fight, deed, mod, bonus_dice, moment, rolled), "".join(mod.words) or found[0][1]))
    for place, (dice, type) in enumerate(read_damage(fight.rules, action.add)[0]) if action.add else ():
        found.append((roll_once(fight, deed, rolled, ("add", place), dice, "added"), type or found[0][1]))
    shares: dict[str, int] = {}
    for (total, most, _), type in found:
        shares[type] = shares.get(type, 0) + total + most * critical
    if (log := fight.log) and critical and (bonus := sum(each[1] for each, _ in found)) and "critical" not in rolled:
        rolled["critical"] = (0, 0, [])
        log.say(deed.actor, "critical_bonus", bonus=bonus, damage=max(0, sum(shares.values())))
    if len(shares) == 1 or fight.rules.mixed_types:
        result = [(sum(shares.values()), mixed(shares) if len(shares) > 1 else found[0][1])]
    else:
        result = [(amount, type) for type, amount in shares.items()]
    return _scaled(fight, blow, moment, result, final) if blow.scales else result


def _scaled(fight: Fight, blow: Blow, moment: Moment, shares: Shares, final: bool) -> Shares:
    """Doubled or halved by the attacker. A total that is `final` already holds all but what was remembered later."""
    times, halved = blow.times, "half damage" in blow.numbers
    if final:
        names = {lent.power.name for lent in moment.boosts if lent.aid}
        times = times if blow.names.get("times") in names else 1
        halved = halved and (moment.place > 0 or blow.names["half damage"] in names)
    shares = [(fight.rules.halve(n * times) if halved else n * times, type) for n, type in shares]
    if fight.log and (times > 1 or halved):
        name, damage = blow.names["times" if times > 1 else "half damage"], sum(n for n, _ in shares)
        how = f"×{times}" * (times > 1) + "halved" * halved
        fight.log.say(moment.deed.actor, "multiplied", feature=name, how=how, target=moment.target.name, damage=damage)
    return shares


def _shaped(fight: Fight, deed: Deed, plan: Plan, hit: Hit, shares: Shares, moment: Moment) -> tuple[Hit, int]:
    """The hit as the table's words and the reaction roll change it."""
    action, total = deed.action, sum(amount for amount, _ in shares)
    if action.type:
        shares = [(total, "/".join(fight.rules.spelled(action.type)))]
    said_direct = any(read_damage(fight.rules, text)[1] for text in (action.damage, action.add) if text)
    saved = moment.saved == PASSED and plan.part.save is not None and plan.part.save.half
    hit = replace(
        hit,
        type=(shares[0][1] or None) if len(shares) == 1 else None,
        shares=tuple((max(0, amount), type) for amount, type in shares) if len(shares) > 1 else (),
        direct=hit.direct or action.direct or said_direct,
        half=action.half or saved or (bool(action.halved) and moment.place >= len(action.targets)),
        no_evasion=hit.no_evasion or action.no_evasion,
        lose_slot=hit.lose_slot or action.lose_slot,
    )
    return hit, total


def _add_partner(fight: Fight, partner: Deed, moments: list[Moment]) -> None:
    """A Tag Team's damage is one hit. Which of the two types it has is settled when it arrives."""
    theirs = [Moment(partner, each.target, partner.power.tags, check=each.check, success=True) for each in moments]
    boosts.after_roll(fight, partner, theirs)
    deal(fight, partner, plan_of(partner.power), theirs)
    for moment, other in zip(moments, theirs, strict=True):
        if moment.hit and other.hit:
            moment.amount += other.amount
            moment.either = other.hit.type
            moment.riders += plan_of(partner.power).riders + other.riders
