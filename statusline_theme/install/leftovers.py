"""Clears our state and caches away once we are installed nowhere."""

from contextlib import suppress
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.install import launcher, launcher_files
from statusline_theme.install.profiles import installed_profiles, names_us
from statusline_theme.sources.sessions.ledger.file import Ledger, LedgerError, path_of
from statusline_theme.sources.sessions.ledger.upkeep import days_in
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Store
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.files import delete

# The last `*` covers the unfinished files of a render that was killed.
_RECORDS = ("last/*.json*", "last-quota.json*", "history.json*")


def _is_in_use(environment: Environment, state: Path) -> bool:
    if any(state.glob("installs/*/record.json")):
        return True
    for host in hosts.every():
        for path in filter(names_us, installed_profiles(environment, host)):
            try:
                commands = [launcher.command_in(Draft(path).get(slot.key)) for slot in host.slots.values()]
            except (OSError, UserError):
                return True
            ours = filter(launcher.is_installed_command, commands)
            used = [launcher.state_folder_of(command, environment.home) for command in ours]
            if any(folder is None or folder.resolve() == state.resolve() for folder in used):
                return True
    return False


def remove_leftovers(environment: Environment, state: Path, caches: bool = True) -> None:
    """Once no host runs its launcher, empty a state folder. The config, themes and ledger are the user's."""
    if _is_in_use(environment, state):
        return
    # The launcher goes first: on Windows that waits for a render, which may still write the others.
    for pattern in (*launcher_files.PATTERNS, *_RECORDS):
        for path in matching(state, pattern):
            delete(path)
    if state == Path(environment.state.folder) and not _has_spending(environment):
        delete(Path(path_of(environment)))
    records = list(state.glob("installs/*"))
    remove_abandoned(*map(str, records))
    inner = records + [state / name for name in ("sessions", "live", "last", "installs", "cache", "")]
    for folder in [Path(environment.cache.folder)] * caches + inner:
        Store(str(folder)).clear()
        with suppress(OSError):
            folder.rmdir()


def _has_spending(environment: Environment) -> bool:
    try:
        return bool(days_in(Ledger(environment)))
    except LedgerError:
        return True


def kept_ledger(environment: Environment) -> Path | None:
    path = Path(path_of(environment))
    return path if path.exists() else None


def matching(folder: Path, *patterns: str) -> list[Path]:
    """Unlike a plain `glob`, it finds a link that leads nowhere."""
    found = [(path, pattern) for pattern in patterns for path in (folder / pattern).parent.glob("*")]
    return [path for path, pattern in found if path.match(pattern)]
