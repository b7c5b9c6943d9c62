"""The counts and the changed files, from `git status` and, for lines, `git diff`."""

import os
from typing import Literal

from statusline_theme.sources.vcs.git_command import Git, git_for
from statusline_theme.sources.vcs.git_filters import (
    may_have_submodules,
    options_against_filter,
    options_against_filters,
)
from statusline_theme.system import files, programs
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import digest
from statusline_theme.values import Value

# How much to find out. Each level includes those before it.
Detail = Literal["counts", "lines", "files"]
# Insertions and deletions, by path. A binary file has none.
Lines = dict[bytes, tuple[int, int]]

_RELOCATING_VARIABLES = ("GIT_INDEX_FILE", "GIT_COMMON_DIR")
_MOST_FILES = 20
# How many words come before the path, by the kind of record: an ordinary change, a rename or copy, a conflict.
_WORDS_BEFORE_PATH = {b"1 ": 8, b"2 ": 9, b"u ": 10}

# A resident need not run `git diff` again for the same changes. This holds its last answer, by a digest of those.
_last_lines: dict[bytes, Lines | None] = {}


def status(
    environment: Environment, seconds: float, root: str, git_folder: str, common_folder: str, detail: Detail
) -> dict[str, Value]:
    """Run git, and return the work tree's counts by their names within `git`. `detail` adds lines and files."""
    git, ours = git_for(environment, seconds, root, git_folder)
    # The git folder's files can stand in for asking git only if it is ours, and no variable points git elsewhere.
    readable = git_folder if ours and not any(map(environment.variable, _RELOCATING_VARIABLES)) else None
    with_submodules = may_have_submodules(readable)
    no_filters = options_against_filters(git, readable, with_submodules)
    # Git may enter only those submodules whose filters have been turned off.
    submodules = [] if with_submodules else ["--ignore-submodules=dirty"]
    try:
        output = git.run(*no_filters, "status", "--porcelain=v2", "-z", "--branch", "--show-stash", *submodules)
    except programs.ProgramFailedError as error:
        if b": clean filter '" in error.errors:
            raise programs.UnknowableError(
                "only a filter that the repository names can tell if a file changed"
            ) from None
        raise
    if not output.startswith(b"# branch."):
        raise programs.ProgramError("git status gave an answer that makes no sense")
    facts, changed = _parse_status(output)
    if "stash" not in facts:
        # Before 2.35, git does not report the stash.
        facts["stash"] = (files.read(f"{common_folder}/logs/refs/stash", 1 << 24, follow=True) or b"").count(b"\n")
    if detail == "counts":
        return facts
    has_commits = not output.startswith(b"# branch.oid (initial)")
    stamps = {path: files.stamp(f"{root}/{os.fsdecode(path)}") for path in changed}
    # The status names HEAD and each staged version, so with the files' stamps it says all that a diff depends on.
    state = digest([root, output, stamps, files.stamp(f"{common_folder}/config")])
    if changed and state not in _last_lines:
        _last_lines.clear()
        _last_lines[state] = _lines(git, no_filters, submodules, has_commits)
    lines = _last_lines[state] if changed else {}
    if lines is None:
        _last_lines.clear()  # A fetch may bring what is missing.
    else:
        facts["insertions"] = sum([added for added, _ in lines.values()])
        facts["deletions"] = sum([removed for _, removed in lines.values()])
    if detail == "files":
        facts["files"] = _latest_files(changed, stamps, lines or {})
    return facts


def _lines(git: Git, no_filters: list[str], submodules: list[str], has_commits: bool) -> Lines | None:
    """Return the lines added and removed in each file since HEAD.

    Return None if git cannot tell, as when that would take Git LFS, one of the repository's filters, or a fetch.
    """
    # `diff` rewrites the index in spite of --no-optional-locks. `diff-index` would not, but it ignores the settings for
    # renames and the algorithm, and so could disagree with the user's own `git diff`.
    diff = ["-c", "diff.autoRefreshIndex=false", "diff", "--numstat", "-z", "--no-ext-diff", "--no-textconv"]
    # To diff a changed file, Git LFS would store a copy of it in the repository.
    no_lfs = options_against_filter("filter.lfs")
    try:
        # The empty tree's id depends on the repository's hash function.
        base = "HEAD" if has_commits else git.text("hash-object", "-t", "tree", "--stdin").strip()
        output = git.run(*no_filters, *no_lfs, *diff, *submodules, base, "--")
    except programs.ProgramFailedError:
        return None
    lines = {}
    records = iter(output.split(b"\0")[:-1])
    for record in records:
        added, removed, path = record.split(b"\t", 2)
        if not path:
            # A rename is followed by the old path and then the new one.
            next(records)
            path = next(records)
        if added != b"-":
            lines[path] = int(added), int(removed)
    return lines


def _parse_status(output: bytes) -> tuple[dict[str, Value], dict[bytes, str]]:
    """Parse `git status --porcelain=v2`. Return the counts, and the status of each changed tracked file."""
    counts = dict.fromkeys(("staged", "modified", "untracked", "conflicts"), 0)
    facts: dict[str, Value] = {}
    changed = {}
    upstream = b""
    records = iter(output.split(b"\0"))
    for record in records:
        kind = record[:2]
        # The first letter tells of the staged change, and the second of the one that is not staged.
        letters = record[2:4]
        if kind in _WORDS_BEFORE_PATH:
            path = record.split(b" ", _WORDS_BEFORE_PATH[kind])[-1]
            changed[path] = _status_of(kind, letters)
        if kind in (b"1 ", b"2 "):
            counts["staged"] += letters[:1] != b"."
            counts["modified"] += letters[1:] != b"."
            if kind == b"2 ":
                # A rename or copy is followed by its old path.
                next(records)
        elif kind in (b"u ", b"? "):
            counts["conflicts" if kind == b"u " else "untracked"] += 1
        elif record.startswith(b"# stash "):
            facts["stash"] = int(record.removeprefix(b"# stash "))
        elif record.startswith(b"# branch.upstream "):
            upstream = record.removeprefix(b"# branch.upstream ")
        elif record.startswith(b"# branch.ab "):
            # Git leaves this record out where the upstream is gone.
            facts["upstream"] = upstream.decode(errors="replace")
            if b"?" not in record:
                ahead, behind = record.removeprefix(b"# branch.ab ").split()
                facts["ahead"] = abs(int(ahead))
                facts["behind"] = abs(int(behind))
    statuses = [*changed.values()]
    facts |= {"changed": len(statuses), "added": statuses.count("added"), "deleted": statuses.count("deleted")}
    return {"dirty": any(counts.values()), **counts, **facts}, changed


def _status_of(kind: bytes, letters: bytes) -> str:
    """Return the `file.status` for a record of `git status`, given its kind and its two letters."""
    if kind == b"u ":
        return "conflict"
    if b"D" in letters:
        return "deleted"
    if b"R" in letters:
        return "renamed"
    return "added" if b"A" in letters or b"C" in letters else "modified"


def _latest_files(changed: dict[bytes, str], stamps: dict[bytes, files.Stamp], lines: Lines) -> list[Value]:
    """Return the members of `git.files`: the changed files that were written last, the latest first."""
    latest: list[Value] = []
    for path in sorted(changed, key=lambda path: (stamps[path] or (0,))[0], reverse=True)[:_MOST_FILES]:
        text = path.decode(errors="replace")
        file: dict[str, Value] = {"path": text, "name": text.rpartition("/")[2], "status": changed[path]}
        if path in lines:
            file["insertions"], file["deletions"] = lines[path]
        latest.append(file)
    return latest
