"""A session that waits for the user: for an approval, or for the answer to a question."""

import pytest
from helpers.activity import Claude, Copilot, Qwen, gathered
from machine import Machine

WAIT = ("session.state", "session.needs_approval", "session.waiting_for")


@pytest.mark.parametrize(
    ("status", "reason", "fields"),
    [
        ("waiting", "input needed", ("waiting", True, "answer")),
        ("waiting", "permission prompt", ("working", True, "approval")),
        ("waiting", "sandbox request", ("working", True, "approval")),
        ("waiting", "worker request", ("working", True, "approval")),
        ("waiting", "dialog open", ("idle", False, None)),
        ("shell", None, ("idle", False, None)),
    ],
)
def test_claudes_state_file(status, reason, fields):
    session = Claude()
    session.start()
    session.prompt()
    session.reply()
    session.set_status(status, waitingFor=reason)
    assert session.get(*WAIT) == fields


def test_claudes_question_is_read_from_the_log_unless_the_state_file_knows_better():
    session = Claude()
    session.start()
    session.set_status("busy", sessionId="another")
    session.call("q", "AskUserQuestion")
    assert session.get(*WAIT) == ("waiting", True, "answer")
    session.set_status("waiting", waitingFor="permission prompt")
    assert session.get(*WAIT) == ("waiting", True, "answer")
    session.set_status("busy")
    assert session.get(*WAIT) == ("tool_use", False, None)


def test_copilots_question_and_approval():
    session = Copilot()
    session.event("user.message")
    session.event("tool.execution_start", toolCallId="q", toolName="ask_user")
    assert session.get(*WAIT) == ("waiting", True, "answer")
    session.event("tool.execution_complete", toolCallId="q", success=True)
    assert session.get(*WAIT) == ("working", False, None)
    session.event("permission.requested", requestId="r")
    assert session.get(*WAIT) == ("working", True, "approval")


def test_qwens_question():
    session = Qwen()
    session.prompt()
    session.add("assistant", message={"parts": [{"functionCall": {"id": "q", "name": "ask_user_question"}}]})
    assert session.get(*WAIT, after=600) == ("waiting", True, "answer")
    session.add("tool_result", toolCallResult={"callId": "q", "status": "success"})
    assert session.get(*WAIT) == ("working", None, None)


@pytest.mark.parametrize(("pending", "waiting_for"), [(True, "approval"), (False, None)])
def test_antigravity_says_so_in_its_payload(pending, waiting_for):
    fields = gathered(Machine(), "antigravity", {"tool_confirmation_pending": pending})
    assert fields.get("session.waiting_for") == waiting_for
