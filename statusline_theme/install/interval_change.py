"""Plans and makes the change that fits our refresh interval in one settings file to the theme."""

from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import interval
from statusline_theme.install.change import Change
from statusline_theme.install.record import digest
from statusline_theme.install.settings_files import environment_using
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import replace_text


class IntervalChange(Change):
    """The change that sets the refresh interval that the theme needs. It is `needed` only if the interval is ours."""

    def __init__(self, environment: Environment, host: Host, path: Path) -> None:
        super().__init__(environment, host, path)
        self.seconds = interval.wanted_seconds(environment_using(environment, host, path), host)
        self.needed = self.is_interval_ours() and self.present_interval() != self.seconds

    def is_too_slow(self) -> bool:
        """Whether the theme needs a quicker timer than the file sets, whoever set it."""
        present = self.present_interval()
        is_quick = isinstance(present, int | float) and 0 < present <= interval.QUICK_SECONDS
        return "line" in self.installed_surfaces() and self.seconds == interval.QUICK_SECONDS and not is_quick

    def apply(self) -> None:
        """Save the new interval in both the settings and the record, or in neither, lest it pass for the user's."""
        if self.record.is_borrowed:
            raise UserError("it was installed from another home; run `statusline-theme install` in this one")
        self.set_interval(self.seconds)
        if self.is_as_we_left_it:
            self.record.unchanged_digest = digest(self.draft.text)
        self.draft.save()
        try:
            self.record.save(self.earlier_command())
        except BaseException:
            replace_text(self.draft.path, self.draft.original or "")
            raise
