"""Asks jj for the working copy's bookmark, without a snapshot and without the repository's own config."""

from __future__ import annotations

from statusline_theme.sources.git_command import git_environment
from statusline_theme.sources.repository import SHORT_ID, first_line, resolved
from statusline_theme.system import calls, files, folders, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TEMPLATE = r'self.change_id().short(8) ++ "\n" ++ self.commit_id() ++ "\n" ++ self.local_bookmarks().map(|b| b.name())'
_READ_ONLY = ("--ignore-working-copy", "--at-operation=@", "--no-pager", "--color=never", "--quiet")
_STORES = ("store", "op_store", "op_heads", "index", "submodule_store")


def head(seconds: float, root: str) -> dict[str, Any]:
    # In a second workspace, .jj/repo is a file that names the real folder.
    repo = resolved(f"{root}/.jj", first_line(f"{root}/.jj/repo") or "repo")
    try:
        if any("config" in name for folder in (repo, f"{root}/.jj") for name in calls.listdir(folder)):
            return _through_links(seconds, root, repo)
    except (OSError, ValueError) as error:
        raise programs.ProgramError(f"jj's folder cannot be read without its config: {error}") from None
    return _ask(seconds, root)


def _through_links(seconds: float, root: str, repo: str) -> dict[str, Any]:
    """A config can name programs, and jj rewrites it on first sight. So jj gets a workspace of links to all else."""
    workspace = f"{folders.cache()}/jj-{calls.urandom(4).hex()}"
    links = {f"{workspace}/.jj/repo/{name}": f"{repo}/{name}" for name in _STORES}
    links[f"{workspace}/.jj/working_copy"] = f"{root}/.jj/working_copy"
    files.make_folders(f"{workspace}/.jj/repo")
    try:
        for link, target in links.items():
            calls.symlink(target, link, target_is_directory=True)
        return _ask(seconds, workspace)
    finally:
        for link in links:
            files.remove(link)
        for folder in ("/.jj/repo", "/.jj", ""):
            calls.rmdir(workspace + folder)


def _ask(seconds: float, workspace: str) -> dict[str, Any]:
    words = ["jj", "log", "-R", workspace, *_READ_ONLY, "--no-graph", "-r", "@", "-T", _TEMPLATE]
    answer = programs.run(words, seconds, env=git_environment()).decode(errors="replace").split()
    if len(answer) < 2:
        raise programs.ProgramError("jj gave an answer that makes no sense")
    change, commit, *bookmarks = answer
    return {"branch": bookmarks[0] if bookmarks else change, "commit": commit[:SHORT_ID], "detached": not bookmarks}
