"""The font check. A terminal cannot say which glyphs it has, so the user looks at some of each set."""

from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import EditState
from statusline_theme.editor.colors import ACCENT, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import load_glyphs
from statusline_theme.theme.library import Loader

# For each glyph set, from the most demanding down: some of its glyphs, and what they should look like.
_EXAMPLES = {
    "nerd": {"folder": "folder", "branch": "branch", "duration": "clock", "powerline_left": "arrow"},
    "unicode": {"pass": "tick", "ahead": "up", "reset": "again", "dot": "dot", "slant_left": "corner"},
    "emoji": {"folder": "folder", "cost": "money", "branch": "twig"},
    "ascii": {"pass": "passed", "ahead": "up", "dot": "dot"},
}
_REQUIREMENTS = {
    "nerd": "Needs a Nerd Font (nerdfonts.com) set in your terminal.",
    "unicode": "Works with nearly every font.",
    "emoji": "Needs a font with emoji, which some terminals measure wrongly.",
    "ascii": "Works everywhere.",
}
_GLYPH_SETS = list(_EXAMPLES)


def glyph_examples(environment: Environment, glyph_set: str) -> Text:
    """Return a few glyphs of a set, each with a word for what it should look like."""
    icons = load_glyphs(Loader(environment), glyph_set)["icons"]
    examples = [
        styled_text((icons[name], ACCENT), (f" {looks_like}", QUIET))
        for name, looks_like in _EXAMPLES[glyph_set].items()
    ]
    return Text("   ").join(examples)


class FontCheck(Dialog):
    """Shows a few glyphs of each set, so that the user can choose one that the font has."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Do these look right?")
        environment = editor.session.environment
        items = [
            MenuItem(name, glyph_examples(environment, name), self._apply, description=_REQUIREMENTS[name])
            for name in _GLYPH_SETS
        ]
        self.menu.set_items(items)
        # Enter alone must never choose glyphs that the font may lack.
        self.menu.index = _GLYPH_SETS.index(editor.session.state.appearance.get("glyphs", "unicode"))

    def introduction(self) -> list[Text]:
        """Return what to look for, and a blank line."""
        advice = "Choose a row whose symbols all show as they are named, with no empty box or question mark."
        return [styled_text(advice), Text()]

    def update(self) -> None:
        """Preview the line with the glyph set under the cursor."""
        self.trial = self._state_with_current_set()

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with a label for the arrows."""
        return [KeyBinding("down", partial(self.move_cursor, 1), "try", "↑↓"), *super().keys()]

    def _state_with_current_set(self) -> EditState:
        """Return the session's state with the glyph set under the cursor chosen."""
        return self.editor.session.state.with_appearance("glyphs", _GLYPH_SETS[self.menu.index])

    def _apply(self) -> None:
        """Choose the glyph set under the cursor, and close the dialog."""
        self.editor.session.go_to(self._state_with_current_set())
        self.editor.close()
