"""Finds a status line script: by the command that a host runs or ran, in a given file, or among the kept ones."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.customize.importers.base import ToolCommand, words_of
from statusline_theme.customize.importers.search import importer_of
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.install import launcher, shells
from statusline_theme.install.change import Change
from statusline_theme.install.diff import program_only
from statusline_theme.install.settings_files import current_file
from statusline_theme.system import WINDOWS, files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.run_words import as_shell_line
from statusline_theme.theme.config.settings import load_settings

# These programs run a file that cannot be started by itself, by its suffix.
INTERPRETERS = {
    **dict.fromkeys((".sh", ".bash"), "bash"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
    ".py": "python" if WINDOWS else "python3",
    ".zsh": "zsh",
    ".fish": "fish",
    ".ts": "bun",
    ".rb": "ruby",
    ".pl": "perl",
    ".ps1": "pwsh",
}
_CONFIG_SUFFIXES = (".json", ".toml")
# Nearly every script is written for this host.
_USUAL_HOST = "claude"
_HEAD_BYTES = 512


@dataclass
class Script:
    """A status line of the user's own."""

    # This line for the shell runs it.
    line: str
    # These hosts run it or ran it, so it can read their payloads.
    hosts: list[Host]
    # The user's own timer in the host's settings had this many seconds.
    interval: float | None = None
    # An inline command has no file.
    path: Path | None = None


def script_or_program(line: str) -> str:
    """Return the name of a command line's script, or else of its program. The rest of it may hold a secret."""
    for word in words_of(line):
        if re.fullmatch(r"[\w./\\~${}-]+", word) and Path(word).suffix.lower() in INTERPRETERS:
            return word
    return program_only(line)


def run_by_hosts(environment: Environment, chosen: Iterable[Host]) -> list[Script]:
    """Return the scripts that these hosts run as their status line, or ran before our `install`.

    A project's settings do not count, since a command there may name a file that any other project could supply too.
    """
    scripts: dict[str, Script] = {}
    for host in chosen:
        entry = _own_entry(environment, host)
        line = launcher.command_in(entry.data)
        if not line or launcher.calls_us(line) or importer_of(line):
            continue
        interval_key = host.slots["line"].interval
        interval = entry.number(interval_key) if interval_key else None
        path = next(filter(is_script, _named_files(environment, line)), None)
        script = scripts.setdefault(line, Script(line, [], interval, path))
        if host not in script.hosts:
            script.hosts.append(host)
    return list(scripts.values())


def of_host(environment: Environment, host: Host) -> Script | None:
    """Return the script that one host runs or ran, if any. Raise UserError if that host's settings cannot be read.

    Any other hosts that run it too follow this one in its `hosts`.
    """
    if errors := settings_errors(environment, [host]):
        raise UserError(errors[0])
    scripts = run_by_hosts(environment, [host, *hosts.every()])
    return next((script for script in scripts if host in script.hosts), None)


def settings_errors(environment: Environment, chosen: Iterable[Host]) -> list[str]:
    """Return the error for each of these hosts whose settings may hold a status line command, but cannot be read."""
    errors = []
    for host in chosen:
        try:
            if "line" in host.slots:
                Change(environment, host, current_file(environment, host))
        except (OSError, UserError) as error:
            errors.append(str(error))
    return errors


def _own_entry(environment: Environment, host: Host) -> Tree:
    """Return the user's own status line entry for a host: that in its settings, or else the one that ours replaced."""
    if "line" not in host.slots:
        return Tree({})
    # Settings that cannot be read are passed over, because `settings_errors` reports them.
    with suppress(OSError, UserError):
        change = Change(environment, host, current_file(environment, host))
        command = change.command_of("line")
        if command and not launcher.calls_us(command):
            change.remove_keys_left_behind("line")
            return Tree(change.draft.get(host.slots["line"].key))
        return Tree(change.record.previous.get("line"))
    return Tree({})


def _named_files(environment: Environment, line: str) -> Iterator[Path]:
    """Yield each file that a command line names by its whole path, the last first, as a script follows its shell."""
    call = ToolCommand(environment, line)
    for word in reversed(call.words):
        path = call.path(word)
        if path.is_absolute() and os.path.isfile(path):
            yield path


def _head(path: Path) -> bytes:
    """Return the first bytes of a file, or none if it cannot be read."""
    return files.read(str(path), _HEAD_BYTES, follow=True) or b""


def is_script(path: Path) -> bool:
    """Whether a file is a script or a compiled program, and not another tool's config."""
    suffix = path.suffix.lower()
    if suffix in _CONFIG_SUFFIXES or not os.path.isfile(path):
        return False
    head = _head(path)
    is_compiled = b"\0\0\0" in head and os.access(path, os.X_OK)
    return suffix in INTERPRETERS or head.startswith(b"#!") or is_compiled


def in_file(environment: Environment, path: Path) -> Script | None:
    """Return the script in a file, or None if it holds none. If a host runs that file, its command line counts."""
    if path.suffix.lower() in _CONFIG_SUFFIXES or not os.path.isfile(path):
        return None
    for script in run_by_hosts(environment, hosts.every()):
        if any(map(path.samefile, _named_files(environment, script.line))):
            return replace(script, path=path)
    if not is_script(path):
        return None
    words = [*_interpreter_of(path), os.path.abspath(path)]
    host = hosts.named(_USUAL_HOST)
    if WINDOWS:
        return Script(shells.windows_command(words, host.windows_shell, shells.short_path_of), [host], path=path)
    return Script(shells.unix_command(words, environment.home), [host], path=path)


def _interpreter_of(path: Path) -> list[str]:
    """Return the words that go before a script's path to run it, which are none if it starts by itself."""
    head = _head(path)
    if head.startswith(b"#!") and not WINDOWS:
        first_line = head[2:].partition(b"\n")[0].decode(errors="replace")
        return [] if os.access(path, os.X_OK) else words_of(first_line)
    interpreter = INTERPRETERS.get(path.suffix.lower())
    return [interpreter] if interpreter else []


def kept(environment: Environment) -> dict[str, Script]:
    """Return the scripts that the config keeps, by the names of their commands."""
    scripts = {}
    for name, command in load_settings(environment).grants["commands"].items():
        if "script" in command:
            line = as_shell_line(command["run"])
            scripts[name] = Script(line, [*map(hosts.named, command["script"]["hosts"])])
    return scripts


def named(environment: Environment, typed: str) -> Script:
    """Return the script that the user means by a file, a kept command's name, or the name of the host that runs it."""
    script = in_file(environment, Path(typed)) or kept(environment).get(typed.removeprefix("command."))
    if not script and typed in hosts.names():
        host = hosts.named(typed)
        script = of_host(environment, host)
        if not script:
            raise UserError(f"{host.title} runs no script of your own; name a script's file or a kept command")
    if script:
        return script
    if os.path.exists(typed):
        raise UserError(f"{typed} is no script: it has no #! line, and no suffix such as .sh or .py")
    raise UserError(f"there is no file {typed}; name a script's file, a kept command, or a host that runs a script")
