"""Every field a template can read. The compiler's checks, the reference and the schema all come from here."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "number", "count", "percent", "seconds", "instant", "flag", "list", "table"]


@dataclass(frozen=True)
class Field:
    kind: Kind
    meaning: str
    # True where this machine supplies the field, on every host. Otherwise each host's sample shows whether it does.
    local: bool = False
    # The name under which the members of a table, or of a list's items, are declared.
    members: str | None = None


FIELDS: dict[str, Field] = {
    "host.name": Field("text", "The CLI: `claude`, `copilot`, `antigravity` and so on"),
    "host.version": Field("text", "Its version"),
    "model.id": Field("text", "The model's identifier"),
    "model.label": Field("text", "Its name as the host sent it"),
    "model.name": Field("text", "The name without effort, multiplier and window suffixes"),
    "model.short": Field("text", "The name without its vendor: `Opus 4.7`, `3.5 Flash`"),
    "model.effort": Field("text", "Reasoning effort: `low`, `medium`, `high`, `xhigh`, `max`, or as sent"),
    "model.thinking": Field("flag", "Extended thinking is on"),
    "model.fast": Field("flag", "Fast mode is on"),
    "model.multiplier": Field("number", "Premium requests charged for each prompt"),
    "session.id": Field("text", "The session's identifier"),
    "session.name": Field("text", "Its name or title"),
    "session.duration": Field("seconds", "Time since it began"),
    "session.api_duration": Field("seconds", "Time spent waiting for the model"),
    "session.lines_added": Field("count", "Lines that the agent added"),
    "session.lines_removed": Field("count", "Lines that it removed"),
    "session.state": Field("text", "What the agent is doing: `idle`, `working`, `tool_use`, `error`, or as sent"),
    "session.mode": Field("text", "Permission mode: `plan`, `accept-edits`, `auto`, `allow-all`, or as sent"),
    "session.output_style": Field("text", "The output style's name"),
    "session.agent": Field("text", "The custom agent in use"),
    "session.vim": Field("text", "Vim mode: `NORMAL`, `INSERT` and so on"),
    "session.sandbox": Field("flag", "The sandbox is on"),
    "session.plan": Field("text", "The subscription tier"),
    "session.tasks": Field("count", "Background tasks running"),
    "session.queued": Field("count", "Messages waiting to be sent"),
    "session.artifacts": Field("count", "Artifacts produced"),
    "session.needs_approval": Field("flag", "A tool is waiting for your approval"),
    "session.input_tokens": Field("count", "Running total of input tokens"),
    "session.output_tokens": Field("count", "Running total of output tokens"),
    "session.cached_tokens": Field("count", "Running total of tokens read from the cache"),
    "session.cache_write_tokens": Field("count", "Running total of tokens written to the cache"),
    "session.reasoning_tokens": Field("count", "Running total of reasoning tokens"),
    "dir.path": Field("text", "The working folder"),
    "dir.name": Field("text", "Its last part"),
    "dir.short": Field("text", "The path with your home folder as `~`"),
    "dir.project": Field("text", "The folder that the session started in"),
    "dir.added": Field("list", "Paths of folders added to the session"),
    "context.percent": Field("percent", "How full the context is, as the host itself shows it"),
    "context.remaining": Field("percent", "100 minus the rounded percent, at least 0"),
    "context.tokens": Field("count", "Tokens in the context; absent until measured"),
    "context.limit": Field("count", "What `percent` is a share of; absent unless `tokens / limit` is within a point"),
    "context.window": Field("count", "The model's full window"),
    "context.over_200k": Field("flag", "The context has passed 200,000 tokens"),
    "context.runway": Field("seconds", "Time until the context fills at its recent rate", local=True),
    "cost.usd": Field("number", "Dollars spent in the session, subagents included"),
    "cost.subagent_usd": Field("number", "The subagents' part of that"),
    "cost.per_hour": Field("number", "Dollars an hour over the whole session; absent in its first minute"),
    "cost.credits": Field("number", "AI credits used"),
    "cost.premium_requests": Field("number", "Premium requests used"),
    "quota.five_hour": Field("table", "The five-hour [window](#window)", members="window"),
    "quota.week": Field("table", "The weekly window", members="window"),
    "quota.spend": Field("table", "The spending limit's window", members="window"),
    "quota.tightest": Field("table", "The fullest of those three", members="window"),
    "quota.all": Field("list", "Every window, other models' too", members="window"),
    "window.label": Field("text", "`5h`, `7d`, `spend`, or a bucket's name"),
    "window.percent": Field("percent", "How much is used; may pass 100"),
    "window.remaining": Field("percent", "100 minus the rounded percent, at least 0"),
    "window.amount": Field("number", "What is left, where the host gives no percentage"),
    "window.resets_at": Field("instant", "When it resets. After that the whole window is absent"),
    "window.resets_in": Field("seconds", "Time until then"),
    "window.pace": Field("percent", "Percent used minus percent of the window elapsed; above 0 is too fast"),
    "window.used_usd": Field("number", "Dollars used of a spending limit"),
    "window.limit_usd": Field("number", "The limit in dollars"),
    "window.period": Field("text", "The limit's period, such as `monthly`"),
    "cache.hit_percent": Field("percent", "Input read from the prompt cache: in the session, else in the last request"),
    "cache.warm": Field("flag", "The prompt cache has not expired"),
    "cache.expires_in": Field("seconds", "Time until it does"),
    "cache.misses": Field("count", "Requests that missed it"),
    "cache.miss_cause": Field("text", "Why the last one did"),
    "git.kind": Field("text", "`git`, `jj` or `hg`", local=True),
    "git.branch": Field("text", "The branch or bookmark; without one, the short commit or change id", local=True),
    "git.commit": Field("text", "The short commit id", local=True),
    "git.detached": Field("flag", "`branch` is an id, not a name", local=True),
    "git.dirty": Field(
        "flag", "Something is staged, modified, untracked or in conflict; absent if unknown", local=True
    ),
    "git.staged": Field("count", "Files with staged changes", local=True),
    "git.modified": Field("count", "Files with changes that are not staged", local=True),
    "git.untracked": Field("count", "Untracked files; a wholly untracked folder counts once", local=True),
    "git.conflicts": Field("count", "Files in conflict", local=True),
    "git.ahead": Field("count", "Commits ahead of the upstream; absent without one", local=True),
    "git.behind": Field("count", "Commits behind it", local=True),
    "git.stash": Field("count", "Stash entries", local=True),
    "git.stale": Field("flag", "Git is slow or failed, so the counts are the last known, or absent", local=True),
    "git.operation": Field("text", "`rebase`, `am`, `merge`, `cherry-pick`, `revert` or `bisect`", local=True),
    "git.worktree": Field("text", "The name of the linked worktree", local=True),
    "git.owner": Field("text", "The remote's owner or group", local=True),
    "git.repo": Field("text", "The remote's name for the repository", local=True),
    "git.url": Field("text", "Its web address, without credentials", local=True),
    "pr.number": Field("count", "The open pull request. With `[allow] gh`, all of `pr` works on every host"),
    "pr.label": Field("text", "`#12`, or `!12` for a merge request"),
    "pr.url": Field("text", "Its web address"),
    "pr.review": Field("text", "`approved`, `pending`, `changes_requested` or `draft`"),
    "pr.ci": Field("text", "Its checks: `passing`, `failing` or `pending`; needs `[allow] gh`", local=True),
    "remote.connected": Field("flag", "A remote session is active"),
    "remote.name": Field("text", "The remote task's name"),
    "remote.url": Field("text", "Its web address"),
    "remote.branch": Field("text", "Its branch"),
    "agents.running": Field("count", "Subagents running now"),
    "agents.all": Field("list", "Every subagent as a [task](#task), finished ones too", members="task"),
    "task.id": Field("text", "The subagent's identifier"),
    "task.name": Field("text", "Its name, else its type"),
    "task.status": Field("text", "`running`, `completed`, or as sent"),
    "task.label": Field("text", "What it is doing, else its description or role"),
    "task.model": Field("text", "Its model's name"),
    "task.duration": Field("seconds", "How long it has been running"),
    "task.tokens": Field("count", "Tokens in its context"),
    "task.percent": Field("percent", "Those as a share of its window; absent where the host may measure against less"),
    "task.samples": Field("list", "Recent token counts, for `spark`"),
    "rest.worked": Field("seconds", "Time worked since the last break", local=True),
    "now": Field("instant", "The current time", local=True),
    "width": Field("count", "Usable cells in the row", local=True),
    "raw": Field("table", "The payload as the host sent it", local=True),
    "vars": Field("table", "The theme's `[vars]`", local=True),
    "icons": Field("table", "The glyph set, with the theme's `[icons]` on top", local=True),
    "env": Field("table", "Environment variables granted by `[allow] env`", local=True),
    "command": Field("table", "The first line of each `[command.NAME]` in your config", local=True),
}

# A window is reached through `quota`, never by this name.
ROOTS = [root for root in dict.fromkeys(name.partition(".")[0] for name in FIELDS) if root != "window"]


def members_of(name: str) -> dict[str, str]:
    """The full names of a group's or a table's members, by their own."""
    field = FIELDS.get(name)
    prefix = f"{field.members if field and field.kind == 'table' and field.members else name}."
    return {full.removeprefix(prefix): full for full in FIELDS if full.startswith(prefix)}
