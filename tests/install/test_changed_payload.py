"""`doctor` notices when a host's upgrade has taken away what the theme shows."""

import pytest
from helpers import captured, cli, config, render, sample, use_templates

from statusline_theme import hosts
from statusline_theme.install.doctor.payload import payload_findings
from statusline_theme.system.environment import Environment


def findings_after(payload, host):
    render(payload, "--host", host)
    return "\n".join(finding.text for finding in payload_findings(Environment(), hosts.named(host)))


def renamed(host, path):
    payload = table = sample(host)
    *parents, key = path.split(".")
    for parent in parents:
        table = table[parent]
    table["renamed"] = table.pop(key)
    return payload


@pytest.mark.parametrize(
    ("host", "path", "field"),
    [
        *[
            (host, "context_window", "context.percent")
            for host in ("antigravity", "claude", "copilot", "cursor", "grok", "qwen")
        ],
        ("codex", "thread.model", "model.name"),
        ("opencode", "directory", "dir.name"),
        ("pi", "context", "context.percent"),
        ("claude", "context_window.used_percentage", "context.percent"),
        ("claude", "cost.total_cost_usd", "cost.usd"),
        ("claude", "model", "model.name"),
        ("claude", "rate_limits", "quota.tightest"),
        ("copilot", "ai_used", "cost.credits"),
        ("antigravity", "quota", "quota.tightest"),
        ("kimi", "permissionMode", "session.permission_warning"),
    ],
)
def test_a_key_that_was_renamed(host, path, field):
    output = findings_after(renamed(host, path), host)
    assert f"no usable {path}," in output and field in output


def test_doctor_calls_it_a_problem():
    cli("install", "--host", "claude", "--yes")
    render(sample("claude"))
    assert "Everything looks right" in cli("doctor", "--host", "claude").stdout
    render(renamed("claude", "context_window"))
    assert (
        "problem  its last payload has no usable context_window" in cli("doctor", "--host", "claude", status=1).stdout
    )


def test_a_key_that_is_gone_or_of_another_type():
    payload = sample("claude", cost=[1.84])
    del payload["context_window"]
    output = findings_after(payload, "claude")
    assert "context.percent" in output and "cost.usd" in output


def test_what_the_theme_does_not_read_is_no_problem():
    use_templates("{{ model.name }}")
    assert findings_after(renamed("claude", "context_window"), "claude") == ""


def test_it_goes_by_the_hosts_own_theme():
    use_templates("{{ model.name }}")
    config({"host": {"claude": {"theme": "minimal"}}})
    assert "context.percent" in findings_after(renamed("claude", "context_window"), "claude")


def test_an_account_without_quotas_and_a_new_key_are_no_problem():
    payload = sample("claude", news={"enabled": True, "name": "x", "level": 2})
    del payload["rate_limits"]
    assert findings_after(payload, "claude") == ""


def test_a_version_from_before_a_key_was_added_is_no_problem():
    payload = sample("claude", version="2.0.70")
    del payload["context_window"]["used_percentage"]
    assert findings_after(payload, "claude") == ""


@pytest.mark.parametrize(
    "name",
    [
        "claude-2.1.358-before-first-reply",
        "claude-2.1.358-after-compact",
        "copilot-1.0.102-before-first-reply",
        "qwen-0.24.4-one-reply",
    ],
)
def test_a_real_payload_is_no_problem(name):
    config({"theme": "tiles"})
    assert findings_after(captured(name), name.partition("-")[0]) == ""
