"""Plans and makes the change to the folder of our plugin, beside a host's settings."""

import shutil
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.serve import plugin_files
from statusline_theme.userfiles.files import replace_text, require_writable


class PluginChange:
    """What is to be written into the plugin's folder, or that the folder is to go. At first nothing changes."""

    def __init__(self, host: Host, settings_file: Path) -> None:
        self._host = host
        self.folder = plugin_files.folder_beside(host, settings_file)
        self._to_write: dict[Path, bytes] = {}
        self._is_to_go = False

    def is_installed(self) -> bool:
        """Whether the folder is there, and is ours."""
        return bool(self.folder and (self.folder / plugin_files.COMMAND_FILE).exists())

    def install(self, command: list[str]) -> None:
        """Plan to write the plugin, which is to run this command. Raise UserError if its place is taken."""
        if not self.folder:
            return
        if not self.is_installed() and any(self.folder.glob("*")):
            raise UserError(f"{self.folder} holds files that `install` did not write; move them, and try again")
        self._to_write = plugin_files.outdated(self._host, self.folder, command)
        for path in self._to_write:
            require_writable(path)

    def remove(self) -> None:
        """Plan to delete the plugin's folder, if it is ours."""
        self._is_to_go = self.is_installed()

    def diff(self) -> list[str]:
        """Return the lines that show the user which files would change."""
        if self._is_to_go:
            return [f"--- {self.folder}", "-    (the whole folder)"]
        if not self.folder or not self._to_write:
            return []
        return [f"--- {self.folder}", *[f"+    {path.relative_to(self.folder)}" for path in sorted(self._to_write)]]

    def apply(self) -> None:
        """Write the files, or delete the folder."""
        # The command's file goes first, since it marks even a half-written folder as ours.
        for path in sorted(self._to_write, key=lambda path: path.name != plugin_files.COMMAND_FILE):
            replace_text(path, self._to_write[path].decode())
        if self.folder and self._is_to_go:
            self._delete(self.folder)

    def _delete(self, folder: Path) -> None:
        """Delete the folder, with what a host has added, such as Claude Code's type declarations.

        A link leads to a folder of the user's, so there only our own files go, and the link.
        """
        if not folder.is_symlink():
            shutil.rmtree(folder)
            return
        for path in plugin_files.contents(self._host, []):
            (folder / path).unlink(missing_ok=True)
        folder.unlink()

    def missing_folders(self) -> list[Path]:
        """Return the folders above the plugin's own that writing it would make, from the innermost."""
        return (
            [folder for folder in self.folder.parents if not folder.exists()] if self.folder and self._to_write else []
        )
