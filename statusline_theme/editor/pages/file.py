"""The File tab: the theme's file as it would be saved."""

from difflib import ndiff
from functools import lru_cache

from rich.text import Text

from statusline_theme.editor.colors import BAD, GOOD, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding
from statusline_theme.editor.pages.read_only import ReadOnlyPage
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text

# By the first character of a line from `ndiff`. Its lines of hints, which start with "?", are not shown.
_DIFF_STYLES = {"+": GOOD, "-": BAD, " ": ""}


class FilePage(ReadOnlyPage):
    """Shows the theme's file, with the lines that a save would add and remove."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._introduction: list[Text] = []

    def update(self) -> None:
        """Compare the file as it was opened with what a save would write now."""
        session = self.editor.session
        try:
            opened = session.open()
            state = session.as_saved()
        except UserError as error:
            self.title = ""
            self._introduction = [styled_text((str(error), BAD))]
            self.set_lines([])
            return
        self._introduction = []
        if state.appearance:
            choices = ", ".join(f"{key} {name}" for key, name in state.appearance.items())
            self._introduction.append(styled_text((f"Your config chooses: {choices}.", QUIET)))
        for grant in state.grants:
            line = f": {grant.line}" if grant.line else "."
            self._introduction.append(styled_text((f"Your config will let themes {grant.meaning}{line}", GOOD)))

        text = session.document_of(state).text
        if opened.is_new and text == opened.original.text:
            self.title = state.theme
            advice = "It needs no file yet. Your first change starts a short theme of your own."
            self._introduction.append(styled_text(advice))
            self.set_lines([])
        else:
            self.title = opened.path.as_posix().replace(f"{session.environment.home}/", "~/", 1)
            old_text = "" if opened.is_new else opened.original.text
            self.set_lines(diff_lines(old_text, text))

    def introduction(self) -> list[Text]:
        """Return what the config would choose, and why there is no file to show if there is none."""
        return self._introduction

    def keys(self) -> list[KeyBinding]:
        """Return the bindings that scroll, and Escape, which goes back to the segments."""
        return [
            KeyBinding("down", lambda: self.move_cursor(1), "scroll", "↑↓"),
            KeyBinding("escape", lambda: self.editor.show("Segments"), "back"),
            *self.menu_keys(),
        ]


@lru_cache(maxsize=1)
def diff_lines(old: str, new: str) -> list[Text]:
    """Return the lines of a diff between two texts, each in the style of its kind. Do not change them."""
    lines = ndiff(old.splitlines(), new.splitlines())
    return [styled_text((line, _DIFF_STYLES[line[0]])) for line in lines if line[0] in _DIFF_STYLES]
