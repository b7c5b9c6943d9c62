"""The host CLIs that call us. Each has one module and one sample payload, which are found by their file names."""

import functools
import importlib

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import files, package

_FOLDER = f"{package.FOLDER}/hosts"
# This ranks after any number that `Host.recognizes` returns.
_UNRECOGNIZED = 100


@functools.cache
def names() -> list[str]:
    """Return the names of all hosts, without importing their modules."""
    return [name.removesuffix(".json") for name in files.names_in(_FOLDER, ".json")]


def sample_file(name: str) -> str:
    """Return the path of a host's sample payload, which has everything that the host can send."""
    return f"{_FOLDER}/{name}.json"


@functools.cache
def named(name: str) -> Host:
    """Return the host with this name, importing its module on first use."""
    host: Host = importlib.import_module(f"{__name__}.{name}").HOST
    return host


def every() -> list[Host]:
    """Return all hosts."""
    return [named(name) for name in names()]


def sender_of(payload: Payload) -> Host:
    """Return the host that sent a payload.

    Only the payload counts, because nested programs inherit a host's environment variables.
    """
    return min(every(), key=lambda host: host.recognizes(payload) or _UNRECOGNIZED)
