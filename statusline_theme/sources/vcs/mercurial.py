"""A Mercurial repository's branch, from its files. Mercurial itself is never run, since a repository can name hooks."""

from statusline_theme.sources.base import Query
from statusline_theme.system.files import first_line
from statusline_theme.values import Facts


class MercurialRepository:
    """A Mercurial repository, of which only the bookmark or branch is read."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._folder = f"{root}/.hg"

    def read(self, query: Query) -> Facts:
        """Return the few `git` fields that Mercurial's files tell."""
        branch = first_line(f"{self._folder}/bookmarks.current") or first_line(f"{self._folder}/branch") or "default"
        return {"git.kind": "hg", "git.root": self._root, "git.branch": branch, "git.detached": False}
