"""Windows' consoles, as stand-ins that answer as its documentation says, and terminals that cannot draw a QR code."""

import ctypes
import io
import sys
from types import SimpleNamespace

import pytest

from woundmark.cli import console, output, serve
from woundmark.web import Links

LINKS = Links("http://127.0.0.1:8642/join?token=gm", "http://table.test:8642/join?token=player")


class Device(io.TextIOWrapper):
    """A character device: a console with a `mode`, or NUL with none."""

    def __init__(self, mode, encoding="utf-8", knows_escapes=True):
        super().__init__(io.BytesIO(), encoding, errors="replace")
        self.console_mode, self.knows_escapes = mode, knows_escapes

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def GetConsoleMode(self, _, mode):
        mode.contents.value = self.console_mode or 0
        return self.console_mode is not None

    def SetConsoleMode(self, _, mode):
        if self.knows_escapes:
            self.console_mode = mode
        return self.knows_escapes

    def shown(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture
def on_windows(monkeypatch):
    def attach(device):
        monkeypatch.setenv("TERM", "")
        monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
        monkeypatch.setattr(ctypes, "WinDLL", lambda _: device, raising=False)
        monkeypatch.setattr(sys, "stdin", device)
        monkeypatch.setattr(sys, "stdout", device)
        return device

    return attach


def test_nul_is_asked_no_question_and_has_no_width(on_windows):
    nul = on_windows(Device(None))
    output.say("Brak is defeated, and this line is long enough to be measured.")
    assert (output.is_interactive(), "\x1b" in nul.shown()) == (False, False)


@pytest.mark.parametrize(("knows_escapes", "mode"), [(True, 0b111), (False, 0b011)])
def test_color_is_sent_only_once_the_console_obeys_it(on_windows, knows_escapes, mode):
    screen = on_windows(Device(0b011, knows_escapes=knows_escapes))
    output.say("Brak is defeated.")
    assert (output.is_interactive(), screen.console_mode, "\x1b[" in screen.shown()) == (True, mode, knows_escapes)


@pytest.mark.parametrize(
    ("encoding", "columns", "drawn"),
    [("utf-8", 80, True), ("cp437", 80, True), ("cp1252", 80, False), ("gbk", 80, False), ("utf-8", 30, False)],
)
def test_the_qr_code_is_drawn_whole_or_not_at_all(on_windows, monkeypatch, encoding, columns, drawn):
    monkeypatch.setenv("COLUMNS", str(columns))
    screen = on_windows(Device(0b111, encoding))
    serve._say_links(LINKS, lan=True)
    shown = screen.shown()
    assert ("\x1b[97m\x1b[40m█" in shown, "cannot show" in shown) == (drawn, not drawn)
