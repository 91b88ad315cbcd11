"""Which modules are compiled, and the libraries that come of them. Paths are from the root of the clone."""

from pathlib import Path

_PACKAGE = Path("src/woundmark")
_FORECAST = (
    "arena candidates decider gm party performer positions situation style tactics targets teamwork turns unattended "
    "value"
)


def sources() -> list[Path]:
    """No module that defines a msgspec `Struct` can be among them."""
    engine = sorted((_PACKAGE / "rules/engine").rglob("*.py"))
    engine = [path for path in engine if path.name not in ("__init__.py", "profile.py")]
    forecast = [_PACKAGE / f"odds/forecasting/{name}.py" for name in _FORECAST.split()]
    return [*engine, _PACKAGE / "rules/table/legality.py", *forecast]


def libraries(folder: Path) -> list[Path]:
    return [*folder.rglob("*.so"), *folder.rglob("*.pyd")]


def remove_libraries(folder: Path) -> None:
    """Python imports a library in place of the source beside it, however old the library is."""
    for library in libraries(folder):
        library.unlink()
