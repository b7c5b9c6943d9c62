"""Reads a git repository: from its own files where they tell, which takes no program, and from git for the rest."""

import os
from collections.abc import Callable
from typing import TypeVar

from statusline_theme.hosts.fields.paths import last_part
from statusline_theme.sources.activity.writes import writes_of_agent
from statusline_theme.sources.base import Query
from statusline_theme.sources.vcs import git_history, git_status, reftable
from statusline_theme.sources.vcs.git_remote import remote_fields
from statusline_theme.sources.vcs.git_status import Detail
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.files import first_line
from statusline_theme.system.jobs import Job
from statusline_theme.values import Facts, Value

T = TypeVar("T")

SHORT_ID = 7

_STATUS_FIELDS = (
    *("git.dirty", "git.staged", "git.modified", "git.untracked", "git.conflicts"),
    *("git.changed", "git.added", "git.deleted", "git.upstream", "git.ahead", "git.behind", "git.stash", "git.stale"),
)
_LINE_FIELDS = ("git.insertions", "git.deletions")
_HISTORY_SECONDS = 60
_TIMEOUT_SECONDS = 20
# How long git's counts are reused while the agent may be writing files: until the next of the usual refreshes.
_WRITING_SECONDS = 9
# With a refresh every 10 seconds, older counts are marked stale within a minute.
_STALE_SECONDS = 50
# A commit, a stash, a fetch and a change of upstream each change one of these in the folder that worktrees share.
_STATUS_FILES = ("logs/refs/stash", "packed-refs", "reftable/tables.list", "config")
# Each operation, by the file or reference that shows it to be under way.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_SEQUENCER_STEPS = {"pick": "cherry-pick", "p": "cherry-pick", "revert": "revert"}
_TAG_FILES = ("refs/tags", "packed-refs", "reftable/tables.list")
_BRANCHES = "refs/heads/"
# With reftable, the HEAD file is a decoy for older versions of git.
_REFTABLE_HEAD = "ref: refs/heads/.invalid"


