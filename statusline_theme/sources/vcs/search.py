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
    def read(self, query: Query) -> Facts:
        """The `git` fields."""


_NAME_THE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
_LIMITS_THE_SEARCH = "GIT_CEILING_DIRECTORIES"
_TIMEOUT_SECONDS, _LAYOUT_SECONDS = 20, 30


def find_repository(query: Query) -> Repository | None:
    start, variable = _working_folder(query), query.environment.variable
    if not files.is_absolute(start) or not os.path.isdir(start):
        return None
    root = start = os.path.realpath(start)
    if any(map(variable, _NAME_THE_REPOSITORY)):
        return _as_git_finds_it(query, start, None)
    usual = not variable(_LIMITS_THE_SEARCH)
    while root:
        if os.path.isdir(f"{root}/.jj") and (found := jujutsu.repository_at(query, root)):
            return found
        if files.stamp(f"{root}/.git") and (git := GitRepository(root, _git_folder(root))).head:
            # Git does not look beyond the file system that it starts in.
            usual = usual and (root == start or os.stat(root).st_dev == os.stat(start).st_dev)
            return git if usual and git.has_usual_layout() else _as_git_finds_it(query, start, git if usual else None)
        if os.path.isdir(f"{root}/.hg"):
            return MercurialRepository(root)
        usual = usual and not files.stamp(f"{root}/HEAD")  # this may be a git folder itself
        root = files.parent(root)
    return None


def _working_folder(query: Query) -> str:
    """In a worktree session, Claude Code may still name the folder that the session started in."""
    path, worktree = query.fields.text("dir.path") or "", query.payload.text("worktree.path")
    if (
        worktree
        and not is_inside(path, worktree)
        and is_inside(path, query.payload.text("worktree.original_cwd") or path)
    ):
        return worktree
    return path


def _git_folder(root: str) -> str:
    """In a linked worktree or a submodule, .git is a file that names the real folder."""
    link = files.first_line(f"{root}/.git")
    return files.resolved(root, link[7:].strip()) if link.startswith("gitdir:") else f"{root}/.git"


def _as_git_finds_it(query: Query, start: str, likely: GitRepository | None) -> GitRepository | None:
    """`likely` is the one whose branch shows while git has not answered."""
    key = ("layout", start, *map(query.environment.variable, (*_NAME_THE_REPOSITORY, _LIMITS_THE_SEARCH)))
    version = likely and (likely.folder, files.stamp(f"{likely.common}/config"))
    job = Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_LAYOUT_SECONDS, version=version, repeatable=True)
    layout, outcome = query.ask("git", job, git_command.layout, start)
    if layout:
        return GitRepository(*layout)
    if likely and outcome.stale:
        likely.has_known_work_tree = False
        return likely
    return None
