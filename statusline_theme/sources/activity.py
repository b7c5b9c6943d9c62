"""What a session has done lately. A render is activity if the agent's figures moved, not if only the clock did."""

from __future__ import annotations

import time

from statusline_theme.fields.payload import Payload
from statusline_theme.system import folders, getenv, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.normalize import Fields

_TOTALS = {
    "session": ("api_duration", "input_tokens", "output_tokens", "lines_added", "lines_removed"),
    "cost": ("usd", "credits", "premium_requests"),
}
_LEVELS = {"session": ("state",), "context": ("tokens", "percent")}
# Where the host names its own process, which tells two terminals with one session apart.
_PROCESS_VARIABLES = {"claude": "CLAUDE_PID", "copilot": "COPILOT_LOADER_PID"}
_REMEMBERED_TOTALS = 48
_RECENT_SECONDS = 600
_SHORTEST_TREND_SECONDS = 60
_SAMPLE_SECONDS = 10


def session_key(fields: Fields, surface: str) -> store.Key:
    """A host may call once for each surface, and each call must notice activity for itself."""
    read = Payload(fields).get
    process = getenv(_PROCESS_VARIABLES[read("host.name")]) if read("host.name") in _PROCESS_VARIABLES else None
    return read("host.name"), surface, read("session.id") or read("dir.path"), process


class Session:
    def __init__(self, fields: Fields, surface: str, live: bool) -> None:
        def values(table: dict[str, tuple[str, ...]]) -> list[object]:
            return [fields.get(group, {}).get(name) for group, names in table.items() for name in names]

        self._now: float = fields["now"]
        self._percent: float | None = fields.get("context", {}).get("percent")
        self._tokens: int | None = fields.get("context", {}).get("tokens")
        key, folder = ("activity", *session_key(fields, surface)), f"{folders.state()}/sessions"
        # Kimi Code sends no totals, but its exact token count serves as well.
        running = [self._tokens] if fields.get("host", {}).get("name") == "kimi" else values(_TOTALS)
        totals, levels = store.digest(ascii(running).encode()), values(_LEVELS)
        seen, last_levels, changed_at, samples = store.load(folder, key) or ([], None, 0.0, [])
        # Totals never go back to an earlier value, so these come from another terminal with the same session.
        self.is_behind: bool = totals in seen[1:]
        self.is_new = not seen
        self.active: bool = not self.is_behind and (seen[:1], last_levels) != ([totals], levels)
        # By the real clock, to compare with the caches' times. The other times follow --now.
        self.changed_at: float = time.time() if self.active else min(changed_at, time.time())
        # When the context held how much: tokens, or percent where the host sends no more.
        self._samples: list[tuple[float, float]] = [] if self.is_behind else samples
        if self.active:
            self._sample()
            seen = list(dict.fromkeys([totals, *seen]))[:_REMEMBERED_TOTALS]
            if live:
                store.save(folder, key, (seen, levels, self.changed_at, samples))
        elif live and totals in seen[_REMEMBERED_TOTALS // 2 :]:  # or the busier terminal would push it out
            store.save(folder, key, (list(dict.fromkeys([seen[0], totals, *seen])), last_levels, changed_at, samples))

    def _sample(self) -> None:
        used, samples = self._tokens or self._percent, self._samples
        if not used or (samples and (used < samples[-1][1] or not 0 <= self._now - samples[-1][0] < _RECENT_SECONDS)):
            samples.clear()  # compacted, or back from a break
        if len(samples) > 1 and samples[-1][0] - samples[-2][0] < _SAMPLE_SECONDS:
            samples.pop()
        if used:
            samples.append((self._now, used))
        while len(samples) > 2 and self._now - samples[1][0] >= _RECENT_SECONDS:
            del samples[0]

    def runway(self) -> float | None:
        """Seconds until the context is full, at the rate of the last ten minutes of work."""
        if not self._percent or not self._samples:
            return None
        (start, before), (end, used) = self._samples[0], self._samples[-1]
        if end - start < _SHORTEST_TREND_SECONDS or used <= before or self._now - end >= _RECENT_SECONDS:
            return None
        room = max(used * 100 / self._percent - used, 0)
        return room * (end - start) / (used - before)
