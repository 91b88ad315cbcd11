"""Changes to records that are not stored yet, and the difference between two versions of a record."""

from functools import cache
from typing import Protocol

import msgspec
from msgspec import Raw

from woundmark.campaign.records import ABSENT, encoded

Patch = dict[str, tuple[Raw, Raw]]  # each field that changed, before and after
Changes = dict[str, Patch]  # by the record's key
_NULL = Raw(b"null")
_fields = msgspec.json.Decoder(dict[str, Raw]).decode


class Records(Protocol):
    def get(self, key: str) -> bytes: ...

    def scan(self, prefix: str) -> dict[str, bytes]: ...

    def keys(self, prefix: str) -> list[str]: ...


class CachedRecords:
    """Records that stand still while a replay asks for them over and over."""

    def __init__(self, base: Records) -> None:
        self._get = cache(base.get)
        self._scan = cache(base.scan)
        self._keys = cache(base.keys)

    def get(self, key: str) -> bytes:
        return self._get(key)

    def scan(self, prefix: str) -> dict[str, bytes]:
        return self._scan(prefix)

    def keys(self, prefix: str) -> list[str]:
        return self._keys(prefix)


class Draft:
    """The records of `base`, with `values` in place of some of them."""

    def __init__(self, base: Records, values: dict[str, bytes] | None = None) -> None:
        self.base = base
        self.values = dict(values or {})

    def get(self, key: str) -> bytes:
        return self.values[key] if key in self.values else self.base.get(key)

    def scan(self, prefix: str) -> dict[str, bytes]:
        own = {key: value for key, value in self.values.items() if key.startswith(prefix)}
        merged = self.base.scan(prefix) | own
        return {key: value for key, value in merged.items() if value != ABSENT}

    def keys(self, prefix: str) -> list[str]:
        untouched = [key for key in self.base.keys(prefix) if key not in self.values]
        own = [key for key, value in self.values.items() if key.startswith(prefix) and value != ABSENT]
        return untouched + own

    def changes(self) -> Changes:
        patches = {key: difference(self.base.get(key), after) for key, after in self.values.items()}
        return {key: patch for key, patch in patches.items() if patch}

    def apply(self, changes: Changes) -> None:
        for key, patch in changes.items():
            self._set_fields(key, {field: after for field, (_, after) in patch.items()})

    def revert(self, changes: Changes) -> None:
        for key, patch in changes.items():
            self._set_fields(key, {field: before for field, (before, _) in patch.items()})

    def _set_fields(self, key: str, new: dict[str, Raw]) -> None:
        fields = _fields(self.get(key)) | new
        self.values[key] = encoded({field: value for field, value in fields.items() if value != _NULL})


def difference(before: bytes, after: bytes) -> Patch:
    if before == after:
        return {}
    old, new = _fields(before), _fields(after)
    patch = {}
    for field in sorted(old.keys() | new.keys()):
        was, now = old.get(field, _NULL), new.get(field, _NULL)
        if was != now:
            patch[field] = was, now
    return patch
