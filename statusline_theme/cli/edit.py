"""`edit` opens the full-screen editor."""

import gc
import sys

from statusline_theme.cli import options
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import can_ask, say
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.config.settings import load_settings
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.work import Work
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment


def command(theme: options.OptionalTheme = None, host: options.HostName = None) -> None:
    """Arrange, add and style segments on a full screen, with the line always in view."""
    require_terminal("edit", "segment")
    work = Work(Environment(), host, theme)
    if theme:
        work.open()  # a misspelt name is better said here than on a full screen
    run_editor(Editor(work))


def require_terminal(name: str, instead: str) -> None:
    if not (can_ask() and sys.stdout.isatty()):
        raise UserError(f"`{name}` needs a terminal; `statusline-theme {instead}` does not")


def run_editor(editor: Editor) -> None:
    """Afterwards, says what was saved."""
    from statusline_theme.editor.app import EditorApp  # slow to import, and `--help` imports every command

    work, app = editor.work, EditorApp(editor)
    options.warn_of_config(work.settings)
    # A full collection of garbage takes longer than a redraw may, so it skips what is loaded by now, and is rare.
    gc.freeze()
    gc.set_threshold(2000, 10, 200)
    app.run()
    if work.saves:
        _report(work)
    elif not app.return_code:
        say("The line was not changed.")
    if app.return_code:  # it crashed, and Textual has said where
        for theme in work.changed_themes():
            say((f"Your changes to {theme} were not saved. This is its file with them:", "bold"))
            for line in work.state.documents[theme].text.splitlines():
                say(line)
        sys.exit(app.return_code)


def _report(work: Work) -> None:
    environment, saved = work.environment, work.saves[-1]
    settings = load_settings(environment, work.host, {"theme": saved.theme})
    show_line(
        sample_line(environment, options.sound_theme(environment, settings.theme, settings.appearance).theme, work.host)
    )
    path = next((earlier.path for earlier in reversed(work.saves) if earlier.path), environment.config_file)
    say(
        "Saved " if saved.notes else "Now using ",
        (saved.theme, "bold"),
        f" for {work.host}" if work.host else "",
        (f" (in {path}; `statusline-theme undo` takes it back)", "dim"),
    )
    for note in saved.notes:
        say(("note: ", "yellow"), note)
    fit_refresh_intervals(environment)
