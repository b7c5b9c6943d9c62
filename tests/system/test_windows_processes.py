"""The code that starts processes on Windows, run here with its creation flags noted instead of passed on."""

import os
import runpy
import subprocess
import sys

import pytest
from helpers import Programs, needs_sh

from statusline_theme.system import background, programs
from statusline_theme.system.environment import Environment

pytestmark = needs_sh
WINDOWS_FLAGS = {"CREATE_NO_WINDOW": 0x08000000, "CREATE_NEW_PROCESS_GROUP": 0x200}


def as_on_windows(module):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        return runpy.run_path(module.__file__, run_name="on_windows")


@pytest.fixture
def hidden(monkeypatch):
    """For each process that is started, whether it would have no console window."""
    noted, processes, start = [], [], subprocess.Popen

    def start_here(*arguments, creationflags=0, **options):
        noted.append(bool(creationflags & WINDOWS_FLAGS["CREATE_NO_WINDOW"]))
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", start_here)
    for name, flag in WINDOWS_FLAGS.items():
        monkeypatch.setattr(subprocess, name, flag, raising=False)
    yield noted
    for process in processes:
        with process:
            process.kill()


def test_a_program_gets_no_window(hidden, monkeypatch):
    monkeypatch.setattr(programs, "run", as_on_windows(programs)["run"])
    assert Environment().run(["cat"], 30, stdin=b"payload", spare_children=True) == b"payload"
    assert hidden == [True]


def test_a_late_program_is_ended_with_its_children(hidden, home, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", str(home))
    system, windows = Programs(home / "System32"), as_on_windows(programs)
    system.add("taskkill.exe", "")
    monkeypatch.setattr(programs, "run", windows["run"])
    with pytest.raises(windows["ProgramLateError"]):
        Environment().run(["sleep", "10"], 0.05)
    assert system.calls("taskkill.exe")[0].startswith("/F /T /PID ")
    assert hidden == [True, True]


def test_background_work_gets_no_window(hidden):
    as_on_windows(background)["detach"](os.getcwd, (), wait=0, keep_terminal=False)
    assert hidden == [True]
