"""Claude Code as a host: its settings, and how its payloads become fields."""

import time
from contextlib import suppress

from statusline_theme import limits
from statusline_theme.errors import UserError
from statusline_theme.hosts import claude_settings
from statusline_theme.hosts.base import (
    Blocker,
    Host,
    Plugin,
    Slot,
    cache_hit_percent,
    columns_variable,
    input_tokens,
    minus_margin,
)
from statusline_theme.hosts.fields.derive import DAY, FIVE_HOURS, WEEK, percent_of, quota_window, without_none
from statusline_theme.hosts.fields.models import name_from_id
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.hosts.fields.remotes import Remote
from statusline_theme.hosts.settings import read_settings
from statusline_theme.hosts.surface import Surface
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# Before this version, total_input_tokens and total_output_tokens were running totals.
_TOTALS_DESCRIBE_LAST_RESPONSE = (2, 1, 132)
# The host may measure a larger window against a compaction limit that it does not send.
_LARGEST_PLAIN_WINDOW = 200_000
_STATE_FILE_BYTES = 64 * 1024 * 1024
_MOST_TOKEN_SAMPLES = 64
_SPEND_PERIODS = {"daily": DAY, "weekly": WEEK}
# The grey of plain text in each of the host's themes. The 256 colours have the first two exactly: #a8a8a8 and #5f5f5f.
_TEXT_GREYS = {
    "dark": "color(248)",
    "dark-daltonized": "color(248)",
    "light": "color(59)",
    "light-daltonized": "color(59)",
    "light-ansi": "color(8)",
}
# This grey lies between those two, and can be read on dark and on light.
_GREY_OF_UNKNOWN_THEME = "color(246)"


