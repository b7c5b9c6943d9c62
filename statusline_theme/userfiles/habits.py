"""Hints for names that people write out of habit from other tools, where similar spelling would not find ours."""

import re
from collections.abc import Collection

from statusline_theme.drawing.styles import ATTRIBUTES

# For each kind of name, this maps our name to those that people write in its place.
_SYNONYMS = {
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
        "when": ("if", "condition", "show", "visible", "show_if"),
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
    "look": {"capsule": ("rounded", "round", "pill", "bubble"), "powerline": ("arrow", "arrows")},
    "glyph": {"branch": ("git",), "folder": ("dir", "directory")},
    "colour or style": {
        "muted": ("grey", "gray"),
        "orange1": ("orange",),
        "warn": ("amber", "warning", "medium"),
        "pink1": ("pink",),
        "danger": ("error", "critical", "high"),
        "ok": ("success", "good", "low", "normal"),
    },
}


# For each kind of name, this maps a pattern for the whole name to advice, in which \1 is the pattern's group.
_ADVICE = {
    "key": {
        "bar_width|bar_style": "put it under [vars]",
        "(?:max_)?(?:width|length)": "a row fits itself to the terminal; `| shorten(20)` in a template cuts one text",
        r"line_?(\d+)": r"write [line.\1]",
        "enabled|disabled|hidden": 'list it in hide = ["NAME"] at the top, or set when = false',
        "command|run|shell|script": "a theme runs nothing: grant [command.NAME] in the config, and print command.NAME",
    },
    "colour or style": {
        "(?:bg|background)[:=](.+)": r"a background is written 'on \1'",
        "(?:fg|color)[:=](.+)": r"write just '\1'",
        ".*,.*": "put spaces between the words of a style, not commas",
        r"\{[{%].*": "a style is no template; `rules` and `thresholds` choose one by the data",
        "light": "write it as one word, such as bright_blue",
        "rosewater|flamingo|mauve|peach|teal|sky|sapphire|lavender": "give it as #rrggbb, or name it under [colors]",
    },
    "method": {
        "format|toFixed": "write '%.2f' | format(x)",
        "strftime": "write now | clock('%H:%M')",
        "toUpperCase": "write x | upper",
        "toLowerCase": "write x | lower",
        "includes|contains": "write 'part' in x",
    },
    "filter": {"fixed|toFixed|printf|sprintf": "write x | round(2), or '%.2f' | format(x)"},
    "look": {"nerd|unicode|emoji|ascii": r"that is a glyph set: write glyphs = '\g<0>'"},
    "segment": {r".*\w.* .*|.* .*\w.*": "for fixed text, write \"{{ '\\g<0>' }}\""},
}


def habit_hint(kind: str, name: str, known: Collection[str]) -> str:
    """Return a hint for an unknown name that people often write out of habit, or "" for any other name.

    `kind` is what the name should have been, such as "segment", and `known` are the names that fit its place.
    """
    if kind == "segment" and not any(map(str.isalnum, name)):
        return f'to put this between segments, write separator = " {name.strip()} " at the top'
    typed = name.lower().replace("-", "_").replace(" ", "_")
    for ours, synonyms in _SYNONYMS.get(kind, {}).items():
        # Any colour will do, but a segment or a key has to be among those that fit the place.
        if typed in synonyms and (kind == "colour or style" or ours.partition(".")[0] in known):
            return f"did you mean '{ours}'?"
    for pattern, advice in _ADVICE.get(kind, {}).items():
        if found := re.fullmatch(pattern, name[:80]):
            return found.expand(advice)
    return ""
