"""A notification reaches the user in the first way that works, and its text stays text."""

import html
import os
import select
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

import pytest
from helpers import cli, config, eventually, install, needs, needs_pty, write
from helpers.residents import the_resident
from private_desktop import MISSING_PROGRAMS, Desktop

from statusline_theme.serve.notifiers import desktop as desktop_notifier
from statusline_theme.serve.notifiers import notify
from statusline_theme.serve.notifiers.notification import Notification
from statusline_theme.system.environment import Environment

HOSTILE = "-u \"a\" 'b' $(touch ran) `touch ran` #(touch ran) #{pid} 5%H <b>&amp;</b> \\n 日本;"


def send(message=HOSTILE, process_id=None):
    return notify(Environment(), Notification("Claude Code", message, process_id))


@pytest.fixture(autouse=True)
def no_real_desktop(monkeypatch):
    if sys.platform != "linux":
        monkeypatch.setenv("SSH_CONNECTION", "somewhere")


@pytest.fixture
def desktop(monkeypatch):
    if MISSING_PROGRAMS or sys.platform != "linux":
        pytest.skip("needs Linux, with dbus-daemon, dunst and Xvfb")
    with ExitStack() as stack:
        started = Desktop(stack)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", started.address)
        yield started


@pytest.mark.parametrize(("markup", "body"), [("full", html.escape(HOSTILE, quote=False)), ("no", HOSTILE)])
def test_a_real_server_gets_the_text_escaped_only_if_it_reads_markup(desktop, markup, body):
    desktop.start_server(markup)
    assert send().way == "the desktop's notification server"
    assert desktop.shown() == [("Claude Code", body)]


def test_the_bus_is_found_in_the_runtime_folder_and_passed_over_under_ssh(desktop, monkeypatch):
    desktop.start_server()
    with monkeypatch.context() as patch:
        patch.delenv("DBUS_SESSION_BUS_ADDRESS")
        patch.setenv("XDG_RUNTIME_DIR", desktop.folder)
        assert "through the desktop's notification server" in cli("alert", "test").stdout
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    assert "over ssh" in send().failures[0]
    assert len(desktop.shown()) == 1


def test_a_bus_without_a_server_is_passed_over(desktop):
    delivery = send()
    assert delivery.way is None
    assert "no notification server" in delivery.failures[0]


def test_a_wait_in_a_silent_host_is_named_once_though_the_alert_came_later(desktop, stand_in_host, home):
    desktop.start_server()
    install()
    payload = {"session_id": "s", "session_name": "refund <bug>", "transcript_path": str(home / "log.jsonl")}
    state_file = write(
        home / f".claude/sessions/{stand_in_host.process.pid}.json", {"sessionId": "s", "status": "busy"}
    )
    stand_in_host.call(payload), the_resident()
    cli("alert", "add", "waiting")
    stand_in_host.call(payload)
    time.sleep(2)  # The resident has gone to sleep.
    write(state_file, {"sessionId": "s", "status": "waiting", "waitingFor": "permission prompt"})
    eventually(desktop.shown, 15)
    stand_in_host.call(payload)
    assert desktop.shown() == [("Claude Code", "refund &lt;bug&gt; needs approval")]


def test_doctor_tells_of_a_notification_that_could_not_be_shown():
    config({"alert": [{"when": "cost.usd > 1", "message": "Dear"}]})
    cli("render", "--host=claude", stdin={"session_id": "s", "cost": {"total_cost_usd": 2}}, env={"CLAUDE_PID": "0"})
    eventually(lambda: "its notification was not shown" in cli_output("doctor"))


def cli_output(*words):
    return subprocess.run([sys.executable, "-m", "statusline_theme", *words], capture_output=True, text=True).stdout


def test_macos_gets_the_text_as_an_argument_after_its_options(programs, monkeypatch, home):
    programs.add_python("osascript", "open('words', 'w', encoding='utf-8').write('\\0'.join(sys.argv[1:]))")
    monkeypatch.setattr(desktop_notifier, "sys", type("Mac", (), {"platform": "darwin"}))
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    assert "Notification Center" in send().way
    *script, title, message = (home / "words").read_text("utf-8").split("\0")
    assert (title, message) == ("Claude Code", HOSTILE)
    assert script[::2] == ["-e"] * 3
    assert "touch" not in "".join(script)


@pytest.mark.skipif(sys.platform != "linux", reason="WSL is Linux")
def test_wsl_hands_the_text_to_powershell_in_a_variable(programs, monkeypatch, home):
    programs.add("powershell.exe", 'printf %s "$WSLENV $STATUSLINE_MESSAGE" > got')
    monkeypatch.setenv("WSLENV", "MINE/p")
    assert "Windows" in send().way
    assert (home / "got").read_text("utf-8") == f"MINE/p:STATUSLINE_TITLE:STATUSLINE_MESSAGE {HOSTILE}"
    words = " ".join(programs.calls("powershell.exe"))
    assert "$env:STATUSLINE_MESSAGE" in words
    assert "touch" not in words
    assert '"' not in words


@needs_pty
@pytest.mark.parametrize(
    ("variables", "written"),
    [
        ({"TERM": "xterm-256color"}, "\a"),
        ({"TERM": "xterm-kitty"}, "\x1b]9;Claude Code: 4;1\a"),
        ({"TERM": "xterm-256color", "LC_TERMINAL": "iTerm2"}, "\x1b]9;Claude Code: 4;1\a"),
        ({"TERM": "screen-256color", "LC_TERMINAL": "iTerm2"}, "\a"),
    ],
)
def test_a_terminal_gets_only_a_code_that_it_knows(monkeypatch, variables, written):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    ours, theirs = os.openpty()
    script = (
        "import os, sys; os.login_tty(int(sys.argv[1]));"
        "from statusline_theme.serve.notifiers import *;"
        "notify(Environment(), Notification('Claude Code', '4;1', os.getpid()))"
    )
    subprocess.run([sys.executable, "-c", script, str(theirs)], pass_fds=[theirs], check=True)
    assert select.select([ours], [], [], 5)[0]
    assert os.read(ours, 1000).decode() == written
    os.close(ours), os.close(theirs)


@needs_pty
@needs("tmux")
def test_tmux_shows_the_text_as_it_is_and_leaves_the_pane_alone(monkeypatch, home):
    with tempfile.TemporaryDirectory() as folder:

        def tmux(server, *words):
            command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/{server}", *words]
            return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()

        try:
            tmux("inner", "new", "-d", "echo host; cat")
            monkeypatch.setenv("TMUX", f"{folder}/inner,1,0")
            assert "no terminal is attached" in send().failures[1]
            tmux("outer", "new", "-d", "-x", "150", f"env -u TMUX tmux -u -S {folder}/inner attach")
            eventually(lambda: tmux("inner", "list-clients"))
            assert send().way == "tmux's status bar"
            eventually(lambda: tmux("outer", "capture-pane", "-p").endswith(f"Claude Code: {HOSTILE}"))
            assert tmux("inner", "capture-pane", "-p") == "host"
        finally:
            tmux("outer", "kill-server"), tmux("inner", "kill-server")
    assert not (home / "ran").exists()
