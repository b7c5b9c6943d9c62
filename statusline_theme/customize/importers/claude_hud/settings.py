"""What holds for all of a claude-hud line: its layout, colours and language."""

from copy import copy

from statusline_theme.customize.importers.base import Call
from statusline_theme.customize.importers.claude_hud.words import TRANSLATIONS
from statusline_theme.customize.importers.line import Line, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import hex_color, quoted, shown

# By the tool's key: our name for the colour, and its default.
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
_NAMED = {name: name for name in ("dim", "red", "green", "yellow", "magenta", "cyan")} | {
    "brightBlue": "bright_blue",
    "brightMagenta": "bright_magenta",
}


class Settings:
    """It also gathers, in `line`, the colours and notes that the segments turn out to need."""

    def __init__(self, config: Options, call: Call) -> None:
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
        """The same settings, for making segments that will not be shown, and whose notes are not wanted."""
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
        return default if (given := self.display.number(key)) is None else min(given, 100)

    def word(self, english: str) -> str:
        return self._words.get(english, english)

    def style(self, key: str) -> str:
        name, color = _COLORS[key]
        given, number = self.config.string(f"colors.{key}"), self.config.count(f"colors.{key}")
        if number is not None and number < 256:
            color = number
        color = _NAMED.get(given) or hex_color(given) or color
        if color == "dim":
            return "dim text"
        self.line.colors[name] = color
        return name

    def steps(self, warning_key: str, warning: float, critical: float) -> dict[str, float]:
        steps = {self.style(warning_key): warning} if warning < critical else {}
        return steps | {self.style("critical"): critical}

    def as_label(self, expression: str) -> str:
        """A template."""
        return shown(f"{expression} | style('{self.style('label')}')")

    def label(self, english: str) -> str:
        return self.as_label(quoted(self.word(english)))

    def bar(self, cells: int) -> str:
        """A template, for `value`."""
        filled, empty = self.config.string("colors.barFilled"), self.config.string("colors.barEmpty")
        characters = f", {quoted(filled or '█')}, {quoted(empty or '░')}" if filled or empty else ""
        return shown(f"value | bar({cells}{characters}, track='dim')")

    def detail(self, name: str, *forms: str, when: str = "", priority: int | None = None, about: str = "") -> Segment:
        """A segment that is all in the labels' colour."""
        return Segment(name, forms, style=self.style("label"), when=when, priority=priority, description=about)


def _layout(config: Options) -> tuple[bool, bool]:
    """Whether the layout is compact, and whether it has a rule. `lineLayout` beats the older `layout`."""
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
    """The table that has `pathLevels`, which was once under `layout`."""
    is_older = config.has("layout.pathLevels") and not config.has("lineLayout")
    return config.part("layout") if is_older else config
