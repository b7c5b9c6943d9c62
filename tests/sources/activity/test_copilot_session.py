"""Copilot CLI's sessions, beyond what the recordings hold."""

import sqlite3
from contextlib import closing

import pytest
from helpers import snapshot
from helpers.activity import Copilot


@pytest.fixture
def session():
    session = Copilot()
    session.start()
    session.event("user.message")
    return session


def test_the_mode_follows_its_changes(session):
    for sent, mode in [("plan", "plan"), ("interactive", None)]:
        session.event("session.mode_changed", newMode=sent)
        assert session.get("session.mode") == mode


def test_only_typed_prompts_are_turns(session):
    session.event("user.message", source="skill-pdf")
    session.event("user.message", isAutopilotContinuation=True)
    session.event("user.message", agent="a")
    assert session.get("session.turns") == 1


@pytest.mark.parametrize("kind", ["abort", "session.error", "session.task_complete", "session.resume"])
def test_these_end_a_turn(session, kind):
    assert session.get("session.state") == "working"
    session.event(kind)
    assert session.get("session.state") == "idle"


def test_a_turn_that_stops_without_a_reply_is_not_working_for_ever(session):
    session.call("a")
    session.event("tool.execution_complete", toolCallId="a", success=True, shellExecution={"exitCode": 2})
    session.event("assistant.turn_end")
    assert session.get("session.state", "tools.failed") == ("working", 1)
    assert session.get("session.state", after=10) is None


def test_shell_commands_of_the_user_are_neither_work_nor_a_fault(session):
    session.event("assistant.message")
    for number in range(20):
        session.event("tool.user_requested", toolCallId=str(number))
        session.event("tool.execution_complete", toolCallId=str(number), success=True)
    assert session.get("session.state", "tools.total") == ("idle", 0)


def test_an_interrupted_call(session):
    session.call("a")
    session.event("permission.requested", requestId="r")
    session.event("abort")
    assert session.get("tools.running", "tools.failed", "session.needs_approval") == (None, 1, False)


def test_nothing_of_a_killed_host_is_running(session):
    session.call("a")
    session.event("subagent.started", toolCallId="a")
    session.event("permission.requested", requestId="r")
    names = "session.state", "agents.running", "session.needs_approval"
    assert session.get(*names, after=9000) == ("tool_use", 1, True)
    session.start()
    assert session.get(*names) == ("idle", 0, False)


def test_a_subagent_may_need_approval_after_the_turn(session):
    session.event("assistant.message")
    session.event("permission.requested", requestId="hook", resolvedByHook=True)
    assert session.get("session.needs_approval") is False
    session.event("permission.requested", agent="x", requestId="r")
    assert session.get("session.needs_approval") is True


def test_how_a_subagent_ends_and_is_continued(session):
    def status_after(kind, **data):
        session.event(kind, agent="x", **data)
        return session.get("agents.all")[0]["status"]

    assert status_after("subagent.started", toolCallId="a") == "running"
    assert status_after("subagent.failed", toolCallId="a") == "failed"
    assert status_after("assistant.turn_start", parentToolCallId="a") == "running"
    assert status_after("assistant.message", parentToolCallId="a", toolRequests=[{}]) == "running"
    assert status_after("assistant.message", parentToolCallId="a", chunkIndex=0, chunkCount=2) == "running"
    assert status_after("assistant.message", parentToolCallId="a") == "completed"
    assert status_after("subagent.completed", toolCallId="a", cancelled=True) == "killed"


def test_todos_are_read_while_the_host_holds_a_lock(session, home):
    with closing(sqlite3.connect(session.log.with_name("session.db"))) as database:
        database.executescript("CREATE TABLE todos (title, status); INSERT INTO todos VALUES ('a', 'done'), (1, 2)")
        before = snapshot(home)
        database.execute("BEGIN EXCLUSIVE")
        assert session.get("todos.done", "todos.total", live=False) == (1, 1)
    assert snapshot(home) == before


def test_a_view_that_never_ends_gives_no_todos(session):
    endless = (
        "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) title, 1 status, 1 rowid FROM n"
    )
    with closing(sqlite3.connect(session.log.with_name("session.db"))) as database:
        database.execute(f"CREATE VIEW todos AS {endless}")
    assert session.get("todos.total", "session.turns") == (None, 1)


@pytest.mark.parametrize(
    ("result", "failed"),
    [
        ({"toolTelemetry": {"metrics": {"exit_code": 1}}}, 1),
        ({"toolTelemetry": {"metrics": {"exit_code": 0}}, "result": {"content": "<exited with exit code 1>"}}, 0),
        ({"result": {"content": "No such file\n<exited with exit code 127>"}}, 1),
        ({"result": {"content": "<exited with exit code 1>\n<exited with exit code 0>"}}, 0),
    ],
)
def test_the_exit_code_of_older_versions(session, result, failed):
    session.call("a")
    session.event("tool.execution_complete", toolCallId="a", success=True, **result)
    assert session.get("tools.total", "tools.failed") == (1, failed)
