"""claude-hud: switches over two fixed layouts, `compact` and `expanded`."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from statusline_theme import limits
from statusline_theme.importers.base import Call, Importer, Options
from statusline_theme.importers.claude_hud import activity, details, gauges, place
from statusline_theme.importers.claude_hud.settings import Settings
from statusline_theme.importers.line import Entry, LeftOut, Line, Row

_ORDER = (
    *("project", "addedDirs", "context", "usage", "promptCache", "memory", "environment"),
    *("tools", "skills", "mcp", "agents", "todos", "sessionTime"),
)
_ACTIVITY = ("tools", "skills", "mcp", "agents", "todos")
# Each is a switch under `display`, after `show`.
_SWITCHES = (
    *("Model", "Provider", "EffortLevel", "Project", "AddedDirs", "ContextBar", "TokenBreakdown", "Usage"),
    *("ResetLabel", "PromptCache", "ConfigCounts", "OutputStyle", "Cost", "Duration", "Speed", "SessionName"),
    *("ClaudeCodeVersion", "SessionTokens", "SessionStartDate", "LastResponseAt", "Compactions", "Advisor"),
    *("MemoryUsage", "Tools", "Skills", "Mcp", "Agents", "Todos"),
)
# No other tool's config has one of these.
_OWN_KEYS = (
    *("lineLayout", "showSeparators", "pathLevels", "elementOrder", "gitStatus", "colors.gitBranch", "colors.label"),
    *[f"display.{key}" for key in ("contextValue", "usageBarEnabled", "customLine")],
    *[f"display.show{name}" for name in _SWITCHES],
)


class ClaudeHud(Importer):
    title = "claude-hud"
    command_pattern = r"claude-hud"
    has_defaults = True

    def config_files(self, call: Call) -> list[Path]:
        return [call.claude_folder / "plugins/claude-hud/config.json"]

    def recognizes(self, config: Options) -> bool:
        return any(map(config.has, _OWN_KEYS)) or config.string("layout") in ("default", "separators")

    def read(self, config: Options, call: Call) -> Line:
        settings = Settings(config, call)
        line = settings.line
        line.rows = _compact(settings) if settings.is_compact else _expanded(settings)
        switches = [key for key, value in settings.display.data.items() if key.startswith("show") and value is True]
        line.rows[0].left += [LeftOut(key, "it is not known") for key in switches if key[4:] not in _SWITCHES]
        if config.is_on("forceMaxWidth") and config.count("maxWidth"):
            line.notes.append(
                "The line takes the terminal's width, not `maxWidth`; `reserve` in the config narrows it."
            )
        line.rows = _within_limit(line.rows)
        return line

    def widgets(self) -> list[tuple[str, str]]:
        return [
            ("`lineLayout`, `elementOrder`, `mergeGroups`, `showSeparators`", "The rows, and a `rule`"),
            ("`showModel`, `showEffortLevel`, `modelFormat`, `modelOverride`, `providerName`", "`model`"),
            ("`showProject`, `pathLevels`, `showAddedDirs`", "`dir`, `added_dirs`"),
            ("`gitStatus`", "`git`, and a row of `files`"),
            ("`showContextBar`, `contextValue`, its thresholds, `showTokenBreakdown`", "`context`, `breakdown`"),
            ("`showUsage`, `usage…`, `sevenDayThreshold`, `timeFormat`", "`five_hour`, `week`, `limit`"),
            ("`showPromptCache`", "`cache`, by the expiry that the host sends"),
            ("`showConfigCounts`", "The `setup` fields, counted as the host's own menus list them"),
            ("`showTools`, `showMcp`, `showAgents`, `showTodos`", "Rows of `tools`, `mcp`, `subagents` and `todos`"),
            (
                "`showSessionName`, `showDuration`, `showCost`, `showSessionTokens`",
                "`session`, `duration`, `cost`, `tokens`",
            ),
            ("`showSpeed`", "`speed`, the session's average"),
            ("`showClaudeCodeVersion`, `showOutputStyle`", "`host.version`, `session.output_style`"),
            ("`showSessionStartDate`, `showCompactions`", "`started`, `compactions`"),
            ("`customLine`, `advisorOverride`, `colors`, `language`", "The same text, `[colors]` and labels"),
            ("`--extra-cmd`", "A `[command.NAME]`, once you agree"),
            ("`showSkills`, `showMemoryUsage`, `showAdvisor`, `showProvider`, `showLastResponseAt`", "Left out"),
            (
                "`autocompactBuffer`, `autoCompactWindow`, `externalUsage…`, `maxWidth`",
                "Not needed: the host's own are used",
            ),
        ]


def _compact(settings: Settings) -> list[Row]:
    first = [
        *details.custom_text(settings, "first"),
        [*place.model(settings), gauges.context(settings)],
        *place.project(settings),
        *details.name_and_version(settings),
        *details.setup(settings),
        *gauges.usage(settings),
        *details.tokens(settings),
        *details.compactions(settings),
        *details.advisor(settings),
        *details.duration(settings),
        *details.times(settings),
        *gauges.prompt_cache(settings),
        *details.cost_and_speed(settings),
        *details.extra_command(settings),
        *details.custom_text(settings, "last"),
        gauges.breakdown(settings),
    ]
    below = [row for name in _ACTIVITY for row in _rows_of(settings, [name])]
    return [Row(_tidied(first), wrap=True), *_rule(settings), *below]


def _expanded(settings: Settings) -> list[Row]:
    config = settings.config
    order = [*dict.fromkeys(name for name in config.items("elementOrder") if name in _ORDER)] or [*_ORDER]
    given = config.items("display.mergeGroups") if config.has("display.mergeGroups") else [["context", "usage"]]
    groups = [group for group in given if isinstance(group, list)]
    rows: list[Row] = []
    rule = _rule(settings)
    # Neighbours of one group share a row.
    for _, run in groupby(map(str, order), lambda name: next((group for group in groups if name in group), name)):
        names = [*run]
        if (new := _rows_of(settings, names)) and set(names) & set(_ACTIVITY):
            new, rule = rule * bool(rows) + new, []
        rows += new
    last = (place.changed_files, details.tokens, details.compactions)
    return rows + [Row(entries(settings)) for entries in last]


def _rule(settings: Settings) -> list[Row]:
    return [Row([rule])] if (rule := activity.rule(settings)) else []


def _rows_of(settings: Settings, names: list[str]) -> list[Row]:
    entries = _tidied([entry for name in names for entry in _ELEMENTS[name](settings)])
    return [Row(entries, wrap="agents" in names or not set(names) & set(_ACTIVITY))] if entries else []


def _within_limit(rows: list[Row]) -> list[Row]:
    """A row joins the one above it if it has nothing to draw, or if a theme can have no more."""
    kept: list[Row] = []
    for row in [row for row in rows if any(row.members())]:
        if kept and (len(kept) == limits.ROWS or all(isinstance(member, LeftOut) for member in row.members())):
            kept[-1].left += row.left
            kept[-1].wrap |= len(kept) == limits.ROWS
        else:
            kept.append(row)
    return kept


def _tidied(entries: list[Entry]) -> list[Entry]:
    """Without groups of none or of one."""
    return [entry[0] if isinstance(entry, list) and len(entry) == 1 else entry for entry in entries if entry]


def _project(settings: Settings) -> list[Entry]:
    return [
        *details.custom_text(settings, "first"),
        place.model(settings),
        *place.project(settings),
        *details.advisor(settings),
        *details.name_and_version(settings),
        *details.extra_command(settings),
        *details.duration(settings),
        *details.cost_and_speed(settings),
        *details.custom_text(settings, "last"),
    ]


_ELEMENTS: dict[str, Callable[[Settings], list[Entry]]] = {
    "project": _project,
    "addedDirs": place.added_folders,
    "context": lambda settings: [[gauges.context(settings), *gauges.breakdown(settings)]],
    "usage": gauges.usage,
    "promptCache": gauges.prompt_cache,
    "memory": details.memory,
    "environment": details.setup,
    "tools": activity.tools,
    "skills": activity.skills,
    "mcp": activity.servers,
    "agents": activity.agents,
    "todos": activity.todos,
    "sessionTime": details.times,
}

IMPORTER = ClaudeHud()