class Claude(Host):
    """Claude Code, which asks for the status line and for subagents' rows."""

    name = "claude"
    title = "Claude Code"
    programs = ("claude",)
    folder = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    slots = {"line": Slot("statusLine", interval="refreshInterval"), "subagents": Slot("subagentStatusLine")}
    # This mod draws the subagents' rows in place of their slot. The host loads any plugin that it finds in `skills/`.
    plugin = Plugin("skills/statusline-theme-subagents", sources=("claude",))
    plugin_since = (2, 1, 358)
    rereads_interval = True
    greys_text = True
    blockers = (
        Blocker("disableAllHooks", True, "remove it, or set it to false"),
        Blocker("allowManagedHooksOnly", True, "ask your administrator to put the status line in the managed settings"),
    )
    always_sends = (
        "session_id",
        "cwd",
        "workspace.current_dir",
        "model.display_name",
        "context_window.used_percentage",
        "context_window.context_window_size",
        "context_window.current_usage",
        "context_window.total_input_tokens",
        "cost.total_cost_usd",
        "cost.total_duration_ms",
        "cost.total_api_duration_ms",
        "cost.total_lines_added",
        "cost.total_lines_removed",
    )
    always_sends_since = (2, 1, 132)
    windows_shell = "git-bash"
    process_variable = "CLAUDE_PID"
    has_state_file = True
    other_variables = ("CLAUDE_CODE_TASK_LIST_ID",)
    running_totals = ("session.api_duration", "session.lines_added", "session.lines_removed", "cost.usd")

    def recognizes(self, payload: Payload) -> int | None:
        """Return the strongest rank for a payload of subagents' rows, and the weakest for any other."""
        # Other hosts copy its payload for the line, so it claims such a payload only when no other host does.
        return 1 if self.surface_of(payload) == "subagents" else 99

    def surface_of(self, payload: Payload) -> Surface:
        """Return "subagents" for a payload with `tasks` and `columns`, and else "line"."""
        return "subagents" if payload.has("tasks") and payload.has("columns") else "line"

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the payload's `columns` for subagents' rows, and else COLUMNS less the host's four cells."""
        if self.surface_of(payload) == "subagents":
            return payload.count("columns") or None
        return minus_margin(columns_variable(environment), 4)

    def margin(self, entry: Payload) -> int:
        """Return the cells that the `padding` setting takes, which applies on both sides."""
        return 2 * (entry.count("padding") or 0)

    def color_depth(self, wanted: str, environment: Environment) -> str:
        """Return the wanted depth, or 256 colours where the host would round true colour in tmux."""
        # In tmux the host rounds true colour to 256 colours so coarsely that hues change, but passes ours on as is.
        is_reduced = environment.variable("TMUX") and not environment.variable("CLAUDE_CODE_TMUX_TRUECOLOR")
        return "256" if wanted == "truecolor" and is_reduced else wanted

    def text_grey(self, environment: Environment) -> str | None:
        """Return the grey of the `theme` in the user's settings, or a middle one if that does not tell, like `auto`."""
        theme = None
        with suppress(UserError):
            theme = read_settings(self.settings_file(environment), self.allows_comments).text("theme")
        return _TEXT_GREYS.get(theme or "", _GREY_OF_UNKNOWN_THEME)

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Claude Code sends in its own way, such as its quotas and pull request."""
        pr_number = payload.count("pr.number")
        rate_limits = payload.part("rate_limits")
        return {
            "model.thinking": payload.flag("thinking.enabled"),
            "model.fast": payload.flag("fast_mode"),
            "quota.five_hour": _window("5h", rate_limits.part("five_hour"), FIVE_HOURS, now),
            "quota.week": _window("7d", rate_limits.part("seven_day"), WEEK, now),
            "quota.spend": _spend_window(rate_limits.part("spend_limit"), now),
            "pr.number": pr_number,
            "pr.label": f"!{pr_number}" if pr_number and payload.text("pr.kind") == "mr" else None,
            "pr.url": payload.text("pr.url"),
            "pr.review": payload.text("pr.review_state"),
            "git.url": _repository_url(payload.part("workspace.repo")),
            **_token_fields(payload),
            **_cache_fields(payload, now),
            **_subagent_fields(payload, now),
        }

    def state_file(self, environment: Environment) -> str | None:
        """Return the path of `sessions/PID.json` in the host's folder, or None if its process is unknown."""
        process = self.process_id(environment)
        if not process:
            return None
        return f"{files.parent(self.settings_file(environment))}/sessions/{process}.json"

    def log_file(self, payload: Payload) -> str | None:
        """Return the path of the session's transcript."""
        return payload.text("transcript_path")

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        """Return the project's settings files, and then the administrator's."""
        project_files = claude_settings.project_files(project, environment) if project else []
        user_folder = files.parent(self.settings_file(environment))
        return project_files + claude_settings.managed_files(user_folder, environment)

    def notes(self, project: str, environment: Environment) -> list[str]:
        """Return a note if the user has not yet accepted the trust prompt for this folder or one above it."""
        folder = environment.variable("CLAUDE_CONFIG_DIR") or environment.home
        data = files.read(f"{folder}/.claude.json", _STATE_FILE_BYTES, follow=True) or b""
        try:
            projects = Payload(parse_json(data)).table("projects")
        except PayloadError:
            return []
        project_prefix = f"{project}/".replace("\\", "/")
        for path, state in projects.items():
            is_trusted = Payload(state).flag("hasTrustDialogAccepted")
            if is_trusted and project_prefix.startswith(f"{path.rstrip('/')}/"):
                return []
        return ["the line stays blank in this folder until you accept its trust prompt"]


def _repository_url(repo: Payload) -> str | None:
    """Return the web address of the payload's repository, or None if it cannot be known.

    The host takes the parts from the remote as it is written, so the site may be an ssh alias.
    """
    site = repo.text("host")
    owner = repo.text("owner")
    name = repo.text("name")
    if not (site and owner and name):
        return None
    if site == "github.com":
        return f"https://{site}/{owner}/{name}"
    return Remote(f"git@{site}:{owner}/{name}").fields().get("url")


