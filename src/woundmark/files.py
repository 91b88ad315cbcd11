"""Reading and writing users' files."""

import math
import os
from pathlib import Path

from woundmark.errors import BadInput, NotAllowed, OverLimit, StorageError


def typed_path(text: str) -> Path:
    """`~/x` is in the home folder, though no shell has expanded it. A name such as `~old.woundmark` is only a name."""
    if os.path.dirname(text):  # noqa: PTH120 - Path would drop the "./" that says where "./~x" is
        text = os.path.expanduser(text)  # noqa: PTH111 - Path raises for an unknown user
    return Path(text)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most:
        raise OverLimit(f"{path} is larger than the limit of {most:,} bytes.")
    return data


def write_bytes(path: Path, data: bytes, *, force: bool, spare: Path) -> None:
    """Whole or not at all. A link is written through, and stays a link. `force` overwrites any file but `spare`."""
    try:
        if os.path.lexists(path) and (not force or (path.exists() and path.samefile(spare))):
            raise NotAllowed(f"{path} already exists.", needs=None if force else "force")
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        real = Path(os.path.realpath(path))
        partial = real.with_name(f".woundmark-{os.urandom(8).hex()}.partial")
        try:
            partial.touch(real.stat().st_mode & 0o777 if real.exists() else 0o666, exist_ok=False)
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave an empty file in the old one's place
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from None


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

    # Left free to guess among all encodings, it garbles names such as Zoë. Given a sample to judge, it finds
    # a PDF's private glyphs so odd that it reads sound UTF-8 as Windows-1252, so the sample is one byte
    # and none is too odd.
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if best is None:
        raise BadInput(f"{name} is not text. Save it as UTF-8.")
    return str(best)
