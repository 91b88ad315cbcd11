"""The four things that the table can say: an attack, the use of an ability, a plain hit, and a check."""

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import aids, hits, offers
from woundmark.rules.combat.asking import holds, rolls_dice
from woundmark.rules.combat.cast import everyone_named, holder_of, named, powers_of, ref
from woundmark.rules.combat.declaring import declared, targets_of
from woundmark.rules.combat.deeds import attempt, land
from woundmark.rules.combat.effects import can_be_healed
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.framing import all_lent, carry_on, introduce, say_what_is_left
from woundmark.rules.combat.intent import aid_of, meant
from woundmark.rules.combat.options import decided
from woundmark.rules.combat.prices import pay, why_not
from woundmark.rules.combat.rolls import roller_of
from woundmark.rules.combat.stances import switch, take_up
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.parts import FAR, Change, Damage, End, Give, Part, Roll, Save
from woundmark.rules.model.values import Track
from woundmark.text import find, in_range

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
    if action.kind == "hit":
        power = _plain_hit(fight, action)
    else:
        power = attack_power(named(fight, action.actor or ""), action.ability)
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
    return Moment(
        Deed(actor, Power(actor.kit, Ability("By hand"), Part()), id=fight.id), target, frozenset(), vague=True
    )


def _run(fight: Fight, action: Action, power: Power, cause: Moment | None = None, *, hold: bool = False) -> Done:
    action, targets = targets_of(fight, action, power)
    deed = declared(fight, action, power, targets := targets or [power.owner])
    # Their whole names are found now, since a condition may end with its use.
    deed.action = replace(deed.action, boosts=tuple(holder_of(deed.actor, name).name for name in action.boosts))
    lucky = () if cause else tuple(filter(rolls_dice, power.part.tests))
    if not (aside := _is_aside(power.part) and not lucky):
        _lapse(fight, power)
    introduce(fight, deed, targets)
    if not holds(fight, lucky, power, targets[0], Moment(deed, targets[0], power.tags)):
        pay(fight, power, deed.spent, Moment(deed, targets[0], power.tags))
        if fight.log:
            fight.log.say(deed.actor, "no_effect", feature=power.name)
        return None, []
    moments = attempt(fight, deed, targets, cause)
    if action.slots is not None or action.use:
        moments[0].answer = Answer(action.slots, action.use, blind=bool(fight.log and fight.log.unseen))
    if not hold:
        land(fight, deed, moments)
        carry_on(fight, action, moments)
    for lent in all_lent(deed):
        if lent.aid and lent.aid is action.aids[-1] and not lent.paid:
            raise NotAllowed(f"{lent.power.name} would not come into play there, so it is not spent.")
    say_what_is_left(fight, deed)
    return None if aside else _with_ids(fight, deed, power, moments), moments


def _is_aside(part: Part) -> bool:
    """A reaction that is no attack, hit or check, and so leaves the latest one open to amendment."""
    damages = any(isinstance(effect, Damage) for effect in part.every_effect())
    return part.kind == "reaction" and not (part.roll or part.save or damages)


def _with_ids(fight: Fight, deed: Deed, power: Power, moments: list[Moment]) -> Action:
    """The action in a form that means the same when it is played again."""
    action, called = deed.action, deed.verdicts or {}
    savers = [moment.target for moment in moments if power.part.save and moment.target.id not in called]
    return replace(
        action,
        actor=ref(deed.actor) if deed.actor.id else None,
        ability=action.ability and power.name,
        part=power.place if action.kind == "use" else None,
        helpers=tuple(map(ref, deed.helpers)),
        tag_team=ref(deed.partner.actor) if deed.partner else None,
        passed=tuple(map(ref, everyone_named(fight, action.passed, deed.actor))),
        failed=tuple(map(ref, everyone_named(fight, action.failed, deed.actor))),
        saves=tuple(map(ref, savers)),
    )


def _use(fight: Fight, action: Action) -> Done:
    user = named(fight, action.actor or "")
    take_up(fight, user, action.ability or "")
    power, whom = meant(fight, action, None)
    if power.part.kind == "stance":
        if user.status != "standing":
            raise NotAllowed(f"{user.name} cannot use {power.name} at 0 HP.")
        switch(fight, user, power.name, True, action)
        return None, []
    if whom is not None:
        return None, [_ease(fight, action, power, whom)]
    wanted = everyone_named(fight, action.targets, user)
    offer = offers.taken(fight, power, wanted)
    if offer and not wanted and offers.has_lost_its_target(fight, power, offer):
        raise NotAllowed(f"{power.name} was offered against someone who is now out of the fight. Dismiss it.")
    known = fight.by_id(offer.target) if offer and power.part.reach.side != "self" else None
    targets = _aimed_at(fight, power, wanted, known)
    if power.part.heals and len(targets) == 1 and not can_be_healed(fight, targets[0], power):
        raise NotAllowed(f"{targets[0].name} cannot be healed now: healing skips no death move, and raises no dead.")
    if action.trait and (roll := power.part.roll) and not (roll.trait or roll.to_hit):
        power = power.variant(replace(power.part, roll=replace(roll, trait=_trait(action.trait))))
    cause = Moment(Deed(user, power), known or user, power.tags, hp=offer.hp, success=True) if offer else None
    done = _run(fight, replace(action, targets=tuple(map(ref, targets))), power, cause)
    user.offers = tuple(each for each in user.offers if each != offer)
    if fight.log:
        fight.log.taken = offer
    return done


