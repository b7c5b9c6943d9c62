"""Which other sessions are live, and what they are doing."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from helpers import (
    COMMAND,
    cli,
    draw,
    eventually,
    needs,
    needs_sh,
    render,
    row,
    sample,
    shell_line,
    snapshot,
    use_templates,
)
from helpers.activity import Copilot, Qwen
from helpers.sessions import Pane
from machine import Machine

from statusline_theme.sources.sessions.others.records import every_record, live_records
from statusline_theme.system import processes as system_processes

LIST = "{{ others.count }}:{% for other in others.all %} {{ other.dir }}={{ other.state | default('?') }}{% endfor %}"


@pytest.fixture
def machine():
    use_templates(LIST)
    return Machine()


@pytest.fixture
def own(machine, processes):
    return Pane(machine, "own", processes.start())


@pytest.fixture
def other(machine, processes):
    pane = Pane(machine, "other", processes.start(), folder="billing")
    pane.call()
    return pane


def test_an_idle_session_stays_and_a_killed_one_goes(own, other, processes):
    assert own.call(after=30 * 86400) == "1: billing=?"
    assert other.call() == "1: orbit=?"
    processes.end(int(other.variables["CLAUDE_PID"]))
    assert own.call() == "0:"


def test_clear_replaces_a_session_and_resume_brings_it_back(machine, own, other):
    cleared = Pane(machine, "cleared", folder="new", **other.variables)
    assert [cleared.call(), own.call()] == ["0:", "1: new=?"]
    assert [other.call(), own.call()] == ["1: orbit=?", "1: billing=?"]


def test_one_session_in_two_terminals_is_two(machine, own, processes):
    Pane(machine, "own", processes.start()).call()
    assert own.call() == "1: orbit=?"


def test_another_process_with_the_same_id_is_not_the_host(machine, own, other):
    records = machine.live
    ((path, record),) = every_record(machine).items()
    record["process"] = (*record["process"][:2], "an earlier one")
    records.save(key := ("session", "claude", "other", other.variables["CLAUDE_PID"]), record)
    assert (records.path_of(key), own.call()) == (path, "0:")
    other.call(1)
    assert own.call() == "1: billing=?"


def test_a_session_that_is_resumed_unchanged_is_live_again(machine, own, processes, monkeypatch):
    for _ in range(2):
        number = processes.start()
        monkeypatch.setattr(system_processes, "caller", lambda _, number=number: system_processes.with_id(str(number)))
        machine.call({"sessionId": "s", "cwd": "/kimi"}, "--host", "kimi")
        assert own.call() == "1: kimi=?"
        processes.end(number)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_without_a_process_to_see_the_last_call_tells(machine, own, processes, monkeypatch, elsewhere):
    pane = Pane(machine, "other", processes.start() if elsewhere else 2**30)
    with monkeypatch.context() as patch:
        patch.setattr(system_processes, "here", lambda: "a container")
        pane.call(), pane.call(after=45)
    assert [own.call(after=45), own.call(after=15)] == ["1: orbit=?", "0:"]


def test_seventy_sessions_all_stay_and_ended_ones_are_forgotten(machine, own, other, processes):
    for number in range(70):
        Pane(machine, str(number), 2**30 + number).call(after=0)
    assert own.call().startswith("71:")
    processes.end(int(other.variables["CLAUDE_PID"]))
    Pane(machine, "late", 2**29).call(after=2 * 86400)
    assert sorted(record["session"] for record in every_record(machine).values()) == ["late", "own"]


def test_claude_is_seen_waiting_though_it_does_not_call(machine, own, processes, home):
    use_templates("{{ others.working }} {{ others.waiting }}", "{{ others.first_waiting.waited }}")
    work = Pane(machine, "work", processes.start(), CLAUDE_CONFIG_DIR=str(home / ".claude-work"))
    work.call()
    assert own.call() == ""
    work.set_status("busy")
    assert own.call() == "1 0"
    os.utime(work.set_status("waiting", waitingFor="permission prompt"), (machine.now, machine.now))
    assert own.call(after=600) == "0 1 600"
    work.set_status("idle")
    assert own.call() == "0 0"


def test_a_question_is_a_wait_and_a_background_shell_is_no_work(machine, own, other):
    use_templates(LIST, "{{ others.working }} {{ others.waiting }}", "{{ others.first_waiting.waiting_for }}")
    other.set_status("waiting", waitingFor="input needed")
    assert own.call() == "1: billing=waiting 0 1 answer"
    other.set_status("waiting", waitingFor="permission prompt")
    assert own.call() == "1: billing=working 0 1 approval"
    other.set_status("shell")
    assert own.call() == "1: billing=idle 0 0"


def test_a_wait_is_timed_from_its_start_though_the_file_is_written_again(machine, own, other):
    use_templates("{{ others.first_waiting.waited }}")
    other.set_status("waiting", waitingFor="input needed", statusUpdatedAt=machine.now * 1000)
    assert own.call(after=90) == "90"


def test_a_question_in_copilots_log_is_a_wait(processes):
    use_templates(LIST, "{{ others.first_waiting.waiting_for }}")
    copilot = Copilot()
    machine = copilot.machine
    machine.variables["COPILOT_LOADER_PID"] = str(processes.start())
    machine.call(copilot.payload | {"cwd": "/co"}, "--host", "copilot")
    copilot.event("user.message")
    copilot.event("tool.execution_start", toolCallId="q", toolName="ask_user")
    assert Pane(machine, "own", processes.start()).call() == "1: co=waiting answer"


@pytest.mark.parametrize("template", ["{{ others.waiting }}", "{{ others.waiting }}{{ others.count and '' }}"])
def test_beside_a_codex_that_may_be_asking_nobody_is_said_to_be_free(machine, own, other, template):
    use_templates(template)
    other.set_status("idle")
    codex = sample("codex")
    codex["thread"]["approval"] = {"policy": "on-request"}
    for state, shown in (("ready", "0"), ("working", "")):
        codex["thread"]["agent"] = {"state": state}
        machine.call(codex, "--host", "codex")
        assert own.call() == shown


def test_a_subagents_progress_does_not_restart_a_wait(machine, own):
    use_templates("{{ others.first_waiting.waited }}")
    for permissions, cost, shown in ((1, 0, "30"), (1, 1, "60"), (0, 1, ""), (1, 1, "30")):
        machine.call(sample("opencode", permissions=permissions, subagentCost=cost), "--host", "opencode", after=0)
        assert own.call(after=30) == shown


def test_a_theme_that_asks_only_who_waits_gets_the_same_answer(machine, own, other, processes):
    use_templates("{{ others.waiting }}", "{{ others.first_waiting.dir }}")
    assert own.call() == ""
    Pane(machine, "kimi", host="kimi").call(), other.set_status("busy")
    assert own.call() == "0"
    other.set_status("waiting", waitingFor="permission prompt")
    assert own.call() == "1 billing"
    processes.end(int(other.variables["CLAUDE_PID"]))
    assert own.call() == ""


def test_copilot_and_qwen_are_read_from_their_logs(processes):
    use_templates(LIST, "{{ others.waiting }}")
    copilot, qwen = Copilot(), Qwen()
    qwen.machine = machine = copilot.machine
    machine.variables["COPILOT_LOADER_PID"] = str(processes.start())
    own = Pane(machine, "own", processes.start())
    machine.call(qwen.payload, "--host", "qwen"), machine.call(copilot.payload | {"cwd": "/co"}, "--host", "copilot")
    qwen.prompt(), copilot.event("user.message"), copilot.call("a")
    assert own.call() == "2: co=tool_use work=working 0"
    copilot.event("permission.requested", requestId="r"), qwen.add("assistant", message={"parts": []})
    assert own.call() == "2: co=tool_use work=idle 1"


def test_the_one_that_has_waited_longest_comes_first(machine, own, other, monkeypatch):
    monkeypatch.setattr(system_processes, "caller", lambda _: None)  # or both would be in one process
    for name in ("early", "late"):
        pane = Pane(machine, name, host="antigravity", folder=name)
        pane.call(agent_state="tool_use", tool_confirmation_pending=True, after=10)
    other.call(1)
    assert own.call() == "3: early=tool_use late=tool_use billing=?"


def test_an_idle_call_moves_only_the_times_of_its_files(machine, own, home):
    own.call(1, 20), own.call(2, 21)
    before = snapshot(home / ".local")
    own.call(2, 21, after=10)
    changed = [path for path, (content, _) in snapshot(home / ".local").items() if content != before[path][0]]
    assert [path.name for path in changed] == []


HOST = "import subprocess, sys; subprocess.run(sys.argv[1], shell=True, input=sys.argv[2].encode()); input()"


@pytest.mark.parametrize("starter", ["", pytest.param("env timeout 60 ", marks=needs("timeout"))])
def test_a_host_that_names_no_process_is_found_above_its_shell(machine, starter):
    line = f"{starter}{shell_line([*COMMAND, 'render', '--host', 'kimi'])} && echo"
    words = [sys.executable, "-c", HOST, line, '{"sessionId": "s"}']
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as host:
        eventually(lambda: every_record(machine))
        machine.now += 86400 * 400
        assert len(live_records(machine)) == 1
        host.stdin.write(b"\n")
    assert live_records(machine) == {}


@needs_sh
def test_a_render_typed_by_hand_is_not_taken_for_the_terminals_session(machine):
    payload = shlex.quote('{"session_id": "s"}')
    cli(command=["sh"], stdin=f"echo {payload} | {shell_line([*COMMAND, 'render'])}; exit".encode())
    assert [record["process"] for record in every_record(machine).values()] == [None]


def test_inspect_does_not_count_the_session_whose_payload_it_is_given(processes):
    for name in ("a", "b"):
        render({"session_id": name, "cwd": f"/{name}"}, env={"CLAUDE_PID": str(processes.start())})
    others = json.loads(cli("inspect", "--json", stdin={"session_id": "a"}).stdout)["others"]
    assert (others["count"], [other["id"] for other in others["all"]]) == (1, ["b"])


@pytest.mark.parametrize(
    ("others", "width", "shown"),
    [
        ({"count": 3, "waiting": 0}, 80, ""),
        ({"waiting": 1, "first_waiting": {"label": "pane 3", "waited": 9}}, 80, "▲ pane 3 needs approval"),
        ({"waiting": 3, "first_waiting": {"label": "pane 3", "waited": 610}}, 80, "▲ pane 3 needs approval 10m +2"),
        ({"waiting": 1, "first_waiting": {"label": "pane 3", "waited": 610}}, 18, "▲ pane 3 waits"),
        ({"waiting": 1, "first_waiting": {"label": "pane 3", "waiting_for": "answer"}}, 80, "▲ pane 3 needs an answer"),
        ({"waiting": 1, "first_waiting": {"waited": 0}}, 80, "▲ a session needs approval"),
    ],
)
def test_the_stock_segment(others, width, shown):
    assert draw(row("others"), {"others": others}, width) == shown


@pytest.mark.parametrize(
    ("sessions", "width", "shown"),
    [
        ({"waiting": 1, "working": 2}, 80, "1 waiting, 2 working"),
        ({"waiting": 1, "working": 2}, 12, "1 waiting"),
        ({"waiting": 1, "working": 0}, 80, "1 waiting"),
        ({"working": 2}, 80, "2 working"),
        ({"count": 3, "waiting": 0, "working": 0}, 80, ""),
    ],
)
def test_the_stock_segment_for_all_sessions(sessions, width, shown):
    assert draw(row("sessions"), {"sessions": sessions}, width) == shown
