"""Which part of an ability a `use` means, and whether that amends the latest action."""

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat.asking import passes, rolls_dice
from woundmark.rules.combat.cast import everyone_named, holder_of, named, powers_of, ref
from woundmark.rules.combat.fight import Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.amounts import HAPPENING, stats
from woundmark.rules.model.parts import Choice, Summon, Test
from woundmark.text import in_range, listed


def meant(fight: Fight, use: Action, latest: Action | None) -> tuple[Power, Fighter | None]:
    """The first part that fits the moment and, for a boost or a defense, whom it is for."""
    user = named(fight, use.actor or "")
    holder = holder_of(user, use.ability or "")
    powers = [power for power in powers_of(user, holder) if power.part.kind != "passive"]
    if not powers:
        if holder.parts:
            raise NotAllowed(f"{holder.name} needs no use: while it is on, it applies by itself.")
        raise NotAllowed(f"{holder.name} is only text, which woundmark does not play. Give it a line to play it.")
    if holder.name in user.off and not any(power.part.kind == "stance" for power in powers):
        raise NotAllowed(f"{user.name}'s {holder.name} is switched off.")
    if holder.name in user.off:
        return next(power for power in powers if power.part.kind == "stance"), None
    if use.option and use.option.isdecimal() and not any(map(takes_option, powers)):
        powers = [powers[in_range(int(use.option[:9]), "The option", 1, len(powers)) - 1]]
    wanted = everyone_named(fight, use.targets, user)
    for offer in reversed(user.offers):
        for power in powers:
            if (offer.name, offer.part) == (power.name, power.place) and power.part.kind == "reaction":
                return power, None
    for power in powers:
        if power.part.kind == "action":
            return power, None
        if power.part.kind in ("boost", "defense") and (whom := _for_whom(fight, power, wanted, latest)):
            return power, whom
    unprompted = [power for power in powers if power.part.kind == "reaction" and (power.part.price or power.aims)]
    late = [power for power in powers if power.part.kind in ("boost", "defense")]
    if late and not unprompted:
        what = "a hit that has just landed" if late[0].part.kind == "defense" else "a roll: name it with the attack, or use it right after"  # fmt: skip
        raise NotAllowed(f"{holder.name} is for {what}. There is none that it could change now.")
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
    if not use.anyway and (refusal := why_not(power, aid.spend or 1)):
        raise NotAllowed(refusal)
    return replace(latest, aids=(*latest.aids, aid))


def aid_of(use: Action, power: Power, whom: Fighter) -> Aid:
    spend, option = spent_on(power, use.spend), use.option if takes_option(power) else None
    return Aid(ref(power.owner), power.name, power.place, ref(whom), spend, option, use.slots, use.use, use.anyway)


def eases(power: Power) -> bool:
    """Whether it works on the hit itself, and needs nothing rolled again."""
    return power.part.kind == "defense" and not any(mod.stat.startswith("reroll") for mod in power.mods)


def takes_option(power: Power) -> bool:
    effects = power.part.effects
    return any((isinstance(e, Choice) and not e.by_die) or (isinstance(e, Summon) and not e.name) for e in effects)


def spent_on(power: Power, spend: int | None) -> int:
    price, kept = power.part.price, power.owner.kept.get(power.name, ())
    if spend is not None:
        return in_range(spend, "What is spent", 0 if not (price.variable or price.die) else 1, 1_000)
    if price.die and len(set(kept)) > 1:
        raise BadInput(f"{power.name} holds {listed(map(str, kept))}. Say which die to spend.", needs="spend")
    if price.variable:
        raise BadInput(f"Say how much to spend on {power.name}.", needs="spend")
    return least_spent(power)


def unmet(fight: Fight, power: Power, deed: Deed, target: Fighter | None) -> Test | None:
    """The first of its tests that woundmark can see, before any roll, does not hold."""
    moment = Moment(deed, target or power.owner, deed.power.tags)
    for test in power.part.tests:
        compares = test.kind == "compare" and not rolls_dice(test)
        visible = compares and not any(stats(amount).intersection(HAPPENING) for amount in test.words[::2])
        sorts = test.kind == "which" and power.part.kind == "boost"
        if (visible or sorts or test.kind in ("has", "target has", "gave")) and not passes(fight, test, power, target, moment):  # fmt: skip
            return test
    return None


def _for_whom(fight: Fight, power: Power, wanted: list[Fighter], latest: Action | None) -> Fighter | None:
    user, for_ally = power.owner, power.part.reach.side == "allies"
    offered = [fight.by_id(offer.target) for offer in user.offers if offer.name == power.name]
    allies = [each for each in fight.fighters if each.adversary == user.adversary and each is not user]
    candidates = [user] if not for_ally else wanted or [*filter(None, offered), *allies]
    if not for_ally and power.part.kind == "defense" and any(each in allies for each in wanted):
        return None
    if power.part.kind == "boost":
        rollers = [latest.actor, *(latest.targets if latest.kind == "check" else ())] if latest else []
        return next((each for each in candidates if ref(each) in rollers), None)
    struck = [*latest.targets, *latest.halved, *(aid.user for aid in latest.aids)] if latest else []
    struck = [] if latest and latest.kind == "check" else struck
    found = [each for each in candidates if ref(each) in struck or (each.waiting and eases(power))]
    if not eases(power) and latest and not found and latest.actor and named(fight, latest.actor).adversary != user.adversary:  # fmt: skip
        return user  # a forced reroll can be of a roll against anyone
    if len(found) > 1 and not wanted:
        raise BadInput(f"Name the target of {power.name}: {listed([each.name for each in found], 'or')}.", needs="targets")
    return next(iter(found), None)
