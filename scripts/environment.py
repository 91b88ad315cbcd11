"""Make .venv hold the packages of one file in requirements/, unless it already does.

The group `lowest` is the test tools and the oldest versions that pyproject.toml accepts, uncompiled, in .venv/lowest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

import compiled

ROOT = Path(__file__).resolve().parent.parent


def pins() -> str:
    """Changes when the pins change or the clone moves."""
    return digest([Path("pyproject.toml"), *sorted(Path("requirements").glob("*.txt"))], str(ROOT))


def build() -> str:
    """Changes when what is compiled changes, or its libraries come or go."""
    built = len(compiled.libraries(Path("src")))
    return digest([Path("setup.py"), *compiled.sources()], f"{built} {os.environ.get('WOUNDMARK_COMPILE')}")


def digest(files: list[Path], more: str) -> str:
    return hashlib.sha256(os.fsencode(more) + b"".join(file.read_bytes() for file in files)).hexdigest()


def holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text


def lowest() -> list[str]:
    import tomllib  # only once the version of Python is checked

    accepted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [each.replace(">=", "==") for each in accepted] + ["-r", str(ROOT / "requirements" / "pytest.txt")]


def prepare(group: str) -> None:
    folder = ROOT / (".venv/lowest" if group == "lowest" else ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    ready, built = folder / f"ready-{group}", folder / "built"
    if not (python.exists() and holds(ready, pins())):
        print(f"Setting up {folder} ...", file=sys.stderr)
        if not (python.exists() and any(holds(other, pins()) for other in folder.glob("ready-*"))):
            venv.create(folder, clear=True, symlinks=os.name != "nt")
        install(python, lowest() if group == "lowest" else ["-r", f"requirements/{group}.txt"])
        ready.write_text(pins())
    if not holds(built, build()):
        print("Building woundmark, which takes about a minute with a C compiler ...", file=sys.stderr)
        install(python, ["--no-deps", "-e", "."])
        subprocess.run([python, "-m", "compileall", "-q", "src"], check=True)
        built.write_text(build())


def install(python: Path, wanted: list[str]) -> None:
    # Debian's Python has no ensurepip, but its own pip can fill another environment.
    bundled = subprocess.run([python, "-m", "ensurepip"], capture_output=True).returncode == 0
    pip = [python, "-m", "pip"] if bundled else [sys.executable, "-m", "pip", "--python", python]
    if subprocess.run([*pip, "install", "--quiet", *wanted], stdout=sys.stderr).returncode:
        sys.exit("Set-up failed. It needs the network, and Python's venv or pip (Debian: python3-venv).")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the machine has
        sys.exit("woundmark needs Python 3.11 or newer. Set PYTHON to one, as in PYTHON=python3.12.")
    os.chdir(ROOT)
    prepare(sys.argv[1])
