"""The accounts that are used in one config folder of a host, and the newest quota readings of each.

No payload names its account, and a user can sign in to another while sessions stay open. So accounts are told apart by
their windows: one account cannot have two running weeks that end at different times.
"""

from itertools import count

from statusline_theme.hosts.base import Host
from statusline_theme.sources.sessions.quota.readings import Reading, are_newest, merged, same_window
from statusline_theme.system.environment import Environment


class Accounts:
    """The stored readings of the host's config folder, as they are at the time `now`."""

    def __init__(self, environment: Environment, host: Host, now: float) -> None:
        self._store = environment.state
        self._key = ("quotas", host.name, host.profile_folder(environment) or "")
        self._now = now
        stored: dict[int, list[Reading]] = self._store.load(self._key) or {}
        # By each account's number, the readings of its windows that have not reset yet.
        self._running: dict[int, list[Reading]] = {}
        for number, readings in stored.items():
            if running := [reading for reading in readings if reading[1] > now]:
                self._running[number] = running

    def number_of(self, sent: list[Reading]) -> int:
        """Return the number of the account that was sent these readings, or a free number if it is a new one."""
        possible = [number for number, known in self._running.items() if not _contradict(known, sent)]
        if not possible:
            return next(number for number in count() if number not in self._running)
        return max(possible, key=lambda number: _windows_in_common(self._running[number], sent))

    def newest_readings(self, sent: list[Reading]) -> list[Reading]:
        """Return what is known of the account that was sent these readings."""
        return self._running.get(self.number_of(sent), [])

    def add(self, sent: list[Reading], replied: bool) -> bool:
        """Store the readings that are newer. Return whether they are the newest in the folder. Raises OSError."""
        updated = merged(self.newest_readings(sent), sent, replied, self._now)
        accounts = self._running | {self.number_of(sent): updated}
        if accounts != self._running and not self._store.save(self._key, accounts):
            raise OSError(f"{self._store.folder} cannot be written")
        return replied or are_newest(sent, [reading for readings in accounts.values() for reading in readings])


def _contradict(known: list[Reading], sent: list[Reading]) -> bool:
    """Whether two sets of readings must be of different accounts: a window has begun in both, but ends apart."""
    begun = [reading for reading in known if _has_begun(reading)]
    labels = {reading[0] for reading in begun}
    return any(_has_begun(own) and own[0] in labels and not same_window(known, own) for own in sent)


def _has_begun(reading: Reading) -> bool:
    """Whether a window is in use, which fixes its reset time. That of an unused one moves with the clock."""
    _, resets_at, figures = reading
    return bool(resets_at and figures.get("percent"))


def _windows_in_common(known: list[Reading], sent: list[Reading]) -> int:
    """Count the sent readings whose quota window is among the known ones."""
    return sum(same_window(known, own) is not None for own in sent)
