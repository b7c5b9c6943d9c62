"""Prepares the process for a command, runs the command, and turns an error into a message."""

import atexit
import gc
import io
import sys
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import PayloadError
from statusline_theme.system import files
from statusline_theme.system.environment import Environment

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Run the command that `sys.argv` names, and end the process with its status."""
    _collect_garbage_rarely()
    # Typer and Rich are imported only now, so that they too load without collections.
    from statusline_theme.cli.commands import build_app
    from statusline_theme.cli.console import show_error

    _prepare_output()
    files.outwait_renders()
    _mend_python_link(Environment())
    try:
        build_app(sys.argv[1:])(prog_name="statusline-theme")
    except (UserError, PayloadError, OSError) as error:
        show_error(str(error))
        sys.exit(1)


def _collect_garbage_rarely() -> None:
    """Save the time of searching for garbage among objects, such as modules, that nearly all live until the end."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Python collects several times as it exits, but skips what is frozen.
    atexit.register(gc.freeze)


def _prepare_output() -> None:
    """Make standard output and standard error write UTF-8, and have a Windows console obey escape codes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
            if sys.platform == "win32":
                from statusline_theme.system import windows_console

                windows_console.enable_escape_codes(stream.fileno())


def _mend_python_link(environment: Environment) -> None:
    """Repair the installed command if the interpreter that it links to has been removed."""
    link = Path(environment.state.folder, "python")
    if link.is_symlink() and not link.exists():
        # This is rarely needed, and would slow every command down if it were imported at the top.
        from statusline_theme.install import launcher_files

        launcher_files.mend_python_link(environment)
