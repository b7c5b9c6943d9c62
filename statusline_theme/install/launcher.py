"""Writes and recognises the command that a host runs, which starts one of the two clients.

For the shell client it is `. STATE/statusline-theme.sh && statusline_theme render --host NAME`. For the Python client
it is `PYTHON -I -S STATE/statusline-theme.py render --host NAME`.
"""

import json
import re
import shlex
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.install import launcher_files, shells
from statusline_theme.system import WINDOWS
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value

# With this flag of `render`, the process stays as a resident, and takes its calls on standard input.
STAY_FLAG = "--stay"
_CALLS_FUNCTION = " && statusline_theme "
_LAUNCHER = rf"statusline-theme(\.py\W* |\.sh\W*{_CALLS_FUNCTION})render --host "
_INSTALLED = re.compile(rf"{_LAUNCHER}|statusline-theme-[\w-]+\.cmd$")
_BATCH_FILE = re.compile(r"(\w:|/)[^\"=]*/statusline-theme-[\w-]+\.cmd")
_EARLIER = re.compile(r" --earlier '([^']*)'")


def command_in(entry: Value) -> str | None:
    """Return the command of a status line entry in a host's settings."""
    command = entry.get("command") if isinstance(entry, dict) else None
    return command if isinstance(command, str) else None


def is_installed_command(command: object) -> bool:
    """Whether `install` wrote the command, though the user may have added to it."""
    return isinstance(command, str) and bool(_INSTALLED.search(command))


def is_named_in(settings: str) -> bool:
    """Whether the text of a settings file holds an installed command."""
    return bool(re.search(rf"{_LAUNCHER}|statusline-theme-[\w-]+\.cmd", settings.replace(r"\u0026", "&")))


def calls_us(command: object) -> bool:
    """Whether the command runs our `render`, be it installed or written by hand."""
    return is_installed_command(command) or bool(re.search(r"statusline[-_]theme(\.exe)?\W* render\b", str(command)))


def is_batch_file(command: str) -> bool:
    """Whether the command is the `.cmd` file that a host without a shell gets on Windows."""
    return bool(_BATCH_FILE.fullmatch(command))


def words_of(command: str | None, home: str) -> list[str]:
    """Split an installed command into words, with $HOME expanded. Return none if it cannot be split."""
    if command and is_batch_file(command):
        return [command]
    try:
        words = shlex.split((command or "").removeprefix("& "))
    except ValueError:
        return []
    return [home + word[5:] if word.startswith("$HOME/") else word for word in words]


def is_unedited(command: str) -> bool:
    """Whether the command is exactly as `install` would write it in some home."""
    words = words_of(_EARLIER.sub("", command), "/$HOME")
    if len(words) == 1:
        return is_installed_command(command)
    flags = set(words[5::2]) <= {"--host", "--surface", "--chain"} and len(words) % 2 == 1
    if words[:1] == ["."] and len(words) > 4:
        rewritten = shell_client_command(Path(words[1]).parent, words[4:], "/$HOME")
    elif words[1:3] == ["-I", "-S"]:
        rewritten = shells.unix_command(words, "/$HOME")
    else:
        return False
    return is_installed_command(command) and flags and (WINDOWS or _EARLIER.sub("", command) == rewritten)


def state_folder_of(command: str | None, home: str) -> Path | None:
    """Return the folder of an installed command's script, which is the state folder as it was at `install`."""
    names = (f"/{launcher_files.SCRIPT_NAME}", f"/{launcher_files.SHELL_CLIENT_NAME}")
    ours = [word for word in words_of(command, home) if word.endswith(names) or is_batch_file(word)]
    return Path(ours[0]).parent if ours else None


def chain_file_of(command: str | None, home: str) -> Path | None:
    """Return the file that the command's `--chain` names, if it has that flag."""
    words = words_of(command, home)
    if len(words) == 1 and is_batch_file(words[0]) and Path(words[0]).is_file():
        words = re.findall(r'"([^"]*)"', Path(words[0]).read_text("utf-8", "replace").replace("%%", "%"))
    return Path(words[words.index("--chain") + 1]) if "--chain" in words[:-1] else None


def earlier_entry_of(command: str | None) -> Value:
    """Return the settings entry that our command replaced, if the command carries it after `--earlier`."""
    carried = _EARLIER.search(command or "")
    try:
        entry: Value = json.loads(carried[1]) if carried else None
    except ValueError:
        return None
    return entry


def without_earlier_entry(command: str) -> str:
    """Return the command with the entry after `--earlier` left out, since that may hold a secret."""
    return _EARLIER.sub(" --earlier …", command)


def suits_any_home(host: Host) -> bool:
    """Whether the host's command can say "$HOME", so that several homes can share its settings."""
    return host.posix_shell and not WINDOWS


def uses_shell_client(host: Host) -> bool:
    """Whether this host's installed command is the shell client, which it never is on Windows."""
    return host.takes_shell_client and not WINDOWS


def shell_client_command(state: Path, arguments: list[str], home: str | None) -> str:
    """Return a command that sources the shell client. Only some shells pass arguments to a file that they source."""
    source = shells.unix_command([".", str(state / launcher_files.SHELL_CLIENT_NAME)], home)
    return source + _CALLS_FUNCTION + shells.unix_command(arguments, home)


def words_for(environment: Environment, host: Host, flags: list[str]) -> list[str]:
    """Return the program and arguments by which a plugin, or a host without a shell, runs `render` with these flags."""
    state = Path(environment.state.folder)
    arguments = ["render", "--host", host.name, *flags]
    if uses_shell_client(host):
        return ["/bin/sh", "-c", shell_client_command(state, arguments, environment.variable("HOME"))]
    return launcher_files.python_client_words(state) + arguments


def command_for(
    environment: Environment, host: Host, surface: Surface, chain: Path | None, earlier: Value
) -> tuple[str, dict[Path, str]]:
    """Return the command to install, and any more files that it needs. `earlier` is the entry that it replaces."""
    state = Path(environment.state.folder)
    arguments = ["render", "--host", host.name]
    if surface != "line":
        arguments += ["--surface", surface]
    if chain:
        arguments += ["--chain", str(chain)]
    words = launcher_files.python_client_words(state) + arguments
    if suits_any_home(host):
        home = environment.variable("HOME")
        is_sourced = uses_shell_client(host)
        line = shell_client_command(state, arguments, home) if is_sourced else shells.unix_command(words, home)
        # Only the settings may be synced to another machine, so the command carries the entry to restore there.
        # JSON escapes keep `'` from ending the quotes, and `$` from a host that expands variables itself.
        carried = json.dumps(earlier, separators=(",", ":"), default=str).replace("'", r"\u0027")
        ending = "" if earlier is None else " --earlier '" + carried.replace("$", r"\u0024") + "'"
        return line + ending, {}
    if not WINDOWS:
        return shells.unix_command(words, None), {}
    shell = host.windows_shell
    needed = {}
    if shell == "git-bash" and not (
        environment.variable("CLAUDE_CODE_GIT_BASH_PATH") or environment.find_program("git")
    ):
        shell = "powershell"
    if shell == "program":
        batch = Path(environment.state.folder, f"statusline-theme-{host.name}.cmd")
        needed[batch] = shells.batch_file(words)
        words = [str(batch)]
    return shells.windows_command(words, shell, shells.short_path_of), needed
