"""The files in the state folder that an installed command runs. They tie it to one copy of the package."""

import ast
import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path, PurePath

import psutil

from statusline_theme import earlier_versions, hosts, limits
from statusline_theme.install import launcher_fallback, shells
from statusline_theme.serve import client, listener
from statusline_theme.serve.request import PASSED_VARIABLES
from statusline_theme.system import WINDOWS, files, package
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import write_private

PATTERNS = ("statusline-theme.py*", "statusline-theme.sh*", "statusline-theme-*.cmd*", "python", "python.new")
SCRIPT_NAME = "statusline-theme.py"
SHELL_CLIENT_NAME = "statusline-theme.sh"

# Python compiles this for every call, so it is short. It outlives upgrades, and so relies on nothing but `main`. The
# base interpreter runs it, and `site` finds the dependencies by the environment that the second and third lines name.
_SCRIPT = """\
import sys
sys.executable = {python!a}
sys.prefix = sys.exec_prefix = {prefix!a}
sys.path.append({folder!a})
try:
    from statusline_theme.launch import main
    main(__file__)
except ImportError:
    exec(open(__file__ + ".fallback", "rb").read())
"""
# This takes the place of the shell client on a machine where that does not work.
_PYTHON_CLIENT_ONLY = 'statusline_theme() {\n  @PARENT_VARIABLE@=$PPID @PYTHON_CLIENT@ "$@"\n}\n'
# For the chained line, once the package is gone: the longest wait, and the share of a host's time limit.
_CHAIN_SECONDS = 3
_CHAIN_SHARE = 0.6
_STRING = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_THROWAWAY = re.compile(
    r"/(archive|environments|builds)-v\d+/|/pipx/(\.?cache)/|/(\.cache|caches)/pipx/", re.IGNORECASE
)


def is_throwaway(prefix: PurePath) -> bool:
    """Whether it is one of the virtual environments that `uvx` and `pipx run` keep in their caches."""
    return bool(_THROWAWAY.search(f"{prefix.as_posix()}/"))


def base_python() -> Path:
    """Return the interpreter that outlives our environment. Links beyond that stay, as they survive its upgrades."""
    python = Path(sys.executable)
    if sys.prefix == sys.base_prefix:
        return python
    while python.is_relative_to(sys.prefix) and python.is_symlink():
        python = Path(os.path.normpath(python.parent / python.readlink()))
    if python.is_relative_to(sys.prefix) or not python.exists():
        return Path(vars(sys)["_base_executable"])
    return python


def python_client_words(state: Path) -> list[str]:
    """Return the words that start the Python client. On Unix they are the same whichever Python the home uses."""
    python = base_python() if WINDOWS else state / "python"
    return [str(python), "-I", "-S", str(state / SCRIPT_NAME)]


def write_python_client(state: Path) -> None:
    """Write the launcher script, and on Unix the link to the interpreter that runs it."""
    _write_script(state)
    if not WINDOWS:
        link(state / "python", base_python())


def write_shell_client(environment: Environment, state: Path, is_usable: bool) -> None:
    """Write the file that a host's shell sources. Unless the shell client `is_usable`, it starts the Python one."""
    source = Path(client.__file__).with_suffix(".sh").read_text("utf-8") if is_usable else _PYTHON_CLIENT_ONLY
    # The shell reads the file for every call.
    source = re.sub(r"(?m)^ *(#.*)?\n", "", source)
    values = {
        "PYTHON_CLIENT": shells.unix_command(python_client_words(state), environment.variable("HOME")),
        "FOLDER_PREFIX": f"{client.FOLDER_PREFIX}{client.launcher_tag(str(state / SCRIPT_NAME))}-",
        # A host's PATH may begin with the project's folder. NixOS has no /bin/cat.
        "CAT": shlex.quote("/bin/cat" if Path("/bin/cat").exists() else environment.find_program("cat") or "/bin/cat"),
        "LARGEST_PAYLOAD": str(limits.PAYLOAD_BYTES + 1),
        "LONGEST_FOLDER": str(client.LONGEST_RUNTIME_FOLDER),
        "PARENT_VARIABLE": client.PARENT_VARIABLE,
        "LINE_BREAK": "\n",
        "PASSED_VARIABLES": " ".join(f'"${{{name}-}}"' for name in PASSED_VARIABLES),
    }
    filled = re.sub(r"@([A-Z_]+)@", lambda match: values[match[1]], source)
    write_private(state / SHELL_CLIENT_NAME, os.fsencode(filled))


