"""The ready alerts sound once for each event, on each kind of host, and say whose event it is."""

import json
import pickle
import time
from datetime import UTC, datetime

import pytest
from helpers import config, sample, write
from helpers.sessions import Pane
from machine import Machine

from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.serve import alerts
from statusline_theme.serve.call import answer_call
from statusline_theme.sources.activity import logs

APPROVAL = {"waitingFor": "permission prompt"}


class Pager(Machine):
    """It keeps the message of each alert. Its calls are a resident's, so that nothing is left to sleep."""

    def __init__(self, *tables):
        super().__init__()
        self.messages = []
        config({"alert": [table | {"run": ["pager"]} for table in tables]})

    def run(self, command, seconds, variables=None, **options):
        if command == ["pager"]:
            self.messages.append(variables["STATUSLINE_MESSAGE"])
        return super().run(command, seconds, **options)

    def call(self, payload, *flags, after=1, route="pipe"):
        self.now += after
        return answer_call([*flags], json.dumps(payload).encode(), self, route)


def ready(name):
    return Pager(READY_ALERTS[name].table)


def claude(pager, processes, name="s", **variables):
    pane = Pane(pager, name, processes.start(), **variables)
    pane.more["transcript_path"] = f"{pager.home}/{name}.jsonl"
    change(pane, "idle")
    pane.call()
    return pane


def change(pane, status, **more):
    pane.set_status(status, statusUpdatedAt=pane.machine.now * 1000, **more)


@pytest.mark.parametrize(
    ("name", "pane", "reason", "message"),
    [
        ("refund bug", "%3", "permission prompt", "refund bug (pane 3) needs approval"),
        (None, "%3", "input needed", "orbit (pane 3) needs an answer"),
        (None, "", "permission prompt", "orbit needs approval"),
        ("-a\x1b]0;\a\n$(b) {{ c }} \ud800", "", "permission prompt", None),
    ],
)
def test_one_of_three_sessions_waits(processes, name, pane, reason, message):
    pager = ready("waiting")
    panes = [claude(pager, processes, "a"), claude(pager, processes, "b"), claude(pager, processes, TMUX_PANE=pane)]
    panes[2].more["session_name"] = name
    change(panes[2], "waiting", waitingFor=reason)
    for each in panes * 3:
        each.call()
    (sent,) = pager.messages
    assert sent == message or (sent.isprintable() and "$(b) {{ c }}" in sent)


def test_a_wait_is_named_without_reading_the_transcript(processes, monkeypatch):
    monkeypatch.setattr(logs, "summaries", lambda *_: pytest.fail("the transcript was read"))
    pager = ready("waiting")
    pane = claude(pager, processes)
    change(pane, "waiting", waitingFor="input needed")
    pane.call(after=2)
    assert pager.messages == ["orbit needs an answer"]


@pytest.mark.parametrize("when", ["others.waiting > 0", "sessions.waiting > 0", "others.first_waiting"])
def test_an_alert_on_the_others_sounds_once_for_each_wait_that_lasts(processes, when):
    pager = Pager({"when": when})
    panes = [claude(pager, processes, name) for name in "abcd"]

    def all_call(seconds):
        for pane in panes * 2:
            pane.call(after=seconds / 8)

    for count, (pane, seconds) in enumerate([(panes[0], 1.9), (panes[0], 80), (panes[1], 8), (panes[0], 8)]):
        change(pane, "waiting", **APPROVAL)
        all_call(seconds)
        change(pane, "busy")
        all_call(8)
        assert len(pager.messages) == count


def test_it_sounds_again_when_the_session_that_saw_the_last_wait_has_ended(processes):
    pager = Pager({"when": "others.waiting > 0"})
    asking, witness, third = (claude(pager, processes, name) for name in "abc")
    change(asking, "waiting", **APPROVAL)
    witness.call(after=3)
    processes.end(int(witness.variables["CLAUDE_PID"]))
    asking.call(), third.call()
    assert len(pager.messages) == 1
    change(asking, "busy"), third.call()
    change(asking, "waiting", **APPROVAL), third.call(after=3)
    assert len(pager.messages) == 2


def opencode(**more):
    return sample("opencode") | {"permissions": 0, "questions": 0, "status": "busy"} | more


def test_a_wait_in_a_payload_counts_from_when_it_was_first_sent():
    pager = ready("waiting")
    assert pager.call(opencode(permissions=1), "--host=opencode").alerts_due_in == 2
    pager.call(opencode(), "--host=opencode", after=1.9)
    pager.call(opencode(questions=1), "--host=opencode")
    assert pager.call(opencode(questions=1), "--host=opencode", after=1.5).alerts_due_in == 0.5
    assert pager.messages == []
    for cost in (1, 2, 3):
        pager.call(opencode(questions=1, subagentCost=cost), "--host=opencode", after=0.5)
    (message,) = pager.messages
    assert message.endswith("needs an answer")


