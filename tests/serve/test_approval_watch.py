"""An alert on a wait for approval sounds while Claude Code is silent."""

import json
import sys
import time

import pytest
from helpers import config, eventually, install, use_templates, write
from helpers.residents import the_resident
from helpers.sessions import Pane
from machine import Machine

from statusline_theme.serve import approval_watch
from statusline_theme.serve.call import answer_call

WAITING = {"status": "waiting", "waitingFor": "permission prompt"}
ALERT = {"when": "session.needs_approval", "run": ["notify"]}


class Silence:
    """A session that has called once, and a watch on it whose clock the test moves."""

    def __init__(self, monkeypatch, process):
        self.machine = Machine()
        self.machine.variables["CLAUDE_PID"] = str(process)
        monkeypatch.setattr(approval_watch, "time", self)
        self.pane = Pane(self.machine, process=process)
        self.set_status(status="busy")
        self.watch = approval_watch.ApprovalWatch(lambda: None)
        self.call()

    def monotonic(self):
        return self.machine.now

    def call(self):
        sent = json.dumps(self.pane.payload(transcript_path=f"{self.machine.home}/log.jsonl")).encode()
        answer = answer_call([], sent, self.machine, "shell")
        self.watch.follow(answer.line, answer.alerts_due_in)

    def set_status(self, since=None, **state):
        self.pane.set_status(**state, statusUpdatedAt=(since or self.machine.now) * 1000)

    def alerts_in(self, seconds):
        """Return the seconds from now at which each sounded."""
        began, sounded = self.machine.now, []
        while (next_look := self.machine.now + self.watch.seconds_to_next_look() + 0.001) < began + seconds:
            self.machine.now = next_look
            if self.watch.look():
                self.watch.sound_alerts()
            sounded += [self.machine.now - began] * len(self.machine.runs)
            self.machine.runs.clear()
        self.machine.now = began + seconds
        return sounded


@pytest.fixture(params=["told of changes", "polling"])
def silence(monkeypatch, processes, request):
    if request.param == "polling":
        monkeypatch.setattr(approval_watch.FolderWatch, "start", lambda *_: None)
    config({"alert": [ALERT]})
    return Silence(monkeypatch, processes.start())


@pytest.mark.parametrize("after_the_call", [0, 0.4, 1.4, 1.6, 600])
def test_it_sounds_once_when_the_wait_has_lasted_two_seconds(silence, after_the_call):
    assert silence.alerts_in(after_the_call) == []
    silence.set_status(**WAITING)
    assert silence.alerts_in(600) == [pytest.approx(2, abs=0.01)]


def test_a_wait_that_is_answered_at_once_does_not_sound(silence):
    silence.set_status(**WAITING)
    silence.call()
    assert silence.alerts_in(1.9) == []
    silence.set_status(status="busy")
    assert silence.alerts_in(60) == []


def test_a_wait_that_follows_another_at_once_sounds_too(silence):
    for _ in range(3):
        silence.set_status(**WAITING)
        assert len(silence.alerts_in(7.3)) == 1


def test_a_new_name_during_the_wait_does_not_sound_again(silence):
    silence.set_status(since := silence.machine.now, **WAITING)
    assert len(silence.alerts_in(10)) == 1
    silence.set_status(since, **WAITING, name="renamed")
    assert silence.alerts_in(10) == []


def test_without_such_an_alert_nothing_is_watched(silence):
    config({"alert": [{"when": "cost.usd > 5", "run": ["notify"]}]})
    silence.call()
    assert silence.watch.seconds_to_next_look() == float("inf")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not report changes to a folder")
@pytest.mark.parametrize("silence", ["told of changes"], indirect=True)
def test_it_sleeps_until_the_file_changes(silence):
    silence.alerts_in(5)
    assert silence.watch.seconds_to_next_look() == float("inf")
    silence.set_status(status="idle")
    assert silence.watch.seconds_to_next_look() == 0


def test_in_a_real_resident_and_with_the_usual_refresh(stand_in_host, home):
    note_the_time = "import time; print(time.time(), file=open('sounded', 'a'))"
    config({"alert": [ALERT | {"run": [sys.executable, "-c", note_the_time]}]})
    use_templates("{{ session.id }}")
    install()
    assert json.loads((home / ".claude/settings.json").read_bytes())["statusLine"]["refreshInterval"] == 10
    payload = {"session_id": "s", "transcript_path": str(home / "log.jsonl")}
    stand_in_host.call(payload), the_resident(), stand_in_host.call(payload)
    began = time.time()
    write(home / f".claude/sessions/{stand_in_host.process.pid}.json", {"sessionId": "s", **WAITING})
    (sounded,) = eventually(lambda: (home / "sounded").exists() and (home / "sounded").read_text().split())
    assert float(sounded) - began > 1.9
