"""Finds the project that a session's cost belongs to: its repository, with all its worktrees, or else its folder."""

import os
from pathlib import PurePosixPath, PureWindowsPath

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.paths import is_windows_path, with_tilde
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.sources.base import NO_GRANTS, Query
from statusline_theme.sources.vcs.git_repository import GitRepository
from statusline_theme.sources.vcs.search import find_repository
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import digest

# Only jj, and git in an unusual layout, have to be asked.
_WAIT_SECONDS = 0.05
_LONGEST_NAME = 200
_CODE_DIGITS = 6


def project_of(environment: Environment, host: Host, payload: Payload, fields: Fields, now: float) -> str | None:
    """Return the project's name as the ledger stores it, such as `#3fa9c1/code/shop`. None stands for unknown.

    The folder that the session started in comes first, so that a look into another repository moves no cost there.
    """
    folders = [folder for name in ("dir.project", "dir.path") if (folder := fields.text(name))]
    for folder in dict.fromkeys(folders):
        there = Fields({"dir": {"path": folder}})
        query = Query(
            environment, host, "line", payload, there, now, reads=(), grants=NO_GRANTS, live=True, wait=_WAIT_SECONDS
        )
        if top := _main_folder(query):
            return _name_of(top, os.path.realpath(environment.home))
    return _name_of(folders[0], environment.home) if folders else None


def _main_folder(query: Query) -> str | None:
    """Return the top folder of the repository's main work tree, if the query's folder is in a repository."""
    repository = find_repository(query)
    if not repository:
        return None
    if isinstance(repository, GitRepository) and repository.common != repository.folder:
        shared = os.path.realpath(repository.common)
        # That is `shop/.git` or `shop/.bare`, or else a bare repository such as `shop.git`.
        return os.path.dirname(shared) if os.path.basename(shared).startswith(".") else shared.removesuffix(".git")
    root = str(repository.read(query)["git.root"])
    # In a second workspace of jj, `.jj/repo` is a file that names that folder of the first.
    if link := files.first_line(f"{root}/.jj/repo"):
        return os.path.realpath(files.resolved(f"{root}/.jj", f"{link}/../.."))
    return root


def _name_of(folder: str, home: str) -> str:
    """Return the last two parts of a path, with `~` for the home folder and a code for any folders above them.

    The code tells two projects apart, and keeps their whole paths out of the ledger.
    """
    path_type = PureWindowsPath if is_windows_path(folder) else PurePosixPath
    parts = path_type(with_tilde(folder, home)).parts
    name = path_type(*parts[-2:]).as_posix()[-_LONGEST_NAME:]
    if len(parts) <= 2:
        return name
    # Hosts on Windows do not agree on the case of a drive's letter.
    above = "/".join(parts[:-2]).lower()
    return f"#{digest(above).hex()[:_CODE_DIGITS]}/{name}"
