"""What is logged twice counts once, and what only looks alike counts twice."""

import marshal

import pytest
from helpers.activity import Claude, Copilot, Qwen

from statusline_theme.sources.activity.seen import check_repeat, new_seen

COUNTS = ("session.turns", "session.compactions", "tools.total", "session.input_tokens", "session.output_tokens")


@pytest.fixture
def session():
    session = Claude()
    session.prompt()
    return session


def work(session, calls):
    for number in range(calls):
        session.call(f"c{number}")
        session.result(f"c{number}")
    session.reply()


def test_history_that_is_written_again(session):
    work(session, 20)
    session.add("system", subtype="compact_boundary")
    history = session.entries()
    assert session.get(*COUNTS) == (1, 1, 20, 2121, 210)
    session.prompt()
    session.call("now", command="make")
    session.copy(history, gitBranch="other", parentUuid="other")
    assert session.get(*COUNTS) == (2, 1, 20, 2222, 220)
    assert [call["target"] for call in session.get("tools.running")] == ["make"]


def test_a_copy_whose_figures_are_zeroed(session):
    session.reply()
    reply = session.entries()[-1]
    session.copy([reply], message=reply["message"] | {"usage": {"input_tokens": 0, "output_tokens": 0}})
    assert session.get("session.output_tokens") == 10


def test_a_copy_that_brings_the_final_figures(session):
    session.reply(output=1, stop=None)
    reply = session.entries()[-1]
    session.copy([reply], message=reply["message"] | {"usage": reply["message"]["usage"] | {"output_tokens": 70}})
    assert session.get("session.input_tokens", "session.output_tokens") == (101, 70)


def test_a_reply_that_is_copied_under_a_new_uuid(session):
    work(session, 20)
    session.copy(session.entries()[1:2], uuid="new")
    assert session.get("session.output_tokens", "session.state") == (210, "idle")


def test_blocks_logged_in_the_same_instant_are_no_copies(session):
    for call_id in "ab":
        call = {"type": "tool_use", "id": call_id, "name": "Read"}
        session.reply(call, reply_id="m", stop="tool_use", timestamp="2026-12-31T14:00:05.000Z")
    assert len(session.get("tools.running")) == 2


def test_a_side_log_that_begins_with_the_conversation(session):
    work(session, 3)
    session.copy(session.entries(), session.agents / "agent-aside.jsonl", isSidechain=True, requestId="another")
    session.agent_prompt("aside")
    session.agent_reply("aside", output=7)
    assert session.get("session.output_tokens") == 47


def test_a_forks_log_repeats_its_parents_reply(session):
    session.call("call-a", "Agent", subagent_type="fork")
    session.copy(session.entries()[-1:], session.agents / "agent-a.jsonl", isSidechain=True, uuid="new")
    session.agent_reply("a", output=7)
    assert session.get("session.output_tokens") == 17


def test_a_fork_of_a_subagent(session):
    session.reply()
    session.agent_reply("parent", output=100, reply_id="theirs")
    session.add("fork-context-ref", log=session.agents / "agent-fork.jsonl")
    session.agent_reply("fork", output=100, reply_id="theirs")
    session.agent_prompt("fork")
    session.agent_reply("fork", output=7)
    assert session.get("session.output_tokens") == 117


def test_a_subagents_log_that_repeats_itself(session):
    session.reply()
    for _ in range(3):
        session.agent_reply("a")
    log = session.agents / "agent-a.jsonl"
    log.write_bytes(log.read_bytes() * 2)
    assert session.get("session.output_tokens") == 40


@pytest.mark.parametrize("request_id", [None, "same"])
@pytest.mark.parametrize("stop", ["tool_use", None])
def test_a_proxy_that_gives_every_reply_one_id(session, request_id, stop):
    for number in range(3):
        same = {"reply_id": "proxy", "requestId": request_id, "usage": {"input_tokens": number}}
        session.reply(stop=None, output=1, **same)
        session.reply({"type": "tool_use", "id": "call_0", "name": "Read"}, stop=stop, output=50, **same)
        session.result("call_0")
    session.agent_reply("a", reply_id="proxy")
    assert session.get("session.input_tokens", "session.output_tokens", "tools.total") == (404, 160, 3)


@pytest.mark.parametrize("key", ["requestId", "requestRef"])
def test_replies_with_one_id_and_the_same_figures_differ_by_request_or_turn(session, key):
    for request in "ab":
        session.reply(reply_id="proxy", **{key: request})
    session.prompt()
    session.reply(reply_id="proxy")
    assert session.get("session.output_tokens") == 30


def test_a_proxy_that_counts_no_input(session):
    for output in (5, 7):
        session.reply(reply_id="proxy", output=output, usage={"input_tokens": 0, "cache_read_input_tokens": 0})
    assert session.get("session.output_tokens") == 12


def test_a_proxy_that_corrects_the_input_at_the_end_of_a_reply(session):
    session.reply(reply_id="m", stop=None, output=1, usage={"input_tokens": 800})
    session.reply(reply_id="m", usage={"input_tokens": 900})
    assert session.get("session.input_tokens", "session.output_tokens") == (1000, 10)


def test_a_notice_that_is_repeated_does_not_move_the_end(session):
    session.launch("a")
    text = session.notify("a", "failed")
    session.machine.now += 600
    session.prompt(text)
    session.notify("a", "completed", usage="later")
    assert [(task["status"], task["took"]) for task in session.get("agents.all")] == [("failed", 2)]


def test_a_notice_that_is_delivered_late_does_not_end_the_next_stretch(session):
    session.launch("a")
    text = session.notify("a", "completed")
    session.result("send", toolUseResult={"resumedAgentId": "a"})
    session.prompt(text)
    assert session.statuses() == ["running"]


def test_copilots_events_that_are_written_again():
    session = Copilot()
    session.event("user.message")
    session.call("a")
    session.event("tool.execution_complete", toolCallId="a", success=True)
    session.copy(session.entries())
    assert session.get("session.turns", "tools.total") == (1, 1)


def test_qwens_entries_that_are_written_again():
    session = Qwen()
    session.prompt()
    session.copy(session.entries())
    assert session.get("session.turns") == 1


def repeats(seen, times, name="entry"):
    return [check_repeat(seen, [(name, number)], time, most_keys=64) for number, time in enumerate(times)]


def test_copies_are_told_long_after_they_were_forgotten():
    seen = new_seen()
    times = [1000 + number // 3 for number in range(5000)]
    assert not any(repeats(seen, times))
    assert all(repeats(seen, times))
    assert len(marshal.dumps(seen)) < 700


@pytest.mark.parametrize(
    "times",
    [[1000] * 500, [*range(1000, 1500), *range(1490, 2000)], [*range(1000, 1031), 9999, *range(1031, 1500)]],
    ids=["stands still", "is set back", "jumps once"],
)
def test_new_entries_count_whatever_the_clock_does(times):
    assert not any(repeats(new_seen(), times))
