"""What holds for all of a claude-hud line: its layout, colours and language."""

from statusline_theme.importers.base import Call, Options
from statusline_theme.importers.line import Line, Segment
from statusline_theme.importers.text import hex_color, quoted, shown
from statusline_theme.values import Value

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
_CHINESE = {
    "Context": "上下文",
    "Usage": "用量",
    "Weekly": "本周",
    "Cache": "缓存",
    "Cost": "费用",
    "Tokens": "词元",
    "rules": "规则",
    "hooks": "钩子",
    "Started": "开始",
    "Advisor": "顾问",
    "Compactions": "压缩次数",
    "Limit reached": "已达上限",
    "All todos complete": "全部完成",
    "expired": "已过期",
    "resets at": "重置于",
    "resets in": "重置剩余",
    "at ": "",
    "in": "输入",
    "cache": "缓存",
    "out": "输出",
    "tok": "词元",
}


class Settings:
    """It also gathers, in `line`, the colours and notes that the segments turn out to need."""

    def __init__(self, config: Options, call: Call) -> None:
        self.config = config = Options(config.data | _older_layout(config), config.notes)
        self.call = call
        self.display = config.part("display")
        self.git = config.part("gitStatus")
        self.is_compact = config.choice("lineLayout", ("compact", "expanded"), "expanded") == "compact"
        self.line = Line(separator=" | " if self.is_compact else " │ ", separator_style="text")
        self._is_chinese = config.string("language") in ("zh", "zh-Hans")

    def shows(self, name: str, default: bool = False) -> bool:
        return self.display.is_on(f"show{name}", default)

    def percent(self, key: str, default: float) -> float:
        return default if (given := self.display.number(key)) is None else min(given, 100)

    def word(self, english: str) -> str:
        return _CHINESE.get(english, english) if self._is_chinese else english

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


def _older_layout(config: Options) -> dict[str, Value]:
    """What `layout` stands for, where it has not been replaced by `lineLayout`."""
    if config.has("lineLayout"):
        return {}
    if layout := config.string("layout"):
        return {"lineLayout": "compact", "showSeparators": layout == "separators"}
    return config.table("layout")
