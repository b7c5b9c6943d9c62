"""A timer's refresh is answered without the engine, but only with the rows that the engine would give."""

import json
import os
import subprocess
import time

import pytest
from helpers import (
    WINDOWS,
    cli,
    config,
    imports_of,
    installed_words,
    parsed,
    row,
    sample,
    snapshot,
    use_templates,
    user_theme,
    write,
)
from helpers.activity import Claude
from helpers.sessions import Pane
from machine import START, Machine

from statusline_theme.hostcall import unchanged
from statusline_theme.hostcall.flags import Flags
from statusline_theme.hostcall.main import rows_for
from statusline_theme.system import environment as environment_module
from statusline_theme.system import processes as system_processes
from statusline_theme.theme.library import THEMES

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows takes no such short cut")
WORDS = ["--host", "claude", "--color", "none"]


class Timer:
    """Calls as the installed command does, and holds each answer of the short cut against the engine's."""

    def __init__(self, monkeypatch, payload=None, machine=None, words=WORDS):
        self.machine, self.words, self._patch = machine or Machine(), words, monkeypatch
        self.payload, self.began = payload or {"session_id": "s"}, self.machine.now - 125

    def call(self, after=10):
        """The line, and whether the short cut gave it."""
        self.machine.now += after
        cost = {**self.payload.get("cost", {}), "total_duration_ms": int((self.machine.now - self.began) * 1000)}
        payload, printed = self.payload | {"cost": cost}, []
        sent = json.dumps(payload).encode()
        self._patch.setattr(unchanged, "_waiting_input", lambda: sent)
        self._patch.setattr(unchanged, "write_all", lambda _, data: printed.append(data.decode()))
        if unchanged.answer(self.words, self.machine) is None:
            assert printed == [self.machine.call(payload, *self.words, "--read-only", after=0, color=None) + "\n"]
            return printed[0].removesuffix("\n"), True
        rows = rows_for(sent, parsed(payload), Flags(self.words), self.machine, time.monotonic(), self.words)
        return "\n".join(rows), False

    def settle(self):
        assert [self.call(1)[1] for _ in range(3)][-1], "the short cut is not taken"
        return self


@pytest.mark.parametrize("name", [name for name in THEMES.bundled_names() if name != "base"])
def test_every_theme_over_an_idle_hour(monkeypatch, name):
    payload = sample("claude", cwd="/nowhere", workspace={})
    payload["rate_limits"]["five_hour"]["resets_at"] = START + 400
    timer = Timer(monkeypatch, payload, words=[*WORDS, "--theme", name])
    taken = [timer.call(step)[1] for step in [7] * 70 + [200] * 15]
    assert name != "default" or sum(taken[:40]) >= 28


@pytest.mark.parametrize(
    ("template", "most_taken"),
    [
        ("{{ session.duration | duration }}", 26),
        ("{{ quota.week.resets_in | duration }}", 29),
        ("{{ quota.five_hour.percent }} {{ cache.warm }}", 28),
        *[(f"{{{{ {name} }}}}", 0) for name in ("now", "session.duration", "raw.cost", "quota.week.pace")],
    ],
)
def test_what_the_clock_moves(monkeypatch, template, most_taken):
    use_templates("{{ 1 }}", template)
    payload = sample("claude")
    payload["rate_limits"]["five_hour"]["resets_at"] = START + 150
    timer = Timer(monkeypatch, payload)
    taken = sum(timer.call(9)[1] for _ in range(30))
    assert most_taken / 2 <= taken <= most_taken


def test_today_and_the_break_timer_run_out(monkeypatch):
    use_templates("{{ today.usd }} {{ rest.worked }}")
    machine = Machine()
    machine.now = START - START % 86400 + 86400 - 1000
    timer = Timer(monkeypatch, machine=machine)
    for usd in (0, 2):
        timer.payload["cost"] = {"total_cost_usd": usd}
        timer.call(100)
    timer.settle()
    assert [timer.call(300)[0] for _ in range(3)] == ["2 100", "2 0", "0.0 0"]


def other_session(timer):
    pane = Pane(timer.machine, "other", 1001)
    pane.call(0, 64, after=0), pane.call(3, 64, after=0)


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (lambda timer: user_theme("default", row(a="edited")), "edited"),
        (lambda timer: config({"reserve": 10}), "20 0.0 66"),
        (lambda timer: write("~/.claude/settings.json", {"statusLine": {"padding": 1}}), "20 0.0 74"),
        (lambda timer: timer.machine.variables.update(COLUMNS="60"), "20 0.0 56"),
        (lambda timer: timer.payload["rate_limits"]["five_hour"].update(used_percentage=21), "21 0.0 76"),
        (other_session, "64 3 76"),
    ],
)
def test_a_change_shows_at_once(monkeypatch, change, shown):
    use_templates("{{ quota.five_hour.percent }} {{ today.usd }} {{ width }}")
    machine = Machine().with_variables({"COLUMNS": "80"})
    timer = Timer(monkeypatch, Pane(machine).payload(0, 20), machine).settle()
    change(timer)
    assert timer.call() == (shown, False)


