"""The four things that the table can say: an attack, the use of an ability, a plain hit, and a check."""

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import aids, hits, tracks
from woundmark.rules.combat.asking import holds, rolls_dice
from woundmark.rules.combat.cast import everyone_named, holder_of, named, powers_of, ref
from woundmark.rules.combat.declaring import declared, targets_of
from woundmark.rules.combat.deeds import attempt, decided, land, say_use
from woundmark.rules.combat.effects import can_be_healed
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import aid_of, meant
from woundmark.rules.combat.prices import pay_hope, why_not
from woundmark.rules.combat.rolls import roller_of
from woundmark.rules.combat.stances import switch, take_up
from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability
from woundmark.rules.model.action import Action
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.parts import Change, Damage, Part, Roll, Save
from woundmark.rules.model.values import Track
from woundmark.text import counted, find, in_range

TAG_TEAM_HOPE = 3
# The action with ids for its names, if it can be amended, and what it did to each target.
Done = tuple[Action | None, list[Moment]]


def play(fight: Fight, action: Action, *, hold: bool = False) -> Done:
    """With `hold`, the hits are rolled and do not land."""
    if fight.log:
        fight.log.reuse(action.faces)
    if action.kind == "check":
        return _check(fight, action)
    if action.kind == "use":
        return _use(fight, action)
    power = _plain_hit(fight, action) if action.kind == "hit" else attack_power(named(fight, action.actor or ""), action.ability)  # fmt: skip
    if not action.targets:
        raise BadInput("Name a target.", needs="targets")
    return _run(fight, action, power, hold=hold)


def attack_power(attacker: Fighter, name: str | None) -> Power:
    if name is None:
        if attacker.kit.standard is None:
            raise NotAllowed(f"{attacker.name} has no attack. Edit its sheet to give it one.")
        return attacker.kit.standard
    holder = holder_of(attacker, name)
    if holder.name in attacker.off:
        raise NotAllowed(f"{attacker.name}'s {holder.name} is switched off.")
    for power in powers_of(attacker, holder):
        if power.part.kind in ("action", "reaction") and (power.part.is_attack or power.harms):
            return power
    raise NotAllowed(f"{holder.name} is not an attack.")


def nobody(fight: Fight) -> Fighter:
    """Whoever deals a plain hit, or marks a track by hand."""
    return Fighter(fight.rules, Creature("The GM", Track(1), adversary=True))


def by_hand(fight: Fight, target: Fighter) -> Moment:
    """A moment for what the GM does with no ability."""
    actor = nobody(fight)
    return Moment(Deed(actor, Power(actor.kit, Ability("By hand"), Part()), id=fight.id), target, frozenset(), vague=True)


def _run(fight: Fight, action: Action, power: Power, cause: Moment | None = None, *, hold: bool = False) -> Done:
    action, targets = targets_of(fight, action, power)
    deed = declared(fight, action, power, targets := targets or [power.owner])
    _lapse(fight)
    _introduce(fight, deed, targets)
    moment = cause or Moment(deed, targets[0], power.tags)
    if not holds(fight, tuple(filter(rolls_dice, power.part.tests)) if cause is None else (), power, targets[0], moment):
        if fight.log:
            fight.log.say(deed.actor, "no_effect", feature=power.name)
        return None, []
    moments = attempt(fight, deed, targets, cause)
    if action.slots is not None or action.use:
        moments[0].answer = Answer(action.slots, action.use, blind=bool(fight.log and fight.log.unseen))
    if not hold:
        land(fight, deed, moments)
        _overflow(fight, action, moments)
    if (late := [lent for lent in deed.lent if lent.aid][-1:]) and not late[0].paid:
        raise NotAllowed(f"{late[0].power.name} would not come into play there, so it is not spent.")
    for sentence in _left(deed) if fight.log else ():
        fight.log.whisper(deed.actor, "left_to_table", text=sentence) if deed.actor.adversary else fight.log.say(deed.actor, "left_to_table", text=sentence)  # type: ignore[union-attr] # fmt: skip
    boosts = tuple(holder_of(deed.actor, name).name for name in action.boosts)
    ids = {field: tuple(map(ref, everyone_named(fight, getattr(action, field)))) for field in ("passed", "failed")}
    return replace(
        action,
        actor=ref(deed.actor) if deed.actor.id else None,
        ability=action.ability and power.name,
        boosts=boosts,
        helpers=tuple(map(ref, deed.helpers)),
        tag_team=ref(deed.partner.actor) if deed.partner else None,
        **ids,
    ), moments


