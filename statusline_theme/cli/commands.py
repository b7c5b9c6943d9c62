"""The table of commands, and the Typer application that is built from it.

Only the command that was typed is imported. Importing them all would make the help three times as slow.
"""

from importlib import import_module
from typing import Annotated

import typer

from statusline_theme.cli.console import is_interactive, say

# Each command's summary, by its panel in the help. A test holds each summary equal to the command's own docstring.
# A command is the module of that name, which has a function `command`, or a Typer `command` if it has subcommands.
PANELS = {
    "Choose a theme": {
        "preview": "Draw a theme on sample payloads, at several widths.",
        "list": (
            "List the themes, palettes, looks and glyph sets, with a sample of each; "
            "or the segments, fields or filters."
        ),
        "pick": "Choose theme, palette, look and glyphs with the arrow keys and a live preview.",
        "use": (
            "Choose a theme, which clears an earlier palette and look; the glyph set stays. "
            "Or change just one of those."
        ),
        "gallery": "Build a page of every theme, yours included, and open it.",
        "import": (
            "Bring your line over: your own script, "
            "or ccstatusline, claude-powerline, claude-hud, CCometixLine or ccusage."
        ),
        "compare": "Show a script's line above a theme's on several scenes. Exits 1 if they differ.",
    },
    "Change your line": {
        "edit": "Arrange, add and style segments on a full screen, with the line always in view.",
        "undo": (
            "Take back the last change that a command or the editor made to your themes or config. Repeat it to go on."
        ),
        "docs": "Read the manual. In a pipe it is plain Markdown.",
        "segment": "Add, move, remove or change a segment of your line.",
        "allow": "List what themes may read, link to and run, or allow one more variable, site or command.",
    },
    "Set up your CLI": {
        "install": "Put the status line into the CLIs on this machine.",
        "uninstall": "Take the status line out again, and put back what was there.",
        "doctor": "Find out why the line is blank, slow or wrong. Exits 1 on a problem.",
    },
    "Write and share": {
        "new": "Start a theme in your themes folder.",
        "check": "Report every problem in a theme. Exits 1 on an error; warnings do not count.",
        "explain": "Say why each segment looks as it does, for the payload on standard input or a sample.",
        "export": "Print a theme as one file, with your own parents and palette folded in.",
        "add": "Check someone's theme, show what it does, and add it to your themes.",
        "update": "Fetch added themes again from where they came, show what changes, and keep your own changes.",
        "remove": "Delete a theme from your themes folder.",
    },
    "All your sessions": {
        "sessions": "List your live sessions on every host, those that wait for you first.",
        "alert": "Get a notification when a session waits for you, has finished, or is running out.",
        "spending": "Show what the hosts have reported spending, by day, host, project or model.",
        "rested": "Restart the break timer.",
    },
    "Payloads": {
        "render": "Draw the status line for the payload on standard input. Always exits 0.",
        "inspect": "Show the fields of the payload on standard input or, in a terminal, of a sample.",
    },
}


def build_app(arguments: list[str]) -> typer.Typer:
    """Return an application that can run these arguments. It knows the other commands by name and summary alone."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["--help", "-h"]},
        # With no arguments, a terminal gets the first run, and anything else gets the help.
        no_args_is_help=not is_interactive(),
    )
    app.callback(invoke_without_command=True)(_root)
    # No option before the command takes a value, so the first word that is not an option is the command.
    typed = next((word for word in arguments if not word.startswith("-")), None)
    for panel, summaries in PANELS.items():
        for name, summary in summaries.items():
            if name == typed:
                _load_command(app, name, panel)
            else:
                app.command(name, help=summary, rich_help_panel=panel)(_placeholder)
    return app


def _load_command(app: typer.Typer, name: str, panel: str) -> None:
    """Import a command's module, and add the command to the application."""
    command = import_module(f"statusline_theme.cli.{name}").command
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name, rich_help_panel=panel)
    else:
        app.command(name, rich_help_panel=panel)(command)


def _placeholder() -> None:
    """Stand for a command that was not typed, in the help and in the suggestions for a misspelt name."""
    raise AssertionError("a command was run without being loaded")


def _show_version(asked: bool) -> None:
    """Print the version and exit, if `--version` was given."""
    if asked:
        # This module is slow to import, and nothing else needs it.
        from importlib.metadata import version

        say(f"statusline-theme {version('statusline-theme')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """One theme for the status line of every AI coding CLI.

    With no command, in a terminal: sets up what is missing, and opens the editor.
    """
    if not context.invoked_subcommand and is_interactive():
        # This loads the installer and the editor, which the commands do without.
        from statusline_theme.cli.first_run import first_run

        first_run()
