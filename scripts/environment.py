"""Make .venv hold the packages of one file in requirements/, unless it already does."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    """Changes when the pins change or the clone moves."""
    files = [ROOT / "pyproject.toml", *sorted((ROOT / "requirements").glob("*.txt"))]
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()


def prepare(group: str) -> None:
    stamp = VENV / f"ready-{group}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint():
        return
    print(f"Setting up {VENV} ...", file=sys.stderr)
    current = PYTHON.exists() and any(other.read_text() == fingerprint() for other in VENV.glob("ready-*"))
    if not current:
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    # Debian's Python has no ensurepip, but its own pip can fill another environment.
    bundled = subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0
    pip = [PYTHON, "-m", "pip"] if bundled else [sys.executable, "-m", "pip", "--python", PYTHON]
    wanted = ["-r", ROOT / "requirements" / f"{group}.txt", "-e", ROOT]
    if subprocess.run([*pip, "install", "--quiet", *wanted], stdout=sys.stderr).returncode:
        sys.exit("Set-up failed. It needs the network, and Python's venv or pip (Debian: python3-venv).")
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "src"], check=True)
    stamp.write_text(fingerprint())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the machine has
        sys.exit("woundmark needs Python 3.11 or newer. Set PYTHON to one, as in PYTHON=python3.12.")
    prepare(sys.argv[1])
