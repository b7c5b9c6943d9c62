"""A line is reused only while nothing that it was made from has changed."""

import pytest
from helpers import config, use_templates
from machine import Machine


@pytest.mark.parametrize(
    "change", [{"allow": {"links": ["a.example"]}}, {"ambiguous_width": 2}, {"color": "16"}, {"reserve": 9}]
)
def test_a_change_to_the_config_shows_at_once(change):
    use_templates("{{ '█' | pad(width) | style('#ff8800') | link('https://a.example/' ~ host.name) }}")

    def shown(session):
        machine = Machine()
        machine.variables["COLUMNS"] = "40"
        return machine.call({"session_id": session}, color=None)

    config({"theme": "default"})
    before = shown("old")
    config({"theme": "default"} | change)
    assert before != shown("old") == shown("new")
