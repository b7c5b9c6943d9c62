"""What installing and removing share: the settings file, and the record of what was in it before us."""

from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import interval, launcher
from statusline_theme.install.launcher import command_in
from statusline_theme.install.record import Record, digest
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value


class Change:
    def __init__(self, environment: Environment, host: Host, path: Path) -> None:
        self.environment = environment
        self.host = host
        self.draft = Draft(path, host.allows_comments)
        self.record = Record.of(environment, host, path, self.command_of("line"))
        self.notes: list[str] = []
        self.needed = True
        self.is_as_we_left_it = self.record.unchanged_digest == digest(self.draft.original)
        # Surfaces that hold our command although the record does not know of them.
        self.unrecorded = [surface for surface in self.installed_surfaces() if surface not in self.record.previous]
        for surface in self.installed_surfaces():
            # Another home may have installed since our record was made.
            carried = launcher.earlier_entry_of(self.command_of(surface))
            if surface in self.unrecorded or carried not in (None, self.record.previous[surface]):
                self._recover(surface)

    def command_of(self, surface: Surface) -> str | None:
        return command_in(self.draft.get(self.host.slots[surface].key))

    def installed_surfaces(self) -> list[Surface]:
        return [surface for surface in self.host.slots if launcher.is_installed_command(self.command_of(surface))]

    def earlier_command(self) -> str | None:
        """That of the status line which ours replaced."""
        previous = command_in(self.record.previous.get("line"))
        return None if launcher.calls_us(previous) else previous

    def present_interval(self) -> Value:
        slot = self.host.slots["line"]
        return self.draft.get((*slot.key, slot.interval)) if slot.interval else None

    def is_interval_ours(self) -> bool:
        """Whether this home wrote it, and nobody has changed it since."""
        name, present = self.host.slots["line"].interval, self.present_interval()
        if not name or present is None or "line" not in self.installed_surfaces():
            return False
        previous = self.record.previous["line"]
        was_there = isinstance(previous, dict) and previous.get(name) == present
        return self.record.written["line"].get(name) == present and not was_there

    def set_interval(self, seconds: int) -> None:
        slot = self.host.slots["line"]
        if slot.interval:
            self.draft.set((*slot.key, slot.interval), seconds)
            self.record.written["line"][slot.interval] = seconds

    def _recover(self, surface: Surface) -> None:
        """Without a record, the command says what was there, or else the newest backup that does not hold us."""
        slot = self.host.slots[surface]
        entry = launcher.earlier_entry_of(self.command_of(surface))
        if entry is None:
            entries = [Draft(backup).get(slot.key) for backup in reversed(self.record.backups())]
            entry = next((e for e in entries if not launcher.calls_us(command_in(e))), None)
        self.record.previous[surface] = entry
        self.record.made_tables += [list(slot.key[:depth]) for depth in range(1, len(slot.key))]
        self.record.written[surface] = {**slot.required, **slot.defaults, "command": self.command_of(surface)}
        if slot.interval and not (isinstance(entry, dict) and slot.interval in entry):
            # Backups show that this home has lost its record. Without them, a quick interval is another home's.
            is_ours = self.present_interval() == interval.QUICK_SECONDS and self.record.backups()
            self.record.written[surface][slot.interval] = interval.QUICK_SECONDS if is_ours else interval.USUAL_SECONDS
