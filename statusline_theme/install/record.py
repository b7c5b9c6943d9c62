"""What `install` changed in one settings file, so that `uninstall` can undo just that. See docs/install.md."""

import hashlib
import json
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from statusline_theme.editing.files import read_text
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.launcher import state_folder_of
from statusline_theme.system import files, folders

FORMAT_VERSION = 1


def digest(text: str | None) -> str:
    return hashlib.sha256((text or "").encode(errors="surrogateescape")).hexdigest()


def write_private(path: Path, text: str) -> None:
    if not files.write_private(str(path), text.encode()):
        raise UserError(f"cannot write {path}")


def _in_state_folder(name: str) -> Path:
    return Path(folders.state(), "installs", name)


@dataclass
class Record:
    host: str
    settings_file: str
    # By surface: the entry that was there before (None for none), and the keys that we set in it.
    previous: dict[str, Any] = field(default_factory=dict)
    written: dict[str, dict[str, Any]] = field(default_factory=dict)
    first_backup: str | None = None
    # Of the file as we left it, while that backup plus our changes is all that it holds.
    unchanged_digest: str | None = None
    # What did not exist before: the file, its folders from the innermost, and tables above our key.
    made_file: bool = False
    made_folders: list[str] = field(default_factory=list)
    made_tables: list[list[str]] = field(default_factory=list)
    version: int = FORMAT_VERSION

    def __post_init__(self) -> None:
        # One host can have several settings folders.
        self.folder = _in_state_folder(f"{self.host}-{digest(self.settings_file)[:8]}")

    @classmethod
    def of(cls, host: Host, command: str | None = None) -> "Record":
        """The saved record, or an empty one. `command` is the one in the host's settings now."""
        path = Path(host.settings_file()).absolute()
        states = filter(None, [state_folder_of(command), Path(folders.state())])
        for saved in [saved for state in states for saved in state.glob(f"installs/{host.name}-*/record.json")]:
            record = cls._load(saved)
            if record and record._is_about(path, command):
                record.folder, record.settings_file = saved.parent, str(path)
                return record
        return cls(host.name, str(path))

    def _is_about(self, path: Path, command: str | None) -> bool:
        """The file may be reached through a link today, or have been moved."""
        then = Path(self.settings_file)
        moved = not then.exists() and command and command == self.written.get("line", {}).get("command")
        return bool(moved) or then.resolve() == path.resolve()

    @classmethod
    def _load(cls, path: Path) -> "Record | None":
        try:
            saved = json.loads(read_text(path) or "")
            if saved["version"] > FORMAT_VERSION:
                raise UserError(f"{path} needs a newer statusline-theme")
            return cls(**saved)
        except (KeyError, TypeError, ValueError):
            return None  # the backups beside it still tell what was there

    @property
    def chain_file(self) -> Path:
        return self.folder / "chain.txt"

    @property
    def chain_file_once_moved(self) -> Path:
        return _in_state_folder(self.folder.name) / self.chain_file.name

    def move_to_state_folder(self) -> None:
        """It has to be beside the launcher script, to be found from there."""
        here = _in_state_folder(self.folder.name)
        if self.folder.exists() and not here.exists():
            files.make_folders(str(here.parent))
            shutil.move(self.folder, here)
        self.folder = here

    def backups(self) -> list[Path]:
        return sorted(self.folder.glob("backup-*"))

    def back_up(self, text: str) -> Path:
        backups = self.backups()
        if backups and read_text(backups[-1]) == text:
            return backups[-1]
        path = self.folder / f"backup-{len(backups) + 1:03}{Path(self.settings_file).suffix}"
        write_private(path, text)
        return path

    def save(self, chained_command: str | None) -> None:
        write_private(self.folder / "record.json", json.dumps(asdict(self), indent=2, default=str) + "\n")
        if chained_command:
            write_private(self.chain_file, chained_command)
        else:
            self.chain_file.unlink(missing_ok=True)

    def delete(self, keep_backups: bool) -> None:
        if keep_backups:
            for name in ("record.json", "chain.txt"):
                (self.folder / name).unlink(missing_ok=True)
        else:
            shutil.rmtree(self.folder, ignore_errors=True)
