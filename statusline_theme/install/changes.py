"""Plans and makes the change to one host's settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from statusline_theme.editing.draft import Draft
from statusline_theme.editing.files import delete, read_text, require_writable, write_private
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import Payload
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install import launcher, launcher_files
from statusline_theme.install.places import command_in, matching, remove_leftovers
from statusline_theme.install.record import CHAIN_NAME, Record, delete_record, digest
from statusline_theme.pipeline import records
from statusline_theme.system import files, folders


class Change:
    def __init__(self, host: Host, path: Path) -> None:
        self.host = host
        self.draft = Draft(path, host.allows_comments)
        self.record = Record.of(host, path, self._command_of("line"))
        self.notes: list[str] = []
        self.needed = True
        self._untouched = self.record.unchanged_digest == digest(self.draft.original)
        self._unrecorded = [surface for surface in self.installed_surfaces() if surface not in self.record.previous]
        for surface in self.installed_surfaces():
            # Another home may have installed since our record was made.
            carried = launcher.earlier_entry_of(self._command_of(surface))
            if surface in self._unrecorded or carried not in (None, self.record.previous[surface]):
                self._recover(surface)

    def _command_of(self, surface: str) -> str | None:
        return command_in(self.draft.get(self.host.slots[surface].key))

    def installed_surfaces(self) -> list[str]:
        return [surface for surface in self.host.slots if launcher.is_installed_command(self._command_of(surface))]

    def _recover(self, surface: str) -> None:
        """Without a record, the command says what was there, or else the newest backup that does not hold us."""
        slot = self.host.slots[surface]
        entry = launcher.earlier_entry_of(self._command_of(surface))
        if entry is None:
            entries = [Draft(backup).get(slot.key) for backup in reversed(self.record.backups())]
            entry = next((e for e in entries if not launcher.calls_us(command_in(e))), None)
        self.record.previous[surface] = entry
        self.record.made_tables += [list(slot.key[:depth]) for depth in range(1, len(slot.key))]
        self.record.written[surface] = {**slot.required, **slot.defaults, "command": self._command_of(surface)}


class Installation(Change):
    def __init__(self, host: Host, surfaces: list[str], chain: bool | None) -> None:
        """Surfaces that are installed stay so, and so does chaining if `chain` is None."""
        super().__init__(host, Path(host.settings_file()).absolute())
        self._first = not self.record.written
        self._files: dict[Path, str] = {}
        self._earlier: str | None = None
        self._chain_file: Path | None = None
        self._command = ""
        self.afterword = ""
        installed = self.installed_surfaces()
        present = self._command_of("line") if "line" in installed else None
        self._folder = self.record.next_folder(present)
        self._old_state = None if self.record.is_borrowed else launcher.state_folder_of(present)
        self._was_chained = bool(launcher.chain_file_of(present))
        for surface in dict.fromkeys(["line", *installed, *surfaces]):
            if surface not in installed:
                self.record.previous[surface] = self.draft.get(host.slots[surface].key)
                self.record.written[surface] = {}
            if surface == "line":
                self._keep_previous_line(chain, replacing=surface not in installed)
            self._set(surface)
        if self.draft.text != self.draft.original:
            require_writable(self.draft.path)
            if "line" in self._unrecorded or self.record.is_borrowed:
                self.notes.append("If another home shares these settings, run `install` there too.")
        self._note_obstacles()

    def _keep_previous_line(self, chain: bool | None, replacing: bool) -> None:
        previous = command_in(self.record.previous.get("line"))
        self._earlier = None if launcher.calls_us(previous) else previous
        has_room = self.host.most_rows > 1
        if chain and not self._earlier:
            self.notes.append("There is no earlier status line to chain.")
        elif chain and not has_room:
            self.notes.append(f"{self.host.title} shows only one row, so --chain cannot show your earlier line there.")
        elif has_room and (self._was_chained if chain is None else chain):
            self._chain_file = self._folder / CHAIN_NAME
        if self._earlier and replacing and not self._chain_file:
            hint = " --chain would keep it on screen." * has_room
            self.notes.append(f"Your present status line is saved for `uninstall`.{hint}")

    def _note_obstacles(self) -> None:
        key = ".".join(self.host.slots["line"].key)
        layers = {str(self.draft.path): Payload(self.draft.get(()))}
        for path in self.host.overriding_files(os.getcwd()):
            if Path(path).resolve() != self.draft.path.resolve():
                with suppress(UserError):  # `doctor` reports a file that does not parse
                    layers[path] = read_settings(path)
        for path, settings in layers.items():
            self.notes += [f"{path}: {cause}; {fix}." for cause, fix in self.host.blockers(settings)]
            if (other := command_in(settings.get(key))) and not launcher.calls_us(other):
                self.notes.append(f"{path} sets its own {key}, which overrides ours here.")

    def _set(self, surface: str) -> None:
        slot = self.host.slots[surface]
        chain = self._chain_file if surface == "line" else None
        command, needed = launcher.command_for(self.host, surface, chain, self.record.previous.get(surface))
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
        """Returns what the command printed in its trial, and the backup. Nothing changes unless all of it does."""
        old_folder = self.record.folder
        with _undone_on_failure(self._folder):
            launcher_files.write()
            for path, text in self._files.items():
                write_private(path, text.encode())
            output, _ = launcher.try_command(self.host, self._command)
            backup = self._save_record()
            self.draft.save()
        try:
            if old_folder.resolve() != self._folder.resolve() and not self.record.is_borrowed:
                delete_record(old_folder)
            if self._old_state and self._old_state.resolve() != Path(folders.state()).resolve():
                remove_leftovers(self._old_state, caches=False)
        except OSError as error:
            self.afterword = f"The earlier launcher could not be removed: {error}"
        return output, backup

    def _save_record(self) -> Path | None:
        record, original, backup = self.record, self.draft.original, None
        record.copy_to(self._folder)
        if self._first:
            record.made_file = original is None
            record.made_folders = [str(folder) for folder in self.draft.path.parents if not folder.exists()]
        if original is not None and self.draft.text != original and not self._untouched:
            backup = record.back_up(original)
        if self._first:
            record.first_backup = backup.name if backup else None
        record.unchanged_digest = digest(self.draft.text) if self._untouched or self._first else None
        record.save(self._earlier)
        return backup


@contextmanager
def _undone_on_failure(record_folder: Path) -> Iterator[None]:
    """Other hosts run the same launcher, so a refused install must leave that as it was, too."""
    state = Path(folders.state())

    def contents() -> dict[Path, bytes | Path]:
        paths = [*matching(state, *launcher_files.PATTERNS), *record_folder.glob("*")]
        return {path: path.readlink() if path.is_symlink() else files.read(str(path), 1 << 26) or b"" for path in paths}

    before = contents()
    try:
        yield
    except BaseException:
        after = contents()
        for path in after.keys() - before.keys():
            delete(path)
        for path, content in before.items() - after.items():
            launcher_files.link(path, content) if isinstance(content, Path) else write_private(path, content)
        for folder in (record_folder, record_folder.parent, state):
            with suppress(OSError):
                folder.rmdir()
        raise


class Removal(Change):
    def __init__(self, host: Host, path: Path) -> None:
        super().__init__(host, path)
        record, installed = self.record, self.installed_surfaces()
        self.needed = bool(installed or record.written)
        # Another home that shares the file may have put the earlier entry back already.
        gone = [surface for surface in record.written if surface in host.slots and surface not in installed]
        replaced = [name for name in gone if self.draft.get(host.slots[name].key) != record.previous.get(name)]
        for surface in installed:
            command = self._command_of(surface) or ""
            if command != record.written[surface]["command"] and not launcher.is_unedited(command):
                raise UserError(
                    f"{self.draft.path}: the command was edited after `install`, and still calls us; "
                    "remove it by hand, or run `install` first to undo the edit"
                )
        lost = any(record.previous.get(surface) is not None for surface in replaced)
        self._keep_backups = lost or bool(self._unrecorded and record.backups())
        if replaced:
            self.notes.append("The status line was changed after `install`, so it is left as it is.")
        if any(record.previous[surface] is None for surface in self._unrecorded) and not record.backups():
            self.notes.append("No record of `install` was found, so any earlier status line cannot be put back.")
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
        delete_record(self.record.folder, self._keep_backups)
        payload = Path(records.last_payload_file(self.host.name))
        for path in payload.parent.glob(f"{payload.name}*"):
            files.remove(str(path))
        for folder in self.record.made_folders:
            with suppress(OSError):
                Path(folder).rmdir()
