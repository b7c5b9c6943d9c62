"""With no arguments, in a terminal: sets up what is missing, and then opens the editor."""

import typer

from statusline_theme import hosts
from statusline_theme.cli import install
from statusline_theme.cli.console import say
from statusline_theme.cli.edit import run_editor
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.font import FontCheck
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import profiles
from statusline_theme.system.environment import Environment


def first_run() -> None:
    environment = Environment()
    found = [host for host in hosts.every() if profiles.is_on_this_machine(environment, host)]
    missing = [host for host in found if not profiles.installed_profiles(environment, host)]
    if missing:
        say(("Found ", "bold"), _titles(found), ". This puts the status line into ", _titles(missing), ":")
        say()
        if not _installed(missing) and not typer.confirm("Go on to choose your line?", default=True):
            raise typer.Exit(1)

    # Only now, since `install` may have imported another tool's config as the theme.
    editor = Editor(session := EditSession(environment))
    if not (session.settings.appearance or "theme" in session.settings.lines):
        editor.show("Theme")
        editor.open(FontCheck(editor))
    if not found:
        editor.say("No host was found here. `statusline-theme install --host NAME` sets one up.", "")
    elif installed := [host for host in missing if profiles.installed_profiles(environment, host)]:
        editor.say(f"Installed in {_titles(installed)}. Restart any that are running.")
    run_editor(editor)


def _installed(chosen: list[Host]) -> bool:
    try:
        install.command(host=[host.name for host in chosen])
    except typer.Exit as ended:
        return not ended.exit_code
    except UserError as error:
        say(("Not installed: ", "bold"), str(error))
        return False
    return True


def _titles(chosen: list[Host]) -> str:
    return ", ".join(host.title for host in chosen)
