"""The tests' own tools work on every system."""

import time
from pathlib import Path

from helpers import cli, eventually, run_installed

from statusline_theme.system.environment import Environment


def test_every_folder_is_in_the_scratch_home(home, environment):
    folders = environment.home, environment.config_folder, environment.cache.folder, environment.state.folder
    found = list(map(Path, folders))
    assert found == [home, *(home / name / "statusline-theme" for name in (".config", ".cache", ".local/state"))]
    assert time.localtime(86400).tm_hour == 0


def test_a_stand_in_answers_and_is_logged(programs):
    programs.add_python("echoing", "print(sys.stdin.read(), end='')")
    assert Environment().run(["echoing", "a", "b c"], 60, stdin=b"payload") == b"payload"
    assert programs.calls("echoing") == ["a b c"]
    eventually(lambda: not programs.running("echoing"))


def test_an_installed_command_runs_through_the_shell():
    cli("install", "--host", "antigravity", "--yes")
    assert run_installed("antigravity", "--color", "none", stdin={}).stdout == "antigravity\n"
