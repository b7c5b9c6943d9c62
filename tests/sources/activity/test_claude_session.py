"""Claude Code's sessions, beyond what the recordings hold."""

import pytest
from helpers.activity import Claude

HUMAN = {"kind": "human"}


@pytest.fixture
def session():
    return Claude()


def test_the_older_format(session):
    session.prompt()
    session.call("t", "TodoWrite", todos=[{"content": "Test", "activeForm": "Testing", "status": "in_progress"}])
    session.result("t")
    session.call("a", "Task", subagent_type="Explore", description="Map it")
    for reply_id, output in [("x", 1), ("y", 7), ("x", 5)]:
        session.reply(reply_id=reply_id, output=output, isSidechain=True)
    session.prompt("A subagent's prompt", isSidechain=True)
    session.write(session.agents / "agent-1.meta.json", {"agentType": "Explore"})
    assert session.get("todos.current", "session.turns", "session.output_tokens") == ("Testing", 1, 32)
    assert [(task["name"], task["label"], task["status"]) for task in session.get("agents.all")] == [
        ("Explore", "Map it", "running")
    ]
    assert "took" not in session.get("agents.all")[0]
    session.machine.now += 40
    session.result("a")
    assert session.get("agents.running", "tools.total") == (0, 2)
    assert session.get("agents.all", after=100)[0]["took"] == 45


def test_the_mcp_servers_in_use(session):
    session.prompt()
    for number, name in enumerate(["mcp__docs__search", "Read", "mcp__ci__logs", "mcp__ci__logs", "mcp__docs__open"]):
        session.call(str(number), name)
        session.result(str(number))
    assert session.get("tools.servers") == ["ci", "docs"]


def test_a_reply_that_may_be_the_last_leaves_the_state_unknown(session):
    session.prompt()
    session.reply(stop=None)
    assert [session.get("session.state", after=seconds) for seconds in (0, 10)] == ["working", None]


def test_commands_and_compactions_are_no_turns(session):
    session.prompt()
    session.reply()
    session.add("system", subtype="compact_boundary")
    session.prompt("This session is being continued", isCompactSummary=True)
    session.prompt("A caveat", isMeta=True)
    for tag in ("command-name", "local-command-stdout", "bash-input", "bash-stdout"):
        session.prompt(f"<{tag}>x</{tag}>")
    names = "session.state", "session.turns", "session.compactions", "session.output_tokens"
    assert session.get(*names) == ("idle", 1, 1, 10)


def test_a_prompt_sent_during_a_turn_counts(session):
    session.prompt(origin=HUMAN)
    session.add("attachment", attachment={"type": "queued_command", "prompt": "Also", "origin": HUMAN})
    session.add("attachment", attachment={"type": "queued_command", "prompt": "<task-notification>"})
    assert session.get("session.turns") == 2


def test_the_mode_is_absent_since_the_log_lags_behind_the_keyboard(session):
    session.prompt(permissionMode="plan")
    assert session.get("session.turns", "session.mode") == (1, None)


def test_what_is_running_counts_whole_seconds(session):
    session.call("a", "Task")
    assert [running[0]["duration"] for running in session.get("tools.running", "agents.all", after=2.7)] == [2, 2]


def test_an_interrupted_call(session):
    session.prompt()
    session.call("a")
    assert session.get("session.state", "tools.total") == ("tool_use", 0)
    session.result("a", failed=True, toolCallEnded="stopped_during_run")
    assert session.get("session.state", "tools.running", "tools.failed") == ("idle", None, 1)


def test_nothing_of_a_killed_host_is_running(session):
    session.start("busy")
    session.prompt()
    session.launch("a")
    session.call("b")
    assert session.get("session.state", "agents.running", after=9000) == ("tool_use", 1)
    session.start("busy")
    assert session.get("session.state", "agents.running", "tools.running") == ("working", 0, None)


def test_without_a_state_file_of_its_own_nothing_runs_for_ever(session):
    session.start("busy")
    session.set_status("busy", sessionId="another")
    session.prompt()
    session.call("a", "Task")
    assert session.get("session.state", "agents.running", after=9000) == ("idle", 0)


def test_a_subagent_that_is_continued(session):
    session.launch("a")
    session.meta("a", finished=True)
    session.notify("a", "completed")
    assert session.get("agents.running") == 0
    session.meta("a")
    session.result("send", toolUseResult={"resumedAgentId": "a"})
    session.notify("a", "completed", operation="remove")
    assert session.get("agents.running") == 1
    session.notify("a", "killed", call_id="send")
    assert [task["status"] for task in session.get("agents.all")] == ["killed"]
    session.machine.now += 30
    session.meta("a")  # by the user, which leaves nothing in the main log
    assert session.get("agents.running") == 1


def test_hundreds_of_subagents(session):
    session.start()
    session.launch("stopped")
    session.notify("stopped", "killed")
    session.launch("slow")
    for name in map(str, range(120)):
        session.launch(name)
        session.agent_reply(name)
        session.meta(name, finished=True)
        session.notify(name, "completed")
    assert session.get("agents.running", "session.output_tokens") == (1, 2420)
    assert [task["id"] for task in session.get("agents.all") if task["status"] == "running"] == ["call-slow"]


