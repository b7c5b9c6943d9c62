"""Antigravity CLI as a host: its settings, and how its payload becomes fields."""

from statusline_theme.hosts.base import Blocker, Host, Slot, cache_hit_percent
from statusline_theme.hosts.fields.derive import FIVE_HOURS, WEEK, fullness, quota_window, without_none
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# A quota bucket's id is its vendor and its period, as in `gemini-5h`. Each period has a field, a label and a length.
_PERIODS = {"5h": ("quota.five_hour", "5h", FIVE_HOURS), "weekly": ("quota.week", "7d", WEEK)}
_OTHER_VENDORS = ("claude", "opus", "sonnet", "haiku", "gpt")
_REQUIRED_SETTINGS: dict[str, Value] = {"type": "command", "enabled": True}


class Antigravity(Host):
    """Antigravity CLI, which asks for the status line and for the window's title."""

    name = "antigravity"
    title = "Antigravity CLI"
    programs = ("agy",)
    folder = ".gemini/antigravity-cli"
    slots = {
        "line": Slot("statusLine", required=_REQUIRED_SETTINGS),
        "title": Slot("title", required=_REQUIRED_SETTINGS),
    }
    takes_shell_client = False
    windows_shell = "unquoted"
    always_sends = (
        "conversation_id",
        "agent_state",
        "workspace.current_dir",
        "model",
        "context_window.used_percentage",
        "context_window.context_window_size",
        "context_window.total_input_tokens",
    )
    blockers = (Blocker("statusLine.enabled", False, "run /statusline enable in Antigravity"),)

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that names Antigravity or has its own keys, by returning a rank."""
        if payload.text("product") == "antigravity" or payload.has("agent_state") or payload.has("conversation_id"):
            return 10
        return None

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload has the key for a conversation's or a session's id."""
        return payload.has("conversation_id") or payload.has("session_id")  # They are empty during sign-in.

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the payload's `terminal_width`, if it has one."""
        return payload.count("terminal_width") or None

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Antigravity sends in its own way, such as its state, subagents and quotas."""
        agents = [_task_fields(Payload(agent)) for agent in payload.items("subagents") if isinstance(agent, dict)]
        mode = payload.text("cycle_mode")
        needs_approval = bool(payload.flag("tool_confirmation_pending"))
        return {
            "model.effort": payload.text("model.effort"),
            "session.id": payload.text("conversation_id", "session_id"),
            "session.name": payload.text("conversation_title"),
            "session.state": payload.text("agent_state"),
            "session.mode": mode,
            "session.permission_warning": "Auto mode" if mode == "auto" else None,
            "session.planning": mode == "plan",
            "session.sandbox": payload.flag("sandbox.enabled"),
            "session.plan": payload.text("plan_tier"),
            "session.tasks": _count_or_zero(payload, "task_count"),
            "session.queued": _count_or_zero(payload, "pending_input_count"),
            "session.artifacts": _count_or_zero(payload, "artifact_count"),
            "session.needs_approval": needs_approval,
            "session.waiting_for": "approval" if needs_approval else None,
            "context.tokens": payload.count("context_window.total_input_tokens"),
            "cost.usd": payload.number("cost.total_usd"),
            "cost.subagent_usd": payload.number("cost.subagent_usd"),
            "cache.hit_percent": cache_hit_percent(payload.part("context_window.current_usage")),
            "git.kind": payload.text("vcs.type"),
            "agents.all": agents,
            "agents.running": sum([agent.get("status") == "running" for agent in agents]),
            **_quota_fields(payload, now),
        }


def _count_or_zero(payload: Payload, key: str) -> int | None:
    """Return a count from the payload, or 0 if its key is missing, since the host leaves out a zero."""
    return payload.count(key) if payload.has(key) else 0


def _task_fields(agent: Payload) -> Facts:
    """Return the known members of `task` for one subagent."""
    return without_none({"name": agent.text("name"), "label": agent.text("role"), "status": agent.text("status")})


def _quota_fields(payload: Payload, now: float) -> Facts:
    """Return every quota window, and for each period the fullest window that applies to the model in use."""
    model_vendor = _vendor_of_model(payload)
    windows: list[Value] = []
    fullest: dict[str, Value] = {}
    for bucket_id, bucket in payload.table("quota").items():
        vendor, _, period = bucket_id.rpartition("-")
        field, label, length = _PERIODS.get(period, (None, period, None))
        full_label = f"{vendor} {label}".strip() if field else bucket_id
        window = _window(full_label, Payload(bucket), length, now)
        if window is None:
            continue
        windows.append(window)
        if not field or model_vendor not in (None, vendor):
            continue
        if field not in fullest or fullness(window) > fullness(fullest[field]):
            fullest[field] = {**window, "label": label}
    return {"quota.all": windows, **fullest}


def _vendor_of_model(payload: Payload) -> str | None:
    """Return the vendor of the model in use as a bucket's id names it: `gemini`, `3p` (third party), or None."""
    model = (payload.text("model.display_name", "model.id") or "").lower()
    if "gemini" in model:
        return "gemini"
    if any(name in model for name in _OTHER_VENDORS):
        return "3p"
    return None


def _window(label: str, bucket: Payload, length: float | None, now: float) -> Facts | None:
    """Return the quota window for one of the payload's buckets, or None if it is disabled, empty or over."""
    if bucket.flag("disabled"):
        return None
    resets_at = bucket.instant("reset_time")
    if resets_at is None:
        resets_in = bucket.number("reset_in_seconds", most=1e9)
        resets_at = None if resets_in is None else now + resets_in
    percent_left = bucket.fraction_as_percent("remaining_fraction")
    percent = None if percent_left is None else round(100 - percent_left, 9)
    return quota_window(label, percent, resets_at, length, now, amount=bucket.number("remaining_amount"))


HOST = Antigravity()