def _token_fields(payload: Payload) -> Facts:
    """Return the tokens in the context and, from an old version that sends them, the session's running totals."""
    context = payload.part("context_window")
    version = payload.version()
    tokens = input_tokens(context.part("current_usage"))
    total = context.count("total_input_tokens")
    if version and version < _TOTALS_DESCRIBE_LAST_RESPONSE:
        return {
            "context.tokens": tokens,
            "session.input_tokens": total,
            "session.output_tokens": context.count("total_output_tokens"),
        }
    if tokens is None:
        # With no version to go by, the total counts only if the host's own percentage bears it out.
        sent = context.percent("used_percentage")
        implied = percent_of(total, context.count("context_window_size"))
        if version or (sent is not None and implied is not None and abs(sent - implied) <= 1):
            tokens = total
    return {"context.tokens": tokens}


def _window(label: str, sent: Payload, length: float | None, now: float, **more: Value) -> Facts | None:
    """Return the quota window for one of the payload's rate limits, which lasts `length` seconds."""
    return quota_window(label, sent.percent("used_percentage"), sent.instant("resets_at"), length, now, **more)


def _spend_window(sent: Payload, now: float) -> Facts | None:
    """Return the quota window of the spending limit, with its period and its dollars."""
    period = sent.text("period")
    resets_at = sent.instant("resets_at")
    length = _SPEND_PERIODS.get(period or "")
    if period == "monthly" and resets_at and resets_at > now and time.gmtime(resets_at).tm_mday == 1:
        days_in_month = time.gmtime(resets_at - DAY).tm_mday
        length = days_in_month * DAY
    used_usd = sent.number("used_usd")
    limit_usd = sent.number("limit_usd")
    return _window("spend", sent, length, now, period=period, used_usd=used_usd, limit_usd=limit_usd)


def _cache_fields(payload: Payload, now: float) -> Facts:
    """Return the fields of the prompt cache. A payload with no `prompt_cache` gives only the hit rate."""
    cache = payload.part("prompt_cache")
    if not cache.data:
        return {"cache.hit_percent": cache_hit_percent(payload.part("context_window.current_usage"))}
    if cache.flag("caching_observed") is False:
        return {}  # The provider reports no caching, so the cache is neither warm nor cold.
    expires_at = cache.instant("expires_at")
    warm = cache.flag("warm")
    if warm and expires_at is not None:
        warm = expires_at > now
    causes = [cause for cause in cache.items("last_miss_cause.causes") if isinstance(cause, str)]
    return {
        "cache.hit_percent": cache.fraction_as_percent("hit_ratio"),
        "cache.warm": warm,
        "cache.expires_in": expires_at - now if warm and expires_at else None,
        "cache.misses": cache.count("misses"),
        "cache.miss_cause": ", ".join(causes) or None,
    }


def _subagent_fields(payload: Payload, now: float) -> Facts:
    """Return the list of the payload's subagents, and how many of them are running."""
    sent = payload.items("tasks")[: limits.SUBAGENT_ROWS]
    tasks = [_task_fields(Payload(task), now) for task in sent if isinstance(task, dict)]
    running = sum([task.get("status") == "running" for task in tasks])
    return {"agents.all": tasks, "agents.running": running if tasks else None}


def _task_fields(task: Payload, now: float) -> Facts:
    """Return the known members of `task` for one subagent."""
    status = task.text("status")
    model = task.text("model")
    started = task.milliseconds_as_seconds("startTime")
    tokens = task.count("tokenCount") or None
    window = task.count("contextWindowSize")
    recent_samples = task.items("tokenSamples")[-_MOST_TOKEN_SAMPLES:]
    # The host never says when a task ended, so only an ongoing one has a duration.
    is_ongoing = status not in ("completed", "failed", "killed")
    return without_none(
        {
            "id": task.text("id"),
            "name": task.text("name", "agentType"),
            "status": status,
            "label": task.text("label", "description"),
            "model": name_from_id(model) if model else None,
            "duration": max(now - started, 0) if started and is_ongoing else None,
            "tokens": tokens,
            "percent": percent_of(tokens, window) if window and window <= _LARGEST_PLAIN_WINDOW else None,
            "usd": task.number("cost.usd"),
            "samples": [count for count in recent_samples if type(count) in (int, float)] or None,
        }
    )


HOST = Claude()
