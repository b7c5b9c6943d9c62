"""The page that lists the editor's keys."""

from statusline_theme.editor.colors import ACCENT
from statusline_theme.editor.page import KeyBinding
from statusline_theme.editor.pages.read_only import ReadOnlyPage
from statusline_theme.preview.styled_text import styled_text

_HELP = {
    "Everywhere": {
        "1 to 5": "the tabs: segments, theme, file, subagents, title",
        "- +": "narrower, wider (F4, F5 while you type)",
        "o  s": "next host, next scenario (F2, F3 while you type)",
        "u  U": "undo, redo (also ctrl+z, ctrl+y)",
        "A": "alerts: be notified when a session needs you",
        "ctrl+s  q": "save; quit, which asks if there are changes",
    },
    "Segments": {
        "arrows": "select a segment or a row (also h j k l)",
        "shift+arrows": "move it; or press m, and then the plain arrows",
        "a  d  n": "add a segment, remove it, start a new row",
        "x  g": "to the other side; group with the one before",
        "enter": "its settings; most also have a key of their own",
        "@  r  $  !": "its link, name, command; allow what it lacks",
    },
    "Templates": {"tab": "insert or complete a field, or a filter after |"},
    "Mouse": {"click": "a tab, a key, a setting or a segment", "drag": "a segment to move it"},
}


class HelpPage(ReadOnlyPage):
    """Lists the keys and what each does."""

    title = "Keys"

    def update(self) -> None:
        """Lay the keys out as a table, with each heading beside the first of its keys."""
        lines = []
        for heading, meanings in _HELP.items():
            for index, (keys, meaning) in enumerate(meanings.items()):
                margin = heading if index == 0 else ""
                lines.append(styled_text((f"{margin:<11}", "bold"), (f"{keys:<13}", ACCENT), meaning))
        self.set_lines(lines)

    def keys(self) -> list[KeyBinding]:
        """Return the bindings that close the help and scroll it."""
        return [KeyBinding("escape enter question_mark f1 q", self.editor.close, "back"), *self.menu_keys()]
