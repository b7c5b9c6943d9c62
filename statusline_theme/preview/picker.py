"""The state of `pick`, and its screen."""

from dataclasses import dataclass
from functools import lru_cache

from statusline_theme.compiler.library import PALETTES, THEMES
from statusline_theme.compiler.theme import Compiled, compile_theme
from statusline_theme.errors import UserError
from statusline_theme.pipeline.settings import APPEARANCE, Settings
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.preview.terminal import Previewer
from statusline_theme.render import GLYPH_SETS, LOOKS
from statusline_theme.render.spans import clean

_HELP = "↑↓ choose   ←→ column   s scenario   Enter save   Esc cancel"
_THEMES_OWN = "(theme's)"
_PREVIEW_ROWS = 4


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


@lru_cache(maxsize=64)
def _compiled(theme: str, *overrides: tuple[str, str]) -> Compiled:
    return compile_theme(theme, dict(overrides))


class Picker:
    def __init__(self, settings: Settings, previewer: Previewer) -> None:
        self._previewer = previewer
        self._columns = []
        offered = {"theme": THEMES.names(), "palette": PALETTES.names(), "look": LOOKS, "glyphs": GLYPH_SETS}
        for setting, names in offered.items():
            options = list(dict.fromkeys([*[None] * (setting in APPEARANCE), *names, settings[setting]]))
            self._columns.append(Column(setting, options, options.index(settings[setting])))
        self._active = 0
        self._scenario = 0

    @property
    def choice(self) -> dict[str, str]:
        return {column.setting: column.value for column in self._columns if column.value}

    @property
    def compiled(self) -> Compiled:
        overrides = self.choice
        return _compiled(overrides.pop("theme"), *overrides.items())

    def press(self, key: str) -> None:
        column = self._columns[self._active]
        column.index = (column.index + {"up": -1, "down": 1}.get(key, 0)) % len(column.options)
        self._active = (self._active + {"left": -1, "right": 1}.get(key, 0)) % len(self._columns)
        self._scenario = (self._scenario + (key == "s")) % len(scenarios())

    def screen(self, width: int, height: int) -> list[str]:
        scenario, compiled = list(scenarios().values())[self._scenario], self.compiled
        try:
            if compiled.failed:
                raise UserError(compiled.loader.problems.errors()[0].summary())
            preview = self._previewer.rows(compiled.data, scenario, width)
        except UserError as error:
            preview = [self._text(str(error), width, "31")]
        preview += [""] * (_PREVIEW_ROWS - len(preview))
        about = compiled.tree.setting("description", "") if compiled.tree else ""
        head = [self._text(about, width), self._text(scenario.description, width, "2"), "", *preview]
        menu = self._menu(width, max(height - len(head) - 3, 1))
        return [*head, *menu, "", self._text(_HELP, width, "2")][:height]

    def _text(self, text: str, cells: int, code: str = "0") -> str:
        cut = self._previewer.ruler.cut(clean(text), cells, "…")
        return f"\x1b[{code}m{cut}\x1b[0m" + " " * (cells - self._previewer.ruler.width(cut))

    def _menu(self, width: int, height: int) -> list[str]:
        rows = [""] * (min(height, max(len(column.options) for column in self._columns)) + 1)
        for position, (column, share) in enumerate(zip(self._columns, (3, 4, 2, 2), strict=True)):
            cells, active, visible = min(width, 80) * share // 11, position == self._active, column.visible(height)
            heading = f"  {column.setting} {column.index + 1}/{len(column.options)}"
            texts = [self._text(heading, cells, "1" if active else "2")]
            for index in visible:
                chosen = index == column.index
                label = f"{'>' if chosen else ' '} {column.options[index] or _THEMES_OWN}"
                texts.append(self._text(label, cells, ("1;7" if active else "1") if chosen else "0"))
            texts += [" " * cells] * (len(rows) - len(texts))
            rows = [row + text for row, text in zip(rows, texts, strict=True)]
        return rows
