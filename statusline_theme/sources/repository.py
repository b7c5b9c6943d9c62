"""Finds the repository around the working folder, and reads what its files say without starting a program."""

from __future__ import annotations

from statusline_theme.fields.paths import is_inside, last_part
from statusline_theme.fields.payload import Payload
from statusline_theme.sources.jobs import Job
from statusline_theme.system import calls, files, getenv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources import Inquiry

STATUS_FIELDS = ("dirty", "staged", "modified", "untracked", "conflicts", "ahead", "behind", "stash", "stale")
SHORT_ID = 7

_REUSE_SECONDS, _BACKGROUND_SECONDS = 5, 20
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisect",
}
_SEQUENCER_STEPS = {"pick": "cherry-pick", "p": "cherry-pick", "revert": "revert"}
# The first three name the repository. The last only limits the search for it.
_LAYOUT_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_CEILING_DIRECTORIES")
_BRANCHES = "refs/heads/"
# With reftable, the HEAD file is a decoy for older versions of git.
_REFTABLE_HEAD = "ref: refs/heads/.invalid"


def gather(inquiry: Inquiry) -> str | None:
    """Fill the `git` fields, over any that the host sent. Returns the root of a git repository."""
    start = _working_folder(inquiry)
    if not files.is_absolute(start) or not files.is_folder(start):
        return None
    root = start = _physical(start)
    if any(map(getenv, _LAYOUT_VARIABLES[:3])):
        return _read_git(inquiry, _as_git_finds_it(inquiry, start, None))
    usual = not any(map(getenv, _LAYOUT_VARIABLES))
    while root:
        if files.is_folder(f"{root}/.jj") and _read_jj(inquiry, root):
            return None
        if files.stamp(f"{root}/.git") and (found := GitRepository(root, _git_folder(root))).head:
            # Git does not look beyond the file system that it starts in.
            usual = usual and (root == start or calls.stat(root).st_dev == calls.stat(start).st_dev)
            if usual and found.has_usual_layout():
                return _read_git(inquiry, found)
            return _read_git(inquiry, _as_git_finds_it(inquiry, start, found if usual else None))
        if files.is_folder(f"{root}/.hg"):
            branch = first_line(f"{root}/.hg/bookmarks.current") or first_line(f"{root}/.hg/branch") or "default"
            inquiry.put("git", kind="hg", branch=branch, detached=False)
            return None
        usual = usual and not files.stamp(f"{root}/HEAD")  # this may be a git folder itself
        root = files.parent(root)
    return None


def _working_folder(inquiry: Inquiry) -> str:
    """In a worktree session, Claude Code may still name the folder that the session started in."""
    path: str = inquiry.get("dir", "path") or ""
    sent = Payload(inquiry.fields["raw"]).part("worktree")
    worktree = sent.text("path")
    if worktree and not is_inside(path, worktree) and is_inside(path, sent.text("original_cwd") or path):
        return worktree
    return path


def _as_git_finds_it(inquiry: Inquiry, start: str, likely: GitRepository | None) -> GitRepository | None:
    """`likely` is the one whose branch shows while git has not answered."""
    key = ("git-layout", start, *map(getenv, _LAYOUT_VARIABLES))
    version = likely and (likely.folder, files.stamp(f"{likely.common}/config"))
    work = "statusline_theme.sources.git_command:layout"
    answer = inquiry.ask("git", Job(key, work, (start,), _BACKGROUND_SECONDS, 30, version, harmless=True))
    if answer.value:
        return GitRepository(*answer.value)
    if likely and answer.stale:
        likely.has_known_work_tree = False
        return likely
    return None


def _read_git(inquiry: Inquiry, repository: GitRepository | None) -> str | None:
    if repository:
        repository.read(inquiry)
    return repository.root if repository else None


def _git_folder(root: str) -> str:
    """In a linked worktree or a submodule, .git is a file that names the real folder."""
    link = first_line(f"{root}/.git")
    return resolved(root, link[7:].strip()) if link.startswith("gitdir:") else f"{root}/.git"


def _physical(path: str) -> str:
    """The path with links resolved: a link may lead into the middle of a repository."""
    try:
        here = calls.getcwd()
        if here != path:
            calls.chdir(path)
            path = calls.getcwd()
            calls.chdir(here)
    except OSError:
        pass
    return path


def first_line(path: str) -> str:
    return (files.read(path, 4096) or b"").decode(errors="replace").partition("\n")[0].strip()


def _linked_head(folder: str) -> str:
    """With core.preferSymlinkRefs, HEAD is a link to its branch."""
    try:
        return f"ref: {calls.readlink(f'{folder}/HEAD')}"
    except (OSError, ValueError):
        return ""


def _is_id(text: str) -> bool:
    return len(text) in (40, 64) and not text.strip("0123456789abcdef")


def resolved(folder: str, path: str) -> str:
    return path if files.is_absolute(path) else f"{folder}/{path}"


