"""Antigravity CLI."""

from statusline_theme.hosts.base import Blocker, Host, Slot, cache_hit_percent
from statusline_theme.hosts.fields.derive import FIVE_HOURS, WEEK, fullness, present, quota_window
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# By the end of a bucket's id: the field, its label and its length.
_PERIODS = {"5h": ("quota.five_hour", "5h", FIVE_HOURS), "weekly": ("quota.week", "7d", WEEK)}
_OTHER_VENDORS = ("claude", "opus", "sonnet", "haiku", "gpt")
_ENTRY: dict[str, Value] = {"type": "command", "enabled": True}


class Antigravity(Host):
    name = "antigravity"
    title = "Antigravity CLI"
    programs = ("agy",)
    folder = ".gemini/antigravity-cli"
    slots = {"line": Slot("statusLine", required=_ENTRY), "title": Slot("title", required=_ENTRY)}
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
        ours = payload.text("product") == "antigravity" or payload.has("agent_state") or payload.has("conversation_id")
        return 10 if ours else None

    def names_session(self, payload: Payload) -> bool:
        return payload.has("conversation_id") or payload.has("session_id")  # They are empty during sign-in.

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        return payload.count("terminal_width") or None

    def read(self, payload: Payload, now: float) -> Facts:
        agents = [_agent(Payload(agent)) for agent in payload.items("subagents") if isinstance(agent, dict)]
        return {
            "model.effort": payload.text("model.effort"),
            "session.id": payload.text("conversation_id", "session_id"),
            "session.name": payload.text("conversation_title"),
            "session.state": payload.text("agent_state"),
            "session.mode": payload.text("cycle_mode"),
            "session.permission_warning": "Auto mode" if payload.text("cycle_mode") == "auto" else None,
            "session.planning": payload.text("cycle_mode") == "plan",
            "session.sandbox": payload.flag("sandbox.enabled"),
            "session.plan": payload.text("plan_tier"),
            "session.tasks": _count(payload, "task_count"),
            "session.queued": _count(payload, "pending_input_count"),
            "session.artifacts": _count(payload, "artifact_count"),
            "session.needs_approval": bool(payload.flag("tool_confirmation_pending")),
            "session.waiting_for": "approval" if payload.flag("tool_confirmation_pending") else None,
            "context.tokens": payload.count("context_window.total_input_tokens"),
            "cost.usd": payload.number("cost.total_usd"),
            "cost.subagent_usd": payload.number("cost.subagent_usd"),
            "cache.hit_percent": cache_hit_percent(payload.part("context_window.current_usage")),
            "git.kind": payload.text("vcs.type"),
            "agents.all": agents,
            "agents.running": sum([agent.get("status") == "running" for agent in agents]),
            **_quota(payload, now),
        }


def _count(payload: Payload, key: str) -> int | None:
    """The host leaves out a count that is zero."""
    return payload.count(key) if payload.has(key) else 0


def _agent(agent: Payload) -> Facts:
    return present({"name": agent.text("name"), "label": agent.text("role"), "status": agent.text("status")})


def _quota(payload: Payload, now: float) -> Facts:
    model = (payload.text("model.display_name", "model.id") or "").lower()
    vendor = "gemini" if "gemini" in model else "3p" if any(name in model for name in _OTHER_VENDORS) else None
    every: list[Value] = []
    active: dict[str, Value] = {}
    for bucket_id, sent in payload.table("quota").items():
        owner, _, period = bucket_id.rpartition("-")
        field, label, length = _PERIODS.get(period, (None, period, None))
        window = _window(f"{owner} {label}".strip() if field else bucket_id, Payload(sent), length, now)
        if window is None:
            continue
        every.append(window)
        if field and vendor in (None, owner) and (field not in active or fullness(window) > fullness(active[field])):
            active[field] = {**window, "label": label}
    return {"quota.all": every, **active}


def _window(label: str, bucket: Payload, length: float | None, now: float) -> Facts | None:
    if bucket.flag("disabled"):
        return None
    left, resets_at = bucket.fraction_as_percent("remaining_fraction"), bucket.instant("reset_time")
    if resets_at is None and (seconds := bucket.number("reset_in_seconds", most=1e9)) is not None:
        resets_at = now + seconds
    percent = None if left is None else round(100 - left, 9)
    return quota_window(label, percent, resets_at, length, now, amount=bucket.number("remaining_amount"))


HOST = Antigravity()
