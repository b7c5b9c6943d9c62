"""install, uninstall, doctor"""

import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import confirmed, say, show_rows
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher, launcher_files, places
from statusline_theme.install.changes import Change, Installation, Removal
from statusline_theme.install.doctor import examine
from statusline_theme.install.summary import changed_lines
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
    chosen = _named(host) or [found for found in hosts.every() if places.is_on_this_machine(found)]
    if not chosen:
        raise UserError(f"no host was found on this machine; name one with --host: {', '.join(hosts.names())}")
    surfaces = ["subagents"] * subagents + ["title"] * title
    for surface in surfaces:
        if not any(surface in found.slots for found in chosen):
            able = ", ".join(found.name for found in hosts.every() if surface in found.slots)
            raise UserError(f"--{surface} works only with {able}")
    changes, failed = _plan(
        chosen, lambda found: [Installation(found, [s for s in surfaces if s in found.slots], chain)]
    )
    if changes and _agreed(changes, yes, dry_run):
        warm_caches()
        done = [_attempt(change.host, partial(_install, change)) for change in changes]
        failed |= not all(done)
        if any(done):
            say(
                "Restart any that are running. `statusline-theme pick` changes the theme; "
                "`doctor` explains a blank line."
            )
    raise typer.Exit(failed)


def _install(change: Installation) -> None:
    output, backup = change.apply()
    say((f"Installed in {change.host.title}. ", "bold green"), "On a sample payload, the command printed:")
    show_rows((output if sys.stdout.isatty() else without_codes(output)).split("\n"), "  ")
    if backup:
        say((f"  Backup: {backup}", "dim"))
    if change.afterword:
        say(("note: ", "yellow"), change.afterword)


def uninstall(host: options.HostNames = None, yes: options.Yes = False, dry_run: DryRun = False) -> None:
    """Take the status line out again, and put back what was there."""
    chosen, state = _named(host) or hosts.every(), Path(folders.state())
    planned, failed = _plan(chosen, lambda found: [Removal(found, p) for p in places.profiles_to_uninstall(found)])
    if not planned and not failed:
        say("statusline-theme is not installed there, so no settings were changed.")
    for found in chosen if not failed else ():
        _name_other_profiles(found)
    if planned and _agreed(planned, yes, dry_run):
        for change in planned:
            failed |= not _attempt(change.host, partial(_uninstall, change))
    # With nothing planned, an earlier run may have been unable to finish.
    if not dry_run and (planned or places.matching(state, *launcher_files.PATTERNS)):
        try:
            for folder in {state, *(change.record.folder.parents[1] for change in planned)}:
                places.remove_leftovers(folder)
        except OSError as error:
            raise UserError(f"{error}. Close the host, then run `uninstall` again to remove what is left") from None
    raise typer.Exit(failed)


def _uninstall(change: Removal) -> None:
    change.apply()
    say((f"Removed from {change.host.title}.", "bold green"), (f" {change.draft.path}", "dim"))


def _name_other_profiles(host: Host) -> None:
    covered = places.profiles_to_uninstall(host)
    for path in places.installed_profiles(host):
        if path not in covered and places.names_us(path):
            setting = f"{host.folder_variable}={shlex.quote(str(path.parent))}"
            way = f" To remove it there, run `uninstall` with {setting}" * bool(host.folder_variable)
            say(("note: ", "yellow"), f"{host.title} stays installed in {path}.{way}")


def _named(names: list[str] | None) -> list[Host]:
    return [hosts.named(name) for name in dict.fromkeys(names or [])]


def _attempt(host: Host, step: Callable[[], object]) -> bool:
    """One host's failure does not stop the others."""
    try:
        step()
    except (OSError, UserError) as error:
        say(("error: ", "bold red"), f"{host.title}: {error}", error=True)
        return False
    return True


def _plan(chosen: list[Host], plan: Callable[[Host], list[Planned]]) -> tuple[list[Planned], bool]:
    changes: list[Planned] = []

    def add(host: Host) -> None:
        for change in plan(host):
            # Settings that have moved share their record with the place where they were.
            if change.needed and all(change.record.folder != other.record.folder for other in changes):
                changes.append(change)
                _show(change)

    planned = [_attempt(host, partial(add, host)) for host in chosen]
    return changes, not all(planned)


def _show(change: Change) -> None:
    diff = changed_lines(change.host, change.draft)
    say((change.host.title, "bold"), "" if diff else f": no change is needed in {change.draft.path}")
    for line in diff:
        say((line, "dim" if line.startswith(("---", "@@")) else "green" if line[0] == "+" else "red"))
    for note in change.notes:
        say(("note: ", "yellow"), note)
    say()


def _agreed(changes: Sequence[Change], yes: bool, dry_run: bool) -> bool:
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return False
    if not confirmed("Go ahead?", yes or not any(change.draft.text != change.draft.original for change in changes)):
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
