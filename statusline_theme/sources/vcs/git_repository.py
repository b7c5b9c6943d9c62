"""What a git repository's own files say, which takes no program to find out, and when to ask git for the rest."""

from __future__ import annotations

from statusline_theme.fields.paths import last_part
from statusline_theme.sources.vcs.agent_edits import last_edit, may_be_editing
from statusline_theme.system import calls, files
from statusline_theme.system.files import first_line
from statusline_theme.system.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from statusline_theme.sources.base import Query
    from statusline_theme.sources.vcs.git_status import Detail
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts, Value

    T = TypeVar("T")

SHORT_ID = 7

_STATUS_FIELDS = (
    *("git.dirty", "git.staged", "git.modified", "git.untracked", "git.conflicts"),
    *("git.changed", "git.added", "git.deleted", "git.upstream", "git.ahead", "git.behind", "git.stash", "git.stale"),
)
_LINE_FIELDS = ("git.insertions", "git.deletions")
_HISTORY_SECONDS, _TIMEOUT_SECONDS = 60, 20
# How long git's counts are reused while the agent may be editing, and otherwise. Idle, git gets 1/200 of the time.
_WORKING_SECONDS, _IDLE_SECONDS, _IDLE_REST = 5, 30, 200
# By the file or reference that shows it to be under way.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_SEQUENCER_STEPS = {"pick": "cherry-pick", "p": "cherry-pick", "revert": "revert"}
_HOLD_TAGS = ("refs/tags", "packed-refs", "reftable/tables.list")
_BRANCHES = "refs/heads/"
# With reftable, the HEAD file is a decoy for older versions of git.
_REFTABLE_HEAD = "ref: refs/heads/.invalid"


class GitRepository:
    """`root` is the work tree and `folder` its git folder. `common` is the git folder that all worktrees share."""

    def __init__(self, root: str, folder: str) -> None:
        self.root = root
        self.folder = folder
        self.has_known_work_tree = True
        common = first_line(f"{folder}/commondir")
        self.common = files.resolved(folder, common) if common else folder
        # Empty if this is no repository after all.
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
        """A rebase detaches HEAD, but the user is still working on the branch."""
        if self.head.startswith("ref: refs/"):
            return self.head[5:].removeprefix(_BRANCHES)
        rebased = first_line(f"{self.folder}/rebase-merge/head-name") or first_line(
            f"{self.folder}/rebase-apply/head-name"
        )
        return rebased.removeprefix(_BRANCHES) if rebased.startswith(_BRANCHES) else None

    def read(self, query: Query) -> Facts:
        facts: dict[str, Value] = {"git.kind": "git", "git.root": self.root}
        if self.common != self.folder:
            facts["git.worktree"] = last_part(self.root)
        if name := (branch := self.branch()) or self._commit():
            facts |= {"git.branch": name, "git.detached": not branch}
        if query.wants("git.commit"):
            facts["git.commit"] = self._commit()
        if query.wants("git.operation"):
            facts["git.operation"] = self._operation()
        if query.wants("git.owner", "git.repo", "git.url"):
            from statusline_theme.sources.vcs.git_remote import remote_fields

            facts |= remote_fields(f"{self.common}/config", query.environment.home)
        if query.wants(*_STATUS_FIELDS, *_LINE_FIELDS, "git.files"):
            facts |= self._status(query) if self.has_known_work_tree else {"git.stale": True}
        if query.wants("git.commit_age") and (made := self._history(query, "git rev-list", _commit_time, ())):
            facts["git.commit_age"] = max(int(query.now - made), 0)
            query.expire()
        if query.wants("git.tag"):
            facts["git.tag"] = self._history(query, "git describe", _nearest_tag, _HOLD_TAGS)
        return facts

    def _reference(self, folder: str, name: str) -> str:
        if not self._reftable:
            return first_line(f"{folder}/{name}")
        from statusline_theme.sources.vcs import reftable

        return reftable.look_up(folder, name)

    def _commit(self) -> str | None:
        commit, reference = self.head, self.head[5:]
        if (
            commit.startswith("ref: refs/")
            and ".." not in reference
            and not (commit := self._reference(self.common, reference))
        ):
            packed = files.read(f"{self.common}/packed-refs", 1 << 24, follow=True) or b""
            if (end := packed.find(f" {reference}\n".encode())) > 0:
                commit = packed[packed.rfind(b"\n", 0, end) + 1 : end].decode(errors="replace")
        return commit[:SHORT_ID] if len(commit) in (40, 64) and not commit.strip("0123456789abcdef") else None

    def _operation(self) -> str | None:
        for marker, operation in _OPERATIONS.items():
            if files.stamp(f"{self.folder}/{marker}") or (self._reftable and self._reference(self.folder, marker)):
                return operation
        # Between two commits of a series, only the list of the remaining steps tells.
        step = first_line(f"{self.folder}/sequencer/todo").partition(" ")[0]
        return _SEQUENCER_STEPS.get(step) or ("bisect" if files.stamp(f"{self.folder}/BISECT_LOG") else None)

    def _status(self, query: Query) -> Facts:
        references = ("reftable/tables.list",) if self._reftable else (self.head[5:], "logs/refs/stash")
        watched = [f"{self.folder}/index", *[f"{self.common}/{name}" for name in references]]
        detail: Detail = "files" if query.wants("git.files") else "lines" if query.wants(*_LINE_FIELDS) else "counts"
        is_working = may_be_editing(query)
        job = Job(
            ("status", self.root, self.folder, query.environment.variable("GIT_INDEX_FILE"), detail),
            timeout=_TIMEOUT_SECONDS,
            lifetime=_WORKING_SECONDS if is_working else _IDLE_SECONDS,
            rest=0 if is_working else _IDLE_REST,
            version=(self.head, [files.stamp(path) for path in watched]),
            not_before=last_edit(query),
            repeatable=True,
        )
        counts, outcome = query.ask("git", job, _counts, self.root, self.folder, self.common, detail)
        return {**(counts or {}), "git.stale": outcome.stale}

    def _history(
        self, query: Query, label: str, work: Callable[[Environment, float, str, str], T], watched: tuple[str, ...]
    ) -> T | None:
        """An answer about the last commit. One for an earlier commit would be wrong, so there is none meanwhile."""
        if not self.has_known_work_tree or not (commit := self._commit()):
            return None
        version = commit, [files.stamp(f"{self.common}/{name}") for name in watched]
        job = Job(
            (label, self.folder), timeout=_TIMEOUT_SECONDS, lifetime=_HISTORY_SECONDS, version=version, repeatable=True
        )
        answer, outcome = query.ask(label, job, work, self.root, self.folder)
        return None if outcome.stale else answer


def _counts(environment: Environment, seconds: float, root: str, folder: str, common: str, detail: Detail) -> Facts:
    from statusline_theme.sources.vcs import git_status

    counts = git_status.status(environment, seconds, root, folder, common, detail)
    return {f"git.{key}": count for key, count in counts.items()}


def _commit_time(environment: Environment, seconds: float, root: str, folder: str) -> int:
    from statusline_theme.sources.vcs import git_history

    return git_history.commit_time(environment, seconds, root, folder)


def _nearest_tag(environment: Environment, seconds: float, root: str, folder: str) -> str | None:
    from statusline_theme.sources.vcs import git_history

    return git_history.nearest_tag(environment, seconds, root, folder)


def _linked_head(folder: str) -> str:
    """With core.preferSymlinkRefs, HEAD is a link to its branch."""
    try:
        return f"ref: {calls.readlink(f'{folder}/HEAD')}"
    except (OSError, ValueError):
        return ""
