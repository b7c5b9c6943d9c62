"""What only git can tell of the last commit: its time and the nearest tag. Neither question reads the work tree."""

from statusline_theme.sources.vcs.git_command import git_for
from statusline_theme.system import programs
from statusline_theme.system.environment import Environment


def nearest_tag(environment: Environment, seconds: float, root: str, git_folder: str) -> str | None:
    """Ask git for the nearest tag on HEAD or its ancestors. Return None if there is none."""
    git, _ = git_for(environment, seconds, root, git_folder)
    try:
        return git.run("describe", "--tags", "--abbrev=0").decode(errors="replace").strip()
    except programs.ProgramFailedError as error:
        if b"No names found" in error.errors or b"No tags can describe" in error.errors:
            return None
        raise


def commit_time(environment: Environment, seconds: float, root: str, git_folder: str) -> int:
    """Ask git when HEAD was committed, in epoch seconds."""
    git, _ = git_for(environment, seconds, root, git_folder)
    # `git log` is unsafe here: with log.showSignature, it runs a program that the repository names.
    return int(git.run("rev-list", "--timestamp", "--max-count=1", "HEAD", "--").split()[0])
