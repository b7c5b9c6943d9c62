"""When git is asked."""

import time

import pytest
from helpers import Repository, parsed, use_templates
from helpers.activity import Claude, Copilot
from helpers.sessions import Pane
from machine import Machine

from statusline_theme import engine
from statusline_theme.sources.vcs import git_status
from statusline_theme.system.environment import Environment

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


def idle_calls(machine, repo, count):
    """What a host with no log is shown at each of its refreshes, 10 seconds apart."""
    payload = {"cwd": str(repo.path), "agent_state": "idle"}
    return [machine.call(payload, "--host", "antigravity", after=10) for _ in range(count)]


def test_idle_sessions_share_their_runs(machine, repo):
    panes = [pane_in(machine, repo, str(number), 1001 + number) for number in range(4)]
    for pane in panes * 30:
        pane.call(after=2.5)
    machine.runs.clear()
    for pane in panes * 30:
        pane.call(after=2.5)
    assert len(machine.runs) == 300 / 20


@pytest.mark.parametrize("calls_before", range(1, 6))
def test_the_users_own_edit_shows_within_thirty_seconds(machine, repo, calls_before):
    machine.git_seconds = 0.01
    idle_calls(machine, repo, calls_before)
    machine.outputs["git"] = DIRTY
    assert idle_calls(machine, repo, 2)[-1] == "True"


def test_one_slow_run_does_not_put_off_the_next(machine, repo):
    idle_calls(machine, repo, 2)
    machine.git_seconds = 3
    idle_calls(machine, repo, 1)
    machine.git_seconds = 0
    machine.outputs["git"] = DIRTY
    assert idle_calls(machine, repo, 3)[-1] == "True"


@pytest.mark.parametrize("git_seconds", [0.05, 0.3, 3])
@pytest.mark.parametrize("calls_before", range(8, 13))
def test_within_a_minute_the_counts_are_new_or_marked_stale(machine, repo, git_seconds, calls_before):
    machine.git_seconds = git_seconds
    idle_calls(machine, repo, calls_before)
    machine.outputs["git"] = DIRTY
    assert idle_calls(machine, repo, 6)[-1] in ("True", "True?", "False?")


def test_a_git_that_is_always_slow_gets_a_hundredth_of_the_time(machine, repo):
    machine.git_seconds = 3
    idle_calls(machine, repo, 5)
    machine.runs.clear()
    idle_calls(machine, repo, 90)
    assert len(machine.runs) == 3


def test_a_git_of_middling_speed_is_not_marked_stale(machine, repo):
    machine.git_seconds = 0.05
    assert set(idle_calls(machine, repo, 30)) == {"False"}


def test_a_host_that_tells_nothing_is_taken_to_be_at_work_for_a_minute(machine, repo):
    for _ in range(13):
        machine.call({"cwd": str(repo.path)}, "--host", "kimi", after=10)
    assert len(machine.runs) == 6 + 3


def started(kind, machine, repo):
    """A session whose line has been drawn once, and whose files have changed since, unknown to its host."""
    session = kind()
    session.machine = machine
    session.payload |= {"cwd": str(repo.path)}
    session.add("system")
    assert shown(session) == "False"
    machine.outputs["git"] = DIRTY
    return session


def shown(session, after=0.5, **more):
    return session.machine.call(session.payload | more, "--host", session.host, after=after)


@pytest.fixture
def claude(machine, repo):
    return started(Claude, machine, repo)


@pytest.fixture
def copilot(machine, repo):
    return started(Copilot, machine, repo)


def test_a_reply_does_not_run_git(claude):
    claude.prompt()
    claude.reply()
    assert shown(claude, cost={"total_cost_usd": 2, "total_api_duration_ms": 900}) == "False"


@pytest.mark.parametrize(
    ("tool", "dirty"),
    [("Read", False), ("Grep", False), ("TaskUpdate", False), ("Edit", True), ("Bash", True), ("mcp__fs__put", True)],
)
def test_only_a_tool_that_can_write_runs_git(claude, tool, dirty):
    claude.call("a", tool)
    assert shown(claude) == "False"
    claude.result("a")
    assert shown(claude) == str(dirty)


def test_a_file_that_was_read_cannot_pass_for_a_call(claude):
    claude.call("a", "Read")
    claude.result("a", content='{"type": "tool_use", "id": "b", "name": "Read"} {"tool_use_id": "c"}')
    assert shown(claude) == "False"


def test_the_hosts_copy_of_a_request_is_passed_over(claude):
    claude.call("a", "Read")
    claude.result("a")
    claude.add("api-request-blob", message=claude.entries()[-1]["message"])
    assert shown(claude) == "False"


