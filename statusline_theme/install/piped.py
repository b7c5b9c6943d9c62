"""Plans `install` and `uninstall` for a host that has no slot for a command: Codex CLI, OpenCode or Pi.

Such a host runs us through a few keys of its settings, or through our plugin. The record's entry for the line then
holds those keys, by their dotted names.
"""

from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import launcher
from statusline_theme.install.host_version import older_version
from statusline_theme.install.installation import Installation
from statusline_theme.install.removal import Removal
from statusline_theme.install.settings_files import holds_our_command
from statusline_theme.values import Value


class PipedInstallation(Installation):
    """The change that has a host start our resident as its child."""

    host: PipedHost

    def _plan(self, surfaces: list[Surface], chain: bool | None) -> None:
        """Put the host's keys into the draft, and plan its plugin. Raise UserError if the host is too old."""
        host = self.host
        if version := older_version(self.environment, host, host.oldest_version):
            needed = ".".join(map(str, host.oldest_version))
            raise UserError(f"version {version} cannot show the line; upgrade it to {needed} or later")
        command = launcher.words_for(self.environment, host, [launcher.STAY_FLAG])
        self._line_command = command
        self.plugin.install(command)
        self._plan_keys(host.settings_for(command))
        if host.plugin_listing:
            name, path = host.plugin_listing
            if self.draft.get((name,)) is None:
                self.record.made_tables.append([name])
            self.draft.add_item(name, path)
        if host.caution:
            self.notes.append(host.caution)
        if chain:
            self.notes.append(f"{host.title} has no status line command, so there is nothing to chain.")

    def _plan_keys(self, wanted: dict[tuple[str, ...], Value]) -> None:
        """Set these keys in the draft, and record what each replaces."""
        previous = Tree(self.record.previous.get("line")).data
        written = self.record.written.setdefault("line", {})
        was_installed = holds_our_command(self.host, self.draft.path)
        for key, value in wanted.items():
            name = ".".join(key)
            present = self.draft.get(key)
            if key in self.host.extensible_keys and isinstance(present, list) and isinstance(value, list):
                value = present + [item for item in value if item not in present]
            is_ours = present == value and (was_installed or name in written)
            if key in self.host.shared_settings and not is_ours:
                previous[name] = present
            self._record_missing_tables(key)
            self.draft.set(key, value)
            written[name] = value
        self.record.previous["line"] = previous


class PipedRemoval(Removal):
    """The change that takes our keys and our plugin out of such a host."""

    host: PipedHost

    def _restore_keys(self, installed: list[Surface]) -> None:
        """Put back what each of our keys held, unless the user has changed it since."""
        self.needed |= holds_our_command(self.host, self.draft.path)
        previous = Tree(self.record.previous.get("line")).data
        if self.host.own_table:
            # Our own table goes whole, with whatever the user has added to it.
            self.draft.set(self.host.own_table, None)
        # Each key makes those after it work, so once the user has put a later one to another use, the rest stay too.
        for key, value in reversed(self.host.shared_settings.items()):
            present = self.draft.get(key)
            if present == value:
                self.draft.set(key, previous.get(".".join(key)))
            elif present is not None:
                break
        if self.host.plugin_listing:
            self.draft.remove_item(*self.host.plugin_listing)
