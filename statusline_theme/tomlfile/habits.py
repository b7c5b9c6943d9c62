"""What people write out of habit, and what they meant. Spelling alone would not lead there."""

from statusline_theme.drawing.styles import ATTRIBUTES

_MEANT = {
    "segment": {
        "git": ("branch",),
        "dir": ("cwd", "folder", "directory", "pwd"),
        "clock": ("time", "date"),
        "context": ("ctx",),
        "five_hour": ("5h",),
        "week": ("7d", "weekly"),
    },
    "filter": {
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


def habit_hint(kind: str, name: str) -> str:
    if kind == "segment" and not any(map(str.isalnum, name)):
        return f'to put this between segments, write separator = " {name.strip()} " at the top'
    if (kind, name) == ("method", "format"):
        return "write '%.2f' | format(x)"
    meant = next((ours for ours, theirs in _MEANT.get(kind, {}).items() if name.lower() in theirs), None)
    return f"did you mean '{meant}'?" if meant else ""
