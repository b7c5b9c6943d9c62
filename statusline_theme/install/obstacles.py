"""Finds what in a host's settings keeps our line from showing. `install` warns of it, and `doctor` reports it."""

import json
from collections.abc import Iterator
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install import launcher
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value

# The layers are a host's settings by the path of their file, weakest first.
Layers = dict[str, Payload]


def find_obstacles(environment: Environment, host: Host, own: Payload, project: str, install: str) -> Iterator[Finding]:
    """Yield what would hide the line in a session that starts in `project`, and a note for each unreadable file.

    `own` is the user's settings, and `install` the command that would repair our entry in them.
    """
    own_path = host.settings_file(environment)
    layers: Layers = {own_path: own}
    for path in host.stronger_settings(environment, project):
        # In the home folder, the project's file is the user's own.
        if Path(path).resolve() != Path(own_path).resolve():
            try:
                layers[path] = read_settings(path)
            except UserError as error:
                yield Finding("note", str(error))

    blockers = list(_blockers(host, layers))
    yield from blockers

    slot = host.slots.get("line")
    if not slot:
        return
    key = ".".join(slot.key)
    path, command = _command_in_force(layers, key)
    if command and not launcher.calls_us(command):
        yield Finding("problem", f"{path} sets its own {key}, which overrides ours here", f"remove {key} from it")
    elif not blockers:
        for name, required in slot.required.items():
            path, value = _in_force(layers, f"{key}.{name}")
            if value != required:
                fix = f"run `{install}` again" if path == own_path else f"remove {key}.{name} from it"
                yield Finding("problem", f"{path}: {key}.{name} is not {_as_text(required)}", fix)


def _command_in_force(layers: Layers, key: str) -> tuple[str, str | None]:
    """Return the strongest file whose entry at this key has a command, and the command. Else the weakest and None."""
    for path in reversed(layers):
        command = launcher.command_in(layers[path].get(key))
        if command:
            return path, command
    return next(iter(layers)), None


def _blockers(host: Host, layers: Layers) -> Iterator[Finding]:
    """Yield a problem for each setting in force with which the host shows no status line at all."""
    for blocker in host.blockers:
        path, value = _in_force(layers, blocker.key)
        if value is blocker.value:
            yield Finding("problem", f"{path}: {blocker.key} is {_as_text(value)}", blocker.fix)


def _in_force(layers: Layers, key: str) -> tuple[str, Value]:
    """Return the strongest file that sets this key, and its value there. If none does, the weakest and None."""
    for path in reversed(layers):
        if layers[path].get(key) is not None:
            return path, layers[path].get(key)
    return next(iter(layers)), None


def _as_text(value: Value) -> str:
    """Return a string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else json.dumps(value)
