"""When git is asked."""

import os

import pytest
from helpers import use_templates, write
from helpers.activity import Copilot
from helpers.sessions import Pane
from machine import Machine

CLEAN, DIRTY = "# branch.oid 1\0", "# branch.oid 1\0? new\0"


class TimedMachine(Machine):
    git_seconds = 0

    def run(self, command, seconds, **options):
        self.now += self.git_seconds
        return super().run(command, seconds, **options)


@pytest.fixture
def machine():
    use_templates("{{ git.dirty }}{{ '?' if git.stale }}")
    machine = TimedMachine()
    machine.outputs["git"] = CLEAN
    return machine


def pane_in(machine, repo, *arguments, **options):
    pane = Pane(machine, *arguments, **options)
    pane.more = {"cwd": str(repo.path), "transcript_path": str(repo.path.parent / "log.jsonl")}
    return pane


def test_idle_sessions_share_one_run_in_thirty_seconds(machine, repo):
    panes = [pane_in(machine, repo, str(number), 1001 + number) for number in range(4)]
    for pane in panes:
        pane.call()
    machine.runs.clear()
    for pane in panes * 30:
        pane.call(after=2.5)
    assert len(machine.runs) == 10


def test_a_slow_git_gets_a_two_hundredth_of_the_time(machine, repo):
    machine.git_seconds, payload = 0.5, {"cwd": str(repo.path)}
    machine.call(payload), machine.runs.clear()
    assert {machine.call(payload, after=10) for _ in range(45)} == {"False"}
    assert len(machine.runs) == 4


@pytest.mark.parametrize(("git_seconds", "shown"), [(0.002, ["True", "True"]), (0.03, ["False", "True"])])
def test_a_refresh_waits_only_for_a_quick_git(machine, repo, git_seconds, shown):
    machine.git_seconds, payload = git_seconds, {"cwd": str(repo.path)}
    machine.call(payload)
    machine.outputs["git"] = DIRTY
    assert [machine.call(payload, after=after) for after in (40, 10)] == shown


def test_a_tool_that_has_ended_shows_though_the_payload_is_the_same(machine, repo):
    pane = pane_in(machine, repo, "s", 1001)
    pane.call()
    machine.outputs["git"] = DIRTY
    assert pane.call() == "False"
    os.utime(write(pane.more["transcript_path"], "{}\n"), (machine.now + 1, machine.now + 1))
    assert pane.call(after=2) == "True"


def test_so_does_one_that_is_still_running(machine, repo):
    pane = pane_in(machine, repo, "s", 1001)
    pane.call(), pane.set_status("busy"), pane.call(after=600)
    machine.outputs["git"] = DIRTY
    assert pane.call(after=10) == "True"


def test_without_claudes_state_file_its_log_tells(machine, repo):
    pane = pane_in(machine, repo, "s", 1001)
    os.utime(write(pane.more["transcript_path"], '{"type":"tool_result"}\n{"type":"tool_use"}\n'), (1, 1))
    pane.call()
    machine.outputs["git"] = DIRTY
    assert pane.call(after=10) == "True"


def test_on_copilot_the_log_tells_that_a_tool_is_running(machine, repo):
    session = Copilot()
    session.machine, payload = machine, session.payload | {"cwd": str(repo.path)}
    session.call("a")
    shown = []
    for output in (CLEAN, DIRTY, DIRTY, CLEAN):
        machine.outputs["git"] = output
        shown.append(machine.call(payload, "--host", "copilot", after=10))
        if len(shown) == 2:
            session.event("assistant.turn_end")
    assert shown == ["False", "True", "True", "True"]


def test_a_host_that_tells_nothing_is_taken_to_be_at_work_for_a_minute(machine, repo):
    for _ in range(13):
        machine.call({"cwd": str(repo.path)}, "--host", "kimi", after=10)
    assert len(machine.runs) == 6 + 2
