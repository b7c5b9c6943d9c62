"""What the program does in a terminal when it is given no command."""

import typer

from statusline_theme.cli import alert, install
from statusline_theme.cli.console import say
from statusline_theme.cli.edit import run_editor
from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.font import FontCheck
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.own_hosts import hosts_on_this_machine
from statusline_theme.install.settings_files import installed_files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.cache import load_config

_HOSTS_THAT_TELL_OF_WAITS = READY_ALERTS["waiting"].hosts or ()
_OFFERED_KEY = ("offered", "waiting")


def first_run() -> None:
    """Offer to install the line in each host that lacks it, offer the alert on a wait, and then open the editor."""
    environment = Environment()
    found = hosts_on_this_machine(environment)
    missing = [host for host in found if not installed_files(environment, host)]
    if missing:
        say(("Found ", "bold"), _titles(found), ". This puts the status line into ", _titles(missing), ":")
        say()
        succeeded = _run_install(missing)
        if not succeeded and not typer.confirm("Go on to choose your line?", default=True):
            raise typer.Exit(1)

    if any(installed_files(environment, host) for host in found if host.name in _HOSTS_THAT_TELL_OF_WAITS):
        _offer_alert(environment)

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


def _offer_alert(environment: Environment) -> None:
    """Offer the alert `waiting`, unless that was done before or the user has an alert on a wait."""
    alerts = load_config(environment)["alerts"]
    has_one = any(each["reads_own_wait"] or each["reads_others_waits"] for each in alerts)
    if has_one or environment.state.load(_OFFERED_KEY):
        return
    is_wanted = typer.confirm(f"Get a notification when {READY_ALERTS['waiting'].meaning}?", default=False)
    environment.state.save(_OFFERED_KEY, True)
    if not is_wanted:
        say("`statusline-theme alert add waiting` turns that on later.")
        return
    try:
        alert.add(["waiting"])
    except UserError as error:
        say(("Not added: ", "bold"), str(error))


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
