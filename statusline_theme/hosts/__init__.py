"""One module and one sample payload for each host CLI. Both are found by their file names."""

from __future__ import annotations

import sys

from statusline_theme.system import calls, package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.hosts.base import Host

_FOLDER = f"{package.FOLDER}/hosts"


def names() -> list[str]:
    return sorted([name.removesuffix(".json") for name in calls.listdir(_FOLDER) if name.endswith(".json")])


def sample_file(name: str) -> str:
    """A payload with everything that the host can send."""
    return f"{_FOLDER}/{name}.json"


def named(name: str) -> Host:
    __import__(module := f"{__name__}.{name}")  # `importlib` is too slow to import
    host: Host = sys.modules[module].HOST
    return host


def every() -> list[Host]:
    return [named(name) for name in names()]


def sender_of(payload: Payload) -> Host:
    """Environment variables are inherited by nested programs, so only the payload counts."""
    return min(every(), key=lambda host: host.recognizes(payload) or 100)
