"""A copy has its name only once it is whole."""

import os
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from woundmark.campaign import Campaign

# The command, sent a signal after the first page of a copy.
STOPPED = """
import functools, os, sqlite3, sys
from woundmark.cli import main

class Stopped(sqlite3.Connection):
    def backup(self, target):
        super().backup(target, pages=1, progress=lambda *_: os.kill(os.getpid(), number))

number = int(sys.argv.pop(1))
sqlite3.connect = functools.partial(sqlite3.connect, factory=Stopped)
main()
"""


def stopped(number, *words):
    assert subprocess.run([sys.executable, "-c", STOPPED, str(int(number)), *words], capture_output=True).returncode


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("words", [("backup", "friday"), ("restore", "monday")])
def test_an_interrupted_copy_leaves_nothing(cli, number, words):
    cli("add Oda --class rogue", "backup monday")
    stopped(number, *words)
    assert files() == ["campaign.woundmark", "monday"]


def test_a_killed_backup_leaves_its_name_free_and_the_next_tidies_up(cli):
    cli("add Oda --class rogue")
    stopped(signal.SIGKILL, "backup", "friday[1]")
    assert not Path("friday[1]").exists()
    cli("backup friday[1]")
    assert files() == ["campaign.woundmark", "friday[1]"]


def test_a_backup_tidies_up_what_another_left_long_ago(cli):
    cli("add Oda --class rogue")
    stopped(signal.SIGKILL, "backup", "friday")
    [left] = Path().glob(".friday.*")
    cli("backup saturday")
    assert left.exists()  # it may still be being written
    os.utime(left, (0, 0))
    cli("backup sunday")
    assert files() == ["campaign.woundmark", "saturday", "sunday"]


def test_a_backup_needs_no_serialize(cli, monkeypatch):
    class Lacking(sqlite3.Connection):
        serialize = None

    cli("add Oda --class rogue")
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, **options, factory=Lacking))
    with Campaign.open("campaign.woundmark") as campaign:
        Path("copy").write_bytes(campaign.backup())
    assert cli.json("-c copy show Oda")["name"] == "Oda"


def test_a_tilde_is_the_home_folder_only_before_a_slash(cli, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    cli("add Oda --class rogue", "backup ~old.woundmark", "restore ~old.woundmark", "backup ~root", "backup ~/new")
    assert {"~old.woundmark", "~root"} < {*files()}
    assert cli.json("-c ~/new show Oda") == cli.json("-c home/new show Oda")
