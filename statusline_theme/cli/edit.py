"""`edit` opens the full-screen editor."""

import gc
import sys

from statusline_theme.cli import options
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import can_ask, say
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def command(theme: options.OptionalTheme = None, host: options.HostName = None) -> None:
    """Arrange, add and style segments on a full screen, with the line always in view."""
    require_terminal("edit", "segment")
    session = EditSession(Environment(), host, theme)
    if theme:
        session.open()  # a misspelt name is better said here than on a full screen
    run_editor(Editor(session))


def require_terminal(name: str, instead: str) -> None:
    if not (can_ask() and sys.stdout.isatty()):
        raise UserError(f"`{name}` needs a terminal; `statusline-theme {instead}` does not")


def run_editor(editor: Editor) -> None:
    """Afterwards, says what was saved."""
    from statusline_theme.editor.app import EditorApp  # slow to import, and `--help` imports every command

    session, app = editor.session, EditorApp(editor)
    options.warn_of_config(session.settings)
    # A full collection of garbage takes longer than a redraw may, so it skips what is loaded by now, and is rare.
    gc.freeze()
    gc.set_threshold(2000, 10, 200)
    app.run()
    if session.saves:
        _report(session)
    elif not app.return_code:
        say("The line was not changed.")
    for path in editor.copies:
        say("A copy of your work is in ", (str(path), "bold"), ". `statusline-theme use` and `add` take that path.")
    if app.return_code:  # it crashed, and Textual has said where
        for theme in session.changed_themes():
            say((f"Your changes to {theme} were not saved. This is its file with them:", "bold"))
            for line in session.state.documents[theme].text.splitlines():
                say(line)
        sys.exit(app.return_code)


def _report(session: EditSession) -> None:
    environment, saved = session.environment, session.saves[-1]
    settings = load_settings(environment, session.host, {"theme": saved.theme})
    compiled = options.sound_theme(environment, settings.theme, settings.appearance)
    show_line(sample_line(environment, compiled.theme, session.host))
    path = next((earlier.path for earlier in reversed(session.saves) if earlier.path), environment.config_file)
    say(
        "Now using " if saved.is_in_use and not saved.notes else "Saved ",
        (saved.theme, "bold"),
        f" for {session.host}" if session.host else "",
        (f" (in {path}; `statusline-theme undo` takes it back)", "dim"),
    )
    for note in saved.notes:
        say(("note: ", "yellow"), note)
    fit_refresh_intervals(environment)
