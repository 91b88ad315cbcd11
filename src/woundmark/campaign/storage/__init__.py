"""The SQLite file, and its upgrade from older formats."""
