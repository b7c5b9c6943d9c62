"""The Theme tab, which is all of `pick`: the themes, palettes, looks and glyph sets, side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from rich.text import Text

from statusline_theme.customize.edit_state import AppearanceKey, EditState
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.editor.colors import ACCENT, CHANGED, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Detail, KeyBinding, Menu, MenuItem, Page
from statusline_theme.editor.pages.choose import ChoiceDialog, Option
from statusline_theme.editor.pages.font import FontCheck, glyph_examples
from statusline_theme.editor.pages.saving import save
from statusline_theme.editor.pages.spacing import SpacingDialog
from statusline_theme.editor.thumbnails import swatch
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import Compiled, load_palette
from statusline_theme.theme.library import PALETTES, THEMES, Loader, stem

_THEMES_OWN_LABEL = "(theme's)"
_LOOK_DESCRIPTIONS = {
    "plain": "Coloured text, with a separator between segments.",
    "powerline": "A ribbon of arrows. The arrows need the nerd glyphs; other sets draw straight edges.",
    "slant": "A ribbon with slanted edges.",
    "capsule": "A capsule for each segment. Round ends need the nerd glyphs.",
    "blocks": "A block of colour for each segment.",
}


@dataclass
class _Column:
    """One of the tab's four lists."""

    menu: Menu
    # What the column chooses. The column of themes has None.
    key: AppearanceKey | None
    # An empty name leaves the choice to the theme.
    names: list[str]

    def chosen_in(self, state: EditState) -> str:
        """Return the name that this state has chosen from the column."""
        return state.appearance.get(self.key, "") if self.key else state.theme

    def with_choice(self, state: EditState, name: str) -> EditState:
        """Return the state with this name chosen from the column."""
        return state.with_appearance(self.key, name) if self.key else replace(state, theme=name)


class _PaletteSummary(NamedTuple):
    # A few of the palette's colours, on its own background.
    swatches: Text
    description: str


