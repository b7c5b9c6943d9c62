"""Finds the repository around the working folder: from its files, or by asking git where the layout is unusual."""

import os
from typing import Protocol

from statusline_theme.hosts.fields.paths import is_inside
from statusline_theme.sources.base import Query
from statusline_theme.sources.vcs import git_command, jujutsu
from statusline_theme.sources.vcs.git_repository import GitRepository
from statusline_theme.sources.vcs.mercurial import MercurialRepository
from statusline_theme.system import files
from statusline_theme.system.jobs import Job
from statusline_theme.values import Facts


class Repository(Protocol):
    """A repository of any kind, from which the `git` fields can be read."""

    def read(self, query: Query) -> Facts:
        """Return the `git` fields."""


_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
_CEILING_VARIABLE = "GIT_CEILING_DIRECTORIES"
_TIMEOUT_SECONDS = 20
_LAYOUT_SECONDS = 30


def find_repository(query: Query) -> Repository | None:
    """Return the nearest git, jj or Mercurial repository at or above the working folder, if there is one."""
    variable = query.environment.variable
    start = working_folder(query)
    if not files.is_absolute(start) or not os.path.isdir(start):
        return None
    start = os.path.realpath(start)
    if any(map(variable, _REPOSITORY_VARIABLES)):
        return _as_git_finds_it(query, start, None)
    # Whether git's own search would simply take the first .git that it meets on the way up.
    is_plain_search = not variable(_CEILING_VARIABLE)
    root = start
    while root:
        if os.path.isdir(f"{root}/.jj") and (found := jujutsu.repository_at(query, root)):
            return found
        if files.stamp(f"{root}/.git") and (git := GitRepository(root, _git_folder(root))).head:
            # Git does not look beyond the file system that it starts in.
            if not is_plain_search or (root != start and os.stat(root).st_dev != os.stat(start).st_dev):
                return _as_git_finds_it(query, start, None)
            return git if git.has_usual_layout() else _as_git_finds_it(query, start, git)
        if os.path.isdir(f"{root}/.hg"):
            return MercurialRepository(root)
        # A folder that holds a HEAD may be a git folder itself.
        is_plain_search = is_plain_search and not files.stamp(f"{root}/HEAD")
        root = files.parent(root)
    return None


def working_folder(query: Query) -> str:
    """Return the folder that the agent works in."""
    path = query.fields.text("dir.path") or ""
    worktree = query.payload.text("worktree.path")
    if not worktree or is_inside(path, worktree):
        return path
    # In a worktree session, Claude Code may still name the folder that the session started in.
    original = query.payload.text("worktree.original_cwd") or path
    return worktree if is_inside(path, original) else path


def _git_folder(root: str) -> str:
    """Return a work tree's git folder. In a linked worktree or a submodule, .git is a file that names it."""
    link = files.first_line(f"{root}/.git")
    return files.resolved(root, link.removeprefix("gitdir:").strip()) if link.startswith("gitdir:") else f"{root}/.git"


def _as_git_finds_it(query: Query, start: str, likely: GitRepository | None) -> GitRepository | None:
    """Ask git which repository a folder belongs to. Until git answers, the branch of `likely` shows."""
    key = ("layout", start, *map(query.environment.variable, (*_REPOSITORY_VARIABLES, _CEILING_VARIABLE)))
    version = likely and (likely.folder, files.stamp(f"{likely.common}/config"))
    job = Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_LAYOUT_SECONDS, version=version, repeatable=True)
    layout, outcome = query.ask("git", job, git_command.layout, start)
    if layout:
        return GitRepository(*layout)
    if likely and outcome.stale:
        likely.has_known_work_tree = False
        return likely
    return None
