"""Which part of an ability a `use` means, and whether that amends the latest action."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat.asking import is_for, passes, rolls_dice
from woundmark.rules.combat.cast import everyone_named, holder_of, named, powers_of, ref
from woundmark.rules.combat.fight import Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.options import numbered
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.amounts import HAPPENING, stats
from woundmark.rules.model.parts import AIMING, Start, Test
from woundmark.rules.sheets.presets import granted
from woundmark.text import fold, in_range, listed

_PURPOSES = {"defense": "a hit that has just landed", "boost": "a roll: name it with the attack, or use it right after"}


def meant(fight: Fight, use: Action, latest: Action | None) -> tuple[Power, Fighter | None]:
    """The first part that fits the moment and, for a boost or a defense, whom it is for."""
    user = named(fight, use.actor or "")
    holder = holder_of(user, use.ability or "")
    powers = [power for power in powers_of(user, holder) if power.part.kind != "passive"]
    if not powers:
        if forms := [each.name for each in granted(fight.rules, user.creature) if each.group == fold(holder.name)]:
            raise BadInput(f"Use one of these in place of {holder.name}: {listed(forms, 'or')}.", needs="ability")
        if holder.parts:
            raise NotAllowed(f"{holder.name} needs no use: while it is on, it applies by itself.")
        raise NotAllowed(f"{holder.name} is only text, which woundmark does not play. Give it a line to play it.")
    if holder.name in user.off and not any(power.part.kind == "stance" for power in powers):
        raise NotAllowed(f"{user.name}'s {holder.name} is switched off.")
    if holder.name in user.off:
        return next(power for power in powers if power.part.kind == "stance"), None
    for power in powers:
        if power.place == use.part and power.part.kind in ("action", "reaction"):  # it is being played again
            return power, None
    if use.option and use.option.isdecimal() and not any(map(takes_option, powers)):
        powers = [powers[numbered(use.option, len(powers))]]
    latest_first = [offer for offer in reversed(user.offers) if not offer.amends]
    for offer in sorted(latest_first, key=lambda offer: not offer.compulsory):
        for power in powers:
            is_offered = (offer.name, offer.part) == (power.name, power.place) and power.part.kind == "reaction"
            if is_offered and (use.spend is None or spends(power) or not any(map(spends, powers))):
                return power, None
    wanted = everyone_named(fight, use.targets, user)
    fitting: list[tuple[Power, Fighter | None]] = []
    for power in powers:
        if power.part.kind == "action":
            fitting.append((power, None))
        elif power.part.kind in ("boost", "defense") and (whom := _for_whom(fight, power, wanted, latest)):
            fitting.append((power, whom))
    if fitting:
        return min(fitting, key=lambda pair: _obstacles(fight, use, wanted, *pair))
    if not wanted and all((each.name, each.owner) != (holder.name, user.id) for each in fight.countdowns):
        for power in powers:  # a countdown must start before it can end
            if any(isinstance(effect, Start) for effect in power.part.effects) and power.part.kind == "reaction":
                return power, None
    unprompted = [power for power in powers if power.part.kind == "reaction" and (power.part.price or power.aims)]
    late = [power for power in powers if power.part.kind in ("boost", "defense")]
    if late and not unprompted:
        raise NotAllowed(
            f"{holder.name} is for {_PURPOSES[late[0].part.kind]}. There is none that it could change now."
        )
    return (unprompted or powers)[0], None


def amendment(fight: Fight, use: Action, latest: Action | None) -> Action | None:
    """The latest action with this use as part of it, or None if the use is to be played on its own."""
    power, whom = meant(fight, use, latest)
    if whom is None or latest is None or (whom.waiting and eases(power)):
        return None
    aid = aid_of(use, power, whom)
    named_before = [(each.user, each.ability, each.target) for each in latest.aids]
    named_before += [(latest.actor or "", name, latest.actor or "") for name in latest.boosts]
    if (aid.user, aid.ability, aid.target) in named_before and not (power.part.price.die or power.part.price.tokens):
        raise NotAllowed(f"{power.name} is already part of that roll.")
    if power.part.kind == "boost" and ref(whom) == latest.actor and (rolled := _rolled(whom, latest)):
        if power in plan_of(rolled).unasked:
            raise NotAllowed(f"{power.name} is already part of that roll: it applies by itself.")
        if not (use.anyway or is_for(power, rolled.tags)):
            raise NotAllowed(f"{power.name} is not for a roll of that sort.", needs="anyway")
    if not use.anyway and (refusal := why_not(power, aid.spend or 1)):
        raise NotAllowed(refusal, needs="anyway")
    return replace(latest, aids=(*latest.aids, aid))


def to_amend(fight: Fight, use: Action, actions: Mapping[int, Action | None]) -> int:
    """That which its offer was made for, or else the latest that it could change."""
    user = named(fight, use.actor or "")
    name = holder_of(user, use.ability or "").name
    wanted = [ref(each) for each in everyone_named(fight, use.targets, user)]
    for offer in reversed(user.offers):
        action = actions.get(offer.cause)
        if action and offer.amends and offer.name == name and {f"#{offer.target}", action.actor} >= set(wanted):
            return offer.cause
    for entry, action in actions.items():
        with suppress(NotAllowed):
            meant(fight, use, action)
            return entry
    return next(iter(actions))


def aid_of(use: Action, power: Power, whom: Fighter) -> Aid:
    spend, option = spent_on(power, use.spend), use.option if power.part.takes_option else None
    return Aid(ref(power.owner), power.name, power.place, ref(whom), spend, option, use.slots, use.use, use.anyway)


def eases(power: Power) -> bool:
    """Whether it works on the hit itself, and needs nothing rolled again."""
    return power.part.kind == "defense" and not any(mod.stat.startswith("reroll") for mod in power.mods)


def takes_option(power: Power) -> bool:
    return power.part.takes_option


def spends(power: Power) -> bool:
    """Whether it needs to be told how much is spent, or which die."""
    return power.part.price.variable or power.part.price.die or "spent" in power.part.reads


def spent_on(power: Power, spend: int | None) -> int:
    price, kept = power.part.price, power.owner.kept.get(power.name, ())
    if spend is not None:
        return in_range(spend, "What is spent", int(price.variable or price.die), 1_000)
    if price.die and len(set(kept)) > 1:
        raise BadInput(f"{power.name} holds {listed(map(str, kept))}. Say which die to spend.", needs="spend")
    if price.variable or (not price.die and "spent" in power.part.reads):
        raise BadInput(f"Say how much to spend on {power.name}.", needs="spend")
    return least_spent(power)


def unmet(fight: Fight, power: Power, deed: Deed, target: Fighter | None) -> Test | None:
    """The first of its tests that woundmark can see, before any roll, does not hold."""
    moment = Moment(deed, target or power.owner, deed.power.tags)
    seen = (test for test in power.part.tests if _is_seen(test, power))
    return next((test for test in seen if not passes(fight, test, power, target, moment)), None)


def _is_seen(test: Test, power: Power) -> bool:
    if test.kind == "compare":
        return not rolls_dice(test) and all(stats(amount).isdisjoint(HAPPENING) for amount in test.amounts)
    return test.kind in ("has", "target has", "gave") or (test.kind == "which" and power.part.kind == "boost")


def _obstacles(
    fight: Fight, use: Action, wanted: list[Fighter], power: Power, whom: Fighter | None
) -> tuple[bool, ...]:
    """What speaks against a part being the one that is meant, with the weightiest first."""
    barred = why_not(power, use.spend or least_spent(power)) is not None
    if whom is not None:
        return False, barred
    misnamed = any(each is not power.owner for each in wanted) if not power.aims else not wanted and power.harms
    if power.is_for_another:
        misnamed = not wanted or power.owner in wanted
    target = wanted[0] if wanted and power.aims else None
    return misnamed, barred or unmet(fight, power, Deed(power.owner, power), target) is not None


def _for_whom(fight: Fight, power: Power, wanted: list[Fighter], latest: Action | None) -> Fighter | None:
    """Whose roll or hit a boost or a defense could change now."""
    user = power.owner
    allies = [each for each in fight.fighters if each.adversary == user.adversary and each is not user]
    if power.part.reach.side == "allies":
        if user in wanted:
            return None
        offered = {offer.target for offer in user.offers if offer.name == power.name}
        candidates = wanted or [each for each in allies if each.id in offered] or allies
    elif any(each in allies for each in wanted):
        return None
    else:
        candidates = [user]
    if power.part.kind == "boost":
        return next((each for each in candidates if latest and ref(each) in _rollers(power, latest)), None)
    struck = []
    if latest and latest.kind != "check":
        struck = [*latest.targets, *latest.halved, *(aid.user for aid in latest.aids)]
    found = [each for each in candidates if ref(each) in struck or (each.waiting and eases(power))]
    if latest and not eases(power) and any(ref(each) not in (*struck, *_rollers(power, latest)) for each in wanted):
        return None  # whoever was named had no part in that roll
    if not (found or eases(power)) and latest:  # a forced reroll can be of a roll against anyone
        rollers = [each for each in fight.fighters if ref(each) in _rollers(power, latest)]
        return user if any(each.adversary != user.adversary for each in rollers) else None
    if len(found) > 1 and not wanted:
        names = listed([each.name for each in found], "or")
        raise BadInput(f"Name the target of {power.name}: {names}.", needs="targets")
    return next(iter(found), None)


def _rolled(actor: Fighter, latest: Action) -> Power | None:
    """What the latest action was made with, if its actor still has that."""
    if latest.kind == "attack" and latest.ability is None:
        return actor.kit.standard
    return actor.kit.power_at(latest.ability, latest.part)


def _rollers(power: Power, latest: Action) -> tuple[str | None, ...]:
    """Those who made a roll in the latest action that this could change."""
    if latest.kind == "check":
        return latest.targets
    if power.part.kind != "boost":
        return (latest.actor,)
    changes_roll = any(mod.stat in AIMING for mod in power.mods)
    return (latest.actor, *latest.saves) if changes_roll else (latest.actor, latest.tag_team)
