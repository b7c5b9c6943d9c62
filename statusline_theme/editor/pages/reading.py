"""Pages that are only read: the file as it would be saved, and the keys."""

from difflib import ndiff

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import ACCENT, BAD, GOOD, QUIET, Item, Key, Page, words
from statusline_theme.errors import UserError

_HELP = {
    "Everywhere": {
        "1 2 3": "the tabs: segments, theme, file",
        "- +": "narrower, wider (F4, F5 while you type)",
        "o  s": "next host, next scenario (F2, F3 while you type)",
        "u  U": "undo, redo (also ctrl+z, ctrl+y)",
        "ctrl+s  q": "save; quit, which asks if there are changes",
    },
    "Segments": {
        "arrows": "select a segment or a row (also h j k l)",
        "shift+arrows": "move it; or press m, and then the plain arrows",
        "a  d  n": "add a segment, remove it, start a new row",
        "x  g": "to the other side; group with the one before",
        "enter": "its settings; most also have a letter",
    },
    "Templates": {"tab": "insert or complete a field, or a filter after |"},
    "Mouse": {"click": "a tab, a key, a setting or a segment", "drag": "a segment to move it"},
}


class Reading(Page):
    """A menu without labels, which scrolls by itself."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor

    def step(self, step: int) -> None:
        self.point_at(min(self.menu.index + step, len(self.menu.items) - 1))


class FilePage(Reading):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._introduction: list[Text] = []

    def update(self) -> None:
        session = self.editor.session
        try:
            opened = session.open()
            state = session.as_saved()
        except UserError as error:
            self.title, self._introduction = "", [words((str(error), BAD))]
            self.menu.fill([])
            return
        text = session.document_of(state).text
        is_written = text != opened.original.text or not opened.is_new
        path = opened.path.as_posix().replace(f"{session.environment.home}/", "~/", 1)
        self.title = path if is_written else state.theme
        choices = ", ".join(f"{key} {name}" for key, name in state.appearance.items())
        self._introduction = [words((f"Your config chooses: {choices}.", QUIET))] if choices else []
        if not is_written:
            self._introduction.append(
                words("It needs no file yet. Your first change starts a short theme of your own.")
            )
        before = [] if opened.is_new else opened.original.text.splitlines()
        styles = {"+": GOOD, "-": BAD, " ": ""}
        lines = [line for line in ndiff(before, text.splitlines() * is_written) if line[0] in styles]
        self.menu.fill([Item("", words((line, styles[line[0]]))) for line in lines])

    def introduction(self) -> list[Text]:
        return self._introduction

    def keys(self) -> list[Key]:
        return [
            Key("down", lambda: self.step(1), "scroll", "↑↓"),
            Key("escape", lambda: self.editor.show("Segments"), "back"),
            *super().keys(),
        ]


class Help(Reading):
    title = "Keys"

    def update(self) -> None:
        self.menu.fill(
            [
                Item("", words((f"{'' if index else heading:<11}", "bold"), (f"{keys:<13}", ACCENT), meaning))
                for heading, table in _HELP.items()
                for index, (keys, meaning) in enumerate(table.items())
            ]
        )

    def keys(self) -> list[Key]:
        return [Key("escape enter question_mark f1 q", self.editor.close, "back"), *super().keys()]
