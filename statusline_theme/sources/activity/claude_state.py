"""The file in which a running Claude Code says whether it is busy, idle or waiting."""

from __future__ import annotations

from statusline_theme.sources.activity.side_files import read_json


def read_state(path: str, session: str | None) -> tuple[bool | None, bool | None, float | None]:
    """Whether it is busy, whether it is asking for approval, and when this run of it started."""
    state = read_json(path)
    # A killed host leaves its file, and process ids are reused.
    if state.text("sessionId") != session:
        return None, None, None
    status, started = state.text("status"), state.milliseconds("startedAt")
    if status not in ("idle", "busy", "waiting"):
        return None, None, started
    return status != "idle", status == "waiting" and "permission" in (state.text("waitingFor") or ""), started
