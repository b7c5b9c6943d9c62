"""Reads the settings that apply to all of a claude-hud line: its layout, colours and language."""

from copy import copy

from statusline_theme.customize.importers.base import ToolCommand
from statusline_theme.customize.importers.claude_hud.translations import TRANSLATIONS
from statusline_theme.customize.importers.line import Line, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import as_template, hex_color, quoted, snake_case

# Each of the tool's keys under `colors` has our name for that colour, and its default.
_COLORS: dict[str, tuple[str, str | int]] = {
    "context": ("context", "green"),
    "usage": ("usage", "bright_blue"),
    "warning": ("warning", "yellow"),
    "usageWarning": ("usage_warning", "bright_magenta"),
    "critical": ("critical", "red"),
    "model": ("model", "cyan"),
    "project": ("project", "yellow"),
    "git": ("git", "magenta"),
    "gitBranch": ("branch", "cyan"),
    "label": ("label", "dim"),
    "custom": ("custom", 208),
}
# The tool knows no other colours by name.
_COLOR_NAMES = ("dim", "red", "green", "yellow", "magenta", "cyan", "brightBlue", "brightMagenta")


class Settings:
    """A claude-hud config, with helpers that make styles and labels from it.

    It also gathers, in `line`, the colours and notes that the segments turn out to need.
    """

    def __init__(self, config: Options, call: ToolCommand) -> None:
        self.config = config
        self.call = call
        self.display = config.part("display")
        self.git = config.part("gitStatus")
        self.is_compact, self.has_rule = _layout(config)
        self.line = Line(separator=" | " if self.is_compact else " │ ", separator_style="text")
        self._words = TRANSLATIONS[config.choice("language", TRANSLATIONS, "en")]
        # A colour or a character is used if anything that is shown has it.
        config.part("colors").ignore(*_COLORS, "barFilled", "barEmpty")

    def with_scratch_line(self) -> "Settings":
        """Return a copy with an empty line, for making segments whose colours and notes are not wanted."""
        other = copy(self)
        other.line = Line()
        return other

    def shows(self, name: str, default: bool = False, options: tuple[str, ...] = ()) -> bool:
        """Whether the switch `showNAME` is on. If it is off, its `options` under `display` have no effect."""
        is_on = self.display.is_on(f"show{name}", default)
        if not is_on:
            self.display.ignore(*options)
        return is_on

    def percent(self, key: str, default: float) -> float:
        """Return the percentage under `display.KEY`, which counts as 100 if it is more."""
        given = self.display.number(key)
        return default if given is None else min(given, 100)

    def translate(self, english: str) -> str:
        """Return an English label in the config's language."""
        return self._words.get(english, english)

    def style(self, key: str) -> str:
        """Return the style for the tool's `colors.KEY`, and add its colour to the line's `[colors]`."""
        name, color = _COLORS[key]
        given = self.config.string(f"colors.{key}")
        number = self.config.count(f"colors.{key}")
        if given in _COLOR_NAMES:
            color = snake_case(given)
        elif exact := hex_color(given):
            color = exact
        elif number is not None and number < 256:
            color = number
        if color == "dim":
            return "dim text"
        self.line.colors[name] = color
        return name

    def thresholds(self, warning_key: str, warning: float, critical: float) -> dict[str, float]:
        """Return a gauge's `thresholds`. The warning is left out unless it starts below the critical level."""
        thresholds = {self.style(warning_key): warning} if warning < critical else {}
        return thresholds | {self.style("critical"): critical}

    def as_label(self, expression: str) -> str:
        """Return a template that prints an expression in the labels' colour."""
        return as_template(f"{expression} | style('{self.style('label')}')")

    def label(self, english: str) -> str:
        """Return a template that prints an English label in the config's language and the labels' colour."""
        return self.as_label(quoted(self.translate(english)))

    def bar(self, cells: int) -> str:
        """Return a template for a bar of the segment's `value`, in the user's characters."""
        filled = self.config.string("colors.barFilled")
        empty = self.config.string("colors.barEmpty")
        characters = f", {quoted(filled or '█')}, {quoted(empty or '░')}" if filled or empty else ""
        return as_template(f"value | bar({cells}{characters}, track='dim')")

    def detail(
        self, name: str, *forms: str, when: str = "", priority: int | None = None, description: str = ""
    ) -> Segment:
        """Return a segment that is all in the labels' colour."""
        return Segment(name, forms, style=self.style("label"), when=when, priority=priority, description=description)


def _layout(config: Options) -> tuple[bool, bool]:
    """Return whether the layout is compact, and whether it has a rule. `lineLayout` overrides the older `layout`."""
    has_rule = config.is_on("showSeparators")
    current = config
    if config.has("lineLayout"):
        config.ignore("layout")
    elif older := config.string("layout"):
        return True, older == "separators"
    else:
        current = config.part("layout")
        has_rule = current.is_on("showSeparators", has_rule)
    return current.choice("lineLayout", ("compact", "expanded"), "expanded") == "compact", has_rule


def table_with_path_levels(config: Options) -> Options:
    """Return the table that has `pathLevels`, which older configs keep under `layout`."""
    is_older = config.has("layout.pathLevels") and not config.has("lineLayout")
    return config.part("layout") if is_older else config
