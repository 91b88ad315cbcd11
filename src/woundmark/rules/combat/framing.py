"""What the table adds around a deed: its announcement, help, a Tag Team, and further Minions that fall."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.combat import tracks
from woundmark.rules.combat.cast import named
from woundmark.rules.combat.deeds import begin_acting, say_use
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.prices import pay_hope
from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability
from woundmark.rules.model.action import Action
from woundmark.text import counted

TAG_TEAM_HOPE = 3


def introduce(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    """Say who does what, and pay for help, an Experience and a Tag Team."""
    actor, action, power, log = deed.actor, deed.action, deed.power, fight.log
    for helper in deed.helpers:
        if log:
            log.say(helper, "helps", whom=actor.name)
        pay_hope(fight, helper, "Helping", 1)
    if log and action.kind == "use" and power is not actor.kit.standard:
        say_use(fight, deed, targets)
    elif log and action.kind in ("attack", "use"):
        log.say(actor, "attacks", attack=power.name * (power.name != UNNAMED_ATTACK))
    elif log:
        log.start()
    if log and deed.group > 1:
        log.say(actor, "group", minions=deed.group)
    if action.experience:
        pay_hope(fight, actor, "The Experience", 1)
    if deed.partner:
        if log:
            log.say(actor, "tag_team", partner=deed.partner.actor.name)
        actor.creature = replace(actor.creature, tag_teamed=True)
        pay_hope(fight, actor, "The Tag Team", TAG_TEAM_HOPE)
        begin_acting(fight, deed.partner, Moment(deed.partner, targets[0], deed.partner.power.tags))


def all_lent(deed: Deed) -> tuple[Lent, ...]:
    return (*deed.lent, *deed.saving, *(deed.partner.lent if deed.partner else ()))


def say_what_is_left(fight: Fight, deed: Deed) -> None:
    powers = [deed.power, *(lent.power for lent in all_lent(deed) if lent.paid)]
    for power in powers:
        if fight.log and isinstance(power.holder, Ability):
            for sentence in power.holder.left:
                fight.log.whisper(power.owner.adversary, power.owner, "left_to_table", text=sentence)


def carry_on(fight: Fight, action: Action, moments: list[Moment]) -> None:
    """The further Minions that the GM named fall, as far as the damage and the roll allow."""
    spare = allowed = sum(moment.overflow for moment in moments)
    if (first := next((moment for moment in moments if moment.hit), None)) is None:
        return
    for minion in [named(fight, name) for name in action.overflow]:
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
