"""From each host's payload to the fields."""

import json

import pytest
from helpers import NOW, captured, draw, fields_of, row, sample
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme import hosts
from statusline_theme.fields.paths import last_part, with_tilde
from statusline_theme.fields.payload import Payload
from statusline_theme.fields.table import FIELDS
from statusline_theme.preview.scenarios import senders

STOCK = row("context", "five_hour", "week", "spend", "cost", "cache", "duration", "lines", "pr")


def check(payload, host=None, now=NOW, **expected):
    """Keywords are dotted names, with __ for the dot."""
    fields = Payload(fields_of(payload, host, now))
    assert {name: fields.get(name.replace("__", ".")) for name in expected} == pytest.approx(expected, abs=0.01)


def context(version="2.1.358", **window):
    return {"version": version, "context_window": window}


@pytest.mark.parametrize("host", hosts.names())
def test_each_sample_is_recognised(host):
    check(sample(host), host__name=host)


def test_every_field_is_declared_and_has_a_source():
    assert set(senders()) <= set(FIELDS)
    assert [name for name, field in FIELDS.items() if not field.local and name not in senders()] == []


def test_claude():
    check(
        captured("claude-2.1.358-haiku-half-full"),
        host__name="claude",
        model__name="Haiku 4.5",
        context__percent=50,
        context__remaining=50,
        context__tokens=100000,
        context__limit=200000,
    )


def test_claude_measures_against_a_window_that_it_does_not_send():
    check(
        captured("claude-2.1.358-percent-of-compact-window"),
        context__percent=11,
        context__tokens=42000,
        context__limit=None,
        context__window=1000000,
    )


@pytest.mark.parametrize(
    "name", ["claude-2.1.358-after-compact", "claude-2.1.358-before-first-reply", "copilot-1.0.102-before-first-reply"]
)
def test_zero_tokens_means_not_measured(name):
    check(captured(name), context__percent=None, context__tokens=None)


def test_copilot_shows_the_figure_of_its_own_display():
    payload = captured("copilot-1.0.102-two-replies")
    window = payload["context_window"]
    check(
        payload,
        host__name="copilot",
        context__percent=window["current_context_used_percentage"],
        context__tokens=window["current_context_tokens"],
        session__input_tokens=window["total_input_tokens"],
        cost__usd=None,
    )


def test_older_copilot_counts_the_last_call():
    payload = context("1.0.20", last_call_input_tokens=900, last_call_output_tokens=100, context_window_size=10000)
    check(payload, host__name="copilot", context__tokens=1000, context__percent=10)


def test_qwen():
    check(captured("qwen-0.24.4-one-reply"), host__name="qwen", context__tokens=42000, git__branch="main")


def test_cursors_project_folder_is_not_the_project():
    check(sample("cursor"), dir__project=None, context__tokens=sample("cursor")["context_window"]["total_input_tokens"])


def test_grok():
    payload = {"schema_version": 1, "workspace": {"branch": "b"}, **context(context_tokens=50, context_window_size=200)}
    check(payload, host__name="grok", context__percent=25, git__branch="b")


def test_kimi():
    payload = {"model": "K3", "contextUsage": 0.07, "contextTokens": 70, "maxContextTokens": 1000, "gitBranch": "b"}
    check(payload, host__name="kimi", model__name="K3", context__tokens=70, context__limit=1000, git__branch="b")


@pytest.mark.parametrize(("tokens", "percent"), [(42300, 17), (1, 1), (131072, 50), (300000, 100), (None, 17)])
def test_kimi_rounds_its_percent_up(tokens, percent):
    check({"contextUsage": 0.1614, "contextTokens": tokens, "maxContextTokens": 262144}, context__percent=percent)


@pytest.mark.parametrize(("window", "percent"), [(1_000_000, None), (200_000, 21)])
def test_a_subagent_has_no_percent_on_another_basis_than_the_main_line(window, percent):
    payload = captured("claude-2.1.358-subagent-rows")
    payload["tasks"][0]["contextWindowSize"] = window
    (task,) = fields_of(payload)["agents"]["all"]
    assert (task["tokens"], task.get("percent")) == (42000, percent)


def test_an_effort_that_is_new_to_us_in_copilots_label():
    check({"model": {"display_name": "gpt-9 · ultra"}}, "copilot", model__name="gpt-9", model__effort="ultra")


@pytest.mark.parametrize(
    ("model", "five_hour", "week"), [("Gemini 3", 100, 10), ("Claude Opus", 20, 60), ("X", 100, 60)]
)
def test_antigravity_uses_the_active_models_quota(model, five_hour, week):
    left = {"gemini-5h": 0, "gemini-weekly": 0.9, "3p-5h": 0.8, "3p-weekly": 0.4}
    quota = {name: {"remaining_fraction": fraction} for name, fraction in left.items()}
    quota |= {"off": {"remaining_fraction": 0, "disabled": True}, "credits": {"remaining_amount": 5}}
    payload = {"agent_state": "idle", "model": {"display_name": model}, "quota": quota}
    check(payload, quota__five_hour__percent=five_hour, quota__week__percent=week, session__tasks=0)
    assert [window.get("amount") for window in fields_of(payload)["quota"]["all"]] == [None] * 4 + [5]


