"""What `install` changed in one settings file, so that `uninstall` can undo just that. See docs/install.md."""

import hashlib
import json
from contextlib import suppress
from dataclasses import InitVar, asdict, dataclass, field
from pathlib import Path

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
    return hashlib.sha256((text or "").encode(errors="surrogateescape")).hexdigest()


def _folder_named(environment: Environment, name: str) -> Path:
    return Path(environment.state.folder, "installs", name)


def _usual_folder(environment: Environment, host: str, settings_file: str) -> Path:
    """One host can have several settings folders. The name is the same in every home, as the command holds it."""
    path, home = Path(settings_file), environment.home
    name = f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else settings_file
    return _folder_named(environment, f"{host}-{digest(name)[:8]}")


@dataclass
class Record:
    """Its fields are the keys of record.json."""

    environment: InitVar[Environment]
    host: str
    settings_file: str
    # By surface: the entry that was there before (None for none), and the keys that we set in it.
    previous: dict[Surface, Value] = field(default_factory=dict)
    written: dict[Surface, dict[str, Value]] = field(default_factory=dict)
    first_backup: str | None = None
    # Of the file as we left it, while that backup plus our changes is all that it holds.
    unchanged_digest: str | None = None
    # What did not exist before: the file, its folders from the innermost, and tables above our key.
    made_file: bool = False
    made_folders: list[str] = field(default_factory=list)
    made_tables: list[list[str]] = field(default_factory=list)
    version: int = FORMAT_VERSION

    def __post_init__(self, environment: Environment) -> None:
        # Version 0.1.0 names the folder after the whole path.
        by_whole_path = _folder_named(environment, f"{self.host}-{digest(self.settings_file)[:8]}")
        self.folder = (
            by_whole_path if by_whole_path.exists() else _usual_folder(environment, self.host, self.settings_file)
        )
        # Whether another home wrote it, and shares the settings file with this one.
        self.is_borrowed = False

    @classmethod
    def of(cls, environment: Environment, host: Host, path: Path, command: str | None) -> "Record":
        """The saved record for a settings file, or an empty one. `command` is the one in that file now."""
        for state in filter(None, [state_folder_of(command, environment.home), Path(environment.state.folder)]):
            for record in cls.every(environment, host, state):
                if record._is_about(path, command):
                    recorded, ours = Path(record.settings_file), Path(environment.state.folder)
                    at_home = recorded == path or any(
                        place.is_relative_to(environment.home) for place in (recorded, state)
                    )
                    record.is_borrowed = not at_home and recorded.exists() and state.resolve() != ours.resolve()
                    record.settings_file = str(path)
                    return record
        return cls(environment, host.name, str(path))

    @classmethod
    def every(cls, environment: Environment, host: Host, state: Path) -> "list[Record]":
        paths = sorted(state.glob(f"installs/{host.name}-*/record.json"))
        return [record for path in paths if (record := cls._load(environment, path))]

    def _is_about(self, path: Path, command: str | None) -> bool:
        """The file may be reached through a link today, or have been moved."""
        recorded = Path(self.settings_file)
        moved = not recorded.exists() and command and command == self.written.get("line", {}).get("command")
        return bool(moved) or recorded.resolve() == path.resolve()

    @classmethod
    def _load(cls, environment: Environment, path: Path) -> "Record | None":
        try:
            saved = json.loads(read_text(path) or "")
            if saved["version"] > FORMAT_VERSION:
                raise UserError(f"{path} needs a newer statusline-theme")
            record = cls(environment, **saved)
            record.folder = path.parent
            return record
        except (KeyError, TypeError, ValueError):
            return None  # the backups beside it still tell what was there

    def has_own_name(self, environment: Environment) -> bool:
        """Whether its folder is named as this home would name it. One that was copied from another home is not."""
        return self.folder == _usual_folder(environment, self.host, self.settings_file)

    def next_folder(self, environment: Environment, command: str | None) -> Path:
        """Where `install` saves it: in this state folder, under the name that `command` uses if that is free."""
        chain = chain_file_of(command, environment.home)
        named = (
            [_folder_named(environment, chain.parent.name)] if chain and chain.parent.parent.name == "installs" else []
        )
        for folder in (*named, _usual_folder(environment, self.host, self.settings_file)):
            if not folder.exists() or folder.resolve() == self.folder.resolve():
                return folder
        return _folder_named(environment, self.folder.name)

    def copy_to(self, folder: Path) -> None:
        if folder.resolve() != self.folder.resolve():
            for backup in self.backups():
                write_private(folder / backup.name, backup.read_bytes())
        self.folder = folder

    def backups(self) -> list[Path]:
        return sorted(filter(_is_backup, self.folder.glob("*")))

    def back_up(self, text: str) -> Path:
        backups = self.backups()
        if backups and read_text(backups[-1]) == text:
            return backups[-1]
        path = self.folder / f"backup-{len(backups) + 1:03}{Path(self.settings_file).suffix}"
        write_private(path, text.encode())
        return path

    def save(self, earlier_command: str | None) -> None:
        write_private(self.folder / "record.json", f"{json.dumps(asdict(self), indent=2, default=str)}\n".encode())
        if earlier_command:
            write_private(self.folder / CHAIN_NAME, earlier_command.encode())
        else:
            delete(self.folder / CHAIN_NAME)


def _is_backup(path: Path) -> bool:
    """One that a killed command left half written is none."""
    return path.name.startswith("backup-") and path.suffix != files.DRAFT


def delete_record(folder: Path, keep_backups: bool = False) -> None:
    for path in list(folder.glob("*")):
        if not (keep_backups and _is_backup(path)):
            delete(path)
    with suppress(OSError):
        folder.rmdir()
