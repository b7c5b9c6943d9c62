"""The rows of tools, subagents and todos. Each function gives nothing if the config does not ask for it."""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Entry, LeftOut, Segment
from statusline_theme.customize.importers.text import shown

# By element: the switch that shows it, and when it has something to show.
ACTIVITY = {
    "tools": ("Tools", "tools.running or tools.counts"),
    "mcp": ("Mcp", "tools.servers"),
    "agents": ("Agents", "agents.all"),
    "todos": ("Todos", "todos.current or todos.done == todos.total"),
}
# Subagents and todos have rows of their own.
_NOT_LISTED = "Agent Task TodoWrite TaskCreate TaskUpdate"
_RUNNING, _DONE = "{{ '◐' | style('yellow') }}", "{{ '✓' | style('green') }}"
_AGENTS = (
    "(agents.all | selectattr('status', 'eq', 'running') | list"
    " + (agents.all | selectattr('status', 'eq', 'completed') | list)[-2:])"
)


def tools(settings: Settings) -> list[Entry]:
    if not settings.shows("Tools", options=("toolNameMaxLength", "toolsMaxVisible")):
        return []
    settings.line.vars["unlisted_tools"] = _NOT_LISTED
    longest, most = settings.display.count("toolNameMaxLength"), settings.display.count("toolsMaxVisible")
    name = f"item.name.split('__')[-1] | shorten({longest})" if longest else "item.name"
    call = f"{_RUNNING} " + shown(f"{name} | style('cyan')")
    target = settings.as_label("(': ' ~ item.target | shorten(20))")
    running, used = (
        f"(tools.{key} | rejectattr('name', 'in', vars.unlisted_tools.split()) | list)" for key in ("running", "counts")
    )
    count = f"{_DONE} {shown(name)} " + settings.as_label("('×' ~ item.count)")
    most = 4 if most is None else most
    segments = [
        Segment("tools", [call + target, call], each=f"{running}[-2:]"),
        Segment("tool_counts", [count], each=used + f"[:{most}]" * bool(most), priority=30, description="Tools used"),
    ]
    if most:
        more = settings.detail("more_tools", "+{{ value }} more", when="value > 0", priority=10, about="Other tools")
        more.value = f"{used} | length - {most}"
        segments.append(more)
    if settings.is_compact:
        return [*segments]
    for segment in segments:
        segment.joiner = " | "
    return [[*segments]]


def skills(settings: Settings) -> list[Entry]:
    settings.display.ignore("skillsMaxVisible")
    return [LeftOut("showSkills", "a tool's arguments are not kept, for privacy")] if settings.shows("Skills") else []


def servers(settings: Settings) -> list[Entry]:
    if not settings.shows("Mcp"):
        return []
    start = f"{_DONE} MCPs " + settings.as_label("('(' ~ tools.servers | length ~ ')')")
    names = ": {{ tools.servers[:4] | map('style', 'cyan') | join(', ') }}"
    more = settings.as_label("(', +%d more' % (tools.servers | length - 4) if tools.servers | length > 4)")
    forms = [start + names + more, start]
    return [Segment("mcp", forms, when="tools.servers", priority=25, description="The MCP servers in use")]


def agents(settings: Settings) -> list[Entry]:
    """Up to three: those that run, then the last two that completed."""
    if not settings.shows("Agents"):
        return []
    text = "{{ '◐' | style('yellow') if item.status == 'running' else '✓' | style('green') }}"
    text += " {{ item.name | style('magenta') }}"
    text += settings.as_label("(' [' ~ item.model ~ ']' if item.model and item.model != model.name)")
    text += settings.as_label("(': ' ~ item.label | shorten(40) if item.label)")
    text += settings.as_label("(' (' ~ item.duration | default(item.took) | in_units('h m s', 2) ~ ')') | default('')")
    # In a row that wraps, this leaves no room for a second beside it.
    alone = f"{{% filter pad(width | default(0) // 2) %}}{text}{{% endfilter %}}"
    return [Segment("subagents", [alone], each=f"{_AGENTS}[:3]", priority=45, description="A row for each subagent")]


def todos(settings: Settings) -> list[Entry]:
    if not settings.shows("Todos"):
        return []
    progress = settings.as_label("('(' ~ todos.done ~ '/' ~ todos.total ~ ')')")
    forms = [
        f"{{% if todos.current %}}{{{{ '▸' | style('yellow') }}}} {shown(f'todos.current | shorten({cells})')}"
        f"{{% else %}}{_DONE} {settings.word('All todos complete')}{{% endif %}} {progress}"
        for cells in (50, 20)
    ]
    return [Segment("todos", forms, when=ACTIVITY["todos"][1])]


def rule(settings: Settings) -> Segment | None:
    """Above the rows of activity, while there are any."""
    conditions = [condition for switch, condition in ACTIVITY.values() if settings.shows(switch)]
    if not settings.has_rule or not conditions:
        return None
    text = shown(f"'─' * [width | default(80), {80 if settings.is_compact else 106}] | min")
    return Segment("rule", [text], style="dim", when=" or ".join(conditions), priority=5, description="A rule")
