"""Claude Code's workflows, with entries and files shaped as version 2.1.358 writes them."""

import pytest
from helpers.activity import Claude


class Workflow(Claude):
    def launch_run(self, task_id="w1"):
        self.call(f"call-{task_id}", "Workflow")
        self.result(f"call-{task_id}", toolUseResult={"status": "async_launched", "taskId": task_id, "runId": "wf_1"})

    def in_run(self, name):
        return self.agents / "workflows/wf_1" / name

    def journal(self, kind, name):
        self.add(kind, log=self.in_run("journal.jsonl"), agentId=name)

    def member(self, name):
        about = {"agentType": "workflow-subagent", "description": f"job {name}", "spawnDepth": 1, "inWorkflowRun": True}
        self.journal("started", name)
        self.write(self.in_run(f"agent-{name}.meta.json"), about)
        self.reply(output=400, stop="tool_use", log=self.in_run(f"agent-{name}.jsonl"), isSidechain=True)


@pytest.fixture
def session():
    session = Workflow()
    session.start("busy")
    session.prompt()
    session.launch_run()
    session.member("a")
    session.member("b")
    return session


def test_its_agents_and_their_tokens_count(session):
    assert session.get("agents.running", "session.input_tokens", "session.output_tokens") == (2, 303, 810)
    assert [(task["label"], task["tokens"]) for task in session.get("agents.all")] == [("job a", 501), ("job b", 501)]


def test_the_journal_says_how_each_ended(session):
    session.journal("result", "a")
    assert session.statuses() == ["completed", "running"]
    session.journal("failed", "b")
    assert session.statuses() == ["completed", "failed"]


def stop_by_tool(session):
    session.result("stop", toolUseResult={"message": "Successfully stopped task: w1 (Two chores)", "task_id": "w1"})


def stop_by_notice(session):
    session.notify("w1", "failed")


def stop_by_hand(session):
    session.write(session.agents.parent / "workflows/wf_1.json", {"status": "killed"})


@pytest.mark.parametrize("stop", [stop_by_tool, stop_by_notice, stop_by_hand])
def test_a_run_that_is_stopped_and_resumed(session, stop):
    session.journal("result", "a")
    stop(session)
    assert session.statuses() == ["completed", "killed"]
    session.launch_run("w2")
    session.member("c")
    assert session.statuses() == ["completed", "killed", "running"]


def test_a_fork_has_no_totals_without_the_workflows_logs(session):
    session.notify("w1", "completed")
    fork = Claude("fork")
    fork.log.write_bytes(session.log.read_bytes())
    assert [each.get("session.output_tokens") for each in (session, fork)] == [810, None]
