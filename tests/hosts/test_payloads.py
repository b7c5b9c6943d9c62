"""What is particular to each host's payload."""

import pytest
from helpers import captured, check_fields, fields_of, sample

from statusline_theme import hosts


def context(version="2.1.358", **window):
    return {"version": version, "context_window": window}


@pytest.mark.parametrize("host", hosts.names())
def test_each_sample_is_recognised(host):
    check_fields(sample(host), host__name=host)


def test_claude():
    check_fields(
        captured("claude-2.1.358-haiku-half-full"),
        host__name="claude",
        model__name="Haiku 4.5",
        context__percent=50,
        context__remaining=50,
        context__tokens=100000,
        context__limit=200000,
    )


def test_claude_measures_against_a_window_that_it_does_not_send():
    check_fields(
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
    check_fields(captured(name), context__percent=None, context__tokens=None)


def test_copilot_shows_the_figure_of_its_own_display():
    payload = captured("copilot-1.0.102-two-replies")
    window = payload["context_window"]
    check_fields(
        payload,
        host__name="copilot",
        context__percent=window["current_context_used_percentage"],
        context__tokens=window["current_context_tokens"],
        session__input_tokens=window["total_input_tokens"],
        cost__usd=None,
    )


def test_older_copilot_counts_the_last_call():
    payload = context("1.0.20", last_call_input_tokens=900, last_call_output_tokens=100, context_window_size=10000)
    check_fields(payload, host__name="copilot", context__tokens=1000, context__percent=10)


def test_qwen():
    check_fields(captured("qwen-0.24.4-one-reply"), host__name="qwen", context__tokens=42000, git__branch="main")


def test_cursors_project_folder_is_not_the_project():
    check_fields(
        sample("cursor"), dir__project=None, context__tokens=sample("cursor")["context_window"]["total_input_tokens"]
    )


def test_grok():
    payload = {"schema_version": 1, "workspace": {"branch": "b"}, **context(context_tokens=50, context_window_size=200)}
    check_fields(payload, host__name="grok", context__percent=25, git__branch="b")


def test_kimi():
    payload = {"model": "K3", "contextUsage": 0.07, "contextTokens": 70, "maxContextTokens": 1000, "gitBranch": "b"}
    check_fields(payload, host__name="kimi", model__name="K3", context__tokens=70, context__limit=1000, git__branch="b")


@pytest.mark.parametrize(("tokens", "percent"), [(42300, 17), (1, 1), (131072, 50), (300000, 100), (None, 17)])
def test_kimi_rounds_its_percent_up(tokens, percent):
    check_fields(
        {"contextUsage": 0.1614, "contextTokens": tokens, "maxContextTokens": 262144}, context__percent=percent
    )


@pytest.mark.parametrize(("window", "percent"), [(1_000_000, None), (200_000, 21)])
def test_a_subagent_has_no_percent_on_another_basis_than_the_main_line(window, percent):
    payload = captured("claude-2.1.358-subagent-rows")
    payload["tasks"][0]["contextWindowSize"] = window
    (task,) = fields_of(payload)["agents"]["all"]
    assert (task["tokens"], task.get("percent")) == (42000, percent)


@pytest.mark.parametrize(
    ("model", "five_hour", "week"), [("Gemini 3", 100, 10), ("Claude Opus", 20, 60), ("X", 100, 60)]
)
def test_antigravity_uses_the_active_models_quota(model, five_hour, week):
    left = {"gemini-5h": 0, "gemini-weekly": 0.9, "3p-5h": 0.8, "3p-weekly": 0.4}
    quota = {name: {"remaining_fraction": fraction} for name, fraction in left.items()}
    quota |= {"off": {"remaining_fraction": 0, "disabled": True}, "credits": {"remaining_amount": 5}}
    payload = {"agent_state": "idle", "model": {"display_name": model}, "quota": quota}
    check_fields(payload, quota__five_hour__percent=five_hour, quota__week__percent=week, session__tasks=0)
    assert [window.get("amount") for window in fields_of(payload)["quota"]["all"]] == [None] * 4 + [5]


def test_a_file_uri_becomes_a_path():
    check_fields({"agent_state": "idle", "workspace": {"project_dir": "file:///a%20b/%C3%A9"}}, dir__project="/a b/é")
