"""Scenes, creatures, abilities and hits. Pure values in and out: no user's files, clocks or global randomness."""

from woundmark.rules.alone import Swing, Verdict
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.action import Action
from woundmark.rules.model.attack import Attack
from woundmark.rules.model.creature import Creature, Offer, Outcome
from woundmark.rules.model.hits import Answer, Hit, Option, Question
from woundmark.rules.model.needs import Needs
from woundmark.rules.model.notes import Note
from woundmark.rules.model.rolls import NamedRoll
from woundmark.rules.model.scene import Countdown, Played, Scene
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Severity, Thresholds, Track
from woundmark.rules.ruleset import Ruleset
from woundmark.rules.table import Death, LastWords, Overrule, Pick, Referee, Rested

__all__ = [
    "Ability", "Action", "Answer", "Attack", "Condition", "Countdown", "Creature", "Death", "Hit", "LastWords",
    "NamedRoll", "Needs", "Note", "Offer", "Option", "Outcome", "Overrule", "Pick", "Played", "Question", "Referee",
    "Rested", "Ruleset", "Scene", "Severity", "Sheet", "Step", "Swing", "Thresholds", "Track", "Verdict",
]  # fmt: skip
