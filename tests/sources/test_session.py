"""What counts as activity in a session, and what follows from it."""

import pytest
from helpers import NOW, config, eventually, render, use_templates


def test_a_cost_that_falls_gives_no_negative_rate():
    use_templates("{{ cost.per_hour | money }}")
    costs = [{"total_cost_usd": usd, "total_duration_ms": ms} for usd, ms in ((9, 1_800_000), (1, 1_800_005))]
    assert [render({"session_id": "s", "cost": cost}) for cost in costs] == ["$18.00", "$2.00"]


def test_an_alert_runs_once_each_time_its_condition_becomes_true(programs):
    programs.add("notify", "")
    config({"alert": [{"when": f"context.percent >= {n}", "run": ["notify", str(n)]} for n in (75, 90)]})
    for percent, calls in ((50, 0), (76, 1), (80, 1), (91, 2), (92, 2), (10, 2), (77, 3)):
        render({"session_id": "s", "context_window": {"used_percentage": percent}})
        eventually(lambda calls=calls: len(programs.calls("notify")) >= calls)
    assert programs.calls("notify") == ["75", "90", "75"]


def terminal(percent, spent):
    return {"session_id": "s", "context_window": {"used_percentage": percent}, "cost": {"total_cost_usd": spent}}


@pytest.mark.parametrize(
    "terminals",
    [
        [(terminal(80, 5), {}), (terminal(10, 1), {})],
        [(terminal(80, 5), {"CLAUDE_PID": "1"}), (terminal(10, 5), {"CLAUDE_PID": "2"})],
        [({"sessionId": "s", "contextTokens": used, "maxContextTokens": 100}, {}) for used in (80, 10)],
    ],
)
def test_one_session_in_two_idle_terminals_is_not_activity(programs, terminals):
    programs.add("notify", "")
    config({"alert": [{"when": "context.percent >= 75", "run": ["notify"]}]})
    use_templates("{{ rest.worked | duration }}")
    worked = {render(sent, f"--now={NOW + turn * 60}", env=env) for turn in range(4) for sent, env in terminals}
    assert worked == {"0s"}
    assert eventually(lambda: programs.calls("notify")) == [""]
