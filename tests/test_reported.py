"""Payloads from public reports, and the last quota that is kept for other tools."""

import json

import pytest
from helpers import NOW, ROOT, cli, fields_of, render, use_templates

from statusline_theme.fields.payload import Payload

FOLDER = ROOT / "tests/payloads/reported"
CASES = json.loads((FOLDER / "expected.json").read_bytes())


def last_quota(home):
    return json.loads((home / ".local/state/statusline-theme/last-quota.json").read_bytes())


def values(payload, now, names):
    fields = Payload(fields_of(payload, now=now))
    return {name: fields.get(name) for name in names}


@pytest.mark.parametrize("name", CASES)
def test_a_reported_payload(name, home):
    case, payload = CASES[name], json.loads((FOLDER / name).read_bytes())
    for earlier, now in case.get("before", {}).items():
        render((FOLDER / earlier).read_bytes(), f"--now={now}")
    line = render(payload, f"--now={case['now']}", "--width=200")
    assert values(payload, case["now"], case["fields"]) == case["fields"]
    assert [text for text in case.get("never", []) if text in line] == []
    assert [text for text in case.get("always", []) if text not in line] == []
    if "last_quota" in case:
        assert values(last_quota(home), case["now"], case["last_quota"]) == case["last_quota"]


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


def test_the_clock_follows_a_zone_with_the_same_names():
    use_templates("{{ 1776168000 | clock }}")
    # On 14 April, summer time has begun in Athens but not in Cairo.
    zones = ("EET-2EEST,M3.5.0/3,M10.5.0/4", "EET-2EEST,M4.5.5/0,M10.5.4/24")
    assert [cli("render", stdin={}, env={"TZ": zone}).stdout for zone in zones] == ["15:00\n", "14:00\n"]
