"""The base of every change to a host's settings: the file, and the record of what it held before our line."""

from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import interval, launcher
from statusline_theme.install.diff import diff_lines
from statusline_theme.install.launcher import command_in
from statusline_theme.install.plugin_change import PluginChange
from statusline_theme.install.record import Record, digest
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value


class Change:
    """One settings file of a host, opened to be changed, with our record of it.

    A subclass plans its change in `draft` when it is made, and writes nothing until its `apply` is called.
    """

    def __init__(self, environment: Environment, host: Host, path: Path) -> None:
        self.environment = environment
        self.host = host
        # The lines that we remove are our own, so none of them is to stay behind as a comment.
        self.draft = Draft(path, host.allows_comments, comment_out=False)
        self.record = Record.find(environment, host, path, self.command_of("line"))
        self.plugin = PluginChange(host, path)
        # These are shown to the user with the plan.
        self.notes: list[str] = []
        self.needed = True
        self.is_as_we_left_it = self.record.unchanged_digest == digest(self.draft.original)
        # These surfaces hold our command although the record does not know of them.
        self.unrecorded = [surface for surface in self.installed_surfaces() if surface not in self.record.previous]
        for surface in self.installed_surfaces():
            # Another home may have installed since our record was made, and then the command knows better.
            entry_in_command = launcher.earlier_entry_of(self.command_of(surface))
            if surface in self.unrecorded or entry_in_command not in (None, self.record.previous[surface]):
                self._rebuild_record(surface)

    def command_of(self, surface: Surface) -> str | None:
        """Return the command that the draft has for a surface, whoever's it is."""
        slot = self.host.slots.get(surface)
        return command_in(self.draft.get(slot.key)) if slot else None

    def place(self) -> Path:
        """Return the path by which messages name the change: the settings file or, without one, the plugin's folder."""
        has_settings = self.draft.text is not None or self.draft.original is not None
        return self.draft.path if has_settings else self.plugin.folder or self.draft.path

    def diff(self) -> list[str]:
        """Return the lines that show the user what would change."""
        return diff_lines(self.host, self.draft) + self.plugin.diff()

    def changes_files(self) -> bool:
        """Whether the change would write or delete anything of the host's."""
        return self.draft.text != self.draft.original or bool(self.plugin.diff())

    def installed_surfaces(self) -> list[Surface]:
        """Return the surfaces for which the draft has a command that `install` wrote."""
        return [surface for surface in self.host.slots if launcher.is_installed_command(self.command_of(surface))]

    def earlier_command(self) -> str | None:
        """Return the command of the other status line that ours replaced, if there was one."""
        previous = command_in(self.record.previous.get("line"))
        return None if launcher.calls_us(previous) else previous

    def present_interval(self) -> Value:
        """Return the refresh interval that the draft sets, or None."""
        slot = self.host.slots["line"]
        return self.draft.get((*slot.key, slot.interval)) if slot.interval else None

    def is_interval_ours(self) -> bool:
        """Whether this home wrote the refresh interval, and nobody has changed it since."""
        name = self.host.slots["line"].interval
        present = self.present_interval()
        if not name or present is None or "line" not in self.installed_surfaces():
            return False
        previous = self.record.previous["line"]
        was_there = isinstance(previous, dict) and previous.get(name) == present
        return self.record.written["line"].get(name) == present and not was_there

    def set_interval(self, seconds: int) -> None:
        """Set the refresh interval in the draft and in the record, if the host has one."""
        slot = self.host.slots["line"]
        if slot.interval:
            self.draft.set((*slot.key, slot.interval), seconds)
            self.record.written["line"][slot.interval] = seconds

    def restore_entry(self, surface: Surface) -> None:
        """Put back a surface's earlier entry. If that was a table, keys that the user has changed since stay."""
        key = self.host.slots[surface].key
        previous = self.record.previous.get(surface)
        if not previous or not isinstance(previous, dict):
            self.draft.set(key, previous)
            return
        for name, value in self.record.written[surface].items():
            if name == "command" or self.draft.get((*key, name)) == value:
                self.draft.set((*key, name), previous.get(name))

    def remove_keys_left_behind(self, surface: Surface) -> None:
        """Take our refresh interval and our defaults out of an entry whose command is no longer ours.

        A key that the user has changed since stays, and so do the keys that the host needs to run any command.
        """
        slot = self.host.slots[surface]
        previous = Tree(self.record.previous.get(surface)).data
        for name, value in self.record.written.get(surface, {}).items():
            is_optional = name == slot.interval or name in slot.defaults
            if is_optional and self.draft.get((*slot.key, name)) == value:
                self.draft.set((*slot.key, name), previous.get(name))

    def _rebuild_record(self, surface: Surface) -> None:
        """Work out what `install` did to a surface for which the record is missing or out of date."""
        slot = self.host.slots[surface]
        entry = self._find_replaced_entry(surface)
        self.record.previous[surface] = entry
        self.record.made_tables += [list(slot.key[:depth]) for depth in range(1, len(slot.key))]
        self.record.written[surface] = {**slot.required, **slot.defaults, "command": self.command_of(surface)}
        if slot.interval and not (isinstance(entry, dict) and slot.interval in entry):
            # Backups show that this home has lost its record. Without them, a quick interval is another home's.
            is_ours = self.present_interval() == interval.QUICK_SECONDS and self.record.backups()
            self.record.written[surface][slot.interval] = interval.QUICK_SECONDS if is_ours else interval.USUAL_SECONDS

    def _find_replaced_entry(self, surface: Surface) -> Value:
        """Return the entry that ours replaced, from our command or else from the newest backup that lacks our line."""
        entry = launcher.earlier_entry_of(self.command_of(surface))
        if entry is not None:
            return entry
        key = self.host.slots[surface].key
        backed_up = [Draft(backup).get(key) for backup in reversed(self.record.backups())]
        for entry in backed_up:
            if not launcher.calls_us(command_in(entry)):
                return entry
        return None
