"""Campaign files that are damaged, foreign, newer or read-only."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from woundmark import DAGGERHEART, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign.commands import Mark

FILE = Path("campaign.woundmark")


def sql(statement):
    with closing(sqlite3.connect(FILE, isolation_level=None)) as db:
        db.execute(statement)


def test_journal_and_sync_settings(table):
    def pragma(name):
        with table.reading():
            return table._store.db.execute(f"PRAGMA {name}").fetchone()[0]

    assert (pragma("journal_mode"), pragma("synchronous"), pragma("user_version")) == ("delete", 3, 3)
    assert pragma("application_id").to_bytes(4) == b"WndM"
    assert list(Path().glob("campaign*")) == [FILE]


def test_a_backup_is_a_whole_campaign(table):
    Path("copy").write_bytes(table.backup())
    with Campaign.open("copy") as copy:
        assert (copy.scene(), copy.log()) == (table.scene(), table.log())


@pytest.mark.parametrize(
    ("spoil", "hint"),
    [
        (lambda: FILE.write_text("Dear diary\n" * 50), "not a woundmark campaign"),
        (lambda: sql("PRAGMA application_id = 7"), "not a woundmark campaign"),
        (lambda: sql("PRAGMA user_version = 4"), "newer"),
        (lambda: FILE.write_bytes(FILE.read_bytes()[:5000]), "damaged"),
        (lambda: FILE.write_bytes(FILE.read_bytes()[:4096].ljust(FILE.stat().st_size, b"\xff")), "damaged"),
        (lambda: sql("DROP TABLE records"), "damaged"),
        (lambda: sql("UPDATE records SET value = '{' WHERE key LIKE 'scene/%'"), "damaged"),
    ],
    ids=["text", "foreign", "newer", "cut short", "overwritten", "no table", "bad record"],
)
def test_a_bad_file_is_refused_and_left_alone(cli, table, spoil, hint):
    table.close()
    spoil()
    before = FILE.read_bytes()
    for line in ("status", "hit brak 5", "add Pell --hp 3"):
        assert hint in cli.refused(line)
    cli.refused("new")
    assert FILE.read_bytes() == before


@pytest.mark.parametrize("content", [b"x", b"notes"])
def test_creating_never_overwrites(content):
    FILE.write_bytes(content)
    with pytest.raises(WoundmarkError):
        Campaign.create(FILE, DAGGERHEART)
    assert FILE.read_bytes() == content


def test_an_empty_file_counts_as_none(cli):
    FILE.touch()
    assert cli.json("add Brak --hp 3")["entry"] == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX permissions")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)], ids=["file", "folder"])
@pytest.mark.parametrize("old", [False, True], ids=["today's", "format 1"])
def test_a_read_only_campaign_can_be_read_and_not_changed(table, file_mode, folder_mode, old):
    before = (Path(__file__).parents[1] / "formats/1-daggerheart.woundmark").read_bytes() if old else table.backup()
    FILE.with_stem("writable").write_bytes(before)
    name = Campaign.open(FILE.with_stem("writable")).scene()[0].name
    with tempfile.TemporaryDirectory() as folder:  # another user cannot enter pytest's own
        path = Path(folder, FILE)
        path.write_bytes(before)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        read, write = os.pipe()
        if not (child := os.fork()):
            try:
                if not os.getuid():  # root may write anywhere
                    os.setuid(65534)
                campaign = Campaign.open(path)
                os.write(write, campaign.scene()[0].name.encode())
                campaign.execute(Mark(name, 1))
            except Exception as error:
                os.write(write, f" {error!r}".encode())
            finally:
                os._exit(0)
        os.close(write)
        with os.fdopen(read) as pipe:
            said = pipe.read()
        os.waitpid(child, 0)
        assert said.startswith(f"{name} StorageError")
        assert "read-only" in said
        assert path.read_bytes() == before
        assert list(path.parent.iterdir()) == [path]
