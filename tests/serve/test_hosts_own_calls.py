"""Only a host's own call is recorded: not a sample that is typed in, nor a copy of an earlier payload."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND, config, needs_pty, render, use_templates
from helpers.sessions import RESETS_AT, Pane, spent
from machine import Machine

from statusline_theme.sources.last_payloads import last_payload_file
from statusline_theme.sources.sessions.others.records import every_record


@pytest.fixture
def machine():
    use_templates("{{ quota.five_hour.percent | pct }}")
    return Machine()


def typed_sample(usd, quota=95):
    limits = {"five_hour": {"used_percentage": quota, "resets_at": RESETS_AT}}
    return {"cost": {"total_cost_usd": usd}, "rate_limits": limits}


def last_payload(machine, host="claude"):
    return json.loads(Path(last_payload_file(machine, host)).read_bytes())


@pytest.mark.parametrize("session", [{}, {"session_id": ""}, {"session_id": None}])
def test_a_sample_without_a_session_id_adds_no_money_and_replaces_no_quota(machine, session):
    config({"alert": [{"when": "quota.five_hour.percent > 90", "run": ["notify"]}]})
    pane = Pane(machine, process=1001)
    pane.call(0, 20)
    assert [machine.call(typed_sample(usd) | session) for usd in (0.5, 50)] == ["95%", "95%"]
    assert (last_payload(machine)["session_id"], len(every_record(machine))) == ("s", 1)
    assert (spent(machine), pane.call(0, 20), machine.runs) == ({}, "20%", [])


def test_a_sample_does_not_run_the_break_timer(machine):
    use_templates("{{ rest.worked | int }}")
    assert [machine.call(typed_sample(usd), after=100) for usd in (1, 2, 3)] == ["0", "0", "0"]


@needs_pty
def test_a_line_that_is_printed_to_a_terminal_is_not_recorded(machine):
    render({})
    screen, terminal = os.openpty()
    for usd in (0.5, 50):
        sent = json.dumps(typed_sample(usd) | {"session_id": "typed"}).encode()
        subprocess.run([*COMMAND, "render", "--now", str(machine.now)], input=sent, stdout=terminal, check=True)
    assert b"95%" in os.read(screen, 1000)
    os.close(screen), os.close(terminal)
    assert (spent(machine), every_record(machine)) == ({}, {})


@pytest.mark.parametrize("flags", [[], ["--theme", "minimal", "--width", "40"]])
def test_a_render_that_was_put_into_the_settings_by_hand_counts(machine, flags):
    for usd in (0.5, 2):
        render(typed_sample(usd) | {"session_id": "real"}, *flags)
    assert spent(machine) == {"usd": 1.5}


@pytest.mark.parametrize("payload", [{"sessionId": "", "maxContextTokens": 9}, {"conversation_id": ""}])
def test_a_host_that_has_no_session_id_yet_is_recorded(machine, payload):
    machine.call(payload)
    assert len(every_record(machine)) == 1


@pytest.mark.parametrize("scripts_process", [None, 1001, 2002])
@pytest.mark.parametrize("hosts_process", [None, 1001])
@pytest.mark.parametrize("calls_behind", [0, 1])
def test_a_script_that_renders_the_last_payload_adds_nothing(machine, hosts_process, scripts_process, calls_behind):
    pane, copies = Pane(machine, process=hosts_process), []
    script = Pane(machine, process=scripts_process).variables
    for usd in range(6):
        pane.call(usd, after=60)
        copies.append(dict(sorted(last_payload(machine).items())))
        machine.now += 20
        machine.with_variables(script).call(copies[-1 - calls_behind * bool(usd)], after=0)
    assert (spent(machine), len(every_record(machine))) == ({"usd": 5}, 1)


def test_a_copy_of_a_refresh_that_a_wrapper_saved_adds_nothing(machine):
    pane = Pane(machine, process=1001)
    for usd in range(4):
        pane.call(usd), pane.call(usd, after=10)
        machine.call(pane.payload(usd))
    assert (spent(machine), len(every_record(machine))) == ({"usd": 3}, 1)


def test_the_last_payload_of_a_session_that_has_ended_does_not_bring_it_back(machine):
    Pane(machine, process=1001).call(1)
    machine.live.clear()
    machine.call(last_payload(machine), after=3600)
    assert every_record(machine) == {}


def test_a_host_without_a_duration_may_come_back_to_an_earlier_payload(machine):
    for state in ("idle", "working", "idle"):
        machine.call({"conversation_id": "a", "agent_state": state})
    assert [record["shown"]["state"] for record in every_record(machine).values()] == ["idle"]
