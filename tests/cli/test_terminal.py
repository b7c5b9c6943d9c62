"""The commands that need a real terminal."""

import os
import shlex
import shutil
import subprocess
import tempfile
import tomllib

import pytest
import wcwidth
from helpers import (
    COMMAND,
    as_the_host,
    cli,
    config,
    eventually,
    install,
    installed_command,
    needs,
    needs_pty,
    row,
    sample,
    user_theme,
    write,
)

from statusline_theme.theme.library import THEMES

pytestmark = [needs_pty, needs("tmux")]


class Terminal:
    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *words, check=True):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self._socket, *words]
        # readline, which pytest loads, sets COLUMNS for child processes without showing it in os.environ.
        return subprocess.run(command, env=os.environ, check=check, capture_output=True, encoding="utf-8").stdout

    def start(self, *words):
        line = f'{shlex.join([*COMMAND, *words])}; echo "ended with $?"; cat'
        self.tmux("new-session", "-d", "-x", "90", "-y", "24", "/bin/sh", "-c", line)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def showing(self, text):
        return eventually(lambda: text in (screen := self.tmux("capture-pane", "-p")) and screen, 30)


@pytest.fixture
def terminal():
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        yield (terminal := Terminal(f"{folder}/tmux"))
        terminal.tmux("kill-server", check=False)


def test_pick_saves_on_enter(terminal, environment):
    path = config("# mine\n")
    terminal.start("pick")
    terminal.showing("Palette")
    terminal.press("Down", "Right", "Down", "Down", "Right", "Up", "Right", "Up")
    assert terminal.showing("ok passed").split("\n")[2].isascii()
    terminal.press("Enter")
    terminal.showing("ended with 0")
    saved = tomllib.loads(path.read_text(encoding="utf-8"))
    assert saved.pop("palette") != "terminal"
    assert saved == {"theme": THEMES.names(environment)[1], "look": "blocks", "glyphs": "ascii"}


def test_pick_previews_at_the_terminals_width_and_escape_changes_nothing(terminal, home):
    def preview_width():
        return max(wcwidth.width(line) for line in terminal.showing("enter save").split("\n") if "Opus" in line)

    terminal.start("pick")
    assert preview_width() == 90
    terminal.tmux("resize-window", "-x", "70")
    eventually(lambda: preview_width() == 70 and "$1.84" in terminal.showing("Opus"))
    terminal.press("Down", "Escape")
    terminal.showing("The line was not changed")
    assert not (home / ".config").exists()


@pytest.fixture
def only_claude(home, programs, monkeypatch):
    """No real host's program is on PATH."""
    programs.add("tmux", f'exec {shutil.which("tmux")} "$@"')
    programs.add("cat", f"exec {shutil.which('cat')}")
    monkeypatch.setenv("PATH", os.environ["PATH"].partition(os.pathsep)[0])
    (home / ".claude").mkdir()


def test_no_arguments_lead_from_the_install_to_a_saved_line(terminal, only_claude, home):
    terminal.start()
    assert "Found Claude Code" in terminal.showing("Go ahead?")
    assert not (home / ".claude/settings.json").exists()
    terminal.press("y", "Enter")
    terminal.showing("Get a notification when")
    terminal.press("y", "Enter")
    assert "Installed in Claude Code" in terminal.showing("Do these look right?")
    terminal.press("Up", "Enter", "Enter", "End", "d", "q", "Enter")
    assert "Now using my-default" in terminal.showing("ended with 0")
    assert "1   waiting" in cli("alert", "list").stdout
    line = as_the_host(sample("claude"))
    assert "\uf2db Opus" in line
    assert "$1.84" not in line


def test_no_arguments_open_the_editor_at_once_when_all_is_set_up(terminal, only_claude):
    install()
    config({"theme": "minimal"})
    terminal.start()
    terminal.showing("Get a notification when")
    terminal.press("Enter")
    terminal.showing("new row")
    assert "off waiting" in cli("alert", "list").stdout
    # The offer is made only once.
    terminal.start()
    terminal.showing("new row")
    terminal.press("q")
    assert "Found" not in terminal.showing("The line was not changed")


def test_a_first_run_offers_to_keep_another_tools_line_and_opens_that(terminal, only_claude):
    write("~/.claude/settings.json", {"statusLine": {"type": "command", "command": "npx -y ccstatusline@latest"}})
    line = [{"id": "1", "type": "custom-text", "customText": "as before"}, {"id": "2", "type": "model"}]
    write("~/.config/ccstatusline/settings.json", {"version": 3, "lines": [line]})
    terminal.start()
    terminal.showing("Go ahead?")
    terminal.press("y", "Enter")
    terminal.showing("Keep the line that you had in ccstatusline?")
    terminal.press("Enter")
    terminal.showing("and use it?")
    terminal.press("y", "Enter")
    terminal.showing("Get a notification when")
    terminal.press("Enter")
    assert "as before" in terminal.showing("new row").split("\n")[2]


def test_the_install_of_a_first_run_can_be_declined(terminal, only_claude, home):
    terminal.start()
    terminal.showing("Go ahead?")
    terminal.press("n", "Enter")
    terminal.showing("Go on to choose your line?")
    terminal.press("Enter")
    assert "Installed" not in terminal.showing("Do these look right?")
    assert not (home / ".claude/settings.json").exists()


def test_without_a_terminal_there_is_the_help_and_no_editor(only_claude, home):
    assert "Usage:" in cli(status=2).stdout
    assert "`edit` needs a terminal" in cli("edit", status=1).stderr
    assert "`pick` needs a terminal" in cli("pick", status=1).stderr
    assert not (home / ".claude/settings.json").exists()


def test_watch_redraws_on_save_with_errors_in_place(terminal):
    user_theme("mine", row(a="first draft"))
    terminal.start("preview", "mine", "--watch")
    terminal.showing("first draft")
    user_theme("mine", row(a="{{ nope }}"))
    assert "first draft" not in terminal.showing("unknown field 'nope'")
    user_theme("mine", row(a="second draft"))
    assert "nope" not in terminal.showing("second draft")


@pytest.mark.parametrize("answer", ["y", "n"])
def test_install_asks(terminal, answer):
    terminal.start("install", "--host", "claude")
    assert "@@ statusLine @@" in terminal.showing("Go ahead?")
    terminal.press(answer, "Enter")
    terminal.showing("ended with")
    assert bool(installed_command()) == (answer == "y")
