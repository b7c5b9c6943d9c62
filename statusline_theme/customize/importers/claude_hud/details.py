"""Makes claude-hud's small facts about a session, such as its name, duration and cost.

Each function returns nothing if the config does not ask for its segments.
"""

from dataclasses import replace

from statusline_theme.customize.importers.claude_hud.gauges import labelled_token_counts, token_count
from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Member, RowItem, Segment
from statusline_theme.customize.importers.templates import (
    CACHED_TOKENS,
    SESSION_COST_OR_CREDITS,
    TODAY_COST,
    TOTAL_TOKENS,
)
from statusline_theme.customize.importers.text import as_template, literal

_COUNTS = {"instructions": "CLAUDE.md", "rules": "rules", "mcp_servers": "MCPs", "hooks": "hooks"}


def custom_text(settings: Settings, position: str) -> list[RowItem]:
    """Return the segment with the user's own text, if that belongs at this `position`: `first` or `last`."""
    text = settings.display.string("customLine")[:80]
    if settings.display.choice("customLinePosition", ("first", "last"), "last") != position or not text:
        return []
    return [Segment("custom", [literal(text)], style=settings.style("custom"), priority=35, description="Your text")]


def session_name(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the session's name."""
    if not settings.shows("SessionName"):
        return []
    return [settings.detail("session", "{{ session.name | shorten(60) }}", "{{ session.name | shorten(16) }}")]


def version(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the host's version."""
    if not settings.shows("ClaudeCodeVersion"):
        return []
    return [settings.detail("version", "CC v{{ host.version }}", priority=10, description="The host's version")]


def account(settings: Settings) -> list[RowItem]:
    """Return the notices that the account's details are left out."""
    settings.display.ignore("authUserLength")
    why = "we do not read your account's details; `host.profile` tells two accounts apart"
    return [LeftOut(f"show{name}", why) for name in ("Auth", "AuthUser") if settings.shows(name)]


def advisor(settings: Settings) -> list[RowItem]:
    """Return the segment with the advisor's name, which only the config can give."""
    if not settings.shows("Advisor", options=("advisorOverride",)):
        return []
    name = settings.display.string("advisorOverride").strip()
    if not name:
        return [LeftOut("showAdvisor", "the host does not send its advisor")]
    text = f"{settings.label(settings.translate('Advisor') + ':')} {literal(name)}"
    return [Segment("advisor", [text], priority=15, description="Your advisor")]


def setup(settings: Settings) -> list[RowItem]:
    """Return the counts of instruction files, rules, MCP servers and hooks, and the output style if expanded."""
    segments: list[Segment] = []
    if settings.shows("ConfigCounts", options=("environmentThreshold",)):
        settings.line.notes.append(
            "Instruction files, MCP servers and hooks are counted as the host's own menus list them, so may differ."
        )
        least = settings.display.count("environmentThreshold")
        total = " + ".join(f"setup.{name}" for name in _COUNTS)
        for name, word in _COUNTS.items():
            field = f"setup.{name}"
            text = f"{as_template(field)} {settings.translate(word)}"
            when = f"{field} and {total} >= {least}" if least else field
            segments.append(
                settings.detail(name, text, when=when, priority=12, description=f"How many {word} there are")
            )
    if settings.is_compact:
        return [*segments]
    if settings.shows("OutputStyle"):
        text = "style: {{ session.output_style }}"
        segments.append(settings.detail("output_style", text, priority=20, description="The output style"))
    return [[replace(segment, joiner=" | ") for segment in segments]]


def tokens(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the session's tokens, in total and by kind."""
    if not settings.shows("SessionTokens"):
        return []
    total = as_template(token_count(f"({TOTAL_TOKENS})"))
    counts = {"in": f"(session.input_tokens - ({CACHED_TOKENS}))", "out": "session.output_tokens"}
    if settings.is_compact:
        start = f"{settings.translate('tok')}: {total}"
    else:
        start = f"{settings.translate('Tokens')} {total}"
        counts["cache"] = f"({CACHED_TOKENS})"
    text = f"{start} ({labelled_token_counts(settings, counts)})"
    return [settings.detail("tokens", text, start, when="session.output_tokens")]


def compactions(settings: Settings) -> list[RowItem]:
    """Return the segment that counts how often the context was compacted."""
    text = settings.translate("Compactions") + ": {{ session.compactions }}"
    count = settings.detail(
        "compactions", text, when="session.compactions", priority=15, description="Compactions so far"
    )
    return [count] if settings.shows("Compactions") else []


def duration(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the time since the session began."""
    text = "⏱  {{ '<1m' if session.duration < 60 else session.duration | in_units('h m') }}"
    return [settings.detail("duration", text)] if settings.shows("Duration") else []


def times(settings: Settings) -> list[RowItem]:
    """Return the segment for when the session began, and the notice that the last response's time is left out."""
    items: list[RowItem] = []
    if settings.shows("SessionStartDate"):
        text = (
            settings.label(settings.translate("Started") + ":") + " {{ (now - session.duration) | clock('%F %H:%M') }}"
        )
        items.append(Segment("started", [text], priority=10, description="When the session began"))
    if settings.shows("LastResponseAt"):
        items.append(LeftOut("showLastResponseAt", "no field has it; `showPromptCache` is near"))
    return items


def cost(settings: Settings) -> list[RowItem]:
    """Return the group that shows the session's cost and today's."""
    # We show the cost that the host sends, whichever provider bills it.
    settings.display.ignore("showRoutedCost")
    members: list[Member] = []
    if settings.shows("Cost"):
        text = f"{settings.translate('Cost')} {SESSION_COST_OR_CREDITS}"
        members.append(settings.detail("cost", text, SESSION_COST_OR_CREDITS))
    if settings.shows("DailyCost"):
        settings.line.notes.append("Today's cost adds up what your hosts report from now on.")
        today = settings.detail("today", f"{settings.translate('Today')} {TODAY_COST}")
        members.append(replace(today, joiner=" | "))
    if settings.shows("WeeklyCost"):
        members.append(LeftOut("showWeeklyCost", "cost is kept by day, and a quota's week does not start at midnight"))
    return [members]


def speed(settings: Settings) -> list[RowItem]:
    """Return the segment that shows output tokens a second while the agent works."""
    if not settings.shows("Speed"):
        return []
    settings.line.notes.append("The speed is the session's average, and shows for as long as the agent works.")
    text = settings.translate("out") + ": {{ '%.1f' % session.speed }} tok/s"
    return [settings.detail("speed", text, when="session.state != 'idle'")]


def extra_command(settings: Settings) -> list[RowItem]:
    """Return the segment for `--extra-cmd`, a command that prints either text or JSON with a `label`."""
    line = settings.call.flag("--extra-cmd")
    if not line:
        return []
    text = as_template(f"""({OUTPUT}.partition('"label"')[2].split('"')[1] | default({OUTPUT})) | shorten(50)""")
    segment = settings.detail("extra", text, priority=30, description="Your command's output")
    return [replace(segment, command=Command(line, timeout=3))]


def memory(settings: Settings) -> list[RowItem]:
    """Return the notice that the machine's memory usage is left out."""
    if not settings.shows("MemoryUsage"):
        return []
    return [LeftOut("showMemoryUsage", "no field has it; a `[command.NAME]` can")]
