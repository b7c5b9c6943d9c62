"""The command that a host runs: Python without its start-up work, on a tiny script that stays in one place."""

import os
import re
import shlex
import shutil
import sys
import time
from pathlib import Path, PurePath

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import shells
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.startup import SCRIPT
from statusline_theme.system import WINDOWS, files, folders, programs

_SCRIPT_NAME = "statusline-theme.py"
_INSTALLED = re.compile(r"statusline-theme\.py['\"]? render --host |statusline-theme-[\w-]+\.cmd$")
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


def script_path() -> Path:
    return Path(folders.state(), _SCRIPT_NAME)


def state_folder_of(command: str | None) -> Path | None:
    """Where the script of an installed command is: the state folder as it was then."""
    try:
        words = shlex.split(command or "")
    except ValueError:
        return None
    return next((Path(word).parent for word in words if word.endswith(f"/{_SCRIPT_NAME}")), None)


def command_for(host: Host, surface: str, chain: str | None) -> tuple[str, dict[Path, str]]:
    """The command line, and the files that it needs."""
    words = [sys.executable, "-I", "-S", str(script_path()), "render", "--host", host.name]
    words += ["--surface", surface] * (surface != "line") + (["--chain", chain] if chain else [])
    needed = {script_path(): SCRIPT.format(folder=files.parent(folders.PACKAGE))}
    if not WINDOWS:
        return shells.unix_command(words), needed
    shell = host.windows_shell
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
    line = f"{command} --read-only --now {scenario_named(host.name).fields['now']}"
    words: list[str] | str = ["powershell", "-NoProfile", "-Command", line] if line.startswith("& ") else line
    started = time.perf_counter()
    try:
        output = programs.run(words, 10, stdin=Path(hosts.sample_file(host.name)).read_bytes()).decode(errors="replace")
    except programs.ProgramError as error:
        raise UserError(str(error)) from None
    if output.startswith("statusline-theme: "):
        raise UserError(f"the command printed {output.strip()!r}")
    return output.rstrip("\n"), time.perf_counter() - started
