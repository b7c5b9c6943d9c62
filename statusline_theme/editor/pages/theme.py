"""The Theme tab, which is all of `pick`: theme, palette, look, glyphs and separator, side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from rich.text import Text

from statusline_theme.customize.edit_state import AppearanceKey, State
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import ACCENT, CHANGED, QUIET, Item, Key, Menu, Page, words
from statusline_theme.editor.pages.choose import Choose, Option
from statusline_theme.editor.pages.font import FontCheck, glyph_sample
from statusline_theme.editor.pages.saving import save
from statusline_theme.editor.pages.spacing import Spacing
from statusline_theme.editor.samples import swatch
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import load_palette
from statusline_theme.theme.library import PALETTES, THEMES, Loader, stem

THEMES_OWN = "(theme's)"
_KEYS: dict[str, AppearanceKey] = {"Palette": "palette", "Look": "look", "Glyphs": "glyphs"}
_LOOKS = {
    "plain": "Coloured text, with a separator between segments.",
    "powerline": "A ribbon of arrows. The arrows need the nerd glyphs; other sets draw straight edges.",
    "slant": "A ribbon with slanted edges.",
    "capsule": "A capsule for each segment. Round ends need the nerd glyphs.",
    "blocks": "A block of colour for each segment.",
}


class ThemePage(Page):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self.menus = [
            Menu(title=title, share=share) for title, share in zip(["Theme", *_KEYS], (10, 16, 7, 7), strict=True)
        ]
        environment = editor.session.environment
        # By column. An empty name leaves the choice to the theme.
        self._names = [THEMES.names(environment), ["", *PALETTES.names(environment)], ["", *LOOKS], ["", *GLYPH_SETS]]
        self._own = THEMES.user_names(environment)
        # The same function each time, so that the list need not draw it again.
        self._swatches_of: dict[str, Callable[[], Text]] = {}
        self._palette = cache(self._load_palette)

    def update(self) -> None:
        state = self.editor.session.state
        chosen = [state.theme, *(state.appearance.get(key, "") for key in _KEYS.values())]
        for menu, names, name in zip(self.menus, self._names, chosen, strict=True):
            if name not in names:  # a path, or a theme that was just saved
                names.insert(0, name)
            menu.items = [Item(stem(each) or THEMES_OWN, self._detail(menu.title, each)) for each in names]
            menu.index = names.index(name)

    def note(self) -> list[Text]:
        session = self.editor.session
        compiled = session.compilation().compiled
        if not compiled:
            return [Text(), Text()]
        theme = compiled.theme
        about = {
            "Theme": lambda: words((stem(session.state.theme), "bold"), "  ", compiled.tree.setting("description", "")),
            "Palette": lambda: words((theme["palette"], "bold"), "  ", self._palette(theme["palette"])[1]),
            "Look": lambda: words((theme["look"], "bold"), "  ", _LOOKS.get(theme["look"], "")),
            "Glyphs": lambda: words(
                ("Do these look right?  ", "bold"), glyph_sample(session.environment, theme["glyphs"])
            ),
        }[self.menu.title]()
        if others := [stem(name) for name in session.changed_themes() if name != session.state.theme]:
            return [
                about,
                words((f"Your changes belong to {others[0]}, and are there when you go back to it.", CHANGED)),
            ]
        return [about]

    def keys(self) -> list[Key]:
        editor = self.editor
        if editor.picking:
            ending = [Key("enter", partial(save, editor, editor.finish), "save"), Key("e", self.choose, "edit")]
        else:
            ending = [Key("enter e escape", self.choose, "edit its segments")]
        return [
            Key("down", partial(self.step, 1), "choose", "↑↓"),
            Key("right l tab", partial(self._turn, 1), "column", "←→"),
            Key("left h shift+tab", partial(self._turn, -1)),
            Key("slash", self._search, "search", "/"),
            Key("p", lambda: editor.open(Spacing(editor)), "separator"),
            Key("f", lambda: editor.open(FontCheck(editor)), "font"),
            *ending,
            *super().keys(),
        ]

    def point_at(self, index: int) -> None:
        self.editor.session.go_to(self._with(self._names[self.focus or 0][index]), kind=self.menu.title)

    def choose(self) -> None:
        self.editor.show("Segments")

    def click(self, menu: int, index: int) -> None:
        self.focus = menu
        self.point_at(index)

    def _with(self, name: str) -> State:
        state, key = self.editor.session.state, _KEYS.get(self.menu.title)
        return state.with_appearance(key, name) if key else replace(state, theme=name)

    def _turn(self, step: int) -> None:
        self.focus = ((self.focus or 0) + step) % len(self.menus)

    def _search(self) -> None:
        """Through all four columns at once."""
        session, options = self.editor.session, []
        for menu, names in zip(self.menus, self._names, strict=True):
            key = _KEYS.get(menu.title)
            for name in filter(None, names):
                state = session.state.with_appearance(key, name) if key else replace(session.state, theme=name)
                detail = partial(self._found, menu.title, name)
                options.append(Option(stem(name), detail, state=state, tags=menu.title))
        self.editor.open(Choose(self.editor, "Themes, palettes, looks and glyphs", options))

    def _found(self, title: str, name: str) -> Text:
        return words((f"{title.lower():<9}", QUIET), self._swatches(name) if title == "Palette" else "")

    def _detail(self, title: str, name: str) -> Text | Callable[[], Text]:
        if title == "Palette" and name:
            return self._swatches_of.setdefault(name, partial(self._swatches, name))
        own = [*self._own, *(saved.theme for saved in self.editor.session.saves if saved.path)]
        return words(("yours" * (title == "Theme" and name in own), ACCENT))

    def _swatches(self, name: str) -> Text:
        return self._palette(name)[0]

    def _load_palette(self, name: str) -> tuple[Text, str]:
        """A few of its colours on its own background, and its description."""
        loader = Loader(self.editor.session.environment)
        if not (palette := load_palette(loader, name)):
            return Text(), ""
        dots = [("▪", f"{role} on background") for role in ("accent", "info", "ok", "warn", "danger")]
        colors = Colors(palette.table("colors"), loader.problems)
        mode = f" (for a {mode} terminal)" if (mode := palette.setting("mode")) else ""
        return swatch(colors, self.editor.session.settings.color, *dots), palette.setting("description", "") + mode
