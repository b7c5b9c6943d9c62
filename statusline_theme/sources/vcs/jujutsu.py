"""Asks jj for the working copy's bookmark, without a snapshot and without the repository's own config."""

import os
from dataclasses import dataclass

from statusline_theme.sources.base import Query
from statusline_theme.sources.vcs.git_command import git_variables
from statusline_theme.sources.vcs.git_repository import SHORT_ID
from statusline_theme.system import files, programs
from statusline_theme.system.environment import Environment
from statusline_theme.system.jobs import Job
from statusline_theme.values import Facts

_TIMEOUT_SECONDS = 20
_REUSE_SECONDS = 30
_TEMPLATE = r'self.change_id().short(8) ++ "\n" ++ self.commit_id() ++ "\n" ++ self.local_bookmarks().map(|b| b.name())'
_READ_ONLY = ("--ignore-working-copy", "--at-operation=@", "--no-pager", "--color=never", "--quiet")
_STORES = ("store", "op_store", "op_heads", "index", "submodule_store")


@dataclass
class JujutsuRepository:
    """A jj repository, with the fields that jj gave when it was found."""

    facts: Facts

    def read(self, query: Query) -> Facts:
        """Return the `git` fields."""
        return self.facts


def repository_at(query: Query, root: str) -> JujutsuRepository | None:
    """Ask jj about the repository at `root`. Return None if jj fails and git's can be read in its place."""
    version = files.stamp(f"{root}/.jj/repo/op_heads/heads"), files.stamp(f"{root}/.jj/working_copy/checkout")
    job = Job(("jujutsu", root), timeout=_TIMEOUT_SECONDS, lifetime=_REUSE_SECONDS, version=version, repeatable=True)
    head, outcome = query.ask("jj", job, _read_head, root)
    if outcome.error and files.stamp(f"{root}/.git"):
        return None
    known = {"git.stale": outcome.stale, **head} if head else {}
    return JujutsuRepository({"git.kind": "jj", "git.root": root, **known})


def _read_head(environment: Environment, seconds: float, root: str) -> Facts:
    """Return the fields of the working copy's bookmark and commit, keeping jj from any config in the repository."""
    # In a second workspace, .jj/repo is a file that names the real folder.
    repo = files.resolved(f"{root}/.jj", files.first_line(f"{root}/.jj/repo") or "repo")
    try:
        if any("config" in name for folder in (repo, f"{root}/.jj") for name in os.listdir(folder)):
            return _ask_without_config(environment, seconds, root, repo)
    except (OSError, ValueError) as error:
        raise programs.ProgramError(f"jj's folder cannot be read without its config: {error}") from None
    return _ask_jj(environment, seconds, root)


def _ask_without_config(environment: Environment, seconds: float, root: str, repo: str) -> Facts:
    """Ask jj in a temporary workspace that links to all of the repository but its config.

    A config can name programs, and jj rewrites it on first sight.
    """
    workspace = f"{environment.cache.folder}/jj-{os.urandom(4).hex()}"
    links = {f"{workspace}/.jj/repo/{name}": f"{repo}/{name}" for name in _STORES}
    links[f"{workspace}/.jj/working_copy"] = f"{root}/.jj/working_copy"
    files.make_folders(f"{workspace}/.jj/repo")
    try:
        for link, target in links.items():
            os.symlink(target, link, target_is_directory=True)
        return _ask_jj(environment, seconds, workspace)
    finally:
        for link in links:
            files.remove(link)
        for folder in ("/.jj/repo", "/.jj", ""):
            os.rmdir(workspace + folder)


def _ask_jj(environment: Environment, seconds: float, workspace: str) -> Facts:
    """Run `jj log` in a workspace, and return the fields of its bookmark and commit."""
    words = ["jj", "log", "-R", workspace, *_READ_ONLY, "--no-graph", "-r", "@", "-T", _TEMPLATE]
    answer = environment.run(words, seconds, variables=git_variables(environment)).decode(errors="replace").split()
    if len(answer) < 2:
        raise programs.ProgramError("jj gave an answer that makes no sense")
    change, commit, *bookmarks = answer
    return {
        "git.branch": bookmarks[0] if bookmarks else change,
        "git.commit": commit[:SHORT_ID],
        "git.detached": not bookmarks,
    }
