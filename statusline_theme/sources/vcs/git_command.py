"""Runs git so that it takes no lock, writes nothing and fetches nothing."""

from __future__ import annotations

import os
import sys
import time

from statusline_theme.system import files, programs
from statusline_theme.system.environment import Environment

# These would have git write a trace file, or have our questions about its config and index miss something.
_DROPPED_VARIABLES = ("GIT_TRACE", "GIT_REDIRECT_", "GIT_CONFIG=", "GIT_LITERAL_PATHSPECS=")
# These describe the top repository, so git drops them when it enters a submodule.
_TOP_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
_GUARDS = ("--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null")


def git_variables(environment: Environment) -> dict[str, str]:
    """Return the environment variables with which git traces nothing, fetches nothing and takes no lock."""
    inherited = environment.safe_variables().items()
    env = {name: value for name, value in inherited if not f"{name}=".startswith(_DROPPED_VARIABLES)}
    # A partial clone fetches missing objects, through whatever transport its config names.
    # An older git is stopped only by the list of allowed protocols. That cannot be empty, and a repository could supply
    # any protocol whose name it knew, as an alias.
    no_fetching = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": os.urandom(8).hex()}
    return env | no_fetching | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}


class Git:
    """Runs git in one folder. All its runs share one deadline."""

    def __init__(self, environment: Environment, folder: str, options: list[str], seconds: float) -> None:
        self._command = ["git", "-C", folder, *options, *_GUARDS]
        self._deadline = time.monotonic() + seconds
        self._environment = environment
        self._variables = git_variables(environment)

    def run(self, *words: str) -> bytes:
        """Run git with these arguments, and return its output."""
        seconds = self._deadline - time.monotonic()
        return self._environment.run([*self._command, *words], seconds, variables=self._variables)

    def text(self, *words: str) -> str:
        """Run git, and return its output decoded as file names are."""
        return self.run(*words).decode(sys.getfilesystemencoding(), "surrogateescape")

    def in_submodule(self, folder: str) -> Git:
        """Return a Git for a submodule's folder, set up as git itself starts git there."""
        inner = Git(self._environment, folder, ["--git-dir=.git"], self._deadline - time.monotonic())
        inner._variables = {
            name: value for name, value in self._variables.items() if name not in _TOP_REPOSITORY_VARIABLES
        }
        return inner


def git_for(environment: Environment, seconds: float, root: str, git_folder: str) -> tuple[Git, bool]:
    """Return a Git for this repository, and whether the repository is this user's own."""
    try:
        ours = files.is_ours(os.stat(git_folder))
    except OSError as error:
        raise programs.ProgramError(str(error)) from None
    # Naming the folder keeps git from settling on another one, whose config was not checked. It also skips
    # git's own check of the owner, so another user's repository is left to `safe.directory`.
    options = [f"--git-dir={git_folder}", f"--work-tree={root}"] if ours else []
    return Git(environment, root, options, seconds), ours


def layout(environment: Environment, seconds: float, folder: str) -> tuple[str, str] | None:
    """Ask git for the work tree and git folder around a folder. Return None where `git status` would find none."""
    git = Git(environment, folder, [], seconds)
    try:
        lines = git.text("rev-parse", "--show-toplevel", "--absolute-git-dir").splitlines()
    except programs.ProgramFailedError as error:
        if b"not a git repository" in error.errors or b"must be run in a work tree" in error.errors:
            return None
        raise
    return (lines[0], lines[1]) if len(lines) == 2 and lines[0] else None
