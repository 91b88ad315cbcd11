"""Make .venv hold the packages of one file in requirements/, unless it already does.

The group `lowest` is the test tools and the oldest versions that pyproject.toml accepts, in .venv/lowest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def fingerprint() -> str:
    """Changes when the pins change or the clone moves."""
    files = [ROOT / "pyproject.toml", *sorted((ROOT / "requirements").glob("*.txt"))]
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()


def lowest() -> list[str]:
    import tomllib  # only once the version of Python is checked

    accepted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [each.replace(">=", "==") for each in accepted] + ["-r", str(ROOT / "requirements" / "pytest.txt")]


def prepare(group: str) -> None:
    folder = ROOT / (".venv/lowest" if group == "lowest" else ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"ready-{group}"
    if python.exists() and stamp.exists() and stamp.read_text() == fingerprint():
        return
    print(f"Setting up {folder} ...", file=sys.stderr)
    current = python.exists() and any(other.read_text() == fingerprint() for other in folder.glob("ready-*"))
    if not current:
        venv.create(folder, clear=True, symlinks=os.name != "nt")
    # Debian's Python has no ensurepip, but its own pip can fill another environment.
    bundled = subprocess.run([python, "-m", "ensurepip"], capture_output=True).returncode == 0
    pip = [python, "-m", "pip"] if bundled else [sys.executable, "-m", "pip", "--python", python]
    wanted = lowest() if group == "lowest" else ["-r", ROOT / "requirements" / f"{group}.txt"]
    if subprocess.run([*pip, "install", "--quiet", *wanted, "-e", ROOT], stdout=sys.stderr).returncode:
        sys.exit("Set-up failed. It needs the network, and Python's venv or pip (Debian: python3-venv).")
    subprocess.run([python, "-m", "compileall", "-q", ROOT / "src"], check=True)
    stamp.write_text(fingerprint())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the machine has
        sys.exit("woundmark needs Python 3.11 or newer. Set PYTHON to one, as in PYTHON=python3.12.")
    prepare(sys.argv[1])
