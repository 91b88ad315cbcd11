"""Reading and writing other tools' files."""

from woundmark.statblocks.reading import Reading
from woundmark.statblocks.writing import to_csv, to_json

__all__ = ["Reading", "to_csv", "to_json"]