def _use(fight: Fight, action: Action) -> Done:
    user = named(fight, action.actor or "")
    take_up(fight, user, action.ability or "")
    power, whom = meant(fight, action, None)
    if power.part.kind == "stance":
        switch(fight, user, power.name, True, action)
        return None, []
    if whom is not None:
        return None, [_ease(fight, action, power, whom)]
    offers = [offer for offer in user.offers if (offer.name, offer.part) == (power.name, power.place)]
    wanted = {fighter.id for fighter in everyone_named(fight, action.targets, user)}
    offer = next((offer for offer in offers if offer.target in wanted), offers[0] if offers else None)
    known = fight.by_id(offer.target) if offer and power.part.reach.side != "self" else None
    if action.targets and not power.aims and wanted != {user.id} and wanted != {known and known.id}:
        raise BadInput(f"{power.name} takes no target.")
    if not action.targets and power.aims:
        if known is None and power.harms:
            raise BadInput(f"{power.name} needs a target. Name one.", needs="targets")
        action = replace(action, targets=(ref(known or user),))
    elif not power.aims:
        action = replace(action, targets=(ref(known),) if known and not known.creature.environment else ())
    heals = any(isinstance(e, Change) and e.gain and (e.who, e.reserve) == ("target", "hp") for e in power.part.effects)
    if heals and len(patients := everyone_named(fight, action.targets, user)) == 1 and not can_be_healed(fight, patients[0], power):  # fmt: skip
        raise NotAllowed(f"{patients[0].name} cannot be healed now: healing skips no death move, and raises no dead.")
    cause = offer and Moment(Deed(user, power), known or user, power.tags, hp=offer.hp, success=True)
    done = _run(fight, action, power, cause)
    user.offers = tuple(each for each in user.offers if each is not offer)
    return done


def _ease(fight: Fight, action: Action, power: Power, whom: Fighter) -> Moment:
    """A defense against a hit that waits."""
    aid, user = aid_of(action, power, whom), power.owner
    if not user.hp:
        raise NotAllowed(f"{user.name} cannot use {power.name} at 0 HP.")
    if not action.anyway and (refusal := why_not(power, aid.spend or 1)):
        raise NotAllowed(refusal, needs="anyway")
    moment: Moment = whom.waiting.pop(0)
    later, whom.waiting = whom.waiting, []
    user.offers = tuple(offer for offer in user.offers if (offer.name, offer.target) != (power.name, whom.id))
    aids.ease(fight, moment, Lent(decided(fight, power, aid.option, whom), aid.spend or 0, aid, whom, aid.anyway))
    hits.deliver(fight, moment) if moment.hit else hits.follow(fight, moment)
    moment.answer = None
    whom.waiting += later
    return moment


def _check(fight: Fight, action: Action) -> Done:
    if not fight.rules.rolls_to_hit:
        raise NotAllowed(f"The {fight.rules.game} game has no action or reaction rolls that woundmark plays.")
    if action.difficulty is None or not action.targets:
        raise BadInput("A check needs someone to roll it, and a Difficulty.", needs="difficulty")
    rollers, moments = everyone_named(fight, action.targets), []
    if rollers[1:] and (action.rolled is not None or action.helpers or action.boosts):
        raise BadInput("A total, a helper or a boost is for one creature's roll. Make a check for each.")
    for roller in rollers:
        difficulty = in_range(action.difficulty, "The Difficulty", 1)
        power = roller_of(roller, _trait(action.trait), reaction=action.reaction, difficulty=difficulty)
        own = replace(action, targets=(), aids=tuple(aid for aid in action.aids if aid.target == ref(roller)))
        done, rolled = _run(fight, own, power)
        moments += rolled
    assert done
    return replace(done, actor=None, targets=tuple(map(ref, rollers)), aids=action.aids), moments


