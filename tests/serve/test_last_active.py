"""`render --last`, and the line in tmux's status bar."""

import os
import re
import shlex
import subprocess
import tempfile
import time

import pytest
from helpers import COMMAND, NOW, ROOT, cli, config, eventually, needs, render, row, snapshot, use_templates, user_theme
from helpers.activity import Claude
from helpers.sessions import Pane
from machine import Machine

from statusline_theme.serve.call import answer_with_last_session


def last(*words, now=NOW + 100):
    return cli("render", "--last", "--color=none", f"--now={now}", *words).stdout


def test_it_is_the_session_last_active_and_not_the_one_that_last_called(processes, home):
    use_templates("{{ dir.name }}", "{{ cost.usd }}", "{{ session.duration | int }}", "{{ host.profile }}")
    machine, first, second = Machine(), processes.start(), processes.start()
    one = Pane(machine, "a", first, folder="one", CLAUDE_CONFIG_DIR=str(home / "work"))
    two = Pane(machine, "b", second, "copilot", folder="two")
    one.call(1), two.call(), one.call(2), two.call(), two.call(session_name="renamed")
    before = snapshot(home / ".local")
    assert [last(), last("--host", "copilot")] == ["one 2 100 work\n", "two 100\n"]
    assert snapshot(home / ".local") == before
    processes.end(first)
    assert last() == "two 100\n"
    processes.end(second)
    assert [last(), last("--format", "tmux")] == ["", ""]


def test_it_shows_a_wait_for_approval_while_the_host_does_not_call(processes):
    user_theme("default", row("state"))
    pane = Pane(Machine(), process=processes.start())
    pane.call(transcript_path="/nowhere/log.jsonl")
    pane.set_status("waiting", waitingFor="permission prompt")
    assert last() == "needs approval\n"


def test_a_long_log_is_read_once_and_not_at_each_call(processes, monkeypatch):
    use_templates("{{ model.name }}")
    session = Claude()
    session.machine.variables["CLAUDE_PID"] = str(processes.start())
    session.prompt()
    session.machine.call(session.payload)
    user_theme("bar", row("{{ session.turns }}"))
    words = ["--last", "--theme", "bar", "--color=none"]
    assert answer_with_last_session(words, session.machine) == b"1\n"
    # A reader that began again at the top would now find no turn.
    written = session.log.read_bytes()
    session.add("system", padding="x" * 10_000)
    assert answer_with_last_session(words, session.machine) == b"1\n"
    with session.log.open("r+b") as log:
        log.seek(written.index(b'"user"'))
        log.write(b'"none"')
    session.prompt()
    assert answer_with_last_session(words, session.machine) == b"2\n"


def test_follow_prints_each_new_line_and_ends_with_its_reader(processes):
    use_templates("{{ cost.usd }}")
    pane = Pane(Machine(), process=(host := processes.start()))
    pane.call(1)
    words = [*COMMAND, "render", "--last", "--follow", "--color=none"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as follower:
        assert follower.stdout.readline() == b"1\n"
        pane.call(2)
        assert follower.stdout.readline() == b"2\n"
        processes.end(host)
        assert follower.stdout.readline() == b"\n"
        follower.stdout.close()
        Pane(Machine(), process=processes.start()).call(3)
        assert follower.wait(60) == 0


def test_for_tmux_the_rows_are_one_and_the_styles_its_own():
    styled = {"a": {"text": "a", "style": "bold red on #D0F0A0"}, "b": {"text": "b", "style": "italic color(208)"}}
    user_theme("default", {"line": {"1": {"left": ["a"]}, "2": {"left": ["b"]}}, "segment": styled, "separator": " "})
    line = cli("render", "--format", "tmux", stdin={}).stdout
    assert re.sub(r"#\[[^]]*\] ", " ", line) == (
        "#[default,bold,fg=red,bg=#d0f0a0]a #[default,italics,fg=colour208]b#[default]\n"
    )
    assert render({}, "--format=tmux") == "a b"


@pytest.fixture
def bar(programs, home):
    """The status bar of a tmux that has the recipe from the docs, as another tmux sees it."""
    programs.add("statusline-theme", f'exec {shlex.join(COMMAND)} "$@"')
    recipe = re.search(r"```tmux\n(.*?)```", (ROOT / "docs/sessions.md").read_text("utf-8"), re.S)[1]
    (home / "tmux.conf").write_text(f"{recipe}\nset -g status-interval 1\nset -g status-left ''\n")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        inner, outer = (["tmux", "-u", "-S", f"{folder}/{name}"] for name in ("inner", "outer"))

        def tmux(*words):
            return subprocess.run(words, env=os.environ, capture_output=True, encoding="utf-8").stdout

        shown = shlex.join([*inner, "-f", str(home / "tmux.conf"), "new-session", "cat"])
        tmux(*outer, "-f", "/dev/null", "new-session", "-d", "-x", "140", "-y", "5", f"TMUX= {shown}")
        yield lambda *flags: tmux(*outer, "capture-pane", "-p", *flags).rstrip("\n").rpartition("\n")[2]
        tmux(*inner, "kill-server"), tmux(*outer, "kill-server")


@needs("tmux")
def test_in_a_real_tmux_text_stays_text(bar, processes, home):
    name = "#(touch x) #[fg=blue] ##[a] ### #{pid} #H %H ,} #"
    user_theme("default", row(a={"text": "{{ dir.name }}", "style": "bold color(208)"}))
    config({"color": "256"})
    render({"session_id": "s", "cwd": f"/{name}"}, env={"CLAUDE_PID": str(process := processes.start())})
    eventually(lambda: name in bar(), 30)
    assert re.search(r"\x1b\[[0-9;]*38;5;208m(\x1b\[[0-9;]*m)*#\(touch", bar("-e"))
    time.sleep(1.5)
    assert not (home / "x").exists()
    processes.end(process)
    eventually(lambda: "touch" not in bar(), 30)