def _aimed_at(fight: Fight, power: Power, wanted: list[Fighter], known: Fighter | None) -> list[Fighter]:
    """With none named: the one that its offer knows, the user if it does no harm, or all whom it surely reaches."""
    user, part, reach = power.owner, power.part, power.part.reach
    if not power.aims:
        if wanted not in ([], [user], [known]) and _is_for_its_user(part):
            raise BadInput(f"{power.name} takes no target.")
        other = wanted[0] if wanted and part.kind == "reaction" else known
        return [other] if other and not (other.creature.environment or other.creature.benched) else []
    if wanted or (known and (reach.side != "allies" or (known.adversary == user.adversary and known is not user))):
        return wanted or [known or user]
    if reach.side == "allies" and reach.most:
        raise BadInput(f"{power.name} is for an ally. Name its target.", needs="targets")
    if not power.harms:
        return fight.side(user.adversary) if reach.side == "allies" and not reach.most else [user]
    if part.kind == "reaction" and not (reach.most or reach.shaped) and reach.range in FAR:
        return everyone_named(fight, ["party" if user.adversary else "foes"], user)
    raise BadInput(f"{power.name} needs a target. Name one.", needs="targets")


def _is_for_its_user(part: Part) -> bool:
    """Whether a named target would seem to get what only the user gets. Otherwise naming one is harmless."""
    effects = [each for each in part.every_effect() if getattr(each, "who", "") not in ("allies", "enemies")]
    own = any(isinstance(e, Give | End) or (isinstance(e, Change) and e.reserve != "fear") for e in effects)
    return part.reach.side == "self" or (part.kind == "action" and own)


def _ease(fight: Fight, action: Action, power: Power, whom: Fighter) -> Moment:
    """A defense against a hit that waits."""
    aid, user = aid_of(action, power, whom), power.owner
    if not user.hp:
        raise NotAllowed(f"{user.name} cannot use {power.name} at 0 HP.")
    if not action.anyway and (refusal := why_not(power, aid.spend or 1)):
        raise NotAllowed(refusal, needs="anyway")
    causes = [offer.cause for offer in user.offers if (offer.name, offer.target) == (power.name, whom.id)]
    place = next((place for place, each in enumerate(whom.waiting) if each.deed.id in causes), 0)
    moment: Moment = whom.waiting[place]
    later, whom.waiting = whom.waiting[place + 1 :], whom.waiting[:place]
    key = power.name, whom.id, moment.deed.id
    user.offers = tuple(offer for offer in user.offers if (offer.name, offer.target, offer.cause) != key)
    aids.ease(fight, moment, Lent(decided(fight, power, aid.option, whom), aid.spend or 0, aid, whom, aid.anyway))
    if moment.hit:
        hits.deliver(fight, moment)
    else:
        hits.follow(fight, moment)
    moment.answer = None
    whom.waiting += later
    say_what_is_left(fight, Deed(user, power))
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
        own = replace(action, targets=(), aids=tuple(aid for aid in action.aids if _is_for(fight, aid, roller)))
        done, rolled = _run(fight, own, power)
        moments += rolled
    assert done
    return replace(done, actor=None, targets=tuple(map(ref, rollers)), aids=action.aids), moments


def _is_for(fight: Fight, aid: Aid, roller: Fighter) -> bool:
    """A boost is for the roll that it names, and a forced reroll for any of the other side's."""
    return aid.target == ref(roller) or named(fight, aid.user).adversary != roller.adversary


def _plain_hit(fight: Fight, action: Action) -> Power:
    """With an actor, it is that creature's successful standard attack."""
    if action.damage is None:
        raise BadInput("A hit needs its damage.", needs="damage")
    if action.difficulty is not None and not fight.rules.rolls_to_hit:
        raise BadInput(f"The {fight.rules.game} game has no reaction rolls. Say who saved for half instead.")
    actor = nobody(fight) if action.actor is None else named(fight, action.actor)
    traits = (_trait(action.trait),) if action.trait else ()
    save = (
        None if action.difficulty is None else Save(traits, str(in_range(action.difficulty, "The Difficulty", 1)), True)
    )
    roll = Roll("standard attack") if actor.id else None
    return Power(actor.kit, Ability("Hit"), Part("action", (Damage("weapon"),), roll=roll, save=save))


def _trait(typed: str | None) -> str:
    return TRAITS[find(typed, TRAITS, "trait")] if typed else ""


def _lapse(fight: Fight, power: Power) -> None:
    """What could be amended no longer can. Nor, after a roll or a hit, can a rest be added to."""
    if power.part.roll or power.harms:
        fight.downtime = None
    offers.overtake(fight)
