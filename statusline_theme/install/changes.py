"""Plans and makes the change to one host's settings."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from statusline_theme import hosts
from statusline_theme.editing.draft import Draft
from statusline_theme.editing.files import read_text
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher
from statusline_theme.install.record import Record, digest, write_private
from statusline_theme.pipeline import records
from statusline_theme.startup.bundler import write_bundle
from statusline_theme.system import files, folders, store


def is_on_this_machine(host: Host) -> bool:
    settings = Path(host.settings_file())
    has_folder = settings.exists() or (host.folder_is_proof and settings.parent.is_dir())
    return has_folder or any(map(shutil.which, host.programs))


def may_hold_us(host: Host) -> bool:
    """Without parsing the settings: a broken file that we were never in is not our concern."""
    text = files.read(host.settings_file(), 1 << 24, follow=True) or b""
    return launcher.is_named_in(text.decode(errors="replace")) or bool(Record.of(host).written)


def command_in(entry: Any) -> str | None:
    command = entry.get("command") if isinstance(entry, dict) else None
    return command if isinstance(command, str) else None


class Change:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.draft = Draft(Path(host.settings_file()).absolute(), host.allows_comments)
        self.record = Record.of(host, self._command_of("line"))
        self.notes: list[str] = []
        self.needed = True
        self._untouched = self.record.unchanged_digest == digest(self.draft.original)
        self._unrecorded = [surface for surface in self.installed_surfaces() if surface not in self.record.previous]
        for surface in self._unrecorded:
            self._recover(surface)

    def _command_of(self, surface: str) -> str | None:
        return command_in(self.draft.get(self.host.slots[surface].key))

    def installed_surfaces(self) -> list[str]:
        return [surface for surface in self.host.slots if launcher.is_installed_command(self._command_of(surface))]

    def _recover(self, surface: str) -> None:
        """With the record lost, the newest backup that does not hold us says what was there."""
        slot = self.host.slots[surface]
        entries = [Draft(backup).get(slot.key) for backup in reversed(self.record.backups())]
        self.record.previous[surface] = next((e for e in entries if not launcher.calls_us(command_in(e))), None)
        self.record.written[surface] = {**slot.required, **slot.defaults, "command": self._command_of(surface)}


class Installation(Change):
    def __init__(self, host: Host, surfaces: list[str], chain: bool | None) -> None:
        """Surfaces that are installed stay so, and so does chaining if `chain` is None."""
        super().__init__(host)
        self._first = not self.record.written
        self._files: dict[Path, str] = {}
        self._chained: str | None = None
        self._command = ""
        installed = self.installed_surfaces()
        if chain is None:
            chain = "line" in installed and self.record.chain_file.exists()
        for surface in dict.fromkeys(["line", *installed, *surfaces]):
            if surface not in installed:
                self.record.previous[surface] = self.draft.get(host.slots[surface].key)
                self.record.written[surface] = {}
            if surface == "line":
                self._keep_previous_line(chain, replacing=surface not in installed)
            self._set(surface)

    def _keep_previous_line(self, chain: bool, replacing: bool) -> None:
        previous = command_in(self.record.previous.get("line"))
        if previous and not launcher.calls_us(previous):
            self._chained = previous if chain else None
            if replacing and not chain:
                self.notes.append("Your present status line is saved for `uninstall`. --chain would keep it on screen.")
        elif chain:
            self.notes.append("There is no earlier status line to chain.")

    def _set(self, surface: str) -> None:
        slot = self.host.slots[surface]
        chain = str(self.record.chain_file_once_moved) if self._chained and surface == "line" else None
        command, needed = launcher.command_for(self.host, surface, chain)
        self._files |= needed
        self._command = self._command or command
        for depth in range(1, len(slot.key)):
            if self.draft.get(slot.key[:depth]) is None:
                self.record.made_tables.append(list(slot.key[:depth]))
        entry = self.draft.get(slot.key)
        present = entry if isinstance(entry, dict) else {}
        wanted = {**slot.required, "command": command} | {k: v for k, v in slot.defaults.items() if k not in present}
        self.record.written.setdefault(surface, {}).update(wanted)
        if present:
            for key, value in wanted.items():
                self.draft.set((*slot.key, key), value)
        else:
            self.draft.set(slot.key, wanted)

    def apply(self) -> tuple[str, Path | None]:
        """Returns what the command printed in its trial, and the backup. The settings change only if it ran."""
        for path, text in self._files.items():
            write_private(path, text)
        write_bundle(str(launcher.script_path()))
        output, _ = launcher.try_command(self.host, self._command)
        record, original, backup = self.record, self.draft.original, None
        record.move_to_state_folder()
        if self._first:
            record.made_file = original is None
            record.made_folders = [str(folder) for folder in self.draft.path.parents if not folder.exists()]
        if original is not None and self.draft.text != original and not self._untouched:
            backup = record.back_up(original)
        if self._first:
            record.first_backup = backup.name if backup else None
        record.unchanged_digest = digest(self.draft.text) if self._untouched or self._first else None
        record.save(self._chained)
        self.draft.save()
        return output, backup


class Removal(Change):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        record, installed = self.record, self.installed_surfaces()
        self.needed = bool(installed or record.written)
        replaced = [surface for surface in record.written if surface not in installed]
        for surface in installed:
            if self._command_of(surface) != record.written[surface]["command"]:
                raise UserError(
                    f"{self.draft.path}: the command was edited after `install`, and still calls us; "
                    "remove it by hand, or run `install` first to undo the edit"
                )
        lost = any(record.previous.get(surface) is not None for surface in replaced)
        self._keep_backups = lost or bool(self._unrecorded and record.backups())
        if replaced:
            self.notes.append("The status line was changed after `install`, so it is left as it is.")
        if self._unrecorded and not record.backups():
            self.notes.append("No record of `install` was found, so an earlier status line cannot be put back.")
        if self._keep_backups:
            self.notes.append(f"Your settings from before `install` stay in {record.folder}")
        backup = read_text(record.folder / record.first_backup) if record.first_backup else None
        if self._untouched and (backup is not None or record.made_file):
            self.draft.text = backup
            return
        for surface in installed:
            self._undo(surface)
        for key in reversed(record.made_tables):
            if self.draft.get(tuple(key)) == {}:
                self.draft.set(tuple(key), None)

    def _undo(self, surface: str) -> None:
        key, previous = self.host.slots[surface].key, self.record.previous.get(surface)
        if not previous or not isinstance(previous, dict):
            self.draft.set(key, previous)
            return
        for name, value in self.record.written[surface].items():
            if name == "command" or self.draft.get((*key, name)) == value:
                self.draft.set((*key, name), previous.get(name))

    def apply(self) -> None:
        self.draft.save()
        self.record.delete(self._keep_backups)
        files.remove(records.last_payload_file(self.host.name))
        for folder in self.record.made_folders:
            with suppress(OSError):
                Path(folder).rmdir()


def remove_leftovers(state: Path) -> None:
    """Once no host calls us, delete the launcher, the state and the caches. The config and themes are the user's."""
    if any(state.glob("installs/*/record.json")) or any(map(may_hold_us, hosts.every())):
        return
    ours = ("last/*.json", "last-quota.json", "statusline-theme.py*", "statusline-theme-*.cmd")
    for path in [path for pattern in ours for path in state.glob(pattern)]:
        path.unlink()
    for folder in (Path(folders.cache()), *(state / name for name in ("sessions", "last", "installs", "cache", ""))):
        store.clear(str(folder))
        with suppress(OSError):
            folder.rmdir()
