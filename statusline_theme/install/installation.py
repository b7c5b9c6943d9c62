"""Plans and makes the change that puts our command into one host's settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import interval, launcher, launcher_files
from statusline_theme.install.change import Change
from statusline_theme.install.leftovers import matching, remove_leftovers
from statusline_theme.install.obstacles import find_obstacles
from statusline_theme.install.record import CHAIN_NAME, delete_record, digest
from statusline_theme.install.shell_trial import shell_client_works
from statusline_theme.install.trial import try_command
from statusline_theme.system import files
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import delete, require_writable, write_private


class Installation(Change):
    def __init__(self, environment: Environment, host: Host, surfaces: list[Surface], chain: bool | None) -> None:
        """Surfaces that are installed stay so, and so does chaining if `chain` is None."""
        super().__init__(environment, host, Path(host.settings_file(environment)).absolute())
        self._is_first_install = not self.record.written
        self._extra_files: dict[Path, str] = {}
        self._earlier_command: str | None = None
        self._chain_file: Path | None = None
        self._command = ""
        self.cleanup_warning = ""
        installed = self.installed_surfaces()
        present = self.command_of("line") if "line" in installed else None
        self._record_folder = self.record.next_folder(environment, present)
        self._old_state = None if self.record.is_borrowed else launcher.state_folder_of(present, environment.home)
        self._was_chained = bool(launcher.chain_file_of(present, environment.home))
        wanted: list[Surface] = ["line", *installed, *surfaces]
        for surface in dict.fromkeys(wanted):
            if surface not in installed:
                self.record.previous[surface] = self.draft.get(host.slots[surface].key)
                self.record.written[surface] = {}
            if surface == "line":
                self._keep_previous_line(chain, replacing=surface not in installed)
            self._set(surface)
        self._fit_interval()
        if self.draft.text != self.draft.original:
            require_writable(self.draft.path)
            if "line" in self.unrecorded or self.record.is_borrowed:
                self.notes.append("If another home shares these settings, run `install` there too.")
        self._note_obstacles()

    def _keep_previous_line(self, chain: bool | None, replacing: bool) -> None:
        self._earlier_command = self.earlier_command()
        has_room = self.host.most_rows > 1
        if chain and not self._earlier_command:
            self.notes.append("There is no earlier status line to chain.")
        elif chain and not has_room:
            self.notes.append(f"{self.host.title} shows only one row, so --chain cannot show your earlier line there.")
        elif has_room and (self._was_chained if chain is None else chain):
            self._chain_file = self._record_folder / CHAIN_NAME
        if self._earlier_command and replacing and not self._chain_file:
            hint = " --chain would keep it on screen." * has_room
            self.notes.append(f"Your present status line is saved for `uninstall`.{hint}")

    def _fit_interval(self) -> None:
        present, seconds = self.present_interval(), interval.wanted_seconds(self.environment, self.host)
        if present != seconds and (present is None or self.is_interval_ours()):
            self.set_interval(seconds)
            if present is not None or seconds == interval.QUICK_SECONDS:
                self.notes.append(f"The line will refresh every {seconds} seconds, as {interval.reason_for(seconds)}.")

    def _note_obstacles(self) -> None:
        own = Payload(self.draft.get(()))
        for finding in find_obstacles(self.environment, self.host, own, os.getcwd(), "statusline-theme install"):
            if finding.level == "problem":  # `doctor` reports a file that does not parse
                self.notes.append(f"{finding.text}; {finding.fix}.")

    def _set(self, surface: Surface) -> None:
        slot = self.host.slots[surface]
        chain = self._chain_file if surface == "line" else None
        command, needed = launcher.command_for(
            self.environment, self.host, surface, chain, self.record.previous.get(surface)
        )
        self._extra_files |= needed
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
        environment, old_folder = self.environment, self.record.folder
        state = Path(environment.state.folder)
        remove_abandoned(str(state), str(self._record_folder))
        with _undone_on_failure(state, self._record_folder):
            launcher_files.write_python_client(state)
            if launcher.uses_shell_client(self.host):
                launcher_files.write_shell_client(environment, state, shell_client_works(environment))
            for path, text in self._extra_files.items():
                write_private(path, text.encode())
            output, _ = try_command(environment, self.host, self._command)
            backup = self._save_record()
            self.draft.save()
        try:
            if old_folder.resolve() != self._record_folder.resolve() and not self.record.is_borrowed:
                delete_record(old_folder)
            if self._old_state and self._old_state.resolve() != state.resolve():
                remove_leftovers(environment, self._old_state, caches=False)
        except OSError as error:
            self.cleanup_warning = f"The earlier launcher could not be removed: {error}"
        return output, backup

    def _save_record(self) -> Path | None:
        record, original, backup = self.record, self.draft.original, None
        record.copy_to(self._record_folder)
        if self._is_first_install:
            record.made_file = original is None
            record.made_folders = [str(folder) for folder in self.draft.path.parents if not folder.exists()]
        if original is not None and self.draft.text != original and not self.is_as_we_left_it:
            backup = record.back_up(original)
        if self._is_first_install:
            record.first_backup = backup.name if backup else None
        record.unchanged_digest = digest(self.draft.text) if self.is_as_we_left_it or self._is_first_install else None
        record.save(self._earlier_command)
        return backup


@contextmanager
def _undone_on_failure(state: Path, record_folder: Path) -> Iterator[None]:
    """Other hosts run the same launcher, so a refused install must leave that as it was, too."""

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
