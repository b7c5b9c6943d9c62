"""The scenarios and the played session fit together, and say which hosts have a field."""

import pytest

from statusline_theme import engine, hosts
from statusline_theme.hosts.fields.table import HOST_FIELDS
from statusline_theme.preview.scenarios import hosts_by_field, played_session, scenario_named, scenarios, scenarios_of
from statusline_theme.system.environment import Environment


def fields_of(scenario):
    return engine.render(scenario.request(), Environment()).fields


@pytest.mark.parametrize("scenario", ["busy", "nearly-full", "approval", "large-window", "claude"])
def test_the_token_totals_agree_with_the_payload(scenario):
    fields = fields_of(scenarios()[scenario])
    share = 100 * fields.get("session.cached_tokens") / fields.get("session.input_tokens")
    assert share == pytest.approx(fields.get("cache.hit_percent"), abs=0.5)
    assert 30 < fields.get("session.speed") < 80


def test_nothing_has_happened_on_the_first_turn():
    fields = fields_of(scenarios()["first-turn"])
    names = ("session.state", "tools.total", "tools.last", "todos.total", "agents.running", "session.input_tokens")
    assert [fields.get(name) for name in names] == ["idle", 0, None, None, 0, None]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("session.state", "antigravity claude codex copilot opencode pi qwen"),
        ("session.needs_approval", "antigravity claude copilot opencode pi"),
        ("session.mode", "antigravity copilot cursor kimi"),
        ("session.input_tokens", "claude codex copilot grok opencode pi qwen"),
        ("agents.running", "antigravity claude copilot opencode qwen"),
        ("task.duration", "claude copilot opencode qwen"),
        ("task.tokens", "claude"),
        ("pr.number", "claude copilot"),
    ],
)
def test_a_field_is_on_the_hosts_where_a_source_stands_in(field, expected):
    assert hosts_by_field()[field] == expected.split()


@pytest.mark.parametrize("host", hosts.names())
def test_every_host_has_an_ordinary_busy_session(host):
    scenario = scenario_named("busy", host)
    fields = fields_of(scenario)
    assert hosts.sender_of(scenario.payload).name == fields.get("host.name") == host
    assert round(fields.get("context.percent")) == 42
    assert [fields.get(name) for name in ("dir.name", "session.vim", "session.agent")] == ["orbit", None, None]


def test_a_host_has_only_the_scenarios_that_make_a_difference_on_it():
    assert list(scenarios_of("kimi")) == ["busy", "first-turn", "nearly-full", "kimi"]
    waiting = [host for host in hosts.names() if "approval" in scenarios_of(host)]
    assert waiting == hosts_by_field()["session.needs_approval"]
    assert all(fields_of(scenarios_of(host)["approval"]).get("session.needs_approval") for host in waiting)
    assert fields_of(scenarios_of("claude")["quota-exhausted"]).get("quota.tightest.percent") == 100


def test_a_scenario_that_a_host_lacks_stays_on_its_own():
    assert scenario_named("quota-exhausted", "kimi").host.name == "antigravity"


@pytest.mark.parametrize("host", hosts.names())
def test_a_played_session_fills_the_context_and_its_totals_never_fall(host):
    played = [fields_of(moment) for moment in played_session(host)]
    percents = [round(fields.get("context.percent") or 0) for fields in played]
    assert percents == [0, 9, 17, 29, 42, 54, 67, 78, 91, 99]
    assert played[0].get("context.tokens") is None
    assert all(bool(fields.get("context.limit")) == (host != "codex") for fields in played[1:])
    for name in (*hosts.named(host).running_totals, "now", "session.duration", "tools.total", "session.turns"):
        figures = [fields.get(name) or 0 for fields in played]
        assert figures == sorted(figures), name
        assert figures[-1] > figures[0] or played[-1].get(name) is None, name


@pytest.mark.parametrize("host", hosts.names())
def test_a_played_session_has_no_field_that_the_host_cannot_give(host):
    lacking = [name for name in HOST_FIELDS if host not in hosts_by_field().get(name, ())]
    for fields in map(fields_of, played_session(host)):
        assert [name for name in lacking if fields.get(name) is not None] == []
        if host not in ("opencode", "pi"):  # These have no counts, and so no `tools` before the first call.
            assert (fields.get("tools") is None) == (host not in ("claude", "copilot", "qwen"))


@pytest.mark.parametrize(("host", "tool"), [("claude", "Bash"), ("copilot", "bash"), ("qwen", "run_shell_command")])
def test_a_played_sessions_activity_is_in_the_hosts_own_words(host, tool):
    fields = fields_of(next(moment for moment in played_session(host) if moment.name == "busy"))
    assert fields.get("tools.running") == [{"name": tool, "kind": "shell", "target": "npm test", "duration": 12}]
    names = ("tools.total", "todos.done", "todos.current", "agents.running")
    assert [fields.get(name) for name in names] == [32, 2, "Running the parser's tests", 1]
