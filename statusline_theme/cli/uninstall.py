"""`uninstall`: take the status line out of the hosts."""

import shlex
from functools import partial
from pathlib import Path

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.host_changes import DryRun, agreed, attempt, named_hosts, plan_changes
from statusline_theme.cli.skill_changes import plan_skill_removals, remove_skill
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher_files, profiles
from statusline_theme.install.leftovers import kept_ledger, matching, remove_leftovers
from statusline_theme.install.removal import Removal
from statusline_theme.system.environment import Environment


def command(host: options.HostNames = None, yes: options.Yes = False, dry_run: DryRun = False) -> None:
    """Take the status line out again, and put back what was there."""
    environment = Environment()
    chosen, state = named_hosts(host) or hosts.every(), Path(environment.state.folder)
    planned, failed = plan_changes(chosen, partial(_removals, environment))
    skills = plan_skill_removals(environment, chosen)
    if not planned and not failed:
        say("statusline-theme is not installed there, so no settings were changed.")
    for found in chosen if not failed else ():
        _name_other_profiles(environment, found)
    if (planned or skills) and agreed(planned, yes, dry_run, bool(skills)):
        # These go first, so that a host's folder that `install` made is empty by the time that it is to go.
        for skill in skills:
            failed |= not attempt(skill.host, partial(remove_skill, skill))
        for change in planned:
            failed |= not attempt(change.host, partial(_uninstall, change))
    # With nothing planned, an earlier run may have been unable to finish.
    if not dry_run and (planned or matching(state, *launcher_files.PATTERNS)):
        try:
            for folder in {state, *(change.record.folder.parents[1] for change in planned)}:
                remove_leftovers(environment, folder)
        except OSError as error:
            raise UserError(f"{error}. Close the host, then run `uninstall` again to remove what is left") from None
    if planned and not dry_run and (ledger := kept_ledger(environment)):
        say(f"Your cost ledger is kept in {ledger}; `statusline-theme spending` still reads it.")
    raise typer.Exit(failed)


def _removals(environment: Environment, host: Host) -> list[Removal]:
    return [Removal(environment, host, path) for path in profiles.profiles_to_uninstall(environment, host)]


def _uninstall(change: Removal) -> None:
    change.apply()
    say((f"Removed from {change.host.title}.", "bold green"), (f" {change.draft.path}", "dim"))


def _name_other_profiles(environment: Environment, host: Host) -> None:
    covered = profiles.profiles_to_uninstall(environment, host)
    for path in profiles.installed_profiles(environment, host):
        if path not in covered and profiles.names_us(path):
            setting = f"{host.folder_variable}={shlex.quote(str(path.parent))}"
            way = f" To remove it there, run `uninstall` with {setting}" * bool(host.folder_variable)
            say(("note: ", "yellow"), f"{host.title} stays installed in {path}.{way}")
