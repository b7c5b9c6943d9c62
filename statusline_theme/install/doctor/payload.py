"""Checks that a host's last payload still holds what the theme reads, since an upgrade can rename or drop a key.

The host's samples show what it used to send, and which fields come from which key.
"""

import copy
from collections.abc import Iterator

from statusline_theme.engine import SAMPLE_HOME
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload, PayloadError
from statusline_theme.preview import payloads
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.values import Value

_FIX = "upgrade statusline-theme; if that does not help, report it as a bug with the host's version"


def payload_findings(environment: Environment, host: Host) -> Iterator[Finding]:
    """Yield a problem if the host's last payload lacks a key that gives one of the theme's fields."""
    try:
        [(_, payload)] = last_payloads(environment, host)
    except (UserError, PayloadError, OSError) as error:
        yield Finding("note", f"its last payload cannot be read: {error}")
        return
    # An empty payload is somebody's trial, and an old version may never have had the keys.
    version = payload.version()
    if not payload.data or (version and version < host.always_sends_since):
        return
    lost = list(dict.fromkeys([*_missing_keys(host, payload), *_renamed_tables(host, payload)]))
    settings = LastCall(host, payload).settings(environment, {})
    theme = load_theme(environment, settings.theme, settings.appearance)["theme"]
    fields = _fields_from(host, lost, theme["surfaces"]["line"]["reads"])
    if fields:
        cause = f"its last payload has no usable {', '.join(lost)}"
        yield Finding("problem", f"{cause}, so the theme's {', '.join(fields)} may be absent or wrong", _FIX)


def _missing_keys(host: Host, payload: Payload) -> Iterator[str]:
    """Yield the keys that the host always sends, and that are gone or of another type. Null only means "not yet"."""
    sample = payloads.sample_of(host.name)
    for path in host.always_sends:
        parts = path.split(".")
        for length in range(1, len(parts) + 1):
            key = ".".join(parts[:length])
            value = payload.get(key)
            if value is None and payload.has(key):
                break
            if _json_type(value) != _json_type(sample.get(key)):
                yield key
                break


def _json_type(value: Value) -> type:
    """Return a value's type, with all numbers alike, as they are in JSON."""
    return float if type(value) is int else type(value)


def _renamed_tables(host: Host, payload: Payload) -> Iterator[str]:
    """Yield the tables whose members stand under a new name. A table such as the quotas may also be rightly absent."""
    sample = payloads.sample_of(host.name)
    new_tables = [payload.table(name) for name in payload.data if name not in sample.data]
    for name in sample.data:
        members = sample.table(name).keys()
        # One member in common, such as `name`, may be chance.
        if name not in payload.data and any(len(members & table.keys()) > 1 for table in new_tables):
            yield name


def _fields_from(host: Host, keys: list[str], reads: frozenset[str]) -> list[str]:
    """Return those of `reads` that change in any of the host's samples when these keys are taken out."""
    changed: set[str] = set()
    for scenario in scenarios().values():
        if scenario.host.name != host.name:
            continue
        reduced = Payload(copy.deepcopy(scenario.payload.data))
        for key in keys:
            if reduced.has(key):
                payloads.remove(reduced, [key])
        before = host.fields(scenario.payload, scenario.now, SAMPLE_HOME)
        after = host.fields(reduced, scenario.now, SAMPLE_HOME)
        changed.update(name for name in reads if before.get(name) != after.get(name))
    return sorted(changed)