def test_a_file_uri_becomes_a_path():
    check({"agent_state": "idle", "workspace": {"project_dir": "file:///a%20b/%C3%A9"}}, dir__project="/a b/é")


@pytest.mark.parametrize(
    "payload",
    [{}, {"rate_limits": None}, {"rate_limits": {"five_hour": {"used_percentage": None}}, "cost": {"x": None}}],
)
def test_what_is_unknown_shows_nothing(payload):
    assert draw(STOCK, fields_of(payload)) == ""


def test_a_field_of_the_wrong_type_costs_only_itself():
    payload = {"model": {"display_name": ["x"], "id": "m"}, "context_window": 5, "cost": {"total_cost_usd": 2}}
    check(payload, model__name="m", model__label=None, context=None, cost__usd=2)


def test_a_missing_percentage_is_derived():
    payload = context(used_percentage=None, current_usage={"input_tokens": 130000}, context_window_size=1000000)
    check(payload, context__percent=13)


def test_running_totals_are_not_the_context():
    payload = context("2.0.65", total_input_tokens=330000, context_window_size=200000)
    check(payload, context__percent=None, context__tokens=None, session__input_tokens=330000)


def test_a_timestamp_is_not_a_percentage():
    check({"rate_limits": {"five_hour": {"used_percentage": 1790000000}}}, quota=None)


def test_more_tokens_than_the_window_holds():
    payload = context(used_percentage=100, current_usage={"input_tokens": 260000}, context_window_size=200000)
    check(payload, context__tokens=260000, context__limit=None, context__remaining=0)
    assert draw(row("context"), fields_of(payload)) == "██████████ 100% 260k"


@pytest.mark.parametrize("resets_at", [NOW + 3600, "2026-12-31T15:00:00Z", "2026-12-31T16:00:00+01:00"])
def test_a_quota_window(resets_at):
    payload = {"rate_limits": {"five_hour": {"used_percentage": 89.5, "resets_at": resets_at}}}
    check(payload, quota__five_hour__resets_in=3600, quota__five_hour__pace=9.5, quota__tightest__remaining=10)
    check(payload, now=NOW + 3600, quota=None)


def test_new_levels_and_states_are_shown_as_sent():
    check({"effort": {"level": "ultra"}}, model__effort="ultra")
    check({"agent_state": "dreaming"}, session__state="dreaming")


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ({"id": "us.anthropic.claude-sonnet-4-5-20250929-v1:0"}, {"name": "Sonnet 4.5"}),
        ({"display_name": "gpt-5 (3x) (high)"}, {"name": "gpt-5", "multiplier": 3, "effort": "high"}),
        ({"display_name": "gpt-5 · xhigh · 1.1M context"}, {"name": "gpt-5", "effort": "xhigh"}),
        ({"display_name": "Auto → Claude Opus 4.7"}, {"short": "Opus 4.7"}),
        ({"display_name": "Opus 4.6 (1M context)"}, {"name": "Opus 4.6", "effort": None}),
        ({"display_name": "Ollama · mistral"}, {"name": "Ollama · mistral", "effort": None}),
        ({"display_name": "Router · Qwen: Qwen3 Coder (free)"}, {"short": "Qwen3 Coder", "effort": None}),
        ({"display_name": "arn:aws:bedrock:eu-west-1:123456789012:provisioned-model/abc"}, {"name": "Bedrock"}),
        (
            {"id": "arn:aws:bedrock:x:123456789012:inference-profile/us.anthropic.claude-opus-4-6-v1"},
            {"name": "Opus 4.6"},
        ),
        (
            {"display_name": "projects/acme/locations/eu/publishers/anthropic/models/claude-opus-4-6"},
            {"name": "Opus 4.6"},
        ),
        ({"display_name": "/home/me/models/qwen3.gguf"}, {"name": "qwen3.gguf"}),
    ],
)
def test_model_names(model, expected):
    check({"model": model}, **{f"model__{key}": value for key, value in expected.items()})


@pytest.mark.parametrize("width", [5, 13, 80])
def test_credits_are_never_shown_as_zero_requests(width):
    fields = fields_of({"cost": {"total_premium_requests": 0}, "ai_used": {"total_nano_aiu": 13_250_000_000}})
    assert draw(row("{{ 'x' }}", "cost"), fields, width) in ("x", "x · 13.25 credits")


def test_no_rate_from_a_moment():
    check({"cost": {"total_cost_usd": 1, "total_duration_ms": 5}}, cost__per_hour=None)
    check({"cost": {"total_cost_usd": 1, "total_duration_ms": 1_800_000}}, cost__per_hour=2)


def test_a_merge_request_has_its_own_mark():
    check({"pr": {"number": 12, "kind": "mr"}}, pr__label="!12")


@pytest.mark.parametrize(
    ("path", "home", "short", "name"),
    [
        (r"C:\Users\u\p", r"C:\Users\u", r"~\p", "p"),
        (r"C:\Users\u2", r"C:\Users\u", r"C:\Users\u2", "u2"),
        ("c:/users/u/p/", r"C:\Users\u", "~/p/", "p"),
        ("/home/u", "/home/u/", "~", "u"),
        ("/", "/", "/", "/"),
    ],
)
def test_paths(path, home, short, name):
    assert (with_tilde(path, home), last_part(path)) == (short, name)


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
