"""The engine plays a move that is already legal. This is its door: nothing outside imports its other modules.

`interpreter.py` follows one move from its price to its last effect, and is the place to start reading.
"""

from woundmark.rules.engine.aftermath import follow_through
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.amounts import Amount, compile_amount
from woundmark.rules.engine.compiled.damage_terms import DamageTerms, critical_bonus
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.moveset import Moveset
from woundmark.rules.engine.compiled.part import compile_part
from woundmark.rules.engine.compiled.roll_terms import ESCAPED, FAILED, PASSED, RollTerms
from woundmark.rules.engine.compiled.tests import CompiledTest, EyesTest, RangeTest, SortTest, all_pass
from woundmark.rules.engine.conditions import end_condition, give_condition, switch_ability
from woundmark.rules.engine.costs import can_pay, is_spent, least_spent, pay, pay_hope, shortage, why_not_paid
from woundmark.rules.engine.countdowns import remove_countdown, start_countdown, tick_countdown
from woundmark.rules.engine.defense.answers import check_answer, default_answer, question_of
from woundmark.rules.engine.defense.lookup import defense_against
from woundmark.rules.engine.effects import can_be_healed, compile_effect
from woundmark.rules.engine.hits import answer_hit, deliver, fell_minion, settle_next
from woundmark.rules.engine.interpreter import attempt, begin_acting, land, perform
from woundmark.rules.engine.interventions import ease
from woundmark.rules.engine.narration import say_use
from woundmark.rules.engine.options import with_options_chosen
from woundmark.rules.engine.plan import Plan, plan_of
from woundmark.rules.engine.reactions import play_reactions
from woundmark.rules.engine.state.decider import Decider, useful_options
from woundmark.rules.engine.state.fight import Fight, Library
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.recorder import SPARE, Recorder
from woundmark.rules.engine.state.use import Boost, Declaration, Impact, IncomingHit, MoveUse, Triggered
from woundmark.rules.engine.tracks import ARMOR, HP, STRESS, TRACKS, Boxes, change_fear, change_hope, set_status
from woundmark.rules.engine.triggers import announce, can_react

__all__ = [
    "ARMOR", "ESCAPED", "FAILED", "HP", "PASSED", "SPARE", "STRESS", "TRACKS", "Amount", "Boost", "Boxes",
    "CompiledTest", "DamageTerms", "Decider", "Declaration", "EyesTest", "Fight", "Fighter", "Impact", "IncomingHit",
    "Library", "Move", "MoveUse", "Moveset", "OwnedModifier", "Plan", "RangeTest", "Recorder", "RollTerms", "SortTest",
    "Triggered", "all_pass", "announce", "answer_hit", "attempt", "begin_acting", "can_be_healed", "can_pay",
    "can_react", "change_fear", "change_hope", "check_answer", "compile_amount", "compile_effect", "compile_part",
    "critical_bonus", "default_answer", "defense_against", "deliver", "ease", "end_condition", "events", "fell_minion",
    "follow_through", "give_condition", "is_spent", "land", "least_spent", "pay", "pay_hope", "perform", "plan_of",
    "play_reactions", "question_of", "remove_countdown", "say_use", "set_status", "settle_next", "shortage",
    "start_countdown", "switch_ability", "tick_countdown", "useful_options", "why_not_paid", "with_options_chosen",
]  # fmt: skip
