"""The tests' own tools work on every system."""

import time
from pathlib import Path

from helpers import cli, eventually, run_installed

from statusline_theme.system import folders
from statusline_theme.system.programs import run


def test_every_folder_is_in_the_scratch_home(home):
    found = [Path(folder()) for folder in (folders.home, folders.config, folders.cache, folders.state)]
    assert found == [home, *(home / name / "statusline-theme" for name in (".config", ".cache", ".local/state"))]
    assert time.localtime(86400).tm_hour == 0


def test_a_stand_in_answers_and_is_logged(programs):
    programs.add_python("echoing", "print(sys.stdin.read(), end='')")
    assert run(["echoing", "a", "b c"], 60, stdin=b"payload") == b"payload"
    assert programs.calls("echoing") == ["a b c"]
    eventually(lambda: not programs.running("echoing"))


def test_an_installed_command_runs_through_the_shell():
    cli("install", "--host", "antigravity", "--yes")
    assert run_installed("antigravity", "--color", "none", stdin={}).stdout == "antigravity\n"
