"""What only the Windows API can say or do about a console."""

import ctypes
import msvcrt
import os
import sys

assert sys.platform == "win32"  # Type checkers then pass over the rest on other systems.

_KERNEL = ctypes.windll.kernel32
_PROCESSED_OUTPUT = 1
_VIRTUAL_TERMINAL_PROCESSING = 4


def _handle(descriptor: int) -> ctypes.c_void_p:
    """Return the Windows handle of a file descriptor."""
    return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))


def _mode(descriptor: int) -> int | None:
    """Return the console's mode flags, or None if the descriptor is no console."""
    mode = ctypes.c_ulong()
    return mode.value if _KERNEL.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None


def is_console(descriptor: int) -> bool:
    """Whether the descriptor is a console. `isatty` would say so of NUL as well."""
    return _mode(descriptor) is not None


def enable_escape_codes(descriptor: int) -> None:
    """Have the console act on escape codes, and not print them."""
    mode = _mode(descriptor)
    if mode is not None:
        _KERNEL.SetConsoleMode(_handle(descriptor), mode | _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL_PROCESSING)


def columns() -> int | None:
    """Return the console's width. `os.get_terminal_size` takes only the standard streams, and a host pipes those."""
    # A process that is started without a window gets a console of its own, whose size is not the user's.
    if not _KERNEL.GetConsoleWindow():
        return None
    descriptor = os.open("CONOUT$", os.O_RDWR)
    screen = (ctypes.c_short * 11)()  # This is a CONSOLE_SCREEN_BUFFER_INFO.
    try:
        known = _KERNEL.GetConsoleScreenBufferInfo(_handle(descriptor), screen)
    finally:
        os.close(descriptor)
    left, _, right = screen[5:8]
    return right - left + 1 if known else None
