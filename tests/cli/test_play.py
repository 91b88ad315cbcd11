import json
import os
import subprocess
import sys

import click
import pytest

from woundmark.cli.play import split

SCRIPT = """\ufeff# tonight
add "Old Tom" --class guardian --armor chainmail\r
woundmark add O'Neil --hp 3

hit tom 16
choose tom --slots 1
quit
mark tom 5
"""


def test_a_piped_script(cli):
    assert '  choose "Old Tom" --slots 1' in cli("play", input=SCRIPT)
    assert [(c["name"], c["hp"]["left"]) for c in cli.json("status")["creatures"]] == [("Old Tom", 5), ("O'Neil", 3)]


def test_json_is_one_object_a_line(cli):
    assert [json.loads(line)["entry"] for line in cli("play --json", input=SCRIPT).splitlines()] == [1, 2, 3, 4]


@pytest.mark.parametrize("bad", ["hit nobody 3", "hti brak 3", 'hit "brak 3', "play", "-c other status", "hit brak"])
def test_a_script_stops_at_its_first_refusal(scene, bad):
    result = scene.run("play", input=f"mark brak 1\n{bad}\nmark brak 1\n")
    assert result.exit_code != 0
    assert "line 2" in result.stderr
    assert scene.json("show brak")["hp"]["left"] == 6


def test_a_script_in_another_encoding_gives_no_traceback():
    done = subprocess.run(
        [sys.executable, "-m", "woundmark", "play"],
        input="add Zoë --hp 3\n".encode("cp1252"),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:strict"},
        timeout=60,
    )
    assert b"Traceback" not in done.stderr


def test_an_endless_line_is_refused():
    with pytest.raises(click.UsageError, match="at most 50,000"):
        split("hit oda " + "1" * 5_000_000)
