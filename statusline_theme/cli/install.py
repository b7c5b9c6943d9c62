"""The `install` command, which puts the status line into the hosts."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_note, show_rows
from statusline_theme.cli.host_changes import attempt, confirm_changes, named_hosts, plan_changes
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.cli.skill_changes import plan_skills, write_skill
from statusline_theme.customize.config_edit import compile_ahead
from statusline_theme.drawing.ansi import without_codes
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import launcher, launcher_files, settings_files
from statusline_theme.install.installation import Installation
from statusline_theme.install.own_hosts import hosts_on_this_machine
from statusline_theme.install.piped import PipedInstallation
from statusline_theme.install.skill import HOSTS as SKILL_HOSTS
from statusline_theme.system.environment import Environment


def command(
    host: options.HostNames = None,
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    chain: Annotated[bool | None, typer.Option(help="Keep your present status line, under ours.")] = None,
    subagents: Annotated[bool, typer.Option("--subagents", help="Also theme Claude Code's subagent rows.")] = False,
    title: Annotated[bool, typer.Option("--title", help="Also theme Antigravity's window title.")] = False,
    skill: Annotated[bool, typer.Option("--skill", help="Also teach the host's agent to change the line.")] = False,
) -> None:
    """Put the status line into the CLIs on this machine."""
    if launcher_files.is_throwaway(Path(sys.prefix)):
        raise UserError(
            "this copy runs from a throwaway environment, and would vanish from under the host. "
            "Install it for good, then try again: uv tool install PATH_OR_GIT_URL   or   pipx install PATH_OR_GIT_URL"
        )
    environment = Environment()
    chosen = named_hosts(host) or hosts_on_this_machine(environment)
    if not chosen:
        raise UserError(f"no host was found on this machine; name one with --host: {', '.join(hosts.names())}")
    surfaces: list[Surface] = []
    if subagents:
        surfaces.append("subagents")
    if title:
        surfaces.append("title")
    _require_support(chosen, surfaces, skill)

    changes, failed = plan_changes(chosen, partial(_plan_installations, environment, surfaces, chain))
    skills = plan_skills(changes, skill)
    keep_scripts = _offer_to_keep_scripts(environment, [] if chain else changes, ask=not (yes or dry_run))
    if not changes or not confirm_changes(changes, yes, dry_run, changes_skills=bool(skills)):
        raise typer.Exit(failed)

    for keep_script in keep_scripts:
        keep_script()
    compile_ahead(environment)
    done = _apply_all(changes)
    skills_written = [attempt(planned.host, partial(write_skill, environment, planned)) for planned in skills]
    # These hosts may have other settings files, whose interval must suit the theme too.
    fit_refresh_intervals(environment, dict.fromkeys(change.host for change in done))
    if not chain:
        _offer_to_import_replaced_lines(environment, done, ask=not yes)
    if done:
        say("Restart any that are running. `statusline-theme edit` changes the line; `doctor` explains a blank one.")
    raise typer.Exit(failed or len(done) < len(changes) or not all(skills_written))


def _require_support(chosen: list[Host], surfaces: list[Surface], skill: bool) -> None:
    """Raise UserError if a surface or the skill is asked for that none of the chosen hosts can have."""
    for surface in surfaces:
        if not any(surface in host.slots for host in chosen):
            able = ", ".join(host.name for host in hosts.every() if surface in host.slots)
            raise UserError(f"--{surface} works only with {able}")
    if skill and not any(host.name in SKILL_HOSTS for host in chosen):
        raise UserError(f"--skill works only with {', '.join(SKILL_HOSTS)}")


def _plan_installations(
    environment: Environment, surfaces: list[Surface], chain: bool | None, host: Host
) -> list[Installation]:
    """Plan the installation in the settings file that the host uses now.

    Unless the host's variable names one config folder, its other files that hold our command are updated too.
    """
    others = [] if host.profile_folder(environment) else settings_files.other_environments(environment, host)
    supported = [surface for surface in surfaces if surface in host.slots]
    kind = PipedInstallation if isinstance(host, PipedHost) else Installation
    current = kind(environment, host, supported, chain)
    updates = [kind(other, host, surfaces=[], chain=None) for other in others]
    return [current, *updates]


def _apply_all(changes: list[Installation]) -> list[Installation]:
    """Apply each installation, and return those that succeeded."""
    done = []
    for change in changes:
        has_several_files = sum(other.host == change.host for other in changes) > 1
        if attempt(change.host, partial(_apply, change, names_file=has_several_files)):
            done.append(change)
    return done


def _apply(change: Installation, names_file: bool) -> None:
    """Apply one installation, and show what the installed command printed in its trial."""
    output, backup = change.apply()
    where = f" ({change.place()})" if names_file else ""
    say((f"Installed in {change.host.title}{where}. ", "bold green"), "On a sample payload, the command printed:")
    if not sys.stdout.isatty():
        output = without_codes(output)
    show_rows(output.split("\n"), "  ")
    if backup:
        say((f"  Backup: {backup}", "dim"))
    if change.cleanup_warning:
        show_note(change.cleanup_warning)


def _offer_to_keep_scripts(
    environment: Environment, changes: list[Installation], ask: bool
) -> list[Callable[[], None]]:
    """Offer to keep the scripts that these installations would replace. Return a step for each that is to be kept."""
    replaced = [change.host for change in changes if _replaces_another_line(change)]
    if not replaced:
        return []
    # This loads every importer, which most installations do not need.
    from statusline_theme.cli.keeping import offer_to_keep

    return offer_to_keep(environment, replaced, ask)


def _offer_to_import_replaced_lines(environment: Environment, done: list[Installation], ask: bool) -> None:
    """Offer to import the status lines of other tools that these installations replaced."""
    replaced = [change.host for change in done if _replaces_another_line(change)]
    if replaced:
        # This loads every importer, which most installations do not need.
        from statusline_theme.cli.importing import offer_import

        offer_import(environment, replaced, ask)


def _replaces_another_line(change: Installation) -> bool:
    """Whether the host had a status line command that was not ours."""
    slot = change.host.slots.get("line")
    earlier = launcher.command_in(change.draft.get_original(slot.key)) if slot else None
    return bool(earlier) and not launcher.calls_us(earlier)
