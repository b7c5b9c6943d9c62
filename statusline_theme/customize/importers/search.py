"""Finds another tool's config: by the command that a host runs or ran, in its usual place, or in a given file."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from statusline_theme import hosts, limits
from statusline_theme.customize import importers
from statusline_theme.customize.importers.base import Importer, ToolCommand
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.options import Options
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.settings import merged_entry, parse_settings
from statusline_theme.install import launcher
from statusline_theme.install.change import Change
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value


@dataclass
class FoundConfig:
    """A config of another tool that was found, with its importer and the command that starts the tool."""

    importer: Importer
    call: ToolCommand
    # The path is None for a tool that runs on its defaults.
    path: Path | None
    # The host is set if the config was found through its status line command.
    host: Host | None = None

    def line(self) -> Line:
        """Read the config's files, and convert them to a line."""
        layers = self.importer.layers(self.path, self.call) if self.path else []
        merged: dict[str, Value] = {}
        for layer in layers:
            merged = _deep_merge(merged, read_config(layer))
        try:
            line = self.importer.line_from(Options(merged), self.call)
        except UserError as error:
            raise UserError(f"{self.path or self.importer.title}: {error}") from None
        if len(layers) > 1:
            line.notes.insert(0, f"{layers[-1].name} was read on top of {layers[0].name}.")
        return line


def _deep_merge(base: dict[str, Value], top: dict[str, Value]) -> dict[str, Value]:
    """Return `base` overridden by `top`. Tables are merged key by key, and any other value is replaced."""
    merged = dict(base)
    for key, value in top.items():
        below = merged.get(key)
        if isinstance(below, dict) and isinstance(value, dict):
            merged[key] = _deep_merge(below, value)
        else:
            merged[key] = value
    return merged


def read_config(path: Path) -> dict[str, Value]:
    """Parse another tool's JSON or TOML config. Raise a UserError that names the cause if that fails."""
    data = files.read(str(path), limits.THEME_BYTES + 1, follow=True)
    if data is None:
        raise UserError(f"there is no readable file at {path}")
    if len(data) > limits.THEME_BYTES:
        raise UserError(f"{path} is larger than {limits.THEME_BYTES // 1024} KiB, so it is no status line's config")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8") from None
    if not text.strip():
        raise UserError(f"{path} is empty")
    if text.lstrip().startswith("```"):
        raise UserError(f"{path} starts with a Markdown fence; delete the lines with ``` at its start and end")
    return parse_settings(str(path.with_suffix(path.suffix.lower())), text)


def in_file(environment: Environment, path: Path) -> FoundConfig:
    """Find out which tool's config a file is. Raise UserError if no importer recognizes it.

    If a host runs the tool on this very file, the flags of that command count too.
    """
    config = Options(read_config(path))
    for found in run_by_hosts(environment, hosts.every()):
        if found.path and found.path.exists() and found.path.samefile(path):
            return found
    for importer in importers.every():
        if importer.recognizes(config):
            return FoundConfig(importer, ToolCommand(environment), path)
    if config.has("statusLine"):
        raise UserError(f"{path} holds a host's settings, not a status line's; run `import` without a file")
    if config.has("line") or config.has("extends"):
        raise UserError(f"{path} is a theme of ours; `statusline-theme add` takes it")
    raise UserError(f"{path} has none of the keys of a config of {known_tools()}")


def on_this_machine(environment: Environment) -> list[FoundConfig]:
    """Return the configs of all other tools on this machine, with the likeliest to be in use first.

    A host may start a tool through a script of the user's, so a config in a tool's usual place counts too.
    """
    unique: dict[tuple[str, Path | None], FoundConfig] = {}
    for found in (*run_by_hosts(environment, hosts.every()), *_in_usual_places(environment)):
        unique.setdefault((found.importer.name, found.path), found)
    return list(unique.values())


def _in_usual_places(environment: Environment) -> Iterator[FoundConfig]:
    """Yield each status line config that lies where its tool looks by default."""
    call = ToolCommand(environment)
    for importer in importers.every():
        path = _first_existing_config(importer, call)
        if path and _is_for_a_line(importer, path):
            yield FoundConfig(importer, call, path)


def run_by_hosts(environment: Environment, chosen: Iterable[Host]) -> Iterator[FoundConfig]:
    """Yield the config of each known tool that these hosts run as their status line, or ran before our `install`."""
    for host in chosen:
        for command in commands_of(environment, host):
            importer = importer_of(command)
            if not importer:
                continue
            call = ToolCommand(environment, command)
            path = _first_existing_config(importer, call)
            if not path and not importer.has_defaults:
                # The tool needs a config, so reading this path tells the user which file is missing.
                path = importer.config_files(call)[0]
            yield FoundConfig(importer, call, path, host)


def importer_of(command: str) -> Importer | None:
    """Return the importer for the tool that a host's command starts, or None if it starts no tool that we know."""
    return next((importer for importer in importers.every() if re.search(importer.command_pattern, command)), None)


def commands_of(environment: Environment, host: Host) -> list[str]:
    """Return a host's status line commands that are not ours.

    They are the one in the user's settings, the one that our `install` replaced, and that of the project here.
    """
    commands: list[str | None] = []
    # Settings that cannot be read are passed over, because `doctor` reports them.
    with suppress(OSError, UserError):
        change = Change(environment, host, Path(host.settings_file(environment)).absolute())
        commands += [change.command_of("line"), change.earlier_command()]
    commands.append(current_command(environment, host))
    return [command for command in dict.fromkeys(commands) if command and not launcher.calls_us(command)]


def current_command(environment: Environment, host: Host) -> str | None:
    """Return the status line command that the host would run in the working folder."""
    if "line" not in host.slots:
        return None
    paths = [host.settings_file(environment), *host.stronger_settings(environment, os.getcwd())]
    return launcher.command_in(merged_entry(paths, host.slots["line"].key).data)


def known_tools() -> str:
    """Return the names of the tools that can be imported, as "a, b or c"."""
    *others, last = [importer.title for importer in importers.every()]
    return f"{', '.join(others)} or {last}"


def _is_for_a_line(importer: Importer, path: Path) -> bool:
    """Whether the config file shows that its tool is used as a status line."""
    config: dict[str, Value] = {}
    # The cause of an error is shown later, if this is the config that gets imported.
    with suppress(UserError):
        config = read_config(path)
    return importer.is_for_a_line(Options(config))


def _first_existing_config(importer: Importer, call: ToolCommand) -> Path | None:
    """Return the config file that the tool would read, or None if none of its files exists."""
    return next((path for path in importer.config_files(call) if os.path.isfile(path)), None)
