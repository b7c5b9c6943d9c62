"""The steps that `install` and `uninstall` share: plan each host's change, show it, and ask."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from statusline_theme import hosts
from statusline_theme.cli.console import confirmed, say, show_error, show_note
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.change import Change

ChangeT = TypeVar("ChangeT", bound=Change)


def named_hosts(names: list[str] | None) -> list[Host]:
    """Return the hosts that `--host` named, each once."""
    return [hosts.named(name) for name in dict.fromkeys(names or [])]


def attempt(host: Host, step: Callable[[], object]) -> bool:
    """Run a step for one host, and return whether it succeeded. A failure is printed, so that the others can go on."""
    try:
        step()
    except (OSError, UserError) as error:
        show_error(f"{host.title}: {error}")
        return False
    return True


def plan_changes(chosen: list[Host], plan: Callable[[Host], list[ChangeT]]) -> tuple[list[ChangeT], bool]:
    """Plan and print each host's changes. Return those that are needed, and whether planning failed for any host."""
    changes: list[ChangeT] = []

    def plan_host(host: Host) -> None:
        """Plan one host's changes, and collect and print those that are needed and new."""
        for change in plan(host):
            # Settings that have moved share their record with the place where they were.
            is_duplicate = any(change.record.folder == other.record.folder for other in changes)
            if change.needed and not is_duplicate:
                changes.append(change)
                _show_change(change)

    successes = [attempt(host, partial(plan_host, host)) for host in chosen]
    return changes, not all(successes)


def _show_change(change: Change) -> None:
    """Print the host's title, the diff of its settings and the change's notes."""
    diff = change.diff()
    say((change.host.title, "bold"), "" if diff else f": no change is needed in {change.place()}")
    for line in diff:
        say((line, _diff_style(line)))
    for note in change.notes:
        show_note(note)
    say()


def _diff_style(line: str) -> str:
    """Return the style for a line of a diff: dim for a header, green if added, and else red."""
    if line.startswith(("---", "@@")):
        return "dim"
    return "green" if line.startswith("+") else "red"


def confirm_changes(changes: Sequence[Change], yes: bool, dry_run: bool, changes_skills: bool) -> bool:
    """Ask whether to go ahead, if any file would change. Return False for a dry run, and raise UserError on a no."""
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return False
    changes_files = changes_skills or any(change.changes_files() for change in changes)
    if changes_files and not confirmed("Go ahead?", yes):
        raise UserError("nothing was changed")
    return True
