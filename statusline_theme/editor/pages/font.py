"""The check of the font: a terminal cannot say which glyphs it has, so the user looks."""

from functools import partial

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import ACCENT, QUIET, Item, Key, words
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import load_glyphs
from statusline_theme.theme.library import Loader

# For each glyph set, from the most demanding down: some of its glyphs, and what they should look like.
_SAMPLES = {
    "nerd": {"folder": "folder", "branch": "branch", "duration": "clock", "powerline_left": "arrow"},
    "unicode": {"pass": "tick", "ahead": "up", "reset": "again", "dot": "dot", "slant_left": "corner"},
    "emoji": {"folder": "folder", "cost": "money", "branch": "twig"},
    "ascii": {"pass": "passed", "ahead": "up", "dot": "dot"},
}
_NEEDS = {
    "nerd": "Needs a Nerd Font (nerdfonts.com) set in your terminal.",
    "unicode": "Works with nearly every font.",
    "emoji": "Needs a font with emoji, which some terminals measure wrongly.",
    "ascii": "Works everywhere.",
}


def glyph_sample(environment: Environment, glyph_set: str) -> Text:
    icons = load_glyphs(Loader(environment), glyph_set)["icons"]
    return Text("   ").join(
        words((icons[name], ACCENT), (f" {seen_as}", QUIET)) for name, seen_as in _SAMPLES[glyph_set].items()
    )


class FontCheck(Dialog):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Do these look right?")
        environment = editor.session.environment
        self.menu.fill(
            [
                Item(name, glyph_sample(environment, name), partial(self._take, name), about=_NEEDS[name])
                for name in _SAMPLES
            ]
        )
        # Enter alone must never choose glyphs that the font may lack.
        self.menu.index = list(_SAMPLES).index(editor.session.state.appearance.get("glyphs", "unicode"))

    def introduction(self) -> list[Text]:
        advice = "Choose a row whose symbols all show as they are named, with no empty box or question mark."
        return [words(advice), Text()]

    def update(self) -> None:
        self.trial = self.editor.session.state.with_appearance("glyphs", list(_SAMPLES)[self.menu.index])

    def keys(self) -> list[Key]:
        return [Key("down", partial(self.step, 1), "try", "↑↓"), *super().keys()]

    def _take(self, name: str) -> None:
        self.editor.session.go_to(self.editor.session.state.with_appearance("glyphs", name))
        self.editor.close()
