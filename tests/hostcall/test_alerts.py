"""Whose alerts sound, and when."""

import pytest
from helpers import config
from machine import Machine


@pytest.fixture
def machine():
    config({"alert": [{"when": "context.percent >= 75", "run": ["notify"]}]})
    return Machine()


def full(session, percent=80):
    return {"session_id": session, "context_window": {"used_percentage": percent}}


def test_each_session_has_its_own_alerts(machine):
    counts = []
    for payload in (full("a"), full("b"), full("c", 10), full("a"), full("b")):
        machine.call(payload)
        counts.append(len(machine.runs))
    assert counts == [1, 2, 2, 2, 2]


def test_a_read_only_render_neither_sounds_an_alert_nor_uses_it_up(machine):
    machine.call(full("a"), "--read-only")
    assert machine.runs == []
    machine.call(full("a"))
    assert machine.runs == ["notify"]


def test_an_alert_may_read_a_source_that_the_theme_does_not():
    config({"alert": [{"when": "rest.worked >= 300", "run": ["notify"]}]})
    machine = Machine()
    for turn, expected in enumerate([[], [], ["notify"]]):
        machine.call({"cost": {"total_api_duration_ms": turn}}, after=200)
        assert machine.runs == expected
