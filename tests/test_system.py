"""Paths, open files and consoles, where Windows differs."""

import ctypes
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from helpers import (
    COMMAND,
    ROOT,
    WINDOWS,
    cli,
    render,
    run_installed,
    sample,
    snapshot,
    use_templates,
    windows_only,
    write,
)

from statusline_theme.system import files, folders, store
from statusline_theme.system.deadline import Late, within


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
    cli("install", "--host", "qwen", "--yes")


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


def test_late_work_is_stopped():
    stopped, give_up = threading.Event(), time.monotonic() + 10

    def work():
        try:
            while time.monotonic() < give_up:
                pass
        finally:
            stopped.set()

    with pytest.raises(Late):
        within(0.1, work)
    assert stopped.wait(2)


def compiled_themes(home):
    return {path: seen for path, seen in snapshot(home).items() if path.name.startswith("theme-")}


def test_kimi_uses_the_theme_that_was_compiled_at_install(home):
    cli("install", "--host", "kimi", "--yes")
    before = compiled_themes(home)
    assert "internal error" not in run_installed("kimi", stdin=sample("kimi")).stdout
    assert compiled_themes(home) == before != {}
    assert len(before) == 1


@pytest.mark.parametrize(
    "change",
    [f"sys.path.insert(0, {f'{ROOT}/tests/..'!a})", "sys.version = sys.version.replace('(', '(x', 1)"],
    ids=["path", "python"],
)
def test_the_cache_serves_any_spelling_of_the_package_and_any_python(home, change):
    render({})
    before = compiled_themes(home)
    render(
        {}, command=[sys.executable, "-c", f"import sys; {change}; from statusline_theme.launch import main; main()"]
    )
    assert compiled_themes(home) == before != {}


@pytest.mark.parametrize(
    ("change", "left"), [(files.remove, None), (lambda path: files.write_private(path, b"new"), b"new")]
)
def test_a_change_waits_for_a_reader(home, monkeypatch, change, left):
    monkeypatch.setattr(files, "_patience", 0)
    files.outwait_renders()
    path = write(home / "file", "old")
    closing = threading.Timer(0.3, os.close, [os.open(path, os.O_RDONLY)])
    closing.start()
    change(str(path))
    closing.join()
    assert files.read(str(path), 9) == left


def test_clearing_a_folder_takes_drafts_along(home):
    write(store.path_of(str(home), ("kind",)) + f".0123abcd{files.DRAFT}", "")
    store.clear(str(home))
    assert list(home.iterdir()) == []


@windows_only
@pytest.mark.parametrize(
    ("path", "above"),
    [("C:\\a/b", ["C:\\a", "C:\\"]), ("C:/a", ["C:/"]), ("C:\\", []), ("//server/share/a", ["//server/share/"])],
)
def test_parents_end_at_the_root_of_a_drive_or_share(path, above):
    assert [path := files.parent(path) for _ in range(len(above) + 1)] == [*above, ""]


@windows_only
def test_the_folders_on_windows(home, monkeypatch):
    for name in ("XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name)
    local = home / "AppData/Local/statusline-theme"
    assert (Path(folders.cache()), Path(folders.state())) == (local / "cache", local / "state")
    unused_drive = next(f"{letter}:/" for letter in "QRSTUVW" if not os.path.exists(f"{letter}:/"))
    monkeypatch.setenv("XDG_CACHE_HOME", f"{unused_drive}cache")
    assert Path(folders.cache()) == local / "state/cache"
