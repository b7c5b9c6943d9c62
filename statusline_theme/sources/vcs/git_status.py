"""The counts, from `git status`."""

from __future__ import annotations

from statusline_theme.sources.vcs.git_command import Git
from statusline_theme.sources.vcs.git_filters import may_have_submodules, options_against_filters
from statusline_theme.system import calls, files, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.system.environment import Environment

_MOVE_GITS_FILES = ("GIT_INDEX_FILE", "GIT_COMMON_DIR")


def status(environment: Environment, seconds: float, root: str, git_folder: str, common_folder: str) -> dict[str, int]:
    try:
        ours = files.is_ours(calls.stat(git_folder))
    except OSError as error:
        raise programs.ProgramError(str(error)) from None
    # Naming the folder keeps git from settling on another one, whose config was not checked. It also skips
    # git's own check of the owner, so another user's repository is left to `safe.directory`.
    git = Git(environment, root, [f"--git-dir={git_folder}", f"--work-tree={root}"] if ours else [], seconds)
    readable = git_folder if ours and not any(map(environment.variable, _MOVE_GITS_FILES)) else None
    with_submodules = may_have_submodules(readable)
    words = [*options_against_filters(git, readable, with_submodules), "status", "--porcelain=v2", "--branch"]
    # Git may enter only those submodules whose filters have been turned off.
    words += ["--show-stash"] if with_submodules else ["--show-stash", "--ignore-submodules=dirty"]
    try:
        output = git.run(*words)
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
    return counts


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
