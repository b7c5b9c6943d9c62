"""Asks git itself, in a way that takes no lock, writes nothing and runs no program that the repository names."""

from __future__ import annotations

import time

from statusline_theme.system import calls, files, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The other GIT_ variables would point git at another repository, index or trace file.
_USERS_OWN = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")
# A config that holds none of these words cannot name a filter program.
_LEADS_TO_FILTERS = (b"filter", b"include", b"lfs")
_LARGEST_CONFIG = 1024 * 1024
# What `git worktree add` writes.
_USUAL_COMMONDIR = b"../..\n"


def git_environment() -> dict[str, str]:
    inherited = programs.safe_environment().items()
    env = {name: value for name, value in inherited if not name.startswith("GIT_") or name in _USERS_OWN}
    # A partial clone fetches missing objects, through whatever transport its config names.
    return env | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "LC_ALL": "C"}


def status(seconds: float, root: str, folder: str) -> dict[str, Any]:
    give_up = time.monotonic() + seconds
    try:
        ours = files.is_ours(calls.stat(folder))
    except OSError as error:
        raise programs.ProgramError(str(error)) from None
    # Naming the folder keeps git from settling on another one, whose config was not checked. It also skips
    # git's own check of the owner, so another user's repository is left to `safe.directory`.
    git = ["git", "-C", root, *([f"--git-dir={folder}", f"--work-tree={root}"] if ours else [])]
    git += ["--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]
    env = git_environment()
    if not (ours and _has_no_filters(folder)):
        git += _without_filters(
            programs.run([*git, "config", "--list", "--show-scope", "--name-only", "-z"], seconds, env=env)
        )
    # Looking inside a submodule would run git there, under that submodule's config.
    words = ("status", "--porcelain=v2", "--branch", "--show-stash", "--ignore-submodules=dirty")
    output = programs.run([*git, *words], give_up - time.monotonic(), env=env)
    if not output.startswith(b"# branch."):
        raise programs.ProgramError("git status gave an answer that makes no sense")
    counts = dict.fromkeys(("staged", "modified", "untracked", "conflicts"), 0)
    extras = {"stash": 0}
    for line in output.split(b"\n"):
        if line[:2] in (b"1 ", b"2 "):
            counts["staged"] += line[2:3] != b"."
            counts["modified"] += line[3:4] != b"."
        elif line[:2] in (b"u ", b"? "):
            counts["conflicts" if line[:1] == b"u" else "untracked"] += 1
        elif line.startswith(b"# stash "):
            extras["stash"] = int(line[8:])
        elif line.startswith(b"# branch.ab ") and b"?" not in line:
            extras["ahead"], extras["behind"] = (abs(int(count)) for count in line[12:].split())
    return {"dirty": any(counts.values()), **counts, **extras}


def _without_filters(listing: bytes) -> list[str]:
    """Options that turn off each filter which the repository's config defines. The user's own stay on."""
    entries = listing.decode(errors="surrogateescape").split("\0")
    keys = [key for scope, key in zip(entries[::2], entries[1::2], strict=False) if scope not in ("system", "global")]
    filters = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
    if any(key.startswith(("lfs.extension.", "lfs.customtransfer.")) for key in keys):
        filters.add("filter.lfs")
    if any("=" in name for name in filters):
        raise programs.ProgramError("the repository defines a filter that cannot be turned off")
    settings = ("clean=", "smudge=", "process=", "required=false")
    return [word for name in sorted(filters) for setting in settings for word in ("-c", f"{name}.{setting}")]


def _has_no_filters(folder: str) -> bool:
    """True only where that is plain without asking git, which alone knows what other files it would read."""
    if files.stamp(f"{folder}/config.worktree"):
        return False
    if files.stamp(f"{folder}/commondir"):
        if files.read(f"{folder}/commondir", len(_USUAL_COMMONDIR) + 1) != _USUAL_COMMONDIR:
            return False
        folder += "/../.."
    text = files.read(f"{folder}/config", _LARGEST_CONFIG)
    return text is not None and len(text) < _LARGEST_CONFIG and not any(w in text.lower() for w in _LEADS_TO_FILTERS)
