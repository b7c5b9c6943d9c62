"""The dialog in which a command is typed, tried and granted."""

from collections.abc import Callable
from threading import Thread

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.customize.granting import CommandOutput, try_command
from statusline_theme.editor.colors import BAD, CHANGED, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, KeyBinding, TextInput
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.styled_text import styled_text

COMMAND_HELP = "A line for the shell, pipes and all. The first line that it prints shows."


class CommandDialog(Dialog):
    """Asks for a command's line. Enter runs it once and shows its output, and a second Enter grants it.

    Nothing runs while the line is typed. `name_for` names the command of a line, and `make_change` gives any change to
    the theme that goes with the command of that name.
    """

    def __init__(
        self,
        editor: Editor,
        title: str,
        line: str,
        name_for: Callable[[str], str],
        *,
        description: str = COMMAND_HELP,
        make_change: Callable[[str], Change] | None = None,
        on_accept: Action | None = None,
    ) -> None:
        super().__init__(editor, title, description)
        self.text_input: TextInput = TextInput(placeholder="For example: git log -1 --format=%s | cut -c1-30")
        self.text_input.set_text(line)
        self._name_for = name_for
        self._make_change = make_change
        self._on_accept = on_accept
        # The command that was last started, and its output as of the last update. Each thread has its own list to
        # answer in, so that a late answer is never taken for that of a later line.
        self._tried: Grant | None = None
        self._answers: list[CommandOutput] = []
        self._output: CommandOutput | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether the typed line is running."""
        return self._tried is not None and self._output is None

    def update(self) -> None:
        """Preview the line with the command's output once that has come. Forget it when the typed line changes."""
        if self._tried and self._tried.line != self.text_input.text.strip():
            self._tried = None
        self._output = self._answers[0] if self._tried and self._answers else None
        if self._tried and self._output:
            self.editor.viewer.real_values[self._tried] = self._output.text
            self.try_change(self._change, self._tried)
        else:
            self.trial = None
            self.error = ""

    def _change(self) -> Change | None:
        """Return the change to the theme that goes with the command that was tried, if there is one."""
        return self._make_change(self._tried.name) if self._make_change and self._tried else None

    def note(self) -> list[Text]:
        """Return what Enter will do, after what the command gave if it has run."""
        if self.error:
            return super().note()
        if not self._output:
            advice = "It is running…" if self.is_waiting else "Enter runs it once, in this folder, to show its output."
            return [styled_text((advice, QUIET))]
        if self._output.text:
            result = styled_text(("It gives  ", QUIET), (self._output.text, "bold"))
        elif self._output.error:
            result = styled_text((self._output.error[:1].upper() + self._output.error[1:], BAD))
        else:
            result = styled_text(("It prints nothing here, so nothing would show.", CHANGED))
        result.truncate(self.editor.page_width, overflow="ellipsis")
        return [result, styled_text("Allow it? Your line then runs it again and again, in each session's folder.")]

    def keys(self) -> list[KeyBinding]:
        """Return the bindings of Enter and Escape alone, since there is no menu."""
        self.accept_label = "allow it" if self._output else "try it"
        return self.dialog_keys()

    def accept(self) -> None:
        """Run the typed line or, once its output has been shown, grant it and close."""
        if not self._tried:
            self._start()
        elif self._output:
            session = self.editor.session
            session.go_to(session.state_after(self._change(), self._tried))
            self.editor.close()
            if self._on_accept:
                self._on_accept()

    def _start(self) -> None:
        """Start the typed line in a thread, so that the editor stays usable while a slow one runs."""
        line = self.text_input.text.strip()
        if not line:
            raise UserError("type a command, as you would in a shell")
        session = self.editor.session
        grant = Grant("command", self._name_for(line), line)
        grants = session.settings_in(session.state.with_grant(grant)).grants
        answers: list[CommandOutput] = []
        self._tried = grant
        self._answers = answers
        Thread(target=lambda: answers.append(try_command(session.environment, grants, grant.name)), daemon=True).start()
