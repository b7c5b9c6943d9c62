"""The small facts about a session. Each function gives nothing if the config does not ask for it."""

from dataclasses import replace

from statusline_theme.customize.importers.claude_hud.gauges import token_count
from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import OUTPUT, Command, Entry, LeftOut, Member, Segment
from statusline_theme.customize.importers.text import literal, shown

_COUNTS = {"instructions": "CLAUDE.md", "rules": "rules", "mcp_servers": "MCPs", "hooks": "hooks"}
_CACHED = "(session.cached_tokens + session.cache_write_tokens | default(0))"


def custom_text(settings: Settings, position: str) -> list[Entry]:
    text = settings.display.string("customLine")[:80]
    if settings.display.choice("customLinePosition", ("first", "last"), "last") != position or not text:
        return []
    return [Segment("custom", [literal(text)], style=settings.style("custom"), priority=35, description="Your text")]


def session_name(settings: Settings) -> list[Entry]:
    if not settings.shows("SessionName"):
        return []
    return [settings.detail("session", "{{ session.name | shorten(60) }}", "{{ session.name | shorten(16) }}")]


def version(settings: Settings) -> list[Entry]:
    if not settings.shows("ClaudeCodeVersion"):
        return []
    return [settings.detail("version", "CC v{{ host.version }}", priority=10, about="The host's version")]


def account(settings: Settings) -> list[Entry]:
    settings.display.ignore("authUserLength")
    why = "we do not read your account's details; `host.profile` tells two accounts apart"
    return [LeftOut(f"show{name}", why) for name in ("Auth", "AuthUser") if settings.shows(name)]


def advisor(settings: Settings) -> list[Entry]:
    if not settings.shows("Advisor", options=("advisorOverride",)):
        return []
    if not (name := settings.display.string("advisorOverride").strip()):
        return [LeftOut("showAdvisor", "the host does not send its advisor")]
    text = f"{settings.label(settings.word('Advisor') + ':')} {literal(name)}"
    return [Segment("advisor", [text], priority=15, description="Your advisor")]


def setup(settings: Settings) -> list[Entry]:
    members: list[Member] = []
    if settings.shows("ConfigCounts", options=("environmentThreshold",)):
        settings.line.notes.append(
            "Instruction files, MCP servers and hooks are counted as the host's own menus list them, so may differ."
        )
        least = settings.display.count("environmentThreshold")
        enough = f" and {' + '.join(f'setup.{name}' for name in _COUNTS)} >= {least}" if least else ""
        for name, word in _COUNTS.items():
            text, about = f"{shown(f'setup.{name}')} {settings.word(word)}", f"How many {word} there are"
            members.append(settings.detail(name, text, when=f"setup.{name}{enough}", priority=12, about=about))
    if settings.is_compact:
        return [*members]
    if settings.shows("OutputStyle"):
        text = "style: {{ session.output_style }}"
        members.append(settings.detail("output_style", text, priority=20, about="The output style"))
    return [[replace(member, joiner=" | ") for member in members if isinstance(member, Segment)]]


def tokens(settings: Settings) -> list[Entry]:
    if not settings.shows("SessionTokens"):
        return []
    word = settings.word
    total = shown(token_count("(session.input_tokens + session.output_tokens)"))
    parts = {"in": f"(session.input_tokens - {_CACHED})", "out": "session.output_tokens"}
    parts |= {} if settings.is_compact else {"cache": _CACHED}
    start = f"{word('tok')}: {total}" if settings.is_compact else f"{word('Tokens')} {total}"
    counts = ", ".join(f"{word(name)}: {shown(token_count(count))}" for name, count in parts.items())
    return [settings.detail("tokens", f"{start} ({counts})", start, when="session.output_tokens")]


def compactions(settings: Settings) -> list[Entry]:
    text = settings.word("Compactions") + ": {{ session.compactions }}"
    count = settings.detail("compactions", text, when="session.compactions", priority=15, about="Compactions so far")
    return [count] if settings.shows("Compactions") else []


def duration(settings: Settings) -> list[Entry]:
    text = "⏱  {{ '<1m' if session.duration < 60 else session.duration | in_units('h m') }}"
    return [settings.detail("duration", text)] if settings.shows("Duration") else []


def times(settings: Settings) -> list[Entry]:
    entries: list[Entry] = []
    if settings.shows("SessionStartDate"):
        text = settings.label(settings.word("Started") + ":") + " {{ (now - session.duration) | clock('%F %H:%M') }}"
        entries.append(Segment("started", [text], priority=10, description="When the session began"))
    if settings.shows("LastResponseAt"):
        entries.append(LeftOut("showLastResponseAt", "no field has it; `showPromptCache` is near"))
    return entries


def cost(settings: Settings) -> list[Entry]:
    # We show the cost that the host sends, whichever provider bills it.
    settings.display.ignore("showRoutedCost")
    members: list[Member] = []
    if settings.shows("Cost"):
        amount = "{{ cost.usd | money | default('%.2f credits' % cost.credits) }}"
        members.append(settings.detail("cost", f"{settings.word('Cost')} {amount}", amount))
    if settings.shows("DailyCost"):
        settings.line.notes.append("Today's cost adds up what your hosts report from now on.")
        today = settings.detail("today", settings.word("Today") + " {{ today.usd | money }}")
        members.append(replace(today, joiner=" | "))
    if settings.shows("WeeklyCost"):
        members.append(LeftOut("showWeeklyCost", "cost is kept by day, and a quota's week does not start at midnight"))
    return [members]


def speed(settings: Settings) -> list[Entry]:
    if not settings.shows("Speed"):
        return []
    settings.line.notes.append("The speed is the session's average, and shows for as long as the agent works.")
    text = settings.word("out") + ": {{ '%.1f' % session.speed }} tok/s"
    return [settings.detail("speed", text, when="session.state != 'idle'")]


def extra_command(settings: Settings) -> list[Entry]:
    """The command prints its text, or JSON that holds it as `label`."""
    if not (line := settings.call.flag("--extra-cmd")):
        return []
    text = shown(f"""({OUTPUT}.partition('"label"')[2].split('"')[1] | default({OUTPUT})) | shorten(50)""")
    segment = settings.detail("extra", text, priority=30, about="Your command's output")
    return [replace(segment, command=Command(line, timeout=3))]


def memory(settings: Settings) -> list[Entry]:
    return (
        [LeftOut("showMemoryUsage", "no field has it; a `[command.NAME]` can")] if settings.shows("MemoryUsage") else []
    )
