"""When the agent may have changed a file. A payload does not move while a tool runs, nor when it ends."""

from __future__ import annotations

from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.base import Query

# Where the host does not say whether its agent is at work, it is taken to be for this long after activity.
_TOOL_SECONDS = 60


def last_edit(query: Query) -> float:
    """The latest time at which one may have ended. A tool's result is logged at once."""
    log = query.host.log_file(query.payload)
    written = stamp[0] / 1e9 if log and (stamp := files.stamp(log)) else 0
    return max(query.session.changed_at, written if written <= query.environment.clock() else 0)


def may_be_editing(query: Query) -> bool:
    if (working := query.host.is_working(query.payload, query.environment)) is not None:
        return working
    if state := query.fields.text("session.state"):
        return state != "idle"
    return query.environment.clock() - query.session.changed_at < _TOOL_SECONDS
