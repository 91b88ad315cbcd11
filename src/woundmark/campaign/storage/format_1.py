"""Converting the tables and records of a format 1 file. `format_1.json` has the tables that it began with."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from woundmark.campaign import records
from woundmark.campaign.drafts import difference
from woundmark.campaign.entries import Entry, EntryEffect, EntryVersion, Event, StoredEntry, packed
from woundmark.campaign.records import ABSENT, LIBRARY, RULES, SCENE, StoredRules
from woundmark.rules.model.values import Thresholds
from woundmark.rules.ruleset import ruleset
from woundmark.rules.sheets.format_1 import upgraded

_HOUSE_RULES = "house_rules"  # a record of its own then
Json = dict[str, Any]


class Converter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.old = {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM records")}
        self.released = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
        self.effects = {id: json.loads(value) for id, value in db.execute("SELECT entry, value FROM effects")}
        # Reading a creature of any time needs every damage type that the campaign has had.
        every = [self.old[RULES]]
        for effect in self._every_effect():
            every += effect.get("changes", {}).get(RULES, ())
        self.games = {rules["game"]: ruleset(rules["game"]) for rules in every}
        for rules in every:
            known = self.games[rules["game"]]
            types = tuple(dict.fromkeys([*known.types, *rules["types"]]))
            self.games[rules["game"]] = msgspec.structs.replace(known, types=types)
        self.game = self.old[RULES]["game"]
        self._converted: dict[tuple[str, bytes], bytes] = {}

    def convert(self) -> None:
        db = self.db
        db.execute("ALTER TABLE entries ADD COLUMN results BLOB")
        db.execute("ALTER TABLE entries ADD COLUMN public INTEGER NOT NULL DEFAULT 1")
        db.execute("CREATE INDEX public_entries ON entries (id) WHERE public")
        db.execute("DELETE FROM records WHERE key = ? OR value = ?", (_HOUSE_RULES, ABSENT))
        for key, value in self.old.items():
            db.execute("UPDATE records SET value = ? WHERE key = ?", (self._record(key, value), key))
        for id in sorted(self.effects, reverse=True):
            old = self.effects[id]
            effect = self._effect(old)
            db.execute("UPDATE effects SET value = ? WHERE entry = ?", (msgspec.json.encode(effect), id))
            if RULES in old.get("changes", {}):  # the entries before this one had the rules that it found
                rules_before, _ = old["changes"][RULES]
                self.game = rules_before["game"]

    def _every_effect(self) -> Iterator[Json]:
        for effect in self.effects.values():
            yield effect
            yield from (version["effect"] for version in effect.get("revised", ()) if version.get("effect"))

    def _effect(self, old: Json) -> EntryEffect:
        pairs = {key: pair for key, pair in old.get("changes", {}).items() if key != _HOUSE_RULES}
        patches = {key: difference(self._record(key, a), self._record(key, b)) for key, (a, b) in pairs.items()}
        versions = [self._version(version) for version in old.get("revised", ())]
        return EntryEffect(
            Raw(msgspec.json.encode(old["command"])),
            {key: patch for key, patch in patches.items() if patch},
            reads=tuple(key for key in old.get("reads", ()) if key != _HOUSE_RULES),
            ids=old.get("ids", {}),
            dice=tuple((sides, face) for sides, face in old.get("dice", ())),
            answers=old.get("answers", 0),
            format_1=True,
            revised=packed(versions) if versions else b"",
        )

    def _version(self, old: Json) -> EntryVersion:
        if not old.get("effect"):
            return EntryVersion(old["id"])
        entry = Entry(old["id"], "", "change", True, None, None, msgspec.convert(old["events"], tuple[Event, ...]))
        return EntryVersion(entry.id, StoredEntry(entry, self._effect(old["effect"])))

    def _record(self, key: str, old: Any) -> bytes:
        if old is None:
            return ABSENT
        if key == RULES:
            text = self.old.get(_HOUSE_RULES) if old == self.old[RULES] else None
            return records.encoded(StoredRules(old["game"], old.get("massive", "off"), text or self._house_text(old)))
        if not key.startswith((SCENE, LIBRARY)):
            return records.encoded(old)
        same = self.game, records.encoded(old)
        if same not in self._converted:
            self._converted[same] = records.encoded(upgraded(self.games[self.game], old))
        return self._converted[same]

    def _house_text(self, old: Json) -> str:
        """House rules that say how these rules differ from the game's as released."""
        base, released = ruleset(old["game"]), self.released.get(old["game"], old)
        values: Json = {field: old[field] for field in ("halves", "vulnerability") if field in old}
        if types := [kind for kind in old["types"] if kind not in base.types]:
            values["types"] = types
        lines = [f"{field} = {_toml(value)}" for field, value in values.items()]
        for table in ("classes", "armor", "presets"):
            rows = {name: row for name, row in old.get(table, {}).items() if row != released.get(table, {}).get(name)}
            if rows:
                lines += ["", f"[{table}]"]
            lines += [f"{_toml(name)} = {_toml(_row(table, row))}" for name, row in rows.items()]
        return "\n".join([f"game = {_toml(old['game'])}", *lines, ""]) if lines else ""


def _row(table: str, old: Any) -> Any:
    if table == "presets":
        return old
    row = {field: value for field, value in old.items() if field != "name"}
    if table == "armor":
        row = {"slots": 0, "evasion": 0} | row
        row["thresholds"] = [str(msgspec.convert(each, Thresholds)) for each in row["thresholds"]]
        row["slots"] = "ask" if row["slots"] is None else row["slots"]
    return row


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{field} = {_toml(each)}" for field, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
