"""Clears our state and caches away once we are installed nowhere."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.install import launcher, launcher_files
from statusline_theme.install.settings_files import holds_our_command, installed_files, piped_command
from statusline_theme.sources.sessions.ledger.file import Ledger, LedgerError, ledger_path
from statusline_theme.sources.sessions.ledger.upkeep import days_in
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Store
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.files import delete

# These are the files that renders write. The last `*` covers the unfinished ones of a render that was killed.
_RENDER_PATTERNS = ("last/*.json*", "last-quota.json*", "history.json*")
_SUBFOLDERS = ("sessions", "live", "last", "installs", "cache")


def remove_leftovers(environment: Environment, state: Path, caches: bool = True) -> None:
    """Empty a state folder, unless a host still runs its launcher. The config, themes and ledger are the user's."""
    if _is_in_use(environment, state):
        return
    # The launcher goes first: on Windows that waits for a render, which may still write the others.
    for pattern in (*launcher_files.PATTERNS, *_RENDER_PATTERNS):
        for path in _matching_paths(state, [pattern]):
            delete(path)
    if state == Path(environment.state.folder) and not _has_spending(environment):
        delete(Path(ledger_path(environment)))
    record_folders = list(state.glob("installs/*"))
    remove_abandoned(*map(str, record_folders))
    folders = [Path(environment.cache.folder)] if caches else []
    folders += record_folders
    folders += [state / name for name in _SUBFOLDERS]
    for folder in [*folders, state]:
        Store(str(folder)).clear()
        with suppress(OSError):  # A folder that holds anything else stays.
            folder.rmdir()


def kept_ledger(environment: Environment) -> Path | None:
    """Return the path of the cost ledger, if there is one."""
    path = Path(ledger_path(environment))
    return path if path.exists() else None


def launcher_paths(state: Path) -> list[Path]:
    """Return the launcher's files and links that exist in a state folder."""
    return _matching_paths(state, launcher_files.PATTERNS)


def _matching_paths(folder: Path, patterns: Iterable[str]) -> list[Path]:
    """Return the paths below a folder that match. Unlike a plain `glob`, this finds a link that leads nowhere."""
    paths = []
    for pattern in patterns:
        siblings = (folder / pattern).parent.glob("*")
        paths += [path for path in siblings if path.match(pattern)]
    return paths


def _is_in_use(environment: Environment, state: Path) -> bool:
    """Whether a state folder has the record of an installation, or any host may run its launcher."""
    if any(state.glob("installs/*/record.json")):
        return True
    for host in hosts.every():
        for path in installed_files(environment, host):
            if holds_our_command(host, path) and _may_run_launcher(environment, host, path, state):
                return True
    return False


def _may_run_launcher(environment: Environment, host: Host, settings: Path, state: Path) -> bool:
    """Whether a settings file runs the launcher in this state folder, or it cannot be told that it does not."""
    try:
        draft = Draft(settings)
        if isinstance(host, PipedHost):
            words = piped_command(host, settings, Payload(draft.get(()))) or []
            return str(state / launcher_files.SCRIPT_NAME) in words
        commands = [launcher.command_in(draft.get(slot.key)) for slot in host.slots.values()]
    except (OSError, UserError):
        return True
    for command in filter(launcher.is_installed_command, commands):
        folder = launcher.state_folder_of(command, environment.home)
        if folder is None or folder.resolve() == state.resolve():
            return True
    return False


def _has_spending(environment: Environment) -> bool:
    """Whether the ledger records any cost. One that cannot be read is taken to."""
    try:
        return bool(days_in(Ledger(environment)))
    except LedgerError:
        return True
