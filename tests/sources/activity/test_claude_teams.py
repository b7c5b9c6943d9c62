"""Claude Code's agent teams, with entries and files shaped as version 2.1.358 writes them."""

import json

import pytest
from helpers.activity import Claude

SESSION = "0a1b2c3d-1111-4222-8333-444455556666"
TEAM = "session-0a1b2c3d"


@pytest.fixture
def session():
    session = Claude(SESSION)
    session.start()
    session.prompt(origin={"kind": "human"})
    return session


def spawn(session, in_process=True):
    session.call("spawn", "Agent", name="checker", description="Check it", subagent_type="general-purpose")
    if in_process:
        about = {"agentType": "checker", "name": "checker", "spawnDepth": 0, "taskKind": "in_process_teammate"}
        session.write(session.agents / "agent-a1.meta.json", about)
        assert session.statuses() == ["running"]
    details = {"status": "teammate_spawned", "agentId": "a1", "name": "checker", "team_name": TEAM}
    session.result("spawn", toolUseResult=details | {"is_splitpane": not in_process})
    if in_process:
        session.agent_prompt("a1")


def message(session, body, sender="checker", heading="Another Claude session sent a message:\n"):
    text = body if isinstance(body, str) else json.dumps(body)
    session.prompt(f'{heading}<teammate-message teammate_id="{sender}" color="blue">\n{text}\n</teammate-message>')


def idle_notice(session, reason="available"):
    return {"type": "idle_notification", "from": "checker", "timestamp": session.stamp(), "idleReason": reason}


def send_more_work(session):
    session.call("send", "SendMessage", to="checker")
    session.result("send", toolUseResult={"success": True, "routing": {"target": "@checker"}})


def add_todo(session, folder, subject, number=1, **more):
    session.write(
        session.folder / f"tasks/{folder}/{number}.json", {"subject": subject, "status": "in_progress", **more}
    )


def test_the_teams_todos(session):
    add_todo(session, TEAM, "Step 1")
    add_todo(session, TEAM, "Step 2", 2, status="pending")
    add_todo(session, TEAM, "checker", 3, metadata={"_internal": True})
    assert session.get("todos.total", "todos.current") == (2, "Step 1")


def test_the_teams_todos_outlive_clear(session):
    add_todo(session, "session-99999999", "From before")
    session.write(session.folder / f"tasks/{TEAM}/.session-list", "session-99999999")
    assert session.get("todos.current") == "From before"


def test_a_list_from_before_teams_were_on_stays_in_use(session):
    spawn(session)
    add_todo(session, SESSION, "Own")
    add_todo(session, TEAM, "Stale")
    assert session.get("todos.current") == "Own"


def test_a_team_with_a_name_takes_over_the_todos(session):
    add_todo(session, SESSION, "Own")
    add_todo(session, "api-review", "Shared")
    session.call("t", "TeamCreate")
    session.result("t", toolUseResult={"team_name": "api review"})
    assert session.get("todos.current") == "Shared"


def test_a_teammate_is_one_agent_that_runs_while_it_has_work(session):
    spawn(session)
    session.agent_reply("a1", stop="tool_use")
    (task,) = session.get("agents.all")
    assert (task["name"], task["label"], task["status"], task["tokens"]) == ("checker", "Check it", "running", 111)
    session.agent_reply("a1")
    assert session.statuses() == ["completed"]  # the lead is told only once its own turn is over
    message(session, idle_notice(session))
    assert session.get("agents.running", after=600) == 0
    session.agent_prompt("a1", "More, from another teammate")
    assert [(task["status"], task["duration"]) for task in session.get("agents.all", after=5)] == [("running", 5)]
    session.agent_prompt("a1", "[Request interrupted by user]")
    assert session.statuses() == ["killed"]


def test_a_teammate_that_takes_up_a_waiting_message_at_once(session):
    spawn(session)
    session.agent_reply("a1")
    notice = idle_notice(session)
    session.machine.now -= 1
    session.agent_prompt("a1")
    message(session, notice)
    assert session.statuses() == ["running"]


def test_a_teammate_whose_log_gives_no_stop_reason_ends_by_its_notice(session):
    spawn(session)
    session.agent_reply("a1", stop=None)
    message(session, idle_notice(session))
    assert session.statuses() == ["completed"]


def test_a_teammate_that_fails(session):
    spawn(session)
    session.agent_reply("a1", isApiErrorMessage=True)
    assert session.statuses() == ["failed"]


@pytest.mark.parametrize("heading", ["", "Another Claude session sent a message:\n"])
def test_a_teammates_message_is_no_turn_and_no_end(session, heading):
    spawn(session)
    message(session, "I am half way", heading=heading)
    assert session.get("session.turns", "agents.running") == (1, 1)


def test_a_teammate_in_a_pane_of_its_own_goes_by_the_main_log(session):
    spawn(session, in_process=False)
    assert session.statuses() == ["running"]
    late = idle_notice(session)
    message(session, idle_notice(session, "failed"))
    assert (session.statuses(), session.get("session.output_tokens")) == (["failed"], 10)
    send_more_work(session)
    message(session, late)
    assert session.statuses() == ["running"]
    message(session, {"type": "teammate_terminated", "message": "checker has shut down."}, sender="system")
    assert session.statuses() == ["completed"]
    send_more_work(session)
    stopped = {"task_id": "t1", "task_type": "in_process_teammate", "command": "Check it"}
    session.result("stop", toolUseResult=stopped | {"message": "Successfully stopped task: t1 (Check it)"})
    assert session.statuses() == ["killed"]
