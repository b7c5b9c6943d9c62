"""The `pick` command, which opens the editor at its list of themes."""

from statusline_theme.cli import options
from statusline_theme.cli.edit import require_terminal, run_editor
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.system.environment import Environment


def command(host: options.HostName = None) -> None:
    """Choose theme, palette, look and glyphs with the arrow keys and a live preview."""
    require_terminal("pick", instead="use THEME")
    session = EditSession(Environment(), host)
    run_editor(Editor(session, picking=True))
