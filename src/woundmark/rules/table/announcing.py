"""What the table adds around a move: saying who does what, paying for help, and what is left to the GM."""

from msgspec.structs import replace

from woundmark.rules.engine import Fight, Fighter, Impact, Move, MoveUse, begin_acting, pay_hope, say_use
from woundmark.rules.model.ability import UNARMED, UNNAMED_ATTACK, Ability
from woundmark.rules.model.action import Action
from woundmark.rules.model.steps import StepKind
from woundmark.rules.table.prices import TAG_TEAM_HOPE, fear_demanded

_SAID_AS = {UNNAMED_ATTACK: "", UNARMED: "no weapon"}


def say(fight: Fight, who: Fighter | None, kind: StepKind, **facts: int | str) -> None:
    if fight.log:
        fight.log.say(who, kind, **facts)


def introduce(fight: Fight, use: MoveUse, action: Action, targets: list[Fighter]) -> None:
    """Say who does what, and pay for help, Experiences and a Tag Team."""
    actor, move = use.actor, use.move
    for helper in use.declaration.helpers:
        pay_for_help(fight, helper, actor)
    if move.striker is not actor and action.kind != "hit":
        say(fight, actor, "commands", companion=move.striker.name)
    elif action.kind == "use" and move is not actor.moveset.standard:
        say_use(fight, use, targets)
    elif action.kind in ("attack", "use"):
        say(fight, actor, "attacks", attack=_SAID_AS.get(move.name, move.name))
    elif fight.log:
        fight.log.start()
    if action.spotlight:
        say(fight, actor, "spotlighted")
        pay_hope(fight, actor, "The spotlight", max(1, fear_demanded(actor)))
    elif fear_demanded(actor) and move.compiled.is_action and action.kind in ("attack", "use"):
        say(fight, actor, "needs_fear", fear=fear_demanded(actor))
    if use.group > 1:
        say(fight, actor, "group", minions=use.group)
    if action.experiences:
        pay_for_experiences(fight, actor, len(action.experiences))
    if use.partner:
        start_tag_team(fight, actor, use.partner, targets[0])


def pay_for_help(fight: Fight, helper: Fighter, actor: Fighter) -> None:
    say(fight, helper, "helps", whom=actor.name)
    pay_hope(fight, helper, "Helping", 1)


def pay_for_experiences(fight: Fight, actor: Fighter, count: int) -> None:
    pay_hope(fight, actor, "The Experience" if count == 1 else f"Using {count} Experiences", count)


def start_tag_team(fight: Fight, starter: Fighter, partner: MoveUse, target: Fighter) -> None:
    say(fight, starter, "tag_team", partner=partner.actor.name)
    starter.creature = replace(starter.creature, tag_teamed=True)
    pay_hope(fight, starter, "The Tag Team", TAG_TEAM_HOPE)
    if partner.move is not partner.actor.moveset.standard:
        say_use(fight, partner, [])
    begin_acting(fight, Impact(partner, target))


def say_what_is_left(fight: Fight, move: Move) -> None:
    if fight.log and isinstance(move.holder, Ability):
        for sentence in move.holder.left:
            fight.log.whisper(move.owner.adversary, move.owner, "left_to_table", text=sentence)
