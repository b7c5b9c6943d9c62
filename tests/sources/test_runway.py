"""How long the context will last."""

from helpers import NOW, render, use_templates


def at(minute, work, tokens=None, session="s"):
    window = {"context_window": {"current_usage": {"input_tokens": tokens}, "context_window_size": 1000}}
    cost = {"total_api_duration_ms": work, "total_duration_ms": minute * 60000}
    return render({"session_id": session, "cost": cost, **window}, f"--now={NOW + minute * 60}")


def test_runway():
    use_templates("{{ context.runway | duration }}")
    assert [at(0, 1, 100), at(2, 2, 200), at(4, 3, 300)] == ["", "16m", "14m"]
    assert at(5, 4, 50) == ""
    assert at(7, 5, 100) == "36m"
    assert at(20, 5, 100) == ""
