"""Puts the commands together, and turns an error into a message."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from statusline_theme.cli.console import can_ask, say
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import PayloadError
from statusline_theme.install import launcher_files
from statusline_theme.system import files
from statusline_theme.system.environment import Environment

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["--help", "-h"]},
)

# Each is a module here, with a function `command`, or a Typer of that name if it has subcommands.
_COMMANDS = {
    "Choose a theme": ("preview", "list", "pick", "use", "gallery", "import"),
    "Change your line": ("edit", "segment", "undo", "docs"),
    "Set up your CLI": ("install", "uninstall", "doctor"),
    "Write and share": ("new", "check", "explain", "export", "add", "remove"),
    "All your sessions": ("sessions", "spending", "rested"),
    "Payloads": ("render", "inspect"),
}


def _add_commands(typed: str | None) -> None:
    """Only the one that was typed, since some are slow to import; all of them for the help or a misspelt name."""
    panels = {name: panel for panel, names in _COMMANDS.items() for name in names}
    for name in [typed] if typed in panels else panels:
        command = import_module(f"statusline_theme.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panels[name])
        else:
            app.command(name, rich_help_panel=panels[name])(command)


def _is_in_terminal() -> bool:
    return can_ask() and sys.stdout.isatty()


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"statusline-theme {version('statusline-theme')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """One theme for the status line of every AI coding CLI.

    With no command, in a terminal: sets up what is missing, and opens the editor.
    """
    if not context.invoked_subcommand and _is_in_terminal():
        from statusline_theme.cli.first_run import first_run

        first_run()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
            if sys.platform == "win32":
                from statusline_theme.system import windows_console

                windows_console.enable_escape_codes(stream.fileno())
    files.outwait_renders()
    launcher_files.mend_python_link(Environment())
    # With no arguments, a terminal gets the first run, and anything else the help.
    app.info.no_args_is_help = not _is_in_terminal()
    if sys.argv[1:] or app.info.no_args_is_help:
        _add_commands(sys.argv[1] if sys.argv[1:] else None)
    try:
        app(prog_name="statusline-theme")
    except (UserError, PayloadError, OSError) as error:
        say(("error: ", "bold red"), str(error), error=True)
        sys.exit(1)
