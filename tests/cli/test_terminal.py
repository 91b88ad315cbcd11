"""Real processes on pipes, on consoles of other encodings, and on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "woundmark"]
INTERRUPT = object()


def on_terminal(line, *dialogue, columns=100, **env):
    """Run a line, typing each reply once its cue has shown. Returns the exit code and the screen."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    env = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", "PROMPT_TOOLKIT_NO_CPR": "1"} | env
    with subprocess.Popen([*COMMAND, *line.split()], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as child:
        os.close(theirs)
        screen, answered, turns = b"", 0, list(dialogue)
        try:
            while select.select([ours], [], [], 20)[0] and (more := read(ours)):
                screen += more
                if turns and turns[0][0].encode() in screen[answered:]:
                    answered = len(screen)
                    reply = turns.pop(0)[1]
                    child.send_signal(signal.SIGINT) if reply is INTERRUPT else os.write(ours, reply.encode())
            code = child.wait(5)
        finally:
            child.kill()
            os.close(ours)
    assert not turns, screen
    return code, screen.decode()


def read(terminal):
    try:
        return os.read(terminal, 4096)
    except OSError:  # Linux's way to say that the other end has closed
        return b""


@pytest.mark.parametrize(
    ("replies", "hp", "armor", "waiting"),
    [(["y\n"], 5, 3, 0), (["what\n", "n\n"], 4, 4, 0), (["\n"], 7, 4, 1), (["\x04"], 7, 4, 1)],
    ids=["yes", "no", "later", "end of input"],
)
def test_a_terminal_asks_at_once(scene, replies, hp, armor, waiting):
    before = scene.json("status")
    code, screen = on_terminal("hit brak 16", *[("decide later", reply) for reply in replies])
    assert "3 HP. Mark an Armor Slot to take 2 HP?" in screen
    brak = scene.json("show brak")
    assert (code, brak["hp"]["left"], brak["armor"]["left"], brak["waiting"]) == (0, hp, armor, waiting)
    scene("undo")
    assert scene.json("status") == before


@pytest.mark.parametrize("faces", [["7\n"], ["9\n", "7\n"]], ids=["a face", "a wrong face first"])
def test_a_reduction_is_rolled_before_the_slot_is_decided(scene, faces):
    turns = [turn for face in faces for turn in (("decide later", "2\n"), ("Enter to roll", face))]
    turns.append(("decide later", "y\n"))
    code, _ = on_terminal("hit zoe 12", *turns)
    zoe = scene.json("show zoe")
    assert (code, zoe["hp"]["left"], zoe["armor"]["left"], zoe["hope"]["left"]) == (0, 5, 2, 1)


@pytest.mark.parametrize(
    ("line", "turns", "code", "hp"),
    [
        ("use brak darts", [("Who,", "ogre\n"), ("How much", "lots\n"), ("How much", "2\n")], 0, 2),
        ("use brak darts", [("Who,", "\n")], 1, 0),
        ("use brak", [("Which", "bane\n"), ("Who,", "ogre\n"), ("Which", "2\n")], 0, 3),
    ],
    ids=["a target and a price", "no answer", "an option"],
)
def test_a_terminal_asks_for_what_is_missing(scene, line, turns, code, hp):
    scene('feature brak add "Darts: costs any hope, 4 per spent mag"')
    scene('feature brak add "Bane: either (target marks 1 hp) or (target marks 3 hp)"')
    assert (on_terminal(line, *turns)[0], scene.json("show ogre")["hp"]["marked"]) == (code, hp)


def test_a_forecast_shows_its_figures_as_they_firm_up_and_stops_on_ctrl_c(scene):
    scene("edit zoe --weapon wand", "remove rat2 rat21")
    code, screen = on_terminal("forecast --fights 50000000", ("fights: wins", INTERRUPT))
    assert (code, screen.split()[-1]) == (130, "Stopped.")


def test_json_never_asks(scene):
    assert on_terminal("hit brak 16 --json")[0] == 0
    assert scene.json("show brak")["waiting"] == 1


def test_the_prompt_completes_and_outlives_a_refusal(scene):
    turns = [("woundmark>", "hit nobody 3\r"), ("no creature", "mark og\t"), ("Ogre", " 2\r"), ("6 of 8", "quit\r")]
    assert on_terminal("play", *turns)[0] == 0
    assert scene.json("show ogre")["hp"]["left"] == 6


@pytest.mark.parametrize(("env", "colored"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_color(scene, env, colored):
    assert ("\x1b[" in on_terminal("hit ogre 9", **env)[1]) == colored


@pytest.mark.parametrize("line", ["status", "log"])
def test_a_narrow_terminal(scene, line):
    scene("bench zoe", "hit brak 16 --slots 1")
    screen = on_terminal(line, columns=40, NO_COLOR="1")[1]
    assert max(map(len, screen.splitlines())) <= 40
    assert "5 of 7" in " ".join(screen.split())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf_8(scene, encoding):
    done = subprocess.run(
        [*COMMAND, "play"],
        input=b"hit ogre 9\nstatus\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        timeout=60,
    )
    text = done.stdout.decode(encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "-> major -> 2 HP" in text
    assert "6 of 8 left" in text
    assert "?" not in text.replace("Zo?", "")
    assert "\x1b" not in text
