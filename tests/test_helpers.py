"""The tests' own tools work on every system."""

import os
import time
from pathlib import Path

import psutil
import pytest
from helpers import cli, config, eventually, forked, render, run_installed, sample, use_templates, write

from statusline_theme import limits
from statusline_theme.system.environment import Environment

needs_forks = pytest.mark.skipif(not forked.ENABLED, reason="every command runs in a new Python")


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


@needs_forks
@pytest.mark.parametrize(
    ("words", "status"),
    [(["--help"], 0), (["use", "missing"], 1), (["--no-such-flag"], 2), (["inspect", "--json", "--now", "0"], 0)],
)
def test_a_fork_prints_what_a_new_python_does(words, status):
    options = {"stdin": sample("claude"), "status": status, "env": {"COLUMNS": "70"}}
    fork = cli(*words, **options)
    fresh = cli(*words, **options, fresh=True)
    assert (fork.stdout, fork.stderr) == (fresh.stdout, fresh.stderr) != ("", "")


@needs_forks
def test_a_fork_has_the_variables_time_zone_and_folder_of_its_own_call(home):
    config({"allow": {"env": ["ONE"]}})
    use_templates("{{ env.ONE }}", "{{ 86400 | clock('%H') }}")
    assert render({}, env={"ONE": "1", "TZ": "EAST-2"}) == "1 02"
    assert render({}) == "00"
    write(home / "project/mine.toml", 'line.1.left = ["{{ 42 }}"]')
    assert render({}, "--theme", "./mine.toml", cwd=home / "project") == "42"


@needs_forks
def test_no_patch_of_a_test_reaches_a_fork(monkeypatch):
    monkeypatch.setattr(limits, "PAYLOAD_BYTES", 1)
    assert render({}) == "claude"


@needs_forks
def test_what_python_reads_at_its_start_calls_for_a_new_one(home):
    variables = dict(os.environ)
    assert forked.can_run(variables, cwd=home)
    assert not forked.can_run(variables | {"PYTHONIOENCODING": "cp1252"})
    assert not forked.can_run(variables, preexec_fn=os.setsid)
    (home / "statusline_theme").mkdir()
    assert not forked.can_run(variables, cwd=home)


@needs_forks
def test_a_fork_that_hangs_is_ended_and_the_next_one_runs():
    with pytest.raises(TimeoutError):
        forked.run(["render", "--last", "--follow"], b"", dict(os.environ), timeout=0.3)
    command_lines = [child.as_dict(["cmdline"], ad_value=[])["cmdline"] for child in psutil.Process().children()]
    assert not [words for words in command_lines if "fork_server.py" in " ".join(words)]
    assert render({}) == "claude"
