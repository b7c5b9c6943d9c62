"""Every type of widget that ccstatusline has, and what it becomes."""

from statusline_theme.customize.importers.ccstatusline import git_widgets, session_widgets, token_widgets, usage_widgets
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Member, Segment
from statusline_theme.customize.importers.text import literal

WIDGET_TYPES = (
    session_widgets.WIDGET_TYPES | usage_widgets.WIDGET_TYPES | token_widgets.WIDGET_TYPES | git_widgets.WIDGET_TYPES
)
# These types of widget show the user's own text, which is under this key.
TEXT_KEYS = {"custom-text": "customText", "custom-symbol": "customSymbol"}
# These types of widget are left out, each group for the reason beside it.
UNSUPPORTED = (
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
_WHY_NOT = {name: why for names, why in UNSUPPORTED for name in names}
_USUAL_TIMEOUT_SECONDS = 10
_LONGEST_TIMEOUT_SECONDS = 600


def convert_widget(widget: Widget) -> Member:
    """Return the segment that a widget becomes, without its colours, or the reason why it is left out."""
    if widget.type in WIDGET_TYPES:
        return WIDGET_TYPES[widget.type].convert(widget)
    if widget.type in TEXT_KEYS:
        return Segment("label", [literal(own_text(widget))], priority=15, description="Your own text")
    if widget.type == "custom-command":
        return _command(widget)
    # The summary names the widget as a whole, so it need not name each of its keys.
    widget.options.ignore("*")
    return LeftOut(widget.type[:60], _WHY_NOT.get(widget.type, "ccstatusline 2.2.30 has no widget of that type."))


def own_text(widget: Widget) -> str:
    """Return the user's own text in a `custom-text` or `custom-symbol` widget, and nothing for any other."""
    return widget.options.string(TEXT_KEYS[widget.type]) if widget.type in TEXT_KEYS else ""


def default_color(widget: Widget) -> str:
    """Return ccstatusline's name for the colour that a widget has if the settings give it none."""
    if widget.type in WIDGET_TYPES:
        return WIDGET_TYPES[widget.type].color
    return "" if widget.type == "separator" else "white"


def is_drawn(widget: Widget) -> bool:
    """Whether ccstatusline has something to show for the widget, and so spends a powerline theme's colour on it."""
    if widget.type == "custom-command":
        return bool(widget.options.text("commandPath"))
    return widget.type in WIDGET_TYPES or widget.type in _WHY_NOT or bool(own_text(widget))


def _command(widget: Widget) -> Member:
    """Convert a `custom-command` widget to a segment that shows the command's output."""
    line = widget.options.text("commandPath")
    if not line:
        widget.options.ignore("*")
        return LeftOut(widget.type, "It has no 'commandPath', so ccstatusline shows nothing for it either.")
    # Our commands run in the background and need not be as quick, so only a longer timeout than ours is kept.
    milliseconds = widget.options.number("timeout") or 0
    seconds = min(milliseconds / 1000, _LONGEST_TIMEOUT_SECONDS)
    command = Command(
        line,
        payload=True,
        colors=widget.options.is_on("preserveColors"),
        timeout=seconds if seconds > _USUAL_TIMEOUT_SECONDS else None,
    )
    return Segment("command", [widget.shortened(OUTPUT)], command=command, priority=40, description="Your own command")
