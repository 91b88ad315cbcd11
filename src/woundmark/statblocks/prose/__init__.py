"""A feature's English, read into an ability in which every word is accounted for: played, flavour or left.

1. `tokens` cuts the text into sentences of words, `idioms` puts them plainly, and `tree` parses them by the `grammar`.
2. `lowering` adds each sentence to a `draft`. Its `openers` choose the part, `subjects` and `resolving` say who and
   what is meant, and `paying` and `flavour` take prices and description. `readers` lists what reads any other clause.
3. `kinds` finishes a part, and `coverage` leaves whatever hangs on words that were not read.

Any step can give a sentence up, with `require`. The draft is then as it was, and the sentence is left to the GM.
"""

from woundmark.statblocks.prose.feature import read_feature, stopped_at
from woundmark.statblocks.prose.tokens import called, quotable

__all__ = ["called", "quotable", "read_feature", "stopped_at"]
