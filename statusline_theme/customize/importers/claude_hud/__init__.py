"""Imports the config of claude-hud, which is a set of switches over two fixed layouts, `compact` and `expanded`.

`layout.py` arranges the rows from the segments that `activity.py`, `details.py`, `gauges.py`, `quotas.py` and
`workspace.py` make.
"""

import re
from pathlib import Path

from statusline_theme.customize.importers.base import Importer, ToolCommand
from statusline_theme.customize.importers.claude_hud.layout import rows_of
from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.options import Options

# No other tool's config has one of these.
_OWN_KEYS = (
    *("lineLayout", "showSeparators", "pathLevels", "elementOrder", "projectLineOrder", "gitStatus", "jjStatus"),
    *("colors.gitBranch", "colors.label", "colors.barFilled"),
)
# No other tool's config has such a key under `display`. claude-powerline has `showIcons` there, so that is excepted.
_OWN_DISPLAY_KEY = re.compile(
    r"show(?!Icons$)|usage|context|customLine|model|.*Format$|mergeGroups|rightAlign|hourCycle"
)


class ClaudeHud(Importer):
    """The importer for the claude-hud plugin's `config.json`, and for `claude-hud.json`."""

    title = "claude-hud"
    command_pattern = r"claude-hud"
    has_defaults = True

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the plugin's `config.json` and `claude-hud.json`, both in Claude Code's folder."""
        return [call.claude_folder / "plugins/claude-hud/config.json", call.claude_folder / "claude-hud.json"]

    def layers(self, path: Path, call: ToolCommand) -> list[Path]:
        """Return the plugin's config and `claude-hud.json`, which overrides it. Any other file is read alone."""
        own = [file for file in self.config_files(call) if file.is_file()]
        is_own = path.exists() and any(path.samefile(file) for file in own)
        return own if is_own else [path]

    def recognizes(self, config: Options) -> bool:
        """Whether the config has one of claude-hud's own keys or layouts."""
        if any(map(_OWN_DISPLAY_KEY.match, config.part("display").names())):
            return True
        return any(map(config.has, _OWN_KEYS)) or config.peek("layout") in ("default", "separators")

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Convert claude-hud's layout and switches to a line."""
        settings = Settings(config, call)
        line = settings.line
        line.rows = rows_of(settings)
        # Unless it is forced, `maxWidth` only stands in for a width that is not known.
        config.ignore("maxWidth")
        if config.is_on("forceMaxWidth") and config.count("maxWidth"):
            line.notes.append(
                "The line takes the terminal's width, not `maxWidth`; `reserve` in the config narrows it."
            )
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """Return the docs' table of what each of claude-hud's options becomes."""
        return [
            ("`lineLayout`, `elementOrder`, `mergeGroups`, `showSeparators`", "The rows, and a `rule`"),
            ("`projectLineOrder`, `rightAlign`", "The order of the first row, and a row's `right`"),
            ("`showModel`, `modelFormat`, `modelOverride`, `providerName`", "`model`"),
            ("`showEffortLevel`, `effortFormat`", "The effort, in `model`"),
            ("`showProject`, `pathLevels`, `showAddedDirs`", "`dir`, `added_dirs`"),
            ("`gitStatus`, `jjStatus`", "`git`, `worktree`, and a row of `files`. Of jj, only the bookmark"),
            ("`showContextBar`, `contextValue`, its thresholds, `showTokenBreakdown`", "`context`, `breakdown`"),
            ("`showUsage`, `usage…`, `sevenDayThreshold`, `timeFormat`", "`five_hour`, `week`, `limit`"),
            ("`usagePace`", "A `▲` and a colour for a window that is on course to run out"),
            ("`hourCycle`, `showClockSeconds`", "The format of `clock`. `auto` gives 24 hours"),
            ("`showPromptCache`", "`cache`, a countdown to the expiry that the host sends"),
            ("`showCacheHitRate`", "`cache_hits`: `cache.hit_percent`"),
            ("`showDailyCost`", "`today`, from the hosts' reports since you installed"),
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
            ("`showWeeklyCost`, `showAuth`, `showAuthUser`, `showModelScopedUsage`, `modelSource`", "Left out"),
            (
                "`autocompactBuffer`, `autoCompactWindow`, `externalUsage…`, `maxWidth`",
                "Not needed: the host's own are used",
            ),
        ]


IMPORTER = ClaudeHud()
