"""A feature's English, read into an ability that says how much of it plays.

`words` and `rewording` reduce a sentence to plain words, and `sentences` goes through them with the phrases of each
topic, which fill in a `draft`. A sentence counts as read only if phrases account for every word that could matter.
"""

from woundmark.statblocks.prose.feature import read_feature

__all__ = ["read_feature"]
