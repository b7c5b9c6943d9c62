"""Plans and makes the change that takes our command out of one settings file."""

from contextlib import suppress
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import interval, launcher, launcher_files
from statusline_theme.install.change import Change
from statusline_theme.install.record import delete_record
from statusline_theme.sources.last_payloads import last_payload_file
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import read_text


class Removal(Change):
    """The change that takes our command out of a settings file, and puts back what was there."""

    def __init__(self, environment: Environment, host: Host, path: Path) -> None:
        super().__init__(environment, host, path)
        record = self.record
        installed = self.installed_surfaces()
        self.plugin.remove()
        self.needed = bool(installed or record.written or self.plugin.is_installed())
        # Another home that shares the file may have put the earlier entry back already.
        gone = [surface for surface in record.written if surface in host.slots and surface not in installed]
        for surface in gone:
            self.remove_keys_left_behind(surface)
        replaced = [surface for surface in gone if not self._has_previous_entry(surface)]
        for surface in installed:
            self._refuse_edited_command(surface)

        cannot_restore = any(record.previous.get(surface) is not None for surface in replaced)
        self._keep_backups = cannot_restore or bool(self.unrecorded and record.backups())
        if replaced:
            self.notes.append("The status line was changed after `install`, so its command is left as it is.")
        if any(record.previous[surface] is None for surface in self.unrecorded) and not record.backups():
            self.notes.append("No record of `install` was found, so any earlier status line cannot be put back.")
        if self._keep_backups:
            self.notes.append(f"Your settings from before `install` stay in {record.folder}")
        self._plan_restoration(installed)

    def _has_previous_entry(self, surface: Surface) -> bool:
        """Whether a surface's entry is the one that it had before `install`."""
        return self.draft.get(self.host.slots[surface].key) == self.record.previous.get(surface)

    def _refuse_edited_command(self, surface: Surface) -> None:
        """Raise UserError if the user has edited our command, since removing it would lose their work."""
        command = self.command_of(surface) or ""
        if command != self.record.written[surface]["command"] and not launcher.is_unedited(command):
            raise UserError(
                f"{self.draft.path}: the command was edited after `install`, and still calls us; "
                "remove it by hand, or run `install` first to undo the edit"
            )

    def _plan_restoration(self, installed: list[Surface]) -> None:
        """Put the draft back as it was before `install`: whole if nobody has changed it since, and else key by key."""
        record = self.record
        backup = read_text(record.folder / record.first_backup) if record.first_backup else None
        knows_original = backup is not None or record.made_file
        if self.is_as_we_left_it and knows_original:
            self.draft.text = backup
            return
        self._restore_keys(installed)
        for key in reversed(record.made_tables):
            if self.draft.get(tuple(key)) in ({}, []):
                self.draft.set(tuple(key), None)
        if knows_original and _is_blank(backup) and _is_blank(self.draft.text):
            self.draft.text = backup

    def _restore_keys(self, installed: list[Surface]) -> None:
        """Put back the earlier entry of each surface, in a file that has changed since `install`."""
        self._adopt_first_homes_interval()
        for surface in installed:
            self.restore_entry(surface)

    def _adopt_first_homes_interval(self) -> None:
        """Count a quick interval as ours if another home installed first, so that it is removed too.

        A home that found us installed already shares the file, so a quick interval is the other home's doing.
        """
        name = self.host.slots["line"].interval
        written = self.record.written.get("line", {})
        is_first_home = self.record.first_backup or self.record.made_file
        if name and name in written and not is_first_home and self.present_interval() == interval.QUICK_SECONDS:
            written[name] = interval.QUICK_SECONDS

    def apply(self) -> None:
        """Save the settings, end the residents, and delete the record, the last payload and the folders we made."""
        self.draft.save()
        self.plugin.apply()
        launcher_files.end_residents(Path(self.environment.state.folder))
        delete_record(self.record.folder, self._keep_backups)
        payload = Path(last_payload_file(self.environment, self.host.name))
        for path in payload.parent.glob(f"{payload.name}*"):
            files.remove(str(path))
        for folder in self.record.made_folders:
            with suppress(OSError):  # A folder that holds anything stays.
                Path(folder).rmdir()


def _is_blank(settings: str | None) -> bool:
    """Whether a settings file is missing, or holds neither a key nor a comment."""
    return (settings or "").strip() in ("", "{}")
