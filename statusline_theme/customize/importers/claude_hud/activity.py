"""Makes claude-hud's rows of tools, MCP servers, subagents and todos.

Each function returns nothing if the config does not ask for its segments.
"""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, RowItem, Segment
from statusline_theme.customize.importers.text import as_template

# Each row's switch has the condition under which that row has something to show.
_CONDITIONS = {
    "Tools": "tools.running or tools.counts",
    "Mcp": "tools.servers",
    "Agents": "agents.all",
    "Todos": "todos.current or todos.done == todos.total",
}
# Subagents and todos have rows of their own.
_NOT_LISTED = "Agent Task TodoWrite TaskCreate TaskUpdate"
_RUNNING = "{{ '◐' | style('yellow') }}"
_DONE = "{{ '✓' | style('green') }}"
_USUAL_MOST_TOOLS = 4
_AGENTS = (
    "(agents.all | selectattr('status', 'eq', 'running') | list"
    " + (agents.all | selectattr('status', 'eq', 'completed') | list)[-2:])"
)


def tools(settings: Settings) -> list[RowItem]:
    """Return the segments for the last two running tools, and for how often each tool was used."""
    if not settings.shows("Tools", options=("toolNameMaxLength", "toolsMaxVisible")):
        return []
    settings.line.vars["unlisted_tools"] = _NOT_LISTED
    longest = settings.display.count("toolNameMaxLength")
    most = settings.display.count("toolsMaxVisible")
    if most is None:
        most = _USUAL_MOST_TOOLS
    name = f"item.name.split('__')[-1] | shorten({longest})" if longest else "item.name"
    call = f"{_RUNNING} " + as_template(f"{name} | style('cyan')")
    target = settings.as_label("(': ' ~ item.target | shorten(20))")
    count = f"{_DONE} {as_template(name)} " + settings.as_label("('×' ~ item.count)")
    running = _listed_tools("tools.running")
    used = _listed_tools("tools.counts")
    visible = f"{used}[:{most}]" if most else used
    segments = [
        Segment("tools", [call + target, call], each=f"{running}[-2:]"),
        Segment("tool_counts", [count], each=visible, priority=30, description="Tools used"),
    ]
    if most:
        more = settings.detail(
            "more_tools", "+{{ value }} more", when="value > 0", priority=10, description="Other tools"
        )
        more.value = f"{used} | length - {most}"
        segments.append(more)
    if settings.is_compact:
        return [*segments]
    for segment in segments:
        segment.joiner = " | "
    return [[*segments]]


def _listed_tools(field: str) -> str:
    """Return an expression for a list of tools, without those that have rows of their own."""
    return f"({field} | rejectattr('name', 'in', vars.unlisted_tools.split()) | list)"


def skills(settings: Settings) -> list[RowItem]:
    """Return the notice that the row of skills is left out."""
    settings.display.ignore("skillsMaxVisible")
    return [LeftOut("showSkills", "a tool's arguments are not kept, for privacy")] if settings.shows("Skills") else []


def servers(settings: Settings) -> list[RowItem]:
    """Return the segment that names the MCP servers in use."""
    if not settings.shows("Mcp"):
        return []
    start = f"{_DONE} MCPs " + settings.as_label("('(' ~ tools.servers | length ~ ')')")
    names = ": {{ tools.servers[:4] | map('style', 'cyan') | join(', ') }}"
    more = settings.as_label("(', +%d more' % (tools.servers | length - 4) if tools.servers | length > 4)")
    forms = [start + names + more, start]
    return [Segment("mcp", forms, when="tools.servers", priority=25, description="The MCP servers in use")]


def agents(settings: Settings) -> list[RowItem]:
    """Return the segment that shows up to three subagents: those that run, then the last two that completed."""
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


def todos(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the current todo and how many are done."""
    if not settings.shows("Todos"):
        return []
    progress = settings.as_label("('(' ~ todos.done ~ '/' ~ todos.total ~ ')')")
    forms = [
        f"{{% if todos.current %}}{{{{ '▸' | style('yellow') }}}} {as_template(f'todos.current | shorten({cells})')}"
        f"{{% else %}}{_DONE} {settings.translate('All todos complete')}{{% endif %}} {progress}"
        for cells in (50, 20)
    ]
    return [Segment("todos", forms, when=_CONDITIONS["Todos"])]


def rule(settings: Settings) -> Segment | None:
    """Return the horizontal line that stands above the rows of activity while there are any."""
    conditions = [condition for switch, condition in _CONDITIONS.items() if settings.shows(switch)]
    if not settings.has_rule or not conditions:
        return None
    text = as_template(f"'─' * [width | default(80), {80 if settings.is_compact else 106}] | min")
    return Segment("rule", [text], style="dim", when=" or ".join(conditions), priority=5, description="A rule")
