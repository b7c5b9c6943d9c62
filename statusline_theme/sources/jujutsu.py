"""Asks jj for the working copy's bookmark, without the snapshot that jj otherwise takes."""

from __future__ import annotations

from statusline_theme.sources.git_status import git_environment
from statusline_theme.sources.repository import SHORT_ID
from statusline_theme.system import programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TEMPLATE = r'self.change_id().short(8) ++ "\n" ++ self.commit_id() ++ "\n" ++ self.local_bookmarks().map(|b| b.name())'
_READ_ONLY = ("--ignore-working-copy", "--at-operation=@", "--no-pager", "--color=never", "--quiet")
# An alias in the repository's config could make a template check a signature, with a program of its choice.
_NO_SIGNING = [f"--config=signing.backends.{backend}.program=''" for backend in ("gpg", "gpgsm", "ssh")]


def head(seconds: float, root: str) -> dict[str, Any]:
    words = ["jj", "log", "-R", root, *_READ_ONLY, *_NO_SIGNING, "--no-graph", "-r", "@", "-T", _TEMPLATE]
    answer = programs.run(words, seconds, env=git_environment()).decode(errors="replace").split()
    if len(answer) < 2:
        raise programs.ProgramError("jj gave an answer that makes no sense")
    change, commit, *bookmarks = answer
    return {"branch": bookmarks[0] if bookmarks else change, "commit": commit[:SHORT_ID], "detached": not bookmarks}