class GitRepository:
    """One work tree of a git repository.

    `root` is the work tree and `folder` its git folder. `common` is the git folder that all worktrees share.
    """

    def __init__(self, root: str, folder: str) -> None:
        self.root = root
        self.folder = folder
        self.has_known_work_tree = True
        common = first_line(f"{folder}/commondir")
        self.common = files.resolved(folder, common) if common else folder
        # The head is empty if this is no repository after all.
        self.head = first_line(f"{folder}/HEAD") or _linked_head(folder)
        self._reftable = self.head == _REFTABLE_HEAD
        if self._reftable:
            self.head = self._reference(folder, "HEAD") or "unreadable"

    def has_usual_layout(self) -> bool:
        """Whether the folder that holds .git is plainly the work tree."""
        names = ["config.worktree"] if self.common != self.folder else ["config.worktree", "config"]
        config = b"".join([files.read(f"{self.folder}/{name}", 1 << 20, follow=True) or b"" for name in names])
        config = config.lower().replace(b" ", b"").replace(b"\t", b"").replace(b"]", b"\n")
        return b"\nworktree=" not in config and config.count(b"\nbare") == config.count(b"\nbare=false")

    def branch(self) -> str | None:
        """Return the name of the current branch, or None if HEAD is detached."""
        if self.head.startswith("ref: refs/"):
            return self.head.removeprefix("ref: ").removeprefix(_BRANCHES)
        # A rebase detaches HEAD, but the user is still working on the branch.
        rebased = first_line(f"{self.folder}/rebase-merge/head-name")
        if not rebased:
            rebased = first_line(f"{self.folder}/rebase-apply/head-name")
        return rebased.removeprefix(_BRANCHES) if rebased.startswith(_BRANCHES) else None

    def read(self, query: Query) -> Facts:
        """Return the `git` fields. Those that cost anything are read only if the theme wants them."""
        facts: dict[str, Value] = {"git.kind": "git", "git.root": self.root}
        if self.common != self.folder:
            facts["git.worktree"] = last_part(self.root)
        branch = self.branch()
        if name := branch or self._commit():
            facts |= {"git.branch": name, "git.detached": not branch}
        if query.wants("git.commit"):
            facts["git.commit"] = self._commit()
        if query.wants("git.operation"):
            facts["git.operation"] = self._operation()
        if query.wants("git.owner", "git.repo", "git.url"):
            facts |= remote_fields(f"{self.common}/config", query.environment.home)
        if query.wants(*_STATUS_FIELDS, *_LINE_FIELDS, "git.files"):
            facts |= self._status(query) if self.has_known_work_tree else {"git.stale": True}
        if query.wants("git.commit_age"):
            committed_at = self._history(query, "git rev-list", git_history.commit_time, ())
            if committed_at:
                facts["git.commit_age"] = max(int(query.now - committed_at), 0)
        if query.wants("git.tag"):
            facts["git.tag"] = self._history(query, "git describe", git_history.nearest_tag, _TAG_FILES)
        return facts

    def _reference(self, folder: str, name: str) -> str:
        """Return what a reference holds, from its own file or the reftable. A missing one is empty."""
        if not self._reftable:
            return first_line(f"{folder}/{name}")
        return reftable.look_up(folder, name)

    def _commit(self) -> str | None:
        """Return the short id of the commit at HEAD, if the repository's files tell it."""
        commit = self.head
        reference = self.head.removeprefix("ref: ")
        if self.head.startswith("ref: refs/") and ".." not in reference:
            commit = self._reference(self.common, reference) or self._packed_reference(reference)
        is_id = len(commit) in (40, 64) and not commit.strip("0123456789abcdef")
        return commit[:SHORT_ID] if is_id else None

    def _packed_reference(self, name: str) -> str:
        """Return the id that `packed-refs` gives to a reference. A missing one is empty."""
        packed = files.read(f"{self.common}/packed-refs", 1 << 24, follow=True) or b""
        end = packed.find(f" {name}\n".encode())
        if end <= 0:
            return ""
        start = packed.rfind(b"\n", 0, end) + 1
        return packed[start:end].decode(errors="replace")

    def _operation(self) -> str | None:
        """Return the name of the operation that is under way, such as `rebase` or `merge`, if any."""
        for marker, operation in _OPERATIONS.items():
            if files.stamp(f"{self.folder}/{marker}") or (self._reftable and self._reference(self.folder, marker)):
                return operation
        # Between two commits of a series, only the list of the remaining steps tells.
        step = first_line(f"{self.folder}/sequencer/todo").partition(" ")[0]
        if step in _SEQUENCER_STEPS:
            return _SEQUENCER_STEPS[step]
        return "bisect" if files.stamp(f"{self.folder}/BISECT_LOG") else None

    def _status(self, query: Query) -> Facts:
        """Return the fields that take `git status`. Its last answer is reused until something may have changed."""
        watched = [f"{self.folder}/index", f"{self.folder}/FETCH_HEAD"]
        watched += [f"{self.common}/{name}" for name in (self.head[5:], *_STATUS_FILES)]
        detail = _detail_wanted(query)
        writes = writes_of_agent(query)
        job = Job(
            ("status", self.root, self.folder, query.environment.variable("GIT_INDEX_FILE"), detail),
            timeout=_TIMEOUT_SECONDS,
            lifetime=_WRITING_SECONDS if writes.may_be_under_way else _idle_lifetime,
            version=(self.head, [files.stamp(path) for path in watched]),
            not_before=writes.last_at,
            stale_after=_STALE_SECONDS,
            repeatable=True,
        )
        arguments = self.root, self.folder, self.common, detail
        counts, outcome = query.ask("git", job, _counts, *arguments)
        # Only git's answer says which reference a push would move.
        now = query.environment.clock()
        pushed_at = self._upstream_moved_at((counts or {}).get("git.upstream"))
        if not outcome.stale and now - outcome.age - outcome.seconds < pushed_at <= now:
            job.not_before = pushed_at
            counts, outcome = query.ask("git", job, _counts, *arguments)
        return {**(counts or {}), "git.stale": outcome.stale}

    def _upstream_moved_at(self, upstream: Value) -> float:
        """Return the time of the reference's folder, which changes when the reference is made, moved or deleted."""
        name = upstream or f"origin/{self.branch()}"
        return files.modified_at(files.parent(f"{self.common}/refs/remotes/{name}")) or 0

    def _history(
        self, query: Query, label: str, work: Callable[[Environment, float, str, str], T], watched: tuple[str, ...]
    ) -> T | None:
        """Ask git something about the last commit, and cache that until the commit or a `watched` file changes.

        An answer for an earlier commit would be wrong, so there is none while git is still working.
        """
        if not self.has_known_work_tree or not (commit := self._commit()):
            return None
        version = commit, [files.stamp(f"{self.common}/{name}") for name in watched]
        job = Job(
            (label, self.folder), timeout=_TIMEOUT_SECONDS, lifetime=_HISTORY_SECONDS, version=version, repeatable=True
        )
        answer, outcome = query.ask(label, job, work, self.root, self.folder)
        return None if outcome.stale else answer


def _detail_wanted(query: Query) -> Detail:
    """Return how much of the status the theme reads."""
    if query.wants("git.files"):
        return "files"
    return "lines" if query.wants(*_LINE_FIELDS) else "counts"


def _idle_lifetime(git_seconds: float) -> float:
    """Return how long the counts are reused when nothing is known to have changed, given how long git takes."""
    if git_seconds < 0.025:
        return 20  # With a refresh every 10 seconds, the user's own edit then shows within 30.
    if git_seconds < 0.45:
        return _STALE_SECONDS - 5
    return 100 * git_seconds


def _counts(environment: Environment, seconds: float, root: str, folder: str, common: str, detail: Detail) -> Facts:
    """Run `git status` as a job, and return its results as `git` fields."""
    counts = git_status.status(environment, seconds, root, folder, common, detail)
    return {f"git.{key}": count for key, count in counts.items()}


def _linked_head(folder: str) -> str:
    """Read a HEAD that is a link to its branch, as with core.preferSymlinkRefs. Any other gives empty text."""
    try:
        return f"ref: {os.readlink(f'{folder}/HEAD')}"
    except (OSError, ValueError):
        return ""
