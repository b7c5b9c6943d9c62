"""What is kept about a host's call, such as the last quota for other tools."""

import json

import pytest
from helpers import NOW, cli, render, snapshot, use_templates


def last_quota(home):
    return json.loads((home / ".local/state/statusline-theme/last-quota.json").read_bytes())


def reading(session, percent, spent=1, resets_at=NOW + 3600):
    quota = {"five_hour": {"used_percentage": percent, "resets_at": resets_at}}
    return {"session_id": session, "cost": {"total_cost_usd": spent}, "rate_limits": quota}


@pytest.mark.parametrize(
    ("later", "replaces"),
    [
        (reading("new to us", 20), False),
        (reading("new to us", 90, resets_at=NOW + 60), False),
        (reading("new to us", 70), True),
        (reading("new to us", 5, resets_at=NOW + 18000), True),
        (reading("a", 20, spent=2), True),
    ],
)
def test_a_lower_quota_counts_only_with_activity_or_a_new_window(home, later, replaces):
    for payload in (reading("a", 60), later):
        render(payload)
    assert last_quota(home) == (later if replaces else reading("a", 60))


def test_a_like_payload_without_a_quota_leaves_the_last_one(home):
    for payload in (reading("a", 60), reading("a", "")):
        render(payload)
    assert last_quota(home) == reading("a", 60)


def at(minute, work, tokens=None, session="s"):
    window = {"context_window": {"current_usage": {"input_tokens": tokens}, "context_window_size": 1000}}
    cost = {"total_api_duration_ms": work, "total_duration_ms": minute * 60000}
    return render({"session_id": session, "cost": cost, **window}, f"--now={NOW + minute * 60}")


def test_commands_that_only_read_change_no_state(home):
    use_templates("{{ rest.worked }}", "{{ context.runway }}")
    at(0, 1, 100)
    before, payload = snapshot(home / ".local"), {"session_id": "s", "cost": {"total_api_duration_ms": 9}}
    for words in (["inspect"], ["explain"], ["preview", "--last"], ["render", "--read-only"], ["doctor"]):
        cli(*words, stdin=payload)
    assert snapshot(home / ".local") == before
