"""The small files that hosts keep beside a log."""

from __future__ import annotations

from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.system import calls, derived, files, package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from statusline_theme.sources.activity.model import Agent, AgentFiles
    from statusline_theme.sources.base import Query


def read_json(path: str) -> Payload:
    """Empty if the file is missing or half written."""
    try:
        return Payload(parse_json(files.read(path, 1 << 20, follow=True) or b""))
    except PayloadError:
        return Payload({})


def names_in(folder: str, ending: str) -> list[str]:
    files.note(folder)
    try:
        return sorted([name for name in calls.listdir(folder) if name.endswith(ending)])
    except (OSError, ValueError):
        return []


def is_file_name(text: str) -> bool:
    """Whether an id from a payload is safe to put in a path."""
    return text.replace("-", "").replace("_", "").isalnum()


def agents_in(query: Query, folder: str, read: Callable[[Payload, str, float], Agent | None]) -> list[Agent]:
    """From a file each, the oldest first. `read` is given one that has changed, with its agent's id and its time."""
    if not (names := names_in(folder, ".meta.json")):
        return []
    before: AgentFiles = derived.recall(query.environment, key := ("agents", folder)) or {}
    found: AgentFiles = {}
    for name in names:
        if stamp := files.stamp(path := f"{folder}/{name}"):
            seen, agent = before.get(name, (None, None))
            if seen != stamp and (meta := read_json(path)).data:
                agent = read(meta, name.removeprefix("agent-").removesuffix(".meta.json"), stamp[0] / 1e9)
            found[name] = stamp, agent
    if query.live and found != before:
        derived.remember(query.environment, key, found, package.code_stamps("sources.activity."))
    return sorted([agent for _, agent in found.values() if agent], key=lambda agent: agent["started"] or 0)
