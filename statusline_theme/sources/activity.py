"""What a session has done lately. A render is activity if the agent's figures moved, not if only the clock did."""

from __future__ import annotations

import time

from statusline_theme.system import folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources import Inquiry

_SIGNS = {
    "session": ("api_duration", "input_tokens", "output_tokens", "lines_added", "lines_removed", "state"),
    "context": ("tokens", "percent"),
    "cost": ("usd", "credits", "premium_requests"),
}
_RECENT_SECONDS = 600
_SHORTEST_TREND_SECONDS = 60
_SAMPLE_SECONDS = 10


class Session:
    def __init__(self, inquiry: Inquiry) -> None:
        self._now = inquiry.now
        self._percent: float | None = inquiry.get("context", "percent")
        self._tokens: int | None = inquiry.get("context", "tokens")
        key, folder = ("session", *inquiry.session_key()), f"{folders.state()}/sessions"
        signs = [inquiry.get(group, name) for group, names in _SIGNS.items() for name in names]
        saved_signs, changed_at, samples = store.load(folder, key) or (None, 0.0, [])
        self.active: bool = signs != saved_signs
        # By the real clock, to compare with the caches' times. The other times follow --now.
        self.changed_at: float = time.time() if self.active else min(changed_at, time.time())
        # When the context held how much: tokens, or percent where the host sends no more.
        self._samples: list[tuple[float, float]] = samples
        if self.active:
            self._sample()
            if inquiry.live:
                store.save(folder, key, (signs, self.changed_at, self._samples))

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
