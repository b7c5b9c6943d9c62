"""Finds another tool's config: by the command that a host runs or ran, in its usual place, or in a given file."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from statusline_theme import hosts, limits
from statusline_theme.customize import importers
from statusline_theme.customize.importers.base import Call, Importer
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
class Found:
    importer: Importer
    call: Call
    # None for a tool that runs on its defaults.
    path: Path | None
    # The host whose command it is.
    host: Host | None = None

    def line(self) -> Line:
        layers = self.importer.layers(self.path, self.call) if self.path else []
        config = Options(reduce(_overlaid, map(read_config, layers), dict[str, Value]()))
        try:
            line = self.importer.line_from(config, self.call)
        except UserError as error:
            raise UserError(f"{self.path or self.importer.title}: {error}") from None
        if len(layers) > 1:
            line.notes.insert(0, f"{layers[-1].name} was read on top of {layers[0].name}.")
        return line


def _overlaid(base: dict[str, Value], top: dict[str, Value]) -> dict[str, Value]:
    """Tables are merged key by key, and any other value replaces the one below it."""
    merged = dict(base)
    for key, value in top.items():
        below = merged.get(key)
        merged[key] = _overlaid(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return merged


def read_config(path: Path) -> dict[str, Value]:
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


def in_file(environment: Environment, path: Path) -> Found:
    """If a host runs its tool on this very file, the flags of that command count too."""
    config = Options(read_config(path))
    for found in run_by_hosts(environment, hosts.every()):
        if found.path and found.path.exists() and found.path.samefile(path):
            return found
    for importer in importers.every():
        if importer.recognizes(config):
            return Found(importer, Call(environment), path)
    if config.has("statusLine"):
        raise UserError(f"{path} holds a host's settings, not a status line's; run `import` without a file")
    if config.has("line") or config.has("extends"):
        raise UserError(f"{path} is a theme of ours; `statusline-theme add` takes it")
    raise UserError(f"{path} has none of the keys of a config of {known_tools()}")


def on_this_machine(environment: Environment) -> list[Found]:
    """The likeliest first. A host may start a tool through a script of the user's, so the usual places count too."""
    call, unique = Call(environment), dict[tuple[str, Path | None], Found]()
    usual = [Found(importer, call, path) for importer in importers.every() if (path := _existing(importer, call))]
    for found in (*run_by_hosts(environment, hosts.every()), *filter(_is_for_a_line, usual)):
        unique.setdefault((found.importer.name, found.path), found)
    return list(unique.values())


def run_by_hosts(environment: Environment, chosen: Iterable[Host]) -> Iterator[Found]:
    for host in chosen:
        for command in commands_of(environment, host):
            call = Call(environment, command)
            for importer in importers.every():
                if re.search(importer.command_pattern, command):
                    wanted = None if importer.has_defaults else importer.config_files(call)[0]
                    yield Found(importer, call, _existing(importer, call) or wanted, host)
                    break


def commands_of(environment: Environment, host: Host) -> list[str]:
    """Other status lines: the user's, the one that our `install` replaced, and that of the project here."""
    commands: list[str | None] = []
    with suppress(OSError, UserError):  # `doctor` reports settings that cannot be read
        change = Change(environment, host, Path(host.settings_file(environment)).absolute())
        commands += [change.command_of("line"), change.earlier_command()]
    commands.append(present_command(environment, host))
    return [command for command in dict.fromkeys(commands) if command and not launcher.calls_us(command)]


def present_command(environment: Environment, host: Host) -> str | None:
    paths = [host.settings_file(environment), *host.stronger_settings(environment, os.getcwd())]
    return launcher.command_in(merged_entry(paths, host.slots["line"].key).data)


def known_tools() -> str:
    *others, last = [importer.title for importer in importers.every()]
    return f"{', '.join(others)} or {last}"


def _is_for_a_line(found: Found) -> bool:
    config: dict[str, Value] = {}
    # The cause of an error is shown later, if this is the config that gets imported.
    with suppress(UserError):
        config = read_config(found.path) if found.path else {}
    return found.importer.is_for_a_line(Options(config))


def _existing(importer: Importer, call: Call) -> Path | None:
    return next((path for path in importer.config_files(call) if os.path.isfile(path)), None)
