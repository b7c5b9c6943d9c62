"""Qwen Code's sessions, beyond what the recordings hold."""

from helpers.activity import Qwen


def test_the_runtime_folder_may_start_with_a_tilde():
    session = Qwen("elsewhere")
    session.machine.variables["QWEN_RUNTIME_DIR"] = "~/elsewhere"
    session.prompt()
    assert session.get("session.turns") == 1


def test_a_stopped_reply_is_not_working_for_ever():
    session = Qwen()
    session.start()
    session.prompt()
    assert [session.get("session.state", after=seconds) for seconds in (30, 60)] == ["working", None]
    session.call("a")
    assert session.get("session.state", after=600) == "tool_use"
    session.add("tool_result", toolCallResult={"callId": "a", "status": "cancelled"})
    session.add("system", subtype="slash_command")
    session.add("system", subtype="chat_compression")
    assert session.get("session.state", "tools.failed", "session.compactions") == ("idle", 1, 1)


def test_a_subagent_of_an_earlier_run_is_running_only_once_continued():
    session = Qwen()
    session.prompt()
    meta, about = session.project / "subagents/s/agent-a.meta.json", {"status": "running", "createdAt": session.stamp()}
    session.write(meta, about)
    session.machine.now += 100
    session.start()
    assert session.get("agents.running") == 0
    session.write(meta, about | {"resumeCount": 1, "lastUpdatedAt": session.stamp()})
    assert session.get("agents.running") == 1
