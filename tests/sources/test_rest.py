"""The break timer."""

import pytest
from helpers import NOW, cli, draw, render, row, use_templates


def at(minute, work, tokens=None, session="s"):
    window = {"context_window": {"current_usage": {"input_tokens": tokens}, "context_window_size": 1000}}
    cost = {"total_api_duration_ms": work, "total_duration_ms": minute * 60000}
    return render({"session_id": session, "cost": cost, **window}, f"--now={NOW + minute * 60}")


def test_the_break_timer_counts_only_real_activity():
    use_templates("{{ rest.worked | duration }}")
    assert [at(0, 1), at(9, 2), at(15, 2), at(18, 1, session="other")] == ["0s", "9m", "9m", "18m"]
    assert [at(24, 2), at(29, 2), at(30, 3), at(35, 4)] == ["18m", "0s", "0s", "5m"]
    cli("rested", "--now", NOW + 36 * 60)
    assert at(37, 5) == "1m"


@pytest.mark.parametrize(
    ("minutes", "expected"), [(29, ""), (34, "🪑 34m"), (52, "☕ 52m break"), (95, "🛑 1h35m stand up")]
)
def test_the_rest_segment_escalates(minutes, expected):
    assert draw(row("rest"), {"rest": {"worked": minutes * 60}}, glyphs="emoji") == expected
