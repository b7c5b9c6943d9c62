"""Asks jj for the working copy's bookmark, without a snapshot and without the repository's own config."""

import os

from statusline_theme.sources.base import Query
from statusline_theme.sources.vcs.git_command import git_variables
from statusline_theme.sources.vcs.git_repository import SHORT_ID
from statusline_theme.system import files, programs
from statusline_theme.system.environment import Environment
from statusline_theme.system.jobs import Job
from statusline_theme.values import Facts

_TIMEOUT_SECONDS, _REUSE_SECONDS = 20, 30
_TEMPLATE = r'self.change_id().short(8) ++ "\n" ++ self.commit_id() ++ "\n" ++ self.local_bookmarks().map(|b| b.name())'
_READ_ONLY = ("--ignore-working-copy", "--at-operation=@", "--no-pager", "--color=never", "--quiet")
_STORES = ("store", "op_store", "op_heads", "index", "submodule_store")


class JujutsuRepository:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def read(self, query: Query) -> Facts:
        return self._facts


def repository_at(query: Query, root: str) -> JujutsuRepository | None:
    """None where jj fails and there is a git repository to read in its place."""
    version = files.stamp(f"{root}/.jj/repo/op_heads/heads"), files.stamp(f"{root}/.jj/working_copy/checkout")
    job = Job(("jujutsu", root), timeout=_TIMEOUT_SECONDS, lifetime=_REUSE_SECONDS, version=version, repeatable=True)
    head, outcome = query.ask("jj", job, _head, root)
    if outcome.error and files.stamp(f"{root}/.git"):
        return None
    known = {"git.stale": outcome.stale, **head} if head else {}
    return JujutsuRepository({"git.kind": "jj", "git.root": root, **known})


def _head(environment: Environment, seconds: float, root: str) -> Facts:
    # In a second workspace, .jj/repo is a file that names the real folder.
    repo = files.resolved(f"{root}/.jj", files.first_line(f"{root}/.jj/repo") or "repo")
    try:
        if any("config" in name for folder in (repo, f"{root}/.jj") for name in os.listdir(folder)):
            return _through_links(environment, seconds, root, repo)
    except (OSError, ValueError) as error:
        raise programs.ProgramError(f"jj's folder cannot be read without its config: {error}") from None
    return _ask(environment, seconds, root)


def _through_links(environment: Environment, seconds: float, root: str, repo: str) -> Facts:
    """A config can name programs, and jj rewrites it on first sight. So jj gets a workspace of links to all else."""
    workspace = f"{environment.cache.folder}/jj-{os.urandom(4).hex()}"
    links = {f"{workspace}/.jj/repo/{name}": f"{repo}/{name}" for name in _STORES}
    links[f"{workspace}/.jj/working_copy"] = f"{root}/.jj/working_copy"
    files.make_folders(f"{workspace}/.jj/repo")
    try:
        for link, target in links.items():
            os.symlink(target, link, target_is_directory=True)
        return _ask(environment, seconds, workspace)
    finally:
        for link in links:
            files.remove(link)
        for folder in ("/.jj/repo", "/.jj", ""):
            os.rmdir(workspace + folder)


def _ask(environment: Environment, seconds: float, workspace: str) -> Facts:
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
