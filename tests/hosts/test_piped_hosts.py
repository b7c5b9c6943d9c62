"""The payloads of Codex CLI, OpenCode and Pi."""

import pytest
from helpers import NOW, captured, check_fields, fields_of, sample

# The captured snapshots were taken at this time.
CAPTURED_AT = 1798778237


def codex(**thread):
    payload = captured("codex-0.177.4-done")
    payload["thread"] |= thread
    return payload


def limit(name, *windows):
    sent = [{"used_percent": used, "window_minutes": minutes, "resets_at": NOW + 60} for used, minutes in windows]
    return {"limit_id": name, "limit_name": None} | dict(zip(["primary_limit", "secondary_limit"], sent, strict=False))


def test_codex_has_the_figures_of_its_own_status_page():
    """That said: 98% left, 3.55K input, 493 output, 5h 66% left, weekly 73% left."""
    check_fields(
        codex(),
        now=CAPTURED_AT,
        host__name="codex",
        host__version="0.177.4",
        context__percent=2,
        context__tokens=15706,
        context__limit=None,
        context__window=258400,
        session__input_tokens=29161,
        session__cached_tokens=29161 - 3551,
        session__output_tokens=493,
        session__state="idle",
        session__permission_warning=None,
        session__sandbox=True,
        quota__five_hour__remaining=66,
        quota__week__remaining=73,
        cost__usd=None,
    )


def test_codex_claims_neither_work_nor_a_wait_while_it_asks():
    asking = captured("codex-0.177.4-asking")
    check_fields(asking, session__state="busy", session__needs_approval=None, context__percent=None)


@pytest.mark.parametrize(
    ("state", "policy", "expected"),
    [("working", "never", "working"), ("thinking", "on-request", "working"), ("waiting", "on-request", "working")],
)
def test_codex_is_working_where_it_cannot_be_asking(state, policy, expected):
    check_fields(codex(agent={"state": state}, approval={"policy": policy}), session__state=expected)


@pytest.mark.parametrize(
    ("policy", "permissions", "warning"),
    [
        ("never", {"type": "disabled"}, "Full Access"),
        ("never", {"type": "managed", "file_system": {"type": "unrestricted"}}, "Full Access"),
        ("never", {"type": "managed", "file_system": {"type": "restricted"}}, None),
        ("on-request", {"type": "disabled"}, None),
    ],
)
def test_codex_warns_of_full_access(policy, permissions, warning):
    check_fields(codex(approval={"policy": policy}, permissions=permissions), session__permission_warning=warning)


def test_a_codex_window_goes_by_its_length_and_a_models_own_limit_is_kept_apart():
    limits = [limit("spark", (90, 300)), limit("codex", (40, 10079), (5, 43200))]
    payload = codex() | {"account": {"rate_limits": limits}}
    check_fields(payload, quota__five_hour=None, quota__week__percent=40, quota__tightest__percent=40)
    assert [window["label"] for window in fields_of(payload)["quota"]["all"]] == ["spark 5h", "7d", "30d"]


def test_opencode_counts_its_context_as_its_own_footer_does():
    """That said `15.7K (8%)` of these figures."""
    tokens = {"input": 1834, "output": 262, "reasoning": 0, "cache": {"read": 13610, "write": 0}, "total": 15706}
    payload = sample("opencode", reply={"tokens": tokens, "limit": 200000})
    check_fields(payload, context__tokens=15706, context__percent=7.85, context__limit=200000)


def test_opencode_tells_what_its_agent_is_doing():
    check_fields(
        sample("opencode"),
        session__state="tool_use",
        session__needs_approval=False,
        session__output_tokens=17800,
        tools__last__duration=1,
        todos__done=2,
        todos__total=4,
        todos__current="Run the parser's tests",
        agents__running=1,
    )


@pytest.mark.parametrize(
    ("host", "changes", "state", "waiting_for"),
    [
        ("opencode", {"permissions": 1, "questions": 1}, "tool_use", "approval"),
        ("opencode", {"questions": 1}, "waiting", "answer"),
        ("opencode", {"status": "running", "tools": {}}, "working", None),
        ("opencode", {"status": "idle"}, "idle", None),
        ("pi", {"asking": True, "idle": True}, "waiting", "answer"),
        ("pi", {"idle": True}, "idle", None),
    ],
)
def test_a_plugins_state(host, changes, state, waiting_for):
    expected = {"session__waiting_for": waiting_for, "session__needs_approval": bool(waiting_for)}
    check_fields(sample(host, **changes), session__state=state, **expected)


def test_a_cancelled_todo_does_not_count():
    todos = [{"content": "a", "status": "completed"}, {"content": "b", "status": "cancelled"}]
    check_fields(sample("opencode", todos=todos), todos__done=1, todos__total=1)


def test_opencode_before_its_first_prompt_has_no_figures():
    payload = {"plugin": "opencode", "directory": "/home/user/demo", "session": None, "width": 96}
    check_fields(payload, dir__name="demo", cost__usd=None, context__percent=None, session__input_tokens=None)
    check_fields(payload | {"session": {"title": "New session - 2027-01-01T04:35:51.973Z"}}, session__name=None)


def test_pi_has_the_figures_of_its_own_footer():
    """That said `↑3.6k ↓493 R26k CH88.1% $0.026 7.9%/200k`."""
    payload = sample(
        "pi",
        usage={"input": 3551, "output": 493, "cacheRead": 25610, "cacheWrite": 0, "cost": 0.025731},
        reply={"input": 1834, "cacheRead": 13610, "cacheWrite": 0},
        context={"tokens": 15706, "contextWindow": 200000, "percent": 7.853},
        thinking="off",
    )
    check_fields(
        payload,
        session__input_tokens=3551 + 25610,
        cache__hit_percent=88.12,
        cost__usd=0.026,
        context__percent=7.85,
        model__effort=None,
    )


def test_pi_does_not_know_its_context_after_a_compaction():
    payload = sample("pi", context={"tokens": None, "contextWindow": 200000, "percent": None})
    check_fields(payload, context__percent=None, context__window=200000)


@pytest.mark.parametrize(("minutes", "label"), [(45, "45m"), (90, "90m"), (299, "5h"), (2160, "36h"), (10079, "7d")])
def test_a_codex_window_is_labelled_with_its_true_length(minutes, label):
    payload = codex() | {"account": {"rate_limits": [limit("codex", (40, minutes))]}}
    assert [window["label"] for window in fields_of(payload)["quota"]["all"]] == [label]
