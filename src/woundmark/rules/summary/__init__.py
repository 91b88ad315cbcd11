"""Attacks and targets as plain values, worked out by the engine, for questions of odds."""

from woundmark.rules.summary.attack import attack_of

__all__ = ["attack_of"]
