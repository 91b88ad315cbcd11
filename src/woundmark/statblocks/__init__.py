"""Reading and writing other tools' files."""

from woundmark.statblocks.printing import to_text
from woundmark.statblocks.reading import Reading
from woundmark.statblocks.rereading import reread, reword
from woundmark.statblocks.summary import Summary
from woundmark.statblocks.writing import to_csv, to_json

__all__ = ["Reading", "Summary", "reread", "reword", "to_csv", "to_json", "to_text"]
