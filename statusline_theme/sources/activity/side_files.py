"""Reads the small files that hosts keep beside a log."""

from collections.abc import Callable

from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.activity.model import Agent, AgentFiles
from statusline_theme.sources.base import Query
from statusline_theme.system import derived, files


def read_json(path: str) -> Payload:
    """Parse a JSON file. One that is missing or half written gives an empty payload."""
    try:
        return Payload(parse_json(files.read(path, 1 << 20, follow=True) or b""))
    except PayloadError:
        return Payload({})


def is_file_name(text: str) -> bool:
    """Whether an id from a payload is safe to put in a path."""
    return text.replace("-", "").replace("_", "").isalnum()


def agents_in(
    query: Query, folders: list[str], read: Callable[[Payload, str, float], Agent | None]
) -> dict[str, list[Agent]]:
    """Return the agents that have a `.meta.json` file in each of a session's folders, the oldest first.

    `read` is given a file that has changed, with its agent's id and the time when it was written.
    """
    key = ("agents", folders[0])
    names = {folder: files.names_in(folder, ".meta.json") for folder in folders}
    before: AgentFiles = {}
    if any(names.values()):
        before = derived.recall(query.environment, key) or {}
    found: AgentFiles = {}
    agents: dict[str, list[Agent]] = {folder: [] for folder in folders}
    for folder in folders:
        for name in names[folder]:
            path = f"{folder}/{name}"
            stamp = files.stamp(path)
            if stamp is None:
                continue
            stamp_before, agent = before.get(path, (None, None))
            if stamp_before != stamp and (meta := read_json(path)).data:
                file_id = name.removeprefix("agent-").removesuffix(".meta.json")
                agent = read(meta, file_id, stamp[0] / 1e9)
            found[path] = stamp, agent
            if agent:
                agents[folder].append(agent)
        agents[folder].sort(key=lambda agent: agent["started"] or 0)
    if query.live and found != before:
        derived.remember(query.environment, key, found, {})
    return agents
