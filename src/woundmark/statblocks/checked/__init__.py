"""Readings of the published features, each checked against its text and found by a fingerprint of its words.

No text is kept here. A row of the `.txt` files has three cells, with tabs between them:

- the feature's name, for whoever reads the file;
- its line in the notation, or `-` if nothing of it plays;
- a fingerprint for each known wording, with its creature's name taken out and with it left in.

A fingerprint such as `0a1b2c3d4e:12-20,31-40` also says which of that wording's words are left to the table.
"""

from woundmark.statblocks.checked.lookup import checked_reading

__all__ = ["checked_reading"]
