"""Every type of widget that ccstatusline has, and what it becomes."""

from statusline_theme.customize.importers.ccstatusline import git_widgets, session_widgets, token_widgets, usage_widgets
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Member, Segment
from statusline_theme.customize.importers.text import literal

KINDS = session_widgets.KINDS | usage_widgets.KINDS | token_widgets.KINDS | git_widgets.KINDS
TEXT_KEYS = {"custom-text": "customText", "custom-symbol": "customSymbol"}
NOT_KEPT = (
    (
        (
            *("weekly-sonnet-usage", "weekly-opus-usage", "fable-weekly-usage"),
            *("extra-usage-used", "extra-usage-remaining", "extra-usage-utilization"),
        ),
        "It needs your login token and the network, and we use neither.",
    ),
    (("claude-status",), "It needs the network."),
    (("claude-account-email",), "We do not read your account's details; `host.profile` tells two accounts apart."),
    (("skills",), "It needs ccstatusline's own hook."),
    (("sandbox-status", "voice-status", "remote-control-status"), "Claude Code does not send it."),
    (("free-memory",), "We do not measure the machine; a `[command.NAME]` can."),
    (
        ("git-upstream-owner", "git-upstream-repo", "git-upstream-owner-repo", "git-is-fork"),
        "We read only one remote of a repository.",
    ),
    (
        ("jj-workspace", "jj-revision", "jj-description", "jj-changes", "jj-insertions", "jj-deletions"),
        "Of jj we read only the bookmark, or else the change's id, which the segment `git` shows.",
    ),
)
_WHY_NOT = {name: why for names, why in NOT_KEPT for name in names}
_USUAL_TIMEOUT, _LONGEST_TIMEOUT = 10, 600


def converted(widget: Widget) -> Member:
    """Without its colours."""
    if widget.type in KINDS:
        return KINDS[widget.type].convert(widget)
    if widget.type in TEXT_KEYS:
        return Segment("label", [literal(own_text(widget))], priority=15, description="Your own text")
    if widget.type == "custom-command":
        return _command(widget)
    widget.options.ignore("*")  # the widget is named as a whole
    return LeftOut(widget.type[:60], _WHY_NOT.get(widget.type, "ccstatusline 2.2.30 has no widget of that type."))


def own_text(widget: Widget) -> str:
    return widget.options.string(TEXT_KEYS[widget.type]) if widget.type in TEXT_KEYS else ""


def default_color(widget: Widget) -> str:
    return KINDS[widget.type].color if widget.type in KINDS else "" if widget.type == "separator" else "white"


def is_drawn(widget: Widget) -> bool:
    """Whether ccstatusline itself has something to show for it, and so spends a powerline theme's colour on it."""
    if widget.type == "custom-command":
        return bool(widget.options.text("commandPath"))
    return widget.type in KINDS or widget.type in _WHY_NOT or bool(own_text(widget))


def _command(widget: Widget) -> Member:
    if not (line := widget.options.text("commandPath")):
        widget.options.ignore("*")
        return LeftOut(widget.type, "It has no 'commandPath', so ccstatusline shows nothing for it either.")
    # Ours runs in the background, so it need not be as quick.
    seconds = min((widget.options.number("timeout") or 0) / 1000, _LONGEST_TIMEOUT)
    command = Command(
        line,
        payload=True,
        colors=widget.options.is_on("preserveColors"),
        timeout=seconds if seconds > _USUAL_TIMEOUT else None,
    )
    return Segment("command", [widget.cut(OUTPUT)], command=command, priority=40, description="Your own command")
