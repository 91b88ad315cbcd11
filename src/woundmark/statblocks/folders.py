"""The files in a folder, such as an Obsidian vault."""

import os
from pathlib import Path

from woundmark import limits
from woundmark.errors import OverLimit, StorageError


def files_in(folder: Path) -> list[Path]:
    """In order, without what programs keep for themselves: hidden settings, the trash, a workbook's ~ lock."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~")))
        found += filter(os.path.isfile, paths)  # reading a pipe would never end
        if len(found) > limits.IMPORT_FILES:
            raise OverLimit(f"{folder} holds more than {limits.IMPORT_FILES:,} files. Name a folder inside it.")
    return found


def _refuse(error: OSError) -> None:
    raise StorageError(f"Cannot read {error.filename}: {error.strerror}.")
