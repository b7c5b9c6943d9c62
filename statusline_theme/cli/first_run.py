"""What the program does in a terminal when it is given no command."""

import typer

from statusline_theme.cli import install
from statusline_theme.cli.console import say
from statusline_theme.cli.edit import run_editor
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.font import FontCheck
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.own_hosts import hosts_on_this_machine
from statusline_theme.install.settings_files import installed_files
from statusline_theme.system.environment import Environment


def first_run() -> None:
    """Offer to install the line in each host that lacks it, and then open the editor."""
    environment = Environment()
    found = hosts_on_this_machine(environment)
    missing = [host for host in found if not installed_files(environment, host)]
    if missing:
        say(("Found ", "bold"), _titles(found), ". This puts the status line into ", _titles(missing), ":")
        say()
        succeeded = _run_install(missing)
        if not succeeded and not typer.confirm("Go on to choose your line?", default=True):
            raise typer.Exit(1)

    # The session starts only now, since `install` may have imported the user's earlier line as the theme.
    session = EditSession(environment)
    editor = Editor(session)
    has_chosen = session.settings.appearance or "theme" in session.settings.lines
    if not has_chosen:
        editor.show("Theme")
        editor.open(FontCheck(editor))
    installed = [host for host in missing if installed_files(environment, host)]
    if not found:
        editor.say("No host was found here. `statusline-theme install --host NAME` sets one up.", "")
    elif installed:
        editor.say(f"Installed in {_titles(installed)}. Restart any that are running.")
    run_editor(editor)


def _run_install(chosen: list[Host]) -> bool:
    """Run the `install` command for these hosts, and return whether it succeeded."""
    try:
        install.command(host=[host.name for host in chosen])
    except typer.Exit as ended:
        return not ended.exit_code
    except UserError as error:
        say(("Not installed: ", "bold"), str(error))
        return False
    return True


def _titles(chosen: list[Host]) -> str:
    """Return the hosts' titles, joined by commas."""
    return ", ".join(host.title for host in chosen)