def test_a_running_subagent_has_the_tokens_of_its_last_reply(session):
    session.launch("a")
    session.agent_reply("a", output=5)
    session.agent_reply("a", output=9)
    assert session.get("agents.all", reads={"agents.all"})[0]["tokens"] == 110


def test_a_fork_has_no_totals_where_it_lacks_a_part(session):
    session.launch("a")
    session.notify("a", "completed")
    fork, compacted = Claude("fork"), Claude("compacted")
    fork.log.write_bytes(session.log.read_bytes())
    compacted.add("system", subtype="compact_boundary")
    compacted.reply()
    assert [each.get("session.output_tokens") for each in (session, fork, compacted)] == [10, None, None]


@pytest.mark.parametrize("has_state_file", [True, False])
def test_speed_after_a_crash_counts_only_this_run(session, has_state_file):
    def speed(api_seconds, seconds):
        session.payload["cost"] = {"total_api_duration_ms": api_seconds * 1000, "total_duration_ms": seconds * 1000}
        return session.get("session.speed")

    start = session.start if has_state_file else lambda: None
    start()
    session.prompt()
    session.reply(output=50_000)
    assert speed(1000, 1200) == 50
    session.machine.now += 5000
    start()
    assert speed(2, 3) is None
    session.reply(output=600)
    assert speed(12, 20) == 60


def test_a_shared_list_of_todos(session):
    session.machine.variables["CLAUDE_CODE_TASK_LIST_ID"] = "my team/list.1"
    for number in (10, 2):
        session.write(session.folder / f"tasks/my-team-list-1/{number}.json", {"subject": f"No. {number}"})
    assert [todo["text"] for todo in session.get("todos.all")] == ["No. 2", "No. 10"]


def test_too_many_todos_give_no_partial_total(session):
    for count, total in [(200, 200), (300, None)]:
        session.call("t", "TodoWrite", todos=[{"content": "x"}] * count)
        assert session.get("todos.total") == total


def test_a_result_that_is_logged_before_its_call(session):
    session.prompt()
    session.result("a", failed=True)
    session.call("a", "Edit", file_path="a.py")
    assert session.get("tools.total", "tools.failed", "tools.running", "session.state") == (1, 1, None, "working")


def test_a_launch_that_is_logged_before_its_call(session):
    session.result("call", toolUseResult={"status": "async_launched", "agentId": "a"})
    session.call("call", "Agent")
    session.reply()
    assert session.statuses() == ["running"]
    session.notify("a", "completed", call_id="another")
    assert session.statuses() == ["completed"]


def test_an_advisors_tokens_count_in_the_totals_but_not_in_the_context(session):
    own = {"type": "message", "input_tokens": 500, "output_tokens": 50}
    advice = {"type": "advisor_message", "input_tokens": 4000, "cache_read_input_tokens": 1000, "output_tokens": 700}
    usage = {"input_tokens": 1000, "cache_read_input_tokens": 0, "output_tokens": 100, "iterations": [own, advice, own]}
    for _ in range(2):
        session.reply(reply_id="m", usage=usage)
    assert session.get("session.input_tokens", "session.output_tokens", "session.cached_tokens") == (6000, 800, 1000)
    session.launch("a")
    session.agent_reply("a", usage=usage, stop="tool_use")
    assert session.get("agents.all")[0]["tokens"] == 550


def test_a_subagent_whose_call_fails_is_failed(session):
    session.call("a", "Task")
    session.result("a", failed=True)
    assert session.statuses() == ["failed"]


def test_a_subagent_that_fails_in_the_background_is_failed_though_its_file_says_finished(session):
    session.launch("a")
    session.meta("a", finished=True)
    session.notify("a", "failed")
    assert session.statuses() == ["failed"]


def test_a_subagents_own_subagent_ends_as_its_log_says(session):
    session.prompt()
    for name in ("broken", "stopped"):
        session.meta(name)
        session.agent_prompt(name)
    session.agent_reply("broken", isApiErrorMessage=True)
    session.agent_prompt("stopped", "[Request interrupted by user]")
    session.meta("broken", finished=True)
    assert [(task["status"], task["took"]) for task in session.get("agents.all")] == [("failed", 2), ("killed", 2)]


def test_a_subagent_that_the_user_continues_ends_again(session):
    session.launch("a")
    session.agent_prompt("a")
    session.agent_prompt("a", "[Request interrupted by user]")
    session.notify("a", "killed")
    session.machine.now += 30
    session.meta("a")
    assert session.statuses() == ["running"]
    session.agent_prompt("a")
    session.agent_reply("a")
    session.meta("a", finished=True)
    session.notify("a", "completed")
    assert [(task["status"], task["took"]) for task in session.get("agents.all")] == [("completed", 1)]


def test_a_fork_names_no_model_of_its_own(session):
    session.launch("a")
    session.meta("a", model="inherit")
    assert "model" not in session.get("agents.all")[0]
