"""install, uninstall, doctor"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import confirmed, say, show_rows
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher
from statusline_theme.install.changes import (
    Change,
    Installation,
    Removal,
    is_on_this_machine,
    may_hold_us,
    remove_leftovers,
)
from statusline_theme.install.doctor import examine
from statusline_theme.pipeline.compiling import warm_caches
from statusline_theme.render.ansi import without_codes
from statusline_theme.system import folders

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")]
Planned = TypeVar("Planned", bound=Change)

_MARKS = {"ok": ("  ok       ", "green"), "note": ("  note     ", "yellow"), "problem": ("  problem  ", "bold red")}


def install(
    host: options.HostNames = None,
    yes: options.Yes = False,
    dry_run: DryRun = False,
    chain: Annotated[bool | None, typer.Option(help="Keep your present status line, under ours.")] = None,
    subagents: Annotated[bool, typer.Option("--subagents", help="Also theme Claude Code's subagent rows.")] = False,
    title: Annotated[bool, typer.Option("--title", help="Also theme Antigravity's window title.")] = False,
) -> None:
    """Put the status line into the CLIs on this machine."""
    if launcher.is_throwaway(Path(sys.prefix)):
        raise UserError(
            "this copy runs from a throwaway environment, and would vanish from under the host. "
            f"Install it for good, then try again: {launcher.INSTALL_FOR_GOOD}"
        )
    chosen = _named(host) or [found for found in hosts.every() if is_on_this_machine(found)]
    if not chosen:
        raise UserError(f"no host was found on this machine; name one with --host: {', '.join(hosts.names())}")
    surfaces = ["subagents"] * subagents + ["title"] * title
    for surface in surfaces:
        if not any(surface in found.slots for found in chosen):
            able = ", ".join(found.name for found in hosts.every() if surface in found.slots)
            raise UserError(f"--{surface} works only with {able}")
    changes, failed = _plan(chosen, lambda found: Installation(found, [s for s in surfaces if s in found.slots], chain))
    if changes and _agreed(changes, yes, dry_run):
        warm_caches()
        for change in changes:
            output, backup = change.apply()
            say((f"Installed in {change.host.title}. ", "bold green"), "On a sample payload, the command printed:")
            show_rows((output if sys.stdout.isatty() else without_codes(output)).split("\n"), "  ")
            if backup:
                say((f"  Backup: {backup}", "dim"))
        say("Restart any that are running. `statusline-theme pick` changes the theme; `doctor` explains a blank line.")
    raise typer.Exit(failed)


def uninstall(host: options.HostNames = None, yes: options.Yes = False, dry_run: DryRun = False) -> None:
    """Take the status line out again, and put back what was there."""
    planned, failed = _plan([found for found in _named(host) or hosts.every() if may_hold_us(found)], Removal)
    if not planned and not failed:
        say("statusline-theme is not installed there, so nothing was changed.")
    if planned and _agreed(planned, yes, dry_run):
        for change in planned:
            change.apply()
            say((f"Removed from {change.host.title}.", "bold green"))
        for state in {Path(folders.state()), *(change.record.folder.parents[1] for change in planned)}:
            remove_leftovers(state)
    raise typer.Exit(failed)


def _named(names: list[str] | None) -> list[Host]:
    return [hosts.named(name) for name in dict.fromkeys(names or [])]


def _plan(chosen: list[Host], plan: Callable[[Host], Planned]) -> tuple[list[Planned], bool]:
    """One host's broken settings do not stop the others."""
    changes, failed = [], False
    for host in chosen:
        try:
            change = plan(host)
        except (OSError, UserError) as error:
            failed = True
            say(("error: ", "bold red"), f"{error}. Nothing was changed for {host.title}.", error=True)
            continue
        if change.needed:
            changes.append(change)
            _show(change)
    return changes, failed


def _show(change: Change) -> None:
    diff = change.draft.diff()
    say((change.host.title, "bold"), "" if diff else f": no change is needed in {change.draft.path}")
    for line in diff:
        say((line, "dim" if line.startswith(("---", "+++", "@@")) else "green" if line[0] == "+" else "red"))
    for note in change.notes:
        say(("note: ", "yellow"), note)
    say()


def _agreed(changes: Sequence[Change], yes: bool, dry_run: bool) -> bool:
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return False
    if not confirmed("Go ahead?", yes or not any(change.draft.diff() for change in changes)):
        raise UserError("nothing was changed")
    return True


def doctor(host: options.HostNames = None) -> None:
    """Find out why the line is blank, slow or wrong. Exits 1 on a problem."""
    problems = 0
    for title, findings in examine(_named(host) or hosts.every()):
        say((title, "bold"))
        for finding in findings:
            problems += finding.level == "problem"
            say(_MARKS[finding.level], finding.text)
            if finding.fix:
                say((f"           {'fix: ' * (finding.level == 'problem')}{finding.fix}", "dim"))
    say(f"{problems} problem{'s' * (problems > 1)} found." if problems else "Everything looks right.")
    raise typer.Exit(bool(problems))
