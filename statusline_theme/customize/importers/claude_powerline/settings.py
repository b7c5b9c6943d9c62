"""Reads the settings that apply to all of a claude-powerline line: its style, colours and symbols."""

import math
from collections.abc import Collection
from dataclasses import replace

from statusline_theme.customize.importers.base import ToolCommand
from statusline_theme.customize.importers.claude_powerline.themes import THEMES
from statusline_theme.customize.importers.line import Line, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import hex_color, plain, snake_case, style_of
from statusline_theme.values import Value

STYLES = ("minimal", "powerline", "capsule", "tui")
_DEFAULT_SEGMENTS: dict[str, Value] = {
    "directory": {"enabled": True, "style": "basename"},
    "git": {"enabled": True},
    "model": {"enabled": True},
    "session": {"enabled": True, "type": "tokens"},
    "today": {"enabled": True},
    "context": {"enabled": True},
    "agent": {"enabled": True},
}
# Each of our names for a glyph has the tool's symbol, and after a space the symbol of its charset `text`.
_SYMBOLS = {
    "branch": "⎇ ~",
    "clean": "✓ =",
    "dirty": "● *",
    "conflict": "⚠ !",
    "ahead": "↑ ^",
    "behind": "↓ v",
    "worktree": "⧉ W",
    "tag": "⌂ T",
    "commit": "♯ #",
    "upstream": "→ >>",
    "stash": "⧇ S",
    "commit_age": "◷ @",
    "model": "✱ M",
    "cost": "§ S",
    "five_hour": "◱ B",
    "week": "◑ W",
    "today": "☉ D",
    "context": "◔ C",
    "api_time": "⧖ R",
    "duration": "⧗ T",
    "turns": "◆ #",
    "version": "◈ V",
    "variable": "⚙ $",
    "session_id": "⌗ #",
    "folder": "📁 D",
    "activity": "⚡ A",
    "agent": "◇ &",
    "thinking": "✦ T",
    "cache": "◴ C!",
    "bar": "▪▫ =-",
}
_LEVELS = {"contextWarning": "warning", "contextCritical": "critical"}
# In a box, the tool takes a segment's fill for its text where the text is this near to the terminal's likely colour.
_TOO_NEAR = 60
_DARK_TERMINAL = "#1e1e1e"
_LIGHT_TERMINAL = "#f0f0f0"


class Settings:
    """A claude-powerline config after flags and variables, with helpers that make styles and icons from it.

    It also gathers, in `line`, the glyphs, colours and notes that the segments turn out to need.
    """

    def __init__(self, config: Options, call: ToolCommand) -> None:
        self.config = config
        self.line = Line()
        self._call = call
        self.style = self._choice("style", "display.style", STYLES, "minimal")
        self.theme = self._choice("theme", "theme", (*THEMES, "custom"), "dark")
        self.is_ascii = self._choice("charset", "display.charset", ("unicode", "text"), "unicode") == "text"
        self.line.glyphs = "ascii" if self.is_ascii else None
        listed = [row.part("segments") for row in config.parts("display.lines")]
        self.rows = listed if config.has("display.lines") else [Options(_DEFAULT_SEGMENTS)]
        self._custom = config.part("colors.custom") if self.theme == "custom" else Options({})

    def _choice(self, name: str, path: str, known: Collection[str], default: str) -> str:
        """Return the first known value among the flag `--NAME`, its environment variable and the config's `path`."""
        flag = self._call.flag(f"--{name}")
        variable = self._call.variable(f"CLAUDE_POWERLINE_{name.upper()}")
        for given in (flag, variable, self.config.string(path)):
            if not given:
                continue
            word = given.strip().lower()
            if word in known:
                return word
            self.note(f"claude-powerline has no {name} `{plain(word)}`, so that is ignored.")
        return default

    def enabled_options(self, name: str) -> Options | None:
        """Return the options of the first enabled segment with this name, or None if there is none."""
        return next((row.part(name) for row in self.rows if row.is_on(f"{name}.enabled")), None)

    def note(self, sentence: str) -> None:
        """Add a note to the line, unless it already has that one."""
        if sentence not in self.line.notes:
            self.line.notes.append(sentence)

    def symbol(self, name: str) -> str:
        """Return the tool's symbol for one of our glyph names, in the chosen charset."""
        in_unicode, in_ascii = _SYMBOLS[name].split()
        return in_ascii if self.is_ascii else in_unicode

    def glyph(self, name: str) -> str:
        """Add a symbol to the line's `[icons]`, and return the expression that reads it."""
        self.line.icons[name] = self.symbol(name)
        return f"icons.{name}"

    def icon(self, name: str, options: Options | None = None) -> str:
        """Add a symbol to the line's `[icons]`, and return its name for a segment's `icon`.

        If the segment's options are given, the symbol is empty where those or the config hide it.
        """
        is_shown = options is None or options.is_on("showIcon", self.config.is_on("display.showIcons", True))
        self.line.icons[name] = self.symbol(name) if is_shown else ""
        return name

    def painted(self, members: list[Member], key: str, *parts: str) -> list[Member]:
        """Return the members with the style that `style_for` gives for `key` and `parts`."""
        style = self.style_for(key, *parts)
        return [replace(member, style=style) if isinstance(member, Segment) else member for member in members]

    def thresholds(self, warning: float, critical: float) -> dict[str, float]:
        """Return a gauge's `thresholds`. The warning is left out unless it starts below the critical level."""
        warning_style = self.style_for("contextWarning")
        critical_style = self.style_for("contextCritical")
        if warning < critical:
            return {warning_style: warning, critical_style: critical}
        return {critical_style: critical}

    def style_for(self, key: str, *parts: str) -> str:
        """Return the style of the tool's segment `key`, and add its colours to the line's `[colors]`.

        In a box, the first of `parts` that has a custom colour, such as `git.branch`, overrides the segment's.
        """
        theme_fill, theme_text = THEMES.get(self.theme, THEMES["dark"])[key]
        custom = self._custom.part(key)
        fill = hex_color(custom.string("bg")) or theme_fill
        text = hex_color(custom.string("fg")) or theme_text
        is_bold = custom.is_on("bold")
        if self.style == "tui":
            return style_of(self._box_color(key, parts, text, fill), bold=is_bold)
        text_name = self._add_color(key, "text", text)
        is_clear = custom.string("bg").lower() in ("transparent", "none")
        fill_name = "default" if is_clear else self._add_color(key, "fill", fill)
        return style_of(text_name, fill_name, bold=is_bold)

    def _box_color(self, key: str, parts: tuple[str, ...], text: str, fill: str) -> str:
        """Add the colour of a segment's text in a box, which has no fills, and return the colour's name."""
        # The colours of all parts are read, so that none is named as unused.
        custom_colors = {part: hex_color(self._custom.child(part).string("fg")) for part in parts}
        for part, color in custom_colors.items():
            if color:
                return self._add_color(part, "text", color)
        terminal = _LIGHT_TERMINAL if self.theme == "light" else _DARK_TERMINAL
        distance = math.dist(bytes.fromhex(text[1:]), bytes.fromhex(terminal[1:]))
        return self._add_color(key, "text", fill if distance < _TOO_NEAR else text)

    def _add_color(self, key: str, use: str, value: str) -> str:
        """Add a colour to the line's `[colors]`, and return its name there, such as `cache_timer_fill`."""
        stem = _LEVELS.get(key) or snake_case(key).replace(".", "_")
        name = f"{stem}_{use}"
        self.line.colors[name] = value
        return name
