"""Reading and writing other tools' files."""

from woundmark.statblocks.abilities import Summary, reread
from woundmark.statblocks.reading import Reading
from woundmark.statblocks.writing import to_csv, to_json

__all__ = ["Reading", "Summary", "reread", "to_csv", "to_json"]
