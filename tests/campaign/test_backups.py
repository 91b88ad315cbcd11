"""Backups, restores, and files that are swapped under an open campaign."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from woundmark import NotAllowed, Sheet, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign.commands import Add, Mark
from woundmark.campaign.storage import database
from woundmark.errors import StorageError

FILE = Path("campaign.woundmark")
CRASH = """
import os, sqlite3
db = sqlite3.connect("campaign.woundmark", isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE records SET value = zeroblob(90000);")
os._exit(0)
"""


def marked(path):
    with Campaign.open(path) as campaign:
        return campaign.creature("ogre").hp.marked


def crash():
    subprocess.run([sys.executable, "-c", CRASH], check=True)
    assert Path(f"{FILE}-journal").stat().st_size


@pytest.mark.parametrize("swap", [shutil.copyfile, shutil.move], ids=["in place", "replaced"])
def test_a_change_to_a_swapped_file_is_not_lost(cli, table, swap):
    shutil.copyfile(FILE, "old")
    table.execute(Mark("brak", 1))
    stamp = table.stamp
    swap("old", FILE)
    cli("add Pell --hp 3")
    assert table.stamp != stamp
    table.execute(Add(Sheet("Quill", hp=3)))
    assert [each["name"] for each in cli.json("status")["creatures"]][3:] == ["Pell", "Quill"]


def test_a_file_that_has_gone_is_noticed(table):
    FILE.rename("elsewhere")
    for use in (table.scene, lambda: table.execute(Mark("brak", 1))):
        with pytest.raises(StorageError, match="no longer there"):
            use()
    assert table.restore("elsewhere") is None
    assert table.latest == 3


def test_a_restore_keeps_what_it_replaces_and_changes_the_stamp(table):
    table.backup_to("start")
    table.execute(Mark("ogre", 1))
    first = table.restore("start")
    table.execute(Mark("ogre", 2))
    stamp = table.stamp
    assert table.stamp == stamp
    second = table.restore(first)
    assert [marked(path) for path in ("start", first, second, FILE)] == [0, 1, 2, 1]
    assert table.stamp != stamp
    assert not list(Path().glob("*-journal"))


def test_a_backup_never_overwrites(table):
    Path("notes").write_text("mine")
    for path in ("notes", FILE):
        with pytest.raises(NotAllowed, match="already exists"):
            table.backup_to(path)
    assert Path("notes").read_text() == "mine"


SPOILERS = {
    "text": lambda data: b"Dear diary\n" * 50,
    "one byte": lambda data: b"x",
    "cut short": lambda data: data[:5000],
    "schema": lambda data: data[:100].ljust(len(data), b"\xff"),
    "pages": lambda data: data[:4096].ljust(len(data), b"\xff"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_damaged_campaign_is_restored_and_kept(cli, table, spoil):
    cli("backup good")
    FILE.write_bytes(bad := spoil(FILE.read_bytes()))
    kept = Path(cli.json("restore good")["kept"]).read_bytes()
    assert (table.latest, len(kept), kept[100:]) == (3, len(bad), bad[100:])


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_damaged_backup_is_refused(table, spoil):
    Path("bad").write_bytes(spoil(before := FILE.read_bytes()))
    for path in ("bad", "missing", FILE):
        with pytest.raises(WoundmarkError, match=str(path)):
            table.restore(path)
    assert (FILE.read_bytes(), list(Path().glob("campaign*"))) == (before, [FILE])


@pytest.mark.parametrize("deleted", [False, True])
def test_a_crashs_journal_does_not_spoil_a_restore(cli, table, deleted):
    table.backup_to("start")
    table.execute(Mark("ogre", 4))
    crash()
    if deleted:
        FILE.unlink()
    kept = cli.json("restore start")["kept"]
    assert (marked(FILE), kept and marked(kept)) == (0, None if deleted else 4)


def test_no_change_falls_between_a_restore_and_what_it_keeps(table):
    def write():
        with Campaign.open(FILE) as campaign:
            for _ in range(40):
                campaign.execute(Mark("ogre", 1))

    table.backup_to("start")
    with ThreadPoolExecutor() as pool:
        writer, kept = pool.submit(write), []
        while not writer.done() and len(kept) < 30:
            kept.append(table.restore("start"))
        writer.result()
    assert sum(map(marked, [*kept, FILE])) == 40


def test_only_damage_is_called_damage(table):
    with pytest.raises(StorageError, match='SQLite says "string or blob too big"'), table.reading():
        table._store.db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 50)
        table.scene()


def test_a_unc_path_has_no_host(table):
    assert database.local_uri("file://nas/games/a%20b.woundmark") == "file:////nas/games/a%20b.woundmark"
    assert database.local_uri("file:///C:/games/a.woundmark") == "file:///C:/games/a.woundmark"
