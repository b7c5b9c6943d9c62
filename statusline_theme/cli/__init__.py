"""The commands. Each reads its arguments, calls the packages below, and prints."""

import io
import sys
from typing import Annotated, Any

import typer

from statusline_theme.cli import authoring, choosing, installing, previewing, rendering, sharing
from statusline_theme.cli.console import say
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import PayloadError
from statusline_theme.system import files

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["--help", "-h"]},
)

_PANELS: dict[str, list[Any]] = {
    "Choose a theme": [previewing.preview, choosing.list_, choosing.pick, choosing.use, previewing.gallery],
    "Set up your CLI": [installing.install, installing.uninstall, installing.doctor],
    "Write and share": [authoring.new, authoring.check, authoring.explain, sharing.export, sharing.add, sharing.remove],
    "Payloads and state": [rendering.render, rendering.inspect, rendering.rested],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(_command.__name__.rstrip("_"), rich_help_panel=_panel)(_command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"statusline-theme {version('statusline-theme')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """One theme for the status line of every AI coding CLI."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
            if sys.platform == "win32":
                from statusline_theme.system import windows_console

                windows_console.enable_escape_codes(stream.fileno())
    files.outwait_renders()
    try:
        app(prog_name="statusline-theme")
    except (UserError, PayloadError, OSError) as error:
        say(("error: ", "bold red"), str(error), error=True)
        sys.exit(1)
