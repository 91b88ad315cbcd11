"""The engine plays a move that is already legal. This is its door: nothing outside imports its other modules.

`interpreter.py` follows one move from its price to its last effect, and is the place to start reading.
"""

from woundmark.rules.engine.aftermath import follow_through
from woundmark.rules.engine.boosts import fits
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.amounts import Amount, compile_amount
from woundmark.rules.engine.compiled.damage_terms import (
    DamageTerms,
    DiceChanges,
    Scaling,
    critical_bonus,
    hit_of,
    mixed,
    scaling_of,
)
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.moveset import Moveset
from woundmark.rules.engine.compiled.part import compile_part
from woundmark.rules.engine.compiled.roll_terms import ESCAPED, FAILED, PASSED, SAVE_RESULTS, RollTerms
from woundmark.rules.engine.compiled.tests import CompiledTest, EyesTest, RangeTest, SortTest, all_pass, compile_tests
from woundmark.rules.engine.compiled.totals import Totals
from woundmark.rules.engine.conditions import end_condition, give_condition, switch_ability
from woundmark.rules.engine.costs import can_pay, is_spent, least_spent, pay, pay_hope, shortage, uses_of, why_not_paid
from woundmark.rules.engine.countdowns import remove_countdown, roll_start, start_countdown, tick_countdown
from woundmark.rules.engine.damage import deal_damage, modifiers_that_count
from woundmark.rules.engine.damage_dice import main_dice
from woundmark.rules.engine.defense.answers import check_answer, default_answer, question_of
from woundmark.rules.engine.defense.choices import Choices, Prospect
from woundmark.rules.engine.defense.lookup import defense_against
from woundmark.rules.engine.defense.profile import Profile, Reserves
from woundmark.rules.engine.defense.profiling import make_profile
from woundmark.rules.engine.defense.stages import Stages
from woundmark.rules.engine.effects import can_be_healed, compile_effect
from woundmark.rules.engine.hits import answer_hit, deliver, fell_minion, settle_next, take_losses
from woundmark.rules.engine.interpreter import attempt, begin_acting, land, perform
from woundmark.rules.engine.interventions import ease
from woundmark.rules.engine.narration import say_use
from woundmark.rules.engine.options import with_options_chosen
from woundmark.rules.engine.plan import DealDamage, Plan, plan_of
from woundmark.rules.engine.reactions import play_reactions
from woundmark.rules.engine.rolls import evasion_against, terms_against
from woundmark.rules.engine.saves import reaction_roll, save_difficulty
from woundmark.rules.engine.state.decider import Decider, useful_options
from woundmark.rules.engine.state.fight import Fight, Library
from woundmark.rules.engine.state.fighter import Fighter, pair_up
from woundmark.rules.engine.state.recorder import SPARE, Recorder
from woundmark.rules.engine.state.use import Boost, Declaration, Impact, IncomingHit, MoveUse, Triggered
from woundmark.rules.engine.tracks import ARMOR, HP, STRESS, TRACKS, Boxes, change_fear, change_hope, set_status
from woundmark.rules.engine.triggers import announce, can_react, trigger

__all__ = [
    "ARMOR",
    "ESCAPED",
    "FAILED",
    "HP",
    "PASSED",
    "SAVE_RESULTS",
    "SPARE",
    "STRESS",
    "TRACKS",
    "Amount",
    "Boost",
    "Boxes",
    "Choices",
    "CompiledTest",
    "DamageTerms",
    "DealDamage",
    "Decider",
    "Declaration",
    "DiceChanges",
    "EyesTest",
    "Fight",
    "Fighter",
    "Impact",
    "IncomingHit",
    "Library",
    "Move",
    "MoveUse",
    "Moveset",
    "OwnedModifier",
    "Plan",
    "Profile",
    "Prospect",
    "RangeTest",
    "Recorder",
    "Reserves",
    "RollTerms",
    "Scaling",
    "SortTest",
    "Stages",
    "Totals",
    "Triggered",
    "all_pass",
    "announce",
    "answer_hit",
    "attempt",
    "begin_acting",
    "can_be_healed",
    "can_pay",
    "can_react",
    "change_fear",
    "change_hope",
    "check_answer",
    "compile_amount",
    "compile_effect",
    "compile_part",
    "compile_tests",
    "critical_bonus",
    "deal_damage",
    "default_answer",
    "defense_against",
    "deliver",
    "ease",
    "end_condition",
    "evasion_against",
    "events",
    "fell_minion",
    "fits",
    "follow_through",
    "give_condition",
    "hit_of",
    "is_spent",
    "land",
    "least_spent",
    "main_dice",
    "make_profile",
    "mixed",
    "modifiers_that_count",
    "pair_up",
    "pay",
    "pay_hope",
    "perform",
    "plan_of",
    "play_reactions",
    "question_of",
    "reaction_roll",
    "remove_countdown",
    "roll_start",
    "save_difficulty",
    "say_use",
    "scaling_of",
    "set_status",
    "settle_next",
    "shortage",
    "start_countdown",
    "switch_ability",
    "take_losses",
    "terms_against",
    "tick_countdown",
    "trigger",
    "useful_options",
    "uses_of",
    "why_not_paid",
    "with_options_chosen",
]  # fmt: skip
