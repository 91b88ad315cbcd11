"""A feature's English, read into an ability in which every word is accounted for: played, flavour or left.

`tokens` cuts the text into sentences of words, and `tree` parses each by the `grammar`. `resolving` says who and what
is meant, `lowering` turns clauses into parts, and `coverage` leaves whatever hangs on words that were not read.
"""

from woundmark.statblocks.prose.feature import read_feature
from woundmark.statblocks.prose.tokens import called, quotable

__all__ = ["called", "quotable", "read_feature"]
