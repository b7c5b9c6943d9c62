"""`install`: put the status line into the hosts."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_rows
from statusline_theme.cli.host_changes import DryRun, agreed, attempt, named_hosts, plan_changes
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.cli.skill_changes import plan_skills, write_skill
from statusline_theme.customize.config_edit import compile_ahead
from statusline_theme.drawing.ansi import without_codes
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import launcher, launcher_files, profiles
from statusline_theme.install.installation import Installation
from statusline_theme.install.skill import HOSTS as SKILL_HOSTS
from statusline_theme.system.environment import Environment


def command(
    host: options.HostNames = None,
    yes: options.Yes = False,
    dry_run: DryRun = False,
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
    chosen = named_hosts(host) or [found for found in hosts.every() if profiles.is_on_this_machine(environment, found)]
    if not chosen:
        raise UserError(f"no host was found on this machine; name one with --host: {', '.join(hosts.names())}")
    asked: dict[Surface, bool] = {"subagents": subagents, "title": title}
    surfaces = [surface for surface in asked if asked[surface]]
    for surface in surfaces:
        if not any(surface in found.slots for found in chosen):
            able = ", ".join(found.name for found in hosts.every() if surface in found.slots)
            raise UserError(f"--{surface} works only with {able}")
    if skill and not any(found.name in SKILL_HOSTS for found in chosen):
        raise UserError(f"--skill works only with {', '.join(SKILL_HOSTS)}")
    changes, failed = plan_changes(chosen, partial(_installations, environment, surfaces, chain))
    skills = plan_skills(changes, skill)
    if changes and agreed(changes, yes, dry_run, bool(skills)):
        compile_ahead(environment)
        every_host = [change.host for change in changes]
        done = [
            change
            for change in changes
            if attempt(change.host, partial(_install, change, names_file=every_host.count(change.host) > 1))
        ]
        written = [attempt(planned.host, partial(write_skill, environment, planned)) for planned in skills]
        failed |= len(done) < len(changes) or not all(written)
        fit_refresh_intervals(environment, dict.fromkeys(change.host for change in done))  # other profiles
        if not chain and (replaced := [change.host for change in done if _replaces_another_line(change)]):
            from statusline_theme.cli.importing import offer_import  # it loads every importer

            offer_import(environment, replaced, ask=not yes)
        if done:
            say(
                "Restart any that are running. `statusline-theme edit` changes the line; `doctor` explains a blank one."
            )
    raise typer.Exit(failed)


def _replaces_another_line(change: Installation) -> bool:
    earlier = launcher.command_in(change.draft.get_original(change.host.slots["line"].key))
    return bool(earlier) and not launcher.calls_us(earlier)


def _installations(
    environment: Environment, surfaces: list[Surface], chain: bool | None, host: Host
) -> list[Installation]:
    """Unless the host's variable names one profile, the others that we are in are brought up to date too."""
    others = [] if host.profile_folder(environment) else profiles.other_profiles(environment, host)
    own = Installation(environment, host, [surface for surface in surfaces if surface in host.slots], chain)
    return [own, *(Installation(other, host, [], None) for other in others)]


def _install(change: Installation, names_file: bool) -> None:
    output, backup = change.apply()
    where = f" ({change.draft.path})" if names_file else ""
    say((f"Installed in {change.host.title}{where}. ", "bold green"), "On a sample payload, the command printed:")
    show_rows((output if sys.stdout.isatty() else without_codes(output)).split("\n"), "  ")
    if backup:
        say((f"  Backup: {backup}", "dim"))
    if change.cleanup_warning:
        say(("note: ", "yellow"), change.cleanup_warning)
