"""Creatures, hits, attacks, death, recovery and levels. Pure values: no files, clocks or global randomness."""

from woundmark.rules.answers import Answer, Question
from woundmark.rules.attack import Attack
from woundmark.rules.attacking import Swing, Verdict
from woundmark.rules.by_hand import Overrule
from woundmark.rules.choices import Option
from woundmark.rules.creature import Creature, Hit, Outcome
from woundmark.rules.feature import Feature
from woundmark.rules.game import Death, LastWords
from woundmark.rules.note import Note
from woundmark.rules.recovery import Pick, Rested
from woundmark.rules.ruleset import Ruleset
from woundmark.rules.sheet import Sheet
from woundmark.rules.steps import Step
from woundmark.rules.values import Severity, Thresholds, Track

__all__ = [
    "Answer",
    "Attack",
    "Creature",
    "Death",
    "Feature",
    "Hit",
    "LastWords",
    "Note",
    "Option",
    "Outcome",
    "Overrule",
    "Pick",
    "Question",
    "Rested",
    "Ruleset",
    "Severity",
    "Sheet",
    "Step",
    "Swing",
    "Thresholds",
    "Track",
    "Verdict",
]
