"""What people write out of habit, and what they meant. Spelling alone would not lead there."""

from collections.abc import Collection

from statusline_theme.drawing.styles import ATTRIBUTES

_MEANT = {
    "segment": {
        "git": ("branch", "git_branch", "vcs"),
        "changes": ("git_status", "git_changes", "dirty"),
        "pr": ("pull_request", "mr"),
        "cost": ("price", "usd", "money", "session_cost", "credits"),
        "quota": ("usage", "limit", "limits", "rate_limit", "rate_limits"),
        "duration": ("elapsed", "timer", "session_clock", "session_time"),
        "todos": ("tasks", "plan"),
        "agents": ("subagents",),
        "effort": ("thinking", "reasoning"),
        "today": ("daily", "daily_cost", "today_cost"),
        "dir": ("cwd", "folder", "directory", "pwd"),
        "clock": ("time", "date"),
        "context": ("ctx", "context_bar", "bar", "context_window"),
        "five_hour": ("5h", "block", "session_usage", "hourly"),
        "week": ("7d", "weekly", "seven_day", "weekly_quota", "weekly_usage"),
    },
    "key": {
        "style": ("color", "colour", "fg", "bg", "foreground", "background", "bold"),
        "text": ("format", "template", "content", "label", "forms", "short"),
        "when": ("if", "condition", "show", "visible", "enabled", "show_if"),
        "missing": ("default", "fallback", "placeholder"),
        "icon": ("symbol", "emoji", "glyph", "prefix"),
        "link": ("url", "href"),
        "thresholds.warn": ("warn", "warning"),
        "thresholds.danger": ("danger", "critical"),
        "thresholds.ok": ("ok",),
        "extends": ("inherit", "inherits", "parent", "base", "theme"),
        "line": ("row", "rows"),
        "left": ("segments", "items", "widgets", "modules"),
        "run": ("command", "cmd", "exec", "args"),
        "every": ("interval", "refresh"),
    },
    "filter": {
        "thousands": ("comma", "commas", "intcomma", "number_format"),
        "tokens": ("human", "humanize", "compact", "abbreviate", "si", "filesizeformat"),
        "bar": ("progress", "gauge", "meter", "progressbar", "progress_bar"),
        "duration": ("timedelta", "elapsed", "ago", "hms"),
        "spark": ("sparkline", "graph"),
        "pad": ("ljust", "rjust"),
        "clock": ("date", "time", "strftime"),
        "length": ("len",),
        "pct": ("percent", "percentage"),
        "money": ("currency", "usd", "dollars"),
        "path": ("basename",),
        "style": ("color", "colour", "red", "green", "yellow", "blue", "magenta", "cyan", *ATTRIBUTES),
    },
    "colour or style": {
        "muted": ("grey", "gray"),
        "orange1": ("orange",),
        "warn": ("amber", "warning"),
        "pink1": ("pink",),
        "danger": ("error",),
        "ok": ("success",),
    },
}


def habit_hint(kind: str, name: str, known: Collection[str]) -> str:
    if kind == "segment" and not any(map(str.isalnum, name)):
        return f'to put this between segments, write separator = " {name.strip()} " at the top'
    if (kind, name) == ("method", "format"):
        return "write '%.2f' | format(x)"
    typed = name.lower().replace("-", "_").replace(" ", "_")
    meant = [ours for ours, theirs in _MEANT.get(kind, {}).items() if typed in theirs]
    # Any colour will do, but a segment or a key has to be among those that fit the place.
    meant = [ours for ours in meant if kind == "colour or style" or ours.partition(".")[0] in known]
    return f"did you mean '{meant[0]}'?" if meant else ""