class ThemePage(Page):
    """Four columns that choose the theme, palette, look and glyph set. Moving the cursor makes the choice."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        environment = editor.session.environment
        self._columns = [
            _Column(Menu(title="Theme", width_share=10), None, THEMES.names(environment)),
            _Column(Menu(title="Palette", width_share=16), "palette", ["", *PALETTES.names(environment)]),
            _Column(Menu(title="Look", width_share=7), "look", ["", *LOOKS]),
            _Column(Menu(title="Glyphs", width_share=7), "glyphs", ["", *GLYPH_SETS]),
        ]
        self.menus = [column.menu for column in self._columns]
        self._user_themes = THEMES.user_names(environment)
        # A palette's detail is the same function at every update, so that the menu need not draw it again.
        self._palette_details: dict[str, Callable[[], Text]] = {}
        self._palette_summary = cache(self._load_palette_summary)

    @property
    def _focused_column(self) -> _Column:
        """Return the column that has the keyboard."""
        return self._columns[self.focus or 0]

    def update(self) -> None:
        """Fill each column, and put its cursor on what is chosen now."""
        for column in self._columns:
            chosen = column.chosen_in(self.editor.session.state)
            if chosen not in column.names:
                # The list lacks a theme that was given by its path, or that has just been saved.
                column.names.insert(0, chosen)
            column.menu.items = [
                MenuItem(stem(name) or _THEMES_OWN_LABEL, self._detail(column, name)) for name in column.names
            ]
            column.menu.index = column.names.index(chosen)

    def note(self) -> list[Text]:
        """Return a description of the current choice, and a reminder of any changes to another theme."""
        compiled = self.editor.session.compilation().compiled
        if not compiled:
            return [Text(), Text()]
        note = [self._describe_choice(compiled)]
        if others := self.editor.other_changed_themes():
            reminder = f"Your changes belong to {stem(others[0])}, and are there when you go back to it."
            note.append(styled_text((reminder, CHANGED)))
        return note

    def _describe_choice(self, compiled: Compiled) -> Text:
        """Return a description of what is chosen in the focused column, or examples for a glyph set."""
        session = self.editor.session
        theme = compiled.theme
        key = self._focused_column.key
        if key == "glyphs":
            return styled_text(("Do these look right?  ", "bold"), glyph_examples(session.environment, theme["glyphs"]))
        if key == "palette":
            name = theme["palette"]
            description = self._palette_summary(name).description
        elif key == "look":
            name = theme["look"]
            description = _LOOK_DESCRIPTIONS.get(name, "")
        else:
            name = stem(session.state.theme)
            description = compiled.tree.setting("description", "")
        return styled_text((name, "bold"), "  ", description)

    def keys(self) -> list[KeyBinding]:
        """Return the tab's bindings. Enter goes to the segments, but in `pick` it saves and leaves."""
        editor = self.editor
        keys = [
            KeyBinding("down", partial(self.move_cursor, 1), "choose", "↑↓"),
            KeyBinding("right l tab", partial(self._move_focus, 1), "column", "←→"),
            KeyBinding("left h shift+tab", partial(self._move_focus, -1)),
            KeyBinding("slash", self._open_search, "search", "/"),
            KeyBinding("p", lambda: editor.open(SpacingDialog(editor)), "separator"),
            KeyBinding("f", lambda: editor.open(FontCheck(editor)), "font"),
        ]
        if editor.picking:
            keys.append(KeyBinding("enter", partial(save, editor, editor.finish), "save"))
            keys.append(KeyBinding("e", self.choose, "edit"))
        else:
            keys.append(KeyBinding("enter e escape", self.choose, "edit its segments"))
        return keys + self.menu_keys()

    def set_cursor(self, index: int) -> None:
        """Choose the name with this index in the focused column. The cursor follows at the next update."""
        session = self.editor.session
        column = self._focused_column
        session.go_to(column.with_choice(session.state, column.names[index]), kind=column.menu.title)

    def choose(self) -> None:
        """Go on to the segments of the chosen theme."""
        self.editor.show("Segments")

    def click(self, column: int, index: int) -> None:
        """Choose the name that was clicked, and stay on this tab."""
        self.focus = column
        self.set_cursor(index)

    def _move_focus(self, step: int) -> None:
        """Give the keyboard to the next (1) or previous (-1) column, wrapping around."""
        self.focus = ((self.focus or 0) + step) % len(self.menus)

    def _open_search(self) -> None:
        """Open a dialog that searches all four columns at once."""
        options = []
        for column in self._columns:
            for name in filter(None, column.names):
                state = column.with_choice(self.editor.session.state, name)
                detail = partial(self._search_detail, column, name)
                options.append(Option(stem(name), detail, state=state, keywords=column.menu.title))
        self.editor.open(ChoiceDialog(self.editor, "Themes, palettes, looks and glyphs", options))

    def _search_detail(self, column: _Column, name: str) -> Text:
        """Return what stands beside a name in the search: its column, and a palette's colours."""
        swatches = self._swatches(name) if column.key == "palette" else ""
        return styled_text((f"{column.menu.title.lower():<9}", QUIET), swatches)

    def _detail(self, column: _Column, name: str) -> Detail:
        """Return what stands beside a name in its column: a palette's colours, or a mark on the user's own theme."""
        if column.key == "palette" and name:
            return self._palette_details.setdefault(name, partial(self._swatches, name))
        if column.key is None and self._is_user_theme(name):
            return styled_text(("yours", ACCENT))
        return Text()

    def _is_user_theme(self, name: str) -> bool:
        """Whether the theme is one of the user's own, counting those saved in this session."""
        just_saved = [saved.theme for saved in self.editor.session.saves if saved.path]
        return name in self._user_themes or name in just_saved

    def _swatches(self, palette: str) -> Text:
        """Return a row of coloured marks that shows a palette's main colours."""
        return self._palette_summary(palette).swatches

    def _load_palette_summary(self, name: str) -> _PaletteSummary:
        """Load a palette, and return its swatches and description. Both are empty if it cannot be read."""
        session = self.editor.session
        loader = Loader(session.environment)
        palette = load_palette(loader, name)
        if not palette:
            return _PaletteSummary(Text(), "")
        colors = Colors(palette.table("colors"), loader.problems)
        dots = [("▪", f"{role} on background") for role in ("accent", "info", "ok", "warn", "danger")]
        description = palette.setting("description", "")
        if mode := palette.setting("mode"):
            description += f" (for a {mode} terminal)"
        return _PaletteSummary(swatch(colors, session.settings.color, *dots), description)
