"""Claude Code."""

import time

from statusline_theme import limits
from statusline_theme.hosts import claude_settings
from statusline_theme.hosts.base import Blocker, Host, Slot, cache_hit_percent, columns_variable, input_tokens, less
from statusline_theme.hosts.fields.derive import FIVE_HOURS, WEEK, present, quota_window, share
from statusline_theme.hosts.fields.models import name_from_id
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.hosts.fields.remotes import Remote
from statusline_theme.hosts.surface import Surface
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# Before this version, total_input_tokens and total_output_tokens were running totals.
_TOTALS_DESCRIBE_LAST_RESPONSE = (2, 1, 132)
# The host may measure a larger window against a compaction limit that it does not send.
_LARGEST_PLAIN_WINDOW = 200_000


class Claude(Host):
    name = "claude"
    title = "Claude Code"
    programs = ("claude",)
    folder = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    slots = {"line": Slot("statusLine", interval="refreshInterval"), "subagents": Slot("subagentStatusLine")}
    rereads_interval = True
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
        return 1 if self.surface_of(payload) == "subagents" else 99

    def surface_of(self, payload: Payload) -> Surface:
        return "subagents" if payload.has("tasks") and payload.has("columns") else "line"

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        if self.surface_of(payload) == "subagents":
            return payload.count("columns") or None
        return less(columns_variable(environment), 4)

    def margin(self, entry: Payload) -> int:
        return 2 * (entry.count("padding") or 0)

    def color_depth(self, wanted: str, environment: Environment) -> str:
        # In tmux the host rounds true colour to 256 colours so coarsely that hues change, but passes ours on as is.
        is_reduced = environment.variable("TMUX") and not environment.variable("CLAUDE_CODE_TMUX_TRUECOLOR")
        return "256" if wanted == "truecolor" and is_reduced else wanted

    def read(self, payload: Payload, now: float) -> Facts:
        number, limits_sent = payload.count("pr.number"), payload.part("rate_limits")
        return {
            "model.thinking": payload.flag("thinking.enabled"),
            "model.fast": payload.flag("fast_mode"),
            "quota.five_hour": _window("5h", limits_sent.part("five_hour"), FIVE_HOURS, now),
            "quota.week": _window("7d", limits_sent.part("seven_day"), WEEK, now),
            "quota.spend": _spend(limits_sent.part("spend_limit"), now),
            "pr.number": number,
            "pr.label": f"!{number}" if number and payload.text("pr.kind") == "mr" else None,
            "pr.url": payload.text("pr.url"),
            "pr.review": payload.text("pr.review_state"),
            "git.url": _repository_url(payload.part("workspace.repo")),
            **_tokens(payload),
            **_cache(payload, now),
            **_agents(payload, now),
        }

    def state_file(self, environment: Environment) -> str | None:
        process = self.process_id(environment)
        return process and f"{files.parent(self.settings_file(environment))}/sessions/{process}.json"

    def log_file(self, payload: Payload) -> str | None:
        return payload.text("transcript_path")

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        projects = claude_settings.project_files(project, environment) if project else []
        return projects + claude_settings.managed_files(files.parent(self.settings_file(environment)), environment)

    def notes(self, project: str, environment: Environment) -> list[str]:
        state_file = f"{environment.variable('CLAUDE_CONFIG_DIR') or environment.home}/.claude.json"
        try:
            projects = Payload(parse_json(files.read(state_file, 1 << 26, follow=True) or b"")).part("projects").data
        except PayloadError:
            return []
        trusted = [path for path, state in projects.items() if Payload(state).flag("hasTrustDialogAccepted")]
        if any(f"{project}/".replace("\\", "/").startswith(f"{path.rstrip('/')}/") for path in trusted):
            return []
        return ["the line stays blank in this folder until you accept its trust prompt"]


def _repository_url(repo: Payload) -> str | None:
    """The host takes these from the remote as it is written, so the site may be an ssh alias."""
    site, owner, name = repo.text("host"), repo.text("owner"), repo.text("name")
    if not (site and owner and name):
        return None
    if site == "github.com":
        return f"https://{site}/{owner}/{name}"
    return Remote(f"git@{site}:{owner}/{name}").fields().get("url")


def _tokens(payload: Payload) -> Facts:
    context, version = payload.part("context_window"), payload.version()
    tokens, total = input_tokens(context.part("current_usage")), context.count("total_input_tokens")
    if version and version < _TOTALS_DESCRIBE_LAST_RESPONSE:
        return {
            "context.tokens": tokens,
            "session.input_tokens": total,
            "session.output_tokens": context.count("total_output_tokens"),
        }
    if tokens is None:
        # With no version to go by, the total counts only if the host's own percentage bears it out.
        sent, implied = context.percent("used_percentage"), share(total, context.count("context_window_size"))
        if version or (sent is not None and implied is not None and abs(sent - implied) <= 1):
            tokens = total
    return {"context.tokens": tokens}


def _window(label: str, sent: Payload, length: float | None, now: float, **more: Value) -> Facts | None:
    return quota_window(label, sent.percent("used_percentage"), sent.instant("resets_at"), length, now, **more)


def _spend(sent: Payload, now: float) -> Facts | None:
    period, resets_at = sent.text("period"), sent.instant("resets_at")
    length = {"daily": 86400, "weekly": WEEK}.get(period or "")
    if period == "monthly" and resets_at and resets_at > now and time.gmtime(resets_at).tm_mday == 1:
        length = time.gmtime(resets_at - 86400).tm_mday * 86400
    dollars = {key: sent.number(key) for key in ("used_usd", "limit_usd")}
    return _window("spend", sent, length, now, period=period, **dollars)


def _cache(payload: Payload, now: float) -> Facts:
    cache = payload.part("prompt_cache")
    if not cache.data:
        return {"cache.hit_percent": cache_hit_percent(payload.part("context_window.current_usage"))}
    if cache.flag("caching_observed") is False:
        return {}  # The provider reports no caching, so the cache is neither warm nor cold.
    expires_at, warm = cache.instant("expires_at"), cache.flag("warm")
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


def _agents(payload: Payload, now: float) -> Facts:
    sent = payload.items("tasks")[: limits.SUBAGENT_ROWS]
    tasks = [_task(Payload(task), now) for task in sent if isinstance(task, dict)]
    running = sum([task.get("status") == "running" for task in tasks])
    return {"agents.all": tasks, "agents.running": running if tasks else None}


def _task(task: Payload, now: float) -> Facts:
    status, model, started = task.text("status"), task.text("model"), task.milliseconds("startTime")
    tokens, window = task.count("tokenCount") or None, task.count("contextWindowSize")
    # The host never says when a task ended.
    ongoing = status not in ("completed", "failed", "killed")
    return present(
        {
            "id": task.text("id"),
            "name": task.text("name", "agentType"),
            "status": status,
            "label": task.text("label", "description"),
            "model": model and name_from_id(model),
            "duration": max(now - started, 0) if started and ongoing else None,
            "tokens": tokens,
            "percent": share(tokens, window) if window and window <= _LARGEST_PLAIN_WINDOW else None,
            "samples": [count for count in task.items("tokenSamples")[-64:] if type(count) in (int, float)] or None,
        }
    )


HOST = Claude()
