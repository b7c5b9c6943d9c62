"""What `install` and `uninstall` share: plan each host's change, show it, and ask."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, TypeVar

import typer

from statusline_theme import hosts
from statusline_theme.cli.console import confirmed, say
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.change import Change
from statusline_theme.install.summary import changed_lines

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")]
Planned = TypeVar("Planned", bound=Change)


def named_hosts(names: list[str] | None) -> list[Host]:
    return [hosts.named(name) for name in dict.fromkeys(names or [])]


def attempt(host: Host, step: Callable[[], object]) -> bool:
    """One host's failure does not stop the others."""
    try:
        step()
    except (OSError, UserError) as error:
        say(("error: ", "bold red"), f"{host.title}: {error}", error=True)
        return False
    return True


def plan_changes(chosen: list[Host], plan: Callable[[Host], list[Planned]]) -> tuple[list[Planned], bool]:
    changes: list[Planned] = []

    def add(host: Host) -> None:
        for change in plan(host):
            # Settings that have moved share their record with the place where they were.
            if change.needed and all(change.record.folder != other.record.folder for other in changes):
                changes.append(change)
                _show(change)

    planned = [attempt(host, partial(add, host)) for host in chosen]
    return changes, not all(planned)


def _show(change: Change) -> None:
    diff = changed_lines(change.host, change.draft)
    say((change.host.title, "bold"), "" if diff else f": no change is needed in {change.draft.path}")
    for line in diff:
        say((line, "dim" if line.startswith(("---", "@@")) else "green" if line[0] == "+" else "red"))
    for note in change.notes:
        say(("note: ", "yellow"), note)
    say()


def agreed(changes: Sequence[Change], yes: bool, dry_run: bool, other_files: bool = False) -> bool:
    """It asks only if a settings file will change, or `other_files` will."""
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return False
    alters = other_files or any(change.draft.text != change.draft.original for change in changes)
    if not confirmed("Go ahead?", yes or not alters):
        raise UserError("nothing was changed")
    return True
