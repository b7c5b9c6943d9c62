"""What holds for all of a claude-powerline line: its style, colours and symbols, after flags and variables."""

import math
import re
from collections.abc import Collection
from dataclasses import replace

from statusline_theme.customize.importers.base import Call
from statusline_theme.customize.importers.claude_powerline.themes import THEMES
from statusline_theme.customize.importers.line import Line, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import hex_color, plain, style_of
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
# By our name for the glyph: the tool's symbol, and that of its charset `text`.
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
_TOO_NEAR, _DARK_TERMINAL, _LIGHT_TERMINAL = 60, "#1e1e1e", "#f0f0f0"


class Settings:
    """It also gathers, in `line`, the glyphs, colours and notes that the segments turn out to need."""

    def __init__(self, config: Options, call: Call) -> None:
        def chosen(name: str, path: str, known: Collection[str], default: str) -> str:
            given = (call.flag(f"--{name}"), call.variable(f"CLAUDE_POWERLINE_{name.upper()}"), config.string(path))
            for word in [word.strip().lower() for word in given if word]:
                if word in known:
                    return word
                self.note(f"claude-powerline has no {name} `{plain(word)}`, so that is ignored.")
            return default

        self.config, self.line = config, Line()
        self.style = chosen("style", "display.style", STYLES, "minimal")
        self.theme = chosen("theme", "theme", (*THEMES, "custom"), "dark")
        self.is_ascii = chosen("charset", "display.charset", ("unicode", "text"), "unicode") == "text"
        self.line.glyphs = "ascii" if self.is_ascii else None
        listed = [row.part("segments") for row in config.parts("display.lines")]
        self.rows = listed if config.has("display.lines") else [Options(_DEFAULT_SEGMENTS)]
        self._custom = config.part("colors.custom") if self.theme == "custom" else Options({})

    def enabled(self, name: str) -> Options | None:
        """The options of the first segment of this kind that is."""
        return next((row.part(name) for row in self.rows if row.is_on(f"{name}.enabled")), None)

    def note(self, sentence: str) -> None:
        if sentence not in self.line.notes:
            self.line.notes.append(sentence)

    def symbol(self, name: str) -> str:
        return _SYMBOLS[name].split()[self.is_ascii]

    def glyph(self, name: str) -> str:
        """As an expression."""
        self.line.icons[name] = self.symbol(name)
        return f"icons.{name}"

    def icon(self, name: str, options: Options | None = None) -> str:
        """For a segment's `icon`. With the segment's options, the glyph is empty if those or the config hide it."""
        is_shown = options is None or options.is_on("showIcon", self.config.is_on("display.showIcons", True))
        self.line.icons[name] = self.symbol(name) if is_shown else ""
        return name

    def painted(self, members: list[Member], key: str, *parts: str) -> list[Member]:
        style = self.style_for(key, *parts)
        return [replace(member, style=style) if isinstance(member, Segment) else member for member in members]

    def steps(self, warning: float, critical: float) -> dict[str, float]:
        """Thresholds in the two colours that all gauges share."""
        steps = {self.style_for("contextWarning"): warning, self.style_for("contextCritical"): critical}
        return steps if warning < critical else dict([steps.popitem()])

    def style_for(self, key: str, *parts: str) -> str:
        """In a box, the first of `parts` that has a custom colour, such as `git.branch`, wins."""
        fill, text = THEMES.get(self.theme, THEMES["dark"])[key]
        custom = self._custom.part(key)
        fill, text = hex_color(custom.string("bg")) or fill, hex_color(custom.string("fg")) or text
        if self.style == "tui":
            terminal = _LIGHT_TERMINAL if self.theme == "light" else _DARK_TERMINAL
            text = fill if math.dist(bytes.fromhex(text[1:]), bytes.fromhex(terminal[1:])) < _TOO_NEAR else text
            own = [(part, hex_color(self._custom.child(part).string("fg"))) for part in parts]
            key, text = next(((part, color) for part, color in own if color), (key, text))
            return style_of(self._color(key, "text", text), bold=custom.is_on("bold"))
        is_clear = custom.string("bg").lower() in ("transparent", "none")
        return style_of(
            self._color(key, "text", text),
            "default" if is_clear else self._color(key, "fill", fill),
            bold=custom.is_on("bold"),
        )

    def _color(self, key: str, use: str, value: str) -> str:
        """Its name under `[colors]`, such as `cache_timer_fill`."""
        name = _LEVELS.get(key) or re.sub(r"\.|(?=[A-Z])", "_", key).lower()
        self.line.colors[f"{name}_{use}"] = value
        return f"{name}_{use}"
