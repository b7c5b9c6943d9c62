"""The fields that follow alike from any host's payload."""

import json

import pytest
from helpers import NOW, captured, check_fields, draw, fields_of, row, sample
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme import hosts
from statusline_theme.hosts.fields.table import ENGINE_FIELDS
from statusline_theme.preview.scenarios import hosts_by_field
from statusline_theme.sources.catalog import FIELDS, SOURCE_OF

STOCK = row("context", "five_hour", "week", "spend", "cost", "cache", "duration", "lines", "pr")


def context(version="2.1.358", **window):
    return {"version": version, "context_window": window}


def test_every_field_is_declared_and_has_a_source():
    assert set(hosts_by_field()) <= set(FIELDS)
    assert [name for name in FIELDS if name not in hosts_by_field() and name not in (*SOURCE_OF, *ENGINE_FIELDS)] == []


@pytest.mark.parametrize(
    "payload",
    [{}, {"rate_limits": None}, {"rate_limits": {"five_hour": {"used_percentage": None}}, "cost": {"x": None}}],
)
def test_what_is_unknown_shows_nothing(payload):
    assert draw(STOCK, fields_of(payload)) == ""


def test_a_field_of_the_wrong_type_costs_only_itself():
    payload = {"model": {"display_name": ["x"], "id": "m"}, "context_window": 5, "cost": {"total_cost_usd": 2}}
    check_fields(payload, model__name="m", model__label=None, context=None, cost__usd=2)


def test_a_missing_percentage_is_derived():
    payload = context(used_percentage=None, current_usage={"input_tokens": 130000}, context_window_size=1000000)
    check_fields(payload, context__percent=13)


def test_running_totals_are_not_the_context():
    payload = context("2.0.65", total_input_tokens=330000, context_window_size=200000)
    check_fields(payload, context__percent=None, context__tokens=None, session__input_tokens=330000)


def test_a_timestamp_is_not_a_percentage():
    check_fields({"rate_limits": {"five_hour": {"used_percentage": 1790000000}}}, quota=None)


def test_more_tokens_than_the_window_holds():
    payload = context(used_percentage=100, current_usage={"input_tokens": 260000}, context_window_size=200000)
    check_fields(payload, context__tokens=260000, context__limit=None, context__remaining=0)
    assert draw(row("context"), fields_of(payload)) == "██████████ 100% 260k"


@pytest.mark.parametrize("resets_at", [NOW + 3600, "2026-12-31T15:00:00Z", "2026-12-31T16:00:00+01:00"])
def test_a_quota_window(resets_at):
    payload = {"rate_limits": {"five_hour": {"used_percentage": 89.5, "resets_at": resets_at}}}
    check_fields(payload, quota__five_hour__resets_in=3600, quota__five_hour__pace=9.5, quota__tightest__remaining=10)
    check_fields(payload, quota__five_hour__elapsed=14400, quota__five_hour__elapsed_percent=80)
    check_fields(payload, now=NOW + 3600, quota=None)


def test_new_levels_and_states_are_shown_as_sent():
    check_fields({"effort": {"level": "ultra"}}, model__effort="ultra")
    check_fields({"agent_state": "dreaming"}, session__state="dreaming")


@pytest.mark.parametrize("width", [5, 13, 80])
def test_credits_are_never_shown_as_zero_requests(width):
    fields = fields_of({"cost": {"total_premium_requests": 0}, "ai_used": {"total_nano_aiu": 13_250_000_000}})
    assert draw(row("{{ 'x' }}", "cost"), fields, width) in ("x", "x · 13.25 credits")


def test_no_rate_from_a_moment():
    check_fields({"cost": {"total_cost_usd": 1, "total_duration_ms": 5}}, cost__per_hour=None)
    check_fields({"cost": {"total_cost_usd": 1, "total_duration_ms": 1_800_000}}, cost__per_hour=2)


def test_a_merge_request_has_its_own_mark():
    check_fields({"pr": {"number": 12, "kind": "mr"}}, pr__label="!12")


_JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from([10**90, 1e15, "(", "²", "0001-01-01"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)
_TYPES = {"text": (str,), "flag": (bool,), "count": (int,), "list": (list,), "table": (dict,)}


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@given(st.sampled_from(hosts.names()), st.data())
def test_a_damaged_payload_gives_fields_of_the_declared_types(host, data):
    payload = sample(host, tasks=captured("claude-2.1.358-subagent-rows")["tasks"])
    for container, key in data.draw(st.lists(st.sampled_from(list(places(payload))), max_size=12)):
        container[key] = data.draw(_JUNK)
    fields = fields_of(payload, host)
    json.dumps(fields, allow_nan=False)
    for group in fields.keys() - {"raw", "now"}:
        for key, value in fields[group].items():
            assert type(value) in _TYPES.get(FIELDS[f"{group}.{key}"].kind, (int, float))
    assert "None" not in draw(STOCK, fields)