def _read_jj(inquiry: Inquiry, root: str) -> bool:
    version = files.stamp(f"{root}/.jj/repo/op_heads/heads"), files.stamp(f"{root}/.jj/working_copy/checkout")
    job = Job(
        ("jj", root), "statusline_theme.sources.jujutsu:head", (root,), _BACKGROUND_SECONDS, 30, version, harmless=True
    )
    answer = inquiry.ask("jj", job)
    if answer.error and files.stamp(f"{root}/.git"):
        return False
    inquiry.put("git", kind="jj", **({"stale": answer.stale, **answer.value} if answer.value else {}))
    return True


class GitRepository:
    def __init__(self, root: str, folder: str) -> None:
        self.root = root
        self.folder = folder
        self.has_known_work_tree = True
        common = first_line(f"{self.folder}/commondir")
        self.common = resolved(self.folder, common) if common else self.folder
        self.head = first_line(f"{self.folder}/HEAD") or _linked_head(self.folder)
        self._reftable = self.head == _REFTABLE_HEAD

    def has_usual_layout(self) -> bool:
        """Whether the folder that holds .git is plainly the work tree."""
        names = ["config.worktree"] if self.common != self.folder else ["config.worktree", "config"]
        config = b"".join([files.read(f"{self.folder}/{name}", 1 << 20, follow=True) or b"" for name in names])
        config = config.lower().replace(b" ", b"").replace(b"\t", b"").replace(b"]", b"\n")
        return b"\nworktree=" not in config and config.count(b"\nbare") == config.count(b"\nbare=false")

    def _reference(self, folder: str, name: str) -> str:
        if not self._reftable:
            return first_line(f"{folder}/{name}")
        from statusline_theme.sources import reftable

        return reftable.look_up(folder, name)

    def read(self, inquiry: Inquiry) -> None:
        inquiry.put("git", kind="git", worktree=last_part(self.root) if self.common != self.folder else None)
        if self._reftable:
            self.head = self._reference(self.folder, "HEAD")
        self._read_head(inquiry)
        if inquiry.wants("git", "operation") or inquiry.get("git", "detached"):
            self._read_operation(inquiry)
        if inquiry.wants("git", "owner", "repo", "url"):
            from statusline_theme.sources.git_remote import remote_fields

            if found := remote_fields(f"{self.common}/config"):
                inquiry.fields["git"].pop("url", None)  # the host's may be a guess that we decline to make
            inquiry.put("git", **found)
        if inquiry.wants("git", *STATUS_FIELDS):
            self._read_status(inquiry)

    def _read_head(self, inquiry: Inquiry) -> None:
        if _is_id(self.head):
            inquiry.put("git", branch=self.head[:SHORT_ID], commit=self.head[:SHORT_ID], detached=True)
        elif self.head.startswith("ref: refs/"):
            reference = self.head[5:]
            inquiry.put("git", branch=reference.removeprefix(_BRANCHES), detached=False)
            if inquiry.wants("git", "commit"):
                inquiry.put("git", commit=self._commit_of(reference))

    def _commit_of(self, reference: str) -> str | None:
        if ".." in reference:
            return None
        commit = self._reference(self.common, reference)
        if not commit:
            packed = files.read(f"{self.common}/packed-refs", 1 << 24, follow=True) or b""
            if (end := packed.find(f" {reference}\n".encode())) > 0:
                commit = packed[packed.rfind(b"\n", 0, end) + 1 : end].decode(errors="replace")
        return commit[:SHORT_ID] if _is_id(commit) else None

    def _read_operation(self, inquiry: Inquiry) -> None:
        for marker, operation in _OPERATIONS.items():
            if files.stamp(f"{self.folder}/{marker}") or (self._reftable and self._reference(self.folder, marker)):
                inquiry.put("git", operation=operation)
                # A rebase detaches HEAD, but the user is still working on the branch.
                if (rebased := first_line(f"{self.folder}/{marker}/head-name")).startswith(_BRANCHES):
                    inquiry.put("git", branch=rebased.removeprefix(_BRANCHES), detached=False)
                break
        else:
            operation = ""
        if operation in ("", "bisect"):
            # Between two commits of a series, only the list of the remaining steps tells.
            step = first_line(f"{self.folder}/sequencer/todo").partition(" ")[0]
            inquiry.put("git", operation=_SEQUENCER_STEPS.get(step))

    def _read_status(self, inquiry: Inquiry) -> None:
        references = ("reftable/tables.list",) if self._reftable else (self.head[5:], "logs/refs/stash")
        watched = [f"{self.folder}/index", *[f"{self.common}/{name}" for name in references]]
        version = self.head, [files.stamp(path) for path in watched]
        if not self.has_known_work_tree:
            inquiry.put("git", stale=True)
            return
        key = ("git", self.root, self.folder, getenv("GIT_INDEX_FILE"))
        work, arguments = "statusline_theme.sources.git_status:status", (self.root, self.folder, self.common)
        since = inquiry.session().changed_at
        job = Job(key, work, arguments, _BACKGROUND_SECONDS, _REUSE_SECONDS, version, since, harmless=True)
        answer = inquiry.ask("git", job)
        inquiry.put("git", **(answer.value or {}), stale=answer.stale)
