"""The `uninstall` command, which takes the status line out of the hosts."""

import shlex
from functools import partial
from pathlib import Path

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.host_changes import attempt, confirm_changes, named_hosts, plan_changes
from statusline_theme.cli.skill_changes import plan_skill_removals, remove_skill
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.install import settings_files
from statusline_theme.install.leftovers import kept_ledger, launcher_paths, remove_leftovers
from statusline_theme.install.piped import PipedRemoval
from statusline_theme.install.removal import Removal
from statusline_theme.system.environment import Environment


def command(host: options.HostNames = None, yes: options.Yes = False, dry_run: options.DryRun = False) -> None:
    """Take the status line out again, and put back what was there."""
    environment = Environment()
    chosen = named_hosts(host) or hosts.every()
    removals, failed = plan_changes(chosen, partial(_plan_removals, environment))
    skills = plan_skill_removals(environment, chosen)
    if not failed:
        if not removals:
            say("statusline-theme is not installed there, so no settings were changed.")
        for each in chosen:
            _note_remaining_installations(environment, each)
    successes = []
    if (removals or skills) and confirm_changes(removals, yes, dry_run, changes_skills=bool(skills)):
        # The skills go first, so that a host's folder that `install` made is empty by the time that it is to go.
        for skill in skills:
            successes.append(attempt(skill.host, partial(remove_skill, skill)))
        for removal in removals:
            successes.append(attempt(removal.host, partial(_apply, removal)))
    if not dry_run:
        _clean_up(environment, removals)
    raise typer.Exit(failed or not all(successes))


def _plan_removals(environment: Environment, host: Host) -> list[Removal]:
    """Return a removal for each of the host's settings files that `uninstall` covers."""
    kind = PipedRemoval if isinstance(host, PipedHost) else Removal
    return [kind(environment, host, path) for path in settings_files.files_to_uninstall(environment, host)]


def _apply(removal: Removal) -> None:
    """Take our line out of one settings file, and say so."""
    removal.apply()
    say((f"Removed from {removal.host.title}.", "bold green"), (f" {removal.place()}", "dim"))


def _note_remaining_installations(environment: Environment, host: Host) -> None:
    """Print a note for each of the host's settings files that holds our command and that this run leaves alone."""
    covered = settings_files.files_to_uninstall(environment, host)
    for path in settings_files.installed_files(environment, host):
        if path not in covered and settings_files.holds_our_command(host, path):
            note = f"{host.title} stays installed in {path}."
            if host.folder_variable:
                setting = f"{host.folder_variable}={shlex.quote(str(path.parent))}"
                note += f" To remove it there, run `uninstall` with {setting}"
            show_note(note)


def _clean_up(environment: Environment, removals: list[Removal]) -> None:
    """Empty the state folders that no host uses any more, and say where the cost ledger is kept."""
    state = Path(environment.state.folder)
    # Even with nothing to remove, a launcher may be left by an earlier run that was unable to finish.
    if not removals and not launcher_paths(state):
        return
    state_folders = {state, *(removal.record.folder.parents[1] for removal in removals)}
    try:
        for folder in state_folders:
            remove_leftovers(environment, folder)
    except OSError as error:
        raise UserError(f"{error}. Close the host, then run `uninstall` again to remove what is left") from None
    ledger = kept_ledger(environment)
    if removals and ledger:
        say(f"Your cost ledger is kept in {ledger}; `statusline-theme spending` still reads it.")
