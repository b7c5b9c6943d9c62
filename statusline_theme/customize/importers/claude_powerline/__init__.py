"""Imports the config of claude-powerline, which draws rows of filled segments or, with the style `tui`, a box.

`segments.py` makes the rows, `box.py` and `cells.py` make the box, and `facts.py` has the segments that both use.
"""

from pathlib import Path

from statusline_theme.customize.importers.base import Importer, ToolCommand
from statusline_theme.customize.importers.claude_powerline.box import box_rows
from statusline_theme.customize.importers.claude_powerline.segments import segment_rows
from statusline_theme.customize.importers.claude_powerline.settings import STYLES, Settings
from statusline_theme.customize.importers.claude_powerline.themes import KEYS, THEMES
from statusline_theme.customize.importers.line import MOST_PADDING, Line
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import POWERLINE_ARROW


class ClaudePowerline(Importer):
    """The importer for claude-powerline's config, and for the flags and variables that override it."""

    title = "claude-powerline"
    command_pattern = r"claude-powerline"
    has_defaults = True

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the file that a flag or variable names, or else the project's config and then the user's."""
        if named := call.flag("--config") or call.variable("CLAUDE_POWERLINE_CONFIG"):
            return [call.path(named)]
        home = Path(call.environment.home)
        users = [home / ".claude/claude-powerline.json", home / ".config/claude-powerline/config.json"]
        return [Path.cwd() / ".claude-powerline.json", *users]

    def recognizes(self, config: Options) -> bool:
        """Whether the config has one of claude-powerline's own keys, themes or styles."""
        own_keys = ("display.lines", "display.charset", "display.tui", "budget", "modelContextLimits")
        is_named = config.string("theme") in (*THEMES, "custom") and not config.has("segments")
        return is_named or config.string("display.style") in STYLES or any(map(config.has, own_keys))

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Convert claude-powerline's lines of segments, or its box, to a line."""
        settings = Settings(config, call)
        line = settings.line
        _ignore_what_has_no_effect(settings)
        if settings.style == "tui":
            line.rows = box_rows(settings)
        else:
            line.rows = segment_rows(settings)
            _choose_look(settings)
        depth = config.string("display.colorCompatibility")
        if depth in ("ansi", "ansi256"):
            settings.note(f"The colours follow your terminal, not `{depth}`; `color` in the config sets their depth.")
        if "&&" in call.words:
            settings.note("What the host's command runs after `&&` is left out; a `[command.NAME]` can show it.")
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """Return the docs' table of what each of claude-powerline's segments becomes."""
        return [
            ("`directory`", "`dir`, or `path`, with the filter `fish`"),
            (
                "`git` and its `show…` options",
                "A group: `repo`, `git`, `tag`, `commit`, `changes`, `upstream` and so on",
            ),
            ("`model`, `version`", "`model`, `host.version`"),
            ("`agent`, `sessionId`, `thinking`", "`session.agent`, `session.id`, `model.thinking` and `model.effort`"),
            ("`context`", "`context`, with the host's percentage: `autocompactBuffer` is not taken off"),
            ("`session`", "`cost`, as the host reports it, and `tokens`"),
            ("`today`", "`today`, from the hosts' reports since you installed. Its tokens are left out"),
            ("`block`, `weekly`", "`five_hour`, `week`"),
            ("`metrics`", "A group: `api_time`, `duration`, `turns`, `lines`. `showLastResponseTime` is left out"),
            ("`cacheTimer`", "`cache`, by the expiry that the host sends"),
            ("`env`, `tmux`", "`env.NAME`, and a `[command.NAME]`, once you agree"),
            ("`budget`", "`session_budget`, `today_budget`, and the threshold of `five_hour`"),
            ("`displayStyle`", "`bar`, with the same characters"),
            ("`theme`, `colors.custom`", "`[colors]`"),
            ("`style`, `padding`, `autoWrap`, `charset`, `showIcons`", "`look`, `padding`, `overflow`, `[icons]`"),
            ("`style` `tui`, `display.tui`", "Framed rows as wide as the line, with a `when` for each breakpoint"),
            ("`--style`, `--theme`, `--charset`, `--config`", "Followed, as are the `CLAUDE_POWERLINE_` variables"),
            ("`modelContextLimits`, `colorCompatibility`", "Not needed"),
        ]


def _ignore_what_has_no_effect(settings: Settings) -> None:
    """Mark the keys that cannot affect this line as used, so that the summary does not name them."""
    config = settings.config
    # The host sends the window, and the context's note says that no buffer is taken off it.
    config.ignore("modelContextLimits")
    for row in settings.rows:
        row.part("context").ignore("autocompactBuffer")
        # The tool itself no longer reads these.
        row.part("block").ignore("type", "burnType")
    config.part("budget.block").ignore("amount", "type")
    if settings.style == "tui":
        config.part("display").ignore("autoWrap", "padding")
    else:
        config.part("display").ignore("tui")
    for name in ("session", "today", "block"):
        if not settings.enabled_options(name):
            config.part("budget").ignore(name)
    if settings.theme == "custom":
        # Each colour is used if its segment is shown.
        for name in config.part("colors.custom").names():
            if name.partition(".")[0] in KEYS:
                config.part("colors.custom").child(name).ignore("bg", "fg", "bold")
    else:
        config.ignore("colors")


def _choose_look(settings: Settings) -> None:
    """Set the line's look and padding for the style `minimal`, `powerline` or `capsule`."""
    line = settings.line
    padding = settings.config.count("display.padding")
    cells = 1 if padding is None else min(padding, MOST_PADDING)
    line.padding = (cells, cells)
    has_fill = [not segment.style.endswith("on default") for segment in line.segments()]
    if settings.style == "minimal" or not any(has_fill):
        line.separator = ""
        return
    line.look = settings.style
    if settings.style == "capsule":
        line.icons |= {"capsule_open": "\ue0b6", "capsule_close": "\ue0b4"}
    else:
        line.icons |= {"powerline_left": POWERLINE_ARROW, "powerline_left_thin": " "}
    if not all(has_fill):
        settings.note("A transparent segment among filled ones is grey.")


IMPORTER = ClaudePowerline()
