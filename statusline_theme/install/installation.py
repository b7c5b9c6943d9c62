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
from statusline_theme.install.host_version import older_version
from statusline_theme.install.leftovers import launcher_paths, remove_leftovers
from statusline_theme.install.obstacles import find_obstacles
from statusline_theme.install.record import CHAIN_NAME, delete_record, digest
from statusline_theme.install.settings_files import current_file
from statusline_theme.install.shell_trial import shell_client_works
from statusline_theme.install.trial import try_command
from statusline_theme.system import files
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import delete, require_writable, write_private

_MOST_SNAPSHOT_BYTES = 1 << 26


class Installation(Change):
    """The change that puts our command into the settings file that a host uses in an environment."""

    def __init__(self, environment: Environment, host: Host, surfaces: list[Surface], chain: bool | None) -> None:
        """Plan to install the line and these surfaces.

        Surfaces that are installed stay so, and so does the chained line if `chain` is None.
        """
        super().__init__(environment, host, current_file(environment, host))
        self._is_first_install = not self.record.written
        self._extra_files: dict[Path, str] = {}
        self._earlier_command: str | None = None
        self._chain_file: Path | None = None
        self._line_command: str | list[str] = ""
        self.cleanup_warning = ""
        old_command = self.command_of("line") if "line" in self.installed_surfaces() else None
        self._record_folder = self.record.next_folder(environment, old_command)
        self._old_state = None if self.record.is_borrowed else launcher.state_folder_of(old_command, environment.home)
        self._was_chained = bool(launcher.chain_file_of(old_command, environment.home))
        self._plan(surfaces, chain)
        if self.draft.text != self.draft.original:
            require_writable(self.draft.path)
            if "line" in self.unrecorded or self.record.is_borrowed:
                self.notes.append("If another home shares these settings, run `install` there too.")
        self._note_obstacles()

    def _plan(self, surfaces: list[Surface], chain: bool | None) -> None:
        """Put our commands for the line and for these surfaces into the draft."""
        uses_mod = self._plan_subagent_mod(is_asked_for="subagents" in surfaces)
        installed = self.installed_surfaces()
        wanted: list[Surface] = ["line", *installed, *surfaces]
        for surface in dict.fromkeys(wanted):
            if surface == "subagents" and uses_mod and surface not in installed:
                continue
            if surface not in installed:
                self.remove_keys_left_behind(surface)
                self.record.previous[surface] = self.draft.get(self.host.slots[surface].key)
                self.record.written[surface] = {}
            if surface == "line":
                self._plan_chain(chain, replacing=surface not in installed)
            self._plan_entry(surface)
        self._plan_interval()

    def _plan_subagent_mod(self, is_asked_for: bool) -> bool:
        """Plan the mod that draws subagents' rows, if it is installed or asked for. Return whether it will be there.

        Only when it is asked for does the mod replace the setting that older versions of the host need.
        """
        if not self.host.plugin:
            return False
        if is_asked_for and older_version(self.environment, self.host, self.host.plugin_since):
            return False
        if not is_asked_for and not self.plugin.is_installed():
            return False
        self.plugin.install(launcher.words_for(self.environment, self.host, ["--surface", "subagents"]))
        if is_asked_for and "subagents" in self.installed_surfaces():
            self.restore_entry("subagents")
            del self.record.previous["subagents"]
            del self.record.written["subagents"]
        return True

    def _plan_chain(self, chain: bool | None, replacing: bool) -> None:
        """Decide whether the earlier status line stays on screen under ours, and note what becomes of it."""
        self._earlier_command = self.earlier_command()
        has_room = self.host.most_rows > 1
        wants_chain = self._was_chained if chain is None else chain
        if chain and not self._earlier_command:
            self.notes.append("There is no earlier status line to chain.")
        elif chain and not has_room:
            self.notes.append(f"{self.host.title} shows only one row, so --chain cannot show your earlier line there.")
        elif has_room and wants_chain:
            self._chain_file = self._record_folder / CHAIN_NAME
        if self._earlier_command and replacing and not self._chain_file:
            self.notes.append("Your present status line is saved for `uninstall`.")

    def _plan_entry(self, surface: Surface) -> None:
        """Put our command for one surface into the draft, with the keys that the host needs beside it."""
        slot = self.host.slots[surface]
        chain_file = self._chain_file if surface == "line" else None
        replaced = self.record.previous.get(surface)
        command, extra_files = launcher.command_for(self.environment, self.host, surface, chain_file, replaced)
        self._extra_files |= extra_files
        if surface == "line":
            self._line_command = command
        self._record_missing_tables(slot.key)
        entry = self.draft.get(slot.key)
        present = entry if isinstance(entry, dict) else {}
        missing_defaults = {key: value for key, value in slot.defaults.items() if key not in present}
        wanted = {**slot.required, "command": command, **missing_defaults}
        self.record.written.setdefault(surface, {}).update(wanted)
        if present:
            for key, value in wanted.items():
                self.draft.set((*slot.key, key), value)
        else:
            self.draft.set(slot.key, wanted)

    def _record_missing_tables(self, key: tuple[str, ...]) -> None:
        """Record the tables above a key that setting it will make, so that `uninstall` can take them out again."""
        for depth in range(1, len(key)):
            if self.draft.get(key[:depth]) is None:
                self.record.made_tables.append(list(key[:depth]))

    def _plan_interval(self) -> None:
        """Set the refresh interval that the theme needs, unless the user has set one."""
        present = self.present_interval()
        # The cache is not used, since a dry run writes nothing.
        seconds = interval.wanted_seconds(self.environment, self.host, use_cache=False)
        if present != seconds and (present is None or self.is_interval_ours()):
            self.set_interval(seconds)
            if present is not None or seconds == interval.QUICK_SECONDS:
                self.notes.append(f"The line will refresh every {seconds} seconds, as {interval.reason_for(seconds)}.")

    def _note_obstacles(self) -> None:
        """Add a note for each setting that would keep the installed line from showing."""
        settings = Payload(self.draft.get(()))
        for finding in find_obstacles(self.environment, self.host, settings, os.getcwd(), "statusline-theme install"):
            if finding.level == "problem":  # A file that does not parse is left for `doctor` to report.
                self.notes.append(f"{finding.text}; {finding.fix}.")

    def apply(self) -> tuple[str, Path | None]:
        """Write the launcher, try the command, and save the settings. Nothing changes unless all of it does.

        Return what the command printed in its trial, and the backup of the settings if one was made.
        """
        old_record_folder = self.record.folder
        state = Path(self.environment.state.folder)
        remove_abandoned(str(state), str(self._record_folder))
        with _undone_on_failure(state, self._record_folder):
            self._write_launcher(state)
            output, _ = try_command(self.environment, self.host, self._line_command)
            backup = self._save_record()
            self.plugin.apply()
            self.draft.save()
        try:
            self._remove_superseded_files(state, old_record_folder)
        except OSError as error:
            self.cleanup_warning = f"The earlier launcher could not be removed: {error}"
        return output, backup

    def _write_launcher(self, state: Path) -> None:
        """Write the files that the installed command runs."""
        launcher_files.write_python_client(state)
        if launcher.uses_shell_client(self.host):
            launcher_files.write_shell_client(self.environment, state, shell_client_works(self.environment))
        for path, text in self._extra_files.items():
            write_private(path, text.encode())

    def _save_record(self) -> Path | None:
        """Save the record, with a backup of the settings unless we were the last to change them. Return the backup."""
        record = self.record
        original = self.draft.original
        record.move_to(self._record_folder)
        if self._is_first_install:
            record.made_file = original is None
            record.made_folders = [str(folder) for folder in self.draft.path.parents if not folder.exists()]
        for_plugin = [str(folder) for folder in self.plugin.missing_folders()]
        record.made_folders = list(dict.fromkeys([*for_plugin, *record.made_folders]))
        backup = None
        if original is not None and self.draft.text != original and not self.is_as_we_left_it:
            backup = record.back_up(original)
        if self._is_first_install:
            record.first_backup = backup.name if backup else None
        record.unchanged_digest = digest(self.draft.text) if self.is_as_we_left_it or self._is_first_install else None
        record.save(self._earlier_command)
        return backup

    def _remove_superseded_files(self, state: Path, old_record_folder: Path) -> None:
        """Delete the record and the launcher of an earlier installation, if they were in other folders."""
        if old_record_folder.resolve() != self._record_folder.resolve() and not self.record.is_borrowed:
            delete_record(old_record_folder)
        if self._old_state and self._old_state.resolve() != state.resolve():
            remove_leftovers(self.environment, self._old_state, caches=False)


@contextmanager
def _undone_on_failure(state: Path, record_folder: Path) -> Iterator[None]:
    """Put the launcher and the record back as they were if the block raises. Other hosts run the same launcher."""
    before = _snapshot(state, record_folder)
    try:
        yield
    except BaseException:
        after = _snapshot(state, record_folder)
        for path in after.keys() - before.keys():
            delete(path)
        for path, content in before.items() - after.items():
            if isinstance(content, Path):
                launcher_files.link(path, content)
            else:
                write_private(path, content)
        for folder in (record_folder, record_folder.parent, state):
            with suppress(OSError):  # A folder that holds anything stays.
                folder.rmdir()
        raise


def _snapshot(state: Path, record_folder: Path) -> dict[Path, bytes | Path]:
    """Return the contents of each file of the launcher and of the record, or its target if it is a link."""
    contents: dict[Path, bytes | Path] = {}
    for path in [*launcher_paths(state), *record_folder.glob("*")]:
        if path.is_symlink():
            contents[path] = path.readlink()
        else:
            contents[path] = files.read(str(path), _MOST_SNAPSHOT_BYTES) or b""
    return contents
