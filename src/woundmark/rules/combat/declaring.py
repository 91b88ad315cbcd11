"""From what the table says to a deed: checking it, and refusing what the rules do not allow."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import answers
from woundmark.rules.combat.cast import everyone_named, holder_of, in_fight, named, powers_of, ref, with_hp
from woundmark.rules.combat.damage import read_damage
from woundmark.rules.combat.fight import FAILED, PASSED, Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import spends, spent_on, unmet
from woundmark.rules.combat.lending import lend, refusal_of
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import why_not
from woundmark.rules.combat.rolls import read_total
from woundmark.rules.combat.triggers import can_react
from woundmark.rules.combat.walls import stand_of
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Answer, Hit
from woundmark.rules.model.parts import Part, Summon
from woundmark.text import counted, in_range


def declared(fight: Fight, action: Action, power: Power, targets: list[Fighter]) -> Deed:
    """`action` already has ids for its targets."""
    actor, part = power.owner, power.part
    _check_numbers(fight, action, power)
    deed = Deed(actor, power, action, spent=spent_on(power, action.spend), id=fight.id)
    if actor.id:
        _check_actor(fight, deed, targets)
    for effect in part.effects:
        if isinstance(effect, Summon):
            if not (effect.name or action.option):
                raise BadInput(f"Say which creature from the library {power.name} brings.", needs="option")
            fight.from_library(effect.name or action.option or "")
    deed.group = _group(fight, deed)
    deed.verdicts = _verdicts(fight, deed, targets)
    deed.helpers = tuple(_friend(fight, actor, name, "help") for name in action.helpers)
    if len(set(deed.helpers)) < len(deed.helpers):
        raise BadInput("A helper is named twice.")
    if action.tag_team is not None:
        deed.partner = _partner(fight, deed, action.tag_team)
    lend(fight, deed, targets)
    _check_spend(deed)
    if action.kind == "use" and not action.anyway:
        _check_reach(deed, targets)
    if (action.slots is not None or action.use) and action.kind != "hit":
        _check_answer(fight, deed, targets[0])
    for name in () if targets[0].hp else action.use:  # no hit will get as far as checking these
        holder_of(targets[0], name)
    return deed


def targets_of(fight: Fight, action: Action, power: Power) -> tuple[Action, list[Fighter]]:
    """The targets, and the action with their ids."""
    actor = power.owner
    whole = everyone_named(fight, action.targets, actor)
    everyone = everyone_named(fight, [*map(ref, whole), *action.halved, *action.overflow], actor)
    targets = everyone[: len(everyone) - len(action.overflow)]
    for target in everyone:
        with_hp(in_fight(target))
        if target.status == "unconscious" and power.part.is_attack and action.kind != "hit":
            raise NotAllowed(f"{target.name} is unconscious and cannot be attacked.")
    minions = everyone[len(targets) :]
    if minions and not any(target.creature.minion for target in targets):
        raise NotAllowed(f"A blow carries on only from a Minion, and {targets[0].name} is not one.")
    for minion in minions:
        if not minion.creature.minion or not minion.hp:
            raise NotAllowed(f"A blow carries on only to a standing Minion, and {minion.name} is not one.")
    ids = {"targets": whole, "halved": targets[len(whole) :], "overflow": minions}
    return replace(action, **{field: tuple(map(ref, group)) for field, group in ids.items()}), targets


def _check_numbers(fight: Fight, action: Action, power: Power) -> None:
    rules, rolls = fight.rules, power.part.roll is not None and action.kind != "hit"
    in_range(abs(action.advantage), "Advantage or disadvantage", 0, limits.ADVANTAGE)
    in_range(action.bonus, "The bonus", -limits.NUMBER)
    in_range(action.experience, "The Experience")
    rules.check_hit(Hit(0, action.type, action.direct, no_evasion=action.no_evasion, lose_slot=action.lose_slot))
    for text in filter(None, (action.damage, action.add)):
        read_damage(rules, text)
    of_roll = (action.rolled is not None, action.bonus, action.experience, action.helpers, action.tag_team)
    if any(of_roll) and not rules.rolls_to_hit:
        cure = "add" if action.rolled is None else "damage"
        raise BadInput(f"The {rules.game} game has no separate roll to hit. Give the damage, or add to it.", needs=cure)
    if (any(of_roll) or action.advantage) and not rolls:
        raise BadInput(f"{power.name} makes no roll of its own, so leave out what would change one.")
    if action.helpers and "reactions" in power.tags:
        raise NotAllowed("Help is for an action roll, and this is a reaction roll.")
    if (action.damage or action.add) and not (plan_of(power).damages or plan_of(power).chooses):
        raise BadInput(f"{power.name} deals no damage, so leave that out.")
    if action.rolled is not None:
        read_total(action.rolled, not power.owner.adversary, reaction="reactions" in power.tags)


def _check_actor(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    actor, power, part = in_fight(deed.actor), deed.power, deed.power.part
    if actor.status != "standing" and not (part.trigger and can_react(power)) and deed.action.kind != "hit":
        verb = {"attack": "attack", "check": "roll"}.get(deed.action.kind, f"use {power.name}")
        raise NotAllowed(f"{actor.name} cannot {verb} at 0 HP.")
    if lacks_spellcast(part, actor.creature, fight.rules):
        raise NotAllowed(
            f"{power.name} needs a Spellcast trait, and {actor.name} has none. "
            "Put a subclass on the sheet (--subclass), or the trait itself (--spellcast)."
        )
    if deed.action.anyway:
        return
    if part.kind == "action" and deed.action.kind in ("attack", "use"):
        _check_free(actor)
    if refusal := why_not(power, deed.spent):
        raise NotAllowed(refusal, needs="anyway")
    offered = any((offer.name, offer.part) == (power.name, power.place) for offer in actor.offers)
    for target in () if offered else targets:
        if test := unmet(fight, power, deed, target if power.aims else None):
            raise refusal_of(power, test, target)


def lacks_spellcast(part: Part, owner: Creature, rules: Rules) -> bool:
    """Whether it rolls or reads a Spellcast trait that its owner does not have."""
    if owner.adversary or owner.build.spellcast or not rules.rolls_to_hit:
        return False
    rolls_it = part.roll is not None and (part.roll.trait or part.roll.kind) in ("spell", "spellcast")
    return rolls_it or "spellcast" in part.reads


def _check_free(actor: Fighter) -> None:
    if "cannot act" in actor.kit.nature:
        held = next(p.name for p in actor.kit.powers if any(mod.stat == "cannot act" for mod in p.mods))
        raise NotAllowed(f"{actor.name} cannot act while {held}.", needs="anyway")


def _group(fight: Fight, deed: Deed) -> int:
    actor, group = deed.actor, deed.action.group
    pack = pack_size(actor.creature, [each.creature for each in fight.side(actor.adversary)])
    if group is None and plan_of(deed.power).as_group:
        return pack
    if in_range(1 if group is None else group, "A group", 1, limits.SCENE) > 1 and not actor.creature.minion:
        raise NotAllowed(f"Only Minions attack as a group, and {actor.name} is not one.")
    # A Minion that was added alone can stand for a pack that the table keeps track of.
    copies = sum(each.creature.kind_name == actor.creature.kind_name for each in fight.fighters)
    is_counted = copies > 1 or plan_of(deed.power).as_group
    if group is not None and group > pack and is_counted and not deed.action.anyway:
        raise NotAllowed(f"{group} cannot attack as a group: that pack has {pack} standing.", needs="anyway")
    return group or 1


def pack_size(minion: Creature, standing: Iterable[Creature]) -> int:
    """How many of its kind can strike with it, itself included."""
    return max(1, sum(each.kind_name == minion.kind_name for each in standing))


def _verdicts(fight: Fight, deed: Deed, targets: list[Fighter]) -> dict[int, int] | None:
    verdicts: dict[int, int] = {}
    for names, verdict in ((deed.action.passed, PASSED), (deed.action.failed, FAILED)):
        for fighter in everyone_named(fight, names, deed.actor):
            if not any(part.save for part in deed.power.holder.parts) and not deed.power.part.save:
                raise BadInput("Nobody makes a reaction roll here, so nobody passes or fails one.", needs="reaction")
            if fighter not in targets:
                raise BadInput(f"{fighter.name} is not among the targets.")
            if verdicts.setdefault(fighter.id, verdict) != verdict:
                raise BadInput(f"{fighter.name} cannot both pass and fail.")
    return verdicts or None


def _friend(fight: Fight, actor: Fighter, name: str, verb: str) -> Fighter:
    friend = in_fight(named(fight, name))
    if actor.adversary or friend.adversary or friend is actor:
        raise NotAllowed(f"Only one character can {verb} another.")
    if not friend.hp:
        raise NotAllowed(f"{friend.name} cannot {verb} anyone at 0 HP.")
    return friend


def _partner(fight: Fight, deed: Deed, name: str) -> Deed:
    partner = _friend(fight, deed.actor, name, "team up with")
    if deed.actor.creature.tag_teamed and not deed.action.anyway:
        raise NotAllowed(f"{deed.actor.name} has already started a Tag Team this session.", needs="anyway")
    if not deed.action.anyway:
        _check_free(partner)
    if partner.kit.standard is None or not deed.power.part.is_attack:
        raise NotAllowed(f"A Tag Team needs an attack from both {deed.actor.name} and {partner.name}.")
    return Deed(partner, partner.kit.standard, Action("attack", advantage=deed.action.advantage), id=deed.id)


def _check_spend(deed: Deed) -> None:
    """Saying a fixed price is no mistake."""
    if (spend := deed.action.spend) is None:
        return
    powers = [deed.power, *(lent.power for lent in deed.lent)]
    fixed = [n for each in powers for n in (each.part.price.stress, each.part.price.hope, each.part.price.fear) if n]
    if spend not in (1, *fixed) and not any(map(spends, powers)):
        later = " Then use it again, to spend." * any(map(spends, powers_of(deed.actor, deed.power.holder)))
        raise BadInput(f"This use of {deed.power.name} has no price to choose, so leave out how much is spent.{later}")


def _check_reach(deed: Deed, targets: list[Fighter]) -> None:
    power, most = deed.power, deed.power.part.reach.most
    if power.is_for_another and deed.actor in targets:
        raise NotAllowed(f"{power.name} is for an ally, and not for {deed.actor.name}.", needs="anyway")
    mods = [*plan_of(power).aiming, *(mod for lent in deed.lent for mod in lent.power.mods)]
    more = [int(mod.amount) if mod.amount.isdigit() else limits.SCENE for mod in mods if mod.stat == "targets"]
    if most and len(targets) > most + sum(more):
        raise NotAllowed(f"{power.name} takes at most {counted(most + sum(more), 'target')}.", needs="anyway")


def _check_answer(fight: Fight, deed: Deed, target: Fighter) -> None:
    """Refuse what is wrong however the dice fall, so that no roll is thrown away."""
    action, plan = deed.action, plan_of(deed.power)
    if not (plan.damages or plan.chooses):
        raise BadInput(f"{deed.power.name} deals no damage, so there is nothing to answer.")
    if target.waiting:
        raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
    if plan.damages and not (plan.damaging or deed.lent):
        hit = plan.blow(plan.damages[0]).hit
        hit = replace(hit, type=action.type or hit.type, direct=hit.direct or action.direct)
        moment = Moment(deed, target, deed.power.tags, hit=replace(hit, lose_slot=hit.lose_slot or action.lose_slot))
        answers.checked(fight, stand_of(fight, moment), moment, Answer(action.slots, action.use, blind=True))