def test_the_countdown_of_a_window_that_another_session_made_the_fullest(monkeypatch):
    use_templates("{{ quota.tightest.resets_in | duration }}")
    timer = Timer(monkeypatch)
    timer.payload = Pane(timer.machine).payload(0, 20)
    timer.payload["rate_limits"]["seven_day"] = {"used_percentage": 30, "resets_at": START + 3 * 86400 + 3500}
    other_session(timer)
    assert [timer.call(60)[0] for _ in range(3)] == ["2h29m", "2h28m", "2h27m"]


def test_a_call_that_could_not_be_recorded_is_tried_again(monkeypatch):
    def fail(*_):
        raise OSError

    timer = Timer(monkeypatch).settle()
    timer.payload["cost"] = {"total_cost_usd": 1}
    monkeypatch.setattr("statusline_theme.sources.ledger.runs.add", fail)
    assert [timer.call()[1] for _ in range(3)] == [False] * 3


def test_a_host_that_names_no_process_and_has_been_started_again(monkeypatch, processes):
    number = processes.start()
    monkeypatch.setattr(system_processes, "caller", lambda _: system_processes.with_id(str(number)))
    timer = Timer(monkeypatch).settle()
    processes.end(number)
    assert not timer.call()[1]


def test_a_resized_terminal(monkeypatch):
    use_templates("{{ width }}")
    for columns in (80, 80, 50):
        for module in (environment_module, unchanged):
            monkeypatch.setattr(module, "columns_of", lambda _, columns=columns: columns)
        found = Timer(monkeypatch, words=["--host", "copilot", "--color", "none"]).call()
        assert found[0] == str(columns)
    assert not found[1]


def test_the_agents_files(monkeypatch):
    use_templates("{{ session.state }}", "{{ todos.total }}", "{{ session.turns }}")
    session = Claude()
    session.start(), session.prompt(), session.reply()
    timer = Timer(monkeypatch, session.payload, session.machine).settle()
    write(session.folder / "tasks/s/1.json", {"subject": "a", "status": "pending"})
    assert timer.call() == ("idle 1 1", False)
    timer.settle()
    session.set_status("busy"), session.prompt()
    assert [timer.call(), timer.call()] == [("working 1 2", False)] * 2


def test_other_sessions(monkeypatch, processes):
    use_templates("{{ others.count }}", "{{ others.first_waiting.waited }}")
    timer = Timer(monkeypatch).settle()
    other = Pane(timer.machine, "other", number := processes.start())
    other.call()
    assert timer.call() == ("1", False)
    other.call()
    assert timer.call() == ("1", True)
    os.utime(other.set_status("waiting", waitingFor="permission prompt"), (timer.machine.now,) * 2)
    assert [timer.call(), timer.call()] == [("1 10", False), ("1 20", False)]
    other.set_status("idle"), timer.settle(), processes.end(number)
    assert timer.call(50) == ("0", False)


def test_a_commands_answer_is_renewed_on_time(monkeypatch):
    config({"command": {"a": {"run": ["a"], "every": 25}}})
    use_templates("x {{ command.a | default('-') }}")
    timer = Timer(monkeypatch)
    timer.machine.outputs["a"] = "one"
    timer.settle()
    timer.machine.outputs["a"] = "two"
    assert [timer.call() for _ in range(4)] == [("x one", True)] * 2 + [("x one", False), ("x two", False)]


def test_an_alert_on_the_clock_still_sounds(monkeypatch):
    config({"alert": [{"when": "session.duration > 200", "run": ["notify"]}]})
    timer = Timer(monkeypatch)
    assert [timer.call(30) and len(timer.machine.runs) for _ in range(4)] == [0, 0, 1, 1]


def test_a_resumed_session_is_recorded(monkeypatch):
    timer = Timer(monkeypatch).settle()
    timer.began += 5
    assert not timer.call()[1]


def test_the_installed_command_loads_no_engine_and_writes_only_times(home, repo):
    words, payload = installed_words(), {"session_id": "s", "cwd": str(repo.path)}
    for _ in range(2):
        line = cli(command=words, stdin=payload, env={"COLUMNS": "80"}).stdout
    before = {path: content for path, (content, _) in snapshot(home).items()}
    last = home / ".local/state/statusline-theme/last/claude.json"
    os.utime(last, (1, 1))
    given = write(home.parent / "payload.json", json.dumps(payload))
    with given.open("rb") as stdin:  # so that it is there before the command looks
        done = subprocess.run(words, stdin=stdin, env=os.environ | {"COLUMNS": "80"}, capture_output=True)
    assert (done.stdout.decode(), done.stderr) == (line, b"")
    assert {path: content for path, (content, _) in snapshot(home).items()} == before
    assert last.stat().st_mtime > time.time() - 60
    assert any("statusline_theme.engine" not in imports_of(words, payload).loaders for _ in range(3))


def test_a_payload_that_comes_in_parts_is_not_lost():
    use_templates("{{ model.name }}")
    words = [*installed_words(), "--color=none"]
    for _ in range(2):
        cli(command=words, stdin={"model": "One"})
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ, bufsize=0) as process:
        process.stdin.write(b'{"model": ')
        time.sleep(0.5)
        assert process.communicate(b'"Two"}')[0] == b"Two\n"
