"""The `edit` command, which opens the full-screen editor. `pick` and the first run open it through here too."""

import gc
import sys

from statusline_theme.cli import options
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import is_interactive, say, show_note
from statusline_theme.cli.loading import compile_or_exit, warn_of_config_error
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.values import Facts


def command(theme: options.OptionalTheme = None, host: options.HostName = None) -> None:
    """Arrange, add and style segments on a full screen, with the line always in view."""
    require_terminal("edit", instead="segment")
    session = EditSession(Environment(), host, theme)
    if theme:
        session.open()  # A misspelt name is better reported here than on a full screen.
    run_editor(Editor(session))


def require_terminal(name: str, instead: str) -> None:
    """Raise UserError unless the command runs in a terminal. The message names a command to use instead."""
    if not is_interactive():
        raise UserError(f"`{name}` needs a terminal; `statusline-theme {instead}` does not")


def run_editor(editor: Editor) -> None:
    """Run the editor until the user leaves it, and then say what was saved."""
    # Textual is slow to import, and neither the help nor the first run's questions need it.
    from statusline_theme.editor.app import EditorApp

    session = editor.session
    app = EditorApp(editor)
    warn_of_config_error(session.settings)
    # A full collection of garbage takes longer than a redraw may, so it skips what is loaded by now, and is rare.
    gc.freeze()
    gc.set_threshold(2000, 10, 200)
    app.run()
    if session.saves:
        _report_saves(session, editor.viewer.real_fields(session.settings.grants))
    elif not app.return_code:
        say("The line was not changed.")
    if editor.has_saved_alerts:
        say("Your alerts are saved. `statusline-theme alert list` shows them.")
        fit_refresh_intervals(session.environment)
    for path in editor.copies:
        say("A copy of your work is in ", (str(path), "bold"), ". `statusline-theme use` and `add` take that path.")
    if app.return_code:  # The editor crashed, and Textual has said where.
        _print_unsaved_themes(session)
        sys.exit(app.return_code)


def _report_saves(session: EditSession, real_fields: Facts) -> None:
    """Show the line as it was last saved, with what its new variables and commands gave, and say where it was saved."""
    environment = session.environment
    saved = session.saves[-1]
    settings = load_settings(environment, session.host, {"theme": saved.theme})
    compiled = compile_or_exit(environment, settings.theme, settings.appearance)
    show_line(sample_line(environment, compiled.theme, session.host, real_fields))
    theme_paths = [save.path for save in session.saves if save.path]
    path = theme_paths[-1] if theme_paths else environment.config_file
    say(
        "Now using " if saved.is_in_use and not saved.notes else "Saved ",
        (saved.theme, "bold"),
        f" for {session.host}" if session.host else "",
        (f" (in {path}; `statusline-theme undo` takes it back)", "dim"),
    )
    for note in saved.notes:
        show_note(note)
    fit_refresh_intervals(environment)


def _print_unsaved_themes(session: EditSession) -> None:
    for theme in session.changed_themes():
        say((f"Your changes to {theme} were not saved. This is its file with them:", "bold"))
        for line in session.state.documents[theme].text.splitlines():
            say(line)