@pytest.mark.parametrize("is_answered", [False, True])
def test_without_a_resident_a_background_process_waits_out_the_two_seconds(monkeypatch, is_answered):
    pager = ready("waiting")

    def sleep(seconds):
        if is_answered:
            pager.call({"session_id": "s", "tool_confirmation_pending": False}, "--host=antigravity", after=0)
        pager.now += seconds

    monkeypatch.setattr(alerts, "time", type("Clock", (), {"sleep": sleep}))
    pager.call(
        {"session_id": "s", "cwd": "/a", "tool_confirmation_pending": True}, "--host=antigravity", route="one-off"
    )
    assert pager.messages == ["a needs approval"] * (not is_answered)


def test_copilots_wait_is_read_from_its_log(home):
    pager = ready("waiting")
    payload = {"session_id": "s", "cwd": "/orbit", "transcript_path": str(home / "s")}
    events = []

    def log(kind, **data):
        events.append({"type": kind, "timestamp": datetime.fromtimestamp(pager.now, UTC).isoformat(), "data": data})
        write(home / "s/events.jsonl", "".join(json.dumps(event) + "\n" for event in events))

    log("user.message")
    for request in "12":
        log("permission.requested", requestId=request)
        pager.call(payload, "--host=copilot", after=1.9)
        assert len(pager.messages) == int(request) - 1
        pager.call(payload, "--host=copilot", after=1.2)
        log("permission.completed", requestId=request)
    assert pager.messages == ["orbit needs approval"] * 2


@pytest.mark.parametrize(
    ("phases", "messages"),
    [
        ([("busy", 61)], ["orbit has finished, after 1m"]),
        ([("busy", 59)], []),
        ([("busy", 20), ("waiting", 600), ("busy", 20)], []),
        ([("busy", 40), ("waiting", 600), ("busy", 80)], ["orbit has finished, after 2m"]),
        ([("busy", 40), ("idle", 5), ("busy", 40)], []),
        ([("busy", 180), ("idle", 5), ("busy", 180)], ["orbit has finished, after 3m"] * 2),
    ],
)
def test_finished_counts_only_the_work_of_one_turn(processes, phases, messages):
    pager = ready("finished")
    pane = claude(pager, processes)
    for status, seconds in [*phases, ("idle", 100), ("idle", 100)]:
        change(pane, status, **APPROVAL)
        pane.call(after=seconds)
    assert pager.messages == messages


@pytest.mark.parametrize(("name", "status"), [("finished", "idle"), ("waiting", "waiting")])
@pytest.mark.parametrize("hidden_by", ["a menu", "a half-written file"])
def test_a_state_that_is_hidden_for_a_moment_does_not_sound_again(processes, name, status, hidden_by):
    pager = ready(name)
    pane = claude(pager, processes)
    change(pane, "busy"), pane.call(after=90)
    began = pager.now * 1000
    for _ in range(3):
        pane.set_status(status, statusUpdatedAt=began, **APPROVAL), pane.call(after=3)
        state_file = pane.set_status("waiting", waitingFor="dialog open")
        if hidden_by == "a half-written file":
            write(state_file, "")
        pane.call()
    assert len(pager.messages) == 1


@pytest.mark.parametrize(("closed_for", "count"), [(0, 1), (3600, 0)])
def test_codex_tells_of_a_finished_turn_unless_it_was_closed_during_it(closed_for, count):
    pager = ready("finished")
    snapshot = sample("codex")
    for state in ["ready", *["working", "thinking"] * 10, "ready", "ready"]:
        snapshot["thread"]["agent"]["state"] = state
        pager.call(snapshot, "--host=codex", after=10 + closed_for * (state == "ready"))
    assert len(pager.messages) == count


def test_context_and_quota():
    pager = Pager(READY_ALERTS["context"].table, READY_ALERTS["quota"].table)
    one, two = Pane(pager, "a", 1001), Pane(pager, "b", 1002, folder="docs")
    for turn, percent in enumerate((79, 85, 91, 95)):
        one.call(turn, percent, context_window={"used_percentage": percent}), two.call(turn, percent)
    assert pager.messages == ["orbit has used 85% of its context", "91% of the 5h quota is used; it resets in 2h29m"]


@pytest.mark.parametrize("message", ["{{ session.name }}", "{{ 'x' * 10 ** 9 }}"])
def test_the_condition_stands_in_for_a_message_that_cannot_be_made(message):
    pager = Pager({"when": "cost.usd > 1", "message": message})
    Pane(pager).call(2)
    assert pager.messages == ["cost.usd > 1"]


def test_a_messages_sources_are_asked_only_when_it_sounds_and_do_not_change_its_scope():
    pager = Pager({"when": "today.usd > 1", "message": "{{ session.label }} {{ today.usd }}"})
    panes = [Pane(pager, "a", 1001), Pane(pager, "b", 1002)]
    assert panes[0].call(0).line.fields.get("session.label") is None
    panes[0].call(2), panes[1].call(0)
    assert pager.messages == ["orbit 2"]


def test_a_result_can_be_sent_to_a_background_process_on_windows(environment):
    config({"alert": [READY_ALERTS["context"].table]})
    payload = sample("claude", session_name="parser")
    line = answer_call([f"--now={time.time()}"], json.dumps(payload).encode(), environment, "python").line
    copy = pickle.loads(pickle.dumps(line))
    assert copy.message_of(copy.settings.config["alerts"][0]).startswith("parser has used")
