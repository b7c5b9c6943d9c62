"""The files in the state folder that an installed command runs. They tie it to one copy of the package."""

import ast
import os
import re
import sys
from pathlib import Path, PurePath

from statusline_theme import hosts
from statusline_theme.editing.files import write_private
from statusline_theme.startup import SCRIPT, fallback
from statusline_theme.startup.bundler import bundle
from statusline_theme.system import WINDOWS, files, package
from statusline_theme.system.environment import Environment

PATTERNS = ("statusline-theme.py*", "statusline-theme-*.cmd*", "python", "python.new")
_SCRIPT_NAME = "statusline-theme.py"
# For the chained line, once the package is gone: the longest wait, and the share of a host's time limit.
_CHAIN_SECONDS, _CHAIN_SHARE = 3, 0.6
_STRING = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_THROWAWAY = re.compile(
    r"/(archive|environments|builds)-v\d+/|/pipx/(\.?cache)/|/(\.cache|caches)/pipx/", re.IGNORECASE
)


def is_throwaway(prefix: PurePath) -> bool:
    """Whether it is one of the virtual environments that `uvx` and `pipx run` keep in their caches."""
    return bool(_THROWAWAY.search(f"{prefix.as_posix()}/"))


def script_path(environment: Environment) -> Path:
    return Path(environment.state.folder, _SCRIPT_NAME)


def python_link(environment: Environment) -> Path:
    """Has the same place in every home, whichever Python each one uses."""
    return Path(environment.state.folder, "python")


def base_python() -> Path:
    """The interpreter that outlives our environment. Links beyond that are kept, as they survive Python's upgrades."""
    python = Path(sys.executable)
    if sys.prefix == sys.base_prefix:
        return python
    while python.is_relative_to(sys.prefix) and python.is_symlink():
        python = Path(os.path.normpath(python.parent / python.readlink()))
    if python.is_relative_to(sys.prefix) or not python.exists():
        return Path(vars(sys)["_base_executable"])
    return python


def write(environment: Environment) -> None:
    script, host_limits = script_path(environment), {}
    for host in hosts.every():
        host_limits[host.name] = host.most_rows, host.time_limit * _CHAIN_SHARE if host.time_limit else _CHAIN_SECONDS
    call = f"\n\nstart(__file__, {files.parent(package.FOLDER)!a}, {host_limits!a})\n"
    write_private(Path(f"{script}.fallback"), Path(fallback.__file__).read_bytes() + call.encode())
    write_private(script, SCRIPT.format(python=sys.executable, prefix=sys.prefix).encode())
    write_private(Path(f"{script}.bundle"), bundle())
    if not WINDOWS:
        link(python_link(environment), base_python())


def link(path: Path, target: Path) -> None:
    """In one step, since a host may be about to run it."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target)
    files.replace(str(draft), str(path))


def other_copy(state: Path, program: str) -> Path | None:
    """The copy of the package that the script in `state` runs when `program` starts it; None if it is this one."""
    script = state / _SCRIPT_NAME
    parts = [files.read(path, 1 << 16, follow=True) or b"" for path in (str(script), f"{script}.fallback")]
    text = b"".join(parts).decode(errors="replace")
    # A script of format 1 names the folder itself, and takes its environment from the program.
    folder = re.search(rf"(?:sys\.path\.append\(|start\(__file__, ){_STRING}", text)
    python = re.search(rf"sys\.executable = {_STRING}", text)
    copy = Path(ast.literal_eval(folder[1]), "statusline_theme") if folder else None
    if copy and (copy / "launch.py").exists():
        return None if copy.samefile(package.FOLDER) else copy
    programs = Path(ast.literal_eval(python[1]) if python else program).parent
    return programs.parent if folder and programs.resolve() != Path(sys.executable).parent.resolve() else None