def test_a_result_whose_call_was_not_seen_counts_as_a_write(claude):
    claude.result("a")
    assert shown(claude) == "True"


def test_a_line_that_is_half_written_counts_once_it_is_whole(claude):
    with claude.log.open("a") as log:
        log.write('{"tool_use')
    assert shown(claude) == "False"
    with claude.log.open("a") as log:
        log.write('_id": "a"}\n')
    assert shown(claude) == "True"


def test_the_payloads_count_of_lines_tells_while_the_log_has_shown_no_call(claude):
    assert shown(claude, cost={"total_lines_added": 3}) == "True"


@pytest.mark.parametrize(("tool", "dirty"), [("Bash", True), ("WebFetch", False)])
def test_git_runs_sooner_while_a_tool_may_be_writing(claude, tool, dirty):
    claude.call("a", tool)
    assert shown(claude, after=10) == str(dirty)


@pytest.mark.parametrize("log", ["agent-x.jsonl", "workflows/run/agent-x.jsonl"])
@pytest.mark.parametrize(("tool", "dirty"), [("Write", True), ("Read", False)])
def test_a_subagents_edit_counts(claude, log, tool, dirty):
    claude.reply({"type": "tool_use", "id": "a", "name": tool, "input": {}}, log=claude.agents / log)
    claude.result("a", log=claude.agents / log)
    assert shown(claude) == str(dirty)


def test_a_background_commands_edits_count_while_it_runs_and_when_it_ends(claude, machine):
    claude.call("a", run_in_background=True)
    claude.result("a", toolUseResult={"backgroundTaskId": "job"})
    assert shown(claude) == "True"
    machine.outputs["git"] = CLEAN
    assert shown(claude, after=10) == "False"
    machine.outputs["git"] = DIRTY
    claude.notify("job", "completed")
    assert shown(claude) == "True"
    machine.outputs["git"] = CLEAN
    assert shown(claude, after=10) == "True"


def test_a_command_that_the_user_ran_in_the_session_counts(claude):
    claude.prompt("<bash-stdout></bash-stdout>")
    assert shown(claude) == "True"


@pytest.mark.parametrize(("tool", "dirty"), [("view", False), ("sql", False), ("apply_patch", True), ("bash", True)])
def test_copilots_log_tells_too(copilot, tool, dirty):
    copilot.event("tool.execution_start", toolCallId="a", toolName=tool)
    assert shown(copilot) == "False"
    copilot.event("tool.execution_complete", toolCallId="a", success=True)
    assert shown(copilot) == str(dirty)


@pytest.mark.parametrize(("branch", "upstream"), [("main", "main"), ("fix", "team/shared/fix")])
def test_ahead_and_behind_are_right_after_a_push_and_a_fetch(repo, home, branch, upstream):
    def line():
        request = engine.Request(parsed(repo.payload()), live=True, patience=engine.Patience(30))
        return "".join(engine.render(request, Environment()).drawing().plain())

    use_templates("{{ git.ahead }}/{{ git.behind }}")
    repo.git("init", "--bare", remote := home / "remote.git")
    repo.git("remote", "add", "origin", remote)
    repo.git("switch", "-C", branch)
    assert line() == ""
    repo.git("push", "-u", "origin", f"{branch}:{upstream}")
    assert line() == "0/0"
    repo.commit("b.txt", "two")
    assert line() == "1/0"
    time.sleep(0.02)  # A file's time moves in steps of some milliseconds.
    repo.git("push", "origin", f"{branch}:{upstream}")
    assert line() == "0/0"
    repo.git("clone", "--branch", upstream, remote, home / "other")
    other = Repository(home / "other")
    other.commit("c.txt", "three")
    other.git("push")
    repo.git("fetch")
    assert line() == "0/1"


def test_git_diff_runs_again_only_when_a_changed_file_has_been_written(repo, environment, monkeypatch):
    def insertions():
        folder = str(repo.path / ".git")
        return git_status.status(environment, 30, str(repo.path), folder, folder, "lines")["insertions"]

    diffs = []
    lines = git_status._lines
    monkeypatch.setattr(git_status, "_lines", lambda *given: diffs.append(1) or lines(*given))
    (repo.path / "a.txt").write_text("one\ntwo\n")
    assert (insertions(), insertions(), len(diffs)) == (1, 1, 1)
    (repo.path / "a.txt").write_text("one\ntwo\nthree\n")
    assert insertions() == 2
