"""Encounters from a library that have a wanted grade."""

from woundmark.odds.prepare.suggesting.choosing import USUAL_COUNT, Suggestion, Suggestions, suggest

__all__ = ["USUAL_COUNT", "Suggestion", "Suggestions", "suggest"]
