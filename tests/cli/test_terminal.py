"""The commands that need a real terminal."""

import os
import shlex
import subprocess
import tempfile
import tomllib

import pytest
import wcwidth
from helpers import COMMAND, config, eventually, installed_command, needs, needs_pty, row, user_theme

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


def test_pick_saves_on_enter(terminal):
    path = config("# mine\n")
    terminal.start("pick")
    terminal.showing("> default")
    terminal.press("Down", "Right", "Down", "Down", "Right", "Up", "Right", "Up")
    assert terminal.showing("> ascii").split("\n")[3].isascii()
    terminal.press("Enter")
    terminal.showing("ended with 0")
    saved = tomllib.loads(path.read_text(encoding="utf-8"))
    assert saved.pop("palette") != "terminal"
    assert saved == {"theme": "accessible", "look": "blocks", "glyphs": "ascii"}


def test_pick_previews_at_the_terminals_width_and_escape_changes_nothing(terminal, home):
    def preview_width():
        return max(wcwidth.width(line) for line in terminal.showing("Enter save").split("\n") if "Opus" in line)

    terminal.start("pick")
    assert preview_width() == 90
    terminal.tmux("resize-window", "-x", "70")
    eventually(lambda: preview_width() == 70 and "$1.84" in terminal.showing("Opus"))
    terminal.press("Down", "Escape")
    terminal.showing("Nothing was changed")
    assert not (home / ".config").exists()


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
