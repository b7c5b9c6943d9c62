"""The `git` fields, from the git, jj or Mercurial repository around the working folder."""

import os

from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.paths import is_inside, last_part
from statusline_theme.sources.base import EVERY_SCENARIO, RENDER_WAIT, Finding, Query, Source
from statusline_theme.sources.vcs.search import find_repository, working_folder
from statusline_theme.system import files
from statusline_theme.values import Facts

# What `doctor` advises when a program fails, by the label that it is asked under.
_FIXES = {
    "git": "run `git status` in this folder to see the whole message",
    "git describe": "run `git describe --tags` in this folder to see the whole message",
    "git rev-list": "run `git log -1` in this folder to see the whole message",
    "jj": "put a recent jj on PATH",
}


class VersionControl(Source):
    """Gives the `git` fields, whichever of git, jj and Mercurial the repository belongs to."""

    summary = "The repository's files, `git` and `jj`"
    fields = {
        "git.kind": Field("text", "`git`, `jj` or `hg`"),
        "git.root": Field("text", "The path of the work tree's top folder"),
        "git.branch": Field("text", "The branch or bookmark; without one, the short commit or change id"),
        "git.ticket": Field("text", "The issue key in the branch's name, in capitals"),
        "git.commit": Field("text", "The short commit id"),
        "git.commit_age": Field("seconds", "Time since it was committed"),
        "git.tag": Field("text", "The nearest tag among its ancestors, itself included"),
        "git.detached": Field("flag", "`branch` is an id, not a name"),
        "git.dirty": Field("flag", "Something is staged, modified, untracked or in conflict; absent if unknown"),
        "git.staged": Field("count", "Files with staged changes"),
        "git.modified": Field("count", "Files with changes that are not staged"),
        "git.untracked": Field("count", "Untracked files; a wholly untracked folder counts once"),
        "git.conflicts": Field("count", "Files in conflict"),
        "git.changed": Field("count", "Tracked files with any change, staged or not"),
        "git.added": Field("count", "Those of them that are new"),
        "git.deleted": Field("count", "Those that are deleted"),
        "git.files": Field(
            "list", "The 20 changed [files](#file) that were written last, latest first", members="file"
        ),
        "git.insertions": Field("count", "Lines added since HEAD, staged or not; untracked files do not count"),
        "git.deletions": Field("count", "Lines removed since HEAD, staged or not"),
        "git.upstream": Field("text", "The branch that this one tracks, such as `origin/main`; absent if it is gone"),
        "git.ahead": Field("count", "Commits ahead of the upstream; absent without one"),
        "git.behind": Field("count", "Commits behind it"),
        "git.stash": Field("count", "Stash entries"),
        "git.stale": Field("flag", "Git is slow or failed, so the counts are the last known, or absent"),
        "git.operation": Field("text", "`rebase`, `am`, `merge`, `cherry-pick`, `revert` or `bisect`"),
        "git.worktree": Field("text", "The name of the linked worktree"),
        "git.owner": Field("text", "The remote's owner or group"),
        "git.repo": Field("text", "The remote's name for the repository"),
        "git.url": Field("text", "Its web address, without credentials"),
        "dir.inside": Field("text", "The path from the repository's top folder, with that folder's name"),
        "file.path": Field("text", "Its path from the top folder"),
        "file.name": Field("text", "The last part of that"),
        "file.status": Field("text", "`modified`, `added`, `deleted`, `renamed` or `conflict`"),
        "file.insertions": Field("count", "Lines added since HEAD; absent for a binary file"),
        "file.deletions": Field("count", "Lines removed"),
    }
    samples = {
        EVERY_SCENARIO: {
            "git.kind": "git",
            "git.root": "/home/user/code/orbit",
            "git.branch": "fix-parser",
            "git.ticket": "ORB-142",
            "git.commit": "4e1d7a2",
            "git.commit_age": 1560,
            "git.tag": "v1.4.0",
            "git.detached": False,
            "git.dirty": True,
            "git.staged": 1,
            "git.modified": 2,
            "git.untracked": 0,
            "git.conflicts": 0,
            "git.changed": 3,
            "git.added": 1,
            "git.deleted": 0,
            "git.files": [
                {"path": "src/parser.ts", "name": "parser.ts", "status": "modified", "insertions": 18, "deletions": 6},
                {"path": "src/lexer.ts", "name": "lexer.ts", "status": "modified", "insertions": 3, "deletions": 1},
                {"path": "src/span.ts", "name": "span.ts", "status": "added", "insertions": 21, "deletions": 0},
            ],
            "git.insertions": 42,
            "git.deletions": 7,
            "git.upstream": "origin/fix-parser",
            "git.ahead": 1,
            "git.behind": 0,
            "git.stash": 0,
            "git.stale": False,
            "git.owner": "example",
            "git.repo": "orbit",
            "git.url": "https://github.com/example/orbit",
            "dir.inside": "orbit/src/parser",
        },
        "first-turn": {
            "git.branch": "main",
            "git.ticket": None,
            "git.dirty": False,
            "git.staged": 0,
            "git.modified": 0,
            "git.changed": 0,
            "git.added": 0,
            "git.files": [],
            "git.insertions": 0,
            "git.deletions": 0,
            "git.upstream": "origin/main",
            "git.ahead": 0,
        },
        "nearly-full": {"git.untracked": 3, "git.behind": 2},
        "cjk": {"git.branch": "機能/検索結果の並べ替え"},
    }

    def gather(self, query: Query) -> Facts:
        """Return the `git` fields of the repository around the working folder, if there is one."""
        repository = find_repository(query)
        if not repository:
            return {}
        facts = dict(repository.read(query))
        if query.wants("git.ticket") and facts.get("git.detached") is False:
            # Its patterns are compiled on import, which a theme without a ticket should not pay for.
            from statusline_theme.sources.vcs.ticket import ticket_in

            facts["git.ticket"] = ticket_in(str(facts["git.branch"]))
        if query.wants("dir.inside"):
            facts["dir.inside"] = _path_from_top(working_folder(query), str(facts["git.root"]))
        return facts

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return the errors of the version control programs, and which repository was found."""
        if not in_use:
            return [Finding("note", "git: the theme does not use it")]
        errors = {program: error for program in _FIXES if (error := query.error_of(program))}
        findings = [Finding("problem", f"{program}: {error}", _FIXES[program]) for program, error in errors.items()]
        if not (kind := query.fields.text("git.kind")):
            findings.append(Finding("note", "git: no repository here"))
        elif kind not in errors:
            findings.append(Finding("ok", f"{kind}: on {query.fields.text('git.branch')}"))
        if query.fields.flag("git.dirty") and query.fields.get("git.insertions") is None and kind == "git":
            text = "git: lines cannot be counted now; that may take Git LFS, another filter, or a fetch"
            findings.append(Finding("note", text))
        if "git" in query.outcomes and (seconds := query.outcomes["git"].seconds) > RENDER_WAIT:
            text = f"git takes {seconds * 1000:.0f} ms, so counts show late and marked stale"
            findings.append(Finding("note", text, "`git config core.untrackedCache true` often helps"))
        return findings


def _path_from_top(folder: str, root: str) -> str | None:
    """Return a folder's path from the work tree's top, with the top's name. One outside the work tree has none."""
    folder = os.path.realpath(folder)
    if not is_inside(folder, root):
        return None
    return last_part(root) + files.with_slashes(folder[len(root) :])


SOURCE = VersionControl()
