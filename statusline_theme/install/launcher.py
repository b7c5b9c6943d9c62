"""The command that a host runs: Python without its start-up work, on a tiny script that stays in one place."""

import json
import os
import re
import shlex
import shutil
import sys
import time
from pathlib import Path, PurePath
from typing import Any

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher_files, shells
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system import WINDOWS, folders, getenv, programs

_INSTALLED = re.compile(r"statusline-theme\.py['\"]? render --host |statusline-theme-[\w-]+\.cmd$")
_BATCH_FILE = re.compile(r"(\w:|/)[^\"=]*/statusline-theme-[\w-]+\.cmd")
_EARLIER = re.compile(r" --earlier '([^']*)'")
_THROWAWAY = re.compile(
    r"/(archive|environments|builds)-v\d+/|/pipx/(\.?cache)/|/(\.cache|caches)/pipx/", re.IGNORECASE
)

INSTALL_FOR_GOOD = "uv tool install PATH_OR_GIT_URL   or   pipx install PATH_OR_GIT_URL"


def is_installed_command(command: object) -> bool:
    return isinstance(command, str) and bool(_INSTALLED.search(command))


def is_named_in(settings: str) -> bool:
    return bool(re.search(r"statusline-theme(\.py\W* render --host |-[\w-]+\.cmd)", settings))


def calls_us(command: object) -> bool:
    """True also for a command that the user wrote by hand."""
    return is_installed_command(command) or bool(re.search(r"statusline[-_]theme(\.exe)?\W* render\b", str(command)))


def is_throwaway(environment: PurePath) -> bool:
    """Whether it is one of the environments that `uvx` and `pipx run` keep in their caches."""
    return bool(_THROWAWAY.search(f"{environment.as_posix()}/"))


def words_of(command: str | None, home: str | None = None) -> list[str]:
    """An installed command's words with $HOME expanded, to run it without a shell. Empty if it cannot be split."""
    if command and _BATCH_FILE.fullmatch(command):
        return [command]
    try:
        words = shlex.split((command or "").removeprefix("& "))
    except ValueError:
        return []
    return [(home or folders.home()) + word[5:] if word.startswith("$HOME/") else word for word in words]


def is_unedited(command: str) -> bool:
    """Whether `install` could have written just this, in any home."""
    words = words_of(_EARLIER.sub("", command), "/$HOME")
    if len(words) == 1:
        return is_installed_command(command)
    flags = set(words[5::2]) <= {"--host", "--surface", "--chain"} and len(words) % 2 == 1
    quoted = WINDOWS or _EARLIER.sub("", command) == shells.unix_command(words, "/$HOME")
    return is_installed_command(command) and words[1:3] == ["-I", "-S"] and flags and quoted


def state_folder_of(command: str | None) -> Path | None:
    """Where the script of an installed command is: the state folder as it was then."""
    ours = [word for word in words_of(command) if word.endswith("/statusline-theme.py") or _BATCH_FILE.fullmatch(word)]
    return Path(ours[0]).parent if ours else None


def chain_file_of(command: str | None) -> Path | None:
    words = words_of(command)
    if len(words) == 1 and _BATCH_FILE.fullmatch(words[0]) and Path(words[0]).is_file():
        words = re.findall(r'"([^"]*)"', Path(words[0]).read_text("utf-8", "replace").replace("%%", "%"))
    return Path(words[words.index("--chain") + 1]) if "--chain" in words[:-1] else None


def earlier_entry_of(command: str | None) -> Any:
    """The entry that our command replaced, if it carries that."""
    carried = _EARLIER.search(command or "")
    try:
        return json.loads(carried[1]) if carried else None
    except ValueError:
        return None


def without_earlier_entry(command: str) -> str:
    return _EARLIER.sub(" --earlier …", command)


def suits_any_home(host: Host) -> bool:
    return host.posix_shell and not WINDOWS


def command_for(host: Host, surface: str, chain: Path | None, earlier: Any) -> tuple[str, dict[Path, str]]:
    """The command line, and the files that it needs beside the launcher's. `earlier` is the entry that it replaces."""
    python = launcher_files.python_link() if suits_any_home(host) else launcher_files.base_python()
    words = [str(python), "-I", "-S", str(launcher_files.script_path()), "render", "--host", host.name]
    words += ["--surface", surface] * (surface != "line") + (["--chain", str(chain)] if chain else [])
    if suits_any_home(host):
        # The settings may be all that reaches another machine, so the way back travels in them. JSON's own escapes
        # keep it whole inside quotes, and from a host that expands variables before the shell does.
        carried = json.dumps(earlier, separators=(",", ":"), default=str).replace("'", r"\u0027")
        ending = "" if earlier is None else " --earlier '" + carried.replace("$", r"\u0024") + "'"
        return shells.unix_command(words, getenv("HOME")) + ending, {}
    if not WINDOWS:
        return shells.unix_command(words, None), {}
    shell, needed = host.windows_shell, {}
    if shell == "git-bash" and not (os.environ.get("CLAUDE_CODE_GIT_BASH_PATH") or shutil.which("git")):
        shell = "powershell"
    if shell == "program":
        batch = Path(folders.state(), f"statusline-theme-{host.name}.cmd")
        needed[batch], words = shells.batch_file(words), [str(batch)]
    return shells.windows_command(words, shell, _short_path), needed


def _short_path(path: str) -> str:
    """The file's own name stays long: it may not exist yet, and it is how we recognise our command."""
    if sys.platform == "win32":
        import ctypes

        file = Path(path)
        existing = next((folder for folder in file.parents if folder.exists()), None)
        short = ctypes.create_unicode_buffer(32768)
        if existing and ctypes.windll.kernel32.GetShortPathNameW(str(existing), short, len(short)):
            return str(short.value / file.relative_to(existing))
    return path


def try_command(host: Host, command: str) -> tuple[str, float]:
    """Run it as the host would, on the host's sample, changing no state. Its output, and the seconds it took."""
    flags = ["--read-only", "--now", str(scenario_named(host.name).fields["now"])]
    line = " ".join([command, *flags])
    words: list[str] | str = ["powershell", "-NoProfile", "-Command", line] if line.startswith("& ") else line
    if _BATCH_FILE.fullmatch(command):
        words = [str(Path(command)), *flags]
    started = time.perf_counter()
    try:
        output = programs.run(words, 10, stdin=Path(hosts.sample_file(host.name)).read_bytes()).decode(errors="replace")
    except programs.ProgramError as error:
        raise UserError(str(error)) from None
    if output.startswith("statusline-theme: "):
        raise UserError(f"the command printed {output.strip()!r}")
    return output.rstrip("\n"), time.perf_counter() - started
