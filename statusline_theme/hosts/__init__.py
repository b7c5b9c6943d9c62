"""One module and one sample payload for each host CLI. Both are found by their file names."""

import functools
import importlib

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import files, package

_FOLDER = f"{package.FOLDER}/hosts"


@functools.cache
def names() -> list[str]:
    return [name.removesuffix(".json") for name in files.names_in(_FOLDER, ".json")]


def sample_file(name: str) -> str:
    """A payload with everything that the host can send."""
    return f"{_FOLDER}/{name}.json"


@functools.cache
def named(name: str) -> Host:
    host: Host = importlib.import_module(f"{__name__}.{name}").HOST
    return host


def every() -> list[Host]:
    return [named(name) for name in names()]


def sender_of(payload: Payload) -> Host:
    """Environment variables are inherited by nested programs, so only the payload counts."""
    return min(every(), key=lambda host: host.recognizes(payload) or 100)
