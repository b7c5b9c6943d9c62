"""Consoles and terminals, where Windows differs."""

import ctypes
import os
import subprocess
import sys

import pytest
from helpers import COMMAND, WINDOWS, cli, render, sample, use_templates, windows_only


def console_columns():
    import msvcrt
    import struct

    with open(os.open("CONOUT$", os.O_RDWR), "wb") as console:
        screen, handle = ctypes.create_string_buffer(22), ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
        assert ctypes.windll.kernel32.GetConsoleScreenBufferInfo(handle, screen)
    left, right = struct.unpack("10xh2xh6x", screen)
    return right - left + 1


needs_console = pytest.mark.skipif(
    not (WINDOWS and ctypes.windll.kernel32.GetConsoleWindow()), reason="needs a Windows console"
)


@needs_console
def test_the_width_comes_from_the_hosts_console():
    use_templates("{{ width }}")
    assert render(sample("copilot")) == str(console_columns())


@windows_only
def test_a_hidden_console_has_no_width():
    use_templates("{{ width | default('unknown') }}")
    assert render(sample("copilot"), creationflags=subprocess.CREATE_NO_WINDOW) == "unknown"


@windows_only
def test_a_preview_turns_on_escape_codes():
    source = """if True:
        import ctypes, msvcrt, os, subprocess, sys
        console, mode, kernel = os.open("CONOUT$", os.O_RDWR), ctypes.c_ulong(), ctypes.windll.kernel32
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(console))
        assert kernel.SetConsoleMode(handle, 3)
        subprocess.run(sys.argv[1:], stdout=console, check=True)
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        print(mode.value)"""
    command = [sys.executable, "-c", source, *COMMAND]
    assert cli("preview", command=command, creationflags=subprocess.CREATE_NO_WINDOW).stdout == "7\n"


def test_the_null_device_is_no_terminal_to_ask_in():
    done = subprocess.run([*COMMAND, "install", "--host", "claude"], stdin=subprocess.DEVNULL, capture_output=True)
    assert b"pass --yes" in done.stderr
