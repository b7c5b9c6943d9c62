"""Where we are installed, and clearing up once that is nowhere."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from statusline_theme import hosts
from statusline_theme.editing.draft import Draft
from statusline_theme.editing.files import delete
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher, launcher_files
from statusline_theme.install.record import Record
from statusline_theme.system import files, folders, getenv, store

# A render that is killed leaves a file whose name goes on after these.
_PAYLOADS = ("last/*.json*", "last-quota.json*")


def is_on_this_machine(host: Host) -> bool:
    settings = Path(host.settings_file())
    has_folder = settings.exists() or (host.folder_is_proof and settings.parent.is_dir())
    return has_folder or any(map(shutil.which, host.programs))


def command_in(entry: Any) -> str | None:
    command = entry.get("command") if isinstance(entry, dict) else None
    return command if isinstance(command, str) else None


def names_us(settings: Path) -> bool:
    """Without parsing the file: a broken one that we were never in is not our concern."""
    return launcher.is_named_in((files.read(str(settings), 1 << 24, follow=True) or b"").decode(errors="replace"))


def installed_profiles(host: Host) -> list[Path]:
    """The host's settings files that may hold us, first the one that it uses in this environment."""
    recorded = [Path(record.settings_file) for record in Record.every(host, Path(folders.state()))]
    held = {path.resolve() for path in recorded}
    found: dict[Path, Path] = {}
    for path in (Path(host.settings_file()).absolute(), Path(host.usual_settings_file()), *recorded):
        if path.resolve() in held or names_us(path):
            found.setdefault(path.resolve(), path)
    return list(found.values())


def profiles_to_uninstall(host: Host) -> list[Path]:
    """The one that the host's variable names, or else all in this home: a copied record may tell of another's."""
    current = Path(host.settings_file()).absolute()
    chosen = host.folder_variable and getenv(host.folder_variable)
    found = installed_profiles(host)
    return [path for path in found if path == current or (not chosen and path.is_relative_to(folders.home()))]


def _is_in_use(state: Path) -> bool:
    if any(state.glob("installs/*/record.json")):
        return True
    for host in hosts.every():
        for path in filter(names_us, installed_profiles(host)):
            try:
                commands = [command_in(Draft(path).get(slot.key)) for slot in host.slots.values()]
            except (OSError, UserError):
                return True
            used = [launcher.state_folder_of(command) for command in commands if launcher.is_installed_command(command)]
            if any(folder is None or folder.resolve() == state.resolve() for folder in used):
                return True
    return False


def remove_leftovers(state: Path, caches: bool = True) -> None:
    """Once no host runs its launcher, empty a state folder. The config and themes are the user's."""
    if _is_in_use(state):
        return
    # The launcher goes first: on Windows that waits for a render, which may still write the others.
    for pattern in (*launcher_files.PATTERNS, *_PAYLOADS):
        for path in matching(state, pattern):
            delete(path)
    inner = [state / name for name in ("sessions", "last", "installs", "cache", "")]
    for folder in [Path(folders.cache())] * caches + inner:
        store.clear(str(folder))
        with suppress(OSError):
            folder.rmdir()


def matching(folder: Path, *patterns: str) -> list[Path]:
    """Unlike a plain `glob`, it finds a link that leads nowhere."""
    found = [(path, pattern) for pattern in patterns for path in (folder / pattern).parent.glob("*")]
    return [path for path, pattern in found if path.match(pattern)]
