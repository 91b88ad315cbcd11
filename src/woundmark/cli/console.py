"""Whether a stream is a terminal, and whether it shows color. On Windows, only the console's mode can say."""

import os
import sys
from typing import TextIO

_ESCAPE_CODES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


def is_terminal(stream: TextIO) -> bool:
    """Windows says `isatty` of every character device, NUL among them."""
    if sys.platform == "win32":
        return stream.isatty() and _has_console_mode(stream)
    return stream.isatty()


def shows_color(stream: TextIO) -> bool:
    """A Windows console prints escape codes as they are until it is asked to obey them, and an old one refuses."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        return stream.isatty() and _has_console_mode(stream, _ESCAPE_CODES)
    return stream.isatty()


def _has_console_mode(stream: TextIO, flags: int = 0) -> bool:
    """Whether it is a Windows console, on which any `flags` are now set."""
    if sys.platform != "win32":
        return False
    import ctypes
    import msvcrt
    from ctypes import wintypes

    kernel32 = ctypes.WinDLL("kernel32")
    try:
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
    except OSError:  # an editor's window, which has no handle
        return False
    mode = wintypes.DWORD()
    if not kernel32.GetConsoleMode(handle, ctypes.pointer(mode)):
        return False
    return mode.value & flags == flags or bool(kernel32.SetConsoleMode(handle, mode.value | flags))
