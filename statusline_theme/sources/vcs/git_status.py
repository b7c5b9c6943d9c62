"""The counts, from `git status` and, for lines, `git diff`."""

from __future__ import annotations

from statusline_theme.sources.vcs.git_command import Git
from statusline_theme.sources.vcs.git_filters import (
    may_have_submodules,
    options_against_filter,
    options_against_filters,
)
from statusline_theme.system import calls, files, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.system.environment import Environment

_MOVE_GITS_FILES = ("GIT_INDEX_FILE", "GIT_COMMON_DIR")


def status(
    environment: Environment, seconds: float, root: str, git_folder: str, common_folder: str, with_lines: bool
) -> dict[str, int]:
    try:
        ours = files.is_ours(calls.stat(git_folder))
    except OSError as error:
        raise programs.ProgramError(str(error)) from None
    # Naming the folder keeps git from settling on another one, whose config was not checked. It also skips
    # git's own check of the owner, so another user's repository is left to `safe.directory`.
    git = Git(environment, root, [f"--git-dir={git_folder}", f"--work-tree={root}"] if ours else [], seconds)
    readable = git_folder if ours and not any(map(environment.variable, _MOVE_GITS_FILES)) else None
    with_submodules = may_have_submodules(readable)
    no_filters = options_against_filters(git, readable, with_submodules)
    # Git may enter only those submodules whose filters have been turned off.
    submodules = [] if with_submodules else ["--ignore-submodules=dirty"]
    try:
        output = git.run(*no_filters, "status", "--porcelain=v2", "--branch", "--show-stash", *submodules)
    except programs.ProgramFailedError as error:
        if b": clean filter '" in error.errors:
            raise programs.UnknowableError(
                "only a filter that the repository names can tell if a file changed"
            ) from None
        raise
    if not output.startswith(b"# branch."):
        raise programs.ProgramError("git status gave an answer that makes no sense")
    counts = _counts(output)
    if "stash" not in counts:  # before 2.35, git does not report it
        counts["stash"] = (files.read(f"{common_folder}/logs/refs/stash", 1 << 24, follow=True) or b"").count(b"\n")
    if with_lines and (counts["staged"] or counts["modified"] or counts["conflicts"]):
        counts |= _lines(git, no_filters, submodules, has_commits=not output.startswith(b"# branch.oid (initial)"))
    elif with_lines:
        counts |= {"insertions": 0, "deletions": 0}
    return counts


def _lines(git: Git, no_filters: list[str], submodules: list[str], has_commits: bool) -> dict[str, int]:
    """Empty if git cannot tell, as when that would take Git LFS, one of the repository's filters, or a fetch."""
    # `diff` rewrites the index in spite of --no-optional-locks. `diff-index` would not, but it ignores the settings for
    # renames and the algorithm, and so could disagree with the user's own `git diff`.
    diff = ["-c", "diff.autoRefreshIndex=false", "diff", "--shortstat", "--no-ext-diff", "--no-textconv", *submodules]
    # To diff a changed file, Git LFS would store a copy of it in the repository.
    no_lfs = options_against_filter("filter.lfs")
    try:
        # The empty tree's id depends on the repository's hash function.
        base = "HEAD" if has_commits else git.text("hash-object", "-t", "tree", "--stdin").strip()
        words = git.text(*no_filters, *no_lfs, *diff, base, "--").split()
    except programs.ProgramFailedError:
        return {}
    # As in "2 files changed, 1 insertion(+), 3 deletions(-)", where a zero may be left out.
    return {
        f"{noun}s": sum([int(words[place - 1]) for place, word in enumerate(words) if word.startswith(noun)])
        for noun in ("insertion", "deletion")
    }


def _counts(output: bytes) -> dict[str, int]:
    changes = dict.fromkeys(("staged", "modified", "untracked", "conflicts"), 0)
    extras = {}
    for line in output.split(b"\n"):
        if line[:2] in (b"1 ", b"2 "):
            changes["staged"] += line[2:3] != b"."
            changes["modified"] += line[3:4] != b"."
        elif line[:2] in (b"u ", b"? "):
            changes["conflicts" if line[:1] == b"u" else "untracked"] += 1
        elif line.startswith(b"# stash "):
            extras["stash"] = int(line[8:])
        elif line.startswith(b"# branch.ab ") and b"?" not in line:
            extras["ahead"], extras["behind"] = (abs(int(count)) for count in line[12:].split())
    return {"dirty": any(changes.values()), **changes, **extras}
