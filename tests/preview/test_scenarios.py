"""The scenarios' activity fits together, and says which hosts have a field."""

import pytest

from statusline_theme import engine
from statusline_theme.preview.scenarios import scenarios, senders
from statusline_theme.system.environment import Environment


def fields_in(scenario):
    return engine.render(scenarios()[scenario].request(), Environment()).fields


@pytest.mark.parametrize("scenario", ["busy", "nearly-full", "approval", "large-window", "claude"])
def test_the_token_totals_agree_with_the_payload(scenario):
    fields = fields_in(scenario)
    share = 100 * fields.get("session.cached_tokens") / fields.get("session.input_tokens")
    assert share == pytest.approx(fields.get("cache.hit_percent"), abs=0.5)
    assert 30 < fields.get("session.speed") < 80


def test_nothing_has_happened_on_the_first_turn():
    fields = fields_in("first-turn")
    names = ("session.state", "tools.total", "tools.last", "todos.total", "agents.running", "session.input_tokens")
    assert [fields.get(name) for name in names] == ["idle", 0, None, None, 0, None]


@pytest.mark.parametrize(
    ("field", "hosts"),
    [
        ("session.state", "antigravity claude copilot qwen"),
        ("session.needs_approval", "antigravity claude copilot"),
        ("session.mode", "antigravity copilot kimi"),
        ("session.input_tokens", "claude copilot grok qwen"),
        ("agents.running", "antigravity claude copilot qwen"),
        ("task.duration", "claude copilot qwen"),
        ("task.tokens", "claude"),
        ("pr.number", "claude copilot"),
    ],
)
def test_a_field_is_on_the_hosts_where_a_source_stands_in(field, hosts):
    assert senders()[field] == hosts.split()
