"""Every sentence that explains a result, for the terminal and the page alike."""

from woundmark.words.steps import explain, tell

__all__ = ["explain", "tell"]