def has_shell_client(state: Path) -> bool:
    """Whether the file that a host's shell sources is the shell client, and not its stand-in."""
    return b"/bell" in (files.read(str(state / SHELL_CLIENT_NAME), 1 << 16, follow=True) or b"")


def replace_earlier_script(launcher: str) -> None:
    """Replace an earlier release's launcher script, if it is that of this copy of the package."""
    state = Path(launcher).parent
    with suppress(OSError):
        copy = _package_named_in(_script_text(state))
        if copy and copy.samefile(package.FOLDER):
            _write_script(state)


def mend_python_link(environment: Environment) -> None:
    """If the interpreter that the installed command runs has been removed, have it run this copy instead."""
    state = Path(environment.state.folder)
    python = state / "python"
    if python.is_symlink() and not python.exists() and not is_throwaway(Path(sys.prefix)):
        with suppress(OSError):  # `doctor` tells of a command that does not run.
            write_python_client(state)


def end_residents(state: Path) -> None:
    """Have each resident that the launcher started end. A host that still calls it gets a new one."""
    with suppress(OSError):
        os.utime(state / SCRIPT_NAME)
    # Its folder is found through its process, since the host may have another temporary folder than this command.
    prefix = f"{client.FOLDER_PREFIX}{client.launcher_tag(str(state / SCRIPT_NAME))}-"
    for process in psutil.process_iter(["cwd"]):
        folder = Path(process.info["cwd"] or "")
        if folder.name.startswith(prefix) and client.is_private_folder(str(folder)):
            listener.wake(folder)


def link(path: Path, target: Path) -> None:
    """Make or replace a link in one step, since a host may be about to run it."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target)
    files.replace(str(draft), str(path))


def other_copy(state: Path, program: str) -> Path | None:
    """Return the copy of the package that the script in `state` runs when `program` starts it, unless it is this."""
    text = _script_text(state)
    copy = _package_named_in(text)
    if copy and (copy / "launch.py").exists():
        return None if copy.samefile(package.FOLDER) else copy
    # A script that names no interpreter takes its environment from the program that runs it.
    python = re.search(rf"sys\.executable = {_STRING}", text)
    programs = Path(ast.literal_eval(python[1]) if python else program).parent
    return programs.parent if copy and programs.resolve() != Path(sys.executable).parent.resolve() else None


def _write_script(state: Path) -> None:
    """Write the launcher script, and the fallback that it runs if the package is gone."""
    script = state / SCRIPT_NAME
    host_limits = {
        host.name: (host.most_rows, host.time_limit * _CHAIN_SHARE if host.time_limit else _CHAIN_SECONDS)
        for host in hosts.every()
    }
    call = f"\n\nstart(__file__, {host_limits!a})\n"
    write_private(Path(f"{script}.fallback"), Path(launcher_fallback.__file__).read_bytes() + call.encode())
    text = _SCRIPT.format(python=sys.executable, prefix=sys.prefix, folder=os.path.dirname(package.FOLDER))
    write_private(script, text.encode())
    files.remove(f"{script}{earlier_versions.BUNDLE_ENDING}")


def _script_text(state: Path) -> str:
    """Return the text of the launcher script followed by its fallback's. A missing file counts as empty."""
    script = state / SCRIPT_NAME
    parts = [files.read(path, 1 << 16, follow=True) or b"" for path in (str(script), f"{script}.fallback")]
    return b"".join(parts).decode(errors="replace")


def _package_named_in(text: str) -> Path | None:
    """Return the package that a launcher's text names."""
    openings = "|".join(map(re.escape, ("sys.path.append(", earlier_versions.FOLDER_IN_FALLBACK)))
    folder = re.search(f"(?:{openings}){_STRING}", text)
    return Path(ast.literal_eval(folder[1]), "statusline_theme") if folder else None
