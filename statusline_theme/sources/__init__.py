"""Facts from this machine. A source is imported and asked only if the theme reads one of its fields."""

from __future__ import annotations

import time

from statusline_theme.sources.activity import Session, session_key
from statusline_theme.sources.jobs import Answer, Job, consult
from statusline_theme.system import WINDOWS, getenv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from statusline_theme.fields.normalize import Fields

# On Windows the waiting includes starting a second Python.
RENDER_WAIT = 0.25 if WINDOWS else 0.1


class Inquiry:
    """One gathering of facts into `fields`. Only a `live` one stores anything or leaves work in the background."""

    def __init__(
        self,
        fields: Fields,
        reads: Collection[str],
        settings: dict[str, Any],
        live: bool,
        wait: float,
        surface: str = "line",
        session: Session | None = None,
    ) -> None:
        self.fields = fields
        self.reads = reads
        self.settings = settings
        self.now: float = fields["now"]
        self.live = live
        # By source: why it is absent, and how long its program last took.
        self.problems: dict[str, str] = {}
        self.seconds: dict[str, float] = {}
        # Whether to wait for every program to its end, as `doctor` does.
        self.thorough = False
        self.surface = surface
        self._deadline = time.monotonic() + wait
        self._session = session

    def wants(self, group: str, *keys: str) -> bool:
        """Whether the theme reads any of these members of the group or, with none given, any at all."""
        if group in self.reads:
            return True
        if keys:
            return any(f"{group}.{key}" in self.reads for key in keys)
        return any(name.startswith(f"{group}.") for name in self.reads)

    def get(self, group: str, key: str) -> Any:
        return self.fields.get(group, {}).get(key)

    def put(self, group: str, /, **values: Any) -> None:
        for key, value in values.items():
            if value is not None:
                self.fields.setdefault(group, {})[key] = value

    def ask(self, source: str, job: Job, wait: bool = True) -> Answer:
        """All that are waited for share one deadline."""
        patience = max(self._deadline - time.monotonic(), 0) if wait else 0
        answer = consult(job, job.seconds if self.thorough else patience, self.live)
        self.seconds[source] = answer.seconds
        if answer.error:
            self.problems[source] = answer.error
        return answer

    def session_key(self) -> tuple[object, ...]:
        return session_key(self.fields, self.surface)

    def session(self) -> Session:
        if self._session is None:
            self._session = Session(self.fields, self.surface, self.live)
        return self._session

    def gather(self) -> None:
        settings, raw = self.settings, self.fields["raw"]
        if self.wants("context") and self.get("host", "name") == "claude" and not raw.get("context_window"):
            from statusline_theme.sources import transcript

            transcript.gather(self)
        if self.wants("env"):
            self.put("env", **{name: getenv(name) for name in settings["env"]})
        if settings["commands"] and self.wants("command"):
            from statusline_theme.sources import commands

            commands.gather(self)
        needs_gh = settings["gh"] and self.wants("pr")
        if self.wants("git") or needs_gh:
            from statusline_theme.sources import repository

            root = repository.gather(self)
            if root and needs_gh:
                from statusline_theme.sources import pull_request

                pull_request.gather(self, root)
        if self.wants("rest"):
            from statusline_theme.sources import rest

            rest.gather(self)
        if self.wants("context", "runway"):
            self.put("context", runway=self.session().runway())
