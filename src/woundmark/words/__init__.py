"""Results in English, shared by both front ends."""

from woundmark.words.steps import explain, tell

__all__ = ["explain", "tell"]
