"""When a slow program's answer holds, seen through `[command.NAME]`."""

import pytest
from helpers import config, use_templates
from machine import Machine


@pytest.fixture
def machine():
    config({"command": {"a": {"run": ["a"], "every": 30}}})
    use_templates("{{ command.a | default('absent') }}")
    machine = Machine()
    machine.outputs["a"] = "one"
    assert [machine.call({}), machine.call({})] == ["absent", "one"]
    return machine


def test_an_answer_expires(machine):
    machine.outputs["a"] = "two"
    assert [machine.call({}, after=seconds) for seconds in (27, 1)] == ["one", "one"]
    assert len(machine.runs) == 1
    assert [machine.call({}), machine.call({})] == ["one", "two"]


def test_an_answer_from_the_future_does_not_hold(machine):
    machine.outputs["a"] = "two"
    machine.call({}, after=-3600)
    assert machine.call({}) == "two"


def test_a_very_old_answer_is_not_shown_while_a_new_one_is_fetched(machine):
    assert [machine.call({}, after=3600), machine.call({})] == ["absent", "one"]


def test_a_command_that_fails_loses_its_value(machine):
    machine.outputs["a"] = None
    machine.call({}, after=30)
    assert machine.call({}) == "absent"
