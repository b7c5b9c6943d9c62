"""Records what `install` changed in a settings file, so that `uninstall` can undo just that. See docs/formats.md."""

import hashlib
import json
from contextlib import suppress
from dataclasses import InitVar, asdict, dataclass, field
from pathlib import Path

from statusline_theme import earlier_versions
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.install.launcher import chain_file_of, state_folder_of
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import delete, read_text, write_private
from statusline_theme.values import Value

FORMAT_VERSION = 1
CHAIN_NAME = "chain.txt"


def digest(text: str | None) -> str:
    """Return the SHA-256 of a text in hexadecimal. None counts as empty."""
    return hashlib.sha256((text or "").encode(errors="surrogateescape")).hexdigest()


def _folder_named(environment: Environment, name: str) -> Path:
    """Return the path of the install record's folder that has this name."""
    return Path(environment.state.folder, "installs", name)


def _usual_folder(environment: Environment, host: str, settings_file: str) -> Path:
    """Return the folder for the record of a settings file, of which one host can have several.

    Its name is the same in every home, since the installed command holds it.
    """
    path = Path(settings_file)
    home = environment.home
    name = f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else settings_file
    return _folder_named(environment, f"{host}-{digest(name)[:8]}")


@dataclass
class Record:
    """What `install` did to one settings file. The fields are the keys of record.json, which `folder` holds."""

    environment: InitVar[Environment]
    host: str
    settings_file: str
    # For each surface, these hold the entry that was there before (None for none), and the keys that we set in it.
    previous: dict[Surface, Value] = field(default_factory=dict)
    written: dict[Surface, dict[str, Value]] = field(default_factory=dict)
    # This is the name of the backup that the first `install` made.
    first_backup: str | None = None
    # This is the digest of the file as we left it, for as long as it holds only that backup plus our changes.
    unchanged_digest: str | None = None
    # These did not exist before: the file, its folders from the innermost, and tables above our key.
    made_file: bool = False
    made_folders: list[str] = field(default_factory=list)
    made_tables: list[list[str]] = field(default_factory=list)
    version: int = FORMAT_VERSION

    def __post_init__(self, environment: Environment) -> None:
        earlier_name = earlier_versions.earlier_install_folder(self.host, digest(self.settings_file))
        earlier = _folder_named(environment, earlier_name)
        self.folder = earlier if earlier.exists() else _usual_folder(environment, self.host, self.settings_file)
        # A record is borrowed if another home wrote it, and shares the settings file with this one.
        self.is_borrowed = False

    @classmethod
    def find(cls, environment: Environment, host: Host, path: Path, command: str | None) -> "Record":
        """Return the saved record of a settings file, or an empty one. `command` is the one in that file now."""
        commands_state = state_folder_of(command, environment.home)
        for state in filter(None, [commands_state, Path(environment.state.folder)]):
            for record in cls.load_all(environment, host, state):
                if record._is_about(path, command):
                    record.is_borrowed = record._is_from_another_home(environment, path, state)
                    record.settings_file = str(path)
                    return record
        return cls(environment, host.name, str(path))

    @classmethod
    def load_all(cls, environment: Environment, host: Host, state: Path) -> "list[Record]":
        """Return each readable record that a state folder has for a host."""
        paths = sorted(state.glob(f"installs/{host.name}-*/record.json"))
        records = [cls._load(environment, path) for path in paths]
        return [record for record in records if record]

    @classmethod
    def _load(cls, environment: Environment, path: Path) -> "Record | None":
        """Return the record in a file, or None if it is damaged. Raises UserError if its format is too new."""
        try:
            saved = json.loads(read_text(path) or "")
            if saved["version"] > FORMAT_VERSION:
                raise UserError(f"{path} needs a newer statusline-theme")
            record = cls(environment, **saved)
        except (KeyError, TypeError, ValueError):
            return None  # The backups beside it still tell what was there.
        record.folder = path.parent
        return record

    def _is_about(self, path: Path, command: str | None) -> bool:
        """Whether this is the record of a settings file, which may have been moved or be reached through a link."""
        recorded = Path(self.settings_file)
        has_moved = not recorded.exists() and command and command == self.written.get("line", {}).get("command")
        return bool(has_moved) or recorded.resolve() == path.resolve()

    def _is_from_another_home(self, environment: Environment, path: Path, state: Path) -> bool:
        """Whether this record, found in `state`, belongs to another home that shares the settings file at `path`."""
        recorded = Path(self.settings_file)
        if recorded == path or recorded.is_relative_to(environment.home) or state.is_relative_to(environment.home):
            return False
        return recorded.exists() and state.resolve() != Path(environment.state.folder).resolve()

    def is_named_by_this_home(self, environment: Environment) -> bool:
        """Whether the record's folder has the name that this home would give it, unlike a copy from another home."""
        return self.folder == _usual_folder(environment, self.host, self.settings_file)

    def next_folder(self, environment: Environment, command: str | None) -> Path:
        """Return where `install` is to save the record: in this state folder, by the name in `command` if it's free."""
        candidates = []
        chain_file = chain_file_of(command, environment.home)
        if chain_file and chain_file.parent.parent.name == "installs":
            candidates.append(_folder_named(environment, chain_file.parent.name))
        candidates.append(_usual_folder(environment, self.host, self.settings_file))
        for folder in candidates:
            if not folder.exists() or folder.resolve() == self.folder.resolve():
                return folder
        return _folder_named(environment, self.folder.name)

    def move_to(self, folder: Path) -> None:
        """Make this the record's folder, and copy the backups there. The old folder is left as it is."""
        if folder.resolve() != self.folder.resolve():
            for backup in self.backups():
                write_private(folder / backup.name, backup.read_bytes())
        self.folder = folder

    def backups(self) -> list[Path]:
        """Return the backups of the settings file, oldest first."""
        return sorted(filter(_is_backup, self.folder.glob("*")))

    def back_up(self, text: str) -> Path:
        """Save the settings' text as a new backup, unless the newest one holds it already. Return that backup."""
        backups = self.backups()
        if backups and read_text(backups[-1]) == text:
            return backups[-1]
        path = self.folder / f"backup-{len(backups) + 1:03}{Path(self.settings_file).suffix}"
        write_private(path, text.encode())
        return path

    def save(self, earlier_command: str | None) -> None:
        """Write record.json, and beside it the replaced command, from where a chained line is run."""
        text = json.dumps(asdict(self), indent=2, default=str)
        write_private(self.folder / "record.json", f"{text}\n".encode())
        if earlier_command:
            write_private(self.folder / CHAIN_NAME, earlier_command.encode())
        else:
            delete(self.folder / CHAIN_NAME)


def _is_backup(path: Path) -> bool:
    """Whether a file is a backup, and not one that a killed command left half written."""
    return path.name.startswith("backup-") and path.suffix != files.DRAFT


def delete_record(folder: Path, keep_backups: bool = False) -> None:
    """Delete a record's files, and its folder if nothing is kept in it."""
    for path in list(folder.glob("*")):
        if not (keep_backups and _is_backup(path)):
            delete(path)
    with suppress(OSError):
        folder.rmdir()
