"""Real processes that write at once, are killed, or run out of disk."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

WRITER = """
import sys
from woundmark.campaign import Campaign, commands
campaign = Campaign.open("campaign.woundmark")
print("ready", flush=True)
sys.stdin.readline()
for _ in range(int(sys.argv[1])):
    print(campaign.execute(commands.Mark("wall", 1)).id, flush=True)
"""


def start(*args, **how):
    return subprocess.Popen([sys.executable, *args], stdin=-1, stdout=-1, stderr=-1, text=True, **how)


def writers(count, marks):
    started = [start("-c", WRITER, str(marks)) for _ in range(count)]
    assert [writer.stdout.readline() for writer in started] == ["ready\n"] * count
    for writer in started:
        print(file=writer.stdin, flush=True)
    return started


@pytest.fixture
def wall(cli, table):
    """Entry 4. Each later entry marks one of its HP."""
    cli("add Wall --adversary --hp 9999")
    return lambda: table.creature("wall").hp.marked


def test_several_writers_lose_nothing(wall):
    ids = [int(id) for writer in writers(4, 15) for id in writer.communicate(timeout=60)[0].split()]
    assert (sorted(ids), wall()) == (list(range(5, 65)), 60)


def test_several_processes_can_race_to_create_the_campaign(cli):
    racers = [start("-m", "woundmark", "add", name, "--hp", "3", "--json") for name in "ABCD"]
    results = [racer.communicate(timeout=60) for racer in racers]
    assert [racer.returncode for racer in racers] == [0] * 4, [err for _, err in results]
    assert sorted(json.loads(out)["entry"] for out, _ in results) == [1, 2, 3, 4]
    assert sorted(creature["name"] for creature in cli.json("status")["creatures"]) == list("ABCD")


def test_a_kill_loses_nothing_acknowledged(table, wall):
    for delay in (0, 0.001, 0.003, 0.007, 0.013, 0.029):
        [writer] = writers(1, 9000)
        first = writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
        with writer:
            acknowledged = int((first + writer.stdout.read()).split()[-1])
        assert table.latest - acknowledged in (0, 1)
        assert wall() == table.latest - 4
    with table.reading():
        assert table._store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("room", [0.1, 1], ids=["for the journal", "for the campaign"])
@pytest.mark.usefixtures("no_bytecode")
def test_a_full_disk_is_a_clear_refusal(table, wall, room):
    resource = pytest.importorskip("resource")
    most = int(Path("campaign.woundmark").stat().st_size * room)
    child = start(
        "-B",
        "-m",
        "woundmark",
        "play",
        "--json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    out, err = child.communicate("mark wall 1\n" * 200, timeout=60)
    assert (child.returncode, "disk" in err, "Traceback" in err) == (1, True, False)
    assert wall() == len(out.splitlines()) == table.latest - 4
