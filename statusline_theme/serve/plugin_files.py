"""The files of a host's plugin, which `install` copies into the host's folder and a resident keeps up to date."""

import json
from contextlib import suppress
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.system import files, package
from statusline_theme.system.environment import Environment

# This is the one file that `install` makes for each machine. It also shows that the folder is ours.
COMMAND_FILE = "command.js"
_BEFORE_COMMAND = (
    "// Written by `statusline-theme install`. Changes to this folder's files do not last.\nexport const command = "
)


def folder_beside(host: Host, settings_file: Path) -> Path | None:
    """Return where the host's plugin goes for this settings file, or None if the host has no plugin."""
    return settings_file.absolute().parent / host.plugin.folder if host.plugin else None


def installed_command(host: Host, settings_file: Path) -> list[str] | None:
    """Return the command that the host's installed plugin runs, or None if the plugin is not there."""
    folder = folder_beside(host, settings_file)
    if not folder:
        return None
    try:
        text = (folder / COMMAND_FILE).read_text("utf-8")
        words: list[str] = json.loads(text.partition("=")[2].strip().removesuffix(";"))
    except (OSError, ValueError):
        return None
    return words


def contents(host: Host, command: list[str]) -> dict[Path, bytes]:
    """Return all the files of a host's plugin, by their paths within its folder."""
    found: dict[Path, bytes] = {}
    for source in host.plugin.sources if host.plugin else ():
        root = Path(package.bundled("host_plugins"), source)
        found |= {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}
    return found | {Path(COMMAND_FILE): f"{_BEFORE_COMMAND}{json.dumps(command)};\n".encode()}


def outdated(host: Host, folder: Path, command: list[str]) -> dict[Path, bytes]:
    """Return the right content of each file of the plugin that is missing or different, by its whole path."""
    wanted = {folder / path: content for path, content in contents(host, command).items()}
    return {path: content for path, content in wanted.items() if files.read(str(path), 1 << 20, follow=True) != content}


def bring_up_to_date(environment: Environment, host: Host) -> None:
    """Replace an installed plugin's files with this version's. The host uses them from its next start."""
    settings_file = Path(host.settings_file(environment))
    folder = folder_beside(host, settings_file)
    command = installed_command(host, settings_file)
    if folder and command:
        with suppress(OSError):  # `doctor` tells of files that are out of date.
            for path, content in outdated(host, folder, command).items():
                files.write_private(str(path), content)