def _plain_hit(fight: Fight, action: Action) -> Power:
    """With an actor, it is that creature's successful standard attack."""
    if action.damage is None:
        raise BadInput("A hit needs its damage.", needs="damage")
    if action.difficulty is not None and not fight.rules.rolls_to_hit:
        raise BadInput(f"The {fight.rules.game} game has no reaction rolls. Say who saved for half instead.")
    actor = nobody(fight) if action.actor is None else named(fight, action.actor)
    traits = (_trait(action.trait),) if action.trait else ()
    save = None if action.difficulty is None else Save(traits, str(in_range(action.difficulty, "The Difficulty", 1)), True)
    roll = Roll("standard attack") if actor.id else None
    return Power(actor.kit, Ability("Hit"), Part("action", (Damage("weapon"),), roll=roll, save=save))


def _trait(typed: str | None) -> str:
    return TRAITS[find(typed, TRAITS, "trait")] if typed else ""


def _lapse(fight: Fight) -> None:
    """What could be amended, or added to a rest, no longer can."""
    fight.downtime = None
    for fighter in fight.fighters:
        if fighter.offers:
            waits = {each.id for each in fight.fighters if each.waiting}
            fighter.offers = tuple(offer for offer in fighter.offers if not offer.amends or offer.target in waits)


def _introduce(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    """Say who does what, and pay for Experience, help and a Tag Team."""
    actor, action, power, log = deed.actor, deed.action, deed.power, fight.log
    if log and action.kind == "use" and power is not actor.kit.standard:
        say_use(fight, deed, targets)
    elif log and action.kind in ("attack", "use"):
        log.say(actor, "attacks", attack=power.name * (power.name != UNNAMED_ATTACK))
    elif log:
        log.start()
    if log and deed.group > 1:
        log.say(actor, "group", minions=deed.group)
    if action.experience:
        pay_hope(fight, power, "The Experience", 1)
    if deed.partner:
        if log:
            log.say(actor, "tag_team", partner=deed.partner.actor.name)
        actor.creature = replace(actor.creature, tag_teamed=True)
        pay_hope(fight, power, "The Tag Team", TAG_TEAM_HOPE)
    for helper in deed.helpers:
        if log:
            log.say(helper, "helps", whom=actor.name)
        pay_hope(fight, roller_of(helper, "", reaction=False), "Helping", 1)


def _left(deed: Deed) -> list[str]:
    holders = [deed.power.holder, *(lent.power.holder for lent in deed.lent if lent.paid)]
    return [sentence for holder in holders if isinstance(holder, Ability) for sentence in holder.left]


def _overflow(fight: Fight, action: Action, moments: list[Moment]) -> None:
    """The further Minions that the GM named fall, as far as the damage and the roll allow."""
    spare = allowed = sum(moment.overflow for moment in moments)
    first = next((moment for moment in moments if moment.hit), None)
    for minion in [named(fight, name) for name in action.overflow] if first else ():
        assert first
        reached = first.check is None or first.check.lands(minion.kit.sheet.evasion or 0)
        if reached and spare:
            spare -= 1
            if fight.log:
                fight.log.say(minion, "overflow_falls")
            tracks.lose_hp(fight, minion, minion.hp, replace(first, target=minion))
        elif fight.log and fight.log.unseen:
            fight.log.say(minion, "overflow_spared")
        elif reached:
            raise NotAllowed(f"That damage defeats {counted(allowed, 'more Minion')}, not {len(action.overflow)}.")
        else:
            raise NotAllowed(f"That attack would not hit {minion.name}, so it cannot carry on to it.")
