"""The state of `pick`, and its screen."""

from dataclasses import dataclass
from functools import lru_cache

from statusline_theme.config.settings import Settings
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import clean
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.preview.terminal import drawn, sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compilation, compile_theme
from statusline_theme.theme.library import PALETTES, THEMES
from statusline_theme.theme.model import Appearance

_HELP = "↑↓ choose   ←→ column   s scenario   Enter save   Esc cancel"
_THEMES_OWN = "(theme's)"
_PREVIEW_ROWS = 4
# The columns' widths, relative to each other.
_SHARES = (3, 4, 2, 2)
# SGR codes.
_PLAIN, _BOLD, _DIM, _RED, _HIGHLIGHTED = "0", "1", "2", "31", "1;7"


@dataclass
class Column:
    setting: str
    # None leaves the choice to the theme.
    options: list[str | None]
    index: int

    @property
    def value(self) -> str | None:
        return self.options[self.index]

    def visible(self, height: int) -> range:
        first = min(max(self.index - height // 2, 0), max(len(self.options) - height, 0))
        return range(first, min(first + height, len(self.options)))


def _column(setting: str, offered: list[str | None], chosen: str | None) -> Column:
    """The config's choice is always there, even if it is a path or an unknown name."""
    options = list(dict.fromkeys([*offered, chosen]))
    return Column(setting, options, options.index(chosen))


@lru_cache(maxsize=64)
def _compilation(environment: Environment, theme: str, **chosen: str | None) -> Compilation:
    appearance: Appearance = {}
    for key in ("palette", "glyphs", "look"):
        if name := chosen[key]:
            appearance[key] = name
    return compile_theme(environment, theme, appearance)


class Picker:
    def __init__(self, environment: Environment, settings: Settings) -> None:
        self._environment = environment
        self._ruler = Ruler(environment, settings.ambiguous_width)
        self._columns = [
            _column("theme", [*THEMES.names(environment)], settings.theme),
            _column("palette", [None, *PALETTES.names(environment)], settings.appearance.get("palette")),
            _column("look", [None, *LOOKS], settings.appearance.get("look")),
            _column("glyphs", [None, *GLYPH_SETS], settings.appearance.get("glyphs")),
        ]
        self._active = 0
        self._scenario = 0

    @property
    def choice(self) -> dict[str, str | None]:
        return {column.setting: column.value for column in self._columns}

    @property
    def compilation(self) -> Compilation:
        return _compilation(self._environment, **self.choice)

    def press(self, key: str) -> None:
        column = self._columns[self._active]
        column.index = (column.index + {"up": -1, "down": 1}.get(key, 0)) % len(column.options)
        self._active = (self._active + {"left": -1, "right": 1}.get(key, 0)) % len(self._columns)
        self._scenario = (self._scenario + (key == "s")) % len(scenarios())

    def screen(self, width: int, height: int) -> list[str]:
        scenario, compilation = list(scenarios().values())[self._scenario], self.compilation
        try:
            preview = drawn(scenario.request(sound_or_error(compilation).theme, width), self._environment).rows()
        except UserError as error:
            preview = [self._text(str(error), width, _RED)]
        preview += [""] * (_PREVIEW_ROWS - len(preview))
        about = compilation.compiled.tree.setting("description", "") if compilation.compiled else ""
        head = [self._text(about, width), self._text(scenario.description, width, _DIM), "", *preview]
        menu = self._menu(width, max(height - len(head) - 3, 1))
        return [*head, *menu, "", self._text(_HELP, width, _DIM)][:height]

    def _text(self, text: str, cells: int, code: str = _PLAIN) -> str:
        cut = self._ruler.cut(clean(text), cells, "…")
        return f"\x1b[{code}m{cut}\x1b[0m" + " " * (cells - self._ruler.width(cut))

    def _menu(self, width: int, height: int) -> list[str]:
        rows = [""] * (min(height, max(len(column.options) for column in self._columns)) + 1)
        for position, (column, share) in enumerate(zip(self._columns, _SHARES, strict=True)):
            cells = min(width, 80) * share // sum(_SHARES)
            active, visible = position == self._active, column.visible(height)
            heading = f"  {column.setting} {column.index + 1}/{len(column.options)}"
            texts = [self._text(heading, cells, _BOLD if active else _DIM)]
            for index in visible:
                chosen = index == column.index
                label = f"{'>' if chosen else ' '} {column.options[index] or _THEMES_OWN}"
                texts.append(self._text(label, cells, (_HIGHLIGHTED if active else _BOLD) if chosen else _PLAIN))
            texts += [" " * cells] * (len(rows) - len(texts))
            rows = [row + text for row, text in zip(rows, texts, strict=True)]
        return rows
