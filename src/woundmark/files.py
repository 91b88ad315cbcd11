"""Reading users' files."""

from pathlib import Path

from woundmark.errors import BadInput, OverLimit, StorageError


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most:
        raise OverLimit(f"{path} is larger than the limit of {most:,} bytes.")
    return data


def state_folder() -> Path:
    """Where woundmark keeps what belongs to this user and not to a campaign. Only its owner can enter it."""
    from platformdirs import user_state_path

    folder = user_state_path("woundmark", appauthor=False)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot make {folder}: {error.strerror}.") from None
    return folder


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Left free to guess among all encodings, it garbles names such as Zoë.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise BadInput(f"{name} is not text. Save it as UTF-8.")
    return str(best)
