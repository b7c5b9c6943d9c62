"""The table of commands, and what starting one loads."""

import subprocess
import sys

import pytest
from typer.main import get_command

from statusline_theme.cli.commands import PANELS, build_app

SUMMARIES = {name: summary for panel in PANELS.values() for name, summary in panel.items()}


def modules_loaded_by(*words):
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from statusline_theme.launch import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, check=True)
    return set(done.stderr.decode().split())


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_summary_in_the_table_is_the_commands_own(name):
    assert get_command(build_app([name])).commands[name].help == SUMMARIES[name]


def test_a_command_runs_after_the_end_of_options(run):
    assert "There is nothing to undo" in run("--", "undo", "--list")


def test_the_help_loads_no_command_and_no_engine():
    loaded = modules_loaded_by("--help")
    assert "typer" in loaded
    assert not loaded & {f"statusline_theme.cli.{name}" for name in SUMMARIES}
    assert not loaded & {"statusline_theme.engine", "jinja2", "psutil", "wcwidth", "tomlkit"}


def test_list_shows_an_edit_to_a_theme_that_it_has_cached(run, home):
    theme = home / ".config/statusline-theme/themes/mine.toml"
    theme.parent.mkdir(parents=True)
    for word in ("first", "the second"):
        theme.write_text(f'description = "about {word}"\n[line.1]\nleft = ["{{{{ \'drew {word}\' }}}}"]\n')
        listed = run("list", "themes", "mine")
        assert f"about {word}" in listed
        assert f"drew {word}" in listed


def test_list_compiles_no_theme_a_second_time(run, monkeypatch):
    first = run("list", "themes", "minimal")
    monkeypatch.setattr("statusline_theme.theme.library.Loader.parse", lambda *_: pytest.fail("a file was parsed"))
    assert run("list", "themes", "minimal") == first
